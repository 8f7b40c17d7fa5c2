# A small Wordle whose answers are things in a kitchen.
# Written by `oddball solve --minimize mean`.
version: 1
title: Kitchen Wordle
puzzle:
  kind: wordle
  answers: kitchen-words.txt
  guesses: [crane, mould, spilt]
limit: 4
strategy:
  guess: sauce
  BBBBB: {guess: broth, BBYBB: onion}
  BBBBY: {guess: lemon, BYBYY: honey, YGYGG: melon}
  BBBBG: {guess: knife, BBBBG: thyme, BBGBG: olive}
  BBYBB: flour
  BBYBG: fudge
  BBYGG: juice
  BBGYB: crumb
  BYBBB: {guess: apron, YBYBB: gravy}
  BYBBY: {guess: bread, BBGGB: wheat}
  BYBBG: {guess: apple, YYBBG: grape, YYBYG: plate}
  BYBYB: chair
  BYBYY: cream
  BYBGY: peach
  BGBBB: mango
  BGBBG: {guess: ladle, BGBGG: table}
  BGBYB: bacon
  YBBBB: whisk
  YYBBB: {guess: glass, BBGGB: toast}
  YGBBB: {guess: basil, BGGBB: pasta}
  GBBBB: spoon
  GBBBG: {guess: sieve, GBBGG: stove}
  GBBGG: spice
  GBYBB: syrup
  GYBBY: steak
  GYYBB: sugar
  GGBBB: salad
