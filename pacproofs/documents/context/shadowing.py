"""What becomes of the facts about a variable when something new is said of it.

An old condition stays firm only where the new one plainly narrows it. If the two may be meant together it becomes
tentative, and if they cannot be it ends.
"""

import math
from collections.abc import Collection, Iterable, Sequence

from pacproofs.documents.context.facts import USER, Fact, bounds, is_about, is_property, keys_of, variable_in
from pacproofs.documents.context.grammar import PASSING, Clause
from pacproofs.documents.context.scope import Scope
from pacproofs.elaborate.types import DECLARED, NUMBERS, USE
from pacproofs.notation.doubts import REFUTATION
from pacproofs.notation.tree import Node


def _number(node: Node) -> float | None:
    values = [_number(part) for part in node.parts]
    if node.kind == "number":
        return float(node.text)
    if node.kind == "neg" and values[0] is not None:
        return -values[0]
    return values[0] / values[1] if node.kind == "div" and values[0] is not None and values[1] else None


def _range(facts: Iterable[Fact], name: str) -> tuple[float, float]:
    """As far as numbers bound it."""
    found = [(side, _number(end)) for fact in facts for side, end in bounds(fact, name).items()]
    low, high = ([value for side, value in found if side == way and value is not None] for way in ("below", "above"))
    return max(low, default=-math.inf), min(high, default=math.inf)


def _clash(old: Sequence[Fact], new: Sequence[Fact], name: str) -> bool:
    (low, high), (new_low, new_high) = _range(old, name), _range(new, name)
    ends = [{pair for fact in facts for pair in bounds(fact, name).items()} for facts in (old, new)]
    crossed = any(("above" if side == "below" else "below", end) in ends[0] for side, end in ends[1] - ends[0])
    is_point = new_low == new_high and low <= new_low <= high
    return not is_point and (new_low >= high or new_high <= low or crossed)


def widen(scope: Scope, nodes: Sequence[Node], old: Collection[int]) -> bool:
    """Beside a step, "(t > 0)" may claim it beyond the t >= 2 that was given. A proof must do with the wider.

    `old` has the identities of the facts from before. It is true if the new bounds are wider than these.
    """
    narrower = set[int]()
    for node in nodes:
        fact, names = Fact("condition", node=node), keys_of(node)
        name = min(names, default="")
        olds = [f for f in scope.about(name) if id(f) in old and not f.doubt and len(f.keys) == 1]
        olds = [f for f in olds if bounds(f, name).keys() & bounds(fact, name).keys()]
        (low, high), (new_low, new_high) = _range(olds, name), _range([fact], name)
        if len(names) != 1 or not olds or (low, high) == (new_low, new_high) or new_low > low or new_high < high:
            return False
        narrower |= set(map(id, olds))
    scope.change(lambda fact: fact.carried() if id(fact) in narrower else fact)
    return bool(narrower)


def make_way(scope: Scope, name: str, new: Sequence[Fact], clause: Clause, sentence: int) -> bool:
    """For the facts of one clause about `name`. It is true if they are another case than some old ones."""
    olds = [
        fact
        for fact in scope.about(name)
        if fact.mood != USER
        and (
            fact.sentence != sentence
            or fact.mood in PASSING
            and fact.depth == scope.depth
            and clause.segment
            and not clause.is_listed
        )
    ]
    limits = [fact for fact in olds if fact.kind == "condition"]
    sides = {side for fact in new for side in bounds(fact, name)}
    is_typed = any(fact.type and fact.type.evidence == DECLARED and not sides for fact in new)
    introduces = not clause.adds and (
        clause.mood in ("let", "all", "for", "where")
        or scope.statement is scope
        and all(f.depth < scope.depth for f in olds)
    )
    is_any = clause.mood == "all" or (clause.mood == "let" and not {"any", "arbitrary"}.isdisjoint(clause.words))
    is_afresh = introduces and (
        is_typed or "below" in sides or (not sides and is_any) or all(f.depth < 0 for f in olds)
    )
    is_wider = (is_typed and "the" not in clause.words) or -math.inf < _range(new, name)[0] < _range(
        (f for f in limits if not f.doubt), name
    )[0]
    is_bare = not sides and not is_typed
    cases = {fact.sentence for fact in limits if _clash([fact], new, name)}
    old_ones = set(map(id, olds))

    def changed(fact: Fact) -> Fact | None:
        is_ours = id(fact) in old_ones
        if (
            is_afresh
            and not is_bare
            and fact.let
            and not is_ours
            and name in keys_of(fact.let.body) - set(fact.let.parameters)
        ):
            return fact.carried() if limits and fact.sentence != sentence and (is_wider or cases) else fact
        if fact.let and not fact.let.parameters and min(cases, default=sentence) <= fact.sentence < sentence:
            return fact.carried()  # It was given for the other case.
        if not is_ours:
            return fact
        if fact.kind == "condition" and (
            _clash([fact], new, name) or (fact.sentence in cases and fact.mood in PASSING)
        ):
            return None
        if not is_afresh:
            is_replaced = introduces and (not sides.isdisjoint(bounds(fact, name)) or is_any and bool(fact.node))
            return fact.carried() if is_replaced else fact
        if fact.kind == "condition":
            is_over = (
                fact.doubt
                and fact.reach != "assumption"
                and (fact.depth < 0 or fact.mood in (*PASSING, "claim", "since"))
            )
            if is_bare and fact.mood == "let" and not fact.doubt and clause.mood != "let":
                return fact
            return None if is_wider or (is_over and not is_bare) else fact.carried()
        if fact.let and fact.name == name and any(each.type and each.type.kind == "function" for each in new):
            return None
        if is_bare or (fact.let and fact.let.parameters and not fact.let.name.endswith("_")):
            return fact if fact.kind != "definition" or fact.let and fact.let.parameters else None
        if fact.kind == "remark" and fact.doubt and fact.depth >= 0:
            return fact._replace(doubt=fact.doubt._replace(only=REFUTATION))
        is_still_typed = fact.type and fact.type.kind in NUMBERS and fact.depth >= 0 and not is_typed and not is_wider
        if is_still_typed and fact.type and fact.type.kind == "integer" and clause.mood == "let":
            return fact._replace(type=fact.type._replace(evidence=USE))
        return fact if is_still_typed or (fact.kind == "role" and fact.depth >= 0 and not is_wider) else None

    scope.change(changed)
    unused = (fact for fact in olds if fact.depth >= 0 and fact.sentence > scope.claims)
    if any(fact.let or (is_property(fact) and not fact.reach) for fact in unused):
        scope.add(Fact("role", name, mood="unknown"))  # What was never used can hardly be over.
    return bool(cases)


def _overrides(fact: Fact, old: Fact, name: str, clash: bool) -> bool:
    if old.kind in ("role", "tie", "remark"):
        return True
    if fact.node is None:
        return old.kind == fact.kind and old.name == fact.name
    # In a <= b, only a is bounded.
    is_subject = not all(map(variable_in, fact.node.parts)) or variable_in(fact.node.parts[0]) == name
    return is_subject and bool(bounds(old, name)) and (clash or bool(bounds(fact, name).keys() & bounds(old, name)))


def overridden(facts: Sequence[Fact]) -> list[Fact]:
    """The user's bound replaces the text's on the same side of that variable, and all that it contradicts."""
    kept, given = [fact for fact in facts if fact.mood != USER], [fact for fact in facts if fact.mood == USER]
    for fact in given:
        for name in filter(None, map(variable_in, fact.node.parts[:2]) if fact.node else [fact.name]):
            own = [old for old in kept if is_about(old, name)]
            clash = _clash([old for old in own if not old.doubt], [fact], name)
            kept = [old for old in kept if old not in own or not _overrides(fact, old, name, clash)]
    return kept + given
