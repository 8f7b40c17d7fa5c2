# The strategy of twelve-balls.yaml, as one would say it aloud.
version: 1
title: Twelve balls, in short form
puzzle: {kind: weighing, balls: 12}
limit: 3
strategy:
  weigh: 1-4 vs 5-8
  balance:
    weigh: 9-11 vs 1-3
    # `deduce` names the one answer that is left.
    balance: {weigh: 12 vs 1, else: deduce}
    left: {weigh: 9 vs 10, else: deduce}
    # `mirror` is the branch opposite, with heavy and light exchanged.
    right: mirror
  # `tips` is left or right; `same way` compares a tip with the one before.
  tips:
    weigh: 1 2 3 8 vs 9 10 11 4
    same way: {weigh: 1 vs 2, else: deduce}
    other way: {weigh: 4 vs 9, else: deduce}
    balance: {weigh: 5 vs 6, else: deduce}
