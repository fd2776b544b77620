"""Bounds on binomial coefficients, and on their sums."""

from fractions import Fraction

from pacproofs.kernel.syntax import And, Eq, ForAll, Implies, Sum, binomial, e, exp, log, variables
from pacproofs.kernel.terms import INT, Operand, Term, as_term, bind
from pacproofs.library.classical import matched, step
from pacproofs.library.sums import powers
from pacproofs.tactics.laws import factorials
from pacproofs.tactics.proof import Proof, at_most

d, i, j, k, m, n = variables("d i j k m n", INT)
x, y = variables("x y")
PAIRS = {n: [7, 2, 40], k: [1, 2, 5], m: [7, 2, 40], d: [1, 2, 5]}


def first_terms(top: Term, last: Operand) -> Term:
    return Sum(binomial(top, i), i, 0, last)


def entropy(top: Term, part: Term) -> Term:
    """top times the binary entropy of part/top."""
    return top * log(top) - part * log(part) - (top - part) * log(top - part)


@matched(
    "binomial-lower",
    "A lower bound on a binomial coefficient",
    [n, k],
    [1 <= k, k <= n],
    (n / k) ** k <= binomial(n, k),
    samples=PAIRS,
)
def binomial_lower(proof: Proof) -> None:
    """Each of the $k$ factors $(n - j)/(k - j)$ is at least $n/k$."""
    ratio = n / k
    with proof.induction(j, 0, Implies(j <= k, ratio**j <= binomial(n - k + j, j))) as induction:
        rest = induction.step
        before = rest.use(induction.hypothesis)
        rest.have(Eq(binomial(n - k + (j + 1), j + 1), (n - k + j + 1) / (j + 1) * binomial(n - k + j, j)), factorials)
        rest.have((n - k) * (k - j - 1) / (k * (j + 1)) >= 0), rest.have(ratio <= (n - k + j + 1) / (j + 1))
        rest.chain(
            ratio ** (j + 1),
            at_most(ratio * binomial(n - k + j, j), before),
            at_most((n - k + j + 1) / (j + 1) * binomial(n - k + j, j)),
        )
    proof.use(proof.use(induction.theorem, k))


@step(
    "binomial-terms",
    "Some terms of the binomial theorem",
    [m, d, x],
    [0 <= d, d <= m, x >= 0],
    powers(m, x, d) <= (1 + x) ** m,
    x**d * binomial(m, d) <= (1 + x) ** m,
)
def binomial_terms(proof: Proof) -> None:
    term = bind(k, x**k * binomial(m, k))
    with proof.show(ForAll([j], [0 <= j, j <= m], term(j) >= 0)) as signs:
        pass
    with proof.induction(j, d, Implies(j <= m, powers(m, x, d) <= powers(m, x, j))) as later:
        (
            later.step.use(later.hypothesis),
            later.step.use(signs.result, j + 1),
            later.step.use("sum_last", term, 0, j + 1),
        )
    with proof.induction(j, 0, Implies(j <= m, term(j) <= powers(m, x, j))) as last:
        last.step.use(last.hypothesis), last.step.use(signs.result, j), last.step.use("sum_last", term, 0, j + 1)
    (
        proof.use(proof.use(later.theorem, m)),
        proof.use(proof.use(last.theorem, d)),
        proof.use("fact.binomial-theorem", m, x),
    )


@matched(
    "binomial-most",
    "A binomial coefficient and the sum of all",
    [n, k],
    [0 <= k, k <= n],
    binomial(n, k) <= 2**n,
    samples=PAIRS,
)
def binomial_most(proof: Proof) -> None:
    """It is one term of the binomial theorem at $x = 1$."""
    proof.by(proof.use("fact.binomial-terms", n, k, 1))


@step(
    "binomial-tail",
    "A tail, by the binomial theorem",
    [m, d, x],
    [0 <= d, d <= m, x > 0, x <= 1],
    first_terms(m, d) <= (1 + x) ** m / x**d,
)
def binomial_tail(proof: Proof) -> None:
    with proof.induction(
        j, 0, Implies(j <= m, And(0 <= first_terms(m, j), x**j * first_terms(m, j) <= powers(m, x, j)))
    ) as induction:
        rest = induction.step
        rest.use(induction.hypothesis)
        rest.have(binomial(m, j + 1) > 0), rest.have(x**j * (1 - x) * first_terms(m, j) >= 0)
        rest.by(
            rest.use("sum_last", bind(i, binomial(m, i)), 0, j + 1),
            rest.use("sum_last", bind(k, x**k * binomial(m, k)), 0, j + 1),
            rest.prove(x**j * first_terms(m, j) <= powers(m, x, j)),
            rest.prove(x**j * (1 - x) * first_terms(m, j) >= 0),
        )
    proof.use(proof.use(induction.theorem, d)), proof.use("fact.binomial-terms", m, d, x)
    proof.have(((1 + x) ** m - x**d * first_terms(m, d)) / x**d >= 0)


@matched("sauer", "Sauer's bound", [m, d], [1 <= d, d <= m], first_terms(m, d) <= (e * m / d) ** d, samples=PAIRS)
def sauer(proof: Proof) -> None:
    """With $x = d/m$, the sum is at most $(1 + x)^m/x^d$, and $1 + x \\le e^x$."""
    ratio = d / m
    proof.use("fact.binomial-tail", m, d, ratio)
    power = proof.use("power_monotone", 1 + ratio, exp(ratio), m, by=[proof.use("exp_tangent", ratio)])
    proof.have((exp(ratio) ** m - (1 + ratio) ** m) / ratio**d >= 0, power)
    proof.have(Eq(exp(ratio) ** m / ratio**d, (e * m / d) ** d))


@matched(
    "binomial-upper",
    "An upper bound on a binomial coefficient",
    [n, k],
    [1 <= k, k <= n],
    binomial(n, k) <= (e * n / k) ** k,
    samples=PAIRS,
)
def binomial_upper(proof: Proof) -> None:
    """It is the last term of the sum in Sauer's bound."""
    with proof.induction(j, -1, Implies(j <= n, first_terms(n, j) >= 0)) as signs:
        (
            signs.step.use(signs.hypothesis),
            signs.step.have(binomial(n, j + 1) > 0),
            signs.step.use("sum_last", bind(i, binomial(n, i)), 0, j + 1),
        )
    (
        proof.use(proof.use(signs.theorem, k - 1)),
        proof.use("sum_last", bind(i, binomial(n, i)), 0, k),
        proof.use("fact.sauer", n, k),
    )


@matched(
    "sauer-polynomial",
    "A polynomial bound on a sum of binomial coefficients",
    [m, d],
    [0 <= d, d <= m],
    first_terms(m, d) <= (m + 1) ** d,
    first_terms(m, d) <= 2**m,
    samples=PAIRS,
)
def sauer_polynomial(proof: Proof) -> None:
    """Each coefficient is at most $m$ times the one before it. For $2^m$, use the binomial theorem."""
    with proof.induction(
        j, 0, Implies(j <= m, And(binomial(m, j) <= (m + 1) ** j, first_terms(m, j) <= (m + 1) ** j))
    ) as induction:
        rest = induction.step
        rest.use(induction.hypothesis), rest.use("sum_last", bind(i, binomial(m, i)), 0, j + 1)
        rest.have(Eq(binomial(m, j + 1), (m - j) / (j + 1) * binomial(m, j)), factorials)
        rest.have(j * (m + 1) / (j + 1) * binomial(m, j) >= 0), rest.have(m * ((m + 1) ** j - binomial(m, j)) >= 0)
        rest.have(
            binomial(m, j + 1) <= m * binomial(m, j),
            rest.prove(Eq(binomial(m, j + 1), (m - j) / (j + 1) * binomial(m, j))),
        )
        rest.have(Eq((m + 1) ** (j + 1), (m + 1) * (m + 1) ** j)), rest.have((m + 1) ** j > 0)
    proof.use(proof.use(induction.theorem, d)), proof.use("fact.binomial-tail", m, d, 1)
    proof.have(Eq((1 + as_term(1)) ** m / as_term(1) ** d, 2**m))


@matched(
    "binomial-entropy",
    "The entropy bound on a binomial coefficient",
    [n, k],
    [1 <= k, k < n],
    binomial(n, k) <= exp(entropy(n, k)),
    samples=PAIRS,
)
def binomial_entropy(proof: Proof) -> None:
    """One term of the binomial theorem for $x = k/(n - k)$ is at most the whole."""
    ratio = k / (n - k)
    proof.use("fact.binomial-terms", n, k, ratio)
    proof.have(((1 + ratio) ** n - ratio**k * binomial(n, k)) / ratio**k >= 0)
    proof.have(binomial(n, k) <= (1 + ratio) ** n / ratio**k)
    proof.have(Eq((1 + ratio) ** n / ratio**k, exp(entropy(n, k))))


@matched(
    "sauer-entropy",
    "The entropy bound on a sum of binomial coefficients",
    [m, d],
    [1 <= d, 2 * d <= m],
    first_terms(m, d) <= exp(entropy(m, d)),
    samples=PAIRS,
)
def sauer_entropy(proof: Proof) -> None:
    """As for Sauer's bound, with $x = d/(m - d)$."""
    ratio = d / (m - d)
    proof.use("fact.binomial-tail", m, d, ratio)
    proof.have(Eq((1 + ratio) ** m / ratio**d, exp(entropy(m, d))))


def _expanded(top: Term, last: Operand) -> Term:
    return Sum(binomial(top, k) * x**k * y ** (top - k), k, 0, last)


@matched(
    "binomial-expansion",
    "The binomial theorem in two variables",
    [n, x, y],
    [n >= 0],
    Eq(_expanded(n, n), (x + y) ** n),
    samples={x: [Fraction(1, 3), 0], y: [2, 0]},
)
def binomial_expansion(proof: Proof) -> None:
    """By Pascal's rule, raising $n$ by one multiplies the sum by $x + y$."""
    with proof.induction(n, 0) as outer:
        rest = outer.step
        partial = Eq(_expanded(n + 1, j), (x + y) * _expanded(n, j) - binomial(n, j) * x ** (j + 1) * y ** (n - j))
        with rest.induction(j, 0, Implies(j <= n, partial)) as inner:
            inner.step.by(inner.step.use(inner.hypothesis), inner.step.use("pascal", n, j + 1))
        whole = rest.use(rest.use(inner.theorem, n))
        rest.by(whole, rest.use("sum_last", *_expanded(n + 1, n + 1).args), outer.hypothesis, factorials)
