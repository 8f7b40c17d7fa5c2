puzzle: {kind: hurkle, size: 3}
strategy:
  guess: 2,2
  nortwest: 1,1
  els: deduce
