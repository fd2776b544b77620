"""From a step and its facts to a problem: with the firm facts alone, or with all that may be meant."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pacproofs.decide.answer import notation_for
from pacproofs.decide.assembly import assembled, needs_a_theory
from pacproofs.decide.meaning import is_even_root
from pacproofs.decide.problem import Misfit, Problem
from pacproofs.documents.context.facts import EARLIER, LAW, USER, Fact, bounds, is_law, stem_of
from pacproofs.documents.definedness import follows, where_defined
from pacproofs.documents.pointwise import Pointwise
from pacproofs.documents.relevance import relevant
from pacproofs.documents.steps import ANY_NORM, Step
from pacproofs.documents.trials import Trials, has_a_point, numbers_of, plain_conditions
from pacproofs.documents.unfolding import Selection, selections, written_out
from pacproofs.elaborate.builder import CONSTANTS, Builder, sequences_in
from pacproofs.elaborate.theories.roles import DENSITIES, MEANS, OF_MATRICES
from pacproofs.elaborate.types import COUNTING, DECLARED, VALUE
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import COMPARISONS, ForAll, Variable, conditions
from pacproofs.kernel.terms import INT, REAL, Arrow, Term
from pacproofs.notation import to_text
from pacproofs.notation.doubts import PROOF, Doubt
from pacproofs.notation.layout import as_written
from pacproofs.notation.tree import (
    BINDERS,
    RELATIONS,
    UNINTERPRETED,
    Node,
    Unreadable,
    number,
    symbols_in,
    variable,
    walk,
)
from pacproofs.numeric.float_eval import holds_at
from pacproofs.numeric.sampling import sample
from pacproofs.terms import traversal

_SIGNED = re.compile(r"([abuvwxyzst]|theta|lambda|phi|xi)(_.*)?")  # letters that often stand for negative numbers too
# With the firm facts; with the others too; and with the habits of letters. Each later level has other definitions.
FIRM, TENTATIVE, HABITUAL = range(3)
DEFINEDNESS, HABIT = Fact("condition", mood="definedness"), Fact("condition", mood="habit")
NOTATION = Fact("condition", mood="notation")  # such as that a dimension is positive, or that a mean exists


class Obligation(NamedTuple):
    problem: Problem
    origins: dict[Term, Fact]  # of each condition
    definitions: list[Fact]  # those that were written out
    unused: list[Fact]  # conditions that could not be used
    builder: Builder
    values: Mapping[Node, Node]  # of uninterpreted parts
    pointwise: Pointwise | None = None


def _as_condition(fact: Fact, stems: Collection[str]) -> Fact:
    """x_0 = 1 cannot be written out in a sum over all the x_k, so there it is a condition."""
    stem, index = stem_of(fact.name), fact.name.rpartition("_")[2]
    if fact.let is None or fact.let.parameters or stem not in stems or index in "ijkt":
        return fact
    entry = Node("entry", (number(int(index)) if index.isdigit() else variable(index),), stem)
    return fact._replace(kind="condition", let=None, node=Node("eq", (entry, fact.let.body)))


def _stepped(node: Node, claim: Node) -> Node | None:
    """An entry of the claim, at a subscript with a name, of a sequence that the condition is given for all along."""
    entries = (part for part in walk(claim) if part.kind == "entry" and symbols_in(part.parts[0]))
    return next((x for x in entries if node.kind == "each" and x.text in sequences_in(node.parts[0])), None)


def _is_of_a_theory(fact: Fact) -> bool:
    kinds = (*MEANS, "norm", "inner")
    return fact.kind == "value" and fact.node is not None and fact.node.parts[0].kind in kinds


def with_values(node: Node, values: Mapping[Node, Node], bound: frozenset[str] = frozenset()) -> Node:
    """Each uninterpreted part that has been given a value, written out."""
    if not values or not node.parts and node.kind not in UNINTERPRETED:
        return node
    if (
        (node.kind in UNINTERPRETED or node.kind in ("use", "derivative"))
        and node in values
        and bound.isdisjoint(symbols_in(node))
    ):
        return with_values(values[node], {key: value for key, value in values.items() if key != node}, bound)
    if node.kind in UNINTERPRETED:
        return node
    inner = bound | {node.text} if node.kind in BINDERS else bound
    return node.of(*(with_values(part, values, inner) for part in node.parts))


def _without_arguments(claim: Node, step: Step, defined: Collection[str]) -> list[Doubt]:
    """A function that is written without its argument would be a constant under a derivative or an integral."""
    functions = {fact.name for fact in step.facts if fact.type and fact.type.kind == "function"}.difference(defined)
    functions -= {part.text for part in walk(claim) if part.kind in BINDERS}
    doubts = list[Doubt]()
    for binder in (part for part in walk(claim) if part.kind in BINDERS):
        for name in sorted(functions.intersection(part.text for part in walk(binder.parts[0]) if part.kind == "name")):
            if binder.kind == "diff":
                raise Unreadable(f"{name} is a function, and is written without its argument")
            doubts.append(Doubt("dependence", f"The function {name} is read as not depending on {binder.text}"))
    return doubts


def has_range(step: Step, name: str) -> bool:
    """Whether the text itself, in force here, says which values the variable takes."""
    for fact in (fact for fact in step.facts if not fact.doubt or fact.doubt.code == "carried" and fact.depth >= 0):
        if (
            fact.type
            and fact.name == name
            and fact.type.evidence == DECLARED
            and (fact.latex or fact.type.kind == "integer" or fact.mood == USER)
        ):
            return True
        if (
            bounds(fact, name)
            or bounds(fact, stem_of(name))
            or (fact.node and fact.keys == {name} and fact.node.kind in RELATIONS)
            or (fact.node and name in fact.keys and fact.node.kind == "ne")
        ):
            return True
    return False


class _Poser:
    def __init__(self, step: Step, second: str, selection: Selection | None) -> None:
        """With no selection, it has only the firm facts."""
        assert step.claim
        stems, is_tentative, chosen = set(sequences_in(step.claim)), selection is not None, selection or ()
        self.left_out = [fact for fact in step.facts if fact.let and fact.doubt and fact not in chosen]
        stems |= {head.text for f in step.facts if f.node and (head := _stepped(f.node, step.claim))}
        facts = [fact for fact in step.facts if (is_tentative or not fact.doubt) and fact not in self.left_out]
        facts += (fact for fact in chosen if fact in step.definitions)
        facts = [_as_condition(fact, stems) for fact in facts]
        # The value of a mean or a norm says something of the others too, so it is not just written out.
        facts = [fact._replace(kind="condition") if _is_of_a_theory(fact) else fact for fact in facts]
        self.values = {
            fact.node.parts[0]: fact.node.parts[1]
            for fact in facts
            if fact.kind == "value" and fact.node and fact.mood != EARLIER
        }
        self.step, self.second, self.claim = step, second, with_values(step.claim, self.values)
        self.given = [fact for fact in facts if fact.kind == "condition" and fact.node and fact.node.kind != LAW]
        self.valued = [
            fact
            for fact in facts
            if fact.kind == "value"
            and fact.node
            and (
                fact.mood == EARLIER
                or with_values(step.claim, {k: v for k, v in self.values.items() if k != fact.node.parts[0]})
                != self.claim
            )
        ]
        self.definitions = written_out(self.claim, facts)
        types = {fact.name: fact.type for fact in sorted(step.facts, key=lambda fact: fact.mood == USER) if fact.type}
        is_firm = {fact.name for fact in step.facts if fact.type and fact.type.evidence == DECLARED and fact.depth >= 0}
        whole = {f.name for f in step.facts if f.type and f.type[:2] == ("integer", DECLARED) and f.depth >= 0}
        self.integers = {name for name in whole if types[name].kind in ("integer", "random")}
        self.integers |= {name for name, found in types.items() if found.kind == "integer" and is_tentative}
        self.integers -= {f.node.parts[0].text for f in step.facts if f.node and is_law(f) and f.node.text in DENSITIES}
        self.reals = {
            fact.name
            for fact in step.facts
            if fact.type and fact.type.kind == "real" and fact.latex and fact.depth >= 0
        } - self.integers
        self.declared = {name.removesuffix(VALUE) for name in is_firm}
        self.variables = {name for name in CONSTANTS if name in types}
        self.lets, self.may_use_theories = {name: let for name, (let, _) in self.definitions.items()}, True
        self.doubts = _without_arguments(self.claim, step, self.definitions)

    def plainest(self) -> Obligation:
        """A step that holds whatever its norms and means stand for needs no theory, and no guess at their types."""
        if needs_a_theory([self.claim], [fact.node for fact in self.given if fact.node], self.lets):
            self.may_use_theories = False
            with suppress(InputError):
                found = self.stated()
                problem, claim = found.problem, found.problem.claims[0]
                lone = (claim.args[0].free ^ claim.args[1].free).difference(*(c.free for c in problem.conditions))
                if problem.notation and lone.isdisjoint(problem.notation) and Trials(problem).holds_throughout(claim):
                    return found
            self.may_use_theories = True
        return self.stated()

    def built(self, facts: Sequence[Fact]) -> tuple[Problem, Builder]:
        builder = Builder(self.integers, (), self.lets, self.variables, True, self.second)
        builder.declared, builder.may_use_theories = self.declared, self.may_use_theories
        builder.has_any_norm = ANY_NORM in self.step.topics
        valued = (fact.node.parts[0].text for fact in self.step.facts if fact.kind == "value" and fact.node)
        builder.doubtful = {*valued, *(fact.name for fact in self.left_out)}
        return assembled([self.claim], [fact.node for fact in facts if fact.node], builder, self.reals)

    def tried(self, facts: Sequence[Fact], unknowns: int) -> tuple[Problem, Builder] | None:
        """A condition on an uninterpreted part is of use only if the step has that part too."""
        try:
            problem, builder = self.built(facts)
        except InputError:
            return None
        is_absurd = any(not c.free and c.op in COMPARISONS and not holds_at(c, {}) for c in problem.conditions)
        if is_absurd or len(problem.notation) > unknowns:
            return None
        return (problem, builder) if not any(fact.doubt for fact in facts) or has_a_point(problem) else None

    def require_fit(self) -> None:
        """Raise `Misfit` if the claim's own sizes do not fit, and no condition may make them."""
        shapes = [fact for fact in self.given if fact.node and fact.node.text == "shape" and not fact.doubt]
        sizes = set[str]().union(*(symbols_in(size) for fact in shapes if fact.node for size in fact.node.parts[1:]))
        equations = (fact for fact in self.step.facts if fact.let or fact.node and fact.node.kind in ("eq", "le", "ge"))
        try:
            self.built(shapes)
        except Misfit:
            is_square = any(fact.node and fact.node.text in OF_MATRICES for fact in self.given)
            if not is_square and not any(len(sizes & fact.keys) > (not fact.let) for fact in equations):
                raise
        except InputError:
            return

    def stated(self) -> Obligation:
        """Where tentative conditions cannot all hold, the latest are kept."""
        alone = self.built([])
        used, unknowns = [self.definitions[name][1] for name in alone[1].used], len(alone[0].notation)
        if instances := [fact for fact in self.given if fact.mood == EARLIER]:
            unknowns += sum(len(list(walk(fact.node))) for fact in instances if fact.node)  # These may bring in more.
        kept, found = self.given, self.tried(self.given, unknowns) if self.given else alone
        if found is None:
            self.require_fit()
            kept, found = [], alone
            pending = [[f for f in reversed(self.given) if f.doubt], [f for f in self.given if not f.doubt]]
            while pending:  # Few are at fault, so halves are tried before single ones.
                group = pending.pop()
                wanted = set(map(id, (*kept, *group)))
                more = [fact for fact in self.given if id(fact) in wanted]
                if group and len(more) < len(self.given) and (larger := self.tried(more, unknowns)):
                    kept, found = more, larger
                elif group[1:]:
                    pending += group[len(group) // 2 :], group[: len(group) // 2]
        problem, builder = found
        restricted = {fact.name for fact in self.step.facts if fact.kind in ("remark", "role", "bound")}
        problem, sources = relevant(problem, restricted)
        by_node = {fact.node: fact for fact in sorted(kept, key=lambda fact: not fact.doubt)}
        origins = {c: by_node.get(builder.sources.get(sources[c]), NOTATION) for c in problem.conditions}
        # One that was put together from two is no firmer than the rest.
        merged = next((fact for fact in kept if fact.doubt), None)
        origins |= {c: merged for c in origins if merged and sources[c] != c}
        return Obligation(
            problem,
            origins,
            [*used, *self.valued, *(fact for fact in kept if fact.node is builder.law)],
            [*(fact for fact in self.given if fact not in kept), *self.left_out],
            builder,
            self.values,
        )

    def counting(self, problem: Problem, has_habits: bool) -> set[str]:
        """An n that is not said to be real is an integer in x^n, if x may be negative. It may be one anywhere."""
        reals = [
            x for x in problem.variables if x.sort == REAL and x.data[0] not in self.reals and x not in problem.notation
        ]
        if has_habits:
            return {
                x.data[0] for x in reals if x.data[0].partition("_")[0] in COUNTING and not _is_fractional(x, problem)
            }
        powers = [
            p for p in traversal.subterms(problem.claims[0]) if p.op == "rpow" and not p.loose and not is_even_root(p)
        ]
        exponents = ((x, power) for power in powers for x in reals if x in power.args[1].free and x.data[0] in COUNTING)
        return {x.data[0] for x, power in exponents if not follows(problem, conditions(power)[-1])}

    def signs(self, problem: Problem) -> Iterator[Term]:
        """An author who gives no lower bound for a count, a rate or a constant may mean it to be positive."""
        numbers = problem.variables if problem.shapes is None else numbers_of(problem)
        for x in (x for x in numbers if x not in problem.notation and x.data[0].isascii()):
            name = x.data[0]
            floors = [end for fact in self.given if (end := bounds(fact, name).get("below"))]
            if (
                name in self.reals
                or re.search("_(bold|script)", name)
                or (x.sort == REAL and _SIGNED.fullmatch(name) and has_range(self.step, name))
                or not all(map(symbols_in, floors))
            ):
                continue
            if not isinstance(x.sort, Arrow):
                holds = {
                    holds_at(x > 0, point) for point in sample(plain_conditions(problem), numbers_of(problem), 40, 2)
                }
                yield from [x > 0] * (holds == {True, False})
            elif not isinstance(x.sort.result, Arrow) and not floors:
                yield ForAll([index := Variable("i", INT)], [], x(index) > 0)


def _is_fractional(x: Term, problem: Problem) -> bool:
    """Whether its conditions leave it no integer value that a sample finds."""
    about = [c for c in plain_conditions(problem) if c.free == {x}]
    return not any(all(holds_at(c, {x: float(value)}) for c in about) for value in (*range(-2, 130), 10**4, 10**9))


class Poses:
    """The readings of a step by level, with shared work done once. Choices of the kind `second` take their second."""

    def __init__(self, step: Step, second: str = "") -> None:
        self.step, self.second, self.selections = step, second, selections(step)
        is_guessed = (fact.doubt or fact.type and fact.type.kind == "integer" for fact in step.facts)
        self.has_tentative = any(is_guessed) or any(self.selections)
        self.levels = range(HABITUAL + len(self.selections))
        self._plainest = cache(self._posed)

    def _posed(self, selection: int | None) -> tuple[_Poser, Obligation]:
        step = self.step
        if selection:  # A tentative condition that was of no use is not tried again.
            useless = [fact for fact in self._plainest(0)[1].unused if fact.node and fact.doubt]
            step = replace(step, facts=tuple(fact for fact in step.facts if fact not in useless))
        poser = _Poser(step, self.second, None if selection is None else self.selections[selection])
        return poser, poser.plainest()

    def at(self, level: int) -> Obligation:
        poser, found = self._plainest(max(level - HABITUAL, 0) if level > FIRM and self.has_tentative else None)
        return _completed(self.step, level, copy(poser), found, lambda: self._plainest(None)[1].builder.integers)


def pose(step: Step, level: int = FIRM, second: str = "") -> Obligation:
    return Poses(step, second).at(level)


def _completed(
    step: Step, level: int, poser: _Poser, found: Obligation, firm_integers: Callable[[], Collection[str]]
) -> Obligation:
    """With the habits of its level, and with the conditions under which it has a value."""
    has_habits = level >= HABITUAL
    doubts, notes = list(poser.doubts), list[str]()
    if counting := poser.counting(found.problem, has_habits):
        before, poser.integers = found, poser.integers | counting
        try:
            found = poser.stated()
        except Unreadable:
            found, counting = before, set()
    for x in (x for x in found.problem.variables if x.sort == INT and x.data[0] in poser.integers):
        name = x.data[0]
        is_declared = any(
            f.name == name and f.type and f.type[:2] == ("integer", DECLARED) and f.depth >= 0 for f in step.facts
        )
        if not is_declared and level > FIRM and name not in firm_integers() and (has_habits or name not in counting):
            doubts.append(Doubt("integer", f"{name} is read as an integer", subject=name, only=PROOF))
        notes += [f"The exponent {name} is read as an integer."] * (name in counting and not has_habits)
    problem = found.problem
    for topic in sorted(found.builder.conventions & step.topics):
        doubts.append(Doubt("unread", f"A sentence that was not read may set a convention about {topic}"))
    for sign in poser.signs(problem) if has_habits else ():
        if sign.op == "forall" or any(
            holds_at(sign, point) for point in sample(plain_conditions(problem), numbers_of(problem), 40, 2)
        ):
            problem = replace(problem, conditions=(*problem.conditions, sign))
    habits = problem.conditions[len(found.problem.conditions) :]
    pointwise = Pointwise(problem) if step.is_pointwise else None
    if pointwise and (problem := pointwise.stated() or problem).claims == found.problem.claims:
        raise Unreadable("its sides have no range in common")
    problem = where_defined(problem, found.builder.domains)
    origins = dict.fromkeys(problem.conditions, DEFINEDNESS) | dict.fromkeys(habits, HABIT) | found.origins
    origins |= dict.fromkeys(pointwise.conditions if pointwise else (), NOTATION)
    if found.definitions:
        names = (
            f"{fact.name.rstrip('_') or fact.latex.partition(' = ')[0]} ({origin(fact)})" for fact in found.definitions
        )
        notes.append(f"Written out: {', '.join(names)}.")
    return found._replace(
        problem=replace(problem, notes=(*problem.notes, *notes), doubts=(*problem.doubts, *doubts)),
        origins=origins,
        pointwise=pointwise,
    )


def origin(fact: Fact) -> str:
    if fact is NOTATION:
        return "the notation"
    if fact is DEFINEDNESS or fact is HABIT:
        return "to be defined" if fact is DEFINEDNESS else "may be meant"
    return f"line {fact.line}" if fact.line else "your options"


def condition_text(condition: Term, problem: Problem) -> str:
    """As a directive takes it."""
    with notation_for(problem.statement):
        text = to_text(as_written(condition, problem.notation))
    return text if condition.op != "forall" else re.sub(r"_\((\w)\)", r"_\1", text.rpartition(": ")[2])
