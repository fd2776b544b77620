"""Tries a claim at its sample points. That can expose a fault in the kernel or a statement; it proves nothing."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from pacproofs.claims.claim import Claim, Grid
from pacproofs.claims.values import Point, assignment, describe
from pacproofs.kernel.terms import Operand, Term, as_term, substitute
from pacproofs.numeric.mp_eval import Evaluator
from pacproofs.tactics.order import opposite
from pacproofs.terms import traversal
from pacproofs.terms.binders import strip_forall

Pairs = tuple[tuple[str, Any], ...]
Evaluators = Callable[[Pairs, Pairs], Evaluator]  # for a model, and samples for the inner quantifiers


class Mismatch(Exception):
    """The numbers disagree with the claim."""


def _is_long(value: Operand) -> bool:
    numbers = (part.data for part in traversal.subterms(as_term(value)) if part.op == "number")
    return any(max(abs(number.numerator), number.denominator) > 10**9 for number in numbers)


def _grids(claim: Claim) -> list[Grid]:
    return [claim.samples] if isinstance(claim.samples, Mapping) else list(claim.samples)


def _points(variables: list[Term], grid: Grid, chosen: Point) -> Iterator[Point]:
    if not variables:
        yield chosen
        return
    if variables[0] not in grid:
        raise Mismatch(f"there are no sample values for {variables[0].data[0]}")
    for value in map(as_term, grid[variables[0]]):
        there = substitute(value, chosen) if value.free else value
        yield from _points(variables[1:], grid, chosen | {variables[0]: there})


def evaluators_at(digits: int) -> Evaluators:
    """One for each model and samples, so that a value which several claims have in common is computed once."""
    return cache(lambda model, samples: Evaluator(digits, dict(samples), dict(model)))


def admissible_points(claim: Claim, evaluators: Evaluators) -> Iterator[tuple[Point, Evaluator]]:
    """The sample points that meet the claim's conditions, or its counterexample if that does.

    Each comes with an evaluator for the inner quantifiers.
    """
    assert claim.statement is not None
    variables, conditions, _ = strip_forall(claim.statement)
    model, refuting = tuple(claim.model.items()), claim.counterexample or {}
    for grid in _grids(claim):
        inner = {v: values for v, values in grid.items() if v not in variables}
        ordered = {v: sorted(values, key=_is_long) for v, values in grid.items()}  # readers see the first point
        for point in _points(variables, ordered | {v: [x] for v, x in refuting.items()}, {}):
            samples = ((v.data[0], tuple(substitute(as_term(x), point) for x in xs)) for v, xs in inner.items())
            evaluator = evaluators(model, tuple(samples))
            if evaluator.holds(substitute(conditions, point)):
                yield point, evaluator


def cross_check(claim: Claim, evaluators: Evaluators) -> int:
    """The number of points at which the statement holds, or at which a refuted one fails as it should."""
    assert claim.statement is not None
    conclusion = strip_forall(claim.statement)[2]
    if claim.counterexample is not None:
        denial = opposite(conclusion)
        if not any(e.holds(substitute(denial, point)) for point, e in admissible_points(claim, evaluators)):
            raise Mismatch("mpmath does not confirm the counterexample")
        return 1
    count = 0
    for point, evaluator in admissible_points(claim, evaluators):
        if not evaluator.holds(substitute(conclusion, point)):
            at = assignment(describe(point))
            raise Mismatch(f"mpmath finds the statement false{f' at {at}' if at else ''}")
        count += 1
    if not count:
        raise Mismatch("no sample point meets the conditions")
    return count
