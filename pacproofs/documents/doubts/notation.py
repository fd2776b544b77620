"""The doubts that bear on any verdict: those of the step itself, and those about its notation."""

from collections.abc import Collection, Iterator, Sequence

from pacproofs.decide import guesses
from pacproofs.decide.assembly import NATS
from pacproofs.documents.context.facts import USER, Fact, keys_of, recursion_in, stem_of
from pacproofs.documents.context.grammar import GIVEN
from pacproofs.documents.obligations import (
    Obligation,
)
from pacproofs.documents.steps import Step
from pacproofs.elaborate import types
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.types import COUNTING, DECLARED, NUMBERS, VALUE
from pacproofs.kernel.terms import INT
from pacproofs.notation.doubts import INTEGERS, Doubt
from pacproofs.notation.tree import BINDERS, RELATIONS, Node, flat_name, symbols_in, walk

_TOPICS = {
    types.NATURAL_LOG: "logarithm",
    types.NOT_BASE_TEN: "logarithm",
    types.GROUPING: "brackets",
}


def granted(step: Step, verdict: str) -> list[str]:
    """The usual readings that need no second. A proof must hold at a 0 that may be meant, a refutation in any base."""
    found = [reading for reading, topic in _TOPICS.items() if topic not in step.topics]
    if verdict == "proved":
        return found
    return [types.NATURALS, types.POSITIVE_REALS, *(reading for reading in found if reading == types.GROUPING)]


def formulas_of(step: Step, posed: Obligation) -> list[Node]:
    assert step.claim
    return [step.claim, *(node for fact in posed.definitions if (node := fact.let.body if fact.let else fact.node))]


def shown_names(names: Collection[str]) -> str:
    return ", ".join(sorted(name.removesuffix(VALUE) + "i" * name.endswith("_") for name in names))


def _about_notation(step: Step, posed: Obligation) -> Iterator[Doubt]:
    formulas, problem = formulas_of(step, posed), posed.problem
    declared = {
        fact.name
        for fact in step.facts
        if fact.type and fact.type.kind in NUMBERS and fact.type.evidence == DECLARED and fact.depth >= 0
    }
    yield from guesses.imaginary(sorted({"i", "j"} - declared), formulas, (), problem)
    parts = list(walk(*formulas))
    has_angles = any(part.kind == "call" and part.text.endswith(("sin", "cos", "tan")) for part in parts)
    ends = walk(*formulas, *(fact.node for fact in step.facts if fact.node))
    if has_angles and any(part.kind == "number" and part.text in ("45", "90", "180", "360") for part in ends):
        yield Doubt("notation", "Angles are read in radians")
    has_powers = any(
        part.kind == "pow" and flat_name(part.parts[0]) not in (None, "e") and symbols_in(part.parts[1])
        for part in parts
    )
    for part in parts:
        base = flat_name(part.parts[0]) if part.kind == "pow" and symbols_in(part.parts[1]) else None
        if (
            base
            and base not in ("e", *(binder.text for binder in parts if binder.kind in BINDERS))
            and not any(
                fact.name in (base, stem_of(base))
                and fact.mood in (*GIVEN, USER)
                and (fact.let or fact.type and fact.type.evidence == DECLARED)
                for fact in step.facts
            )
        ):
            yield Doubt("type", f"The superscript of {base} is read as an exponent", subject=base)
        let = posed.builder.definitions.get(part.text) if part.kind == "use" and part.text in "pPq" else None
        if let and any(x.kind == "name" and x.text not in let.parameters for x in part.parts):
            yield Doubt(
                "notation", f"{part.text} is read as one function, though a density may be named by its argument"
            )
    if step.types.log_base not in ("", "e") and NATS in problem.doubts:
        yield NATS._replace(only="")
    for fact in (f for f in step.facts if f.name in CONSTANTS and f.type and f.type.kind == "random"):
        yield Doubt("type", f"{fact.name} is called random, and is read as a constant", fact.line)
    partial = {fact.node.parts[0].text for fact in step.facts if fact.node and fact.node.text == "partial"}
    supposed = {fact.name for fact in posed.definitions if fact.mood in ("suppose", "if") and fact.name.endswith("_")}
    for let in posed.builder.used.values():
        others = symbols_in(let.body) - set(let.parameters) - {let.name}
        sentences = {fact.sentence for fact in posed.definitions if fact.name == let.name}
        ties = (f for f in step.facts if f.node and f.sentence in sentences and f.node.kind in RELATIONS)
        for fact in (f for f in ties if f.keys & others and f.keys & set(let.parameters) and not let.domain):
            yield Doubt("dependence", f"Line {fact.line} may make a variable depend on {let.parameters[0]}", fact.line)
        if let.name in supposed:
            yield Doubt("claimed", f"What is supposed of {let.name.rstrip('_')} may be meant at one point only")
        if let.name in partial and not let.domain:
            yield Doubt("notation", f"{let.name} may be used outside its domain")
        if let.name.endswith("_") and not let.is_family and not {*COUNTING, *"rst"}.issuperset(let.parameters):
            yield Doubt("notation", f"The subscript of {let.name[:-1]} is read as an index, and may be a label")
    is_explicit = all(any(f.is_explicit and f.name == x.data[0] for f in step.facts) for x in problem.variables)
    for topic, matters in (
        ("arithmetic", True),
        ("rings", True),
        ("order", not is_explicit),
        ("angles", has_angles),
        ("powers", has_powers),
    ):
        if topic in step.topics and matters:
            yield Doubt("unread", f"A sentence that was not read may set a convention about {topic}")
    for binder in (part for part in parts if part.kind == "diff"):
        fixed = declared - {
            fact.name for fact in step.facts if fact.kind == "role" and fact.mood in ("named", "unknown")
        }
        names = {x.data[0] for x in problem.variables} & symbols_in(binder.parts[0], False) - {binder.text} - fixed
        if names and binder not in [inner for fact in posed.definitions if fact.let for inner in walk(fact.let.body)]:
            yield Doubt("dependence", f"{shown_names(names)} is read as not depending on {binder.text}")
        defined = {fact.name for fact in posed.definitions if fact.let and not fact.let.parameters}
        let = posed.builder.definitions.get(binder.text)
        if let and (tied := symbols_in(binder.parts[0]) - {binder.text, *CONSTANTS}) and symbols_in(let.body):
            yield Doubt("dependence", f"{shown_names(tied)} is read as not depending on {binder.text}")
        if r"\partial" in binder.source and binder.parts[0].kind != "name" and defined & symbols_in(binder):
            yield Doubt("dependence", "A partial derivative may hold fixed what is defined from its variable")
        for fact in (
            fact for fact in posed.origins.values() if fact.node and fact.node.kind == "eq" and binder.text in fact.keys
        ):
            yield Doubt("dependence", f"Line {fact.line} may make a variable depend on {binder.text}", fact.line)


def in_any_case(step: Step, posed: Obligation, facts: Sequence[Fact]) -> Iterator[Doubt]:
    """`facts` are those that the verdict rests on."""
    names = set[str]().union(*map(keys_of, formulas_of(step, posed)), *(fact.keys for fact in facts))
    are_integers = all(x.sort == INT for x in posed.problem.variables)
    given = (fact.node for fact in step.facts if fact.node and fact.mood in GIVEN and not fact.doubt)
    iterates = {head.text for node in given if (head := recursion_in(node)) and head.text.endswith("_upper_")}
    settled = iterates | {INTEGERS} if are_integers else iterates
    yield from (doubt for doubt in step.doubts if doubt.subject not in settled)
    yield from (fact.doubt for fact in step.facts if fact.kind == "remark" and fact.doubt and fact.name in names)
    yield from (
        guess._replace(line=fact.line) for fact in facts for guess in fact.guesses if guess.subject not in iterates
    )
    yield from posed.problem.doubts
    yield from _about_notation(step, posed)
