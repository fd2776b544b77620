"""The appendix's sections on the volume ratio: Theorems 9 and 10."""

from fractions import Fraction

from pacproofs.claims.lines import (
    Cited,
    Operation,
    Passage,
    Script,
    backwards,
    both_sides,
    chain,
    conclusion_of,
    defined,
    do,
    equals,
    line,
    listed,
    states,
    to_one,
    to_zero,
    unfolded,
)
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import (
    Eq,
    Iff,
    Integral,
    Sum,
    acos,
    cos,
    log,
    pi,
    sin,
    variables,
)
from pacproofs.kernel.terms import Definition, Operand, Term, as_term
from pacproofs.library.models import ZONAL_MODEL
from pacproofs.library.trigonometry import arccosine
from pacproofs.library.vectors import EAST, direction, distance, distance_formula, dot, is_unit, n, v, w
from pacproofs.papers.herbrich_graepel.bollmann import FLOOR, lemma15
from pacproofs.papers.herbrich_graepel.cap import arc, arc_positive, arc_slope, empty_arc, hemisphere
from pacproofs.papers.herbrich_graepel.cap_beta import angle_of
from pacproofs.papers.herbrich_graepel.central_binomials import R, i, j, remainder, summand, t, x
from pacproofs.papers.herbrich_graepel.printed.bollmann import CEILING, PARTIAL
from pacproofs.papers.herbrich_graepel.sine_integral import (
    SCALE,
    B,
    S,
    at_the_ends,
    eq20,
    eq21,
    primitive,
    s_closed_form,
    theta,
)
from pacproofs.papers.herbrich_graepel.volume_bound import thm10
from pacproofs.papers.herbrich_graepel.volume_ratio import BALL_MASS, cap_mass, gamma, thm9
from pacproofs.tactics.analysis import antiderivative
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.proof import Proof

area, sine = variables("c s")
_RIM = acos(1 - gamma**2 / 2)
slice_area = Definition(
    "slice",
    (area, n, theta),
    area * sin(theta) ** (n - 2),
    r"\operatorname{vol}_{#1}\left(\mathcal{W}^{#2-1}_{#3}\right)",
)


def _slices(end: Operand) -> Term:
    return Integral(slice_area(area, n, theta), theta, 0, end)


def _constant_cancels(proof: Proof) -> None:
    proof.have(1 - gamma**2 / 2 >= -1)
    proof.use("acos", 1 - gamma**2 / 2)
    proof.logic(_RIM > 0, proof.have(1 - gamma**2 / 2 < 1), proof.use(arccosine, 1 - gamma**2 / 2))
    start, values = empty_arc(proof, n - 2), []
    for end in pi, _RIM:
        proof.use(arc_positive, n - 2, end)
        with antiderivative(proof, _slices(end), area * arc(n - 2, t), t) as slope:
            arc_slope(slope, n - 2, t)
        values.append(proof.have(Eq(_slices(end), area * arc(n - 2, end)), slope.result, start))
        proof.have(area * arc(n - 2, end) > 0)
    proof.have(Eq(_slices(pi) / _slices(_RIM), conclusion_of(thm9).args[1]), *values)
    proof.use(thm9, w, n, gamma)


_BY_SLICES = line(
    Eq(1 / BALL_MASS, _slices(pi) / _slices(_RIM)), "It has no measure on a sphere.", by=_constant_cancels
)
THEOREM_9 = [
    listed(
        "Before Theorem 9",
        thm9,
        r"Q_\gamma(\mathbf{w}) := \left\{\mathbf{v} \in \mathcal{W} \mid "
        r"\lVert \mathbf{w} - \mathbf{v} \rVert^2 < \gamma^2\right\}",
    ),
    Passage(
        "Before Theorem 9",
        thm9,
        [
            line(
                Iff(distance(n, w, v) < gamma**2, dot(n, w, v) > 1 - gamma**2 / 2),
                do.expand().factor_terms().subs(is_unit(w)).subs(is_unit(v)).times(HALF),
                by=lambda p: [p.use(distance_formula, w, v, n)],
                note="The paper writes this as an equation between two sets.",
            )
        ],
        {w: [EAST], v: [direction(HALF)], n: [2], gamma: [1, HALF]},
        [n >= 1, is_unit(w), is_unit(v), gamma > 0],
    ),
    states(
        "Theorem 9",
        thm9,
        "Equation 17",
        [arc],
        sympy=lambda stated: both_sides(_BY_SLICES.term, stated, do, do.factor_terms()),
        note="SymPy gets the right side from the last line of the proof.",
        cites=[_BY_SLICES],
    ),
    states(
        "Proof of Theorem 9",
        cap_mass,
        "Equation 18",
        [arc],
        note=r"The paper prints the area of a slice, $c_{n-1} \sin^{n-2}\theta$. A slice has no mass, so we state its "
        "integral over a cap, as a share of the sphere.",
    ),
    Passage(
        "Proof of Theorem 9",
        thm9,
        [_BY_SLICES],
        {w: [EAST], n: [4], gamma: [1], area: [3]},
        [n >= 2, is_unit(w), gamma > 0, gamma <= 2, area > 0],
        model=ZONAL_MODEL,
    ),
]

_FORMS = [part.args[1] for part in conclusion_of(eq21).args]
_PSI = acos(1 - 2 * x)
_CLOSED = conclusion_of(s_closed_form).args[1]
_SHARE = HALF * (2 * x + (2 * x - 1) * PARTIAL)
_RATIO = log(S(j, 1) / S(j, x))
_INSERTED = HALF * (2 * x + (2 * x - 1) * CEILING)
POINTS: dict[Term, list[Operand]] = {j: [2, 1], x: [Fraction(1, 5), TINY, HALF - TINY]}


def _share(proof: Proof) -> None:
    """The ratio is 1 over the printed share, which Lemma 15 keeps positive."""
    whole = proof.have(Eq(S(j, 1), SCALE * R(j, 1)), proof.use(s_closed_form, j, 1))
    whole = proof.have(Eq(S(j, 1), 2 * SCALE), whole, proof.prove(Eq(R(j, 1), 2), proof.use(remainder, j, x)))
    part = proof.have(Eq(S(j, x), 2 * SCALE * _SHARE), proof.use(s_closed_form, j, x))
    proof.use(lemma15, j, x)
    proof.have(_INSERTED <= _SHARE, proof.have((1 - 2 * x) * (CEILING - PARTIAL) >= 0))
    proof.have(Eq(_INSERTED, FLOOR / 2))
    proof.have(_SHARE > 0, proof.have(FLOOR > 0))
    proof.have(S(j, x) > 0, proof.have(2 * SCALE * _SHARE > 0))
    ratio = proof.have(Eq(S(j, 1) / S(j, x), _SHARE**-1), whole, part)
    proof.restate(Eq(_RATIO, -1 * log(_SHARE)), proof.use("log_power", _SHARE, -1), ratio)


def _equator(proof: Proof) -> None:
    proof.have(pi > 0)
    ends = angle_of(proof, 1, pi), angle_of(proof, HALF, pi / 2)
    proof.use(arc_positive, 2 * j + 1, pi / 2)
    halves = proof.have(Eq(arc(2 * j + 1, pi) / arc(2 * j + 1, pi / 2), 2), proof.use(hemisphere, 2 * j + 1))
    ratio = proof.restate(Eq(S(j, 1) / S(j, HALF), 2), halves, *ends)
    proof.restate(Eq(log(S(j, 1) / S(j, HALF)), log(2)), proof.have(Eq(log(2), log(2))), ratio)


def _equal_parts(*equations: Term) -> Script:
    """The sides differ only inside a power or a logarithm."""

    def script(proof: Proof) -> None:
        left = proof.goal.args[0]
        proof.restate(proof.goal, proof.have(Eq(left, left)), *map(proof.have, equations))

    return script


def _sum_at(angle: Term) -> Term:
    return primitive(angle).args[1]


def _closed_form(at: Operand) -> Operation:
    """S(j, at), with the first term off its sum."""
    return do.subs(conclusion_of(s_closed_form, j, at)).inside(Sum(summand(i, at), i, 0, j), do.first_term_off())


_CIRCLE = Eq(sin(theta) ** 2, 1 - cos(theta) ** 2)
_ZERO = as_term(0)
_LAST_FORM = {B(j, i): _FORMS[-1]}
_NOTE_ON_B = r"SymPy gets $B_{j,i}$ in the last form of equation 21."
_LOGARITHM = Eq(_RATIO, -log(_SHARE))
_DIFFERENTIATE = do.doit(deep=False).one_sum().TR6()
_CERTIFICATE = (2 * i + 1) * sine**2 / ((2 * i + 1) * sine**2 - 2 * i)
_ODD_POWER = sin(theta) ** (2 * j + 1)
_PROOF = "Proof of Theorem 10"

THEOREM_10 = [
    states("Theorem 10", thm10, "Equation 19", [S]),
    states(
        _PROOF,
        eq20,
        "Equation 20",
        sympy=_DIFFERENTIATE.subs(sin(theta), sine).telescoped(_CERTIFICATE).powsimp().subs(sine, sin(theta)),
        note="We state the antiderivative by its derivative. That sum telescopes: each partial sum is a rational "
        f"multiple of its last term, which SymPy checks. {_NOTE_ON_B}",
        names=_LAST_FORM,
        cites=[Cited(eq21)],
    ),
    defined("Equation 21", eq21, B),
    Passage(
        "Equation 21",
        eq21,
        [
            to_one(Eq(B(j, i), _FORMS[0]), do.doit().gammasimp().powsimp()),
            to_one(Eq(_FORMS[0], _FORMS[1]), do.doit().combsimp().expand().powsimp()),
            line(Eq(_FORMS[1], _FORMS[2]), do.combsimp()),
        ],
        {j: [5, 1], i: [2, 0, j]},
        [i >= 0, j >= 0, i <= j],
        lambda p: [p.use(eq21, j, i)],
    ),
    defined(_PROOF, s_closed_form, S),
    Passage(
        _PROOF,
        s_closed_form,
        [
            *chain(
                S(j, x),
                equals(
                    primitive(_PSI) - primitive(as_term(0)),
                    do.replace(_ODD_POWER, conclusion_of(eq20).args[0]).doit(deep=False, manual=True),
                    by=at_the_ends,
                ),
                equals(
                    _CLOSED,
                    do.inside(_sum_at(_ZERO), do.first_term_off())
                    .inside(1 - (1 - 2 * x) ** 2, do.per(x * (1 - x)).cancel())
                    .expand_power_base(force=True)
                    .factor_terms(),
                    by=lambda p: [p.use(s_closed_form, j, x)],
                    note=_NOTE_ON_B,
                ),
            )
        ],
        {j: [2, 0], x: [Fraction(1, 5), 1]},
        [j >= 0, x >= 0, x <= 1],
        names=_LAST_FORM,
        cites=[Cited(eq20), Cited(eq21)],
    ),
    Passage(
        _PROOF,
        s_closed_form,
        [
            backwards(
                Eq(sin(theta) ** (2 * i), (sin(theta) ** 2) ** i),
                do.unevaluated().doit(),
                by=lambda p: [p.use("power_mul", sin(theta), 2, i)],
            ),
            backwards(Eq((sin(theta) ** 2) ** i, (1 - cos(theta) ** 2) ** i), do.trigsimp(), by=_equal_parts(_CIRCLE)),
            *chain(
                (1 - cos(theta) ** 2) ** i,
                equals(
                    (1 - (1 - 2 * x) ** 2) ** i,
                    do.subs(cos(theta), 1 - 2 * x),
                    by=_equal_parts(Eq(cos(theta), 1 - 2 * x)),
                ),
                equals((4 * x - 4 * x**2) ** i, do.expand(), by=_equal_parts()),
            ),
        ],
        {i: [3, 0], x: [Fraction(1, 5), 1], theta: [_PSI]},
        [i >= 0, Eq(cos(theta), 1 - 2 * x)],
        lambda p: [p.use("pythagoras", theta)],
    ),
    Passage(
        _PROOF,
        thm10,
        [
            to_zero(
                _LOGARITHM,
                (_closed_form(1) + _closed_form(x)).logcombine(force=True).factor(deep=True),
                note='The text that we have adds a stray exponent and an "= 1".',
            ),
            line(PARTIAL <= CEILING, "It is Lemma 15, whose own lines are in the last section."),
            both_sides(
                _LOGARITHM,
                _RATIO <= -log(_INSERTED),
                do,
                do.subs(PARTIAL, CEILING),
                by=lambda p: [log_inequality(p, _INSERTED <= _SHARE)],
            ),
            line(
                Eq(-log(_INSERTED), -log(FLOOR / 2)),
                do.inside(_INSERTED, do.per(FLOOR).expand().cancel()),
                by=_equal_parts(Eq(_INSERTED, FLOOR / 2)),
            ),
            to_zero(Eq(-log(FLOOR / 2), -(2 * j + 1) * log(2 * x) + log(2)), do.expand(), by=lambda _: [logarithms]),
        ],
        POINTS,
        [j >= 1, x > 0, x < HALF],
        _share,
        cites=[Cited(s_closed_form, (j, 1)), Cited(s_closed_form)],
    ),
    Passage(
        _PROOF,
        thm10,
        [
            line(
                Eq(log(S(j, 1) / S(j, HALF)), -(2 * j + 1) * log(2 * as_term(HALF)) + log(2)),
                _closed_form(1).subs(conclusion_of(s_closed_form, j, HALF)),
                by=_equator,
            )
        ],
        {j: [2, 0]},
        [j >= 0],
        cites=[Cited(s_closed_form, (j, 1)), Cited(s_closed_form, (j, HALF))],
    ),
    Passage(
        _PROOF,
        hemisphere,
        [
            line(
                unfolded(conclusion_of(hemisphere, 2 * j + 1), arc),
                do.split_range(pi / 2).inside(Integral(_ODD_POWER, theta, pi / 2, pi), do.reflected(pi)),
                by=lambda p: [p.use(hemisphere, 2 * j + 1)],
            )
        ],
        {j: [2, 0]},
        [j >= 0],
    ),
]
PASSAGES = [*THEOREM_9, *THEOREM_10]
