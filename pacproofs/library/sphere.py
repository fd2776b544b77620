"""The uniform measure on the unit sphere. Each property of it that a proof uses is a cited claim here."""

from fractions import Fraction

from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import (
    And,
    Eq,
    ForAll,
    Implies,
    Indicator,
    Integral,
    Variable,
    cos,
    pi,
    sin,
    variables,
)
from pacproofs.kernel.terms import REAL, Operand, Term, bind
from pacproofs.library.measures import cited, fractional, mean, measurable, point, sphere, total
from pacproofs.library.models import ZONAL_MODEL
from pacproofs.library.vectors import (
    EAST,
    B,
    a,
    coordinates,
    d,
    dot,
    i,
    is_unit,
    k,
    mirror,
    n,
    orthonormal,
    pair,
    u,
    w,
    x,
)
from pacproofs.notation.layout import VECTOR

v, theta, phi = variables("v theta phi")
H = Variable("H", total(VECTOR, REAL))
V = point(n, v)

ON_THE_CIRCLE: dict[Term, list[Operand]] = {v: [Fraction(1, 4), 4], u: [pair(1, HALF), pair(-1, 2)]}
FIRST_QUADRANT = bind(u, Indicator(And(u(1) > 0, u(2) > 0)))


def over_sphere(value: Operand, dimension: Term = n) -> Term:
    return mean(sphere(dimension), v, value)


def measurable_on_sphere(value: Operand, dimension: Term = n) -> Term:
    return measurable(sphere(dimension), v, value)


on_sphere = cited(
    id="fact.sphere",
    title="The sphere's points have unit length",
    idea="This fixes the notation: $\\sigma_n$ is the uniform measure on the unit sphere in $n$ dimensions, and "
    "$\\mathbf{v}$ is the point of the sphere that the outcome $v$ names.",
    statement=ForAll([n, v], [n >= 1], is_unit(V)),
    samples={n: [2, 5], v: [1]},
)

reflection_invariance = cited(
    id="fact.reflection-invariance",
    title="The uniform measure is invariant under reflections",
    idea="It is invariant under every orthogonal map. We need only the reflection in a line through the origin.",
    statement=ForAll(
        [H, w, n],
        [n >= 1, is_unit(w), fractional(u, H(u)), measurable_on_sphere(H(V))],
        And(measurable_on_sphere(H(mirror(n, w, V))), Eq(over_sphere(H(mirror(n, w, V))), over_sphere(H(V)))),
    ),
    samples=ON_THE_CIRCLE | {H: [FIRST_QUADRANT], w: [EAST], n: [2]},
)

WITHIN = over_sphere(Indicator(dot(n, w, V) > cos(phi)))
_DENSITY = sin(theta) ** (n - 2)
spherical_coordinates = cited(
    id="fact.spherical-coordinates",
    title="The surface measure in spherical coordinates",
    idea="The angle between a uniform point and a fixed direction has a density proportional to $\\sin^{n-2}$. "
    "In one dimension the sphere is two points.",
    statement=ForAll(
        [w, n, phi],
        [n >= 1, is_unit(w), phi > 0, phi <= pi],
        And(
            Implies(Eq(n, 1), Eq(WITHIN, HALF)),
            Implies(n >= 2, Eq(WITHIN * Integral(_DENSITY, theta, 0, pi), Integral(_DENSITY, theta, 0, phi))),
        ),
    ),
    samples={w: [EAST], n: [1, 4], phi: [pi / 3, 5 * pi / 6]},
    model=ZONAL_MODEL,
)

SAME_DIRECTION = ForAll([i], [i >= 1, i <= d], Eq(x(i), a * u(i)))
projection = cited(
    id="fact.projection",
    title="The projection of a uniform point has a uniform direction",
    idea="By rotation invariance, the direction of a uniform point's projection on a subspace is uniform on that "
    "subspace's sphere. Here $H$ is any function of that direction.",
    statement=ForAll(
        [H, B, n, d],
        [
            d >= 1,
            d <= n,
            orthonormal(n, d, B),
            fractional(u, H(u)),
            measurable_on_sphere(H(point(d, v)), d),
            ForAll([u, x, a], [a > 0, SAME_DIRECTION], Eq(H(x), H(u))),
        ],
        Eq(over_sphere(H(coordinates(n, B, V))), over_sphere(H(point(d, v)), d)),
    ),
    samples=ON_THE_CIRCLE
    | {H: [FIRST_QUADRANT], B: [bind(k, pair(2 - k, 1 - k))], n: [3], d: [2], x: [pair(2, 1)], a: [2]},
)
