"""Sequences that can meet a recursion for ever: they go on in a straight line, settle, or vanish."""

from collections.abc import Callable

from pacproofs.kernel.syntax import Eq, Indicator, Variable
from pacproofs.kernel.terms import INT, Term, as_term, bind

_t = Variable("t", INT)
# The weights of two values at t, by the first subscript: for the sequence of a recursion, and for those that drive it.
Weights = Callable[[int], tuple[Term, Term]]
LINE: Weights = lambda first: (as_term(1), _t - first if first else _t)  # noqa: E731
CONSTANT: Weights = lambda _: (as_term(1), as_term(0))  # noqa: E731
SETTLING: Weights = lambda first: (as_term(1), Indicator(_t > first))  # noqa: E731
ONCE: Weights = lambda first: (Indicator(Eq(_t, first)), as_term(0))  # noqa: E731
TWICE: Weights = lambda first: (Indicator(Eq(_t, first)), Indicator(Eq(_t, first + 1)))  # noqa: E731
COURSES = ((LINE, CONSTANT), (SETTLING, ONCE), (SETTLING, CONSTANT), (TWICE, TWICE))


def combined(weights: tuple[Term, Term], first: Term, second: Term) -> Term:
    """The sequence of the weighted sums of two numbers, vectors or matrices."""

    def entries(a: Term, b: Term) -> Term:
        if a.op != "lambda":
            return weights[0] * a + weights[1] * b
        k = Variable(a.hint, a.data)
        return bind(k, entries(a.at(k), b.at(k)))

    return bind(_t, entries(first, second))
