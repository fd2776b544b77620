"""The links of one formula, as steps. What it defines or assumes is recorded in the scope of its sentence."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from pacproofs.documents.context import lexicon
from pacproofs.documents.context.facts import USER, Fact, keys_of, recursion_in, variable_in
from pacproofs.documents.context.grammar import CLAIMS, GIVEN
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.shadowing import overridden
from pacproofs.documents.context.written import Written
from pacproofs.documents.remarks import MOST_REMARKS, Remarks
from pacproofs.documents.steps import UNREADABLE, Step, on_one_line, span_of, unread
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.relations import conjunction, parse_relations
from pacproofs.elaborate.theories.roles import MEANS
from pacproofs.elaborate.types import MATRIX_ORDERS, NUMBERS, OBJECTS, VALUE, Types, in_matrix_order
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import PATCHED, Run, has_relation
from pacproofs.notation.tex.formulas import parse_latex
from pacproofs.notation.tex.groups import Group, Item, first_token, source_of, split
from pacproofs.notation.tex.unambiguous import unlisted_in
from pacproofs.notation.tree import (
    BINDERS,
    RELATIONS,
    Node,
    Unreadable,
    first_reading,
    flat_name,
    is_uninterpreted,
    symbols_in,
    walk,
)

LOOSE = Doubt("unasserted", "An earlier relation of its chain is not exact")
MIXED = Doubt("notation", "Its relations are read as one chain, though they do not run one way")
JOINED = Doubt("unasserted", "What stands between the relations of its display was not read")
_ASSIGNING = "=", ":=", r"\gets", r"\mapsto"
_NO_RELATIONS = (r"\quad", *symbols.CONNECTIVES, *symbols.TIMES)


def _hides_relations(items: Sequence[Item]) -> bool:
    """As a system of equations under one brace does. The limit of a sum and the event of a probability are no steps."""
    return any(
        isinstance(item, Group)
        and item.text in ("{", r"\begin")
        and not (at and items[at - 1].text in ("_", "^"))
        and (has_relation(item.items) or _hides_relations(item.items))
        for at, item in enumerate(items)
    )


def _unknown_between(items: Sequence[Item]) -> str:
    """A command that may be the author's name for a relation."""
    try:
        parse_latex(items)
    except Unreadable as error:
        commands = (item.text for item in items[1:-1] if item.text[1:].isalpha() and item.text not in _NO_RELATIONS)
        return next((command for command in commands if error.reason == f"{command} has no meaning here"), "")
    return ""


def _outlived(facts: Sequence[Fact], types: Types) -> list[Fact]:
    """What made a vector, a matrix or a set of a name that is now used as a number."""
    numbers = {name for name, found in types.table.items() if found.kind in NUMBERS}
    return [f for f in facts if f.depth < 0 and f.type and f.type.kind in OBJECTS and f.name in numbers]


class Links(Remarks):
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

    def _elaborated(self, step: Step, trees: Sequence[Node | Unreadable], at: int, sign: Item, scope: Scope) -> Step:
        """The types are inferred from all the sides of the chain."""
        name = "A relation with a mark over it" if sign.text == r"\questioned" else sign.text
        unchecked = replace(step, skipped=f"{name} is not a comparison that can be checked.")
        is_of_matrices = sign.text in MATRIX_ORDERS and self.clause.mood in CLAIMS and not self.scope.is_assumption
        if sign.text not in symbols.COMPARISONS and not is_of_matrices:
            return unchecked
        left, right = trees[at : at + 2]
        try:
            if isinstance(left, Unreadable) or isinstance(right, Unreadable):
                raise left if isinstance(left, Unreadable) else right  # type: ignore[misc]
            if any(
                re.fullmatch(r"[+-]?\\infty", side.text + "".join(p.text for p in side.parts)) for side in (left, right)
            ):
                return replace(step, skipped="It says whether something is finite.")
            resolver = self.recorder.resolver(
                scope, *(tree for tree in trees[max(at - 6, 0) : at + 8] if isinstance(tree, Node))
            )
            parts = tuple(map(resolver.side, (left, right)[:: -1 if sign.text == "=:" else 1]))
        except Unreadable as error:
            return replace(step, skipped=f"{UNREADABLE}{error.reason}.")
        token = first_token(sign)
        syntax = Node("chain", (left, Node("symbol", (), sign.text, token.start + 1, token.end), right))
        claim = in_matrix_order(sign.text, parts) if is_of_matrices else Node(symbols.COMPARISONS[sign.text], parts)
        if claim is None:
            return unchecked
        doubts = (*step.doubts, *resolver.doubts, *unlisted_in(syntax), *self._merged)
        return replace(step, syntax=syntax, types=resolver.types, claim=claim, doubts=doubts)

    def _role(self, step: Step, sign: str, is_first: bool, place: int, guesses: Sequence[Doubt]) -> str:
        """What it is instead of a claim, once that has been recorded."""
        assert step.claim
        recorder, clause, is_marked = self.recorder, self.clause, sign in (":=", "=:")
        is_meant = is_marked or clause.mood in GIVEN or self.scope.is_defining
        head = first_reading(step.claim.parts[0])
        beside = (self._beside(pieces, step.line) for _, pieces in self.runs[place].remarks[:MOST_REMARKS])
        if (is_first or is_marked) and (let := recorder.definition(self.scope, step.claim, clause, is_meant)):
            ranges = (node for each in beside for node in each.ranges_for(self.scope, set(let.parameters)))
            let = let._replace(domain=tuple(ranges))
            for scope in (self.scope, self.outer):
                recorder.define(scope, let, clause, step.typeset, guesses, is_meant)
            return f"giving the value of {let.name.rstrip('_')}"
        square = flat_name(head.parts[0]) if head.kind == "pow" and head.parts[1].text == "2" else None
        is_square = (
            square
            and square not in {*symbols_in(step.claim.parts[1]), *CONSTANTS}
            and (is_meant or not any(f.node or f.let for f in self.scope.about(square)))
        )
        entry = recursion_in(step.claim)
        is_recursion = entry and not self.scope.determines(entry.text)
        names_it = (
            is_first
            and sign == "="
            and (
                is_square
                or (is_recursion and not self.scope.is_asserting)
                or (is_meant and (is_uninterpreted(head) or head.kind in ("entry", "use")))
            )
        )
        is_supposed = clause.mood in GIVEN or (self.scope.is_assumption and not lexicon.CONCLUDING.search(self.lead))
        if is_marked and clause.mood in CLAIMS and any(map(self.scope.definition, symbols_in(head))):
            return ""  # It holds by a definition, and is none.
        if not (is_supposed or is_marked or names_it):
            return "a premise" * self._is_only_a_premise(place)
        fact = Fact(
            "condition",
            node=step.claim,
            line=step.line,
            latex=step.typeset,
            guesses=tuple(guesses),
            mood=clause.mood if not is_meant or clause.mood in GIVEN else "let",
        )
        if is_marked and flat_name(head) and not is_recursion:
            return "an assignment"
        left, right = (symbols_in(side) - CONSTANTS.keys() for side in step.claim.parts)
        has_no_name = not any(map(variable_in, step.claim.parts))
        is_identity = (left & right or has_no_name) and not is_marked and clause.effect != "such" and not entry
        names_it &= not (is_identity and head.kind in MEANS)
        is_claimed = not is_first or (not names_it and (is_identity or (clause.effect == "writing" and not is_marked)))
        if is_claimed and clause.mood in ("let", "where") or (clause.mood == "setting" and not names_it):
            return "an equation that is solved" if clause.mood == "setting" and is_first else ""
        if self.scope.is_assumption:
            fact = fact._replace(mood="suppose")
        facts = recorder.with_law(self.scope, fact, replace(clause, mood=fact.mood), list(beside))
        for scope, each in product((self.scope, self.outer)[recorder.doubt is not None :], facts):
            recorder.add(scope, each, clause)
        return "a definition" if names_it or is_marked else "an assumption"

    def _in_context(self, step: Step, scope: Scope, place: int) -> Step:
        assert step.claim
        recorder, doubts = self.recorder, list(step.doubts)
        if premise := self._premise(place):
            supposing = self._beside([premise.items], step.line, "if")
            for clause in supposing.parse.clauses:
                with suppress(Unreadable):
                    nodes = supposing.nodes(scope, clause)[0]
                    for node in (node for node in nodes if node.kind in RELATIONS):
                        fact = Fact("condition", node=node, line=step.line, mood="if", sentence=recorder.serial)
                        fact = fact._replace(latex=source_of(premise.items))
                        scope.add(fact.doubted("claimed", "is claimed") if self._concludes else fact)
                    continue
                doubts.append(Doubt("unread", "Its premise could not be read", step.line, only=REFUTATION))
        elif self.runs[place].connective:
            doubts.append(Doubt("unasserted", "It follows from something before it", step.line))
        if (facts := scope.gathered(step.claim)) is None:
            return replace(step, claim=None, skipped=f"{UNREADABLE}too much is said of its variables.")
        facts = overridden(facts)
        for old in _outlived(facts, step.types):
            facts = [fact for fact in facts if fact.depth >= 0 or old.name not in fact.keys]
            name = old.name.removesuffix(VALUE).rstrip("_")
            text = f"{name} is read as a number, and was none at line {old.line}"
            doubts += [Doubt("type", text, old.line, name)] * (not old.keys.isdisjoint(keys_of(step.claim)))
        doubts += [recorder.doubt] if recorder.doubt else []
        if self.scope.is_defining:
            doubts.append(Doubt("unasserted", "It stands in a definition", step.line))
        doubts += [recorder.appeal(step.line)] * ("appealing" in recorder.parse.effects)
        is_quantified = any(
            int(f.sentence) == recorder.serial and f.mood in ("all", "for") or f.mood == USER for f in facts
        )
        is_stated = (
            scope.is_asserting
            or is_quantified
            or bool(premise)
            or bool(re.search(r"(?i)identity|expand|simplif|factor", recorder.quote))
        )
        if self.outer.statement is not None:
            self.outer.statement.note_hypotheses(scope.facts)
        return replace(
            step,
            facts=tuple(facts),
            doubts=tuple(doubts),
            is_stated=is_stated,
            may_be_solved=not step.is_chained
            and bool(self.runs[1:] or re.search(r"(?i)\b(by|from|\w+ing)\b", recorder.quote)),
            is_vouched=self.vouches,
            may_be_denied=bool(recorder.doubt and (not step.is_chained or lexicon.DENYING.search(recorder.quote))),
            mood="claim"
            if self.clause.mood == "property" and step.claim.parts[0].kind in BINDERS
            else self.clause.mood,
        )

    def _records_law(self, run: Run, step: Step) -> bool:
        """X ~ N(0, 1) in a display. It is firm only where the sentence supposes it."""
        try:
            nodes = conjunction(self.recorder.resolver(self.scope, tree := parse_relations(run.items)), tree)
        except Unreadable:
            return False
        for scope, node in product((self.scope, self.outer), nodes):
            fact = Fact("condition", node=node, line=step.line, latex=step.typeset)
            self.recorder.add(scope, fact, self.clause)
        return bool(nodes)

    def _above(self, step: Step, place: int) -> Fact | None:
        """The row above, if this one may be it rearranged: each is one relation, and they have the same names."""
        assert step.claim
        above, names = self.last_row, frozenset(symbols_in(step.claim) - CONSTANTS.keys())
        row = Fact("condition", node=step.claim, line=step.line, latex=step.typeset, mood="if", keys=names)
        self.last_row = None if step.is_chained else row
        if step.is_chained or step.is_inline or self.runs[place].connective or self.clause.mood not in CLAIMS:
            return None
        is_alike = above and above.node and (above.node.kind == "eq") == (step.claim.kind == "eq")
        is_plain = (
            all(part.kind not in ("derivative", "use") for part in walk(*step.claim.parts[:1])) and len(names) > 1
        )
        return above if above and is_alike and is_plain and above.keys == names and above.line < step.line else None

    def _run(self, place: int, run: Run) -> Iterator[Step]:
        signs, sides = (
            [item for item in run.items if item.text in symbols.RELATIONS],
            split(run.items, symbols.RELATIONS),
        )
        is_borrowed = bool(signs and not sides[0] and self.last_side)
        sides[0] = sides[0] or self.last_side
        self.last_side = sides[-1] if run.items else self.last_side
        texts = {sign.text for sign in signs}
        is_mixed = all(not texts.isdisjoint(way) for way in (("<", r"\le"), (">", r"\ge")))
        is_mixed |= not texts.isdisjoint((r"\vdash", r"\models"))
        loose = next((at for at, sign in enumerate(signs) if sign.text in symbols.LOOSE), len(signs))
        trees, found = list[Node | Unreadable](), list[Step]()
        for side in sides if signs else ():
            try:
                trees.append(parse_latex(side))
            except Unreadable as error:
                trees.append(error)
        for at, (sign, row) in enumerate(zip(signs, run.rows, strict=True)):
            token, parts = first_token(sign), (sides[at], [sign], sides[at + 1])
            spans, typeset = tuple(span_of(self.texts, part) for part in parts), " ".join(map(source_of, parts))
            written = on_one_line(*(text for _, text in spans))
            step = Step(
                token.file,
                token.line,
                written,
                typeset,
                self.scope.title,
                start=token.start,
                spans=spans,
                chain=first_token(signs[0]).start,
            )
            if self.skips:
                yield replace(step, skipped="A comment asks to skip it.")
                continue
            borrowed = [Doubt("notation", "Its left side is read as the end of the display before")] * (
                is_borrowed and not at
            )
            scope, doubts = self._scope(run, row, token.line)
            step = replace(
                step,
                doubts=(*[PATCHED] * run.is_patched, *[MIXED] * is_mixed, *[LOOSE] * (at > loose), *borrowed),
                is_chained=len(signs) > 1 or is_borrowed,
                is_inline=not self.formula.environment,
            )
            step = self._elaborated(step, trees, at, sign, scope)
            self.recorder.recorded += [(step.claim, self.clause)] if step.claim else []
            if step.claim is None and sign.text == r"\sim" and not step.is_inline and self._records_law(run, step):
                yield replace(step, skipped="It is read as giving a distribution.")
                continue
            if step.claim is None:
                # It may have defined its left side, or have been an assumption.
                if self.clause.mood in GIVEN or (not at and len(sides[0]) in (1, 3)):
                    self._retake(sides[0])
                    tied = Written(sides[0] + sides[1] * (self.clause.mood in GIVEN), token.line)
                    self.recorder.remark(self.outer, self.recorder.names(tied) - CONSTANTS.keys(), self.clause)
                yield step
                continue
            if above := self._above(step, place):
                # A row that only rearranges the one above it is a claim, even if a name stands alone in it.
                found.append(self._in_context(replace(step, doubts=(*step.doubts, *doubts)), scope, place))
                yield replace(found[-1], above=above)
                self._role(step, sign.text, at == 0, place, step.doubts)
                continue
            role = "" if step.is_inline else self._role(step, sign.text, at == 0, place, step.doubts)
            # A premise, and a chain that is solved, may still be open to proof.
            is_open = role in ("a premise", "an equation that is solved") or bool(
                role and self._premise(place) and sign.text == "="
            )
            is_open |= role == "an assumption" and self.recorder.doubt is not None
            if role and not is_open:
                yield replace(step, claim=None, skipped=f"It is read as {role}.")
                continue
            found.append(self._in_context(replace(step, doubts=(*step.doubts, *doubts)), scope, place))
            role = role or "a definition" * (not at and self._may_define and step.claim.parts[0].kind != "moment")
            yield replace(found[-1], skipped=f"It is read as {role}.") if role else found[-1]
        for scope in (self.scope, self.outer):
            self.recorder.note_uses(scope, [tree for tree in trees if isinstance(tree, Node)], self.clause)
        if len(signs) == 1 and signs[0].text in _ASSIGNING and (left := Written(sides[0], 0)).kind == "N":
            is_sure = signs[0].text != "=" or self.clause.mood == "let"
            self.recorder.update(self.outer, left, Written(sides[1], 0), is_sure)
        if self.formula.environment and not self._is_only_a_premise(place):
            self._leave(found, len(signs))

    @property
    def _may_define(self) -> bool:
        is_unread = self.recorder.doubt is not None and bool(self.formula.environment)
        return is_unread and (self.scope.is_defining or bool(lexicon.DEFINING.search(self.lead)))

    def _retake(self, side: list[Item]) -> None:
        """A display that is given, and is not read, may introduce its names anew."""
        names = self.recorder.names(Written(side, 0)) if self.clause.mood in GIVEN else set()
        self.outer.change(lambda f: f.carried() if f.sentence < self.recorder.serial and names & f.keys else f)

    def _leave(self, steps: Sequence[Step], links: int) -> None:
        """What a chain claims, from its first side to its last."""
        claims = [step.claim for step in steps if step.claim]
        if not claims:
            return
        clause = self.clause if self.clause.mood in CLAIMS else replace(self.clause, mood="goal")
        if len(claims) == links and all(claim.kind == "eq" for claim in claims):
            ends = steps[0].typeset.split(" = ")[0], steps[-1].typeset.split(" = ")[-1]
            whole = Node("eq", (claims[0].parts[0], claims[-1].parts[1]))
            self.recorder.claim(self.outer, whole, clause, " = ".join(ends), links > 1 or steps[0].is_stated)
            return
        for step in (step for step in steps if step.claim and (links == 1 or keys_of(step.claim))):
            assert step.claim
            is_bound = links == 1 and any(map(variable_in, step.claim.parts))  # It may be for the later rows.
            for scope in (self.outer, *[self.scope] * is_bound):
                self.recorder.claim(scope, step.claim, clause, step.typeset, links > 1 or step.is_stated)

    def steps(self) -> list[Step]:
        found = [step for place, run in enumerate(self.runs) for step in self._run(place, run)]
        self._keep_remarks()
        if self.runs[1:] and any(
            run.is_patched or run.items[-1:] and run.items[-1].text in symbols.BINARY for run in self.runs
        ):
            found = [replace(step, doubts=(*step.doubts, JOINED)) for step in found]
        if not found and self.formula.environment and _hides_relations(self.items):
            return [unread(self.formula, self.texts, self.scope.title, "its relations are in brackets")]
        if not found and self.formula.environment and (command := _unknown_between(self.items)):
            return [unread(self.formula, self.texts, self.scope.title, f"{command} is not defined")]
        return found
