puzzle: nowhere.yaml
