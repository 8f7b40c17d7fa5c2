# Three cards, in no order, each with one of three values for each of two features. A question asks whether more
# cards fit one pattern than another, counting to two at most. In a pattern, `any` leaves a feature open.
puzzle:
  kind: custom
  let:
    cards: product(range(3), repeat=2)
    patterns: product([0, 1, 2, 'any'], repeat=2)[:-1]
    fitting: sum(all(p == 'any' or p == c for p, c in zip(pattern, card)) for card in (a, b, c))
  hidden: {a: cards, b: cards, c: cards}
  where: a <= b <= c
  questions:
    more:
      with: {this: patterns, that: patterns}
      outcome: min(2, sum(fitting for pattern in [this])) > sum(fitting for pattern in [that])
