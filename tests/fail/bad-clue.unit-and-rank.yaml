puzzle:
  kind: logic
  categories:
    name: [Ann, Bo, Cy]
    price: [free, $1, $2]
  clues:
    - price(Ann) = $2
