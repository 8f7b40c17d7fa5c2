"""Follows scripts through generated Python, as running.rs describes."""

import sys
from typing import Any

from tree import UnexpectedOutcomeError, decide


def follow(script: str) -> str:
    fields = script.split("\x1f")[:-1]
    questions, replies = fields[0::2], fields[1::2]

    def ask(question: str) -> Any:
        index = questions.index(question)
        del questions[index]
        reply = replies.pop(index)
        return float(reply[1:]) if reply.startswith("=") else reply

    try:
        ending = decide(ask)
    except UnexpectedOutcomeError:
        ending = "unexpected"
    return f"{ending}\x1f{len(fields) // 2 - len(replies)}\x1e"


scripts = sys.stdin.buffer.read().decode().split("\x1e")[:-1]
sys.stdout.buffer.write("".join(map(follow, scripts)).encode())
