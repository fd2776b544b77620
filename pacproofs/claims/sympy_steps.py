"""An operation's steps, run in SymPy. Each comes with the source that makes it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import sympy

from pacproofs.claims.lines import Call, Operation
from pacproofs.kernel.terms import Term, as_term
from pacproofs.notation.layout import ATOM
from pacproofs.notation.sympy_code import Code, Translator, infix, sequence

# What SymPy does not export, and general laws for which it has no function, or only a slow one. They are source, so
# that what is shown is what runs.
LAWS = {
    "TR6": "from sympy.simplify.fu import TR6  # cos**2 = 1 - sin**2",
    "one_sum": """def one_sum(line):
    parts = [term.as_independent(Sum) for term in line.args]
    limits, = {total.limits for _, total in parts}
    return Sum(sum(outer*total.function for outer, total in parts), *limits)""",
    "telescoped": """def telescoped(total, certificate):
    (index, first, last), = total.limits
    partial = cancel(certificate*factor(total.function))
    shrink = combsimp(powsimp(factor(partial.subs(index, index - 1)/partial)))
    if cancel(certificate*(1 - shrink)) != 1:
        return total
    return factor(partial.subs(index, last) - partial.subs(index, first - 1))""",
    "binomial_series": """def binomial_series(total):
    (index, first, last), = total.limits
    term = total.function
    growth = cancel((index + 1)*combsimp(powsimp(term.subs(index, index + 1)/term)))
    slope, start = growth.diff(index), growth.subs(index, 0)
    if slope.has(index) or (last != oo and growth.subs(index, last) != 0):
        return total
    whole = term.subs(index, 0)*(1 - slope)**cancel(-start/slope)
    return whole - Add(*(term.subs(index, k) for k in range(first)))""",
    "termwise_derivative": """def termwise_derivative(total, variable):
    return Sum(powsimp(total.function.diff(variable)), *total.limits)""",
    "antiderivative": """def antiderivative(slope, variable):
    found = integrate(slope, variable, manual=True)
    return found - found.subs(variable, 0)""",
    "first_order": """def first_order(product, variable, at):
    powers = [part.as_base_exp() for part in Mul.make_args(product)]
    log_slope = sum((k*base.diff(variable)).subs(variable, at)/base.subs(variable, at) for base, k in powers)
    return product.subs(variable, at)*(1 + cancel(log_slope)*(variable - at))""",
    "shifted_limit": """def shifted_limit(line, variable):
    return limit(line.subs(variable, variable + 1), variable, oo)""",
    "first_term_off": """def first_term_off(total):
    (index, first, last), = total.limits
    later = total.function.subs(index, first + Dummy(integer=True, positive=True))
    return total.function.subs(index, first) + (0 if later == 0 else Sum(total.function, (index, first + 1, last)))""",
    "split_range": """def split_range(total, at):
    (index, first, last), = total.limits
    step = 1 if total.func is Sum else 0
    return total.func(total.function, (index, first, at)) + total.func(total.function, (index, at + step, last))""",
    "reflected": """def reflected(total, length):
    (index, first, last), = total.limits
    return total.func(total.function.subs(index, length - index), (index, length - last, length - first))""",
    "shift_index": """def shift_index(total, by):
    return total.change_index(total.variables[0], total.variables[0] + by)""",
    "factors_inside": """def factors_inside(total):
    outer, inner = total.function.as_independent(Sum)
    return Sum(Sum(outer*inner.function, *inner.limits), *total.limits)""",
    "sum_by_value": """def sum_by_value(total, key, values):
    shared, own = total.function.subs(key, values[0]).as_independent(*total.variables)
    return Sum(shared*Sum(own*KroneckerDelta(key, values[0]), *total.limits), values)""",
}


@cache
def _law(name: str) -> Code:
    names = dict(vars(sympy))
    exec(LAWS[name], names)
    return Code(names[name], name)


class LineTranslator(Translator):
    def of(self, term: Term, bound: Mapping[Term, Code] | None = None) -> Code:
        """SymPy would move a `Piecewise` out of the sum whose index it tests."""
        if term.op == "indicator" and term.args[0].op == "eq":
            return self.call("KroneckerDelta", *(self.of(side, bound) for side in term.args[0].args))
        return super().of(term, bound)


class Steps:
    """`statements` collects the assignments that come before a cell's last line."""

    def __init__(self, translator: Translator) -> None:
        self.translator, self.statements = translator, list[str]()

    def assigned(self, name: str, code: Code) -> Code:
        if code.source != name:
            self.statements.append(f"{name} = {code.source}")
        return Code(code.value, name)

    def _argument(self, given: Any) -> Code:
        if isinstance(given, str):
            return self.translator.named(given)
        return sequence(map(self._argument, given)) if isinstance(given, tuple) else self.translator.of(as_term(given))

    def _method(self, code: Code, name: str, *arguments: Code, **options: object) -> Code:
        method = Code(getattr(code.value, name), f"{code.within(ATOM)}.{name}")
        return self.translator.call(method, *arguments, **options)

    def _inside(self, code: Code, name: str, part: Any, operation: Operation) -> Code:
        code, old = self.assigned(name, code), self.assigned(f"{name}_part", self._argument(part))
        new = self.assigned(f"{name}_new", self.apply(operation.calls, old, f"{name}_new"))
        return self._method(code, "subs", old, new)

    def _eliminate(self, code: Code, name: str, unknown: Any, equation: Any, operation: Operation) -> Code:
        code, (left, right), symbol = (
            self.assigned(name, code),
            map(self._argument, equation.args),
            self._argument(unknown),
        )
        left = self.apply(operation.calls, self.assigned("given", left), "given")
        roots = self.translator.call("solve", infix("sub", self.assigned("given", left), right), symbol, simplify=False)
        return self._method(code, "subs", symbol, Code(roots.value[0], f"{roots.source}[0]"))

    def apply(self, calls: Sequence[Call], code: Code, name: str) -> Code:
        """`name` is the cell's variable for the result so far."""
        if not calls:
            return code
        (step, given, options), rest = calls[0], calls[1:]
        if step in ("inside", "eliminate"):
            return self.apply(rest, getattr(self, f"_{step}")(code, name, *given), name)
        arguments = list(map(self._argument, calls[0].substitution if step in ("subs", "replace") else given))
        if step == "per":
            return infix("mul", self.apply(rest, infix("div", code, *arguments), name), *arguments)
        if step in ("times", "plus"):
            code = infix("mul" if step == "times" else "add", code, *arguments)
        elif step in LAWS or hasattr(sympy, step):
            code = self.translator.call(_law(step) if step in LAWS else step, code, *arguments, **options)
        elif step != "unevaluated":
            code = self._method(code, step, *arguments, **options)
        return self.apply(rest, code, name)
