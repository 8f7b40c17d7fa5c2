version: 2
puzzle: {kind: hurkle, size: 3}
