# Two red, two white and two blue weights. In each pair one is heavy, and all the heavy ones weigh the same, as do
# the light ones. Two weighings find the three heavy ones.
version: 1
title: Three pairs of weights
puzzle:
  kind: custom
  let:
    weights: [R1, R2, W1, W2, B1, B2]
    excess: sum(w in heavy for w in left) - sum(w in heavy for w in right)
  hidden:
    heavy: product(weights[0:2], weights[2:4], weights[4:6])
  questions:
    weigh:
      with:
        left: subsets(weights)
        right: combinations([w for w in weights if w not in left], len(left))
      outcomes: {left: excess > 0, right: excess < 0, balance: else}
limit: 2
strategy:
  ask: weigh (R1 W1) (R2 B1)
  left: {ask: weigh (W1) (B2), left: R1 W1 B1, right: R1 W2 B2, balance: R1 W1 B2}
  right: {ask: weigh (W1) (B2), left: R2 W1 B1, right: R2 W2 B2, balance: R2 W2 B1}
  balance: {ask: weigh (R1) (R2), left: R1 W2 B1, right: R2 W1 B2}
