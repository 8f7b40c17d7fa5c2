# One of twelve coins is heavy or light.
puzzle:
  kind: custom
  let:
    coins: range(1, 13)
    tilt: way * ((odd in left) - (odd in right))
  hidden:
    odd: coins
    way: [1, -1]
  questions:
    weigh:
      with:
        left: subsets(coins)[1:]
        right: combinations([c for c in coins if c > left[0] and c not in left], len(left))
      outcomes: {left: tilt > 0, right: tilt < 0, balance: else}
