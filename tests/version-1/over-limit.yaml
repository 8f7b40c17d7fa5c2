puzzle: {kind: hurkle, size: 7}
limit: 2
strategy: rule halve
