"""Indicators, and values that are given by cases. One that cannot be written with indicators stays uninterpreted."""

import re
from collections.abc import Callable, Sequence
from functools import reduce

from pacproofs.elaborate.types import object_type
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.formulas import parse_latex
from pacproofs.notation.tex.groups import WORDS, Group, Item, grouped, split, tokens_of, without_gaps, word_of
from pacproofs.notation.tex.tokens import tokenise
from pacproofs.notation.tree import Node, Unreadable, number, walk

Read = Callable[[Node], Node]
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
_TOTAL_CALLS = ("abs", "min", "max", "exp", "sin", "cos", "tanh", "floor", "ceil")
_OTHERWISE = re.compile(r"\W*(otherwise|else|o\.?w|o/w)\W*", re.IGNORECASE)
_ANNOUNCING = re.compile(r"\W*(if|for|when)?\W*", re.IGNORECASE)


def _always_has_a_value(node: Node) -> bool:
    """An indicator times a term with no value has none, even where the indicator is 0."""
    for part in walk(node):
        if part.kind == "div" and (part.parts[1].kind != "number" or not float(part.parts[1].text)):
            return False
        if part.kind == "pow" and not (part.parts[1].text.isdigit() or part.parts[0].text == "e"):
            return False
        if part.kind in ("integral", "diff", "sum", "product") or (
            part.kind == "call" and part.text not in _TOTAL_CALLS
        ):
            return False
    return True


def _links(read: Read, event: Node) -> list[Node]:
    signs = [symbols.COMPARISONS.get(sign.text, "") for sign in event.parts[1::2]]
    if event.kind != "chain" or not set(signs) <= _OPPOSITES.keys():
        raise Unreadable("the event is no inequality")
    if signs[1:] and any(part.kind in ("infix", "word", "prose") for part in walk(event)):
        raise Unreadable("the event may be made of two")
    sides = [read(side) for side in event.parts[::2]]
    if not all(map(_always_has_a_value, sides)):
        raise Unreadable("the event may have no meaning")
    return [Node(sign, (sides[at], sides[at + 1])) for at, sign in enumerate(signs)]


def _times(*factors: Node) -> Node:
    return reduce(lambda a, b: Node("mul", (a, b)), factors)


def _holds(links: Sequence[Node]) -> Node:
    return _times(*(Node("indicator", (link,)) for link in links))


def indicator(read: Read, event: Node) -> Node | None:
    while event.kind == "bracket" and event.text[-1] in ")]}" and event.parts:
        event = event.parts[0]
    try:
        return _holds(_links(read, event))
    except Unreadable:
        return None


def _unpunctuated(items: Sequence[Item]) -> list[Item]:
    kept = without_gaps(items)
    return kept[:-1] if kept and kept[-1].text in ",.;" else kept


def _condition(read: Read, cell: Sequence[Item]) -> list[Node]:
    """Empty for "otherwise"."""
    cell = _unpunctuated(cell)
    if len(cell) == 1 and _OTHERWISE.fullmatch(word_of(cell[0])):
        return []
    if cell and isinstance(cell[0], Group) and cell[0].text == WORDS:
        words, *parts = split(cell[0].items, ["$"])
        before, after = ("".join(token.text for token in tokens_of(part)) for part in (words, [*parts, [], []][1]))
        if not _ANNOUNCING.fullmatch(before) or after.strip(" ,.;") or len(parts) > 2:
            raise Unreadable("the words of the case were not read")
        cell = [*grouped(list(tokens_of(parts[0] if parts else []))), *cell[1:]]
    return _links(read, parse_latex(cell))


def _is_denial(first: Sequence[Node], second: Sequence[Node]) -> bool:
    """Whether the second condition holds wherever the first does not."""
    if len(first) != 1 or len(second) != 1:
        return False
    return first[0].parts == second[0].parts and second[0].kind in (
        _OPPOSITES[first[0].kind],
        _OPPOSITES[first[0].kind][0] + "e",
    )


def _cells(table: Node) -> list[list[list[Item]]]:
    items = grouped(list(tokenise(unparse(table.parts[0]))))
    return [split(row, "&") for row in split(items, ["\\\\"]) if row]


def rows_of(read: Read, table: Node) -> list[Node]:
    """Those of a matrix of numbers that is written out in full."""
    try:
        rows = [Node("row", tuple(read(parse_latex(cell)) for cell in row)) for row in _cells(table)]
    except Unreadable:
        return []
    has_numbers = not any(object_type(part) or part.kind == "dots" for row in rows for part in row.parts)
    return rows if has_numbers and len({len(row.parts) for row in rows}) == 1 else []


def by_cases(read: Read, table: Node) -> Node | None:
    """The first case that applies gives the value. The cases must plainly leave nothing out."""
    rows = _cells(table)
    if len(rows) < 2 or any(len(row) != 2 for row in rows):
        return None
    try:
        values, events = (
            [read(parse_latex(_unpunctuated(row[0]))) for row in rows],
            [_condition(read, row[1]) for row in rows],
        )
    except Unreadable:
        return None
    is_complete = all(events[:-1]) and (not events[-1] or _is_denial(events[-2], events[-1]))
    if not is_complete or not all(map(_always_has_a_value, values)):
        return None
    node = values[-1]
    for value, event in zip(values[-2::-1], events[-2::-1], strict=True):
        node = Node("add", (_times(_holds(event), value), _times(Node("sub", (number(1), _holds(event))), node)))
    return node
