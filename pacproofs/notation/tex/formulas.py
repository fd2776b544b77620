"""The grammar of a formula in LaTeX. It knows no types, so it leaves open whether f(x) is a product."""

import re
from collections.abc import Callable, Collection, Sequence

from pacproofs.notation.syntax.ambiguity import Choices, with_second_readings
from pacproofs.notation.syntax.lexer import DEEPEST_NESTING
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import is_letter
from pacproofs.notation.tex.groups import (
    WORDS,
    Group,
    Item,
    bare,
    first_token,
    last_token,
    source_of,
    tokens_of,
    without_gaps,
    word_of,
)
from pacproofs.notation.tex.macros import UNKNOWN
from pacproofs.notation.tex.operators import BRACKETS, Operators, function_of
from pacproofs.notation.tree import Node, Unreadable

MOST_ITEMS = 1500  # of one formula
_STOPS = frozenset((*symbols.INFIX, *symbols.RELATIONS, *symbols.SEPARATORS, *symbols.BINARY, *")]}^_!'", ""))
_CELLS = ("&", "\\\\")
# Letters that were typed as a word: none of x, abcd and mnpq has a vowel inside.
_WORD = re.compile(r"[A-Za-z][a-z]*[aeiou][a-z]+")
_NAMES = ("symbol", "word", "marked", "subscript", "superscript", "prime")


def _is_name(node: Node) -> bool:
    """With any accents and scripts."""
    while node.parts and (node.kind in _NAMES or node.text == "{ }"):
        node = node.parts[0]
    return node.kind in ("word", "factors") or is_letter(node.text) or node.text == "1"


class _Parser(Operators):
    def __init__(self) -> None:
        super().__init__()
        self.choices, self.depth, self.effort = Choices(), 0, 0

    def _row(self, kind: str, signs: Collection[str], items: Sequence[Item], operand: Callable[..., Node]) -> Node:
        """An operand may be missing, as between the bars of P||Q. A sign that is a script parts nothing."""
        parts, start = list[Node](), 0
        for at, item in enumerate(items):
            if item.text not in signs or isinstance(item, Group) or (at and items[at - 1].text in ("^", "_")):
                continue
            if item.text == "|" and at + 1 < len(items) and items[at + 1].text in ("_", "^"):
                continue
            if item.text == "," and self._parts_digits(items, at):
                continue
            if at == start and kind != "list":
                raise Unreadable("something is missing", item.start + 1)
            parts += [operand(items[start:at])] if at > start else []
            parts.append(Node("symbol", (), item.text, item.start + 1, item.end))
            start = at + 1
        if not parts:
            return operand(items)
        parts += [operand(items[start:])] if start < len(items) or kind != "list" else []
        return Node(kind, tuple(parts), "", parts[0].column, parts[-1].end)

    def _parts_digits(self, items: Sequence[Item], at: int) -> bool:
        return symbols.groups_digits(items, at) and (not self.depth or items[at + 1].text == "0")

    def whole(self, items: Sequence[Item]) -> Node:
        return self._row("list", symbols.SEPARATORS, items, self._chain)

    def expression(self, items: Sequence[Item]) -> Node:
        if self.depth > DEEPEST_NESTING or not items:
            self.fail(f"nested more than {DEEPEST_NESTING} deep" if items else "something is missing")
        self.depth += 1
        try:
            for word, kind in ((r"\over", "fraction"), (r"\choose", "binomial")):
                halves = self._row(kind, [word], items, self.whole) if any(i.text == word for i in items) else None
                if halves and len(halves.parts) == 3:
                    return Node(kind, halves.parts[::2], word, halves.column, halves.end)
            return self.whole(items)
        finally:
            self.depth -= 1

    def _chain(self, items: Sequence[Item]) -> Node:
        return self._row("chain", symbols.RELATIONS, items, self._side)

    def _side(self, items: Sequence[Item]) -> Node:
        def parse(choices: Choices) -> Node:
            self.choices = choices
            if not self.depth and any(item.text in (r"\over", r"\choose") for item in items):
                return self.expression(items)
            return self._row("infix", symbols.BINARY, items, self._terms)

        return parse(self.choices) if self.depth else with_second_readings(parse)

    def _terms(self, items: Sequence[Item]) -> Node:
        outer, self.items, self.at = (self.items, self.at), items, 0
        try:
            parts = list[Node]()
            while not parts or self.peek() in symbols.SIGNS:
                parts += [self._leaf()] if self.peek() in symbols.SIGNS else []
                parts.append(self._factors())
                if self.peek() == "|":
                    body = self.node("terms", parts, 0) if parts[1:] else parts[0]
                    bar = self.scripted(self._leaf(), self.at - 1)
                    parts = [self.node("evaluated", [body, bar], 0)]
            if self.peek():
                self._unexpected()
            return self.node("terms", parts, 0) if parts[1:] else parts[0]
        finally:
            self.items, self.at = outer

    def _leaf(self) -> Node:
        return self.node("symbol", (), self.at, self.next().text)

    def _unexpected(self) -> Node:
        if not (text := self.peek()):
            self.fail("the formula ends too soon")
        if text in (*BRACKETS, ")", "]", "{", "}", r"\}", r"\lvert", r"\rvert", "|", r"\|"):
            self.fail(f"the bracket {text} has no partner")
        if text.startswith(UNKNOWN):
            self.fail(f"the macro \\{text[len(UNKNOWN) :]} needs TeX to run it")
        self.fail(f"{source_of([self.items[self.at]])[:40]} has no meaning here")

    def factor_follows(self) -> bool:
        return self.peek() not in _STOPS

    def _signed(self) -> Node:
        start = self.at
        return (
            self.node("terms", [self._leaf(), self._signed()], start) if self.peek() in symbols.SIGNS else self.factor()
        )

    def _factors(self) -> Node:
        self._open_braces()
        start, parts = self.at, [self._signed()]
        while self.peek() in (*symbols.TIMES, "/") or self.factor_follows():
            sign = [] if self.factor_follows() else [self._leaf()]
            self._open_braces()
            first, other = self.at, self._signed()
            if sign and sign[0].text == "/" and self.factor_follows():
                other = self._denominator(other, first, start, parts[-1].kind == other.kind == "number")
            parts += [*sign, other]
        return self.node("factors", parts, start) if parts[1:] else parts[0]

    def _open_braces(self) -> None:
        """Braces do not print, so a reader of the page sees a + bc where the file has {a + b}c."""
        group = self.group("{")
        if group is None or len(self.items) == 1 or group.first.text != "{" or self.peek(1) in ("^", "!"):
            return
        texts = [item.text for item in group.items]
        is_sum = not symbols.SIGNS.isdisjoint(texts[1:]) and r"\over" not in texts and r"\choose" not in texts
        if is_sum and self.second("braces, which do not print, are read as brackets", self.at, 1):
            self.items = [*self.items[: self.at], *group.items, *self.items[self.at + 1 :]]

    def _denominator(self, node: Node, first: int, start: int, numerals: bool) -> Node:
        """t/2n is t/(2n), but 1/2 (a + b) and 1/n \\sum are products. Each may also be the other."""
        is_apart = first_token(self.items[self.at]).spaced or self.peek() in symbols.BIG
        is_short = is_apart or (numerals and self.peek() in BRACKETS)
        reading = "the denominator is read as " + ("its first factor alone" if is_short else "all that follows the /")
        if is_apart or self.second(reading, start, 1) != is_short:
            return node
        factors = [node]
        while self.factor_follows() and not first_token(self.items[self.at]).spaced and self.peek() not in symbols.BIG:
            factors.append(self.factor())
        return self.node("factors", factors, first)

    def scripted(self, base: Node, start: int) -> Node:
        while (sign := self.peek()) in ("^", "_", "'", "!"):
            self.at += 1
            if sign in "'!":
                base = self.node("prime" if sign == "'" else "factorial", [base], start)
                continue
            items = self.argument()
            if items and all(item.text in symbols.MARKS for item in items):
                marks = [
                    Node("symbol", (), item.text, first_token(item).start + 1, last_token(item).end) for item in items
                ]
                script = Node("factors", tuple(marks)) if marks[1:] else marks[0]
            elif items:
                script = self._script(items)
            base = self.node("subscript" if sign == "_" else "superscript", [base, script], start) if items else base
        return base

    def _script(self, items: Sequence[Item]) -> Node:
        """A script may be a label that is no formula, as in R_{\\ge 0} or x_{1:n}."""
        try:
            return self.expression(items)
        except Unreadable as error:
            if "nested" in error.reason or any(token.text.startswith(UNKNOWN) for token in tokens_of(items)):
                raise
            return Node("prose", (), source_of(items), first_token(items[0]).start + 1, last_token(items[-1]).end)

    def factor(self) -> Node:
        start = self.at
        self.effort += 1
        if self.effort > 20 * MOST_ITEMS:  # Products and second readings are read more than once.
            self.fail("the formula is too deeply nested")
        if not self.peek():
            self._unexpected()
        name, is_operator = function_of(self.items[start]), self.operator_follows()
        text, node = word_of(self.items[start]) or self.peek(), self._atom()
        if node.kind == "operator":
            return node
        node = self.scripted(node, start)
        if text == r"\arg" and self.peek() in symbols.EXTREMA:
            return self.node("operator", [node, self.factor()], start)
        has_index = any(item.text == "_" for item in self.items[start : self.at])
        if text in symbols.INTEGRALS:
            return self.integral(node, start)
        if text in symbols.BIG or (text.lstrip("\\") in symbols.EXTREMA_WORDS and (has_index or not name)):
            return self.big(node, start)
        if name or is_operator:
            return self.function(node, name, start) if name else self.prefix(node, start)
        if self.group(*BRACKETS) and _is_name(node) and (node.kind != "number"):
            spacing = "spaced" if first_token(self.items[self.at]).spaced else ""
            return self.scripted(self.node("apply", [node, self._atom()], start, spacing), start)
        return node

    def _number(self) -> Node:
        start, digits = self.at, ""
        while True:
            comma = self.group("{")
            if (
                digits
                and self.peek().isdigit()
                and first_token(self.items[self.at]).spaced
                and not self._has_thousands(digits)
            ):
                return self.node("number", (), start, digits)
            if self.peek().isascii() and (self.peek().isdigit() or (self.peek() == "." and self.peek(1).isdigit())):
                digits += self.next().text
            elif self.peek(1).isdigit() and (self.peek() == "," or (comma and source_of(comma.items) == ",")):
                digits += source_of([self.next()])
            else:
                return self.node("number", (), start, digits)

    def _has_thousands(self, digits: str) -> bool:
        """Whether the space before these digits only groups them."""
        return "." in digits or [self.peek(at).isdigit() for at in range(4)] == [True, True, True, False]

    def _letters(self) -> Node:
        """One letter, or a word that was typed as letters."""
        start, end = self.at, self.at + 1
        while end < len(self.items) and len(self.items[end].text) == 1 and is_letter(self.items[end].text):
            if first_token(self.items[end]).start != last_token(self.items[end - 1]).end:
                break
            end += 1
        word = "".join(item.text for item in self.items[start:end])
        follows_letter = start and last_token(self.items[start - 1]).end == first_token(self.items[start]).start
        if len(word) < 4 or not _WORD.fullmatch(word) or (follows_letter and self.items[start - 1].text.isalpha()):
            return self._leaf()
        self.at = end
        return self.node("word", (), start, word)

    def _atom(self) -> Node:
        start, text = self.at, self.peek()
        item = self.items[start]
        if text.isascii() and (text.isdigit() or (text == "." and self.peek(1).isdigit())):
            return self._number()
        if isinstance(item, Group):
            self.at += 1
            return self._group(item, start)
        if is_letter(text):
            return self._letters() if len(text) == 1 else self._leaf()
        is_quantifier = text in symbols.QUANTIFIERS and self.depth and not start
        if is_quantifier or text in symbols.CONSTANT_SYMBOLS or text in symbols.OPERATORS or function_of(item):
            return self._leaf()
        if text not in (r"\frac", r"\binom", r"\sqrt", *symbols.ACCENTS, *symbols.OBJECT_STYLES):
            self._unexpected()
        self.at += 1
        if text == r"\sqrt":
            degree = self.group("[")
            self.at += degree is not None
            parts = [self.expression(self.argument()), *([self.expression(degree.items)] if degree else [])]
            return self.node("root", parts, start, text)
        if text not in (r"\frac", r"\binom"):
            return self.node("marked", [self.expression(self.argument())], start, text)
        top, bottom = self.argument(), self.argument()
        kind = "fraction" if text == r"\frac" else "binomial"
        node = self.node(kind, [self.expression(top), self.expression(bottom)], start, text)
        return self.derivative(node, start) if kind == "fraction" and self.is_derivative(top, bottom) else node

    def _group(self, group: Group, start: int) -> Node:
        if group.text == WORDS:
            word = word_of(group)
            kind = "word" if re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", word) else "prose"
            return self.node("marked", [self.node(kind, (), start, word)], start, group.first.text)
        if group.text == r"\begin":
            cells = self._row("list", _CELLS, without_gaps(group.items), self._cell)
            return self.node("table", [cells], start, group.first.text[len(r"\begin{") : -1])
        parts = [self.expression(group.items)] if group.items else []
        closing = group.text.replace("l", "r", 1) if group.text.endswith("ert") else group.last.text
        return self.node("bracket", parts, start, f"{group.text} {closing}")

    def _cell(self, items: Sequence[Item]) -> Node:
        """A cell of `cases` may have words and a full stop, so it is read when its meaning is asked for."""
        items = bare(items)
        return Node("prose", (), source_of(items)) if items else Node("list")


def parse_latex(items: Sequence[Item]) -> Node:
    """A side, a chain of relations, or a list of either."""
    if sum(1 for _ in tokens_of(items)) > MOST_ITEMS:
        raise Unreadable(f"the formula has more than {MOST_ITEMS} characters and commands")
    if not items:
        raise Unreadable("something is missing")
    try:
        return _Parser().whole(bare(items))
    except RecursionError:
        raise Unreadable("the formula is too deeply nested") from None
