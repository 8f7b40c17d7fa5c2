# One person in ten is infected, and a test of mixed samples is positive if any of them is.
# The best strategy clears or finds four people in 2.017 tests on average. `dorfman.yaml` takes 2.376.
version: 1
title: Pooled testing of four people
puzzle:
  kind: custom
  let:
    people: [A, B, C, D]
    prevalence: 0.1
  hidden: {sick: subsets(people)}
  weight: prevalence ** len(sick) * (1 - prevalence) ** (len(people) - len(sick))
  questions:
    test:
      with: {pool: subsets(people)}
      outcomes:
        positive: any(person in sick for person in pool)
        negative: else
strategy:
  ask: test A B C D
  positive:
    ask: test A B
    positive:
      ask: test A C D
      positive:
        ask: test B C D
        positive:
          ask: test C
          positive:
            ask: test A D
            positive:
              ask: test B D
              positive:
                ask: test A
                positive:
                  ask: test B
                  positive: {ask: test D, positive: A B C D, negative: A B C}
                  negative: A C D
                negative: B C D
              negative: A C
            negative: B C
          negative:
            ask: test A
            positive:
              ask: test B
              positive: {ask: test D, positive: A B D, negative: A B}
              negative: A D
            negative: B D
        negative: A
      negative: B
    negative:
      ask: test C
      positive: {ask: test D, positive: C D, negative: C}
      negative: D
  negative: ()
