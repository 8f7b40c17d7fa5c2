# One of four balls is lighter or heavier than the rest; ball 5 is known to be good.
# Try `oddball check`, `oddball render` and `oddball play` on this file.
version: 1
title: Four balls and a spare
puzzle:
  kind: weighing
  balls: 4 # Or a range such as A-L, or a list of names.
  odd: either # Or `heavy`, or `light`.
  spares: 1
limit: 2 # The most weighings that any case may take.
strategy:
  weigh: 1 2 vs 3 5
  left: # The left pan goes down.
    weigh: 1 vs 2
    left: 1 heavy
    balance: 3 light
    right: 2 heavy
  right: mirror # Like `left`, with heavy and light exchanged.
  # `deduce` names the one answer left. Write `todo` for `oddball solve` to fill in.
  balance: {weigh: 4 vs 5, else: deduce}
