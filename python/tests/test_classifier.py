import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from oddball.sklearn import OptimalTreeClassifier


@parametrize_with_checks([OptimalTreeClassifier()])
def test_scikit_learn_accepts_it(estimator, check):
    check(estimator)


def least_errors(X, y, weights, depth):
    best = weights.sum() - np.bincount(y, weights).max()
    for column in X.T if depth else []:
        for cut in np.unique(column)[:-1]:
            sides = (column <= cut, column > cut)
            best = min(best, sum(least_errors(X[side], y[side], weights[side], depth - 1) for side in sides))
    return best


@pytest.mark.parametrize("seed", range(10))
def test_no_tree_of_that_depth_has_less_weight_of_errors(seed):
    rng = np.random.default_rng(seed)
    X, y, weights = rng.normal(size=(25, 3)).round(1), rng.integers(3, size=25), rng.integers(1, 6, size=25)
    model = OptimalTreeClassifier(max_depth=2).fit(X, y, sample_weight=weights)
    assert weights[model.predict(X) != y].sum() == least_errors(X, y, weights, 2)


def test_it_works_in_a_pipeline_under_cross_validation():
    X, y = load_wine(return_X_y=True, as_frame=True)
    assert cross_val_score(make_pipeline(StandardScaler(), OptimalTreeClassifier(2)), X, y, cv=3).mean() > 0.8
