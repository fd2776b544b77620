"""The meaning of a formula in LaTeX, given the types of its names."""

import re
from collections.abc import Sequence

from pacproofs.elaborate import cases, probability
from pacproofs.elaborate.applications import INDICATOR, Applications
from pacproofs.elaborate.dots import DOTS, folded
from pacproofs.elaborate.inference import ANGLE, BARS, NORM, is_norm
from pacproofs.elaborate.names import Name, is_transpose, scripts_of, unbraced, word_in
from pacproofs.elaborate.resolution import base_of, call, choice, listed
from pacproofs.elaborate.types import COUNTING, NUMBERS, OBJECTS, axes_of, axes_of_product, object_type
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tree import Node, Unreadable, flat_name, number, symbols_in, untyped, variable, walk

_ENCLOSING = {BARS: "abs", r"\lfloor \rfloor": "floor", r"\lceil \rceil": "ceil"}
_MATRICES = re.compile("[pbv]matrix|[pbv]?smallmatrix")
_EXTREMES = {r"\wedge": "min", r"\vee": "max"}


class LatexResolver(Applications):
    def side(self, node: Node) -> Node:
        found = super().side(node)
        bound = {part.text for part in walk(found) if part.kind in ("sum", "product", "integral", "limit")}
        for name in sorted(bound & symbols_in(found)):
            self.doubts.append(Doubt("notation", f"{name} is read as bound in one part of a side, and free in another"))
        return found

    def _number(self, node: Node) -> Node:
        text = node.text.replace("{,}", ",")
        if text.count(".") > 1 or ("," in text and not re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d+,\d+", text)):
            self.fail(f"{text[:40]} is no number", node)
        whole, decimal = (Node("number", (), text.replace(",", mark), node.column) for mark in ("", "."))
        if not re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
            return decimal
        if re.fullmatch(r"(\d\d0,){2,}\d\d0", text) and (groups := text.split(",")) == sorted(set(groups)):
            self.fail(f"{text[:40]} may be a list", node)
        is_clear = "." in text or text.count(",") > 1 or text.endswith("000")
        return whole if is_clear else choice(whole, decimal, "a comma in a number is read as parting thousands", text)

    def _symbol(self, node: Node) -> Node:
        if node.text in symbols.QUANTIFIERS:
            self.fail(f"{node.text} has no meaning here", node)
        if node.text in (r"\infty", r"\dots"):
            return Node("infinity", column=node.column) if node.text == r"\infty" else DOTS
        return self._marked(node)

    def _marked(self, node: Node) -> Node:
        name = self.name(node)
        return (
            self._named(name, node)
            if name
            else self.uninterpreted(node, "object" if node.text in symbols.OBJECT_STYLES else "uninterpreted", "other")
        )

    _word = _marked

    def _prose(self, node: Node) -> Node:
        self.fail(f"{node.text[:40]} has no meaning here", node)

    def _list(self, node: Node) -> Node:
        """Its separators are kept, since p(x, y | z) is not p(x | y, z)."""
        signs = [
            part.text for part in node.parts if part.is_symbol(*symbols.SEPARATORS, *symbols.RELATIONS, *symbols.BINARY)
        ]
        operands = [part for part in node.parts if not part.is_symbol(*signs)]
        shape = " ".join(part.text.replace(r"\mid", "|") if part.is_symbol(*signs) else "#" for part in node.parts)
        return self.around("object", f"other {shape}", node, *operands)

    _chain = _list

    def _infix(self, node: Node) -> Node:
        """a ∧ b is the smaller and a ∨ b the larger."""
        signs = {sign.text for sign in node.parts[1::2]}
        if len(signs) > 1 or not signs <= _EXTREMES.keys():
            return self._list(node)
        if any(part.kind == "terms" and part.parts[2:] for part in node.parts[::2]):
            self.doubts.append(Doubt("notation", f"In {self.source(node)[:80]}, the sums are read as taken first"))
        return self.called(_EXTREMES[signs.pop()], [self.term(part) for part in node.parts[::2]], node)

    def _table(self, node: Node) -> Node:
        value = cases.by_cases(self.term, node) if node.text.endswith(("cases", "cases*")) else None
        if _MATRICES.fullmatch(node.text) and (rows := cases.rows_of(self.term, node)):
            kind = "matrix" if rows[0].parts[1:] else "vector"
            value = Node("object", tuple(rows), f"{kind} listed", node.column, source=self.source(node))
            is_pair = node.text[0] in "ps" and (kind, len(rows)) == ("vector", 2)
            if is_pair and not (COUNTING | {"r"}).isdisjoint(symbols_in(value)):
                self.doubts.append(Doubt("reading", "A column of two counts is not read as a binomial coefficient"))
            if node.text[0] == "v":
                value = Node("uninterpreted", (value,), "det", node.column, source=value.source)
        return value or self.uninterpreted(node, "object" if "cases" not in node.text else "uninterpreted", "matrix")

    def _evaluated(self, node: Node) -> Node:
        return self.evaluated(node.parts[0], *scripts_of(node.parts[1])[1:]) or self.uninterpreted(node)

    def _fraction(self, node: Node) -> Node:
        if found := self.derivative(node, None, node) if node.parts[0].kind != "symbol" else None:
            return found
        if node.parts[1].kind == "factors" and all(self.source(part).startswith(r"\delta") for part in node.parts):
            return self.unique(node)  # a derivative or a variation
        top, bottom = map(self.operand, node.parts)
        if object_type(bottom):
            return Node("object", (top, bottom), f"{object_type(bottom)} /", node.column, source=self.source(node))
        return Node("div", (top, bottom))

    def _binomial(self, node: Node) -> Node:
        return self.called("binomial", [self.term(part) for part in node.parts], node)

    def _bracket(self, node: Node) -> Node:
        if not node.parts:
            self.fail("something is missing", node)
        inside, name = node.parts[0], self.name(node.parts[0])
        if is_norm(node):
            return self.around("norm", "", node, inside if node.text == NORM else inside.parts[0])
        if node.text == ANGLE:
            return self.around("inner" if inside.kind == "list" else "mean", "angle", node, *listed(node))
        if (
            node.text == "( )"
            and inside.kind == "list"
            and re.fullmatch(r"(-?[\d.]+, ?)+-?[\d.]+", self.source(inside))
        ):
            rows = tuple(Node("row", (self.term(part),)) for part in listed(node))
            return Node("object", rows, "vector listed", node.column, source=self.source(node))
        if inside.kind in ("list", "chain"):
            return self.around("norm" if node.text == BARS else "object", f"other {node.text}", node, inside)
        if node.text in ("( ]", "[ )"):
            self.fail("the brackets do not match", node)
        is_lone = name is not None and name.power is None
        if node.text == BARS and inside in self.types.ranges:
            return self.size_of(inside)
        if node.text == BARS and name and is_lone and name.stem[0].isupper() and self.types.kind(name) not in NUMBERS:
            return self.around("norm", "abs", node, inside)
        if node.text in _ENCLOSING:
            value = self.term(inside)
            if node.text == BARS and value.kind == "mul" and any(map(self._is_undeclared_capital, value.parts)):
                self.doubts.append(Doubt("reading", f"{self.source(node)[:80]} is not read as a determinant"))
            return self.called(_ENCLOSING[node.text], [value], node)
        if node.text in ("( )", "{ }"):
            return self.term(inside)
        return self.grouping(node, is_lone)

    def sum_of(self, operands: list[tuple[str, Node]], node: Node) -> Node:
        """Vectors and matrices are added like numbers. Sets are not."""
        kinds = {object_type(operand) for _, operand in operands} & {"set", "other"}
        return self.uninterpreted(node, "object", min(kinds)) if kinds else folded(operands, self.doubts)

    def _factors(self, node: Node) -> Node:
        parts, found, sign = node.parts, list[tuple[str, Node]](), ""
        for at, part in enumerate(parts):
            if part.is_symbol("/", *symbols.TIMES):
                sign = part.text
                continue
            if at and not sign:
                self._may_be_one_name(parts[at - 1], part)
                self._may_be_applied(parts[at - 1], part)
            self._may_look_otherwise(part)
            pair = self.two_factors(part)
            if pair and sign == "/":
                whole = Node("div", (self._product(found, node), Node("mul", pair)))
                other = Node("mul", (whole.of(whole.parts[0], pair[0]), pair[1]))
                found = [
                    ("", choice(whole, other, "the denominator is read as all that follows the /", self.source(node)))
                ]
            elif (
                at
                and parts[at - 1].kind == "number"
                and found[-1][0] != "/"
                and part.kind == "fraction"
                and {p.kind for p in part.parts} == {"number"}
            ):
                before, both = found[-1][0], (found[-1][1], self.term(part))
                reading = "the number and the fraction are read as multiplied"
                source = self.source(node.of(*parts[at - 1 : at + 1]))
                found[-1] = before, choice(Node("mul", both), Node("add", both), reading, source)
            elif at and not sign and found[-1][1].kind == "diff" and self.source(part).startswith(("(", r"\left(")):
                before, derivative = found.pop()
                found.append((before, self._value_of(derivative, part, node.of(*parts[at - 1 : at + 1]))))
            else:
                found += [(sign, pair[0]), ("", pair[1])] if pair else [(sign, self.term(part))]
            sign = ""
        return self._product(found, node)

    def _value_of(self, derivative: Node, bracket: Node, node: Node) -> Node:
        """df/dx (a) is the derivative at a. A bracket that a product would need may be a factor."""
        if bracket.kind != "bracket" or bracket.parts[0].kind == "list":
            return self.uninterpreted(node)
        point = self.term(bracket)
        value = Node("at", (derivative, point), derivative.text)
        if bracket.parts[0].kind != "terms":
            return value
        reading = "the bracket is read as the derivative's argument"
        return choice(value, Node("mul", (derivative, point)), reading, self.source(node))

    def _may_look_otherwise(self, node: Node) -> None:
        """Braces do not print, so {a+b}^2 looks like a + b^2."""
        inside = unbraced(node)
        if inside is not node and inside.kind == "terms" and inside.parts[2:]:
            self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read as if it were in brackets"))

    def _may_be_one_name(self, first: Node, second: Node) -> None:
        """As Δx, dx and TP are, unless the first letter is known to be a number."""
        head, tail = self.name(first), self.name(second)
        if head and first.kind == "symbol" and second.kind == "number":
            self.doubts.append(Doubt("notation", f"{self.source(first)}{second.text} is read as a product"))
        is_upright = head is not None and head.stem == "d" and first.kind != "symbol"
        if tail and tail.stem == "I" and self.types.kind(tail) == "matrix":
            return
        if head and tail and (is_upright or (first.kind == "symbol" and not self.types.is_declared_value(head.stem))):
            is_word = len(head.stem + tail.stem) == 2 and (head.stem + tail.stem).isupper()
            if head.stem not in self.bound and (is_word or head.stem in ("Delta", "delta", "d")):
                text = f"{self.source(first)} {self.source(second)} is read as a product, and may be one name"
                self.doubts.append(Doubt("type", text, subject=head.stem))

    def _may_be_applied(self, first: Node, second: Node) -> None:
        """As (f + g)(x) is."""
        if (
            second.kind == "bracket"
            and second.text == "( )"
            and (first.kind != "fraction" or "d" not in self.source(first))
        ):
            applied = {id(x) for part in walk(first) if part.kind == "apply" for x in walk(part.parts[0])}
            bare = (self.name(part) for part in walk(first) if part.kind == "symbol" and id(part) not in applied)
            if any(name and self.types.is_function(name) for name in bare):
                self.doubts.append(Doubt("reading", f"{self.source(second)[:80]} is read as a factor, not an argument"))

    def _is_undeclared_capital(self, factor: Node) -> bool:
        known = self.types.of(flat_name(factor) or "", factor.text)
        return factor.kind in ("name", "entry") and factor.text[0].isupper() and not (known and known.kind in NUMBERS)

    def _product(self, factors: Sequence[tuple[str, Node]], node: Node) -> Node:
        """Only numbers commute, so the other factors stay together in their order."""
        kinds = [object_type(factor) for _, factor in factors]
        if any(kinds):
            kinds = [
                kind or "matrix" * (sign != "/" and self._is_undeclared_capital(f))
                for kind, (sign, f) in zip(kinds, factors, strict=True)
            ]
        objects = [(sign, factor, kind) for (sign, factor), kind in zip(factors, kinds, strict=True) if kind]
        if (
            {"set", "other"} & set(kinds)
            or any(sign == "/" for sign, _, _ in objects)
            or (objects[1:] and any(f is DOTS for _, f in factors))
        ):
            return self.uninterpreted(node, "object", "other")
        if objects[1:]:
            signs = " ".join(sign for sign, _, _ in objects[1:])
            axes = axes_of_product([factor for _, factor, _ in objects], signs)
            source = " ".join(
                f"{sign * bool(at)} {_shown(factor)}".strip() for at, (sign, factor, _) in enumerate(objects)
            )
            whole = Node(
                "object" if any(axes) else "inner",
                tuple(factor for _, factor, _ in objects),
                f"{'vector' if axes == (True, False) else 'matrix'} {signs}",
                node.column,
                source=source if "…" not in source or len(objects) < len(factors) else self.source(node),
            )
            factors = [*(pair for pair, kind in zip(factors, kinds, strict=True) if not kind), ("", whole)]
            factors = [("", number(1)), *factors] if factors[0][0] == "/" else factors
        return folded([("div" if sign == "/" else "mul", factor) for sign, factor in factors], self.doubts)

    def _named(self, name: Name, node: Node) -> Node:
        is_function, font = self.types.is_function(name) and name.primes, unbraced(base_of(node)).kind
        if len(name.stem) == 1 and name.stem != "e":
            self.spelt(name.stem, font, node)
        if name.power and name.power.text == "( )" and (member := self._member(name, node)):
            return member
        try:
            indices = tuple(untyped(self.term(index)) for index in name.indices)  # The x of s_x is only a label.
        except Unreadable:
            return self.uninterpreted(node)
        if is_function or any(index is DOTS or index.kind == "infinity" for index in indices):
            return self.uninterpreted(node)
        found = (
            Node("entry", indices, name.primed + "_", node.column) if indices else variable(name.primed, node.column)
        )
        if indices and all(index.kind == "number" for index in indices):  # x_{12} may not be x_{1,2}.
            self.spelt(flat_name(found) or "", len(indices), node)
        kind = "" if found.text in self.bound and not name.style else self.types.kind(name)
        if len(indices) == 2 and name.style == "matrix" and not self.types.is_declared(name.stem + "_"):
            kind = "" if self.types.is_declared(name.stem) else kind  # an entry of a bold matrix
        if kind in OBJECTS:
            bare = (
                node
                if name.power is None
                else node.parts[0]
                if node.kind == "superscript"
                else node.of(node.parts[0].parts[0], *node.parts[1:])
            )
            found = Node("object", (found,), kind, node.column, source=self.source(bare))
        letter, _, sign = name.stem.rpartition("_")
        if sign in ("plus", "minus") and letter in self.bound:
            self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read as a name, and not as a part"))
        is_entry = indices[1:] or (indices and getattr(self.types.of(name.stem), "kind", "") == "matrix")
        if is_entry and name.power and node.kind == "subscript":
            self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read as a power of an entry"))
        return found if name.power is None else self._raised(found, name.power, node)

    def _member(self, name: Name, node: Node) -> Node | None:
        """x^{(i)} is the member i of a family."""
        assert name.power
        if name.indices or self.types.is_function(name) or [part.kind for part in name.power.parts] in ([], ["list"]):
            return None
        if name.stem == "e" and not re.fullmatch(r"\((\w|k ?[+-] ?1)\)", self.source(name.power)):
            return None
        entry = Node("entry", (self.term(name.power),), f"{name.primed}_upper_", node.column)
        text = f"In {self.source(node)[:80]}, the superscript is read as an index"
        self.doubts.append(Doubt("notation", text, subject=entry.text))
        kind = found.kind if (found := self.types.of(entry.text)) else self.types.kind(name)
        return Node("object", (entry,), kind, node.column, source=self.source(node)) if kind in OBJECTS else entry

    def _raised(self, base: Node, above: Node, node: Node) -> Node:
        above, kind, name = unbraced(above), object_type(base), flat_name(base)
        word = word_in(above) or (above.parts[0].text if above.kind == "marked" and above.text == r"\mathsf" else "")
        is_inverted = kind == "matrix" and len(above.parts) == 2 and above.parts[0].text == "-"
        if (
            (above.parts[1] if is_inverted else above).is_symbol("T")
            and kind == "matrix"
            and self.types.is_declared_number("T")
        ):
            self.doubts.append(Doubt("notation", f"In {self.source(node)[:80]}, the T is read as a transpose"))
        if base.kind == "mean" and (base.parts[0].kind in ("add", "sub") or base.source.endswith(")")):
            text = f"In {self.source(node)[:80]}, the mean is taken before the power"
            self.doubts.append(Doubt("reading", text, only=REFUTATION))
        if above.is_symbol(r"\dagger"):
            self.doubts.append(
                Doubt("reading", f"{self.source(node)[:80]} is read as a transpose, not a pseudo-inverse")
            )
        if above.is_symbol(*symbols.TRANSPOSES) or word == "T" or (above.is_symbol("T") and kind):
            return Node("transpose", (base,), kind or "matrix", node.column, source=self.source(node))
        if is_inverted and is_transpose(above.parts[1]):
            inverse = Node("object", (base, number(-1)), "matrix power", node.column, source=f"{base.source}^{{-1}}")
            return Node("transpose", (inverse,), kind, node.column, source=self.source(node))
        if kind in ("matrix", "vector") and re.fullmatch(r"-1|[2-4]", power := self.source(above)):
            return Node("object", (base, number(int(power))), f"{kind} power", node.column, source=self.source(node))
        if kind:
            return self.uninterpreted(node, "object", kind)
        is_label = len(word) > 1 and (
            above.kind != "factors" or not all(self.types.is_declared_number(x) for x in word)
        )
        is_mark = above.kind == "prose" or any(part.text in symbols.MARKS for part in (above, *above.parts[-1:]))
        if name is None and above.text == "( )" and symbols_in(self.term(above)) <= COUNTING:
            self.doubts.append(
                Doubt("reading", f"{self.source(node)[:80]} is read as a power, and not as a derivative")
            )
        is_mark |= above.kind == "marked" and above.text in (r"\underline", r"\overline")  # a falling or rising power
        if is_mark or (
            name not in (None, "e")
            and (is_label or above.text in ("( )", "[ ]") or (above.is_symbol("c") and name and name[0].isupper()))
        ):
            return self.uninterpreted(node)
        exponent = self.term(above)
        if name not in (None, "e") and exponent == number(0):
            self.doubts.append(Doubt("notation", f"In {self.source(node)[:80]}, the 0 is read as an exponent"))
        if object_type(exponent):
            return self.uninterpreted(node, "object", "matrix")
        return Node("pow", (base, exponent), "", node.column)

    def _superscript(self, node: Node) -> Node:
        if base_of(node).kind == "apply":
            return self._apply(node)
        base, below, above = scripts_of(node)
        head = self.name(base)
        if head and below and not above and INDICATOR.fullmatch(head.stem):
            return cases.indicator(self.term, below) or probability.indicator(self, below, node)
        name = self.name(node)
        return self._named(name, node) if name else self._scripted(node, None)

    _subscript = _prime = _factorial = _superscript

    def _scripted(self, node: Node, value: Node | None) -> Node:
        """`value` is that of the innermost base, if it is known already."""

        def inner(part: Node) -> Node:
            return self.term(part) if value is None else self._scripted(part, value)

        if value is not None and node.kind == "apply":
            return value
        if node.kind == "factorial":
            if node.parts[0].kind == "factorial":
                self.fail("there is no double factorial", node)
            return self.called("factorial", [inner(node.parts[0])], node)
        base, below, above = scripts_of(node)
        self._may_look_otherwise(base)
        is_bracket = base.kind == "bracket" and base.text in ("( )", "[ ]") and bool(base.parts)
        if is_norm(base) and below:
            bare = Node("subscript", (base, below), "", node.column)
            found = self.around("norm", self.source(below), bare, base.parts[0])
            found = found.of(*found.parts, *self.uninterpreted(below).parts)
        elif base.kind == "bracket" and base.text == ANGLE and below and base.parts and base.parts[0].kind != "list":
            # In <f>_{p(x)} the mean is over x.
            over = below.parts[1].parts[0] if below.kind == "apply" and below.parts[1].parts else below
            found = probability.mean(self, "angle", base.parts[0], over, below, node)
        elif (
            is_bracket
            and (below or above or node).is_symbol("+")
            and not object_type(inside := self.term(base.parts[0]))
        ):
            found, above = call("max", inside, number(0)), above if below else None
        elif below and is_bracket and (entry := self._element(base, below)):
            found = entry
        elif below or node.kind == "prime":
            found_value = self.evaluated(base.parts[0], below, above) if is_bracket else None
            return found_value or self.uninterpreted(
                node, "object" if node.kind == "prime" else "uninterpreted", "matrix"
            )
        else:
            found = inner(base)
        return self._raised(found, above, node) if above else found

    def _element(self, bracket: Node, below: Node) -> Node | None:
        """An entry of a vector or a matrix that has no name, as in (AB)_{ij}."""
        inside, node = bracket.parts[0], Node("subscript", (bracket, below), "", bracket.column)
        scripted = self.name(Node("subscript", (Node("symbol", (), "a"), below)))
        if scripted is None or inside.kind in ("list", "chain") or not object_type(whole := self.term(inside)):
            return None
        if object_type(whole) not in ("vector", "matrix") or len(scripted.indices) != sum(axes_of(whole)):
            return None
        places = map(self.term, scripted.indices)
        return Node("uninterpreted", (whole, *places), "number element", node.column, source=self.source(node))


def _shown(factor: Node) -> str:
    """A factor that is no number, in the author's notation."""
    return factor.source or (flat_name(factor) if factor.kind == "name" else None) or "…"
