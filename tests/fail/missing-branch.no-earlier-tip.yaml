puzzle: {kind: weighing, balls: 3, odd: light}
strategy: {weigh: 1 vs 2, same way: 2, other way: 1, balance: 3}
