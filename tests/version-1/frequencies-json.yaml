puzzle:
  kind: wordle
  answers: shares.txt
  guesses: [lemon]
strategy: {guess: might, BGGGG: {guess: lemon, BBBBB: {guess: sight, else: tight}, else: deduce}}
