"""Rearranging finite sums, proved here from the axioms."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Defined, Eq, ForAll, Indicator, Sum, Variable, binomial, floor, variables
from pacproofs.kernel.terms import INT, SEQUENCE, Arrow, Operand, Term, bind
from pacproofs.notation.layout import VECTOR
from pacproofs.tactics.context import Hint
from pacproofs.tactics.laws import factorials
from pacproofs.tactics.proof import Proof

i, j, k, m, n = variables("i j k m n", INT)
x = Variable("x")
u = Variable("u", SEQUENCE)
w, F = variables("w F", VECTOR)
K = Variable("K", Arrow(INT, INT, total=True))
X = Variable("X", Arrow(INT, VECTOR, total=True))


def term_by_term(proof: Proof, old: Term, factor: Operand, new: Term, *hints: Hint) -> Theorem:
    """One sum is `factor` times another over the same range, because that holds for each term."""
    (function, *ends), other = old.args, new.args[0]
    index = proof.fresh("k", INT, old, new)
    scaled = bind(index, factor * other.at(index))
    each = proof.prove(
        ForAll([index], [index >= ends[0], index <= ends[1]], Eq(function.at(index), scaled.at(index))), *hints
    )
    equal = proof.instance("sum_equal", function, scaled, *ends, by=[each])
    linear = proof.instance("sum_scale", other, *ends, factor)
    return proof.record("Term by term", rules.certificate(Eq(old, factor * new), [(1, [equal]), (1, [linear])]))


@claim(
    "fact.floor",
    title="The integer part",
    source="textbook",
    topic="textbook",
    statement=ForAll([x, n], [n <= x, x < n + 1], Eq(floor(x), n)),
    samples={x: [Fraction(5, 2), -1], n: [2, -1]},
)
def integer_part(proof: Proof) -> None:
    """Two integers that differ by less than 1 are equal."""


@claim(
    "fact.sum-halves",
    title="A sum of even length, in pairs",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [u, n],
        [n >= 0, ForAll([j], [], Defined(u(j)))],
        Eq(Sum(u(j), j, 0, 2 * n - 1), Sum(u(j) + u(j + n), j, 0, n - 1)),
    ),
    samples={u: [bind(k, k**3 + 1)], n: [3, 0], j: [0]},
)
def sum_halves(proof: Proof) -> None:
    """Induction on the number of terms that have been taken from the second half."""
    everywhere = proof.facts[ForAll([j], [], Defined(u(j)))]
    shifted = bind(j, u(j + n))
    with proof.show(ForAll([j], [], Defined(u(j + n)))) as later:
        later.use(everywhere, j + n)

    def split(count: Term) -> Term:
        return Eq(Sum(u(j), j, 0, n + count - 1), Sum(u(j), j, 0, n - 1) + Sum(u(j + n), j, 0, count - 1))

    with proof.show(ForAll([k], [], Defined(split(k).args[0] + split(k).args[1]))) as values:
        for part, reason in zip(
            (split(k).args[0], *split(k).args[1].args), (everywhere, everywhere, later.result), strict=True
        ):
            values.add(values.prove(Defined(part), reason))
    with proof.induction(k, 0, split(k)) as induction:
        base, step = induction.base, induction.step
        base.use(values.result, 0)
        step.use(values.result, k + 1)
        step.use("sum_last", bind(j, u(j)), 0, n + (k + 1) - 1)
        step.use("sum_last", shifted, 0, k + 1 - 1)
    halves = proof.use(induction.theorem, n)
    proof.restate(Eq(proof.goal.args[0], halves.formula.args[1]), halves)
    proof.use("sum_add", bind(j, u(j)), shifted, 0, n - 1)


@claim(
    "fact.sum-swap",
    title="The order of two finite sums",
    source="textbook",
    topic="textbook",
    statement=ForAll([X, n, m], [m >= 0], Eq(Sum(Sum(X(i)(j), j, 0, n), i, 1, m), Sum(Sum(X(i)(j), i, 1, m), j, 0, n))),
    samples={X: [bind(i, bind(j, i * i - j))], n: [3, -1], m: [2, 0]},
)
def sum_swap(proof: Proof) -> None:
    """Induction on $m$. Each new row adds one term to every column."""
    with proof.induction(m, 0) as induction:
        base, step = induction.base, induction.step
        term_by_term(base, base.goal.args[1], 0, Sum(0, j, 0, n))
        column, row = Sum(X(i)(j), i, 1, m), X(m + 1)(j)
        term_by_term(step, step.goal.args[1], 1, Sum(column + row, j, 0, n))
        step.use("sum_add", bind(j, column), bind(j, row), 0, n)
        step.use("sum_last", bind(i, Sum(X(i)(j), j, 0, n)), 1, m + 1)


@claim(
    "fact.sum-groups",
    title="A sum, grouped by the value of a key",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [w, F, K, n, m],
        [m >= -1, ForAll([j], [j >= 0, j <= n], And(K(j) >= 0, K(j) <= m))],
        Eq(Sum(w(j) * F(K(j)), j, 0, n), Sum(F(k) * Sum(Indicator(Eq(K(j), k)) * w(j), j, 0, n), k, 0, m)),
    ),
    samples={w: [bind(j, j + 1)], F: [bind(k, k * k - 3)], K: [bind(j, 1), bind(j, floor(j / 2))], n: [4], m: [2]},
)
def sum_groups(proof: Proof) -> None:
    """Take the groups one at a time: by induction, the first few add up to the terms whose keys are that small."""

    def so_far(last: Operand) -> Term:
        return Sum(Indicator(K(j) <= last) * w(j) * F(K(j)), j, 0, n)

    keys = proof.facts[proof.premise.formula.args[1]]
    group, grouped = Sum(Indicator(Eq(K(j), i + 1)) * w(j), j, 0, n), proof.goal.args[1].args[0]
    with proof.induction(i, -1, Eq(so_far(i), Sum(grouped.at(k), k, 0, i))) as induction:
        base, step = induction.base, induction.step
        term_by_term(base, so_far(-1), 0, Sum(0, j, 0, n), keys)
        old, new = so_far(i).args[0].at(j), F(i + 1) * group.args[0].at(j)
        with step.show(ForAll([j], [j >= 0, j <= n], Eq(so_far(i + 1).args[0].at(j), 1 * (old + new)))) as each:
            lower, higher = each.cases(K(j) <= i, K(j) > i)
            same, _ = higher.cases(K(j) <= i + 1, K(j) > i + 1)
            same.by(same.have(Eq(K(j), i + 1)))
        term_by_term(step, so_far(i + 1), 1, Sum(old + new, j, 0, n), each.result)
        step.use("sum_add", bind(j, old), bind(j, new), 0, n)
        step.use("sum_scale", group.args[0], 0, n, F(i + 1))
        step.use("sum_last", grouped, 0, i + 1)
    proof.use(induction.theorem, m)
    term_by_term(proof, so_far(m), 1, proof.goal.args[0], keys)


def powers(top: Term, x: Operand, last: Operand) -> Term:
    return Sum(x**k * binomial(top, k), k, 0, last)


@claim(
    "fact.binomial-theorem",
    title="The binomial theorem",
    source="textbook",
    topic="textbook",
    statement=ForAll([m, x], [m >= 0], Eq(powers(m, x, m), (1 + x) ** m)),
    samples={m: [3, 0, 12], x: [HALF, 0, -3]},
)
def binomial_theorem(proof: Proof) -> None:
    """By Pascal's rule, raising $m$ by one multiplies the sum by $1 + x$."""
    with proof.induction(m, 0) as outer:
        step = outer.step
        partial = Eq(powers(m + 1, x, n), (1 + x) * powers(m, x, n) - x ** (n + 1) * binomial(m, n))
        with step.induction(n, 0, partial) as inner:
            inner.base.by(inner.base.use("pascal", m, 0), inner.base.use("binomial_outside", m, -1))
            inner.step.by(inner.hypothesis, inner.step.use("pascal", m, n + 1))
        step.by(step.use(inner.theorem, m + 1), step.use("binomial_outside", m, m + 1), outer.hypothesis)
        outer.base.by(factorials)
