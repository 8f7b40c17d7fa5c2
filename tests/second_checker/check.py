"""A second checker of certificates, written from docs/certificates.md alone.

It knows one puzzle: one odd ball, heavy or light, to be named with its direction.
Usage: python3 check.py BALLS CERTIFICATE
Exit status: 0 if the certificate holds, 1 if a line does not, 2 if it cannot be read.
"""

import heapq
import json
import re
import sys
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import inf
from pathlib import Path
from typing import NamedTuple

# How many balls may be odd either way, only heavy, and only light; the rest are good.
# Balls of one sort are interchangeable, so these numbers decide a state's value.
Sorts = tuple[int, int, int]
Bound = Fraction | float  # Exact: the only true float is inf, for "no strategy".
Known = dict[tuple[Sorts, int | None], Bound]


class Line(NamedTuple):
    cases: frozenset[int]
    within: int | None
    bound: Bound
    rule: str  # For the claim, its objective.
    of: int | None


def whole(value: object) -> int | None:
    if value is None or (type(value) is int and value >= 0):
        return value
    raise ValueError(f"{value!r} is not a whole number")


def read_cases(text: str, balls: int) -> frozenset[int]:
    if text == "all":
        return frozenset(range(2 * balls))
    cases: list[int] = []
    for run in text.split():
        match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", run)
        if not match:
            raise ValueError(f"{run!r} is neither a number nor a run")
        low, high = int(match[1]), int(match[2] or match[1])
        if not (cases[-1] if cases else -1) < low <= high < 2 * balls:
            raise ValueError(f"cases must rise, and stay below {2 * balls}")
        cases.extend(range(low, high + 1))
    return frozenset(cases)


def read_line(text: str, balls: int, is_claim: bool) -> Line:
    row = json.loads(text, parse_float=Fraction)
    bound = inf if row["at_least"] is None else Fraction(str(row["at_least"]))
    # Ignoring a field such as `scope` or `path` would check some other statement.
    fields = "certificate objective limit" if is_claim else "cases within by of"
    if other := set(row) - {"at_least", *fields.split()}:
        raise ValueError(f"this checker does not take {sorted(other)}")
    if is_claim:
        if whole(row["certificate"]) != 1 or row["objective"] not in ("worst", "mean"):
            raise ValueError("unknown version or objective")
        cases = read_cases("all", balls)
        return Line(cases, whole(row.get("limit")), bound, row["objective"], None)
    if row["by"] not in ("counting", "subset", "questions"):
        raise ValueError("unknown rule")
    cases = read_cases(str(row["cases"]), balls)
    return Line(cases, whole(row.get("within")), bound, row["by"], whole(row.get("of")))


def sorts_of(cases: frozenset[int]) -> Sorts:
    heavy = {case // 2 for case in cases if case % 2 == 0}
    light = {case // 2 for case in cases if case % 2 == 1}
    return len(heavy & light), len(heavy - light), len(light - heavy)


def size(state: Sorts) -> int:
    return 2 * state[0] + state[1] + state[2]


def weighings(state: Sorts, balls: int) -> Iterator[list[Sorts]]:
    """The outcomes that can occur, for each way to put the sorts in the pans."""
    either, heavy, light = state
    ways = [[(a, b) for a in range(n + 1) for b in range(n + 1 - a)] for n in state]
    for (e1, e2), (h1, h2), (l1, l2) in product(*ways):
        left, right = e1 + h1 + l1, e2 + h2 + l2
        # Good balls serve only to make up the shorter pan.
        if left + right > 0 and abs(left - right) <= balls - sum(state):
            level = (either - e1 - e2, heavy - h1 - h2, light - l1 - l2)
            outcomes = [(0, e1 + h1, e2 + l2), (0, e2 + h2, e1 + l1), level]
            yield [outcome for outcome in outcomes if size(outcome)]


def counting(cases: int, branches: int, within: int | None, mean: bool) -> Bound:
    if cases <= 1:
        return 0
    if branches <= 1:
        return inf
    depth = 1
    while branches**depth < cases:
        depth += 1
    if within is not None and depth > within:
        return inf
    if not mean:
        return depth
    # Huffman's tree, padded with weightless leaves so that every merge is full.
    heap = [0] * ((1 - cases) % (branches - 1)) + [1] * cases
    total = 0
    while len(heap) > 1:
        merged = sum(heapq.heappop(heap) for _ in range(branches))
        total += merged
        heapq.heappush(heap, merged)
    return total


def by_trying(step: Line, balls: int, mean: bool, known: Known) -> Bound:
    """The most that `counting` or `questions` gives to the step's state."""
    state = sorts_of(step.cases)
    questions = list(weighings(state, balls))
    branches = max(map(len, questions), default=0)
    if step.rule == "counting" or size(state) <= 1 or step.within == 0:
        return counting(size(state), branches, step.within, mean)
    within = None if step.within is None else step.within - 1
    counted = [counting(n, branches, within, mean) for n in range(size(state))]
    least: Bound = inf
    for outcomes in questions:
        if len(outcomes) > 1:  # Otherwise it teaches nothing, and is passed over.
            bounds = [
                max(known.get((o, within), 0), counted[size(o)]) for o in outcomes
            ]
            least = min(least, size(state) + sum(bounds) if mean else 1 + max(bounds))
    return least


def first_fault(lines: list[Line], balls: int) -> str | None:
    claim = lines[0]
    known: Known = {}
    for number, step in enumerate(lines[1:], start=2):
        if step.rule == "subset":
            if step.of is None or not 2 <= step.of < number:
                return f"line {number}: `of` is not an earlier step"
            part = lines[step.of - 1]
            if not part.cases <= step.cases or part.within != step.within:
                return f"line {number}: line {step.of} is not a part of this state"
            given = part.bound
        else:
            given = by_trying(step, balls, claim.rule == "mean", known)
        if given < step.bound:
            return f"line {number}: `{step.rule}` gives only {given}"
        key = (sorts_of(step.cases), step.within)
        known[key] = max(known.get(key, 0), step.bound)
    if known.get((sorts_of(claim.cases), claim.within), -inf) < claim.bound:
        return "line 1: no step gives as much to all the cases, with the claim's limit"
    return None


def main(arguments: list[str]) -> int:
    if len(arguments) != 2 or not re.fullmatch(r"[1-9][0-9]*", arguments[0]):
        print("usage: check.py BALLS CERTIFICATE", file=sys.stderr)
        return 2
    balls = int(arguments[0])
    lines: list[Line] = []
    try:
        for text in Path(arguments[1]).read_text("utf-8").splitlines() or [""]:
            lines.append(read_line(text, balls, is_claim=not lines))
    except (OSError, ValueError, LookupError, TypeError, ZeroDivisionError) as error:
        print(f"unreadable: line {len(lines) + 1}: {error!r}", file=sys.stderr)
        return 2
    fault = first_fault(lines, balls)
    print(f"rejected: {fault}" if fault else "certified")
    return 1 if fault else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
