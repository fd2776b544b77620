"""What a text says or takes for granted near a step, though it is no condition of that step.

A formula takes for granted that it has a value, and that its subscripts are integers. A counterexample that ignores
this is not firm. Nor is one to a step that would hold under some relation which was stated before it.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproofs.documents.context.facts import Fact
from pacproofs.documents.context.grammar import CLAIMS, GIVEN, STANDING, Clause
from pacproofs.documents.context.passages import Place
from pacproofs.documents.context.written import Written
from pacproofs.notation.tree import BINDERS, RELATIONS, Node, number, substituted, symbols_in, walk

LARGEST = 60  # parts of a need, past which no more definitions are written out
MOST_SEARCHED, MOST_KEPT = 80, 20  # on each side of a step, and for one step
NEEDED = "needed"  # the mood of what is taken for granted


class Implied(NamedTuple):
    node: Node  # a comparison, or the declaration of an integer
    mood: str
    line: int
    place: Place
    sentences: frozenset[int]  # that gave its variables their ranges
    is_inline: bool
    is_wide: bool = False  # whether it is for the whole document


def _needs(node: Node) -> Iterator[Node]:
    if node.kind == "call" and node.text in ("sqrt", "log"):
        yield Node("ge" if node.text == "sqrt" else "gt", (node.parts[0], number(0)))
    if node.kind == "call" and node.text == "factorial" and node.parts[0].kind == "sub":
        yield Node("ge", (node.parts[0], number(0)))
    if node.kind == "call" and node.text == "binomial" and all(part.kind == "name" for part in node.parts):
        yield Node("ge", node.parts)
    if node.kind == "call" and node.text in ("asin", "acos"):
        yield Node("le", (Node("call", node.parts, "abs"), number(1)))
    if node.kind == "sum" and node.parts[2].kind == "infinity" and node.parts[0].kind == "pow":
        ratio, exponent = node.parts[0].parts
        yield from [Node("lt", (ratio, number(1)))] if exponent.text == node.text else ()
    if node.kind == "eq" and node.parts[0].kind == "probability" and node.parts[1].kind == "name":
        yield from (Node("ge", (node.parts[1], number(0))), Node("le", (node.parts[1], number(1))))
    is_counting = node.kind in ("entry", "integer") or node.text == "factorial"
    counts = node.parts if is_counting else node.parts[1:] if node.kind == "sum" else ()
    yield from (Node("integer", (part,)) for part in counts if part.kind == "name")


def _written_out(need: Node, facts: Sequence[Fact]) -> Node:
    for let in (fact.let for fact in reversed(facts) if fact.let and not fact.let.parameters):
        if need.kind != "integer" and let.name in symbols_in(need) and sum(1 for _ in walk(need)) < LARGEST:
            need = substituted(need, let.name, let.body)
    return need


def _ranging(names: set[str], facts: Sequence[Fact]) -> frozenset[int]:
    given = (fact for fact in facts if (fact.node or fact.let) and fact.mood in GIVEN and fact.depth >= 0)
    given = (fact for fact in given if not fact.doubt or fact.mood in STANDING)
    return frozenset(int(fact.sentence) for fact in given if not names.isdisjoint(fact.keys))


def implied_by(
    formula: Node, clause: Clause, written: Written, place: Place, facts: Sequence[Fact]
) -> Iterator[Implied]:
    bound = {part.text for part in walk(formula) if part.kind in BINDERS}
    needs = dict.fromkeys(_written_out(need, facts) for part in walk(formula) for need in _needs(part))
    found = [(need, NEEDED) for need in needs if symbols_in(need).isdisjoint(bound)]
    if formula.kind in (*RELATIONS, "property") and clause.mood in ("let", "suppose", *CLAIMS):
        found.append((formula, clause.mood))
    for node, mood in (pair for pair in found if symbols_in(pair[0])):
        ranging = _ranging(symbols_in(node), facts)
        yield Implied(node, mood, written.line, place, ranging, not written.is_display, clause.reach == "document")


def _bears(each: Implied, place: Place, facts: Sequence[Fact]) -> bool:
    """A claim or a need is about the variables as they were then declared. No statement bears on its own proof."""
    is_within = set(each.place.blocks) <= set(place.blocks)
    is_before = each.place.sentence < place.sentence
    is_above = place.sections[: len(each.place.sections)] == each.place.sections
    if each.is_wide or each.node.kind == "integer":
        return each.is_wide or (is_above and is_within)
    if each.mood in GIVEN:
        return is_above and is_within and is_before
    if not is_above or each.sentences != _ranging(symbols_in(each.node), facts):
        return False
    if each.mood == NEEDED:
        return is_within and (each.place.sentence != place.sentence or all(map(symbols_in, each.node.parts)))
    is_before = each.place.sentence <= place.sentence or (each.is_inline and each.place.blocks == place.blocks)
    return is_before and (each.place.blocks == place.blocks or not each.place.blocks or not is_within)


def bearing_on(
    implied: Sequence[Implied], wide: Sequence[Implied], place: Place, claim: Node, facts: Sequence[Fact]
) -> tuple[Implied, ...]:
    """`implied` is in the order of the text, and `wide` has those for the whole of it. Its own chain is left out."""
    names, found = set[str]().union(*(fact.keys for fact in facts)), dict[Node, Implied]()
    given = {fact.node for fact in facts if not fact.doubt}
    at = bisect(implied, place.sentence, key=lambda each: each.place.sentence)
    near = sorted(
        implied[max(at - MOST_SEARCHED, 0) : at + MOST_SEARCHED], key=lambda x: abs(x.place.sentence - place.sentence)
    )
    for each in (each for each in (*wide, *near) if each.node not in given and each.node != claim):
        is_linked = each.place.sentence == place.sentence and not {*claim.parts}.isdisjoint(each.node.parts)
        if symbols_in(each.node) <= names and not (is_linked and each.mood != NEEDED) and _bears(each, place, facts):
            found.setdefault(each.node, each)
        if len(found) == MOST_KEPT:
            break
    return tuple(found.values())
