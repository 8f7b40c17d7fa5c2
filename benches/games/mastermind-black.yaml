# Mastermind with three pegs, twelve colours and only the black markers. The code need be known, not played.
puzzle:
  kind: custom
  let:
    codes: product(range(12), repeat=3)
  hidden: {code: codes}
  questions:
    try:
      with: {probe: codes}
      outcome: sum(a == b for a, b in zip(code, probe))
