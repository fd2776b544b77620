"""The meaning of LaTeX's operators: sums, integrals, derivatives, limits, means and named functions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pacproofs.elaborate import optima, probability
from pacproofs.elaborate.names import Name, name_of, names_in, scripts_of, unbraced, word_in
from pacproofs.elaborate.ranges import EXTREMA, Ranges
from pacproofs.elaborate.resolution import call, choice, listed
from pacproofs.elaborate.types import NATURAL_LOG, NOT_BASE_TEN, object_type
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.functions import FUNCTIONS, SPELLINGS
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.operators import function_named
from pacproofs.notation.tree import (
    BINDERS,
    Node,
    Unreadable,
    flat_name,
    number,
    symbols_in,
    variable,
    walk,
)

HIGHEST_DERIVATIVE = 4
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan"}
_SIDES = {r"\to": 0, r"\downarrow": 1, r"\searrow": 1, r"\uparrow": -1, r"\nearrow": -1}
_OPTIMA = {"argmin": "minimizer", "argmax": "maximizer"}
_OF_MATRICES = ("det", "tr", "Tr", "trace", "rank", "dim")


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


class Operators(Ranges):
    def two_factors(self, node: Node) -> tuple[Node, Node] | None:
        raise NotImplementedError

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
        if name in ("sd", "SD", "std"):
            found = call("sqrt", probability.operation(self, "Var", below, inside, node))
        elif name in probability.OPERATORS:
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

    def optimum(self, node: Node) -> Node | None:
        """An arg min over a named set, or that of f(x) over the whole space, whose one part names the function."""
        is_apart = node.kind == "operator" and operator_name(node.parts[0]) == "arg"
        inner = unbraced(node.parts[1]) if is_apart else node
        if inner.kind != "operator" or (word := "arg" * is_apart + operator_name(inner.parts[0])) not in _OPTIMA:
            return None
        below, body = scripts_of(inner.parts[0])[1], unbraced(inner.parts[1])
        with suppress(Unreadable):
            if below and (member := optima.best_member(self, word, below, inner.parts[1], node)):
                return member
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
        if name in EXTREMA and below:
            with suppress(Unreadable):
                if found := optima.over_a_domain(self, name, below, node, partial(probability.event, self)):
                    return found
        if name in EXTREMA and below and (total := self._big("sum", below, None, node, name)).kind == "sum":
            # A sum has the same scope and the same range.
            return Node(
                "extremum",
                (total,),
                f"{EXTREMA[name]} range",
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
