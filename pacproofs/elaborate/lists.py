"""Comparisons with commas between them, where a comma may also make a list of variables: 0 <= x, y <= 1."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tree import Node, Unreadable, flat_name, free_names, walk

_NAMED = ("name", "entry", "object", "use")
_DIRECTIONS = ({"lt", "le"}, {"gt", "ge"})


class Chain(NamedTuple):
    """One side more than relations. Its subject is the side that variables listed before it take the place of."""

    sides: list[Node]
    relations: list[str]
    subject: int = 0
    property: Node | None = None  # with its parameters alone, where that is the last relation

    @classmethod
    def interval(cls, member: Node, low: Node, high: Node, closed_below: bool, closed_above: bool) -> "Chain":
        below, above = (all(part.kind != "infinity" for part in walk(end)) for end in (low, high))
        if not below and not above:
            return cls([member], ["real"])
        relations = ["le" if closed_below else "lt"] * below + ["le" if closed_above else "lt"] * above
        return cls([low] * below + [member] + [high] * above, relations, int(below))

    @classmethod
    def having(cls, member: Node, name: str, *parameters: Node) -> "Chain":
        return cls([member], ["property"], 0, Node("property", parameters, name))

    def links(self) -> list[Node]:
        found = [Node(kind, tuple(self.sides[place : place + 2])) for place, kind in enumerate(self.relations)]
        return [*found[:-1], self.property.of(self.sides[-1], *self.property.parts)] if self.property else found

    def about(self, place: int, member: Node) -> "Chain":
        return self._replace(sides=[*self.sides[:place], member, *self.sides[place + 1 :]])


def _value(node: Node) -> Fraction | None:
    if node.kind == "neg":
        return None if (value := _value(node.parts[0])) is None else -value
    return (
        Fraction(node.text)
        if node.kind == "number" and node.text.replace(".", "", 1).isdigit() and len(node.text) < 50
        else None
    )


def _is_range(first: Chain, last: Chain, listed: bool, usual: bool, doubts: list[Doubt]) -> bool:
    """Whether a < x and y < b, with a comma between, put both x and y between a and b."""
    if len(first.sides) < 2 or len(last.sides) < 2 or last.subject or first.subject:
        return False
    x, y, ends = flat_name(first.sides[-1]), flat_name(last.sides[0]), (first.sides[-2], last.sides[1])
    kinds, outer = {first.relations[-1], last.relations[0]}, free_names(ends[0]) | free_names(ends[1])
    if not x or not y or x == y or {x, y} & (outer | {"e", "pi"}) or not any(kinds <= way for way in _DIRECTIONS):
        return False
    low, high = (_value(end) for end in ends[:: 1 if kinds <= _DIRECTIONS[0] else -1])
    if listed:
        return True
    if len(first.relations) + len(last.relations) > 2 or (low is not None and high is not None and low >= high):
        return False
    if not outer - {"e", "pi"} or (usual and not free_names(ends[0])):
        return True
    if usual or not free_names(ends[0]):
        doubts.append(Doubt("reading", f"{x} and {y} are read as having one bound each, not two", only=REFUTATION))
    return False


def links_of(chains: Sequence[Chain], doubts: list[Doubt], column: int, usual: bool = False) -> list[Node]:
    """With `usual`, 1 <= i, j <= n is a range too, as it is in print."""
    done: list[Chain] = []
    listed: list[Node] = []
    for chain in chains:
        if not chain.relations:
            if chain.sides[0].kind not in _NAMED:
                raise Unreadable("expected a comparison such as <= or ==, found the end", column)
            listed.append(chain.sides[0])
            continue
        if done and _is_range(done[-1], chain, bool(listed), usual, doubts):
            first = done.pop()
            listed.insert(0, first.sides[-1])
            chain = Chain(first.sides[:-1] + chain.sides, first.relations + chain.relations, len(first.relations))
        elif listed and chain.sides[chain.subject].kind not in _NAMED:
            raise Unreadable("a list of variables must be compared as a whole, as in x, y > 0", listed[0].column)
        done += [*(chain.about(chain.subject, member) for member in listed), chain]
        listed = []
    if listed:
        raise Unreadable("expected a comparison such as <= or ==, found the end", column)
    return [link for chain in done for link in chain.links()]
