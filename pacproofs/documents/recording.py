"""What one sentence says of its variables, put into a scope as facts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from pacproofs.documents import cues
from pacproofs.documents.clauses import Clause, is_range, letters_of
from pacproofs.documents.descriptions import described, descriptions, subjects_of
from pacproofs.documents.facts import Fact, as_equation, is_opaque, key_of, negated, symbols_in, variable_in
from pacproofs.documents.scope import Scope
from pacproofs.documents.superseding import make_way
from pacproofs.notation.building import CONSTANTS
from pacproofs.notation.tex.cursor import letter_of
from pacproofs.notation.tex.displays import has_relation
from pacproofs.notation.tex.formulas import Formulas
from pacproofs.notation.tex.groups import Item, source_of, split
from pacproofs.notation.tex.relations import conjunction
from pacproofs.notation.tex.tokens import Token
from pacproofs.notation.tree import (
    DECLARATIONS,
    RELATIONS,
    Let,
    Node,
    Unreadable,
    declared_names,
    definition_in,
    flat_name,
    walk,
)

_OF_LIMITS = (r"\to", r"\ll", r"\gg", r"\approx", r"\sim", r"\downarrow", r"\uparrow")


def _is_bound(link: Node) -> bool:
    pairs = (link.parts, link.parts[::-1]) if link.kind in RELATIONS and link.kind != "eq" else ()
    return link.kind == "each" or any(variable_in(a) and variable_in(a) not in symbols_in(b) for a, b in pairs)


class Recorder:
    """`serial` tells the sentence from others. While `is_soft`, nothing that is recorded is a condition of a proof."""

    def __init__(
        self, scope: Scope, clauses: Sequence[Clause], words: str, serial: int, is_aside: bool = False
    ) -> None:
        self.scope, self.clauses, self.words, self.serial = scope, clauses, words, serial
        self.is_aside, self.is_soft, self.descriptions = is_aside, False, descriptions(clauses)
        self.has_display = is_aside or any(clause.display for clause in clauses)
        has_claim = any(clause.mood == "claim" and has_relation(clause.items) for clause in clauses)
        # The conditions of a claim in the running text are not those of the next display.
        self.is_remark = has_claim and not self.has_display and scope.kind != "statement"
        self.is_dismissed = not self.has_display and bool(cues.DISMISSED.search(words))
        self.first_passing = next((at for at, c in enumerate(clauses) if c.mood in cues.PASSING), len(clauses))
        self._before, self.added = dict(scope.facts), list[Fact]()
        self._brief = set[str]()  # the names about which this sentence speaks for itself alone

    def add(self, fact: Fact) -> None:
        fact = fact._replace(sentence=self.serial, firm=fact.firm and not self.is_soft)
        if fact.firm or fact.kind in ("condition", "special"):
            self.added.append(fact)
            self.scope.add(fact)

    def tie(self, items: Sequence[Item], line: int) -> None:
        """Something that was not read restricts these variables."""
        for name in sorted(set(letters_of(items)) - CONSTANTS.keys()):
            self.add(Fact("special", name, line=line))

    def entangle(self, relation: Node, line: int) -> None:
        """Through what has no meaning here, a relation may tie its variables to each other."""
        if is_opaque(relation) or any(p.kind == "use" and not self.scope.definition(p.text) for p in walk(relation)):
            for name in sorted(symbols_in(relation) - CONSTANTS.keys()):
                self.add(Fact("entangled", name, line=line))

    def record_all(self, places: Iterable[int] | None = None, softly: bool = False) -> None:
        self.is_soft = softly
        for place in range(len(self.clauses)) if places is None else places:
            self.record(place)
        self.is_soft = False

    def finish(self) -> None:
        """Take back what held for this sentence alone. A value may still have been meant for the next."""
        if self._brief:
            self.scope.facts = self._before
            for fact in self.added:
                if self._brief.isdisjoint({fact.name} | (symbols_in(fact.node) if fact.node else set())):
                    self.scope.add(fact)
                elif fact.let and self.has_display:
                    self.scope.add(as_equation(fact.let, fact.line))

    def definition(self, link: Node, is_meant: bool) -> Let | None:
        """What an equation defines. Unless the words say so, it does not replace an earlier definition."""
        let = definition_in(link)
        if let is None or (not is_meant and (let.name in CONSTANTS or self.scope.definition(let.name))):
            return None
        if link.parts[0].kind == "use" and self._is_at_a_point(let):
            return None
        pending, seen = symbols_in(let.body) - set(let.parameters), set[str]()
        while pending:
            seen.add(name := pending.pop())
            if (fact := self.scope.definition(name)) and fact.let:
                pending |= symbols_in(fact.let.body) - set(fact.let.parameters) - seen
        return None if let.name in seen else let

    def _is_at_a_point(self, let: Let) -> bool:
        """In "f(a) = 0" or "let a be such that f(a) = a", a is one number and f is not defined."""
        for last, clause in pairwise(self.clauses):
            is_this = source_of(clause.items).lstrip("\\").startswith(let.name) and has_relation(clause.items)
            letters = set(letters_of(last.items))
            is_of_point = let.name not in letters and not letters.isdisjoint(let.parameters)
            if is_this and is_of_point and cues.SOLVING.search(clause.before):
                return True
        is_constant = symbols_in(let.body).isdisjoint(let.parameters) and not is_opaque(let.body)
        return is_constant and not self._is_another_case(let)

    def _is_another_case(self, let: Let) -> bool:
        """Whether a function that has just been defined is now given its values elsewhere."""
        old = self.scope.definition(let.name)
        if old is None or not let.parameters or old.depth != self.scope.depth:
            return False
        is_narrowed = self.first_passing < len(self.clauses) or bool(cues.OTHERWISE.search(self.words))
        is_defining = bool(cues.MOODS["let"].search(self.words))
        return old.sentence == self.serial or (old.sentence >= self.serial - 2 and is_narrowed and is_defining)

    def is_value(self, let: Let) -> bool:
        return not let.parameters and not self.scope.keys(let.body) and not is_opaque(let.body)

    def define(self, let: Let, line: int, mood: str, doubts: tuple[str, ...]) -> None:
        """A number that is only claimed for a variable, as a root or an optimum is, does not define it."""
        old = self.scope.definition(let.name)
        if old and self._is_another_case(let):
            self.scope.remove([old])
            self.add(Fact("function", let.name, line=line))
        elif not let.parameters and (self.is_soft or (mood == "claim" and self.is_value(let))):
            self.add(as_equation(let, line))
        else:
            self.scope.variables |= {let.name} & CONSTANTS.keys()
            self.add(Fact("definition", let.name, let=let, line=line, mood=mood, doubts=doubts))

    def _defines(self, link: Node, clause: Clause, doubts: tuple[str, ...]) -> bool:
        """Whether an equation has been dealt with, and so is no condition."""
        is_marked = any(item.text in (":=", "=:") for item in clause.items)
        mood, name = "let" if is_marked and clause.mood == "claim" else clause.mood, flat_name(link.parts[0])
        if (let := self.definition(link, mood in cues.GIVEN)) is None:
            return mood in ("setting", "where") and name in symbols_in(link.parts[1])  # "Lemma 1 with x = 2x"
        is_title = (
            mood == "if" and clause is self.clauses[-1] and not clause.after.strip(":) ") and not self.has_display
        )
        is_case = mood in ("if", "for") and not let.parameters and not is_title
        if is_case or (self.is_value(let) and (mood in ("setting", "since") or clause.before.endswith("with"))):
            self._brief.add(let.name)
        if clause.is_local and not let.parameters and (self.is_value(let) or mood != "where"):
            self.add(as_equation(let, clause.line))
        else:
            self.define(let, clause.line, mood, doubts)
        return True

    def _without_definition(self, links: list[Node], clause: Clause, doubts: tuple[str, ...]) -> list[Node]:
        """Of 0 < r = d/m the equation defines r. Of m = E[X] = np, the side that can be read does."""
        first, second, *_ = [*(link for link in links if link.kind == "eq"), None, None]
        if first is None:
            return links
        is_better = second is not None and second.parts[0] is first.parts[1] and is_opaque(first.parts[1])
        equation = first._replace(parts=(first.parts[0], second.parts[1])) if second and is_better else first
        return [link for link in links if link is not first] if self._defines(equation, clause, doubts) else links

    def _unread(self, place: int) -> None:
        clause, last = self.clauses[place], self.clauses[place - 1]
        items = clause.items
        if len(items) > 2 and items[1].text == ":" and (name := letter_of(items[0])):
            self.add(Fact("function", name, line=clause.line))
        elif has_relation(items):
            if clause.mood != "claim" or any(item.text in _OF_LIMITS for item in items):
                self.tie(split(items, (r"\sim", r"\in"))[0], clause.line)
        elif is_range(items) and re.search(r"\b(on|in|over|range|interval)$", clause.before, re.IGNORECASE):
            # After "f(x) = ..." it is the range of x.
            argument = re.match(r"\\?[A-Za-z]+\((\\?[A-Za-z]+)\):?=", source_of(last.items)) if place else None
            if argument:
                member = Clause([Token(argument[1]), Token(r"\in"), *items], clause.line, "", "", mood="for")
                Recorder(self.scope, [member], "", self.serial).record_all()
            else:
                self.scope.hedge = f"it is not clear what lies in {source_of(items)[:40]} (line {clause.line})"
        elif self.descriptions[place]:
            self.tie(items, clause.line)

    def _conditions(self, links: list[Node], place: int, is_firm: bool, doubts: tuple[str, ...]) -> Iterator[Fact]:
        clause = self.clauses[place]
        fact = Fact("condition", line=clause.line, mood=clause.mood)
        if self.is_dismissed and self._is_passing(place):
            # After "if x > 1 there is nothing to prove", x <= 1.
            if len(links) == 1 and links[0].kind in RELATIONS and links[0].kind != "eq":
                yield fact._replace(node=negated(links[0]), mood="since", firm=self.scope.kind == "proof")
            return
        for link in links if clause.mood == "claim" else ():
            self.entangle(link, clause.line)
        for link in (link for link in links if clause.mood != "claim" or not is_opaque(link)):
            firm = is_firm and (clause.mood not in ("claim", "since") or (clause.mood == "since" and _is_bound(link)))
            yield fact._replace(node=link, firm=firm, doubts=doubts * firm)

    def _is_passing(self, place: int) -> bool:
        mood = self.clauses[place].mood
        return mood in cues.PASSING or (mood in ("where", "suppose") and self.first_passing < place)

    def record(self, place: int) -> None:
        clause = self.clauses[place]
        items = [item for item in clause.items if item.text != r"\exists"]
        if clause.mood == "example":
            self.tie(items if cues.EXCEPTING.search(clause.before) else (), clause.line)
            return
        reader = Formulas(items, *self.scope.known_names())
        try:
            nodes = conjunction(reader, items)
        except Unreadable:
            self._unread(place)
            return
        for name in sorted(reader.objects):
            self.add(Fact("object", name, line=clause.line))
        self.scope.note_functions(nodes)
        self._record(nodes, place, tuple(doubt for doubt in reader.doubts if not doubt.startswith("Both ")))

    def _record(self, nodes: list[Node], place: int, doubts: tuple[str, ...]) -> None:
        clause, words = self.clauses[place], self.descriptions[place]
        is_either = "or" in (*clause.before.split()[-2:], *clause.after.split()[:2])
        is_local = clause.is_local and (self.scope.kind != "statement" or self.has_display or is_either)
        is_firm = not is_local and not (self._is_passing(place) and (self.is_remark or self.is_dismissed))
        introduces = is_firm and clause.mood not in ("claim", "since")
        written = [node for node in nodes if node.kind not in DECLARATIONS]
        links = self._without_definition(written, clause, doubts)
        subjects = subjects_of(nodes, words) if words or len(links) == len(written) else []
        facts = [
            Fact("special" if node.kind == "member" else node.kind, name, line=clause.line, mood=clause.mood)
            for node in nodes
            if node.kind in DECLARATIONS and node.kind != "listed" and is_firm and clause.mood != "claim"
            for name in sorted(declared_names([node], node.kind))
        ]
        facts += self._conditions(links, place, is_firm, doubts)
        for fact in (fact for subject in subjects for fact in described(subject, words, clause)):
            facts += [fact] * (introduces or fact.kind in ("mention", "special", "function", "object"))
        for name in (flat_name(subject) or "" for subject in subjects if introduces and not self.is_soft):
            if all(symbols_in(link) == {name} for link in links) and not cues.THE_CONSTANT.search(self.words):
                self.scope.variables |= {name} & CONSTANTS.keys()
            own = [f._replace(sentence=self.serial) for f in facts if f.node or key_of(f.name) == key_of(name)]
            is_added = bool(cues.ADDING.search(self.words))
            if own and make_way(self.scope, name, own, clause.mood, is_added, self.is_aside):
                self._brief.add(name)
        for fact in facts:
            self.add(fact)
        if place and clause.mood in ("all", "some") and not re.search(r",|and|then|let", clause.before):
            self._quantified_premise(self.clauses[place - 1], subjects)

    def _quantified_premise(self, premise: Clause, subjects: Sequence[Node]) -> None:
        """To suppose that a < b + t for all t > 0 is more than to suppose it for one t."""
        is_about = not set(letters_of(premise.items)).isdisjoint(map(flat_name, subjects))
        defines = premise.mood in ("let", "where") and re.match(r"[^=]*\([^=()]*\):?=", source_of(premise.items))
        if premise.mood in cues.GIVEN and has_relation(premise.items) and is_about and not defines:
            self.tie(premise.items, premise.line)
