"""Optimal decision trees, proved on every case.

A source is a pandas or Polars frame, a NumPy array, a path, or a dict with the keys of a strategy file.
Each keyword is a flag of the command of the same name, with `_` for `-`.
"""

import importlib
import json
from contextlib import closing
from pathlib import Path
from typing import Any

from . import _native
from ._input import Input, PathLike
from ._progress import Bar
from ._results import Error, Result, Tree

__all__ = ["Error", "Result", "Tree", "check", "load", "next", "report", "solve"]


def solve(source: Any, **flags: Any) -> Tree:
    """The best tree, or why there is none: see its `status`. On Ctrl-C, the exception has the best `tree` so far."""
    return _solve(Input.of(source, flags))


def _solve(given: Input) -> Tree:
    path = (
        given.path.with_suffix(".yaml") if given.is_table else given.path.with_name(f"{given.path.stem}, solved.yaml")
    )

    def tree(fields: str, text: str | None) -> Tree:
        return Tree(json.loads(fields), path, text, given.labels)

    try:
        with closing(Bar()) as bar:
            return tree(*_native.solve(given, path, bar.show))
    except KeyboardInterrupt as interruption:
        found = vars(interruption).pop("found", None)
        vars(interruption)["tree"] = found and tree(*found)
        raise


def check(source: Any, **flags: Any) -> Result:
    """Runs every case through a strategy: see the `verdict`."""
    fields, words = _native.check(Input.of(source, flags))
    return Result(json.loads(fields), words)


def next(source: Any, *steps: object, **flags: Any) -> Result:
    """What to ask after `steps`, which are each question and then its outcome: see the `ranking`."""
    fields, words = _native.next(Input.of(source, flags), [str(step) for step in steps])
    return Result(json.loads(fields), words)


def report(source: Any, **flags: Any) -> Result:
    """Which tests matter, what each answer costs, and what stays in doubt."""
    fields, words, page = _native.report(Input.of(source, flags))
    return Result(json.loads(fields), words, page)


def load(path: PathLike) -> Tree:
    """The tree in a strategy file, with the fields of its check."""
    path = Path(path).absolute()
    return Tree(check(path).fields, path, _native.read(path), {})


def __getattr__(name: str) -> Any:
    # scikit-learn is imported only by those who use it.
    if name == "sklearn":
        return importlib.import_module(".sklearn", __name__)
    raise AttributeError(f"module 'oddball' has no attribute {name!r}")
