"""A step with the instances of earlier results and of assumptions for all values. They are found by matching.

An instance is one more condition, so the kernel's theorem shows it. A recursion is written out instead.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pacproofs.decide.problem import Problem
from pacproofs.decide.pruning import as_proved
from pacproofs.decide.verdicts import settle
from pacproofs.documents.context.facts import EARLIER, EVERYWHERE, LAW, USER, Fact, keys_of, recursion_in
from pacproofs.documents.definedness import follows
from pacproofs.documents.obligations import DEFINEDNESS, HABIT, Obligation, has_range, pose
from pacproofs.documents.patterns import (
    Binding,
    Sums,
    atoms,
    bare,
    instance,
    matches,
    mentions,
    offset,
    parts_in,
    rebuilt,
)
from pacproofs.documents.steps import Result, Step
from pacproofs.elaborate.theories.roles import MEANS, OF_RANDOM
from pacproofs.elaborate.types import COUNTING
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import Defined
from pacproofs.kernel.terms import INT, REAL, Refused, Term, substitute
from pacproofs.notation.doubts import PROOF, REFUTATION, Doubt
from pacproofs.notation.tree import RELATIONS, Node, first_reading, symbols_in, walk
from pacproofs.terms.forms import variables_of

MOST_INSTANCES, MOST_OF_ONE = 6, 3
MOST_BINDINGS = 40  # that are looked at, for one law
DEEPEST = 4  # steps of a recursion
Place = tuple[Node | None, int]  # t and 1, for the subscript t + 1


class _Law(NamedTuple):
    node: Node
    general: frozenset[str]
    conditions: tuple[Node, ...]
    fact: Fact  # for each of its instances
    is_lemma: bool = True  # whether a step may be nothing but an instance of it


def _laws(step: Step) -> Iterator[_Law]:
    """The assumptions, and then the results in the order of their promise."""
    for fact in (fact for fact in reversed(step.facts) if fact.node and fact.node.kind == LAW):
        assert fact.node
        general = frozenset(name for name in symbols_in(fact.node) if name[0] == "#")
        is_entangled = any(f.let and f.name in fact.keys and not f.let.parameters for f in step.facts)
        given = fact._replace(mood=EARLIER, name=f"line {fact.line}")
        yield _Law(fact.node.parts[0], general, fact.node.parts[1:], given.carried() if is_entangled else given)
    for result in sorted((result for result in step.earlier if result.rank), key=lambda result: -result.rank):
        doubt = Doubt("claimed", f"It rests on {result.name}, which is not proved for this use", result.line)
        latex = result.steps[0].typeset if len(result.steps) == 1 else result.name
        fact = Fact(
            "condition", result.name, line=result.line, mood=EARLIER, doubt=doubt, latex=latex, source=result.node
        )
        is_lemma = result.steps[0].is_stated and result.steps[0].title != step.title
        yield _Law(result.node, result.general, result.conditions, fact, is_lemma)


def _hard(node: Node) -> set[Node]:
    return {bare(atom) for atom in atoms(node.parts[0] if node.kind == "each" else node) if bare(atom).kind != "name"}


def _inner(node: Node) -> set[Node]:
    return {bare(part) for part, _ in parts_in(node)}


def _ranged(node: Node, sums: Sums) -> Node:
    for around in (around for around in reversed(sums) if around.text in symbols_in(node)):
        node = Node("each", (node, *around.parts[1:]), around.text)
    return node


def _latest(places: set[Place]) -> set[Place]:
    """Those that come after another, and before none."""
    late = {(base, at) for base, at in places if any(b == base and k < at for b, k in places)}
    return {(base, at) for base, at in late if not any(b == base and k > at for b, k in places)}


def _firm(posed: Obligation) -> Problem:
    stated = (
        c for c, fact in posed.origins.items() if fact is not DEFINEDNESS and fact is not HABIT and not fact.doubt
    )
    return replace(posed.problem, conditions=tuple(stated), variables=())


def _follows(problem: Problem, need: Term) -> bool:
    return follows(replace(problem, variables=tuple(variables_of(need, *problem.conditions))), need)


class _Instantiator:
    def __init__(self, step: Step, posed: Obligation) -> None:
        assert step.claim
        self.step, self.builder, self.claim = step, posed.builder, step.claim
        self.whole, self.firm = posed.problem, _firm(posed)
        self.facts = {fact.node: fact for fact in sorted(step.facts, key=lambda fact: not fact.doubt)}
        self.names = [fact.keys for fact in step.facts]
        self.written_out = dict[tuple[Node, Node], None]()
        self.known = {part: part for part in walk(step.claim)}

    def _follows(self, problem: Problem, condition: Node, sums: Sums) -> bool:
        """A bound on the index of a sum is tried at its two ends."""
        if condition.kind == "integer":
            return self._is_whole(condition.parts[0], {around.text for around in sums})
        for around in (around for around in reversed(sums) if mentions(condition, around.text)):
            bases = {offset(side)[0] for side in condition.parts if mentions(side, around.text)}
            ends = [instance(condition, {around.text: end}, {}) for end in around.parts[1:]]
            is_linear = condition.kind in ("lt", "le", "gt", "ge") and {base and base.kind for base in bases} == {
                "name"
            }
            return is_linear and all(end and self._follows(problem, end, sums[: sums.index(around)]) for end in ends)
        try:
            return _follows(problem, self.builder.whole(condition))
        except InputError:
            return False

    def _is_whole(self, node: Node, indices: set[str]) -> bool:
        node = first_reading(node)
        if node.kind == "name":
            is_real = any(x.sort == REAL and x.data[0] == node.text for x in self.whole.variables)
            return node.text in indices or node.text in self.builder.integers or (node.text in COUNTING and not is_real)
        if node.kind in ("add", "sub", "mul", "neg"):
            return all(self._is_whole(part, indices) for part in node.parts)
        return node.text.isdigit() if node.kind == "number" else node.kind == "call" and node.text in ("floor", "ceil")

    def _supposed(self, condition: Node) -> Fact | None:
        """What is given for every index, or strictly, serves too."""
        forms = [condition]
        if condition.kind == "each":
            body = condition.parts[0]
            bodies = [body, *([Node(body.kind[0] + "t", body.parts)] if body.kind in ("le", "ge") else [])]
            forms = [condition.of(each, *ends) for each in bodies for ends in (condition.parts[1:], EVERYWHERE)]
        found = (
            fact
            for node, fact in self.facts.items()
            for form in forms
            if node and any(m is not None for m in matches(form, node, (), {}))
        )
        return min(found, key=lambda fact: bool(fact.doubt), default=None)

    def applied(self, law: _Law, binding: Binding, sums: Sums) -> Fact | None:
        """None, if it may be outside the law's range. Where the text gives no range, that is a doubt."""
        node, fact = instance(law.node, binding, self.known), law.fact
        for condition in (instance(condition, binding, self.known) for condition in law.conditions):
            if condition is None or node is None:
                return None
            found = self._supposed(_ranged(condition, sums))
            if found and not found.doubt or self._follows(self.firm, condition, sums):
                continue
            names = symbols_in(condition)
            is_bounded = condition.kind in RELATIONS and any(has_range(self.step, name) for name in names)
            if not found and is_bounded and not self._follows(self.whole, condition, sums):
                return None
            text = f"Nothing shows that the conditions of {fact.name} hold here"
            fact = fact._replace(doubt=fact.doubt or Doubt("range", text, fact.line, only=PROOF))
        return fact._replace(node=node, keys=keys_of(node)) if node else None

    def _places(self, stems: Collection[str]) -> set[Place]:
        return {offset(part.parts[0]) for part in walk(self.claim) if part.kind == "entry" and part.text in stems}

    def unfolded(self, laws: Sequence[_Law]) -> Iterator[Fact]:
        """The latest terms of recursions are written out, down to the earliest that the step has."""
        stems = [head.text for law in laws if (head := recursion_in(law.node))]
        given = {fact.name for fact in self.step.facts if fact.let}
        for depth in range(DEEPEST):
            start, is_level = self.claim, not depth and not _latest(self._places(stems))
            for law, stem in zip(laws, stems, strict=True):
                places, facts = self._places([stem]), list[Fact]()
                open_places = {(b, at) for b, at in places if b or f"{stem}{at}" not in given}
                late = (_latest(places) or _latest(self._places(stems))) & open_places
                numerals = {(b, at) for b, at in open_places if not b and at > 0}
                chosen = late or numerals or (places if is_level else set())
                self.claim = self._rewritten(self.claim, law, chosen, (), facts)
                yield from facts[:1] if all(not fact.doubt for fact in facts) else (f for f in facts if f.doubt)
            if self.claim == start:
                return

    def _rewritten(self, node: Node, law: _Law, places: set[Place], sums: Sums, facts: list[Fact]) -> Node:
        entry = bare(node)
        if entry.kind == "entry" and node.kind != "choice":
            bindings = matches(law.node.parts[0], entry, law.general, {}) if offset(entry.parts[0]) in places else ()
            fact = next((self.applied(law, binding, sums) for binding in bindings), None)
            facts += [fact._replace(kind="value", name=entry.text)] if fact else []
            if fact is None or fact.node is None:
                return node
            self.written_out[entry, fact.node.parts[1]] = None
            return fact.node.parts[1]
        if node.kind != "choice" and len(list(islice(parts_in(node), 2))) < 2:
            return node
        inner = (*sums, node) if node.kind in ("sum", "product") else sums
        parts = [self._rewritten(part, law, places, sums if at else inner, facts) for at, part in enumerate(node.parts)]
        return rebuilt(node, parts, law.fact.latex)

    def _bindings(self, law: _Law, parts: Sequence[tuple[Node, Sums]]) -> Iterator[tuple[Binding, Sums]]:
        """Each of its atoms in turn is matched if it can be. A name that is left stands for itself."""
        triggers = sorted(_hard(law.node), key=lambda atom: (-len(symbols_in(atom) & law.general), repr(atom)))
        triggers = triggers or [side for side in law.node.parts if side.parts]

        def extended(rest: Sequence[Node], binding: Binding, sums: Sums) -> Iterator[tuple[Binding, Sums]]:
            rest = [trigger for trigger in rest if (symbols_in(trigger) & law.general) - binding.keys()]
            for at, trigger in enumerate(rest):
                for part, around in (pair for pair in parts if not binding or pair[1] in ((), sums)):
                    for larger in matches(trigger, part, law.general, binding):
                        yield from extended(rest[at + 1 :], larger, around or sums)
            yield binding, sums

        return islice(extended(triggers, {}, ()), MOST_BINDINGS)

    def instances(self, law: _Law, near: Sequence[Node]) -> list[Fact]:
        """Those that share most with these formulas."""
        parts = [pair for node in near for pair in parts_in(node)]
        seen, found = {bare(part) for part, _ in parts}, dict[Node, tuple[float, Fact]]()
        for binding, sums in self._bindings(law, parts):
            node = instance(law.node, binding, self.known)
            if node is None or len(set(binding.values())) < len(binding):  # With x for y too, it mostly says nothing.
                continue
            if not law.is_lemma and set(node.parts) == set(self.claim.parts):
                continue
            if not (law.general - binding.keys()) & symbols_in(law.node) <= symbols_in(self.claim).union(*self.names):
                continue
            hard = _hard(node) or {bare(part) for part in (*node.parts, *atoms(node))}
            whole, share = _ranged(node, sums), len(hard & seen) - len(hard - seen) / 2
            is_new = whole not in found and (whole not in self.facts or not law.fact.doubt)
            if is_new and hard & seen and (fact := self.applied(law, binding, sums)):
                found[whole] = share, fact._replace(node=whole)
        return [fact for _, fact in sorted(found.values(), key=lambda pair: -pair[0])[:MOST_OF_ONE]]


def _of_use(facts: Sequence[Fact], step: Step, claim: Node) -> list[Fact]:
    """An unknown that stands in one instance alone leaves it saying nothing, unless it has a sign."""
    stated = {bare(part) for part in walk(claim, *(f.let.body if f.let else f.node or claim for f in step.facts))}
    while True:
        counts = Counter(atom for fact in facts if fact.node for atom in _hard(fact.node))
        loose = {atom for atom, count in counts.items() if count == 1 and atom not in stated}
        loose = {atom for atom in loose if atom.kind not in ("norm", "call", "pow", "probability")}
        kept = [fact for fact in facts if fact.node and loose.isdisjoint(_hard(fact.node))]
        if len(kept) == len(facts):
            return kept[:MOST_INSTANCES]
        facts = kept


def with_earlier(step: Step, posed: Obligation) -> Step | None:
    """None, if nothing bears on it. `posed` is its fullest reading. A definition from another section is left out."""
    step = replace(step, facts=tuple(fact for fact in step.facts if not (fact.let and fact.doubt and fact.depth < 0)))
    found, laws = _Instantiator(step, posed), list(_laws(step))
    recursions = [law for law in laws if recursion_in(law.node) and law.fact.source is None]
    values = list(found.unfolded(recursions))
    facts = dict[Node | None, Fact]()
    for _ in range(2):  # The second round finds what links those of the first.
        near = [found.claim, *(node for node in facts if node and node.kind != "each")]
        new = (fact for law in laws if law not in recursions for fact in found.instances(law, near))
        facts |= {fact.node: fact for fact in new if fact.node not in facts}
    useful, (left, right) = _of_use(list(facts.values()), step, found.claim), map(_inner, found.claim.parts)
    # What stands on both sides has not changed, so some instance must speak of what has.
    is_promising = any(_hard(f.node) & (left ^ right) or not _hard(f.node) for f in useful if f.node) or left == right
    added = [*values, *(useful if is_promising else ())]
    written_out = {(fact.line, fact.latex) for fact in values}
    kept = (fact for fact in step.facts if fact.kind != "condition" or (fact.line, fact.latex) not in written_out)
    return replace(step, claim=found.claim, facts=(*kept, *added), unfolded=(*found.written_out,)) if added else None


def as_implication(step: Step) -> Step:
    """That it follows from the row above, with the names that the two share left as they are."""
    assert step.above
    names, text = step.above.keys, f"It is read as following from line {step.above.line}"
    kept = (f for f in step.facts if not (f.let and f.name in names or f.doubt and f.node and f.keys >= names))
    facts = (*(fact for fact in kept if fact.kind != "value"), step.above)
    doubts = (*step.doubts, Doubt("notation", text, step.above.line))
    return replace(step, facts=facts, doubts=doubts, above=None, earlier=(), is_chained=True)


def without_chance(step: Step) -> Step | None:
    """Algebra on the values of random variables, with their distributions left out. None, if it is more than that."""

    def is_of_chance(*nodes: Node) -> bool:
        return any(part.kind in MEANS or (part.kind == "property" and part.text in OF_RANDOM) for part in walk(*nodes))

    assert step.claim
    facts = tuple(fact for fact in step.facts if not (fact.node and is_of_chance(fact.node)))
    if len(facts) == len(step.facts) or is_of_chance(step.claim, *(fact.let.body for fact in facts if fact.let)):
        return None
    doubt = Doubt("random", "What the text says of distributions is left out", only=REFUTATION)
    return replace(step, facts=facts, doubts=(*step.doubts, doubt), above=None, earlier=())


def result_of(step: Step, fact: Fact) -> Result | None:
    """The earlier claim that a fact comes from."""
    node = fact.source or (first_reading(fact.node) if fact.node and fact.doubt else None)
    return next((result for result in reversed(step.earlier) if result.node == node), None)


def without(step: Step, results: Sequence[Result]) -> Step:
    facts = tuple(fact for fact in step.facts if result_of(step, fact) not in results)
    return replace(step, facts=facts, earlier=tuple(result for result in step.earlier if result not in results))


def used_by(posed: Obligation) -> list[Fact]:
    return [*posed.definitions, *(posed.origins[condition] for condition in posed.problem.conditions)]


def names_of(step: Step, posed: Obligation) -> tuple[str, ...]:
    """What a proof drew on, beyond the hypotheses in scope."""

    def name(fact: Fact) -> str:
        if result := result_of(step, fact):
            return result.name
        if fact.let:
            return f"the definition of {fact.name.rstrip('_')} (line {fact.line})"
        is_apart = fact.mood == EARLIER or fact.kind == "value" or fact.reach == "assumption"
        return f"line {fact.line}" if is_apart or (fact.doubt and fact.doubt.code == "claimed") else ""

    facts = sorted((fact for fact in used_by(posed) if fact.line and fact.mood != USER), key=lambda fact: fact.line)
    return tuple(dict.fromkeys(filter(None, map(name, facts))))


def _is_instance(pattern: Term, term: Term, values: dict[Term, Term]) -> bool:
    if pattern.op == "variable":
        fits = pattern.sort == term.sort or (pattern.sort, term.sort) == (REAL, INT)
        return fits and not term.loose and values.setdefault(pattern, term) == term
    if (pattern.op, len(pattern.args)) != (term.op, len(term.args)) or not pattern.free:
        return pattern == term
    return all(_is_instance(*pair, values) for pair in zip(pattern.args, term.args, strict=True))


def is_theorem(result: Result, condition: Term, posed: Obligation, timeout: float) -> bool:
    """Whether the kernel proves the result, and this condition is an instance of that theorem in the firm range."""
    problem, values = _firm(posed), dict[Term, Term]()
    with suppress(InputError, Refused):
        lemma = pose(replace(result.steps[0], claim=result.node)).problem
        if _is_instance(lemma.claims[0], condition, values) and substitute(lemma.claims[0], values) == condition:
            answer = settle(lambda: lemma, timeout, prunes=True)
            needs = [substitute(need, values) for need in as_proved(lemma, answer).conditions]
            needs += [Defined(value) for value in values.values() if not value.total]
            return answer.verdict == "proved" and all(_follows(problem, need) for need in needs)
    return False
