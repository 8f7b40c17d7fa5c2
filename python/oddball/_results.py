"""What the functions give back."""

import json
from pathlib import Path
from typing import Any

from . import _native
from ._input import Column, PathLike, arguments, columns_of, refusal

# A larger picture is folded in a notebook.
LARGEST_SVG = 300_000


class Error(ValueError):
    """Bad input. Each of its `findings` is as in the JSON of `oddball check`."""

    def __init__(self, message: str, report: str = '{"findings": []}') -> None:
        super().__init__(message)
        self.findings: list[dict[str, Any]] = json.loads(report)["findings"]


class Result:
    """The fields of the command's JSON, as attributes."""

    def __init__(self, fields: dict[str, Any], words: str, page: str | None = None) -> None:
        self.fields, self._words, self._page = fields, words, page

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["fields"][name]
        except KeyError:
            raise AttributeError(f"this result has no field {name!r}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.fields]

    def __repr__(self) -> str:
        return self._words.rstrip()

    def _repr_html_(self) -> str | None:
        import html

        # In a frame, its styles leave the notebook alone.
        return self._page and f'<iframe srcdoc="{html.escape(self._page)}" width="100%" height="600"></iframe>'


class Tree(Result):
    """A strategy with its puzzle, or the reason why there is none."""

    def __init__(self, fields: dict[str, Any], path: Path, text: str | None, labels: dict[str, Any]) -> None:
        figures = ", ".join(f"{name} {fields[name]:.5g}" for name in ("worst", "mean") if fields.get(name) is not None)
        words = figures if text is not None else fields.get("reason", "no tree was found")
        super().__init__(fields, f"<oddball.Tree: {fields.get('status', fields['verdict'])}; {words}>")
        self._path, self._text, self._labels = path, text, labels
        self._loaded: _native.Program | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_loaded": None}

    @property
    def yaml(self) -> str:
        """The strategy file."""
        if self._text is None:
            raise refusal(
                f"there is no tree, as the search ended `{self.status}`", self.fields.get("reason", "allow more `time`")
            )
        return self._text

    @property
    def _program(self) -> _native.Program:
        if self._loaded is None:
            self._loaded = _native.Program(self._path, self.yaml)
        return self._loaded

    def predict(self, table: Any) -> list[Any]:
        """The answer for each row, or a tuple of those that nothing separates.

        A value that is missing, or for which the tree has no branch, goes the way that most of the table went.
        """
        places, endings = self._classify(columns_of(table))
        labels = [tuple(self._labels.get(answer, answer) for answer in answers) for answers, _ in endings]
        said = [label[0] if len(label) == 1 else label for label in labels]
        return list(map(said.__getitem__, places))

    def _classify(
        self, columns: dict[str, Column]
    ) -> tuple[list[int], list[tuple[list[str], list[tuple[str, float]]]]]:
        packed = {
            name: columns[name].packed(is_reading) for name, is_reading in self._program.asked() if name in columns
        }
        rows = max((len(column.series) for column in columns.values()), default=0)
        return self._program.classify(list(packed), list(packed.values()), rows)

    def save(self, path: PathLike) -> None:
        """Writes a file that every command reads."""
        self._program.save(Path(path).absolute())

    def render(self, path: PathLike, **flags: Any) -> None:
        """Draws it, in the format that the end of the name says."""
        self._program.render(list(arguments({**flags, "output": path})))

    def code(self, language: str = "python") -> str:
        """It as source code in `python`, `js`, `c` or `rust`."""
        return self._program.code(language)

    def _repr_svg_(self) -> str | None:
        pictures = (self._program.svg(depth) for depth in (None, 4, 2, 1) if self._text is not None)
        return next((svg for svg in pictures if len(svg) < LARGEST_SVG), None)
