"""What stands beside the lines of a formula: conditions, reasons and second claims."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from pacproofs.documents.context import directives, lexicon
from pacproofs.documents.context.facts import Fact, variable_in
from pacproofs.documents.context.grammar import GIVEN, Clause, parse_sentence, words_of
from pacproofs.documents.context.phrases import CLAIMED, OPEN
from pacproofs.documents.context.recording import Recorder
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.shadowing import widen
from pacproofs.documents.context.written import Written
from pacproofs.documents.source.outline import Formula
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.relations import conjunction, parse_relations
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tex.displays import Piece, Run, has_relation, runs_of
from pacproofs.notation.tex.groups import WORDS, Item, source_of, word_of
from pacproofs.notation.tex.tokens import DIRECTIVE
from pacproofs.notation.tree import (
    RELATIONS,
    Unreadable,
    walk,
)

MOST_REMARKS = 20  # that bear on one line
LONGEST_RANGE = 6  # parts of a comparison
_LISTING = frozenset(("and", "for", "all", "any", "every", "each", "where", "with", "a", "an", "in"))


def _quantifies(pieces: Sequence[Piece]) -> bool:
    words = [piece for piece in pieces if isinstance(piece, str)]
    return not words or bool(re.match(r"\W*(for|where|when|if|with|provided)", words[0]))


class Remarks:
    """`scope` has the conditions that trail the formula too. What the formula adds also goes to `outer`."""

    def __init__(
        self, formula: Formula, clause: Clause, recorder: Recorder, scope: Scope, outer: Scope, texts: Mapping[str, str]
    ) -> None:
        self.formula, self.clause, self.recorder, self.texts = formula, clause, recorder, texts
        self.scope, self.outer, self.items = scope, outer, recorder.formulas[clause.place].items
        self.runs = runs_of(self.items, formula.environment.startswith(("multline", "dmath")), self._is_second_claim)
        self._concludes = any(token.text in (r"\therefore", r"\because") for token in formula.tokens)
        self._merged = list(recorder.conventions.merged_in(formula.tokens))
        self.rows = {row for run in self.runs for row in run.rows}
        self.last_side: list[Item] = []  # for a display that begins with a relation
        self.lead = ""  # the words before it
        self.last_row: Fact | None = None
        self.skips = self.vouches = False
        for token in (token for token in formula.tokens if token.text[0] == DIRECTIVE):
            found = directives.in_comment(token.text[1:], token.file, token.line)
            self.skips, self.vouches = self.skips or found.skips, self.vouches or found.vouches
            for fact in found.facts:
                scope.add(fact)

    def _is_second_claim(self, items: Sequence[Item]) -> bool:
        """A bound beside a line is no condition if its variable is defined, or has a range and is bounded at length."""
        scope = self.scope
        try:
            links = conjunction(self.recorder.resolver(scope, tree := parse_relations(items)), tree)
        except Unreadable:
            return False
        sides = [side for link in links for side in link.parts if link.kind in RELATIONS]
        named = [side for side in sides if variable_in(side) not in (None, *CONSTANTS)]
        if len(sides) != 2 * len(links) or not named:
            return False
        is_long = any(link.kind != "eq" and sum(1 for _ in walk(link)) > LONGEST_RANGE for link in links)
        has_range = all(any(f.node and not f.doubt for f in scope.about(variable_in(side) or "")) for side in named)
        is_defined = all(scope.definition(variable_in(side) or "") or scope.definition(side.text) for side in named)
        return (is_defined and any(link.kind != "eq" for link in links)) or (has_range and is_long)

    def _remarks(self, run: Run, row: int) -> Iterator[tuple[list[Piece], bool]]:
        """Those that may bear on a row, each with whether it surely does."""
        last_row, is_alone = max(self.rows, default=0), sum(len(other.remarks) for other in self.runs) == 1
        for other in self.runs:
            for at, pieces in other.remarks:
                is_last = at >= last_row and other is self.runs[-1] and _quantifies(pieces)
                if other is run:
                    yield pieces, at <= row or (at >= last_row and _quantifies(pieces))
                elif at in run.rows and not any(own == at for own, _ in run.remarks):
                    yield pieces, is_alone and (is_last or not other.rows)
                elif at not in self.rows or (at == last_row and at not in run.rows):
                    yield pieces, at not in self.rows and is_alone and (at <= row or is_last)

    def _beside(self, pieces: Sequence[Piece], line: int, mood: str = "for") -> Recorder:
        """A remark is read like the end of a sentence. A formula alone is a condition."""
        words, formulas = [""], list[Written]()
        for piece in pieces:
            if isinstance(piece, str):
                words[-1] += " " + re.sub(r"\\\w*ref\{[^{}]*\}", " # ", piece).replace("~", " ").replace("\\ ", " ")
            elif any(item.text not in (*",.;:()", r"\quad") for item in piece):
                formulas.append(Written(piece, line))
                words.append("")
        words[-1] = words[-1].rstrip(" ,")
        state = OPEN if formulas and not words[0].strip(" ,(") else CLAIMED
        words[0] = (
            ""
            if state == OPEN
            else words[0].strip().removeprefix("(").removeprefix("and ")
            if "," not in words[0]
            else words[0].replace("and,", "")
        )
        parse = parse_sentence(
            words, "".join(formula.kind for formula in formulas), mood if state == OPEN else "claim", state
        )
        recorder = Recorder(
            self.recorder.conventions,
            formulas,
            parse,
            self.recorder.serial,
            " ".join(" … ".join(words).split())[:70] or source_of(formulas[0].items)[:70]
            if formulas or words[0]
            else "",
        )
        recorder.check(line)
        if sum(bool(re.search(r"\bfor\b(?! all)", part)) for part in words) > 1:  # A second claim may stand between.
            recorder.unread(line)
        return recorder

    def _scope(self, run: Run, row: int, line: int) -> tuple[Scope, list[Doubt]]:
        """With the remarks beside the line in it, and the doubts about them."""
        scope, remarks = self.scope.copy(), list(self._remarks(run, row))
        doubts = [Doubt("unread", "Too much is said beside it", line)] * (len(remarks) > MOST_REMARKS)
        for pieces, is_firm in remarks[-MOST_REMARKS:]:
            recorder, before = self._beside(pieces, line), set(map(id, scope.facts))
            recorder.serial += 0.5  # type: ignore[assignment]
            words = [piece for piece in pieces if isinstance(piece, str)]
            # With no word before it, a bound on a variable that has its range may be a second claim.
            known = map(scope.about, set[str]().union(*map(recorder.names, recorder.formulas)) - CONSTANTS.keys())
            is_ranged = all(any(f.depth >= 0 and not f.doubt and (f.node or f.latex) for f in own) for own in known)
            is_open = is_ranged and not words
            may_replace, is_firm = is_firm and is_open, is_firm and not is_open
            new = {name for each in recorder.formulas for name in recorder.names(each) if not scope.about(name)}
            for clause in recorder.parse.clauses:
                recorder.record(scope, replace(clause, adds=clause.adds or not is_firm))
            for name in sorted(new) if not words else ():
                scope.add(Fact("role", name, mood="where"))
            is_firm |= may_replace and widen(scope, [node for node, _ in recorder.recorded], before)
            is_citing = "#" in words_of(" ".join(words)) and not any("ref{" in piece for piece in words)
            doubts += [recorder.appeal(line)] * ("appealing" in recorder.parse.effects or is_citing)
            scope.change(lambda fact: fact if is_firm or id(fact) in before else fact.carried())  # noqa: B023
            has_term = all(not isinstance(piece, str) and not has_relation(piece) for piece in pieces)
            if recorder.doubt:
                doubts.append(recorder.doubt if is_firm or has_term else recorder.doubt._replace(only=REFUTATION))
        return scope, doubts

    def _keep_remarks(self) -> None:
        """A definition beside a line lasts, and so does what stands beside an assumption."""
        words = {word for item in self.items if item.text == WORDS for word in words_of(word_of(item))}
        is_listed = not any(run.connective for run in self.runs) and words & lexicon.FUNCTION_WORDS <= _LISTING
        for pieces in islice((pieces for run in self.runs for _, pieces in run.remarks), MOST_REMARKS):
            recorder = self._beside(pieces, self.formula.first.line, "let" if self.clause.mood in GIVEN else "for")
            for clause in recorder.parse.clauses:
                recorder.record(
                    self.outer, replace(clause, adds=True, mood="let" if self.clause.mood in GIVEN else clause.mood)
                )
            is_listed &= not recorder.doubt
            is_ranged = any(
                fact.let and fact.let.is_family and fact.sentence == recorder.serial for fact in self.outer.facts
            )
            is_ranged |= any(item.text == "(" for item in self.runs[0].items[1:2])
            if self.clause.mood in GIVEN and (is_ranged or recorder.quote.startswith("for")):
                recorder.bind(self.outer, set[str]().union(*map(recorder.names, recorder.formulas)))
            if self.clause.mood in GIVEN and re.search(r"\b(for|if|when)\b", recorder.quote):
                self.recorder.remark(
                    self.outer, self.recorder.names(Written(self.runs[0].items, 0)) - CONSTANTS.keys(), self.clause
                )

        if not is_listed and (self.clause.mood in GIVEN or self.scope.is_assumption):  # Not all of it is supposed.
            self.outer.change(lambda fact: fact.carried() if fact.sentence == self.recorder.serial else fact)
