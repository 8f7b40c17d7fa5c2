# Dorfman's scheme of 1943: test the pool, and if it is positive, test everybody in it.
# It takes 1 + 4 (1 - 0.9^4) = 2.3756 tests on average, but only two rounds in the laboratory.
version: 1
title: Dorfman's two stages
puzzle: pooled-testing.yaml
strategy:
  ask: test A B C D
  negative: ()
  positive:
    plan: [test A, test B, test C, test D]
