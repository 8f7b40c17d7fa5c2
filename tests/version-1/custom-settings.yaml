puzzle:
  kind: custom
  let: {floors: 6, middle: floors / 2}
  hidden:
    safe: 0..6
    shell: [thin, thick]
  where: shell == 'thin' or safe >= middle
  answer: safe
  weight: 1 + safe * 0.5
  questions:
    drop:
      with: {floor: range(floors + 2)}
      where: 1 <= floor <= floors
      cost: 1 + floor // 3
      outcomes: {breaks: floor > safe, survives: else}
    look: {outcome: shell, cost: 0.5}
  lives: {breaks: 2}
strategy:
  ask: drop 3
  breaks: {ask: drop 1, breaks: 0, survives: {ask: drop 2, breaks: 1, survives: 2}}
  survives:
    ask: look
    thin: {ask: drop 5, breaks: {ask: drop 4, else: deduce}, survives: {ask: drop 6, else: deduce}}
    thick: {ask: drop 6, survives: 6, breaks: {ask: drop 5, survives: 5, breaks: {ask: drop 4, else: deduce}}}
