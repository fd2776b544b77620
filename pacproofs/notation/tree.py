"""A formula as it was written, before its names have sorts. Plain text and LaTeX are both read to this.

kind                          text               parts
number                        its digits
name                          the name
entry                         the stem, as x_    the indices
add sub mul div pow neg                          the operands
call                          a known function   its arguments
use                           any other name     its arguments
slope                         a function's name  the number of primes, and the argument
sum product integral          the variable       the body and the two limits
diff                          the variable       the body
infinity
indicator                                        a comparison
opaque                        its source         the names in it, and `object` if it is no number
eq ne lt le gt ge                                the sides
integer real object member listed                the name that is declared so; a member is in a set that is not known
each                          the index          a comparison, and the two limits of the index
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pacproofs.errors import InputError

RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge")
DECLARATIONS = ("integer", "real", "object", "member", "listed")
BINDERS = ("sum", "product", "integral", "diff", "each")


class Unreadable(InputError):
    """Text with no reading, or with two."""

    def __init__(self, reason: str, column: int = 0) -> None:
        super().__init__(f"column {column}: {reason}" if column else reason)
        self.reason = reason


class Node(NamedTuple):
    kind: str
    parts: tuple[Node, ...] = ()
    text: str = ""
    column: int = 0


class Let(NamedTuple):
    """A definition. That of a sequence has the stem for its name."""

    name: str
    parameters: tuple[str, ...]
    body: Node


def number(value: int) -> Node:
    return Node("number", (), str(value)) if value >= 0 else Node("neg", (number(-value),))


def walk(*nodes: Node) -> Iterator[Node]:
    pending = list(reversed(nodes))
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.parts)


def flat_name(node: Node) -> str | None:
    """The name of the variable that a node is, unless it is an entry of a sequence."""
    if node.kind == "entry" and all(part.kind in ("name", "number") for part in node.parts):
        return node.text + "".join(part.text for part in node.parts)
    return node.text if node.kind == "name" else None


def free_names(node: Node) -> set[str]:
    """Its variables, and the stems and indices of its entries. An entry at a number counts by its own name too."""
    if node.kind == "name":
        return {node.text}
    inner = [free_names(part) for part in node.parts]
    if node.kind in BINDERS and node.kind != "diff":
        inner[0] -= {node.text}
    if node.kind == "entry":
        inner.append({node.text, flat_name(node) or node.text})
    return set().union(*inner)


def substituted(node: Node, name: str, value: Node) -> Node:
    if node.kind == "name":
        return value if node.text == name else node
    is_bound = node.kind in BINDERS and node.text == name
    parts = (
        part if is_bound and not place else substituted(part, name, value) for place, part in enumerate(node.parts)
    )
    return node._replace(parts=tuple(parts))


def declared_names(nodes: Iterable[Node], kind: str) -> set[str]:
    """What is said of x_i is said of the whole sequence."""
    members = [node.parts[0] for node in nodes if node.kind == kind]
    stems = {member.text for member in members if member.kind == "entry" and member.parts[0].kind != "number"}
    return stems | {flat_name(member) or member.text for member in members if member.kind in ("name", "entry")}


def definition_in(equation: Node) -> Let | None:
    """What an equation would define, if it has the form of a definition."""
    if equation.kind != "eq":
        return None
    head, body = equation.parts
    parameters = tuple(part.text for part in head.parts if part.kind == "name")
    distinct = len(set(parameters)) == len(head.parts)
    if head.kind == "use" or (head.kind == "entry" and parameters and set(parameters) <= free_names(body)):
        name = head.text if distinct else None
    else:
        name, parameters = flat_name(head), ()
    used = {flat_name(node) for node in walk(body)} | {node.text for node in walk(body) if node.kind != "number"}
    return None if name is None or name in used else Let(name, parameters, body)
