# One bottle in a thousand is poisoned, and the poison is slow, so all the tasting is done at once.
# Each taster sips from the bottles whose number has a 1 in one binary digit. Ten do, and nine tell only 512 apart.
version: 1
title: The poisoned wine
puzzle:
  kind: custom
  hidden: {bottle: range(1000)}
  questions:
    digit:
      with: {place: range(10)}
      outcomes: {ill: bottle // 2 ** place % 2 == 1, well: else}
limit: 10
strategy:
  plan: [digit 0, digit 1, digit 2, digit 3, digit 4, digit 5, digit 6, digit 7, digit 8, digit 9]
