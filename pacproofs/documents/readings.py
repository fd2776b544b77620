"""One reading of a step, with what numbers say of it."""

from dataclasses import replace
from typing import NamedTuple

from pacproofs.documents.context.facts import Fact, recursion_in
from pacproofs.documents.obligations import Obligation
from pacproofs.documents.trials import Trials
from pacproofs.kernel.terms import Term
from pacproofs.terms.binders import strip_forall
from pacproofs.terms.forms import has_binder, is_algebraic


class Reading(NamedTuple):
    level: int
    posed: Obligation
    trials: Trials
    fails: bool
    holds: bool  # Neither, if no point gives it a value.
    has_gaps: bool = False  # whether some point gives it none
    looser: "Reading | None" = None  # without its equations, if it holds so or they leave no point to try

    @property
    def relaxed(self) -> "Reading":
        return self.looser or self


def _tried(level: int, posed: Obligation) -> Reading:
    trials, seen = Trials(posed.problem), set[bool | None]()
    for outcome in trials.outcomes(posed.problem.claims[0]):
        if outcome is False:
            return Reading(level, posed, trials, True, False)
        seen.add(outcome)
    return Reading(level, posed, trials, False, True in seen, None in seen)


def _is_hard_to_meet(condition: Term, fact: Fact) -> bool:
    """A recursion, an equation with a sum, or a tentative equation. Few numbers meet these, and they slow a proof."""
    if condition.op == "forall" and fact.node and fact.node.kind == "each" and recursion_in(fact.node.parts[0]):
        return True
    relation = strip_forall(condition)[2]
    signs = relation.op == "eq", bool(fact.doubt), relation is condition and has_binder(condition)
    return sum(signs) > 1


def _is_slight(condition: Term) -> bool:
    return bool(condition.label) or (is_algebraic(condition) and condition.op != "eq")


def needing_less(reading: Reading) -> Reading | None:
    """Without conditions that numbers show it not to need, since they slow a proof."""
    posed, looser = reading.posed, reading.relaxed
    is_bound = posed.problem.claims[0].op != "eq"  # It may need a sign or a property that few points show.
    kept = tuple(c for c in posed.problem.conditions if not posed.origins[c].doubt or is_bound and _is_slight(c))
    if not reading.fails and len(kept) < len(looser.posed.problem.conditions):
        bare = _tried(reading.level, posed._replace(problem=replace(posed.problem, conditions=kept)))
        if bare.holds and not bare.has_gaps:
            return bare
    return looser if looser is not reading and looser.holds else None


def tried_on_numbers(level: int, posed: Obligation) -> Reading:
    """What holds without the conditions that are hard to meet holds with them, so those need not be met."""
    problem = posed.problem
    kept = tuple(c for c in problem.conditions if c.label or not _is_hard_to_meet(c, posed.origins[c]))
    if kept == problem.conditions:
        return _tried(level, posed)
    looser = _tried(level, posed._replace(problem=replace(problem, conditions=kept)))
    if looser.holds and not looser.has_gaps and problem.claims[0].op == "eq":
        return looser._replace(posed=posed, looser=looser)
    whole = _tried(level, posed)
    if whole.fails or (whole.holds and not looser.holds):
        return whole
    return whole._replace(holds=looser.holds, looser=looser)
