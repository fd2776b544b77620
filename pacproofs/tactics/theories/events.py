"""Facts about the probabilities in sight: Markov, Chebyshev, the union bound, and signs of intersections."""

from collections.abc import Iterator
from functools import reduce
from itertools import product

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import COMPARISONS, Abs, And, Indicator, Not, exp, variables
from pacproofs.kernel.terms import Term
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import parts
from pacproofs.tactics.order import opposite
from pacproofs.tactics.search.registry import COMPARISON, DECIDE, rule
from pacproofs.tactics.search.state import Search, all_of, attempt
from pacproofs.tactics.theories import facts
from pacproofs.tactics.theories.indicators import by_cases
from pacproofs.tactics.theories.normal_form import converted, standard_fact
from pacproofs.tactics.theories.operators import Operator, function_of
from pacproofs.tactics.theories.reduction import by_points, in_numbers
from pacproofs.terms.forms import ZERO, atoms_of, ring_normalize
from pacproofs.terms.traversal import subterms

MOST_CELLS = 3  # events, all of whose intersections are looked at
TAILS = "tails"


def _events(s: Search, goal: Term) -> Iterator[tuple[Operator, Term, list[Term]]]:
    """For each mean: an outcome, and the events whose probabilities the goal has."""
    for operator, atoms in facts.operators_in(goal).items():
        k = operator.variable(s, goal)
        bodies = (function_of(atom).at(k) for atom in atoms)
        if operator.kind == "mean" and (found := [body.args[0] for body in bodies if body.op == "indicator"]):
            yield operator, k, found


def _divided(s: Search, operator: Operator, k: Term, each: Theorem, divisor: Term) -> Theorem:
    mean = facts.lifted(s, operator, k, each)
    return s.conclude(gap(mean.formula) / divisor >= 0, (1, [mean, s.prove(1 / divisor > 0)]))


def _tails(s: Search, operator: Operator, k: Term, event: Term) -> Iterator[Theorem | None]:
    """Pr[|Y| >= c] <= E[Y^2]/c^2, and Pr[Y >= c] <= E[Y]/c where Y is never negative."""
    if event.op not in ("lt", "le") or all(k in side.free for side in event.args):
        return
    event = opposite(event) if k in event.args[0].free else event
    (level, value), inner, (c, y) = event.args, operator.within(s, k), variables("c y")
    inside, size = (value.args[0], Abs(y)) if value.op == "abs" else (value, y)

    for name, power, argument in (("Chebyshev", 2, inside), ("Markov", 1, value)):
        least = [y >= 0] * (power == 1)

        def case(t: Search, goal: Term, power: int = power, least: list[Term] = least, x: Term = argument) -> Theorem:
            given, low = ([c <= (y if least else size)], 1) if t.recall(event) else (least, 0)
            return t.conclude(goal, t.instance(t.lemma([c, y], [c > 0, *given], c**power * low <= y**power), level, x))

        each = attempt(by_cases, inner, level**power * Indicator(event) <= argument**power, event, case)
        if each and power == 2 and argument.op == "sqrt":  # a norm
            square = parts(inner.instance("sqrt", *argument.args))[1]
            each = inner.conclude(each.formula.args[0] <= argument.args[0], each, (-1, [square]))
        found = each and attempt(_divided, s, operator, k, each, level**power)
        yield found and s.because(f"by {name}'s inequality", found)


def _chernoff(s: Search, operator: Operator, k: Term, event: Term, goal: Term) -> Theorem | None:
    """Markov's inequality for exp(rate * Y). At the best rate, a bound exp(-q) has q = rate * level / 2."""
    bounds = [atom.args[0] for atom in atoms_of(goal).values() if atom.op == "exp"]
    if event.op not in ("lt", "le") or len(bounds) != 1 or not any(map(facts.is_subgaussian, s.facts)):
        return None
    level, value = event.args if k in event.args[1].free else (-event.args[1], -event.args[0])
    rate, inner, (r, c, y) = ring_normalize(-2 * bounds[0] / level), operator.within(s, k), variables("r c y")
    signs, inside = ((1, -1), value.args[0]) if value.op == "abs" else ((1,), value)

    def bound(rate: Term, level: Term, x: Term) -> Term:
        return exp(-rate * level) * reduce(Term.__add__, (exp(sign * rate * x) for sign in signs))

    def case(t: Search, each: Term) -> Theorem:
        given, low = ([r >= 0, c <= (Abs(y) if signs[1:] else y)], 1) if t.recall(event) else ([], 0)
        return t.conclude(each, t.instance(t.lemma([r, c, y], given, low <= bound(r, c, y)), rate, level, inside))

    each = by_cases(inner, Indicator(event) <= bound(rate, level, inside), event, case)
    return s.because("by Chernoff's method", facts.lifted(s, operator, k, each))


def _through(s: Search, goal: Term, tail: Theorem) -> Theorem | None:
    """The bound on the tail is at most the goal's."""
    (plain, laws), tail = converted(s, goal), standard_fact(s, tail)
    rest = ring_normalize(gap(plain) - gap(tail.formula))
    if goal.op != "le" or any(part.op == "indicator" for part in subterms(rest)):
        return None
    return rules.restate(goal, s.conclude(plain, tail, s.solve(rest >= 0)), *laws)


def _union(s: Search, operator: Operator, k: Term, event: Term) -> Theorem | None:
    """The union bound, for the event that a count is positive or is not."""
    count = next((side for side in event.args if side.op == "sum" and ZERO in event.args), None)
    if count is None:
        return None
    over = Operator("sum", count.args[1:])
    j = over.variable(s, event, k)
    return by_points(s, operator.of(k, Indicator(count > 0)) <= over.of(j, operator.of(k, count.args[0].at(j))))


def _cells(s: Search, operator: Operator, k: Term, events: list[Term]) -> Iterator[Theorem]:
    atoms = list(dict.fromkeys(part for event in events for part in subterms(event) if part.op in COMPARISONS))
    atoms = [part for part in atoms if not part.loose]
    for cell in product(*((part, Not(part)) for part in atoms)) if 1 < len(atoms) <= MOST_CELLS else ():
        yield from facts.signs(s, [operator.of(k, Indicator(And(cell[0], And(*cell[1:]) if cell[2:] else cell[1])))])


@rule(DECIDE, 195, COMPARISON, guard=lambda s, goal: not s.inside(TAILS) and any(_events(s, goal)), share=1)
def by_tails(s: Search, goal: Term) -> Theorem | None:
    s, tails, known = s.entering(TAILS, goal), list[Theorem](), list[Theorem]()
    for operator, k, events in _events(s, goal):
        tails += filter(None, (fact for event in events[:2] for fact in _tails(s, operator, k, event)))
        tails += filter(None, (attempt(_chernoff, s, operator, k, event, goal) for event in events[:1]))
        known += [*_cells(s, operator, k, events), *filter(None, (attempt(_union, s, operator, k, e) for e in events))]
    known = [*tails, *known]
    known += filter(None, all_of(facts.sums_of_conditions(s, [fact.formula for fact in known])))
    found = attempt(in_numbers, s, goal, [*known, *facts.instances(s, [goal])]) if known else None
    return found or next(filter(None, (attempt(_through, s, goal, tail) for tail in reversed(tails))), None)
