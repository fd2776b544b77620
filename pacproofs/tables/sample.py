"""Check a sample's features, match its columns by name, and turn its labels into -1 and 1."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacproofs.errors import InputError
from pacproofs.tables.labels import Key, Labels, class_name, some

Array = NDArray[np.float64]

MOST_ROWS = 2_000_000
MOST_CELLS = 25_000_000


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


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or rows * columns > MOST_CELLS:
        raise InputError(f"the limit is {MOST_ROWS:,} rows and {MOST_CELLS:,} feature values; this sample has more")


def two_class_sample(features: Array, labels: Labels, positive: Key, rows: NDArray[np.intp]) -> Sample:
    signs = np.array([1.0 if key == positive else -1.0 for key in labels.keys])[labels.codes]
    others, name = [key for key in labels.keys if key != positive], class_name(positive)
    return Sample(features, signs, rows, (class_name(others[0]) if len(others) == 1 else f"not {name}", name))


def column_names(X: Any) -> tuple[str, ...] | None:
    """A data frame's names. Numbers are only positions, as in scikit-learn."""
    names = tuple(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


def describe_column(names: Sequence[str] | None, index: int) -> str:
    return f"column {index} of X" if names is None else f"column {names[index][:40]!r}"


def misaligned(X: Any, y: Any) -> list[str]:
    """pandas pairs rows by their index, and we pair them by position."""
    left, right = getattr(X, "index", None), getattr(y, "index", None)
    if left is None or not hasattr(left, "equals") or not hasattr(right, "equals") or left.equals(right):
        return []
    return ["The indices of X and y differ. Their rows were paired by position, and not by index."]


def in_order(X: Any, wanted: Sequence[str] | None) -> Any:
    """A data frame's columns of these names, in this order. Anything without names goes by position."""
    names = column_names(X)
    if wanted is None or names is None or names == tuple(wanted):
        return X
    present = set(names)
    if absent := [repr(name) for name in wanted if name not in present]:
        raise InputError(f"the classifier needs the column {some(absent)}, and X has {some(map(repr, names))}")
    chosen = X[list(wanted)]
    if chosen.shape[1] != len(wanted):
        raise InputError("two columns of X share a name, so they cannot be matched with the classifier's")
    return chosen


def feature_matrix(X: Any) -> Array:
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
    if not np.isfinite(features).all():
        row, column = np.argwhere(~np.isfinite(features))[0]
        raise InputError(f"row {row}, column {column} of X is {features[row, column]}, not a finite number")
    return features
