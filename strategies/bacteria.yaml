# Illustrative: the species and their percentages of positive strains are made up.
# `oddball solve` wrote the tree, for the fewest tests on average.
version: 1
title: Which bacterium is it?
puzzle: {kind: table, file: bacteria.csv, weight: chance, odds: all}
limit: 4
errors: 5%
strategy:
  ask: lactose
  "yes": {ask: indole, "yes": Bacillus fictus, "no": Bacillus falsus}
  "no":
    ask: urease
    "yes": {ask: indole, "yes": Coccus vanus, "no": Vibrio fabulae}
    "no":
      ask: citrate
      "yes": Vibrio somnii
      "no": {ask: motility, "yes": Bacillus fictus, "no": Coccus nullus}
