"""Signs that a table is not what the bounds assume: an id among the features, a copy of the label, repeated rows."""

import math
import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pacproofs.tables.labels import some
from pacproofs.tables.sample import Array

Codes = NDArray[np.intp]

# Fewer rows show any of these patterns by chance.
_LEAST_ROWS = 8
_BLOCK_CELLS = 1 << 20
_MOST = 0.9
# Independent draws that should coincide in this many pairs do so in none about once in a million times.
_PAIRS_EXPECTED = 14
# Iris has up to 2% of repeated rows, and so few move a bound by about as much.
_HARMLESS_REPEATS = 0.03
_ID_NAME = re.compile(r"(?i:index|rows?|no\.?|nr|#|unnamed: 0|row[ _.]?(names?|num(ber)?)|(.*[\W_])?id)|.*[a-z]I[Dd]")


def is_named_id(name: str) -> bool:
    return _ID_NAME.fullmatch(name[-60:]) is not None


def counts_rows(column: Array) -> bool:
    """Every value differs, and they are evenly spaced: in any order, and by any step."""
    gaps = np.diff(np.sort(column))
    return len(gaps) > 0 and _share_equal(gaps) == 1


def leaks(
    features: Array,
    classes: Codes,
    targets: Codes,
    names: Sequence[str],
    describe: Callable[[int], str],
    coded: Sequence[int] = (),
) -> list[str]:
    """`targets` is what the classifier tells apart, which may merge `classes`. `coded` columns stand for text."""
    if len(features) < _LEAST_ROWS:
        return []
    with np.errstate(over="ignore", invalid="ignore"):
        distinct = np.concatenate(
            [1 + np.diff(np.sort(b, axis=0), axis=0).astype(bool).sum(0) for b in _blocks(features)]
        )
        varied = np.setdiff1d(np.flatnonzero(3 * distinct > len(features)), coded).tolist()
        ids = [j for j in varied if _is_id(features[:, j], int(distinct[j]), bool(names) and is_named_id(names[j]))]
    copies = _copies(features, distinct, classes, targets)
    found = []
    if ids:
        found.append(
            f"The values of {some(map(describe, ids[:5]), len(ids))} look like ids, row numbers or times. Those are "
            "not independent draws, and can give the labels away. If so, the bound is void: leave them out."
        )
    if copies:
        found.append(
            f"The label is copied in {some(map(describe, copies[:5]), len(copies))}, which has one value for each "
            "class. If new examples will not come with it, the bound is void: leave it out."
        )
    if different := _different_rows_if_too_few(features, distinct, classes):
        found.append(
            f"Only {different:,} of the {len(features):,} rows are different. Copies are not independent draws, so "
            "the bound is void unless these rows coincide by chance."
        )
    return found


def _blocks(features: Array) -> Iterator[Array]:
    step = max(1, _BLOCK_CELLS // len(features))
    return (features[:, start : start + step] for start in range(0, features.shape[1], step))


def _share_equal(steps: Array) -> float:
    """The share of the steps that equal their median, or 0 if that is no step. A printed step may be rounded."""
    usual = np.partition(steps, len(steps) // 2)[len(steps) // 2]
    return float((np.abs(steps - usual) <= 0.02 * abs(usual)).mean()) if usual else 0.0


def _is_id(column: Array, distinct: int, named: bool) -> bool:
    rows, steps = len(column), np.diff(column)
    if _share_equal(steps) >= _MOST:
        return True
    is_whole = bool((column == np.rint(column)).all())
    if distinct < rows:
        return named and is_whole and distinct >= _MOST * rows
    gaps = np.diff(np.sort(column))
    if _share_equal(gaps) >= _MOST:
        return True
    if not is_whole:
        return False
    # Ids with gaps, shuffled: too many different values for their range. A uniform draw would coincide least.
    places = gaps.sum() / gaps.min() + 1
    crowded = rows * (rows - 1) / 2 >= _PAIRS_EXPECTED * places
    return named or crowded or bool((steps > 0).all() or (steps < 0).all())


def _copies(features: Array, distinct: Codes, classes: Codes, targets: Codes) -> list[int]:
    """Columns that the class determines, and that determine the target."""
    firsts = np.unique(classes, return_index=True)[1]
    log_arrangements = math.lgamma(len(targets) + 1) - sum(math.lgamma(k + 1) for k in np.bincount(targets))
    # Among many columns, one may match a few labels by chance.
    if log_arrangements < math.log(100 * features.shape[1]) or 2 * len(firsts) > len(classes):
        return []
    copies = []
    for j in np.flatnonzero((distinct > 1) & (distinct <= len(firsts))).tolist():
        values = features[firsts, j]
        pairs = set(zip(values.tolist(), targets[firsts].tolist(), strict=True))
        if len(pairs) == distinct[j] and (features[:, j] == values[classes]).all():
            copies.append(j)
    return copies


def _different_rows_if_too_few(features: Array, distinct: Codes, classes: Codes) -> int | None:
    """Coarse features repeat by chance. Shuffling each column within each class shows about how often."""
    rows = len(features)
    if distinct.max() >= (1 - _HARMLESS_REPEATS) * rows:
        return None
    table = np.column_stack([features, classes])[np.argsort(classes, kind="stable")] + 0.0
    counts = _row_counts(table)
    if len(counts) > 2 and np.gcd.reduce(counts) > 1 and (len(counts) > 8 or counts.min() == counts.max()):
        return len(counts)
    rng, class_ends = np.random.default_rng(0), np.cumsum(np.bincount(classes))[:-1]

    def different_after_shuffling(columns: Codes) -> int:
        for part in np.split(table, class_ends):
            part[:, columns] = rng.permuted(part[:, columns], axis=0)
        return len(_row_counts(table))

    # Two-valued columns may be the indicators of one category, and shuffling them apart makes rows that cannot occur.
    if 2 * len(counts) <= different_after_shuffling(np.flatnonzero(distinct > 2)):
        return len(counts)
    by_chance = rows - different_after_shuffling(np.flatnonzero(distinct == 2))
    return len(counts) if rows - len(counts) > 4 * (by_chance + 1) + _HARMLESS_REPEATS * rows else None


def _row_counts(table: Array) -> Codes:
    whole_rows = np.ascontiguousarray(table).view(np.dtype((np.void, table.itemsize * table.shape[1])))
    return np.unique(whole_rows.ravel(), return_counts=True)[1]
