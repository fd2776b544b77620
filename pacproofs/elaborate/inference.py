"""The types that the use of names in a formula shows."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from pacproofs.elaborate.names import Name, is_transpose, name_of, names_in, scripts_of, unbraced, word_in
from pacproofs.elaborate.types import DECLARED, HABIT, NUMBERS, OBJECTS, STALE, USE, VALUE, Type, Types
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.operators import function_named
from pacproofs.notation.tree import Node, first_reading, walk

NORM, ANGLE, BARS = r"\lVert \rVert", r"\langle \rangle", r"\lvert \rvert"
Use = tuple[Name, str, int]
_ORDERS = ("<", ">", r"\le", r"\ge")
_RANKS = ("value", *NUMBERS, *OBJECTS, "function")  # the later of two uses wins


def is_norm(node: Node) -> bool:
    doubled = node.text == BARS and node.parts and node.parts[0].text == BARS
    return node.kind == "bracket" and bool(node.parts) and (node.text == NORM or bool(doubled))


def is_argument(bracket: Node, twins: Collection[str]) -> bool:
    """A factor would need no brackets around one name or number, and cannot hold a comma."""
    inside = unbraced(bracket.parts[0]) if bracket.parts else bracket
    name = name_of(inside, twins)
    return inside.kind in ("list", "chain", "number") or (name is not None and name.power is None)


def _operands(node: Node) -> Iterator[Node]:
    """The terms of a sum, out of any brackets."""
    node = first_reading(node)
    if node.kind == "terms" or (node.kind == "bracket" and node.text[0] in "([{" and node.parts):
        yield from (operand for part in node.parts for operand in _operands(part))
    else:
        yield node


class _Uses:
    def __init__(self, twins: Collection[str]) -> None:
        self.twins = twins

    def bare(self, node: Node) -> Name | None:
        name = name_of(node, self.twins)
        return name if name and name.power is None else None

    def objects(self, node: Node, evidence: int = USE) -> Iterator[Use]:
        """In a norm, the last factor of each term is no number."""
        for operand in _operands(node):
            is_product = operand.kind == "factors" and not any(part.text == "/" for part in operand.parts)
            if name := self.bare(operand.parts[-1] if is_product else operand):
                yield name, "matrix" if name.stem[0].isupper() else "vector", evidence

    def numbers(self, node: Node, capitals: bool = False) -> Iterator[Use]:
        """The letters of a polynomial. Bars and dots may make numbers of vectors, and matrices have roots too."""
        node = first_reading(node)
        if name := name_of(node, self.twins):
            is_transposed = name.power is not None and name.power.is_symbol("T", *symbols.TRANSPOSES)
            if not name.style and not is_transposed and (capitals or name.stem[0].islower()):
                yield name, "real", USE
        elif node.kind == "apply" and not is_argument(node.parts[1], self.twins):
            yield from self.numbers(node.parts[1], capitals)
        elif node.kind == "factors" and not any(
            map(self.is_vector_product, zip(node.parts, node.parts[1:], node.parts[2:], strict=False))
        ):
            has_transpose = any(map(self.is_transposed, node.parts))
            yield from (use for part in node.parts if not has_transpose for use in self.numbers(part, capitals))
        elif node.kind in ("terms", "fraction") or (node.kind == "bracket" and node.text[0] in "([{"):
            yield from (use for part in node.parts for use in self.numbers(part, capitals))
        elif node.kind == "superscript" and not self.is_transposed(node):
            yield from self.numbers(node.parts[0], capitals)

    @staticmethod
    def is_vector_product(triple: tuple[Node, Node, Node]) -> bool:
        return triple[1].is_symbol(r"\cdot", r"\times") and "number" not in (triple[0].kind, triple[2].kind)

    @staticmethod
    def is_transposed(node: Node) -> bool:
        above = scripts_of(node.parts[0] if node.kind == "apply" else node)[2]
        return above is not None and (is_transpose(above) or above.text == r"\mathsf")

    def transposes(self, node: Node) -> Iterator[Use]:
        """A plain T is a transpose between two letters, or on a capital, unless T is a number."""
        parts = node.parts if node.kind == "factors" else (node,)
        for part, following in zip(parts, (*parts[1:], None), strict=True):
            if not self.is_transposed(part) or part.kind == "apply":
                continue
            base, _, above = scripts_of(part)
            name, is_plain = name_of(part, self.twins), above is not None and above.is_symbol("T")
            is_followed = following is not None and name_of(following, self.twins) is not None
            if is_plain and not (name and name.stem != "e" and (is_followed or name.stem[0].isupper())):
                continue
            evidence = HABIT if is_plain else USE
            yield from (
                [(name, "matrix" if name.stem[0].isupper() else "vector", evidence)]
                if name
                else self.objects(base, evidence)
            )
            yield from self.objects(following, evidence) if following and is_followed else ()

    def operator(self, node: Node) -> Iterator[Use]:
        base, below, above = scripts_of(node.parts[0])
        name = word_in(base) or base.text.lstrip("\\")
        if name in ("det", "tr", "Tr", "trace", "rank"):
            yield from self.objects(node.parts[1])
        elif name in ("sum", "prod", "int"):
            yield from (
                use
                for end in (above, *(below.parts[2:] if below and below.kind == "chain" and above else ()))
                if end
                for use in self.numbers(end, True)
            )
        elif function_named(name):
            yield from self.numbers(node.parts[1])

    def here(self, node: Node) -> Iterator[Use]:
        kind, parts = node.kind, node.parts
        if is_norm(node):
            yield from self.objects(parts[0] if node.text == NORM else parts[0].parts[0])
        elif node.text == ANGLE and parts and parts[0].kind == "list":
            yield from (use for part in parts[0].parts[::2] for use in self.objects(part))
        elif kind == "chain" and all(sign.text in _ORDERS for sign in parts[1::2]):
            yield from (use for side in parts[::2] for use in self.numbers(side))
        elif kind == "chain" and parts[1].text.startswith((r"\prec", r"\succ")):
            yield from (use for side in parts[::2] for use in self.objects(side))
        elif kind == "infix" and parts[1].is_symbol(r"\cup", r"\cap", r"\setminus"):
            yield from ((name, "set", USE) for part in parts[::2] if (name := self.bare(part)))
        elif kind == "operator":
            yield from self.operator(node)
        elif kind in ("root", "binomial", "factorial", "fraction") or node.text.startswith((r"\lfloor", r"\lceil")):
            yield from (use for part in parts[kind == "fraction" :] for use in self.numbers(part, kind != "root"))
        elif kind == "superscript" and not self.is_transposed(node) and parts[1].kind != "bracket":
            yield from self.numbers(parts[1], not parts[0].is_symbol("e"))
            name = name_of(parts[0], self.twins)
            if (
                name
                and name.stem[0].isupper()
                and name.stem[0] not in "CKLNRT"
                and [p.text for p in parts[1].parts] == ["-", "1"]
            ):
                yield name, "matrix", HABIT
        yield from self.transposes(node)

    def everywhere(self, node: Node) -> Iterator[Use]:
        node = first_reading(node)
        yield from self.here(node)
        head = name_of(node.parts[0], self.twins) if node.kind == "apply" else None
        name = head or name_of(node, self.twins)
        if head and node.parts[1].text == "( )" and is_argument(node.parts[1], self.twins) and not node.text:
            is_number = node.parts[1].parts and node.parts[1].parts[0].kind == "number"
            if not (head.stem in ("e", "pi") and is_number) and (head.power is None or head.power.text == "2"):
                yield head._replace(primes=0), "function", HABIT if head.power or is_number else USE
        elif name and not head:
            yield name, "value", USE
        for index in name.indices if name else ():
            yield from self.numbers(index, True)
        inner = (*name.indices, *filter(None, [name.power]), *(node.parts[1:] if head else ())) if name else node.parts
        for part in inner:
            yield from self.everywhere(part)


@lru_cache(maxsize=64)  # Each link of a chain looks at the sides around it.
def _uses_in(tree: Node, twins: frozenset[str]) -> tuple[Use, ...]:
    return tuple(_Uses(twins).everywhere(tree))


def used_types(trees: Sequence[Node], twins: frozenset[str] = frozenset()) -> dict[str, Type]:
    found: dict[str, Type] = {}
    for name, kind, evidence in (use for tree in trees for use in _uses_in(tree, twins)):
        keys = name.keys(twins)
        key = keys[0] if name.indices and name.indices[0].kind == "number" else keys[-1]
        old, rank = (
            found.get(key),
            (kind not in ("value", "function") or kind == "function" and evidence == USE, evidence, _RANKS.index(kind)),
        )
        if old is None or rank > (
            old.kind not in ("value", "function") or old.kind == "function" and old.evidence == USE,
            old.evidence,
            _RANKS.index(old.kind),
        ):
            found[key] = Type(kind, evidence)
    return found


def _outranks(used: Type, known: Type) -> bool:
    """A number that is given one bare argument is a function after all, as in y(x)."""
    if used.kind == "function":
        return used.evidence == USE and known.kind in (*NUMBERS, "value")
    if known.kind == "function":
        return known.evidence < DECLARED and used.kind in NUMBERS
    return (
        known.kind == "value"
        or (known.evidence == STALE and used.kind in NUMBERS)
        or (known.evidence < DECLARED and used.kind in OBJECTS and used.evidence >= known.evidence)
    )


def _without_integrals(node: Node) -> Node:
    is_integral = node.kind == "operator" and scripts_of(node.parts[0])[0].text in symbols.INTEGRALS
    return Node("number", (), "0") if is_integral else node.of(*map(_without_integrals, node.parts))


def infer(
    trees: Sequence[Node], known: Callable[[str], Type | None], twins: frozenset[str] = frozenset(), log_base: str = "e"
) -> Types:
    """What is `known` from elsewhere, and what these formulas add."""
    names = {name._replace(power=None) for tree in trees for name in names_in(tree, twins)}
    keys = {
        key + end for name in names for stem in ("", name.stem) for key in name.keys(twins, stem) for end in ("", VALUE)
    }
    keys |= {name.stem for name in names if name.indices}
    keys |= {f"{name.primed}_upper_" for name in names}
    table = {key: found for key in keys if (found := known(key))}
    has_number_t = (found := known("T")) is not None and found.kind in NUMBERS
    for key, used in used_types(trees, twins).items():
        if (key not in table or _outranks(used, table[key])) and not (
            has_number_t and used.evidence == HABIT and used.kind in OBJECTS
        ):
            table[key] = used
    marked = (name_of(node.parts[1], twins) for node in walk(*trees) if node.kind == "factors" and node.text == "d")
    differentials = frozenset(name.stem for name in marked if name)
    outside = {name.stem for tree in trees if differentials for name in names_in(_without_integrals(tree), twins)}
    limits = (scripts_of(node.parts[0])[1] for node in walk(*trees) if node.kind == "operator")
    ranges = frozenset(x.parts[2] for x in limits if x and x.kind == "chain" and x.parts[1].text == r"\in")
    functions = (key for key, found in table.items() if found.kind == "function" and found.evidence < DECLARED)
    overruled = frozenset(
        key for key in functions if (old := known(key)) and old.kind in NUMBERS and old.evidence == DECLARED
    )
    return Types(table, twins, log_base, differentials, overruled, differentials & outside, ranges)
