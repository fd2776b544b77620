"""Whether what is newly said of a variable narrows what was said before, or replaces it."""

import math
from collections.abc import Iterable, Sequence

from pacproofs.documents import cues
from pacproofs.documents.facts import USER, Fact, bounds, is_about, shape, variable_in
from pacproofs.documents.scope import Scope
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
    found = [(side, _number(end)) for fact in facts if fact.firm for side, end in bounds(fact, name).items()]
    low, high = ([value for side, value in found if side == way and value is not None] for way in ("below", "above"))
    return max(low, default=-math.inf), min(high, default=math.inf)


def _clash(old: Sequence[Fact], new: Sequence[Fact], name: str) -> bool:
    (low, high), (new_low, new_high) = _range(old, name), _range(new, name)
    ends = [{(side, shape(end)) for f in facts for side, end in bounds(f, name).items()} for facts in (old, new)]
    crossed = any(("above" if side == "below" else "below", end) in ends[0] for side, end in ends[1] - ends[0])
    is_point = new_low == new_high and low <= new_low <= high
    return not is_point and (new_low >= high or new_high <= low or crossed)


def _new_case(scope: Scope, name: str, limits: list[Fact], new: Sequence[Fact]) -> bool:
    """The case that the new facts contradict ends. Whether it was one of an enclosing scope."""
    denied = [fact for fact in limits if bounds(fact, name) and _clash([fact], new, name)]
    sentences = {fact.sentence for fact in denied}
    scope.end([*denied, *(f for f in limits if scope.is_own(f, cues.PASSING) and f.sentence in sentences)])
    return any(fact.depth < scope.depth for fact in denied)


def make_way(scope: Scope, name: str, new: Sequence[Fact], mood: str, is_added: bool, is_aside: bool) -> bool:
    """Take out what the new facts replace. Whether the old ones return after the sentence."""
    old = [fact for fact in scope.about(name) if fact.sentence != new[0].sentence]
    limits, kinds = [fact for fact in old if fact.kind == "condition"], {fact.kind for fact in new}
    sides = {side for fact in new for side in bounds(fact, name)}
    (low, high), (new_low, new_high) = _range(old, name), _range(new, name)
    is_whole = not sides and bool(kinds & {"real", "object"})
    # A statement's own words outweigh those of its section.
    is_first = scope.kind == "statement" and all(fact.depth < scope.depth for fact in old)
    is_standing = not is_first and not all(scope.is_own(fact, cues.PASSING) for fact in limits)
    introduces = not is_added and (mood in ("let", "all", "for") or is_first)

    if introduces and (is_whole or "below" in sides or "free" in kinds) and (mood != "for" or not is_standing):
        scope.remove(
            [
                f
                for f in old
                if f.kind in ("mention", "object", "applied", "entangled") or (f.let and not f.let.parameters)
            ]
        )
    if _clash(limits, new, name):
        scope.remove(limits if is_first else [])
        return _new_case(scope, name, limits, new) and mood in cues.PASSING and scope.kind == "proof"
    if introduces and "free" in kinds and all(fact.mood in cues.PASSING for fact in limits) and not is_standing:
        scope.remove(limits, soften=True)
    # A bound that narrows nothing must be meant to start afresh.
    is_restated = "below" in sides and -math.inf < new_low == low and new_high >= high
    is_wider = is_whole or -math.inf < new_low < low
    if introduces and (is_wider or (is_restated and (scope.kind != "proof" or mood == "all"))):
        is_unsure = is_standing and (is_restated or (scope.kind == "proof" and mood != "all" and not is_whole))
        scope.remove([fact for fact in old if fact.kind != "integer" or is_whole], soften=is_unsure)
        return mood in cues.PASSING and is_standing
    if mood in (*cues.PASSING, "let", "suppose") and not is_added and not is_aside:
        # "If" picks a case within the range that "for" gave.
        moods = ("if",) if mood in ("if", "suppose") else cues.PASSING
        passed = [fact for fact in limits if scope.is_own(fact, moods) or (is_first and fact.mood in cues.PASSING)]
        scope.remove([f for f in passed if "below" in sides or sides & bounds(f, name).keys()], soften=True)
    return False


def _overrides(fact: Fact, old: Fact, name: str, clash: bool) -> bool:
    if old.kind in ("special", "mention", "object"):
        return True
    if fact.node is None:
        return (old.kind, fact.kind) in (("real", "integer"), ("definition", "definition"))
    # In a <= b, only a is bounded.
    is_subject = not all(map(variable_in, fact.node.parts)) or variable_in(fact.node.parts[0]) == name
    return is_subject and bool(bounds(old, name)) and (clash or bool(bounds(fact, name).keys() & bounds(old, name)))


def overridden(facts: Sequence[Fact]) -> list[Fact]:
    """The user's bound replaces the text's on the same side of that variable, and all that it contradicts."""
    kept, given = [fact for fact in facts if fact.mood != USER], [fact for fact in facts if fact.mood == USER]
    for fact in given:
        for name in filter(None, map(variable_in, fact.node.parts[:2]) if fact.node else [fact.name]):
            own = [old for old in kept if is_about(old, name)]
            clash = _clash(own, [fact], name)
            kept = [old for old in kept if old not in own or not _overrides(fact, old, name, clash)]
    return kept + given
