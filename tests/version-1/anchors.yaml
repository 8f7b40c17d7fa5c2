puzzle: {kind: weighing, balls: 3}
strategy:
  weigh: 1 vs 2
  note: One more weighing settles each outcome.
  left: &next {weigh: 1 vs 3, else: deduce}
  right: *next
  balance: {goto: Last}
nodes:
  last: *next
