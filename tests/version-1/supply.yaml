# Illustrative: the faults, chances, readings and times are made up. Do not repair by them.
version: 1
title: The 5 V bench supply misbehaves
puzzle:
  kind: table
  file: supply.csv
  weight: chance
  unknown: ["?"]
  either: /
  readings: [rail, ripple, drain]
  tolerance: {rail: 0.1, ripple: 5%, drain: 5%}
  costs: {lamp: 0, smell: 0.5, rail: 2, ripple: 5, drain: 8} # Minutes.
  setups: {open the case: {cost: 10, for: [rail, ripple]}}
  prompts:
    rail: Measure TP3 to ground
    ripple: Measure the ripple at TP3, peak to peak
strategy:
  ask: lamp
  off: {ask: smell, none: blown fuse, burnt: shorted rectifier}
  on:
    ask: rail
    "< 2": dead regulator
    2..4.75: {ask: ripple <= 150, yes: overload, no: dry capacitor}
    else: {ask: rail > 5.25, yes: loose trimmer, no: healthy}
