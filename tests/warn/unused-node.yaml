puzzle: {kind: hurkle, size: 3}
strategy: rule halve
nodes:
  corner: 1,1
