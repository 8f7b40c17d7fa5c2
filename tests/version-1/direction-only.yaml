puzzle: {kind: weighing, balls: 5, identify: direction, maybe_none: true}
limit: 2
strategy:
  weigh: 1 2 vs 3 4
  left: {weigh: 1 vs 2, tips: heavy, balance: the odd ball is lighter}
  right: mirror
  balance: {weigh: 5 vs 1, left: ball 5 is heavy, right: light, balance: none}
