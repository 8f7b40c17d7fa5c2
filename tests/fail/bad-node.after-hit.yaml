puzzle: {kind: hurkle, size: 3}
strategy:
  guess: 2,2
  found: 1,1
