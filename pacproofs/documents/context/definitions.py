"""Which equations of a sentence define a name, and what becomes of its earlier value."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from pacproofs.documents.context.descriptions import described
from pacproofs.documents.context.facts import Fact, keys_of, stem_of
from pacproofs.documents.context.grammar import CLAIMS, GIVEN, STANDING, Clause
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.sentences import Reader
from pacproofs.documents.context.written import Written, subjects_of
from pacproofs.elaborate import information
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.names import name_of
from pacproofs.elaborate.relations import conjunction
from pacproofs.elaborate.types import (
    VALUE,
    types_defined,
)
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import source_of, split
from pacproofs.notation.tree import (
    RELATIONS,
    Let,
    Node,
    Unreadable,
    definition_in,
    flat_name,
    is_uninterpreted,
    number,
    substituted,
    symbols_in,
    untyped,
    variable,
)


class Definer(Reader):
    def definition(self, scope: Scope, link: Node, clause: Clause, is_meant: bool) -> Let | None:
        """What an equation defines. Unless the words say so, it does not replace an earlier definition."""
        let = definition_in(link)
        if let is None:
            return None
        old = scope.definition(let.name) or (None if let.parameters else scope.definition(stem_of(let.name)))
        if not is_meant and (let.name in CONSTANTS or (old.depth >= 0 if old else scope.determines(stem_of(let.name)))):
            return None
        if let.parameters and (
            self._is_at_a_point(scope, let, clause) or not is_meant and self._has_meaning(scope, link)
        ):
            return None
        pending, seen = symbols_in(let.body) - set(let.parameters), set[str]()
        while pending:
            seen.add(name := pending.pop())
            if (fact := scope.definition(name)) and fact.let:
                pending |= symbols_in(fact.let.body) - set(fact.let.parameters) - seen
        return None if let.name in seen else let

    def _has_meaning(self, scope: Scope, link: Node) -> bool:
        """Whether it is about a declared projection, or each side has an entropy or a divergence."""
        said = [fact.node for fact in scope.facts if fact.node and not fact.doubt]
        is_projection = any(x.text == "projection" and x.parts[0].text == untyped(link.parts[0]).text for x in said)
        are_known = all(information.written_out(side, information.sizes_of(said), ()) != side for side in link.parts)
        return not self.doubt and (is_projection or are_known)

    def _is_at_a_point(self, scope: Scope, let: Let, clause: Clause) -> bool:
        """f(x) = B gives every value if x is quantified, or if it is laid down and B has the x."""
        quantified = (self.names(self.formulas[c.place]) for c in self.quantifiers(clause) if c.mood != "if")
        if set(let.parameters) <= set[str]().union(*quantified):
            return False
        is_fixed = any(fact.depth >= 0 and fact.mood in GIVEN for x in let.parameters for fact in scope.about(x))
        if symbols_in(let.body).isdisjoint(let.parameters) and not is_uninterpreted(let.body):
            return let.is_family or is_fixed
        return is_fixed and (clause.effect == "such" or clause.mood in ("if", "case"))

    def _doubt(self, scope: Scope, let: Let, clause: Clause, old: Fact | None) -> str:
        """A definition is firm if it is laid down for a name that has none, in words that can only define."""
        if old and old.depth == scope.depth and (old.mood == "let" and not old.doubt):
            return "may restate or replace the earlier definition"
        is_restated = clause.mood in CLAIMS or scope.kind == "proof" or clause.effect == "writing"
        if old and old.depth >= 0 and old.mood in STANDING and is_restated:
            return "may restate or replace the earlier definition"
        if clause.effect == "writing" and not let.parameters and self._is_introduced(scope, let):
            return "may be claimed of a variable that has been introduced"
        values = (fact.node.parts[0] for fact in scope.about(let.name) if fact.node and fact.node.kind == "eq")
        if let.is_family and any(head.kind == "use" and not symbols_in(head.parts[0]) for head in values):
            return "may not be meant where a value was given before"
        names = symbols_in(let.body)
        if not names and any(fact.type and fact.type.kind == "random" for fact in scope.about(let.name)):
            return "may be only one of its values"
        lost = {name.partition("_")[0] for name in let.parameters if name not in names}
        if let.is_family and any(name.partition("_")[0] in lost for name in names.difference(let.parameters)):
            return "may depend on its argument through a name that is spelt otherwise"
        sets = (self.items(other) for other in self.quantifiers(clause) if let.parameters)
        if any(re.search(r"\\in(?![a-z]) ?(?![\[(]|\\\{|\\mathbb ?\{?[RNZ])", source_of(items)) for items in sets):
            return "is given only on a set"
        if let.parameters and any(described(other.words).is_open for other in self.quantifiers(clause)):
            return "is given only on a set"
        is_quantified = any(other.mood != "if" for other in self.quantifiers(clause))
        is_fixed = any(fact.depth >= 0 and fact.mood in GIVEN for x in let.parameters for fact in scope.about(x))
        is_given = any(f.is_explicit and f.sentence < self.serial and f.depth >= 0 for f in scope.about(let.name))
        is_at_a_point = (is_fixed and is_given) or any(
            name.endswith(("_star", "_0", "_hat")) for name in let.parameters
        )
        is_supposed = clause.mood not in ("let", "where", *CLAIMS) or (clause.effect == "such" and is_fixed)
        if let.is_family and not is_quantified and (is_at_a_point or is_supposed):
            return "may be meant at one point only"
        return ""

    def _is_introduced(self, scope: Scope, let: Let) -> bool:
        """Whether an earlier sentence has made its name a variable."""
        known = (fact for fact in scope.about(let.name) if fact.sentence < self.serial and fact.depth >= 0)
        return any(fact.mood in GIVEN and not fact.doubt and (fact.node or fact.is_explicit) for fact in known)

    def _domain(self, let: Let) -> list[Node]:
        """That of f: [0, 1] -> R, where the same sentence defines f."""
        for written in (each for each in self.formulas if each.is_signature and len(let.parameters) == 1):
            name, domain, *_ = split(written.items, (":", r"\to"))
            if self.names(Written(name, 0)) == {let.name} and (interval := Written(domain, 0).tree):
                tree = Node("chain", (Node("symbol", (), "x"), Node("symbol", (), r"\in"), interval))
                with suppress(Unreadable):
                    nodes = conjunction(self.resolver(Scope(), tree), tree)
                    return [substituted(node, "x", variable(let.parameters[0])) for node in nodes]
        return []

    def _bounds(self, clause: Clause, names: set[str]) -> bool:
        return self.formulas[clause.place].kind == "B" and self.names(self.formulas[clause.place]) <= names

    def range_nodes(self, scope: Scope, clause: Clause) -> list[Node]:
        """Those of a quantifier, with what its words add in "for all integers n"."""
        nodes, found = self.nodes(scope, clause)[0], described(clause.words)
        for subject in subjects_of(nodes, clause.is_plural):
            nodes += [Node("integer", (subject,))] * (found.type == "integer")
            nodes += (Node(sign, (subject, number(0))) for sign, _ in found.says if sign in RELATIONS)
            nodes += [Node("gt", (subject, number(0)))] * any(name == "natural" for name, _ in found.says)
            nodes += [Node("member", (subject,))] * (
                found.is_open or any(x not in (*RELATIONS, "natural") for x, _ in found.says)
            )
        return nodes

    def _ranges(self, scope: Scope, clause: Clause, names: set[str]) -> list[Node]:
        beside = (
            c for c in self.parse.clauses if c.mood in GIVEN and c.place > clause.place and self._bounds(c, names)
        )
        return list(self._asked_of(scope, names, dict.fromkeys((*self.quantifiers(clause), *beside))))

    def ranges_for(self, scope: Scope, names: set[str]) -> Iterator[Node]:
        """What this remark beside a definition asks of its parameters."""
        return self._asked_of(scope, names, (c for c in self.parse.clauses if c.mood in ("all", "for", "if")))

    def _asked_of(self, scope: Scope, names: set[str], clauses: Iterable[Clause]) -> Iterator[Node]:
        for clause in clauses:
            with suppress(Unreadable):
                yield from (node for node in self.range_nodes(scope, clause) if not names.isdisjoint(symbols_in(node)))

    def define(
        self, scope: Scope, let: Let, clause: Clause, latex: str, guesses: Sequence[Doubt], is_meant: bool
    ) -> None:
        old, line = scope.definition(let.name), self.formulas[clause.place].line
        if old and old.sentence == self.serial and not let.parameters:
            self.unread(line)  # as in "for n = 1 and n = 2"
        why = self._doubt(scope, let, clause, old)
        has_range = any(fact.node and fact.sentence < self.serial for fact in scope.about(let.name))
        is_instance = has_range and self._is_introduced(scope, let)
        ranges = self._ranges(scope, clause, set(let.parameters))
        ranges += [*self._domain(let), *let.domain]
        if not let.is_family or scope.is_defining:  # What is defined for a fixed n is so only in the range of n.
            fixed = (fact for x in let.parameters for fact in scope.about(x) if fact.depth == scope.depth)
            fixed = (f for f in fixed if f.mood == "let" and f.sentence == self.serial - 1 and not f.doubt)
            ranges += (fact.node for fact in fixed if fact.node and fact.keys <= {*let.parameters})
        whole = (node.parts[0] for node in ranges if node.kind == "integer" and let.is_family)
        ranges += [Node("eq", (Node("call", (x,), "floor"), x)) for x in whole if flat_name(x) in let.parameters]
        let = let._replace(domain=tuple(node for node in ranges if node.kind in RELATIONS))
        is_another_case = (
            old
            and old.let
            and old.let.parameters
            and old.depth == scope.depth
            and (let.domain or old.sentence == self.serial)
        )

        def changed(fact: Fact) -> Fact | None:
            if old and fact.let and fact.name != let.name and fact.sentence < self.serial:
                return fact.carried() if let.name in symbols_in(fact.let.body) - set(fact.let.parameters) else fact
            if fact.let and fact.let.parameters and fact.name == stem_of(let.name) != let.name:
                return fact.carried()  # One of its entries now has another value.
            if fact.sentence == self.serial and not fact.let or let.name not in fact.keys:
                return fact
            if fact.kind == "condition":
                return None if fact.doubt else fact.carried() if is_meant and clause.mood in STANDING else fact
            # A value for one sentence leaves the variable as it was afterwards.
            return (
                fact
                if fact.name.removesuffix(VALUE) != let.name
                or (not fact.let and (clause.mood not in STANDING or self.doubt))
                else None
            )

        scope.change(changed)
        for name, found in types_defined(let, line).items():
            if found.kind != "real" or name not in scope.types:
                self.add(
                    scope,
                    Fact("type", name, type=found if found.kind != "real" else found._replace(kind="value")),
                    clause,
                )
        if is_another_case and old and old.let and (old.let.domain or not let.domain):
            self.remark(scope, {let.name}, clause)
            return
        mood = ("let" if clause.mood in (*CLAIMS, "where") else clause.mood) if is_meant else clause.mood
        # "Let n = 1" picks a case, if n has a range.
        is_case = mood == "let" and (is_instance or (not symbols_in(let.body) and not let.parameters and has_range))
        mood = "case" if is_case else mood
        fact = Fact("definition", let.name, let=let, latex=latex, guesses=tuple(guesses), mood=mood)
        fact = fact._replace(is_rival=old is not None and old.depth == scope.depth and mood != "let")
        if why:
            fact = fact._replace(line=line).doubted("claimed", why)
        # With "if" before it, a definition is one case of several.
        ranged = set[str]().union(*(old.keys for old in self.before if old.node and not old.doubt and old.depth >= 0))
        narrowing = (c for c in self.quantifiers(clause) if c.mood == "for" and not let.parameters)
        is_conditional = any(other.mood == "if" for other in self.quantifiers(clause)) and not let.domain
        is_conditional |= any(not ranged.isdisjoint(self.names(self.formulas[other.place])) for other in narrowing)
        self.add(scope, fact._replace(mood="if") if is_conditional and mood == "let" else fact, clause)

    def unsettle(self, scope: Scope, clause: Clause) -> None:
        """A name that is introduced or assigned again, in whatever way, may have lost its value."""
        written = self.formulas[clause.place]
        left = Written(split(written.items, symbols.RELATIONS)[0], written.line)
        is_assigned = any(item.text in ("=", ":=", r"\gets", r"\leftarrow") for item in written.items)
        if clause.mood in GIVEN and (is_assigned or written.kind == "N") and left.kind in "NS" or not left.tree:
            names = self.names(left)
            scope.change(lambda fact: fact.carried() if fact.let and fact.name in names else fact)
            if is_assigned and clause.mood == "let" and clause.effect != "such":
                self.update(scope, left, Written(split(written.items, symbols.RELATIONS)[-1], written.line), True)

    def update(self, scope: Scope, left: Written, right: Written, is_sure: bool) -> None:
        """After v = v + g, the definition of v may give its old value. So may all else, after v := v + g."""
        names = self.names(left) & self.names(right)
        head = left.tree and name_of(left.tree, self.conventions.twins)
        changed = names & {head.primed} if head and is_sure else set()

        def is_stale(fact: Fact) -> bool:
            is_its = fact.let is not None and not fact.let.parameters and fact.name in names
            return is_its or not changed.isdisjoint(keys_of(fact.let.body) if fact.let else fact.keys)

        scope.change(lambda fact: fact.carried() if is_stale(fact) else fact)
