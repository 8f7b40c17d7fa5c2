puzzle: {kind: hurkle, size: [1, 3], first: 0, origin: southwest}
limit: 2
strategy:
  guess: 0,1
  north: 0,2
  south: 0,0
