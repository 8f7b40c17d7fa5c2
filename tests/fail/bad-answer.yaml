puzzle: {kind: weighing, balls: 3, odd: light}
strategy: {weigh: 1 vs 2, left: 4 light, right: 1 ligth, balance: dedcue}
