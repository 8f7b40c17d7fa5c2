# Guess the code. `1b0w` means one peg in place and none misplaced.
# Try `oddball check`, `oddball render` and `oddball play` on this file.
version: 1
title: A small Mastermind
puzzle:
  kind: mastermind
  pegs: 3
  colors: [R, G, B, Y] # Or a count.
  repeats: true # Bulls and Cows is 4 pegs, 10 colors and `false`.
limit: 4 # The most guesses, the hit included.
strategy:
  guess: RGB
  0b0w: YYY # A last guess.
  # Knuth's rule. Write `todo` for `oddball solve` to fill in.
  else: rule minimax
