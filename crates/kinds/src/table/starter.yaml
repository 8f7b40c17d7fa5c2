# A row is a case, a column is a test, and a cell is what the test shows.
# For a spreadsheet of your own, run `oddball new table FILE.csv`.
version: 1
title: Why is the lamp dark?
puzzle:
  kind: table
  weight: chance # How likely each row is, on any scale.
  costs: {other lights: 1, spare bulb: 5} # Minutes, say.
  csv: |
    fault,chance,other lights,spare bulb
    dead bulb,70,on,lights
    blown fuse,20,on,dark
    power cut,10,off,dark
# Write `todo` anywhere, and `oddball solve` fills it in at the least cost.
strategy:
  ask: other lights
  off: power cut
  on: {ask: spare bulb, lights: dead bulb, dark: blown fuse}
