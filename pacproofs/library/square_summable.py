"""The space l² of sequences whose squares have a finite sum. Its inner product is the limit of the finite ones."""

from functools import partial

from pacproofs.claims import claim
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Defined, Eq, ForAll, Limit, Series, Sum, exp, sqrt, variables
from pacproofs.kernel.terms import Definition, Term, bind
from pacproofs.library.vectors import EAST, a, b, c, dot, gram, i, k, n, pair, squared_length, u, v, w, x
from pacproofs.tactics.limits import limit
from pacproofs.tactics.proof import Proof

inner = Definition("inner", (u, v), Series(u(i) * v(i), i, 1), r"\langle #1, #2 \rangle")
length = Definition("length", (x,), sqrt(inner(x, x)), r"\lVert #1 \rVert")
tail = Definition("tail", (k, u, v), inner(u, v) - dot(k, u, v), r"\langle #2, #3 \rangle_{> #1}")
in_l2 = Definition("in_l2", (x,), Defined(inner(x, x)), r"#1 \in \ell^2")

p, q, r = variables("p q r")
DECAYING = bind(i, exp(-i))


@claim(
    "fact.finite-vectors",
    title="Every finite dimension lies in ℓ²",
    source="textbook",
    topic="textbook",
    statement=ForAll([u, v, k], [k >= 0, ForAll([i], [i > k], Eq(u(i), 0))], Eq(inner(u, v), dot(k, u, v))),
    samples={u: [pair(3, -4)], v: [EAST, DECAYING], k: [2, 3], i: [3, 4, 9]},
)
def finite_vectors(proof: Proof) -> None:
    """The partial sums stay the same from the last entry on."""
    whole = dot(k, u, v)
    with proof.induction(n, k, Eq(dot(n, u, v), whole)) as induction:
        step = induction.step
        step.by(induction.hypothesis, step.use(step.have(proof.premise.formula.args[1]), n + 1))
    _sums_to(proof, bind(i, u(i) * v(i)), limit(proof, whole, n), k, induction.theorem)


def _sums_to(proof: Proof, terms: Term, known: Theorem, start: Term | int, same: Theorem) -> Theorem:
    """A series has the `known` limit of a sequence that its partial sums equal, by `same`, from `start` on."""
    sequence, value, sums = known.formula.args[0].args[0], known.formula.args[1], Sum(terms(i), i, 1, n)
    with proof.show(ForAll([n], [start <= n], And(sequence(n) <= sums, sums <= sequence(n)))) as each:
        each.use(same, n)
    squeezed = proof.use("squeeze", sequence, bind(n, sums), sequence, start, value, by=[known, each.result])
    return proof.logic(Eq(Series(terms(i), i, 1), value), squeezed, proof.instance("series", terms, 1, value))


def as_limit(proof: Proof, first: Term, second: Term) -> Theorem:
    whole = inner(first, second)
    meaning = proof.instance("series", bind(i, first(i) * second(i)), 1, whole)
    return proof.logic(Eq(Limit(dot(n, first, second), n), whole), meaning, proof.prove(Eq(whole, whole)))


def witness_in_the_plane(proof: Proof, *vectors: Term) -> None:
    """For a witness: the inner products of some vectors with two entries."""
    for first in vectors:
        for second in vectors:
            proof.use(finite_vectors, first, second, 2)


@claim(
    "fact.inner-product",
    title="The inner product in ℓ² converges",
    source="textbook",
    topic="textbook",
    statement=ForAll([u, v], [in_l2(u), in_l2(v)], And(Defined(inner(u, v)), inner(u, u) >= 0)),
    samples={u: [EAST, DECAYING], v: [EAST, DECAYING]},
    witness=lambda proof: witness_in_the_plane(proof, EAST),
)
def inner_product(proof: Proof) -> None:
    """Compare the series with that of $u_i^2 + v_i^2$."""
    own, squares = as_limit(proof, u, u), bind(i, u(i) * u(i) + v(i) * v(i))
    as_limit(proof, v, v)
    with proof.show(ForAll([n], [], Eq(Sum(squares(i), i, 1, n), dot(n, u, u) + dot(n, v, v)))) as same:
        same.use("sum_add", bind(i, u(i) * u(i)), bind(i, v(i) * v(i)), 1, n)
    _sums_to(proof, squares, limit(proof, dot(n, u, u) + dot(n, v, v), n), 1, same.result)
    with proof.show(ForAll([i], [1 <= i], And(-squares(i) <= u(i) * v(i), u(i) * v(i) <= squares(i)))) as small:
        for value in (u(i) + v(i), u(i) - v(i)):
            small.use("square", value)
    proof.use("series_comparison", bind(i, u(i) * v(i)), squares, 1, 1, by=[small.result])
    with proof.show(ForAll([n], [1 <= n], 0 <= dot(n, u, u))) as signs:
        signs.use(gram, u, u, u, n, 1, 0, 0)
    _not_negative(proof, own, signs.result)


def _not_negative(proof: Proof, known: Theorem, signs: Theorem) -> Theorem:
    sequence, value = known.formula.args[0].args[0], known.formula.args[1]
    zero = proof.specialized("limit_constant", 0)
    return proof.use("limit_monotone", bind(n, 0), sequence, 1, 0, value, by=[zero, known, signs])


COMBINATION = (a, u), (b, v), (c, w)


@claim(
    "fact.gram-series",
    title="Gram matrices in ℓ² are positive semi-definite",
    source="textbook",
    topic="textbook",
    statement=ForAll([u, v, w, a, b, c], [in_l2(u), in_l2(v), in_l2(w)], squared_length(inner, *COMBINATION) >= 0),
    samples={u: [EAST, DECAYING], v: [EAST], w: [EAST, DECAYING], a: [1], b: [-1], c: [0, 2]},
    witness=lambda proof: witness_in_the_plane(proof, EAST),
)
def gram_series(proof: Proof) -> None:
    """It holds in each finite dimension, and so in the limit."""
    for first, second in ((u, u), (u, v), (u, w), (v, v), (v, w), (w, w)):
        proof.use(inner_product, first, second)
        as_limit(proof, first, second)
    finite = squared_length(partial(dot, n), *COMBINATION)
    with proof.show(ForAll([n], [1 <= n], 0 <= finite)) as signs:
        signs.use(gram, u, v, w, n, a, b, c)
    _not_negative(proof, limit(proof, finite, n), signs.result)


@claim(
    "fact.tails",
    title="The Cauchy-Schwarz inequality for the tails of two sequences",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [u, v, k],
        [in_l2(u), in_l2(v), k >= 0],
        And(tail(k, u, u) >= 0, tail(k, u, v) ** 2 <= tail(k, u, u) * tail(k, v, v)),
    ),
    samples={u: [EAST, DECAYING], v: [EAST, pair(3, -4)], k: [0, 1]},
    witness=lambda proof: witness_in_the_plane(proof, EAST),
)
def tails(proof: Proof) -> None:
    """The squared length of $au + bv$ only grows with the dimension. So for any $a$, $b$ its tail is not negative."""
    for first, second in ((u, u), (u, v), (v, v)):
        proof.use(inner_product, first, second)
        as_limit(proof, first, second)
    head, finite = (squared_length(partial(dot, last), (a, u), (b, v)) for last in (k, n))
    named = [proof.let(p, tail(k, u, u)), proof.let(q, tail(k, u, v)), proof.let(r, tail(k, v, v))]
    with proof.show(ForAll([a, b], [], a**2 * p + 2 * a * b * q + b**2 * r >= 0)) as form:
        with form.induction(n, k, head <= finite) as induction:
            step = induction.step
            step.by(induction.hypothesis, step.use("square", a * u(n + 1) + b * v(n + 1)))
        known = limit(form, head, n), limit(form, finite, n)
        ends = (theorem.formula.args[1] for theorem in known)
        form.by(
            *named, form.use("limit_monotone", bind(n, head), bind(n, finite), k, *ends, by=[*known, induction.theorem])
        )
    for weights in ((1, 0), (0, 1), (q, -p), (r, -q), (1, -q)):
        proof.use(form.result, *weights)
    with proof.show(q**2 <= p * r) as schwarz:
        flat, curved = schwarz.cases(p + r <= 0, p + r > 0)
        flat.have(And(q**2 * r <= 0, p * r >= 0), flat.have(Eq(r, 0)))
        curved.have((p + r) * (p * r - q**2) >= 0)
    proof.restate(proof.goal, proof.have(And(p >= 0, q**2 <= p * r)), *named)
