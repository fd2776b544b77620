"""A problem about vectors, matrices or means, built again until its types and dimensions are settled."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from pacproofs.decide.problem import Misfit, Problem
from pacproofs.elaborate.builder import Builder
from pacproofs.elaborate.theories.properties import TheoryBuilder
from pacproofs.elaborate.theories.tensors import NoMeaning
from pacproofs.kernel.syntax import TRUE
from pacproofs.kernel.terms import Arrow, Term
from pacproofs.notation import to_text
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.layout import in_notation
from pacproofs.notation.tree import Node, Unreadable
from pacproofs.terms.binders import strip_forall
from pacproofs.terms.forms import variables_of
from pacproofs.terms.theories import DEFINITIONS
from pacproofs.terms.traversal import subterms

MOST_PASSES = 30
_USUAL_DIMENSIONS = ("d", "n", "p", "m", "N", "D")


def _settled(builder: TheoryBuilder, conditions: Sequence[Node], assemble: Callable[[Builder], Problem]) -> Problem:
    for _ in range(MOST_PASSES):
        before = builder.changes
        builder.restart()
        try:
            problem = assemble(builder)
        except Unreadable:
            for condition in conditions if builder.changes == before else ():  # One may tell the type that is missing.
                with suppress(Unreadable):
                    builder.whole(condition)
            if builder.changes == before:
                raise
            continue
        if builder.changes == before:
            builder.tensors.dimensions.name_all(builder.taken)
        if builder.changes == before:
            return problem
    raise NoMeaning("the types of its names do not settle")


def _dimensions(problem: Problem) -> str:
    shapes = sorted((" x ".join(map(to_text, sizes)), x.data[0]) for x, sizes in (problem.shapes or {}).items())
    groups = [
        f"{size} for {', '.join(name for _, name in names)}" for size, names in groupby(shapes, lambda pair: pair[0])
    ]
    return in_notation(f"The dimensions are {', and '.join(groups)}.", problem.notation)


def _parts(condition: Term) -> list[Term]:
    """A property may say several things, or nothing."""
    if condition.op == "and" and not condition.label:
        return [part for each in condition.args for part in _parts(each)]
    return [] if strip_forall(condition)[2] == TRUE else [condition]


def assembled(
    plain: Builder, claims: Sequence[Node], conditions: Sequence[Node], assemble: Callable[[Builder], Problem]
) -> tuple[Problem, Builder]:
    builder = TheoryBuilder(plain, claims, conditions)
    problem = _settled(builder, conditions, assemble)
    if builder.tensors.misfits:
        raise Misfit(*map(builder.tensors.dimensions.find, builder.tensors.misfits[0]))
    builder.sources = {part: node for whole, node in builder.sources.items() for part in _parts(whole)}
    given = list(builder.sources)
    free = set(variables_of(*given, *problem.claims, *builder.setting))
    shapes = {x: sizes for x, sizes in builder.shapes.items() if x in free}
    sizes = [size >= 1 for each in shapes.values() for size in each if size.free]
    sizes += [x >= 1 for x in free if x in builder.tensors.dimensions.named]
    every = tuple(dict.fromkeys((*builder.setting, *sizes, *given)))
    variables = sorted(variables_of(*every, *problem.claims), key=lambda x: isinstance(x.sort, Arrow))
    labels = (part.label[0] for term in (*every, *problem.claims) for part in subterms(term) if part.label)
    named, claimed = set(builder.tensors.dimensions.named), set(variables_of(*problem.claims))
    counts = [x for x in free - named if x.data[0] in _USUAL_DIMENSIONS and not isinstance(x.sort, Arrow)]
    if counts and free & named:
        code = "dependence" if claimed.isdisjoint(counts) or claimed.isdisjoint(shapes) else "reading"
        builder.doubts.append(Doubt(code, f"{min(map(to_text, counts))} may be the dimension", only=REFUTATION))
    problem = replace(
        problem,
        variables=tuple(variables),
        conditions=every,
        shapes=shapes if shapes or builder.optima or not DEFINITIONS.isdisjoint(labels) else None,
        notation={x: form for x, form in builder.unknowns.values() if x in variables},
        doubts=tuple(dict.fromkeys((*problem.doubts, *builder.doubts, *builder.roles.doubts))),
    )
    return replace(problem, notes=(*problem.notes, *([_dimensions(problem)] if shapes else []))), builder
