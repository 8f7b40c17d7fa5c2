puzzle: &p {kind: weighing, balls: 3}
strategy: {<<: *p, <<: *p}
