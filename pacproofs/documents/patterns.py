"""First-order matching of formulas, with the arithmetic of subscripts: t + 1 matches s where t is s - 1."""

from collections.abc import Collection, Iterator, Mapping

from pacproofs.notation.tree import (
    BINDERS,
    RELATIONS,
    UNINTERPRETED,
    Node,
    first_reading,
    flat_name,
    number,
    untyped,
    variable,
    walk,
)

Binding = Mapping[str, Node]
Sums = tuple[Node, ...]  # the sums and products around a part, from the outermost
_ARITHMETIC = ("add", "sub", "mul", "div", "neg", "number", "infinity", *RELATIONS)


def bare(node: Node) -> Node:
    """Without its type, which a later sentence may have told."""
    node = first_reading(node)
    return inner if (inner := untyped(node)).kind in ("name", "entry", "use") else node


def offset(node: Node) -> tuple[Node | None, int]:
    """t and 1, for t + 1."""
    if node.kind == "number" and node.text.isdigit():
        return None, int(node.text)
    if node.kind in ("add", "sub") and (step := offset(node.parts[1]))[0] is None:
        base, shift = offset(node.parts[0])
        return base, shift + (step[1] if node.kind == "add" else -step[1])
    return node, 0


def shifted(node: Node, by: int = 0) -> Node:
    base, shift = offset(node)
    shift += by
    if base is None or not shift:
        return base or number(shift)
    return Node("add" if shift > 0 else "sub", (base, number(abs(shift))))


def _all(
    patterns: tuple[Node, ...], nodes: tuple[Node, ...], free: Collection[str], found: Binding
) -> Iterator[Binding]:
    if not patterns:
        yield found
        return
    for binding in matches(patterns[0], nodes[0], free, found):
        yield from _all(patterns[1:], nodes[1:], free, binding)


def matches(pattern: Node, node: Node, free: Collection[str], found: Binding) -> Iterator[Binding]:
    """The ways to extend `found`, by values for the `free` names, that make the pattern this node."""
    pattern, inner = bare(pattern), bare(node)
    base, shift = offset(pattern)
    if base and base.kind == "name" and (base.text in free or base.text in found):
        value = shifted(inner, -shift) if shift else node
        if bare(found.get(base.text, value)) == bare(value):
            yield {**found, base.text: value}
    elif pattern.kind in BINDERS and pattern.kind == inner.kind != "diff":
        for binding in _all(pattern.parts, inner.parts, free, {**found, pattern.text: variable(inner.text)}):
            outer = {name: value for name, value in binding.items() if name != pattern.text}
            if not any(mentions(value, inner.text) for name, value in outer.items() if name not in found):
                yield {**outer, **found}
    elif (pattern.kind, pattern.text, len(pattern.parts)) == (inner.kind, inner.text, len(inner.parts)):
        yield from _all(pattern.parts, inner.parts, free, found)
        if pattern.kind in ("add", "mul"):
            yield from _all(pattern.parts, inner.parts[::-1], free, found)


def mentions(node: Node, name: str) -> bool:
    return node.kind == "name" and node.text == name or any(mentions(part, name) for part in node.parts)


def rebuilt(node: Node, parts: list[Node], how: str) -> Node:
    """A part that has no meaning is shown by its source, which must then tell what was put in."""
    found = node.of(*parts)
    if found != node and node.kind in UNINTERPRETED:
        found.source = (bare(found) is not found and flat_name(found)) or rf"\left.{node.source}\right|_{{{how}}}"
    return found


def replaced(node: Node, old: Node, new: Node) -> Node:
    if node.kind != "choice" and bare(node) == old:
        return new
    return rebuilt(node, [replaced(part, old, new) for part in node.parts], "…") if node.parts else node


def instance(node: Node, binding: Binding, known: Mapping[Node, Node]) -> Node | None:
    """None, if a sum would capture a name. A part that is `known` keeps its own notation."""
    if bare(node).kind == "name" and node.kind != "choice":
        return binding.get(bare(node).text, node)
    inner = {name: value for name, value in binding.items() if name != node.text} if node.kind in BINDERS else binding
    is_captured = any(mentions(node.parts[0], x) and mentions(v, node.text) for x, v in inner.items() if node.parts)
    if node.kind in BINDERS and (is_captured or (node.kind == "diff" and inner != binding)):
        return None
    parts = [instance(part, binding if at else inner, known) for at, part in enumerate(node.parts)]
    if None in parts:
        return None
    how = ", ".join(f"{x.lstrip('#')} = {flat_name(v) or '…'}" for x, v in binding.items() if mentions(node, x))
    found = rebuilt(node, list(filter(None, parts)), how)
    found = shifted(found) if found != node and found.kind in ("add", "sub") else found
    return known.get(found, found)


def atoms(node: Node) -> Iterator[Node]:
    """The largest parts that are more than arithmetic on others, or a known function of unknown ones."""
    node = first_reading(node)
    is_known = node.kind in ("call", "pow") and any(part.kind in ("use", *UNINTERPRETED) for part in walk(node))
    if is_known or node.kind in _ARITHMETIC or (node.kind == "pow" and offset(node.parts[1])[0] is None):
        for part in node.parts:
            yield from atoms(part)
    else:
        yield node


def parts_in(node: Node, sums: Sums = ()) -> Iterator[tuple[Node, Sums]]:
    """It does not look under a binder other than a sum or a product."""
    node = first_reading(node)
    yield node, sums
    if node.kind in ("sum", "product"):
        yield from parts_in(node.parts[0], (*sums, node))
    elif node.kind not in (*BINDERS, "entry", "extremum", "uninterpreted"):
        for part in bare(node).parts if bare(node).kind != "entry" else ():
            yield from parts_in(part, sums)
