"""What a text has supposed of its functions, sequences and random variables, wherever that stood.

A proof often leans on an update rule or on convexity from pages before. Bounds on plain numbers are not recalled,
since a step that lacks one has a slip.
"""

from dataclasses import replace

from pacproofs.documents.context.facts import LAW, USER, Fact, is_property, keys_of, recursion_in
from pacproofs.documents.context.grammar import GIVEN
from pacproofs.documents.steps import Step
from pacproofs.elaborate.theories.roles import LAWS, key_of
from pacproofs.elaborate.types import OBJECTS
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tree import Node, is_uninterpreted, symbols_in, untyped, walk

MOST_KEPT, MOST_OFFERED = 200, 8
_TYPING = (
    *("shape", "in", "random", "event", "constant", "partial", "differentiable", "vector", "matrix", "convex set"),
    *("cube", "simplex", "distribution"),
)
# Of each group, one thing has only the latest.
_RIVALS = ("convex", "concave"), ("increasing", "decreasing"), LAWS


def _core(node: Node) -> Node:
    return node.parts[0] if node.kind in (LAW, "each") else node


def _topic(fact: Fact) -> object:
    """A later fact with the same topic replaces it. None, if it is not worth recalling."""
    if fact.kind != "condition" or fact.node is None or fact.mood == USER:
        return None
    core = _core(fact.node)
    if head := recursion_in(core):
        return head.text if fact.node.kind == LAW else None
    if fact.mood not in GIVEN or core.text in _TYPING:
        return None
    if is_property(fact):
        return key_of(core.parts[0]), next((group for group in _RIVALS if core.text in group), core.text)
    return fact.node if fact.node.kind == LAW or (core.kind != "eq" and is_uninterpreted(core)) else None


def _subjects(fact: Fact) -> set[str]:
    """The names that a step must have for it to be of use."""
    assert fact.node
    core = _core(fact.node)
    head = recursion_in(core) or (core.parts[0] if core.text in LAWS else core)
    return {name for name in symbols_in(head, False) if name[0] != "#"}


def _is_of_the_same_things(fact: Fact, step: Step) -> bool:
    """Not if a vector of its is a number in the step, or a function that it describes has been defined."""
    assert fact.node
    objects = (key_of(part) for part in walk(fact.node) if untyped(part) is not part)
    is_retyped = any(found.kind not in OBJECTS for name in objects if (found := step.types.of(name)))
    defined = {each.name for each in step.facts if each.let}
    return not is_retyped and not (is_property(fact) and key_of(_core(fact.node).parts[0]) in defined)


class Recall:
    def __init__(self) -> None:
        self.facts = dict[object, Fact]()

    def add(self, fact: Fact) -> None:
        if topic := _topic(fact):
            self.facts.pop(topic, None)
            doubt = Doubt("carried", f"{fact.latex[:80]} is taken from line {fact.line}", fact.line)
            self.facts[topic] = fact._replace(doubt=doubt, depth=-1)
        if len(self.facts) > MOST_KEPT:
            del self.facts[next(iter(self.facts))]

    def offered(self, step: Step) -> tuple[Fact, ...]:
        """The latest on topics of which its own facts say nothing. A recursion may bring in other names."""
        assert step.claim
        names = set(keys_of(step.claim)).union(*(keys_of(fact.let.body) for fact in step.facts if fact.let))
        known = {*map(_topic, step.facts)}
        others = [fact for topic, fact in reversed(self.facts.items()) if topic not in known]
        others = [fact for fact in others if fact.node and _core(fact.node) != step.claim and fact.line != step.line]
        others = [fact for fact in others if _is_of_the_same_things(fact, step)]
        for fact in others:
            if fact.node and recursion_in(_core(fact.node)) and _subjects(fact) <= names:
                names |= keys_of(fact.node)
        return tuple(fact for fact in others if _subjects(fact) and _subjects(fact) <= names)[:MOST_OFFERED]


def with_recalled(step: Step) -> Step | None:
    return replace(step, facts=(*step.recalled[::-1], *step.facts), recalled=()) if step.recalled else None
