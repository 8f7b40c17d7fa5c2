puzzle: {kind: weighing, balls: [no, 007, 1e3], odd: heavy}
strategy: {weigh: no vs 007, left: no, right: 007, balance: 1e3}
