"""Times an optimal-tree solver: `tree_peers.py contree|streed TABLE DEPTH`.

TABLE is a CSV file with a name first and the class last. Prints the seconds that
fitting takes at DEPTH and at one less, which together show DEPTH to be the least.
"""

import csv
import importlib
import sys
import time

import numpy as np
from numpy.typing import NDArray


def fit(peer: str, cells: NDArray[np.str_], depth: int) -> tuple[float, bool]:
    """The seconds taken, and whether the tree gets every row right."""
    tests, classes = cells[:, 1:-1], np.unique(cells[:, -1], return_inverse=True)[1]
    if peer == "contree":
        solver = importlib.import_module("pycontree").ConTree(max_depth=depth)
        features = tests.astype(np.float64)
    else:
        solver = importlib.import_module("pystreed").STreeDClassifier(max_depth=depth)
        one_hot = [test == value for test in tests.T for value in np.unique(test)]
        features = np.column_stack(one_hot).astype(np.int32)
    start = time.perf_counter()
    solver.fit(features, classes)
    seconds = time.perf_counter() - start
    return seconds, bool((solver.predict(features) == classes).all())


def main(peer: str, table: str, depth: int) -> None:
    with open(table, newline="", encoding="utf-8") as file:
        cells = np.array(list(csv.reader(file))[1:])
    below, fits_below = fit(peer, cells, depth - 1)
    at, fits = fit(peer, cells, depth)
    if fits_below or not fits:
        sys.exit(f"{peer} does not find {depth} to be the least depth")
    print(below + at)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
