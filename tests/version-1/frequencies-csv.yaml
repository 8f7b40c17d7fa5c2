puzzle:
  kind: wordle
  answers: counts.csv
  guesses: [lemon]
strategy: {guess: might, BGGGG: {guess: lemon, BBBBB: {guess: sight, else: tight}, else: deduce}}
