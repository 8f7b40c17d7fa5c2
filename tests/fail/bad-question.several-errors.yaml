puzzle: {kind: weighing, balls: 3, odd: light}
strategy:
  weigh: 1 vs 1
  lfet: 9
  right: goto rest
nodes:
  spare: {weigh: 1 vs 2, up: 1}
