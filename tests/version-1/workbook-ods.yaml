puzzle: {kind: table, file: faults.ods, sheet: Faults, weight: chance, readings: [rail]}
strategy:
  ask: lamp
  off: fuse
  on: {ask: rail <= 2, yes: regulator, no: {ask: rail <= 4.6, yes: overload, no: healthy}}
