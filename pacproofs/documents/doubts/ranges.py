"""Whether the text gives each variable of a counterexample its whole range."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from pacproofs.decide.problem import Problem
from pacproofs.documents.context.facts import stem_of
from pacproofs.documents.doubts.notation import shown_names
from pacproofs.documents.obligations import (
    has_range,
)
from pacproofs.documents.steps import INDUCTION, Step
from pacproofs.elaborate.theories.roles import MEANS
from pacproofs.elaborate.types import COUNTING
from pacproofs.kernel.terms import INT, REAL, Term, as_term, substitute
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tree import walk
from pacproofs.numeric.float_eval import gap, holds_at, sign_at, value_at
from pacproofs.numeric.sampling import sample
from pacproofs.terms.forms import has_binder
from pacproofs.terms.traversal import subterms

TRIALS = 24
_PERIODIC = "floor", "sin", "cos"
_MARKED = re.compile(r"_(bar|hat|star|substar|tilde|underline|check|min|max|opt|prime)")
_GENERIC = re.compile(r"[abklmnpqrstuvwxyz]_?|alpha|beta|theta")  # letters that name no constant and no known sequence


def _trial_value(generator: random.Random, x: Term, trial: int) -> Term:
    """All small, all moderate or all large at first, and then mixed."""
    size = trial if trial < 4 else generator.randrange(4)
    if x.sort == INT or x.data[0] in COUNTING:
        return as_term(generator.randint(*((2, 3), (4, 7), (8, 20), (30, 60))[size]))
    return as_term(Fraction(generator.randint(*((3, 40), (100, 950), (1100, 4000), (9000, 30_000))[size]), 1009))


def _signs_of_failures(problem: Problem, open_ones: list[Term]) -> set[int] | None:
    """The signs of the gap, if it fails whatever positive values these variables have."""
    generator, claim, signs, tried = random.Random(0), problem.claims[0], set[int](), 0
    others = [x for x in problem.variables if x not in open_ones]
    for trial in range(TRIALS if problem.is_scalar else 0):
        values = {x: _trial_value(generator, x, trial) for x in open_ones}
        instance, given = substitute(claim, values), [substitute(c, values) for c in problem.conditions]
        points = [p for p in sample(given, others, 30, 1.5) if value_at(gap(instance), p) is not None]
        wrong = [p for p in points if sign_at(gap(instance), p) and not holds_at(instance, p)]
        if points and not wrong and any(sign_at(gap(instance), p) for p in points):
            return None
        signs |= {sign_at(gap(instance), point) or 0 for point in wrong}
        tried += bool(wrong) - 3 * bool(points and not wrong)
    return signs if tried >= 4 else None


def lacks_range(step: Step, problem: Problem, x: Term) -> bool:
    """In a theory, the doubts about types see to all but the reals that no law fixes."""
    is_parameter = any(x in c.free and c.op not in ("lt", "le", "ne") for c in problem.conditions)
    is_typed = problem.shapes is not None and (x.sort != REAL or not x.data[0].isascii() or is_parameter)
    return not is_typed and not has_range(step, x.data[0])


def _is_unconstrained(x: Term, problem: Problem) -> bool:
    return not x.data[0].endswith("_prime") and all(x not in condition.free for condition in problem.conditions)


def about_ranges(step: Step, problem: Problem) -> Iterator[Doubt]:
    """A variable with no range, or with a name such as "the discount", may have any. The step must fail in all."""
    claim, kinds = (
        problem.claims[0],
        {(fact.kind, fact.mood if fact.kind == "role" else "", fact.name) for fact in step.facts},
    )
    left, right = (side.free for side in claim.args)
    names = {x: {x.data[0], stem_of(x.data[0])} for x in problem.variables if x not in problem.notation}
    undeclared = [x for x in names if lacks_range(step, problem, x)]
    undeclared = [] if not problem.is_scalar and [x.sort for x in undeclared] == [INT] else undeclared
    is_loose = not (step.is_chained or step.is_stated)
    tied = [x for x in names if is_loose and x in left ^ right and any(("tie", "", name) in kinds for name in names[x])]
    roles = {x: {mood for kind, mood, name in kinds if kind == "role" and name in names[x]} for x in names}
    is_one_named = (
        sum(bool(roles[x] - {"where"}) for x in claim.free if x in names) < 2
    )  # Two named quantities may be related.
    optima = {c.label[1][-1] for c in problem.conditions if c.label and "imizer" in c.label[0].name}
    called = [
        x
        for x in names
        if step.mood == "property"
        and not step.is_stated
        or "named" in roles[x]
        or (x.sort == INT and INDUCTION in step.topics and not step.is_stated)
        or ("ranged" in roles[x] and not is_one_named)
        or (x.data[0].endswith(("_min", "_max", "_opt", "_star")) and x not in optima)
    ]
    for x in (x for x in names if x in left ^ right and len(claim.free) > 1):
        if any(fact.mood == "where" and not fact.let and x.data[0] in fact.keys for fact in step.facts):
            yield Doubt("range", f"It may be claimed only for some {shown_names([x.data[0]])}", only=REFUTATION)
    for x in (x for x in names if x not in claim.free and ("bound", "", x.data[0]) in kinds):
        if any(x in condition.free and condition.free & claim.free for condition in problem.conditions):
            yield Doubt("range", f"What is given for every {x.data[0]} is used for one alone", only=REFUTATION)
    letters = Counter(name.partition("_")[0] for name in {x.data[0] for x in names if x in claim.free})
    free = [x for x in names if x.sort == REAL or x in (problem.shapes or ()) and _is_unconstrained(x, problem)]
    for x in (x for x in free if letters[x.data[0].partition("_")[0]] > 1 and _MARKED.search(x.data[0])):
        yield Doubt("range", f"{x.data[0]} may be worked out from another use of its letter", only=REFUTATION)
    has_means = any(part.kind in MEANS for part in walk(step.claim)) if step.claim else False
    # What is named may be a count, or a multiple of something.
    steps = [p.args[-1] for p in subterms(claim) if p.op in _PERIODIC or (p.op == "rpow" and not p.args[0].free)]
    has_steps = {x for x in names if x.sort == REAL and any(x in part.free for part in steps)}
    for x in (x for x in names if "unknown" in roles[x] or ((has_means or x in has_steps) and roles[x] - {"where"})):
        yield Doubt("range", f"The text says more of {shown_names([x.data[0]])} than could be read", only=REFUTATION)
    if claim.op == "eq" and not has_binder(claim) and not is_one_named and step.mood != "property":
        yield Doubt("range", "What the variables are called may tie them together", only=REFUTATION)
    open_ones = list(dict.fromkeys((*undeclared, *called, *(x for x in names if tied and x in claim.free))))
    if not open_ones:
        return
    # A constant may change from one side to the other, and one that is only a threshold may be chosen.
    is_odd = any(
        x not in claim.free or ((left != right or claim.op != "eq") and x.data[0].partition("_")[0] in "cC")
        for x in undeclared
    )
    is_odd |= any(not _GENERIC.fullmatch(x.data[0]) for x in undeclared)
    is_lone_bound = claim.op != "eq" and not (left and right) and undeclared
    signs = None if is_odd or is_lone_bound else _signs_of_failures(problem, open_ones)
    # An equation whose sides cross has solutions, and may be there to be solved.
    if signs is None or (len(signs) > 1 and claim.op == "eq" and is_loose and not has_binder(claim)):
        shown = shown_names([x.data[0] for x in undeclared or open_ones])
        text = (
            f"The text gives no range for {shown}"
            if undeclared
            else f"What the text says of {shown} may restrict the values"
        )
        yield Doubt("range", text, only=REFUTATION)
