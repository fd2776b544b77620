"""Sections 3.1 and 3.2: the margin and the norm of the Bayes classifier, summed over all dichotomies."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Abs, And, Eq, ForAll, Implies, Ne, Variable, binomial, variables
from pacproofs.kernel.terms import SEQUENCE, Definition, Operand, Term, bind
from pacproofs.library.sums import term_by_term
from pacproofs.papers.cristianini.best_c import C, alpha, g
from pacproofs.papers.cristianini.dichotomies import (
    LABELS,
    count,
    dichotomies,
    equal_margins,
    error_range,
    errors,
    h,
    i,
    in_shell,
    j,
    k,
    m,
    miss,
    over_dichotomies,
    shells,
    signs,
    vote,
    weight,
    weights,
    y,
    z,
)
from pacproofs.tactics.context import parts
from pacproofs.tactics.laws import factorials
from pacproofs.tactics.proof import Proof

P = Variable("P", SEQUENCE)  # the prior probability of each dichotomy
WRONG = errors(m, y, j)

uniform = Definition("uniform", (m,), bind(j, 2**-m), "U_{#1}")
tilted = Definition("tilted", (m, y, alpha), bind(j, alpha**WRONG / (1 + alpha) ** m), "P^{#1,#2}_{#3}")
pruned = Definition("pruned", (m, y), bind(j, (1 - in_shell(0)) * 2**-m), "U^{-}_{#1,#2}")


def evidence(prior: Term, C: Operand = C) -> Term:
    return over_dichotomies(C**WRONG * prior(j))


def tally(prior: Term, C: Operand = C) -> Term:
    return over_dichotomies(C**WRONG * prior(j) * h(j, i) * y(i))


A = Definition("A", (m, y, P, C), 1 / evidence(P), r"A^{#1,#2}\left(#3, #4\right)")
margin = Definition("M", (m, y, P, C, i), A(m, y, P, C) * tally(P), r"M^{#1,#2}_{#5}\left(#3, #4\right)")
norm = Definition(
    "norm2",
    (m, y, P, C),
    over_dichotomies((A(m, y, P, C) * C**WRONG) ** 2 * P(j)),
    r"\lVert a^{#1,#2}\left(#3, #4\right) \rVert^2",
)

UNIFORM, TILTED, PRUNED = uniform(m), tilted(m, y, alpha), pruned(m, y)
POINT = [i >= 1, i <= m, signs(m, y)]
SAMPLES = {y: LABELS[1:], m: [2], i: [2], alpha: [HALF], C: [Fraction(1, 3)]}
EDGES = {y: LABELS[:1], m: [1], i: [1], alpha: [1], C: [1 - TINY]}


def at(term: Term, value: Operand) -> Term:
    return bind(z, term).at(value)


def total(proof: Proof, summed: Term, factor: Term, base: Term) -> Theorem:
    """A sum whose terms are `factor` times `base` to the number of errors."""
    known = proof.use(weights, y, m, base)
    same = term_by_term(proof, summed, factor, at(weight(m), base))
    return proof.have(Eq(summed, factor * (1 + base) ** m), same, known)


def total_vote(proof: Proof, prior: Term, factor: Term, base: Term) -> Theorem:
    known = proof.use(equal_margins, y, m, i, base)
    same = term_by_term(proof, tally(prior), factor, at(vote(m), base))
    return proof.have(Eq(tally(prior), factor * (1 - base) * (1 + base) ** (m - 1)), same, known)


def normalise(proof: Proof, prior: Term, factor: Term, base: Term) -> Theorem:
    summed = total(proof, evidence(prior), factor, base)
    proof.have(summed.formula.args[1] > 0)
    return summed


@claim(
    "css.thm3.2",
    title="The margin of the Bayes classifier",
    source="Theorem 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, i, C],
        [*POINT, C > 0],
        And(Eq(A(m, y, UNIFORM, C), 2**m / (1 + C) ** m), Eq(margin(m, y, UNIFORM, C, i), 1 - 2 * C / (1 + C))),
    ),
    samples=[SAMPLES, EDGES],
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The proof finds the mean margin. It says that it omits the proof that all margins are equal.",
            "Nothing, if every dichotomy has the same prior: `css.equal-margins` supplies the missing part.",
        )
    ],
)
def thm3_2(proof: Proof) -> None:
    """The margin at point $i$ is the posterior's vote for its label, summed over all $2^m$ dichotomies.

    The vote is $(1-C)(1+C)^{m-1}$ at every point, out of a total weight of $(1+C)^m$. So the least margin is the mean.
    """
    proof.by(normalise(proof, UNIFORM, 2**-m, C), total_vote(proof, UNIFORM, 2**-m, C))


_KEPT, _LOST = 1 - 2 * C / (1 + C), 1 / (1 + C) ** m
_AFTER = margin(m, y, PRUNED, C, i)


@claim(
    "css.missing-hypothesis",
    title="The margin without the consistent hypothesis",
    source="Section 3.1, after Theorem 3.5",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, i, C],
        [*POINT, C > 0],
        And(
            Eq(A(m, y, UNIFORM, C) * 2**-m, _LOST),
            Eq(A(m, y, UNIFORM, C) * tally(PRUNED), _KEPT - _LOST),
            Eq(_AFTER, _KEPT - _LOST / (1 - _LOST) * (2 * C / (1 + C))),
            Abs(_AFTER - (_KEPT - _LOST)) <= _LOST,
        ),
    ),
    samples=[SAMPLES, EDGES],
)
def missing_hypothesis(proof: Proof) -> None:
    """The consistent hypothesis has posterior weight $p = (1+C)^{-m}$ and votes for every label. Without it, and
    with the old normaliser, each margin falls by exactly $p$.

    Normalising again changes the margin by at most $p$. That error is small, as the paper says, though not beside $p$.
    """
    summed, voted = normalise(proof, UNIFORM, 2**-m, C), total_vote(proof, UNIFORM, 2**-m, C)
    one, alone = proof.use(shells, y, m, 0), 2**-m * in_shell(0)
    one = proof.have(Eq(one.formula.args[0], 1), one, factorials)
    removed = []
    for build, whole in ((evidence, summed), (tally, voted)):
        after, before = build(PRUNED), build(UNIFORM)
        pieces = before.args[0].at(j), -alone
        with proof.show(
            ForAll([j], [j >= 0, j <= count(m) - 1], Eq(after.args[0].at(j), 1 * (pieces[0] + pieces[1])))
        ) as each:
            consistent, _ = each.cases(Eq(WRONG, 0), Ne(WRONG, 0))
            if build is tally:
                consistent.use(error_range, y, m, j, i)
                wrong, right = consistent.cases(Ne(h(j, i), y(i)), Eq(h(j, i), y(i)))
                wrong.have(Eq(miss(h(j, i), y(i)), 1))
                for case in right.cases(*right.use(right.facts[signs(m, y)], i).formula.args):
                    case.by(case.have(Eq(h(j, i) * y(i), 1), case.premise), consistent.premise)
            else:
                consistent.by(consistent.premise)
        term_by_term(proof, after, 1, over_dichotomies(pieces[0] + pieces[1]), each.result)
        proof.use("sum_add", *(bind(j, piece) for piece in pieces), 0, count(m) - 1)
        shell = term_by_term(proof, over_dichotomies(-alone), -(2**-m), one.formula.args[0])
        proof.have(Eq(over_dichotomies(-alone), -(2**-m)), shell, one)
        removed.append(proof.have(Eq(after, whole.formula.args[1] - 2**-m)))
    proof.have((1 + C) ** (m - 1) >= 1, proof.use("power_monotone", 1, 1 + C, m - 1))
    spare = (1 + C) * ((1 + C) ** (m - 1) - 1)
    proof.have(spare >= 0)
    proof.have(Eq((1 + C) ** m, 1 + C + spare))
    for part in proof.goal.args[:3]:
        exact = proof.have(part, summed, *removed)
    drop = 2 * C / ((1 + C) * ((1 + C) ** m - 1))
    room = 2 * spare / ((1 + C) ** m * (1 + C) * ((1 + C) ** m - 1))
    proof.have(Eq(_AFTER, _KEPT - drop), exact)
    proof.have(And(drop >= 0, room >= 0, Eq(2 * _LOST - drop, room)))
    gap = _AFTER - (_KEPT - _LOST)
    for case, size in zip(proof.cases(gap >= 0, gap <= 0), (gap, -gap), strict=True):
        case.have(Eq(Abs(gap), size))


_SCALE = 1 / (1 + alpha) ** m


@claim(
    "css.prior",
    title="The tilted prior, and the length of an input",
    source="Section 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, i, k, alpha],
        [*POINT, alpha > 0],
        And(
            Eq(over_dichotomies(TILTED(j)), 1),
            Eq(over_dichotomies(in_shell(k) * TILTED(j)), alpha**k / (1 + alpha) ** m * binomial(m, k)),
            Eq(over_dichotomies(h(j, i) * h(j, i) * TILTED(j)), 1),
        ),
    ),
    samples={**SAMPLES, k: [0, 2]},
    errata=[
        Erratum(
            ErratumKind.MISPRINT,
            'The prior is said to decay "arithmetically" with the error shells. A factor $\\alpha^k$ is geometric.',
            "Nothing: the formulas use $\\alpha^k$ throughout.",
        )
    ],
)
def prior(proof: Proof) -> None:
    """A factor $\\alpha$ for each error gives a distribution with the paper's shell totals. Since $h(x)^2 = 1$, every
    input has length 1 in the Hilbert space.
    """
    whole, shell, length = (part.args[0] for part in proof.goal.args)
    proof.have(Eq(whole, 1), total(proof, whole, _SCALE, alpha))
    size, factor = proof.use(shells, y, m, k), alpha**k * _SCALE
    with proof.show(ForAll([j], [], Eq(shell.args[0].at(j), factor * in_shell(k)))) as each:
        inside, _ = each.cases(Eq(WRONG, k), Ne(WRONG, k))
        inside.by(inside.premise)
    proof.have(proof.goal.args[1], term_by_term(proof, shell, factor, size.formula.args[0], each.result), size)
    with proof.show(ForAll([j], [], Eq(h(j, i) * h(j, i), 1))) as squared:
        for case in squared.cases(*squared.add(parts(squared.instance(dichotomies, m, j, i))[2]).formula.args):
            case.by(case.premise)
    term_by_term(proof, length, 1, whole, squared.result)


@claim(
    "css.alpha-margin",
    title="The margin under the tilted prior",
    source="Section 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, i, alpha, C],
        [*POINT, alpha > 0, C > 0],
        Eq(margin(m, y, TILTED, C, i), 1 - 2 * alpha * C / (1 + alpha * C)),
    ),
    samples=[SAMPLES, EDGES],
)
def alpha_margin(proof: Proof) -> None:
    """Each error now costs a factor $\\alpha C$, so the proof of Theorem 3.2 runs with $\\alpha C$ for $C$."""
    proof.by(normalise(proof, TILTED, _SCALE, alpha * C), total_vote(proof, TILTED, _SCALE, alpha * C))


@claim(
    "css.norm",
    title="The norm of the posterior's functional",
    source="Section 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, alpha, C],
        [m >= 0, signs(m, y), alpha > 0, C > 0],
        Eq(norm(m, y, TILTED, C), (1 + alpha) ** m * (1 + alpha * C**2) ** m / (1 + alpha * C) ** (2 * m)),
    ),
    samples=[SAMPLES, EDGES],
)
def squared_norm(proof: Proof) -> None:
    """The evidence enters twice and the prior once, so each error costs a factor $\\alpha C^2$."""
    summed = normalise(proof, TILTED, _SCALE, alpha * C)
    proof.by(total(proof, norm(m, y, TILTED, C), A(m, y, TILTED, C) ** 2 * _SCALE, alpha * C**2), summed)


@claim(
    "css.g",
    title="The effective dimension",
    source="Section 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, i, alpha, C],
        [*POINT, alpha > 0, C > 0, alpha * C < 1],
        Eq(norm(m, y, TILTED, C) / margin(m, y, TILTED, C, i) ** 2, g(m, alpha, C)),
    ),
    samples=[SAMPLES, EDGES],
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The paper calls $g$ the bound on the fat-shattering dimension. Theorem 3.5 needs that dimension at an "
            "eighth of the margin, and Theorem 3.6 has a constant $D$, so the bound is $64 D g$.",
            "No statement of order. The point at which the bound falls below $m$ moves by that factor.",
        )
    ],
)
def effective_dimension(proof: Proof) -> None:
    """Theorem 3.6 with $p = 2$ bounds the dimension by a multiple of the squared norm over the squared margin."""
    value = proof.use(alpha_margin, y, m, i, alpha, C)
    proof.have(Eq(value.formula.args[1], (1 - alpha * C) / (1 + alpha * C)))
    size = proof.use(squared_norm, y, m, alpha, C)
    quotient = proof.have(Eq(size.formula.args[1] / value.formula.args[1] ** 2, g(m, alpha, C)))
    proof.restate(proof.goal, quotient, size, value)


p, q = variables("p q")
_RISK = q * (1 - p) + (1 - q) * p


@claim(
    "css.bayes-optimal",
    title="The label with the higher vote errs least",
    source="Sections 1 and 2",
    topic="bayes-margin",
    statement=ForAll(
        [p, q],
        [p >= 0, p <= 1, q >= 0, q <= 1],
        And(Implies(p >= HALF, 1 - p <= _RISK), Implies(p <= HALF, p <= _RISK)),
    ),
    samples={p: [Fraction(1, 3), 1], q: [HALF, 0]},
)
def bayes_optimal(proof: Proof) -> None:
    """At one test point, let $p$ be the posterior probability of the label 1. A rule that answers 1 with probability
    $q$ errs with probability $q(1-p) + (1-q)p$. That is linear in $q$, and least for the likelier label.
    """
