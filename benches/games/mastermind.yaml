# Mastermind with four pegs and six colours.
puzzle:
  kind: custom
  let:
    colors: range(1, 6 + 1)
    codes: product(colors, repeat=4)
    black: sum(a == b for a, b in zip(code, probe))
    common: sum(min(code.count(c), probe.count(c)) for c in colors)
  hidden: {code: codes}
  questions:
    try:
      with: {probe: codes}
      outcome: (black, common - black)
  hit: 4 0
