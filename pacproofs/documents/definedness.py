"""What the author leaves unsaid about where a step has a value."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from pacproofs.decide.problem import Problem
from pacproofs.documents.trials import numbers_of, plain_conditions
from pacproofs.kernel.syntax import COMPARISONS, And, ForAll, Ne, Variable, conditions, exp
from pacproofs.kernel.terms import INT, REAL, Arrow, Term, substitute
from pacproofs.library import general
from pacproofs.numeric.float_eval import Point, gap, holds_at, value_at
from pacproofs.numeric.sampling import sample
from pacproofs.tactics.search.solver import Solver
from pacproofs.terms import binders, special
from pacproofs.terms.forms import has_binder, parts_of, variables_of
from pacproofs.terms.forms import replace as with_values
from pacproofs.terms.traversal import has_unknown

FUEL = 8  # goals that may fail in showing a need. One that is not shown is only added to the conditions.


def _needs(term: Term, strict: bool = False) -> Iterator[tuple[Term, ...]]:
    """What each part needs to have its usual value, inner parts first. If the last form is not known, it is added."""
    if term.label and term.label[0].name in ("norm_2", "operator_norm", "frobenius"):  # roots of sums of squares
        term = term.args[0]
    if term.op == "apply" and term.args[1].op == "lambda":  # a mean, a maximum, or a function of a vector
        x, body = binders.opened(term.args[1], term)
        yield from ((ForAll([x], [], forms[-1]),) if x in forms[-1].free else forms for forms in _needs(body))
    ranged = special.ranged(term)
    parts = term.label[1] if term.label and term.label[0] in special.DEFINITIONS else term.args
    for part in (part for part in parts if part.op != "lambda"):
        yield from _needs(part, strict)
    if special.is_use(term, special.Gamma):
        yield (parts[0] > 0,)
    elif term.op == "derivative":
        yield from _needs(term.args[0].at(term.args[1]), strict=True) if term.args[1].total else ()
    elif parts and parts[0].op == "lambda":
        index, body = binders.opened(*parts)
        is_finite = term.op in ("sum", "product") and ranged is None
        if is_finite:
            yield parts[1] - 1 <= parts[2], parts[1] <= parts[2]
        for *others, need in _needs(body):
            if index not in need.free:
                yield (
                    *(And(*(substitute(form, {index: end}) for end in parts[1:] if end.total)) for form in others),
                    need,
                )
            elif is_finite and any(isinstance(x.sort, Arrow) for x in need.free):
                yield (ForAll([index], [parts[1] <= index, index <= parts[2]], need),)
    elif parts is not term.args:
        return
    elif term.op == "binomial":
        yield (term.args[0] >= 0,)
    elif term.op == "pow" and not term.total and not (term.args[1].op == "number" and term.args[1].data >= 0):
        yield term.args[1] >= 0, Ne(term.args[0], 0)
    elif term.op == "rpow":
        may_vanish = not strict and not term.args[1].free and holds_at(term.args[1] > 0, {})
        yield *conditions(term)[-1:], (term.args[0] >= 0 if may_vanish else term.args[0] > 0)
    elif term.op in ("log", "sqrt", "factorial"):
        yield (term.args[0] > 0 if term.op == "log" or strict else term.args[0] >= 0,)
    elif term.op == "div":
        yield (Ne(term.args[1], 0),)
    elif term.op == "acos":
        yield from ((side < 1 if strict else side <= 1,) for side in (-term.args[0], term.args[0]))


def follows(problem: Problem, need: Term) -> bool:
    if need in problem.conditions:
        return True
    if need.op == "forall" and (inner := binders.quantified(need))[2].op == "ne" and inner[1] is None:
        left, right = inner[2].args
        if any(ForAll(inner[0], [], strict) in problem.conditions for strict in (left < right, right < left)):
            return True
    if need.op == "and":
        return all(follows(problem, part) for part in need.args)
    if need.op == "forall":
        return _follows_at_each(problem, need)
    powers = [x for x in parts_of(need) if x.op == "exp" and x.total and has_unknown(x)]
    need = with_values(need, {x: exp(Variable(f"#{at}")) for at, x in enumerate(powers)})  # Only their signs matter.
    sums = {x: Variable(f"sum'{at}") for at, x in enumerate(parts_of(need)) if x.op == "sum" and has_unknown(x)}
    need = with_values(need, sums)
    if has_binder(need) or any(isinstance(x.sort, Arrow) for x in need.free):
        return False
    given = (*plain_conditions(problem), *(sign for pair in sums.items() for sign in _sign(problem, *pair)))
    return _is_implied(given, tuple(dict.fromkeys((*numbers_of(problem), *variables_of(need, *given)))), need)


def _sign(problem: Problem, total: Term, name: Term) -> Iterator[Term]:
    """That of a sum whose terms all have it, for the name that stands for the sum."""
    (k, term), (first, last) = binders.opened(*total.args), total.args[1:]
    positive, signed = (ForAll([k], [first <= k, k <= last], sign) for sign in (term > 0, term >= 0))
    if follows(problem, positive) and follows(problem, first <= last):
        yield name > 0
    elif follows(problem, signed):
        yield name >= 0


def _follows_at_each(problem: Problem, need: Term) -> bool:
    """From what is given at the same subscript or outcome, with a variable for each entry."""
    (k, *others), guard, body = binders.quantified(need)
    alike = (c for c in problem.conditions if c.op == "forall" and c.args[0].data == k.sort and not c.label)
    here = (c.args[0].at(k) for c in alike)
    given = [f.args[1] if f.op == "implies" and f.args[0] == guard else f for f in here]
    given = [f for f in (*given, *plain_conditions(problem)) if f.op in COMPARISONS and not has_binder(f)]
    if others or body.op not in COMPARISONS or has_binder(body):
        return False
    entries = (part for part in parts_of(body, *given) if part.op == "apply" and part.sort in (INT, REAL))
    names = {entry: Variable(f"entry'{at}", entry.sort) for at, entry in enumerate(entries)}
    body, *given = (with_values(formula, names) for formula in (body, *given))
    return _is_implied(tuple(given), tuple(variables_of(body, *given)), body)


@lru_cache(maxsize=2048)  # The links of a chain, and the readings of each, need much the same.
def _is_implied(given: tuple[Term, ...], numbers: tuple[Term, ...], need: Term) -> bool:
    if need.op in COMPARISONS and any(
        not holds_at(need, point) and value_at(gap(need), point) for point in _points(given, numbers)
    ):
        return False
    solver = Solver(general.LIBRARY)
    solver.fuel.left = FUEL
    return solver.deepening(lambda s: s.supposing(*given).prove(need), 1) is not None


@lru_cache(maxsize=64)
def _points(given: tuple[Term, ...], numbers: tuple[Term, ...]) -> list[Point]:
    return list(sample(given, numbers, 40, 2))


def where_defined(problem: Problem, domains: Iterable[Term]) -> Problem:
    """With the conditions that both sides need, and those on which its definitions were given."""
    wider = problem
    for forms in dict.fromkeys((*((need,) for need in domains), *_needs(problem.claims[0]))):
        if (
            forms[-1].free
            and forms[-1].free <= set(problem.variables)
            and not any(follows(wider, form) for form in forms)
        ):
            wider = replace(wider, conditions=(*wider.conditions, forms[-1]))
    added = wider.conditions[len(problem.conditions) :]
    is_plain = added and wider.is_scalar and not any(map(has_binder, added))
    # A step that has no value anywhere is at fault.
    return (
        problem if is_plain and next(iter(sample(wider.conditions, wider.variables, 200, 2)), None) is None else wider
    )
