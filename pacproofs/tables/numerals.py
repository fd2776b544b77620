"""Numbers as people write them: a decimal point or comma, and marks between thousands."""

import math
import re

_GROUP_MARKS = " '\u2019\xa0\u202f\u2009"
_MINUS_SIGNS = str.maketrans("\u2212\u2013", "--")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def _pattern(decimal: str) -> re.Pattern[str]:
    group = re.escape(_GROUP_MARKS + ("," if decimal == "." else "."))
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?P<mark>[{group}])\d{{3}}(?:(?P=mark)\d{{3}})*)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}


def _tidy(cell: str) -> str:
    return cell.strip().translate(_MINUS_SIGNS)


def number(cell: str, decimal: str) -> float | None:
    """The cell's value, if it is a finite number with this decimal mark."""
    match = _PATTERNS[decimal].fullmatch(_tidy(cell))
    if match is None:
        return None
    digits = match[0].replace(match["mark"], "") if match["mark"] else match[0]
    value = float(digits.replace(decimal, "."))
    return value if math.isfinite(value) else None


def looks_numeric(cell: str) -> bool:
    """With either decimal mark. A last comma is more likely a separator, as in "1, 2"."""
    text = _tidy(cell)
    return not text.endswith(",") and any(pattern.fullmatch(text) for pattern in _PATTERNS.values())


def reads_both_ways(cell: str) -> bool:
    """As 1,234 does: a little over one, or over a thousand."""
    return _EITHER_WAY.fullmatch(_tidy(cell)) is not None


def decimal_mark(cell: str) -> str | None:
    """The decimal mark, if only one of the two makes this cell a number."""
    marks = [mark for mark in ".," if number(cell, mark) is not None]
    return marks[0] if len(marks) == 1 else None
