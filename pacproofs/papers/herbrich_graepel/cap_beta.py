"""The volume ratio of eq. 17 as an incomplete beta function."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, ForAll, Integral, Variable, acos, cos, pi, sin, sqrt
from pacproofs.kernel.terms import Definition, Operand, Term, as_term
from pacproofs.library.squares import by_squares
from pacproofs.library.trigonometry import arccosine
from pacproofs.papers.herbrich_graepel.cap import arc, arc_positive, arc_slope, empty_arc, n, t, x
from pacproofs.tactics.analysis import antiderivative
from pacproofs.tactics.proof import Proof

gamma = Variable("gamma")
_HALVES = r"\left(\frac{#1 - 1}{2}, \frac{#1 - 1}{2}\right)"

# The integrand is (t(1 - t))^(a - 1) with a = (n - 1)/2, written so that it has a value at 0 when a = 1.
beta = Definition("beta", (n, x), Integral(sqrt(t * (1 - t)) ** (n - 3), t, 0, x), r"\mathrm{B}_{#2}" + _HALVES)
regularised = Definition("I", (n, x), beta(n, x) / beta(n, 1), "I_{#2}" + _HALVES)


def psi(x: Operand) -> Term:
    return acos(1 - 2 * as_term(x))


def angle_of(proof: Proof, x: Operand, angle: Operand) -> Theorem:
    """psi(x) = angle, where the cosine of the angle is evidently 1 - 2x."""
    cosine = proof.prove(Eq(cos(angle), psi(x).args[0]))
    return proof.restate(Eq(psi(x), angle), proof.instance("acos_cos", angle), cosine)


@claim(
    "hg.arc-beta",
    title="The integral of a power of the sine is a beta integral",
    source="our step towards the closed form of eq. 17",
    topic="volume",
    statement=ForAll(
        [n, x], [n >= 3, x > 0, x <= 1], And(Eq(arc(n - 2, psi(x)), 2 ** (n - 2) * beta(n, x)), beta(n, x) > 0)
    ),
    samples={n: [4, 3], x: [Fraction(1, 5), TINY, 1]},
)
def arc_beta(proof: Proof) -> None:
    """Substitute $\\cos\\theta = 1 - 2t$.

    Then $\\sin\\theta = 2\\sqrt{t(1-t)}$ and $\\sin\\theta\\,d\\theta = 2\\,dt$.
    """
    root, primitive = sqrt(t * (1 - t)), arc(n - 2, psi(t)) / 2 ** (n - 2)
    with antiderivative(proof, beta(n, x), primitive, t) as slope:
        slope.logic(psi(t) > 0, slope.use(arccosine, 1 - 2 * t), slope.prove(1 - 2 * t < 1))
        width = by_squares(slope, Eq(sqrt(1 - (1 - 2 * t) ** 2), 2 * root))
        sine = slope.have(Eq(sin(psi(t)), 2 * root))
        arc_slope(slope, n - 2, psi(t))
        slope.by(sine, width)
    start = proof.restate(Eq(arc(n - 2, psi(0)), 0), empty_arc(proof, n - 2), angle_of(proof, 0, 0))
    proof.logic(psi(x) > 0, proof.use(arccosine, 1 - 2 * x), proof.prove(1 - 2 * x < 1))
    proof.use("acos", 1 - 2 * x)
    proof.use(arc_positive, n - 2, psi(x))
    proof.have(beta(n, x) > 0, slope.result, start)


@claim(
    "hg.cap-beta",
    title="The volume ratio in closed form",
    source="our closed form of eq. 17",
    topic="volume",
    statement=ForAll(
        [n, gamma],
        [n >= 3, gamma > 0, gamma <= 2],
        Eq(arc(n - 2, pi) / arc(n - 2, acos(1 - gamma**2 / 2)), 1 / regularised(n, gamma**2 / 4)),
    ),
    samples={n: [10, 3], gamma: [HALF, TINY, 2]},
)
def cap_beta(proof: Proof) -> None:
    """Both integrals are the same multiple of a beta integral. So a cap's share is $I_x(a, a)$, the regularised
    incomplete beta function, with $a = (n-1)/2$ and $x = \\gamma^2/4$.
    """
    part, whole = beta_forms(proof, n, gamma**2 / 4)
    proof.by(part, whole)


def beta_forms(proof: Proof, n: Term, x: Operand) -> tuple[Theorem, Theorem]:
    """The arcs up to psi(x) and up to pi, as beta integrals."""
    part, whole = (proof.facts[proof.use(arc_beta, n, end).formula.args[0]] for end in (x, 1))
    return part, proof.restate(Eq(arc(n - 2, pi), whole.formula.args[1]), whole, angle_of(proof, 1, pi))
