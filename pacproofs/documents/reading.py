"""A whole document, read from top to bottom. This decides where each fact begins and ends."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pacproofs.documents import cues, directives
from pacproofs.documents.files import Sources
from pacproofs.documents.outline import Mark, Sentence, outline
from pacproofs.documents.prose import Clause, Recorder, with_moods
from pacproofs.documents.scope import Fact, Scope
from pacproofs.documents.steps import Display, Step, unread
from pacproofs.errors import InputError
from pacproofs.notation.tex.groups import Item, grouped
from pacproofs.notation.tex.macros import Macros
from pacproofs.notation.tex.symbols import RELATIONS
from pacproofs.notation.tree import Unreadable

MOST_STEPS = 5000
MOST_IN_A_DISPLAY = 300
DEEPEST = 20  # statements and proofs within each other
_LASTING = re.compile(r"def|dfn|ass|asm|notation", re.IGNORECASE)
_NUMBERED = re.compile(r"(Theorem|Lemma|Proposition|Corollary|Claim|Fact) [A-Z]?[\d.]*\d")


class _Reading:
    def __init__(self, sources: Sources, given: Sequence[Fact]) -> None:
        self.sources, self.steps = sources, list[Step]()
        self.whole = Scope()  # what holds in every section
        self.whole.given = tuple(given)
        self.scopes = [self.whole.copy()]
        self.unproved: Scope | None = None  # the last statement, until its proof
        self.named: dict[str, Scope] = {}  # statements, by label and by number
        self.item: Scope | None = None  # the scope as it was before the current item of a list
        self.last_side: list[Item] = []
        self.serial = self.item_steps = 0
        self.log_base, self.skips_next, self.lists_hypotheses = "", False, False

    @property
    def scope(self) -> Scope:
        return self.scopes[-1]

    def _close(self) -> None:
        scope = self.scopes.pop()
        self.item, self.last_side = None, []
        self.unproved = scope if scope.kind == "statement" else None
        if scope.kind == "statement" and _LASTING.match(scope.title):
            self.unproved = None
            self.scope.adopt(scope, with_conditions=not scope.title.lower().startswith("d"))

    def _close_titled(self, level: int) -> None:
        """Those that began with a title and have no end of their own."""
        while self.scope.kind != "section" and 0 < level <= self.scope.level:
            self._close()

    def _statement(self, mark: Mark) -> None:
        inside_proof = self.scope.kind == "proof" and mark.text.startswith(("Claim", "Fact"))
        while self.scope.level and not inside_proof:
            self._close()
        if 0 < mark.level < 9:
            self._leave_section()
        title = mark.text if _NUMBERED.match(mark.text) else f"{mark.text} at line {mark.token.line}"
        self._open(Scope("statement", title, self.scope), mark)
        if found := _NUMBERED.match(mark.text):
            self.named[found[0]] = self.scope

    def _proof(self, mark: Mark) -> None:
        while self.scope.level and self.scope.kind == "statement":
            self._close()
        number = _NUMBERED.search(mark.text)
        named = next((self.named[n] for n in (*mark.references, number[0] if number else "") if n in self.named), None)
        is_of_another = bool(re.match(r"(\S+ )?Proof of\b", mark.text))
        statement = named or (None if mark.references and is_of_another else self.unproved)
        if self.scope.kind == "proof" and self.scope.level and (is_of_another or not statement):
            self._close()
        if statement is None and is_of_another and 0 < mark.level < 9:
            self._heading(mark)
            return
        title = mark.text if statement is None else f"Proof of {statement.title}"
        outer, self.unproved = self.scope, None
        scope = Scope("proof", title, statement or outer)
        if statement is not None:
            for fact in (
                fact for facts in outer.facts.values() for fact in facts if fact.sentence > statement.last_sentence
            ):
                scope.add(fact)
            scope.given += tuple(fact for fact in outer.given if fact not in scope.given)
            self._inherit(statement, scope)
        self._open(scope, mark)

    def _inherit(self, statement: Scope, proof: Scope) -> None:
        """The conditions of one part of a statement hold in only one part of its proof."""
        partial = [
            f for f in statement.own(cues.GIVEN) if 0 < statement.first_display < f.sentence and f.mood in cues.PASSING
        ]
        proof.remove(partial, soften=True)
        for fact in statement.replaced:
            proof.add(fact._replace(firm=False))
        recorder = Recorder(proof, statement.beside, "", self.serial, is_aside=True)
        recorder.is_soft = statement.steps > 1
        for place in range(len(statement.beside)):
            recorder.record(place)

    def _open(self, scope: Scope, mark: Mark) -> None:
        if len(self.scopes) > DEEPEST:
            raise InputError(f"{mark.token.file}:{mark.token.line}: statements are nested more than {DEEPEST} deep")
        scope.level, self.item, self.last_side = mark.level, None, []
        self.scopes.append(scope)

    def _leave_section(self) -> None:
        if self.scope.kind == "section":
            self.scopes = [self.scope.after_heading(self.whole)]

    def _heading(self, mark: Mark) -> None:
        self._close_titled(mark.level)
        if self.scope.kind == "section":
            self._leave_section()
            self.scope.title, self.item, self.last_side = mark.text, None, []

    def _item(self) -> None:
        """The conditions of an item with a step in it end with the item. A list of hypotheses adds up."""
        if self.item is not None and len(self.steps) > self.item_steps:
            ended = self.scope.own(cues.GIVEN)
            self.scope.facts = self.item.facts
            self.scope.replaced += [fact for fact in ended if fact.sentence > self.item.last_sentence][:40]
        self.item, self.item_steps = self.scope.copy(), len(self.steps)
        self.item.last_sentence = self.serial

    def mark(self, mark: Mark) -> None:
        if mark.kind in ("statement", "proof", "heading"):
            {"statement": self._statement, "proof": self._proof, "heading": self._heading}[mark.kind](mark)
        elif mark.kind == "end" and any(scope.kind == mark.text and not scope.level for scope in self.scopes):
            while self.scope.level or self.scope.kind != mark.text:
                self._close()
            self._close()
        elif mark.kind == "qed" and self.scope.kind == "proof" and self.scope.level:
            self._close()
        elif mark.kind == "label" and self.scope.kind == "statement":
            self.named[mark.text] = self.scope
        elif mark.kind == "item":
            self._item()
            self.item = None if mark.token.text == r"\end" else self.item
        elif mark.kind == "document":
            self.whole.given = self.scope.given
            self.scopes = [self.whole.copy()]
        elif mark.kind == "directive":
            facts, skip = directives.in_comment(mark.text, mark.token.file, mark.token.line)
            self.scope.given = (*self.scope.given, *facts)[-200:]
            self.whole.given = self.whole.given if self.serial else self.scope.given  # at the top, it is for all
            self.skips_next = self.skips_next or skip

    def _clauses(self, sentence: Sentence) -> list[Clause]:
        clauses = []
        for place, formula in enumerate(sentence.formulas):
            try:
                if not formula.is_closed:
                    raise Unreadable("the display is not closed")
                items = grouped(formula.tokens)
                if sum(item.text in RELATIONS or item.text == "\\\\" for item in items) > MOST_IN_A_DISPLAY:
                    raise Unreadable(f"the display has more than {MOST_IN_A_DISPLAY} relations and rows")
            except Unreadable as error:
                items = []
                self.steps += [unread(formula, self.sources.texts, self.scope.title, error.reason)] * bool(
                    formula.environment
                )
            before, after = sentence.words[place][-400:], sentence.words[place + 1][:400]
            clauses.append(Clause(items, formula.first.line, before, after, formula if formula.environment else None))
        return with_moods(clauses, "suppose" if self.item is not None and self.lists_hypotheses else "claim")

    def _whole_sentence(self, sentence: Sentence, words: str) -> None:
        scope, line = self.scope, sentence.line
        if found := cues.LOG_BASE.search(words):
            self.log_base = {"two": "2", None: "e"}.get(found[2], found[2])
        if cues.CONTRARY.search(words) and not re.search(r"\b(a|this|is) contradiction\W*$", words):
            scope.hedge = f"line {line} begins an argument by contradiction"
        elif cues.BORROWED.search(words):
            scope.hedge = f"line {line} takes conditions from elsewhere"
        elif any(cues.supposes_in_words(part, at < len(sentence.formulas)) for at, part in enumerate(sentence.words)):
            scope.hedge = f"line {line} has a condition in words"
        if cues.OTHERWISE.search(sentence.words[0]) or cues.GENERALLY.search(sentence.words[0]):
            scope.end_case(negate=bool(cues.OTHERWISE.search(sentence.words[0])))

    def _display(self, clause: Clause, recorder: Recorder) -> None:
        display = Display(clause, recorder, self.sources.texts, self.last_side)
        display.is_skipped, self.skips_next = display.is_skipped or self.skips_next, False
        found = display.steps()
        self.steps += [replace(step, log_base=self.log_base) for step in found]
        self.last_side = display.last_side
        if claims := sum(step.claim is not None for step in found):
            self.scope.first_display = self.scope.first_display or self.serial
            self.scope.steps += claims
        if len(self.steps) > MOST_STEPS:
            raise InputError(f"{self.sources.name} has more than {MOST_STEPS} steps; review it in parts")

    def sentence(self, sentence: Sentence) -> None:
        """A display waits for the clause after it, which may give its conditions."""
        self.serial += 1
        self.scope.last_sentence = self.serial
        words = " ".join(sentence.words)[:3000]
        self._whole_sentence(sentence, words)
        first, clauses = len(self.steps), self._clauses(sentence)
        if self.item is None:
            self.lists_hypotheses = bool(cues.LISTING_HYPOTHESES.search(words))
        if not clauses:
            return
        recorder, waiting = Recorder(self.scope, clauses, words, self.serial), None
        for place, clause in enumerate(clauses):
            if waiting is not None and not _belongs(clauses, waiting, place):
                if not any(later.display for later in clauses[place : place + 12]):
                    recorder.foresee(range(place, min(place + 12, len(clauses))))
                self._display(clauses[waiting], recorder)
                waiting = None
                if clause.mood in cues.PASSING or cues.MOVING_ON.search(clause.before):
                    self.serial = recorder.serial = self.serial + 1
            if not clause.display:
                recorder.record(place)
            elif waiting is not None:
                self._display(clause, recorder)
            else:
                waiting = place
        if waiting is not None:
            self._display(clauses[waiting], recorder)
        recorder.finish()
        if len({step.file for step in self.steps[first:]}) == 1:
            self.steps[first:] = sorted(self.steps[first:], key=lambda step: step.line)


def _belongs(clauses: Sequence[Clause], display: int, place: int) -> bool:
    """Whether a clause is part of the one that trails a display, as "where x > 0" is."""
    first, clause = clauses[display + 1], clauses[place]
    begins = cues.TRAILING.match(first.before) or cues.LOOKING_BACK.match(first.before)
    if not (begins or not first.before.strip(", ")) or cues.MOVING_ON.search(clause.before):
        return False
    if clause.display:
        return clause.mood in cues.GIVEN and clauses[display].mood == "claim"
    # In "for x > 0, A, for x < 0, B" the second condition looks ahead.
    ahead = next((c for c in clauses[place : place + 4] if c.display or cues.MOVING_ON.search(c.before)), None)
    leads = display > 0 and clauses[display - 1].mood in cues.PASSING and first.mood in cues.PASSING
    return not (leads and ahead is not None and ahead.display and not cues.MOVING_ON.search(ahead.before))


def _is_english(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    foreign = len(re.findall(r"[^\W\d_\x00-\u024f]", text))
    return foreign <= max(letters / 5, 5) and (letters < 200 or len(cues.ENGLISH.findall(text)) > letters / 60)


def read_steps(sources: Sources, given: Sequence[Fact] = ()) -> list[Step]:
    macros, reading = Macros(sources.include), _Reading(sources, given)
    tokens = list(macros.expanded(sources.tokens()))
    events = list(outline(tokens, macros.theorems))
    if not _is_english(" ".join(words for event in events if isinstance(event, Sentence) for words in event.words)):
        reading.whole.hedge = reading.scope.hedge = "the words around it are not English, and were not read"
        sources.warnings.append(f"{sources.name}:1: warning: the text is not English, so its conditions may be missed")
    for event in events:
        if isinstance(event, Mark):
            reading.mark(event)
        else:
            reading.sentence(event)
    return reading.steps
