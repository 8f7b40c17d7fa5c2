"""From Python's values to what the command line takes: files, and flags."""

import csv
import io
import json
import math
import os
import sys
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

PathLike = str | os.PathLike[str]
NOT_RECORDED = "?"
# These flags take one column each, where others part their value at commas.
WHOLE = ("ignore", "show")


@dataclass
class Column:
    # A series, an array or a list.
    series: Any

    @cached_property
    def values(self) -> list[Any]:
        listing = getattr(self.series, "to_list", None) or getattr(self.series, "tolist", None)
        return list(listing() if listing else self.series)

    def is_reading(self) -> bool:
        present = [value for value in self.values if not is_missing(value)]
        return bool(present) and all(isinstance(value, float) for value in present)

    def cells(self) -> list[str | None]:
        return [None if is_missing(value) else cell(value) for value in self.values]

    def packed(self, is_reading: bool) -> tuple[list[str | None] | None, bytes]:
        """Floats; or the distinct cells, and a place among them for each row."""
        if is_reading and "numpy" in sys.modules:
            numbers = sys.modules["numpy"].asarray(self.series)
            if numbers.dtype.kind in "fiu":
                return None, numbers.astype("float64").tobytes()
        places = {value: place for place, value in enumerate(dict.fromkeys(self.values))}
        return Column(list(places)).cells(), array("I", map(places.__getitem__, self.values)).tobytes()


def is_missing(value: Any) -> bool:
    # pandas' own marks are known by name, so that it need not be installed.
    return (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (isinstance(value, float) and math.isnan(value))
    )


def cell(value: Any) -> str:
    # pandas turns whole numbers into floats as soon as one is missing.
    text = repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)
    return " ".join(text.split())


def columns_of(table: Any) -> dict[str, Column]:
    """Those of an array are `x0`, `x1` and so on."""
    if hasattr(table, "columns"):
        columns = {str(name): Column(table[name]) for name in dict.fromkeys(table.columns) if is_single(table, name)}
        if len(columns) < len(table.columns):
            raise refusal("two columns have the same name", "rename one of them")
        return columns
    if getattr(getattr(table, "dtype", None), "names", None):
        return {name: Column(table[name]) for name in table.dtype.names}
    if getattr(table, "ndim", None) == 2:
        return {f"x{number}": Column(values) for number, values in enumerate(table.T)}
    raise refusal(f"a `{type(table).__name__}` is no table", "give a frame, an array of two dimensions, or a path")


def is_single(table: Any, name: object) -> bool:
    return not hasattr(table[name], "columns")


def refusal(message: str, hint: str) -> Exception:
    from ._results import Error

    finding = {"code": "bad-puzzle", "severity": "error", "message": message, "hint": hint}
    return Error(f"{message}; {hint}", json.dumps({"findings": [finding]}))


def arguments(flags: Mapping[str, Any]) -> Iterator[str]:
    def item(value: Any) -> str:
        return ",".join(map(item, value)) if isinstance(value, list | tuple) else str(value).replace(",", "\\,")

    for key, value in flags.items():
        flag = "--" + key.replace("_", "-")
        if isinstance(value, bool) and key in ("header", "transposed", "match_case"):
            yield f"{flag}={value}"
        elif value is None or isinstance(value, bool):
            yield from [flag] if value else []
        elif isinstance(value, Mapping) and key == "penalty":
            yield f"{flag}={json.dumps(value, ensure_ascii=False)}"
        elif isinstance(value, Mapping) and key == "errors":
            yield flag + "=" + ",".join(f"{name}={bound}" for name, bound in value.items())
        elif isinstance(value, Mapping):
            yield from (f"{flag}={name}={item(own) if key == 'needs' else own}" for name, own in value.items())
        elif isinstance(value, list | tuple):
            yield from (f"{flag}={own if key in WHOLE else item(own)}" for own in value)
        else:
            yield f"{flag}={value}"


@dataclass
class Input:
    path: Path
    # What stands for the file at `path`, if anything does.
    text: str | None
    is_table: bool
    flags: list[str]
    # The answers, by the text that stands for each.
    labels: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(source: Any, flags: Mapping[str, Any]) -> "Input":
        from ._results import Tree

        if isinstance(source, Tree):
            return Input(source._path, source.yaml, False, list(arguments(flags)), source._labels)
        if isinstance(source, str | os.PathLike):
            return Input(Path(source).absolute(), None, False, list(arguments(flags)))
        if isinstance(source, Mapping):
            whole = {"puzzle": source} if "kind" in source else source
            text = json.dumps(whole, ensure_ascii=False, indent=1, default=str)
            return Input(Path("puzzle.yaml").absolute(), text, False, list(arguments(flags)))
        return Input.of_columns(columns_of(source), flags)

    @staticmethod
    def of_columns(columns: dict[str, Column], flags: Mapping[str, Any]) -> "Input":
        """A frame says what a spreadsheet leaves to be inferred: its header, its missing values and its readings."""
        flags = {key: value for key, value in flags.items() if value is not None}
        answer = str(flags.get("answer", flags.get("name", next(iter(columns), ""))))
        given = [
            flags.get(key, ()) for key in ("weight", "ignore", "show", "literal", "odds", "repair_cost", "penalty")
        ]
        others = {
            answer,
            *(str(name) for names in given for name in (names if isinstance(names, list | tuple) else [names])),
        }
        tests = [name for name in columns if name not in others and name != flags.get("name")]
        readings = [name for name in tests if columns[name].is_reading() and flags.get("odds") != "all"]
        known: dict[str, Any] = {"header": True, "transposed": False, "match_case": True}
        if "answer" in flags:
            known["name"] = "none"
        if flags.get("readings") != "all":
            more = flags.pop("readings", [])
            known["readings"] = readings + ([more] if isinstance(more, str) else list(more))

        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(columns)
        cells = [
            [(NOT_RECORDED if name in tests else "") if own is None else own for own in column.cells()]
            for name, column in columns.items()
        ]
        writer.writerows(zip(*cells, strict=True))
        labels: dict[str, Any] = {}
        for value in columns[answer].values if answer in columns else []:
            if not is_missing(value) and labels.setdefault(cell(value), value) != value:
                raise refusal(f"two different answers are both written `{cell(value)}`", "give the column one type")
        return Input(Path("table.csv").absolute(), text.getvalue(), True, list(arguments({**known, **flags})), labels)
