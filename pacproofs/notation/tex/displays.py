"""The rows of a display, cut into chains of relations and the remarks that stand beside them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import is_letter, letters_in
from pacproofs.notation.tex.groups import (
    WORDS,
    Group,
    Item,
    bare,
    first_token,
    grouped,
    source_of,
    split,
    tokens_of,
    word_of,
)

Piece = str | list[Item]  # words, or a formula
LONGEST_CONDITION = 40  # tokens, if no word announces it
MOST_COLUMNS = 6  # of chains side by side
_PROSE = re.compile(
    r"[(\[,;]|(for|if|iff|where|when(ever)?|with|and|or|since|because|by|as|so|then|hence|thus|provided|otherwise|using"
    r"|subject|such|i\.e|a\.s|s\.t|w\.p|w\.h\.p)\b",
    re.IGNORECASE,
)
_JOINING = re.compile(r"[,;]? ?(and|so|then|hence|thus|therefore|i\.e\.|and (so|hence|thus|therefore)|we have),?")
PATCHED = Doubt("notation", "A part that is set apart is read as going on from the last")
_IN_WORDS = {
    r"\forall": "for all",
    r"\because": "because",
    r"\exists": "there is",
    r"\pmod": "modulo",
    r"\mod": "modulo",
}
_GAPS = ("&", r"\quad")
_OPEN_ENDED = symbols.INFIX | symbols.RELATIONS
_PUNCTUATION = (",", ";", ".", ":")


@dataclass
class Run:
    """A chain of relations. `connective` joins it to the run before, as \\implies does."""

    connective: str = ""
    items: list[Item] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # that of each relation sign
    remarks: list[tuple[int, list[Piece]]] = field(default_factory=list)  # each with its row
    is_patched: bool = False  # a part with no sign before it was taken to go on from the last

    def extend(self, items: Sequence[Item], row: int) -> None:
        for item in items:
            # A sign that ends a row is often repeated on the next.
            if item is items[0] and self.items and item.text == self.items[-1].text and item.text in _OPEN_ENDED:
                continue
            self.items.append(item)
            self.rows += [row] * (item.text in symbols.RELATIONS)

    @property
    def is_open(self) -> bool:
        return not self.rows or self.items[-1].text in _OPEN_ENDED


def has_relation(items: Sequence[Item]) -> bool:
    return any(item.text in symbols.RELATIONS for item in items)


def _is_variable(items: Sequence[Item]) -> bool:
    if len(items) == 1 and isinstance(items[0], Group) and items[0].text == r"\lvert":
        items = items[0].items
    return bool(items and is_letter(items[0].text)) and (len(items) == 1 or (len(items) == 3 and items[1].text == "_"))


def is_condition(items: Sequence[Item]) -> bool:
    """Whether it looks like a range for a variable, such as 0 < x < 1, rather than a second claim."""
    if any(item.text in (r"\in", r"\forall", r"\to") for item in items):
        return True
    sides = split(items, symbols.RELATIONS)
    if len(sides) < 2 or sum(1 for _ in tokens_of(items)) > LONGEST_CONDITION:
        return False
    return any(
        _is_variable(side) and letters_in(side).isdisjoint(letters_in([i for o in sides if o is not side for i in o]))
        for side in sides
    )


def _is_prose(row: Sequence[Item], at: int) -> bool:
    """Words in a formula may also be a name, as in \\text{Var}(X) or \\text{bias} + 1."""
    item, before = row[at], [other.text for other in row[max(at - 2, 0) : at]]
    if item.text != WORDS or before[-1:] in (["^"], ["_"]) or r"\frac" in before:
        return False
    words, following = word_of(item), row[at + 1].text if at + 1 < len(row) else ""
    if _PROSE.match(words) or "$" in words or words in _PUNCTUATION:
        return True
    is_operand = following in (*_OPEN_ENDED, "(", "[", "_", "^") or (before and before[-1] in _OPEN_ENDED)
    is_apart = bool(before) and before[-1] in (*_GAPS, ",") and has_relation(row[:at])
    return first_token(item).text in symbols.TEXT_STYLES and not is_operand and (is_apart or " " in words)


def _unstopped(items: Sequence[Item]) -> Sequence[Item]:
    """Without the full stop after a bracket."""
    return items[:1] if len(items) == 2 and items[0].text in ("(", "[") and items[1].text == "." else items


def _pieces(items: Sequence[Item]) -> Iterator[Piece]:
    """Words may hold formulas between dollars, and a remark may stand in brackets."""
    items = bare(items)
    if len(_unstopped(items)) == 1 and isinstance(items[0], Group) and items[0].text in ("(", "["):
        items = items[0].items
    formula: list[Item] = []
    for at, item in enumerate(items):
        if isinstance(item, Group) and (_is_prose(items, at) or (item.text == WORDS and len(items) == 1)):
            yield from [formula] * bool(formula)
            formula = []
            for place, part in enumerate(split(item.items, ("$", r"\(", r"\)"))):
                yield grouped(list(tokens_of(part))) if place % 2 else source_of(part)
        elif item.text in _IN_WORDS:
            yield from [formula] * bool(formula)
            yield _IN_WORDS[item.text]
            formula = []
        else:
            formula.append(item)
    yield from [formula] * bool(formula)


def _cells(row: Sequence[Item]) -> Iterator[list[Item]]:
    """Words, a connective and a colon each make a cell of their own."""
    cell: list[Item] = []
    for at, item in enumerate(row):
        alone = item.text in (*symbols.CONNECTIVES, ":") or _is_prose(row, at)
        if alone or item.text in (*_GAPS, r"\forall", *symbols.ASIDES):
            # The & that aligns a row parts nothing, unless the cell is a whole relation already.
            if item.text == "&" and not (has_relation(cell) and cell[-1].text not in _OPEN_ENDED):
                continue
            yield from [cell] * bool(cell)
            cell = []
        if alone:
            yield [item]
        elif item.text not in _GAPS:
            cell.append(item)
    yield from [cell] * bool(cell)


def _with_arrows(row: Sequence[Item]) -> list[Item]:
    """An arrow that begins a row, or has a cell to itself, means "implies" if a comparison follows it."""
    found = list(row)
    for at, item in ((at, item) for at, item in enumerate(row) if item.text == r"\to"):
        is_apart = all(i.text in _GAPS for i in row[:at]) or (row[at - 1].text in _GAPS and has_relation(row[:at]))
        if is_apart and any(i.text in symbols.COMPARISONS for i in row[at + 1 :]):
            found[at] = first_token(item)._replace(text=r"\implies")
    return found


class _Cutter:
    def __init__(self, is_claim: Callable[[Sequence[Item]], bool]) -> None:
        self.runs, self.row, self.is_claim = [Run()], 0, is_claim
        self.remark: list[Piece] | None = None  # the one being read
        self.closed = False  # by punctuation or a word
        self.begun = False  # whether this row has had a part of a run
        self.columns: dict[int, int] = {}  # by the id of each relation sign, the number of & before it in its row
        self.without_left_side: set[int] = set()  # the ids of those that follow an empty cell

    def _resume(self, sign: Item) -> None:
        """Where chains stand side by side, a relation goes on from the last in its own column."""
        for at in reversed(range(max(len(self.runs) - MOST_COLUMNS, 0), len(self.runs))):
            run = self.runs[at]
            if any(self.columns.get(id(item)) == self.columns.get(id(sign)) for item in run.items):
                self.runs.append(self.runs.pop(at))
                return
            if run.connective:
                return

    def _note(self, items: Sequence[Item]) -> None:
        if self.remark is None:
            self.remark = []
            self.runs[-1].remarks.append((self.row, self.remark))
        self.remark += _pieces(items)

    def _start(self, connective: str = "") -> None:
        if self.runs[-1].items:
            self.runs.append(Run())
        self.runs[-1].connective = connective or self.runs[-1].connective
        self.remark, self.closed, self.begun = None, False, False

    def cell(self, items: list[Item]) -> None:
        first, run = items[0], self.runs[-1]
        if first.text in symbols.CONNECTIVES:
            self._start(first.text)
        elif first.text == ":" or word_of(first) in _PUNCTUATION:
            self.remark = self.remark if run.items else None
        elif len(items) == 1 and _JOINING.fullmatch(word_of(first)) and not (self.remark and word_of(first) == "and"):
            self._start(r"\implies" if run.items and word_of(first).strip(", ") == "then" else "")
        elif first.text in symbols.COMPARISONS or (first.text in _OPEN_ENDED and self.remark is None):
            self.remark = None
            if id(first) in self.without_left_side:
                self._resume(first)
            self._formula(items)
        elif self._ends_remark(items):
            self._start()
            self._formula(items)
        elif self._is_remark(items) or (self.remark and (run.items or isinstance(self.remark[-1], str))):
            self._aside(items)
        else:
            self.remark = None
            self._formula(items)

    def _ends_remark(self, items: list[Item]) -> bool:
        """Whether a second claim follows the condition of the first, as in "A for x > 0,   B for x < 0"."""
        last = self.remark[-1] if self.remark and self.runs[-1].items else ""
        sides = split(split(items, ",;")[0], symbols.RELATIONS)
        is_claim = len(sides) > 1 and all(map(letters_in, sides)) and not is_condition(split(items, ",;")[0])
        return not isinstance(last, str) and any(item.text in (",", ";") for item in last[-1:]) and is_claim

    def _is_remark(self, items: list[Item]) -> bool:
        item, run = items[0], self.runs[-1]
        if len(_unstopped(items)) > 1 or item.text in (r"\forall", *symbols.ASIDES):
            return item.text in (r"\forall", *symbols.ASIDES)
        if item.text == WORDS:
            return _is_prose([item], 0) or not run.is_open
        if not isinstance(item, Group) or item.text not in ("(", "[", "{") or run.is_open:
            return False
        return self.begun or has_relation(item.items) or any(part.text == WORDS for part in item.items)

    def _aside(self, items: list[Item]) -> None:
        """Part of a remark. But in "for all x > 0, A <= B" the last part is the claim."""
        parts = split(items, ",")
        is_claim = (
            not self.runs[-1].items and len(parts) > 1 and has_relation(parts[-1]) and not is_condition(parts[-1])
        )
        self._note(items[: -len(parts[-1]) - 1] if is_claim else items)
        if is_claim:
            self.remark = None
            self._formula(parts[-1])

    def _formula(self, items: list[Item]) -> None:
        start = 0
        for part in split(items, ",;"):
            run, rest = self.runs[-1], items[start:]
            start += len(part) + 1
            stopped = bool(part) and part[-1].text == "."
            part = part[: len(part) - stopped]
            if not part:
                continue
            goes_on = part[0].text in symbols.RELATIONS or (not self.closed and (run.is_open or not has_relation(part)))
            is_remark = not has_relation(part) or (is_condition(part) and not self.is_claim(part))
            if not goes_on and self.begun and run.rows and is_remark:
                self._note(rest)
                return
            # A row that begins with a minus and holds a relation is a new one.
            is_tail = part[0].text in symbols.INFIX and not self.closed and (part[0].text != "-" or self.begun)
            if not goes_on and not is_tail:
                self._start()
            elif run.items and run.items[-1].text not in _OPEN_ENDED:
                is_set_apart = self.begun and bool(run.rows) and part[0].text in symbols.INFIX
                run.is_patched |= is_set_apart or part[0].text not in _OPEN_ENDED
            self.runs[-1].extend(part, self.row)
            self.begun, self.closed = True, stopped or start <= len(items)


def runs_of(
    items: Sequence[Item], one_formula: bool = False, is_claim: Callable[[Sequence[Item]], bool] = lambda _: False
) -> list[Run]:
    """With `one_formula`, as in multline, the rows are only broken to fit the page.

    `is_claim` tells a second claim from the condition that it looks like.
    """
    cutter = _Cutter(is_claim)
    items = bare(items)
    rows = [[item for item in items if item.text != "\\\\"]] if one_formula else split(items, ["\\\\"])
    rows = [[] if {item.text for item in row} - set(_GAPS) == {r"\dots"} else row for row in rows]  # and so on
    for cutter.row, row in enumerate(rows):
        cutter.remark, cutter.begun = None, False
        for column, (before, cell) in enumerate(pairwise([row, *split(row, "&")])):
            cutter.columns |= {id(item): column for item in cell if item.text in symbols.RELATIONS}
            cutter.without_left_side |= {id(item) for item in cell[:1] if not before}
        cells = list(_cells(_with_arrows(row)))
        # A left side may have a row to itself, with its relation on the next.
        following = next((i.text for r in rows[cutter.row + 1 : cutter.row + 2] for i in r if i.text not in _GAPS), "")
        is_left_side = row and row[0].text not in (*_GAPS, *_OPEN_ENDED, WORDS) and not has_relation(row)
        if is_left_side and following in symbols.RELATIONS and not cutter.runs[-1].is_open:
            cutter.closed = True
        for cell in cells:
            cutter.cell(cell)
    return [run for run in cutter.runs if run.items or run.remarks]
