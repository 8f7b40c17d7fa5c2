# George Boolos's puzzle. Of three gods one tells the truth, one lies, and one answers at whim. They say `da` and `ja`, and
# you do not know which is yes. `would 0 1 random` asks god 0: "If I asked whether god 1 is the random one, would you say da?"
version: 1
title: The three gods
puzzle:
  kind: custom
  let:
    roles: [honest, liar, random]
    is_honest: gods[asked] == 'honest'
    direct: ((gods[other] == role) == is_honest) == da_is_yes # Whether the plain question would get `da`.
    nested: (direct == is_honest) == da_is_yes
  hidden:
    gods: permutations(roles)
    da_is_yes: [true, false]
    whim: [true, false]
  answer: gods
  questions:
    would:
      with: {asked: 0..2, other: 0..2, role: roles}
      outcomes: {da: "whim if gods[asked] == 'random' else nested", ja: else}
      then: {whim: [true, false]}
limit: 3
strategy:
  ask: would 0 1 random
  da:
    ask: would 2 0 random
    da: {ask: would 1 1 honest, da: random honest liar, ja: random liar honest}
    ja: {ask: would 0 0 honest, da: honest random liar, ja: liar random honest}
  ja:
    ask: would 1 0 random
    da: {ask: would 1 1 honest, da: random honest liar, ja: random liar honest}
    ja: {ask: would 0 0 honest, da: honest liar random, ja: liar honest random}
