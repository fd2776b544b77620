"""One sentence: its formulas, and whether all of it was understood."""

import re
from collections.abc import Iterator, Sequence

from pacproofs.documents.context.descriptions import described, matrix_properties
from pacproofs.documents.context.facts import Fact
from pacproofs.documents.context.grammar import CLAIMS, GIVEN, STANDING, Clause, Parse
from pacproofs.documents.context.scope import Scope
from pacproofs.documents.context.written import Conventions, Written
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.inference import infer, used_types
from pacproofs.elaborate.latex import LatexResolver
from pacproofs.elaborate.names import name_of, names_in
from pacproofs.elaborate.relations import conjunction, parse_relations
from pacproofs.elaborate.resolution import choice
from pacproofs.elaborate.theories.roles import MEANS
from pacproofs.elaborate.types import (
    DECLARED,
    NUMBERS,
    OBJECTS,
    USE,
)
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import letters_in
from pacproofs.notation.tex.groups import Item, grouped, source_of, split
from pacproofs.notation.tex.tokens import Token, tokenise
from pacproofs.notation.tree import (
    Node,
    Unreadable,
    first_reading,
    flat_name,
    is_uninterpreted,
    symbols_in,
    walk,
)

APPEAL = "Its reason may draw on more than the conditions that were read"
_NO_VARIABLE = re.compile(r"\\mathbb ?\{?[NZR]\}?([_^].*)?|\\(log|lg|ln)")
_SIGNS = {
    "in": r"\in",
    "belong": r"\in",
    "at least": r"\ge",
    "at most": r"\le",
    "greater": ">",
    "larger": ">",
    "less": "<",
    "smaller": "<",
}


class Reader:
    """`doubt` is set if the sentence was not wholly read. All that it says is then tentative."""

    def __init__(
        self, conventions: Conventions, formulas: Sequence[Written], parse: Parse, serial: int, quote: str
    ) -> None:
        self.conventions, self.formulas, self.parse, self.serial, self.quote = (
            conventions,
            formulas,
            parse,
            serial,
            quote,
        )
        self.line = formulas[0].line if formulas else 0
        self.doubt: Doubt | None = None
        self.step = -1  # the place of the formula that is being read as a step
        self.before: Sequence[Fact] = ()  # in force when the sentence began
        self.defines_operation = False  # such as the norm or the inner product
        self.recorded: list[tuple[Node, Clause]] = []  # the meanings of its formulas
        self.redefines = False  # whether it gives an operation another meaning

    def unread(self, line: int, why: str = "") -> None:
        self.doubt = self.doubt or Doubt("unread", f"“{self.quote}” (line {line}) was not read{why}", line)

    @staticmethod
    def appeal(line: int) -> Doubt:
        return Doubt("unread", APPEAL, line, only=REFUTATION)

    def check(self, line: int, within: str = "") -> None:
        """The sentence must have a listed form, and each of its formulas must be of a kind that its place allows."""
        if self.parse.unread or within:
            self.unread(line, f", since it stands in {within}" if within else "")
        for clause in self.parse.clauses:
            if self._redefines(self.formulas[clause.place], clause) or not self._is_listed(clause):
                self.unread(line)

    def _is_listed(self, clause: Clause) -> bool:
        written, found = self.formulas[clause.place], described(clause.words)
        if clause.mood == "mention":
            return written.tree is not None or not self.parse.effects.isdisjoint(("norm", "usual"))
        if self._may_quantify(clause):
            return False
        is_alone = not (clause.words or clause.sign or any(c.is_listed for c in self.parse.clauses))
        if clause.effect == "given" and not clause.words and any(name[0].isupper() for name in self.names(written)):
            return False  # It may be conditioned on.
        if written.kind == "N" and is_alone and clause.mood in ("suppose", "if", "case"):
            return any(other.effect == "such" for other in self.parse.clauses)  # Else it names some event.
        if written.is_signature:
            return found.is_listed
        if (
            clause.effect == "writing"
            and written.kind == "R"
            and not {"=", ":=", "=:"} & {x.text for x in written.items}
        ):
            return False
        if written.tree is None or written.kind == "T":
            return (
                written.is_display or clause.mood not in GIVEN or bool(written.tree and matrix_properties(clause.words))
            )
        if written.is_definition and clause.mood in ("let", "where") and clause.effect != "such":
            return True  # What it is called changes none of its values.
        is_infinite = (
            bool(re.search(r"\\le\+?\\infty|(?<![_{])\\infty\\[lg]e", source_of(written.items)))
            and clause.mood in GIVEN
        )
        if clause.trails and clause.mood != "where" and (found.says or found.is_open) and self._is_a_range(clause):
            return False  # Of such a range only the formulas are kept.
        is_number = written.kind != "N" or not found.is_open or not found.is_named
        return found.is_listed and is_number and not is_infinite and clause.effect != "naming"

    def _may_quantify(self, clause: Clause) -> bool:
        """In "assume g(s) >= 0 (s >= 0)" the bound says for which s that is assumed, though no word does."""
        before = next((c for c in self.parse.clauses if c.place == clause.place - 1 and c.mood == clause.mood), None)
        written = self.formulas[clause.place]
        if before is None or clause.mood not in (*STANDING, "if") or written.kind != "B" or not clause.is_beside:
            return False
        other = self.formulas[before.place]
        return other.kind == "R" and not other.is_definition and self.names(written) <= self.names(other)

    def _is_a_range(self, clause: Clause) -> bool:
        """Whether it says where a definition or an assumption is meant."""
        earlier = (self.formulas[c.place] for c in self.parse.clauses if c.mood in STANDING and c.place < clause.place)
        heads = (Written(split(w.items, ("=", ":="))[0], 0) if w.defines_a_function else w for w in earlier)
        return any(self.names(head) & self.names(self.formulas[clause.place]) for head in heads)

    def _redefines(self, written: Written, clause: Clause) -> bool:
        """Whether it gives a meaning to notation that has one already, as "write [x] = ⌊x⌋" and "let ℕ = ..." do."""
        tree, (left_side, *others) = written.tree, split(written.items, ("=", ":=", r"\equiv"))
        if others and _NO_VARIABLE.fullmatch(source_of(left_side)):
            self.redefines = self.redefines or left_side[0].text != r"\mathbb"
            return True
        if (
            tree is None
            or tree.kind != "chain"
            or tree.parts[1].text not in ("=", ":=")
            or (clause.mood not in GIVEN and tree.parts[1].text == "=" and tree.parts[0].kind != "bracket")
        ):
            return False
        head, is_given = first_reading(tree.parts[0]), clause.mood in GIVEN or tree.parts[1].text == ":="
        if is_given and re.match(r"\[\w\]$", unparse(head)):
            return True
        is_naming = tree.parts[1].text == ":=" or (is_given and re.search(r"(?i)\b(defin|writ|denot)", self.quote))
        try:
            left, right = map(LatexResolver(infer([tree], lambda _: None)).side, tree.parts[:3:2])
        except Unreadable:
            return False
        is_of_names = left.kind in ("call", "norm", "inner", *MEANS) and all(map(flat_name, left.parts))
        self.redefines |= (
            is_of_names
            and clause.mood in ("let", "where")
            and clause.effect != "such"
            and symbols_in(left) <= {name.rstrip("_") for name in symbols_in(right)} | symbols_in(right)
            and left.text != "abs"
            and left != right
        )
        is_named = name_of(head) or head.kind == "apply" or is_uninterpreted(left) and left.kind != "call"
        is_pattern = all(part.kind != "number" for part in walk(head))
        is_spelt_out = (
            not written.is_display and left.kind in ("norm", "inner") and is_of_names and left.text in ("", "angle")
        )
        self.defines_operation |= is_spelt_out and any(part.kind in ("entry", "transpose") for part in walk(right))
        self.defines_operation |= bool(is_naming and is_pattern and left.kind in ("norm", "inner", "mean", "moment"))
        self.redefines |= bool(is_naming and is_pattern and not is_named and left != right)
        return self.redefines

    def resolver(self, scope: Scope, *trees: Node) -> LatexResolver:
        return LatexResolver(infer(trees, scope.types.get, self.conventions.twins, self.conventions.log_base))

    def names(self, written: Written) -> set[str]:
        twins = self.conventions.twins
        if written.tree is None:
            return {
                symbols.LETTERS.get(letter, letter) + end for letter in letters_in(written.items) for end in ("", "_")
            }
        return {key for name in names_in(written.tree, twins) for key in name.keys(twins, name.stem)[-1:]}

    def items(self, clause: Clause) -> list[Item]:
        """With the relation that its words give."""
        own, ends = self.formulas[clause.place].items, [self.formulas[place].items for place in clause.ends]
        if len(ends) == 2:
            sign = r"\le" if clause.sign == "between" else "<"
            return [*ends[0], Token(sign), *own, Token(sign), *ends[1]]
        sign = next((symbol for words, symbol in _SIGNS.items() if clause.sign.startswith(words)), "")
        sign = {">": r"\ge", "<": r"\le"}[sign] if clause.sign.endswith("equal to") else sign
        return [*own, Token(sign), *ends[0]] if ends else own

    def nodes(self, scope: Scope, clause: Clause) -> tuple[list[Node], Node, list[Doubt]]:
        tree = parse_relations(self.items(clause)) if clause.ends else self.formulas[clause.place].tree
        if tree is None:
            raise Unreadable("it could not be parsed")
        if length := self.formulas[clause.place].length:
            if described(clause.words).type != "vector":
                raise Unreadable("its entries may be no numbers")
            tree = parse_relations(grouped(list(tokenise(rf"{unparse(tree)} \in \mathbb{{R}}^{length}"))))
        resolver = self.resolver(scope, tree)
        nodes = conjunction(resolver, tree)
        if clause.sign == "between":
            nodes = [choice(x, Node("lt", x.parts), "“between” is read as including the ends") for x in nodes]
        return nodes, tree, resolver.doubts

    def quantifiers(self, clause: Clause) -> Iterator[Clause]:
        """The conditions of this sentence that may say for which values a given formula is meant."""
        for other in self.parse.clauses:
            is_near = other.segment == clause.segment and (other.trails or other.place < clause.place)
            yield from [other] * (is_near and other.mood in ("all", "for", "if") and other is not clause)

    def add(self, scope: Scope, fact: Fact, clause: Clause) -> None:
        fact = fact._replace(
            sentence=self.serial,
            mood=fact.mood or clause.mood,
            reach=clause.reach,
            line=fact.line or self.formulas[clause.place].line,
        )
        known = scope.types.get(fact.name)
        if fact.type and fact.type.kind == "real" and not fact.latex and known and known[:2] == ("integer", DECLARED):
            return
        if clause.mood in CLAIMS and fact.mood in CLAIMS:
            fact = fact.doubted("claimed", "is claimed, and neither supposed nor defined")
        if self.doubt:
            fact = fact.doubted("unread", "stands in a sentence that was not read")
            # It may be no declaration at all, but a number is the one type that a proof could wrongly rest on.
            if fact.type and fact.type.kind in NUMBERS:
                fact = fact._replace(type=fact.type._replace(evidence=DECLARED - 2), is_explicit=False)
        scope.add(fact)

    def remark(self, scope: Scope, names: set[str], clause: Clause, doubt: Doubt | None = None) -> None:
        written = self.formulas[clause.place]
        doubt = doubt or Doubt(
            "unread",
            f"{source_of(written.items)[:60]} (line {written.line}) was not read",
            written.line,
            only=REFUTATION,
        )
        is_substituted = not written.is_signature and any(
            x.text in (r"\to", r"\mapsto", r"\gets") for x in written.items
        )
        doubt = doubt._replace(only="") if is_substituted and written.kind != "D" else doubt
        for name in sorted(names):
            own = (
                doubt._replace(only="")
                if clause.mood == "setting" or (name in CONSTANTS and clause.mood in GIVEN)
                else doubt
            )
            scope.add(Fact("remark", name, line=doubt.line, doubt=own, sentence=self.serial))

    def note_uses(self, scope: Scope, trees: Sequence[Node], clause: Clause) -> None:
        for name, found in used_types(trees, self.conventions.twins).items():
            known = scope.types.get(name)
            is_bounded = known and known[:2] == ("real", DECLARED) and not any(f.is_explicit for f in scope.about(name))
            if is_bounded and found[:2] == ("matrix", USE):  # Matrices are ordered too.
                self.remark(scope, {name}, clause, Doubt("type", f"{name} is also used as a matrix", self.line, name))
            is_new = (
                known is None
                or known.kind == "value"
                or (known.evidence < found.evidence + (found.kind in OBJECTS) and known.evidence < DECLARED)
            )
            if is_new and known != found and found.kind != "value" and name not in CONSTANTS:
                scope.add(Fact("type", name, type=found, line=self.formulas[clause.place].line, sentence=self.serial))
