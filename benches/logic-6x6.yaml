# Seeded random clues about a hidden grid, thinned until few or none are redundant. There is one solution.
puzzle:
  kind: logic
  categories:
    a: [a1, a2, a3, a4, a5, a6]
    b: [b1, b2, b3, b4, b5, b6]
    c: [c1, c2, c3, c4, c5, c6]
    d: [d1, d2, d3, d4, d5, d6]
    e: [e1, e2, e3, e4, e5, e6]
    place: 1-6
  order: place
  clues:
    - place(a3) = place(c2) + 1
    - place(e1) = place(e3) + 1
    - place(b1) = place(c4) + 3
    - of e6 and e2, one is a4 and the other is a2
    - c3 is either b5 or b1
    - 6 is d6
    - place(b3) = place(e3) + 3
    - d4 next to e4
    - place(e6) = place(d5) + 1
    - e4 is b6
    - of a5 and a6, one is b6 and the other is b2
    - e3 before a6
    - place(c5) = place(a6) + 1
    - a4 is c4
    - d2 is c1
    - place(d1) = place(d5) + 3
