# Two of ten coins are false, and both are heavy or both light.
puzzle:
  kind: custom
  let:
    coins: range(1, 11)
    tilt: way * (any(c in odd for c in left) - any(c in odd for c in right))
  hidden:
    odd: combinations(coins, 2)
    way: [1, -1]
  questions:
    weigh:
      with:
        left: subsets(coins)[1:]
        right: combinations([c for c in coins if c > left[0] and c not in left], len(left))
      outcomes: {left: tilt > 0, right: tilt < 0, balance: else}
