"""The nearest version of a failing step that the kernel proves. Numbers pick the candidates."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import islice, permutations, takewhile
from typing import NamedTuple, TypeVar

from pacproofs.decide.answer import Answer
from pacproofs.decide.deadline import processor_time
from pacproofs.decide.problem import Problem
from pacproofs.decide.verdicts import settle
from pacproofs.documents.context.facts import keys_of
from pacproofs.documents.edits import Edit, described, difference, edits, in_first_reading, moving
from pacproofs.documents.obligations import Obligation, pose, with_values
from pacproofs.documents.patterns import replaced
from pacproofs.documents.readings import Reading
from pacproofs.documents.report.findings import Repair
from pacproofs.documents.steps import Step, on_one_line
from pacproofs.documents.trials import Trials, numbers_of
from pacproofs.elaborate.inference import ANGLE, BARS, NORM
from pacproofs.elaborate.latex import LatexResolver
from pacproofs.elaborate.types import in_matrix_order
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import Eq
from pacproofs.kernel.terms import Refused, Term, as_term
from pacproofs.notation import to_latex
from pacproofs.notation.layout import as_written
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.formulas import parse_latex
from pacproofs.notation.tex.groups import grouped
from pacproofs.notation.tex.tokens import tokenise
from pacproofs.notation.tree import Node, walk

MOST_PROOFS = 4  # that are tried for one step
LONGEST_PROOF = 2  # seconds
CONDITION = 1.45  # the cost of a missing condition, among those of edits
T = TypeVar("T")


class Candidate(NamedTuple):
    cost: float
    tree: Node | None = None
    condition: Term | None = None
    claim: Term | None = None  # what the tree says

    @property
    def is_trivial(self) -> bool:
        return self.claim is not None and self.claim.args[0] == self.claim.args[1]


class Found(NamedTuple):
    repair: Repair
    answer: Answer
    candidate: Candidate


def _parsed(latex: str) -> Node | None:
    with suppress(InputError):
        return in_first_reading(parse_latex(grouped(list(tokenise(latex)))))
    return None


def _claim(step: Step, tree: Node, resolver: LatexResolver | None = None) -> Node:
    sign, sides = tree.parts[1].text, tuple(map((resolver or LatexResolver(step.types)).side, tree.parts[::2]))
    for old, new in step.unfolded:
        sides = tuple(replaced(side, old, new) for side in sides)
    if found := Node(symbols.COMPARISONS[sign], sides) if sign in symbols.COMPARISONS else in_matrix_order(sign, sides):
        return found
    raise InputError("only matrices are ordered in this way")


def _reads_back(step: Step, tree: Node) -> bool:
    """Whether its LaTeX, which is what is shown, says what the tree does."""
    left, right = (_parsed(unparse(side)) for side in tree.parts[::2])
    if left is None or right is None:
        return False
    shown, meant = (_claim(step, each) for each in (tree.of(left, tree.parts[1], right), tree))
    return in_first_reading(shown) == in_first_reading(meant)


def _spliced(step: Step, tree: Node) -> tuple[str, tuple[int, int, str] | None]:
    """The edited step, and the edit in its file. Where a macro hides the place, the step is written out."""
    assert step.syntax
    old, new = difference(in_first_reading(step.syntax), tree)
    start, insert = old.column - 1, unparse(new)
    for place, (offset, text) in enumerate(step.spans):
        before, own, after = text[: start - offset], text[start - offset : old.end - offset], text[old.end - offset :]
        is_there = 0 <= offset <= start < old.end <= offset + len(text)
        if not is_there or not (place == 1 or own == old.text or _parsed(own) == old):
            continue
        gap = " " * (insert[-1].isalpha() and after[:1].isalpha())
        for each in (insert + gap, " " + insert + gap, f"{{{insert}}}"):
            # Without macros, the text must read back as the tree that was proved.
            has_macros = place != 1 and _parsed(text) != in_first_reading(step.syntax.parts[place])
            is_safe = place == 1 or (
                each[0] == "{" or before[-1:] in "{( "
                if has_macros
                else _parsed(before + each + after) == tree.parts[place]
            )
            if is_safe:
                texts = [before + each + after if at == place else span[1] for at, span in enumerate(step.spans)]
                return on_one_line(*texts), (start, old.end, each)
    return unparse(tree), None


def _holds(trials: Trials, claim: Term, least: int) -> bool:
    """At every point, and with a value at so many."""
    held = 0
    for outcome in trials.outcomes(claim):
        if outcome is False:
            return False
        held += bool(outcome)
    return held >= max(least, 1)


def _remembering(method: Callable[..., T], context: Callable[..., object]) -> Callable[..., T]:
    """An edited tree shares all but one path with the step, so only that path is worked out again."""
    known: dict[object, tuple[Node, T]] = {}

    def remembered(node: Node, *rest: object) -> T:
        if (key := (id(node), context(*rest))) not in known:
            known[key] = node, method(node, *rest)
        return known[key][1]

    return remembered


def lone_variables(problem: Problem) -> frozenset[Term]:
    """Those that only one side has, and that no condition ties to anything."""
    left, right = (side.free for side in problem.claims[0].args)
    return (left ^ right).difference(*(c.free for c in problem.conditions if c.op == "eq" or len(c.free) > 1))


def _stray_letters(posed: Obligation) -> set[str]:
    """Those of an equation's lone variables, unless a definition may have brought them in."""
    lone = lone_variables(posed.problem) if posed.problem.claims[0].op == "eq" else ()
    defined = (
        name for fact in posed.definitions for name in (*fact.keys, *(keys_of(fact.let.body) if fact.let else ()))
    )
    return {x.data[0].partition("_")[0] for x in lone} - {name.partition("_")[0] for name in defined}


class Edits:
    """Those of one step, with their meanings. Its readings share them."""

    def __init__(self, step: Step) -> None:
        self.step, self.resolver, self.claims = step, LatexResolver(step.types), dict[Node, Node | None]()
        self.resolver.term = _remembering(self.resolver.term, lambda: self.resolver.bound)  # type: ignore[method-assign]

    @cached_property
    def all(self) -> list[Edit]:
        assert self.step.syntax
        return edits(self.step.syntax)

    def meaning(self, tree: Node) -> Node | None:
        if tree not in self.claims:
            try:
                self.claims[tree] = _claim(self.step, tree, self.resolver)
            except InputError:
                self.claims[tree] = None
        return self.claims[tree]


def _edited(own: Edits, posed: Obligation, trials: Trials, end: float) -> Iterator[Candidate]:
    step, claim, builder = own.step, posed.problem.claims[0], copy(posed.builder)
    assert step.syntax
    builder.domains, builder.used = [], dict(builder.used)
    trials = trials.failing_first(claim)  # Most edits fail where the step does.
    before = list(trials.outcomes(claim))
    least = (len(before) - before.count(None)) // 3
    unknowns = [side.free.intersection(posed.problem.notation) for side in claim.args]

    def is_void(edited: Term) -> bool:
        """Any side can be made 0 by a factor that is, or be left with no value wherever the step failed."""
        if not any(new and not old for old, new in zip(before, trials.outcomes(edited), strict=False)):
            return True
        return as_term(0) not in claim.args and edited.op == "eq" and _holds(trials, Eq(edited.args[0], 0), least)

    builder.term = _remembering(builder.term, lambda bound: tuple(bound.items()))  # type: ignore[method-assign]
    for cost, tree in moving(step.syntax, _stray_letters(posed), own.all):
        if processor_time() > end:
            return
        if (meaning := own.meaning(tree)) is None:
            continue
        with suppress(InputError, Refused):
            edited = builder.claim(with_values(meaning, posed.values))
            edited = posed.pointwise.claim(edited) if posed.pointwise else edited
            # An edit inside an uninterpreted part would only make it look like the other side.
            keeps_parts = edited.free.intersection(posed.problem.notation) == unknowns[0] | unknowns[1]
            is_new = keeps_parts and edited != claim
            if is_new and _holds(trials, edited, least) and not is_void(edited) and _reads_back(step, tree):
                yield Candidate(cost, tree, claim=edited)


def _conditions(reading: Reading) -> Iterator[Candidate]:
    """A bound that an inequality may have been meant under."""
    problem, claim = reading.posed.problem, reading.posed.problem.claims[0]
    names = [x for x in numbers_of(problem) if x in claim.free][:4]
    bounds = [need for x in names for need in (x >= 0, x > 0, x <= 1, x >= 1)] + [
        x <= y for x, y in permutations(names, 2)
    ]
    for need in bounds if claim.op != "eq" or any(part.op in ("abs", "sqrt") for part in claim.args) else ():
        pairs = zip(reading.trials.outcomes(claim), reading.trials.outcomes(need), strict=False)
        if (False, True) in pairs:
            continue
        trials = Trials(replace(problem, conditions=(*problem.conditions, need)))
        spread = {tuple(point[x] for x in need.free) for _, points in trials.groups for point in points}
        if len(spread) > 4 and _holds(trials, claim, 4):
            yield Candidate(CONDITION, condition=need)


def candidates(own: Edits, reading: Reading, seconds: float) -> Iterator[Candidate]:
    """Nearest first. One that only copies the other side of an inequality comes last."""
    posed, trials, late, is_tried = reading.posed, reading.trials, list[Candidate](), False
    for found in _edited(own, posed, trials, processor_time() + seconds):
        if found.cost > CONDITION and not is_tried:
            is_tried = True
            yield from _conditions(reading)
        if found.is_trivial and posed.problem.claims[0].op != "eq":
            late.append(found)
        else:
            yield found
    yield from () if is_tried else _conditions(reading)
    yield from late


def nearest(
    own: Edits, reading: Reading, timeout: float, accept: Callable[[Candidate], bool] = bool
) -> Iterator[Candidate]:
    """Once a missing condition would do, an edit that is further off shows nothing."""
    found = candidates(own, reading, max(timeout / 4, 1))
    return islice(filter(accept, takewhile(lambda each: each.tree or accept(each), found)), MOST_PROOFS)


def repaired(step: Step, reading: Reading, timeout: float, found: Iterable[Candidate]) -> Found | None:
    """What is proved is read back from the edited tree, as any step would be."""
    assert step.syntax
    posed = reading.posed
    for candidate in found:
        with suppress(InputError, Refused):
            if candidate.tree is None:
                problem = replace(posed.problem, conditions=(*posed.problem.conditions, candidate.condition))  # type: ignore[arg-type]
            else:
                problem = pose(replace(step, claim=_claim(step, candidate.tree)), reading.level).problem
            answer = settle(lambda: problem, min(timeout, LONGEST_PROOF))  # noqa: B023
            if answer.verdict != "proved":
                continue
            if candidate.tree is None:
                need = to_latex(as_written(problem.conditions[-1], problem.notation))
                return Found(
                    Repair(rf"{step.latex} \quad\text{{for }} {need}", f"For `{need}`, this is proved."),
                    answer,
                    candidate,
                )
            old, new = described(in_first_reading(step.syntax), candidate.tree)
            latex, fix = _spliced(step, candidate.tree)
            is_left = candidate.tree.parts[0] != in_first_reading(step.syntax.parts[0])
            return Found(
                Repair(latex, f"With `{new}` for `{old}`, this is proved.", fix, is_left, unparse(candidate.tree)),
                answer,
                candidate,
            )
    return None


def size_of(tree: Node) -> int:
    """Its numerals, letters and functions, with its roots and norms."""
    return sum(
        part.text not in (*symbols.INFIX, *symbols.RELATIONS)
        if part.kind == "symbol"
        else part.kind in ("number", "word", "root") or part.text in (NORM, BARS, ANGLE)
        for part in walk(tree)
    )
