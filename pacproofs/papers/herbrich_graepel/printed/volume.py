"""The appendix's sections on the volume ratio: Theorems 9 and 10."""

from fractions import Fraction

from pacproofs.claims.lines import (
    Move,
    Passage,
    Script,
    chain,
    conclusion_of,
    defined,
    do,
    equals,
    line,
    listed,
    states,
    to_one,
    unfolded,
)
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import (
    Derivative,
    Eq,
    Iff,
    Integral,
    Sum,
    acos,
    cos,
    log,
    pi,
    sin,
    sqrt,
    variables,
)
from pacproofs.kernel.terms import Definition, Operand, Term, as_term, substitute
from pacproofs.library.models import ZONAL_MODEL
from pacproofs.library.trigonometry import arccosine
from pacproofs.library.vectors import EAST, direction, distance, distance_formula, dot, is_unit, n, v, w
from pacproofs.papers.herbrich_graepel.bollmann import lemma15
from pacproofs.papers.herbrich_graepel.cap import arc, arc_positive, arc_slope, empty_arc, hemisphere
from pacproofs.papers.herbrich_graepel.cap_beta import angle_of
from pacproofs.papers.herbrich_graepel.central_binomials import R, i, j, lemma11, remainder, summand, t, x
from pacproofs.papers.herbrich_graepel.printed.bollmann import CEILING, PARTIAL
from pacproofs.papers.herbrich_graepel.sine_integral import (
    SCALE,
    B,
    S,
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

area, spare = variables("c d")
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
                [
                    Move(
                        gamma**2 - distance(n, w, v),
                        do.expand().factor_terms().subs(is_unit(w)).subs(is_unit(v)).times(HALF),
                        dot(n, w, v) - (1 - gamma**2 / 2),
                    )
                ],
                by=lambda p: [p.use(distance_formula, w, v, n)],
                note="The paper writes this as an equation between two sets.",
            )
        ],
        {w: [EAST], v: [direction(HALF)], n: [2], gamma: [1, HALF]},
        [n >= 1, is_unit(w), is_unit(v), gamma > 0],
    ),
    states("Theorem 9", thm9, "Equation 17", [arc]),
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
        [
            line(
                Eq(1 / BALL_MASS, _slices(pi) / _slices(_RIM)),
                [Move(_slices(pi) / _slices(_RIM), do.factor_terms(), conclusion_of(thm9).args[1])],
                by=_constant_cancels,
                note="SymPy takes the right side to that of equation 17.",
            )
        ],
        {w: [EAST], n: [4], gamma: [1], area: [3]},
        [n >= 2, is_unit(w), gamma > 0, gamma <= 2, area > 0],
        model=ZONAL_MODEL,
    ),
]

_FORMS = [part.args[1] for part in conclusion_of(eq21).args]
_EQ_21 = Eq(B(j, i), _FORMS[-1])
_PSI = acos(1 - 2 * x)
_CLOSED = conclusion_of(s_closed_form).args[1]
_SHARE = HALF * (2 * x + (2 * x - 1) * PARTIAL)
_RATIO = log(S(j, 1) / S(j, x))
_FLOOR = (2 * x) ** (2 * j + 1)
_INSERTED = HALF * (2 * x + (2 * x - 1) * CEILING)
_ROOM = (1 - 2 * x) * (CEILING - PARTIAL) / 2
POINTS: dict[Term, list[Operand]] = {j: [2, 1], x: [Fraction(1, 5), TINY, HALF - TINY]}


def _at_the_ends(proof: Proof) -> None:
    with antiderivative(proof, S(j, x), primitive(theta), theta) as slope:
        slope.use(eq20, j, theta)


def _share(proof: Proof) -> None:
    """The ratio is 1 over the printed share, which Lemma 15 keeps positive."""
    whole = proof.have(Eq(S(j, 1), SCALE * R(j, 1)), proof.use(s_closed_form, j, 1))
    whole = proof.have(Eq(S(j, 1), 2 * SCALE), whole, proof.prove(Eq(R(j, 1), 2), proof.use(remainder, j, x)))
    part = proof.have(Eq(S(j, x), 2 * SCALE * _SHARE), proof.use(s_closed_form, j, x))
    proof.use(lemma15, j, x)
    proof.have(_INSERTED <= _SHARE, proof.have((1 - 2 * x) * (CEILING - PARTIAL) >= 0))
    proof.have(Eq(_INSERTED, _FLOOR / 2))
    proof.have(_SHARE > 0, proof.have(_FLOOR > 0))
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


def _term(index: Term) -> Term:
    """Of the sum in eq. 20, with the coefficient of eq. 21."""
    return substitute(-cos(theta) / (2 * j + 1) * sin(theta) ** (2 * i) * _FORMS[-1], {i: index})


def _left_over(index: Term) -> Term:
    return substitute((2 * i + 1) / (2 * j + 1) * sin(theta) ** (2 * i + 1) * _FORMS[-1], {i: index})


_CIRCLE = Eq(sin(theta) ** 2, 1 - cos(theta) ** 2)
_TELESCOPES = Move(
    Derivative(_term(i + 1), theta, theta) - (_left_over(i + 1) - _left_over(i)),
    do.doit().subs(conclusion_of(lemma11)).subs(cos(theta) ** 2, 1 - sin(theta) ** 2).expand(force=True).cancel(),
    as_term(0),
)
_AT_ZERO = Eq(primitive(as_term(0)).args[1], substitute(_FORMS[-1], {i: 0}))
_WHOLE_SPHERE = Eq(S(j, 1), 2 * SCALE)
_FROM_ONE = Eq(Sum(summand(i, x), i, 0, j), 1 + PARTIAL)
_PROOF = "Proof of Theorem 10"

THEOREM_10 = [
    states("Theorem 10", thm10, "Equation 19", [S]),
    states(
        _PROOF,
        eq20,
        "Equation 20",
        sympy=[_TELESCOPES],
        note=r"We state the antiderivative by its derivative. SymPy shows that the derivative of term $i + 1$ is "
        r"$F_{i+1} - F_i$, where $F_i = \frac{2i+1}{2j+1} B_{j,i} \sin^{2i+1}\theta$. So the sum telescopes to $F_j$.",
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
                    "It cannot integrate a power whose exponent is a symbol. The line is equation 20 at two ends.",
                    by=_at_the_ends,
                ),
                equals(
                    _CLOSED,
                    do.subs(_AT_ZERO)
                    .replace(1 - (1 - 2 * x) ** 2, 4 * x * (1 - x))
                    .expand_power_base(force=True)
                    .factor_terms(),
                    by=lambda p: [p.use(s_closed_form, j, x)],
                    note=r"SymPy gets $B_{j,i}$ in the last form of equation 21.",
                ),
            )
        ],
        {j: [2, 0], x: [Fraction(1, 5), 1]},
        [j >= 0, x >= 0, x <= 1],
        names={B(j, i): _FORMS[-1]},
    ),
    Passage(
        _PROOF,
        s_closed_form,
        [
            *chain(
                sin(theta) ** (2 * i),
                equals((sin(theta) ** 2) ** i, do, by=lambda p: [p.use("power_mul", sin(theta), 2, i)]),
                equals(
                    (1 - cos(theta) ** 2) ** i,
                    do.subs(sin(theta), sqrt(1 - cos(theta) ** 2)),
                    by=_equal_parts(_CIRCLE),
                ),
                equals(
                    (1 - (1 - 2 * x) ** 2) ** i,
                    do.subs(cos(theta), 1 - 2 * x),
                    by=_equal_parts(Eq(cos(theta), 1 - 2 * x)),
                ),
                equals((4 * x - 4 * x**2) ** i, do.expand(), by=_equal_parts()),
            )
        ],
        {i: [3, 0], x: [Fraction(1, 5), 1], theta: [_PSI]},
        [i >= 0, Eq(cos(theta), 1 - 2 * x)],
        lambda p: [p.use("pythagoras", theta)],
    ),
    Passage(
        _PROOF,
        thm10,
        [
            line(
                Eq(_RATIO, -log(_SHARE)),
                [Move(S(j, x) / S(j, 1), do.subs(_WHOLE_SPHERE).subs(S(j, x), _CLOSED).subs(_FROM_ONE), _SHARE)],
                note='The text that we have adds a stray exponent and an "= 1". SymPy works inside the logarithm.',
            ),
            line(PARTIAL <= CEILING, "It is Lemma 15, whose own lines are in the last section."),
            line(
                _RATIO <= -log(_INSERTED),
                [Move(_SHARE - _INSERTED, do.subs(PARTIAL, CEILING - (CEILING - PARTIAL)).cancel().factor(), _ROOM)],
                _ROOM,
                by=lambda p: [log_inequality(p, _INSERTED <= _SHARE)],
                note="SymPy works inside the logarithm.",
            ),
            line(
                Eq(-log(_INSERTED), -log(_FLOOR / 2)),
                [Move(_INSERTED, do.per(_FLOOR).expand().cancel(), _FLOOR / 2)],
                by=_equal_parts(Eq(_INSERTED, _FLOOR / 2)),
                note="SymPy works inside the logarithm.",
            ),
            line(
                Eq(-log(_FLOOR / 2), -(2 * j + 1) * log(2 * x) + log(2)),
                do.expand_log().subs(log(x), log(2 * x) - log(2)),
                by=lambda _: [logarithms],
            ),
        ],
        POINTS,
        [j >= 1, x > 0, x < HALF],
        _share,
        names={CEILING - PARTIAL: spare},
    ),
    Passage(
        _PROOF,
        thm10,
        [
            line(
                Eq(log(S(j, 1) / S(j, HALF)), -(2 * j + 1) * log(2 * as_term(HALF)) + log(2)),
                do.subs(_WHOLE_SPHERE).subs(conclusion_of(s_closed_form, j, HALF)),
                by=_equator,
            )
        ],
        {j: [2, 0]},
        [j >= 0],
    ),
    Passage(
        _PROOF,
        hemisphere,
        [
            line(
                unfolded(conclusion_of(hemisphere, 2 * j + 1), arc),
                [
                    Move(
                        arc(2 * j + 1, pi / 2),
                        do.transform(theta, pi - theta),
                        Integral(sin(theta) ** (2 * j + 1), theta, pi / 2, pi),
                    )
                ],
                by=lambda p: [p.use(hemisphere, 2 * j + 1)],
                note="SymPy reflects the first half of the range onto the second.",
            )
        ],
        {j: [2, 0]},
        [j >= 0],
    ),
]
PASSAGES = [*THEOREM_9, *THEOREM_10]
