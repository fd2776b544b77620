"""Sections 2 and 3.1: the mean margin, from the totals of the error shells.

The sums run over any finite family of hypotheses, numbered from 0 to n. Of these, the j-th makes K_j errors.
"""

from fractions import Fraction
from typing import Any

from pacproofs.claims.lines import (
    Cited,
    Kind,
    Operation,
    Passage,
    backwards,
    both_sides,
    chain,
    conclusion_of,
    do,
    equals,
    line,
    listed,
    states,
    to_zero,
)
from pacproofs.claims.samples import HALF
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    And,
    Eq,
    ForAll,
    Indicator,
    Product,
    Sum,
    Variable,
    binomial,
    factorial,
    floor,
    variables,
)
from pacproofs.kernel.terms import INT, Arrow, Operand, Term, as_term, bind
from pacproofs.library.sums import binomial_theorem, powers, sum_groups, sum_swap, term_by_term
from pacproofs.library.vectors import MATRIX
from pacproofs.notation import to_latex
from pacproofs.notation.layout import VECTOR
from pacproofs.papers.cristianini.best_c import C, alpha
from pacproofs.papers.cristianini.dichotomies import (
    LABELS,
    balance,
    i,
    in_shell,
    j,
    k,
    l,
    m,
    n,
    over_dichotomies,
    shells,
    signs,
    y,
)
from pacproofs.papers.cristianini.mean_margin import binomial_sums, mean_margin, weighted
from pacproofs.papers.cristianini.posterior import (
    bayes_optimal,
    thm3_2,
)
from pacproofs.tactics.laws import factorials
from pacproofs.tactics.proof import Proof

A = Variable("A")
a, P, B, epsilon = variables("a P B epsilon", VECTOR)
h, K = Variable("h", MATRIX), Variable("K", Arrow(INT, INT, total=True))
EACH = [j >= 0, j <= n]


def over_family(term: Operand) -> Term:
    return Sum(term, j, 0, n)


_VOTES = Sum(y(i) * h(j)(i), i, 1, m)
_MEAN = 1 / m * Sum(y(i) * over_family(a(j) * P(j) * h(j)(i)), i, 1, m)
_BALANCES, _RATES = Eq(B(j), _VOTES), Eq(B(j), m * (1 - 2 * epsilon(j)))
MASS, ERROR = over_family(a(j) * P(j)), over_family(a(j) * P(j) * epsilon(j))
# Two points, and their four labellings.
ERRORS = bind(j, floor((j + 1) / 2))
HALVED = as_term(HALF) ** ERRORS.at(j)
FAMILY: dict[Term, list[Operand]] = {n: [3], m: [2], P: [bind(j, Fraction(1, 4))], epsilon: [bind(j, ERRORS.at(j) / 2)]}
_WEIGHTS = bind(j, Fraction(16, 9) * HALVED)
_LABELS = bind(j, bind(i, 1 - 2 * Indicator(Eq(j, i)) - 2 * Indicator(Eq(j, 3))))


def _swap(proof: Proof) -> None:
    entry = y(i) * (a(j) * P(j) * h(j)(i))
    swapped = proof.use(sum_swap, bind(i, bind(j, entry)), n, m).formula
    with proof.show(ForAll([i], [], Eq(_MEAN.args[1].args[0].at(i), over_family(entry)))) as row:
        term_by_term(row, over_family(entry), y(i), over_family(a(j) * P(j) * h(j)(i)))
    with proof.show(ForAll([j], [], Eq(Sum(entry, i, 1, m), a(j) * P(j) * _VOTES))) as column:
        term_by_term(column, Sum(entry, i, 1, m), a(j) * P(j), _VOTES)
    term_by_term(proof, _MEAN.args[1], 1, swapped.args[0], row.result)
    term_by_term(proof, swapped.args[1], 1, proof.goal.args[1].args[1], column.result)
    proof.by(proof.have(Eq(_MEAN.args[1], proof.goal.args[1].args[1])))


def _split(proof: Proof) -> None:
    wrong = a(j) * P(j) * epsilon(j)
    term_by_term(proof, proof.goal.args[0], 1, over_family(a(j) * P(j) + -2 * wrong))
    proof.use("sum_add", MASS.args[0], bind(j, -2 * wrong), 0, n)
    proof.use("sum_scale", ERROR.args[0], 0, n, -2)


def _each(formula: Term) -> Term:
    return ForAll([j], EACH, formula)


_EXCHANGED = over_family(a(j) * P(j) * _VOTES)
_SUMMED = over_family(a(j) * P(j) * B(j))
_BY_RATES = over_family(a(j) * P(j) * (1 - 2 * epsilon(j)))
_PROOF = "Proof of Theorem 3.2"
_MEAN_MARGIN = Passage(
    _PROOF,
    mean_margin,
    [
        to_zero(
            Eq(_MEAN, 1 / m * _EXCHANGED),
            do.inside(_MEAN.args[1], do.factors_inside().reorder((j, i))).inside(_EXCHANGED, do.factors_inside()),
            by=_swap,
        ),
        *chain(
            1 / m * _EXCHANGED,
            equals(
                1 / m * _SUMMED,
                do.replace(_VOTES, B(j)),
                by=lambda p: [term_by_term(p, p.goal.args[0].args[1], 1, _SUMMED, p.have(_each(Eq(_VOTES, B(j)))))],
            ),
            equals(
                _BY_RATES,
                do.replace(_RATES).factor_terms(),
                by=lambda p: [term_by_term(p, _SUMMED, m, _BY_RATES, p.have(_each(_RATES)))],
            ),
            equals(1 - 2 * ERROR, do.expand().factor_terms().subs(MASS, 1), by=_split, place="Equation 1"),
        ),
    ],
    FAMILY | {y: [bind(i, 1)], h: [_LABELS], a: [_WEIGHTS], B: [bind(j, 2 - 2 * ERRORS.at(j))]},
    [m >= 1, _each(Eq(_VOTES, B(j))), _each(_RATES), Eq(MASS, 1)],
)


def _shell() -> Term:
    return over_family(Indicator(Eq(K(j), k)) * P(j))


def shell_totals(total: Term) -> Term:
    return ForAll([k], [k >= 0, k <= m], Eq(_shell(), total))


UNIFORM, TILTED = binomial(m, k) * (1 / 2**m), alpha**k * (1 + alpha) ** -m * binomial(m, k)
_KEYS = _each(And(K(j) >= 0, K(j) <= m))
_EVIDENCE, _RATE = _each(Eq(a(j), A * C ** K(j))), _each(Eq(epsilon(j), K(j) / m))
SHELLS = [m >= 1, C > 0, A > 0, _KEYS, _EVIDENCE, _RATE, Eq(MASS, 1)]


def by_shells(proof: Proof, old: Term, scale: Term, score: Term, totals: Term, factor: Operand, new: Term) -> Theorem:
    """old = factor * new, where each term of `old` is `scale` times P_j times a `score` of its errors k.

    The lemma on sums needs a score that evidently has a value, so it has C^k as a product.
    """
    power = proof.have(_POWER)
    grouped = proof.use(sum_groups, P, bind(k, score), K, n, m).formula
    with proof.show(_each(Eq(old.args[0].at(j), scale * grouped.args[0].args[0].at(j)))) as each:
        each.use(each.have(_KEYS), j)
        each.by(*(each.use(each.have(fact), j) for fact in (_EVIDENCE, _RATE)), each.use(power, K(j)))
    first = term_by_term(proof, old, scale, grouped.args[0], each.result)
    second = term_by_term(proof, grouped.args[1], factor / scale, new, power, proof.have(shell_totals(totals)))
    return proof.have(Eq(old, factor * new), first, proof.have(grouped), second)


PRODUCT = Product(C, l, 1, k)
_POWER = ForAll([k], [k >= 0], Eq(PRODUCT, C**k))


def powers_as_products(proof: Proof) -> None:
    with proof.induction(k, 0, Eq(PRODUCT, C**k)) as induction:
        induction.step.by(induction.hypothesis)


def over_shells(term: Term) -> Term:
    return Sum(term, k, 0, m)


_EQUATION_2 = 1 / 2**m * over_shells(A * C**k * binomial(m, k) * (k / m))
_PLAIN, _SHARES = powers(m, C, m), over_shells(C**k * binomial(m, k) * (k / m))
_SUMS = conclusion_of(binomial_sums).args
_BINOMIAL_THEOREM = "SymPy sums it as a binomial series. The sum is finite, so the formula always holds."


def regrouped(totals: Term) -> Operation:
    """A sum over the family, as one over the shells, whose prior masses are `totals`."""
    by_errors = do.replace(a(j), A * C ** K(j)).replace(epsilon(j), K(j) / m).sum_by_value(K(j), (k, 0, m))
    return by_errors.replace(_shell(), totals)


def _regroup(proof: Proof) -> None:
    powers_as_products(proof)
    by_shells(proof, ERROR, A / m, PRODUCT * k, UNIFORM, 1 / 2**m, _EQUATION_2.args[1])


def _solve_for_a(proof: Proof) -> list[Theorem]:
    powers_as_products(proof)
    by_shells(proof, MASS, A, PRODUCT, UNIFORM, A / 2**m, _PLAIN)
    proof.use(binomial_theorem, m, C)
    proof.have(_PLAIN > 0, proof.have((1 + C) ** m > 0))
    value = proof.have(
        Eq(A, 2**m / _PLAIN),
        proof.have(Eq(A - 2**m / _PLAIN, 2**m / _PLAIN * (A / 2**m * _PLAIN - 1))),
        proof.have(Eq(A / 2**m * _PLAIN, 1)),
    )
    return [proof.have(Eq(ERROR, _EQUATION_2)), term_by_term(proof, _EQUATION_2.args[1], A, _SHARES), value]


def _mean_error(proof: Proof) -> list[Theorem]:
    return [term_by_term(proof, _SHARES, 1 / m, weighted(m)), *map(proof.have, _SUMS[:2])]


_UNIFORM_SAMPLE: dict[Term, list[Operand]] = FAMILY | {K: [ERRORS], a: [_WEIGHTS], A: [Fraction(16, 9)], C: [HALF]}
_TWO_SUMS: dict[str, Any] = {
    "samples": {m: [3, 1], C: [HALF]},
    "conditions": [m >= 1, C > 0],
    "prepare": lambda p: [p.use(binomial_sums, m, C), p.have(_PLAIN > 0, p.have((1 + C) ** m > 0))],
}
_INTEGRAL = r"\frac{1}{m} \sum_{i \in S} y_i "

PASSAGES = [
    listed(
        "Section 2", bayes_optimal, r"P(w \mid D) \propto P(D \mid w) \, P(w)", kind=Kind.CITED, note="Bayes' rule."
    ),
    listed("Section 2", bayes_optimal, r"P(y \mid x, D) = \int_w h_w(x) \, p(w \mid D) \, dw"),
    states("Definition 3.1", balance),
    Passage(
        "Before Theorem 3.2",
        shells,
        [
            line(
                Eq(1 / 2**m * binomial(m, k), factorial(m) / (2**m * factorial(k) * factorial(m - k))),
                do.rewrite("factorial"),
                by=lambda _: [factorials],
                note=r"The paper writes $m\epsilon$ for $k$. The text that we have puts $m!$ in the coefficient.",
            )
        ],
        {m: [5, 1], k: [2, 0, m]},
        [m >= 1, k >= 0, k <= m],
    ),
    states("Theorem 3.2", thm3_2, part=1),
    listed(_PROOF, mean_margin, r"\langle M \rangle = \frac{1}{m} \sum_{i \in S} M_i"),
    listed(_PROOF, mean_margin, r"\frac{1}{m} \sum_{i \in S} M_i = " + _INTEGRAL + "F(x_i)"),
    listed(_PROOF, mean_margin, _INTEGRAL + "F(x_i) = " + _INTEGRAL + r"\int_H a_h \, h(x_i) \, dP(h)"),
    listed(
        _PROOF,
        mean_margin,
        _INTEGRAL + r"\int_H a_h \, h(x_i) \, dP(h) = " + to_latex(_MEAN),
        note="Only a hypothesis's labels on the sample matter, so we take the sum as the meaning of the integral.",
    ),
    Passage(
        _PROOF,
        shells,
        [
            line(
                Eq(over_dichotomies(in_shell(k) * (1 / 2**m)), UNIFORM),
                "It cannot count the labellings in a shell.",
                by=lambda p: [
                    term_by_term(p, p.goal.args[0], 1 / 2**m, over_dichotomies(in_shell(k))),
                    p.use(shells, y, m, k),
                ],
                note="The paper assumes these totals. The uniform prior has them; "
                "the next lines hold for any that does.",
            )
        ],
        {y: LABELS[:1], m: [3], k: [2]},
        [m >= 0, signs(m, y)],
    ),
    _MEAN_MARGIN,
    Passage(
        _PROOF,
        mean_margin,
        [
            line(Eq(ERROR, _EQUATION_2), regrouped(UNIFORM), by=_regroup, place="Equation 2"),
            both_sides(
                Eq(ERROR, _EQUATION_2),
                Eq(ERROR, _SHARES / _PLAIN),
                do,
                do.factor_terms().eliminate(A, Eq(MASS, 1), regrouped(UNIFORM).factor_terms()),
                by=_solve_for_a,
            ),
        ],
        _UNIFORM_SAMPLE,
        [*SHELLS, shell_totals(UNIFORM)],
    ),
    Passage(
        _PROOF,
        binomial_sums,
        [
            line(_SUMS[0], do.binomial_series(), note=_BINOMIAL_THEOREM),
            backwards(_SUMS[2], do.inside(_SUMS[2].args[1].args[1], do.doit(deep=False)).factor_terms()),
            line(Eq(_SUMS[2].args[1], _SUMS[1].args[1]), do.subs(_SUMS[0]).doit()),
        ],
        **_TWO_SUMS,
    ),
    Passage(
        _PROOF,
        mean_margin,
        [
            line(
                Eq(1 - 2 * (_SHARES / _PLAIN), 1 - 2 * C / (1 + C)),
                do.factor_terms().subs(_SUMS[0]).subs(_SUMS[1]).powsimp(),
                by=_mean_error,
                note="This is the mean margin, by equation 1.",
            ),
        ],
        cites=[Cited(binomial_sums)],
        **_TWO_SUMS,
    ),
]
