# Any of ten bags may hold false coins. A scale takes up to five coins, and shows how many of them are false.
puzzle:
  kind: custom
  let: {bags: 10}
  hidden:
    is_false: product([0, 1], repeat=bags)
  questions:
    weigh:
      with:
        size: 1..5
        # The bag of each coin, in rising order and with repeats.
        coins: "[[c - i for i, c in enumerate(cs)] for cs in combinations(range(bags + size - 1), size)]"
      outcome: sum(is_false[bag] for bag in coins)
