puzzle: hurkle
