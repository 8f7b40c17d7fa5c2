# A Hurkle hides in one cell of a 15×15 grid. After each guess you are told
# which way to go. A cell is x,y: x grows eastward and y grows southward.
#
# Each guess halves both axes at once: 15 cells, then 7, then 3, then 1.
version: 1
title: Hunt the Hurkle in four guesses
puzzle: {kind: hurkle, size: 15}
limit: 4
strategy:
  guess: 8,8
  southwest: # x is 1 to 7, y is 9 to 15.
    guess: 4,12
    southeast: # x is 5 to 7, y is 13 to 15.
      guess: 6,14
      northwest: 5,13 # One cell is left, so this guess finds it.
      else: rule halve
    else: rule halve
  # Every other hint goes the same way: guess the middle of what is left.
  else: rule halve
