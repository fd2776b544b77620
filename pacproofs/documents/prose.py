"""What a sentence says of its variables. Its formulas get a mood from the words before them, and become facts."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pacproofs.documents import cues
from pacproofs.documents.outline import Formula
from pacproofs.documents.scope import Fact, Known, Scope, key_of, negated, symbols_in, variable_in
from pacproofs.notation.building import CONSTANTS
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import letter_of
from pacproofs.notation.tex.displays import has_relation, is_condition
from pacproofs.notation.tex.formulas import Formulas
from pacproofs.notation.tex.groups import Group, Item, source_of, split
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
    number,
    walk,
)

COUNTING = frozenset("ijklmndKMNT")  # letters that usually stand for integers
_SPEAKS_OF_LIMITS = (r"\to", r"\ll", r"\gg", r"\approx", r"\sim", r"\downarrow", r"\uparrow")


class Clause(NamedTuple):
    """A formula in a sentence. It is `local` if it only qualifies another inline formula."""

    items: list[Item]
    line: int
    before: str
    after: str
    display: Formula | None = None
    mood: str = "claim"
    is_local: bool = False


def known_names(scope: Scope) -> tuple[Known, Known]:
    """Its functions and its numbers."""
    return Known(scope, "function"), Known(scope, "condition", "integer", "real", "definition", "free")


def is_opaque(node: Node) -> bool:
    return any(part.kind == "opaque" for part in walk(node))


def _is_range(items: Sequence[Item]) -> bool:
    first = items[0] if len(items) == 1 else None
    is_interval = isinstance(first, Group) and first.text in ("(", "[", r"\{") and len(split(first.items, ",")) > 1
    return is_interval or source_of(items).startswith(r"\mathbb")


def _is_bound(items: Sequence[Item]) -> bool:
    return any(is_condition(part) for part in split(items, ","))


def _joined(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """ "x in [0, 1]" may be written as two formulas."""
    held: Clause | None = None
    for clause in clauses:
        is_pair = held and not held.display and not has_relation(held.items) and _is_range(clause.items)
        if held and is_pair and (found := cues.LYING_IN.fullmatch(clause.before)):
            held = held._replace(
                items=[*held.items, Token(r"\in"), *clause.items], after=f"{found[2] or ''} {found[3] or ''}"
            )
            clause = held._replace(after=f"{held.after.strip()}, {clause.after}")
        elif held:
            yield held
        held = clause
    yield from [held] if held else []


def _mood(clause: Clause, last: Clause | None, default: str, is_final: bool) -> str:
    found = [(m.end(), -m.start(), mood) for mood, cue in cues.MOODS.items() for m in cue.finditer(clause.before)]
    end, _, mood = max(found, default=(0, 0, default if last is None else last.mood))
    words, compares = clause.before[end:], has_relation(clause.items)
    if clause.items[:1] and clause.items[0].text in (r"\forall", r"\exists"):
        return "all" if clause.items[0].text == r"\forall" else "some"
    if last is not None and last.mood == "some" and mood in ("where", "some"):
        return "some" if mood == "some" else "claim"
    if clause.display:
        is_listed = last is not None and (last.mood == "suppose" or (not last.display and last.mood in cues.GIVEN))
        supposes = mood in ("let", "suppose", "if", "setting") or (mood == "where" and (found or is_listed))
        is_cut_off = "," in re.sub(r", (and|with|such)", "", words)
        if (
            supposes
            and not is_cut_off
            and (cues.ASSUMING.search(clause.before) or (mood == "where" and _is_bound(clause.items)))
        ):
            return "suppose"
        return mood if mood in ("let", "where") and not is_cut_off else "claim"
    if last is not None and last.display and not found:
        return "for" if cues.LISTING.fullmatch(words) and "=" not in words and _is_bound(clause.items) else "claim"
    if mood in ("all", "for") and compares and not found and not cues.LISTING.fullmatch(words):
        return "claim"
    if mood not in ("claim", "some") and compares and "," in words:
        # In "For x > 0, log x < x" the comma ends the conditions.
        goes_on = cues.LISTING.fullmatch(words.rpartition(",")[2])
        if not goes_on or (
            mood not in ("let", "where") and "and" not in words and (is_final or not _is_bound(clause.items))
        ):
            return "claim"
    return mood


def with_moods(clauses: Sequence[Clause], default: str = "claim") -> list[Clause]:
    joined, found = list(_joined(clauses)), list[Clause]()
    is_local = False
    for place, clause in enumerate(joined):
        last = found[-1] if found else None
        is_final = place == len(joined) - 1 and not any(c.display for c in found) and default == "claim"
        mood = _mood(clause, last, default, is_final)
        is_local = (
            is_local
            and mood in ("all", "for", "if", "where")
            and not (last and last.mood == "since" and clause.before.startswith(","))
        )
        found.append(clause._replace(mood=mood, is_local=is_local))
        is_cited = mood in ("claim", "since") and has_relation(clause.items) and not _is_bound(clause.items)
        is_local = (is_local or is_cited) and not clause.display
    return found


def _letters(items: Sequence[Item]) -> Iterator[str]:
    """The keys of the variables in a formula that could not be read. Subscripts do not count."""
    for at, item in enumerate(items):
        if at and items[at - 1].text in ("_", r"\mathbb"):
            continue
        if isinstance(item, Group):
            yield from _letters(item.items) if item.text != r"\words" else ()
        elif letter := letter_of(item):
            yield from (letter, letter + "_")


def _subjects(nodes: Sequence[Node], plural: bool) -> list[Node]:
    """The variables that a formula introduces: in d <= n only d, unless the words speak of several."""
    found = [node.parts[0] for node in nodes if node.kind in DECLARATIONS]
    links = [node.parts[0] if node.kind == "each" else node for node in nodes if node.kind not in DECLARATIONS]
    for place, link in enumerate(links):
        for at, (side, other) in enumerate((link.parts, link.parts[::-1])):
            is_middle = at == 1 and place + 1 < len(links) and links[place + 1].parts[0] is side
            if variable_in(side) and (plural or is_middle or not symbols_in(other) or place == at == 0):
                found.append(side.parts[0] if side.kind == "call" else side)
    return list({flat_name(node): node for node in found if flat_name(node)}.values())


def _description(clause: Clause) -> str:
    """The words that say what kind of thing the formula's variables are."""
    before, being = cues.ADJECTIVES.search(clause.before[-120:]), cues.BEING.match(clause.after)
    after = being or re.match(
        r"((an? )?(positive |non-?negative )?(real|integer)s?|(positive|non-?negative))\b", clause.after
    )
    return f"{before[0] if before else ''} {after[1] if after else ''}".strip()


def _descriptions(clauses: Sequence[Clause]) -> list[str]:
    """In "let m and n be integers" and "for integers m and n", both are."""
    found = list(map(_description, clauses))
    for way in (1, -1):
        for place in range(len(clauses))[::way][:-1]:
            source, target = clauses[place], clauses[place + way]
            gap, own = (target if way == 1 else source).before, found[place]
            is_said = cues.ADJECTIVES.search(source.before[-120:]) if way == 1 else cues.BEING.match(source.after)
            is_shared = is_said or (0 <= place - way < len(clauses) and found[place - way] == own)
            are_names = not has_relation(source.items) and not has_relation(target.items)
            counts = set(_letters(split(target.items, symbols.RELATIONS)[0])) & COUNTING
            fits = (are_names and len(split(source.items, ",")) == 1) or not cues.INTEGER.search(own) or counts
            is_plural = cues.PLURAL.search(own) or (are_names and not re.search(r"\ban?\b|integer\b", own))
            if re.fullmatch(r",? ?(and)?", gap) and is_shared and fits and is_plural and not found[place + way]:
                found[place + way] = own
    return found


class Recorder:
    """Puts what one sentence says into a scope. `serial` tells the sentence from others."""

    def __init__(
        self, scope: Scope, clauses: Sequence[Clause], words: str, serial: int, is_aside: bool = False
    ) -> None:
        self.scope, self.clauses, self.words, self.serial = scope, clauses, words, serial
        self.descriptions = _descriptions(clauses)
        self.has_display = is_aside or any(clause.display for clause in clauses)
        has_claim = any(c.mood == "claim" and has_relation(c.items) for c in clauses)
        # The conditions of a claim in the running text are not those of the next display.
        self.is_remark = has_claim and not self.has_display and scope.kind != "statement"
        self.is_dismissed = not self.has_display and bool(cues.DISMISSED.search(words))
        self.is_aside, self.is_soft = is_aside, False
        self._before, self._added, self._brief = dict(scope.facts), list[Fact](), set[str]()

    def add(self, fact: Fact) -> None:
        fact = fact._replace(sentence=self.serial, firm=fact.firm and not self.is_soft)
        if fact.firm or fact.kind in ("condition", "special"):
            self._added.append(fact)
            self.scope.add(fact)

    def foresee(self, places: range) -> None:
        """Later conditions in the sentence may be meant for the display before them."""
        self.is_soft = True
        for place in (place for place in places if self.clauses[place].mood in (*cues.PASSING, "where", "since")):
            self.record(place)
        self.is_soft = False

    def finish(self) -> None:
        """Take back what held for this sentence alone. It may still have been meant for the next."""
        if self._brief:
            self.scope.facts = self._before
            for fact in self._added:
                if not self._brief & ({fact.name} | (symbols_in(fact.node) if fact.node else set())):
                    self.scope.add(fact)
                elif fact.let and self.has_display:
                    self.scope.add(self._as_condition(fact)._replace(firm=False, mood="if"))

    @staticmethod
    def _as_condition(fact: Fact) -> Fact:
        assert fact.let
        stem, _, index = fact.name.partition("_")
        is_entry = index.isdigit() or len(index) == 1
        head = (
            Node("entry", (Node("number" if index.isdigit() else "name", (), index),), stem + "_")
            if is_entry
            else Node("name", (), fact.name)
        )
        return fact._replace(kind="condition", name="", let=None, node=Node("eq", (head, fact.let.body)))

    def tie(self, names: Iterator[str] | set[str], line: int) -> None:
        for name in set(names) - CONSTANTS.keys():
            self.add(Fact("special", name, line=line))

    def tie_all(self, items: Sequence[Item], line: int) -> None:
        self.tie(_letters(items), line)

    def definition(self, link: Node, mood: str, is_marked: bool = False) -> Let | None:
        """What an equation defines. Unless the words say so, it does not replace an earlier definition."""
        let = definition_in(link)
        is_meant = is_marked or mood in cues.GIVEN
        if let is None or (not is_meant and (let.name in CONSTANTS or self.scope.definition(let.name))):
            return None
        pending, seen = symbols_in(let.body) - set(let.parameters), set[str]()
        while pending:
            seen.add(name := pending.pop())
            if (fact := self.scope.definition(name)) and fact.let:
                pending |= symbols_in(fact.let.body) - set(fact.let.parameters) - seen
        return None if let.name in seen else let

    def define(self, let: Let, line: int, mood: str, doubts: tuple[str, ...]) -> None:
        old = self.scope.definition(let.name)
        fact = Fact("definition", let.name, None, let, line, mood, doubts=doubts)
        if old and old.sentence == self.serial and let.parameters:  # by cases
            self.scope.remove([old])
            self.add(Fact("function", let.name, line=line))
        elif self.is_soft and not let.parameters:
            self.add(self._as_condition(fact))
        else:
            self.scope.variables |= {let.name} & CONSTANTS.keys()
            self.add(fact)

    def _equation(self, link: Node, clause: Clause, doubts: tuple[str, ...]) -> bool:
        """Whether it has been dealt with as a definition."""
        mood, is_marked = clause.mood, any(item.text in (":=", "=:") for item in clause.items)
        let = self.definition(link, mood, is_marked)
        if let is None:
            return bool(
                link.kind == "eq"
                and flat_name(link.parts[0])
                and mood in ("setting", "where")
                and flat_name(link.parts[0]) in symbols_in(link.parts[1])
            )
        is_value = not let.parameters and not self.scope.keys(let.body) and not is_opaque(let.body)
        is_case = mood in ("if", "for") and not let.parameters
        is_titled = (
            clause is self.clauses[-1] and not clause.after.strip(":) ") and not self.has_display and mood == "if"
        )
        if (is_case and not is_titled) or (
            is_value and (mood in ("setting", "since") or clause.before.endswith("with"))
        ):
            self._brief.add(let.name)
        if (is_value and mood == "claim") or (clause.is_local and (is_value or mood != "where")):
            self.add(self._as_condition(Fact("", let.name, None, let, clause.line, "if", firm=False)))
        else:
            self.define(let, clause.line, mood, doubts)
        return True

    def _described(self, subject: Node, words: str, clause: Clause) -> Iterator[Fact]:
        line, mood = clause.line, clause.mood
        names = sorted(declared_names([Node("real", (subject,))], "real"))
        kind = next(
            (
                k
                for k, cue in (
                    ("function", cues.FUNCTION),
                    ("object", cues.OBJECT),
                    ("integer", cues.INTEGER),
                    ("real", cues.REAL),
                )
                if cue.search(words)
            ),
            "",
        )
        signs = [sign for sign, cue in cues.SIGNS.items() if cue.search(words)] * (kind not in ("function", "object"))
        yield from (Fact(kind, name, line=line, mood=mood) for name in names if kind and not (kind == "real" and signs))
        yield from (Fact("condition", "", Node(sign, (subject, number(0))), None, line, mood) for sign in signs)
        if "natural" in words and not signs:
            yield Fact("condition", "", Node("ge", (subject, number(1))), None, line, mood)
        is_constant = "constant" in words and mood in ("where", "for")
        if not cues.HARMLESS.fullmatch(words) or cues.RESTRICTING.match(clause.after) or is_constant or mood == "some":
            yield from (Fact("special", name, line=line) for name in names)
        elif not kind and not signs and not has_relation(clause.items):
            yield from (Fact("free" if mood == "all" else "mention", name, line=line, mood=mood) for name in names)

    def _unread(self, clause: Clause) -> None:
        items = clause.items
        if len(items) > 2 and items[1].text == ":" and (name := letter_of(items[0])):
            self.add(Fact("function", name, line=clause.line))
        elif not has_relation(items):
            if _is_range(items) and re.search(r"\b(on|in|over|range|interval)$", clause.before, re.IGNORECASE):
                self.scope.hedge = (
                    f"it is not clear which variable lies in {source_of(items)[:40]} (line {clause.line})"
                )
        elif clause.mood != "claim" or any(item.text in _SPEAKS_OF_LIMITS for item in items):
            self.tie(_letters(split(items, (r"\sim", r"\in"))[0]), clause.line)

    def record(self, place: int) -> None:
        clause = self.clauses[place]
        if cues.ONLY_AN_EXAMPLE.search(self.words) and not self.has_display and has_relation(clause.items):
            return
        items = [item for item in clause.items if item.text != r"\exists"]
        reader = Formulas(items, *known_names(self.scope))
        try:
            nodes = conjunction(reader, items)
        except Unreadable:
            self._unread(clause)
            return
        doubts = tuple(doubt for doubt in reader.doubts if not doubt.startswith("Both "))
        for name in reader.objects:
            self.add(Fact("object", name, line=clause.line))
        self._record(nodes, clause, place, doubts)

    def _record(self, nodes: list[Node], clause: Clause, place: int, doubts: tuple[str, ...]) -> None:
        mood, line, words = clause.mood, clause.line, self.descriptions[place]
        subjects = _subjects(nodes, bool(cues.PLURAL.search(words)))
        links = [node for node in nodes if node.kind not in DECLARATIONS]
        is_given = mood in cues.GIVEN or mood == "some"
        is_passing = mood in cues.PASSING or (
            mood in ("where", "suppose") and any(c.mood in cues.PASSING for c in self.clauses[:place])
        )
        is_local = clause.is_local and (self.scope.kind != "statement" or self.has_display)
        is_firm = not is_local and not (is_passing and (self.is_remark or self.is_dismissed))
        # Of 0 < r = d/m the equation defines r. Of m = E[X] = np, the side that can be read does.
        equations = [link for link in links if link.kind == "eq"]
        chained = [b for a, b in pairwise(equations) if a.parts[1] is b.parts[0] and is_opaque(a.parts[1])]
        equation = next(iter(equations), None)
        better = (
            equation._replace(parts=(equation.parts[0], chained[0].parts[1]))
            if equation and chained[:1] == equations[1:2] and chained
            else equation
        )
        if better is not None and self._equation(better, clause, doubts):
            links = [link for link in links if link is not equation]
            subjects = subjects * bool(words)
        facts = [
            Fact("special" if node.kind == "member" else node.kind, name, line=line, mood=mood)
            for node in nodes
            if node.kind in DECLARATIONS and node.kind != "listed" and is_firm and (is_given or mood == "since")
            for name in sorted(declared_names([node], node.kind))
        ]
        for link in links:
            is_bound = link.kind == "each" or any(
                variable_in(a) and variable_in(a) not in symbols_in(b) for a, b in (link.parts, link.parts[::-1])
            )
            firm = is_firm and (is_given or (mood == "since" and is_bound and link.kind != "eq"))
            if self.is_dismissed and is_passing and len(links) == 1 and link.kind in RELATIONS and link.kind != "eq":
                facts.append(
                    Fact("condition", "", negated(link), None, line, "since", self.scope.kind == "proof", doubts)
                )
            elif not (self.is_dismissed and is_passing) and (not is_opaque(link) or mood != "claim"):
                facts.append(Fact("condition", "", link, None, line, mood, firm, doubts * firm))
        for subject in subjects:
            described = list(self._described(subject, words, clause))
            facts += [
                fact
                for fact in described
                if (is_firm and is_given) or fact.kind in ("mention", "special", "function", "object")
            ]
        facts = [fact._replace(sentence=self.serial) for fact in facts]
        for name in (flat_name(subject) or "" for subject in subjects if is_given and is_firm and not self.is_soft):
            is_alone = all(symbols_in(link) == {name} for link in links) and not cues.THE_CONSTANT.search(self.words)
            self.scope.variables |= {name} & CONSTANTS.keys() if is_alone else set()
            own = [fact._replace(mood=mood) for fact in facts if fact.node or key_of(fact.name) == key_of(name)]
            if own and self.scope.make_way(name, own, bool(cues.ADDING.search(self.words)), self.is_aside):
                self._brief.add(name)
        for fact in facts:
            self.add(fact)
        self._quantified_premise(place, subjects)

    def _quantified_premise(self, place: int, subjects: Sequence[Node]) -> None:
        """ "Suppose a < b + t for all t > 0" says more than a < b + t for one t."""
        clause, last = self.clauses[place], self.clauses[place - 1]
        if (
            place
            and clause.mood in ("all", "some")
            and last.mood in cues.GIVEN
            and not re.search(r",|and|then|let", clause.before)
        ):
            earlier = set(_letters(last.items))
            if has_relation(last.items) and earlier & {flat_name(subject) for subject in subjects}:
                self.tie(earlier, clause.line)
