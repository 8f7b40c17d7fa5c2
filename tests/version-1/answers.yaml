puzzle: {kind: weighing, balls: 3}
strategy:
  weigh: 1 vs 2
  L: {weigh: 1 vs 3, L: +1, B: -2}
  R: {weigh: 1 vs 3, R: 1L, B: heavy 2}
  B: {weigh: 3 vs 1, L: 3 heavier, R: {answer: 3 light}}
