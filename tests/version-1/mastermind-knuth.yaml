# Knuth's strategy of 1977: make the guess whose largest part is smallest.
# It opens with 1122 and needs at most five guesses, 5,801 for all 1,296 codes.
version: 1
title: Mastermind by Knuth's rule
puzzle: {kind: mastermind, pegs: 4, colors: 6}
limit: 5
strategy: rule minimax
