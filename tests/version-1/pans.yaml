puzzle: {kind: weighing, balls: 4, odd: heavy}
strategy:
  plan:
    - 1, 2 against 3+4
    - 1..2 vs. 3-4
    - 1 2 | 3 4
    - 1 4 / 2 3
    - [[1], [2]]
