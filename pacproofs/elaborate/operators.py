"""The meaning of LaTeX's operators: sums, integrals, derivatives, limits, means and named functions."""

import re
from collections.abc import Callable, Sequence
from functools import reduce

from pacproofs.elaborate import probability
from pacproofs.elaborate.dots import progression
from pacproofs.elaborate.names import Name, name_of, names_in, scripts_of, unbraced, word_in
from pacproofs.elaborate.resolution import Resolver, call, choice, listed
from pacproofs.elaborate.types import COUNTING, NATURAL_LOG, NOT_BASE_TEN, Types, object_type
from pacproofs.notation.doubts import EXTREMUM, PROOF, REFUTATION, Doubt
from pacproofs.notation.functions import FUNCTIONS, SPELLINGS
from pacproofs.notation.latex import name_latex
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.operators import function_named
from pacproofs.notation.tree import (
    BINDERS,
    Node,
    Unreadable,
    flat_name,
    number,
    substituted,
    symbols_in,
    variable,
    walk,
)

HIGHEST_DERIVATIVE = 4
MOST_LISTED = 12
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan"}
_SIDES = {r"\to": 0, r"\downarrow": 1, r"\searrow": 1, r"\uparrow": -1, r"\nearrow": -1}
_EXTREMA = {"max": "max", "sup": "max", "min": "min", "inf": "min"}
_OPTIMA = {"argmin": "minimizer", "argmax": "maximizer"}
_OF_MATRICES = ("det", "tr", "Tr", "trace", "rank", "dim")
_INDICES = frozenset("ijkl")
Range = tuple[str, Node, Node]


def operator_name(head: Node) -> str:
    base = unbraced(scripts_of(head)[0])
    return word_in(base) or (base.parts[0] if base.kind == "marked" else base).text.lstrip("\\")


def _differential(node: Node) -> tuple[Node, Node | None, Node | None] | None:
    """The d, its order and its operand."""
    head, *rest = node.parts if node.kind in ("factors", "apply", "operator") else (node,)
    base, below, order = scripts_of(head)
    if (
        below
        or not (base.is_symbol("d", r"\partial") or word_in(base) == "d")
        or (rest and rest[0].text in symbols.INFIX)
    ):
        return None
    return base, order, Node("factors", tuple(rest)) if rest[1:] else rest[0] if rest else None


def _binomial_over(body: Node, index: str) -> Node | None:
    """n, if the terms have a factor n choose the index. They are then 0 outside 0 to n."""
    if body.kind == "call" and body.text == "binomial" and body.parts[1] == variable(index):
        return body.parts[0] if flat_name(body.parts[0]) in COUNTING - {index} else None
    factors = body.parts if body.kind == "mul" else body.parts[:1] if body.kind == "div" else ()
    return next(filter(None, (_binomial_over(factor, index) for factor in factors)), None)


def _member(parts: tuple[Node, ...], name: str, over: str) -> Node:
    return Node("uninterpreted", parts, f"member {over}", source=name_latex(name))


class Operators(Resolver):
    def __init__(self, types: Types) -> None:
        super().__init__()
        self.types = types
        self.fonts: dict[str, str] = {}  # for each letter, whether it was met as a symbol or as a word
        self.unlimited: tuple[str, ...] = ()  # the indices of the enclosing sums that have no limits
        self.summed: dict[str, set[str]] = {}  # for each such index, the sequences under it

    def two_factors(self, node: Node) -> tuple[Node, Node] | None:
        raise NotImplementedError

    def uninterpreted(self, node: Node, kind: str = "uninterpreted", text: str = "") -> Node:
        """It is known by its spelling, and depends on the names in it."""
        twins, source = self.types.twins, self.source(node)
        names = [variable(name.keys(twins)[-1], node.column) for name in names_in(node, twins)]
        entries = [Node("entry", (number(0),), x.text) if x.text[-1] == "_" else x for x in dict.fromkeys(names)]
        return Node(kind, tuple(entries), f"{text} {source}", node.column, source=source)

    def around(self, kind: str, text: str, node: Node, *operands: Node) -> Node:
        """An operation with no meaning here, on operands that may have one."""
        try:
            parts = tuple(self.operand(operand) for operand in operands)
        except Unreadable:
            return self.uninterpreted(node, kind if kind in ("object", "extremum") else "uninterpreted", text)
        return Node(kind, parts, text, node.column, source=self.source(node))

    def is_event(self, node: Node, marked: Node | None = None) -> bool:
        """Whether it is a set or is made of some, and its marked form is no name of its own."""
        own = marked and name_of(marked, self.types.twins)
        kinds = {self.types.kind(name) for name in names_in(node, self.types.twins) if name.stem[0].isupper()}
        return kinds == {"set"} and not (own and self.types.is_declared(own.keys(self.types.twins)[-1]))

    def unique(self, node: Node) -> Node:
        """It is not even equal to another that is written alike, as O(n) is not."""
        return self.uninterpreted(node, "order", str(node.column))

    def index_name(self, node: Node) -> str | None:
        name = name_of(node, self.types.twins)
        return name.primed if name and not (name.indices or name.power or name.style) else None

    def _operator(self, node: Node) -> Node:
        head, name = node.parts[0], operator_name(node.parts[0])
        _, below, above = scripts_of(head)
        if head.kind == "fraction":
            return self.derivative(head, node.parts[1], node) or self.uninterpreted(node)
        if name in ("sum", "prod"):
            return self._big("sum" if name == "sum" else "product", below, above, node)
        if name == "int":
            return self._integral(below, above, node)
        if name == "lim" and below and not above:
            return self._limit(below, node)
        if name in symbols.EXTREMA_WORDS and (below or not function_named(name)):
            return self._extremum(name, below, node)
        if function_named(name):
            return self._function(name, node)
        return self.prefix(name, head, node.parts[-1], node)

    def prefix(self, name: str, head: Node, operand: Node, node: Node) -> Node:
        """A mean, a probability, a trace or a gradient."""
        _, below, above = scripts_of(head)
        inside = (
            operand.parts[0] if operand.kind == "bracket" and operand.text[-1] in ")]}" and operand.parts else operand
        )
        if name == "nabla" and not above and (gradient := self.gradient(below, operand, node)):
            return gradient
        if name == "arg" and (optimum := self.optimum(node)):
            return optimum
        if name in ("nabla", "diag", "arg") or name.startswith("big"):
            return self.uninterpreted(node, "object", "vector" if name in ("nabla", "arg") else "other")
        if above or head.kind == "prime" or name == "partial" or name.endswith("int"):
            return self.uninterpreted(node)
        if name in probability.OPERATORS:
            found = probability.operation(self, name, below, inside, node)
        else:
            found = self.around("uninterpreted", f"{name}{self.source(below) if below else ''}", node, inside)
            found = found.of(*found.parts, *(self.uninterpreted(below).parts if below else ()))
        is_number = found.kind in ("mean", "probability") or name in _OF_MATRICES
        if is_number or not any(object_type(part) for part in found.parts):
            return found
        return Node("object", (found,), "matrix", node.column, source=found.source)

    def gradient(self, below: Node | None, operand: Node, node: Node) -> Node | None:
        raise NotImplementedError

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
        for name in reversed(indices):
            is_nested, is_member = bool(outer) or name != indices[0], name in symbols_in(body, False)
            if is_member:
                body = Node("at", (body, _member((variable(name),), name, name)), name)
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
        self.doubts.append(Doubt("notation", text, subject=EXTREMUM * (word in _EXTREMA), only=PROOF))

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
        if word in _EXTREMA and not is_set:  # Its reading would not show the condition.
            return None
        named = below.parts[2] if is_set else below
        size = self.size_of(named, names) if is_set else self.size_of(named, names, rf"\{{{self.source(named)}\}}")
        outer, self.unlimited, over = self.unlimited, (*self.unlimited, *names), self.source(named)
        with self.binding(*names):
            body, self.unlimited = read(), outer
        for name in names:  # The first also counts the members, so it is the last to be rebound.
            body = Node(
                "at",
                (body, _member((variable(names[0]), *size.parts), name, over if is_set else f"{over} {name}")),
                name,
            )
        self._as_finite(word, self.source(below))
        self.doubts.append(Doubt("notation", f"The range of the {word} over {names[0]} is not known", only=REFUTATION))
        return Node(kind, (body, number(1), size), names[0], below.column)

    def optimum(self, node: Node) -> Node | None:
        """The arg min of f(x) over the whole space. Its one part names the function."""
        is_apart = node.kind == "operator" and operator_name(node.parts[0]) == "arg"
        inner = unbraced(node.parts[1]) if is_apart else node
        if inner.kind != "operator" or (word := "arg" * is_apart + operator_name(inner.parts[0])) not in _OPTIMA:
            return None
        below, body = scripts_of(inner.parts[0])[1], unbraced(inner.parts[1])
        name, _, space = self.source(below).partition(r"\in") if below else ("", "", "")
        is_whole = re.fullmatch(r"|\s*\\mathbb ?\{?R\}?\^\{?\w\}?", space)
        if not is_whole or body.kind != "apply" or self.source(body.parts[1]) != f"({name.strip()})":
            return None
        if (function := self.index_name(body.parts[0])) is None or self.types.is_declared_number(name.strip()):
            return None
        return Node(
            "object", (Node("use", (), function),), f"vector {_OPTIMA[word]}", node.column, source=self.source(node)
        )

    def _extremum(self, name: str, below: Node | None, node: Node) -> Node:
        if name in ("max", "min") and (members := self._members(below, node)):
            return call(name, *members) if members[1:] else members[0]
        if name.startswith("arg"):
            return self.optimum(node) or self.uninterpreted(node, "object", "vector")
        if name in _EXTREMA and below and (total := self._big("sum", below, None, node, name)).kind == "sum":
            # A sum has the same scope and the same range.
            return Node(
                "extremum",
                (total,),
                f"{_EXTREMA[name]} range",
                node.column,
                source=rf"\left({self.source(node)}\right)",
            )
        found = self.around("extremum", f"{name} {self.source(below) if below else ''}", node, node.parts[1])
        found.source = rf"\left({found.source}\right)"
        return found.of(*found.parts, *(self.uninterpreted(below).parts if below else ()))

    def _limit(self, below: Node, node: Node) -> Node:
        name = self.index_name(below.parts[0]) if below.kind == "chain" and len(below.parts) == 3 else None
        if name is None or below.parts[1].text not in _SIDES:
            return self._extremum("lim", below, node)
        point, side = below.parts[2], _SIDES[below.parts[1].text]
        if point.kind == "superscript" and point.parts[1].is_symbol("+", "-"):
            point, side = point.parts[0], 1 if point.parts[1].text == "+" else -1
        with self.binding(name):
            body = self.term(node.parts[1])
        return Node("limit", (body, self.term(point), number(side)), name, node.column, source=self.source(node))

    def _integral(self, below: Node | None, above: Node | None, node: Node) -> Node:
        *integrand, last = node.parts[1:]
        factors = last.parts[0].parts if last.kind == "fraction" else last.parts
        if last.kind == "fraction" and len(factors) > 1:
            top = Node("factors", factors[:-2]) if factors[3:] else factors[0] if factors[2:] else number(1)
            integrand, factors = [last.of(top, last.parts[1])], factors[-2:]
        elif last.kind == "factors" and last.text != "d" and factors[2:]:
            rest = (number(1), *factors[2:]) if factors[2].text == "/" else factors[2:]
            integrand, factors = [Node("factors", rest) if rest[1:] else rest[0]], factors[:2]
        name = self.index_name(factors[1]) if len(factors) == 2 and _differential(factors[0]) else None
        is_whole = below is not None or (name not in self.types.antiderivatives and (name or "")[:1].islower())
        if name and integrand and not above and is_whole and name not in self.bound:
            # Only its linearity and its sign are used, and a mean has those.
            body = probability.mean(self, "integral", integrand[0], factors[1], factors[1], node)
            volume = r"\int" + (f"_{{{self.source(below)}}}" if below else "") + f" d{self.source(factors[1])}"
            size = Node("uninterpreted", (), f"volume {volume}", source=volume)
            return Node("mul", (Node("call", (size,), "abs"), body)) if body.kind == "mean" else body
        if below is None:
            return self.unique(node)
        # In dP and dF the letter is a measure.
        is_measure = name is None or name[0].isupper() or self.types.is_function(name_of(factors[1]))  # type: ignore[arg-type]
        if above is None or name is None or is_measure:
            return self.uninterpreted(node)
        with self.binding(name):
            body = self.term(integrand[0]) if integrand else number(1)
        if name not in symbols_in(body) and symbols_in(body) - {"e", "pi"}:
            self.doubts.append(Doubt("dependence", f"The integrand is read as not depending on {name}"))
        return Node("integral", (body, self.term(below), self.term(above)), name, node.column)

    def derivative(self, fraction: Node, operand: Node | None, node: Node) -> Node | None:
        """d/dx, d²/dx² and df/dx. None, if the fraction is no derivative."""
        top, bottom = map(_differential, fraction.parts)
        if not top or not bottom or bottom[2] is None or bottom[1]:
            return None
        if top[0].is_symbol("d") and self.types.is_declared_number("d"):
            self.doubts.append(Doubt("reading", f"{self.source(fraction)[:60]} is not read as a derivative"))
            return None if operand is None else Node("mul", (self.term(fraction), self.term(operand)))
        below, order = scripts_of(bottom[2]), top[1].text if top[1] else "1"
        name, operand = self.index_name(below[0]), top[2] or operand
        by = name_of(bottom[2], self.types.twins)
        if by and operand and order == "1" and not by.power and self.types.kind(by) == "vector":
            return self.gradient(bottom[2], operand, node) or self.uninterpreted(node, "object", "vector")
        power = below[2].text if below[2] else "1"
        is_by_square = (order, power) == ("1", "2")
        if operand is None or order not in map(str, range(1, HIGHEST_DERIVATIVE + 1)):
            return self.uninterpreted(node)
        body = self.term(operand)
        if below[1] and by:
            name = self._entry_name(by, body)
        if not name or (power != order and not is_by_square):
            return self.uninterpreted(node)
        if is_by_square and name != "sigma":
            self.doubts.append(Doubt("notation", f"{self.source(fraction)[:60]} is read as a first derivative"))
        if body.kind == "use" and name not in symbols_in(body):  # d/dx f(a) mostly means the derivative at a.
            return self.uninterpreted(node)
        for _ in range(int(order)):
            body = Node("diff", (body,), name, node.column, source=self.source(node))
        return Node("div", (body, Node("mul", (number(2), variable(name))))) if is_by_square else body

    def _entry_name(self, by: Name, body: Node) -> str | None:
        """That of w_0 or w_j, as a variable of its own. None, if another entry in the body may be the same one."""
        entry = Node("entry", tuple(map(self.term, by.indices)), by.primed + "_")
        others = [part for part in walk(body) if part.kind == "entry" and part.text == entry.text and part != entry]
        is_apart = not others or not any(map(symbols_in, (part for each in (entry, *others) for part in each.parts)))
        is_bound = any(part.kind in BINDERS and part.text in symbols_in(entry) for part in walk(body))
        if not by.indices:
            return by.primed
        if not is_apart or is_bound or by.primed in symbols_in(body) or entry not in walk(body):
            return None
        self.doubts.append(Doubt("dependence", f"{flat_name(entry)} is read as a variable of its own"))
        return flat_name(entry)

    def evaluated(self, body: Node, below: Node | None, above: Node | None) -> Node | None:
        """[F(x)]_a^b is F(b) - F(a). The variable is named, or is that of the formula's integrals."""
        ends = [end for end in (above, below) if end]
        named = [end for end in ends if end.kind == "chain" and len(end.parts) == 3 and end.parts[1].text == "="]
        inside = {name.primed for name in names_in(body, self.types.twins)}
        names = {self.index_name(end.parts[0]) for end in named} or {*self.types.differentials & inside}
        if not names and above and (usual := next((name for name in "xtu" if name in inside), None)):
            names = {usual}
            self.doubts.append(Doubt("notation", f"The limits beside {self.source(body)[:60]} are read as for {usual}"))
        if (
            len(names) != 1
            or not below
            or len(ends) + bool(named) < 2
            or (name := names.pop()) not in inside
            or not name
        ):
            return None
        with self.binding(name):
            value = self.term(body)
        points = [self.term(end.parts[2] if end in named else end) for end in ends]
        values = [
            Node("limit", (value, point, number(0)), name, source=self.source(body))
            if any(part.kind == "infinity" for part in walk(point))
            else Node("at", (value, point), name)
            for point in points
        ]
        return Node("sub", tuple(values)) if above else values[0]

    def called(self, name: str, arguments: Sequence[Node], node: Node) -> Node:
        kinds = [kind for argument in arguments if (kind := object_type(argument))]
        if not kinds:
            return call(name, *arguments, column=node.column)
        kind, text = ("norm", "abs") if name == "abs" else ("object", f"{kinds[0]} {name}")
        if kinds[0] == "other" and kind == "object":  # as a multinomial coefficient is
            kind = "uninterpreted"
        return Node(kind, tuple(arguments), text, node.column, source=self.source(node))

    def _function(self, name: str, node: Node) -> Node:
        head, operand = node.parts[0], unbraced(node.parts[1])
        base, below, above = scripts_of(head)
        known = SPELLINGS.get(name, "log2")
        if above and self.source(above) == "-1" and known in _INVERSES:
            known, above = _INVERSES[known], None
        is_bracket = operand.kind == "bracket" and operand.text in ("( )", "[ ]", r"\{ \}") and bool(operand.parts)
        parts = listed(operand) if is_bracket else (operand,)
        is_power = not above or above.kind in ("number", "symbol", "factors") or self.source(above)[0].isalnum()
        is_odd = base.kind == "prime" or not is_power or (below and known != "log")
        is_listing = any(part.kind == "chain" or part.is_symbol(*symbols.SEPARATORS, r"\dots") for part in parts)
        if is_odd or is_listing or (FUNCTIONS[known].arguments != 1) != bool(parts[1:]):
            return self.uninterpreted(node)

        def value(*arguments: Node) -> Node:
            found = self.called(known, arguments, node)
            if found.kind == "call" and name in ("log", "lg"):
                found = self._logarithm(name, found, below)
            return Node("pow", (found, self.term(above)), "", node.column) if above else found

        found = value(*map(self.term, parts))
        if known in ("sin", "cos", "tan") and parts[0].text in map(str, range(15, 361, 15)):
            self.doubts.append(Doubt("notation", f"In {self.source(node)[:80]}, the angle is read in radians"))
        if not is_bracket and (pair := self.two_factors(operand)):
            other = Node("mul", (value(pair[0]), pair[1]))
            return choice(found, other, f"the whole product is read as the argument of {name}", self.source(node))
        return found

    def _logarithm(self, name: str, found: Node, below: Node | None) -> Node:
        def to_base(base: Node) -> Node:
            if base == number(2) or flat_name(base) == "e":
                return call("log2" if base.text == "2" else "log", *found.parts, column=found.column)
            return Node("div", (call("log", *found.parts, column=found.column), call("log", base)))

        if name == "lg":
            return choice(found, to_base(number(10)), "lg is read as the logarithm to the base 2")
        if below or self.types.log_base:
            base = self.types.log_base
            return to_base(self.term(below) if below else number(int(base)) if base.isdigit() else variable("e"))
        return choice(choice(found, to_base(number(2)), NATURAL_LOG), to_base(number(10)), NOT_BASE_TEN)
