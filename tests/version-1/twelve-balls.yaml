# Twelve balls look alike. One is heavier or lighter than the rest.
# Find it, and say which way it differs, in three weighings.
#
# Under each weighing, `left` and `right` name the pan that goes down.
version: 1
title: Twelve balls in three weighings
puzzle: {kind: weighing, balls: 12}
limit: 3
strategy:
  weigh: 1 2 3 4 vs 5 6 7 8

  # One of 1-4 is heavy, or one of 5-8 is light.
  # Swap 4 with 8, and put good balls in place of 5, 6 and 7.
  left:
    weigh: 1 2 3 8 vs 9 10 11 4
    left: # The same way, so a ball that stayed.
      weigh: 1 vs 2
      left: 1 heavy
      balance: 3 heavy
      right: 2 heavy
    balance: # A ball that was taken off.
      weigh: 5 vs 6
      left: 6 light
      balance: 7 light
      right: 5 light
    right: # The other way, so a ball that was swapped.
      weigh: 4 vs 9
      left: 4 heavy
      balance: 8 light

  # Balls 1-8 are good. Weigh three of the others against three of them.
  balance:
    weigh: 9 10 11 vs 1 2 3
    left:
      weigh: 9 vs 10
      left: 9 heavy
      balance: 11 heavy
      right: 10 heavy
    balance: # Only 12 is left; a good ball shows which way it differs.
      weigh: 12 vs 1
      left: 12 heavy
      right: 12 light
    right:
      weigh: 9 vs 10
      left: 10 light
      balance: 11 light
      right: 9 light

  # As for `left`, with heavy and light exchanged.
  right:
    weigh: 1 2 3 8 vs 9 10 11 4
    left:
      weigh: 4 vs 9
      balance: 8 heavy
      right: 4 light
    balance:
      weigh: 5 vs 6
      left: 5 heavy
      balance: 7 heavy
      right: 6 heavy
    right:
      weigh: 1 vs 2
      left: 2 light
      balance: 3 light
      right: 1 light
