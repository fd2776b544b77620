"""Conditions that are meant for all values of an index or an argument."""

from collections.abc import Sequence
from contextlib import suppress

from pacproofs.documents.context.declarations import Declarer
from pacproofs.documents.context.facts import (
    EVERYWHERE,
    LAW,
    Fact,
    recursion_in,
)
from pacproofs.documents.context.grammar import STANDING, Clause
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.written import ends_of, subjects_of
from pacproofs.documents.patterns import instance
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.types import (
    COUNTING,
)
from pacproofs.notation.tree import (
    RELATIONS,
    UNINTERPRETED,
    Node,
    Unreadable,
    declared_names,
    flat_name,
    symbols_in,
    untyped,
    variable,
    walk,
)


class Generaliser(Declarer):
    def _quantified(self, scope: Scope, link: Node, clause: Clause) -> Node:
        """To suppose a_{t+1} <= a_t for all t >= 0 is more than to suppose it for one t."""
        for other in (other for other in self.quantifiers(clause) if other.trails and other.mood != "if"):
            with suppress(Unreadable):
                nodes = self.nodes(scope, other)[0]
                for index in (flat_name(subject) or "" for subject in subjects_of(nodes, False)):
                    if index not in symbols_in(link):
                        continue
                    ends = {side: end for node in nodes for side, end in ends_of(node, index)}
                    is_index = index not in symbols_in(link, False) or index in COUNTING
                    if (
                        is_index
                        and link.kind in RELATIONS
                        and all(node.kind != "member" for node in nodes)
                        and len(ends) == sum(node.kind in RELATIONS for node in nodes)
                    ):
                        link = Node(
                            "each", (link, ends.get("below", EVERYWHERE[0]), ends.get("above", EVERYWHERE[1])), index
                        )
                    elif link.kind != "each":
                        self.remark(scope, symbols_in(link) - CONSTANTS.keys(), clause)
        return link

    def is_narrowed(self, scope: Scope, link: Node, clause: Clause) -> bool:
        """Whether more is said of the range of a subscript, as in "for all t >= 1 such that b_t > 0"."""
        indices, ranged = symbols_in(link) - symbols_in(link, False), set[str]()
        for other in (other for other in self.quantifiers(clause) if other.trails):
            with suppress(Unreadable):
                nodes = self.nodes(scope, other)[0]
                bounds = [node for node in nodes if node.kind in RELATIONS or untyped(node.parts[0]).kind == "name"]
                names = set[str]().union(*(symbols_in(node, not other.is_listed) for node in bounds))
                if not ranged.isdisjoint(names):
                    return True
                ranged |= indices & names
        return False

    def _named_beside(self, scope: Scope, clause: Clause) -> set[str]:
        """What the later conditions of its sentence have outside their subscripts."""
        found = set[str]()
        for other in (c for c in self.parse.clauses if c.place > clause.place and self.formulas[c.place].kind == "B"):
            with suppress(Unreadable):
                found = found.union(*(symbols_in(node, False) for node in self.nodes(scope, other)[0]))
        return found

    def with_law(self, scope: Scope, fact: Fact, clause: Clause, beside: Sequence["Generaliser"] = ()) -> list[Fact]:
        """A condition may be meant for all values: those that its sentence names, or every step of a recursion."""
        assert fact.node
        others = [
            c
            for c in self.parse.clauses
            if c.mood in ("all", "for", "if") and c is not clause and c.place != clause.place
        ]
        is_led = scope.is_assumption or "supposing" in self.parse.effects or bool(recursion_in(fact.node))
        quantifiers = [(self, c) for c in others if (c.trails if c.place > clause.place else is_led)]
        places = {clause.place, *(other.place for _, other in quantifiers)}
        is_sure = len(places) > max(places) - min(places) and clause.mood in ("let", "suppose")
        quantifiers += ((recorder, other) for recorder in beside for other in recorder.parse.clauses)
        known = scope.facts if clause.effect == "such" else self.before
        fixed = set[str]().union(*(old.keys for old in known if old.depth >= 0 and old.mood in STANDING))
        general, nodes = set[str](), list[Node]()
        for recorder, other in quantifiers:
            try:
                found = recorder.range_nodes(scope, other)
            except Unreadable:
                return [fact.doubted("carried", "is given for values that were not read")]
            names = {flat_name(subject) or "" for subject in subjects_of(found, False)}
            is_sure &= not recorder.doubt and (other.mood == "all" or (other.mood == "for" and fixed.isdisjoint(names)))
            general, nodes = general | names, nodes + found
        indices = symbols_in(fact.node) - symbols_in(fact.node, False)
        if (head := recursion_in(fact.node)) and not general:
            general = symbols_in(head) & indices
            is_sure &= (fixed | self._named_beside(scope, clause)).isdisjoint(general)
        unknown = (part for part in walk(fact.node) if part.kind in ("use", "entry", "derivative", *UNINTERPRETED))
        if fact.node.kind not in RELATIONS or all(general.isdisjoint(symbols_in(part)) for part in unknown):
            return [fact]
        is_sure &= {node.kind for node in nodes} <= {*RELATIONS, "integer", "real", "vector", "listed", "property"}
        counts = (declared_names(nodes, "integer") | COUNTING - declared_names(nodes, "real")) & general - indices
        ranges = [node for node in nodes if node.kind in RELATIONS]
        node = Node(LAW, (fact.node, *ranges, *(Node("integer", (variable(name),)) for name in sorted(counts))))
        node = instance(node, {name: variable(f"#{name}") for name in general}, {}) or node
        law = fact._replace(node=node, line=fact.line or self.formulas[clause.place].line)
        # The prover has its own way with a condition on every entry of a sequence.
        return [
            law if is_sure else law.doubted("carried", "is read as given for all values"),
            *[fact] * (general & symbols_in(fact.node) <= indices),
        ]
