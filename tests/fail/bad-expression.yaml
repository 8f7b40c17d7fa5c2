puzzle:
  kind: custom
  hidden: {secret: 1..10}
  questions:
    near:
      with: {guess: 1..10}
      outcome: abs(secrte - guess) <= 1
