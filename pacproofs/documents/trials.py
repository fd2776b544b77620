"""A problem tried on numbers, with its sequences and unknown functions given values. That proves nothing."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import islice, product
from operator import itemgetter
from typing import Any

from pacproofs.decide.points import clearly_fails
from pacproofs.decide.problem import Problem
from pacproofs.kernel.syntax import COMPARISONS, Variable, sin
from pacproofs.kernel.terms import INT, Arrow, Refused, Sort, Term, as_term, bind, substitute
from pacproofs.numeric.float_eval import Point, gap, holds_at, value_at
from pacproofs.numeric.sampling import sample
from pacproofs.terms import binders
from pacproofs.terms.forms import binder_depth, has_binder

MODELS, FEWEST_POINTS = 40, 8


def _some_function(sort: Sort, seed: int) -> Term:
    """One with no pattern: small, moderate, large, or of either sign."""
    arguments: list[Term] = []
    while isinstance(sort, Arrow):
        arguments.append(Variable(f"a{len(arguments)}", sort.argument))
        sort = sort.result
    wave = sin(sum(((seed + 2 * k + 2) * x for k, x in enumerate(arguments)), as_term(seed)))
    term = as_term(1) if sort == INT else 2 * wave if seed % 4 == 3 else (4 + 3 * wave) / 8 * 4 ** (seed % 4)
    for argument in reversed(arguments):
        term = bind(argument, term)
    return term


def plain_conditions(problem: Problem) -> list[Term]:
    comparisons = (c for c in problem.conditions if c.op in COMPARISONS and not has_binder(c))
    return [c for c in comparisons if not any(isinstance(x.sort, Arrow) for x in c.free)]


def numbers_of(problem: Problem) -> list[Term]:
    return [x for x in problem.variables if not isinstance(x.sort, Arrow)]


def has_a_point(problem: Problem) -> bool:
    """Whether numbers are found that meet its plain conditions."""
    plain = plain_conditions(problem)
    return not plain or next(iter(sample(plain, numbers_of(problem), 60, 1.5)), None) is not None


def _instances(condition: Term) -> Iterator[Term]:
    indices, _, body = binders.quantified(condition) if condition.op == "forall" else ([], None, condition)
    values = product(range(12 if len(indices) == 1 else 4), repeat=len(indices))
    found = (substitute(body, dict(zip(indices, at, strict=True))) for at in values)
    return (inner for each in found for inner in _instances(each)) if indices else found


class Trials:
    """Points that meet the conditions. `outcomes` tries any claim about the same variables at them."""

    def __init__(self, problem: Problem) -> None:
        self.variables, self.groups = frozenset(problem.variables), list[tuple[dict[Term, Term], list[Point]]]()
        self.models: list[dict[Term, Any]] = []
        if problem.shapes is None:
            self._draw(problem)
        else:
            from pacproofs.decide.theories.models import Models

            self.models = [model.values for model in islice(Models(problem).drawn(0, 2 * MODELS), MODELS)]

    def _draw(self, problem: Problem) -> None:
        functions = [x for x in problem.variables if isinstance(x.sort, Arrow)]
        numbers, plain, depth = numbers_of(problem), plain_conditions(problem), max(map(binder_depth, problem.claims))
        for seed in range(4 if functions else 1):
            values = {f: _some_function(f.sort, seed + 4 * k) for k, f in enumerate(functions)}
            rest = [each for c in problem.conditions if c not in plain for each in _instances(substitute(c, values))]
            rest, points = [c for c in rest if c.op in COMPARISONS], list[Point]()
            # An equation about sequences is met by solving for a number in it.
            solved = [*plain, *(substitute(c, values) for c in problem.conditions if c.op == "eq" and c not in plain)]
            for reach in (0.6, 1) if depth else (0.6, 1.5, 3):
                drawn = (p for p in sample(solved, numbers, 40, reach) if all(holds_at(c, p) for c in rest))
                points += islice(drawn, (16, 8, 3)[min(depth, 2)] // (2 if functions else 1))
            self.groups.append((values, points if numbers else points[:1]))

    @property
    def count(self) -> int:
        return len(self.models) + sum(len(points) for _, points in self.groups)

    def outcomes(self, claim: Term) -> Iterator[bool | None]:
        """Whether it holds at each point. None, where it has no value."""
        if self.models and claim.free <= self.variables:
            from pacproofs.numeric.structures import outcome

            yield from (outcome(claim, values) for values in self.models)
        for values, points in self.groups if claim.free <= self.variables else ():
            try:
                instance = substitute(claim, values)
            except Refused:
                continue
            for point in points:
                yield None if value_at(gap(instance), point) is None else not clearly_fails(instance, point)

    def failing_first(self, claim: Term) -> "Trials":
        """The same points, in another order."""
        found, holds = copy(self), (outcome is not False for outcome in self.outcomes(claim))
        found.models = sorted(self.models, key=lambda _: next(holds, True))
        marked = [(values, [(next(holds, True), point) for point in points]) for values, points in self.groups]
        marked.sort(key=lambda group: all(held for held, _ in group[1]))
        found.groups = [(values, [p for _, p in sorted(points, key=itemgetter(0))]) for values, points in marked]
        return found

    def values(self, side: Term) -> list[float]:
        """At the points where it has one."""
        found = list[float | None]()
        if self.models:
            from pacproofs.numeric.structures import evaluate, outcome

            found += (float(evaluate(side, values)) for values in self.models if outcome(side <= side, values))
        for values, points in self.groups:
            with suppress(Refused):
                found += map(partial(value_at, substitute(side, values)), points)
        return [value for value in found if value is not None]

    def are_apart(self, low: Term, high: Term) -> bool:
        """Whether one number lies between them everywhere, as 1 does above a probability. That is no bound of note."""
        if not low.free | high.free <= self.variables:
            return False
        return max(self.values(low), default=0) <= min(self.values(high), default=0) + 1e-9

    def fails(self, claim: Term) -> bool:
        return any(outcome is False for outcome in self.outcomes(claim))

    def holds_throughout(self, claim: Term) -> bool:
        """At each point where it has a value, and at enough of them."""
        return not self.fails(claim) and sum(filter(None, self.outcomes(claim))) >= FEWEST_POINTS

    def share_failing(self, claim: Term) -> float:
        found = [outcome for outcome in self.outcomes(claim) if outcome is not None]
        return found.count(False) / len(found) if found else 0.0
