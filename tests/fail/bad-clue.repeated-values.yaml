puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    pet: {cat: 2, dog: 1}
    hat: [red, red, blue]
  clues:
    - cat is red
    - hat(cat) = 1
