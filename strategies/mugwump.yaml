# The Hurkle's cousin from "BASIC Computer Games": a guess tells the distance, and not the direction.
# Two circles fix the place of one Mugwump, and the third guess finds it.
version: 1
title: Mugwump
puzzle:
  kind: custom
  hidden: {x: 0..9, y: 0..9}
  questions:
    guess:
      with: {a: 0..9, b: 0..9}
      outcome: isqrt(100 * ((x - a) ** 2 + (y - b) ** 2)) # In tenths, rounded down.
  hit: 0
limit: 3
strategy: rule parts
