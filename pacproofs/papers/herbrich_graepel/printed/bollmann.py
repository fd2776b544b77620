"""The appendix's last section: Lemmas 11 to 15."""

from fractions import Fraction

from pacproofs.claims.lines import (
    Cited,
    Passage,
    at_most,
    backwards,
    both_sides,
    chain,
    conclusion_of,
    do,
    equals,
    line,
    rearranged,
    states,
)
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import Derivative, Eq, ForAll, Series, asin, binomial, sqrt
from pacproofs.kernel.terms import Operand, Term
from pacproofs.papers.herbrich_graepel.arcsine import (
    arcsin_derivative,
    arcsin_series,
    even_term,
    same_terms,
    u,
)
from pacproofs.papers.herbrich_graepel.bollmann import FIRST, FLOOR, NEXT_TAIL, RAISING, TAIL, T, lemma14, lemma15, tail
from pacproofs.papers.herbrich_graepel.central_binomials import (
    BELOW_HALF,
    CANCELLING,
    GROWING,
    c,
    i,
    j,
    lemma11,
    lemma12,
    lemma13,
    summand,
    x,
)
from pacproofs.tactics import proof as steps
from pacproofs.tactics.infinite_sums import series_multiple
from pacproofs.tactics.proof import Proof

INDICES = {i: [3, 1], j: [2, 40]}

LEMMA_11 = [
    states("Lemma 11", lemma11),
    Passage("Proof of Lemma 11", lemma11, CANCELLING, {i: [3, 1, 1000]}, [i >= 1]),
]

LEMMA_12 = [
    states("Lemma 12", lemma12),
    Passage(
        "Proof of Lemma 12",
        lemma12,
        [line(Eq(c(j + 1) * binomial(2, 1), 2 * c(j + 1)), do.unevaluated().doit())],
        {j: [2, 1]},
        [j >= 1],
    ),
    Passage(
        "Proof of Lemma 12",
        lemma12,
        GROWING,
        INDICES,
        [i >= 1, j >= 1, conclusion_of(lemma12)],
        cites=[Cited(lemma11)],
    ),
]

WHOLE, TOTAL = conclusion_of(lemma13).args
_DERIVED = 1 + Series(even_term(u), i, 1)
_ROOT, _U = sqrt(1 - 4 * x * (1 - x)), 2 * sqrt(x * (1 - x))
_SUBSTITUTED = Eq(Series(even_term(_U), i, 1), 1 / _ROOT - 1)
_SIMPLIFIED = Eq(WHOLE, (1 - _ROOT) / _ROOT)


def _substitute(proof: Proof) -> None:
    proof.have(x * (1 - x) >= 0)
    square = proof.have(Eq(_U**2, 4 * x * (1 - x)))
    proof.have(1 - 4 * x * (1 - x) > 0)
    proof.use("sqrt", x * (1 - x))
    proof.have(_U < 1, proof.have((1 - _U) * (1 + _U) > 0, square))
    proof.have(_ROOT > 0)
    value = proof.have(Eq(1 + _SUBSTITUTED.args[0], 1 / sqrt(1 - _U**2)), proof.use(arcsin_derivative, _U))
    proof.restate(Eq(value.formula.args[0], 1 / _ROOT), value, square)


def _drop_the_root(proof: Proof) -> None:
    terms = same_terms(proof, _U, proof.have(Eq(_U**2, 4 * x * (1 - x))))
    series_multiple(proof, WHOLE, 1, proof.have(_SUBSTITUTED), terms)
    proof.have(Eq(1 / _ROOT - 1, (1 - _ROOT) / _ROOT))


_ARCSINE, _SLOPE = conclusion_of(arcsin_series), Derivative(asin(u), u, u)
_SERIES_OF_THE_SLOPE = both_sides(
    Eq(_DERIVED, _SLOPE),
    Eq(_DERIVED, 1 / sqrt(1 - u**2)),
    do,
    do.doit(),
    by=lambda p: [p.use(arcsin_derivative, u)],
)
LEMMA_13 = [
    states("Lemma 13", lemma13),
    Passage(
        "Proof of Lemma 13",
        lemma13,
        [
            backwards(
                _ARCSINE,
                do.inside(_ARCSINE.args[1].args[1], do.termwise_derivative(u).binomial_series().antiderivative(u)),
                note="The paper quotes this series. Its derivative is a binomial series, and it is 0 at 0.",
                by=lambda p: [p.use(arcsin_series, u)],
            ),
            both_sides(
                _ARCSINE,
                Eq(_SLOPE, _DERIVED),
                do.Derivative(u),
                do.diff(u).powsimp(deep=True),
                by=lambda p: [p.use(arcsin_derivative, u)],
            ),
            _SERIES_OF_THE_SLOPE,
        ],
        {u: [HALF, Fraction(-1, 5)]},
        [u > -1, u < 1],
    ),
    Passage(
        "Proof of Lemma 13",
        lemma13,
        [
            both_sides(_SERIES_OF_THE_SLOPE.term, _SUBSTITUTED, do.plus(-1).subs(u, _U), by=_substitute),
            both_sides(
                _SUBSTITUTED,
                _SIMPLIFIED,
                do.powsimp(deep=True).expand_power_base(force=True),
                do.together(),
                by=_drop_the_root,
            ),
            line(
                Eq(_SIMPLIFIED.args[1], (1 - sqrt((1 - 2 * x) ** 2)) / sqrt((1 - 2 * x) ** 2)),
                do.factor(deep=True),
            ),
        ],
        {x: [Fraction(1, 5), 0, Fraction(49, 100)]},
        BELOW_HALF,
        cites=[_SERIES_OF_THE_SLOPE],
    ),
]


_WEIGHT = (1 - x) * c(j + 1) * x**j * (1 - x) ** j
_POWERS = x ** (i + j) * (1 - x) ** (i + j)
_SUMMED = Series(c(i) * c(j + 1) * _POWERS, i, 1) <= Series(2 * c(i + j) * _POWERS, i, 1)
_WEAKENED = _WEIGHT * WHOLE <= 2 * (1 + 2 * x) * TAIL
_CLOSED = _WEIGHT * TOTAL <= 2 * (1 + 2 * x) * TAIL
_SCALED = FIRST <= (1 - 4 * x**2) * TAIL
TAILS: dict[Term, list[Operand]] = {j: [2, 1], x: [Fraction(1, 5), HALF - TINY]}


def tails_converge(proof: Proof) -> None:
    proof.use(lemma13, x)
    proof.use(tail, j, x)
    following = proof.use(tail, j + 1, x)
    proof.restate(Eq(NEXT_TAIL, following.formula.args[1]), following)


def _sum_lemma12(proof: Proof) -> None:
    tails_converge(proof)
    small, large = _SUMMED.args
    series_multiple(proof, small, c(j + 1) * x**j * (1 - x) ** j, proof.use(lemma13, x))
    series_multiple(proof, large, 2, proof.have(Eq(TAIL, TAIL)))
    with proof.show(ForAll([i], [i >= 1], small.args[0].at(i) <= large.args[0].at(i))) as terms:
        terms.by(terms.use(lemma12, i, j))
    proof.use("series_monotone", small.args[0], large.args[0], 1, by=[terms.result])
    proof.have(TAIL >= 0, proof.have(c(j + 1) * x**j * (1 - x) ** j * TOTAL >= 0))


def _weaken(proof: Proof) -> None:
    small, large = _SUMMED.args
    proof.chain(
        _WEAKENED.args[0],
        steps.equals(
            (1 - x) * small, proof.use(lemma13, x), proof.have(Eq(small, c(j + 1) * x**j * (1 - x) ** j * TOTAL))
        ),
        steps.at_most((1 - x) * large),
        steps.equals(2 * (1 - x) * TAIL, proof.have(Eq(large, 2 * TAIL))),
        steps.at_most(2 * (1 + 2 * x) * TAIL),
    )


LEMMA_14 = [
    states("Lemma 14", lemma14, unfold=[T]),
    Passage(
        "Proof of Lemma 14",
        lemma14,
        [
            both_sides(conclusion_of(lemma12), _SUMMED, do.times(_POWERS).Sum((i, 1, "oo"))),
            both_sides(
                _SUMMED,
                _WEAKENED,
                do.times(1 - x).expand(mul=False, force=True).factor_terms(),
                do.times(1 + 2 * x).per(1 + 2 * x).factor_terms(),
                by=_weaken,
            ),
            both_sides(_WEAKENED, _CLOSED, do.subs(conclusion_of(lemma13)), do, by=lambda p: [p.use(lemma13, x)]),
            both_sides(
                _CLOSED,
                _SCALED,
                do.times((1 - 2 * x) / 2).per(FIRST).powsimp().cancel(),
                do.times((1 - 2 * x) / 2).per(TAIL).expand(),
                by=lambda p: [p.have((1 - 2 * x) * _CLOSED.args[0] <= (1 - 2 * x) * _CLOSED.args[1])],
            ),
            rearranged(_SCALED, 4 * x**2 * TAIL <= TAIL - FIRST, do.expand(power_exp=False)),
            line(
                Eq(TAIL - FIRST, NEXT_TAIL),
                do.inside(TAIL, do.first_term_off()).shift_index(-1),
                by=lambda p: [p.use(tail, j, x), p.have(Eq(NEXT_TAIL, conclusion_of(tail, j + 1).args[1]))],
            ),
        ],
        TAILS,
        [j >= 1, *BELOW_HALF],
        _sum_lemma12,
        cites=[Cited(lemma12), Cited(lemma13)],
    ),
]

PARTIAL, CEILING = conclusion_of(lemma15).args
_EQUIVALENT = FLOOR <= (1 - 2 * x) * TAIL
_SPLIT = Eq(WHOLE, PARTIAL + TAIL)
POSITIVE = [x > 0, x < HALF]


def _split(proof: Proof) -> None:
    proof.have(_SPLIT, proof.use(lemma13, x), proof.use(tail, j, x))
    proof.have(FLOOR / (1 - 2 * x) <= TAIL)
    proof.have((1 - 2 * x) * (TAIL - FLOOR / (1 - 2 * x)) >= 0)


LEMMA_15 = [
    states("Lemma 15", lemma15),
    Passage(
        "Proof of Lemma 15",
        lemma15,
        [
            *chain(
                PARTIAL,
                at_most(CEILING, "It is the assertion itself.", by=lambda p: [p.use(lemma15, j, x)]),
                equals(2 * x * (1 - (2 * x) ** (2 * j)) / (1 - 2 * x), do.per(1 / (1 - 2 * x)).cancel()),
                at_most(TOTAL - FLOOR / (1 - 2 * x), do.expand(), 0),
                at_most(WHOLE - FLOOR / (1 - 2 * x), do.subs(conclusion_of(lemma13)), 0),
            ),
            rearranged(
                PARTIAL <= WHOLE - FLOOR / (1 - 2 * x),
                _EQUIVALENT,
                do.inside(WHOLE, do.split_range(j))
                .inside(Series(summand(i, x), i, j + 1), do.shift_index(-j))
                .times(1 - 2 * x)
                .cancel(),
                by=_split,
            ),
        ],
        TAILS,
        [j >= 1, *POSITIVE],
        tails_converge,
        cites=[Cited(lemma13)],
    ),
    Passage(
        "Proof of Lemma 15",
        lemma15,
        chain(
            binomial(2, 1) * x * (1 - x),
            equals(2 * x - 2 * x**2, do.expand()),
            at_most(2 * x + 4 * x**2, do.unevaluated().doit(), 6 * x**2),
            equals((8 * x**3 - 2 * x) / (2 * x - 1), do.per(1 / (2 * x - 1)).expand()),
            equals(2 * x * ((2 * x) ** 2 - 1) / (2 * x - 1), do.per(2 * x / (2 * x - 1)).cancel()),
        ),
        {x: TAILS[x]},
        POSITIVE,
    ),
    Passage(
        "Proof of Lemma 15",
        lemma15,
        RAISING,
        TAILS,
        [j >= 1, *POSITIVE, _EQUIVALENT],
        tails_converge,
        witness=lambda p: p.by(p.use(tail, TAILS[j][0], TAILS[x][0])),
    ),
]
PASSAGES = [*LEMMA_11, *LEMMA_12, *LEMMA_13, *LEMMA_14, *LEMMA_15]
