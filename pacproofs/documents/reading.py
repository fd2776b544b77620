"""A whole document, read from top to bottom. This decides where each fact begins and ends."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from pacproofs.documents import cues, directives
from pacproofs.documents.clauses import Clause, trails, with_moods
from pacproofs.documents.facts import Fact
from pacproofs.documents.files import Sources
from pacproofs.documents.links import Display
from pacproofs.documents.outline import IN_A_LINE, Formula, Mark, Sentence, outline, references_in
from pacproofs.documents.recording import Recorder
from pacproofs.documents.scope import MOST_FACTS, Scope
from pacproofs.documents.steps import Step, unread
from pacproofs.errors import InputError
from pacproofs.notation.tex.groups import Item, grouped
from pacproofs.notation.tex.macros import Macros
from pacproofs.notation.tex.symbols import RELATIONS
from pacproofs.notation.tex.tokens import Token, joined
from pacproofs.notation.tree import Unreadable

MOST_STEPS = 5000
MOST_IN_A_DISPLAY = 300
MOST_GIVEN = 200
DEEPEST = 20  # statements and proofs within each other
_QUALIFYING = (*cues.PASSING, "where", "since", "example")
_LASTING = re.compile(r"def|dfn|ass|asm|notation", re.IGNORECASE)
_NUMBERED = re.compile(r"(Theorem|Lemma|Proposition|Corollary|Claim|Fact) [A-Z]?[\d.]*\d")


class _Reading:
    def __init__(self, sources: Sources, given: Sequence[Fact], labels: Collection[str]) -> None:
        self.sources, self.steps, self.labels = sources, list[Step](), labels
        self.supposed: dict[str, set[int]] = {}  # by label, the lines of a display that defines or assumes something
        self.whole = Scope()  # what holds in every section
        self.whole.given = tuple(given)
        self.scopes = [self.whole.copy()]
        self.unproved: Scope | None = None  # the last statement, until its proof
        self.named: dict[str, Scope] = {}  # statements, by label and by number
        self.item: Scope | None = None  # the scope as it was before the current item of a list
        self.last_side: list[Item] = []
        self.serial = self.item_steps = self.first_step = 0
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
        if scope.is_assumption:  # Later sections may rest on it without a word.
            for fact in scope.own(cues.MOODS):
                self.whole.add(fact._replace(firm=False))

    def _close_titled(self, level: int) -> None:
        """Those that began with a title and have no end of their own."""
        while self.scope.kind != "section" and 0 < level <= self.scope.level:
            self._close()

    def _statement(self, mark: Mark) -> None:
        is_nested = mark.text.startswith(("Claim", "Fact")) or (not mark.level and self.scope.level < IN_A_LINE)
        while self.scope.level and not (self.scope.kind == "proof" and is_nested):
            self._close()
        if 0 < mark.level < IN_A_LINE:
            self._leave_section()
        numbered = _NUMBERED.match(mark.text)
        scope = Scope("statement", mark.text if numbered else f"{mark.text} at line {mark.token.line}", self.scope)
        # What a section's prose supposes in words is no hypothesis of its lemmas.
        scope.hedge = self.whole.hedge if self.scope.kind == "section" else scope.hedge
        self._open(scope, mark)
        if numbered:
            self.named[numbered[0]] = scope

    def _proved_by(self, mark: Mark) -> Scope | None:
        """The statement that a proof names, or else the last one, unless the title speaks of another."""
        numbered, kind = _NUMBERED.search(mark.text), re.search(r"Proof of (?:the )?(\w{3})", mark.text)
        for name in (*mark.references, numbered[0] if numbered else ""):
            if name in self.named:
                return self.named[name]
        if self.unproved is None or kind is None:
            return self.unproved
        title = self.unproved.title
        is_another = mark.references or (numbered and _NUMBERED.match(title)) or title[:3].lower() != kind[1].lower()
        return None if is_another else self.unproved

    def _proof(self, mark: Mark) -> None:
        while self.scope.level and self.scope.kind == "statement":
            self._close()
        statement, is_of_another = self._proved_by(mark), "Proof of" in mark.text
        is_next = is_of_another and 0 < mark.level <= self.scope.level
        if self.scope.kind == "proof" and (is_next or (self.scope.level == IN_A_LINE and statement is None)):
            self._close()
        if is_of_another and 0 < mark.level < IN_A_LINE:
            self._heading(mark)
            if statement is None:
                return
        outer, self.unproved = self.scope, None
        scope = Scope("proof", f"Proof of {statement.title}" if statement else mark.text, statement or outer)
        if statement is not None:
            scope.given += tuple(fact for fact in outer.given if fact not in scope.given)
            self._inherit(statement, scope, outer)
        self._open(scope, mark)

    def _inherit(self, statement: Scope, proof: Scope, outer: Scope) -> None:
        """The conditions of one part of a statement hold in only one part of its proof."""
        later = [fact for fact in statement.own(cues.PASSING) if 0 < statement.first_display < fact.sentence]
        proof.remove(later, soften=True)
        for fact in statement.replaced:
            proof.add(fact._replace(firm=False))
        Recorder(proof, statement.beside, "", self.serial, is_aside=True).record_all(softly=statement.steps > 1)
        # The text between the two may add definitions. Its conditions may be about something else.
        for fact in (fact for fact in outer.every_fact() if fact.sentence > statement.last_sentence):
            is_new = not any(key in statement.facts for key in outer.filed_under(fact))
            if is_new or (fact.let and not statement.about(fact.name)):
                proof.add(fact)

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
            self.unproved = self.unproved if "proof" in mark.text.lower() else None

    def _item(self) -> None:
        """The conditions of an item with a step in it end with the item. A list of hypotheses adds up."""
        if self.item is not None and len(self.steps) > self.item_steps:
            ended = self.scope.own(cues.GIVEN)
            self.scope.facts = self.item.facts
            self.scope.replaced += [fact for fact in ended if fact.sentence > self.item.last_sentence][:MOST_FACTS]
        self.item, self.item_steps = self.scope.copy(), len(self.steps)
        self.item.last_sentence = self.serial

    def mark(self, mark: Mark) -> None:
        self.first_step = self.first_step if mark.kind in ("label", "directive", "footnote") else len(self.steps)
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
        elif mark.kind == "footnote":
            self.scope.hedge = f"the footnote at line {mark.token.line} may add a condition"
        elif mark.kind == "item":
            self._item()
            self.item = None if mark.token.text == r"\end" else self.item
        elif mark.kind == "document":
            self.whole.given = self.scope.given
            self.scopes = [self.whole.copy()]
        elif mark.kind == "directive":
            facts, skip = directives.in_comment(mark.text, mark.token.file, mark.token.line)
            self.scope.given = (*self.scope.given, *facts)[-MOST_GIVEN:]
            self.whole.given = self.whole.given if self.serial else self.scope.given  # at the top, it is for all
            self.skips_next = self.skips_next or skip

    def _clauses(self, sentence: Sentence) -> list[Clause]:
        clauses = []
        for place, formula in enumerate(sentence.formulas):
            try:
                items = _items(formula)
            except Unreadable as error:
                items = []
                if formula.environment:
                    self.steps.append(unread(formula, self.sources.texts, self.scope.title, error.reason))
            before, after = sentence.words[place][-400:], sentence.words[place + 1][:400]
            clauses.append(Clause(items, formula.first.line, before, after, formula if formula.environment else None))
        is_supposed = self.scope.is_assumption or (self.item is not None and self.lists_hypotheses)
        return with_moods(clauses, "suppose" if is_supposed else "claim")

    def _whole_sentence(self, sentence: Sentence, words: str) -> str:
        """Also why nothing in this sentence alone is refuted."""
        scope, line = self.scope, sentence.line
        names_log = any(joined(formula.tokens) in (r"\log", r"\log(\cdot)") for formula in sentence.formulas)
        if found := cues.LOG_BASE.search("log " * names_log + words):
            self.log_base = {"two": "2", None: "e"}.get(found[2], found[2])
        if cues.OTHERWISE.search(sentence.words[0]) or cues.GENERALLY.search(sentence.words[0]):
            scope.end_cases(otherwise=bool(cues.OTHERWISE.search(sentence.words[0])))
        elif cues.DROPPING.search(words) or cues.COMBINING.search(sentence.words[0]):
            scope.remove(scope.own(("if", "suppose", "where") if cues.DROPPING.search(words) else ["if"]), soften=True)
        supposed = {cues.supposed_in_words(part, at < len(sentence.formulas)) for at, part in enumerate(sentence.words)}
        in_words = f"line {line} has a condition in words" * any(supposed)
        if cues.CONTRARY.search(words) and not re.search(r"\b(a|this|is) contradiction\W*$", words):
            scope.hedge = f"line {line} begins an argument by contradiction"
        elif cues.BORROWED.search(words):
            scope.hedge = f"line {line} takes conditions from elsewhere"
        elif in_words and (scope.kind != "section" or not supposed <= {"", "if", "when", "whenever"}):
            scope.hedge = in_words
        return in_words

    def _unknown_source(self, step: Step, cited: Sequence[str]) -> str:
        """A step may rest on what it cites, which must then be in the file, and in force if it is an assumption."""
        lines = {fact.line for fact in step.facts}
        for label in (label.strip() for label in cited):
            if label not in self.labels:
                return f"it cites {label[:40]}, which is not in the file"
            if label in self.supposed and lines.isdisjoint(self.supposed[label]):
                return f"it cites {label[:40]}, which is not in force here"
        return ""

    def _display(self, clause: Clause, recorder: Recorder) -> None:
        assert clause.display
        display = Display(clause, recorder, self.sources.texts, self.last_side)
        display.is_skipped, self.skips_next = display.is_skipped or self.skips_next, False
        found = display.steps()
        self.steps += [replace(step, log_base=self.log_base) for step in found]
        self.last_side = display.last_side
        if supposed := {step.line for step in found if step.skipped.startswith("It is read as")}:
            self.supposed |= dict.fromkeys(_labels(clause.display.tokens), supposed)
        if claims := sum(not step.skipped for step in found):
            self.scope.first_display = self.scope.first_display or self.serial
            self.scope.steps += claims
        _require_few(len(self.steps), self.sources)

    def _explain(self, places: range, facts: Sequence[Fact]) -> None:
        """In "Indeed, x > 1" the text may give a condition of the steps before, which a counterexample must respect."""
        soft = [fact._replace(firm=False) for fact in facts[:MOST_FACTS] if fact.kind in ("condition", "special")]
        for place in places:
            step = self.steps[place]
            keys = self.scope.keys(step.claim) if step.claim else set()
            bearing = [fact for fact in soft if keys & self.scope.filed_under(fact)]
            self.steps[place] = replace(step, facts=(*step.facts, *bearing))

    def sentence(self, sentence: Sentence) -> None:
        """A display waits for the clause after it, which may give its conditions."""
        self.serial += 1
        self.scope.last_sentence = self.serial
        words = " ".join(sentence.words)[:3000]
        in_words = self._whole_sentence(sentence, words)
        for statement in (self.named.get(label.strip()) for label in sentence.references[:20]):
            if statement and statement.is_assumption and not cues.DENYING.search(words):
                assumed = [fact for fact in statement.own(cues.MOODS) if fact not in self.scope.given]
                self.scope.given = (*self.scope.given, *assumed)[-MOST_GIVEN:]
        previous, self.first_step = self.first_step, len(self.steps)
        first, clauses = len(self.steps), self._clauses(sentence)
        if self.item is None:
            self.lists_hypotheses = bool(cues.LISTING_HYPOTHESES.search(words))
        if not clauses:
            return
        recorder, waiting = Recorder(self.scope, clauses, words, self.serial), None
        for place, clause in enumerate(clauses):
            if waiting is not None and not trails(clauses, waiting, place):
                if not any(later.display for later in clauses[place : place + 12]):
                    # Later conditions in the sentence may be meant for the display too.
                    ahead = range(place, min(place + 12, len(clauses)))
                    recorder.record_all((k for k in ahead if clauses[k].mood in _QUALIFYING), softly=True)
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
        if not recorder.has_display and cues.EXPLAINING.search(words):
            self._explain(range(previous, first), recorder.added)
        cited = [*sentence.references, *(label for f in sentence.formulas for label in references_in(f.tokens))][:20]
        found = [replace(s, hedge=s.hedge or in_words or self._unknown_source(s, cited)) for s in self.steps[first:]]
        self.steps[first:] = sorted(found, key=lambda s: s.start) if len({s.file for s in found}) == 1 else found


def _items(formula: Formula) -> list[Item]:
    if not formula.is_closed:
        raise Unreadable("the display is not closed")
    items = grouped(formula.tokens)
    if sum(item.text in RELATIONS or item.text == "\\\\" for item in items) > MOST_IN_A_DISPLAY:
        raise Unreadable(f"the display has more than {MOST_IN_A_DISPLAY} relations and rows")
    return items


def _require_few(steps: int, sources: Sources) -> None:
    if steps > MOST_STEPS:
        raise InputError(f"{sources.name} has more than {MOST_STEPS} steps; review it in parts")


def _events(tokens: Sequence[Token], macros: Macros, sources: Sources) -> Iterator[Sentence | Mark]:
    """Too many displays are refused before any of them is read."""
    displays = 0
    for event in outline(tokens, macros.theorems):
        displays += sum(bool(formula.environment) for formula in event.formulas) if isinstance(event, Sentence) else 0
        _require_few(displays, sources)
        yield event


def _labels(tokens: Sequence[Token]) -> set[str]:
    starts = (at for at, token in enumerate(tokens) if token.text == r"\label")
    found = (re.match(r"\\label ?\{([^{}]*)\}", joined(tokens[at : at + 200])) for at in starts)
    return {match[1].strip() for match in found if match}


def _is_english(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    foreign = len(re.findall(r"[^\W\d_\x00-\u024f]", text))
    return foreign <= max(letters / 5, 5) and (letters < 200 or len(cues.ENGLISH.findall(text)) > letters / 60)


def read_steps(sources: Sources, given: Sequence[Fact] = ()) -> list[Step]:
    macros = Macros(sources.include)
    tokens = list(macros.expanded(sources.tokens()))
    reading = _Reading(sources, given, _labels(tokens))
    events = list(_events(tokens, macros, sources))
    if not _is_english(" ".join(words for event in events if isinstance(event, Sentence) for words in event.words)):
        reading.whole.hedge = reading.scope.hedge = "the words around it are not English, and were not read"
        sources.warnings.append(f"{sources.name}:1: warning: the text is not English, so its conditions may be missed")
    for event in events:
        if isinstance(event, Mark):
            reading.mark(event)
        else:
            reading.sentence(event)
    return reading.steps
