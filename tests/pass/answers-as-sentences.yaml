puzzle: {kind: weighing, balls: 3, count: 2, odd: light, maybe_none: true}
strategy:
  weigh: 1 vs 2
  left: balls 2 and 3 are light
  right: Coin 1 is lighter, and coin 3 is lighter.
  balance: {weigh: 1 vs 3, right: the odd balls are 1 and 2, balance: none is odd}
