puzzle: {kind: weighing, balls: 3, odd: light}
limit: 1
limit: 2
strategy:
  weigh: 1 vs 2
  left: 2
  left: 1
