# The game as first published: a 10×10 grid numbered from 0, with 0,0 in the
# southwest corner, so that north is up. Halving never needs a fifth guess.
version: 1
title: The original Hurkle
puzzle: {kind: hurkle, size: 10, first: 0, origin: southwest}
limit: 4
strategy: rule halve
