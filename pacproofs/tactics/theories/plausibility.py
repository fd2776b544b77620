"""A subgoal that is false in a small model of the conditions is not searched for."""

from collections.abc import Sequence
from itertools import islice, product

from pacproofs.kernel.syntax import COMPARISONS
from pacproofs.kernel.terms import INT, Term
from pacproofs.numeric.structures import Values, outcome
from pacproofs.tactics.search.registry import COMPARISON, DECIDE, rule
from pacproofs.tactics.search.state import Search
from pacproofs.terms.forms import variables_of
from pacproofs.terms.theories.means import is_outcome
from pacproofs.terms.traversal import has_unknown

MOST_POINTS = 4


def known_models(_: Search) -> list[Values]:
    """The caller fills this list, through `Search.cached`."""
    return []


def _fails(goal: Term, given: Sequence[Term], values: Values) -> bool:
    bound = [x for x in variables_of(goal, *given) if x not in values]
    if any(x.sort != INT and not is_outcome(x) for x in bound):
        return False
    for indices in islice(product((1, 2), repeat=len(bound)), MOST_POINTS):
        here = {**values, **dict(zip(bound, indices, strict=True))}
        if outcome(goal, here) is False and all(outcome(formula, here) for formula in given):
            return True
    return False


def is_false(s: Search, goal: Term) -> bool:
    models = s.cached(known_models) or []
    given = [formula for formula in s.given if formula.op in COMPARISONS]
    return has_unknown(goal) and any(_fails(goal, given, values) for values in models)


@rule(DECIDE, 210, COMPARISON, guard=is_false, final=True)
def by_nothing(s: Search, goal: Term) -> None:
    return None
