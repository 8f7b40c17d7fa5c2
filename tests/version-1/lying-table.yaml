puzzle:
  kind: table
  lies: 1
  csv: |
    state,lamp
    live,on
    dead,off
strategy: {plan: [lamp, lamp, lamp]}
