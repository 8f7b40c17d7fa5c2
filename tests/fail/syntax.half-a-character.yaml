title: "\ud83d"
puzzle: {kind: weighing, balls: 3}
