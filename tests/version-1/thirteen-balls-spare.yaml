# Thirteen balls give 26 cases, and three weighings have 27 outcomes. That is
# enough only if the first weighing splits them 9, 8 and 9, which puts nine
# suspects on the scales. A spare ball, known to be good, evens the pans.
version: 1
title: Thirteen balls and a spare
puzzle: {kind: weighing, balls: 13, spares: [S]}
limit: 3
strategy:
  weigh: 1 2 3 4 5 vs 6 7 8 9 S
  left: # One of 1-5 is heavy, or one of 6-9 is light.
    weigh: 1 2 6 vs 3 4 7
    left: {weigh: 1 vs 2, else: deduce}
    balance: {weigh: 8 vs 9, else: deduce}
    right: {weigh: 3 vs 4, else: deduce}
  right: mirror
  balance:
    weigh: 10 11 12 vs 1 2 3
    tips: {weigh: 10 vs 11, else: deduce}
    balance: {weigh: 13 vs S, else: deduce}
