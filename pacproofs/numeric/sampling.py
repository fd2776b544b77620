"""Random points that meet some comparisons, with the edges of the region among them."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from pacproofs.kernel.algebra import renumbering
from pacproofs.kernel.terms import INT, REAL, Refused, Term, by_identity, substitute
from pacproofs.numeric.float_eval import Point, estimate, gap, holds_at, overflows, sign_at, tester, value_at
from pacproofs.terms.forms import heads_in, is_algebraic, linear_in, ring_normalize, root_in, size, variables_of

ATTEMPTS = 24  # at one variable's value
PATIENCE = 12  # failed points in a row, after which the region is taken to be empty
BISECTIONS = 40
_ROUND = (0, 0, 1, 1, -1, 2, -2, 0.5, -0.5, 3, 0.25, 10)


@by_identity
def _roots_of(comparison: Term) -> Callable[[Term], Term | None]:
    @cache
    @renumbering()  # so that how a root is written does not depend on what was asked before
    def root(variable: Term) -> Term | None:
        with suppress(Refused):
            return root_in(gap(comparison), variable)
        return None

    return root


def edges(comparisons: Sequence[Term], variable: Term) -> list[Term]:
    """The values of a variable at which a comparison that is linear in it is tight."""
    roots = [_roots_of(comparison)(variable) for comparison in comparisons if variable in comparison.free]
    return [root for root in roots if root is not None]


def eliminated(comparisons: Sequence[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """Gaussian elimination: some real variables in terms of the others, and the comparisons that are left."""
    values, rest = dict[Term, Term](), list(comparisons)
    for equation in (c for c in comparisons if c.op == "eq" and is_algebraic(c)):
        current = substitute(equation, values)
        for x in (x for x in reversed(variables_of(current)) if x.sort == REAL):
            with suppress(Refused):
                linear = linear_in(gap(current), x)
                if linear and linear[1].op == "number" and x not in linear[0].free:
                    value = ring_normalize(-linear[0] / linear[1])
                    values = {y: ring_normalize(substitute(term, {x: value})) for y, term in values.items()} | {
                        x: value
                    }
                    rest.remove(equation)
                    break
    return values, [substitute(c, values) for c in rest] if values else rest


def _draw(uniform: Callable[[], float], marks: list[float], integer: bool, reach: float) -> float:
    kind, place, least = uniform(), int(uniform() * len(marks)), -0.3 if integer else -reach
    if marks and kind < 0.1:
        value = marks[place]
    elif len(marks) > 1 and kind < 0.6:
        a, b = marks[place], marks[place - 1 - int(uniform() * (len(marks) - 1))]
        value = a + (b - a) * uniform() ** (1 if uniform() < 0.75 else 2 * reach)
    else:
        value = (1 if uniform() < 0.5 else -1) * 10 ** (least + (reach - least) * uniform())
        if marks and kind < 0.85:
            value += marks[place]
        elif uniform() < 0.2:
            value = _ROUND[int(uniform() * len(_ROUND))]
    return float(round(value) if integer else value)


def crossing(term: Term, point: Point, variable: Term, a: float, b: float) -> float | None:
    """A value of the variable between a and b at which the term changes sign."""
    ends = [{**point, variable: end} for end in (a, b)]
    if not (sign := sign_at(term, ends[0])) or sign_at(term, ends[1]) != -sign:
        return None
    low, high = (estimate(term, end)[0] for end in ends)
    for _ in range(BISECTIONS):  # the Illinois rule
        middle = (a * high - b * low) / (high - low) if low != high else a
        value = value_at(term, {**point, variable: middle})
        if not value or middle in (a, b):
            return middle
        a, low = (b, high) if value * high < 0 else (a, low / 2)
        b, high = middle, value
    return b


class _Step(NamedTuple):
    """What concerns a variable, once those before it have values."""

    marks: list[Term | float]  # where comparisons are tight; those without variables are worked out
    tests: list[Callable[[Point], bool]]
    curve: Term | None  # the gap of an equation that fixes the variable, and is not linear in it
    is_fixed: bool  # whether the marks are the values that linear equations leave it


def _steps(comparisons: Sequence[Term], x: Term) -> Callable[[Iterable[Term]], _Step]:
    """For each set of variables that have values before x does."""
    own = sorted((c for c in comparisons if x in c.free), key=size)
    needed = frozenset().union(*(c.free for c in own))

    @cache
    def step(known: frozenset[Term]) -> _Step:
        tests = [c for c in own if c.free <= known]
        equations = [c for c in comparisons if c.op == "eq" and c in tests]
        fixed = edges(equations, x)
        curve = gap(equations[0]) if equations and not fixed and x.sort != INT else None
        marks = (mark if mark.free else value_at(mark, {}) for mark in fixed or roots if mark.free <= known)
        return _Step([mark for mark in marks if mark is not None], list(map(tester, tests)), curve, bool(fixed))

    roots = edges(comparisons, x)
    return lambda before: step(needed.intersection((*before, x)))


def _extend(point: dict[Term, float], x: Term, step: _Step, uniform: Callable[[], float], reach: float) -> bool:
    """Give the variable a value that passes the tests, if one is found."""
    found = [value_at(mark, point) if isinstance(mark, Term) else mark for mark in step.marks]
    marks, is_integer = [mark for mark in found if mark is not None], x.sort == INT
    is_fixed = step.is_fixed and marks
    for attempt in range(1 if is_fixed else ATTEMPTS):
        value = marks[0] if is_fixed else _draw(uniform, marks, is_integer, reach)
        if step.curve is not None:
            root = crossing(step.curve, point, x, value, point.get(x, 0.0) * (attempt % 2))
            value = root if root is not None else _ROUND[attempt % len(_ROUND)]  # any other tie is rounding
        point[x] = float(round(value)) if is_integer else value
        for test in step.tests:
            if not test(point):
                break
        else:
            return True
    return False


def sample(comparisons: Sequence[Term], variables: Sequence[Term], tries: int, reach: float) -> Iterator[Point]:
    """At most `tries` points, the same in every run. Sizes go up to about 10^reach."""
    drawn = _drawn(tuple(comparisons), tuple(variables), tries, reach, *map(id, comparisons))
    known = list(drawn)
    later = islice(chain(_points(comparisons, variables, tries, reach), [None]), len(known), None)
    for place, point in enumerate(chain(known, later)):
        drawn[place : place + 1] = [point]
        if point is None:
            return
        yield point


@lru_cache(maxsize=256)
def _drawn(*_request: object) -> list[Point | None]:
    """The points given so far, and None after the last. Identities keep apart terms that differ only in labels."""
    return []


def _points(comparisons: Sequence[Term], variables: Sequence[Term], tries: int, reach: float) -> Iterator[Point]:
    with renumbering():
        values, rest = (
            eliminated(comparisons) if sum(c.op == "eq" for c in comparisons) > 1 else ({}, list(comparisons))
        )
    for point in _sample(rest, [x for x in variables if x not in values], tries, reach):
        point |= {x: value_at(term, point) or 0.0 for x, term in values.items()}
        if not values or all(holds_at(c, point) for c in comparisons):
            yield point


def _sample(
    comparisons: Sequence[Term], variables: Sequence[Term], tries: int, reach: float
) -> Iterator[dict[Term, float]]:
    uniform, steps = random.Random(0).random, {x: _steps(comparisons, x) for x in variables}
    if not all(holds_at(c, {}) for c in comparisons if not c.free):
        return
    last_found, growing = 0, [c for c in comparisons if "exp" in heads_in(c) and c.free.issubset(variables)]
    finite = sum(c.op == "eq" for c in comparisons) >= len(variables)
    for tried in range(1 if not variables else min(tries, PATIENCE) if finite else tries):
        if tried - last_found > max(PATIENCE, tries // 6):
            return
        point: dict[Term, float] = {}
        for x in sorted(variables, key=lambda _: uniform()):
            if not _extend(point, x, steps[x](point), uniform, reach):
                break
        else:
            last_found = tried
            if not any(overflows(c, point) for c in growing):  # That would pass for a tie.
                yield point
