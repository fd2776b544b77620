"""From syntax to meaning, as far as plain text and LaTeX agree."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from pacproofs.elaborate.dots import folded
from pacproofs.elaborate.types import GROUPING
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tree import Node, Unreadable, number, walk

_NOT_FLOOR = "a square or curly bracket is read as a plain one, not as a whole or fractional part"
SCRIPTS = ("superscript", "subscript", "prime", "factorial")


def base_of(node: Node) -> Node:
    while node.kind in SCRIPTS:
        node = node.parts[0]
    return node


def rebased(node: Node, base: Node) -> Node:
    """The same scripts on another base."""
    return node.of(rebased(node.parts[0], base), *node.parts[1:]) if node.kind in SCRIPTS else base


def listed(bracket: Node) -> tuple[Node, ...]:
    """What stands between its commas. Any other separator is kept as an element."""
    inside = bracket.parts[0].parts if bracket.parts and bracket.parts[0].kind == "list" else bracket.parts
    return tuple(part for part in inside if not part.is_symbol(","))


def call(name: str, *arguments: Node, column: int = 0) -> Node:
    return Node("call", arguments, name, column)


def choice(first: Node, second: Node, reading: str, source: str = "") -> Node:
    return Node("choice", (first, second), reading, first.column, source=source)


class Resolver:
    """It has a method for each kind of syntax. `doubts` gathers the guesses that have no second reading."""

    is_latex = True

    def __init__(self) -> None:
        self.doubts: list[Doubt] = []
        self.bound: tuple[str, ...] = ()

    def fail(self, reason: str, node: Node) -> NoReturn:
        raise Unreadable(reason, node.column)

    def source(self, node: Node) -> str:
        return unparse(node, self.is_latex)

    @contextmanager
    def binding(self, *names: str) -> Iterator[None]:
        outer, self.bound = self.bound, (*self.bound, *names)
        try:
            yield
        finally:
            self.bound = outer

    def declaration(self, node: Node) -> list[Node]:
        """What it says, if it is one such as convex(f)."""
        return []

    def side(self, node: Node) -> Node:
        try:
            return self.operand(node)
        except RecursionError:
            raise Unreadable("the formula is too deeply nested") from None

    def term(self, node: Node) -> Node:
        method: Callable[[Node], Node] = getattr(self, "_" + node.kind)
        return method(node)

    def operand(self, node: Node) -> Node:
        """A whole term, which needs no brackets."""
        return self.grouping(node, True) if node.kind == "bracket" and node.text[0] in "[{\\" else self.term(node)

    def grouping(self, node: Node, is_redundant: bool) -> Node:
        """[x] may be the whole part of x, and {x} the rest. One that is needed, or holds round brackets, seldom is."""
        is_curly = node.text == (r"\{ \}" if self.is_latex else "{ }")
        if not node.parts or not (is_curly or node.text == "[ ]") or node.parts[0].kind in ("list", "chain"):
            return self.term(node)
        inside = self.term(node.parts[0])
        is_plain = all(part.kind not in ("bracket", "operator") for part in walk(*node.parts))
        is_plain |= inside.kind == "div" and inside.parts[1].kind == "number"
        is_plain |= node.parts[0].kind == "operator" and self.source(node.parts[0]).startswith(r"\log")
        whole = call("floor", inside)
        reading = _NOT_FLOOR if is_plain and (is_redundant or node.parts[0].kind != "terms") else GROUPING
        return choice(inside, Node("sub", (inside, whole)) if is_curly else whole, reading, self.source(node))

    def _choice(self, node: Node) -> Node:
        first, doubts = self.operand(node.parts[0]), list(self.doubts)
        try:
            return node.of(first, self.operand(node.parts[1]))
        except Unreadable:
            return first
        finally:
            self.doubts = doubts

    def _number(self, node: Node) -> Node:
        return node

    def _terms(self, node: Node) -> Node:
        parts = (
            node.parts if node.parts[0].is_symbol("+", "-", r"\pm", r"\mp") else (Node("symbol", (), "+"), *node.parts)
        )
        operands: list[tuple[str, Node]] = []
        for sign, part in zip(parts[::2], parts[1::2], strict=True):
            if sign.text not in "+-":
                self.fail(f"{sign.text} does not give one real number", sign)
            if sign.text == "+":
                operands.append(("add", self.operand(part)))
            else:
                operands.append(("sub", self.term(part)) if operands else ("add", self.negated(part)))
        return self.sum_of(operands, node)

    def negated(self, node: Node) -> Node:
        """The minus of -2x belongs to its first factor."""
        if node.kind == "factors" and node.parts[1].kind != "fraction":
            return self.term(node.of(Node("terms", (Node("symbol", (), "-"), node.parts[0])), *node.parts[1:]))
        return Node("neg", (self.term(node),))

    def sum_of(self, operands: list[tuple[str, Node]], node: Node) -> Node:
        return folded(operands, self.doubts)

    def _root(self, node: Node) -> Node:
        inside = self.term(node.parts[0])
        if len(node.parts) == 1 or node.parts[1].text == "2":
            return self.called("sqrt", [inside], node)
        return Node("pow", (inside, Node("div", (number(1), self.term(node.parts[1])))), "", node.column)

    def called(self, name: str, arguments: Sequence[Node], node: Node) -> Node:
        return call(name, *arguments, column=node.column)
