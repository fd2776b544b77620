"""From the first rows of a file: where the data start, what the columns are called, and which holds the labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pacproofs.errors import InputError
from pacproofs.tables.numerals import looks_numeric
from pacproofs.tables.sample import class_key, plain
from pacproofs.tables.text import Row

_LABEL_NAMES = {"class", "classes", "label", "labels", "target"}


@dataclass(frozen=True)
class Layout:
    titles: list[Row]
    header: Row | None
    names: list[str]
    label: int
    features: list[int]
    blank: list[int]
    """Columns with no name and, in the first rows, nothing in them."""

    @property
    def rows_before_data(self) -> int:
        return len(self.titles) + (self.header is not None)

    def column(self, index: int) -> str:
        return _described(self.names, index)


def find_layout(head: list[Row], label: str | None, ignore: Sequence[str], has_header: bool | None) -> Layout:
    table = [_trimmed(row.cells) for row in head]
    numeric = [cells for cells in table if any(map(looks_numeric, cells))]
    if not numeric:
        raise InputError("found no numbers in the first rows; expected a table with features and a column of labels")
    width = Counter(map(len, reversed(numeric))).most_common(1)[0][0]
    typical = [cells for cells in numeric if len(cells) == width]
    worded = [i for i in range(width) if 2 * sum(_is_word(cells[i]) for cells in typical) > len(typical)]
    blank = [i for i in range(width) if not any(cells[i] for cells in typical)]
    start, header = _find_start(table, typical, worded, blank, has_header)
    for row in head[: start - (header is not None)]:
        if row.lines > 1:
            raise InputError(f"row {row.number} runs over {row.lines} lines; is a quotation mark left open?")

    names = [] if header is None else [" ".join(name.split()) for name in table[header]]
    names += [""] * (width - len(names))
    blank = [i for i in blank if not names[i]]
    ignored = {_column_index(names, name) for name in ignore}
    used = [i for i in range(len(names)) if i not in blank and i not in ignored]
    if len(used) < 2:
        raise InputError("the table needs at least two columns: a feature and the labels")
    chosen = _default_label(names, used, worded, table[start:]) if label is None else _column_index(names, label)
    if chosen not in used:
        raise InputError(f"{_described(names, chosen)} is empty or ignored, so it cannot hold the labels")
    features = [i for i in used if i != chosen]
    if header is not None and (unnamed := [i for i in features if not names[i]]):
        raise InputError(
            f"row {head[header].number}, column {unnamed[0] + 1}: the header has no name here; name the column, or "
            f"if it holds row numbers leave it out with --ignore {unnamed[0] + 1}"
        )
    titles = head[: start if header is None else header]
    return Layout(titles, None if header is None else head[header], names, chosen, features, blank)


def _trimmed(cells: list[str]) -> list[str]:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return stripped


def _is_word(cell: str) -> bool:
    return not looks_numeric(cell) and class_key(cell) is not None


def _find_start(
    table: list[list[str]], typical: list[list[str]], worded: list[int], blank: list[int], has_header: bool | None
) -> tuple[int, int | None]:
    """The indices of the first row of data and of the header. A damaged row of data must pass for neither."""
    width = len(typical[0])
    filled = width - len(blank)
    numeric_columns = [i for i in range(width) if i not in worded and i not in blank]
    labels = {plain(cells[i]) for cells in typical for i in worded}

    def is_wide(cells: list[str]) -> bool:
        return sum(map(bool, cells)) >= max(2, filled - 1)

    def is_prose(cells: list[str]) -> bool:
        return all(_is_word(cell) for cell in cells if cell) and not labels & {plain(cell) for cell in cells if cell}

    def is_data(cells: list[str]) -> bool:
        return len(cells) >= width and all(looks_numeric(cells[i]) for i in numeric_columns)

    first = next((i for i, cells in enumerate(table) if is_data(cells)), len(table))
    headers = [i for i in range(first) if is_wide(table[i]) and is_prose(table[i])]
    if headers and has_header is not False:
        return headers[-1] + 1, headers[-1]
    start = next((i for i, cells in enumerate(table) if not is_prose(cells) or is_wide(cells)), 0)
    return (start + 1, start) if has_header else (start, None)


def _described(names: list[str], index: int) -> str:
    return f"column {index + 1}" + (f" ({names[index][:40]!r})" if index < len(names) and names[index] else "")


def _column_index(names: list[str], wanted: str) -> int:
    """By name, or else by number counted from 1."""
    matches = [i for i, name in enumerate(names) if name and plain(name) == plain(wanted)]
    if len(matches) > 1:
        raise InputError(f"{' and '.join(_described(names, i) for i in matches[:2])} share a name; give the number")
    if matches:
        return matches[0]
    if wanted.strip().isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    listed = ", ".join(repr(name[:40]) for name in names[:12] if name) + (", ..." if len(names) > 12 else "")
    choices = f"the columns are {listed}" if any(names) else f"there is no header, so give 1 to {len(names)}"
    raise InputError(f"no column is called {wanted[:40]!r}; {choices}")


def _default_label(names: list[str], used: list[int], worded: list[int], data: list[list[str]]) -> int:
    def is_binary(index: int) -> bool:
        return len({class_key(cells[index]) for cells in data if index < len(cells)} - {None}) <= 2

    for candidates in (
        [i for i in used if plain(names[i]) in _LABEL_NAMES],
        [i for i in used if i in worded],
        [i for i in used if plain(names[i]) == "y" and is_binary(i) and not is_binary(used[-1])],
    ):
        if len(candidates) > 1:
            both = " or ".join(_described(names, i) for i in candidates[:2])
            raise InputError(f"the labels could be in {both}; choose with --label, and leave columns out with --ignore")
        if candidates:
            return candidates[0]
    if not is_binary(used[-1]) and is_binary(used[0]):
        raise InputError(
            f"the labels could be in {_described(names, used[0])}, since the last column has more than two values; "
            "choose with --label"
        )
    return used[-1]
