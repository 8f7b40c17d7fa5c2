puzzle:
  kind: wordle
  answers: {light: 700, might: 1200, night: 900, sight: 150, tight: 0}
  guesses: [lemon]
strategy: {guess: might, BGGGG: {guess: lemon, BBBBB: {guess: sight, else: tight}, else: deduce}}
