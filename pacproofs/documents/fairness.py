"""Reasons for which a counterexample to a step as it was read may not refute what the author meant."""

import random
import re
from collections.abc import Iterator
from fractions import Fraction

from pacproofs.decide.problem import Problem
from pacproofs.documents.posing import Posed, plain_conditions
from pacproofs.documents.prose import COUNTING
from pacproofs.documents.scope import USER, Fact, bounds, variable_in
from pacproofs.documents.steps import Step
from pacproofs.kernel.syntax import ForAll, Variable
from pacproofs.kernel.terms import INT, REAL, Arrow, Term, as_term, substitute
from pacproofs.notation.layout import subterms
from pacproofs.notation.tree import Node, flat_name, walk
from pacproofs.tactics.search.estimates import gap, holds_at, sign_at, value_at
from pacproofs.tactics.search.forms import has_binder
from pacproofs.tactics.search.sampling import sample

_SIGNED = re.compile(r"([abuvwxyzst]|theta|lambda|phi|xi)(_.*)?")  # letters that often stand for negative numbers too
_CONSTANT = re.compile(r"[cC](_.*)?")
TRIALS = 24


def _shown(variable: Term) -> str:
    return str(variable.data[0]).rstrip("_")


def _links(fact: Fact) -> Iterator[Node]:
    if fact.node and fact.firm:
        yield fact.node.parts[0] if fact.node.kind == "each" else fact.node


def _is_named(side: Node, name: str) -> bool:
    inner = side.parts[0] if side.kind == "call" and side.text == "abs" else side
    return variable_in(side) == name or (inner.kind == "entry" and inner.text == name)


def _has_range(step: Step, name: str) -> bool:
    declared = any(fact.name == name and fact.kind in ("integer", "real", "free") for fact in step.facts)
    sides = (side for fact in step.facts for link in _links(fact) for side in link.parts)
    return declared or any(_is_named(side, name) for side in sides)


def undeclared(step: Step, problem: Problem) -> list[Term]:
    """The variables of the step for which the text gives no range."""
    return [x for x in problem.variables if x in problem.claims[0].free and not _has_range(step, x.data[0])]


def usual_integers(step: Step, problem: Problem) -> set[str]:
    reals = {fact.name for fact in step.facts if fact.kind == "real"}
    return {
        name
        for x in problem.variables
        if x.sort == REAL and (name := x.data[0]) not in reals and name.partition("_")[0] in COUNTING
    }


def usual_signs(step: Step, problem: Problem) -> Iterator[Term]:
    """An author who gives no lower bound for a count, a rate or a constant means it to be positive."""
    for x in problem.variables:
        name = x.data[0]
        is_real = any(fact.name == name and fact.kind == "real" for fact in step.facts)
        sides = {side for fact in step.facts if fact.firm for side in bounds(fact, name)}
        if isinstance(x.sort, Arrow):
            index = Variable("i", INT)
            if not _has_range(step, name) and not isinstance(x.sort.result, Arrow):
                yield ForAll([index], [], x(index) > 0)
        elif not is_real and not (_SIGNED.fullmatch(name) and _has_range(step, name) and x.sort == REAL):
            floors = [bounds(fact, name).get("below") for fact in step.facts if fact.firm]
            if "below" not in sides or not any(
                end and not any(p.kind in ("name", "entry") for p in walk(end)) for end in floors
            ):
                yield x > 0


def _trial_values(generator: random.Random, variable: Term, trial: int) -> Term:
    """All small, all moderate or all large at first, and then mixed."""
    size = trial if trial < 4 else generator.randrange(4)
    if variable.sort == INT or variable.data[0] in COUNTING:
        return as_term(generator.randint(*((2, 3), (4, 7), (8, 20), (30, 60))[size]))
    return as_term(Fraction(generator.randint(*((3, 40), (100, 950), (1100, 4000), (9000, 30_000))[size]), 1009))


def _signs_of_failures(problem: Problem, open_ones: list[Term]) -> set[int] | None:
    """The signs of the gap, if it fails whatever positive values these variables have."""
    generator, claim, signs, tried = random.Random(0), problem.claims[0], set[int](), 0
    others = [x for x in problem.variables if x not in open_ones]
    for trial in range(TRIALS):
        values = {x: _trial_values(generator, x, trial) for x in open_ones}
        instance, given = substitute(claim, values), [substitute(c, values) for c in problem.conditions]
        points = [p for p in sample(given, others, 60, 1.5) if value_at(gap(instance), p) is not None]
        wrong = [p for p in points if sign_at(gap(instance), p) and not holds_at(instance, p)]
        if points and not wrong and any(sign_at(gap(instance), p) for p in points):
            return None
        signs |= {sign_at(gap(instance), point) or 0 for point in wrong}
        tried += bool(wrong) - 3 * bool(points and not wrong)
    return signs if tried >= 4 else None


def _linked(problem: Problem, left: frozenset[Term], right: frozenset[Term]) -> bool:
    reached = set(left)
    for _ in problem.conditions:
        reached = reached.union(*(c.free for c in problem.conditions if c.free & reached))
    return bool(reached & right)


def _about_facts(step: Step, posed: Posed) -> Iterator[str]:
    names = {x.data[0] for x in posed.problem.variables} | set(posed.defined)
    for fact in (*posed.unread, *step.facts):
        is_used = any(name == fact.name or (fact.name[-1:] == "_" and name.startswith(fact.name)) for name in names)
        if fact in posed.unread or (
            fact.kind in ("special", "function") and is_used and fact.name not in posed.defined
        ):
            yield f"line {fact.line} says more of {fact.name.rstrip('_') or 'its variables'} than could be read"
        elif fact.kind == "mention" and is_used and fact.name not in posed.defined and not _has_range(step, fact.name):
            yield f"line {fact.line} speaks of {fact.name.rstrip('_')} without giving its range"
        elif fact.name in posed.defined and (
            fact.kind == "integer"
            or (fact.let and fact.mood == "claim" and (fact.let.parameters or not fact.let.body.parts))
        ):
            yield f"the formula for {fact.name.rstrip('_')} may not say all, or may hold only in some cases"
        elif fact.doubts and fact.firm and fact.mood != USER:
            yield f"line {fact.line} has more than one reading"


def _about_sequences(problem: Problem) -> Iterator[str]:
    for condition in (c for c in problem.conditions if c.op != "forall"):
        if any(part.op == "apply" and part.args[1].free for part in subterms(condition)):
            yield "a condition on one entry of a sequence may be meant for all of them"


def _about_equation(step: Step, problem: Problem, open_ones: list[Term]) -> Iterator[str]:
    assert step.claim
    claim = problem.claims[0]
    left, right = (side.free for side in claim.args)
    is_bare = any(side.op in ("variable", "apply") for side in claim.args)
    is_evaluated = any(
        has_binder(a) and a.free and b.free <= a.free and not any(isinstance(x.sort, Arrow) for x in a.free - b.free)
        for a, b in (claim.args, claim.args[::-1])
    ) and not any(p.op == "derivative" for p in subterms(claim))
    is_asserted = step.is_stated and not open_ones
    if (
        (
            claim.free
            and not is_asserted
            and (left != right or (is_bare and not step.is_chained))
            and not (is_evaluated and left and right)
        )
        or any(flat_name(side) and side.kind == "entry" for side in step.claim.parts)
        and not step.is_chained
    ):
        yield "it is read as an equation that sets or solves for something"


def _is_rounded(step: Step, problem: Problem) -> bool:
    assert step.claim
    decimals = [part.text for part in walk(step.claim) if part.kind == "number" and "." in part.text]
    if not decimals or step.claim.kind != "eq" or not problem.is_scalar:
        return False
    share = 3 * max(10.0 ** -len(text.partition(".")[2]) / (float(text) or 1) for text in decimals)
    for point in sample(plain_conditions(problem), problem.variables, 5, 0.5):
        left, right = (value_at(side, point) or 0 for side in problem.claims[0].args)
        if abs(left - right) > min(share, 0.5) * max(abs(left), abs(right)):
            return False
    return True


def objections(step: Step, posed: Posed) -> Iterator[str]:
    problem = posed.problem
    claim, open_ones = problem.claims[0], undeclared(step, problem)
    left, right = (side.free for side in claim.args)
    yield from [step.hedge] * bool(step.hedge)
    yield from ["it has more than one reading"] * bool(step.doubts)
    yield from _about_facts(step, posed)
    yield from _about_sequences(problem)
    if _is_rounded(step, problem):
        yield "its decimals may be rounded"
    if claim.op == "eq":
        yield from _about_equation(step, problem, open_ones)
    elif left and right and not _linked(problem, left, right):
        yield "nothing that was read ties its two sides together, so it may be a condition on them"
    if not open_ones:
        return
    names = ", ".join(map(_shown, open_ones))
    is_odd = any(_CONSTANT.fullmatch(x.data[0]) or x.data[0] in ("i", "j") for x in open_ones) and (
        left != right or any(x.data[0] in ("i", "j", "C") for x in open_ones)
    )
    signs = None if is_odd or not problem.is_scalar else _signs_of_failures(problem, open_ones)
    may_be_solved = claim.op == "eq" and not (step.is_chained or step.is_stated or has_binder(claim))
    if signs is None or (len(signs) > 1 and may_be_solved) or (claim.op != "eq" and not (left and right)):
        yield f"the text gives no range for {names}"
