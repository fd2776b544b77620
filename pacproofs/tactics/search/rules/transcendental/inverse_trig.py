"""Identities between inverse trigonometric functions, by adding angles as complex numbers multiply."""

from fractions import Fraction
from math import gcd, lcm

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, cos, pi, sin
from pacproofs.kernel.terms import Operand, Term
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import Stuck
from pacproofs.tactics.search.registry import EQ, UNSAFE, rule
from pacproofs.tactics.search.simp import rewritten
from pacproofs.tactics.search.state import Search
from pacproofs.terms.forms import ZERO, constant_of, ring_normalize, weights_of

ARCS = ("atan", "acos")
LARGEST_MULTIPLE = 400
LARGEST_SYMBOLIC_MULTIPLE = 6


def points(angle: Term, x: Operand, y: Operand) -> Term:
    """The point (x, y) lies in the direction of the angle."""
    return And(Eq(sin(angle) * x, cos(angle) * y), cos(angle) * x + sin(angle) * y > 0)


def _described(direction: Theorem) -> tuple[Term, Term, Term]:
    (sine, x), (_, y) = (side.args for side in direction.formula.args[0].args)
    return sine.args[0], x, y


def _simplified(s: Search, direction: Theorem) -> Theorem:
    angle, x, y = _described(s.keep(direction))
    plain = rewritten(s, [x, y], "algebraic")
    return rules.restate(points(angle, *(equation.formula.args[1] for equation in plain)), direction, *plain)


def _added(s: Search, first: Theorem, second: Theorem) -> Theorem:
    return _simplified(s, s.instance("fact.points-add", *_described(first), *_described(second), by=[first, second]))


def _multiple(s: Search, direction: Theorem, count: int) -> Theorem:
    if count < 0:
        return _multiple(s, s.instance("fact.points-neg", *_described(direction), by=[direction]), -count)
    if count == 1:
        return direction
    half = _multiple(s, direction, count // 2)
    whole = _added(s, half, half)
    return _added(s, whole, direction) if count % 2 else whole


@rule(UNSAFE, 72, EQ, heads=ARCS, family="adding angles")
def by_arguments(s: Search, goal: Term) -> Theorem:
    """An equation that is linear in arcs. A multiple of its gap has the direction of 0, and is less than a turn."""
    factors, rest = weights_of(gap(goal), ARCS) or ({}, ZERO)
    weights = {arc: weight for arc, factor in factors.items() if (weight := constant_of(factor))}
    if not weights or len(weights) < len(factors):
        raise Stuck(goal)
    turns = constant_of(rest / pi) or Fraction(0)
    sizes = [*weights.values(), (12 if goal.free else 2) * turns]
    scale = Fraction(lcm(*(size.denominator for size in sizes)), gcd(*(size.numerator for size in sizes)))
    if max(map(abs, weights.values())) * scale > (LARGEST_SYMBOLIC_MULTIPLE if goal.free else LARGEST_MULTIPLE):
        raise Stuck(goal)
    total = _simplified(s, s.specialized("fact.points-any", ring_normalize(scale * rest)))
    for arc, weight in weights.items():
        total = _added(s, total, _multiple(s, s.instance(f"fact.points-{arc.op}", *arc.args), int(weight * scale)))
    angle, x, y = _described(total)
    level = rules.restate(points(angle, x, ZERO), total, s.solve(Eq(y, 0)))
    known = [level, s.solve(x > 0), s.prove(-2 * pi < angle), s.prove(angle < 2 * pi)]
    vanishes = s.instance("fact.points-zero", angle, x, by=known)
    return s.because("by adding angles as complex numbers multiply", s.conclude(goal, (-1 / scale, [vanishes])))
