"""The general proof of a statement, and that statement with just the conditions that the proof used."""

from collections.abc import Sequence

from pacproofs.decide.problem import Problem
from pacproofs.decide.pruning import closed
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And
from pacproofs.notation import to_text
from pacproofs.numeric.structures import Values
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.theories.existence import ASSUMED, assuming_existence
from pacproofs.tactics.theories.matrices import about_inverses
from pacproofs.tactics.theories.normal_form import conjuncts_of
from pacproofs.tactics.theories.plausibility import known_models


def open_proof(s: Search, problem: Problem, models: Sequence[Values]) -> Theorem:
    """Its hypotheses are conditions, lemmas, and assumptions that a mean or a value exists."""
    s = assuming_existence(s.supposing(*problem.conditions), And(*problem.conditions, *problem.claims))
    s.variables |= frozenset(problem.variables)
    s = s.scope(*(part for condition in problem.conditions for part in conjuncts_of(s, s.facts[condition])))
    s = s.scope(*filter(None, about_inverses(s)))
    if (known := s.cached(known_models)) is not None:
        known[:] = models
    return rules.propositional(problem.conclusion, *map(s.solve, problem.claims))


def closed_proof(s: Search, problem: Problem, proof: Theorem) -> tuple[Problem, Theorem]:
    existence = sorted((h for h in proof.hypotheses if s.lemmas.get(h) == ASSUMED), key=to_text)
    used = [*(condition for condition in problem.conditions if condition in proof.hypotheses), *existence]
    return closed(problem, proof, used)
