"""What a sum, a product or a supremum ranges over: two limits, a listed set, an unknown set, or nothing said."""

from collections.abc import Callable, Sequence
from functools import reduce

from pacproofs.elaborate import probability
from pacproofs.elaborate.dots import progression
from pacproofs.elaborate.names import name_of, names_in, scripts_of
from pacproofs.elaborate.resolution import Resolver, choice, listed
from pacproofs.elaborate.types import COUNTING, Types, object_type
from pacproofs.notation.doubts import EXTREMUM, PROOF, REFUTATION, Doubt
from pacproofs.notation.latex import name_latex
from pacproofs.notation.tex import symbols
from pacproofs.notation.tree import (
    Node,
    flat_name,
    number,
    substituted,
    symbols_in,
    variable,
    walk,
)

MOST_LISTED = 12
EXTREMA = {"max": "max", "sup": "max", "min": "min", "inf": "min"}
_INDICES = frozenset("ijkl")
Range = tuple[str, Node, Node]


def _binomial_over(body: Node, index: str) -> Node | None:
    """n, if the terms have a factor n choose the index. They are then 0 outside 0 to n."""
    if body.kind == "call" and body.text == "binomial" and body.parts[1] == variable(index):
        return body.parts[0] if flat_name(body.parts[0]) in COUNTING - {index} else None
    factors = body.parts if body.kind == "mul" else body.parts[:1] if body.kind == "div" else ()
    return next(filter(None, (_binomial_over(factor, index) for factor in factors)), None)


def _member(parts: tuple[Node, ...], name: str, over: str) -> Node:
    return Node("uninterpreted", parts, f"member {over}", source=name_latex(name))


class Ranges(Resolver):
    def __init__(self, types: Types) -> None:
        super().__init__()
        self.types = types
        self.spellings: dict[str, object] = {}  # for each name, how it was first written
        self.unlimited: tuple[str, ...] = ()  # the indices of the enclosing sums that have no limits
        self.summed: dict[str, set[str]] = {}  # for each such index, the sequences under it

    def spelt(self, name: str, form: object, node: Node) -> None:
        """Two things that are written differently may be different, though they get one name."""
        if self.spellings.setdefault(name, form) != form:
            self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read like another form of its letter"))

    def uninterpreted(self, node: Node, kind: str = "uninterpreted", text: str = "") -> Node:
        """It is known by its spelling, and depends on the names in it."""
        twins, source = self.types.twins, self.source(node)
        names = [variable(name.keys(twins)[-1], node.column) for name in names_in(node, twins)]
        entries = [Node("entry", (number(0),), x.text) if x.text[-1] == "_" else x for x in dict.fromkeys(names)]
        return Node(kind, tuple(entries), f"{text} {source}", node.column, source=source)

    def index_name(self, node: Node) -> str | None:
        name = name_of(node, self.types.twins)
        return name.primed if name and not (name.indices or name.power or name.style) else None

    def ranges(self, below: Node, above: Node | None) -> list[Range] | None:
        """Those of i = 1, of i, j = 1, of 1 <= i < n, of i >= 0 and of i in [n]."""
        *others, last = listed(Node("bracket", (below,)))
        signs, sides = [sign.text for sign in last.parts[1::2]], last.parts[::2]
        if last.kind != "chain":
            return None
        names = [self.index_name(index) for index in (*others, sides[len(signs) == 2])]
        ends = None
        if signs == ["="] and above:
            ends = self.term(sides[1]), self.term(above)
        elif above is None and signs == [r"\in"]:
            ends = progression(sides[1], self.term)
        elif above is None and signs == [r"\ge"] and sides[1].kind == "number":
            ends = sides[1], Node("infinity")
        elif above is None and len(signs) == 2 and set(signs) <= {"<", r"\le"} and not others:
            low, high = self.term(sides[0]), self.term(sides[2])
            for name in sorted(symbols_in(low) | symbols_in(high)):
                known = self.types.of(name)
                if name not in (*COUNTING, *self.bound) and not (known and known.kind == "integer"):
                    self.doubts.append(Doubt("integer", f"{name} is read as an integer", subject=name))
            low = Node("add", (low, number(1))) if signs[0] == "<" else low
            high = Node("sub", (high, number(1))) if signs[1] == "<" and high.kind != "infinity" else high
            ends = (low, high) if sides[0].kind == "number" or signs[0] != "<" else None
        return [(name, *ends) for name in names if name] if ends and all(names) else None

    def _members(self, below: Node | None, node: Node) -> list[Node] | None:
        """The operand at each member of a set of numerals that is listed in full."""
        if not below or below.kind != "chain" or [sign.text for sign in below.parts[1::2]] != [r"\in"]:
            return None
        name, members = self.index_name(below.parts[0]), listed(below.parts[2])
        texts = [self.source(member).replace(" ", "").lstrip("+") for member in members]
        are_numerals = all(text.lstrip("-").isdigit() for text in texts) and len(set(texts)) == len(texts)
        if not name or below.parts[2].text != r"\{ \}" or not 0 < len(members) <= MOST_LISTED or not are_numerals:
            return None
        with self.binding(name):
            body = self.term(node.parts[1])
        values = [(substituted(body, name, value := number(int(text))), value) for text in texts]
        # A definition may have the index too.
        return [
            Node("at", pair, name) if symbols_in(pair[0], False) & self.types.table.keys() else pair[0]
            for pair in values
        ]

    def _parted(self, node: Node, index: str) -> Node | None:
        """A sum or a product ends where another begins that takes the same index."""
        factors = node.parts[1].parts if node.parts[1].kind == "factors" else ()
        for at, factor in enumerate(factors):
            below = scripts_of(factor.parts[0])[1] if at and factor.kind == "operator" else None
            if below and below.kind == "chain" and self.index_name(below.parts[0]) == index:
                own = factors[: at - factors[at - 1].is_symbol(*symbols.TIMES)]
                body = Node("factors", own) if own[1:] else own[0]
                return None if own[-1].text == "/" else Node("factors", (node.of(node.parts[0], body), *factors[at:]))
        return None

    def _implied(self, below: Node, above: Node | None, node: Node) -> list[Range] | None:
        """Limits with no index, as in the sum from 1 to n of y_i. The terms must have one letter that can be it."""
        twins = self.types.twins
        if above is None or below.kind != "number":
            return None
        names = list(names_in(node.parts[1], twins))
        taken = {name.primed for name in names_in(above, twins)}.union(self.bound)
        subscripts = {inner.primed for name in names for index in name.indices for inner in names_in(index, twins)}
        found = subscripts - taken or {name.primed for name in names if not name.indices} & COUNTING - taken
        if len(found) != 1:
            return None
        self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read as being over {min(found)}"))
        return [(min(found), below, self.term(above))]

    def _big(self, kind: str, below: Node | None, above: Node | None, node: Node, word: str = "") -> Node:
        if above is None and (members := self._members(below, node)):
            return reduce(lambda a, b: Node("add" if kind == "sum" else "mul", (a, b)), members)
        ranges = self.ranges(below, above) or self._implied(below, above, node) if below else None
        if ranges and word and not probability.counts(ranges[0][0], below, node.parts[1]):
            return self.uninterpreted(node)
        if ranges and (halves := self._parted(node, ranges[0][0])):
            return self.term(halves)
        if ranges is None:
            return self._unlimited(kind, below, node, word or kind) if not above else self.uninterpreted(node)
        with self.binding(*(name for name, _, _ in ranges)):
            body = self.term(node.parts[1])
        if kind == "product" and object_type(body):
            return self.uninterpreted(node, "object", object_type(body))
        for name, low, high in reversed(ranges):
            body = Node(kind, (body, low, high), name, node.column)
        return body

    def _unlimited(self, kind: str, below: Node | None, node: Node, word: str) -> Node:
        """A sum over an unnamed range, an unknown set or a condition is one over a list of unknown length."""
        names = [self.index_name(part) for part in listed(Node("bracket", (below,)))] if below else self._guessed(node)
        if below and not all(names):
            return self.over_a_set(kind, below, lambda: self.term(node.parts[1]), word) or self.uninterpreted(node)
        indices = list(filter(None, names))
        if not indices or (indices[1:] and word != kind):
            return self.uninterpreted(node)
        outer, self.unlimited = self.unlimited, (*self.unlimited, *indices)
        with self.binding(*indices):
            body, self.unlimited = self.term(node.parts[1]), outer
        if kind == word == "sum" and not indices[1:] and (top := _binomial_over(body, indices[0])):
            return Node(kind, (body, number(0), top), indices[0], node.column)
        self._share_range(indices[0], body, word)
        self._may_have_entries(indices, body)
        for name in reversed(indices):
            is_nested, is_member = bool(outer) or name != indices[0], name in symbols_in(body, False)
            if is_member:
                body = Node("at", (body, _member((variable(name),), name, name)), name)
            if is_member or word in ("product", "sup", "inf"):
                self._as_finite(word, name)
            self.doubts.append(Doubt("notation", f"The range of the {word} over {name} is not known", only=REFUTATION))
            shared, own = (
                Node(kind, (body, number(1), Node("size", (), over, source=source)), name, node.column)
                for over, source in (("", r"N_{\mathrm{all}}"), (name, rf"N_{{{name}}}"))
            )
            if is_nested and word == kind and not is_member:
                body = choice(shared, own, "the indices without limits are read as having one range")
            else:
                body = own if is_nested or is_member else shared
        return body

    def _may_have_entries(self, names: Sequence[str], body: Node) -> None:
        for name in (name for name in names if name + "_" in symbols_in(body) and name not in symbols_in(body)):
            self.doubts.append(Doubt("dependence", f"The terms are read as not depending on {name}"))

    def _share_range(self, index: str, body: Node, word: str) -> None:
        """Sums with no limits have one range. That is a guess, if neither their indices nor their sequences agree."""
        stems = {part.text for part in walk(body) if part.kind == "entry"}
        is_counted = body.kind in ("add", "sub") and any(index not in symbols_in(part) for part in body.parts)
        apart = (other for other, own in self.summed.items() if own and stems.isdisjoint(own))
        others = (other for other in apart if other != index or is_counted)
        if stems and not self.unlimited and (other := next(others, None)):
            text = f"The {word} over {index} is read as having the range of {other}"
            self.doubts.append(Doubt("notation", text, only=PROOF))
        self.summed[index] = self.summed.get(index, set()) | stems

    def _guessed(self, node: Node) -> list[str | None]:
        """The index of a sum that names none: the one letter in the subscripts of its terms."""
        twins = self.types.twins
        indices = (index for name in names_in(node.parts[1], twins) for index in name.indices)
        found = {inner.primed for index in indices for inner in names_in(index, twins)}.difference(self.bound)
        if len(found) != 1:
            return []
        self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read as being over {min(found)}"))
        return [min(found)]

    def _as_finite(self, word: str, over: str) -> None:
        text = f"The {word} over {over} is read as a finite one"
        self.doubts.append(Doubt("notation", text, subject=EXTREMUM * (word in EXTREMA), only=PROOF))

    def _indices_in(self, below: Node) -> list[str]:
        """Those of x in A, of i != j and of i: y_i = 1."""
        parts = below.parts if below.kind == "list" else (below,)
        count = next(at for at, part in enumerate((*parts, below)) if not self.index_name(part) and part.text != ",")
        heads = list(parts[:count:2])
        if count < len(parts) and parts[count].kind == "chain" and (not heads or parts[count - 1].text == ","):
            first, sign, second = parts[count].parts[:3]
            is_pair = sign.text != r"\in" and self.index_name(second) in _INDICES
            heads += [*(listed(first) if first.text == "( )" else [first]), *[second] * is_pair]
        names = [self.index_name(head) for head in heads if head.kind != "number"]
        return [name for name in names if name and (name not in self.bound or len(names) == 1)] * all(names)

    def size_of(self, named: Node, indices: Sequence[str] = (), shown: str = "") -> Node:
        """The number of members of a set. It depends on the names in it, but for the indices that run over it."""
        names = tuple(part for part in self.uninterpreted(named).parts if part.text not in indices)
        return Node("size", names, self.source(named), source=f"|{shown or self.source(named)}|")

    def over_a_set(self, kind: str, below: Node, read: Callable[[], Node], word: str) -> Node | None:
        """The list of its members is known by the spelling of the subscript, and depends on the indices around."""
        if not (names := self._indices_in(below)):
            return None
        is_set = below.kind == "chain" and [sign.text for sign in below.parts[1::2]] == [r"\in"] and not names[1:]
        if word in EXTREMA and not is_set:  # Its reading would not show the condition.
            return None
        named = below.parts[2] if is_set else below
        size = self.size_of(named, names) if is_set else self.size_of(named, names, rf"\{{{self.source(named)}\}}")
        outer, self.unlimited, over = self.unlimited, (*self.unlimited, *names), self.source(named)
        with self.binding(*names):
            body, self.unlimited = read(), outer
        self._may_have_entries(names, body)
        for name in names:  # The first also counts the members, so it is the last to be rebound.
            body = Node(
                "at",
                (body, _member((variable(names[0]), *size.parts), name, over if is_set else f"{over} {name}")),
                name,
            )
        self._as_finite(word, self.source(below))
        self.doubts.append(Doubt("notation", f"The range of the {word} over {names[0]} is not known", only=REFUTATION))
        return Node(kind, (body, number(1), size), names[0], below.column)
