"""The links of one display, as steps. What it defines or assumes is recorded in the scope of its sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice

from pacproofs.documents import cues, directives
from pacproofs.documents.clauses import Clause, beside_a_line
from pacproofs.documents.facts import Fact, is_opaque, key_of, symbols_in, variable_in
from pacproofs.documents.recording import Recorder
from pacproofs.documents.scope import Scope
from pacproofs.documents.steps import Step, as_written, unread
from pacproofs.documents.superseding import overridden
from pacproofs.notation.building import CONSTANTS
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import PATCHED, Piece, Run, has_relation, runs_of
from pacproofs.notation.tex.formulas import Formulas
from pacproofs.notation.tex.groups import Group, Item, first_token, source_of, split, word_of
from pacproofs.notation.tex.relations import conjunction
from pacproofs.notation.tex.tokens import DIRECTIVE
from pacproofs.notation.tree import RELATIONS, Node, Unreadable, flat_name, walk

MOST_REMARKS = 20  # that bear on one line
LONGEST_RANGE = 6  # parts of a comparison
_ASIDES = count(10**9)  # A remark counts as later than any sentence.


@lru_cache(maxsize=16)
def _found(cue: re.Pattern[str], words: str) -> re.Match[str] | None:
    """All the steps of a sentence ask the same of it."""
    return cue.search(words)


def _quantifies(pieces: Sequence[Piece]) -> bool:
    words = [piece for piece in pieces if isinstance(piece, str)]
    return not words or bool(re.match(r"\W*(for|where|when|if|with|provided)", words[0]))


def _hides_relations(items: Sequence[Item]) -> bool:
    """As a system of equations under one brace does. The limit of a sum and the event of a probability are no steps."""
    return any(
        isinstance(item, Group)
        and item.text in ("{", r"\begin")
        and not (at and items[at - 1].text in ("_", "^"))
        and (has_relation(item.items) or _hides_relations(item.items))
        for at, item in enumerate(items)
    )


def _is_hypothesis(fact: Fact) -> bool:
    """More than the range with which a variable is introduced."""
    return fact.firm and bool(
        fact.let or (fact.node and (fact.mood in ("suppose", "if") or len(symbols_in(fact.node, False)) > 1))
    )


class Display:
    def __init__(self, clause: Clause, recorder: Recorder, texts: Mapping[str, str], last_side: list[Item]) -> None:
        assert clause.display
        self.clause, self.recorder, self.texts = clause, recorder, texts
        self.last_side = last_side  # for a display that begins with a relation
        is_one_formula = clause.display.environment.startswith(("multline", "dmath"))
        self.runs = runs_of(clause.items, is_one_formula, self._is_second_claim)
        self.rows = {row for run in self.runs for row in run.rows}
        self.reader = Formulas(clause.items)
        self.given, self.is_skipped = list[Fact](), False
        for token in (token for token in clause.display.tokens if token.text[0] == DIRECTIVE):
            facts, skip = directives.in_comment(token.text[1:], token.file, token.line)
            self.given, self.is_skipped = self.given + facts, self.is_skipped or skip

    def _is_second_claim(self, items: Sequence[Item]) -> bool:
        """A bound beside a line is no condition if its variable is defined, or has a range and is bounded at length."""
        scope = self.recorder.scope
        try:
            links = conjunction(Formulas(items, *scope.known_names()), items)
        except Unreadable:
            return False
        sides = [side for link in links for side in link.parts if link.kind in RELATIONS]
        names = [name for side in sides if (name := variable_in(side)) and name not in CONSTANTS]
        if len(sides) != 2 * len(links) or not names:
            return False
        is_long = any(link.kind != "eq" and sum(1 for _ in walk(link)) > LONGEST_RANGE for link in links)
        has_range = all(any(fact.firm and fact.node for fact in scope.about(name)) for name in names)
        is_defined = all(scope.definition(name) or scope.definition(key_of(name)) for name in names)
        return (is_defined and any(link.kind != "eq" for link in links)) or (has_range and is_long)

    def _remarks(self, run: Run, row: int) -> Iterator[tuple[list[Piece], bool]]:
        """Those that may bear on a row, each with whether it surely does."""
        last_row = max(self.rows, default=0)
        for other in self.runs:
            for at, pieces in other.remarks:
                if other is not run and at in run.rows and any(own == at for own, _ in run.remarks):
                    continue  # Each of the two has its own.
                if other is run or at in run.rows:
                    yield pieces, at <= row or (at >= last_row and _quantifies(pieces))
                elif at not in self.rows or at == last_row:
                    yield pieces, at not in self.rows and (at <= row or at > last_row)

    def _scope(self, run: Run, row: int, line: int) -> tuple[Scope, str]:
        """With the remarks beside the line in it. Also the words of the sentence and of those remarks."""
        scope, words, remarks = self.recorder.scope.copy(), self.recorder.words, list(self._remarks(run, row))
        scope.given += tuple(self.given)
        scope.hedge = "too much is said beside it" if len(remarks) > MOST_REMARKS else scope.hedge
        for pieces, is_firm in remarks[-MOST_REMARKS:]:
            clauses, said = beside_a_line(pieces, line)
            Recorder(scope, clauses, said, next(_ASIDES), is_aside=True).record_all(softly=not is_firm)
            is_modular = any(item.text.endswith("mod") for clause in clauses for item in clause.items)
            words += f" {said}{' mod' * is_modular}"
            if cues.supposed_in_words(said, bool(clauses)):
                scope.hedge = f"the words “{said.strip()[:60]}” beside it were not read"
        return scope, words

    def _premise(self, place: int) -> Run | None:
        """Of equivalent runs, each is checked from the one before, and the first from the last."""
        connectives, end = [*(run.connective for run in self.runs), ""], place
        if place and connectives[place] in (r"\implies", r"\iff"):
            return self.runs[place - 1]
        while connectives[end + 1] == r"\iff":
            end += 1
        return self.runs[max(end, place + 1)] if end > place or connectives[place + 1] == r"\impliedby" else None

    def _is_only_a_premise(self, place: int) -> bool:
        implies = place + 1 < len(self.runs) and self.runs[place + 1].connective == r"\implies"
        return self._premise(place) is None and (implies or self.runs[place].connective == r"\impliedby")

    def _hedge(self, step: Step, scope: Scope, words: str, place: int) -> str:
        assert step.claim
        left, right = map(symbols_in, step.claim.parts)
        is_algebra = step.is_chained and left == right
        if found := _found(cues.UNASSERTED, words) or (None if is_algebra else _found(cues.WANTED, words)):
            return f"“{found[0]}” suggests that it is not asserted for all values"
        if self.runs[place].connective or self._premise(place):
            return "it is part of an implication"
        if cues.SPOKEN_OF.match(self.clause.after):
            return "the sentence speaks of it, and may not assert it"
        if (found := _found(cues.APPEALING, words)) and not any(map(_is_hypothesis, step.facts)):
            return f"“{found[0]}” appeals to something that was not read"
        is_either = any(word_of(item).strip(", ") in ("or", "or else") for item in self.clause.items)
        if is_either or re.match(r"\W*or\b", self.clause.after) or re.search(r"(^|,) ?or$", self.clause.before):
            return "it is one of two alternatives"
        return "≠ often means that two things are not always equal" if step.claim.kind == "ne" else scope.hedge

    def _read(self, step: Step, sides: Sequence[list[Item]], sign: str, scope: Scope) -> Step:
        reader = self.reader
        reader.functions, reader.scalars = scope.known_names()
        reader.doubts, reader.objects = [], set()
        if sign not in symbols.COMPARISONS:
            name = "A relation with a mark over it" if sign == r"\questioned" else sign
            return replace(step, skipped=f"{name} is not a comparison that can be checked.")
        try:
            parts = tuple(map(reader.side, sides[:: -1 if sign == "=:" else 1]))
        except Unreadable as error:
            return replace(step, skipped=f"It could not be read: {error.reason}.")
        self.recorder.scope.note_functions(parts)
        for name in sorted(reader.objects):
            for each in (scope, self.recorder.scope):
                each.add(Fact("object", name, line=step.line))
        return replace(step, claim=Node(symbols.COMPARISONS[sign], parts), doubts=(*step.doubts, *reader.doubts))

    def _is_new_square(self, equation: Node, is_meant: bool) -> bool:
        """σ² = ... gives a value to a name, as σ = ... would."""
        head, body = equation.parts
        name = flat_name(head.parts[0]) if head.kind == "pow" and head.parts[1].text == "2" else None
        is_new = name is not None and name not in symbols_in(body) and name not in CONSTANTS
        return is_new and (is_meant or not any(f.node or f.let for f in self.recorder.scope.about(name or "")))

    def _is_no_claim(self, step: Step, sign: str, is_first: bool, place: int) -> str:
        """What it is instead, once that has been recorded."""
        assert step.claim
        recorder, mood, before, is_marked = self.recorder, self.clause.mood, self.clause.before, sign in (":=", "=:")
        is_announced = cues.DEFINING.search(before) and not cues.MOODS["claim"].search(before)
        is_meant = is_marked or mood in cues.GIVEN or bool(is_announced)
        if (is_first or is_marked) and (let := recorder.definition(step.claim, is_meant)):
            recorder.define(let, step.line, "let" if is_meant else "claim", step.doubts)
            return f"giving the value of {let.name.rstrip('_')}"
        names_it = is_first and sign == "=" and mood in ("let", "where") and is_opaque(step.claim.parts[0])
        recurs = is_first and sign == "=" and is_meant and step.claim.parts[0].kind == "entry"
        names_it |= is_first and sign == "=" and self._is_new_square(step.claim, is_meant)
        is_supposed = mood in ("suppose", "setting")
        if is_supposed or is_marked or names_it or recurs:
            # What is set equal to something is solved, and need not hold of the steps that follow.
            fact = Fact("condition", node=step.claim, line=step.line, mood="suppose", firm=mood != "setting")
            recorder.add(fact._replace(doubts=step.doubts))
            return "an assumption" if is_supposed else "a definition"
        if recorder.scope.is_assumption:
            recorder.add(Fact("condition", node=step.claim, line=step.line, mood="suppose", doubts=step.doubts))
            return "an assumption"
        return "a premise" * self._is_only_a_premise(place)

    def _leave_constraint(self, step: Step, scope: Scope) -> None:
        """A relation that may constrain its variables must be respected by later counterexamples."""
        assert step.claim
        left, right = map(scope.underlying, step.claim.parts)
        is_lopsided = not step.is_stated and left != right and (step.claim.kind == "eq" or not left & right)
        functions = {part.text for part in walk(step.claim) if part.kind in ("use", "slope")}
        if (step.hedge or is_lopsided) and not is_opaque(step.claim) and all(map(scope.definition, functions)):
            self.recorder.add(Fact("condition", node=step.claim, line=step.line, mood="claim", firm=False))

    def _in_context(self, step: Step, scope: Scope, words: str, place: int, is_claimed: bool = True) -> Step:
        claim = step.claim
        assert claim
        if premise := self._premise(place):
            supposed = Clause(premise.items, step.line, "", "", mood="suppose")
            Recorder(scope, [supposed], "", next(_ASIDES), is_aside=True).record_all()
        if (facts := scope.gathered(claim)) is None:
            return replace(step, claim=None, skipped="Too much is said of its variables.")
        is_quantified = any(f.sentence == self.recorder.serial and f.mood in ("all", "for") for f in facts)
        is_stated = scope.is_asserting or is_quantified or bool(_found(cues.IDENTITY, words))
        step = replace(step, facts=tuple(overridden(facts)), variables=scope.variables, is_stated=is_stated)
        step = replace(step, hedge=self._hedge(step, scope, words, place))
        if is_claimed:
            self._leave_constraint(step, scope)
            self.recorder.entangle(claim, step.line)
        return step

    def _run(self, place: int, run: Run) -> Iterator[Step]:
        signs = [item for item in run.items if item.text in symbols.RELATIONS]
        sides = split(run.items, symbols.RELATIONS)
        goes_on = bool(signs and not sides[0] and self.last_side)
        sides[0] = sides[0] or self.last_side
        self.last_side = sides[-1] if run.items else self.last_side
        for at, (sign, row) in enumerate(zip(signs, run.rows, strict=True)):
            token, pair = first_token(sign), sides[at : at + 2]
            written = " ".join(as_written(self.texts, part) for part in (pair[0], [sign], pair[1])).strip()
            typeset = " ".join(source_of(part) for part in (pair[0], [sign], pair[1]))
            title, is_chained = self.recorder.scope.title, len(signs) > 1
            step = Step(token.file, token.line, written, typeset, title, is_chained=is_chained, start=token.start)
            if self.is_skipped:
                yield replace(step, skipped="A comment asks to skip it.")
                continue
            borrowed = ("Its left side is read as the end of the display before.",) * (goes_on and not at)
            scope, words = self._scope(run, row, token.line)
            step = self._read(replace(step, doubts=(PATCHED,) * run.is_patched + borrowed), pair, sign.text, scope)
            if step.claim is None:
                # It may have defined its left side, or have been an assumption.
                if self.clause.mood in cues.GIVEN or (not at and len(pair[0]) in (1, 3)):
                    self.recorder.tie(pair[0] + pair[1] * (self.clause.mood == "suppose"), token.line)
                yield step
            elif role := self._is_no_claim(step, sign.text, at == 0, place):
                # A chain that is supposed, and a value that is solved for, may still be open to proof.
                is_open = (at < len(signs) - 1 or role == "a premise") and len(signs) > 1 and "value" not in role
                if sign.text not in (":=", "=:") and (is_open or self._premise(place)):
                    step = self._in_context(step, scope, words, place, is_claimed=False)
                    yield replace(step, skipped=f"It is read as {role}.")
                else:
                    yield replace(step, claim=None, skipped=f"It is read as {role}.")
            else:
                yield self._in_context(step, scope, words, place)

    def _keep_remarks(self) -> None:
        """A definition beside a line lasts. So may the conditions of a statement, into its proof."""
        scope, mood = self.recorder.scope, self.clause.mood
        for pieces in islice((pieces for run in self.runs for _, pieces in run.remarks), MOST_REMARKS):
            clauses, said = beside_a_line(pieces, self.clause.line)
            is_listed = (mood in cues.GIVEN or said.lstrip(", ").startswith("where")) and not re.search("for|if", said)
            for clause in (clause for clause in clauses if clause.mood != "example"):
                is_equation = [item.text for item in clause.items if item.text in symbols.RELATIONS] in (["="], [":="])
                if is_listed and (is_equation or mood == "suppose"):
                    Recorder(scope, [clause._replace(mood="let")], said, self.recorder.serial, True).record_all()
                elif len(scope.beside) < MOST_REMARKS:
                    scope.beside.append(clause)

    def steps(self) -> list[Step]:
        found = [step for place, run in enumerate(self.runs) for step in self._run(place, run)]
        self._keep_remarks()
        if not found and _hides_relations(self.clause.items):
            assert self.clause.display
            return [unread(self.clause.display, self.texts, self.recorder.scope.title, "its relations are in brackets")]
        return found
