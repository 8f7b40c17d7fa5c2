# A puzzle of your own: say what is hidden, and what may be asked. Expressions are written as in Python.
# Try `oddball check`, `oddball render` and `oddball play` on this file. Write `todo` for `oddball solve` to fill in.
version: 1
title: Two eggs and six floors
puzzle:
  kind: custom
  let: {floors: 6}
  hidden:
    safe: range(floors + 1) # The highest floor from which an egg survives; 0 if there is none.
  questions:
    drop:
      with:
        floor: range(1, floors + 1)
      outcomes:
        breaks: floor > safe
        survives: else
  lives: {breaks: 2} # Nothing can be asked once two eggs are broken.
limit: 3
strategy:
  ask: drop 3
  breaks:
    ask: drop 1
    breaks: 0
    survives: {ask: drop 2, breaks: 1, survives: 2}
  survives:
    ask: drop 5
    breaks: {ask: drop 4, breaks: 3, survives: 4}
    survives: {ask: drop 6, breaks: 5, survives: 6}
