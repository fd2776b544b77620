"""The printed proof of Theorem 3.2, which finds the mean margin from the totals of the error shells."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    And,
    Derivative,
    Eq,
    ForAll,
    Implies,
    Indicator,
    Product,
    Sum,
    Variable,
    binomial,
)
from pacproofs.kernel.terms import Definition, Operand, Term, as_term, bind, substitute
from pacproofs.library.sums import binomial_theorem, powers, sum_groups, sum_swap, term_by_term
from pacproofs.notation.layout import VECTOR
from pacproofs.papers.cristianini.best_c import C
from pacproofs.papers.cristianini.dichotomies import (
    LABELS,
    balance,
    count,
    dichotomies,
    error_range,
    h,
    i,
    in_shell,
    j,
    k,
    l,
    m,
    miss,
    n,
    over_dichotomies,
    signs,
    y,
)
from pacproofs.papers.cristianini.posterior import POINT, WRONG, evidence, margin, tally
from pacproofs.tactics.analysis import same_slope
from pacproofs.tactics.context import parts
from pacproofs.tactics.laws import factorials
from pacproofs.tactics.proof import Proof

P, t = Variable("P", VECTOR), Variable("t")


def weighted(last: Term) -> Term:
    return Sum(C**k * binomial(m, k) * k, k, 0, last)


@claim(
    "css.binomial-sums",
    title="The two binomial sums",
    source="Proof of Theorem 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [m, C],
        [m >= 1, C >= 0],
        And(
            Eq(powers(m, C, m), (1 + C) ** m),
            Eq(weighted(m), m * C * (1 + C) ** (m - 1)),
            Eq(weighted(m), C * Derivative(powers(m, t, m), t, C)),
            Eq(1 / (powers(m, C, m) / 2**m), 2**m / (1 + C) ** m),
        ),
    ),
    samples={m: [3, 1], C: [HALF, 0]},
)
def binomial_sums(proof: Proof) -> None:
    """The first is the binomial theorem. The second telescopes against it. The last line is the normaliser $A$."""
    plain = proof.use(binomial_theorem, m, C)
    partial = Eq(weighted(n), (m * C * powers(m, C, n) - (m - n) * C ** (n + 1) * binomial(m, n)) / (1 + C))
    with proof.induction(n, 0, Implies(n <= m, partial)) as induction:
        step = induction.step
        ratio = step.have(Eq(binomial(m, n + 1), binomial(m, n) * (m - n) / (n + 1)), factorials)
        step.by(step.instance(induction.hypothesis), ratio)
    second = proof.have(proof.goal.args[1], proof.instance(proof.use(induction.theorem, m)), plain)
    slope = proof.have(Eq(Derivative((1 + t) ** m, t, C), m * (1 + C) ** (m - 1)))
    with proof.show(ForAll([t], [], Eq((1 + t) ** m, powers(m, t, m)))) as same:
        same.use(binomial_theorem, m, t)
    proof.have(proof.goal.args[2], second, same_slope(proof, slope, powers(m, t, m), t, same.result))
    proof.by(plain)


even_shells = Definition(
    "even_shells",
    (m, y, P),
    ForAll([k], [k >= 0, k <= m], Eq(over_dichotomies(in_shell(k) * P(j)), binomial(m, k) / 2**m)),
    r"#3 \text{ gives each shell of } #2 \in \{-1, 1\}^{#1} \text{ its uniform total}",
)
_NONNEGATIVE = ForAll([j], [j >= 0, j <= count(m) - 1], P(j) >= 0)
_LOPSIDED = bind(j, Fraction(1, 4) + (Indicator(Eq(j, 1)) - Indicator(Eq(j, 2))) / 8)
_EXAMPLE: dict[Term, Operand] = {y: LABELS[0], P: _LOPSIDED, m: 2, i: 1, C: HALF}


@claim(
    "css.shell-average",
    title="Theorem 3.2 from the shell totals alone",
    source="Section 3.1, the assumption before Theorem 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, P, m, i, C],
        [*POINT, C > 0, C < 1, _NONNEGATIVE, even_shells(m, y, P)],
        Eq(margin(m, y, P, C, i), 1 - 2 * C / (1 + C)),
    ),
    counterexample=_EXAMPLE,
    repair="css.shell-average-repaired",
    errata=[
        Erratum(
            ErratumKind.READING,
            "The authors state their result for the uniform prior, where it holds. Their assumption is also worded for "
            "the average prior in each error shell, and those totals alone do not make the margins equal.",
            "Nothing for the uniform prior. From the shell totals alone, the proof gives the mean margin.",
        )
    ],
)
def shell_average(proof: Proof) -> None:
    """Take two points, $C = 1/2$, and the prior $(1/4, 3/8, 1/8, 1/4)$. The margins are $1/9$ and $5/9$, not $1/3$."""
    for point, value in ((1, Fraction(1, 9)), (2, Fraction(5, 9))):
        proof.have(Eq(substitute(margin(m, y, P, C, i), _EXAMPLE | {i: point}), value))


@claim(
    "css.shell-average-repaired",
    title="The mean margin, from the shell totals alone",
    source="Proof of Theorem 3.2, eq. 1 and 2",
    topic="bayes-margin",
    statement=ForAll(
        [y, P, m, C],
        [m >= 1, signs(m, y), C > 0, even_shells(m, y, P)],
        Eq(Sum(margin(m, y, P, C, i), i, 1, m) / m, 1 - 2 * C / (1 + C)),
    ),
    samples={y: LABELS[:1], P: [_LOPSIDED], m: [2], C: [HALF]},
)
def mean_margin(proof: Proof) -> None:
    """This is the paper's argument. Summed over the points, a dichotomy's votes are its balance $m - 2k$.

    Group the dichotomies by $k$, and use the two binomial sums.
    """
    last, assumption = count(m) - 1, proof.facts[even_shells(m, y, P)]
    plain, second, *_ = parts(proof.use(binomial_sums, m, C))
    with proof.show(ForAll([j], [], And(WRONG >= 0, WRONG <= m))) as keys:
        keys.use(error_range, y, m, j, 1)
        keys.have(miss(h(j, 1), y(1)) >= 0)
    # The lemmas on sums need terms that evidently have a value, as this form of C^k does.
    with proof.induction(n, 0, Eq(Product(C, l, 1, n), C**n)) as power:
        power.step.by(power.hypothesis)

    def factor(wrong: Term) -> Term:
        return Product(C, l, 1, wrong)

    def by_shells(score: Term, new: Term) -> Theorem:
        grouped = proof.use(sum_groups, P, bind(k, factor(k) * score), bind(j, WRONG), last, m, by=[keys.result])
        shells = term_by_term(proof, grouped.formula.args[1], 2**-m, new, power.theorem, assumption)
        return proof.have(Eq(grouped.formula.args[0], 2**-m * new), grouped, shells)

    with proof.show(ForAll([j], [], Eq(C**WRONG, factor(WRONG)))) as same:
        same.use(power.theorem, WRONG)
    mass, missed = by_shells(as_term(1), powers(m, C, m)), by_shells(k, weighted(m))
    term_by_term(proof, evidence(P), 1, mass.formula.args[0], same.result)
    summed = proof.have(Eq(evidence(P), 2**-m * (1 + C) ** m), proof.have(Eq(evidence(P), mass.formula.args[1])), plain)
    proof.have(2**-m * (1 + C) ** m > 0)
    entry = factor(WRONG) * P(j) * (y(i) * h(j, i))
    with proof.show(ForAll([i], [], Eq(tally(P), over_dichotomies(entry)))) as rows:
        term_by_term(rows, tally(P), 1, over_dichotomies(entry), same.result)
    swapped = proof.use(sum_swap, bind(i, bind(j, entry)), last, m)
    mean = term_by_term(proof, proof.goal.args[0].args[0], 1 / evidence(P), swapped.formula.args[0], rows.result)
    pieces = m * mass.formula.args[0].args[0].at(j), -2 * missed.formula.args[0].args[0].at(j)
    with proof.show(ForAll([j], [], Eq(Sum(entry, i, 1, m), pieces[0] + pieces[1]))) as column:
        with column.show(signs(m, bind(i, h(j, i)))) as labels:
            labels.use(dichotomies, m, j, l)
        column.use(balance, y, bind(i, h(j, i)), m)
        votes = column.have(Eq(Sum(y(i) * h(j, i), i, 1, m), m - 2 * WRONG))
        column.by(column.use("sum_scale", bind(i, y(i) * h(j, i)), 1, m, factor(WRONG) * P(j)), votes)
    term_by_term(proof, swapped.formula.args[1], 1, over_dichotomies(pieces[0] + pieces[1]), column.result)
    proof.use("sum_add", *(bind(j, piece) for piece in pieces), 0, last)
    for part, scale in ((mass, m), (missed, -2)):
        proof.use("sum_scale", part.formula.args[0].args[0], 0, last, scale)
    value = m * mass.formula.args[0] - 2 * missed.formula.args[0]
    votes = proof.have(Eq(swapped.formula.args[0], value))
    votes = proof.have(
        Eq(swapped.formula.args[0], 2**-m * m * (1 - C) * (1 + C) ** (m - 1)), votes, mass, missed, plain, second
    )
    proof.by(proof.have(Eq(mean.formula.args[0], m * (1 - C) / (1 + C)), mean, votes, summed))
