puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    pet: [cat, dog, eel]
  clues: Ann is cat
strategy: Ann is cat
