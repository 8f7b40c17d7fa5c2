puzzle: {kind: weighing, balls: 6}
strategy:
  plan:
    - 1 2 vs 3
    - 1 2 vs 2 3
    - 1 vs 7
    - 1-2-3 vs 4-6
    - 1 2
