"""Distributions on finitely many points, and their entropy and KL divergence as the sums that these are."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from pacproofs.elaborate.resolution import call
from pacproofs.notation.tree import Node, flat_name, number, separators_of, symbols_in, untyped, variable, walk

_INDEX = "i"
_DIVERGENCE = re.compile(r"(KL|D_KL|D_kl)(\|\|)?|D\|\|")


def _entry(name: str) -> Node:
    return Node("entry", (variable(_INDEX),), name.removesuffix("_bold") + "_")


def _total(body: Node, size: Node) -> Node:
    return Node("sum", (body, number(1), size), _INDEX)


def for_each_entry(name: str, relation: str, bound: Node, size: Node) -> Node:
    return Node("each", (Node(relation, (_entry(name), bound)), number(1), size), _INDEX)


def conditions_of(name: str, size: Node) -> list[Node]:
    ends = for_each_entry(name, "ge", number(0), size), for_each_entry(name, "le", number(1), size)
    return [*ends, Node("eq", (_total(_entry(name), size), number(1)))]


def entries_in(declarations: Sequence[Node]) -> Iterator[Node]:
    """What it says of the entries of a vector that it lies in a cube or in the simplex."""
    facts = [node for node in declarations if node.kind == "property" and untyped(node.parts[0]).kind == "name"]
    sizes = {fact.parts[0]: fact.parts[1] for fact in facts if fact.text == "shape"}
    for fact in (fact for fact in facts if fact.parts[0] in sizes):
        name, size = untyped(fact.parts[0]).text, sizes[fact.parts[0]]
        if fact.text == "simplex":
            yield from conditions_of(name, size)
        elif fact.text == "cube" and _INDEX not in symbols_in(fact):
            yield from (for_each_entry(name, *end, size) for end in zip(("ge", "le"), fact.parts[1:], strict=True))


def sizes_of(conditions: Sequence[Node]) -> dict[str, Node]:
    facts = (node for node in walk(*conditions) if node.kind == "property" and node.text == "distribution")
    return {flat_name(fact.parts[0]) or "": fact.parts[1] for fact in facts}


def written_out(node: Node, sizes: Mapping[str, Node], own: Collection[str]) -> Node:
    """H(p) and KL(p || q), in nats, for the distributions that have these sizes. The text has its `own` functions."""
    names = [flat_name(part) or "" for part in node.parts if part.kind != "separators"]
    if node.kind == "use" and node.text not in own and names and len({sizes.get(name) for name in names} - {None}) == 1:
        (p, *others), size = map(_entry, names), sizes.get(names[0])
        if size and node.text == "H" and not others:
            return Node("neg", (_total(Node("mul", (p, call("log", p))), size),))
        if size and _DIVERGENCE.fullmatch(node.text + separators_of(node)) and len(others) == 1 and names[1] in sizes:
            return _total(Node("mul", (p, call("log", Node("div", (p, *others))))), size)
    return node.of(*(written_out(part, sizes, own) for part in node.parts)) if sizes else node
