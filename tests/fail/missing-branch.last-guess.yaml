puzzle: {kind: hurkle, size: 3x1}
strategy:
  guess: 1,1
  east: 2,1
