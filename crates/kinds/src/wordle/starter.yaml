# Guess the word. G is green, Y is yellow and B is grey.
# Try `oddball check`, `oddball render` and `oddball play` on this file.
version: 1
title: Five rhymes
puzzle:
  kind: wordle
  answers: [light, might, night, sight, tight] # Or the path of a word list.
  guesses: [lemon] # Further words that may be guessed.
  hard: false
limit: 3 # The most guesses, the hit included; 6 if left out.
strategy:
  guess: lemon # No answer, but it tests three first letters at once.
  GBBBB: light
  BBYBB: might
  # `deduce` guesses the one word left. Write `todo` for `oddball solve` to fill in.
  BBBBY: deduce
  BBBBB: {guess: sight, BGGGG: tight}
