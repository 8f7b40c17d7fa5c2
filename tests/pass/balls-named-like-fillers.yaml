puzzle: {kind: weighing, balls: [is, and, coin], odd: light}
strategy: {weigh: is vs and, left: ball and light, right: is, balance: the coin}
