"""The limit of a sequence, from those of its parts."""

from collections.abc import Callable

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Limit
from pacproofs.kernel.terms import REAL, Operand, Term, bind, make
from pacproofs.tactics.context import Context, Stuck


def limit(
    context: Context, body: Term, n: Term, start: Operand = 1, search: Callable[[Term], Theorem | None] | None = None
) -> Theorem:
    """The sequence is defined from `start` on. It is built from 1/n, x^n and the parts whose limits `search` finds."""
    for fact in context.comparisons:
        if fact.formula.op == "eq" and fact.formula.args[0] == Limit(body, n):
            return fact
    if n not in body.free:
        return context.specialized("limit_constant", body)
    if body == 1 / n:
        return rules.axiom("limit_reciprocal")
    if search and (found := search(body)):
        return found
    op, args = body.op, body.args
    if op == "pow" and args[1] == n and n not in args[0].free:
        return context.instance("limit_geometric", args[0])
    if op in ("add", "mul"):
        limits = [limit(context, part, n, start, search) for part in args]
        values = [theorem.formula.args[1] for theorem in limits]
        return context.instance(f"limit_{op}", *(bind(n, part) for part in args), *values, by=limits)
    moving, t = [part for part in args if n in part.free], context.fresh("t", REAL, body)
    if len(moving) != 1 or moving[0].op == "lambda":
        raise Stuck(Limit(body, n), "no rule for this limit")
    outer = make(op, tuple(t if n in part.free else part for part in args))
    return through(context, bind(t, outer), limit(context, moving[0], n, start, search), start)


def through(context: Context, function: Term, inner: Theorem, start: Operand) -> Theorem:
    """The limit of a continuous function of a sequence, from the limit of the sequence."""
    sequence, value = inner.formula.args[0].args[0], inner.formula.args[1]
    return context.instance("limit_continuous", function, sequence, start, value, by=[inner])
