"""How far an operator reaches: a sum, an integral, a derivative, a supremum, an expectation or a named function."""

from collections.abc import Sequence

from pacproofs.notation.functions import SPELLINGS
from pacproofs.notation.syntax.ambiguity import Choices
from pacproofs.notation.syntax.lexer import GREEK_NAMES
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import Cursor, bound_by, is_letter, letters_in, uses
from pacproofs.notation.tex.groups import Group, Item, bare, first_token, last_token, source_of, word_of
from pacproofs.notation.tree import Node

BRACKETS = ("(", "[", r"\{")


def function_named(name: str) -> bool:
    return name == "lg" or (name in SPELLINGS and name != "sqrt" and name not in GREEK_NAMES)


def function_of(item: Item) -> str | None:
    name = word_of(item) or (item.text[1:] if item.text[:1] == "\\" else "")
    return name if function_named(name) else None


def _is_d(item: Item) -> bool:
    return item.text in ("d", r"\partial") or word_of(item) == "d"


def _length_of_differential(items: Sequence[Item], at: int) -> int:
    """2 for dx, and more for dx_1 or dP(x). It is 0 if none begins here."""
    if at + 1 >= len(items) or not _is_d(items[at]) or (at and items[at - 1].text in ("^", "_")):
        return 0
    cursor = Cursor(items)
    cursor.at = at + 1
    inside = cursor.argument()
    if len(letters_in(inside)) != 1 or inside[0].text in (*BRACKETS, *symbols.INFIX):
        return 0
    cursor.scripts()
    return cursor.at + (cursor.group("(") is not None) - at


class Operators(Cursor):
    """The grammar of terms, which these call back into, is in `formulas`."""

    choices: Choices

    def expression(self, items: Sequence[Item]) -> Node:
        raise NotImplementedError

    def factor(self) -> Node:
        raise NotImplementedError

    def scripted(self, base: Node, start: int) -> Node:
        raise NotImplementedError

    def factor_follows(self) -> bool:
        raise NotImplementedError

    def node(self, kind: str, parts: Sequence[Node], start: int, text: str = "") -> Node:
        """It spans the items from `start` to here."""
        first, last = first_token(self.items[start]), last_token(self.items[self.at - 1])
        return Node(kind, tuple(parts), text, first.start + 1, last.end)

    def second(self, reading: str, start: int, ahead: int = 0) -> bool:
        return self.choices.second(reading, source_of(self.items[start : self.at + ahead])[:80])

    def operator_follows(self) -> bool:
        item, following = self.items[self.at], self.items[self.at + 1 : self.at + 2]
        is_open_face = item.text == r"\mathbb" and source_of(bare(following)) in symbols.OPERATOR_LETTERS
        is_word = word_of(item) in (*symbols.OPERATOR_WORDS, *symbols.OPERATOR_LETTERS)
        return is_open_face or is_word or bool(function_of(item)) or item.text in symbols.OPERATORS

    def up_to(self, end: int) -> Node:
        items, self.at = self.items[self.at : end], end
        return self.expression(items)

    def _below(self, start: int) -> list[Item]:
        """The subscript of the head that began there."""
        head = Cursor(self.items[start : self.at])
        head.argument()
        return head.scripts()[0] or []

    def big(self, head: Node, start: int) -> Node:
        """A sum, a product, a supremum or a limit takes its term, and the later ones that use its index."""
        name, indices = self.items[start].text, bound_by(self._below(start))
        end = self.end_of_operand(indices)
        if (before := self._end_before_operator(indices, end)) is not None:
            end = before
        elif name == r"\prod":
            end = self._end_of_product(indices, end, start)
        if end <= self.at:
            self.fail(f"{name} has no operand")
        is_index = all(item.text.isdigit() or item.text in indices for item in self.items[self.at : end])
        rest = [item.text for item in self.items[end:]]
        has_number_after = is_index and len(rest) == 2 and rest[0] in "+-" and rest[1].isdigit()
        if has_number_after and self.second("the last number is read as being outside", start, end + 2 - self.at):
            end += 2
        has_terms = end > self.end_of_term(self.at) and rest and symbols.BIG.isdisjoint(rest)
        if has_terms and self.second("the last terms, without the index, are read as outside", start, end - self.at):
            end = len(self.items)
        return self.node("operator", [head, self.up_to(end)], start)

    def _end_before_operator(self, indices: set[str], end: int) -> int | None:
        """A later sum or product that does not use the index is a factor of its own."""
        for at in range(self.at + 1, end):
            if self.items[at].text not in symbols.BIG:
                continue
            is_factor = self.items[at - 1].text not in symbols.SIGNS and self.end_of_term(self.at) >= at
            if is_factor and not uses(self.items[at:end], indices):
                has_term = all(item.text not in symbols.BIG for item in self.items[self.at : at])
                return at - (self.items[at - 1].text in symbols.INFIX) if has_term else None
        return None

    def _end_of_product(self, indices: set[str], end: int, start: int) -> int:
        """Unlike a sum's, a product's value depends on whether a factor without its index is inside it."""
        first, outer, cut = self.at, self.items, end
        self.items = outer[:end]
        try:
            while self.at < end:
                before = self.at
                if not (self.take(*symbols.INFIX) or self.factor_follows()):
                    break
                self.factor()
                has_index = uses(outer[before : self.at], indices)
                cut = self.at if has_index else cut
        finally:
            self.items, self.at = outer, first
        dot = next((at for at in range(first + 1, end) if outer[at].text in symbols.TIMES), None)
        if dot and not uses(outer[first:end], indices):
            return dot if self.second("the product is read as reaching past the dot", start, end - first) else end
        reading = "a last factor without the index is read as being outside the product"
        return end if cut < end and self.second(reading, start, end - first) else cut

    def integral(self, head: Node, start: int) -> Node:
        """Its parts are the head, the integrand and the differential. One of the last two may hold the other."""
        items, depth = self.items, 1
        top = items[self.at + 1] if self.peek() == r"\frac" and self.at + 2 < len(items) else None
        if isinstance(top, Group) and _length_of_differential(top.items, max(len(top.items) - 2, 0)):
            return self.node("operator", [head, self.up_to(self.at + 3)], start)
        for at in range(self.at, len(items)):
            length = _length_of_differential(items, at)
            depth += (items[at].text == r"\int") - bool(length)
            if length and not depth and (at > self.at or at + length >= self.end_of_term(at)):
                integrand = [self.up_to(at)] if at > self.at else []
                differential = self.node("factors", [self.up_to(at + 1), self.up_to(at + length)], at, "d")
                return self.node("operator", [head, *integrand, differential], start)
        return self.node("operator", [head, self.up_to(self.end_of_term(self.at))], start)

    @staticmethod
    def is_derivative(top: Sequence[Item], bottom: Sequence[Item]) -> bool:
        """d/dx or d²/dx², with its operand still to come."""
        is_bare = len(top) == 1 or (len(top) == 3 and top[1].text == "^")
        return (
            is_bare and _is_d(top[0]) and len(bottom) > 1 and _is_d(bottom[0]) and bottom[1].text not in symbols.INFIX
        )

    def derivative(self, head: Node, start: int) -> Node:
        end = self.end_of_term(self.at)
        bars = (at for at in range(self.at, end - 1) if self.items[at].text == "|" and self.items[at + 1].text == "_")
        end = next(bars, end)
        goes_on = self.group(*BRACKETS) and end > self.at + 1 and self.peek(1) != "^"
        if goes_on and self.second("the derivative is read as that of the whole product", start, end - self.at):
            end = self.at + 1
        dot = next((at for at in range(self.at + 1, end) if self.items[at].text in symbols.TIMES), None)
        if dot and not goes_on and self.second("the derivative is read as reaching past the dot", start, end - self.at):
            end = dot
        rest = self.items[end:]
        is_open = not self.group(*BRACKETS) and rest and rest[0].text in symbols.SIGNS
        if (
            is_open
            and "d" not in letters_in(rest)
            and self.second("the derivative is read as that of one term", start, 2)
        ):
            end = len(self.items)
        return self.node("operator", [head, self.up_to(end)], start)

    def _run(self) -> Node:
        """The factors up to a sign, a space or another operator."""
        start, factors = self.at, [self.factor()]
        while self.factor_follows() and not self.operator_follows() and not first_token(self.items[self.at]).spaced:
            factors.append(self.factor())
        return self.node("factors", factors, start) if factors[1:] else factors[0]

    def prefix(self, head: Node, start: int) -> Node:
        """E X, tr A and the like. E(X - a)^2 may be the mean of a square, or the square of a mean."""
        if not self.factor_follows():
            return head
        if (bracket := self.group(*BRACKETS)) is None:
            operand, first = self._run(), self.at
            is_another = self.factor_follows() and self.operator_follows()
            is_another = is_another and not (self.peek() in symbols.BIG or function_of(self.items[self.at]))
            goes_on = self.peek() in symbols.TIMES or (self.factor_follows() and not is_another)
            if goes_on and self.second("the operand is read as ending before the next factor", start, 2):
                sign = [Node("symbol", (), dot)] if (dot := self.take(*symbols.TIMES)) else []
                operand = self.node("factors", [operand, *sign, self._run()], first)
            return self.node("operator", [head, operand], start)
        self.at += 1
        goes_on = self.peek() in ("^", "(") or (self.factor_follows() and is_letter(self.peek()))
        is_open = bracket.text == "(" and goes_on and any(item.text in symbols.SIGNS for item in bracket.items)
        takes_all = is_open and not self.second("what follows the bracket is read as part of the operand", start, 2)
        self.at -= 1
        if takes_all:
            return self.node("operator", [head, self._run()], start)
        return self.scripted(self.node("operator", [head, self.up_to(self.at + 1)], start), start)

    def _goes_on(self, factors: Sequence[Node], name: str, start: int) -> bool:
        """Whether the next factor is still part of a function's argument, as in ln 2x or cos nθ."""
        item = self.items[self.at]
        is_closed = self.items[self.at - 1].text in (r"\lvert", "{") and factors[-1].kind != "fraction"
        if self.operator_follows() or first_token(item).spaced or is_closed:
            return False
        if not (is_letter(item.text) or item.text in (*symbols.ACCENTS, r"\sqrt") or factors[-1].kind == "number"):
            return self.second("a function's argument is read as ending before the next factor", start, 1)
        reading = f"the whole product is read as the argument of {name}"
        return name[0] != "l" or not self.second(reading, start, 1)

    def _bare_argument(self, name: str, start: int) -> Node:
        first = self.at
        if self.take("-"):
            return self.node("terms", [Node("symbol", (), "-"), self._bare_argument(name, start)], first)
        factors = [self.factor()]
        while self.factor_follows() and self._goes_on(factors, name, start):
            factors.append(self.factor())
        sign, following = self.peek(), self.items[self.at + 1 : self.at + 3]
        if sign == "/" and following and not function_of(following[0]):
            is_one = name[0] == "l" and factors == [Node("number", (), "1")]  # Nobody writes log 1.
            reading = "a function's argument is read as ending before the /"
            is_outside = name[0] == "l" and self._divides_the_whole(factors, following)
            takes_more = is_one or (not is_outside and self.second(reading, start, 2))
        else:
            is_numbers = sign in symbols.TIMES and factors[-1].kind == "number" and self.peek(1).isdigit()
            takes_more = is_numbers and self.second(f"the argument of {name} is read as ending at the dot", start, 2)
        if takes_more:
            factors += [Node("symbol", (), self.next().text), self._bare_argument(name, start)]
        return self.node("factors", factors, first) if factors[1:] else factors[0]

    @staticmethod
    def _divides_the_whole(argument: Sequence[Node], below: Sequence[Item]) -> bool:
        """In ln K/(TK) and ln T/a^2 the / is outside. In ln 2/δ and ln p/(1 - p) it may not be."""
        is_long = any(item.text in ("(", "^", r"\sqrt") for item in below)
        is_small = not letters_in(below[:1]).isdisjoint((r"\delta", r"\epsilon", r"\varepsilon"))
        return len(argument) == 1 and argument[0].is_symbol(*"KNTdmnt") and is_long and not is_small

    def function(self, head: Node, name: str, start: int) -> Node:
        inside = bare(self.items[self.at : self.at + 1])
        if not inside:
            return head
        bracket, following = inside[0], self.peek(1)
        if len(inside) != 1 or bracket.text not in BRACKETS or not isinstance(bracket, Group):
            return self.node("operator", [head, self._bare_argument(name, start)], start)
        takes_more = False
        if name[0] == "l" and following in ("^", "!") and head.kind != "superscript":
            is_square = following == "^" and source_of(bare(self.items[self.at + 2 : self.at + 3])) == "2"
            reading = (
                "the power is read as that of the logarithm" if is_square else "the logarithm is read as taken last"
            )
            takes_more = self.second(reading, start, 3) == is_square
        elif name[0] == "l" and following == "(" and not first_token(self.items[self.at + 1]).spaced:
            is_sum = any(item.text in symbols.SIGNS for item in bracket.items[1:])
            if is_sum and self.second("the first bracket is read as the logarithm's whole argument", start, 2):
                return self.node("operator", [head, self._run()], start)
        elif name in ("sin", "cos", "tan") and is_letter(following) and following != "d":
            is_sum = any(item.text in symbols.SIGNS for item in bracket.items[1:])
            is_close = is_sum and not first_token(self.items[self.at + 1]).spaced
            if is_close and self.second("the bracket is read as the whole angle", start, 2):
                return self.node("operator", [head, self._run()], start)
        if takes_more:
            return self.node("operator", [head, self.factor()], start)
        return self.scripted(self.node("operator", [head, self.up_to(self.at + 1)], start), start)
