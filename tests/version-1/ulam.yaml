# Ulam's game: find a number from 1 to 7 by asking whether it is below
# some other, when one reply may be a lie. Six questions are enough,
# and for 8 numbers they are not (OEIS A325908).
version: 1
title: Ulam's game with one lie
puzzle:
  kind: custom
  hidden: {x: 1..7}
  questions:
    below:
      with: {y: 2..7}
      outcome: x < y
  lies: 1
limit: 6
strategy:
  ask: below 4
  "yes":
    ask: below 3
    "yes":
      ask: below 2
      "yes":
        ask: below 2
        "yes": 1
        "no": {ask: below 2, "yes": 1, "no": 2}
      "no":
        ask: below 2
        "yes": {ask: below 2, "yes": 1, "no": 2}
        "no":
          ask: below 3
          "yes": 2
          "no": {ask: below 3, "yes": 2, "no": 3}
    "no":
      ask: below 4
      "yes":
        ask: below 3
        "yes":
          ask: below 2
          "yes": 1
          "no": {ask: below 3, "yes": 2, "no": 3}
        "no": 3
      "no":
        ask: below 5
        "yes": {ask: below 4, "yes": 3, "no": 4}
        "no":
          ask: below 6
          "yes": 5
          "no": {ask: below 7, "yes": 6, "no": 7}
  "no":
    ask: below 6
    "yes":
      ask: below 5
      "yes":
        ask: below 4
        "yes":
          ask: below 3
          "yes": {ask: below 2, "yes": 1, "no": 2}
          "no": {ask: below 4, "yes": 3, "no": 4}
        "no":
          ask: below 5
          "yes": 4
          "no": {ask: below 5, "yes": 4, "no": 5}
      "no":
        ask: below 6
        "yes":
          ask: below 5
          "yes": {ask: below 5, "yes": 4, "no": 5}
          "no": 5
        "no":
          ask: below 6
          "yes": 5
          "no": {ask: below 7, "yes": 6, "no": 7}
    "no":
      ask: below 7
      "yes":
        ask: below 6
        "yes":
          ask: below 5
          "yes": 4
          "no": {ask: below 6, "yes": 5, "no": 6}
        "no":
          ask: below 7
          "yes": 6
          "no": {ask: below 7, "yes": 6, "no": 7}
      "no":
        ask: below 7
        "yes": {ask: below 7, "yes": 6, "no": 7}
        "no": 7
