# A puzzle in the style of the Zebra. Five boats lie in berths 1 to 5.
# It has no strategy, so `check` proves that the clues alone settle the answer.
version: 1
title: Who carries the parrot?
puzzle:
  kind: logic
  order: berth
  find: [parrot]
  categories:
    berth: 1-5
    skipper: [Ada, Bram, Cleo, Dov, Edda]
    hull: [black, blue, green, red, white]
    cargo: [coal, fish, salt, tea, timber]
    pet: [cat, dog, goat, monkey, parrot]
  clues:
    - {clue: salt is 3, note: The boat in the middle berth carries salt.}
    - Dov is 1
    - Ada has the red
    - Cleo has the dog
    - Edda has tea
    - green has coal
    - green just after white
    - Dov next to blue
    - black has fish
    - cat next to fish
    - berth(monkey) = berth(goat) + 2
    - Bram after Cleo
    - parrot after dog
