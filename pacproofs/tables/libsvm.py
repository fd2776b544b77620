"""The format of LIBSVM and SVMlight, by scikit-learn's reader: a label, then index:value for each feature not zero."""

import io
import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacproofs.errors import InputError, require
from pacproofs.tables.layout import Layout, choose_columns
from pacproofs.tables.sample import Array, check_size
from pacproofs.tables.text import Text

_ROW = re.compile(r"\s*+[-+\d.,eE]++(\s++qid:\d++)?(\s++\d++:[^\s:,;|]++)++\s*+")
_BLOCK_ROWS = 2000
_RARE = 5


def is_libsvm(text: Text) -> bool:
    filled = filter(str.strip, (line.partition("#")[0] for line in text.lines()))
    head = [line for line in itertools.islice(filled, 50) if len(line.split(None, 1)) > 1]
    return 2 * sum(_ROW.fullmatch(line) is not None for line in head) > len(head)


def read_libsvm(
    text: Text, ignore: Sequence[str], dimension: int | None
) -> tuple[Array, list[str], NDArray[np.intp], Layout]:
    """The features, labels and line numbers, and the layout."""
    stripped = enumerate((line.partition("#")[0].strip() for line in text.lines()), 1)
    lines = ((number, line) for number, line in stripped if line)
    blocks, labels, numbers, width = [], list[str](), [], 0
    while block := list(itertools.islice(lines, _BLOCK_ROWS)):
        matrix, targets = _parsed(block)
        blocks.append(matrix)
        labels += map(repr, targets.tolist())
        numbers += [number for number, _ in block]
        width = max(width, matrix.shape[1])
        check_size(len(labels), max(width - 1, dimension or 0))
    first = 0 if any((matrix.indices == 0).any() for matrix in blocks) else 1
    if dimension is not None and dimension < width - first:
        raise InputError(f"the file has a feature {width - 1}, so it has more than {dimension:,} features")
    width = width if dimension is None else dimension + first
    for matrix in blocks:
        matrix.resize(matrix.shape[0], width)
    features = np.vstack([matrix.toarray() for matrix in blocks])[:, first:]
    names = ["label", *map(str, range(first, width))]
    label, chosen = choose_columns(names, "label", ignore, [], [], [])
    warnings = []
    if dimension is None and (used := np.count_nonzero(features[:, -1])) < min(_RARE, len(features) / 2):
        warnings.append(
            f"The number of features was taken from the largest index, {width - 1}, which is in only {used} of the "
            "rows. The bounds need that number fixed in advance: give it with --features."
        )
    layout = Layout(names, label, chosen, "libsvm", warnings=warnings)
    return features[:, np.array(chosen) - 1], labels, np.array(numbers, dtype=np.intp), layout


def _parsed(block: list[tuple[int, str]]) -> tuple[Any, Array]:
    load = require("sklearn.datasets", "bounds").load_svmlight_file
    try:
        matrix, targets = load(io.BytesIO("\n".join(line for _, line in block).encode()), zero_based=True)
        if np.isfinite(matrix.data).all() and np.isfinite(targets).all():
            return matrix, targets
    except (ValueError, OverflowError):
        pass
    # The reader does not say which line it stumbled on.
    if len(block) > 1:
        _parsed(block[: len(block) // 2])
        _parsed(block[len(block) // 2 :])
    raise InputError(
        f"row {block[0][0]}: expected one number as the label, then index:value with rising indices and finite "
        f"values; got {block[0][1][:60]!r}"
    )
