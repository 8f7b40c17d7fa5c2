puzzle:
  kind: table
  readings: [level]
  unknown: [NA, ""]
  csv: |
    state;float;level
    dry;down;< 0,5 cm
    low;down;1-2 cm
    half;up;2,5 to 3 cm
    high;up;4 ± 0,2 cm
    full;up;5 +- 4%
    over;NA;>= 6
    stuck;jammed;
strategy:
  ask: float
  jammed: {ask: level >= 5.5, yes: over, no: stuck}
  else: {ask: level, "< 0.75": dry, 0.75..2.25: low, "> 2.25 to 3.5": half, else: {ask: level < 4.5, yes: high, no: {ask: level > 5.5, yes: over, no: full}}}
