"""A counterexample is firm if the step is asserted for all the values of a range that the text gives."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice

from pacproofs.decide.problem import Problem
from pacproofs.documents.context.facts import LAW, Fact, bounds, stem_of
from pacproofs.documents.context.grammar import CLAIMS, GIVEN
from pacproofs.documents.context.implied import NEEDED
from pacproofs.documents.definedness import follows
from pacproofs.documents.doubts.assertion import about_assertion
from pacproofs.documents.doubts.notation import in_any_case
from pacproofs.documents.doubts.ranges import about_ranges
from pacproofs.documents.obligations import (
    DEFINEDNESS,
    TENTATIVE,
    Obligation,
    condition_text,
    pose,
)
from pacproofs.documents.steps import KINDS_IN_A_TITLE, Step
from pacproofs.documents.trials import numbers_of, plain_conditions
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import COMPARISONS
from pacproofs.kernel.terms import REAL, Term
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.tree import RELATIONS, Node, flat_name, number, substituted, symbols_in, walk
from pacproofs.numeric.float_eval import Point, gap, holds_at, sign_at
from pacproofs.numeric.sampling import sample
from pacproofs.terms.forms import has_binder
from pacproofs.terms.traversal import subterms


def _is_of_another(step: Step, fact: Fact, names: Collection[str]) -> bool:
    """Whether it gives the law or the mean of a variable that the step lacks, by parameters that have ranges."""
    assert step.claim and fact.node
    if fact.node.kind != "property":
        return False
    own = [other for other in step.facts if not other.doubt and other.sentence == fact.sentence]

    def ends(name: str) -> dict[str, Node]:
        return {side: end for other in own for side, end in bounds(other, name).items()}

    needed = {"bernoulli": {"below": number(0), "above": number(1)}, "normal": {"below": number(0)}}
    own_ends = needed.get(fact.node.text, ends(fact.node.parts[0].text) if fact.node.text == "mean" else None)
    are_ranged = all(ends(name) == own_ends for name in fact.keys.intersection(names))
    return are_ranged and symbols_in(fact.node.parts[0]).isdisjoint(symbols_in(step.claim))


def _about_implied(step: Step, posed: Obligation) -> Iterator[Doubt]:
    """The formulas around it may rule out values that no condition does."""
    problem, numbers, given = posed.problem, numbers_of(posed.problem), list[Term]()
    declared = {f.name for f in step.facts if f.is_explicit and f.latex and f.type and f.type.kind == "real"}
    reals = {x.data[0] for x in numbers if x.sort == REAL} - declared
    points = list(sample(plain_conditions(problem), numbers, 60, 2)) if step.implied else []
    for node, mood, line, *_ in step.implied:
        if node.kind == "integer":
            if (name := node.parts[0].text) in reals:
                yield Doubt("range", f"Line {line} has {name} as an integer", line, only=REFUTATION)
            continue
        is_beyond_numbers = problem.shapes is not None or all(side.kind == "entry" for side in node.parts)
        if is_beyond_numbers and mood in CLAIMS and _is_lopsided(node):
            yield Doubt("range", f"What line {line} claims may be meant here", line, only=REFUTATION)
        with suppress(InputError):
            said = copy(posed.builder).whole(node)
            is_plain = said.op in COMPARISONS and said.free and said.free <= {*numbers} and not has_binder(said)
            if not is_plain or all(_may_hold(said, point) for point in points):
                continue
            given += [said] if mood in GIVEN else []
            if mood == NEEDED or _would_hold(problem, [said]) or (given[1:] and _would_hold(problem, given)):
                text = f"{condition_text(said, problem)} (line {line}) may be meant here"
                yield Doubt("range", text, line, only=REFUTATION)


def _about_entries(step: Step, posed: Obligation, names: Collection[str]) -> Iterator[Doubt]:
    """A condition on x_ij that was not used may be meant for x_11."""
    for fact in (fact for fact in step.facts if fact.mood in GIVEN and not fact.doubt):
        if fact.node and fact.node.kind in RELATIONS and fact not in posed.origins.values():
            entries = {part.text for part in walk(fact.node) if part.kind == "entry"}
            for name in sorted(x for x in names if x not in fact.keys and stem_of(x) in entries):
                yield Doubt("range", f"Line {fact.line} may be meant for {name} too", fact.line, only=REFUTATION)


def _entries(node: Node, limits: Mapping[str, Sequence[Node]]) -> Iterator[Node]:
    """Each with its subscript, or with the two that it runs between."""
    if node.kind == "entry" and not node.parts[1:]:
        name = min(symbols_in(node) & limits.keys(), default="")
        yield from (substituted(node, name, end) for end in limits[name]) if name else [node]
    inner = {**limits, node.text: node.parts[1:]} if node.kind in ("sum", "product") else limits
    for part in node.parts[: 1 if node.kind == "choice" else None]:
        yield from _entries(part, inner)


def _about_lists(step: Step, posed: Obligation) -> Iterator[Doubt]:
    """Whoever writes x_k of a list x_1, ..., x_n takes k to be within it."""
    assert step.claim
    for fact in (f for f in posed.origins.values() if f.node and f.node.kind == "each"):
        assert fact.node
        stems, (low, high) = symbols_in(fact.node.parts[0]), fact.node.parts[1:]
        for index in (entry.parts[0] for entry in _entries(step.claim, {}) if entry.text in stems):
            for need in (
                Node("le", pair) for pair in ((low, index), (index, high)) if symbols_in(index) - symbols_in(high)
            ):
                with suppress(InputError):
                    if not follows(posed.problem, copy(posed.builder).whole(need)):
                        yield Doubt(
                            "range", f"A subscript may lie beyond the list of line {fact.line}", only=REFUTATION
                        )


def _is_lopsided(claim: Node) -> bool:
    """Whether it is more a property of its variables than a law, as Cov(X, Y) = 0 and A^T = A are."""
    return claim.kind == "property" or any(not symbols_in(side) or flat_name(side) for side in claim.parts)


def _may_hold(relation: Term, point: Point) -> bool:
    return holds_at(relation, point) or (relation.op == "eq" and not sign_at(gap(relation), point))


def _would_hold(problem: Problem, conditions: Sequence[Term]) -> bool:
    found = sample([*plain_conditions(problem), *conditions], problem.variables, 150, 2) if problem.is_scalar else ()
    points = list(islice(found, 40))
    return bool(points) and all(_may_hold(problem.claims[0], point) for point in points)


def of_a_refutation(step: Step, posed: Obligation, verdict: str) -> Iterator[Doubt]:
    """The counterexample meets the tentative conditions too, so they cast no doubt."""
    problem = posed.problem
    yield from in_any_case(step, posed, [*posed.definitions, *posed.origins.values()])
    yield from (Doubt("unasserted", text) for text in about_assertion(step, problem))
    for fact in (fact for fact in posed.definitions if fact.doubt):
        yield Doubt("range", fact.doubt.text if fact.doubt else "", fact.line, only=REFUTATION)
    for fact in (fact for fact in posed.origins.values() if fact.doubt and fact.mood in ("if", "case")):
        yield Doubt(
            "range", f"The case of line {fact.line} may be over, and the others meant", fact.line, only=REFUTATION
        )
    names = {x.data[0] for x in problem.variables}
    tied = names | {fact.name for fact in step.facts if fact.let and not names.isdisjoint(symbols_in(fact.let.body))}
    for fact in (pose(step, TENTATIVE) if any(fact.doubt and fact.node for fact in step.facts) else posed).unused:
        if fact.node and (fact.node.text == "constant" or _is_of_another(step, fact, names)):
            continue
        is_another_case = (
            fact.doubt and fact.mood not in CLAIMS and any(bounds(fact, name) for name in names) and len(fact.keys) == 1
        )
        if not is_another_case and not (fact.doubt and tied.isdisjoint(fact.keys)):
            yield Doubt("unread", f"{fact.latex[:60]} (line {fact.line}) could not be used", fact.line, only=REFUTATION)
    for fact in (fact for fact in step.facts if fact.node and fact.node.kind == LAW):
        if fact.node and any("#" in name for name in symbols_in(fact.node.parts[0], False)):
            yield Doubt("unread", f"{fact.latex[:60]} (line {fact.line}) could not be used", fact.line, only=REFUTATION)
    for condition in (c for c in problem.conditions if c.op != "forall" and posed.origins[c] is not DEFINEDNESS):
        if any(
            part.op == "apply" and part.args[1].free and isinstance(part.args[1].sort, str)
            for part in subterms(condition)
        ):
            yield Doubt("range", "A condition on one entry of a sequence may be meant for all of them", only=REFUTATION)
    is_outside = any(not need.free and not holds_at(need, {}) for need in posed.builder.domains)
    if is_outside or (DEFINEDNESS in posed.origins.values() and posed.builder.domains and verdict == "undefined"):
        yield Doubt("range", "A definition is used outside the range for which it was given", only=REFUTATION)
    if verdict == "undefined" and any(
        part.op in ("sqrt", "log", "rpow") and not part.free for part in subterms(problem.claims[0])
    ):
        yield Doubt("notation", "It may be meant for complex numbers", only=REFUTATION)
    if verdict == "undefined" and any(part.op == "factorial" for part in subterms(problem.claims[0])):
        yield Doubt("notation", "1/k! may be meant as 0 for a negative k", only=REFUTATION)
    if problem.shapes is not None and KINDS_IN_A_TITLE in step.topics:
        yield Doubt("range", "A title may say of what kind its variables are", only=REFUTATION)
    may_diverge = has_binder(problem.claims[0]) and (problem.variables or problem.claims[0].op != "eq")
    if verdict == "undefined" and (may_diverge or posed.builder.law):
        yield Doubt("range", "It may be meant only where it converges", only=REFUTATION)
    if any(fact.node and fact.node.text == "partial" for fact in step.facts):
        yield Doubt("range", "A function may be used outside its domain", only=REFUTATION)
    unknown = (f for f in step.facts if f.kind == "remark" or (f.type and f.type.kind in ("vector", "matrix")))
    wholes = {fact.name for fact in unknown if fact.depth >= 0} - names
    for name in sorted(
        x.data[0] for x in problem.variables if x.sort == REAL and x.data[0].partition("_")[0] in wholes
    ):
        yield Doubt("range", f"{name} is read apart from the vector that has its letter", only=REFUTATION)
    yield from _about_entries(step, posed, names)
    yield from _about_lists(step, posed)
    yield from _about_implied(step, posed)
    yield from about_ranges(step, problem)
