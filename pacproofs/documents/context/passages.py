"""Text that was not read, and the steps that it may govern. It is harmless only where one of the rules here says so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproofs.documents.context.facts import USER, Fact, keys_of, stem_of
from pacproofs.documents.context.grammar import GIVEN
from pacproofs.elaborate.builder import CONSTANTS
from pacproofs.elaborate.theories.roles import MEANS
from pacproofs.elaborate.types import VALUE
from pacproofs.notation.doubts import PROOF, REFUTATION, Doubt
from pacproofs.notation.tree import RELATIONS, Node, symbols_in, walk

_ARITHMETIC = (*RELATIONS, "number", "name", "add", "sub", "neg", "mul", "div", "pow")


class Place(NamedTuple):
    sentence: float  # what stands between two sentences has a half
    sections: tuple[int, ...]  # from the outermost
    blocks: tuple[int, ...]  # the statements and proofs around it; a proof is within its statement
    is_aside: bool = False
    postponed: range = range(0)  # the sentences between a statement and its proof


class Passage(NamedTuple):
    # general    a sentence with no relation in it, which may speak of anything
    # standing   the same, under a title such as "Notation"
    # local      one with a relation, which speaks of its symbols and its section; or code, or a picture
    # display    one that leads to a display
    # title      a title that is not listed, which bears on what stands under it
    # topic      the same in a sentence such as "We study ...", which bears on all that follows
    # proofs     a title or a sentence after which some statement may be proved
    # condition  one that was read, and may be meant beyond the steps that have it
    # loose      a relation such as ≈, after which an equation may be meant as loosely
    # reason     a bound that is claimed in the running text, perhaps for the step before it
    doubt: Doubt
    place: Place
    kind: str
    names: frozenset[str] = frozenset()
    since: int = 0  # the first sentence that gives one of these names the range that it has here
    is_absent: bool = False  # whether it is a missing file, code or a picture, and so no words


class _Step:
    def __init__(self, place: Place, claim: Node, facts: Sequence[Fact]) -> None:
        self.place, self.sentences = place, {int(fact.sentence) for fact in facts if fact.node or fact.let}
        lets = {fact.name: fact.let for fact in facts if fact.let}
        bodies = (symbols_in(let.body) - set(let.parameters) for let in lets.values())
        self.symbols = symbols_in(claim).union(*bodies) - CONSTANTS.keys()
        self.measures = {part.text for part in walk(claim) if part.kind == "integral"}
        self.names = keys_of(claim).union(self.symbols, *(fact.keys for fact in facts)) - CONSTANTS.keys()
        firm = [fact for fact in facts if fact.mood in (*GIVEN, USER) and fact.depth >= 0 and not fact.doubt]
        limits = (limit for part in walk(claim) if part.kind in ("sum", "product") for limit in part.parts[1:])
        counts = {limit.text for limit in limits if limit.kind == "name"}
        about = {name: [fact for fact in firm if _is_of(fact, name)] for name in self.symbols}
        about = {name: own for name, own in about.items() if own or name not in counts}
        self.is_declared = all(about.values())
        self.is_explicit = all(any(f.is_explicit or f.let or f.mood == USER for f in own) for own in about.values())
        self.is_explicit &= all(part.kind not in MEANS for part in walk(claim))  # A number may be random.
        # A sentence may give another sense to anything but arithmetic, and so to the words and brackets of a range.
        given = walk(claim, *(let.body for let in lets.values()))
        self.has_notation = any(part.kind not in _ARITHMETIC for part in given) or any(fact.node for fact in facts)
        # "For all real x" leaves no room for a condition from elsewhere.
        self.is_closed = bool(about) and all(
            any(f.is_explicit and f.mood == "all" and f.sentence == place.sentence for f in own)
            for own in about.values()
        )
        # The first sentence that a proof may rest on.
        self.since = min(
            (fact.sentence for own in about.values() for fact in own if fact.mood != USER), default=place.sentence
        )

    def is_under(self, passage: Passage) -> bool:
        return self.place.sections[: len(passage.place.sections)] == passage.place.sections

    def is_after_declarations(self, passage: Passage) -> bool:
        return passage.place.sentence >= self.since and int(passage.place.sentence) not in self.place.postponed

    def is_before_declarations(self, passage: Passage) -> bool:
        """Those that give its variables another range."""
        return self.is_under(passage) and passage.since <= self.place.sentence

    def undermines_proof(self, passage: Passage) -> bool:
        """It must not come between a step and its conditions, nor be what tells the type of a symbol."""
        kind, distance = passage.kind, self.place.sentence - passage.place.sentence
        if kind in ("title", "topic"):
            is_over = self.is_under(passage) or kind == "topic"
            return is_over and distance > 0 and (not self.is_declared or self.is_after_declarations(passage))
        if distance >= 0 and (self.is_after_declarations(passage) or not self.measures.isdisjoint(passage.names)):
            return True
        if kind in ("general", "standing") and (distance > 0 or kind == "standing" or passage.place.is_aside):
            return not self.is_explicit or self.has_notation
        if distance > 0:
            return self.is_under(passage) and not self.is_declared
        is_near = passage.place.sections == self.place.sections and kind != "display"
        return is_near and not self.is_explicit and not self.names.isdisjoint(passage.names)

    def undermines_refutation(self, passage: Passage) -> bool:
        """It must not be able to restrict a variable, or to say that the step is not asserted."""
        kind, distance = passage.kind, self.place.sentence - passage.place.sentence
        is_named = not self.names.isdisjoint(passage.names)
        is_apart = passage.place.is_aside and distance > 0 and not self.place.is_aside
        is_narrow = kind in ("condition", "reason", "display", "proofs") or (kind in ("topic", "title") and is_apart)
        is_narrow |= (kind == "local" and distance < 0) or passage.is_absent
        if self.is_closed and is_narrow and distance != -1:
            return False
        if kind == "title":
            return self.is_under(passage) and distance > 0
        if kind == "proofs":
            is_own = self.is_declared and not self.is_after_declarations(passage) and not is_named
            return self.is_under(passage) and distance > 0 and not self.place.blocks and not is_own
        if kind == "loose":
            return distance == 1
        if kind == "reason":
            return is_named and distance < 0 and self.is_before_declarations(passage)
        if kind == "condition":
            is_near = distance > 0 or self.is_under(passage)
            is_over = self.is_explicit and not self.is_under(passage) and not self.is_after_declarations(passage)
            return is_named and is_near and not is_over and passage.place.sentence not in self.sentences
        if kind in ("standing", "general") or (kind == "topic" and distance >= 0):
            return True
        if kind == "display":
            is_near = self.is_under(passage) and (self.is_after_declarations(passage) or not self.is_declared)
            return distance >= 0 and (is_named or is_near)
        return self.is_under(passage) or is_named


def _is_of(fact: Fact, name: str) -> bool:
    return name in (fact.name.removesuffix(VALUE), stem_of(fact.name)) or (fact.node is not None and name in fact.keys)


def governing(passages: Sequence[Passage], place: Place, claim: Node, facts: Sequence[Fact]) -> Iterator[Doubt]:
    """The nearest doubt for a proof, and that for a refutation. What a statement or a proof says stays in it."""
    step = _Step(place, claim, facts)
    visible = [p for p in passages if set(p.place.blocks) <= set(place.blocks) or p.kind == "reason"]
    visible.sort(
        key=lambda passage: (passage.place.sentence > place.sentence, abs(passage.place.sentence - place.sentence))
    )
    against_proof = next((p.doubt for p in visible if not p.doubt.only and step.undermines_proof(p)), None)
    against_refutation = next((p.doubt for p in visible if step.undermines_refutation(p)), None)
    if against_proof:
        yield against_proof if against_proof == against_refutation else against_proof._replace(only=PROOF)
    if against_refutation and against_refutation != against_proof:
        yield against_refutation._replace(only=REFUTATION)
