puzzle:
  kind: custom
  hidden: {sick: 1..20}
  questions:
    test:
      with:
        pool: subsets(range(1, 21))
      outcomes: {positive: sick in pool, negative: else}
    below: {with: {number: 1..20}, outcome: sick < number}
strategy:
  ask: test 3 1 2
  positive: {ask: tset 1, else: 21}
  negative: {ask: below 25, yes: {ask: below 1 2}, no: {ask: below 9, maybe: todo}}
