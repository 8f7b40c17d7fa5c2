# Three marbles lie in a box of 6×6 cells. A ray sent in from the rim is absorbed by a marble ahead of it, and turns
# away from one that is diagonally ahead. Cells are numbered row by row, the rim included.
puzzle:
  kind: custom
  let:
    n: 6
    row: n + 2
    inside: "[x + row * y for y in range(1, n + 1) for x in range(1, n + 1)]"
    ways: (1, -1, row, -row)
    rim: sorted(c + d for c in inside for d in ways if c + d not in inside)
    # One step of a ray that is at `at` and heads by `by`, which is 0 once it has stopped. It ends at 0 if absorbed.
    across: row + 1 - abs(by)
    left: at + by + across in marbles
    right: at + by - across in marbles
    step: >
      (at, 0) if by == 0 else
      (0, 0) if at + by in marbles else
      (at + by, by if at + by in inside else 0) if not (left or right) else
      (at, 0) if at == entry else
      (at, -by if left and right else -across if left else across)
    first: "[d for d in ways if entry + d in inside][0]"
    # There is no `while`, so the steps are written out, six at a time.
    six: >
      (at, 0) if by == 0 else
      [step for at, by in [step] for at, by in [step] for at, by in [step] for at, by in [step] for at, by in [step]][0]
  hidden:
    marbles: combinations(inside, 3)
  questions:
    ray:
      with: {entry: rim}
      outcome: >
        [six[0] for at, by in [(entry, first)]
        for at, by in [six] for at, by in [six] for at, by in [six] for at, by in [six] for at, by in [six]][0]
