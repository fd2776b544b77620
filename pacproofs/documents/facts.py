"""One thing that a document says of its variables."""

from typing import NamedTuple

from pacproofs.notation.tree import BINDERS, RELATIONS, Let, Node, flat_name, walk

USER = "user"  # the mood of a flag or a comment
COUNTING = frozenset("ijklmndKMNT")  # letters that usually stand for integers
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class Fact(NamedTuple):
    """A firm fact is a condition of the steps. Any other only has to be respected by a counterexample."""

    # condition, definition             it has a `node`, or a `let`
    # integer, real, object, function   what the name is; applied, if it was only seen with an argument
    # free                              "for all x"
    # mention                           it is only spoken of; role, as "the horizon" or the like
    # special                           something that was not read restricts it
    # entangled                         it stands in a relation with an unknown function
    kind: str
    name: str = ""
    node: Node | None = None
    let: Let | None = None
    line: int = 0
    mood: str = ""
    firm: bool = True
    doubts: tuple[str, ...] = ()
    sentence: int = 0
    depth: int = 0  # of its scope
    order: int = 0


def symbols_in(node: Node, subscripts: bool = True) -> set[str]:
    """Its free variables, the stems of its entries and its functions."""
    parts = node.parts[:1] if node.kind == "each" else () if node.kind == "entry" else node.parts
    inner = [symbols_in(part, subscripts) for part in (node.parts if subscripts else parts)]
    if node.kind in BINDERS and node.kind != "diff":
        inner[0] -= {node.text}
    return set[str]().union(*inner, [node.text] * (node.kind in ("name", "entry", "use", "slope", "diff")))


def key_of(name: str) -> str:
    """x_1 is filed with x_i, under x_. So is x_hat, which does no harm."""
    return name.partition("_")[0] + "_" * ("_" in name)


def variable_in(side: Node) -> str | None:
    """The variable that a side is, perhaps within bars."""
    return flat_name(side.parts[0] if side.kind == "call" and side.text == "abs" else side)


def negated(node: Node) -> Node:
    return node._replace(kind=_OPPOSITES[node.kind])


def shape(node: Node) -> tuple[tuple[str, str, int], ...]:
    return tuple((part.kind, part.text, len(part.parts)) for part in walk(node))


def is_opaque(node: Node) -> bool:
    return any(part.kind == "opaque" for part in walk(node))


def bounds(fact: Fact, name: str) -> dict[str, Node]:
    """What a condition puts "below" and "above" a variable."""
    node = fact.node
    if fact.kind != "condition" or node is None or node.kind not in RELATIONS or node.kind == "ne":
        return {}
    for place, (side, other) in enumerate((node.parts, node.parts[::-1])):
        is_above = (node.kind in ("lt", "le")) == (place == 0)
        if variable_in(side) == name and name not in symbols_in(other):
            if node.kind == "eq" or (side.kind == "call" and is_above):
                return {"below": other if node.kind == "eq" else Node("neg", (other,)), "above": other}
            return {} if side.kind == "call" else {"above" if is_above else "below": other}
    return {}


def as_equation(let: Let, line: int) -> Fact:
    """A value that a variable may have, which a counterexample must then respect."""
    stem, _, index = let.name.partition("_")
    head = Node("name", (), let.name)
    if index.isdigit() or len(index) == 1:
        head = Node("entry", (Node("number" if index.isdigit() else "name", (), index),), stem + "_")
    return Fact("condition", node=Node("eq", (head, let.body)), line=line, mood="if", firm=False)


def is_about(fact: Fact, name: str) -> bool:
    if fact.node is None:
        return fact.name == name
    return any(flat_name(part) == name for part in walk(fact.node)) or name + "_" in symbols_in(fact.node)
