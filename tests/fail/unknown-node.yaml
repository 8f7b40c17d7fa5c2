puzzle: {kind: weighing, balls: 3, odd: light}
strategy: goto frist
nodes:
  first: {weigh: 1 vs 2, else: deduce}
