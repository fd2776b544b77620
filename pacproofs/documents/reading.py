"""A whole document, read from top to bottom, one sentence at a time."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pacproofs.documents.context import directives, forms, lexicon
from pacproofs.documents.context.blocks import Blocks
from pacproofs.documents.context.descriptions import described
from pacproofs.documents.context.facts import Fact, keys_of, variable_in
from pacproofs.documents.context.grammar import CLAIMS, GIVEN, PASSING, Clause, parse_sentence, words_of
from pacproofs.documents.context.implied import Implied, bearing_on, implied_by
from pacproofs.documents.context.paraphrases import paraphrased
from pacproofs.documents.context.passages import Passage, Place, governing
from pacproofs.documents.context.phrases import OPEN, START
from pacproofs.documents.context.recording import Recorder
from pacproofs.documents.context.written import Conventions, Written
from pacproofs.documents.earlier import Earlier
from pacproofs.documents.links import Links
from pacproofs.documents.recall import Recall
from pacproofs.documents.source.files import Sources
from pacproofs.documents.source.outline import (
    CODE_OR_MARKUP,
    IN_A_LINE,
    Formula,
    Mark,
    Sentence,
    outline,
    references_in,
)
from pacproofs.documents.steps import ANY_NORM, INDUCTION, KINDS_IN_A_TITLE, Step, unread
from pacproofs.documents.unfolding import Definitions
from pacproofs.elaborate.names import name_of, twins_in
from pacproofs.elaborate.types import OPERATIONS
from pacproofs.errors import InputError
from pacproofs.notation.doubts import INTEGERS, PROOF, REFUTATION, Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import is_condition
from pacproofs.notation.tex.groups import Item, grouped, source_of
from pacproofs.notation.tex.macros import Macros
from pacproofs.notation.tex.symbols import COMPARISONS, RELATIONS
from pacproofs.notation.tex.tokens import Stream, Token, joined, tokenise
from pacproofs.notation.tree import Unreadable, definition_in, symbols_in, walk

MOST_STEPS = 5000
MOST_IN_A_DISPLAY = 300
MOST_AWAITED = 5  # statements without a proof, of which the text may be proving one
_ASSERTING = re.compile(
    r"(?i)(theorem|lemma|proposition|corollary|claim|fact|observation|remark|example|definition|assumption|notation|thm|lem|prop|cor|rem|rmk|defn?)\b"
)
_BASES = {"two": "2", "binary": "2", "ten": "10", "natural": "e"}


class _Reading(Blocks):
    def __init__(self, sources: Sources, given: Sequence[Fact], tokens: Sequence[Token]) -> None:
        super().__init__(given)
        self.sources, self.steps, self.labels = sources, list[Step](), _labels(tokens)
        self.conventions, self.topics = Conventions(twins_in(tokens), _commands(tokens)), set[str]()
        self.respelt = dict[str, Doubt]()  # the signs that stand bare in a sentence that was not read
        self.supposed: dict[str, set[int]] = {}  # by label, the lines of a display that defines or assumes something
        self.lone: dict[str, set[int]] = {}  # the same for a lone claim, which is forgotten with its section
        self.last_side: list[Item] = []
        self.pending = directives.Directive([])  # for the next display
        self.earlier, self.definitions, self.recall = Earlier(), Definitions(), Recall()
        self.uses = Counter[str]()  # for each name, how many formulas have it
        self.was_supposing = False  # whether the last display was supposed
        self.implied = list[Implied]()
        self.first_implied = 0  # of the last statement
        self.places = list[Place]()  # of the steps
        self.unused = list[Passage]()  # the conditions under which nothing has been claimed yet

    def mark(self, mark: Mark) -> None:
        if mark.kind == "directive":
            self.pending = found = directives.in_comment(mark.text, mark.token.file, mark.token.line)
            self.conventions.log_base = found.log_base or self.conventions.log_base
            for fact in found.facts:  # At the top, it is for the whole file.
                self.scope.add(fact._replace(reach="" if self.serial else "document"))
        elif mark.kind == "stray":
            self.sources.left_out(
                mark.token, f"mathematics in {mark.text}, outside any display that is known, is not read"
            )
        elif mark.kind not in ("label", "unread"):
            self.last_side = self.last_side if mark.kind == "aside" else []
        if mark.kind == "heading":
            self.supposed, self.passages, self.unused = self.supposed | self.lone, self.passages + self.unused, []
        super().mark(mark)
        if mark.kind == "statement":
            own, self.first_implied = self.implied[self.first_implied :], len(self.implied)
            if re.match(r"(?i)cor|rem|rmk", mark.text):  # It may have the hypotheses of the statement before it.
                here = self.place._replace(sentence=self.serial + 0.5)
                self.implied += [each._replace(place=here) for each in own if each.mood in GIVEN and each.place.blocks]
        line = mark.token.line
        if mark.kind in ("unread", "stray"):
            doubt = Doubt("unread", f"{mark.text.capitalize()} (line {line}) was not read", line)
            is_text = mark.text not in (CODE_OR_MARKUP, "a picture")
            self.passages.append(
                Passage(
                    doubt._replace(only=REFUTATION * (mark.text == "a picture")),
                    self.place._replace(sentence=self.serial + 0.5),
                    "general" if is_text else "local",
                    is_absent=mark.kind == "unread",
                )
            )
        elif mark.kind == "statement" and not _ASSERTING.match(mark.text):
            text = f"What stands in “{mark.text}” may not be asserted"
            self.passages.append(Passage(Doubt("unread", text, line, only=REFUTATION), self.place, "title"))
        elif (
            mark.kind == "proof"
            and self.scope.kind == "section"
            or mark.kind == "heading"
            and "proof" in mark.text.lower()
        ):
            text = f"What follows “{mark.text}” may have the hypotheses of a statement"
            self.may_prove(text, line)

    def _written(self, formula: Formula) -> Written:
        try:
            return Written(_items(formula), formula.first.line, bool(formula.environment))
        except Unreadable as error:
            self.steps += [unread(formula, self.sources.texts, self.scope.title, error.reason)] * bool(
                formula.environment
            )
            return Written([], formula.first.line, bool(formula.environment))

    def _recorder(self, sentence: Sentence) -> Recorder:
        formulas, supposes = (
            list(map(self._written, sentence.formulas)),
            self.scope.supposes or "suppose" * self.scope.is_assumption,
        )
        stops = ("; " * (f.is_display and source_of(f.items).endswith(";")) for f in formulas)
        spoken = [
            sentence.words[0],
            *(stop * bool(part) + part for stop, part in zip(stops, sentence.words[1:], strict=True)),
        ]
        spoken, formulas = paraphrased(spoken, formulas)
        kinds = "".join(formula.kind for formula in formulas)
        parse = parse_sentence(spoken, kinds)
        if supposes and (parse.unread or all(clause.mood in CLAIMS for clause in parse.clauses)):
            parse = parse_sentence(spoken, kinds, supposes, OPEN if kinds else START)
        shown = [f"${source_of(f.items)[:30]}$" if not f.is_display else "…" for f in formulas]
        quote = " ".join(
            " ".join(f"{words} {formula}" for words, formula in zip(sentence.words, [*shown, ""], strict=True)).split()
        )
        recorder = Recorder(
            self.conventions,
            formulas,
            parse,
            self.serial,
            re.sub(r" ([,;:])", r"\1", quote[:90]).replace("#", "[ref]") + "…" * (len(quote) > 90),
        )
        recorder.line = sentence.line
        recorder.check(sentence.line, sentence.within)
        if parse.log_base and not recorder.doubt:
            place, word = parse.log_base
            base = (
                source_of(formulas[place].items)
                if word.isupper()
                else _BASES.get(word) or "".join(re.findall(r"\d+", " ".join(sentence.words))) or word
            )
            is_known = re.fullmatch(r"e|[2-9]|10", base) and self.conventions.log_base in ("", base)
            self.conventions.log_base = base if is_known else self.conventions.log_base
            # It may be meant for what came before it, too.
            self.topics |= {"logarithm" if is_known else "arithmetic"}
        whole = " ".join([*sentence.words, *(source_of(f.items) for f in formulas)])
        self.topics |= {topic for topic in ("complex", "matrices") if lexicon.TOPICS[topic].search(whole)}
        self.topics |= {INDUCTION} if "induct" in whole.lower() else set()
        self.topics |= {"arithmetic"} if recorder.redefines else set()
        self.topics |= {OPERATIONS} if recorder.defines_operation else set()
        self.topics |= {"powers"} if any(w.gives_a_power for w in formulas) else set()
        self.topics |= {ANY_NORM} if "norm" in parse.effects else set()
        if recorder.doubt or parse.topic:
            terms = (
                f for f in formulas if not f.is_display and f.kind in "TS" or source_of(f.items).startswith(r"\mathbb")
            )
            self.note_topics(" ".join([*sentence.words, *(source_of(f.items) for f in terms)]))
        if recorder.doubt:
            signs = (sign for written in formulas if written.kind in "TS" for sign in written.notation)
            self.respelt = dict.fromkeys(signs, recorder.doubt._replace(only=PROOF)) | self.respelt
        return recorder

    def note_topics(self, text: str) -> None:
        self.topics |= {
            name for name, words in lexicon.TOPICS.items() if words.search(text.lower()) or words.search(text)
        }

    def _is_step(self, written: Written, clause: Clause) -> bool:
        """An inline relation is checked if it is claimed, and has no variables or has two compound sides."""
        if written.is_display or clause.mood not in CLAIMS:
            return written.is_display
        tree = written.tree
        if (
            tree is None
            or tree.kind != "chain"
            or any(sign.text not in COMPARISONS or ":" in sign.text for sign in tree.parts[1::2])
        ):
            return False
        is_closed = all(part.kind != "symbol" or not name_of(part) or part.text in ("e", r"\pi") for part in walk(tree))
        compound = [
            side for side in tree.parts[::2] if side.kind not in ("number", "apply") and (name_of(side) or (0, 0, 1))[2]
        ]
        return len(compound) > 1 or (is_closed and bool(compound))

    def _links(self, formula: Formula, lead: str, clause: Clause, recorder: Recorder) -> None:
        """It is read with the conditions that trail it. Those of a later claim of the sentence are tentative."""
        scope, later = (
            self.scope.copy(),
            [other for other in recorder.parse.clauses if other.place > clause.place and other.trails],
        )
        recorder.step = clause.place
        for other in (
            other
            for other in later[:12]
            if not recorder.formulas[other.place].is_display or other.segment == clause.segment
        ):
            is_own, before = other.segment == clause.segment, set(map(id, scope.facts))
            if is_own or not any(each.segment == clause.segment for each in later):
                recorder.record(scope, other if is_own else replace(other, adds=True))
                scope.change(lambda fact: fact if is_own or id(fact) in before else fact.carried())  # noqa: B023
        links = Links(formula, clause, recorder, scope, self.scope, self.sources.texts)
        links.lead = lead
        if formula.environment:
            links.last_side, links.skips, links.vouches = (
                self.last_side,
                links.skips or self.pending.skips,
                links.vouches or self.pending.vouches,
            )
        found = links.steps()
        if self._is_under_conventions or (self.was_supposing and not lead):
            doubt = Doubt("unasserted", "It may be one of the assumptions", formula.first.line)
            found = [replace(step, doubts=(*step.doubts, doubt)) for step in found]
        self.was_supposing = clause.mood in GIVEN or (self.was_supposing and not lead)
        self.steps += [step for step in found if formula.environment or step.claim]
        if not symbols.LOOSE.isdisjoint(item.text for item in recorder.formulas[clause.place].items):
            doubt = Doubt("unasserted", f"It may be meant as loosely as line {formula.first.line}", only=REFUTATION)
            self.passages.append(Passage(doubt, self.place, "loose"))
        if formula.environment and not found and (names := frozenset(recorder.names(recorder.formulas[clause.place]))):
            doubt = Doubt("unread", f"The display of line {formula.first.line} may add a condition", only=REFUTATION)
            self.passages += [Passage(doubt, self.place, "local", names)] * any(run.remarks for run in links.runs)
        if formula.environment:
            self.last_side, self.pending = links.last_side, directives.Directive([])
        if supposed := {step.line for step in found if step.skipped.startswith("It is read as")}:
            self.supposed |= dict.fromkeys(_labels(formula.tokens), supposed)
        elif lone := {step.line for step in found if not (step.is_chained or step.is_stated)}:
            self.lone |= dict.fromkeys(_labels(formula.tokens), lone)
        _require_few(len(self.steps), self.sources)

    def _citing(self, step: Step, cited: Sequence[str]) -> Iterator[Doubt]:
        """A step may rest on what it cites, which must then be in the file, and in force if it is an assumption."""
        lines = {fact.line for fact in step.facts}
        for label in (label.strip() for label in cited):
            if label not in self.labels or (label in self.supposed and lines.isdisjoint(self.supposed[label])):
                why = "in force here" if label in self.labels else "in the file"
                yield Doubt("unread", f"It cites {label[:40]}, which is not {why}", step.line, only=REFUTATION)

    def _doubt(self, places: range, doubts: Sequence[Doubt]) -> None:
        for place in places if doubts else ():
            self.steps[place] = replace(self.steps[place], doubts=(*self.steps[place].doubts, *doubts))

    def _title(self, sentence: Sentence) -> None:
        """One that is not listed may restrict what stands under it, or take it back."""
        words = [word for part in sentence.words for word in words_of(part)]
        self.topics |= {KINDS_IN_A_TITLE} if not lexicon.KINDS.isdisjoint(words) else set()
        self.topics |= {"matrices"} if lexicon.TOPICS["matrices"].search(" ".join(words)) else set()
        is_plain = forms.is_plain_title(words) and not sentence.formulas
        if is_plain and lexicon.TASKS.isdisjoint(words) and words[:1] != ["problem"]:
            return
        self.note_topics("" if is_plain else " ".join(sentence.words))
        shown = " … ".join(sentence.words)[:60].replace("#", "[ref]")
        doubt = Doubt("unread", f"The title “{shown}” (line {sentence.line}) may say how this is meant", sentence.line)
        if is_plain:
            doubt = doubt._replace(only=REFUTATION)
        elif not sentence.formulas and forms.is_plain_title([word for word in words if word.rstrip("s") != "integer"]):
            doubt = doubt._replace(subject=INTEGERS)
        self.passages.append(Passage(doubt, self.place, "title"))

    def _cited_assumptions(self, sentence: Sentence) -> None:
        for statement in (self.named.get(label.strip()) for label in sentence.references[:20]):
            for fact in statement.facts if statement and statement.is_assumption else ():
                if statement and fact.depth == statement.depth and fact.node:
                    self.scope.add(fact._replace(reach="assumption").carried())

    @property
    def _is_over(self) -> bool:
        """A definition or an assumption that began with a title in its line ends with its paragraph."""
        scope = self.scope
        is_titled = scope.kind == "statement" and scope.level == IN_A_LINE and scope.last_sentence == self.serial > 0
        return is_titled and (scope.is_defining or scope.is_assumption) and not self.supposes

    def sentence(self, sentence: Sentence) -> None:
        if sentence.is_title and not any(formula.environment for formula in sentence.formulas):
            self._title(sentence)
            return
        if sentence.is_first and self._is_over:
            self._close()
        self.serial += 1
        scope, first = self.scope, len(self.steps)
        recorder = self._recorder(sentence)
        self._cited_assumptions(sentence)
        clauses = sorted(recorder.parse.clauses, key=lambda clause: clause.place)
        claims = [clause for clause in clauses if clause.mood in CLAIMS]
        scope.lapse(not sentence.is_first and any(c in claims or _defines(recorder, c) for c in clauses))
        if recorder.parse.topic is not None and scope.kind == "proof" and scope.level:  # It may have ended.
            scope.change(lambda fact: fact.carried() if fact.depth >= scope.depth - 1 > 0 else fact)
        recorder.begin(scope)
        for at, clause in enumerate(clauses):
            written = recorder.formulas[clause.place]
            if _ends_conditions(clauses[:at], clause, "recalling" in recorder.parse.effects):
                scope.change(lambda f: f.carried() if f.sentence == self.serial and f.mood in PASSING else f)
            if self._is_step(written, clause):
                self._links(sentence.formulas[clause.place], sentence.words[clause.place], clause, recorder)
            if clause.mood == "claim" and scope.statement and (written.is_display or clause is not claims[-1]):
                scope.statement.note_hypotheses(scope.facts)
            if not written.is_display:
                recorder.record(
                    scope,
                    replace(clause, adds=True)
                    if clause.trails and clause.mood != "let" and scope.kind != "statement"
                    else clause,
                )
            scope.claims = self.serial if clause.mood in CLAIMS else scope.claims
        if scope.statement and claims and not self._is_step(recorder.formulas[claims[-1].place], claims[-1]):
            scope.statement.note_hypotheses(scope.facts)
        for node, clause in recorder.recorded:
            self.implied += implied_by(node, clause, recorder.formulas[clause.place], self.place, scope.facts)
        recorder.finish(scope)
        if not recorder.parse.effects.isdisjoint(("closing", "ending")):
            scope.lapse(goes_on=False)
        self._after(sentence, recorder, range(first, len(self.steps)))
        if "ending" in recorder.parse.effects and scope.kind == "proof" and scope.level:
            self._close()

    def _after(self, sentence: Sentence, recorder: Recorder, own: range) -> None:
        scope, has_display = self.scope, any(formula.environment for formula in sentence.formulas)
        cited = [*sentence.references, *(label for f in sentence.formulas for label in references_in(f.tokens))][:20]
        is_outside = (
            "#" in " ".join(w for part in sentence.words for w in words_of(part))
            and not sentence.references
            and has_display
        )
        for place in own:
            self._doubt(range(place, place + 1), [*self._citing(self.steps[place], cited)])
        self._doubt(
            own, [Doubt("unread", "It cites something that was not found", sentence.line, only=REFUTATION)] * is_outside
        )
        if len({self.steps[place].file for place in own}) == 1:
            self.steps[own.start :] = sorted(self.steps[own.start :], key=lambda step: step.start)
        for at in (at for at in own if self._may_prove_another(self.steps[at])):
            doubt = Doubt("unread", "It may have the hypotheses of a statement before it", only=REFUTATION)
            self._doubt(range(at, at + 1), [doubt])
        if not recorder.formulas and scope.kind == "section" and any(label.strip() in self.named for label in cited):
            text = f"What follows line {sentence.line} may have the hypotheses of the statement that it names"
            self.may_prove(text, sentence.line)
        if "choosing" not in recorder.parse.effects:  # What "we choose n so that" leads to is no result.
            self._offer(sentence, own, {label.strip() for label in cited})
        for at in (at for at in own if self.steps[at].claim):
            step = replace(self.steps[at], recalled=self.recall.offered(self.steps[at]))
            self.steps[at] = replace(step, definitions=self.definitions.offered(step))
        for fact in (fact for fact in scope.facts if fact.sentence == self.serial):
            self.recall.add(fact)
        self._note_formulas(sentence, recorder)
        self.places += [self.place] * (len(self.steps) - len(self.places))
        self._note_passage(sentence, recorder)
        self.supposes = next((mood for mood in GIVEN if f"listing {mood}" in recorder.parse.effects), "")
        for each in (scope, scope.statement or scope):
            each.last_sentence = self.serial

    def _note_formulas(self, sentence: Sentence, recorder: Recorder) -> None:
        """What a statement concludes defines nothing, unless the words before it name a thing or a display follows."""
        names = [set() if written.is_display else recorder.names(written) for written in recorder.formulas]
        for node, clause in recorder.recorded:
            names[clause.place] |= keys_of(node)
            let, written = definition_in(node), recorder.formulas[clause.place]
            leads = not written.is_display and any(later.is_display for later in recorder.formulas[clause.place :])
            is_naming = leads or clause.mood in GIVEN or lexicon.INTRODUCING.search(sentence.words[clause.place])
            if let and symbols_in(let.body) and clause.mood != "goal" and (is_naming or not self.scope.is_asserting):
                latex = let.name.rstrip("_") if written.is_display else source_of(written.items)
                text = f"{latex[:80]} is taken from line {written.line}"
                fact = Fact("definition", let.name, let=let, line=written.line, mood="let", sentence=self.serial)
                self.definitions.add(fact._replace(doubt=Doubt("carried", text, written.line), depth=-1))
        self.uses.update(name for own in names for name in own)

    def _may_prove_another(self, step: Step) -> bool:
        """Whether a statement that has had no proof supposes something of variables that are not declared anew."""
        if step.claim is None or self.scope.is_attached or self.scope.is_asserting:
            return False
        for statement in (each for each in self.awaiting[-MOST_AWAITED:] if each.is_asserting):
            anew = (fact.keys for fact in step.facts if fact.sentence > statement.last_sentence and fact.mood in GIVEN)
            names = keys_of(step.claim).difference(*anew)
            is_next = statement.last_sentence == self.serial - 1
            if is_next or any(f.node and f.depth == statement.depth and f.keys & names for f in statement.facts):
                return True
        return False

    def _offer(self, sentence: Sentence, own: range, cited: Collection[str]) -> None:
        """Each chain may draw on those before it."""
        scope, labels = self.scope, [label for f in sentence.formulas for label in sorted(_labels(f.tokens))]
        names = [name for name, statement in self.named.items() if statement is scope.statement]
        title = scope.title.partition(" at line")[0] if scope.statement else labels[0] if len(labels) == 1 else ""
        names = [title, *names, *labels]
        cited = {*cited, *re.findall(r"[A-Z][a-z]+ [A-Z]?[\d.]*\d", " ".join(sentence.words))}
        for _, group in groupby(own, lambda at: self.steps[at].chain):
            chain = list(group)
            for at in (at for at in chain if self.steps[at].claim):
                self.steps[at] = replace(
                    self.steps[at], earlier=self.earlier.offered(self.steps[at], self.place, cited)
                )
            self.earlier.add([self.steps[at] for at in chain], self.place, names, scope.is_asserting)

    @property
    def _is_under_conventions(self) -> bool:
        return any(lexicon.CONVENTIONS.search(scope.title) for scope in self.scopes)

    def _note_passage(self, sentence: Sentence, recorder: Recorder) -> None:
        """What it may say of steps other than its own."""
        moods, topic = {clause.mood for clause in recorder.parse.clauses}, recorder.parse.topic
        inline = [written for written in recorder.formulas if not written.is_display]
        names, line = frozenset[str]().union(*map(recorder.names, inline)), sentence.line
        if recorder.doubt:
            # One that begins as the grammar's do, and has a relation, is about its symbols unless it says "all".
            words = words_of(sentence.words[0])[:1]
            is_wide = not {*words, "all", "every", "always"}.isdisjoint(recorder.parse.unread)
            is_local = len(inline) < len(recorder.formulas) or any(w.kind in "BR" for w in inline) and not is_wide
            kind = "display" if len(inline) < len(recorder.formulas) else "local" if is_local else "general"
            kind = "standing" if self._is_under_conventions and not is_local else kind
            bounds = (written for written in recorder.formulas if is_condition(written.items))
            self.passages.append(Passage(recorder.doubt, self.place, kind, names.union(*map(recorder.names, bounds))))
        elif topic and not forms.is_plain_title(topic):
            doubt = Doubt("unread", f"“{recorder.quote}” (line {line}) may say how this is meant", line)
            self.passages.append(Passage(doubt, self.place, "topic"))
        doubt = Doubt("unread", f"“{recorder.quote}” (line {line}) may add a condition", line, only=REFUTATION)
        condition = Passage(doubt, self.place, "condition", names)
        if not moods.isdisjoint(CLAIMS):
            self.unused = [old for old in self.unused if old.place.is_aside or old.place.blocks != self.scope.blocks]
        is_lasting = "suppose" in moods or any(described(clause.words).ties for clause in recorder.parse.clauses)
        if bounded := recorder.newly_bounded(self.scope):
            given = (f for name in bounded for f in self.scope.about(name) if f.mood in GIVEN and not f.doubt)
            since = min((fact.sentence for fact in given), default=0)
            self.passages.append(Passage(doubt, self.place, "reason", bounded, since))
        if is_lasting or ("leading" in recorder.parse.effects and "if" in moods):
            # A convention may be meant for what came before it, too.
            is_wide = any(c.reach == "document" for c in recorder.parse.clauses) or self._is_under_conventions
            condition = condition._replace(place=self.place._replace(sections=())) if is_wide else condition
            self.passages.append(condition)
        elif (
            moods & set(GIVEN)
            and moods.isdisjoint(CLAIMS)
            and any(w.kind in "BR" and not w.defines_a_function for w in inline)
        ):
            self.unused.append(condition)

    def _respelling(self, step: Step) -> Iterator[Doubt]:
        """A sentence that was not read may give its own meaning to the notation that it shows, wherever it stands."""
        written = " ".join((step.typeset, *(fact.latex for fact in step.facts if fact.let or fact.node)))
        signs = {token.text for token in tokenise(written)} if self.respelt and step.claim else set()
        return (
            self.respelt[sign] for sign in sorted(signs & self.respelt.keys()) if self.respelt[sign] not in step.doubts
        )

    def finished(self) -> list[Step]:
        """Only now is it known what may govern each step."""
        passages, topics = self.passages + self.unused, frozenset(self.topics)
        wide = [each for each in self.implied if each.is_wide]
        claimed = {part.text for step in self.steps if step.claim for part in walk(step.claim)}
        claimed = claimed.union(*(keys_of(step.claim) for step in self.steps if step.claim))
        for at, step in enumerate(self.steps):
            self._doubt(range(at, at + 1), [*_thresholds(step, claimed)][:1])
            self._doubt(range(at, at + 1), [*self._respelling(step)][:1])
        return [
            replace(
                step,
                topics=topics,
                unattested=frozenset(name for name in keys_of(step.claim) if self.uses[name] == 1),
                implied=bearing_on(self.implied, wide, place, step.claim, step.facts),
                doubts=(*step.doubts, *governing(passages, place, step.claim, step.facts)),
            )
            if step.claim
            else step
            for step, place in zip(self.steps, self.places, strict=True)
        ]


def _ends_conditions(before: Sequence[Clause], clause: Clause, is_recalled: bool) -> bool:
    """Whether those of the sentence so far may be over. They last only through conclusions in a row from one case."""
    first = next((at for at, other in enumerate(before) if other.mood in CLAIMS), None)
    if first is None or clause.trails:
        return first is not None and clause.is_anew
    is_turned = any(
        c.mood in PASSING and not (c.trails or c.adds or c.effect == "such") for c in (*before[first:], clause)
    )
    is_turned = is_turned and before[first].mood != "since" or is_recalled and bool(first)
    return clause.is_anew or before[-1].trails or (is_turned and before[-1].mood in CLAIMS and not clause.is_listed)


def _defines(recorder: Recorder, clause: Clause) -> bool:
    return clause.mood == "let" and any(item.text in ("=", ":=") for item in recorder.formulas[clause.place].items)


def _thresholds(step: Step, claimed: set[str]) -> Iterator[Doubt]:
    """A name that only ever bounds others, as in "for n >= n_0", is mostly chosen to suit the claim."""
    bodies = set[str]().union(*(keys_of(fact.let.body) | fact.keys for fact in step.facts if fact.let))
    bodies = bodies.union(*(fact.keys for fact in step.facts if fact.node and fact.node.kind == "property"))
    for fact in (fact for fact in step.facts if fact.node and fact.node.kind in ("lt", "le", "gt", "ge")):
        is_bounded = fact.node and any(variable_in(side) in claimed for side in fact.node.parts)
        if is_bounded and not fact.doubt and (names := fact.keys - claimed - bodies):
            yield Doubt("range", f"{min(names)} may be chosen to suit the claim", fact.line, only=REFUTATION)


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


def _events(tokens: Sequence[Token], macros: Macros, sources: Sources) -> list[Sentence | Mark]:
    """Too many displays are refused before any of them is read. Of a preamble, only directives and titles count."""
    displays, found = 0, list[Sentence | Mark]()
    for event in outline(tokens, macros):
        if isinstance(event, Mark) and event.kind == "document" and not displays:
            found = [old for old in found if (old.kind == "directive" if isinstance(old, Mark) else old.is_title)]
        displays += sum(bool(formula.environment) for formula in event.formulas) if isinstance(event, Sentence) else 0
        _require_few(displays, sources)
        found.append(event)
    return found


def _commands(tokens: Sequence[Token]) -> frozenset[str]:
    """A star counts only as a script."""
    stars = re.findall(r"[_^]\{?(\*)", joined(tokens))
    return frozenset(token.text for token in tokens if token.text[0] == "\\").union(stars)


def _labels(tokens: Sequence[Token]) -> Collection[str]:
    starts = (at for at, token in enumerate(tokens) if token.text == r"\label")
    found = (re.match(r"\\label ?\{([^{}]*)\}", joined(tokens[at : at + 200])) for at in starts)
    return {match[1].strip() for match in found if match}


def read_steps(sources: Sources, given: Sequence[Fact] = ()) -> list[Step]:
    macros = Macros(sources.include, has_groups=not sources.is_markdown)
    tokens = list(macros.expanded(sources.tokens()))
    reading = _Reading(sources, given, tokens)
    for at in (at for at, token in enumerate(tokens) if token.text == r"\thanks"):  # It may stand in the preamble.
        reading.note_topics(joined(Stream(tokens[at + 1 : at + 1000]).argument()))
    for event in _events(tokens, macros, sources):
        if isinstance(event, Mark):
            reading.mark(event)
        else:
            reading.sentence(event)
    return reading.finished()
