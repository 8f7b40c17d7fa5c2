puzzle: {kind: weighing, balls: 2, spares: [good], identify: ball}
limit: 1
strategy: {weigh: 1 vs good, left | right: 1, balance: 2}
