"""Section II and Section V-A: the remarks on lengths, weight vectors and margins."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import And, Eq, ForAll, Iff, Implies, Ne, cos, sin, variables
from pacproofs.kernel.terms import Definition, Term, as_term, bind, make
from pacproofs.library.squares import by_squares
from pacproofs.library.vectors import (
    EAST,
    a,
    b,
    bilinear,
    direction,
    distance,
    distance_formula,
    dot,
    i,
    is_unit,
    length_is_nonnegative,
    n,
    norm,
    pair,
    v,
    w,
    x,
)
from pacproofs.tactics.context import parts
from pacproofs.tactics.order import opposite
from pacproofs.tactics.proof import Proof

TWO = as_term(2)
lambda1, lambda2, theta, y = variables("lambda1 lambda2 theta y")
scaled = Definition("scaled", (a, x), bind(i, a * x(i)), r"#1 \, #2")


def _cosine(first: Term, second: Term) -> Term:
    return dot(n, first, second) / (norm(n, first) * norm(n, second))


@claim(
    "hg.rescaling",
    title="Labels and normalised margins do not depend on lengths",
    source="Section II, after eq. 2, and Section III, after eq. 12",
    topic="geometry",
    statement=ForAll(
        [w, x, n, a, b],
        [a > 0, b > 0, norm(n, w) > 0, norm(n, x) > 0],
        And(
            Iff(dot(n, scaled(a, w), x) > 0, dot(n, w, x) > 0),
            Iff(dot(n, scaled(a, w), x) < 0, dot(n, w, x) < 0),
            Eq(_cosine(scaled(a, w), scaled(b, x)), _cosine(w, x)),
        ),
    ),
    samples={w: [pair(3, 4)], x: [pair(0, 2), pair(-1, 0)], n: [2], a: [3], b: [2, TINY]},
)
def rescaling(proof: Proof) -> None:
    """Inner products and lengths scale by the same positive factors."""
    long_w, long_x = scaled(a, w), scaled(b, x)
    products = [proof.use(bilinear, w, w, long_w, other, n, a, 0) for other in (x, w, long_w, long_x)]
    products += [proof.use(bilinear, x, x, long_x, other, n, b, 0) for other in (w, x, long_x)]
    for part in proof.goal.args[:2]:
        for first, second in (part.args, part.args[::-1]):
            with proof.show(Implies(first, second)) as half:
                half.have(make("lt", tuple(a * side if side.op == "sum" else side for side in part.args[1].args)))
    lengths = []
    for factor, vector, long in ((a, w, long_w), (b, x, long_x)):
        proof.have(Eq(dot(n, long, long), (factor * norm(n, vector)) ** 2), *products)
        proof.have(dot(n, long, long) >= 0, proof.have((factor * norm(n, vector)) ** 2 >= 0))
        proof.have(factor * norm(n, vector) > 0)
        lengths.append(by_squares(proof, Eq(norm(n, long), factor * norm(n, vector))))
    proof.have(proof.goal.args[2], *lengths, *products)


ALONG_THE_AXIS = ForAll([a], [], Iff(dot(2, w, pair(a, 0)) > 0, dot(2, v, pair(a, 0)) > 0))


@claim(
    "hg.one-to-one",
    title="Unit vectors and classifiers are one to one, for any features",
    source="Section II, after eq. 2",
    topic="geometry",
    statement=ForAll([w, v], [is_unit(w, TWO), is_unit(v, TWO), ALONG_THE_AXIS], Eq(distance(2, w, v), 0)),
    counterexample={w: EAST, v: direction(HALF)},
    samples={a: [-1, 0, 2]},
    repair="hg.one-to-one-repaired",
    errata=[
        Erratum(
            ErratumKind.READING,
            "The authors fix $\\|w\\| = 1$ to remove the scale of $w$, which it does. Read as a claim for every "
            'feature map, "one to one" says more, and fails if the features all lie on one axis of the plane.',
            "Nothing: the prior is on weight vectors, and no proof uses the correspondence.",
        )
    ],
)
def one_to_one(proof: Proof) -> None:
    """If every feature vector is $(a, 0)$, then $(1, 0)$ and $(3/5, 4/5)$ give every input the same label."""
    with proof.show(proof.goal.args[0].args[2]) as each:
        first, second = (side.args[1] for side in each.goal.args)
        each.have(And(Eq(first, a), Eq(second, 3 * a / 5)))


@claim(
    "hg.one-to-one-repaired",
    title="Unit vectors that label every vector alike are equal",
    source="Section II, made exact",
    topic="geometry",
    statement=ForAll(
        [w, v, n],
        [n >= 1, is_unit(w), is_unit(v), ForAll([x], [], Iff(dot(n, w, x) > 0, dot(n, v, x) > 0))],
        Eq(distance(n, w, v), 0),
    ),
    samples={w: [EAST], v: [EAST, direction(HALF)], n: [2], x: [pair(1, -1), EAST]},
)
def one_to_one_repaired(proof: Proof) -> None:
    """If $w \\ne v$, they disagree on $x = w - v$. So the claim holds if the features take every direction."""
    difference = bind(i, w(i) - v(i))
    alike = proof.use(parts(proof.premise)[3], difference)
    for other in (w, v):
        proof.use(bilinear, w, v, difference, other, n, 1, -1)
    proof.use(distance_formula, w, v, n)
    length_is_nonnegative(proof, n, (1, w), (-1, v))
    positive, _ = proof.cases(alike.formula.args[0], opposite(alike.formula.args[0]))
    positive.logic(alike.formula.args[1], positive.premise, alike)


ON_THE_ELLIPSE = pair(lambda1 * cos(theta), lambda2 * sin(theta))
TEACHER, PUPIL = dot(2, EAST, ON_THE_ELLIPSE), dot(2, w, ON_THE_ELLIPSE)


@claim(
    "hg.ellipse",
    title="Errors and margins on the ellipse",
    source="Section V-A, around eq. 15",
    topic="geometry",
    statement=ForAll(
        [w, lambda1, lambda2, theta, y],
        [is_unit(w, TWO), lambda2 >= 0, lambda2 <= lambda1, Eq(y**2, 1)],
        And(
            y * PUPIL <= lambda1,
            Implies(And(y * TEACHER > 0, Ne(PUPIL, 0)), Iff(y * PUPIL < 0, TEACHER * PUPIL < 0)),
        ),
    ),
    samples={w: [EAST, direction(Fraction(-3, 4))], lambda1: [2], lambda2: [1], theta: [0, 1], y: [1]},
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The text says that the margin is always less than $\\lambda_1$. That takes $\\lambda_2 \\le \\lambda_1$, "
            "which it does not state, and equality is possible.",
            "Nothing: the remark only contrasts the plain margin with the normalised one.",
        )
    ],
)
def ellipse(proof: Proof) -> None:
    """No point of the ellipse is longer than $\\lambda_1$, so no margin exceeds that.

    Where neither score is 0, $w$ errs just on the cone in which its score and the teacher's have opposite signs.
    """
    sign, unit = proof.have(Eq(y**2, 1)), proof.have(is_unit(w, TWO))
    length = dot(2, ON_THE_ELLIPSE, ON_THE_ELLIPSE)
    spare = proof.have((lambda1 - lambda2) * (lambda1 + lambda2) * sin(theta) ** 2 >= 0)
    proof.have(length <= lambda1**2, spare, proof.use("pythagoras", theta))
    named = proof.let(a, y * PUPIL)
    score = proof.have(Eq(PUPIL, y * a), named, sign)
    proof.have(a**2 <= length, length_is_nonnegative(proof, TWO, (y * a, w), (-1, ON_THE_ELLIPSE)), score, unit, sign)
    with proof.show(a <= lambda1) as bounded:
        positive, _ = bounded.cases(a >= 0, a < 0)
        by_squares(positive, a <= lambda1)
    with proof.show(proof.goal.args[1]) as cone:
        product = cone.have(Eq(TEACHER * PUPIL, (y * TEACHER) * (y * PUPIL)), sign)
        teacher = cone.let(b, y * TEACHER)
        cone.restate(Eq(TEACHER * PUPIL, b * a), product, teacher, named)
        for first, second in (cone.goal.args, cone.goal.args[::-1]):
            with cone.show(Implies(first, second)) as half:
                half.have(And(b * a < 0, a < 0))
