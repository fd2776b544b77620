"""Applying general lemmas, where a part of the conclusion matches a part of the goal."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Protocol

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import COMPARISONS, Eq, Variable
from pacproofs.kernel.terms import Term, accepts
from pacproofs.tactics.search.estimates import gap
from pacproofs.tactics.search.forms import atoms_of, form_of, inner_atoms
from pacproofs.tactics.search.laws import along, by_equation, rewritten
from pacproofs.tactics.search.state import Search, attempt

Values = Mapping[Term, Term]


class Library(Protocol):
    def statements(self) -> Mapping[str, Term]: ...

    def theorem(self, id: str) -> Theorem: ...


def matches(pattern: Term, term: Term, values: Values) -> Iterator[Values]:
    """The values of the pattern's variables that make it the term, up to the order of a sum's or product's sides."""
    if pattern.op == "variable":
        if not term.loose and accepts(pattern.sort, term.sort) and values.get(pattern, term) == term:
            yield {**values, pattern: term}
    elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
        for order in (term.args, term.args[::-1])[: 1 + (term.op in ("add", "mul"))]:
            yield from _all_match(pattern.args, order, values)


def _all_match(patterns: Sequence[Term], terms: Sequence[Term], values: Values) -> Iterator[Values]:
    if not patterns:
        yield values
    for found in matches(patterns[0], terms[0], values) if patterns else ():
        yield from _all_match(patterns[1:], terms[1:], found)


@lru_cache(maxsize=256)
def _opened(statement: Term) -> tuple[list[Term], Term, list[Term]]:
    """A lemma's variables, its conclusion, and the atoms of the conclusion that fix them all."""
    variables = list[Term]()
    while statement.op == "forall":
        variables.append(Variable(f"?{len(variables)}", statement.args[0].data))
        statement = statement.args[0].at(variables[-1])
    conclusion = statement.args[1] if statement.op == "implies" else statement
    compared = [part for part in (conclusion, *conclusion.args) if part.op in COMPARISONS]
    atoms = atoms_of(*compared).values()
    return variables, conclusion, [atom for atom in atoms if atom.args and atom.free == set(variables)]


def by_lemmas(library: Library, equations: bool, s: Search, goal: Term) -> Theorem | None:
    """By the lemmas that are equations, which lose nothing, or by the others."""
    for id, statement in library.statements().items():
        variables, conclusion, triggers = _opened(statement)
        for atom, trigger in product(inner_atoms(goal), triggers) if (conclusion.op == "eq") == equations else ():
            for values in matches(trigger, atom, {}):
                instance = attempt(s.spending(1).instance, library.theorem(id), *map(values.get, variables))
                if instance and (found := attempt(_with, s, goal, atom, s.because(f"by {id}", instance))):
                    return found
    return None


def _with(s: Search, goal: Term, atom: Term, instance: Theorem) -> Theorem | None:
    """An equation for the atom rewrites the goal. Any other instance must all but finish the proof."""
    if instance.formula.op != "eq" or not form_of(instance.formula.args[0]).equals(form_of(atom)):
        return s.spending(s.depth).prove(goal, instance)
    law = along(s, Eq(atom, instance.formula.args[1]), instance)
    equation = rewritten(s, [gap(goal)], [lambda _, other, __: law if other == atom else None], finish=False)[0]
    return by_equation(s, goal, equation, "by substituting")
