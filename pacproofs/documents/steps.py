"""Each relation of a display, with the facts that bear on it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from pacproofs.documents import cues, directives
from pacproofs.documents.outline import Formula
from pacproofs.documents.prose import Clause, Recorder, is_opaque, known_names, with_moods
from pacproofs.documents.scope import Fact, Scope, symbols_in
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import Piece, Run, runs_of
from pacproofs.notation.tex.formulas import Formulas
from pacproofs.notation.tex.groups import Item, first_token, source_of, split, tokens_of
from pacproofs.notation.tex.tokens import DIRECTIVE
from pacproofs.notation.tree import Node, Unreadable, walk

LONGEST_SOURCE = 4000
_ASIDES = count(10**9)  # remarks count as later than any sentence


@dataclass(frozen=True)
class Step:
    file: str
    line: int
    latex: str  # as it stands in the file
    typeset: str = ""  # the same, with its macros written out
    title: str = ""  # of the statement or the section
    claim: Node | None = None
    skipped: str = ""
    facts: tuple[Fact, ...] = ()
    variables: frozenset[str] = frozenset()  # e or pi, if they are no constants
    doubts: tuple[str, ...] = ()  # choices between two readings
    hedge: str = ""  # why the text may not assert it
    is_chained: bool = False
    is_stated: bool = False  # by a lemma, or as an identity
    log_base: str = ""  # if the text gives one


def as_written(texts: Mapping[str, str], items: Sequence[Item]) -> str:
    tokens = list(tokens_of(items))
    if not tokens or any(token.file != tokens[0].file for token in tokens):
        return source_of(items)[:LONGEST_SOURCE]
    start, end = min(token.start for token in tokens), max(token.end for token in tokens)
    text = texts[tokens[0].file][start : min(end, start + LONGEST_SOURCE)]
    return " ".join(re.sub(r"(?<!\\)%.*", "", text).split())


def _aside(pieces: Sequence[Piece], line: int) -> tuple[list[Clause], str]:
    words, formulas = [""], list[list[Item]]()
    for piece in pieces:
        if isinstance(piece, str):
            words[-1] = " ".join(f"{words[-1]} {piece}".split())
        elif piece:
            formulas.append(piece)
            words.append("")
    clauses = [Clause(items, line, words[place], words[place + 1]) for place, items in enumerate(formulas)]
    return with_moods(clauses, "for"), " ".join(words)


class Display:
    """Reads one display in the scope of its sentence, and records there what it defines or assumes."""

    def __init__(self, clause: Clause, recorder: Recorder, texts: Mapping[str, str], last_side: list[Item]) -> None:
        assert clause.display
        self.clause, self.formula, self.recorder, self.texts = clause, clause.display, recorder, texts
        self.last_side = last_side  # for a display that begins with a relation
        self.runs = runs_of(clause.items, self.formula.environment.startswith(("multline", "dmath")))
        self.reader = Formulas(clause.items)
        self.given, self.is_skipped = list[Fact](), False
        for token in (token for token in self.formula.tokens if token.text[0] == DIRECTIVE):
            facts, skip = directives.in_comment(token.text[1:], token.file, token.line)
            self.given, self.is_skipped = self.given + facts, self.is_skipped or skip
        self.last_row = max((row for run in self.runs for row in run.rows), default=0)

    def _remarks(self, run: Run, row: int) -> Iterator[tuple[list[Piece], bool]]:
        """Those that bear on a row, each with whether it surely does."""
        for other in self.runs:
            for at, pieces in other.remarks:
                is_quantifier = (
                    isinstance(pieces[0], str) and bool(re.match(r"\W*(for|where|when|if|with|prov)", pieces[0]))
                    if pieces
                    else False
                )
                is_apart = not any(at in each.rows for each in self.runs)
                is_last = at >= self.last_row
                if other is run or at in run.rows:
                    yield (
                        pieces,
                        at <= row or (is_last and (is_quantifier or not any(isinstance(p, str) for p in pieces))),
                    )
                elif is_apart or is_last:
                    yield pieces, is_apart and (at <= row or is_last)

    def _scope(self, run: Run, row: int, line: int) -> tuple[Scope, str]:
        """With the remarks beside the line in it. Also their words."""
        scope, words = self.recorder.scope.copy(), ""
        scope.given += tuple(self.given)
        for pieces, is_firm in list(self._remarks(run, row))[-20:]:
            clauses, said = _aside(pieces, line)
            recorder = Recorder(scope, clauses, said, next(_ASIDES), is_aside=True)
            recorder.is_soft = not is_firm
            for place in range(len(clauses)):
                recorder.record(place)
            is_modular = any(item.text in symbols.ASIDES[:2] for c in clauses for item in c.items)
            words += f" {said}{' mod' * is_modular}"
            if cues.supposes_in_words(said, bool(clauses)):
                scope.hedge = f"the words {said.strip()[:60]!r} beside it were not read"
        return scope, words

    def _premises(self, place: int) -> tuple[list[Run], bool]:
        """The runs from which this one is said to follow, and whether it is only itself a premise.

        Of equivalent runs, each is checked from the one before, and the first from the last.
        """
        runs, end = self.runs, place
        if runs[place].connective in (r"\implies", r"\iff") and place:
            return [runs[place - 1]], False
        while end + 1 < len(runs) and runs[end + 1].connective == r"\iff":
            end += 1
        following = runs[place + 1].connective if place + 1 < len(runs) else ""
        if end > place or following == r"\impliedby":
            return [runs[max(end, place + 1)]], False
        return [], following == r"\implies" or runs[place].connective == r"\impliedby"

    def _hedge(self, step: Step, scope: Scope, aside: str, run: Run) -> str:
        assert step.claim
        words = f"{self.recorder.words} {aside}"
        left, right = (symbols_in(side) for side in step.claim.parts)
        is_formal = step.is_chained and left == right
        found = cues.UNASSERTED.search(words) or (None if is_formal else cues.WANTED.search(words))
        if found:
            return f"the words “{found[0]}” suggest that it is not asserted for all values".replace(
                "words", "words" if " " in found[0] else "word"
            ).replace("suggest ", "suggest " if " " in found[0] else "suggests ")
        if any(
            other.connective
            for other in self.runs
            if other is run or self._premises(self.runs.index(run)) != ([], False)
        ):
            return "it is part of an implication"
        if step.claim.kind == "ne":
            return "≠ often means that two things are not always equal"
        return scope.hedge

    def _link(self, step: Step, sides: Sequence[list[Item]], sign: str, scope: Scope) -> Step:
        reader = self.reader
        reader.functions, reader.scalars = known_names(scope)
        reader.doubts, reader.objects = [], set()
        if sign not in symbols.COMPARISONS:
            name = "A relation with a mark over it" if sign == r"\questioned" else sign
            return replace(step, skipped=f"{name} is not a comparison that can be checked.")
        try:
            parts = tuple(map(reader.side, sides[:: -1 if sign == "=:" else 1]))
        except Unreadable as error:
            return replace(step, skipped=f"It could not be read: {error.reason}.")
        for name in reader.objects:
            for each in (scope, self.recorder.scope):
                each.add(Fact("object", name, line=step.line))
        return replace(step, claim=Node(symbols.COMPARISONS[sign], parts), doubts=(*step.doubts, *reader.doubts))

    def _recorded(self, step: Step, sign: str, is_first: bool, is_premise: bool) -> Step:
        """A definition or an assumption is no claim."""
        recorder, mood, claim = self.recorder, self.clause.mood, step.claim
        if claim is None:
            return step
        is_marked = sign in (":=", "=:")
        is_meant = (
            is_marked
            or mood in cues.GIVEN
            or bool(cues.DEFINING.search(self.clause.before) and not cues.MOODS["claim"].search(self.clause.before))
        )
        let = recorder.definition(claim, "claim", is_meant) if is_first or is_marked else None
        if let is not None:
            recorder.define(let, step.line, "let" if is_meant else "claim", step.doubts)
            return replace(step, claim=None, skipped=f"It is read as giving the value of {let.name.rstrip('_')}.")
        names_it = is_marked or (mood in ("let", "where") and is_opaque(claim.parts[0]))
        is_assumed = mood == "suppose" or (is_first and claim.kind == "eq" and names_it)
        if is_assumed or is_premise:
            if is_assumed:
                recorder.add(Fact("condition", "", claim, None, step.line, "suppose", doubts=step.doubts))
            return replace(
                step, claim=None, skipped=f"It is read as {'a definition' if is_marked else 'an assumption'}."
            )
        return step

    def _leaves(self, step: Step, scope: Scope) -> None:
        """A relation that may constrain its variables must be respected by later counterexamples."""
        assert step.claim
        left, right = (scope.keys(side) for side in step.claim.parts)
        may_constrain = step.hedge or (
            not step.is_stated and left != right and (step.claim.kind == "eq" or not left & right)
        )
        if (
            may_constrain
            and not is_opaque(step.claim)
            and not any(part.kind in ("use", "slope") and not scope.definition(part.text) for part in walk(step.claim))
        ):
            self.recorder.add(Fact("condition", "", step.claim, None, step.line, "claim", firm=False))

    def _run(self, place: int, run: Run) -> Iterator[Step]:
        signs = [item for item in run.items if item.text in symbols.RELATIONS]
        sides = split(run.items, symbols.RELATIONS)
        doubts = ("A row with no sign before it is read as a factor of the last.",) * run.is_patched
        goes_on = signs and not sides[0] and bool(self.last_side)
        sides[0] = sides[0] or self.last_side
        self.last_side = sides[-1] if run.items else self.last_side
        premises, is_premise = self._premises(place)
        for at, (sign, row) in enumerate(zip(signs, run.rows, strict=True)):
            token, pair = first_token(sign), sides[at : at + 2]
            written = " ".join(as_written(self.texts, part) for part in (pair[0], [sign], pair[1])).strip()
            typeset = " ".join(source_of(part) for part in (pair[0], [sign], pair[1]))
            step = Step(token.file, token.line, written, typeset, self.recorder.scope.title, is_chained=len(signs) > 1)
            if self.is_skipped:
                yield replace(step, skipped="A comment asks to skip it.")
                continue
            borrowed = ("Its left side is read as the end of the display before.",) * bool(goes_on and not at)
            scope, aside = self._scope(run, row, token.line)
            step = self._link(replace(step, doubts=doubts + borrowed), pair, sign.text, scope)
            if step.claim is None and (self.clause.mood in cues.GIVEN or (not at and len(pair[0]) in (1, 3))):
                self.recorder.tie_all(pair[0] + pair[1] * (self.clause.mood == "suppose"), token.line)
            step = self._recorded(step, sign.text, at == 0, is_premise)
            if step.claim is None:
                yield step
                continue
            for premise in premises:
                Recorder(
                    scope, [Clause(premise.items, token.line, "", "", mood="suppose")], "", next(_ASIDES), True
                ).record(0)
            facts, is_complete = scope.gathered(step.claim)
            is_stated = scope.is_asserting or bool(cues.IDENTITY.search(f"{self.recorder.words} {aside}"))
            step = replace(step, facts=tuple(facts), variables=scope.variables, is_stated=is_stated)
            step = replace(
                step, hedge=self._hedge(step, scope, aside, run) if is_complete else "too much is said of its variables"
            )
            self._leaves(step, scope)
            yield step

    def _kept_remarks(self) -> None:
        """A definition beside a line lasts. So may the conditions of a statement, into its proof."""
        for pieces in [pieces for run in self.runs for _, pieces in run.remarks][:20]:
            clauses, said = _aside(pieces, self.clause.line)
            is_listed = self.clause.mood in cues.GIVEN or said.lstrip(", ").startswith("where")
            for clause in clauses:
                is_equation = [item.text for item in clause.items if item.text in symbols.RELATIONS] in (["="], [":="])
                if is_listed and (is_equation or self.clause.mood == "suppose") and not re.search("for|if", said):
                    Recorder(
                        self.recorder.scope, [clause._replace(mood="let")], said, self.recorder.serial, True
                    ).record(0)
                else:
                    self.recorder.scope.beside += [clause][: 20 - len(self.recorder.scope.beside)]

    def steps(self) -> list[Step]:
        found = [step for place, run in enumerate(self.runs) for step in self._run(place, run)]
        self._kept_remarks()
        return found


def unread(formula: Formula, texts: Mapping[str, str], title: str, reason: str) -> Step:
    first = next(
        (token for token in formula.tokens if symbols.SPELLINGS.get(token.text, token.text) in symbols.RELATIONS),
        formula.first,
    )
    return Step(
        first.file,
        first.line,
        as_written(texts, formula.tokens[:300]),
        "",
        title,
        skipped=f"It could not be read: {reason}.",
    )
