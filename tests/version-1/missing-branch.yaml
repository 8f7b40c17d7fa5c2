puzzle: {kind: weighing, balls: 3, odd: light}
strategy:
  weigh: 1 vs 2
  left: 2
  right: 1
