"""The rows above the data: titles, comments, the header, and a row of units below it."""

import re
from dataclasses import dataclass, field

from pacproofs.tables.labels import is_missing, plain
from pacproofs.tables.numerals import looks_numeric

LABEL_NAMES = {"class", "classes", "label", "labels", "target"}
# Not a spreadsheet's error value, such as #N/A or #DIV/0!, which is a damaged cell.
_COMMENT = re.compile(r"#(?!N/A$|[A-Z/0]+[!?]$|\d)")
_UNIT = re.compile(
    r"[\[(].*[\])]|\W*|1|n/?a|none|°.|.+/.+|units?|counts?|years?|days?|hours?|min|sec|deg|rad|ppm|usd|eur"
    r"|[kcmμun]?(m|g|s|l|v|w|hz|pa|mol)(\^?[23])?"
)


@dataclass(frozen=True)
class Heading:
    """Rows are indices into the first rows of the file."""

    start: int
    """The first row of data."""
    header: int | None = None
    names: list[str] = field(default_factory=list)
    rival: int | None = None
    """A row that could as well be the header."""


def is_word(cell: str) -> bool:
    return not looks_numeric(cell) and not is_missing(cell)


def is_comment(cells: list[str]) -> bool:
    return bool(cells) and _COMMENT.match(cells[0]) is not None


def find_heading(
    table: list[list[str]], typical: list[list[str]], worded: list[int], blank: list[int], has_header: bool | None
) -> Heading:
    """`typical` rows are data. A damaged row of data must pass for neither a header nor a title."""
    width = len(typical[0])
    filled = width - len(blank)
    numeric_columns = [i for i in range(width) if i not in worded and i not in blank]
    labels = {plain(cells[i]) for cells in typical for i in worded}

    def is_wide(cells: list[str]) -> bool:
        return sum(map(bool, cells)) >= max(2, filled - 1)

    def is_prose(cells: list[str]) -> bool:
        # Among words, Na is sodium.
        texts = [cell for cell in cells if cell]
        is_worded = not any(map(looks_numeric, texts)) and 2 * sum(map(is_missing, texts)) < max(1, len(texts))
        return is_worded and not labels & set(map(plain, texts))

    def is_data(cells: list[str]) -> bool:
        is_full = len(cells) >= width and all(looks_numeric(cells[i]) for i in numeric_columns)
        return is_full and not (is_comment(cells) and 0 not in worded)

    def is_units(cells: list[str]) -> bool:
        units = [plain(cell) for cell in cells]
        has_unit = any(is_word(unit) and unit.strip(".-") for unit in units[: width + 1]) and len(cells) <= width
        return has_unit and all(map(_UNIT.fullmatch, units)) and not labels & set(units) - {"", "-"}

    first = next((i for i, cells in enumerate(table) if is_data(cells)), len(table))
    above = [_uncommented(cells, width) for cells in table[:first]]
    headers = [i for i, cells in enumerate(above) if is_wide(cells) and is_prose(cells)]
    if headers and has_header is not False:
        header = last = headers[-1]
        previous = last - 1 if last - 1 in headers and len(above[last - 1]) == width else None
        if last + 1 < first and is_units(table[last + 1]):
            last, previous = last + 1, None
        elif previous is not None and _names_labels(above[last]):
            previous = None
        elif previous is not None and (is_units(above[last]) or _names_labels(above[previous])):
            header, previous = previous, None
        start = next((i for i in range(last + 1, first) if not is_comment(table[i])), max(first, last + 1))
        return Heading(
            start, header, above[header], None if previous is None or is_comment(table[previous]) else previous
        )

    def is_title(i: int) -> bool:
        if i < first and is_comment(table[i]):
            return not (has_header and above[i] and i == first - 1)
        return is_prose(table[i]) and not is_wide(table[i])

    start = next((i for i in range(len(table)) if not is_title(i)), 0)
    return Heading(start + 1, start, _uncommented(table[start], width)) if has_header else Heading(start)


def _names_labels(cells: list[str]) -> bool:
    return any(plain(cell) in LABEL_NAMES for cell in cells)


def _uncommented(cells: list[str], width: int) -> list[str]:
    """The names in a header such as "# a b class". A comment with another number of words has none."""
    if not is_comment(cells) or (cells[0] == "#" and len(cells) == width):
        return cells
    names = [cells[0].lstrip("# "), *cells[1:]]
    names = names[0].split() if len(names) == 1 else names[not names[0] :]
    return names if len(names) == width else []
