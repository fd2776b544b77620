"""What applies to the rest of a term: sums, products, integrals, derivatives and named functions."""

from collections.abc import Sequence

from pacproofs.notation.functions import FUNCTIONS, SPELLINGS
from pacproofs.notation.spelling import GREEK_NAMES
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import Cursor, letter_of, letters_in, opaque
from pacproofs.notation.tex.groups import Group, Item, bare, first_token, source_of, split, word_of
from pacproofs.notation.tex.tokens import Token
from pacproofs.notation.tree import Node, number

BRACKETS = ("(", "[", r"\{")
BIG = (r"\sum", r"\prod", r"\int")
EVERY = "N_all"
HIGHEST_DERIVATIVE = 4
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan"}


def function_of(item: Item) -> str | None:
    name = word_of(item) or (item.text[1:] if item.text[:1] == "\\" else "")
    known = name == "lg" or (name in SPELLINGS and name != "sqrt" and name not in GREEK_NAMES)
    return name if known else None


def _is_d(item: Item) -> bool:
    return item.text in ("d", r"\partial") or word_of(item) == "d"


def differential(items: Sequence[Item], at: int) -> str | None:
    """The x of dx."""
    if at + 1 >= len(items) or not _is_d(items[at]) or (at and items[at - 1].text in ("^", "_")):
        return None
    scripted = at + 2 < len(items) and items[at + 2].text in ("_", "^", "(", "'")
    inside = bare([items[at + 1]])
    return None if scripted or len(inside) != 1 else letter_of(inside[0])


class Operators(Cursor):
    """The grammar of terms, which these call back into, is in `formulas`."""

    def expression(self, items: Sequence[Item]) -> Node:
        raise NotImplementedError

    def factor(self) -> Node:
        raise NotImplementedError

    def factor_follows(self) -> bool:
        raise NotImplementedError

    def swallowed(self, start: int, below: Sequence[Item] | None, is_object: bool = False) -> Node:
        """An operator with no meaning here, and its operand."""
        if not self.group(*BRACKETS) or self.items[start].text in (*BIG, r"\sup", r"\inf", r"\max", r"\min", r"\lim"):
            self.at = self.end_of_operand(letters_in((below or ())[:1]))
        else:
            self.at += 1
        return opaque(self.items[start : self.at], is_object)

    def limit(self, items: Sequence[Item]) -> Node:
        text = source_of(items)
        if text.lstrip("+-") != r"\infty":
            return self.expression(items)
        endless = Node("infinity", column=first_token(items[0]).start + 1)
        return Node("neg", (endless,)) if text[0] == "-" else endless

    def _range(self, below: list[Item], above: list[Item] | None) -> tuple[str, Node, Node] | None:
        signs = [item.text for item in below if item.text in symbols.RELATIONS]
        sides = split(below, symbols.RELATIONS)
        place = int(len(signs) == 2)
        index = letter_of(sides[place][0]) if len(sides[place]) == 1 else None
        if (
            index is None
            or not all(sides)
            or (not signs and index not in "ijklmnst")
            or any(item.text == "," for item in below)
        ):
            return None
        if not signs and above is None and len(below) == 1:
            self.doubts.append(f"Every sum or product with no limits is read as running from 1 to one integer {EVERY}.")
            return index, number(1), Node("name", (), EVERY)
        if above is not None:
            return (index, self.limit(sides[1]), self.limit(above)) if signs == ["="] else None
        if signs == [r"\in"] and len(sides[1]) == 1 and isinstance(sides[1][0], Group) and sides[1][0].text == "[":
            return (index, number(1), self.expression(sides[1][0].items)) if len(sides[1][0].items) == 1 else None
        if signs == [r"\ge"] and sides[1][0].text.isdigit():
            return index, self.expression(sides[1]), Node("infinity")
        if len(signs) == 2 and set(signs) <= {"<", r"\le"} and (sides[0][0].text.isdigit() or signs[0] != "<"):
            low, high = self.expression(sides[0]), self.limit(sides[2])
            low = Node("add", (low, number(1))) if signs[0] == "<" else low
            return index, low, Node("sub", (high, number(1))) if signs[1] == "<" and high.kind != "infinity" else high
        return None

    def big_operator(self, start: int) -> Node:
        kind = "sum" if self.items[start].text == r"\sum" else "product"
        column, (below, above, _) = self.column(), self.scripts()
        if (found := self._range(below or [], above)) is None:
            return self.swallowed(start, below)
        index, low, high = found
        end = self.end_of_operand([index])
        if end > self.end_of_term(self.at):
            self.doubts.append(f"The {kind} over {index} is read as taking the later terms in {index} too.")
        if (before := self._end_before_operator(index, end)) is not None:
            end = before
        elif kind == "product":
            self._doubt_last_factor(index, end)
        body, self.at = self.items[self.at : end], end
        is_plain = all(item.text.isdigit() or letter_of(item) == index for item in body)
        if is_plain and self.peek() in ("+", "-") and self.peek(1).isdigit() and not self.peek(2):
            self.doubts.append(f"The last number is read as being outside the {kind} over {index}.")
        if not body:
            self.fail(f"the {kind} has no term")
        return Node(kind, (self.expression(body), low, high), index, column)

    def _end_before_operator(self, index: str, end: int) -> int | None:
        """A later sum or product that does not use the index is a factor of its own."""
        for at in range(self.at + 1, end):
            again = source_of(self.items[at + 1 : at + 3]).startswith("_{" + index + "=")
            is_factor = self.items[at - 1].text not in symbols.SIGNS and self.end_of_term(self.at) >= at
            if self.items[at].text in BIG and is_factor and (again or index not in letters_in(self.items[at:end])):
                has_term = all(item.text not in BIG for item in self.items[self.at : at])
                return at - (self.items[at - 1].text in symbols.INFIX) if has_term else None
        return None

    def _doubt_last_factor(self, index: str, end: int) -> None:
        """Unlike a sum's, a product's value depends on whether a factor without its index is inside it."""
        start, outer = self.at, self.items
        self.items, last = outer[:end], start
        try:
            while self.at < end and (self.take(*symbols.INFIX) or self.factor_follows()):
                last = self.at
                self.factor()
        finally:
            self.items, self.at = outer, start
        if last > start and index not in letters_in(outer[last:end]):
            self.doubts.append(f"{source_of(outer[last:end])[:60]} is read as being inside the product over {index}.")

    def integral(self, start: int) -> Node:
        column, (below, above, _) = self.column(), self.scripts()
        items, depth = list(self.items), 1
        top = items[self.at + 1] if self.peek() == r"\frac" and self.at + 2 < len(items) else None
        if isinstance(top, Group) and differential(top.items, max(len(top.items) - 2, 0)):
            fraction = items[self.at], top._replace(items=top.items[:-2] or [Token("1")]), items[self.at + 2]
            self.items = items = [*items[: self.at], *fraction, *top.items[-2:], *items[self.at + 3 :]]
        for at in range(self.at, len(items)):
            variable = differential(items, at)
            depth += (items[at].text == r"\int") - (variable is not None)
            if variable and not depth and (at > self.at or at + 2 >= self.end_of_term(at)):
                body, self.at = items[self.at : at] or [Token("1")], at + 2
                if below is None or above is None:
                    return opaque(items[start : self.at], unique=below is None)
                return Node("integral", (self.expression(body), self.limit(below), self.limit(above)), variable, column)
        self.at = len(items)
        return opaque(items[start:])

    def derivative(self, start: int, top: list[Item], bottom: list[Item]) -> Node | None:
        """d/dx, d²/dx² and df/dx."""
        if (
            not top
            or len(bottom) < 2
            or not (_is_d(top[0]) and _is_d(bottom[0]))
            or bottom[1].text in symbols.INFIX | {"^", "("}
        ):
            return None
        order = source_of(bare(top[2:3])) if len(top) > 2 and top[1].text == "^" else ""
        operand, variable = top[3:] if order else top[1:], letter_of(bottom[1])
        if not operand:
            bracketed, first = self.group(*BRACKETS), self.at
            self.at = self.end_of_term(self.at)
            operand = list(self.items[first : self.at])
            if bracketed and operand[1:] and operand[1].text != "^":
                self.doubt(start, "the derivative is read as that of the whole product")
        simple = "".join(source_of(bare([item])) for item in bottom[2:]) == "^" * bool(order) + order
        if variable is None or not simple or order not in ("", *map(str, range(1, HIGHEST_DERIVATIVE + 1))):
            return opaque(self.items[start : self.at])
        node = self.expression(operand)
        for _ in range(int(order or 1)):
            node = Node("diff", (node,), variable, first_token(self.items[start]).start + 1)
        return node

    def _bare_argument(self, name: str, start: int) -> Node:
        """ln 2x and sin x cos x: the factors up to a function, a bracket, a space or a sign."""
        if self.take("-"):
            return Node("neg", (self._bare_argument(name, start),))
        factors, closed = [self.factor()], self.items[self.at - 1].text in (r"\lvert", "{")
        while self.factor_follows() and not closed:
            item = self.items[self.at]
            if function_of(item) or item.text in BIG or first_token(item).spaced:
                break
            if not (letter_of(item) or item.text in (*symbols.ACCENTS, r"\sqrt") or factors[-1].kind == "number"):
                self.doubt(start, f"the argument of {name} is read as ending there")
                break
            factors.append(self.factor())
        node = factors[0]
        for other in factors[1:]:
            node = Node("mul", (node, other))
        following = self.items[self.at + 1] if self.at + 1 < len(self.items) else Token("")
        if self.peek() == "/" and name[0] == "l" and node.text == "1" and not function_of(following):
            self.at += 1  # Nobody writes log 1.
            node = Node("div", (node, self._bare_argument(name, start)))
        elif factors[1:] and name[0] == "l":
            self.doubt(start, f"the whole product is read as the argument of {name}")
        elif self.peek() == "/" and not function_of(following) and not self._divides_the_whole(node):
            self.doubt(start, f"the argument of {name} is read as ending before the /")
        elif self.peek() in symbols.TIMES and node.kind == "number" and following.text.isdigit():
            self.doubt(start, f"the argument of {name} is read as ending before the dot")
        return node

    def _divides_the_whole(self, argument: Node) -> bool:
        """In ln K/(TK) and ln T/a^2 the / is outside. In ln 2/δ and ln p/q it may not be."""
        below = self.items[self.at + 1 : self.at + 3]
        is_long = any(item.text in ("(", "^", r"\sqrt") for item in below)
        return argument.kind == "name" and is_long and letters_in(below[:1]).isdisjoint(("delta", "epsilon"))

    def function(self, name: str, start: int) -> Node:
        column, (below, above, primes) = self.column(), self.scripts()
        known = SPELLINGS.get(name, "log2")
        if above is not None and source_of(above) == "-1" and known in _INVERSES:
            known, above = _INVERSES[known], None
        odd = above is not None and above[0].text in ("-", "(", "*", "+")
        self.items = [
            *self.items[: self.at],
            *self._unbraced(self.items[self.at : self.at + 1]),
            *self.items[self.at + 1 :],
        ]
        bracket = self.group(*BRACKETS)
        several = FUNCTIONS[known].arguments != 1
        if (
            primes
            or odd
            or (below is not None and known != "log")
            or (several and not (bracket and len(split(bracket.items, ",")) > 1))
        ):
            return self.swallowed(start, below)
        if bracket and any(item.text in (":", "|", r"\mid", r"\dots") for item in bracket.items):
            return self.swallowed(start, below)
        if bracket and known == "log" and self.peek(1) in ("^", "!") and above is None and not self._is_squared():
            arguments = [self.factor()]
            self.doubt(start, "the logarithm is read as taken last")
        elif bracket:
            self.at += 1
            arguments = [self.expression(part) for part in split(bracket.items, ",")]
            if self.peek() == "^" and known != "exp":
                self.doubts.append(
                    f"{source_of(self.items[start : self.at])[:60]} is read as raised to the power as a whole."
                )
        else:
            arguments = [self._bare_argument(known, start)]
        if name == "lg":
            self.doubts.append("lg is read as the logarithm to base 2.")
        node = Node("call", tuple(arguments), r"\log" if name == "log" and below is None else known, column)
        if below is not None and source_of(below) == "2":
            node = node._replace(text="log2")
        elif below is not None and source_of(below) != "e":
            node = Node("div", (node, Node("call", (self.expression(below),), "log", column)))
        return node if above is None else Node("pow", (node, self.expression(above)), column=column)

    def _is_squared(self) -> bool:
        return self.peek(1) == "^" and source_of(bare(self.items[self.at + 2 : self.at + 3])) == "2"

    @staticmethod
    def _unbraced(items: Sequence[Item]) -> list[Item]:
        inside = bare(items)
        return inside if len(inside) == 1 and inside[0].text in BRACKETS else list(items)
