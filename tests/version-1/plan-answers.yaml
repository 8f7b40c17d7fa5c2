puzzle: {kind: weighing, balls: 3}
strategy:
  plan: [1 vs 2, 1 vs 3]
  answers:
    LL: 1H
    R R: 1L
    right, balance: 2H
    L B: 2L
    BR: 3H
    BL: 3L
