puzzle: {kind: table, file: leaves.data, header: false, name: none, answer: C, unknown: "?", readings: all}
strategy: rule gain
