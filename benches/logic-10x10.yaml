# Seeded random clues about a hidden grid, thinned until few or none are redundant. There is one solution.
puzzle:
  kind: logic
  categories:
    a: [a1, a2, a3, a4, a5, a6, a7, a8, a9, a10]
    b: [b1, b2, b3, b4, b5, b6, b7, b8, b9, b10]
    c: [c1, c2, c3, c4, c5, c6, c7, c8, c9, c10]
    d: [d1, d2, d3, d4, d5, d6, d7, d8, d9, d10]
    e: [e1, e2, e3, e4, e5, e6, e7, e8, e9, e10]
    f: [f1, f2, f3, f4, f5, f6, f7, f8, f9, f10]
    g: [g1, g2, g3, g4, g5, g6, g7, g8, g9, g10]
    h: [h1, h2, h3, h4, h5, h6, h7, h8, h9, h10]
    i: [i1, i2, i3, i4, i5, i6, i7, i8, i9, i10]
    place: 1-10
  order: place
  clues:
    - place(h1) = place(f6) + 2
    - e3 before h4
    - of d5 and d1, one is e10 and the other is e6
    - e4 next to h2
    - e7 next to f3
    - g6 is b7
    - g1 before d7
    - place(h6) = place(i3) + 3
    - c3 is not e5
    - of a1 and a3, one is d8 and the other is d6
    - g2 is h5
    - c5 is h9
    - h4 is either g10 or g2
    - of f3 and f10, one is i5 and the other is i10
    - e1 is not d3
    - of a7 and a5, one is g9 and the other is g5
    - i6 next to b9
    - h4 is either d6 or d7
    - d8 is either e6 or e4
    - d10 is c1
    - place(f10) = place(b3) + 6
    - b8 is either e4 or e5
    - place(i10) = place(c3) + 5
    - place(a3) = place(h4) + 3
    - c4 before a9
    - of g5 and g8, one is i4 and the other is i8
    - d1 is not a5
    - place(f6) = place(a10) + 2
    - e2 before a2
    - i4 is h2
    - h8 is f10
    - of d1 and d9, one is b10 and the other is b7
    - of d10 and d4, one is a8 and the other is a7
    - place(i5) = place(d8) + 5
    - b1 is 2
    - c8 next to b6
    - i7 next to i8
    - of f8 and f4, one is g4 and the other is g1
    - c5 is either a3 or a6
    - of e4 and e1, one is g8 and the other is g3
    - b2 is either c4 or c9
    - f2 next to a7
    - 4 is either d4 or d9
    - e5 is c7
    - f9 is i2
    - f1 is h5
    - place(f4) = place(a1) + 6
    - e10 is either b3 or b9
    - of c9 and c10, one is e2 and the other is e3
    - h4 before c2
    - f7 is either e8 or e6
    - place(g6) = place(h7) + 3
    - of g7 and g8, one is e8 and the other is e4
    - place(i9) = place(d1) + 2
    - place(b4) = place(c8) + 3
    - d2 is not b10
    - of h10 and h9, one is 1 and the other is 10
    - c4 is either a9 or a4
    - place(h6) = place(b8) + 5
