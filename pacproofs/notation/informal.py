"""Plain text as people type and paste it: 2x, x², √x, |x|, n!, x_i and x in (0, 1].

Variables need no declaration. What could be read in two ways, such as 1/2x, is refused or gets a note.
"""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import NoReturn, TypeVar

from pacproofs.notation.building import CONSTANTS
from pacproofs.notation.functions import ALSO_VARIABLES, FUNCTIONS
from pacproofs.notation.lists import Chain, links_of
from pacproofs.notation.parser import DEEPEST_NESTING, Cursor, Token
from pacproofs.notation.second_readings import notes_on_tokens
from pacproofs.notation.spelling import BINDER_FORMS, GREEK_NAMES, WORDS, is_name, scan
from pacproofs.notation.tree import Node, Unreadable, free_names

MOST_TOKENS = 600
_RELATIONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_RESERVED = frozenset((*FUNCTIONS, *BINDER_FORMS, *WORDS, *CONSTANTS)) - ALSO_VARIABLES
_LOGARITHM = re.compile(r"log_?([0-9]+)|log_([a-z])")
T = TypeVar("T")


def variable_names(text: str) -> set[str]:
    """The names that stand alone, and so are not functions."""
    words = [token.text for token in scan(text)]
    return {word for word, after in pairwise([*words, ""]) if is_name(word) and after != "("} - _RESERVED


class InformalParser(Cursor):
    """`variables` are the names that stand alone anywhere in the problem; `integers` are among them."""

    def __init__(
        self, text: str, variables: Collection[str], integers: Collection[str], functions: Collection[str] = ()
    ) -> None:
        self.text, self.variables, self.integers, self.functions = text, variables, integers, functions
        self.bars, self.indices, self.bound = 0, list[str](), list[str]()
        super().__init__(text, self._tokens())
        if len(self.tokens) > MOST_TOKENS:
            self.fail(f"there may be at most {MOST_TOKENS} numbers, names and signs", MOST_TOKENS)
        self.notes = list(notes_on_tokens(text, self.tokens[:-1], variables, integers))

    def _tokens(self) -> Iterator[Token]:
        """xy is a product if x and y are variables, and so are xe^x and a_1b_1."""
        for word, column in scan(self.text):
            whole = word in (*_RESERVED, *ALSO_VARIABLES, *GREEK_NAMES, *self.integers, *self.functions)
            letters = word.isalpha() and len(set(word)) == len(word) > 1
            if not whole and letters and all(letter in self.variables or letter == "e" for letter in word):
                yield from (Token(letter, column + place) for place, letter in enumerate(word))
            elif re.fullmatch(r"(?:[A-Za-z]_(?:[0-9]+|[a-z])){2,}", word):
                parts = re.finditer(r"[A-Za-z]_(?:[0-9]+|[a-z])", word)
                yield from (Token(part[0], column + part.start()) for part in parts)
            else:
                yield Token(word, column)

    def fail(self, reason: str, position: int | None = None) -> NoReturn:
        raise Unreadable(reason, self._column(position))

    def _column(self, position: int | None = None) -> int:
        return self.tokens[min(self.position if position is None else position, len(self.tokens) - 1)].column

    def _typed(self, position: int) -> str:
        return self.text[self._column(position) - 1 : self._column(position)]

    def _nested(self, read: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            self.fail(f"nested more than {DEEPEST_NESTING} deep")
        found = read()
        self.depth -= 1
        return found

    def conjunction(self) -> list[Node]:
        """All of the text: comparisons and chains of them, with commas or "and" between."""
        runs: list[list[Chain]] = [[self._chain()]]
        while separator := self.take(",", "and"):
            runs += [[]] * (separator == "and")
            runs[-1].append(self._chain())
        if self.peek() and not runs[-1][-1].relations:
            self.fail(f"expected a comparison such as <= or ==, found {self.peek()!r}")
        self.expect("")
        return [link for run in runs for link in links_of(run, self.notes, self._column())]

    def _chain(self) -> Chain:
        start, sides, relations = self.position, [self.sum()], list[str]()
        if self.take("in"):
            return self._interval(sides[0])
        while symbol := self.take(*_RELATIONS):
            relations.append(_RELATIONS[symbol])
            sides.append(self.sum())
        if len(relations) > 1 and "ne" in relations:
            self.fail("!= cannot be part of a chain: give each comparison by itself", start)
        return Chain(sides, relations)

    def _interval(self, member: Node) -> Chain:
        first = self.position
        self.expect("(")
        low = self._limit()
        self.expect(",")
        high = self._limit()
        self.expect(")")
        if self._typed(first) == "{":
            self.fail("expected an interval, such as (0, 1]", first)
        closed = self._typed(first) == "[", self._typed(self.position - 1) == "]"
        return Chain.interval(member, low, high, *closed)

    def _limit(self) -> Node:
        sign = 1 if self.peek() in ("+", "-") else 0
        if self.peek(sign) != "oo":
            return self._bracketed()
        endless = Node("infinity", column=self._column(self.position + sign))
        negative, self.position = self.peek() == "-", self.position + sign + 1
        return Node("neg", (endless,)) if negative else endless

    def _bracketed(self) -> Node:
        bars, self.bars = self.bars, 0
        node = self._nested(self.sum)
        self.bars = bars
        return node

    def sum(self) -> Node:
        node = self.product()
        while symbol := self.take("+", "-"):
            node = Node("add" if symbol == "+" else "sub", (node, self.product()))
        return node

    def _factor_follows(self) -> bool:
        text = self.peek()
        return is_name(text) or text in ("(", "√") or (text == "|" and not self.bars)

    def product(self) -> Node:
        node = self.signed()
        while (symbol := self.take("*", "/")) or self._factor_follows():
            other = self.signed()
            if symbol == "/" and self._factor_follows():
                self.fail("it is not clear how far the denominator goes: add brackets or a *")
            node = Node("div" if symbol == "/" else "mul", (node, other))
        return node

    def signed(self) -> Node:
        if symbol := self.take("+", "-"):
            node = self._nested(self.signed)
            return node if symbol == "+" else Node("neg", (node,))
        return self.power()

    def power(self) -> Node:
        column, base = self._column(), self.atom()
        if self.take("!"):
            if self.peek() == "!":
                self.fail("there is no double factorial; write (n!)! for the factorial of a factorial")
            base = Node("call", (base,), "factorial", column)
        if not self.take("^"):
            return base
        exponent = self._nested(self.signed)
        # e^2x may mean either thing, but x^2y and x^2 (1 - x) are products.
        last = self.tokens[self.position - 1]
        touching = self._column() == last.column + len(last.text)
        monomial = free_names(base) - CONSTANTS.keys() and not free_names(exponent) and last.text[0].isdigit()
        if touching and last.text != ")" and is_name(self.peek()) and not monomial:
            self.fail("it is not clear how far the exponent goes: add brackets or a *")
        return Node("pow", (base, exponent), column=column)

    def arguments(self) -> tuple[Node, ...]:
        self.expect("(")
        nodes = [self._bracketed()]
        while self.take(","):
            nodes.append(self._bracketed())
        self.expect(")")
        return tuple(nodes)

    def atom(self) -> Node:
        text, start, column = self.peek(), self.position, self._column()
        if text == "oo":
            self.fail("oo can only be a limit of a sum, a product or an integral")
        if text in WORDS:
            self.fail(f"{text!r} is not part of the language")
        self.position += 1
        if text[:1].isdigit() or text[:1] == ".":
            return Node("number", (), text, column)
        if text == "√":
            root = Node("call", (self._nested(self.atom),), "sqrt", column)
            if self.peek() in ("^", "!") or (is_name(self.peek()) and self.tokens[start + 1].text != "("):
                self.fail("it is not clear how far the root goes: add brackets")
            return root
        if text == "|":
            self.bars += 1
            node = self._nested(self.sum)
            self.bars -= 1
            self.expect("|")
            return Node("call", (node,), "abs", column)
        if text == "(":
            node = self._bracketed()
            self.expect(")")
            return node
        if not is_name(text):
            self.fail(f"expected a number, a name or '(', found {repr(text) if text else 'the end'}", start)
        return self._named(text, start)

    def _named(self, text: str, start: int) -> Node:
        column, called = self._column(start), self.peek() == "("
        if text in self.functions and called:
            return Node("use", self.arguments(), text, column)
        if (text in FUNCTIONS or text in BINDER_FORMS) and text not in self.variables:
            if not called:
                self.fail(f"{text} needs brackets, as in {BINDER_FORMS.get(text, text + '(x)')}")
            return self._binder(text) if text in BINDER_FORMS else Node("call", self.arguments(), text, column)
        if called and (base := _LOGARITHM.fullmatch(text)):
            below = Node("number" if base[1] else "name", (), base[1] or base[2], column)
            return Node("div", (Node("call", self.arguments(), "log", column), Node("call", (below,), "log")))
        if text.endswith("_"):
            return Node("entry", self.arguments(), text, column)
        square = called and self._typed(start + 1) == "[" and self._column() == column + len(text)
        if square and text not in (*CONSTANTS, *self.bound) and (entry := self._indexed(text, start)):
            return entry
        if called and text not in (*self.variables, *CONSTANTS, *self.bound):
            self.fail(f"there is no function {text}; for a product write {text}*(...)", start)
        return self._variable(text, start)

    def _indexed(self, text: str, start: int) -> Node | None:
        """x[i] is an entry, but x[1 - x] is a product."""
        indices = self.arguments()
        if text not in self.variables:
            return Node("entry", indices, text + "_", self._column(start))
        if any(free_names(index) & set(self.indices) for index in indices):
            self.fail(f"{text} is both a number and a sequence: rename one, or write {text}*(...)", start)
        self.position = start + 1
        return None

    def _variable(self, text: str, start: int) -> Node:
        stem, _, subscript = text.partition("_")
        column = self._column(start)
        if len(text) == 2 and text[1] in self.indices and text not in self.bound and self._typed(start).isascii():
            self.fail(
                f"{text} has several readings under this sum: write {text[0]}_{text[1]} or {text[0]}*{text[1]}", start
            )
        if not subscript or "_" in subscript or text in self.bound:
            return Node("name", (), text, column)
        if subscript in self.bound and subscript not in self.indices:
            self.fail(f"{text} seems to depend on {subscript}: define it as a function, with --let", start)
        return Node(
            "entry", (Node("number" if subscript.isdigit() else "name", (), subscript, column),), stem + "_", column
        )

    def _binder(self, word: str) -> Node:
        start = self.position - 1
        self.expect("(")
        name = self.binder_name()
        if name in _RESERVED:
            self.fail(f"{name} cannot be the variable of {word}", start)
        outer = self.bound, self.indices
        self.bound, self.indices = [*self.bound, name], self.indices + [name] * (word in ("sum", "product"))
        parts = [self._bracketed()]
        self.bound, self.indices = outer
        self.expect(",")
        self.position += 1
        while self.take(","):
            parts.append(self._limit())
        if len(parts) != (1 if word == "diff" else 3):
            self.fail(f"expected {BINDER_FORMS[word]}", start)
        self.expect(")")
        return Node(word, tuple(parts), name, self._column(start))
