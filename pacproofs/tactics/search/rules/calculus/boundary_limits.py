"""Inequalities that are tight only in a limit: at infinity, or at an end where a side has no value."""

from collections.abc import Iterator

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.terms import REAL, Term, bind, substitute
from pacproofs.numeric.float_eval import gap, sign_at
from pacproofs.numeric.sampling import edges
from pacproofs.tactics.search.registry import ORDER, UNSAFE, rule
from pacproofs.tactics.search.rules.calculus.asymptotics import Approach, limit_of
from pacproofs.tactics.search.rules.calculus.derivatives import (
    LARGEST_TERM,
    in_region,
    interior_derivative,
    isolated,
    monotone,
)
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.terms.forms import inner_atoms, positive, ring_normalize, size, variables_of


def _ways(s: Search, f: Term, x: Term, y: Term, downhill: int) -> Iterator[tuple[Term, Term, Term]]:
    """A point a little further downhill, one that goes to the end as y grows, and a y from which that is beyond it."""
    ends = [mark for mark in edges(s.given, x) if s.signs(mark - x) == {downhill}]
    if not ends:
        yield x + downhill, downhill * y, ring_normalize(downhill * x + 2)
    for end in ends:
        if all(sign_at(substitute(f, {x: end}), point) is None for point in s.points(f)[:4]):
            yield (x + end) / 2, ring_normalize(end - downhill / y), 4 * downhill / (end - x)


def _towards(s: Search, goal: Term, x: Term, y: Term, downhill: int, near: Term, far: Term, start: Term) -> Theorem:
    f, strict = gap(goal), goal.op == "lt"
    level, first = (substitute(f, {x: near}), near) if strict else (f, x)

    def falls(scope: Search, higher: Term, lower: Term, strictly: bool) -> Theorem:
        a, b = (higher, lower)[::downhill]
        return monotone(scope, f, x, a, b, -downhill, strictly, 1)

    way, body = Approach(s, y, start), substitute(f, {x: far})

    def beyond(inner: Search) -> Theorem:
        inner = inner.scope(inner.solve(downhill * (far - first) > 0))
        inner = inner.scope(*filter(None, (inner.holds(substitute(c, {x: far})) for c in s.given if x in c.free)))
        return inner.conclude(body <= level, falls(inner, first, far, False))

    tends = way.tends(body)
    known = [s.solve(limit_of(tends) >= 0, 1)]
    known += [falls(s, x, near, True)] if strict else []
    values = bind(y, body), start, limit_of(tends), level
    bound = s.instance("fact.tends-order", *values, by=[tends, way.eventually(beyond)])
    return s.because("as the difference falls towards its limit", s.conclude(goal, bound, *known))


def _variables(goal: Term) -> list[Term]:
    return [x for x in variables_of(goal) if x.sort == REAL and size(goal) < LARGEST_TERM and inner_atoms(goal)]


@rule(UNSAFE, 79, ORDER, guard=in_region, depth=1)
@rule(UNSAFE, 40, ORDER, depth=1, family="derivatives")
def by_limit(s: Search, goal: Term) -> Theorem | None:
    for x in _variables(goal) if s.library else ():
        f, divisor = isolated(s, goal, x)
        derivative, y = interior_derivative(s, f, x), s.fresh("y", REAL, goal)
        signs = s.signs(derivative) if derivative is not None else set()
        for way in _ways(s, f, x, y, -min(signs)) if len(signs) == 1 else ():
            if found := attempt(_towards, s, positive(f, goal.op == "lt"), x, y, -min(signs), *way):
                return s.conclude(goal, (1, [found, s.solve(divisor > 0)]))
    return None
