puzzle:
  kind: table
  transposed: true
  match case: true
  questions: yes-no
  cases: rows
  either: /
  csv: |
    plant,first,second,third,fourth
    seed,AA,Aa,aa,aa
    stem,tall,tall/short,short,tall
strategy:
  ask: seed is aa
  yes: {ask: stem is tall, yes: fourth, no: third}
  no: {ask: seed is AA, yes: first, no: second}
