puzzle: {kind: weighing, balls: 3, odd: light}
strategy: goto a
nodes:
  a: {weigh: 1 vs 2, else: goto b}
  b: goto a
