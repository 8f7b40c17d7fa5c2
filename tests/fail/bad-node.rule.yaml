puzzle: {kind: hurkle, size: 3}
strategy: rule halv
