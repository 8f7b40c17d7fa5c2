# Six comparisons find the median of five items, one fewer than sorting them takes.
version: 1
title: The median of five
puzzle:
  kind: custom
  let: {n: 5}
  hidden: {rank: permutations(range(n))}
  answer: rank.index(n // 2) # The item in the middle.
  questions:
    compare:
      with:
        a: range(n)
        b: range(a + 1, n)
      outcomes:
        less: rank[a] < rank[b]
        greater: else
limit: 6
strategy:
  ask: compare 0 1
  less:
    ask: compare 2 3
    less:
      ask: compare 0 2
      less:
        ask: compare 1 4
        less:
          ask: compare 1 2
          less: {ask: compare 2 4, less: 2, greater: 4}
          greater: {ask: compare 1 3, less: 1, greater: 3}
        greater:
          ask: compare 2 4
          less: {ask: compare 3 4, less: 3, greater: 4}
          greater: {ask: compare 1 2, less: 1, greater: 2}
      greater:
        ask: compare 3 4
        less:
          ask: compare 0 3
          less: {ask: compare 1 3, less: 1, greater: 3}
          greater: {ask: compare 0 4, less: 0, greater: 4}
        greater:
          ask: compare 0 4
          less: {ask: compare 1 4, less: 1, greater: 4}
          greater: {ask: compare 0 3, less: 0, greater: 3}
    greater:
      ask: compare 0 3
      less:
        ask: compare 1 4
        less:
          ask: compare 1 3
          less: {ask: compare 3 4, less: 3, greater: 4}
          greater: {ask: compare 1 2, less: 1, greater: 2}
        greater:
          ask: compare 3 4
          less: {ask: compare 2 4, less: 2, greater: 4}
          greater: {ask: compare 1 3, less: 1, greater: 3}
      greater:
        ask: compare 2 4
        less:
          ask: compare 0 2
          less: {ask: compare 1 2, less: 1, greater: 2}
          greater: {ask: compare 0 4, less: 0, greater: 4}
        greater:
          ask: compare 0 4
          less: {ask: compare 1 4, less: 1, greater: 4}
          greater: {ask: compare 0 2, less: 0, greater: 2}
  greater:
    ask: compare 2 3
    less:
      ask: compare 0 3
      less:
        ask: compare 2 4
        less:
          ask: compare 0 4
          less: {ask: compare 0 2, less: 2, greater: 0}
          greater: {ask: compare 1 4, less: 4, greater: 1}
        greater:
          ask: compare 0 2
          less: {ask: compare 0 4, less: 4, greater: 0}
          greater: {ask: compare 1 2, less: 2, greater: 1}
      greater:
        ask: compare 1 4
        less:
          ask: compare 3 4
          less: {ask: compare 1 3, less: 3, greater: 1}
          greater: {ask: compare 2 4, less: 4, greater: 2}
        greater:
          ask: compare 1 3
          less: {ask: compare 1 2, less: 2, greater: 1}
          greater: {ask: compare 3 4, less: 4, greater: 3}
    greater:
      ask: compare 0 2
      less:
        ask: compare 3 4
        less:
          ask: compare 0 4
          less: {ask: compare 0 3, less: 3, greater: 0}
          greater: {ask: compare 1 4, less: 4, greater: 1}
        greater:
          ask: compare 0 3
          less: {ask: compare 0 4, less: 4, greater: 0}
          greater: {ask: compare 1 3, less: 3, greater: 1}
      greater:
        ask: compare 1 4
        less:
          ask: compare 2 4
          less: {ask: compare 1 2, less: 2, greater: 1}
          greater: {ask: compare 3 4, less: 4, greater: 3}
        greater:
          ask: compare 1 2
          less: {ask: compare 1 3, less: 3, greater: 1}
          greater: {ask: compare 2 4, less: 4, greater: 2}
