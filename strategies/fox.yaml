# A fox sleeps in one of five holes in a row. Each morning you look in one, and each night it moves to the next on
# either side. One sweep catches it if it started in an even hole, and a second if it did not.
version: 1
title: The fox in five holes
puzzle:
  kind: custom
  let: {holes: 5}
  hidden: {hole: 1..holes}
  questions:
    look:
      with: {at: 1..holes}
      outcomes: {found: at == hole, empty: else}
      then: {hole: "[next for next in [hole - 1, hole + 1] if 1 <= next <= holes]"}
  hit: found
limit: 6
strategy:
  ask: look 2
  empty:
    ask: look 3
    empty:
      ask: look 4
      empty:
        ask: look 2
        empty: {ask: look 3, empty: look 4}
