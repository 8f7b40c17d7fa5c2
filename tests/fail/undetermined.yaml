puzzle: {kind: weighing, balls: 3}
strategy:
  plan: [1 vs 2]
