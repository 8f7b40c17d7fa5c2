# Find the Hurkle. A guess is x,y, and the hint says which way to go from it.
# Try `oddball check`, `oddball render` and `oddball play` on this file.
version: 1
title: A small Hurkle hunt
puzzle:
  kind: hurkle
  size: 7 # Or 20x10.
  origin: northwest # Where 1,1 is; `southwest` makes y grow northward.
limit: 3 # The most guesses, the hit included.
strategy:
  guess: 4,4
  north:
    guess: 4,2
    north: 4,1 # A last guess.
    south: 4,3
  # Guess the middle of what is left. Write `todo` for `oddball solve` to fill in.
  else: rule halve
