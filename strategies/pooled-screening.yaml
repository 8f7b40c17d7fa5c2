# Three people, each ill with a chance of 5%. A pool that holds someone ill tests positive 95 times in 100 (the
# sensitivity), and any other tests negative 98 times in 100 (the specificity). `oddball solve` wrote the tree.
version: 1
title: Pooled tests that err
puzzle:
  kind: custom
  let: {people: "['A', 'B', 'C']"}
  hidden: {ill: subsets(people)}
  weight: 5 ** len(ill) * 95 ** (3 - len(ill))
  questions:
    test:
      with: {pool: subsets(people)}
      where: len(pool) > 0
      odds:
        positive: 0.95 if any(person in ill for person in pool) else 0.02
        negative: else
limit: 4
errors: 2%
strategy:
  ask: test A B C
  positive:
    ask: test C
    positive:
      ask: test A B
      positive: {ask: test A, positive: A C, negative: B C}
      negative: C
    negative:
      ask: test B
      positive: {ask: test A C, positive: A B, negative: B}
      negative: {ask: test A, positive: A, negative: ()}
  negative: ()
