"""The decision procedures that come first, and the rules that rewrite by a simp set."""

from collections.abc import Callable

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Eq, Max, Ne, conditions
from pacproofs.kernel.terms import Term
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import Stuck
from pacproofs.tactics.linarith import combine, contradiction, rows_of
from pacproofs.tactics.order import opposite
from pacproofs.tactics.search.registry import COMPARISON, DECIDE, EQ, ORDER, REDUCE, SAFE, UNSAFE, rule
from pacproofs.tactics.search.simp import by_laws, rewritten
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.terms.forms import CORNERS, branches, constant_of, form_of, has_binder, inner_atoms, is_algebraic
from pacproofs.terms.polynomials import degree

PRECISIONS = (64, 320, 2000)
MOST_CORNERS = 6


def _is_disproved(s: Search, goal: Term) -> bool:
    return not goal.free and any(attempt(rules.enclosure, opposite(goal), bits) for bits in PRECISIONS[:2])


@rule(DECIDE, 90, COMPARISON, guard=lambda _, goal: not goal.free)
def by_intervals(s: Search, goal: Term) -> Theorem | None:
    for bits in PRECISIONS[: 2 + (s.depth > 1)]:
        if found := attempt(rules.enclosure, goal, bits):
            return s.because("by exact or interval arithmetic", found)
        if attempt(rules.enclosure, opposite(goal), bits):
            break
    return None


@rule(DECIDE, 85, COMPARISON, guard=_is_disproved, final=True)
@rule(REDUCE, 20, COMPARISON, guard=lambda s, goal: not s.points(goal))
def by_inconsistency(s: Search, _: Term) -> Theorem | None:
    return contradiction(rows_of(s, s.comparisons))


@rule(DECIDE, 50, guard=lambda _, goal: not conditions(goal))
@rule(SAFE, 99, guard=lambda _, goal: conditions(goal), share=1)
def by_linarith(s: Search, goal: Term) -> Theorem | None:
    found = s.compare(goal, thorough=False, linear_only=True)
    return found and s.because("from the assumptions" if constant_of(gap(goal)) is None else "by algebra", found)


def _is_piecewise_linear(formula: Term) -> bool:
    corners = inner_atoms(formula)
    pieces = [
        form_of(part)
        for part in (gap(formula), *(part for atom in corners for part in atom.args if atom.op in CORNERS))
    ]
    return all(atom.op in CORNERS for atom in corners) and all(
        not f.denominator and degree(f.numerator) < 2 for f in pieces
    )


@rule(DECIDE, 45, guard=lambda s, goal: not conditions(goal) and all(map(_is_piecewise_linear, (goal, *s.given))))
def by_linarith_in_cases(s: Search, goal: Term) -> Theorem | None:
    """With each abs, min and max as one of its two values. That decides the goal."""

    def settle(inner: Search, corners: list[Term]) -> Theorem:
        rows = rows_of(inner, inner.comparisons)
        if found := combine(inner, goal, rows) or (
            None if corners else contradiction(rows) or inner.compare(goal, False)
        ):
            return inner.because("from the assumptions", found)
        if not corners:
            raise Stuck(goal)
        atom, *rest = corners
        a, b = branches(atom)
        meaning = [inner.specialized("abs", a)] if atom.op == "abs" else []
        chosen = Max(a, b) if meaning else atom

        def ordered(low: Term, high: Term) -> Callable[[Search, Term], Theorem]:
            def prove(case: Search, _: Term) -> Theorem:
                values = case.instance("min_max", low, high)
                value = next(part for part in values.formula.args if part.args[0] == chosen)
                return settle(case.scope(rules.propositional(value, values), *meaning), rest)

            return prove

        return inner.split(goal, a <= b, 0, ordered(a, b), ordered(b, a))

    corners = inner_atoms(goal, *s.given)
    return settle(s, corners) if 0 < len(corners) <= MOST_CORNERS else None


@rule(SAFE, 98, COMPARISON, share=1)
def by_positivity(s: Search, goal: Term) -> Theorem | None:
    found = s.compare(goal, thorough=False)
    return found and s.because("by the signs of its parts", found)


def is_fresh_polynomial(s: Search, goal: Term) -> bool:
    return not s.is_sampled() and is_algebraic(goal) and not inner_atoms(goal)


@rule(DECIDE, 40, ORDER, guard=is_fresh_polynomial, share=1, once=True)
@rule(UNSAFE, 78, share=1, once=True)
def by_products(s: Search, goal: Term) -> Theorem | None:
    s.values(goal)
    found = s.compare(goal, thorough=True)
    return found and s.because("as a sum of products of known facts", found)


@rule(SAFE, 60, share=1)
def by_evaluating(s: Search, goal: Term) -> Theorem | None:
    return by_laws(s, goal, "evaluate", "by evaluating")


@rule(SAFE, 85, ("ne",), guard=lambda _, goal: has_binder(goal), share=1)
def by_evaluating_the_sides(s: Search, goal: Term) -> Theorem:
    values = rewritten(s, goal.args, "evaluate", finish=False)
    return rules.restate(goal, s.solve(Ne(*(value.formula.args[1] for value in values))), *values)


@rule(UNSAFE, 74, family="the laws of the functions")
def by_expanding(s: Search, goal: Term) -> Theorem | None:
    return by_laws(s, goal, "algebraic", "by expanding", finish=True)


@rule(UNSAFE, 73, EQ, family="the laws of the functions")
@rule(UNSAFE, 24, ORDER, depth=1, family="logarithms")
def by_exponents(s: Search, goal: Term) -> Theorem | None:
    return by_laws(s, goal, "analytic", "by writing powers with exp and log", finish=True)


@rule(SAFE, 50, ("defined",), heads=("series", "limit", "derivative"))
def has_a_value(s: Search, goal: Term) -> Theorem | None:
    return next(filter(None, (attempt(law, s, goal.args[0], ()) for law in s.simp_set("existence"))), None)


@rule(UNSAFE, 92, ("le",), guard=lambda s, goal: inner_atoms(goal) and s.points(goal) and not s.signs(gap(goal)))
def by_equality(s: Search, goal: Term) -> Theorem:
    """The sides agree at every sample point."""
    return s.conclude(goal, s.spending(s.depth).solve(Eq(*goal.args)))
