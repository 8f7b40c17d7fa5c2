puzzle: {kind: hurkle, size: 3}
limit: 2
strategy:
  guess: (2, 2)
  found: done
  N: 2 1
  north-east: 3,1
  go east: {guess: [3, 2]}
  SE | south: deduce
  else: {rule: halve}
