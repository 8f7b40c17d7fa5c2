# One of nine balls is heavy, and the balance may be wrong once.
# Each ball can show its own 4 outcomes or 8 sequences with a lie, and
# 9 times 9 is all 81 that there are: the plan is a perfect code, the
# ternary Hamming code of length 4.
version: 1
title: Nine balls and a lying balance
puzzle: {kind: weighing, balls: 9, odd: heavy, lies: 1}
limit: 4
strategy:
  plan:
    - 1 2 3 vs 4 5 6
    - 1 4 7 vs 2 5 8
    - 2 6 7 vs 3 4 8
    - 2 4 9 vs 3 5 7
