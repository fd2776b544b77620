"""A step along the gradient of a smooth function, set against a lower bound on it. That gives co-coercivity."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.terms import Term
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.search.registry import DECIDE, ORDER, rule
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.theories import facts
from pacproofs.tactics.theories.normal_form import applications, instance_of, labelled
from pacproofs.tactics.theories.reduction import in_numbers
from pacproofs.terms import forms
from pacproofs.terms.forms import ring_normalize
from pacproofs.terms.theories import functions, vectors
from pacproofs.terms.traversal import conjuncts

MOST_POINTS = 2
DESCENT = "descent"


def _smooth(s: Search, goal: Term) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    found = labelled(s, functions.OF_A_VECTOR["smooth"], functions.OF_A_NUMBER["smooth"])
    return (pair for pair in found if pair[1][-2] in goal.free and not s.inside(DESCENT))


def _descents(s: Search, goal: Term, smooth: Term, given: tuple[Term, ...]) -> Iterator[Theorem]:
    *size, f, g, constant = given
    table = functions.OF_A_VECTOR if size else functions.OF_A_NUMBER
    minus, over = (vectors.minus, vectors.over) if size else (Term.__sub__, Term.__truediv__)
    taken = (x for head, arguments in applications(goal) if head in (f, g) for x in arguments[:1] if not x.loose)
    points = sorted(dict.fromkeys(taken), key=forms.size)[:MOST_POINTS]

    def descent(point: Term, slope: Term, lower: Theorem, *at: Term) -> Theorem:
        there = minus(point, over(slope, constant))
        both = instance_of(s, s.facts[smooth.args[1]], [point, there]), instance_of(s, lower, [*at, there])
        total = ring_normalize(gap(both[0].formula) + gap(both[1].formula))
        return s.because("by a step along the gradient", s.conclude(total >= 0, *both))

    for least, _ in (pair for pair in labelled(s, table["minimizer"]) if pair[1][-3] == f):
        yield from (descent(x, g(x), s.facts[least.args[0]]) for x in points)
    for convex, _ in (pair for pair in labelled(s, table["convex"]) if pair[1][-2] == f):
        lower = s.facts[conjuncts(convex)[0]]
        yield from (descent(x, minus(g(x), g(y)), lower, y) for x, y in permutations(points, 2))


def descents(s: Search, goal: Term) -> Iterator[Theorem]:
    for smooth, given in _smooth(s, goal):
        yield from _descents(s, goal, smooth, given) if s.try_fast(given[-1] > 0) else ()


def _by_descents(s: Search, goal: Term, smooth: Term, given: tuple[Term, ...]) -> Theorem:
    known = list(_descents(s, goal, smooth, given))
    scaled = [s.conclude(given[-1] * gap(t.formula) >= 0, (1, [t, s.prove(given[-1] > 0)])) for t in known]
    return in_numbers(s, goal, [*known, *scaled])


def _when_flat(s: Search, goal: Term) -> Theorem:
    return in_numbers(s, goal, facts.instances(s, [goal, *s.given]))


@rule(DECIDE, 196, ORDER, guard=lambda s, goal: any(_smooth(s, goal)), share=1, family="co-coercivity")
def by_descent(s: Search, goal: Term) -> Theorem:
    smooth, given = next(_smooth(s, goal))
    s, prove = s.entering(DESCENT, goal), partial(_by_descents, smooth=smooth, given=given)
    return prove(s, goal) if s.try_fast(given[-1] > 0) else s.split(goal, given[-1] > 0, 0, prove, _when_flat)
