puzzle: {kind: weighing, balls: 1, spares: 1}
strategy: {weigh: 1 vs 2, left: heavy, right: 1 light}
