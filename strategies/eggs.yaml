# An egg breaks if it is dropped from above some floor. Two eggs find that floor among 100 in 14 drops,
# as 14 + 13 + ... + 1 reaches 105 and 13 + ... + 1 only 91.
title: Two eggs and a hundred floors
puzzle:
  kind: custom
  let: {floors: 100}
  hidden:
    safe: range(floors + 1) # The highest floor that an egg survives; 0 if there is none.
  questions:
    drop:
      with:
        floor: range(1, floors + 1)
      outcomes: {breaks: floor > safe, survives: else}
  lives: {breaks: 2}
limit: 14
