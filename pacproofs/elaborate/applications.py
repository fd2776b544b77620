"""A name before a bracket: a product, a function's value, a gradient, or an operator written as a function."""

import re
from collections.abc import Sequence

from pacproofs.elaborate import cases, probability
from pacproofs.elaborate.dots import DOTS
from pacproofs.elaborate.inference import is_argument
from pacproofs.elaborate.names import Name, name_of, scripts_of
from pacproofs.elaborate.operators import Operators
from pacproofs.elaborate.resolution import base_of, call, choice, listed, rebased
from pacproofs.elaborate.types import DECLARED, NUMBERS, OBJECTS, VALUE, object_type
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tree import Node, Unreadable, flat_name, number

_USUAL_FUNCTIONS = frozenset((*"fghFGHJILRU", "phi", "varphi", "psi", "Phi", "Psi", "ell", "Gamma", "zeta"))
_ORDERS = re.compile(r"(O|o|Theta|Omega|omega|poly|polylog|negl)(_script)?(_tilde)?")
_RANDOM = re.compile(r"([EPV])(?:_bold|_script)?|(Pr|Prob|Exp|Var|var|Cov|cov|tr|Tr|sd|SD|std)")
_PROJECTIONS = ("Pi", "proj", "Proj")
INDICATOR = re.compile(r"(1|I)_(open|bold)")


class Applications(Operators):
    def name(self, node: Node) -> Name | None:
        return name_of(node, self.types.twins)

    def _scripted(self, node: Node, value: Node | None) -> Node:
        raise NotImplementedError

    def _product(self, factors: Sequence[tuple[str, Node]], node: Node) -> Node:
        raise NotImplementedError

    def gradient(self, below: Node | None, operand: Node, node: Node) -> Node | None:
        """That of f in ∇f(x)ᵀy, where the rest stays outside, or that of a whole expression in ∇ₓ(xᵀAx)."""
        first, *rest = operand.parts if operand.kind == "factors" else (operand,)
        base, variable_name = base_of(first), below and self.name(below)
        head = self.name(base.parts[0]) if base.kind == "apply" else None
        if head and self.types.kind(head) not in OBJECTS and not head.power and not head.primes:
            value, source = self._value(base), rf"\nabla {self.source(base)}"
            if value.kind != "use" or (below and flat_name(value.parts[-1]) != flat_name(self.term(below))):
                return None
            inside = base.parts[1].parts[0]
            if (
                inside.kind == "list"
                and inside.parts[-2].text == ","
                and (not below or inside.parts[-1] in inside.parts[:-1])
            ):
                self.doubts.append(Doubt("notation", f"{source[:80]} is read as the gradient by the last argument"))
            found = self._scripted(first, Node("object", (value,), "vector gradient", node.column, source=source))
            return (
                self._product([("", found), ("", self.term(operand.of(*rest) if rest[1:] else rest[0]))], node)
                if rest and not rest[0].is_symbol("/", *symbols.TIMES)
                else None
                if rest
                else found
            )
        if below is None or not variable_name or variable_name.power or object_type(body := self.term(operand)):
            return None
        kind = "matrix" if object_type(by := self.term(below)) == "matrix" else "vector"
        return Node("object", (body, by), f"{kind} gradient", node.column, source=self.source(node))

    def _roles(self, node: Node) -> tuple[bool, bool]:
        """Whether a name before a bracket may be a factor, and whether it may be a function."""
        name, bracket = self.name(node.parts[0]), node.parts[1]
        if (
            name is None
            or not bracket.parts
            or bracket.parts[0].kind in ("list", "chain")
            or self.types.is_function(name)
            or (name.stem in _PROJECTIONS and name.indices and not self.types.is_declared_value(name.stem + "_"))
        ):
            return False, True
        kind = "real" if name.stem in ("e", "pi", *self.bound) and not name.indices else self.types.kind(name)
        has_power = (
            name.power is not None and self.source(name.power) not in ("2", "-1") and name.power.kind != "bracket"
        )
        is_value = kind in NUMBERS or (bool(kind) and self.types.of(*name.keys(self.types.twins)) is not None)
        is_special = _RANDOM.fullmatch(name.stem) or _ORDERS.fullmatch(name.stem) or INDICATOR.fullmatch(name.stem)
        is_needless = bracket.parts[0].kind in ("factors", "fraction") and not name.power and not node.text
        if kind == "matrix" and is_value and self.types.is_declared(name.stem) and bracket.parts[0].kind != "symbol":
            return True, False
        if is_value and is_needless and name.stem not in ("e", "pi", *self.bound):
            return True, True  # A factor would need no brackets in T(n/2).
        if has_power or (is_value and (name.power or node.text or not is_argument(bracket, self.types.twins))):
            return True, False
        if is_value or is_special or is_argument(bracket, self.types.twins):
            return False, True
        if node.text or name.power:
            return True, False
        return not (name.stem in _USUAL_FUNCTIONS or name.is_word or name.primes or name.style == "set"), True

    def two_factors(self, node: Node) -> tuple[Node, Node] | None:
        """p and (1 - p)^2, for p(1 - p)^2 where p is no function."""
        base = base_of(node)
        if base.kind != "apply" or self._roles(base) != (True, False):
            return None
        return self.term(base.parts[0]), self.term(rebased(node, base.parts[1]))

    def _apply(self, node: Node) -> Node:
        base = base_of(node)
        is_factor, is_function = self._roles(base)
        if not is_factor:
            return self._scripted(node, self._value(base))
        product = self._product([("", self.term(part)) for part in (base.parts[0], rebased(node, base.parts[1]))], node)
        if not is_function:
            return product
        reading = f"{self.source(base.parts[0])}(...) is read as a product"
        return choice(product, self._scripted(node, self._value(base)), reading, self.source(base))

    def _value(self, node: Node) -> Node:
        """That of a function, or of an operator that is written like one."""
        (head, bracket), name = node.parts, self.name(node.parts[0])
        if name is None or not bracket.parts:
            return self.uninterpreted(node)
        keys = name.keys(self.types.twins, name.stem)
        known = self.types.of(*keys)
        if name.stem in self.types.overruled:
            self.doubts.append(Doubt("notation", f"{name.stem} is read as a function, and is declared a number"))
        if known is None or known.evidence < DECLARED:
            if INDICATOR.fullmatch(name.stem):
                inside = bracket.parts[0]
                found = cases.indicator(self.term, inside)
                return found or (
                    self.uninterpreted(node) if name.indices else probability.indicator(self, inside, node)
                )
            if _ORDERS.fullmatch(name.stem):
                return self.unique(node)
            if word := _RANDOM.fullmatch(name.stem):
                return self.prefix(word[1] or word[2], head, bracket, node)
        elif bracket.text != "( )" and known.kind != "function":
            return self.uninterpreted(node)
        value = self._use(name, keys, node)
        result = self.types.of(*(key + VALUE for key in keys))
        kind = (
            result.kind
            if result
            else name.style * (name.style in ("vector", "matrix")) or (known.kind if known else "")
        )
        if kind == "vector" and not result and self.index_name(bracket.parts[0]) in self.bound:
            self.doubts.append(Doubt("notation", f"{self.source(node)[:80]} is read as an entry of the vector"))
            return value
        return Node("object", (value,), kind, node.column, source=self.source(node)) if kind in OBJECTS else value

    def _use(self, name: Name, keys: Sequence[str], node: Node) -> Node:
        bracket = node.parts[1]
        parts = [part for part in listed(bracket) if not part.is_symbol(*symbols.SEPARATORS)]
        separators = (
            [part.text for part in bracket.parts[0].parts if part.is_symbol(*symbols.SEPARATORS)]
            if bracket.parts[0].kind == "list"
            else []
        )
        power = self.source(name.power) if name.power else ""
        order = int(power[1]) if re.fullmatch(r"\(\d\)", power) else name.primes
        is_labelled = len(keys) > 1 and (
            keys[0] in self.types.table
            and keys[1] not in self.types.table
            or name.indices[0].kind == "number"
            and keys[1] not in self.types.table
        )
        try:
            arguments = (*map(self.term, () if is_labelled else name.indices), *map(self.operand, parts))
        except Unreadable:
            return self.uninterpreted(node)
        if (
            any(argument is DOTS for argument in arguments)
            or (order and parts[1:])
            or not (power in ("", "2") or (order and not name.primes))
        ):
            return self.uninterpreted(node)
        stem = keys[0] if is_labelled else keys[-1]
        self.spelt(f"{stem}({len(arguments)})", len(parts), node)
        places = iter(range(len(arguments) - len(parts) + 1, len(arguments) + 1))
        head = self.source(
            scripts_of(base_of(node.parts[0]) if order else node.parts[0])[0] if not is_labelled else node.parts[0]
        )
        below = ",".join(f"#{at + 1}" for at in range(len(arguments) - len(parts)))
        inside = "".join(
            f"#{next(places)}"
            if part in parts and not part.is_symbol(*separators)
            else f"{part.text} "
            if part.text in ",;"
            else f" {part.text} "
            for part in (bracket.parts[0].parts if separators else parts)
        )
        form = (
            head
            + "'" * order
            + f"_{{{below}}}" * bool(below)
            + f"({inside.replace(chr(92) + 'mid', '|').replace('|  |', '||')})"
        )
        if order:
            slope = Node("derivative", (number(order), *arguments), stem, node.column, source=form)
            return Node("pow", (slope, number(2))) if power == "2" else slope
        is_gamma = stem == "Gamma" and not arguments[1:] and not self.types.is_declared(stem)
        found = (
            call(stem, *arguments, column=node.column)
            if is_gamma
            else Node("use", arguments, stem, node.column, source=form)
        )
        if any(separator != "," for separator in separators):
            found = found.of(
                *arguments, Node("separators", (), "".join(separators).replace(r"\mid", "|").replace(r"\|", "||"))
            )
        if not power:
            return found
        twice = found.of(*arguments[:-1], found) if len(parts) == 1 else found
        return choice(
            Node("pow", (found, number(2))), twice, "f^2(x) is read as a square, and not as f(f(x))", self.source(node)
        )
