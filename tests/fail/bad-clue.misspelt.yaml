puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    smoke: [Old Gold, Kools, Parliament]
  clues:
    - Ann is not Kools and Bo has Parlament
    - "smoek(Ann) < 2"
    - Ann before Bo
    - (Anne is Kools or Bo is Kools)
