"""The power series from which the printed proof of Lemma 13 starts."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Derivative, Eq, ForAll, Series, Sum, acos, asin, cos, pi, sqrt, variables
from pacproofs.kernel.terms import Operand, Term, as_term, bind
from pacproofs.library.squares import by_squares
from pacproofs.library.sums import term_by_term
from pacproofs.papers.herbrich_graepel.central_binomials import R, c, i, n, remainder_size, summand, t, x
from pacproofs.tactics.analysis import rising, same_slope
from pacproofs.tactics.infinite_sums import converging
from pacproofs.tactics.proof import Proof, at_most, equals

(u,) = variables("u")
INSIDE = [t > -1, t < 1]


def even_term(t: Term) -> Term:
    return c(i) / 4**i * t ** (2 * i)


def odd_term(t: Operand) -> Term:
    return c(i) / 4**i * (as_term(t) ** (2 * i + 1) / (2 * i + 1))


SHORTFALL = 1 / sqrt(1 - t**2) - 1 - Sum(even_term(t), i, 1, n)


def same_terms(proof: Proof, t: Term, square: Theorem) -> Theorem:
    """The terms of the two series agree, where `square` is t^2 = 4x(1 - x)."""
    with proof.show(ForAll([i], [i >= 1], Eq(summand(i, x), even_term(t)))) as each:
        each.by(each.restate(Eq(t ** (2 * i), (4 * x * (1 - x)) ** i), each.use("power_mul", t, 2, i), square))
    return each.result


@claim(
    "hg.arcsin-remainder",
    title="The remainder of the series for the derivative of the arcsine",
    source="our step towards the series of the arcsine",
    topic="bollmann",
    statement=ForAll([n, t], [n >= 1, *INSIDE], And(SHORTFALL >= 0, SHORTFALL <= (t**2) ** (n + 1) / (1 - t**2))),
    samples={n: [1, 6], t: [HALF, Fraction(-9, 10), 0]},
)
def arcsin_remainder(proof: Proof) -> None:
    """Choose $x$ with $4x(1-x) = t^2$. Then this is the remainder of the series in Lemma 13."""
    root = sqrt(1 - t**2)
    proof.have(1 - t**2 > 0)
    proof.have(root > 0)
    by_squares(proof, root <= 1, proof.have(t**2 >= 0))
    named = proof.let(x, (1 - root) / 2)
    square = proof.have(Eq(t**2, 4 * x * (1 - x)), named)
    plain, terms = bind(i, summand(i, x)), same_terms(proof, t, square)
    sums = proof.use("sum_equal", bind(i, even_term(t)), plain, 1, n, by=[terms])
    proof.use(remainder_size, n, x)
    proof.have(Eq(SHORTFALL, R(n, x) / (1 - 2 * x)), sums, proof.have(Eq(root, 1 - 2 * x)))
    most = (4 * x * (1 - x)) ** (n + 1)
    small = proof.have(SHORTFALL <= most / (1 - t**2), square, proof.have(SHORTFALL <= most / (1 - 2 * x) ** 2))
    proof.restate(proof.goal.args[1], small, square)


@claim(
    "hg.arcsin-derivative",
    title="The series for the derivative of the arcsine",
    source="Proof of Lemma 13",
    topic="bollmann",
    statement=ForAll(
        [t],
        INSIDE,
        And(
            Eq(Derivative(asin(t), t, t), 1 / sqrt(1 - t**2)),
            Eq(1 + Series(even_term(t), i, 1), 1 / sqrt(1 - t**2)),
        ),
    ),
    samples={t: [HALF, Fraction(-9, 10)]},
)
def arcsin_derivative(proof: Proof) -> None:
    """The remainder lies between 0 and a multiple of $t^{2n}$, which tends to 0."""
    series = proof.goal.args[1].args[0].args[1]
    with converging(proof, series, 1 / sqrt(1 - t**2) - 1, t**2 / (1 - t**2), t**2) as bounds:
        bounds.use(arcsin_remainder, n, t)
        bounds.have(Eq((t**2) ** (n + 1) / (1 - t**2), t**2 / (1 - t**2) * (t**2) ** n))


@claim(
    "hg.arcsin-series",
    title="The series of the arcsine",
    source="Proof of Lemma 13",
    topic="bollmann",
    statement=ForAll([u], [u > -1, u < 1], Eq(asin(u), u + Series(odd_term(u), i, 1))),
    samples={u: [HALF, Fraction(-1, 5)]},
)
def arcsin_series(proof: Proof) -> None:
    """The paper quotes this. What its first terms leave of the arcsine is 0 at 0, and the derivative of that is the
    remainder of the series for the derivative. So it is small, by the mean value theorem.
    """

    def partial(point: Operand, last: Operand = n) -> Term:
        return Sum(odd_term(point), i, 1, last)

    def left(point: Operand) -> Term:
        return asin(point) - point - partial(point)

    slope = Eq(Derivative(partial(t), t, t), Sum(even_term(t), i, 1, n))
    with proof.show(ForAll([t], [], ForAll([n], [n >= 0], slope))) as slopes, slopes.induction(n, 0) as induction:
        base, step = induction.base, induction.step
        same_slope(base, base.use("derivative_constant", 0, t), partial(t, 0), t)
        longer = partial(t) + bind(i, odd_term(t)).at(n + 1)
        grown = step.have(Eq(Derivative(longer, t, t), step.goal.args[1]))
        same_slope(step, grown, partial(t, n + 1), t)
    size = u**2 / (1 - u**2)
    most, series = size * (u**2) ** n, proof.goal.args[1].args[1]
    right_angle = proof.restate(Eq(acos(0), pi / 2), proof.use("acos_cos", pi / 2), proof.have(Eq(cos(pi / 2), 0)))
    with converging(proof, series, asin(u) - u, size, u**2) as bounds:
        zero = term_by_term(bounds, partial(0), 0, Sum(0, i, 1, n))
        bounds.have(Eq(left(0), 0), zero, right_angle)
        bounds.have(And((1 - u) * most >= 0, (1 + u) * most >= 0))
        with bounds.show(ForAll([t], [*INSIDE, t**2 <= u**2], And(SHORTFALL >= 0, SHORTFALL <= most))) as small:
            small.use(arcsin_remainder, n, t)
            small.use("power_monotone", t**2, u**2, n + 1)
            spare = small.have((u**2) ** (n + 1) * (u**2 - t**2) / ((1 - t**2) * (1 - u**2)) >= 0).formula.args[1]
            small.chain(
                (t**2) ** (n + 1) / (1 - t**2),
                at_most((u**2) ** (n + 1) / (1 - t**2)),
                equals(most - spare),
            )
        for case, ends in zip(bounds.cases(u >= 0, u <= 0), ((as_term(0), u), (u, as_term(0))), strict=True):
            for gap in left(t), most * t - left(t):
                with rising(case, gap, t, *ends) as inner:
                    inner.use(small.result, t, by=[inner.have((u - t) * (u + t) >= 0)])
                    inner.use(slopes.result, t, n)
