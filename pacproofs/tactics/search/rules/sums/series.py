"""Limits and series: values by telescoping, convergence by comparison or by ratios, and bounds on tails."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain, islice

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, Series, Sum, floor, sqrt
from pacproofs.kernel.terms import INT, REAL, Operand, Term, as_term, bind, make, substitute
from pacproofs.tactics import limits
from pacproofs.tactics.context import parts
from pacproofs.tactics.functions import BELOW, EXACT
from pacproofs.tactics.positivity import written_factors
from pacproofs.tactics.search.registry import SAFE, law, rule
from pacproofs.tactics.search.rules.calculus.asymptotics import limit_of
from pacproofs.tactics.search.rules.calculus.limits import starts
from pacproofs.tactics.search.rules.calculus.taylor import TaylorApproach
from pacproofs.tactics.search.rules.sums.finite import comparison_totals, difference_step, parameter_of, telescope
from pacproofs.tactics.search.rules.sums.hypergeometric import gosper, is_rational_in, term_ratio
from pacproofs.tactics.search.rules.transcendental.bounds import Bound, bounding, known_bound
from pacproofs.tactics.search.rules.transcendental.exp_log import real_powers
from pacproofs.tactics.search.simp import rewritten
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.terms.binders import conclusion_at
from pacproofs.terms.forms import inner_atoms, replace, ring_normalize

HEADS = (0, 1, 4, 16, 64, 400)  # how many terms are added up before the rest is bounded


def _value(equation: Theorem) -> Term:
    return equation.formula.args[1]


def eventually(s: Search, body: Term, n: Term, start: Term, other: Theorem, same: Theorem | None = None) -> Theorem:
    """The limit of a sequence that from `start` on equals one whose limit is known."""
    known = other.formula.args[0].args[0]

    def between(inner: Search) -> Theorem:
        equal = inner.instance(same, n) if same else inner.prove(Eq(body, known.at(n)))
        sides = inner.conclude(known.at(n) <= body, (-1, [equal])), inner.conclude(body <= known.at(n), equal)
        return rules.propositional(And(*(side.formula for side in sides)), *sides)

    squeezed = s.general([n], [start <= n], between)
    return s.instance("squeeze", known, bind(n, body), known, start, _value(other), by=[other, squeezed])


def by_ratios(s: Search, body: Term, n: Term, first: Term) -> Theorem:
    """A series converges, by the ratio test."""
    ratio = term_ratio(body, n)
    start = first + 2
    last = limit(s, ratio, n, start)
    size = [s.solve(_value(last) > -1), s.solve(_value(last) < 1)]
    steps = s.solve_for_all([n], [start <= n], Eq(substitute(body, {n: n + 1}), ratio * body))
    values = bind(n, body), bind(n, ratio), first, start, _value(last)
    return s.because("by the ratio test", s.instance("ratio_test", *values, by=[last, steps, *size]))


def limit(s: Search, body: Term, n: Term, start: Term) -> Theorem:
    return limits.limit(s, body, n, start, partial(_searched_limit, s, n, start))


def to_zero(s: Search, body: Term, n: Term, start: Term) -> Theorem:
    found = limit(s, body, n, start)
    return s.conclude(Eq(found.formula.args[0], 0), found, s.solve(Eq(_value(found), 0)))


@law("limit", evaluate=50, existence=70)
def limit_value(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    """The limit of a sequence."""
    if atom.label:
        return None
    n, body = s.opened(atom)
    late = (start if start.sort == INT else floor(start) + 1 for start in starts(body, n))
    return next(filter(None, (attempt(limit, s, body, n, start) for start in (as_term(1), *late))), None)


def _damped(s: Search, n: Term, start: Term, body: Term) -> Theorem | None:
    """A sequence that tends to 0, times the powers of a number between -1 and 1."""
    for factor, count in written_factors(body)[1] if s.library else ():
        base = factor.args[0] if factor.op == "pow" and count == 1 else n
        if n not in base.free and s.holds(-1 <= base) and s.holds(base <= 1) and not s.holds(base**2 < 1):
            rest, exponent = ring_normalize(body / factor), factor.args[1]
            small, bounded = to_zero(s, rest, n, start), s.instance("fact.power-bounded", base)
            sizes = s.general([n], [start <= n], lambda inner, t=bounded, k=exponent: inner.instance(t, k))  # type: ignore[misc]
            damped = s.instance("fact.limit-damped", bind(n, rest), bind(n, factor), start, 1, by=[small, sizes])
            return eventually(s, body, n, start, damped)
    return None


def _searched_limit(s: Search, n: Term, start: Term, body: Term) -> Theorem | None:
    op, args, t = body.op, body.args, s.fresh("t", REAL, body)
    if is_rational_in(body, n):
        late = start if s.holds(start >= 1) else make("max", (start, as_term(1)))
        near_zero = limits.through(
            s, bind(t, ring_normalize(replace(body, {n: 1 / t}))), rules.axiom("limit_reciprocal"), late
        )
        return eventually(s, body, n, late, near_zero)
    if op == "pow" and all(n in part.free for part in args) and s.supposing(start <= n).plausible(args[0] > 0):
        law = s.general(
            [n], [start <= n], lambda i: rewritten(i.scope(i.solve(args[0] > 0)), [body], [real_powers], False)[0]
        )
        return eventually(s, body, n, start, limit(s, conclusion_at(law.formula, n).args[1], n, start), law)
    real = attempt(replace, body, {n: t}) if s.library and op not in ("add", "mul", "neg") else None
    if real is not None and n not in real.free and (tends := attempt(TaylorApproach(s, t, start).tends, real)):
        return s.instance("fact.tends-sequence", bind(t, real), limit_of(tends), by=[tends])
    if found := attempt(_damped, s, n, start, body):
        return found
    if op in ("mul", "div", "pow", "exp", "rpow") and (converges := attempt(by_ratios, s, body, n, start)):
        return s.instance("series_terms", bind(n, body), start, by=[converges])
    if op in ("sub", "div") and all(n in part.free for part in args):
        combined = args[0] + -args[1] if op == "sub" else args[0] * (1 / args[1])
        return eventually(s, body, n, start, limit(s, combined, n, start))
    return None


def _from_partial_sums(s: Search, atom: Term, k: Term, sums: Theorem) -> Theorem:
    """A series' value, from a formula for its partial sums."""
    premise, equation = sums.formula.args[0].at(k).args
    last = limit(s, equation.args[1], k, premise.args[0])
    total = eventually(s, equation.args[0], k, premise.args[0], last, sums)
    return rules.propositional(
        Eq(atom, _value(total)), total, s.specialized("series", *atom.args, _value(total), given=[total])
    )


def partial_sums(s: Search, atom: Term) -> Theorem:
    """A series that converges is the limit of its partial sums."""
    meaning = s.specialized("series", *atom.args, atom)
    return rules.propositional(meaning.formula.args[0], meaning, s.conclude(Eq(atom, atom)))


def telescoping(s: Search, atom: Term) -> Theorem | None:
    (k, body), first = s.opened(atom), atom.args[1]
    total = gosper(body, k)
    if total is None:
        return None
    sums = s.because("by telescoping (Gosper)", telescope(s, body, k, first, first, total, EXACT))
    return s.because("as the limit of the partial sums", _from_partial_sums(s, atom, k, sums))


def from_later(s: Search, atom: Term, later: Theorem) -> Theorem:
    """A series, from the equation for the same series with a later start."""
    (function, first), (tail, value) = atom.args, later.formula.args
    if tail.args[1] == first:
        return later
    both = s.instance("fact.series-start", function, first, tail.args[1], value)
    return s.keep(rules.modus_ponens(parts(both)[0], later))


def tail_of(s: Search, whole: Theorem, start: Term) -> Theorem:
    """The converse: from the equation for a series, that for the same series with a later start."""
    series, value = whole.formula.args
    if series.args[1] == start:
        return whole
    return s.keep(rules.modus_ponens(parts(s.instance("fact.series-start", *series.args, start, value))[1], whole))


def plus_series(s: Search, total: Theorem, weight: Operand, part: Theorem) -> Theorem:
    """From the equations for two series with one start, that for the first plus a multiple of the second."""
    (first, a), (second, b) = total.formula.args, s.keep(part).formula.args
    return s.keep(s.instance("fact.series-linear", first.args[0], *second.args, a, b, weight, by=[total, part]))


def alternating(s: Search, atom: Term, start: Term) -> tuple[Theorem, Theorem] | None:
    """Bounds from below and from above by Leibniz's test, where the terms fall in size from `start` on."""
    k, body = s.opened(atom)
    if not any(
        part.op == "pow" and k in part.args[1].free and s.signs(part.args[0]) == {-1} for part in inner_atoms(body)
    ):
        return None
    late = s.supposing(start <= k)
    size = rewritten(late, [body * (-1) ** k], "algebraic")[0].formula.args[1]
    sign = min(late.signs(size), default=1)
    size = ring_normalize(sign * size)
    falls = substitute(size, {k: k + 1}) <= size
    if not late.plausible(falls):
        return None
    known = [to_zero(s, size, k, start), s.solve_for_all([k], [start <= k], falls)]
    bounds = [s.keep(bound) for bound in parts(s.instance("fact.leibniz", bind(k, size), start, by=known))]
    tail = bounds[0].formula.args[1]
    scaled = s.instance("series_scale", tail.args[0], start, tail, sign)
    whole = from_later(s, atom, equal_series(s, body, k, scaled))
    ends = [replace(_value(whole), {tail: bound.formula.args[place]}) for place, bound in enumerate(bounds)][::sign]
    low, high = bounds[::sign]
    return s.conclude(ends[0] <= atom, low, (-1, [whole])), s.conclude(atom <= ends[1], high, whole)


def equal_series(s: Search, body: Term, k: Term, known: Theorem, same: Theorem | None = None) -> Theorem:
    (function, start), value = known.formula.args[0].args, _value(known)
    same = same or s.solve_for_all([k], [start <= k], Eq(body, function.at(k)))
    return s.keep(s.instance("fact.series-equal", bind(k, body), function, start, value, by=[known, same]))


@rule(SAFE, 40, ("defined",), heads=("series",))
def convergence(s: Search, goal: Term) -> Theorem | None:
    (atom,) = goal.args
    (k, body), first = s.opened(atom), atom.args[1]
    if found := attempt(by_ratios, s, body, k, first):
        return found
    for skipped in (2, 12):
        if ends := attempt(alternating, s, atom, ring_normalize(first + skipped)):
            return rules.defined(atom, ends[0])
    weight = parameter_of(body, k)
    usual = (-4 / k, -8 * as_term(Fraction(3, 4)) ** k, -1000 / k, -32 / sqrt(k))
    totals = [total * (1 + weight**2) if weight.free else total for total in usual]
    for total in chain(
        totals, (substitute(t, {k: k - 1}) for t in islice(comparison_totals(s, body, k, first + 2), 2, None))
    ):
        if found := attempt(_by_comparison, s, body, k, first, total):
            return s.because("by comparison with a telescoping series", found)
    return None


def _by_comparison(s: Search, body: Term, k: Term, first: Term, total: Term) -> Theorem | None:
    start, following = first + 2, substitute(total, {k: k + 1})
    step, tail = following - total, s.supposing(start <= k)
    if not (tail.plausible(body <= step) and tail.plausible(-step <= body)):
        return None
    sizes = s.general([k], [start <= k], lambda inner: inner.prove(And(-step <= body, body <= step)))
    value = _from_partial_sums(s, Series(step, k, start), k, telescope(s, step, k, start, start, following, EXACT))
    return s.instance("series_comparison", bind(k, body), bind(k, step), first, start, by=[value, sizes])


@bounding(48, "series", family="bounds on tails")
def series_bounds(s: Search, atom: Term, side: int, _: Sequence[Term]) -> Iterator[Bound]:
    (k, body), first = s.opened(atom), atom.args[1]
    for head in HEADS if not atom.free else HEADS[: 1 if first.free else 3]:
        start = ring_normalize(first + head) if head else first
        if found := attempt(alternating, s, atom, start):
            yield known_bound(side, found[side != BELOW])
            continue
        for total in comparison_totals(s, body, k, start):
            if s.supposing(start <= k).plausible(difference_step(body, k, total, side)):
                added = Sum(body, k, first, start) if head else substitute(body, {k: first})
                value = added - substitute(total, {k: start})
                yield Bound(side, value, partial(_tail_bound, s, atom, start, total, side, value))


def _tail_bound(s: Search, atom: Term, start: Term, total: Term, side: int, value: Term) -> Theorem:
    (k, body), first = s.opened(atom), atom.args[1]
    sums = telescope(s, body, k, first, start, total, side)
    comparison = conclusion_at(sums.formula, k)
    whole = partial_sums(s, atom)
    ends = [whole if part == Sum(body, k, first, k) else limit(s, part, k, start) for part in comparison.args]
    sequences = [bind(k, part) for part in comparison.args]
    ordered = s.instance("limit_monotone", *sequences, start, *map(_value, ends), by=[*ends, sums])
    goal = atom >= value if side > 0 else atom <= value
    return s.because("by bounding the tail with a telescoping series", s.prove(goal, ordered))
