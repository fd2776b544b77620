"""The words of probability. To the kernel they are bare constants: all that it knows of them is cited.

A probability space, and each of its outcomes, is named by a real number. `E` is the inner expectation, which every
bounded function has, measurable or not. `pacproofs/coq/Probability.v` and `Sphere.v` define each word.
"""

from fractions import Fraction
from functools import partial

from pacproofs.claims import Claim
from pacproofs.kernel.syntax import And, Constant, Eq, ForAll, Indicator, Variable, variables
from pacproofs.kernel.terms import FUNCTION, INT, REAL, Arrow, Operand, Sort, Term, bind
from pacproofs.library.models import MODEL
from pacproofs.notation.layout import VECTOR


def total(*sorts: Sort) -> Sort:
    """The sort of a function of all but the last sort, with a value of the last sort everywhere."""
    return sorts[0] if len(sorts) == 1 else Arrow(sorts[0], total(*sorts[1:]), total=True)


OF_TWO = total(REAL, FUNCTION)  # the sort of a function of two outcomes

E = Constant("E", total(REAL, FUNCTION, REAL))  # E(mu, f), the mean of f under the measure mu
iid = Constant("iid", total(REAL, INT, REAL))  # iid(mu, m), the law of m independent draws
draw = Constant("draw", total(REAL, INT, REAL))  # draw(z, k), the k-th draw of the sample z
sphere = Constant("sphere", total(INT, REAL))  # the uniform measure on the unit sphere in n dimensions
point = Constant("point", total(INT, REAL, VECTOR))  # point(n, v), the unit vector that the outcome v names
# A constant cannot be true or false, so these are 1 for a function that is defined everywhere and measurable.
MEASURABLE = Constant("measurable", total(REAL, FUNCTION, REAL))
JOINTLY_MEASURABLE = Constant("jointly_measurable", total(REAL, REAL, OF_TWO, REAL))

mu, nu, omega, z, a, b, c, d = variables("mu nu omega z a b c d")
j, k, m, N = variables("j k m N", INT)
f, g, h = variables("f g h", FUNCTION)
F = Variable("F", OF_TWO)


def mean(measure: Operand, outcome: Term, value: Operand) -> Term:
    return E(measure, bind(outcome, value))


def chance(measure: Operand, outcome: Term, event: Term) -> Term:
    return mean(measure, outcome, Indicator(event))


def measurable(measure: Operand, outcome: Term, value: Operand) -> Term:
    return Eq(MEASURABLE(measure, bind(outcome, value)), 1)


def jointly_measurable(measures: tuple[Operand, Operand], outcomes: tuple[Term, Term], value: Operand) -> Term:
    return Eq(JOINTLY_MEASURABLE(*measures, bind(outcomes[0], bind(outcomes[1], value))), 1)


def in_unit(value: Term) -> Term:
    return And(value >= 0, value <= 1)


def fractional(outcome: Term, value: Term) -> Term:
    return ForAll([outcome], [], in_unit(value))


cited = partial(Claim, source="textbook", topic="textbook", model=MODEL)
COIN: dict[Term, list[Operand]] = {mu: [Fraction(1, 3), 0], omega: [0, 1], f: [bind(omega, (1 + omega) / 3)]}
