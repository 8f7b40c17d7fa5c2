puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    pet: [cat, dog, eel]
  clues:
    - Ann is cat
    - Cy is not dog
    - Bo is cat
strategy: deduce
