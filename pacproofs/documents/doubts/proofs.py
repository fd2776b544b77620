"""A proof is firm if all that it used is firm, and every symbol that it treats as a number is one."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from pacproofs.decide.assembly import NATS
from pacproofs.decide.verdicts import settle
from pacproofs.documents.context.facts import Fact, bounds, is_law, stem_of
from pacproofs.documents.context.grammar import GIVEN, STANDING
from pacproofs.documents.definedness import follows
from pacproofs.documents.doubts.notation import formulas_of, in_any_case, shown_names
from pacproofs.documents.doubts.numbers import about_types, about_unknowns
from pacproofs.documents.obligations import (
    DEFINEDNESS,
    HABIT,
    NOTATION,
    Obligation,
    condition_text,
)
from pacproofs.documents.steps import Step
from pacproofs.documents.trials import plain_conditions
from pacproofs.elaborate.theories.roles import MEANS, OF_RANDOM, key_of, subjects_of
from pacproofs.elaborate.types import DECLARED
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import COMPARISONS
from pacproofs.kernel.terms import INT, REAL, Term, as_term
from pacproofs.notation.doubts import EXTREMUM, PROOF, Doubt
from pacproofs.notation.tree import RELATIONS, Node, symbols_in, walk
from pacproofs.numeric.float_eval import gap, holds_at, sign_at
from pacproofs.numeric.sampling import sample
from pacproofs.terms.forms import variables_of
from pacproofs.terms.theories.means import OUTCOME

MOST_SENTENCES = 4  # whose conditions are compared with those before them
_CONTINUOUS = "eq", "le", "ge", "add", "sub", "mul", "div", "neg", "abs", "max", "min", "exp", "log", "sqrt"


def _fixed_index(step: Step, condition: Fact) -> str:
    """After "fix t", a condition on a_t is about that one entry."""
    if condition.node is None or condition.node.kind == "each" or condition not in step.facts:
        return ""
    indices = symbols_in(condition.node) - symbols_in(condition.node, False)
    if condition.mood in ("case", "if") or any(f.kind == "remark" and f.name in indices for f in step.facts):
        return min(indices, default="")
    leading = (fact for fact in step.facts[: step.facts.index(condition)] if fact.sentence == condition.sentence)
    leading = (f for f in leading if not (f.mood in ("every", "all") and condition.mood in (*STANDING, "where")))
    leading = (fact for fact in leading if not fact.type or fact.type.evidence == DECLARED)
    if named := indices.intersection(key for fact in leading for key in fact.keys):
        return min(named)
    earlier = (fact for fact in step.facts[: step.facts.index(condition)] if fact.mood in STANDING and fact.depth >= 0)
    ranges = (f for f in earlier if f.type or f.node and (f.mood == "suppose" or not f.subjects))
    fixed = (symbols_in(fact.node, False) if fact.node else {fact.name} for fact in ranges)
    return min(indices.intersection(set[str]().union(*fixed)), default="")


def _passes_to_limits(step: Step, posed: Obligation, facts: Sequence[Fact]) -> bool:
    """Whether it holds on any set if it does on the finite ones. Its suprema are then all approached together."""

    def has_extremum(*nodes: Node) -> bool:
        return any(part.kind in ("extremum", "size") for part in walk(*nodes))

    def is_continuous(node: Node) -> bool:
        if node.kind == "extremum":
            return node.text.endswith(" range") and not has_extremum(node.parts[0].parts[0])
        is_plain = node.kind in _CONTINUOUS or (node.kind == "call" and node.text in _CONTINUOUS)
        return all(map(is_continuous, node.parts)) if is_plain else not has_extremum(node)

    assert step.claim
    given = (node for fact in facts if (node := fact.let.body if fact.let else fact.node))
    counts = (c for c in posed.problem.conditions if c.op in ("le", "lt", "eq") and c.args[0] != as_term(1))
    is_counted = any(x.sort == INT and x in posed.problem.notation for c in counts for x in c.free)
    return is_continuous(step.claim) and not has_extremum(*given) and not is_counted


def _narrows(step: Step, posed: Obligation, need: Term) -> bool:
    """Whether a condition for the sides to be defined leaves out values for which the text claims the step.

    A list such as x_1, ..., x_n is not empty, and what a mean or an entry needs is seldom said, so there only a range
    in numbers counts.
    """
    firm = [fact for fact in step.facts if not fact.doubt and fact.depth >= 0]

    def has_ends(name: str) -> bool:
        ends = (end for fact in firm for key in (name, stem_of(name)) for end in bounds(fact, key).values())
        is_whole = (f.name == name and f.type and f.type.evidence == DECLARED and f.latex for f in firm)
        return any(not symbols_in(end) for end in ends) or any(is_whole)

    names = [x.data[0] for x in need.free]
    if all(x.sort != REAL for x in need.free):  # about entries
        if NATS in posed.problem.doubts:  # An entropy is extended to 0 by continuity.
            return False
        whole = {f.name for f in firm if f.is_explicit and f.type and (f.latex or f.type.kind == "vector")}
        described = set[str]().union(*(f.keys for f in firm if f.node and f.node.text != "shape"))
        if set() < {x.data[0] for x in need.free if x.sort != INT} <= whole - described:
            return True
    if all(map(has_ends, names)):
        return True
    if all(x.sort == INT for x in need.free) or any(x in posed.problem.notation and x.sort == REAL for x in need.free):
        return False
    stated = (f for f in firm if f.kind == "listed" or f.is_explicit or f.node and f.node.kind in RELATIONS)
    own = {x.data[0] for x in need.free if x.sort != INT and x not in posed.problem.notation}
    are_stated = own and {name for name in own if not has_ends(name)} <= set[str]().union(
        *(fact.keys for fact in stated)
    )
    return bool(are_stated) and not _seems_given(posed, need)


def _seems_given(posed: Obligation, need: Term) -> bool:
    """Whether strict conditions keep its sign. Samples miss a boundary, and the zeros of a square."""
    given = replace(posed.problem, conditions=tuple(c for c, f in posed.origins.items() if f is not DEFINEDNESS))
    conditions = plain_conditions(given)
    if need.op not in COMPARISONS:
        return False
    if any(x.sort != REAL for x in need.free):
        wanted = replace(given, claims=(need,), variables=tuple(variables_of(need, *given.conditions)))
        return given.shapes is not None and settle(lambda: wanted, 2).verdict == "proved"
    if need.op != "le" and any(c.op == "le" and c.free == need.free for c in conditions):
        return False
    variables = sorted(need.free.union(*(c.free for c in conditions)), key=repr)
    within, anywhere = ({sign_at(gap(need), p) for p in sample(each, variables, 60, 2)} for each in (conditions, []))
    return len(within) < 2 <= len(anywhere)


def _is_added(step: Step, posed: Obligation, condition: Term) -> bool:
    """Whether the sides need it to be defined, or a law needs it of its parameters, and the text does not imply it."""
    fact = posed.origins[condition]
    if fact is not NOTATION and not is_law(fact) or condition.op != "lt" or any(x.sort != REAL for x in condition.free):
        return fact is DEFINEDNESS
    stated = list[Term]()
    for other in (f for f in step.facts if f.node and f.node.kind in RELATIONS and not f.doubt):
        with suppress(InputError):
            stated += [posed.builder.whole(other.node)] if other.node else []
    return not follows(replace(posed.problem, conditions=tuple(stated)), condition)


def _superseded(posed: Obligation, used: Sequence[Fact]) -> Iterator[Doubt]:
    """A later condition narrows an earlier one only if it leaves out some values, and keeps more than an edge."""
    plain = plain_conditions(replace(posed.problem, conditions=tuple(posed.origins)))
    given = {c: fact for c in plain if (fact := posed.origins[c]).sentence and fact.mood in GIVEN and not fact.doubt}
    for first, second in combinations(given, 2):
        if first.op == second.op == "le" and first.args == second.args[::-1] and given[first] in used:
            yield Doubt(
                "carried", f"{given[first].latex} and {given[second].latex} may be two cases", given[first].line
            )
    for sentence in sorted({int(fact.sentence) for fact in given.values()})[-MOST_SENTENCES:]:
        new = [c for c, fact in given.items() if int(fact.sentence) == sentence and not is_law(fact)]
        names = frozenset[Term]().union(*(c.free for c in new))
        old = [c for c, fact in given.items() if int(fact.sentence) < sentence and c.free <= names]
        if not (relied := [given[c] for c in old if given[c] in used]):
            continue
        variables = sorted(names, key=repr)
        points = list(sample(old, variables, 60, 2))
        is_idle = points and any(all(holds_at(c, point) for point in points) for c in new)
        if is_idle:
            text = f"{relied[0].latex} (line {relied[0].line}) may have given way to {given[new[0]].latex}"
            yield Doubt("carried", text, relied[0].line, f"where {relied[0].latex}")


def of_a_proof(step: Step, posed: Obligation) -> Iterator[Doubt]:
    """The problem has only the conditions that the proof used."""
    conditions = {condition: posed.origins[condition] for condition in posed.problem.conditions}
    facts = [*posed.definitions, *conditions.values()]
    has_odd_root = bool(re.search(r"\\sqrt ?\[ ?\d*[3579] ?\]", step.latex))  # It is real below 0 too.
    is_limit = _passes_to_limits(step, posed, facts)
    yield from (doubt for doubt in in_any_case(step, posed, facts) if not (is_limit and doubt.subject == EXTREMUM))
    yield from (fact.doubt for fact in facts if fact.doubt)
    for condition, fact in conditions.items():
        text = condition_text(condition, posed.problem)
        if condition.op == "forall" and (index := _fixed_index(step, fact)):
            yield Doubt("carried", f"{fact.latex} (line {fact.line}) is read as given for every {index}", fact.line)
        if (
            (fact.mood in ("case", "if", "for") or fact.is_rival)
            and condition.op == "forall"
            and condition.args[0].hint == OUTCOME.data[0]
        ):
            yield Doubt("random", f"The case of line {fact.line} is read as holding at every outcome", fact.line)
        names = {name for x in condition.free for name in (x.data[0], stem_of(x.data[0]))}
        if fact.subjects and fact.subjects.isdisjoint(names):
            yield Doubt("carried", f"The range {fact.latex} (line {fact.line}) is read as not empty", fact.line)
        if fact is HABIT:
            yield Doubt("range", f"It needs {text}, which the text does not say", subject=text)
        elif (
            fact is DEFINEDNESS
            and has_odd_root
            or _is_added(step, posed, condition)
            and _narrows(step, posed, condition)
        ):
            yield Doubt(
                "narrowed", f"The stated range is narrowed to {text}, so that both sides are defined", subject=text
            )
    given = replace(posed.problem, conditions=tuple(posed.origins))
    added = (need for need in posed.builder.domains if posed.origins.get(need) is DEFINEDNESS)
    are_met = all(follows(given, need) if need.free else holds_at(need, {}) for need in posed.builder.domains)
    if not are_met or any(_narrows(step, posed, need) for need in added):
        yield Doubt("narrowed", "A definition is used outside the range for which it was given")
    under_means = set[str]().union(*(symbols_in(x) for x in walk(*formulas_of(step, posed)) if x.kind in MEANS))
    under_means |= set[str]().union(*map(symbols_in, formulas_of(step, posed)[1:] if under_means else ()))
    if posed.problem.shapes:  # An entry of a vector has no name of its own.
        under_means |= {x.data[0] + "_" for x in posed.problem.shapes}
    random = {fact.name for fact in step.facts if fact.type and fact.type.kind == "random"}
    said = (x for f in step.facts if f.node for x in walk(f.node) if x.kind == "property" and x.text in OF_RANDOM)
    random |= {key_of(subject) for each in said for subject in subjects_of(each)}
    firm = (x for f in step.facts if f.node and not f.doubt for x in walk(f.node) if x.kind == "property")
    constants = {key_of(each.parts[0]) for each in firm if each.text == "constant"}
    called = (f for f in step.facts if f.kind == "remark" or f.kind == "role" and stem_of(f.name) not in constants)
    for name in sorted({fact.name for fact in called if fact.mood != "where"} & under_means - random):
        yield Doubt("random", f"What {shown_names([name])} is called may make it random, or another thing", only=PROOF)
    means = (x for fact in step.facts if fact.node for x in walk(fact.node) if x.kind in MEANS)
    alone = set[str]().union(*(names for x in means if random.isdisjoint(names := symbols_in(x))))
    for name in sorted(alone & under_means & {f.name for f in step.facts if f.is_explicit}):
        yield Doubt("random", f"{name} is declared a number, and has a mean or a probability", only=PROOF)
    yield from _superseded(posed, facts)
    yield from about_types(step, posed)
    yield from about_unknowns(step, posed)
