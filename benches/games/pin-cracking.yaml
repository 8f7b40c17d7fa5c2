# A PIN has four places and five symbols. A trial gives two symbols for each place, and passes if the PIN has one of
# them in every place.
puzzle:
  kind: custom
  let:
    pairs: "[(s, t) for s in range(5) for t in range(s, 5)]"
  hidden:
    pin: product(range(5), repeat=4)
  questions:
    try:
      with:
        trial: product(pairs, repeat=4)
      outcome: all(symbol in pair for symbol, pair in zip(pin, trial))
