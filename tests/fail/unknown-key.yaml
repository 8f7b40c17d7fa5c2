puzzle: {kind: weighing, balls: 3, spars: 1}
limt: 2
strategy: todo
