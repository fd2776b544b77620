"""Where a case, a passing condition and the range of a bound variable end."""

from pacproofs.documents.context.facts import (
    Fact,
    bounds,
    is_about,
    negated,
)
from pacproofs.documents.context.grammar import CLAIMS, ENDINGS, PASSING, STANDING, Clause
from pacproofs.documents.context.laws import Generaliser
from pacproofs.documents.context.scope import Scope
from pacproofs.elaborate.types import (
    USE,
    Type,
)
from pacproofs.notation.tex.groups import source_of
from pacproofs.notation.tree import (
    RELATIONS,
    symbols_in,
    walk,
)


def _is_a_number(fact: Fact) -> bool:
    return fact.let is not None and not (fact.let.parameters or fact.reach or symbols_in(fact.let.body))


def _gives_a_range(fact: Fact) -> bool:
    return bool(fact.node or fact.type and (fact.latex or fact.mood == "let" and fact.type.kind == "real"))


class Cases(Generaliser):
    def _end_case(self, scope: Scope, clause: Clause) -> None:
        """A new supposition may take the place of one under which something has been claimed."""
        cases = (f.sentence for f in scope.facts if f.mood == clause.mood == "case" and f.depth == scope.depth)
        first = min(cases, default=self.serial)

        def changed(fact: Fact) -> Fact | None:
            if fact.let and not fact.let.parameters and first < fact.sentence < self.serial:
                return fact.carried()
            is_case = (
                fact.depth == scope.depth
                and fact.mood in ("suppose", "case", "if")
                and (fact.sentence <= scope.claims or fact.mood == "case" or not self.parse.clauses)
            )
            return (
                fact
                if not is_case or (fact.sentence == self.serial and not clause.segment)
                else None
                if fact.mood == clause.mood == "case"
                and not fact.keys.isdisjoint(self.names(self.formulas[clause.place]))
                else fact.carried()
            )

        scope.change(changed)

    def begin(self, scope: Scope) -> None:
        """After "otherwise" the last case is denied. After "in general" all are over."""
        self.before = scope.facts
        if self.parse.topic is not None:  # The text may go on to a wider claim.
            scope.change(
                lambda f: f.carried() if f.sentence <= scope.claims and not (f.reach or f.depth < scope.depth) else f
            )
        if "turning" in self.parse.effects:
            self._end_case(scope, Clause(0, "mention"))
        if not self.parse.effects.isdisjoint(("turning", "settled")):  # A number may have served as an example.
            scope.change(lambda f: f.carried() if _is_a_number(f) and f.sentence <= scope.claims else f)
        if self.parse.effects.isdisjoint(ENDINGS):
            return
        cases = [
            fact
            for fact in scope.facts
            if fact.depth == scope.depth and fact.mood in (*PASSING, "case", "suppose") and (fact.node or fact.let)
        ]
        last = [
            fact for fact in cases if fact.sentence == cases[-1].sentence and fact.mood in ("if", "case", "suppose")
        ]
        ended = last if "otherwise" in self.parse.effects else [fact for fact in cases if fact.mood != "suppose"]
        cases = cases or [fact for fact in scope.facts if fact.depth == scope.depth and not fact.reach]
        first, sentences = min((fact.sentence for fact in cases), default=self.serial), {x.sentence for x in last}
        is_typed = any(
            (f.kind == "remark" or f.type and f.type.kind == "integer") and f.sentence in sentences for f in scope.facts
        )
        cases += (fact for fact in scope.facts if fact.let and fact.sentence >= first)
        scope.change(lambda fact: None if fact in ended else fact.carried() if fact in cases else fact)
        is_plain = len(last) == 1 and last[0].node and last[0].node.kind in RELATIONS and not is_typed
        is_plain = is_plain and last[0].sentence >= self.serial - 2
        goals = (f for f in scope.facts if f.mood in CLAIMS and f.node and f.sentence == self.serial - 1)
        if is_plain and any(f.sentence > last[0].sentence and f.keys <= last[0].keys for f in goals):
            is_plain = False  # It may be this claim that is denied.
        for name in sorted(last[0].keys) if last and last[0].is_rival else ():  # The other cases are denied too.
            scope.add(Fact("role", name, mood="unknown"))
        if (
            "otherwise" in self.parse.effects
            and is_plain
            and last[0].node
            and (not last[0].doubt or last[0].doubt.code == "carried")
        ):
            scope.add(
                last[0]._replace(node=negated(last[0].node), mood="if", doubt=None, sentence=self.serial, latex="")
            )
        elif "otherwise" in self.parse.effects:
            self.unread(self.line)

    def _is_binding(self, clause: Clause) -> bool:
        """Whether it says for which values the supposition or the definition before it is meant."""
        before = next((c for c in reversed(self.parse.clauses) if c.place < clause.place and c.mood != "mention"), None)
        if before is None or clause.mood not in ("all", "for"):
            return False
        return before.mood in ("suppose", "if", "let") if clause.trails else (before.mood, clause.mood) == ("if", "all")

    def bind(self, scope: Scope, names: set[str]) -> None:
        """The range of a bound variable is that of no step. That of a subscript lasts, if it has no other."""
        said = [fact for fact in scope.facts if int(fact.sentence) == int(self.serial)]
        own = [node for fact in said if (node := fact.let.body if fact.let else fact.node)]
        is_new = not any(names & f.keys for f in self.before if f.mood == "let" and f.depth >= 0 and not f.subjects)
        if is_new and any(names & symbols_in(x) for node in own for x in walk(node) if x.kind == "entry"):
            return
        ranges = [f for f in said if f.node and f.node.kind in RELATIONS and any(bounds(f, name) for name in names)]
        others = [node for node in own if all(node is not fact.node for fact in ranges)]
        # In "y > 0 for x > 0" the range is a premise.
        used = {name.removeprefix("#") for node in others for name in symbols_in(node)}
        is_premise = names.isdisjoint(used) and not any(f.let for f in said)
        ended = set(map(id, (fact for fact in said if fact.node) if is_premise else ranges))
        scope.change(lambda fact: fact.carried() if id(fact) in ended else fact)
        for name in sorted(names.intersection(set[str]().union(*map(symbols_in, own)))):
            scope.add(Fact("bound", name))

    def finish(self, scope: Scope) -> None:
        """What held for this sentence alone becomes tentative. In a statement, a variable keeps its only range."""
        is_statement = scope.kind == "statement"
        objects = {fact.name for fact in self.before if fact.type and fact.type.kind == "matrix" and fact.depth >= 0}
        objects -= {f.name for f in scope.facts if f.type and f.type.kind == "matrix" and f.sentence == self.serial}
        is_one_case = "otherwise" in self.parse.effects or any(c.mood == "if" for c in self.parse.clauses[:1])

        def changed(fact: Fact) -> Fact | None:
            if (
                fact.let
                and (fact.mood in PASSING or fact.mood == "case" and fact.doubt and fact.doubt.code == "unread")
                and not fact.let.body.parts
                and fact.doubt
                and fact.sentence < self.serial
            ):
                return None  # A number that was only tried is forgotten after one more sentence.
            if fact.sentence == self.serial and fact.mood in PASSING and fact.type and fact.name in objects:
                return fact._replace(type=Type("other", USE))
            if fact.sentence == self.serial and is_one_case and fact.node and fact.mood in STANDING:
                return fact.carried()
            if fact.sentence == self.serial and fact.mood in PASSING:
                ranges = (old for old in self.before if _gives_a_range(old) and old.depth >= 0)
                is_only = not any(is_about(old, name) for old in ranges for name in fact.keys)
                return fact if is_statement and is_only and fact.mood in ("all", "for", "where") else fact.carried()
            return fact

        scope.change(changed)
        is_led = scope.is_assumption or "supposing" in self.parse.effects
        for clause in (c for c in self.parse.clauses if c.mood in ("all", "for") and (is_led or self._is_binding(c))):
            self.bind(scope, self.names(self.formulas[clause.place]))
        # What a passing "for all x" put aside may hold again.
        nodes = {fact.node for fact in scope.facts}
        if all(clause.mood not in STANDING for clause in self.parse.clauses) and self.parse.effects.isdisjoint(ENDINGS):
            for fact in self.before:
                if fact.kind == "condition" and fact.node not in nodes and fact.mood in STANDING and not fact.doubt:
                    scope.add(fact.carried())
        if self.doubt:
            for clause in (clause for clause in self.parse.clauses if not self.formulas[clause.place].is_display):
                written = self.formulas[clause.place]
                is_power = written.kind in "TR" and "e^" in source_of(written.items).replace("}", "")
                self.remark(scope, self.names(written) - ({"e"} if is_power else set()), clause, self.doubt)
