"""Check a labelled sample, and turn its labels into -1 and 1."""

import math
import numbers
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacproofs.errors import InputError

Array = NDArray[np.float64]

MOST_ROWS = 2_000_000
MOST_CELLS = 25_000_000
_CLASSES_SHOWN = 5


@dataclass(frozen=True)
class Sample:
    features: Array
    signs: Array
    rows: NDArray[np.intp]
    """What messages call each row: its line in a file, or its index in an array."""
    classes: tuple[str, str]
    """The names of the negative and the positive class."""

    def __len__(self) -> int:
        return len(self.signs)

    def take(self, indices: NDArray[np.intp]) -> "Sample":
        return replace(self, features=self.features[indices], signs=self.signs[indices], rows=self.rows[indices])


def plain(text: str) -> str:
    """Text without regard to letter case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text.replace("\ufeff", "").replace("\u200b", "")).casefold().split())


def class_key(label: object) -> float | str | None:
    """What identifies a class: 1, "+1" and "1.0" are one class, and so are "Rock" and " rock". None if missing."""
    if isinstance(label, numbers.Real | np.bool_):
        return None if math.isnan(label) else float(label) + 0.0
    text = "" if label is None else plain(label.decode(errors="replace") if isinstance(label, bytes) else str(label))
    if text in ("", "nan", "na", "n/a", "#n/a", "<na>", "null", "?"):
        return None
    if text in ("true", "false"):
        return float(text == "true")
    try:
        return float(text.replace("\u2212", "-").replace("\u2013", "-")) + 0.0 if "_" not in text else text
    except ValueError:
        return text


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise InputError(f"the limit is {MOST_ROWS:,} rows and {MOST_CELLS:,} feature values; this sample has more")


def labelled_sample(X: Any, y: Any, positive: object = None, rows: NDArray[np.intp] | None = None) -> Sample:
    features = _matrix(X)
    labels = y.tolist() if hasattr(y, "tolist") else y
    if getattr(y, "ndim", 1) != 1 or not isinstance(labels, list | tuple) or len(labels) != len(features):
        raise InputError(f"y must be a flat list with one label for each of the {len(features):,} rows of X")
    rows = np.arange(len(features)) if rows is None else rows
    if not np.isfinite(features).all():
        row, column = np.argwhere(~np.isfinite(features))[0]
        raise InputError(f"row {rows[row]}, column {column} of X is {features[row, column]}, not a finite number")
    signs, classes = _signs(labels, positive, rows)
    return Sample(features, signs, rows, classes)


def _matrix(X: Any) -> Array:
    if len(shape := getattr(X, "shape", ())) == 2:
        check_size(*shape)
    try:
        features = np.asarray(X.toarray() if hasattr(X, "toarray") else X)
        if features.dtype.kind not in "biufO":
            raise ValueError
        features = np.ascontiguousarray(features, dtype=float)
    except (ValueError, TypeError, OverflowError):
        raise InputError("X must be a table of real numbers, with rows of equal length") from None
    if features.ndim != 2 or features.size == 0:
        raise InputError(
            f"X must have a row for each example and a column for each feature, not shape {features.shape}"
        )
    check_size(*features.shape)
    return features


def _signs(labels: Sequence[Any], positive: object, rows: NDArray[np.intp]) -> tuple[Array, tuple[str, str]]:
    try:
        first_seen = dict(zip(reversed(labels), range(len(labels) - 1, -1, -1), strict=True))
    except TypeError:
        raise InputError("each label must be a number or a word") from None
    keys = {label: class_key(label) for label in sorted(first_seen, key=first_seen.__getitem__)}
    found: dict[float | str, str] = {}
    for label, key in keys.items():
        if key is None:
            raise InputError(f"row {rows[first_seen[label]]} has no label")
        found.setdefault(key, f"{_name(key)[:40]!r} (row {rows[first_seen[label]]})")
    listed = ", ".join(list(found.values())[:_CLASSES_SHOWN]) + (", ..." if len(found) > _CLASSES_SHOWN else "")
    if len(found) == 1:
        raise InputError(f"there is only one class, {listed}, and a classifier needs two")
    if positive is None and len(found) > 2:
        raise InputError(
            f"there are {len(found):,} classes, not two: {listed}; "
            "to set one against the rest, name it as the positive class (--positive)"
        )
    chosen = max(found, key=lambda key: (isinstance(key, str), key)) if positive is None else class_key(positive)
    if chosen is None or chosen not in found:
        raise InputError(f"no row has the label {str(positive)[:40]!r}; the classes are {listed}")
    others = [key for key in found if key != chosen]
    sign_of = {label: 1.0 if key == chosen else -1.0 for label, key in keys.items()}
    signs = np.fromiter(map(sign_of.__getitem__, labels), dtype=float, count=len(labels))
    return signs, (_name(others[0]) if len(others) == 1 else f"not {_name(chosen)}", _name(chosen))


def _name(key: float | str) -> str:
    return key if isinstance(key, str) else repr(key).removesuffix(".0")
