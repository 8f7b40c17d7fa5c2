puzzle: {kind: weighing, balls: 2, odd: light}
strategy: {weigh: 1 vs 2, left: 2, right: 1, balance: 1}
