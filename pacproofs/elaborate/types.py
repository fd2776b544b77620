"""What a name stands for, and on what evidence. A declaration outranks use, which outranks the habits of letters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pacproofs.elaborate.names import Name
from pacproofs.notation.tree import Let, Node, declared_names, first_reading, flat_name, untyped

STALE, HABIT, USE, DECLARED = range(4)  # the first is that of a section that has ended
NUMBERS = ("real", "integer", "random")
MATRIX_ORDERS = (r"\succeq", r"\preceq", r"\succ", r"\prec")
OBJECTS = ("vector", "matrix", "set", "other")
_NUMERICAL = ("mean", "moment", "probability", "norm", "inner")  # the mean of what has no type may be a vector
COUNTING = frozenset("ijklmndKMNT")  # letters that usually stand for integers
OPERATIONS = "norms, inner products or means"  # the topic of a text that defines one of these
FORMS = "semidefinite form", "definite form"  # the texts of the sides of A ⪰ B and A ≻ B
VALUE = "()"  # after a function's name, for the type of its values
# Readings that are taken for granted, unless the text may speak of them.
NATURAL_LOG = r"\log is read as the natural logarithm"
NOT_BASE_TEN = r"\log is not read to the base 10"
NATURALS = "the natural numbers are read as starting at 1"
POSITIVE_REALS = "a plus on the reals is read as leaving out 0"
GROUPING = "square and curly brackets are read as round ones"
CONVENTIONS = (NATURAL_LOG, NOT_BASE_TEN, NATURALS, POSITIVE_REALS, GROUPING)


class Type(NamedTuple):
    kind: str  # one of NUMBERS or OBJECTS; function; or value, if it is only known to be no function
    evidence: int = DECLARED
    line: int = 0


@dataclass(frozen=True)
class Types:
    table: Mapping[str, Type] = field(default_factory=dict)
    twins: frozenset[str] = frozenset()
    log_base: str = "e"  # empty, if nothing says
    differentials: frozenset[str] = frozenset()  # the variables of the formula's integrals
    overruled: frozenset[str] = frozenset()  # the names that are declared to be numbers, and used as functions
    antiderivatives: frozenset[str] = frozenset()  # the variables of integrals that stand outside them too
    ranges: frozenset[Node] = frozenset()  # the sets that its sums are over

    def of(self, *keys: str) -> Type | None:
        """By the most particular name, unless that is a mere guess at a number."""
        found = [self.table[key] for key in keys if key in self.table]
        return min(found, key=lambda each: each.evidence < USE and each.kind not in OBJECTS, default=None)

    def kind(self, name: Name) -> str:
        found = self.of(*name.keys(self.twins))
        if found and found[:2] == ("other", STALE) and name.style:
            return name.style
        return found.kind if found and found.kind != "value" else name.style or (found.kind if found else "")

    def is_function(self, name: Name) -> bool:
        found = self.of(*name.keys(self.twins, name.stem))
        return found is not None and found.kind == "function"

    def is_declared(self, key: str) -> bool:
        return key in self.table and self.table[key].evidence == DECLARED

    def is_declared_value(self, key: str) -> bool:
        """A number, a vector or a matrix."""
        return self.is_declared(key) and self.table[key].kind in (*NUMBERS, "vector", "matrix")

    def is_declared_number(self, *keys: str) -> bool:
        found = self.of(*keys)
        return found is not None and found.kind in NUMBERS and found.evidence == DECLARED


def object_type(node: Node) -> str:
    """The type of an elaborated formula, if that is no number."""
    if node.kind in ("object", "transpose"):
        return node.text.partition(" ")[0]
    if node.kind in ("add", "sub", "neg", "mul"):
        return next(filter(None, map(object_type, node.parts)), "")
    has_its_type = node.kind in ("div", "sum", "integral", "limit", "diff", "at", "choice", "mean")
    return object_type(node.parts[0]) if has_its_type and node.parts else ""


def axes_of(node: Node) -> tuple[bool, bool]:
    """Whether a vector or a matrix has several rows, and whether it has several columns."""
    if node.kind == "transpose":
        rows, columns = axes_of(node.parts[0])
        return columns, rows
    if is_product(node):
        return axes_of_product(node.parts, node.text.partition(" ")[2])
    inner = next((part for part in node.parts if object_type(part)), None)
    return axes_of(inner) if inner and node.kind != "object" else (True, object_type(node) != "vector")


def axes_of_product(factors: Sequence[Node], signs: str) -> tuple[bool, bool]:
    """The dot between two columns is their inner product."""
    axes = list(map(axes_of, factors))
    if signs == r"\cdot" and axes == [(True, False)] * 2:
        return False, False
    while axes[2:] and axes[:2] == [(False, True), (True, False)]:
        del axes[:2]
    return axes[0][0], axes[-1][1]


def in_matrix_order(sign: str, sides: Sequence[Node]) -> Node | None:
    """A ⪰ B compares the quadratic forms of two matrices."""
    if "matrix" not in map(object_type, sides):
        return None
    is_strict = not sign.endswith("eq")
    forms = (Node("uninterpreted", (x,), FORMS[is_strict], x.column, source=f"({x.source or '…'})") for x in sides)
    return Node(("g" if "succ" in sign else "l") + "et"[is_strict], tuple(forms))


def is_product(node: Node) -> bool:
    """Of vectors and matrices."""
    kind, *signs = node.text.split() or [""]
    is_kind = node.kind in ("object", "inner") and kind in ("vector", "matrix") and len(node.parts) > 1
    return is_kind and set(signs) <= {r"\cdot", r"\times", "*"}


def types_declared(nodes: Iterable[Node], line: int = 0) -> dict[str, Type]:
    """By membership of a set, or by a bound: what is compared with a number is one."""
    found: dict[str, Type] = {}
    for node in (first_reading(node.parts[0] if node.kind == "each" else node) for node in nodes):
        if node.kind in (*NUMBERS, *OBJECTS):
            end = VALUE * (node.parts[0].kind == "use")
            found |= {name + end: Type(node.kind, line=line) for name in sorted(declared_names([node], node.kind))}
        elif node.kind == "property" and node.text in ("normal", "shape"):
            kind, parameters = (
                "real" if node.text == "normal" else "integer",
                (x for x in node.parts[1:] if x.kind == "name"),
            )
            found = {name.text: Type(kind, line=line) for name in parameters} | found
        elif node.kind == "eq" and node.parts[0].kind in _NUMERICAL and not object_type(node.parts[0]):
            side = node.parts[1].parts[0] if node.parts[1].kind == "pow" else node.parts[1]
            is_named = side.kind == "name" and side.text not in ("e", "pi") and node.parts[0].kind != "mean"
            is_square = side.kind == "name" and side.text not in ("e", "pi") and side is not node.parts[1]
            found = {side.text: Type("real", line=line)} | found if is_named or is_square else found
        elif node.kind == "eq" and node.parts[0].kind == "mean" and untyped(node.parts[1]).kind == "name":
            found = {untyped(node.parts[1]).text: Type(object_type(node.parts[0]), line=line)} | found
        elif node.kind in ("lt", "le", "gt", "ge") and not any(map(object_type, node.parts)):
            is_measured = any(side.kind in _NUMERICAL for side in node.parts)
            sides = (side.parts[0] if is_measured and side.kind == "pow" else side for side in node.parts)
            for side in (side for side in sides if flat_name(side) or side.kind == "use"):
                names = sorted(declared_names([Node("real", (side,))], "real") - {"e", "pi"})
                found = {name + VALUE * (side.kind == "use"): Type("real", line=line) for name in names} | found
    return found


def types_defined(let: Let, line: int = 0) -> dict[str, Type]:
    """A name has the type of what it stands for."""
    value = Type(object_type(let.body) or "real", line=line)
    is_function = let.parameters and (not let.name.endswith("_") or let.is_family)
    return {let.name: Type("function", line=line), let.name + VALUE: value} if is_function else {let.name: value}
