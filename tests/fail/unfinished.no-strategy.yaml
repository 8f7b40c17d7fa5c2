puzzle: {kind: hurkle, size: 3}
