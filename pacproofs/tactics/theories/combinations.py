"""A goal about a convex function or a projection, as a sum of multiples of their properties and of a sum of squares."""

from collections.abc import Iterator
from itertools import combinations, islice

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.terms import Term
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.search.registry import DECIDE, rule
from pacproofs.tactics.search.state import Search, all_of, attempt
from pacproofs.tactics.theories import facts
from pacproofs.tactics.theories.normal_form import applications, converted, in_lowest_terms, standard_fact
from pacproofs.tactics.theories.plausibility import is_false
from pacproofs.tactics.theories.reduction import by_points, in_numbers, stated, values_of_functions
from pacproofs.tactics.theories.smoothness import descents
from pacproofs.terms.forms import (
    ZERO,
    atoms_of,
    constant_of,
    distinct,
    heads_in,
    linear_in,
    ring_normalize,
    size,
)
from pacproofs.terms.theories import functions, norms
from pacproofs.terms.traversal import has_unknown

_PROPERTIES = (*functions.DEFINITIONS, norms.is_projection)
MOST_STEPS, MOST_TRIES = 4, 12


def _ratio(ours: Term, theirs: Term, atom: Term) -> Term | None:
    a, b = linear_in(ours, atom), linear_in(theirs, atom)
    if not a or not b or has_unknown(a[1] / b[1]):
        return None
    return in_lowest_terms(a[1] / b[1])


def _gradients(term: Term) -> set[Term]:
    """The points at which they are taken."""
    return {arguments[0] for head, arguments in applications(term) if head.sort == functions.GRADIENT}


class _Combiner:
    def __init__(self, s: Search, goal: Term) -> None:
        self.s, self.tries = s, 0
        known = [*facts.instances(s, [goal, *(t.formula for t in stated(s))]), *all_of(descents(s, goal))]
        seen = _gradients(goal)  # One at a compound point that the goal lacks could not be got rid of.
        known = [t for t in known if all(x in seen or not x.label for x in _gradients(t.formula))]
        self.rooted = [t for t in known if "sqrt" in heads_in(t.formula)]
        self.known = [standard_fact(s, t) for t in known if t.formula.op == "le" and t not in self.rooted]

    def _less(self, rest: Term, fact: Theorem, weight: Term | None, steps: int) -> Theorem | None:
        """The small models show most remainders to be false."""
        if weight is None or (sign := self.s.try_fast(weight >= 0)) is None:
            return None
        smaller = ring_normalize(rest - weight * gap(fact.formula))
        found = None if is_false(self.s, smaller >= 0) else self.proof(smaller, steps)
        return found and self.s.conclude(rest >= 0, found, (1, [sign, fact]))

    def _without_values(self) -> Iterator[Theorem]:
        """The facts, and the sums of two, in which the values of functions cancel."""
        for group in (*combinations(self.known, 2), *combinations(self.known, 1)):
            total = ring_normalize(sum((gap(t.formula) for t in group), ZERO))
            if not values_of_functions(total) and total.free:
                yield self.s.conclude(total >= 0, *group)

    def _completing_the_square(self, rest: Term) -> Theorem | None:
        """|a|^2 <= |b|^2 follows from twice |a|^2 <= <a, b>."""
        for fact in islice(self._without_values(), MOST_TRIES):
            ratios = (_ratio(rest, gap(fact.formula), atom) for atom in atoms_of(rest).values())
            for weight in distinct(k * ratio for ratio in ratios if ratio is not None for k in (1, 2)):
                if found := self._less(rest, fact, weight, 0):
                    return found
        return None

    def proof(self, rest: Term, steps: int) -> Theorem | None:
        """That it is not negative. The values of functions go first, the most compound before the others."""
        if values := values_of_functions(rest):
            value = max(values, key=size)
            tries = (self._less(rest, t, _ratio(rest, gap(t.formula), value), steps - 1) for t in self.known)
            return next(filter(None, tries), None) if steps else None
        if constant_of(rest) == 0:
            return self.s.conclude(rest >= 0)
        if (tries_so_far := self.tries) >= MOST_TRIES:
            return None
        self.tries = tries_so_far + 1
        found = attempt(by_points, self.s, rest >= 0)
        found = found or (attempt(in_numbers, self.s, rest >= 0, self.rooted) if self.rooted else None)
        return found or (self._completing_the_square(rest) if steps == MOST_STEPS else None)


def _is_about(s: Search, goal: Term) -> bool:
    has_gradient = any(x.sort in (functions.GRADIENT, functions.ON_VECTORS) for x in goal.free)
    has_gradient &= any(fact.label and fact.label[0] in _PROPERTIES for fact in s.facts)
    return has_gradient and "sqrt" not in heads_in(goal) and not s.inside(_Combiner)


@rule(DECIDE, 197, ("le",), guard=_is_about, share=1, once=True, family="multiples of the conditions")
def by_multiples(s: Search, goal: Term) -> Theorem | None:
    plain, laws = converted(s, goal)
    found = _Combiner(s.entering(_Combiner, goal), goal).proof(ring_normalize(gap(plain)), MOST_STEPS)
    return found and rules.restate(goal, s.conclude(plain, found), *laws)
