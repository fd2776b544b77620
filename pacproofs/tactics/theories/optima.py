"""A best point is at least as good as any other. The ones to try are where the slope vanishes, or on a sphere."""

from collections.abc import Iterator
from functools import partial

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Indicator, sqrt
from pacproofs.kernel.terms import INT, REAL, Term, bind
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.order import antisymmetry
from pacproofs.tactics.search.registry import DECIDE, rule
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.tactics.theories import facts
from pacproofs.tactics.theories.normal_form import converted, in_lowest_terms, indices_in, shape_of, standard_fact
from pacproofs.tactics.theories.reduction import in_numbers, slope_of
from pacproofs.terms.forms import (
    ZERO,
    atoms_of,
    coefficients,
    constant_of,
    linear_in,
    numerator,
    ring_normalize,
    variables_of,
)
from pacproofs.terms.theories import extrema, means, vectors
from pacproofs.terms.traversal import conjuncts

OPTIMUM = "optimum"


def _laws(s: Search, goal: Term) -> Iterator[Theorem]:
    """At the outcome in sight, for a point that is random."""
    points = {x for x in goal.free if extrema.is_best(x)}
    for fact in (t for f, t in list(s.facts.items()) if f.op == "forall" and not points.isdisjoint(f.free)):
        if not fact.formula.args[0].hint.startswith(means.OUTCOME.data[0]):
            yield from [fact] * (shape_of(fact.formula)[1].op == "le")
        elif fact.formula.args[0].args[0].op == "forall":
            yield from (s.specialized(fact, outcome) for outcome in indices_in(goal)(REAL))


def _entry_of(s: Search, term: Term, x: Term, k: Term) -> list[Term]:
    """The coefficients of the powers of x(k), in a term that is a sum over the entries of x."""
    plain, each = converted(s, term)[0], ZERO
    for atom in (atom for atom in atoms_of(plain).values() if x in atom.free):
        if atom.op != "sum" or (linear := linear_in(plain, atom)) is None:
            return []
        each = each + linear[1] * atom.args[0].at(k)
    return coefficients(each, x(k)) or []


def _candidates(s: Search, law: Term, goal: Term) -> Iterator[tuple[Term, Term | None]]:
    """Each with the number that must be positive for it to exist."""
    x, k = s.fresh("x", law.args[0].data, law, goal), s.fresh("i", INT, law, goal)
    body = law.args[0].at(x)
    guards, body = (conjuncts(body.args[0]), body.args[1]) if body.op == "implies" else ([], body)
    s = s.supposing(*guards)
    powers = coefficients(converted(s, gap(body))[0], x) or [] if x.sort == REAL else _entry_of(s, gap(body), x, k)
    if len(powers) == 3:
        stationary = ring_normalize(-powers[1] / (2 * powers[2]))
        yield stationary if x.sort == REAL else bind(k, stationary), None
    if x.sort == REAL and not powers:  # as for a/x + b x
        slope = coefficients(numerator(slope_of(s, converted(s, gap(body))[0], x)), x) or []
        if len(slope) == 3 and constant_of(slope[1]) == 0:
            yield sqrt(-slope[0] / slope[2]), None
    if x.sort == REAL:
        yield from ((side, None) for c in guards for side in c.args if x not in side.free)
    for c in (c for c in guards if len(powers) == 2 and c.args[0].label and x not in c.args[-1].free):
        (norm, given), ascent = c.args[0].label, bind(k, ring_normalize(-powers[1]))  # type: ignore[misc]
        if norm is vectors.norm_2:
            length = vectors.norm_2(given[0], ascent)
            yield vectors.times(c.args[1] / length, ascent), length
        elif norm is vectors.norm_inf:
            yield bind(k, c.args[1] * (2 * Indicator(ascent(k) > 0) - 1)), None
    own = vectors.VECTOR if x.sort != REAL else REAL
    yield from (
        (y, None) for y in variables_of(goal) if y.sort == own and not (extrema.is_best(y) or means.is_outcome(y))
    )


def _against(s: Search, goal: Term, law: Theorem, point: Term) -> Theorem:
    fact, (plain, laws) = standard_fact(s, s.keep(s.instance(law, point))), converted(s, goal)
    rest = in_lowest_terms(gap(plain) - gap(fact.formula))
    if not any(map(extrema.is_best, rest.free)):
        return rules.restate(goal, s.conclude(plain, fact, s.solve(rest >= 0)), *laws)
    return in_numbers(s, goal, [fact, *facts.instances(s, [goal])])


def _is_about(s: Search, goal: Term) -> bool:
    return any(map(extrema.is_best, goal.free)) and not s.inside(OPTIMUM)


@rule(DECIDE, 199, ("eq", "le"), guard=_is_about, share=1)
def by_another_point(s: Search, goal: Term) -> Theorem | None:
    if goal.op == "eq":
        return antisymmetry(s, goal, *(s.solve(a <= b) for a, b in (goal.args, goal.args[::-1])))
    s = s.entering(OPTIMUM, goal)
    for law in _laws(s, goal):
        for point, length in _candidates(s, law.formula, goal):
            prove = partial(_against, law=law, point=point)
            if length is None:
                found = attempt(prove, s, goal)
            else:
                found = attempt(s.split, goal, length > 0, 0, prove, Search.prove)
            if found:
                return s.because("as no point is better", found)
    return None
