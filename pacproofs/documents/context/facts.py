"""One thing that a document says of its variables."""

import re
from typing import NamedTuple

from pacproofs.elaborate.theories.roles import LAWS
from pacproofs.elaborate.types import DECLARED, USE, Type
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tree import RELATIONS, Let, Node, first_reading, flat_name, symbols_in, untyped, walk

USER = "user"  # the mood of a flag or a comment
EARLIER = "earlier"  # that of an instance of an earlier result
LAW = "law"  # a node with a relation and its conditions. It is meant for all values of the names that begin with #.
EVERYWHERE = Node("neg", (Node("infinity"),)), Node("infinity")  # the limits of an index that has none
_OPPOSITES = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt", "eq": "ne", "ne": "eq"}


class Fact(NamedTuple):
    """One with a `doubt` is tentative: a counterexample must respect it, and a proof that needs it is not firm."""

    # condition    it has a `node`
    # definition   it has a `let`
    # value        its `node` is an equation for an uninterpreted part
    # type         it has a `type`
    # role         the name is called something, such as "the horizon", which may restrict it
    # listed       the name is introduced with no range, and has the mood "every" after "for all"
    # bound        something is supposed for all values of the name
    # tie          the name stands in a relation with a part that has no meaning here
    # remark       something was said of the name that was not read; the `doubt` tells what
    kind: str
    name: str = ""
    node: Node | None = None
    let: Let | None = None
    type: Type | None = None
    line: int = 0
    mood: str = ""
    doubt: Doubt | None = None
    guesses: tuple[Doubt, ...] = ()  # about its own notation
    latex: str = ""
    keys: frozenset[str] = frozenset()  # the names that it bears on
    sentence: int = 0
    depth: int = 0  # of its block; -1 once its section has ended
    reach: str = ""  # section, document or assumption, if it outlasts its block
    is_explicit: bool = False  # whether a type is given in so many words, and not only by a bound
    subjects: frozenset[str] = frozenset()  # of a range that trails a formula
    is_rival: bool = False  # whether it is supposed after another case
    source: Node | None = None  # the earlier result of which it is an instance

    def doubted(self, code: str, why: str) -> "Fact":
        """It becomes tentative, unless it is already, or is the user's."""
        if self.type and self.type[:2] == ("integer", DECLARED) and self.mood != USER:
            return self._replace(type=self.type._replace(evidence=USE))
        if self.doubt or self.mood == USER or self.kind not in ("condition", "definition", "value"):
            return self
        directive = f"{'let' if self.let else 'where'} {self.latex}" if self.latex and self.kind != "value" else ""
        return self._replace(
            doubt=Doubt(code, f"{self.latex or self.name} (line {self.line}) {why}", self.line, directive)
        )

    def carried(self) -> "Fact":
        return self.doubted("carried", "is carried beyond the place where it was given")


def stem_of(name: str) -> str:
    """x_1 is filed with x_i, under x_."""
    return re.sub(r"_(\d+|[A-Za-z0-9]{1,2})$", "_", name)


def keys_of(node: Node, subscripts: bool = True) -> frozenset[str]:
    free = symbols_in(node, subscripts)
    return frozenset(free | {name for part in walk(node) if part.text in free and (name := flat_name(part))})


def variable_in(side: Node) -> str | None:
    """The variable that a side is, perhaps within bars."""
    return flat_name(side.parts[0] if side.kind == "call" and side.text == "abs" else side)


def recursion_in(node: Node) -> Node | None:
    """The entry that an equation gives, if that is one such as w_{t+1}, or is given by others of its sequence."""
    head = untyped(first_reading(node.parts[0]) if node.kind == "eq" else node)
    if head.kind != "entry" or not symbols_in(head.parts[0]) or head in walk(node.parts[1]):
        return None
    return head if flat_name(head) is None or head.text in symbols_in(node.parts[1]) else None


def negated(node: Node) -> Node:
    return Node(_OPPOSITES[node.kind], node.parts)


def rising(node: Node) -> Node:
    """b < a, for a > b."""
    return Node("l" + node.kind[1], node.parts[::-1]) if node.kind in ("gt", "ge") else node


def bounds(fact: Fact, name: str) -> dict[str, Node]:
    """What a condition puts "below" and "above" a variable, or each entry of a sequence."""
    node = fact.node and first_reading(fact.node.parts[0] if fact.node.kind == "each" else fact.node)
    if fact.kind != "condition" or node is None or node.kind not in RELATIONS or node.kind == "ne":
        return {}
    for place, (side, other) in enumerate((node.parts, node.parts[::-1])):
        is_above, inner = (node.kind in ("lt", "le")) == (place == 0), side.parts[0] if side.text == "abs" else side
        if name in (variable_in(side), inner.kind == "entry" and inner.text) and name not in symbols_in(other):
            if node.kind == "eq" or (side.kind == "call" and is_above):
                return {"below": other if node.kind == "eq" else Node("neg", (other,)), "above": other}
            return {} if side.kind == "call" else {"above" if is_above else "below": first_reading(other)}
    return {}


def is_property(fact: Fact) -> bool:
    return fact.node is not None and "property" in (fact.node.kind, *(part.kind for part in fact.node.parts[:1]))


def is_law(fact: Fact) -> bool:
    return fact.node is not None and fact.node.kind == "property" and fact.node.text in LAWS


def is_about(fact: Fact, name: str) -> bool:
    return fact.name.removesuffix("()") == name if fact.node is None else name in fact.keys
