"""The facts in force at one place in a document, filed under the names that they bear on."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from itertools import count, islice

from pacproofs.documents.clauses import Clause
from pacproofs.documents.facts import Fact, is_about, key_of, negated, shape, symbols_in
from pacproofs.notation.building import CONSTANTS
from pacproofs.notation.tree import RELATIONS, Node, flat_name, walk

MOST_FACTS = 40  # about one name
MOST_GATHERED = 200
_ORDER = count(1)


class Scope:
    """`kind` is section, statement or proof."""

    def __init__(self, kind: str = "section", title: str = "", outer: Scope | None = None) -> None:
        self.kind, self.title = kind, title
        self.level = 0  # of the title that began it, or 0 for an environment
        self.depth: int = outer.depth + 1 if outer else 0
        self.facts: dict[str, tuple[Fact, ...]] = dict(outer.facts) if outer else {}
        self.earlier: dict[str, tuple[Fact, ...]] = outer.earlier if outer else {}  # from before the last heading
        self.given: tuple[Fact, ...] = outer.given if outer else ()  # by the user, or by an assumption that is cited
        self.hedge: str = outer.hedge if outer else ""  # why nothing here is refuted
        self.variables: frozenset[str] = outer.variables if outer else frozenset()  # e or pi, if they are no constants
        # A statement keeps these for its proof.
        self.first_display = self.last_sentence = self.steps = 0
        self.replaced: list[Fact] = []  # the conditions of its earlier cases
        self.beside: list[Clause] = []  # at the side of its lines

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

    @property
    def is_assumption(self) -> bool:
        return self.kind == "statement" and self.title.lower().startswith(("ass", "asm"))

    def keys(self, node: Node, subscripts: bool = True) -> set[str]:
        return {key_of(name) for name in symbols_in(node, subscripts) - (CONSTANTS.keys() - self.variables)}

    def underlying(self, node: Node) -> set[str]:
        """Its keys once the definitions are written out."""
        found, pending, seen = set[str](), [node], set[str]()
        while pending:
            part = pending.pop()
            names = {name for inner in walk(part) if (name := flat_name(inner) or inner.text)}
            lets = [fact.let for name in sorted(names) if (fact := self.definition(name)) and fact.let]
            found |= self.keys(part) - {key_of(let.name) for let in lets}
            pending += [let.body for let in lets if let.name not in seen and not let.parameters]
            seen |= {let.name for let in lets}
        return found

    def filed_under(self, fact: Fact) -> set[str]:
        if fact.node is not None:
            return self.keys(fact.node, subscripts=False)
        # A condition on r = d/m is one on d and m.
        return {key_of(fact.name)} | (self.keys(fact.let.body) if fact.let and not fact.let.parameters else set())

    def about(self, name: str) -> list[Fact]:
        return [fact for fact in self.facts.get(key_of(name), ()) if is_about(fact, name)]

    def definition(self, name: str) -> Fact | None:
        return next((fact for fact in self.about(name) if fact.let), None)

    def every_fact(self) -> list[Fact]:
        return list(dict.fromkeys(fact for facts in self.facts.values() for fact in facts))

    def is_own(self, fact: Fact, moods: Collection[str]) -> bool:
        return fact.depth == self.depth and fact.mood in moods

    def own(self, moods: Collection[str]) -> list[Fact]:
        """Its own conditions in these moods."""
        return [fact for fact in self.every_fact() if fact.node and self.is_own(fact, moods)]

    def known_names(self) -> tuple[_Known, _Known]:
        """Its functions and its numbers."""
        return _Known(self, "function", "applied"), _Known(self, "condition", "integer", "real", "definition", "free")

    def add(self, fact: Fact) -> None:
        fact = fact._replace(depth=self.depth, order=fact.order or next(_ORDER))
        if fact.let:
            olds = tuple(self.about(fact.name))
            is_again = any(old.let for old in olds)  # What was derived from the old value ends with it.
            self.remove(
                [f for f in olds if f.let or f.kind in ("special", "mention") or (is_again and f.mood == "claim")]
            )
        for key in self.filed_under(fact):
            same = fact.kind, fact.name, fact.node and shape(fact.node)
            olds = self.facts.get(key, ())
            twin = next((old for old in olds if (old.kind, old.name, old.node and shape(old.node)) == same), None)
            if twin is not None and (twin.firm or not fact.firm):
                continue
            found = (*(old for old in olds if old is not twin), fact)
            # A name about which too much has been said is never refuted.
            crowded = Fact("special", key, line=fact.line)
            self.facts[key] = found if len(found) <= MOST_FACTS else (*sorted(found, key=lambda f: f.firm)[2:], crowded)

    def note_functions(self, nodes: Sequence[Node]) -> None:
        """Once N(t) has been seen, N(t + 1) is no product. A letter that also stands alone may be a factor."""
        functions, scalars = self.known_names()
        alone = {part.text for part in walk(*nodes) if part.kind == "name"}
        for name in sorted({part.text for part in walk(*nodes) if part.kind == "use"} - alone):
            if name not in functions and name not in scalars and not name.endswith("_"):
                self.add(Fact("applied", name))

    def remove(self, facts: Sequence[Fact], soften: bool = False) -> None:
        """With `soften`, the conditions among them still bind a counterexample."""
        if self.kind == "statement":
            self.replaced += [f for f in facts if f.node and f.depth == self.depth][: MOST_FACTS - len(self.replaced)]
        for fact in facts:
            softer = (fact._replace(firm=False),) if soften and fact.kind in ("condition", "special") else ()
            for key in self.filed_under(fact):
                self.facts[key] = tuple(
                    new for old in self.facts.get(key, ()) for new in (softer if old == fact else [old])
                )

    def adopt(self, inner: Scope, with_conditions: bool) -> None:
        """What a definition or an assumption says lasts beyond it."""
        for fact in inner.every_fact():
            if fact.depth == inner.depth and (with_conditions or fact.let or fact.kind in ("function", "special")):
                self.add(fact)

    def end(self, case: Sequence[Fact]) -> None:
        """What was derived in a case ends with it."""
        start = min((fact.order for fact in case), default=math.inf)
        self.remove([*case, *(fact for fact in self.own(["claim"]) if fact.order > start)])

    def end_cases(self, otherwise: bool) -> None:
        """After "otherwise" the last case is denied. After "in general" all are over."""
        cases = self.own(("if", "for", "suppose") if otherwise or self.kind == "proof" else ("if", "for"))
        latest = max((fact.sentence for fact in cases), default=0)
        last = [fact for fact in cases if fact.sentence == latest]
        self.end(last if otherwise else [fact for fact in cases if fact.mood != "suppose" or fact in last])
        self.remove([fact for fact in self.every_fact() if fact.let and self.is_own(fact, ["if"])])
        if otherwise and len(last) == 1 and last[0].node and last[0].node.kind in RELATIONS:
            self.add(last[0]._replace(node=negated(last[0].node), mood="if"))
        elif otherwise:
            self.hedge = "it is not clear what “otherwise” denies"

    def _bearing_on(self, keys: set[str]) -> Iterator[Fact]:
        pending, seen = sorted(keys), set(keys)
        while pending:
            key = pending.pop()
            for fact in (*self.facts.get(key, ()), *(f for f in self.given if key in self.filed_under(f))):
                is_restricted = any(f.node and f.firm for f in self.about(fact.name)) if fact.let else True
                if key != key_of(fact.name) and not is_restricted:
                    continue
                yield fact
                further = self.keys(fact.node) if fact.node else set()
                if fact.let:
                    further = self.keys(fact.let.body) - set(fact.let.parameters) | {key_of(fact.name)}
                pending += sorted(further - seen)
                seen |= further

    def _from_earlier(self, key: str) -> Iterator[Fact]:
        """A variable of which nothing is said here may still mean what it did before the heading."""
        for fact in (fact for fact in self.earlier.get(key, ()) if fact.firm):
            if fact.node is not None and self.keys(fact.node) == {key}:
                yield fact._replace(firm=False)
            elif fact.node or (
                key_of(fact.name) == key and fact.kind in ("special", "object", "definition", "mention")
            ):
                yield Fact("mention", fact.name or key, line=fact.line)

    def gathered(self, claim: Node) -> list[Fact] | None:
        """The facts that bear on a claim, however indirectly. None, if they are too many."""
        found = dict.fromkeys(islice(self._bearing_on(self.keys(claim)), 10 * MOST_GATHERED))
        unspoken = self.keys(claim).difference(*map(self.filed_under, found))
        found |= dict.fromkeys(fact for key in sorted(unspoken) for fact in self._from_earlier(key))
        return sorted(found, key=lambda fact: fact.order) if len(found) <= MOST_GATHERED else None


class _Known:
    """The names that a scope knows to be of some kinds."""

    def __init__(self, scope: Scope, *kinds: str) -> None:
        self.scope, self.kinds = scope, kinds

    def __contains__(self, name: object) -> bool:
        for fact in (*self.scope.facts.get(key_of(str(name)), ()), *self.scope.given):
            is_bound = fact.node and fact.firm and fact.node.kind in ("lt", "le", "gt", "ge")
            sides = [side for side in fact.node.parts if flat_name(side)] if fact.node and is_bound else []
            kind = "function" if fact.let and fact.let.parameters and fact.name[-1] != "_" else fact.kind
            if kind in self.kinds and name in (fact.name, *map(flat_name, sides), *(side.text for side in sides)):
                return True
        return False
