puzzle: {kind: weighing, balls: 3, odd: light}
strategy:
  weigh: 1 vs 2
  left: 1 light
  right: 1 light
  balance: 3 light
