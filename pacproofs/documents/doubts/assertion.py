"""Whether a relation is claimed for all values, or may be a condition or an equation to solve."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from pacproofs.decide.problem import Problem
from pacproofs.documents.doubts.ranges import lacks_range
from pacproofs.documents.relevance import linked
from pacproofs.documents.steps import Step
from pacproofs.documents.trials import plain_conditions
from pacproofs.kernel.terms import INT, REAL, Arrow, Term
from pacproofs.notation.tree import Node, flat_name, symbols_in, walk
from pacproofs.numeric.float_eval import gap, sign_at, value_at
from pacproofs.numeric.sampling import sample
from pacproofs.terms.forms import has_binder
from pacproofs.terms.traversal import subterms

CLOSE = 0.02
SETS_OR_SOLVES = "It is read as an equation that sets or solves for something"
HAS_SOLUTIONS = "It has solutions, and may be there to be solved"
UNTIED = "Nothing that was read ties its two sides together, so it may be a condition on them"


def _evaluates(side: Term, value: Term) -> bool:
    """Whether a sum or an integral is given a closed form, which may well lose a variable."""
    has_derivative = any(part.op == "derivative" for part in subterms(side))
    is_closed_form = value.free <= side.free and not any(isinstance(x.sort, Arrow) for x in side.free - value.free)
    return has_binder(side) and not has_derivative and is_closed_form and bool(value.free)


def _depended_on(problem: Problem, side: Term) -> set[Term]:
    """Its variables, but for those that seem to cancel."""
    points = list(sample(plain_conditions(problem), problem.variables, 80, 1))[:12]

    def matters(x: Term) -> bool:
        pairs = [(value_at(side, p), value_at(side, {**p, x: q[x]})) for p, q in pairwise(points) if p[x] != q[x]]
        alike = [math.isclose(a, b, rel_tol=1e-12) for a, b in pairs if a is not None and b is not None]
        return len(alike) < 3 or not all(alike)

    is_smooth = all(part.op not in ("min", "max", "abs", "floor", "indicator") for part in subterms(side))
    return set(filter(matters, side.free)) if is_smooth else set(side.free)


def _sides_cross(problem: Problem) -> bool:
    """Whether an equation has solutions, since each side is the larger somewhere."""
    points = sample(plain_conditions(problem), problem.variables, 60, 1.5) if problem.is_scalar else ()
    return not problem.is_scalar or {-1, 1} <= {sign_at(gap(problem.claims[0]), point) for point in points}


def _is_a_name(side: Term) -> bool:
    """A variable, an entry or a function's value, or an entry of a vector that is one of these."""
    side = side.label[1][0] if side.label and side.label[0].name in ("component", "element") else side
    return not side.label and (side.op == "variable" or (side.op == "apply" and side.args[1].op != "lambda"))


def sets_or_solves(step: Step, problem: Problem) -> bool:
    assert step.claim
    first, second = problem.claims[0].args
    if not step.is_chained and any(side.kind == "entry" and flat_name(side) for side in step.claim.parts):
        return True
    is_bare = not step.is_chained and any(map(_is_a_name, (first, second)))
    is_bare &= first.free != second.free or _sides_cross(problem)
    # In a theory, a law or an equation may fix what only one side has.
    laws = (c for c in problem.conditions if problem.shapes is not None and c.op not in ("lt", "le", "ne"))
    is_lopsided = bool((first.free ^ second.free).difference(*(c.free for c in laws)))
    is_lopsided &= bool(problem.shapes) or not (_evaluates(first, second) or _evaluates(second, first))
    if is_lopsided and problem.is_scalar:
        is_lopsided = _depended_on(problem, first) != _depended_on(problem, second)
    return is_bare or is_lopsided


def is_rounded(claim: Node, problem: Problem) -> bool:
    """Whether an equation holds to the digits that its numerals show."""
    decimals = [part.text for part in walk(claim) if part.kind == "number" and re.fullmatch(r"\d*\.\d+", part.text)]
    if claim.kind != "eq" or not problem.is_scalar:
        return False
    if not decimals:
        is_long = any(side.kind == "number" and len(side.text) > 1 for side in claim.parts)
        return is_long and not problem.variables and 1e-9 < abs(value_at(gap(problem.claims[0]), {}) or 0) < 1
    share = 3 * max(10.0 ** -len(text.partition(".")[2]) / (float(text) or 1) for text in decimals)
    for point in sample(plain_conditions(problem), problem.variables, 5, 0.5):
        left, right = (value_at(side, point) or 0 for side in problem.claims[0].args)
        if abs(left - right) > min(share, 0.5) * max(abs(left), abs(right)):
            return False
    return True


def _is_close(claim: Term) -> bool:
    """Arithmetic on integers is exact, unless its result is a round number."""
    left, right = (value_at(side, {}) or 0 for side in claim.args)
    is_exact = all(side.sort == INT for side in claim.args) and right % 1000 != 0
    return not is_exact and abs(left - right) <= CLOSE * max(abs(left), abs(right), 0.2)


def about_assertion(step: Step, problem: Problem) -> Iterator[str]:
    assert step.claim
    claim = problem.claims[0]
    left, right = (side.free for side in claim.args)
    is_for_all = step.is_stated and not any(lacks_range(step, problem, x) for x in claim.free - problem.notation.keys())
    if step.mood in ("goal", "setting") or (step.mood == "since" and step.is_inline and claim.free and not is_for_all):
        yield "It is given as a goal or a reason, and may hold only for the values at hand"
    if not (step.is_chained or step.is_stated) and any(
        a.op == "variable" and not b.free for a, b in (claim.args, claim.args[::-1])
    ):
        yield "A bound on one variable may be a condition"
    if claim.op == "ne":
        yield "≠ often means that two things are not always equal"
    if is_rounded(step.claim, problem):
        yield "Its decimals may be rounded"
    elif claim.op == "eq" and not claim.free and _is_close(claim):
        yield "Its sides are so close that it may be rounded"
    elif (
        claim.op == "eq"
        and not claim.free
        and any(x.kind == "pow" and x.parts[0].text == "10" for x in walk(step.claim))
    ):
        yield "It may give only an order of magnitude"
    if claim.op == "eq" and not is_for_all and sets_or_solves(step, problem):
        yield SETS_OR_SOLVES
    # An identity in one variable has something to work out, such as a bracket.
    products = (part for part in walk(step.claim) if part.kind in ("mul", "div", "pow", "call"))
    has_work = has_binder(claim) or any(x.kind in ("add", "sub") for part in products for x in part.parts)
    equations = (each.node for each in step.implied if each.node.kind == "eq")
    has_work &= not any(symbols_in(other) == symbols_in(step.claim) for other in equations)
    may_be_solved = step.may_be_solved or (len(claim.free) == 1 and not (step.is_chained or has_work))
    if claim.op == "eq" and may_be_solved and not step.is_stated and _sides_cross(problem):
        yield HAS_SOLUTIONS
    if claim.op == "eq" and step.mood == "property" and not (step.is_stated or step.is_chained):
        yield "It may be an equation that only certain values satisfy"
    own = linked(problem, left - right), linked(problem, right - left)
    has_number = any(x.sort == REAL for x in left ^ right)
    are_apart = has_number and all(own) and own[0].isdisjoint(own[1]) and not is_for_all
    if left and right and (are_apart or linked(problem, left).isdisjoint(right)):
        yield UNTIED
