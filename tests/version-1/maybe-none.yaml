puzzle: {kind: weighing, balls: 1, spares: 1, maybe_none: true}
limit: 1
strategy: {weigh: 1 vs 2, left: 1H, right: mirror, balance: none}
