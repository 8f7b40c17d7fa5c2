puzzle: {kind: weighing, balls: 3}
strategy:
  ASK: 1 vs 2
  Left_Heavier: {weigh: 1 vs 3, ">": 1 heavy, "=": 2 light}
  left-up: {weigh: 1 vs 3, <: 1 light, even: 2 heavy}
  E: {weigh: 3 vs 1, right  lighter: 3 heavy, right down: 3 light}
