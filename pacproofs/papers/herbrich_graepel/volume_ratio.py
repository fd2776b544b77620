"""Theorem 9, the mass of a cap, and the remark on packing."""

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import (
    And,
    Eq,
    ForAll,
    Implies,
    Indicator,
    Sum,
    Variable,
    acos,
    pi,
    variables,
)
from pacproofs.kernel.terms import INT, REAL, Operand, Term, bind
from pacproofs.library.models import MODEL, ZONAL_MODEL
from pacproofs.library.probability import (
    N,
    averaging,
    fractional,
    j,
    k,
    mean,
    measurable,
    measurable_conditions,
    nu,
    same_event,
    total,
    unit_range,
)
from pacproofs.library.sphere import V, on_sphere, over_sphere, spherical_coordinates, v
from pacproofs.library.trigonometry import arccosine
from pacproofs.library.vectors import EAST, distance, distance_formula, dot, i, is_unit, n, w
from pacproofs.papers.herbrich_graepel.cap import arc, arc_positive, share
from pacproofs.tactics.context import parts
from pacproofs.tactics.proof import Proof

c, gamma, p, phi = variables("c gamma p phi")
CAP_MASS = over_sphere(Indicator(dot(n, w, V) > c))


@claim(
    "hg.cap-mass",
    title="The mass of a cap",
    source="Proof of Theorem 9, eq. 18",
    topic="volume",
    statement=ForAll([w, n, c], [n >= 2, is_unit(w), c >= -1, c < 1], Eq(CAP_MASS, share(n - 2, acos(c)))),
    samples={w: [EAST], n: [5], c: [HALF]},
    model=ZONAL_MODEL,
)
def cap_mass(proof: Proof) -> None:
    """The cap holds the points within the angle $\\arccos c$ of its centre."""
    angle = acos(c)
    rim = parts(proof.use("acos", c))[2]
    proof.logic(angle > 0, proof.have(c < 1), proof.use(arccosine, c))
    general = proof.use(parts(proof.use(spherical_coordinates, w, n, angle))[1])
    proof.use(arc_positive, n - 2, pi)
    proof.by(proof.restate(Eq(CAP_MASS * arc(n - 2, pi), arc(n - 2, angle)), general, rim))


BALL_MASS = over_sphere(Indicator(distance(n, w, V) < gamma**2))


@claim(
    "hg.thm9",
    title="The volume ratio",
    source="Theorem 9, eq. 17",
    topic="volume",
    statement=ForAll(
        [w, n, gamma],
        [n >= 2, is_unit(w), gamma > 0, gamma <= 2],
        Eq(1 / BALL_MASS, arc(n - 2, pi) / arc(n - 2, acos(1 - gamma**2 / 2))),
    ),
    samples={w: [EAST], n: [4], gamma: [1, 2]},
    model=ZONAL_MODEL,
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The theorem allows any $\\gamma > 0$ and any $n$. The arccosine needs $\\gamma \\le 2$, and the integrals "
            "diverge for $n = 1$.",
            "Nothing: Theorem 6 uses $\\gamma \\le \\sqrt{2}$, and we treat $n = 1$ apart.",
        )
    ],
)
def thm9(proof: Proof) -> None:
    """On the unit sphere, $\\|w - v\\|^2 = 2 - 2\\langle w, v\\rangle$. So the ball is a cap, whose mass we know."""
    level = 1 - gamma**2 / 2
    cap = proof.use(cap_mass, w, n, level)
    with same_event(proof, BALL_MASS, cap.formula.args[0], v) as member:
        member.use(on_sphere, n, v)
        member.use(distance_formula, w, V, n)
    proof.use("acos", level)
    proof.logic(acos(level) > 0, proof.have(level < 1), proof.use(arccosine, level))
    for angle in (acos(level), pi):
        proof.use(arc_positive, n - 2, angle)
    mass = proof.have(Eq(BALL_MASS, cap.formula.args[1]))
    proof.by(mass)


C = Variable("Q", total(INT, REAL, REAL))  # the indicator of each classifier's set
EACH = [k >= 1, k <= N]


@claim(
    "hg.packing",
    title="The packing remark",
    source="Section VI",
    topic="margin-bound",
    statement=ForAll(
        [C, nu, N, p],
        [
            N >= 0,
            ForAll([k, v], [], And(C(k, v) >= 0, C(k, v) <= 1)),
            ForAll([k], EACH, measurable(nu, v, C(k, v))),
            ForAll([v], [], Sum(C(k, v), k, 1, N) <= 1),
            ForAll([k], EACH, mean(nu, v, C(k, v)) >= p),
        ],
        N * p <= 1,
    ),
    samples={
        C: [bind(k, bind(v, value)) for value in (Indicator(Eq(k, v + 1)), Indicator(Eq(k, 1)))],
        nu: [HALF],
        N: [0, 2],
        p: [HALF],
        k: [1, 2, 3],
        v: [0, 1],
    },
    witness=measurable_conditions,
    model=MODEL,
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The remark takes the sets $Q(w_i)$ to be disjoint. They are if the $w_i$ label the sample differently, "
            "but not in general, so we make that an assumption.",
            "No result of the paper rests on the remark.",
        )
    ],
)
def packing(proof: Proof) -> None:
    """If $N$ sets are disjoint and each has mass at least $p$, then $Np \\le 1$, because masses add up."""
    _, ranges, _, disjoint, heavy = parts(proof.premise)

    def union(last: Operand) -> Term:
        return Sum(C(k, v), k, 1, last)

    with (
        proof.show(ForAll([v, i, j], [i >= 0, i <= j], union(i) <= union(j))) as growing,
        growing.induction(j, i) as induction,
    ):
        induction.step.by(induction.hypothesis, induction.step.use(ranges, j + 1, v))
    with (
        proof.show(ForAll([j], [j >= 0, j <= N], fractional(v, union(j)))) as bounded,
        bounded.show(bounded.goal) as each,
    ):
        each.use(growing.result, v, j, N)
        each.use(disjoint, v)
        each.have(union(j) >= 0, each.use(growing.result, v, 0, j))
    with proof.induction(j, 0, Implies(j <= N, j * p <= mean(nu, v, union(j)))) as induction:
        base, step = induction.base, induction.step
        base.add(unit_range(base, mean(nu, v, union(0))))
        step.use(induction.hypothesis)
        step.use(heavy, j + 1)
        for last in (j, j + 1):
            step.use(bounded.result, last)
        with averaging(step, nu, v, 0, (1, union(j + 1)), (-1, union(j)), (-1, C(j + 1, v))):
            pass
    proof.use(proof.instance(induction.theorem, N))
    proof.use(bounded.result, N)
    proof.add(unit_range(proof, mean(nu, v, union(N))))
