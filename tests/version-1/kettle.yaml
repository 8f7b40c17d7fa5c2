# Illustrative: the faults, chances and times are made up. Do not repair by them.
# `oddball solve` wrote the tree, for the least expected time.
version: 1
title: The kettle does not boil
puzzle:
  kind: table
  file: kettle.csv
  weight: chance
  costs: {socket: 2, lamp: 0.5, switch: 0.5, element: 15, lead: 4} # Minutes.
strategy:
  ask: lamp
  off:
    ask: switch
    latches:
      ask: lead
      sound: {ask: socket, dead: dead socket, live: dirty base contacts}
      broken: blown fuse
    springs back: {ask: element, sound: worn switch, open: tripped cut-out}
  on: {ask: switch, latches: burnt-out element, springs back: scaled thermostat}
