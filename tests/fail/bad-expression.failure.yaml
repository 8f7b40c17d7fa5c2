puzzle:
  kind: custom
  hidden: {secret: 1..10}
  questions:
    divide:
      with: {guess: 1..10}
      outcome: 100 // (secret - guess)
strategy: {ask: divide 4, else: deduce}
