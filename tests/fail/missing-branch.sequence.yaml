puzzle: {kind: weighing, balls: 3, odd: light}
strategy:
  plan: [1 vs 2]
  answers: {L: 2, R: 1}
