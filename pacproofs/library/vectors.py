"""Vectors of any dimension n, and their inner product."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pacproofs.claims import Claim, claim
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, Exists, ForAll, Indicator, Min, Sum, sqrt, variables
from pacproofs.kernel.terms import INT, Arrow, Definition, Operand, Term, bind
from pacproofs.notation.layout import VECTOR
from pacproofs.tactics.context import Context
from pacproofs.tactics.proof import Proof

MATRIX = Arrow(INT, VECTOR, total=True)  # a vector for each row
d, i, k, l, m, n = variables("d i k l m n", INT)  # noqa: E741
a, b, c = variables("a b c")
u, v, w, x = variables("u v w x", VECTOR)
B, X = variables("B X", MATRIX)

dot = Definition("dot", (n, u, v), Sum(u(i) * v(i), i, 1, n), r"\langle #2, #3 \rangle_{#1}")
norm = Definition("norm", (n, x), sqrt(dot(n, x, x)), r"\lVert #2 \rVert_{#1}")
pair = Definition("pair", (a, b), bind(i, a * Indicator(Eq(i, 1)) + b * Indicator(Eq(i, 2))), r"\left(#1, #2\right)")
coordinates = Definition("coordinates", (n, B, x), bind(l, dot(n, B(l), x)), r"\left[#3\right]_{#2, #1}")
orthonormal = Definition(
    "orthonormal",
    (n, d, B),
    ForAll([k], [k >= 1, k <= d], ForAll([l], [l >= 1, l <= d], Eq(dot(n, B(k), B(l)), Indicator(Eq(k, l))))),
    r"#3 \text{ has } #2 \text{ orthonormal rows in } \mathbb{R}^{#1}",
)
# Parseval's identity, which holds just for the vectors in the span.
spans = Definition(
    "spans",
    (n, d, B, x),
    ForAll([v], [], Eq(dot(n, x, v), dot(d, coordinates(n, B, x), coordinates(n, B, v)))),
    r"#4 \text{ lies in the span of } #2 \text{ rows of } #3 \text{ in } \mathbb{R}^{#1}",
)


def is_unit(vector: Term, dimension: Term = n) -> Term:
    return Eq(dot(dimension, vector, vector), 1)


def direction(t: Fraction) -> Term:
    """The rational unit vector in the plane whose half-angle has the tangent t."""
    return pair((1 - t**2) / (1 + t**2), 2 * t / (1 + t**2))


EAST, NORTH, WEST = pair(1, 0), pair(0, 1), pair(-1, 0)
VECTOR_SAMPLES = [pair(3, -4), bind(i, i * i - 3)]


@claim(
    "fact.bilinear",
    title="The inner product is linear",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [u, v, w, x, n, a, b],
        [ForAll([i], [i >= 1, i <= n], Eq(w(i), a * u(i) + b * v(i)))],
        Eq(dot(n, w, x), a * dot(n, u, x) + b * dot(n, v, x)),
    ),
    samples={u: [EAST], v: [NORTH], w: [pair(3, -4)], x: VECTOR_SAMPLES, n: [2, 0, 5], a: [3], b: [-4]},
)
def bilinear(proof: Proof) -> None:
    """Sums are linear."""
    first, second = u(i) * x(i), v(i) * x(i)
    proof.use("sum_equal", bind(i, w(i) * x(i)), bind(i, a * first + b * second), 1, n, by=[proof.premise])
    proof.use("sum_add", bind(i, a * first), bind(i, b * second), 1, n)
    proof.use("sum_scale", bind(i, first), 1, n, a)
    proof.use("sum_scale", bind(i, second), 1, n, b)


distance = Definition("distance2", (n, w, u), Sum((w(i) - u(i)) ** 2, i, 1, n), r"\lVert #2 - #3 \rVert_{#1}^2")
# The reflection u -> 2<u, w> w - u in the line through w. Entries past the dimension are left alone.
mirror = Definition(
    "mirror",
    (n, w, u),
    bind(i, u(i) + Indicator(i <= n) * Indicator(i >= 1) * 2 * (dot(n, u, w) * w(i) - u(i))),
    r"M^{#1}_{#2} #3",
)


@claim(
    "fact.distance",
    title="Distance by inner products",
    source="textbook",
    topic="textbook",
    statement=ForAll([w, u, n], [n >= 0], Eq(distance(n, w, u), dot(n, w, w) - 2 * dot(n, w, u) + dot(n, u, u))),
    samples={w: VECTOR_SAMPLES[:1], u: VECTOR_SAMPLES[1:], n: [3, 0]},
)
def distance_formula(proof: Proof) -> None:
    """Induction on the dimension."""
    with proof.induction(n, 0) as induction:
        induction.step.by(induction.hypothesis)


@claim(
    "fact.mirror",
    title="Reflection in a line",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [w, u, x, n],
        [is_unit(w)],
        And(
            Eq(dot(n, mirror(n, w, u), x), 2 * dot(n, u, w) * dot(n, w, x) - dot(n, u, x)),
            Eq(dot(n, mirror(n, w, u), mirror(n, w, u)), dot(n, u, u)),
        ),
    ),
    samples={w: [direction(Fraction(1, 3))], u: VECTOR_SAMPLES[1:], x: VECTOR_SAMPLES[:1], n: [2, 3]},
)
def mirror_formula(proof: Proof) -> None:
    """The reflection is linear, and it keeps lengths."""
    image = mirror(n, w, u)
    proof.by(
        *(proof.use(bilinear, w, u, image, other, n, 2 * dot(n, u, w), -1) for other in (x, image, w, u)), proof.premise
    )


def squared_length(product: Callable[[Term, Term], Term], *terms: tuple[Operand, Term]) -> Term:
    """The squared length of a linear combination of vectors, multiplied out."""
    parts = [
        p**2 * product(s, s) if first == second else 2 * p * q * product(s, t)
        for first, (p, s) in enumerate(terms)
        for second, (q, t) in enumerate(terms)
        if first <= second
    ]
    return sum(parts[1:], parts[0])


@claim(
    "fact.gram",
    title="Gram matrices are positive semi-definite",
    source="textbook",
    topic="textbook",
    statement=ForAll([u, v, w, n, a, b, c], [n >= 0], squared_length(partial(dot, n), (a, u), (b, v), (c, w)) >= 0),
    samples={u: VECTOR_SAMPLES, v: VECTOR_SAMPLES[:1], w: [NORTH], n: [2, 0, 5], a: [1], b: [-1], c: [0]},
)
def gram(proof: Proof) -> None:
    """This is the squared length of $au + bv + cw$. Each further dimension adds a square to it."""
    with proof.induction(n, 0) as induction:
        induction.step.by(
            induction.hypothesis, induction.step.use("square", a * u(n + 1) + b * v(n + 1) + c * w(n + 1))
        )


def length_is_nonnegative(proof: Context, n: Term, *terms: tuple[Operand, Term]) -> Theorem:
    """`gram` for a combination of up to three vectors."""
    padded = [*terms, *[(0, terms[0][1])] * (3 - len(terms))]
    return proof.add(proof.instance(gram, *(vector for _, vector in padded), n, *(weight for weight, _ in padded)))


def frame_for(rows: Term) -> Term:
    """B has that many orthonormal rows, and their span holds w and the first m rows of X."""
    return And(orthonormal(n, rows, B), spans(n, rows, B, w), ForAll([k], [k >= 1, k <= m], spans(n, rows, B, X(k))))


basis = Claim(
    id="fact.basis",
    title="Orthonormal bases",
    source="textbook (Gram and Schmidt)",
    topic="textbook",
    idea="Any $m + 1$ vectors in $n$ dimensions lie in the span of $\\min(n, m + 1)$ orthonormal vectors.",
    statement=ForAll(
        [w, X, n, m],
        [n >= 1, m >= 0],
        Exists(B, frame_for(Min(n, m + 1))),
    ),
    samples={
        w: [pair(3, -4)],
        X: [bind(k, pair(k, 1))],
        n: [1, 3],
        m: [1],
        B: [bind(k, bind(i, Indicator(Eq(i, k))))],
        v: VECTOR_SAMPLES[1:],
    },
)
