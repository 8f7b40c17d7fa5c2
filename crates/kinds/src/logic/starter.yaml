# `oddball clues` lists the solutions and audits the clues.
# With no strategy, `oddball check` proves that the clues leave one answer.
version: 1
title: Three neighbours
puzzle:
  kind: logic
  order: house # What `before`, `after` and `next to` go by.
  categories: # The first one names the entities.
    house: 1-3
    name: [Ann, Bo, Cy]
    pet: [cat, dog, fish]
  clues:
    - Ann just before Bo
    - Cy has the cat
    - the cat is before the dog
    - {clue: the fish is not next to the cat, note: The fish would be in danger.}
