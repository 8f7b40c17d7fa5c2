puzzle: {kind: hurkle, size: 3}
strategy: 0,2
