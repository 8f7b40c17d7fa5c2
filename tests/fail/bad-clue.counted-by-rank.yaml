puzzle:
  kind: logic
  categories: {stall: [jam, soap], opens: [March 3, March 5]}
  clues: [opens(soap) = opens(jam) + 1]
