"""Exact points worth trying, the simplest first. Floating point picks them; it decides nothing."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, count, islice, product

from mpmath import mp

from pacproofs.decide.problem import Problem
from pacproofs.kernel.enclosures import enclose
from pacproofs.kernel.syntax import conditions, e, pi
from pacproofs.kernel.terms import INT, Term, accepts, as_term, substitute
from pacproofs.numeric.float_eval import UNDERFLOW, NoValue, Point, estimate, gap, holds_at, sign_at, value_at
from pacproofs.numeric.mp_eval import Evaluator
from pacproofs.numeric.sampling import edges, eliminated, sample
from pacproofs.numeric.special import Undefined, Unresolved
from pacproofs.tactics.search.rules.calculus.derivatives import interior_derivative, zeros
from pacproofs.tactics.search.state import Search, all_of, attempt
from pacproofs.tactics.search.symbolic import solutions
from pacproofs.terms.forms import (
    ZERO,
    constant_of,
    form_of,
    has_binder,
    needed_comparisons,
    ring_normalize,
    root_in,
    variables_of,
)
from pacproofs.terms.polynomials import degree
from pacproofs.terms.traversal import subterms

Exact = dict[Term, Term]
_INTEGERS = (0, 1, 2, -1, 3, -2, 4, -3, 5, 6, 7, 8, 9, 10, *range(11, 65))
_REALS = (0, 1, -1, 2, Fraction(1, 2), -2, Fraction(-1, 2), 3, Fraction(1, 4), Fraction(3, 4), 10, Fraction(1, 10), -10)
_DENOMINATORS = (1, 10, 100, 10**4, 10**6, 10**9, 10**40)
GRID_POINTS = MOST_CANDIDATES = 400
MOST_SOLUTIONS = 200  # by Bézout's bound, of a system that SymPy is asked to solve
SOLVED_SYSTEMS = 4


def approximate(point: Exact) -> Point | None:
    values = {x: value_at(term, {}) for x, term in point.items()}
    return None if None in values.values() else {x: value or 0.0 for x, value in values.items()}


def admissible(problem: Problem, point: Point) -> bool:
    return all(holds_at(condition, point) for condition in problem.conditions)


def _grid(variables: Sequence[Term]) -> Iterator[Exact]:
    choices = [_INTEGERS if x.sort == INT else _REALS for x in variables]
    for width in range(1, max(map(len, choices), default=1) + 1):
        for places in product(*(range(min(width, len(values))) for values in choices)):
            if max(places, default=0) == width - 1:
                yield {x: as_term(values[k]) for x, values, k in zip(variables, choices, places, strict=True)}


def _solving_order(problem: Problem) -> list[tuple[Term, Term]]:
    """Equations, each with a variable that it fixes and that none before it has."""

    def awkwardness(pair: tuple[Term, Term]) -> tuple[bool, bool]:
        equation, x = pair
        return attempt(root_in, gap(equation), x) is None, equation.args[0].free != {x}

    pending, found = [c for c in problem.conditions if c.op == "eq"], list[tuple[Term, Term]]()
    while pending:
        pairs = [(c, x) for c in pending for x in problem.variables if x in c.free and x.sort != INT]
        alone = [(c, x) for c, x in pairs if sum(x in other.free for other in pending) == 1]
        found += [min(alone, key=awkwardness)] if alone else []
        pending.remove(found[-1][0] if alone else pending[-1])
    return found[::-1]


def rounded(problem: Problem, point: Point) -> Iterator[Exact]:
    """Fractions ever nearer to a point. A variable that an equation fixes gets the nearest of its exact values."""
    order = _solving_order(problem)
    for most in _DENOMINATORS:
        exact = {x: as_term(Fraction(value).limit_denominator(most)) for x, value in point.items()}
        for equation, x in order:
            roots = all_of(zeros(substitute(gap(equation), {y: value for y, value in exact.items() if y != x}), x))
            distances = {root: abs(value - point[x]) for root in roots if (value := value_at(root, {})) is not None}
            exact[x] = min(distances, key=distances.__getitem__, default=exact[x])
        yield {x: exact[x] for x in problem.variables}


def _on_zeros(problem: Problem, terms: Sequence[Term]) -> Iterator[Exact]:
    """Points at which one of the terms vanishes, exactly."""
    for term, x in product(terms, problem.variables):
        others = [y for y in problem.variables if y != x]
        for root in all_of(zeros(term, x)) if x in term.free else ():
            for rest in islice(_grid(others), 60):
                value = attempt(ring_normalize, substitute(root, rest))
                if value is not None and (value.sort == INT or x.sort != INT):
                    yield {y: rest.get(y, value) for y in problem.variables}


def _candidates(x: Term, tests: Sequence[Term], exact: Exact) -> Iterator[Term]:
    equations = [test for test in tests if test.op == "eq"]
    if equations:
        yield from all_of(zeros(substitute(gap(equations[0]), exact), x))
        return
    yield from map(as_term, (_INTEGERS if x.sort == INT else _REALS)[:5])
    marks = [substitute(mark, exact) for mark in edges(tests, x)]
    near = [*((a + b) / 2 for a, b in combinations(marks, 2)), *(mark + step for mark in marks for step in (1, -1))]
    yield from all_of(map(ring_normalize, near))


def feasible_points(problem: Problem) -> Iterator[Exact]:
    """By backtracking over small values, and those near the bounds that the variables before them set."""
    values, rest = eliminated(problem.conditions)
    free, budget = [x for x in problem.variables if x not in values], iter(range(MOST_CANDIDATES))
    free.sort(key=lambda x: -sum(c.op == "eq" and x in c.free for c in rest))  # so that each solves one equation

    def extended(exact: Exact, near: Point) -> Iterator[Exact]:
        if len(exact) == len(free):
            yield {
                x: exact[x] if x in exact else ring_normalize(substitute(values[x], exact)) for x in problem.variables
            }
            return
        x = free[len(exact)]
        tests = [c for c in rest if x in c.free and c.free <= {x, *exact}]
        for value, _ in zip(_candidates(x, tests, exact), budget, strict=False):
            number = value_at(value, {}) if accepts(x.sort, value.sort) else None
            if number is not None and all(holds_at(test, {**near, x: number}) for test in tests):
                yield from extended(exact | {x: value}, {**near, x: number})

    return all_of(extended({}, {}) if all(holds_at(c, {}) for c in rest if not c.free) else ())


def solved_points(problem: Problem, *zeros: Term) -> Iterator[Exact]:
    """Exact solutions of the equations among the conditions, at which some more terms are 0."""
    terms = [*(gap(condition) for condition in problem.conditions if condition.op == "eq"), *zeros]
    unknowns = [x for x in reversed(variables_of(*terms)) if x.sort != INT][: len(terms)]
    sizes = [max(degree(form_of(term).numerator), 1) for term in terms]
    if len(terms) == len(zeros) or math.prod(sizes) > MOST_SOLUTIONS or any(map(has_binder, terms)):
        return
    for rest in islice(_grid([x for x in problem.variables if x not in unknowns]), SOLVED_SYSTEMS):
        for found in solutions([substitute(term, rest) for term in terms], unknowns):
            yield {x: (rest | found)[x] for x in problem.variables}


def simple_points(problem: Problem, most: int = GRID_POINTS) -> Iterator[Exact]:
    """Small numbers, the edges of the conditions, and the places where a divisor or a logarithm's argument is 0."""
    yield from islice(_grid(problem.variables), most)
    comparisons = [need for claim in problem.claims for need in needed_comparisons(claim)]
    yield from _on_zeros(problem, [*map(gap, problem.conditions), *map(gap, comparisons)])


def tight_points(s: Search, problem: Problem) -> Iterator[Exact]:
    """Where a strict inequality is likeliest to be an equation."""
    gaps = [gap(claim) for claim in problem.claims if claim.op in ("lt", "ne")]
    slopes = [attempt(interior_derivative, s, term, x) for term in gaps for x in problem.variables if x.sort != INT]
    yield from _on_zeros(problem, [*gaps, *(slope for slope in slopes if slope is not None)])
    yield from (point for term in gaps for point in solved_points(problem, term))
    for value in (pi, pi / 2, pi / 4, e, 1 / e) if gaps else ():
        yield {x: ZERO if x.sort == INT else value for x in problem.variables}


def random_points(problem: Problem, tries: int, reach: float) -> list[Point]:
    found = sample(problem.conditions, problem.variables, tries, reach)
    return sorted(found, key=lambda point: sum(abs(math.log(abs(value) or 1)) for value in point.values()))


def fails_in_high_precision(claim: Term, point: Exact) -> bool:
    """For ties and overflows. Anything that would take long is passed over."""
    instance = substitute(claim, point)
    for part in subterms(instance):
        count = (
            value_at(part.args[-1 if part.op != "binomial" else 0], {})
            if part.args and not part.loose and part.op in _GROWTH
            else 0
        )
        if part.op in ("series", "integral") or count is None or abs(count) > _GROWTH.get(part.op, 1):
            return False
    try:
        with mp.workdps(120):
            low, high = map(Evaluator(100).value, instance.args)
            sign = 0 if abs(high - low) <= (abs(low) + abs(high)) * mp.mpf(10) ** -50 else 1 if high > low else -1
    except (Undefined, Unresolved):
        return False
    if sign == 0 and (exact := attempt(constant_of, gap(instance))):
        sign = 1 if exact > 0 else -1
    return sign not in {"eq": (0,), "ne": (-1, 1), "lt": (1,), "le": (0, 1)}[claim.op]


_GROWTH = {"exp": 1e5, "pow": 1e7, "rpow": 1e7, "factorial": 5000, "binomial": 20_000, "sum": 200}


def _objectives(claim: Term) -> Iterator[Callable[[Point], float]]:
    """The gap, and the gap as a share of the sides, which stays informative where both sides vanish."""
    for relative, sign in product((False, True), (1, -1) if claim.op == "eq" else (1,)):

        def objective(point: Point, relative: bool = relative, sign: int = sign) -> float:
            try:
                (low, first), (high, second) = (estimate(side, point) for side in claim.args)
            except NoValue:
                return math.inf
            value = (abs(high - low) if claim.op == "ne" else sign * (high - low)) + 4 * (first + second)
            return value / (abs(low) + abs(high) + 1e-200) if relative else value

        yield objective


def worst_points(problem: Problem, claim: Term, starts: Sequence[Point], budget: int) -> Iterator[Point]:
    """Local minima of the gap, by a pattern search from the best starts."""
    for objective in _objectives(claim):
        ranked = sorted(starts, key=objective)
        for start in (*ranked[:3], *starts[:2]):
            point, best = dict(start), objective(start)
            steps = {x: max(abs(value) / 4, 1 if x.sort == INT else 1e-3) for x, value in point.items()}
            for _, x in zip(range(budget), (x for _ in count() for x in problem.variables), strict=False):
                trial = point | {x: point[x] + (round(steps[x]) if x.sort == INT else steps[x])}
                if abs(trial[x]) < 1e30 and admissible(problem, trial) and (value := objective(trial)) < best:
                    point, best, steps[x] = trial, value, 2 * steps[x]
                else:
                    steps[x] = -steps[x] * (0.5 if x.sort != INT or abs(steps[x]) > 2 else 1)
            yield point


def clearly_fails(claim: Term, point: Point) -> bool:
    return bool(sign_at(gap(claim), point)) and not holds_at(claim, point)


def decimal(term: Term) -> str | None:
    """A value to show: exact if it is short, and otherwise to the digits that floating point is sure of."""
    interval = attempt(enclose, term, 64) if value_at(term, {}) is not None else None
    exact = interval.low if interval and interval.low == interval.high else None
    if exact is not None and max(exact.numerator.bit_length(), exact.denominator.bit_length()) < 40:
        return str(exact)
    try:
        value, error = estimate(term, {})
    except NoValue:
        return None
    digits = min(8, int(math.log10(abs(value) / (error + 1e-300))) - 1) if 0 <= error < abs(value) else 0
    return f"about {value:.{digits}g}" if digits > 1 else None


def on_an_edge(claim: Term, point: Point) -> bool:
    """Whether a divisor or a logarithm's argument is too near 0 to tell, and not just through underflow."""
    ties = [gap(need) for need in conditions(claim) if need.op in ("ne", "lt") and sign_at(gap(need), point) == 0]
    return any(UNDERFLOW < estimate(term, point)[1] < 1e-9 for term in ties)
