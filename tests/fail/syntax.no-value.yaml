puzzle: {kind: weighing, balls: 3}
strategy: {weigh: 1 vs 2, left:, right: 1}
