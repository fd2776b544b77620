"""The margin bound with the exact cap in l², as a limit of the bounds in finite dimension."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Defined, Eq, ForAll, Implies, Indicator, Limit, Max, Min, Not, sqrt, variables
from pacproofs.kernel.terms import Definition, Operand, Term, bind
from pacproofs.library.measurability import as_total, everywhere
from pacproofs.library.measures import N, chance, draw, iid, j, measurable, mu, omega, z
from pacproofs.library.models import MODEL
from pacproofs.library.probability import by_closure, fatou, implied_event, indicator_is
from pacproofs.library.square_summable import (
    as_limit,
    in_l2,
    inner,
    length,
    tail,
    tails,
)
from pacproofs.library.squares import by_squares
from pacproofs.library.vectors import EAST, a, b, direction, dot, gram, i, is_unit, k, m, n, norm, pair, u, v, w, x
from pacproofs.papers.herbrich_graepel import margin_bound as finite
from pacproofs.papers.herbrich_graepel.cap import MARGIN, arc_positive, cap, cap_bound, cap_rim, height, rim
from pacproofs.papers.herbrich_graepel.gibbs import delta
from pacproofs.papers.herbrich_graepel.margin_bound import SIGNS, X, Y
from pacproofs.papers.herbrich_graepel.pac_bayes import eq9
from pacproofs.papers.herbrich_graepel.version_space import Gamma
from pacproofs.papers.herbrich_graepel.wide_margins import (
    CONFIDENCE,
    EXAMPLES,
    L2_SAMPLES,
    RISK,
    SUMMABLE,
    along_the_axis,
    likely,
    margin,
    one_example,
    sample_margin,
)
from pacproofs.tactics.context import parts
from pacproofs.tactics.limits import limit, through
from pacproofs.tactics.proof import Proof

s, t, y, gamma = variables("s t y gamma")
cut = Definition(
    "cut", (k, x, a), bind(i, Indicator(i <= k) * x(i) + Indicator(Eq(i, k + 1)) * a), r"\left(#2_{\le #1}, #3\right)"
)
SHORT_W, SHORT_X = cut(N, w, -s), cut(N, x, y * t)
SCORE = y * dot(N + 1, SHORT_W, SHORT_X)


def bound(margin: Operand) -> Term:
    return 2 * eq9(cap(m + 1, margin))


def _all_in_the_tail(proof: Proof) -> None:
    along_the_axis(proof)
    whole = proof.have(Eq(tail(0, EAST, EAST), 1))
    proof.restate(Eq(1, sqrt(tail(0, EAST, EAST))), proof.have(Eq(1, sqrt(1))), whole)


@claim(
    "beyond.truncation",
    title="One coordinate can stand for a whole tail",
    source="our step towards the exact cap in ℓ²",
    topic="beyond",
    statement=ForAll(
        [w, x, N, y, s, t, Gamma],
        [Eq(inner(w, w), 1), in_l2(x), N >= 0, Eq(y**2, 1), Eq(s, sqrt(tail(N, w, w))), Eq(t, sqrt(tail(N, x, x)))],
        And(
            is_unit(SHORT_W, N + 1),
            SCORE <= y * inner(w, x),
            Implies(Gamma <= margin(y, x), Gamma - 2 * s <= SCORE / norm(N + 1, SHORT_X)),
        ),
    ),
    samples={
        w: [EAST, direction(HALF)],
        x: [EAST, pair(3, 4), pair(0, 2)],
        N: [0, 1],
        y: [1, -1],
        s: [1, Fraction(4, 5)],
        t: [1, 2, 4],
        Gamma: [Fraction(4, 5)],
    },
    witness=_all_in_the_tail,
)
def truncation(proof: Proof) -> None:
    """Replace each tail by its length, with the signs that make the score worst.

    The lengths stay the same. The score falls, by at most twice the product of the two tails' lengths.
    """
    with proof.show(ForAll([u, v, a, b], [], Eq(dot(N + 1, cut(N, u, a), cut(N, v, b)), dot(N, u, v) + a * b))) as rule:
        products = bind(i, cut(N, u, a)(i) * cut(N, v, b)(i))
        with rule.show(ForAll([i], [1 <= i, i <= N], Eq(products(i), u(i) * v(i)))) as entry:
            entry.by(*(indicator_is(entry, entry.have(case)) for case in (i <= N, Not(Eq(i, N + 1)))))
        rule.use("sum_equal", products, bind(i, u(i) * v(i)), 1, N, by=[entry.result])
        last = [indicator_is(rule, rule.have(case)) for case in (Not(N + 1 <= N), Eq(N + 1, N + 1))]
        rule.have(Eq(products(N + 1), a * b), *last)
        rule.use("sum_last", products, 1, N + 1)
    for first, second in ((w, x), (x, w)):
        proof.use(tails, first, second, N)
    sign = proof.have(Eq(y**2, 1))
    for root, vector in ((s, w), (t, x)):
        proof.have(
            And(root >= 0, Eq(root**2, tail(N, vector, vector))), proof.have(Eq(root, sqrt(tail(N, vector, vector))))
        )
    proof.use(rule.result, w, w, -s, -s)
    size = proof.have(Eq(dot(N + 1, SHORT_X, SHORT_X), inner(x, x)), proof.use(rule.result, x, x, y * t, y * t), sign)
    proof.have(Eq(SCORE, y * dot(N, w, x) - s * t), proof.use(rule.result, w, x, -s, y * t), sign)
    rest = proof.let(a, y * tail(N, w, x))
    squares = proof.have(Eq(s**2, tail(N, w, w))), proof.have(Eq(t**2, tail(N, x, x)))
    proof.have(Eq((s * t) ** 2, tail(N, w, w) * tail(N, x, x)), *squares)
    proof.have(Eq(a**2, tail(N, w, x) ** 2), rest, sign)
    with proof.show(And(a <= s * t, -a <= s * t)) as small:
        for branch, side in zip(small.cases(a >= 0, a < 0), (a, -a), strict=True):
            by_squares(branch, side <= s * t)
    with proof.show(proof.goal.args[2]) as wide:
        wide.use(gram, x, x, x, N, 1, 0, 0)
        by_squares(wide, t <= length(x))
        wide.have(s * (length(x) - t) >= 0)
        wide.have(SCORE - y * inner(w, x) + 2 * s * length(x) >= 0)
        wide.restate(wide.goal, wide.have(Gamma - 2 * s <= SCORE / length(x)), size)


def _within_reach(dimension: Term) -> Term:
    """On this sample the bound holds for every margin that survives a cut at that dimension."""
    survives = [gamma > 0, gamma <= 1, gamma <= Gamma - 2 * sqrt(tail(dimension, w, w))]
    margins = [Eq(inner(w, w), 1), sample_margin(m, X, Y, z, w, Gamma), *survives]
    return ForAll([w, Gamma, gamma], margins, RISK <= bound(gamma))


@claim(
    "beyond.truncated-bound",
    title="The exact cap in ℓ², for a slightly smaller margin",
    source="our step towards the exact cap in ℓ²",
    topic="beyond",
    statement=ForAll(
        [X, Y, mu, m, N, delta],
        [*EXAMPLES, m >= 1, N >= m, *CONFIDENCE],
        chance(iid(mu, m), z, _within_reach(N)) >= 1 - delta,
    ),
    samples=L2_SAMPLES | {N: [m], gamma: [1]},
    witness=one_example,
    model=MODEL,
)
def truncated_bound(proof: Proof) -> None:
    """The shortened features have $N + 1$ dimensions and are fixed in advance, so the finite bound applies to them.

    The shortened classifier errs wherever $w$ does.
    """

    def about(block: Proof, example: Term) -> None:
        block.use(block.have(SIGNS), example)
        block.use(block.have(SUMMABLE), example)

    rest = tail(N, X(omega), X(omega))
    with proof.show(ForAll([omega], [], rest >= 0)) as each:
        about(each, omega)
        each.use(tails, X(omega), X(omega), N)
    measured = by_closure(proof, measurable(mu, omega, sqrt(rest)))
    _, lengths = parts(proof.obtain(everywhere, proof.use(as_total, bind(omega, sqrt(rest)), mu, by=[measured])))
    short = bind(omega, cut(N, X(omega), Y(omega) * everywhere(omega)))
    by_closure(proof, ForAll([i], [i >= 1, i <= N + 1], measurable(mu, omega, short(omega)(i))))
    dimension = proof.have(Eq(Min(N + 1, m + 1), m + 1))
    known = proof.use(finite.margin_bound, short, Y, mu, N + 1, m, delta)
    with implied_event(proof, known.formula.args[1], proof.goal.args[1], z) as event, event.show(event.goal) as each:
        each.let(s, sqrt(tail(N, w, w)))

        def shortened(block: Proof, example: Term) -> list[Theorem]:
            about(block, example)
            block.use(lengths, example)
            return parts(block.use(truncation, w, X(example), N, Y(example), s, everywhere(example), Gamma))

        shortened(each, draw(z, 1))
        with each.show(finite.sample_margin(N + 1, m, short, Y, z, SHORT_W, gamma)) as example:
            example.use(example.have(sample_margin(m, X, Y, z, w, Gamma)), k)
            example.use(shortened(example, draw(z, k))[2])
        risk = finite.risk(N + 1, mu, short, Y, SHORT_W)
        each.restate(risk <= bound(gamma), each.use(event.premise, SHORT_W, gamma), dimension)
        with implied_event(each, RISK, risk, omega) as example:
            shortened(example, omega)


@claim(
    "beyond.margin-bound-infinite",
    title="Theorem 6 with the exact mass of the cap, in ℓ²",
    source="sharper than the paper's Theorem 6",
    topic="beyond",
    statement=ForAll([X, Y, mu, m, delta], [*EXAMPLES, m >= 1, *CONFIDENCE], likely(MARGIN, bound(Gamma))),
    samples=L2_SAMPLES,
    witness=one_example,
    model=MODEL,
)
def margin_bound_infinite(proof: Proof) -> None:
    """By Fatou's lemma, the sample is probably good for infinitely many cuts at once.

    The tail of $w$ tends to 0, so the bound then holds for every margin below $\\Gamma$. And it is continuous.
    """
    sample, good = iid(mu, m), _within_reach(m + j)
    flag = 2 - Indicator(good)
    with proof.show(ForAll([j], [j >= 1], 1 - delta <= chance(sample, z, flag <= 1))) as each:
        known = each.use(truncated_bound, X, Y, mu, m, m + j, delta)
        with implied_event(each, known.formula.args[1], each.goal.args[1], z) as event:
            indicator_is(event, event.premise)
    often = proof.use(fatou, bind(j, bind(z, flag)), sample, 1 - delta)
    with implied_event(proof, often.formula.args[1], proof.goal.args[1], z) as event, event.show(event.goal) as each:
        with each.show(ForAll([gamma], [gamma > 0, gamma < Gamma], RISK <= bound(gamma))) as smaller:
            _for_a_smaller_margin(smaller, event.premise, good)
        _by_continuity(each, smaller.result)


def _for_a_smaller_margin(proof: Proof, often: Theorem, good: Term) -> None:
    """If the bound failed, no good cut would leave w a short tail. Then w would be shorter than 1."""
    _cap_has_mass(proof, gamma)
    _, fails = proof.cases(proof.goal, Not(proof.goal))
    room, rest = (Gamma - gamma) / 2, tail(m + j, w, w)
    with fails.show(ForAll([n], [1 <= n], dot(n, w, w) <= 1 - room**2)) as each:
        with each.induction(k, n, dot(n, w, w) <= dot(k, w, w)) as induction:
            induction.step.by(induction.hypothesis, induction.step.use("square", w(k + 1)))
        each.obtain(j, each.use(often, n))
        each.use(induction.theorem, m + j)
        each.use(tails, w, w, m + j)
        cut_is_good = each.logic(good, each.have(Not(Eq(Indicator(good), 0))), each.specialized("indicator", good))
        short, long = each.cases(gamma <= Gamma - 2 * sqrt(rest), room <= sqrt(rest))
        short.logic(short.goal, fails.premise, short.use(cut_is_good, w, Gamma, gamma))
        long.have(room**2 <= rest, long.have((sqrt(rest) - room) * (sqrt(rest) + room) >= 0), long.use("sqrt", rest))
    known = as_limit(fails, w, w), limit(fails, 1 - room**2, n)
    sequences = bind(n, dot(n, w, w)), bind(n, 1 - room**2)
    fails.use("limit_monotone", *sequences, 1, inner(w, w), 1 - room**2, by=[*known, each.result])
    fails.have(room**2 > 0)


def _cap_has_mass(proof: Proof, margin: Term) -> None:
    proof.use(cap_rim, margin)
    proof.use(cap_bound, m + 1, margin)
    proof.have(cap(m + 1, margin) > 0, proof.have(height(margin) ** (m + 1 - 1) > 0))


def _by_continuity(proof: Proof, below: Theorem) -> None:
    _cap_has_mass(proof, Gamma)
    proof.use(arc_positive, Max(m + 1 - 2, 0), rim(Gamma))
    near = Gamma + -Gamma / 2 * (1 / n)
    with proof.show(ForAll([n], [1 <= n], RISK <= bound(near))) as each:
        each.have(And(Gamma / n > 0, Gamma * (1 - 1 / n) >= 0))
        each.use(below, near)
    with proof.show(ForAll([n], [1 <= n], Defined(bound(near)))) as defined:
        defined.use(each.result, n)
    rises = proof.have(Eq(Limit(near, n), Gamma), limit(proof, near, n))
    known = limit(proof, RISK, n), proof.add(through(proof, bind(gamma, bound(gamma)), rises, 1))
    proof.use("limit_monotone", bind(n, RISK), bind(n, bound(near)), 1, RISK, bound(Gamma), by=[*known, each.result])
