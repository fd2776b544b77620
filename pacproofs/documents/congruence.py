"""An equation whose sides are alike but for one part holds if those parts are equal, whatever stands around them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pacproofs.documents.edits import in_first_reading
from pacproofs.documents.steps import Step
from pacproofs.elaborate.latex import LatexResolver
from pacproofs.elaborate.names import name_of, names_in, scripts_of
from pacproofs.elaborate.theories.roles import MEANS
from pacproofs.errors import InputError
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tree import Node, symbols_in, walk

CONGRUENCE = Doubt("notation", "Only the parts in which its sides differ are compared")
MOST_CORES = 2


class Core(NamedTuple):
    step: Step
    is_needed: bool  # whether the whole would hardly hold without it: only arithmetic and sums were left off


def _unshared(first: Node, second: Node) -> tuple[Node, Node] | None:
    """Of two sums or two products, without the operands with which both begin and end."""
    is_sum, size = first.kind == "terms", 1 + (first.kind == "terms")
    rows = [node.parts for node in (first, second)]
    if is_sum:
        rows = [parts if parts[0].is_symbol(*symbols.SIGNS) else (Node("symbol", (), "+"), *parts) for parts in rows]
    elif any(part.is_symbol("/") for parts in rows for part in parts):
        return None
    for end in (0, -1):
        cut, rest = (slice(size), slice(size, None)) if end == 0 else (slice(-size, None), slice(-size))
        while min(map(len, rows)) > size and rows[0][cut] == rows[1][cut]:
            rows = [parts[rest] for parts in rows]
    idle = ("+",) if is_sum else symbols.TIMES
    rows = [parts[parts[0].is_symbol(*idle) : len(parts) - parts[-1].is_symbol(*idle)] for parts in rows]
    if not all(rows):
        return None
    left, right = (first.of(*parts) if parts[1:] else parts[0] for parts in rows)
    return (left, right) if left != first else None


def _inner(first: Node, second: Node) -> tuple[Node, Node] | None:
    """One level further in. Scripts and the heads of operators are no operands."""
    if (first.kind, first.text) != (second.kind, second.text) or name_of(first) or name_of(second):
        return None
    if first.kind in ("terms", "factors"):
        return _unshared(first, second)
    places = [at for at, pair in enumerate(zip(first.parts, second.parts, strict=False)) if pair[0] != pair[1]]
    if len(first.parts) != len(second.parts) or len(places) != 1 or first.kind in ("marked", "table"):
        return None
    operand = {"apply": 1, "operator": 1, "subscript": 0, "evaluated": 0}.get(first.kind, places[0])
    return (first.parts[operand], second.parts[operand]) if operand == places[0] else None


def _bound_by(node: Node) -> set[str]:
    """The names under an operator's sign or beside a bracket, and those of its differentials."""
    head = node.parts[0] if node.kind == "operator" else node
    below = scripts_of(head)[1] if node.kind in ("operator", "subscript") else None
    marks = (*filter(None, [below]), *node.parts[2:] * (node.kind == "operator"))
    return {name.primed for mark in marks for name in names_in(mark, ())}


def _is_linear(node: Node) -> bool:
    """Whether it is arithmetic, a sum or an integral, or a function that takes each value once."""
    if node.kind == "operator":
        return scripts_of(node.parts[0])[0].text in (r"\sum", r"\exp", r"\log", r"\ln", *symbols.INTEGRALS)
    return node.kind in ("terms", "factors", "fraction", "root") or (node.kind == "bracket" and node.text[0] in "([{")


def _cores(step: Step) -> Iterator[Core]:
    assert step.syntax and step.claim
    left, sign, right = in_first_reading(step.syntax).parts
    bound, is_needed = set[str](), True
    while inner := _inner(left, right):
        bound, is_needed, (left, right) = bound | _bound_by(left), is_needed and _is_linear(left), inner
        is_wrapped = (inner := _inner(left, right)) and left.kind in ("bracket", "terms", "factors", "list", "chain")
        with suppress(InputError):
            if not is_wrapped and "list" not in (left.kind, right.kind) and "chain" not in (left.kind, right.kind):
                claim = Node("eq", tuple(map(LatexResolver(step.types).side, (left, right))))
                own = bound | symbols_in(claim) - symbols_in(step.claim)
                facts = tuple(fact for fact in step.facts if fact.type or own.isdisjoint(fact.keys))
                syntax, doubts = Node("chain", (left, sign, right)), (*step.doubts, CONGRUENCE)
                # What is random shows only in the whole.
                if is_needed or all(part.kind not in MEANS for part in walk(claim)):
                    yield Core(replace(step, syntax=syntax, claim=claim, facts=facts, doubts=doubts), is_needed)


def cores(step: Step) -> list[Core]:
    """The innermost first."""
    is_equation = step.claim and step.claim.kind == "eq" and not step.is_vouched
    return list(_cores(step))[: -MOST_CORES - 1 : -1] if is_equation else []
