puzzle: {kind: weighing, balls: 3, odd: light, count: 2}
limit: 1
strategy:
  weigh: 1 vs 2
  left: 2 light, 3 light
  right: 3 1
  balance: 1 2
