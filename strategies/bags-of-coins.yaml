# A coin weighs 10 grams, but in one of four bags every coin weighs 9. A spring scale shows the weight, so one
# reading is enough: take a different number of coins from each bag.
version: 1
title: Bags of coins on a spring scale
puzzle:
  kind: custom
  let: {bags: 4}
  hidden: {fake: range(bags)}
  questions:
    weigh:
      with:
        coins: product(range(bags), repeat=bags) # How many from each bag.
      outcome: 10 * sum(coins) - coins[fake]
limit: 1
strategy:
  ask: weigh 0 1 2 3
  57: 3
  58: 2
  59: 1
  60: 0
