puzzle:
  kind: table
  answer: type
  csv: |
    plant,type,height
    a,AA,1
    b,Aa,01
strategy: AA
