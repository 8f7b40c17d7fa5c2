# The Hurkle in three dimensions, from "BASIC Computer Games". After each shot the sonar says on which side of it
# the submarine lies, along each axis. For a cube of side 7, the game allows three shots.
version: 1
title: Depth Charge
puzzle:
  kind: custom
  let: {side: range(7)}
  hidden: {x: side, y: side, depth: side}
  questions:
    fire:
      with: {a: side, b: side, c: side}
      outcome: (sign(x - a), sign(y - b), sign(depth - c))
  hit: 0 0 0
limit: 3
strategy: rule minimax
