# Illustrative: a simplified key to ten trees, not a field guide.
# `oddball solve` wrote it, and `oddball render --format md` prints it as a numbered key.
version: 1
title: Which tree is it?
puzzle:
  kind: table
  file: trees.csv
  either: / # High on the tree, holly leaves often lose their spines.
  costs: {fruit: 5} # Fruit is there for only part of the year.
strategy:
  ask: leaf
  lobed:
    ask: edge
    smooth: oak
    toothed: {ask: pairs, no: hawthorn, yes: sycamore}
  compound:
    ask: pairs
    no: rowan
    yes: {ask: fruit, winged: ash, berry: elder}
  simple:
    ask: edge
    smooth: {ask: fruit, berry: holly, nut: beech}
    toothed: {ask: fruit, winged: birch, nut: hazel}
    spiny: holly
