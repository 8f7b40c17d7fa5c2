version: 1
title: A made-up flora
puzzle:
  kind: table
  file: flora.nex
  questions: two-way
strategy:
  ask: leaves is entire or spiny
  "yes":
    ask: petals is present
    "yes": {ask: stems is creeping, "yes": Fictia repens, "no": Somnia alba}
    "no": {ask: leaves is entire, "yes": Umbra mollis, "no": Umbra horrida}
  "no":
    ask: stems is creeping
    "yes":
      ask: petals is present
      "yes": {ask: petal colour is white or yellow, "yes": Fictia lanata, "no": Fictia montana}
      "no": Umbra palustris
    "no": {ask: leaves is toothed, "yes": Somnia aurea, "no": Somnia caerulea}
