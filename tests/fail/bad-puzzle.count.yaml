puzzle: {kind: weighing, balls: 5, count: 2}
