puzzle: {kind: hurkle, size: 5000}
strategy: rule halve
