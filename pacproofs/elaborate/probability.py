"""The meaning of E, Var, Cov and Pr, and of the events in them."""

from collections.abc import Callable
from functools import reduce
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Protocol

from pacproofs.elaborate.dots import DOTS
from pacproofs.elaborate.lists import Chain
from pacproofs.elaborate.names import scripts_of, unbraced
from pacproofs.elaborate.resolution import Resolver, listed
from pacproofs.elaborate.types import COUNTING, Types, object_type
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import has_relation
from pacproofs.notation.tex.formulas import parse_latex
from pacproofs.notation.tex.groups import WORDS, grouped, word_of
from pacproofs.notation.tex.tokens import tokenise
from pacproofs.notation.tree import Node, Unreadable, flat_name, number, symbols_in, walk

OPERATORS = {
    **dict.fromkeys(("E", "Exp"), "mean"),
    **dict.fromkeys(("P", "Pr", "Prob"), "probability"),
    **dict.fromkeys(("V", "Var", "var"), "variance"),
    **dict.fromkeys(("Cov", "cov"), "covariance"),
}
_CONNECTIVES = {
    **dict.fromkeys(("or", r"\cup", r"\vee", r"\lor"), "or"),
    **dict.fromkeys(("and", r"\cap", r"\wedge", r"\land"), "and"),
}
TURNED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_BARS = ("|", r"\mid")


class Reader(Protocol):
    """What this asks of the resolver of LaTeX."""

    types: Types

    def operand(self, node: Node) -> Node: ...

    def is_event(self, node: Node, marked: Node) -> bool: ...

    def source(self, node: Node) -> str: ...

    def uninterpreted(self, node: Node, kind: str = "uninterpreted", text: str = "") -> Node: ...

    def ranges(self, below: Node, above: Node | None) -> list[tuple[str, Node, Node]] | None: ...

    def over_a_set(self, kind: str, below: Node, read: Callable[[], Node], word: str) -> Node | None: ...


def counts(index: str, below: Node | None, body: Node) -> bool:
    """Whether the variable of a supremum or a union runs over integers. That of 0 < x < 2 does not."""
    subscripts = (part.parts[1] for part in walk(body) if part.kind == "subscript")
    is_listed = below is not None and below.parts[1:] and below.parts[-2].text in (r"\in", "=")
    return bool(is_listed) or index in COUNTING or any(part.text == index for part in walk(*subscripts))


def _joined(kind: str, events: list[Node]) -> Node:
    for first, second in pairwise(events):
        if first.kind == "event" and second.kind in TURNED and flat_name(first.parts[0]) and flat_name(second.parts[0]):
            raise Unreadable("a bound may be meant for a list, as in X, Y < 1")
        is_chain = first.kind[0] == second.kind[0] and {first.kind, second.kind} <= TURNED.keys()
        ends = symbols_in(first.parts[0]) | symbols_in(second.parts[1]) if is_chain else set()
        if is_chain and first.parts[1] != second.parts[0] and not any(name[0].isupper() for name in ends):
            raise Unreadable("both ends may bound both variables, as in 0 < X, Y < 1")
    return reduce(lambda a, b: Node(kind, (a, b)), events)


def _witness(each: Node, is_union: bool) -> Node:
    return Node("indicator", (each if is_union else Node("not", (each,)),))


def _counted(count: Node, is_union: bool) -> Node:
    """Some event of a family occurs if the number of those that do is positive."""
    return Node("gt" if is_union else "le", (count, number(0)))


def _of_a_family(reader: Reader, below: Node, above: Node | None, each: Node, is_union: bool) -> Node | None:
    def read() -> Node:
        return _witness(event(reader, each), is_union)

    if not (ranges := reader.ranges(below, above)):
        count = None if above else reader.over_a_set("sum", below, read, "union" if is_union else "intersection")
        return count and _counted(count, is_union)
    index, *ends = ranges[0]
    if ranges[1:] or ends[1].kind == "infinity" or not counts(index, below, each):
        return None
    assert isinstance(reader, Resolver)
    with reader.binding(index):
        return _counted(Node("sum", (read(), *ends), index), is_union)


def _union(reader: Reader, node: Node) -> Node | None:
    base, below, above = scripts_of(node.parts[0])
    if below is None or not base.is_symbol(r"\bigcup", r"\bigcap"):
        return None
    return _of_a_family(reader, below, above, node.parts[1], base.text == r"\bigcup")


def _quantified(reader: Reader, node: Node) -> Node | None:
    """The event that some, or every, h in H has a property."""
    if node.kind != "list" or len(node.parts) != 3 or node.parts[0].kind != "chain" or node.parts[1].text not in ",:":
        return None
    first, *rest = node.parts[0].parts
    if first.kind != "factors" or len(first.parts) != 2 or first.parts[0].text not in symbols.QUANTIFIERS:
        return None
    below = node.parts[0].of(first.parts[1], *rest)
    return _of_a_family(reader, below, None, node.parts[2], first.parts[0].text == r"\exists")


def _connected(reader: Reader, node: Node) -> Node | None:
    """The parser takes the "and" of X > a and Y > b for a part of the middle side."""
    items = grouped(list(tokenise(reader.source(node))))
    kinds = [_CONNECTIVES.get(word_of(item).strip() if item.text == WORDS else item.text) for item in items]
    if len({*kinds} - {None}) != 1:
        return None
    pieces = [
        [item for item, _ in run] for kind, run in groupby(zip(items, kinds, strict=True), itemgetter(1)) if not kind
    ]
    if not all(map(has_relation, pieces)):
        return None
    return _joined(next(filter(None, kinds)), [event(reader, parse_latex(piece)) for piece in pieces])


def _compared(kind: str, left: Node, right: Node) -> Node:
    """The largest of some terms exceeds a level if one of them does, and stays below it if all do."""
    for extreme, level, relation in ((left, right, kind), (right, left, TURNED.get(kind))):
        is_extreme = extreme.kind == "extremum" and extreme.text.endswith(" range") and relation in TURNED
        if is_extreme and relation and extreme.parts[0].text not in symbols_in(level):
            total, is_some = extreme.parts[0], (relation[0] == "g") == (extreme.text[:3] == "max")
            return _counted(
                total.of(_witness(Node(relation, (total.parts[0], level)), is_some), *total.parts[1:]), is_some
            )
    if left.kind == "call" and left.text in ("max", "min") and kind in TURNED:
        is_some = (kind[0] == "g") == (left.text == "max")
        return reduce(
            lambda a, b: Node("or" if is_some else "and", (a, b)), (Node(kind, (x, right)) for x in left.parts)
        )
    return Node(kind, (left, right))


def in_interval(reader: Reader | Resolver, member: Node, interval: Node) -> Node | None:
    if interval.kind != "bracket" or interval.text[0] not in "([" or len(ends := listed(interval)) != 2:
        return None
    low, high = map(reader.operand, ends)
    links = Chain.interval(reader.operand(member), low, high, interval.text[0] == "[", interval.text[-1] == "]").links()
    return _joined("and", links) if links[0].kind != "real" else None


def event(reader: Reader, node: Node) -> Node:
    """One that is not understood is known by its spelling."""
    node = unbraced(node)
    signs = [sign.text for sign in node.parts[1::2]]
    if found := _quantified(reader, node):
        return found
    if node.kind == "chain" and signs[1:] and (found := _connected(reader, node)):
        return found
    if node.kind == "chain" and signs in ([r"\in"], [r"\notin"]) and (found := in_interval(reader, *node.parts[::2])):
        return found if signs == [r"\in"] else Node("not", (found,))
    if node.kind == "marked" and node.text in (r"\bar", r"\overline") and reader.is_event(node.parts[0], node):
        return Node("not", (event(reader, node.parts[0]),))
    if node.kind == "bracket" and node.text in ("( )", "[ ]", r"\{ \}") and node.parts:
        return event(reader, node.parts[0])
    is_joined = signs[1:] and any(
        x.kind in ("infix", "word", "prose") for side in node.parts for x in (side, *side.parts)
    )
    if node.kind == "chain" and set(signs) <= symbols.COMPARISONS.keys() and not is_joined:
        sides = [reader.operand(side) for side in node.parts[::2]]
        return _joined("and", [_compared(symbols.COMPARISONS[s], *sides[at : at + 2]) for at, s in enumerate(signs)])
    if node.kind in ("list", "infix") and len(kinds := {_CONNECTIVES.get(sign, sign) for sign in signs}) == 1:
        (kind,), parts = kinds, node.parts[::2]
        if kind in ("and", "or", ","):
            return _joined("or" if kind == "or" else "and", [event(reader, part) for part in parts])
        if kind == r"\setminus" and len(parts) == 2:
            return Node("and", (event(reader, parts[0]), Node("not", (event(reader, parts[1]),))))
    if node.kind == "superscript" and reader.source(node.parts[1]) in (
        "c",
        r"\complement",
        r"\mathsf{c}",
        r"\mathrm{c}",
    ):
        return Node("not", (event(reader, node.parts[0]),))
    if node.kind == "operator" and (union := _union(reader, node)):
        return union
    named = reader.operand(node) if node.kind in ("symbol", "subscript", "marked") else node
    named = named.parts[0] if named.kind == "object" and flat_name(named) else named
    return Node(
        "event", (named if named.kind in ("name", "entry") and named is not node else reader.uninterpreted(node),)
    )


def indicator(reader: Reader, inside: Node, node: Node) -> Node:
    """I_n is a matrix, and 1_n a vector."""
    try:
        found = event(reader, inside)
    except Unreadable:
        return reader.uninterpreted(node)
    if found.kind == "event" and (found.parts[0].kind == "uninterpreted" or not found.parts[0].text[0].isupper()):
        return reader.uninterpreted(node)
    if found.kind == "event" and (known := reader.types.of(found.parts[0].text)) and known.kind == "integer":
        return reader.uninterpreted(node)
    return Node("uninterpreted", (found,), "indicator", node.column, source=reader.source(node))


def _sampled(reader: Reader, below: Node) -> tuple[Node, ...]:
    """The names that a subscript such as x ~ P averages over."""
    parts = below.parts[::2] if below.kind == "list" else (below,)
    heads = (part.parts[0] if part.kind == "chain" else part for part in parts)
    return tuple(name for head in heads for name in reader.uninterpreted(head).parts)


def _operands(reader: Reader, kind: str, inside: Node) -> list[Node] | None:
    if kind == "probability" and (found_event := _quantified(reader, inside)):
        return [found_event]
    parts = inside.parts if inside.kind == "list" else (inside,)
    bar = next((at for at, part in enumerate(parts) if part.is_symbol(*_BARS)), len(parts))
    before, after = parts[:bar], parts[bar + 1 :]
    if not before or not all(part.is_symbol(",") for side in (before, after) for part in side[1::2]):
        return None
    if kind == "probability":
        found = [_joined("and", [event(reader, part) for part in before[::2]])]
    else:
        found = [reader.operand(part) for part in before[::2]]
    found *= 1 + (kind == "covariance" and [*map(object_type, found)] == ["vector"])
    if len(found) != 1 + (kind == "covariance"):
        return None
    conditions = [Node("event", (DOTS,)) if part.is_symbol(r"\dots") else event(reader, part) for part in after[::2]]
    if any(x.parts == (DOTS,) for x in conditions) and any(x.kind != "event" for x in conditions):
        return None
    given = [_joined("and", conditions)] if after else []
    return [Node("given", (found[0], *given)), *found[1:]] if given else found


def mean(reader: Reader, text: str, inside: Node, over: Node, label: Node, node: Node) -> Node:
    """One that is written in another way. It averages over the names in `over`, and `label` tells it from others."""
    try:
        parts = reader.operand(inside), Node("sampled", _sampled(reader, over), reader.source(label))
    except Unreadable:
        return reader.uninterpreted(node)
    return Node("mean", parts, text, node.column, source=reader.source(node))


def covariance_matrix(first: Node, second: Node, source: str) -> Node:
    """Of two random vectors."""
    column, other = (Node("sub", (x, Node("mean", (x,), source=rf"\mathbb{{E}}[{x.source}]"))) for x in (first, second))
    return Node("mean", (Node("object", (column, Node("transpose", (other,), "vector")), "matrix "),), source=source)


def operation(reader: Reader, name: str, below: Node | None, inside: Node, node: Node) -> Node:
    """Its parts are the operands, a `sampled` with the names that it samples, and all names in its subscript."""
    kind = OPERATORS[name]
    try:
        operands = _operands(reader, kind, inside)
    except Unreadable:
        operands = None
    if operands is None:  # The covariance of one thing is a matrix.
        return reader.uninterpreted(node, "object", "matrix") if kind == "covariance" else reader.uninterpreted(node)
    if kind == "covariance" and not below and [*map(object_type, operands)] == ["vector"] * 2:
        return covariance_matrix(operands[0], operands[1], reader.source(node))
    if below:
        operands += [Node("sampled", _sampled(reader, below), reader.source(below)), *reader.uninterpreted(below).parts]
    is_moment = kind not in ("mean", "probability")
    return Node(
        "moment" if is_moment else kind, tuple(operands), kind * is_moment, node.column, source=reader.source(node)
    )
