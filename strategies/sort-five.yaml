# Seven comparisons sort five items, as Demuth found in 1956. Merge sort can take eight.
# An answer gives the rank of each item, from 0 for the least.
version: 1
title: Sorting five
puzzle:
  kind: custom
  let: {n: 5}
  hidden: {rank: permutations(range(n))}
  questions:
    compare:
      with:
        a: range(n)
        b: range(a + 1, n)
      outcomes:
        less: rank[a] < rank[b]
        greater: else
limit: 7
strategy:
  ask: compare 0 1
  less:
    ask: compare 2 3
    less:
      ask: compare 0 2
      less:
        ask: compare 2 4
        less:
          ask: compare 3 4
          less:
            ask: compare 1 3
            less: {ask: compare 1 2, less: 0 1 2 3 4, greater: 0 2 1 3 4}
            greater: {ask: compare 1 4, less: 0 3 1 2 4, greater: 0 4 1 2 3}
          greater:
            ask: compare 1 4
            less: {ask: compare 1 2, less: 0 1 2 4 3, greater: 0 2 1 4 3}
            greater: {ask: compare 1 3, less: 0 3 1 4 2, greater: 0 4 1 3 2}
        greater:
          ask: compare 0 4
          less:
            ask: compare 1 2
            less: {ask: compare 1 4, less: 0 1 3 4 2, greater: 0 2 3 4 1}
            greater: {ask: compare 1 3, less: 0 3 2 4 1, greater: 0 4 2 3 1}
          greater:
            ask: compare 1 2
            less: 1 2 3 4 0
            greater: {ask: compare 1 3, less: 1 3 2 4 0, greater: 1 4 2 3 0}
      greater:
        ask: compare 0 4
        less:
          ask: compare 1 4
          less:
            ask: compare 1 3
            less: {ask: compare 3 4, less: 1 2 0 3 4, greater: 1 2 0 4 3}
            greater: {ask: compare 0 3, less: 1 3 0 2 4, greater: 2 3 0 1 4}
          greater:
            ask: compare 3 4
            less: {ask: compare 0 3, less: 1 4 0 2 3, greater: 2 4 0 1 3}
            greater: {ask: compare 1 3, less: 1 3 0 4 2, greater: 1 4 0 3 2}
        greater:
          ask: compare 0 3
          less:
            ask: compare 1 3
            less: {ask: compare 2 4, less: 2 3 0 4 1, greater: 2 3 1 4 0}
            greater: {ask: compare 2 4, less: 2 4 0 3 1, greater: 2 4 1 3 0}
          greater:
            ask: compare 2 4
            less: {ask: compare 3 4, less: 3 4 0 1 2, greater: 3 4 0 2 1}
            greater: 3 4 1 2 0
    greater:
      ask: compare 0 3
      less:
        ask: compare 3 4
        less:
          ask: compare 2 4
          less:
            ask: compare 1 2
            less: {ask: compare 1 3, less: 0 1 3 2 4, greater: 0 2 3 1 4}
            greater: {ask: compare 1 4, less: 0 3 2 1 4, greater: 0 4 2 1 3}
          greater:
            ask: compare 1 4
            less: {ask: compare 1 3, less: 0 1 4 2 3, greater: 0 2 4 1 3}
            greater: {ask: compare 1 2, less: 0 3 4 1 2, greater: 0 4 3 1 2}
        greater:
          ask: compare 0 4
          less:
            ask: compare 1 3
            less: {ask: compare 1 4, less: 0 1 4 3 2, greater: 0 2 4 3 1}
            greater: {ask: compare 1 2, less: 0 3 4 2 1, greater: 0 4 3 2 1}
          greater:
            ask: compare 1 2
            less: {ask: compare 1 3, less: 1 2 4 3 0, greater: 1 3 4 2 0}
            greater: 1 4 3 2 0
      greater:
        ask: compare 0 4
        less:
          ask: compare 1 4
          less:
            ask: compare 1 2
            less: {ask: compare 2 4, less: 1 2 3 0 4, greater: 1 2 4 0 3}
            greater: {ask: compare 0 2, less: 1 3 2 0 4, greater: 2 3 1 0 4}
          greater:
            ask: compare 2 4
            less: {ask: compare 0 2, less: 1 4 2 0 3, greater: 2 4 1 0 3}
            greater: {ask: compare 1 2, less: 1 3 4 0 2, greater: 1 4 3 0 2}
        greater:
          ask: compare 0 2
          less:
            ask: compare 1 2
            less: {ask: compare 3 4, less: 2 3 4 0 1, greater: 2 3 4 1 0}
            greater: {ask: compare 3 4, less: 2 4 3 0 1, greater: 2 4 3 1 0}
          greater:
            ask: compare 2 4
            less: 3 4 1 0 2
            greater: {ask: compare 3 4, less: 3 4 2 0 1, greater: 3 4 2 1 0}
  greater:
    ask: compare 2 3
    less:
      ask: compare 0 3
      less:
        ask: compare 0 4
        less:
          ask: compare 0 2
          less:
            ask: compare 2 4
            less: {ask: compare 3 4, less: 1 0 2 3 4, greater: 1 0 2 4 3}
            greater: 1 0 3 4 2
          greater:
            ask: compare 1 2
            less: {ask: compare 3 4, less: 2 0 1 3 4, greater: 2 0 1 4 3}
            greater: {ask: compare 3 4, less: 2 1 0 3 4, greater: 2 1 0 4 3}
        greater:
          ask: compare 1 4
          less:
            ask: compare 2 4
            less: {ask: compare 1 2, less: 3 0 1 4 2, greater: 3 1 0 4 2}
            greater: {ask: compare 0 2, less: 2 0 3 4 1, greater: 3 0 2 4 1}
          greater:
            ask: compare 1 2
            less: {ask: compare 0 2, less: 2 1 3 4 0, greater: 3 1 2 4 0}
            greater: {ask: compare 2 4, less: 3 2 0 4 1, greater: 3 2 1 4 0}
      greater:
        ask: compare 3 4
        less:
          ask: compare 0 4
          less:
            ask: compare 1 2
            less: 3 0 1 2 4
            greater: {ask: compare 1 3, less: 3 1 0 2 4, greater: 3 2 0 1 4}
          greater:
            ask: compare 1 3
            less: {ask: compare 1 2, less: 4 0 1 2 3, greater: 4 1 0 2 3}
            greater: {ask: compare 1 4, less: 4 2 0 1 3, greater: 4 3 0 1 2}
        greater:
          ask: compare 2 4
          less:
            ask: compare 1 4
            less: {ask: compare 1 2, less: 4 0 1 3 2, greater: 4 1 0 3 2}
            greater: {ask: compare 1 3, less: 4 2 0 3 1, greater: 4 3 0 2 1}
          greater:
            ask: compare 1 2
            less: {ask: compare 1 4, less: 4 0 2 3 1, greater: 4 1 2 3 0}
            greater: {ask: compare 1 3, less: 4 2 1 3 0, greater: 4 3 1 2 0}
    greater:
      ask: compare 0 2
      less:
        ask: compare 0 4
        less:
          ask: compare 0 3
          less:
            ask: compare 2 4
            less: 1 0 3 2 4
            greater: {ask: compare 3 4, less: 1 0 4 2 3, greater: 1 0 4 3 2}
          greater:
            ask: compare 1 3
            less: {ask: compare 2 4, less: 2 0 3 1 4, greater: 2 0 4 1 3}
            greater: {ask: compare 2 4, less: 2 1 3 0 4, greater: 2 1 4 0 3}
        greater:
          ask: compare 1 4
          less:
            ask: compare 3 4
            less: {ask: compare 1 3, less: 3 0 4 1 2, greater: 3 1 4 0 2}
            greater: {ask: compare 0 3, less: 2 0 4 3 1, greater: 3 0 4 2 1}
          greater:
            ask: compare 1 3
            less: {ask: compare 0 3, less: 2 1 4 3 0, greater: 3 1 4 2 0}
            greater: {ask: compare 3 4, less: 3 2 4 0 1, greater: 3 2 4 1 0}
      greater:
        ask: compare 2 4
        less:
          ask: compare 0 4
          less:
            ask: compare 1 2
            less: {ask: compare 1 3, less: 3 0 2 1 4, greater: 3 1 2 0 4}
            greater: 3 2 1 0 4
          greater:
            ask: compare 1 2
            less: {ask: compare 1 3, less: 4 0 2 1 3, greater: 4 1 2 0 3}
            greater: {ask: compare 1 4, less: 4 2 1 0 3, greater: 4 3 1 0 2}
        greater:
          ask: compare 3 4
          less:
            ask: compare 1 4
            less: {ask: compare 1 3, less: 4 0 3 1 2, greater: 4 1 3 0 2}
            greater: {ask: compare 1 2, less: 4 2 3 0 1, greater: 4 3 2 0 1}
          greater:
            ask: compare 1 3
            less: {ask: compare 1 4, less: 4 0 3 2 1, greater: 4 1 3 2 0}
            greater: {ask: compare 1 2, less: 4 2 3 1 0, greater: 4 3 2 1 0}
