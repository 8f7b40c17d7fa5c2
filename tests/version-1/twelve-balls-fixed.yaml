# Three weighings chosen in advance. No two balls sit in the same pans
# throughout, or in opposite pans throughout, so the three outcomes
# spell out the ball and its direction.
version: 1
title: Twelve balls by a fixed plan
puzzle: {kind: weighing, balls: 12}
limit: 3
strategy:
  plan:
    - 1 2 3 4 vs 5 6 7 8
    - 1 2 3 5 vs 4 9 10 11
    - 1 6 9 12 vs 2 5 7 10
