puzzle: {kind: weighing, balls: [gold, todo]}
