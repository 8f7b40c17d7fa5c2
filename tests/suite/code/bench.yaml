# Cells that end on each sort of threshold, a gap between bands, an unknown cell, and a reading that is used twice.
title: A power supply
puzzle:
  kind: table
  readings: [rail, ripple]
  unknown: ["?"]
  setups: {open the case: {cost: 10, for: [rail]}}
  prompts: {rail: Measure TP3 to ground}
  csv: |
    fault,lamp,rail,ripple
    fuse,off,?,?
    regulator,on,-0.3..0.1 V,?
    overload,on,1.1..3.14 V,0..80
    capacitor,on,1.1..3.14 V,80.000001..1e21
    long lead,on,4.7 V,0..79.9
    healthy,on,4.75..5.25 V,0..79.9
    hum,on,4.7..5.25 V,80
strategy:
  ask: lamp
  off: fuse
  on:
    ask: rail
    "<= 0.1": regulator
    1.1..3.14: {ask: ripple > 80, yes: capacitor, no: overload}
    ">= 4.7":
      ask: ripple >= 80
      yes: hum
      no: {ask: rail < 4.75, yes: long lead, no: healthy}
