"""The tree with the fewest errors, as a classifier for scikit-learn."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from . import _solve
from ._input import Column, Input


def _decimals(values: NDArray[Any]) -> int:
    """How many give the largest value twelve digits. oddball works with exact fractions, which have at most 30."""
    return min(22, 12 - int(np.ceil(np.log10(np.abs(values).max() or 1))))


class OptimalTreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Of the trees of thresholds that are at most `max_depth` deep, one with the least weight of errors.

    After `time_limit` seconds the best so far is kept; `tree_.status` says which it is.
    """

    def __init__(self, max_depth: int = 3, time_limit: float = 60.0) -> None:
        self.max_depth = max_depth
        self.time_limit = time_limit

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> "OptimalTreeClassifier":
        rows, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        weights = _check_sample_weight(sample_weight, rows, dtype=float, ensure_non_negative=True)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        # Equal rows become one, so that neither their order nor how their weight is given can change the tree.
        table, places = np.unique(np.column_stack([rows, numbers])[weights > 0], axis=0, return_inverse=True)
        sums = np.bincount(places.ravel(), weights[weights > 0])
        if not len(sums):
            raise ValueError("every sample weight is zero")
        self._places = [_decimals(values) for values in table.T[:-1]]
        columns = self._columns(table[:, :-1])
        answer, weight = (self._unused(name, columns) for name in ("class", "weight"))
        texts = [str(label) for label in self.classes_]
        # A label that a table would not give back as it is goes by its number.
        is_plain = all(text.isalnum() and text.isascii() for text in texts)
        self._names = texts if is_plain else [str(number) for number in range(len(texts))]
        flags: dict[str, Any] = {"answer": answer, "questions": "yes-no", "minimize": "errors", "sure": "all"}
        if sums.min() < sums.max():
            shares = sums if (sums == sums.round()).all() else (sums / sums.max()).round(9)
            columns[weight] = Column(shares)
            flags["weight"] = weight
        columns[answer] = Column([self._names[int(number)] for number in table[:, -1]])
        self.tree_ = _solve(Input.of_columns(columns, {**flags, "limit": self.max_depth, "time": self.time_limit}))
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """The share of each class in the weight that reached the same leaf in `fit`."""
        check_is_fitted(self)
        places, endings = self.tree_._classify(self._columns(validate_data(self, X, dtype=float, reset=False)))
        shares = np.array([[dict(chances).get(name, 0.0) for name in self._names] for _, chances in endings])
        return shares[places]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The class with the most weight at the leaf; of several, the first."""
        shares = self.predict_proba(X)
        return np.asarray(self.classes_[shares.argmax(axis=1)])

    def _columns(self, rows: NDArray[Any]) -> dict[str, Column]:
        names = getattr(self, "feature_names_in_", [f"x{number}" for number in range(rows.shape[1])])
        return {
            str(name): Column(values.round(places))
            for name, values, places in zip(names, rows.T, self._places, strict=True)
        }

    @staticmethod
    def _unused(name: str, columns: dict[str, Column]) -> str:
        while name in {own.lower() for own in columns}:
            name += "_"
        return name
