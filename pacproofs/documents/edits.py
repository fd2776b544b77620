"""The small edits that mend most slips: a sign, a constant, an exponent, a limit, a letter, a factor, the relation."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pacproofs.elaborate.names import is_transpose, name_of, names_in, scripts_of
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import is_letter
from pacproofs.notation.tree import Node, first_reading, walk

LARGEST = 400  # parts of a step that is edited
COPIED = 8  # parts of what both sides have, from which only its outside is edited
NEGATING = 1.6  # the cost for a side of an inequality: any positive side is above its negative
_SWAPS = [
    (r"\sin", r"\cos"),
    (r"\sinh", r"\cosh"),
    (r"\max", r"\min"),
    (r"\sum", r"\prod"),
    (r"\ln", r"\exp"),
    ("+", "-"),
]
_OTHER = {a: b for pair in _SWAPS for a, b in (pair, pair[::-1])}
_REVERSED = {"<": ">", ">": "<", r"\le": r"\ge", r"\ge": r"\le"}
_WEAKER = {"<": [r"\le"], ">": [r"\ge"], "=": [r"\le", r"\ge"]}


class Edit(NamedTuple):
    cost: float  # about 1 for one token
    tree: Node


def _symbol(text: str) -> Node:
    return Node("symbol", (), text)


def _number(value: int) -> Node:
    return Node("number", (), str(value))


def _row(kind: str, parts: Sequence[Node]) -> Node:
    parts = parts[1:] if parts and parts[0].is_symbol("+", *symbols.TIMES) else parts
    return Node(kind, tuple(parts)) if parts[1:] else parts[0] if parts else _number(1)


def _bracketed(node: Node, *kinds: str) -> Node:
    return Node("bracket", (node,), "( )") if node.kind in kinds else node


def _power(base: Node, exponent: Node) -> Node:
    return Node("superscript", (_bracketed(base, "terms", "factors", "fraction", "superscript", "operator"), exponent))


def _terms(node: Node) -> tuple[Node, ...]:
    parts = node.parts if node.kind == "terms" else (node,)
    return parts if parts[0].is_symbol(*symbols.SIGNS) else (_symbol("+"), *parts)


def _factors(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "factors" else (_bracketed(node, "terms"),)


def in_first_reading(node: Node) -> Node:
    node = first_reading(node)
    return node.of(*map(in_first_reading, node.parts))


class _Editor:
    def __init__(self, tree: Node) -> None:
        self.names = list(dict.fromkeys(_names(tree)))[:10]
        powers = [part for part in walk(tree) if part.kind == "superscript"]
        self.transposes = [*dict.fromkeys(part.parts[1] for part in powers if is_transpose(part.parts[1]))][:1]
        matrices = (x for x in powers if name_of(x) and (x.parts[1] in self.transposes or unparse(x.parts[1]) == "-1"))
        self.matrices = list(dict.fromkeys(matrices))[:4]  # as factors, which may be missing anywhere in a product
        self.negating = 1 if tree.parts[1].text == "=" else NEGATING
        self.letters = list(
            dict.fromkeys(part for part in walk(tree) if part.kind == "symbol" and is_letter(part.text))
        )[:10]
        left, right = (set(walk(side)) for side in tree.parts[::2])
        self.copied = {part for part in left & right if sum(1 for _ in walk(part)) >= COPIED}
        self.numbers = {
            int(part.text)
            for part in walk(tree)
            if part.kind == "number" and part.text.isdigit() and len(part.text) < 9
        }

    def of_number(self, node: Node) -> Iterator[Edit]:
        if not node.text.isdigit() or len(node.text) > 8:
            return
        value = int(node.text)
        near = (value + 1, value - 1, 2 * value, *[value // 2] * (value % 2 == 0))
        yield from (
            Edit(1 if other else 1.7, _number(other)) for other in dict.fromkeys(near) if other >= 0 and other != value
        )
        yield from (
            Edit(1.4, _number(other)) for other in sorted({1, 2, 3, 4, 6, 8, value**2, *self.numbers} - {value, *near})
        )
        yield from (Edit(1.5, name) for name in self.names)
        for at, digit in product(range(len(node.text)), "0123456789") if value > 9 else ():
            yield Edit(1.45, _number(int(node.text[:at] + digit + node.text[at + 1 :])))

    def of_name(self, node: Node) -> Iterator[Edit]:
        if node.kind == "symbol":
            yield from (Edit(1, letter) for letter in self.letters if letter != node)
            yield from (Edit(1.5, _number(value)) for value in (0, 1, 2))
        yield from (
            Edit(1.2, name)
            for name in self.names
            if name != node and "symbol" != name.kind or node.kind != "symbol" and name != node
        )

    def as_operand(self, node: Node) -> Iterator[Edit]:
        """A whole side, numerator, argument, exponent or limit."""
        terms = _terms(node)
        for at in range(0, len(terms), 2):
            before, (sign, term), after = terms[:at], terms[at : at + 2], terms[at + 2 :]
            if not at:
                yield Edit(
                    self.negating,
                    _row("terms", (_symbol(_OTHER[sign.text]) if sign.text in _OTHER else sign, *terms[1:])),
                )
            if terms[2:]:
                yield Edit(1.6 if not term.parts else 2, _row("terms", (*before, *after)))
            if at and _factors(term)[0].kind != "number" and terms[at - 1] != _number(1):
                yield Edit(
                    1.2,
                    _row(
                        "terms",
                        (*terms[: at - 1], _row("factors", (*_factors(terms[at - 1]), *_factors(term))), *after),
                    ),
                )
            factors = _factors(term)
            for cut in (
                cut for cut in range(1, len(factors)) if not {factors[cut].text, factors[cut - 1].text} & symbols.INFIX
            ):
                halves = _row("factors", factors[:cut]), _row("factors", factors[cut:])
                yield from (
                    Edit(1.2, _row("terms", (*before, sign, halves[0], _symbol(other), halves[1], *after)))
                    for other in "+-"
                )
            for cost, factor in (
                (1.3, _number(2)),
                (1.5, Node("fraction", (_number(1), _number(2)), r"\frac")),
                *((1.5, name) for name in self.names),
            ):
                joint = (_symbol(r"\cdot"),) * (factors[0].kind == "number" and factor.kind != "symbol")
                larger = (
                    (factors[0], factor, *factors[1:])
                    if factors[0].kind == "number" and not joint and factor.kind != "number"
                    else (factor, *joint, *factors)
                )
                yield Edit(
                    cost,
                    _row("terms", (*before, sign, factor if term.text == "1" else _row("factors", larger), *after)),
                )
        yield from (Edit(1.5, _row("terms", (*terms, _symbol(sign), _number(1)))) for sign in "+-")
        if terms[2:]:
            yield Edit(
                1.8,
                _row(
                    "terms",
                    [
                        _symbol(_OTHER.get(part.text, part.text)) if not at % 2 else part
                        for at, part in enumerate(terms)
                    ],
                ),
            )

    def here(self, node: Node) -> Iterator[Edit]:
        kind, parts = node.kind, node.parts
        name = name_of(node)
        if kind == "number":
            yield from self.of_number(node)
        elif kind == "symbol" and node.text in _OTHER:
            yield Edit(1, _symbol(_OTHER[node.text]))
        elif name and name.power is None:
            yield from self.of_name(node)
        if kind in ("superscript", "root", "factorial"):
            yield Edit(1, _bracketed(parts[0], "terms"))
        if (name and name.power is None) or (kind in ("bracket", "apply") and node.text != "{ }"):
            yield Edit(1, _power(node, _number(2)))
        if (name and name.power is None) or (kind == "bracket" and node.text == "( )"):
            yield from (Edit(1, _power(node, above)) for above in self.transposes)
        if kind == "factors" and node.text != "d" and all(part.text not in symbols.INFIX for part in parts):
            for at, factor in product(range(len(parts) + 1), self.matrices):
                yield Edit(1.4, node.of(*parts[:at], factor, *parts[at:]))
        if (name or kind == "fraction") and node.text != "e":
            yield Edit(1.5, Node("root", (node,), r"\sqrt"))
        if kind in ("fraction", "binomial"):
            yield Edit(1.3, node.of(*parts[::-1]))
            yield Edit(1.6, _bracketed(parts[0], "terms"))
        if kind == "operator" and parts[0].kind == "symbol" and len(parts) == 2:
            yield Edit(1.3, parts[1])
        if kind == "factors" and node.text != "d":
            yield from (
                Edit(1.3, _row("factors", (*parts[:at], *parts[at + 1 :])))
                for at, part in enumerate(parts)
                if part.text not in symbols.INFIX
            )
        if kind == "apply" and parts[1].parts:
            yield from (
                Edit(1.2, _bracketed(_row("terms", (parts[0], _symbol(sign), parts[1])), "terms")) for sign in "+-"
            )
            yield Edit(1.3, parts[1])

    def within(self, node: Node, is_operand: bool, is_in_a_copy: bool = False) -> Iterator[Edit]:
        yield from self.here(node)
        if is_operand and node.kind not in ("list", "chain"):
            yield from self.as_operand(node)
        if node.kind in ("marked", "table", "word", "prose") or node.text == "d" or is_in_a_copy:
            return
        for at, part in enumerate(node.parts):
            is_script = at == 1 and node.kind in ("subscript", "superscript")
            is_whole = (
                is_script
                or node.kind in ("bracket", "fraction", "binomial", "root")
                or (node.kind in ("chain", "list") and at and not at % 2)
            )
            is_body = at == 1 and node.kind == "operator" and part.kind != "bracket"
            is_term = bool(is_whole or is_body) and part.text not in symbols.MARKS and not part.is_symbol(r"\infty")
            for cost, new in self.within(part, is_term, node in self.copied):
                if node.kind == "factors" and new == _number(1):
                    cost += 0.4  # To drop the factor reads better.
                if node.kind == new.kind == "superscript" and not at:
                    continue  # TeX takes no second exponent, and the first is edited anyway.
                if node.kind == "operator" and not at and _index(new) != _index(part) in [*walk(*node.parts[1:])]:
                    continue  # The terms would be left without their index.
                needs_brackets = not is_whole and node.kind != "terms"
                new = _bracketed(new, "terms") if needs_brackets and part.kind != "terms" else new
                yield Edit(cost, node.of(*node.parts[:at], new, *node.parts[at + 1 :]))


def _index(head: Node) -> Node | None:
    below = scripts_of(head)[1]
    return below.parts[0] if below and below.kind == "chain" else below


def _names(node: Node) -> Iterator[Node]:
    name = name_of(node)
    if name and name.power is None and not name.is_word:
        yield node
    elif node.kind not in ("marked", "table") and node.text != "d":
        yield from (found for part in node.parts[node.kind == "operator" :] for found in _names(part))


def _replaced(node: Node, old: Node, new: Node) -> Node:
    return new if node == old else node.of(*(_replaced(part, old, new) for part in node.parts))


def _copied(side: Node, single: Sequence[Edit]) -> Iterator[Edit]:
    """A wrong part is often copied, and is then mended everywhere alike."""
    counts = Counter(part for part in walk(side) if part.parts)
    for cost, tree in single:
        old, new = difference(side, tree)
        if counts[old] > 1:
            yield Edit(cost + 0.4, _replaced(side, old, new))


def _letters(node: Node) -> Counter[str]:
    return Counter(name.stem.partition("_")[0] for name in names_in(node, ()))


def moving(relation: Node, stray: Collection[str], found: Iterable[Edit]) -> Iterator[Edit]:
    """A stray letter that stands once cannot cancel, so only an edit that takes it away or adds it can help."""
    tree = in_first_reading(relation)
    single = [letter for letter, count in _letters(tree).items() if count == 1 and letter in stray]
    for edit in found:
        before, after = map(_letters, difference(tree, edit.tree)) if single else (Counter(), Counter())
        yield from [edit] if all(before[letter] != after[letter] for letter in single) else ()


def edits(relation: Node) -> list[Edit]:
    """Of a relation with two sides, nearest first. An edit of the right side is preferred."""
    tree = in_first_reading(relation)
    if sum(1 for _ in walk(tree)) > LARGEST:
        return []
    editor, sign, found = _Editor(tree), tree.parts[1].text, list[Edit]()
    for at in (0, 2):
        side, extra = tree.parts[at], 0.05 * (at == 0)
        repeated = [name for name in editor.names if list(walk(side)).count(name) > 1]
        renamed = [Edit(1.7, _replaced(side, old, new)) for old in repeated for new in editor.names if new != old]
        single = list(editor.within(side, True))
        for cost, new in (*single, *renamed, *_copied(side, single)):
            found.append(Edit(cost + extra, tree.of(*tree.parts[:at], new, *tree.parts[at + 1 :])))
    signs = [(0.9, _REVERSED[sign])] if sign in _REVERSED else []
    signs += [(0.8 if sign != "=" else 2.5, other) for other in _WEAKER.get(sign, ())]
    found += [Edit(cost, tree.of(tree.parts[0], _symbol(other), tree.parts[2])) for cost, other in signs]
    nearest: dict[Node, Edit] = {}
    for edit in sorted(found, key=lambda edit: edit.cost):
        nearest.setdefault(edit.tree, edit)
    return list(nearest.values())


def difference(old: Node, new: Node) -> tuple[Node, Node]:
    """The smallest parts in which two trees differ."""
    while (old.kind, old.text, len(old.parts)) == (new.kind, new.text, len(new.parts)):
        pairs = [pair for pair in zip(old.parts, new.parts, strict=True) if pair[0] != pair[1]]
        if len(pairs) != 1:
            break
        old, new = pairs[0]
    return old, new


def described(old: Node, new: Node) -> tuple[str, str]:
    """The two versions of what an edit changes, with enough around it to be found."""
    while (old.kind, old.text, len(old.parts)) == (new.kind, new.text, len(new.parts)):
        pairs = [pair for pair in zip(old.parts, new.parts, strict=True) if pair[0] != pair[1]]
        if len(pairs) != 1 or (not pairs[0][0].parts and old.kind != "chain"):
            break
        old, new = pairs[0]
    if old.kind == new.kind and old.kind in ("terms", "factors") and len(unparse(old)) > 30:
        shortest = min(len(old.parts), len(new.parts))
        start = next((at for at in range(shortest) if old.parts[at] != new.parts[at]), shortest)
        end = next((at for at in range(shortest - start) if old.parts[-1 - at] != new.parts[-1 - at]), shortest - start)
        start, end = max(start - (old.kind == "factors"), 0), max(end - 1, 0)
        old, new = (node.of(*node.parts[start : len(node.parts) - end]) for node in (old, new))
    return unparse(old), unparse(new)
