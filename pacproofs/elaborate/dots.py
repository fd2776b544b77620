"""1 + 2 + ... + n as a sum. One term gives the pattern, and the others that are written out must fit it."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import reduce
from itertools import product

from pacproofs.elaborate.builder import Builder
from pacproofs.elaborate.types import COUNTING
from pacproofs.kernel.enclosures import enclose
from pacproofs.kernel.terms import Refused, substitute
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tree import Node, Unreadable, free_names, number, substituted, untyped, variable, walk

DOTS = Node("dots")
MOST_WRITTEN = 8
_FIRST_INDICES = (1, 0, 2, 3)


def _at(last: Node, count: str, value: Node, only_subscripts: bool) -> Node:
    if not only_subscripts or last.kind == "entry":
        return substituted(last, count, value)
    return last.of(*(_at(part, count, value, True) for part in last.parts))


def _bare(node: Node) -> Node:
    """The text may have given a type to the first member of a family alone."""
    return (inner := untyped(node)).of(*map(_bare, inner.parts))


def _is_copy(first: Node, second: Node) -> bool:
    return _bare(first) == _bare(second)


def _same(first: Node, second: Node) -> bool:
    """As written, or in value at one point that has no pattern."""
    if _is_copy(first, second):
        return True
    try:
        gap = Builder({part.text for part in walk(first, second) if part.kind == "name"}).whole(
            Node("sub", (first, second))
        )
        variables = sorted(gap.free, key=lambda x: x.data[0])
        low, high = enclose(substitute(gap, {x: 101 + 16 * k * k for k, x in enumerate(variables)}), 200)
    except (Unreadable, Refused):
        return False
    return low <= 0 <= high


def _alike(first: Node, second: Node) -> bool:
    """The same, and with the same names and functions in the same order."""
    spelt = [[part.text for part in walk(node) if part.text and part.kind != "number"] for node in (first, second)]
    return spelt[0] == spelt[1] and _same(first, second)


def _fresh_index(*terms: Node) -> str:
    names = {part.text for part in walk(*terms)}
    return next((letter for letter in ("i", "j", "k", "l") if letter not in names), "i0")


def _run(kind: str, written: Sequence[Node], last: Node) -> tuple[int, Node] | None:
    """How many of the written terms belong to it, and the sum or product."""
    index = _fresh_index(*written, last)
    counts = sorted(name for name in free_names(last) if len(name) == 1)
    for length in range(min(len(written), MOST_WRITTEN), 0, -1):
        for count, first, only_subscripts in product(counts, _FIRST_INDICES, (False, True)):
            terms = (_at(last, count, number(first + k), only_subscripts) for k in range(length))
            body = _at(last, count, Node("name", (), index), only_subscripts)
            # One term shows a pattern only if it is written just like the last.
            if body != last and all(map(_same if length > 1 else _is_copy, written[-length:], terms)):
                return length, Node(kind, (body, number(first), Node("name", (), count)), index)
    return None


def _run_down(written: Sequence[Node], last: Node) -> tuple[int, Node] | None:
    """The sum a_n + a_{n-1} + ... + a_1. Its first term gives the pattern."""
    for start in range(max(len(written) - MOST_WRITTEN, 0), len(written)):
        if found := _run("sum", [last], written[start]):
            body, _, count = (total := found[1]).parts
            below = (Node("sub", (count, number(k))) for k in range(1, len(written) - start))
            if all(map(_same, written[start + 1 :], (substituted(body, total.text, at) for at in below))):
                return len(written) - start, total
    return None


def _numerals(node: Node) -> list[int]:
    texts = (part.text for part in walk(node) if part.kind == "number")
    return sorted({int(text) for text in texts if re.fullmatch(r"\d{1,9}", text)})


def _generalised(node: Node, moving: Collection[int], index: Node, at: int) -> Node:
    """These numerals count up with the index, which is `at` here."""
    if node.kind != "number":
        return node.of(*(_generalised(part, moving, index, at) for part in node.parts))
    if not (values := [value for value in _numerals(node) if value in moving]):
        return node
    return Node("add" if values[0] > at else "sub", (index, number(abs(values[0] - at)))) if values[0] != at else index


def _counted(written: Sequence[Node], following: Node | None) -> tuple[int, Node] | None:
    """Numerals count up, to those of the term that follows or for ever. Two terms must be written alike."""
    index, numerals = _fresh_index(*written), _numerals(written[-1]) if written else []
    ends = [number(end) for end in _numerals(following)] if following else [Node("infinity")]
    lengths = range(min(len(written), MOST_WRITTEN), 1, -1)
    for length, at, is_alone in product(lengths, numerals[:MOST_WRITTEN], (True, False)):
        body, first = _generalised(written[-1], [at] if is_alone else numerals, variable(index), at), at - length + 1
        terms = (substituted(body, index, number(first + k)) for k in range(length))
        if at < 2 or first < 0 or not (body.parts or length > 2):
            continue
        if all(map(_same if length > 2 else _alike, written[-length:], terms)):
            for end in ends:
                if not following or (int(end.text) > at and _same(following, substituted(body, index, end))):
                    return length, Node("sum", (body, number(first), end), index)
    return None


def _is_next(first: Node, second: Node) -> bool:
    return _same(Node("add", (first, number(1))), second)


def run_of(members: Sequence[Node], read: Callable[[Node], Node]) -> tuple[Node, Node] | None:
    """The ends of 1, ..., n or of 0, 1, 2, ...; and of 0, 1."""
    texts = [unparse(member) for member in members]
    written = texts[: texts.index(r"\dots")] if r"\dots" in texts else texts
    rest = members[len(written) + 1 :]
    numerals = all(re.fullmatch(r"-?\d{1,9}", text) for text in written)
    if not written or len(members) < 2 or (len(written) > 1 and not numerals) or r"\dots" in texts[len(written) + 1 :]:
        return None
    if rest[1:] and not _is_next(*map(read, rest[-2:])):
        return None
    if numerals and [int(text) - int(written[0]) for text in written] != list(range(len(written))):
        return None
    ends = read(members[0]), read(members[-1]) if rest or len(written) == len(members) else Node("infinity")
    # The members of {a_1, ..., a_n} and of {0.5, ..., 9.5} are no integers in a row.
    is_whole = all(x.kind in ("name", "add", "sub", "neg") or x.text.isdigit() for x in walk(ends[0]))
    if ends[1].kind == "number" and (not numerals or float(ends[1].text) < int(written[0])):
        return None  # It may count down.
    return ends if is_whole and not (ends[0].kind == "name" and ends[0].text not in COUNTING | {"s", "t"}) else None


def progression(group: Node, read: Callable[[Node], Node]) -> tuple[Node, Node] | None:
    """The ends of a set of consecutive integers: [n], or one that is listed."""
    if group.kind != "bracket" or not group.parts:
        return None
    inside = group.parts[0]
    if inside.kind == "list":
        is_listed = group.text == r"\{ \}" and all(sign.is_symbol(",") for sign in inside.parts[1::2])
        return run_of(inside.parts[::2], read) if is_listed else None
    return (number(1), read(inside)) if group.text == "[ ]" else None


def folded(operands: list[tuple[str, Node]], doubts: list[Doubt]) -> Node:
    """Each operand comes with the operation that joins it to those before."""
    while (at := next((k for k, (_, node) in enumerate(operands) if node is DOTS), None)) is not None:
        joint, start = operands[at][0], at
        while start and operands[start - 1][0] == joint:
            start -= 1
        written, following = [node for _, node in operands[start:at]], operands[at + 1 : at + 2]
        fits = joint in ("add", "mul") and following and following[0][0] == joint and following[0][1] is not DOTS
        found = _run("sum" if joint == "add" else "product", written, following[0][1]) if fits else None
        goes_on = bool(found) and joint == "add" and operands[at + 2 :] == [(joint, DOTS)]
        if fits and joint == "add" and not found:
            found = _run_down(written, following[0][1])
        if found and goes_on:  # The term that follows is the general one.
            found = found[0], found[1].of(*found[1].parts[:2], Node("infinity"))
        elif not found and joint == "add" and (fits or not following):
            found = _counted(written, following[0][1] if following else None)
            if found and found[0] < 3:
                doubts.append(Doubt("notation", "The pattern of the dots is read from two terms alone"))
        if found is None:
            raise Unreadable("the dots stand for terms whose pattern is not clear")
        if goes_on or not following:
            doubts.append(Doubt("notation", "The dots are read as an infinite series", only=REFUTATION))
        if found[0] < len(written):
            text = f"The dots are read as going on from the last {found[0]} of the terms before them"
            doubts.append(Doubt("notation", text, only=REFUTATION * (found[0] > 1)))
        operands[at - found[0] : at + 2 + goes_on] = [(joint, found[1])]
    return reduce(lambda node, operand: Node(operand[0], (node, operand[1])), operands[1:], operands[0][1])
