puzzle: {kind: weighing, balls: 3}
strategy:
  weigh: 1 vs 2
  left: 2 light
  right: 1 light
  balance: 3 light
