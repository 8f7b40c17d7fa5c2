puzzle: {kind: weighing, balls: 3}
limit: 2
strategy:
  weigh: 1 vs 2
  tips: {weigh: 1 vs 3, else: deduce}
  balance:
