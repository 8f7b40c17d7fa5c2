puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    pet: [cat, dog, eel]
  clues: Ann is cat
strategy: {ask: Bo is dog, yes: Cy is dog, no: deduce}
