puzzle: {kind: weighting, balls: 3}
