puzzle: {kind: weighing, coins: A-D, odd: heavy}
strategy:
  weigh: AB vs cd
  left: {weigh: A vs B, left: A, right: b}
  right: {weigh: C vs D, else: deduce}
