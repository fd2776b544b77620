"""Limits of sequences, and sums of series."""

from collections.abc import Iterator
from contextlib import contextmanager

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    Abs,
    And,
    Defined,
    Eq,
    Exists,
    ForAll,
    Implies,
    Limit,
    Max,
    Series,
    Sum,
    Variable,
    variables,
)
from pacproofs.kernel.terms import INT, SEQUENCE, Arrow, Operand, Term, bind
from pacproofs.library.classical import result, step
from pacproofs.tactics.limits import limit
from pacproofs.tactics.proof import Proof

a, b, c = variables("a b c")
i, j, k, m, n = variables("i j k m n", INT)
u, v, w = variables("u v w", SEQUENCE)
K = Variable("K", Arrow(INT, INT, total=True))


def late(start: Operand, formula: Term) -> Term:
    return ForAll([i], [start <= i], formula)


def premises(proof: Proof) -> list[Theorem]:
    formula = proof.premise.formula
    return [proof.facts[part] for part in (formula.args if formula.op == "and" else [formula])]


@contextmanager
def same_limit(proof: Proof, body: Term, start: Operand, known: Theorem) -> Iterator[Proof]:
    """The block shows that, from the start on, `body` in i equals the sequence whose limit is known."""
    other, value = known.formula.args[0].args[0], known.formula.args[1]
    with proof.show(late(start, Eq(body, other(i)))) as inner:
        yield inner
    inner.result = proof.use("fact.limit-equal", bind(i, body), other, start, value, by=[known, inner.result])


@step(
    "limit-equal",
    "Equal sequences",
    [u, v, m, a],
    [Eq(Limit(v(i), i), a), late(m, Eq(u(i), v(i)))],
    Eq(Limit(u(i), i), a),
)
def limit_equal(proof: Proof) -> None:
    proof.use("squeeze", v, u, v, m, a, by=premises(proof))


@step(
    "limit-along",
    "A subsequence",
    [u, K, m, a],
    [Eq(Limit(u(i), i), a), late(m, i <= K(i))],
    Eq(Limit(u(K(i)), i), a),
)
def limit_along(proof: Proof) -> None:
    converges, ahead = premises(proof)
    old, new = (proof.specialized("limit_meaning", sequence, a) for sequence in (u, bind(i, u(K(i)))))
    near = proof.logic(old.formula.args[1], old, converges)
    with proof.show(new.formula.args[1]) as each:
        close = each.obtain(n, each.use(near, c))
        with each.show(each.goal.args[0].at(Max(m, n))) as far:
            far.have(And(m <= i, n <= i), *(far.prove(end <= Max(m, n)) for end in (m, n)))
            far.use(ahead, i)
            far.use(close, K(i))
        each.exhibit(each.goal, Max(m, n))
    proof.logic(proof.goal, new, each.result)


@step("limit-terms", "A limit needs terms", [u], [Defined(Limit(u(i), i))], Exists(m, late(m, Defined(u(i)))))
def limit_terms(proof: Proof) -> None:
    meaning = proof.specialized("limit_meaning", u, Limit(u(i), i))
    near = proof.logic(meaning.formula.args[1], meaning, proof.prove(meaning.formula.args[0]))
    close = proof.obtain(n, proof.use(near, 1))
    with proof.show(late(n, Defined(u(i)))) as each:
        each.use(close, i)
    proof.exhibit(proof.goal, n)


@step("archimedes", "Below every 1/n", [a, c], [late(1, a <= c * (1 / i))], a <= 0)
def archimedes(proof: Proof) -> None:
    proof.use("limit_constant", a), proof.add(limit(proof, c * (1 / i), i))
    proof.use("limit_monotone", bind(i, a), bind(i, c * (1 / i)), 1, a, c * 0)


@step(
    "limit-bounded",
    "A bounded factor",
    [u, v, m, c],
    [Eq(Limit(v(i), i), 0), late(m, And(-c * v(i) <= u(i), u(i) <= c * v(i)))],
    Eq(Limit(u(i), i), 0),
)
def limit_bounded(proof: Proof) -> None:
    for side in (-c * v(i), c * v(i)):
        proof.have(Eq(Limit(side, i), 0), limit(proof, side, i))
    proof.use("squeeze", bind(i, -c * v(i)), u, bind(i, c * v(i)), m, 0)


@step("bounded-product", "A bounded factor", [a, b, c], [-c <= b, b <= c], -c * Abs(a) <= a * b, a * b <= c * Abs(a))
def bounded_product(proof: Proof) -> None:
    """By cases on the sign of $a$."""


@step(
    "limit-damped",
    "A factor that tends to 0",
    [v, w, m, c],
    [Eq(Limit(v(i), i), 0), late(m, And(-c <= w(i), w(i) <= c))],
    Eq(Limit(v(i) * w(i), i), 0),
)
def limit_damped(proof: Proof) -> None:
    exist = proof.obtain(n, proof.use("fact.limit-terms", v))
    start = Max(m, n)
    with proof.show(late(start, And(-c * Abs(v(i)) <= v(i) * w(i), v(i) * w(i) <= c * Abs(v(i))))) as each:
        each.have(And(m <= start, n <= start))
        each.use(exist, i), each.use(premises(proof)[1], i)
        each.use("fact.bounded-product", v(i), w(i), c)
    size = proof.use("limit_continuous", bind(a, Abs(a)), v, start, 0, by=[each.result])
    proof.have(Eq(Limit(Abs(v(i)), i), 0), size)
    proof.use("fact.limit-bounded", bind(i, v(i) * w(i)), bind(i, Abs(v(i))), start, c)


@step(
    "power-bounded", "Powers of a number between -1 and 1", [a], [-1 <= a, a <= 1], late(0, And(-1 <= a**i, a**i <= 1))
)
def power_bounded(proof: Proof) -> None:
    with proof.induction(n, 0, And(-1 <= a**n, a**n <= 1)) as induction:
        induction.step.have(And(-1 <= a * a**n, a * a**n <= 1))


def _partial_sums(proof: Proof, sequence: Term, start: Operand, value: Operand) -> Theorem:
    meaning = proof.specialized("series", sequence, start, value)
    return proof.logic(meaning.formula.args[0], meaning, proof.prove(meaning.formula.args[1]))


def _summed(proof: Proof, goal: Term, sums: Theorem) -> Theorem:
    meaning = proof.specialized("series", *goal.args[0].args, goal.args[1])
    return proof.logic(goal, meaning, proof.have(meaning.formula.args[0], sums))


@step("series-terms", "A series has all its terms", [u, m], [Defined(Series(u(i), i, m))], late(m, Defined(u(i))))
def series_terms(proof: Proof) -> None:
    sums = _partial_sums(proof, u, m, Series(u(i), i, m))
    exist = proof.obtain(n, proof.use("fact.limit-terms", sums.formula.args[0].args[0]))
    with proof.show(proof.goal) as each:
        each.have(And(i <= Max(i, n), n <= Max(i, n)))
        meaning = each.specialized("sum_defined", u, m, Max(i, n))
        each.use(each.logic(meaning.formula.args[0], meaning, each.use(exist, Max(i, n))), i)


def _sums_exist(proof: Proof, sequence: Term, terms: Theorem) -> Theorem:
    with proof.show(ForAll([j], [], Defined(Sum(sequence(i), i, m, j)))) as each:
        each.by(terms)
    return each.result


def _terms_of(proof: Proof, sequence: Term, start: Operand = m) -> Theorem:
    return proof.use("fact.series-terms", sequence, start)


@step(
    "series-linear",
    "A sum of two series",
    [u, v, m, a, b, c],
    [Eq(Series(u(i), i, m), a), Eq(Series(v(i), i, m), b)],
    Eq(Series(u(i) + c * v(i), i, m), a + c * b),
)
def series_linear(proof: Proof) -> None:
    scaled = bind(i, c * v(i))
    proof.use("series_scale", v, m, b, c)
    exist = [_sums_exist(proof, sequence, _terms_of(proof, sequence)) for sequence in (u, scaled)]
    _partial_sums(proof, u, m, a), _partial_sums(proof, scaled, m, c * b)
    both = limit(proof, Sum(u(k), k, m, i) + Sum(c * v(k), k, m, i), i)
    with same_limit(proof, Sum(u(k) + c * v(k), k, m, i), m, both) as each:
        for fact in exist:
            each.use(fact, i)
        each.use("sum_add", u, scaled, m, i)
    _summed(proof, proof.goal, each.result)


@step(
    "series-step",
    "A series, up to one that telescopes",
    [u, w, v, m, a, b],
    [Eq(Series(w(i), i, m), a), Eq(Limit(v(i), i), b), late(m, Eq(u(i), w(i) + v(i) - v(i + 1)))],
    Eq(Series(u(i), i, m), a + v(m) - b),
)
def series_step(proof: Proof) -> None:
    _, converges, terms = premises(proof)
    proof.use(terms, m)
    with proof.show(late(m, And(Defined(u(i)), Defined(w(i))))) as each:
        each.use(terms, i)
    exist = [_sums_exist(proof, sequence, each.result) for sequence in (u, w)]
    with proof.induction(n, m - 1, Eq(Sum(u(i), i, m, n), Sum(w(i), i, m, n) + v(m) - v(n + 1))) as induction:
        for sequence, fact in zip((u, w), exist, strict=True):
            induction.base.use("sum_empty", sequence, m, m - 1)
            induction.step.use(fact, n + 1)
            induction.step.use("sum_last", sequence, m, n + 1)
        induction.base.restate(Defined(v(m - 1 + 1)), proof.prove(Defined(v(m))))
        induction.step.use(terms, n + 1)
    _partial_sums(proof, w, m, a)
    proof.use("fact.limit-along", v, bind(i, i + 1), m, b)
    parts = limit(proof, Sum(w(k), k, m, i) + v(m) + -1 * v(i + 1), i)
    with same_limit(proof, Sum(u(k), k, m, i), m, parts) as sums:
        sums.use(induction.theorem, i)
    _summed(proof, proof.goal, sums.result)


@step("series-zero", "A series of zeros", [m], [], Eq(Series(0, i, m), 0))
def series_zero(proof: Proof) -> None:
    with same_limit(proof, Sum(0, k, m, i), m, proof.specialized("limit_constant", 0)) as sums:
        sums.restate(Eq(Sum(0, k, m, i), 0), sums.use("sum_scale", bind(k, 0), m, i, 0))
    _summed(proof, proof.goal, sums.result)


@step(
    "series-telescopes",
    "A series that telescopes",
    [u, v, m, b],
    [Eq(Limit(v(i), i), b), late(m, Eq(u(i), v(i) - v(i + 1)))],
    Eq(Series(u(i), i, m), v(m) - b),
)
def series_telescopes(proof: Proof) -> None:
    proof.use("fact.series-zero", m)
    proof.use("fact.series-step", u, bind(i, 0), v, m, 0, b, by=premises(proof))


@step(
    "series-equal",
    "Series with equal terms",
    [u, w, m, a],
    [Eq(Series(w(i), i, m), a), late(m, Eq(u(i), w(i)))],
    Eq(Series(u(i), i, m), a),
)
def series_equal(proof: Proof) -> None:
    proof.use("limit_constant", 0)
    proof.use("fact.series-step", u, w, bind(i, 0), m, a, 0, by=premises(proof))


@step(
    "series-start",
    "A series, from a later term on",
    [u, m, n, a],
    [m <= n, Defined(Sum(u(i), i, m, n - 1))],
    Implies(Eq(Series(u(i), i, n), a), Eq(Series(u(i), i, m), Sum(u(i), i, m, n - 1) + a)),
    Implies(Eq(Series(u(i), i, m), a), Eq(Series(u(i), i, n), a - Sum(u(i), i, m, n - 1))),
)
def series_start(proof: Proof) -> None:
    head = Sum(u(i), i, m, n - 1)
    with proof.show(
        Implies(late(n, Defined(u(i))), late(n - 1, Eq(Sum(u(k), k, m, i), head + Sum(u(k), k, n, i))))
    ) as split:
        meaning = split.specialized("sum_defined", u, m, n - 1)
        early = split.logic(meaning.formula.args[0], meaning, proof.prove(Defined(head)))
        with split.show(late(m, Defined(u(i)))) as terms:
            for case, fact in zip(terms.cases(i <= n - 1, n <= i), (early, split.premise), strict=True):
                case.use(fact, i)
        with split.induction(j, n - 1, Eq(Sum(u(k), k, m, j), head + Sum(u(k), k, n, j))) as induction:
            induction.base.use("sum_empty", u, n, n - 1)
            for start in (m, n):
                induction.step.have(Defined(Sum(u(k), k, start, j + 1)), terms.result)
                induction.step.use("sum_last", u, start, j + 1)
    for goal, old, new, change in zip(proof.goal.args, (n, m), (m, n), (head, -head), strict=True):
        with proof.show(goal) as way:
            sums = way.use(split.result, by=[way.have(late(n, Defined(u(i))), _terms_of(way, u, old))])
            _partial_sums(way, u, old, a)
            with same_limit(way, Sum(u(k), k, new, i), n, limit(way, change + Sum(u(k), k, old, i), i)) as each:
                each.use(sums, i)
            _summed(way, way.goal, each.result)


@step(
    "series-shift",
    "A series, counted from elsewhere",
    [u, m, n, a],
    [Eq(Series(u(i), i, m), a)],
    Eq(Series(u(i + n), i, m - n), a),
)
def series_shift(proof: Proof) -> None:
    exist, sums = _sums_exist(proof, u, _terms_of(proof, u)), _partial_sums(proof, u, m, a)
    old, new = (
        proof.specialized("limit_meaning", bind(i, body), a) for body in (Sum(u(k), k, m, i), Sum(u(k), k, m, i + n))
    )
    near = proof.logic(old.formula.args[1], old, sums)
    with proof.show(new.formula.args[1]) as each:
        close = each.obtain(j, each.use(near, c))
        with each.show(each.goal.args[0].at(j - n)) as far:
            far.use(close, i + n)
        each.exhibit(each.goal, j - n)
    with same_limit(
        proof, Sum(u(k + n), k, m - n, i), m, proof.logic(new.formula.args[0], new, each.result)
    ) as shifted:
        shifted.use(exist, i + n)
        moved = shifted.use("sum_shift", u, m, i + n, n)
        shifted.restate(Eq(Sum(u(k), k, m, i + n), Sum(u(k + n), k, m - n, i)), moved)
    _summed(proof, proof.goal, shifted.result)


@step(
    "series-pairs",
    "A series, two terms at a time",
    [u, a],
    [Eq(Series(u(i), i, 0), a)],
    Eq(Series(u(2 * i) + u(2 * i + 1), i, 0), a),
)
def series_pairs(proof: Proof) -> None:
    terms, pairs = _terms_of(proof, u, 0), bind(i, u(2 * i) + u(2 * i + 1))
    with proof.show(late(0, Defined(pairs(i)))) as paired:
        paired.use(terms, 2 * i), paired.use(terms, 2 * i + 1)
    with proof.induction(n, -1, Eq(Sum(pairs(k), k, 0, n), Sum(u(k), k, 0, 2 * n + 1))) as induction:
        for side in induction.base.goal.args:
            induction.base.use("sum_empty", *side.args)
        for sequence, last, fact in ((pairs, n + 1, paired.result), (u, 2 * (n + 1) + 1, terms), (u, 2 * n + 2, terms)):
            induction.step.have(Defined(Sum(sequence(k), k, 0, last)), fact)
            induction.step.use("sum_last", sequence, 0, last)
    sums = _partial_sums(proof, u, 0, a)
    along = proof.use("fact.limit-along", sums.formula.args[0].args[0], bind(i, 2 * i + 1), 0, a)
    with same_limit(proof, Sum(pairs(k), k, 0, i), 0, along) as each:
        each.use(induction.theorem, i)
    _summed(proof, proof.goal, each.result)


@result(
    "nested-intervals",
    "Nested intervals",
    [u, w, m],
    [Eq(Limit(w(i), i), 0), late(m, And(u(i) <= u(i + 1), u(i + 1) + w(i + 1) <= u(i) + w(i)))],
    late(m, And(u(i) <= Limit(u(k), k), Limit(u(k), k) <= u(i) + w(i))),
    samples={u: [bind(i, 2 - 1 / i)], w: [bind(i, 1 / i)], m: [1], i: [1, 5]},
    witness=lambda proof: proof.add(rules.axiom("limit_reciprocal")),
)
def nested_intervals(proof: Proof) -> None:
    """The steps of $u$ are no longer than those of the widths $w$, whose series telescopes."""
    shrinks, nested = premises(proof)
    rise, fall = bind(i, u(i + 1) - u(i)), bind(i, w(i) - w(i + 1))
    proof.use(nested, m)
    proof.use("fact.series-telescopes", fall, w, m, 0, by=[nested])
    proof.use("sum_empty", rise, m, m - 1)
    with proof.show(late(m, Defined(rise(i)))) as terms:
        terms.use(nested, i)
    exist = _sums_exist(proof, rise, terms.result)
    proof.use(exist, m)
    proof.use("series_comparison", rise, fall, m, m, by=[nested])
    total = Series(rise(i), i, m)
    with proof.induction(n, m, Eq(u(n), u(m) + Sum(rise(k), k, m, n - 1))) as induction:
        induction.step.use(exist, n), induction.step.use(exist, n + 1 - 1)
        induction.step.use("sum_last", rise, m, n)
    shifted = proof.use("fact.series-shift", rise, m, -1, total)
    sequence, start = shifted.formula.args[0].args
    _partial_sums(proof, sequence, start, total)
    sums = Sum(rise(k + -1), k, m - -1, i)
    with same_limit(proof, u(i), m, limit(proof, u(m) + sums, i)) as each:
        each.use(induction.theorem, i)
        each.restate(Eq(Sum(rise(k), k, m, i - 1), sums), each.use("sum_shift", rise, m, i - 1, -1))
    value = Limit(u(k), k)
    proof.have(Eq(value, value))
    upper = limit(proof, u(i) + w(i), i)
    with proof.show(ForAll([j], [m <= j], And(u(j) <= value, value <= u(j) + w(j)))) as bounds:
        bounds.use(nested, j)
        with bounds.induction(n, j, And(u(j) <= u(n), u(n) + w(n) <= u(j) + w(j))) as later:
            later.step.use(nested, n)
        ends = [bounds.use("limit_constant", end) for end in (u(j), u(j) + w(j))]
        bounds.use("limit_monotone", bind(i, u(j)), u, j, u(j), value, by=[later.theorem])
        bounds.use(
            "limit_monotone",
            bind(i, u(i) + w(i)),
            ends[1].formula.args[0].args[0],
            j,
            upper.formula.args[1],
            u(j) + w(j),
            by=[upper, later.theorem],
        )


@step("sign", "The powers of -1", [n], [], Eq(((-1) ** n) ** 2, 1), -1 <= (-1) ** n, (-1) ** n <= 1)
def sign(proof: Proof) -> None:
    proof.use("power_of_product", -1, -1, n), proof.use("power_of_one", n)
    proof.use("square", 1 + (-1) ** n), proof.use("square", 1 - (-1) ** n)


_ALTERNATING = Series((-1) ** i * v(i), i, m)


@result(
    "leibniz",
    "Leibniz's test for alternating series",
    [v, m],
    [Eq(Limit(v(i), i), 0), late(m, v(i + 1) <= v(i))],
    ((-1) ** m - 1) * v(m) / 2 <= _ALTERNATING,
    _ALTERNATING <= ((-1) ** m + 1) * v(m) / 2,
    samples={v: [bind(i, 1 / i)], m: [1, 2], i: [1, 5]},
    witness=lambda proof: proof.add(rules.axiom("limit_reciprocal")),
)
def leibniz(proof: Proof) -> None:
    """The intervals between one partial sum and the next are nested."""
    vanishes, falls = premises(proof)
    term = bind(i, (-1) ** i * v(i))
    with proof.show(late(m, Defined(term(i)))) as terms:
        terms.use(falls, i)
    exist = _sums_exist(proof, term, terms.result)
    low = bind(i, Sum(term(k), k, m, i) - ((-1) ** i + 1) * v(i) / 2)
    with proof.show(late(m, And(low(i) <= low(i + 1), low(i + 1) + v(i + 1) <= low(i) + v(i)))) as nested:
        nested.use(falls, i), nested.use(exist, i), nested.use(exist, i + 1), nested.use("fact.sign", i)
        nested.use("sum_last", term, m, i + 1)
        nested.have((1 + (-1) ** i) * (v(i) - v(i + 1)) >= 0), nested.have((1 - (-1) ** i) * (v(i) - v(i + 1)) >= 0)
        nested.have(Eq(term(i + 1), -((-1) ** i) * v(i + 1)))
    proof.use(proof.use("fact.nested-intervals", low, v, m), m)
    value, rest = Limit(low(k), k), bind(i, ((-1) ** i + 1) * v(i) / 2)
    with proof.show(late(m, And(-1 * v(i) <= rest(i), rest(i) <= 1 * v(i)))) as small:
        small.use(falls, i)
        with small.induction(n, i, v(n) <= v(i)) as later:
            later.step.use(falls, n)
        small.use("limit_constant", v(i))
        small.use("limit_monotone", v, bind(k, v(i)), i, 0, v(i), by=[later.theorem])
        small.use("fact.sign", i)
        small.have((1 + (-1) ** i) * v(i) >= 0), small.have((1 - (-1) ** i) * v(i) >= 0)
    proof.use("fact.limit-bounded", rest, v, m, 1, by=[small.result])
    proof.have(Eq(value, value))
    with same_limit(proof, Sum(term(k), k, m, i), m, limit(proof, low(i) + rest(i), i)) as sums:
        sums.use(exist, i), sums.use(falls, i)
    _summed(proof, Eq(_ALTERNATING, value), sums.result)
    proof.use("sum_last", term, m, m), proof.use("sum_empty", term, m, m - 1)
