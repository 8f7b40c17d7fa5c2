puzzle:
  kind: logic
  categories:
    shop: [baker, grocer, smith]
    opens: [March 3, March 5, March 9]
  amounts: {opens: [3, 5, 9]}
  clues:
    - opens(smith) = opens(baker) + 4
strategy: grocer is March 3 and baker is March 5
