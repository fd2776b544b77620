"""The facts in force at one place in a document, filed under the names that they bear on."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from pacproofs.documents import cues
from pacproofs.notation.building import CONSTANTS
from pacproofs.notation.tree import BINDERS, RELATIONS, Let, Node, flat_name, walk

MOST_FACTS = 40  # about one name
MOST_GATHERED = 200
USER = "user"  # the mood of a flag or a comment
_ORDER = count(1)
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class Fact(NamedTuple):
    """A firm fact is a condition of the steps. Any other only has to be respected by a counterexample."""

    # condition or definition; integer, real, object or function; free, for "all x"; mention, for a name that is only
    # spoken of; special, for one that something unread restricts
    kind: str
    name: str = ""
    node: Node | None = None
    let: Let | None = None
    line: int = 0
    mood: str = ""
    firm: bool = True
    doubts: tuple[str, ...] = ()
    sentence: int = 0
    depth: int = 0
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


def _number(node: Node) -> float | None:
    values = [_number(part) for part in node.parts]
    if node.kind == "number":
        return float(node.text)
    if node.kind == "neg" and values[0] is not None:
        return -values[0]
    return values[0] / values[1] if node.kind == "div" and values[0] is not None and values[1] else None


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


def _is_about(fact: Fact, name: str) -> bool:
    if fact.node is None:
        return fact.name == name
    return any(flat_name(part) == name for part in walk(fact.node)) or name + "_" in symbols_in(fact.node)


def overridden(facts: Sequence[Fact], given: Sequence[Fact]) -> list[Fact]:
    """The user's bound replaces the text's on the same side of that variable, and all that it contradicts."""
    kept = list(facts)
    for fact in given:
        for name in filter(None, map(variable_in, fact.node.parts[:2]) if fact.node else [fact.name]):
            own = [old for old in kept if old.mood != USER and _is_about(old, name)]
            sides, clash = bounds(fact, name).keys(), _clash(own, [fact], name)
            is_subject = (
                fact.node is None
                or not all(map(variable_in, fact.node.parts))
                or variable_in(fact.node.parts[0]) == name
            )
            gone = [
                old
                for old in own
                if old.kind in ("special", "mention", "object")
                or (old.kind, fact.kind) in (("real", "integer"), ("definition", "definition"))
                or (is_subject and bounds(old, name) and (clash or sides & bounds(old, name).keys()))
            ]
            kept = [old for old in kept if old not in gone]
        kept.append(fact)
    return kept


class Scope:
    """`kind` is section, statement or proof. `hedge` says why nothing here is refuted."""

    def __init__(self, kind: str = "section", title: str = "", outer: Scope | None = None) -> None:
        self.kind, self.title, self.level = kind, title, 0
        self.depth: int = outer.depth + 1 if outer else 0
        self.facts: dict[str, tuple[Fact, ...]] = dict(outer.facts) if outer else {}
        self.given: tuple[Fact, ...] = outer.given if outer else ()  # by the user's comments
        self.hedge: str = outer.hedge if outer else ""
        self.variables: frozenset[str] = outer.variables if outer else frozenset()  # e or pi, if they are no constants
        self.first_display = self.last_sentence = self.steps = 0
        self.replaced: list[Fact] = []  # conditions of earlier cases, which a proof may come back to
        self.beside: list[Any] = []  # the clauses at the side of its lines
        self.earlier: dict[str, tuple[Fact, ...]] = outer.earlier if outer else {}  # from before the last heading

    def copy(self) -> Scope:
        other = copy(self)
        other.facts, other.replaced, other.beside = dict(self.facts), [], []
        return other

    def after_heading(self, whole: Scope) -> Scope:
        scope = whole.copy()
        scope.earlier = self.earlier | {key: facts for key, facts in self.facts.items() if facts}
        return scope

    @property
    def is_asserting(self) -> bool:
        return self.kind == "statement" and not self.title.lower().startswith(("ex", "rem", "rmk", "prob", "d"))

    def adopt(self, inner: Scope, with_conditions: bool) -> None:
        """What a definition or an assumption says lasts beyond it."""
        for fact in dict.fromkeys(f for facts in inner.facts.values() for f in facts if f.depth == inner.depth):
            if with_conditions or fact.let or fact.kind in ("function", "special"):
                self.add(fact)
        self.hedge = inner.hedge if with_conditions else self.hedge

    def _end(self, case: Sequence[Fact]) -> None:
        """What was derived in a case ends with it."""
        start = min((fact.order for fact in case), default=math.inf)
        self.remove([*case, *(fact for fact in self.own(["claim"]) if fact.order > start)])

    def end_case(self, negate: bool) -> None:
        """After "otherwise" the last case is denied. After "in general" it is only over."""
        cases = self.own(("if", "for", "suppose") if negate or self.kind == "proof" else ("if", "for"))
        last = [fact for fact in cases if fact.sentence == max(f.sentence for f in cases)]
        self._end(last if negate else [fact for fact in cases if fact.mood != "suppose" or fact in last])
        defined = [
            f for facts in self.facts.values() for f in facts if f.let and f.mood == "if" and f.depth == self.depth
        ]
        self.remove(defined)
        if negate and len(last) == 1 and last[0].node and last[0].node.kind in RELATIONS:
            self.add(last[0]._replace(node=negated(last[0].node), mood="if"))
        elif negate:
            self.hedge = "it is not clear what “otherwise” denies"

    def keys(self, node: Node, subscripts: bool = True) -> set[str]:
        return {
            key_of(name) for name in symbols_in(node, subscripts) if name not in CONSTANTS or name in self.variables
        }

    def _filed_under(self, fact: Fact) -> set[str]:
        if fact.node is not None:
            return self.keys(fact.node, subscripts=False)
        # A condition on r = d/m is one on d and m.
        return {key_of(fact.name)} | (self.keys(fact.let.body) if fact.let and not fact.let.parameters else set())

    def about(self, name: str) -> list[Fact]:
        return [fact for fact in self.facts.get(key_of(name), ()) if _is_about(fact, name)]

    def definition(self, name: str) -> Fact | None:
        return next((fact for fact in self.about(name) if fact.let), None)

    def is_known_as(self, name: str, kinds: Collection[str]) -> bool:
        for fact in (*self.facts.get(key_of(name), ()), *self.given):
            sides = fact.node.parts if fact.node and fact.firm and fact.node.kind in ("lt", "le", "gt", "ge") else ()
            kind = "function" if fact.let and fact.let.parameters and fact.name[-1] != "_" else fact.kind
            if kind in kinds and (
                fact.name == name or any(name in (flat_name(s), s.text) for s in sides if flat_name(s))
            ):
                return True
        return False

    def add(self, fact: Fact) -> None:
        fact = fact._replace(depth=self.depth, order=fact.order or next(_ORDER))
        if fact.let:
            self.remove([old for old in self.about(fact.name) if old.let or old.kind in ("special", "mention")])
        for key in self._filed_under(fact):
            same = fact.kind, fact.name, fact.node and shape(fact.node)
            olds = self.facts.get(key, ())
            twin = next((old for old in olds if (old.kind, old.name, old.node and shape(old.node)) == same), None)
            if twin is not None and (twin.firm or not fact.firm):
                continue
            found = (*(old for old in olds if old is not twin), fact)
            # A name about which too much has been said is never refuted.
            crowded = Fact("special", key, line=fact.line)
            self.facts[key] = found if len(found) <= MOST_FACTS else (*sorted(found, key=lambda f: f.firm)[2:], crowded)

    def remove(self, facts: Sequence[Fact], soften: bool = False) -> None:
        """With `soften`, the conditions among them still bind a counterexample."""
        if self.kind == "statement":
            self.replaced += [f for f in facts if f.node and f.depth == self.depth][: MOST_FACTS - len(self.replaced)]
        for fact in facts:
            softer = (fact._replace(firm=False),) if soften and fact.kind in ("condition", "special") else ()
            for key in self._filed_under(fact):
                self.facts[key] = tuple(
                    new for old in self.facts.get(key, ()) for new in (softer if old == fact else [old])
                )

    def own(self, moods: Collection[str]) -> list[Fact]:
        """Its own conditions in these moods."""
        every = (fact for facts in self.facts.values() for fact in facts)
        return list(dict.fromkeys(f for f in every if f.node and f.depth == self.depth and f.mood in moods))

    def make_way(self, name: str, new: Sequence[Fact], is_added: bool, is_aside: bool) -> bool:
        """Take out what the new facts about a variable replace. Whether the old ones return after the sentence."""
        mood = new[0].mood
        old = [fact for fact in self.about(name) if fact.sentence != new[0].sentence]
        limits = [fact for fact in old if fact.kind == "condition"]
        sides = {side for fact in new for side in bounds(fact, name)}
        (low, high), (new_low, new_high) = _range(old, name), _range(new, name)
        is_whole = not sides and any(fact.kind in ("real", "object") for fact in new)
        is_new_statement = self.kind == "statement" and all(fact.depth < self.depth for fact in old)
        introduces = not is_added and (mood in ("let", "all", "for") or is_new_statement)
        # A bound that narrows nothing must be meant to start afresh.
        is_wider = is_whole or ("below" in sides and -math.inf < new_low <= low and (new_low < low or new_high >= high))
        is_standing = any(f.mood not in cues.PASSING or f.depth < self.depth for f in limits)
        if introduces and (is_whole or "below" in sides):
            self.remove(
                [
                    f
                    for f in old
                    if f.kind in ("definition", "mention", "object")
                    and not (f.let and f.let.parameters)
                    and (mood != "for" or is_new_statement or not is_standing)
                ]
            )
        if _clash(limits, new, name):
            denied = [fact for fact in limits if bounds(fact, name) and _clash([fact], new, name)]
            cases = [
                f
                for f in limits
                if f.mood in cues.PASSING and f.depth == self.depth and f.sentence in {d.sentence for d in denied}
            ]
            self._end(limits if is_new_statement else [*denied, *cases])
            return mood in cues.PASSING and self.kind == "proof" and any(f.depth < self.depth for f in denied)
        is_restated = not is_whole and new_low == low
        if introduces and is_wider and (self.kind != "proof" or mood == "all" or not is_restated):
            is_unsure = (
                is_standing
                and not is_new_statement
                and (is_restated or (self.kind == "proof" and mood != "all" and not is_whole))
            )
            self.remove([fact for fact in old if fact.kind != "integer" or is_whole], soften=is_unsure)
            return mood in cues.PASSING and is_standing and not is_new_statement
        if mood in (*cues.PASSING, "let", "suppose") and not is_added and not is_aside:
            # "If" picks a case within the range that "for" gave.
            moods = ("if",) if mood in ("if", "suppose") else cues.PASSING
            passed = [f for f in limits if is_new_statement or (f.mood in moods and f.depth == self.depth)]
            self.remove([f for f in passed if "below" in sides or sides & bounds(f, name).keys()], soften=True)
        return False

    def _bearing_on(self, keys: set[str]) -> Iterator[Fact]:
        pending, seen = sorted(keys), set(keys)
        while pending:
            key = pending.pop()
            for fact in (*self.facts.get(key, ()), *(f for f in self.given if key in self._filed_under(f))):
                is_restricted = any(f.node and f.firm for f in self.about(fact.name)) if fact.let else True
                if key != key_of(fact.name) and not is_restricted:
                    continue
                yield fact
                further = self.keys(fact.node) if fact.node else set()
                if fact.let:
                    further = self.keys(fact.let.body) - set(fact.let.parameters) | {key_of(fact.name)}
                pending += sorted(further - seen)
                seen |= further

    def gathered(self, claim: Node) -> tuple[list[Fact], bool]:
        """The facts that bear on a claim, however indirectly, and whether they are all."""
        found: dict[Fact, None] = {}
        for fact in self._bearing_on(self.keys(claim)):
            if len(found) >= MOST_GATHERED:
                break
            found[fact] = None
        # A variable of which nothing is said here may still mean what it did before.
        for key in sorted(self.keys(claim) - {key for fact in found for key in self._filed_under(fact)}):
            for fact in (fact for fact in self.earlier.get(key, ()) if fact.firm):
                is_plain = fact.node is not None and self.keys(fact.node) == {key}
                if (
                    is_plain
                    or fact.kind in ("special", "object", "definition", "condition", "mention")
                    and (fact.node or key_of(fact.name) == key)
                ):
                    found[
                        fact._replace(firm=False) if is_plain else Fact("mention", fact.name or key, line=fact.line)
                    ] = None
        text = sorted((fact for fact in found if fact.mood != USER), key=lambda fact: fact.order)
        return overridden(text, [fact for fact in self.given if fact in found]), len(found) < MOST_GATHERED


class Known:
    """The names that a scope knows to be of some kinds."""

    def __init__(self, scope: Scope, *kinds: str) -> None:
        self.scope, self.kinds = scope, kinds

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.scope.is_known_as(name, self.kinds)
