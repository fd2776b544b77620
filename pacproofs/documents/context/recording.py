"""What the clauses of one sentence say of their variables, put into a scope as facts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pacproofs.documents.context.cases import Cases
from pacproofs.documents.context.descriptions import described
from pacproofs.documents.context.facts import (
    LAW,
    Fact,
    is_property,
    keys_of,
    recursion_in,
    rising,
    stem_of,
)
from pacproofs.documents.context.grammar import CLAIMS, GIVEN, STANDING, Clause
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.shadowing import make_way
from pacproofs.documents.context.written import Written, ends_of, subjects_of
from pacproofs.elaborate import information
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.names import name_of, names_in
from pacproofs.elaborate.theories.roles import key_of, wholes_of
from pacproofs.elaborate.types import (
    DECLARED,
    OBJECTS,
    Type,
    object_type,
    types_declared,
)
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import source_of, split
from pacproofs.notation.tex.unambiguous import unlisted_in
from pacproofs.notation.tree import (
    BINDERS,
    DECLARATIONS,
    RELATIONS,
    Node,
    Unreadable,
    declared_names,
    first_reading,
    flat_name,
    is_uninterpreted,
    symbols_in,
    variable,
    walk,
)

_NARROWING = frozenset(("<", ">", r"\le", r"\ge", r"\ne", "=", r"\in"))


def _is_beyond_numbers(fact: Fact, scope: Scope) -> bool:
    """Whether a condition is about a vector, a function or a random variable, and says more than its type."""
    assert fact.node
    if fact.node.kind == "property":
        return fact.node.text not in ("shape", "random", "event", "constant")
    is_random = any(scope.types[key].kind == "random" for key in fact.keys if key in scope.types)
    return is_random or is_uninterpreted(fact.node) or fact.node.kind in ("each", LAW)


def _bounding(subjects: Sequence[Node], links: Sequence[Node], scope: Scope) -> list[Node]:
    """Those that may only bound the others, as x does in "for all integers k <= x"."""
    sides = [link.parts for link in links if link.kind in RELATIONS and all(part in subjects for part in link.parts)]
    known = [x for x in subjects if any(fact.depth >= 0 for fact in scope.about(flat_name(x) or ""))]
    found = [x for x in known if any(x in pair and (x == pair[1] or pair[1] not in known) for pair in sides)]
    last = [right for _, right in sides if all(right != left for left, _ in sides)]
    return [*found, *(x for x in last if last.count(x) > 1 or x.text in (*symbols.LETTERS.values(), *"xyz"))]


def _is_of_declared_vectors(body: Node, stem: str, scope: Scope) -> bool:
    """Whether a recursion makes a vector of a sequence that has no declared type."""
    parts = (part for part in walk(body) if part.kind == "object" and key_of(part) != stem)
    keys = [key_of(part.parts[0] if part.text.endswith("gradient") else part) for part in parts]
    declared = {name for name, found in scope.types.items() if found.evidence == DECLARED}
    return object_type(body) == "vector" and bool(keys) and declared.issuperset(keys) and stem not in declared


def _applied_constants(written: Written) -> set[str]:
    uses = (x for x in walk(written.tree) if x.kind == "apply") if written.tree else ()
    heads = (name_of(x.parts[0]) for x in uses if [part.kind for part in x.parts[1].parts] == ["symbol"])
    return {head.stem for head in heads if head} & CONSTANTS.keys()


def _says(fact: Fact) -> bool:
    return fact.node is not None or (fact.type is not None and fact.type.kind == "integer")


class Recorder(Cases):
    def record(self, scope: Scope, clause: Clause) -> None:
        written = self.formulas[clause.place]
        if clause.mood == "mention" and written.kind == "N":  # What is called something is no constant.
            self.remark(scope, self.names(written) & CONSTANTS.keys(), clause)
        if clause.mood == "mention" and "settled" in self.parse.effects:  # What follows may be for the other cases.
            for name in sorted(self.names(written)):
                scope.add(Fact("role", name, mood="named", is_rival=True))
        if clause.mood in GIVEN and not written.defines_a_function:  # π(s) is a policy, and e(t) an error.
            self.remark(scope, _applied_constants(written), clause)
        if clause.mood != "mention":
            self._introduce(scope, clause)
        try:
            if clause.mood == "mention" or self.signature(scope, clause) or self.of_expression(scope, clause):
                return
        except Unreadable:
            self.remark(scope, self.names(written) - CONSTANTS.keys(), clause)
            return
        if self._is_anothers_range(clause):
            self._record_carried(scope, clause)
            return
        self._record(scope, clause)
        if self._is_binding(clause):
            self.bind(scope, self.names(written))

    def _introduce(self, scope: Scope, clause: Clause) -> None:
        """A name that is introduced again may be another thing, so all that was said of it becomes tentative."""
        written = self.formulas[clause.place]
        sides = split(written.items, (*symbols.RELATIONS, ":"))
        has_no_bound = not any(item.text in symbols.COMPARISONS for item in written.items)
        is_equation = any(item.text in ("=", ":=") for item in written.items)
        if clause.adds or clause.effect == "such" or clause.mood not in GIVEN:
            return
        parts = (Written(side, 0) for side in (sides[:1] if has_no_bound else sides))
        names = set[str]().union(*(self.names(part) for part in parts if part.kind == "N" and part.tree))
        names = {
            name for name in names if not any(other != name and other[-1] == "_" for other in names) or name[-1] == "_"
        }
        entries = tuple(name + "_" for name in (x.removesuffix("_bold") for x in names) if "_" not in name)
        is_naming = written.defines_a_function or (clause.mood == "let" and (has_no_bound or is_equation or names))
        mentioned = set() if is_naming else self.names(written)
        is_anew = has_no_bound and clause.mood in ("let", "all", "for") and not self._is_anothers(clause)
        is_bounded = clause.mood not in ("suppose", "case") or scope.kind == "statement"
        # Only a plain bound surely narrows a variable. With a type, an equation or a set it may be taken anew.
        signs = {item.text for item in written.items} & {*symbols.RELATIONS, ":"}
        is_plain = written.kind == "B" and signs <= _NARROWING and not described(clause.words).type
        is_plain &= bool(names) or not has_no_bound
        is_plain &= not (scope.kind == "statement" and clause.mood == "all")
        retaken = set() if is_plain or clause.trails or (is_naming and is_equation) else self.names(written)
        retaken = names if written.is_signature else retaken - CONSTANTS.keys()
        objects = [name for name, found in scope.types.items() if found.kind in OBJECTS]
        names, retaken, mentioned = (each | wholes_of(each, objects) for each in (names, retaken, mentioned))

        def changed(fact: Fact) -> Fact:
            if fact.sentence >= int(self.serial) or (fact.reach and written.kind == "N" and not clause.names_it):
                return fact
            is_defined = is_bounded and not has_no_bound and fact.let and fact.name in names and not is_equation
            is_defined = is_defined or (
                fact.let and not fact.let.parameters and fact.name in mentioned and fact.sentence <= scope.claims
            )
            is_its = not names.isdisjoint(fact.keys) or any(stem_of(key) in entries for key in fact.keys)
            # Only numbers can show that a new condition narrows an old one.
            is_used = fact.sentence <= scope.claims and fact.node and not mentioned.isdisjoint(fact.keys)
            is_rivalled = is_used and _is_beyond_numbers(fact, scope) and not clause.trails and not fact.reach
            is_rivalled = is_rivalled or (
                {fact.mood, clause.mood} <= {"all", "for"} and is_used and not clause.is_listed
            )
            is_over = fact.sentence <= (scope.claims or scope.outer_claims * (scope.kind == "statement"))
            is_over = is_over and not fact.reach and not retaken.isdisjoint(fact.keys)
            is_rivalled = is_rivalled or (
                is_over and (written.kind != "R" or has_no_bound or fact.node and len(fact.keys) > 1)
            )
            return fact.carried() if is_defined or is_rivalled or (is_anew and is_its) else fact

        scope.change(changed)

    def _is_anothers(self, clause: Clause) -> bool:
        return clause.trails and any(c.mood in STANDING and c.place < clause.place for c in self.parse.clauses)

    def _is_anothers_range(self, clause: Clause) -> bool:
        """In "let f(x) = B for x > 0" the range is that of f, and of no step. That of a subscript lasts."""
        earlier = [other for other in self.parse.clauses if other.place < clause.place and other.mood != "mention"]
        if not earlier or any(other.mood == "claim" for other in earlier) or self.formulas[clause.place].kind != "B":
            return False
        names, twins = self.names(self.formulas[clause.place]), self.conventions.twins
        trees = [tree for other in earlier if (tree := self.formulas[other.place].tree)]
        if clause.trails and clause.mood in ("all", "for"):
            indices = (index for tree in trees for name in names_in(tree, twins) for index in name.indices)
            is_step = any(other.place == self.step for other in earlier)
            return not is_step and names.isdisjoint(name.stem for index in indices for name in names_in(index, twins))
        heads = (first_reading(tree.parts[0]) for tree in trees if tree.kind == "chain" and "=" in tree.parts[1].text)
        return any(
            head.kind == "apply" and names <= {name.stem for name in names_in(head.parts[1], twins)} for head in heads
        )

    def _record_carried(self, scope: Scope, clause: Clause) -> None:
        before = scope.facts
        self._record(scope, replace(clause, adds=True))
        known = set(map(id, before))
        scope.change(lambda fact: fact if id(fact) in known or not fact.node else fact.carried())

    def _record(self, scope: Scope, clause: Clause) -> None:
        written = self.formulas[clause.place]
        try:
            self.declare_objects(scope, clause)
            nodes, tree, guesses = self.nodes(scope, clause)
        except Unreadable:
            self.remark(scope, self.names(written) - CONSTANTS.keys(), clause)
            self.unsettle(scope, clause)
            return
        links, latex = (
            [node for node in nodes if node.kind not in DECLARATIONS],
            source_of(self.items(clause)).rstrip(".,;"),
        )
        guesses = [*guesses, *unlisted_in(tree)]
        self.recorded += ((node, clause) for node in nodes)
        is_marked = any(item.text in (":=", "=:") for item in written.items)
        is_meant, equation = (
            is_marked or clause.mood in GIVEN,
            next((link for link in links if link.kind == "eq"), None),
        )
        if equation and (let := self.definition(scope, equation, clause, is_meant)):
            self.note_uses(scope, [tree], clause)
            self.define(scope, let, clause, latex, guesses, is_meant)
            if not let.parameters and (
                (said := described(clause.words)).says or said.type == "integer" or said.is_open
            ):
                self.remark(scope, symbols_in(let.body) - CONSTANTS.keys(), clause)  # "Let k = n/2 be an integer."
            # In "let 0 < r = d/m" the rest is said of r. In "let m = E[X] = np" it is a claim.
            for link in (link for link in links if link is not equation):
                self.add(
                    scope,
                    Fact("condition", node=link, latex=latex, mood="claim").doubted(
                        "claimed", "is claimed of what is being defined"
                    ),
                    clause,
                )
            return
        if clause.mood in CLAIMS:
            self.note_uses(scope, [tree], clause)
            for link in links:
                self.claim(scope, link, clause, latex)
            return
        self.unsettle(scope, clause)
        self._given(scope, clause, nodes, latex, guesses)
        self.note_uses(scope, [tree], clause)

    def _given(self, scope: Scope, clause: Clause, nodes: list[Node], latex: str, guesses: list[Doubt]) -> None:
        links, subjects = (
            [node for node in nodes if node.kind not in DECLARATIONS],
            subjects_of(nodes, clause.is_plural),
        )
        is_quantifier = (
            clause.trails
            and any(
                other.mood in STANDING and other.segment == clause.segment and other.place < clause.place
                for other in self.parse.clauses
            )
            and not any(
                other.mood in CLAIMS and other.segment == clause.segment and other.place < clause.place
                for other in self.parse.clauses
            )
        )
        mood = "let" if is_quantifier and clause.mood != "if" else clause.mood
        # To narrow the range of a variable is to pick a case.
        ranged = (old for x in subjects for old in scope.about(flat_name(x) or "") if not old.doubt and old.depth >= 0)
        if mood == "let" and not clause.reach and scope.kind != "statement":
            mood = "suppose" if any(old.sentence < self.serial and (old.node or old.latex) for old in ranged) else mood
        is_restated = clause.mood in ("let", "where", "setting") and any(
            link.kind == "eq"
            and not (clause.effect == "such" and any(map(object_type, link.parts)))
            and not recursion_in(link)
            and symbols_in(link.parts[0]) & symbols_in(link.parts[1]) - CONSTANTS.keys()
            for link in links
        )
        facts = [
            Fact("condition", node=each, latex=latex, guesses=tuple(guesses), mood=mood)
            for link in (*links, *information.entries_in(links))
            for each in dict.fromkeys((link, link if clause.trails else self._quantified(scope, link, clause)))
        ]
        if clause.mood in STANDING:
            facts = [each for fact in facts for each in self.with_law(scope, fact, clause)]
        if any(other.mood == "if" and other.trails for other in self.quantifiers(clause)) and clause.mood in STANDING:
            facts = [fact._replace(line=self.line).doubted("carried", "is supposed only in one case") for fact in facts]
        if not clause.trails and any(self.is_narrowed(scope, link, clause) for link in links):
            facts = [fact._replace(line=self.line).doubted("carried", "is given on a narrower range") for fact in facts]
        if clause.sign.endswith("between") and any(self.names(self.formulas[end]) for end in clause.ends):
            facts = [fact._replace(line=self.line).doubted("carried", "may have its ends swapped") for fact in facts]
        if is_quantifier or clause.mood in ("where", "all", "for"):
            facts = [fact._replace(subjects=frozenset(x.text for x in subjects)) for fact in facts]
        defined = {fact.name for fact in scope.facts if fact.let and fact.sentence == self.serial}
        is_restated |= clause.effect == "writing" and any(
            link.kind == "eq" and not recursion_in(link) for link in links
        )
        is_listed = clause.mood in ("all", "for") and clause.is_listed and clause.effect != "such"
        is_restated |= is_listed and any(
            symbols_in(x.parts[0]) & symbols_in(x.parts[-1]) for x in links if x.kind in RELATIONS
        )
        is_restated |= clause.mood == "let" and any(defined & symbols_in(x) for x in links if x.kind != "eq")
        if is_restated:
            facts = [f._replace(line=self.line).doubted("claimed", "may be claimed, and not supposed") for f in facts]
        whole = declared_names(nodes, "real") | declared_names(nodes, "integer") if not links else set()
        explicit = set[str]().union(*(declared_names(nodes, kind) for kind in ("real", "integer", "vector", "matrix")))
        facts += [
            Fact("type", name, type=found, latex=name * (name in whole), mood=mood, is_explicit=name in explicit)
            for name, found in types_declared(nodes).items()
        ]
        bounding = _bounding(subjects, links, scope)
        for subject in subjects:
            has_two_ends = {side for node in links for side, _ in ends_of(node, flat_name(subject) or "", True)} == {
                "below",
                "above",
            }
            try:
                found = list(self.described(scope, subject, clause, has_two_ends))
            except Unreadable:
                found = [Fact("role", subject.text, mood="unknown")]
            # A matrix that is called positive does not become a number.
            is_matrix = any(fact.name == subject.text and fact.type and fact.type.kind == "matrix" for fact in facts)
            if is_matrix and any(fact.type and fact.type.kind == "real" for fact in found):
                found = [Fact("role", subject.text, mood="unknown")]
            in_words = [fact._replace(mood=fact.mood or mood) for fact in found]
            if subject in bounding:
                facts += [
                    f._replace(line=self.line).doubted("carried", "may not be meant") for f in in_words if _says(f)
                ]
                continue
            is_object = any(
                fact.type and fact.type.kind in (*OBJECTS, "function") and fact.name[-1] != ")" for fact in in_words
            )
            facts = [
                fact
                for fact in facts
                if not is_object
                or is_property(fact)
                or (
                    subject.text not in (fact.name, *keys_of(fact.node or subject.of(), False))
                    if fact.node
                    else fact.name != subject.text
                )
            ] + in_words
        if any(
            subject.text in CONSTANTS and (clause.words or all(symbols_in(link) == {subject.text} for link in links))
            for subject in subjects
        ):
            facts[:0] = [
                Fact("type", subject.text, type=Type("real")) for subject in subjects if subject.text in CONSTANTS
            ]
        known = {rising(old.node) for old in self.before if old.node and not old.doubt and old.sentence <= scope.claims}
        if not clause.trails and not known.isdisjoint(map(rising, links)):  # Who says a bound again gives a new range.
            names = {flat_name(subject) or "" for subject in subjects_of(nodes, True)}
            scope.change(lambda f: f.carried() if f.node and f.sentence < self.serial and names & f.keys else f)
        for link, head in ((link, head) for link in links if (head := recursion_in(link))):
            scope.change(partial(self._replaced, head.text))
            if _is_of_declared_vectors(link.parts[1], head.text, scope):
                facts.append(Fact("type", head.text, type=Type("vector"), mood=mood, is_explicit=True))
        if clause.mood == "setting" or (clause.trails and clause.mood == "for"):
            facts += [
                Fact("role", flat_name(x) or "", mood="where") for x in subjects if not scope.about(flat_name(x) or "")
            ]
        if mood in ("suppose", "case", "if") and not clause.adds and not clause.is_listed:
            cases = (old for old in self.before if old.mood in ("suppose", "case", "if") and old.depth == scope.depth)
            settled = (old.name for old in self.before if old.mood == "named" and old.is_rival)
            is_one = not set[str]().union(*map(symbols_in, links)).isdisjoint(settled)
            if scope.kind != "statement" and (is_one or any(old.sentence <= scope.claims for old in cases)):
                facts = [fact._replace(is_rival=True) for fact in facts]
            self._end_case(scope, clause)
        for name in (
            name
            for subject in subjects
            for name in declared_names([Node("real", (subject,))], "real")
            if not self.doubt and subject not in bounding
        ):
            is_another = make_way(scope, name, [f for f in facts if f.node or f.name == name], clause, self.serial)
            if is_another and scope.kind != "statement":
                facts = [fact._replace(is_rival=True) for fact in facts]
        for fact in facts:
            self.add(scope, fact, clause)
            if fact.type and fact.type.kind == "integer":
                self.recorded.append((Node("integer", (variable(fact.name),)), clause))
        for name in sorted(declared_names(nodes, "listed")):
            scope.add(Fact("listed", name, sentence=self.serial, mood="every" * (clause.mood == "all")))
        convex = {f.node.parts[0].text for f in scope.facts if f.node and f.node.text == "convex set" and not f.doubt}
        placed = {node.parts[0] for node in nodes if node.text == "in" and node.parts[1].text in convex}
        nodes = [node for node in nodes if node.kind != "member" or node.parts[0] not in placed]
        members = (symbols_in(node.parts[0], False) for node in nodes if node.kind == "member")
        rationals = declared_names(nodes, "real") if r"\mathbb{Q}" in latex else set()
        self.remark(scope, declared_names(nodes, "member").union(rationals, *members), clause)

    def _replaced(self, stem: str, fact: Fact) -> Fact:
        """By a new recursion for this sequence."""
        head = fact.node and recursion_in(fact.node.parts[0] if fact.node.kind in (LAW, "each") else fact.node)
        return fact.carried() if head and head.text == stem and fact.sentence < self.serial else fact

    def claim(self, scope: Scope, link: Node, clause: Clause, latex: str, is_law: bool = False) -> None:
        """What a claim leaves for later steps. One that may constrain its variables is a tentative condition."""
        link = first_reading(link)
        unknowns = [
            part.text for part in walk(link) if part.kind in ("use", "derivative") and not scope.definition(part.text)
        ]
        if link.kind not in RELATIONS or (scope.is_asserting and clause.mood == "claim"):
            return
        left, right = (symbols_in(side) - CONSTANTS.keys() for side in link.parts)
        is_unchecked = clause.mood == "claim" and self.step != clause.place
        if is_uninterpreted(link) or unknowns:
            head = link.parts[0]
            if link.kind == "eq" and (head.kind == "use" or head.source) and head not in walk(link.parts[1]):
                scope.change(
                    lambda fact: None if fact.kind == "value" and fact.node and fact.node.parts[0] == head else fact
                )
                self.add(scope, Fact("value", node=link, latex=latex[:80]), clause)
            elif link.kind != "eq" and not unknowns and (clause.mood == "since" or is_unchecked):
                self.add(scope, Fact("condition", node=link, latex=latex), clause)
            for name in sorted(left | right):
                self.add(scope, Fact("tie", name), clause)
        elif link.kind == "eq" and all(any(part.kind in BINDERS for part in walk(side)) for side in link.parts):
            for name in sorted(left ^ right):  # As a condition, a wrong one would shield the steps that repeat it.
                self.add(scope, Fact("tie", name), clause)
        elif (
            not is_law
            and (left != right and (link.kind == "eq" or not left & right) or clause.mood == "goal" or is_unchecked)
            and left | right
        ):
            self.add(scope, Fact("condition", node=link, latex=latex), clause)

    def newly_bounded(self, scope: Scope) -> frozenset[str]:
        """The names in the bounds that the sentence claims, but for those bounds that were given before it."""
        found, given = set[str](), {rising(fact.node) for fact in self.before if fact.node and not fact.doubt}
        for clause in (c for c in self.parse.clauses if c.mood in CLAIMS and self.formulas[c.place].kind == "B"):
            with suppress(Unreadable):
                if given.issuperset(map(rising, self.nodes(scope, clause)[0])):
                    continue
            found |= self.names(self.formulas[clause.place])
        return frozenset(found)
