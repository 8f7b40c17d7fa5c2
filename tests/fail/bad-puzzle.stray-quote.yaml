puzzle:
  kind: table
  csv: |
    part,size
    a,"6 in
    b,8 in
    c,"9 in
