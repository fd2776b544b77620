"""A bound for wide margins in l², which needs no prior: one example of the sample fixes a cap that is all right."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    And,
    Defined,
    Eq,
    ForAll,
    Iff,
    Implies,
    Indicator,
    Not,
    RealPower,
    Variable,
    log,
    sqrt,
    variables,
)
from pacproofs.kernel.terms import REAL, Definition, Operand, Term, bind, substitute
from pacproofs.library.measures import chance, draw, iid, jointly_measurable, measurable, mu, omega, total, z
from pacproofs.library.models import MODEL, ORDERED_MODEL
from pacproofs.library.probability import (
    averaging,
    by_closure,
    first_draw,
    implied_event,
    indicator_is,
    measurable_conditions,
    unit_range,
)
from pacproofs.library.square_summable import (
    gram_series,
    in_l2,
    inner,
    inner_product,
    length,
    witness_in_the_plane,
)
from pacproofs.library.vectors import EAST, a, direction, dot, i, k, m, pair, u, w, x
from pacproofs.papers.herbrich_graepel.gibbs import delta
from pacproofs.papers.herbrich_graepel.margin_bound import SAMPLES, SIGNS, X, Y
from pacproofs.papers.herbrich_graepel.version_space import Gamma
from pacproofs.tactics.context import parts
from pacproofs.tactics.laws import log_inequality
from pacproofs.tactics.proof import Proof

r, s, y, alpha, beta, kappa = variables("r s y alpha beta kappa")
C = Variable("C", total(REAL, REAL, REAL))  # C(a, omega) is 1 if omega lies in the region that the example a fixes
FIRST, LATER = draw(z, 1), [k >= 2, k <= m]


def _covered(centre: Term) -> Term:
    return chance(mu, omega, Eq(C(centre, omega), 1))


def _zero_if(proof: Proof, event: Term) -> Theorem:
    """The indicator that an event fails is 0 just if it holds."""
    flag = Indicator(Not(event))
    not_both = proof.prove(Implies(Eq(flag, 1), Not(Eq(flag, 0))))
    return proof.logic(Iff(Eq(flag, 0), event), not_both, proof.specialized("indicator", Not(event)))


@claim(
    "beyond.first-example",
    title="A region that holds the whole sample is large",
    source="our step towards the bound for wide margins",
    topic="beyond",
    statement=ForAll(
        [C, mu, m, r],
        [jointly_measurable((mu, mu), (a, omega), C(a, omega)), m >= 2, r >= 0],
        chance(iid(mu, m), z, Implies(ForAll([k], LATER, Eq(C(FIRST, draw(z, k)), 1)), _covered(FIRST) >= r))
        >= 1 - r ** (m - 1),
    ),
    samples={
        C: [bind(a, bind(omega, value)) for value in (1, Indicator(Eq(a, omega)))],
        mu: [HALF],
        m: [3],
        r: [Fraction(51, 100), HALF],
    },
    witness=measurable_conditions,
    model=ORDERED_MODEL,
)
def first_example(proof: Proof) -> None:
    """Let the first example fix a region $C$. The other $m - 1$ are independent of it.

    If the region's mass is below $r$, they all fall into it with chance at most $r^{m-1}$. This is sample compression,
    with a single example.
    """

    def misleads(centre: Term, example: Term) -> Term:
        return And(Eq(C(centre, example), 1), _covered(centre) < r)

    escape = bind(a, bind(omega, Indicator(Not(misleads(a, omega)))))
    caught = chance(mu, omega, Eq(escape(a, omega), 0))
    by_closure(proof, jointly_measurable((mu, mu), (a, omega), escape(a, omega)))
    escapes = proof.use(first_draw, escape, mu, m)
    with proof.show(ForAll([a], [], And(caught >= 0, caught <= 1, caught <= r))) as each:
        each.add(unit_range(each, caught))
        small, large = each.cases(_covered(a) < r, Not(_covered(a) < r))
        with implied_event(small, caught, _covered(a), omega) as example:
            example.logic(example.goal, example.premise, _zero_if(example, misleads(a, omega)))
        with averaging(large, mu, omega, 0, (-1, caught.args[1](omega))) as example:
            example.logic(Not(Eq(escape(a, omega), 0)), large.premise, _zero_if(example, misleads(a, omega)))
    power = caught ** (m - 1)
    with proof.show(ForAll([a], [], And(power >= 0, power <= 1))) as fraction:
        fraction.use(each.result, a)
        fraction.by(fraction.use("power_monotone", caught, 1, m - 1))
    with averaging(proof, mu, a, r ** (m - 1), (-1, power)) as centre:
        centre.use(each.result, a)
        centre.use("power_monotone", caught, r, m - 1)
    escaping = escapes.formula.args[0]
    with implied_event(proof, escaping, proof.goal.args[1], z) as event, event.show(event.goal) as inside:
        _, little = inside.cases(inside.goal, _covered(FIRST) < r)
        with little.show(event.premise.formula.args[0]) as example:
            example.use(inside.premise, k)
        little.logic(little.goal, example.result, event.premise)


WIDE = Gamma > sqrt(3) / 2
near = Definition(
    "near",
    (s, u, y, x),
    And(inner(x, x) > 0, length(u) * length(x) < 2 * s * y * inner(u, x)),
    r"\angle\left(#1 \, #2,\; #3 \, #4\right) < 60^\circ",
)


def margin(label: Term, features: Term) -> Term:
    return label * inner(w, features) / length(features)


def _angles(proof: Proof, *weights: Operand) -> Theorem:
    """A combination of w and the two examples' directions has a squared length. Returns what kappa stands for."""
    first, second, third = weights
    for label, vector in ((s, u), (y, x)):
        root = parts(proof.use("sqrt", inner(vector, vector)))
        proof.have(Eq(label**2 * inner(vector, vector) / length(vector) ** 2, 1), proof.have(Eq(label**2, 1)), *root)
    proof.have(Eq(first**2 * inner(w, w), first**2), proof.have(Eq(inner(w, w), 1)))
    proof.use(gram_series, w, u, x, first, second * s / length(u), third * y / length(x))
    cosines = {alpha: margin(s, u), beta: margin(y, x), kappa: s * y * inner(u, x) / (length(u) * length(x))}
    named = [proof.let(name, value) for name, value in cosines.items()]
    cross = first * second * alpha + first * third * beta + second * third * kappa
    goal = first**2 + second**2 + third**2 + 2 * cross >= 0
    proof.restate(goal, proof.have(substitute(goal, cosines)), *named)
    return named[2]


def along_the_axis(proof: Proof) -> None:
    witness_in_the_plane(proof, EAST)
    one = proof.have(Eq(inner(EAST, EAST), 1), proof.have(Eq(dot(2, EAST, EAST), 1)))
    proof.restate(Eq(length(EAST), 1), proof.have(Eq(sqrt(1), 1)), one)


@claim(
    "beyond.wide-cap",
    title="A wide margin puts the sample in a cap that is all right",
    source="our step towards the bound for wide margins",
    topic="beyond",
    statement=ForAll(
        [w, u, x, s, y, Gamma],
        [Eq(inner(w, w), 1), in_l2(u), in_l2(x), Eq(s**2, 1), Eq(y**2, 1), WIDE, Gamma <= margin(s, u)],
        And(Implies(Gamma <= margin(y, x), near(s, u, y, x)), Implies(near(s, u, y, x), y * inner(w, x) > 0)),
    ),
    samples={
        w: [EAST],
        u: [EAST, direction(Fraction(4, 15))],
        x: [EAST, direction(Fraction(-4, 15)), direction(Fraction(49, 50)), direction(Fraction(1))],
        s: [1],
        y: [1, -1],
        Gamma: [Fraction(209, 241)],
    },
    witness=along_the_axis,
)
def wide_cap(proof: Proof) -> None:
    """Turn each example by its label. A margin above $\\sqrt{3}/2$ puts it within 30 degrees of $w$.

    So two such examples are within 60 degrees of each other. And whatever lies within 60 degrees of one is within 90
    degrees of $w$, and so is classified correctly.
    """
    for first, second in ((w, x), (u, x), (x, x)):
        proof.use(inner_product, first, second)
    proof.use("sqrt", 3)
    proof.have(4 * Gamma**2 > 3, proof.have((2 * Gamma - sqrt(3)) * (2 * Gamma + sqrt(3)) > 0))
    lengths = length(u) * length(x)
    gap = 2 * s * y * inner(u, x) - lengths
    with proof.show(proof.goal.args[0]) as close:
        close.have(inner(x, x) > 0, close.have(length(x) ** 2 > 0), close.use("sqrt", inner(x, x)))
        _angles(close, -2 * Gamma, 1, 1)
        close.have(And(Gamma * (alpha - Gamma) >= 0, Gamma * (beta - Gamma) >= 0))
        close.have((2 * kappa - 1) * lengths > 0, close.have(kappa > HALF))
    with proof.show(proof.goal.args[1]) as right:
        cosine = _angles(right, 2 * Gamma, -2, 1)
        right.have(Gamma * (alpha - Gamma) >= 0)
        right.have(gap / lengths > 0, right.have(gap > 0), right.have(lengths > 0))
        right.have(Eq(2 * kappa - 1, gap / lengths), cosine)
        right.have(beta * length(x) > 0, right.have(beta > 0, right.have(Gamma * beta > 0)))


risk = Definition(
    "risk_l2", (mu, X, Y, w), chance(mu, omega, Y(omega) * inner(w, X(omega)) <= 0), r"R_{#1, #2, #3}[#4]"
)
sample_margin = Definition(
    "sample_margin_l2",
    (m, X, Y, z, w, Gamma),
    ForAll([k], [k >= 1, k <= m], Gamma <= margin(Y(draw(z, k)), X(draw(z, k)))),
    r"\Gamma^{#1}_{#2, #3, #4}(#5) \ge #6",
)
RISK = risk(mu, X, Y, w)
SUMMABLE = ForAll([omega], [], in_l2(X(omega)))
EXAMPLES = [SIGNS, SUMMABLE, measurable(mu, omega, Y(omega)), ForAll([i], [i >= 1], measurable(mu, omega, X(omega)(i)))]
CONFIDENCE = [delta > 0, delta <= 1]
ROOT = RealPower(delta, 1 / (m - 1))
L2_SAMPLES = SAMPLES | {X: [bind(omega, EAST), bind(omega, pair(1 - 2 * omega, 0))], i: [1, 2, 3]}


def likely(margins: list[Term], bound: Term) -> Term:
    """With probability at least 1 - delta, every classifier with one of these margins has risk at most `bound`."""
    event = ForAll([w, Gamma], [Eq(inner(w, w), 1), *margins, sample_margin(m, X, Y, z, w, Gamma)], RISK <= bound)
    return chance(iid(mu, m), z, event) >= 1 - delta


def one_example(proof: Proof) -> None:
    """For a witness from L2_SAMPLES."""
    witness_in_the_plane(proof, EAST)
    measurable_conditions(proof)


@claim(
    "beyond.wide-margin",
    title="A bound for wide margins, in any dimension",
    source="sharper than the paper's Theorem 6 for margins above 0.867",
    topic="beyond",
    statement=ForAll([X, Y, mu, m, delta], [*EXAMPLES, m >= 2, *CONFIDENCE], likely([WIDE], 1 - ROOT)),
    samples=L2_SAMPLES | {mu: [Fraction(3, 4), Fraction(19, 20)], m: [4]},
    witness=one_example,
    model=MODEL,
)
def wide_margin(proof: Proof) -> None:
    """The cap of 60 degrees about the first example holds the whole sample, so its mass is probably large.

    Every classifier with such a margin is right on all of that cap. Neither step depends on the dimension.
    """

    def in_cap(centre: Term, example: Term) -> Term:
        return near(Y(centre), X(centre), Y(example), X(example))

    def about(block: Proof, *examples: Term) -> None:
        for example in examples:
            block.use(block.have(SIGNS), example)
            block.use(block.have(SUMMABLE), example)

    with proof.show(ForAll([a, omega], [], Defined(inner(X(a), X(omega))))) as each:
        about(each, a, omega)
        each.use(inner_product, X(a), X(omega))
    with proof.show(ForAll([omega], [], inner(X(omega), X(omega)) >= 0)) as each:
        about(each, omega)
        each.use(inner_product, X(omega), X(omega))
    region = bind(a, bind(omega, Indicator(in_cap(a, omega))))
    by_closure(proof, jointly_measurable((mu, mu), (a, omega), region(a, omega)))
    proof.have(
        Eq((m - 1) * log(ROOT), log(delta)),
        proof.use("real_power", delta, 1 / (m - 1)),
        proof.use("log_exp", 1 / (m - 1) * log(delta)),
    )
    proof.use("log_power", ROOT, m - 1)
    with proof.show(ROOT ** (m - 1) <= delta) as root:
        _, larger = root.cases(root.goal, ROOT ** (m - 1) > delta)
        larger.add(log_inequality(larger, delta < ROOT ** (m - 1)))
    large = proof.use(first_example, region, mu, m, ROOT)
    with implied_event(proof, large.formula.args[1], proof.goal.args[1], z) as event, event.show(event.goal) as each:
        margins = each.have(sample_margin(m, X, Y, z, w, Gamma))
        each.use(margins, 1)

        def cap_law(block: Proof, example: Term) -> list[Theorem]:
            about(block, FIRST, example)
            return parts(block.use(wide_cap, w, X(FIRST), X(example), Y(FIRST), Y(example), Gamma))

        with each.show(event.premise.formula.args[0]) as later:
            later.use(margins, k)
            indicator_is(later, later.use(cap_law(later, draw(z, k))[0]))
        each.logic(event.premise.formula.args[1], event.premise, later.result)
        for vector in (w, X(FIRST)):
            with each.show(ForAll([omega], [], Defined(inner(vector, X(omega))))) as score:
                about(score, FIRST, omega)
                score.use(inner_product, vector, X(omega))
        errs, inside = Y(omega) * inner(w, X(omega)) <= 0, in_cap(FIRST, omega)
        terms = (-1, Indicator(errs)), (-1, Indicator(Eq(region(FIRST, omega), 1)))
        with averaging(each, mu, omega, 1, *terms) as example:
            right = cap_law(example, omega)[1]
            within, outside = example.cases(inside, Not(inside))
            within.use(right)
            indicator_is(outside, outside.premise)
