# Mastermind with three colours, in which one may also ask for one peg. The code need only be known.
puzzle:
  kind: custom
  let:
    colors: range(1, 3 + 1)
    codes: product(colors, repeat=4)
    black: sum(a == b for a, b in zip(code, probe))
    common: sum(min(code.count(c), probe.count(c)) for c in colors)
  hidden: {code: codes}
  questions:
    try:
      with: {probe: codes}
      outcome: (black, common - black)
    peg:
      with: {place: range(4)}
      outcome: code[place]
