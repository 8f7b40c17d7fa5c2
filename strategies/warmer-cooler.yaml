# Something is hidden at one of twelve spots in a row. After each step you hear whether you are nearer than before.
# The first step has nothing to compare with, so it tells nothing.
version: 1
title: Warmer and cooler
puzzle:
  kind: custom
  hidden:
    spot: 1..12
    last: 0..12 # Where you stood before.
  where: last == 0
  answer: spot
  questions:
    stand:
      with: {at: 1..12}
      outcomes:
        alike: last == 0 or abs(spot - at) == abs(spot - last)
        warmer: abs(spot - at) < abs(spot - last)
        cooler: else
      then: {last: "[at]"}
strategy:
  ask: stand 4
  alike:
    ask: stand 6
    alike: 5
    warmer:
      ask: stand 12
      alike: 9
      warmer: {ask: stand 10, alike: 11, warmer: 10, cooler: 12}
      cooler: {ask: stand 2, alike: 7, warmer: 6, cooler: 8}
    cooler:
      ask: stand 1
      warmer: {ask: stand 3, alike: 2, warmer: 3, cooler: 1}
      cooler: 4
