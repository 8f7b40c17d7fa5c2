"""Times an optimal-tree solver: `tree_peers.py contree|streed TABLE DEPTH...`.

TABLE is a CSV file with a name first and the class last. Prints the seconds that
fitting takes at all the depths together, and then the errors at each.
"""

import csv
import importlib
import sys
import time

import numpy as np
from numpy.typing import NDArray


def fit(peer: str, cells: NDArray[np.str_], depth: int) -> tuple[float, int]:
    """The seconds taken, and how many rows the tree gets wrong."""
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
    return seconds, int((solver.predict(features) != classes).sum())


def main(peer: str, table: str, *depths: str) -> None:
    with open(table, newline="", encoding="utf-8") as file:
        cells = np.array(list(csv.reader(file))[1:])
    seconds, errors = zip(*(fit(peer, cells, int(depth)) for depth in depths))
    print(sum(seconds), *errors)


if __name__ == "__main__":
    main(*sys.argv[1:])
