"""Facts about the sine and the cosine, proved here from the axioms."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import TINY
from pacproofs.kernel import rules
from pacproofs.kernel.syntax import And, Eq, ForAll, Implies, acos, cos, pi, sin, sqrt, variables
from pacproofs.library.squares import by_squares
from pacproofs.tactics.analysis import rising
from pacproofs.tactics.proof import Proof

a, b, t, x = variables("a b t x")


@claim(
    "fact.reflection",
    title="The sine is symmetric about a right angle",
    source="textbook",
    topic="textbook",
    statement=ForAll([x], [], And(Eq(sin(pi - x), sin(x)), Eq(sin(x + pi / 2), cos(x)))),
    samples={x: [1, -4]},
)
def reflection(proof: Proof) -> None:
    """Use the addition formulas at the angles $\\pi - x$ and $x$, whose sum is $\\pi$."""
    other = pi - x
    proof.add(rules.axiom("right_angles"))
    proof.use("sin_add", other, x)
    proof.use("cos_add", other, x)
    sine = proof.have(Eq(sin(other) * cos(x) + cos(other) * sin(x), 0))
    cosine = proof.have(Eq(sin(other) * sin(x) - cos(other) * cos(x), 1))
    circle = proof.use("pythagoras", x)
    proof.add(rules.certificate(proof.goal.args[0], [(cos(x), [sine]), (sin(x), [cosine]), (-sin(other), [circle])]))
    proof.have(proof.goal.args[1], proof.use("sin_add", x, pi / 2))


@claim(
    "fact.first-quadrant",
    title="The sine rises up to a right angle",
    source="textbook",
    topic="textbook",
    statement=ForAll([a, b], [a >= 0, a <= b, b <= pi / 2], sin(a) <= sin(b)),
    samples={a: [1, 0], b: [a, a + TINY, pi / 2]},
)
def first_quadrant(proof: Proof) -> None:
    """Its derivative is $\\cos t = \\sin(t + \\pi/2)$, which is not negative."""
    with rising(proof, sin(t), t, a, b) as slope:
        slope.use(reflection, t)
        slope.use("sin_nonnegative", t + pi / 2)


@claim(
    "fact.acos",
    title="The angle with a given cosine",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [x],
        [x >= -1, x <= 1],
        And(Eq(sin(acos(x)), sqrt(1 - x**2)), Implies(x < 1, acos(x) > 0), Implies(x >= 0, acos(x) <= pi / 2)),
    ),
    samples={x: [Fraction(3, 5), 0, Fraction(-1, 2), 1]},
)
def arccosine(proof: Proof) -> None:
    """The angle lies between 0 and $\\pi$, where the sine is not negative and the cosine changes sign at $\\pi/2$."""
    angle = acos(x)
    sine, positive, acute = proof.goal.args
    proof.use("acos", x)
    proof.use("sin_nonnegative", angle)
    by_squares(proof, sine, proof.use("pythagoras", angle))
    with proof.show(positive) as inner:
        zero, _ = inner.cases(Eq(angle, 0), angle > 0)
        zero.have(Eq(cos(angle), 1), zero.premise)
    with proof.show(acute) as inner:
        obtuse, _ = inner.cases(angle > pi / 2, angle <= pi / 2)
        obtuse.use("sin_positive", angle - pi / 2)
        obtuse.have(cos(angle) < 0, obtuse.use("cos_add", angle - pi / 2, pi / 2))
