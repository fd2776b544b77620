"""The facts in force at one place in a document."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from copy import copy
from operator import is_not

from pacproofs.documents.context.facts import LAW, USER, Fact, is_about, is_law, keys_of, recursion_in, stem_of
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.types import OBJECTS, STALE, Type
from pacproofs.notation.tree import Node

ASSUMPTION = r"(\w+ )?ass(um|n?\b)|asm"  # how the title of one begins
_ASSUMING = re.compile(rf"(?i){ASSUMPTION}|hypo|cond")
MOST_FACTS = 30  # about one name
MOST_GATHERED = 200


def _weighed(found: Type, depth: int) -> Type:
    """Letters are used again, so a vector of an earlier section gives way to any sign of a number."""
    return found._replace(evidence=STALE) if depth < 0 and found.kind in OBJECTS else found


def _subject(fact: Fact) -> Node | None:
    return fact.node and fact.node.parts[0]


class Scope:
    """`kind` is section, statement, proof, aside, list or item."""

    def __init__(self, kind: str = "section", title: str = "", outer: Scope | None = None) -> None:
        self.kind = kind
        self.title: str = title or (outer.title if outer else "")
        self.level = 0  # of the title that began it, or 0 for an environment
        self.depth: int = outer.depth + 1 if outer else 0
        self.facts: tuple[Fact, ...] = outer.facts if outer else ()
        self.types: dict[str, Type] = outer.types if outer else {}
        self.blocks: tuple[int, ...] = outer.blocks if outer else ()  # the statements and proofs that it is part of
        self.postponed: range = outer.postponed if outer else range(0)  # the sentences before a proof that comes late
        self.statement: Scope | None = (
            self if kind == "statement" else outer.statement if outer and kind != "proof" else None
        )
        self.is_attached: bool = bool(outer and outer.is_attached)  # whether it is in the proof of a known statement
        self.hypotheses: list[Fact] | None = None  # of a statement: the firm facts that all its claims have
        self.supposes = ""  # the mood of a list's items, after "suppose that"
        self.outer_claims: int = max(outer.claims, outer.outer_claims) if outer else 0  # the last sentence with one
        self.claims: int = 0
        self.last_sentence = self.last_level = 0

    def copy(self) -> Scope:
        return copy(self)

    @property
    def is_asserting(self) -> bool:
        return self.statement is not None and not self.statement.title.lower().startswith(
            ("ex", "rem", "rmk", "prob", "d")
        )

    @property
    def is_defining(self) -> bool:
        return self.statement is not None and self.title.lower().startswith(("def", "dfn"))

    @property
    def is_assumption(self) -> bool:
        return self.statement is not None and bool(_ASSUMING.match(self.statement.title))

    def note_hypotheses(self, facts: Iterable[Fact]) -> None:
        """Of a statement, given the facts of one of its claims."""
        firm = [fact for fact in facts if not fact.doubt or fact.kind == "remark"]
        known = {(fact.kind, fact.name, fact.node, fact.let) for fact in firm}
        earlier = firm if self.hypotheses is None else self.hypotheses
        self.hypotheses = [fact for fact in earlier if (fact.kind, fact.name, fact.node, fact.let) in known]

    def lapse(self, goes_on: bool) -> None:
        """Once a supposition has been used, it is firm only while the text `goes_on` drawing conclusions.

        The last of several cases does not last even then, since what follows may sum them up. In a statement with no
        clear end, all that was given lapses with its paragraph.
        """

        def changed(fact: Fact) -> Fact:
            is_over = fact.sentence <= self.claims or (self.level and not self.is_asserting and self.kind != "proof")
            is_used = fact.depth == self.depth and is_over and not fact.reach
            is_supposed = fact.mood in ("suppose", "case") and not self.is_assumption
            is_loose = is_supposed or (self.kind == "statement" and self.level and not self.is_assumption)
            return fact.carried() if is_used and (fact.is_rival or (is_loose and not goes_on)) else fact

        self.change(changed)

    def about(self, name: str) -> list[Fact]:
        return [fact for fact in self.facts if name in fact.keys and is_about(fact, name)]

    def definition(self, name: str) -> Fact | None:
        return next((fact for fact in reversed(self.facts) if fact.let and fact.name == name), None)

    def determines(self, stem: str) -> bool:
        """Whether a definition or a recursion gives the entries of a sequence."""
        laws = (fact.node.parts[0] for fact in self.about(stem) if fact.node and fact.node.kind == LAW)
        return bool(self.definition(stem)) or any((head := recursion_in(law)) and head.text == stem for law in laws)

    def keep(self, facts: Iterable[Fact]) -> None:
        self.facts = tuple(facts)
        found = [(fact.name, _weighed(fact.type, fact.depth)) for fact in self.facts if fact.type]
        self.types = dict(sorted(found, key=lambda pair: pair[1].evidence))

    def change(self, change: Callable[[Fact], Fact | None]) -> None:
        """What the user gave stays."""
        changed = [fact if fact.mood == USER else change(fact) for fact in self.facts]
        if any(map(is_not, changed, self.facts)):
            self.keep(filter(None, changed))

    def add(self, fact: Fact) -> None:
        name = fact.name.removesuffix("()")
        keys = keys_of(fact.node, False) or keys_of(fact.node) if fact.node else frozenset((name, stem_of(name)))
        keys = frozenset(key for key in keys if "#" not in key)
        fact = fact._replace(
            depth=self.depth, keys=keys - (CONSTANTS.keys() - self.types.keys() if fact.node else set())
        )
        same = (
            fact.kind,
            fact.name,
            fact.node,
            fact.type and fact.type[:2],
            fact.doubt and fact.kind == "remark" and fact.doubt.only,
        )
        twins = [
            old
            for old in self.facts
            if old.keys == fact.keys and not old.let and old.mood != USER
            if (
                old.kind,
                old.name,
                old.node,
                old.type and old.type[:2],
                old.doubt and old.kind == "remark" and old.doubt.only,
            )
            == same
        ]
        if is_law(fact):  # A variable has one distribution.
            twins += [old for old in self.facts if is_law(old) and _subject(old) == _subject(fact) and old.mood != USER]
        fact = fact._replace(is_explicit=fact.is_explicit or any(old.is_explicit and old.depth >= 0 for old in twins))
        if fact.doubt and fact.node and any(not old.doubt and old.node == fact.node for old in twins):
            return
        related = [old for old in self.facts if old.node and old.mood != USER and not old.keys.isdisjoint(fact.keys)]
        crowded = (
            sorted(related, key=lambda old: not old.doubt)[: max(len(related) - MOST_FACTS, 0)] if fact.node else []
        )
        gone = {id(old) for old in (*twins, *crowded)}
        self.facts = (*(old for old in self.facts if id(old) not in gone), fact) if gone else (*self.facts, fact)
        if fact.type and fact.type.evidence >= self.types.get(fact.name, fact.type).evidence:
            self.types = {**self.types, fact.name: fact.type}
        for old in (old for old in crowded if not old.doubt):
            self.facts += tuple(
                Fact("role", key, line=old.line, mood="unknown", keys=frozenset([key]))
                for key in old.keys
                if not any(f.kind == "role" for f in self.about(key))
            )

    def gathered(self, *nodes: Node) -> list[Fact] | None:
        """The facts that bear on a claim, however indirectly. None, if they are too many."""
        reached, found = set[str]().union(*map(keys_of, nodes)), dict[int, Fact]()
        for _ in range(MOST_GATHERED):
            reached |= {f"{x}_" for x in reached if x in self.types and self.types[x].kind in ("vector", "matrix")}
            wholes = (x.partition("_")[0] for x in reached if stem_of(x).endswith("_"))
            reached |= {x for x in wholes if self._is_whole(x)}
            new = {at: fact for at, fact in enumerate(self.facts) if at not in found and self._bears(fact, reached)}
            if not new or len(found) > MOST_GATHERED:
                break
            found |= new
            for fact in new.values():
                if fact.let:
                    reached |= keys_of(fact.let.body) - set(fact.let.parameters) | fact.keys
                    reached |= set() if fact.let.parameters else {fact.name.partition("_")[2]}
                elif fact.node:
                    reached |= keys_of(fact.node) - CONSTANTS.keys()
        return [found[at] for at in sorted(found)] if len(found) <= MOST_GATHERED else None

    def _is_whole(self, name: str) -> bool:
        """Whether it may be the vector or the matrix that has the entries with its letter."""
        facts = [fact for fact in self.about(name) if fact.depth >= 0 and not fact.let]
        return any(fact.kind == "remark" or fact.type and fact.type.kind in ("vector", "matrix") for fact in facts)

    def _bears(self, fact: Fact, reached: set[str]) -> bool:
        """A condition on r = d/m is one on d and m. A tentative one counts only if it brings in nothing new."""
        if fact.kind == "condition" and fact.doubt and fact.depth < 0:
            return bool(fact.keys) and fact.keys <= reached
        if fact.kind == "value":
            return fact.node is not None and keys_of(fact.node.parts[0]) <= reached
        if not fact.keys.isdisjoint(reached):
            return True
        is_named = (
            fact.let and not fact.let.parameters and not fact.doubt and not reached.isdisjoint(keys_of(fact.let.body))
        )
        said = (other for other in self.about(fact.name) if other.node) if is_named else ()
        return any(not other.doubt or other.sentence == fact.sentence for other in said)
