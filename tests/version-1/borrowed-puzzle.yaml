puzzle: cells.yaml
strategy: rule halve
