"""The share of the unit sphere that a cap covers, in every dimension."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    And,
    Derivative,
    Eq,
    ForAll,
    Indicator,
    Integral,
    Max,
    acos,
    e,
    floor,
    log,
    pi,
    sin,
    sqrt,
    variables,
)
from pacproofs.kernel.terms import INT, Definition, Operand, Term, as_term, bind
from pacproofs.library.squares import by_squares
from pacproofs.library.trigonometry import arccosine, first_quadrant, reflection
from pacproofs.papers.herbrich_graepel.volume_bound import thm10
from pacproofs.tactics.analysis import antiderivative, falling, integral_slope, rising
from pacproofs.tactics.laws import logarithms
from pacproofs.tactics.proof import Proof

j, k, n, p = variables("j k n p", INT)
phi, theta, t, x, Gamma, delta = variables("phi theta t x Gamma delta")
_m, _d = variables("m d")

arc = Definition("arc", (p, phi), Integral(sin(theta) ** p, theta, 0, phi), r"A_{#1}\left(#2\right)")


def share(p: Operand, angle: Operand) -> Term:
    """The share of the sphere in p + 2 dimensions that lies within an angle of its pole."""
    return arc(p, angle) / arc(p, pi)


def height(Gamma: Operand) -> Term:
    """The height of the cap that a margin gives: 2x, in the notation of Theorem 10."""
    return 1 - sqrt(1 - as_term(Gamma) ** 2)


def rim(Gamma: Operand) -> Term:
    return acos(sqrt(1 - as_term(Gamma) ** 2))


# In one dimension the sphere is two points, and the cap is one of them.
cap = Definition(
    "cap",
    (k, Gamma),
    Indicator(k <= 1) / 2 + Indicator(k >= 2) * share(Max(k - 2, 0), rim(Gamma)),
    r"\operatorname{cap}_{#1}\left(#2\right)",
)
eq13 = Definition(
    "eq13",
    (_m, _d, Gamma, delta),
    2 / _m * (_d * log(1 / height(Gamma)) + log((_m * e) ** 2 / delta)),
    r"\varepsilon_{13}\left(#1, #2, #3, #4\right)",
)
MARGIN = [Gamma > 0, Gamma <= 1]
MARGIN_SAMPLES = [Fraction(3, 5), Fraction(1, 10**12), 1]


def arc_slope(proof: Proof, p: Operand, angle: Term) -> Theorem:
    return integral_slope(proof, arc(p, angle), t, angle + 1)


def empty_arc(proof: Proof, p: Operand) -> Theorem:
    return proof.add(proof.instance("integral_empty", arc(p, t).args[0], 0))


@claim(
    "hg.arc-positive",
    title="A cap has positive area",
    source="our step towards Theorem 6",
    topic="volume",
    statement=ForAll([p, phi], [p >= 0, phi > 0, phi <= pi], arc(p, phi) > 0),
    samples={p: [3, 0], phi: [1, TINY, pi]},
)
def arc_positive(proof: Proof) -> None:
    """The integral starts at 0, and its derivative is a power of a positive sine."""
    empty_arc(proof, p)
    with rising(proof, arc(p, t), t, 0, phi, strict=True) as slope:
        slope.use("sin_positive", t)
        slope.by(arc_slope(slope, p, t))


@claim(
    "hg.hemisphere",
    title="A hemisphere is half of the sphere",
    source="Proof of Theorem 10, last line",
    topic="volume",
    statement=ForAll([p], [p >= 0], Eq(arc(p, pi), 2 * arc(p, pi / 2))),
    samples={p: [3, 0, 8]},
)
def hemisphere(proof: Proof) -> None:
    """Substitute $\\pi - \\theta$ for $\\theta$. The paper needs odd powers only; it holds for all."""
    with antiderivative(proof, arc(p, pi / 2), -arc(p, pi - t), t) as slope:
        arc_slope(slope, p, pi - t)
        slope.by(slope.have(Eq(sin(pi - t), sin(t)), slope.use(reflection, t)))


@claim(
    "hg.cap-dimension",
    title="A cap's share falls as the dimension grows",
    source="our step towards Theorem 6 in even dimensions",
    topic="volume",
    statement=ForAll([p, phi], [p >= 0, phi > 0, phi <= pi / 2], share(p + 1, phi) <= share(p, phi)),
    samples={p: [3, 0], phi: [1, TINY, pi / 2]},
)
def cap_dimension(proof: Proof) -> None:
    """One more dimension multiplies the slice at the angle $\\theta$ by $\\sin\\theta$.

    That factor is at most $\\sin\\phi$ inside the cap, and at least $\\sin\\phi$ between the cap and the equator.
    """
    gap = sin(phi) * arc(p, t) - arc(p + 1, t)
    for monotone, start, end, angles in ((rising, 0, phi, (t, phi)), (falling, phi, pi / 2, (phi, t))):
        with monotone(proof, gap, t, start, end) as slope:
            arc_slope(slope, p, t)
            arc_slope(slope, p + 1, t)
            slope.use("sin_positive", t)
            slope.use(first_quadrant, *angles)
            slope.have(Eq(Derivative(gap, t, t), sin(t) ** p * (sin(phi) - sin(t))))
    with rising(proof, arc(p, t), t, phi, pi / 2) as slope:
        slope.by(arc_slope(slope, p, t))
    inside, outside = arc(p, phi), arc(p, pi / 2) - arc(p, phi)
    for power, angle in ((p, phi), (p, pi), (p + 1, pi)):
        proof.add(proof.instance(arc_positive, power, angle))
    proof.have(Eq(bind(t, gap).at(0), 0), empty_arc(proof, p), empty_arc(proof, p + 1))
    smaller = proof.have(arc(p + 1, phi) <= sin(phi) * inside)
    larger = proof.have(sin(phi) * outside <= arc(p + 1, pi / 2) - arc(p + 1, phi))
    proof.have(outside * (smaller.formula.args[1] - smaller.formula.args[0]) >= 0)
    proof.have(inside * (larger.formula.args[1] - larger.formula.args[0]) >= 0)
    crossed = inside * arc(p + 1, pi) - arc(p + 1, phi) * arc(p, pi)
    proof.have(crossed >= 0, proof.use(hemisphere, p), proof.use(hemisphere, p + 1))
    proof.have(Eq(share(p, phi) - share(p + 1, phi), crossed / (arc(p, pi) * arc(p + 1, pi))))


@claim(
    "hg.cap-rim",
    title="The cap of a margin",
    source="Proof of Theorem 6, eq. 14",
    topic="volume",
    statement=ForAll(
        [Gamma],
        MARGIN,
        And(height(Gamma) > 0, height(Gamma) <= 1, rim(Gamma) > 0, rim(Gamma) <= pi / 2, Eq(sin(rim(Gamma)), Gamma)),
    ),
    samples={Gamma: MARGIN_SAMPLES},
)
def cap_rim(proof: Proof) -> None:
    """The cap is not empty and is at most a hemisphere. The sine of its angle is the margin."""
    root = sqrt(1 - Gamma**2)
    proof.use("sqrt", 1 - Gamma**2)
    proof.have(root < 1, proof.have(root**2 < 1, proof.have(Gamma**2 > 0)))
    angle = proof.use(arccosine, root)
    proof.logic(And(rim(Gamma) > 0, rim(Gamma) <= pi / 2), angle, proof.prove(root < 1), proof.prove(root >= 0))
    by_squares(proof, Eq(sqrt(1 - root**2), Gamma))


def cap_as_share(proof: Proof, k: Term, Gamma: Term) -> Theorem:
    """cap(k, Gamma) as a ratio of integrals, where k >= 2 is known and so is `cap_rim` at Gamma."""
    power = proof.prove(Eq(Max(k - 2, 0), k - 2))
    for angle in (rim(Gamma), pi):
        proof.add(proof.instance(arc_positive, k - 2, angle))
    weighted = Indicator(k <= 1) / 2 + Indicator(k >= 2) * share(k - 2, rim(Gamma))
    plain = share(k - 2, rim(Gamma))
    return proof.restate(Eq(cap(k, Gamma), plain), proof.prove(Eq(weighted, plain)), power)


def cap_of_a_line(proof: Proof, k: Term, Gamma: Term) -> Theorem:
    """cap(k, Gamma) = 1/2, where k <= 1 is known and so is `cap_rim` at Gamma."""
    for angle in (rim(Gamma), pi):
        proof.add(proof.instance(arc_positive, Max(k - 2, 0), angle))
    return proof.have(Eq(cap(k, Gamma), HALF))


@claim(
    "hg.cap-bound",
    title="The bound on a cap's share, in every dimension",
    source="Proof of Theorem 6, with the dimensions that it leaves out",
    topic="volume",
    statement=ForAll([k, Gamma], [k >= 1, *MARGIN], cap(k, Gamma) >= height(Gamma) ** (k - 1) / 2),
    samples={k: [3, 1, 2, 10], Gamma: MARGIN_SAMPLES},
)
def cap_bound(proof: Proof) -> None:
    """For odd $k \\ge 3$ this is Theorem 10, with a factor to spare.

    For even $k$ the share is at least that in $k + 1$ dimensions, where Theorem 10 applies. At $k = 1$ both sides
    are $1/2$.
    """
    proof.use(cap_rim, Gamma)
    h, angle = height(Gamma), rim(Gamma)
    with proof.show(ForAll([j], [j >= 0], h ** (2 * j + 1) / 2 <= share(2 * j + 1, angle))) as odd:
        for end in (angle, pi):
            odd.add(odd.instance(arc_positive, 2 * j + 1, end))
        power = odd.have(h ** (2 * j + 1) > 0).formula.args[1]
        low, high = power / 2, share(2 * j + 1, angle)
        logs = odd.have(log(low) <= log(high), odd.use(thm10, j, h / 2), logarithms)
        odd.logic(odd.goal, logs, odd.instance("log_monotone", low, high))
    half = floor((k - 2) / 2)
    line, higher = proof.cases(k <= 1, k >= 2)
    cap_of_a_line(line, k, Gamma)
    line.by(line.have(Eq(k, 1)))
    cap_as_share(higher, k, Gamma)
    bound = higher.use(odd.result, half)
    even, rest = higher.cases(k - 2 <= 2 * half, k - 2 > 2 * half)
    for case, power in ((even, k - 1), (rest, k - 2)):
        case.restate(h**power / 2 <= share(power, angle), bound, case.have(Eq(2 * half + 1, power)))
    even.use(cap_dimension, k - 2, angle)
    rest.have(h ** (k - 1) <= h ** (k - 2))
