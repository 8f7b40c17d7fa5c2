puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    mood: [sure, not sure, Bo]
  clues:
    - Ann is not sure
    - Cy is Bo
    - Ann is sure or Cy is sure xor Ann is Cy
    - Ann is not either sure or Cy
