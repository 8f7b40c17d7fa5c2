# A torch takes two good batteries, and four of these eight are good. Seven tries are sure to light it.
version: 1
title: The torch and eight batteries
puzzle:
  kind: custom
  hidden: {good: "combinations(range(1, 9), 4)"}
  questions:
    try:
      with: {pair: "combinations(range(1, 9), 2)"}
      outcomes: {lights: "all(battery in good for battery in pair)", dark: else}
  hit: lights
limit: 7
strategy:
  ask: try 1 2
  dark:
    ask: try 3 4
    dark:
      ask: try 5 6
      dark:
        ask: try 1 7
        dark:
          ask: try 2 7
          dark: {ask: try 3 8, dark: try 4 8}
