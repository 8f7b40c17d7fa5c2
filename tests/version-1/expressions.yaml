puzzle:
  kind: custom
  hidden:
    bits: product([0, 1], repeat=3)
    pair: combinations(range(3), 2)
  answer: (bits, max(pair) - min(pair))
  questions:
    pool:
      with: {items: "subsets(range(3))[1:]"}
      outcome: any(bits[i] for i in items) and not all(b == 1 for i, b in enumerate(bits) if i in items)
    odd: {outcome: "sum(a * b for a, b in zip(bits, sorted([4, 1, 2]))) % 3 + isqrt(len(bits) ** 2) / 2"}
    gap: {outcome: "(sign(abs(pair[0] - pair[-1]) - 1), bits.count(1), bits.index(1) if 1 in bits else -1)"}
strategy:
  ask: gap
  else: {ask: pool (1 2), yes: {ask: odd, else: deduce}, no: rule parts}
