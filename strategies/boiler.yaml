# Illustrative: the faults, chances and times are made up. Do not repair by them.
# `oddball solve` wrote the tree, for the least expected time.
version: 1
title: The boiler does not fire
puzzle:
  kind: table
  file: boiler.csv
  weight: chance
  repair: cure
  repair cost: minutes
  costs: {display: 0, mains: 2, fan: 2, gas: 1, flame: 4} # Minutes.
  needs: {flame: gas is on, fan: mains}
  inapplicable: ["-"]
strategy:
  ask: display
  blank: {do: change the fuse, not fixed: supply is off}
  E3:
    ask: mains
    live: {ask: fan, still: {do: swap the fan}, runs: {do: clear the flue}}
  E1:
    ask: gas
    "on":
      ask: flame
      none: {do: swap the electrode, not fixed: {do: swap the board}}
      brief: {do: clean the sensor}
      only a spark: {do: swap the valve}
    "off": gas is off
