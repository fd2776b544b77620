"""A supremum over a space, a ball or an interval, and an arg min over a set that has a name."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pacproofs.elaborate import probability
from pacproofs.elaborate.inference import is_norm
from pacproofs.elaborate.names import Name, name_of, names_in, scripts_of, unbraced
from pacproofs.elaborate.ranges import EXTREMA, Ranges
from pacproofs.elaborate.types import COUNTING, Type, object_type
from pacproofs.notation.tex import symbols
from pacproofs.notation.tree import Node, number, symbols_in, walk

ATTAINED, APPROACHED = "attained", "approached"  # as a maximum is, and a supremum
BEST = {"argmin": "least", "argmax": "greatest"}
_SPACE = re.compile(r"\\mathbb ?\{?R\}?(\^\{?\w\}?)?")
_NO_VECTORS = frozenset("afghijk")  # These letters mostly run over hypotheses, actions or indices.
Event = Callable[[Node], Node]


def _letter(resolver: Ranges, node: Node) -> Name | None:
    name = name_of(node, resolver.types.twins)
    return name if name and not (name.indices or name.power) and name.style in ("", "vector") else None


def _in_a_norm(resolver: Ranges, side: Node) -> Name | None:
    """The u of ||u|| and of ||u - a||, where a is known."""
    base = scripts_of(side)[0]
    names = [name for name in names_in(base, resolver.types.twins) if is_norm(base)]
    new = [name for name in names if not names[1:] or not resolver.types.is_declared(name.keys(())[-1])]
    return new[0] if len(new) == 1 and not (new[0].indices or new[0].power or new[0].stem[0].isupper()) else None


@contextmanager
def _running(resolver: Ranges, name: Name, is_vector: bool) -> Iterator[None]:
    types = resolver.types
    resolver.types = replace(types, table={**types.table, name.primed: Type("vector" if is_vector else "real")})
    try:
        with resolver.binding(*[name.primed] * (not is_vector)):
            yield
    finally:
        resolver.types = types


def _domain(resolver: Ranges, below: Node, body: Node) -> tuple[Name, Node | None, Sequence[Node]] | None:
    """The variable, the space that it is said to be in, and its conditions."""
    first, *rest = below.parts[::2] if below.kind == "list" else (below,)
    signs = [sign.text for sign in first.parts[1::2]] if first.kind == "chain" else []
    if not signs:
        name = _letter(resolver, first)
        return (name, None, rest) if name and rest and below.parts[1].text == ":" else None
    if signs == [r"\in"] and (name := _letter(resolver, first.parts[0])):
        if _SPACE.fullmatch(resolver.source(first.parts[2])):
            return name, first.parts[2], rest
        is_interval = first.parts[2].kind == "bracket" and re.fullmatch(r"[\[(].*,.*", resolver.source(first.parts[2]))
        return (name, None, [first, *rest]) if is_interval else None
    if not set(signs) <= symbols.COMPARISONS.keys() or signs[2:]:
        return None
    subject = first.parts[2 * len(signs) - 2]
    name = _in_a_norm(resolver, subject) or (_letter(resolver, subject) if "=" not in signs else None)
    return (name, None, [first, *rest]) if name and not probability.counts(name.primed, below, body) else None


def _over(name: Name, *parts: Node) -> Node:
    """It binds the name in these. The value that it gives the name is not used."""
    return Node("at", (Node("row", parts), number(0)), name.primed)


def over_a_domain(resolver: Ranges, word: str, below: Node, node: Node, event: Event) -> Node | None:
    """Its parts are the operand with its conditions, and for a vector the dimension or 0."""
    if (found := _domain(resolver, below, node.parts[1])) is None:
        return None
    name, space, conditions = found
    norms = (part for part in walk(*conditions) if is_norm(part))
    is_vector = bool(name.style) or any(name in names_in(part, resolver.types.twins) for part in norms)
    sizes = [resolver.term(unbraced(space.parts[1]))] if space and space.kind == "superscript" else []
    is_vector = bool(sizes) or (is_vector and space is None)
    ends = [each.primed for each in names_in(below, resolver.types.twins)]
    is_counted = any(x in COUNTING or getattr(resolver.types.of(x), "kind", "") == "integer" for x in ends)
    if not is_vector and space is None and (is_counted or probability.counts(name.primed, None, node.parts[1])):
        return None
    with _running(resolver, name, is_vector):
        body, given = resolver.term(node.parts[1]), [event(each) for each in conditions]
    if object_type(body) or name.primed not in symbols_in(body) or any(part.kind == "event" for part in walk(*given)):
        return None
    text = f"{EXTREMA[word]} {ATTAINED if word in ('max', 'min') else APPROACHED}"
    parts = (_over(name, body, *given), *(sizes or [number(0)] * is_vector))
    return Node("extremum", parts, text, node.column, source=rf"\left({resolver.source(node)}\right)")


def best_member(resolver: Ranges, word: str, below: Node, operand: Node, node: Node) -> Node | None:
    """Its parts are the operand, and the set."""
    if [sign.text for sign in below.parts[1::2]] != [r"\in"] or below.kind != "chain":
        return None
    name, group = _letter(resolver, below.parts[0]), name_of(below.parts[2], resolver.types.twins)
    if name is None or group is None or group.power or group.stem.endswith("_open"):
        return None
    is_vector = name.primed not in _NO_VECTORS
    with _running(resolver, name, is_vector):
        parts = _over(name, resolver.term(operand)), replace(resolver.size_of(below.parts[2]), kind="row")
    kind, text = ("object", "vector") if is_vector else ("uninterpreted", "member")
    return Node(kind, parts, f"{text} {BEST[word]}", node.column, source=resolver.source(node))
