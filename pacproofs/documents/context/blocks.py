"""Where each section, statement, proof and list begins and ends, and which facts outlast it."""

import re
from collections.abc import Sequence

from pacproofs.documents.context.facts import USER, Fact, keys_of
from pacproofs.documents.context.grammar import CLAIMS
from pacproofs.documents.context.passages import Passage, Place
from pacproofs.documents.context.scope import ASSUMPTION, Scope
from pacproofs.documents.source.outline import IN_A_LINE, Mark
from pacproofs.errors import InputError
from pacproofs.notation.doubts import REFUTATION, Doubt

DEEPEST = 20  # blocks within each other
_LASTING = re.compile(rf"def|dfn|{ASSUMPTION}|notation", re.IGNORECASE)
_OPEN = re.compile(r"rem|rmk|note|conv|hypo|cond|sett", re.IGNORECASE)  # what these say may be meant outside them
_PLAIN_PROOF = re.compile(r"proof( sketch)?|sol\w*|pf", re.IGNORECASE)
_PROOF_OF = re.compile(r"Proof( sketch)? of( the)?( main)?( \w+)?( [A-Z]?[\d.]*\d| [A-Z])?( \(.*\))?[.:]?")
_NUMBERED = re.compile(r"(Theorem|Lemma|Proposition|Corollary|Claim|Fact) ([A-Z]?[\d.]*\d|[A-Z]\b)")


def _unlabelled(mark: Mark) -> str:
    words = (word for word in mark.text.split() if word not in mark.references)
    return " ".join(words)


class Blocks:
    """Sections, statements, proofs, lists and asides."""

    def __init__(self, given: Sequence[Fact]) -> None:
        self.scopes = [Scope()]
        for fact in given:
            self.scope.add(fact._replace(reach="document"))
        self.unproved: Scope | None = None  # the last statement, until its proof
        self.named: dict[str, Scope] = {}  # statements, by label and by number
        self.awaiting = list[Scope]()  # all the statements that have had no proof
        self.stated = list[Scope]()  # and those that have too
        self.serial = 0  # of the last sentence
        self.claimed = 0  # the last one with a claim, before the paragraphs of this section
        self.shared = 0  # the last sentence before the paragraphs of this section
        self.supposes = ""  # the mood that the last sentence left open, for a list
        self.passages = list[Passage]()
        self.sections: tuple[tuple[int, int], ...] = ()  # the level and the number of each that is open
        self.count = 0  # of the sections and the blocks so far

    @property
    def scope(self) -> Scope:
        return self.scopes[-1]

    @property
    def place(self) -> Place:
        is_aside = any(scope.kind == "aside" for scope in self.scopes)
        return Place(
            self.serial, tuple(number for _, number in self.sections), self.scope.blocks, is_aside, self.scope.postponed
        )

    def may_prove(self, text: str, line: int) -> None:
        """What follows may have the hypotheses of any statement that is still to be proved."""
        names = frozenset[str]().union(*(fact.keys for each in self.awaiting for fact in each.facts if fact.depth > 0))
        self.passages.append(Passage(Doubt("unread", text, line, only=REFUTATION), self.place, "proofs", names))

    def _close(self) -> None:
        inner = self.scopes.pop()
        own = [fact for fact in inner.facts if fact.depth == inner.depth and fact.mood != USER]
        self.unproved = (
            inner
            if inner.kind == "statement" and not _LASTING.match(inner.title)
            else self.unproved
            if inner.kind in ("aside", "list", "item")
            else None
        )
        if inner.is_assumption and inner.kind == "statement":
            own = [fact._replace(reach="assumption") for fact in own]
        elif inner.kind == "statement" and _LASTING.match(inner.title):
            # A name that it introduced again has its old value once it ends.
            hidden = {fact.name for fact in self.scope.facts if fact.let and not inner.definition(fact.name)}
            own = [fact if fact.let and fact.mood == "let" else fact.carried() for fact in own]
            own = [fact.carried() if fact.let and hidden & keys_of(fact.let.body) else fact for fact in own]
        elif inner.kind == "statement" and inner.title.lower().startswith(("rem", "rmk")):
            own = [f._replace(doubt=f.doubt._replace(only=REFUTATION)) for f in own if f.kind == "remark" and f.doubt]
        elif inner.kind in ("statement", "proof"):
            # A function that a lemma defines is often used after it.
            own = [
                fact.carried()
                for fact in own
                if fact.let and fact.let.parameters and fact.mood == "let" or fact.type and fact.type.kind == "function"
            ]
        elif inner.kind == "item" and inner.claims:
            own = [fact.carried() for fact in own if fact.kind != "condition" or self.scope.statement]
        elif inner.kind == "aside" or (inner.kind == "item" and not inner.supposes):
            own = [fact.carried() for fact in own]
        for fact in own:
            self.scope.add(fact)
        if inner.kind in ("list", "item"):
            self.scope.claims = inner.claims or self.scope.claims

    def _close_titled(self, level: int) -> None:
        """Those that began with a title and have no end of their own."""
        while self.scope.kind != "section" and 0 < level <= self.scope.level:
            self._close()

    def _open(self, scope: Scope, mark: Mark) -> None:
        if len(self.scopes) > DEEPEST:
            raise InputError(f"{mark.token.file}:{mark.token.line}: statements are nested more than {DEEPEST} deep")
        scope.level, self.count = mark.level, self.count + 1
        if scope.kind in ("statement", "proof") and not (_LASTING.match(scope.title) or _OPEN.match(scope.title)):
            scope.blocks = (*scope.blocks, self.count)
        self.scopes.append(scope)

    def _statement(self, mark: Mark) -> None:
        is_nested = mark.text.startswith(("Claim", "Fact")) or (not mark.level and self.scope.level < IN_A_LINE)
        while self.scope.level and not (self.scope.kind == "proof" and is_nested):
            self._close()
        if 0 < mark.level < IN_A_LINE:
            self._heading(mark)
        numbered, may_be_over = _NUMBERED.match(mark.text), self.scope.kind == "proof" and self.scope.level
        scope = Scope("statement", mark.text if numbered else f"{mark.text} at line {mark.token.line}", self.scope)
        # What a section's prose supposes or claims is no hypothesis of its lemmas.
        if self.scope.kind == "section":
            scope.change(
                lambda f: (
                    f
                    if f.reach or f.mood == "let" and (f.sentence > self.scope.claims or not f.let or f.let.parameters)
                    else None
                    if f.doubt and f.kind != "remark" and f.mood in CLAIMS and not f.let
                    else f.carried()
                )
            )
        if may_be_over:  # A proof that began with a title has no clear end.
            scope.change(lambda fact: fact.carried() if fact.depth > 0 else fact)
        self._open(scope, mark)
        self.awaiting.append(scope)
        self.stated.append(scope)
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
        alike = self.stated if numbered else self.awaiting
        is_another = is_another or sum(other.title[:3] == title[:3] for other in alike) > 1
        return None if is_another else self.unproved

    def _proof(self, mark: Mark) -> None:
        while self.scope.level and self.scope.kind == "statement":
            self._close()
        statement, is_of_another = self._proved_by(mark), "Proof of" in mark.text
        is_sibling = is_of_another and 0 < mark.level <= self.scope.level
        if self.scope.kind == "proof" and (is_sibling or (self.scope.level == IN_A_LINE and statement is None)):
            self._close()
        if is_of_another and 0 < mark.level < IN_A_LINE:
            self._heading(mark)
            if statement is None:
                return
        outer, self.unproved = self.scope, None
        if statement is not None and statement.is_assumption:  # What has a proof was no assumption.
            own = {fact.node for fact in statement.facts if fact.node and fact.depth == statement.depth}
            for each in (statement, outer):
                each.change(lambda fact: fact.carried() if fact.node in own else fact)
        scope = Scope("proof", f"Proof of {statement.title}" if statement else mark.text, statement or outer)
        if statement is not None:
            self._inherit(statement, scope, outer)
            is_plain = len(mark.references) + len(_NUMBERED.findall(mark.text)) <= is_of_another
            is_plain &= len(re.findall(r"\b(?:of|in|from)\b", mark.text)) < 2  # as in "Proof of Lemma 2 of [5]"
            is_plain &= not is_of_another or bool(_PROOF_OF.fullmatch(_unlabelled(mark)))
            is_next = statement.last_sentence >= self.serial and bool(_PLAIN_PROOF.fullmatch(mark.text))
            is_stated = statement.is_asserting or mark.text.startswith("Sol")
            if not (is_plain and is_stated and (is_next or is_of_another)):  # It may prove something else.
                scope.change(lambda fact: fact.carried() if fact.depth == statement.depth else fact)
            scope.is_attached = statement.is_asserting
            self.awaiting = [other for other in self.awaiting if other is not statement]
            scope.postponed = range(statement.last_sentence + 1, self.serial + 1)
        self._open(scope, mark)
        if statement is None and (is_of_another or (self.count > 2 and outer.kind == "section")):
            text = f"The statement that “{mark.text}” proves was not found"
            self.passages.append(Passage(Doubt("unread", text, mark.token.line, only=REFUTATION), self.place, "title"))

    def _inherit(self, statement: Scope, proof: Scope, outer: Scope) -> None:
        """A hypothesis is firm if every claim of the statement has it. No claim of the statement is a fact."""
        hypotheses = (
            [fact for fact in statement.facts if not fact.doubt]
            if statement.hypotheses is None
            else statement.hypotheses
        )
        # In "then y = cx with c < 1" the bound is part of the conclusion.
        hypotheses = [fact for fact in hypotheses if fact.mood != "where" or fact.kind != "condition"]
        known = {(fact.kind, fact.name, fact.node, fact.let) for fact in hypotheses}
        others = (fact for fact in statement.facts if (fact.kind, fact.name, fact.node, fact.let) not in known)
        others = (
            fact.carried() for fact in others if fact.depth < statement.depth or fact.mood not in CLAIMS or fact.type
        )
        proof.keep(
            [
                *others,
                *(
                    fact._replace(
                        mood="suppose" if fact.node and fact.mood != USER else fact.mood,
                        depth=min(fact.depth, statement.depth),
                    )
                    for fact in hypotheses
                ),
            ]
        )
        # The text between the two may add definitions. Its conditions may be about something else.
        for fact in (fact for fact in outer.facts if fact.sentence > statement.last_sentence or fact.mood == USER):
            if fact.mood == USER and fact not in proof.facts or not any(proof.about(key) for key in fact.keys):
                proof.add(fact if fact.kind != "condition" else fact.carried())

    def _heading(self, mark: Mark) -> None:
        """What went before may still be meant, but not for certain."""
        self._close_titled(mark.level)
        scope = self.scope
        if scope.kind != "section":
            scope.lapse(goes_on=scope.is_asserting)
            scope.change(lambda f: f.carried() if f.depth == scope.depth and f.sentence <= scope.claims else f)
            return
        is_within = mark.level >= 5 or mark.level > scope.last_level
        if mark.level > scope.last_level and scope.last_level < 5:
            self.shared, self.claimed = self.serial, scope.claims

        def changed(fact: Fact) -> Fact | None:
            if (
                fact.reach == "document"
                or (is_within and fact.reach == "section" and 0 < scope.last_level < mark.level)
                or (fact.reach == "section" and mark.level >= 5 > scope.last_level)
                or (mark.level >= 5 and fact.mood == "let" and self.claimed < fact.sentence <= self.shared)
            ):
                return fact
            if fact.kind in ("tie", "value") or (fact.kind == "condition" and fact.mood in (*CLAIMS, "if", "case")):
                return None
            return fact.carried() if is_within else fact.carried()._replace(depth=-1)

        scope.change(changed)
        scope.keep(fact for fact in scope.facts if fact.mood != USER or fact.reach or is_within)
        self.count += 1
        self.sections = (*(pair for pair in self.sections if pair[0] < mark.level), (mark.level, self.count))
        scope.title, scope.last_level = mark.text, mark.level
        self.unproved = self.unproved if "proof" in mark.text.lower() else None

    def mark(self, mark: Mark) -> None:
        if mark.kind in ("statement", "proof", "heading"):
            {"statement": self._statement, "proof": self._proof, "heading": self._heading}[mark.kind](mark)
        elif mark.kind in ("aside", "list", "item"):
            while mark.kind == "item" and self.scope.kind != "list" and any(s.kind == "list" for s in self.scopes):
                self._close()
            if mark.kind != "item" or self.scope.kind == "list":
                supposes = self.scope.supposes if mark.kind == "item" else self.supposes * (mark.kind == "list")
                self._open(Scope(mark.kind, "", self.scope), mark)
                self.scope.supposes = supposes
        elif mark.kind == "end" and any(scope.kind == mark.text and not scope.level for scope in self.scopes):
            while self.scope.level or self.scope.kind != mark.text:
                self._close()
            self._close()
        elif mark.kind == "qed" and self.scope.kind == "proof" and self.scope.level:
            self._close()
        elif mark.kind == "qed":
            depth = self.scope.depth
            self.scope.change(lambda fact: fact.carried() if fact.depth == depth and fact.mood != "let" else fact)
        elif mark.kind == "label" and self.scope.statement:
            self.named[mark.text] = self.scope.statement
