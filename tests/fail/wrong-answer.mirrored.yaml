puzzle: {kind: weighing, balls: 3}
strategy:
  weigh: 1 vs 2
  left: {weigh: 1 vs 3, left: 1 heavy, balance: 2 heavy}
  right: mirror
  balance: {weigh: 3 vs 1, else: deduce}
