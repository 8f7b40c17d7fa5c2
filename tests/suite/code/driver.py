"""Follows scripts through generated Python, as running.rs describes."""

import sys
from typing import Any

import tree

TREE: Any = tree


def follow(script: str, **options: bool) -> str:
    fields = script.split("\x1f")[:-1]
    questions, replies = fields[0::2], fields[1::2]

    def ask(question: str) -> Any:
        index = questions.index(question)
        del questions[index]
        reply = replies.pop(index)
        return float(reply[1:]) if reply.startswith("=") else reply

    try:
        ending = TREE.decide(ask, **options)
    except tree.UnexpectedOutcomeError:
        ending = "unexpected"
    return f"{ending}\x1f{len(fields) // 2 - len(replies)}\x1e"


def follow_strictly(script: str) -> str:
    if not hasattr(tree, "NoRowFitsError"):
        return follow(script)
    try:
        return follow(script, strict=True)
    except TREE.NoRowFitsError:
        return "!" + follow(script)


scripts = sys.stdin.buffer.read().decode().split("\x1e")[:-1]
sys.stdout.buffer.write("".join(map(follow_strictly, scripts)).encode())
