"""Which of a document's definitions are written out in a step.

Letters are used again, so the one in scope may be out of date, and the one that is meant may have ended with its
block. The two sides of a step mostly come to the same names once the right ones are written out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush

from pacproofs.documents.context.facts import LAW, USER, Fact, is_about, keys_of, stem_of
from pacproofs.documents.context.grammar import GIVEN
from pacproofs.documents.steps import Step
from pacproofs.elaborate.builder import CONSTANTS, sequences_in
from pacproofs.notation.tree import BINDERS, Let, Node, first_reading, flat_name, symbols_in, untyped, walk

MOST_OF_A_NAME, MOST_OFFERED = 3, 24  # definitions from out of scope, for one step
MOST_COMPARED, MOST_SELECTIONS = 40, 3
Selection = tuple[Fact, ...]  # of tentative definitions
Leaf = tuple[str, str]  # x_ and x_1, for the entry x_1


def _leaves_in(node: Node) -> set[Leaf]:
    free = symbols_in(node)
    named = (part for part in walk(node) if part.kind in ("name", "entry", "use", "derivative") and part.text in free)
    return {(part.text, flat_name(part) or part.text) for part in named}


def _unfolded(node: Node, lets: Mapping[str, Let]) -> tuple[set[Leaf], set[str]]:
    """The names that are left once the definitions are written out, and those that were defined."""
    leaves, used, pending = set[Leaf](), set[str](), list(_leaves_in(node))
    while pending:
        stem, flat = leaf = pending.pop()
        if (let := lets.get(flat) or lets.get(stem)) is None:
            leaves.add(leaf)
        elif let.name not in used:
            used.add(let.name)
            pending += (inner for inner in _leaves_in(let.body) if set(inner).isdisjoint(let.parameters))
    return leaves, used


def _lets(facts: Iterable[Fact]) -> dict[str, Let]:
    return {fact.name: fact.let for fact in facts if fact.let}


class Definitions:
    """Each equation so far that may define a name, wherever it stood."""

    def __init__(self) -> None:
        self.by_name = dict[str, list[Fact]]()

    def add(self, fact: Fact) -> None:
        others = (old for old in self.by_name.get(fact.name, ()) if old.let != fact.let)
        self.by_name[fact.name] = [fact, *others][:MOST_OF_A_NAME]

    def offered(self, step: Step) -> tuple[Fact, ...]:
        """Those out of its scope, for names that have not been declared since."""
        assert step.claim
        own = {fact.let for fact in step.facts}
        firm = [fact for fact in step.facts if not fact.doubt and fact.mood in (*GIVEN, USER) and fact.depth >= 0]
        rules = (fact.node for fact in (*step.facts, *step.recalled) if fact.node and fact.node.kind == LAW)
        names = sorted(keys_of(step.claim).union(*(keys_of(let.body) for let in own if let), *map(keys_of, rules)))
        found = list[Fact]()
        for name in (name for name in names if len(found) < MOST_OFFERED):
            declared = [fact for fact in firm if is_about(fact, name)]
            for fact in self.by_name.get(name, ()):
                is_over = any(old.let or old.mood == USER or old.sentence > fact.sentence for old in declared)
                if fact.let and fact.let not in own and not is_over:
                    found.append(fact)
                    names += sorted(keys_of(fact.let.body).difference(names, fact.let.parameters))
        return tuple(found)


def _examples(step: Step) -> list[Fact]:
    """Numbers that an earlier section put for a name, as an experiment does, unless they leave the step none."""
    assert step.claim
    ended = (fact for fact in step.facts if fact.doubt and fact.depth < 0)
    found = [fact for fact in ended if fact.let and not (fact.let.parameters or symbols_in(fact.let.body))]
    return found if symbols_in(step.claim) - {fact.name for fact in found} - CONSTANTS.keys() else []


def _idle(step: Step) -> list[Fact]:
    """The tentative definitions whose names stand on both sides, or which this section has replaced by an equation."""
    assert step.claim
    lets = _lets(step.facts)
    recent = (fact.node for fact in step.facts if fact.node and fact.depth >= 0 and fact.node.kind in ("eq", LAW))
    heads = (untyped(first_reading(node.parts[0].parts[0] if node.kind == LAW else node.parts[0])) for node in recent)
    equated = {name for head in heads for name in (head.text, flat_name(head))}
    shared, (left, right) = set[str](), (set(keys_of(side)) for side in step.claim.parts)
    while True:  # A name that is written out may bring in one that the other side has.
        shared |= left & right
        others = {name: let for name, let in lets.items() if name not in shared}
        left, right = (_reached([side], others) for side in step.claim.parts)
        if (left & right).intersection(others) <= shared:
            break
    tentative = (fact for fact in step.facts if fact.let and fact.doubt)
    return [fact for fact in tentative if fact.name in shared or (fact.depth < 0 and fact.name in equated)]


class _Balance:
    """A best-first search for the definitions that leave the fewest names on one side alone."""

    def __init__(self, step: Step, options: Sequence[Fact]) -> None:
        assert step.claim
        self.sides, self.options = step.claim.parts, sorted(options, key=lambda fact: -fact.sentence)
        self.latest = {stem_of(fact.name): fact for fact in reversed(self.options)}
        self.firm = _lets(fact for fact in step.facts if not fact.doubt)

    def after(self, selection: Selection) -> tuple[set[Leaf], Selection]:
        """The names on one side alone, and the definitions that were reached."""
        (left, first), (right, second) = (_unfolded(side, _lets(selection) | self.firm) for side in self.sides)
        lone = ({stem for stem, _ in left} ^ {stem for stem, _ in right}) - CONSTANTS.keys()
        used = tuple(fact for fact in selection if fact.name in first | second)
        return {leaf for leaf in left | right if leaf[0] in lone}, used

    def cost(self, selection: Selection) -> int:
        """A definition that is not the latest for its name counts like one such name."""
        lone, used = self.after(selection)
        return len({stem for stem, _ in lone}) + sum(self.latest[stem_of(fact.name)] is not fact for fact in used)

    def compared(self) -> Iterator[Selection]:
        pending: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        seen = {pending[0][1]}
        while pending:
            places = heappop(pending)[1]
            yield (selection := tuple(self.options[at] for at in places))
            lone = {name for leaf in self.after(selection)[0] for name in leaf}
            for at in (at for at, fact in enumerate(self.options) if fact.name in lone and len(seen) < MOST_COMPARED):
                if (larger := tuple(sorted((*places, at)))) not in seen:
                    seen.add(larger)
                    heappush(pending, (self.cost((*selection, self.options[at])), larger))


def selections(step: Step) -> list[Selection]:
    """The likeliest first. The last two have all that are in scope, and the latest for its other names too."""
    assert step.claim
    examples = _examples(step)
    in_scope = tuple(fact for fact in step.facts if fact.let and fact.doubt and fact not in examples)
    if not in_scope and not step.definitions:
        return [()]
    idle, balance = _idle(step), _Balance(step, (*in_scope, *step.definitions))
    usual = tuple(fact for fact in in_scope if fact not in idle)
    apart = tuple(fact for fact in usual if fact not in balance.after(in_scope)[1])  # Only conditions have these.
    others = ((*(fact for fact in apart if fact.name not in _lets(each)), *each) for each in balance.compared())
    likeliest = dict[frozenset[Let | None], Selection]()
    latest = (fact for fact in step.definitions if balance.latest[stem_of(fact.name)] is fact)
    fullest = (*in_scope, *(fact for fact in latest if fact.name in keys_of(step.claim)))
    for selection in (*sorted((usual, *others), key=balance.cost), in_scope, fullest):
        if len(likeliest) < MOST_SELECTIONS or any(selection is each for each in (usual, in_scope, fullest)):
            likeliest.setdefault(frozenset(fact.let for fact in balance.after(selection)[1]), selection)
    return list(likeliest.values())


def _reached(nodes: Iterable[Node], lets: Mapping[str, Let], within: Let | None = None) -> set[str]:
    """The names in them, and those that their definitions bring in."""
    found = set[str]().union(*map(keys_of, nodes)).difference(within.parameters if within else ())
    pending = [name for name in found if name in lets]
    while pending:
        let = lets[pending.pop()]
        new = keys_of(let.body).difference(let.parameters, found)
        found, pending = found | new, pending + [name for name in new if name in lets]
    return found


def written_out(claim: Node, facts: Sequence[Fact]) -> dict[str, tuple[Let, Fact]]:
    """With a_t = 2 b_t, both are plain variables unless some other subscript is used."""
    lets = [(fact.let, fact) for fact in sorted(facts, key=lambda fact: fact.mood == USER) if fact.let]
    parts = list(walk(claim, *(let.body for let, _ in lets), *(fact.node for fact in facts if fact.node)))
    subscripts = {tuple(map(flat_name, part.parts)) for part in parts if part.kind == "entry"}
    taken = {part.text for part in parts if part.kind in BINDERS}.union(
        *(symbols_in(let.body, False) for let, _ in lets)
    )
    found, summed = dict[str, tuple[Let, Fact]](), set(sequences_in(claim))
    fixed = {fact.name for fact in facts if fact.type and fact.mood == "let" and fact.depth >= 0}
    for let, fact in lets:
        stem, _, index = let.name.partition("_")
        if (
            let.name.endswith("_")
            and not let.is_family
            and subscripts <= {let.parameters}
            and taken.isdisjoint(let.parameters)
        ):
            let = Let(let.name + "".join(let.parameters), (), let.body)
        elif (
            not let.parameters
            and index in {*"ijkt"} - fixed
            and index not in symbols_in(claim)
            and stem + "_" in summed
        ):
            let = Let(stem + "_", (index,), let.body)  # w_i = 1/n gives every entry of a sequence that is summed over.
        found[let.name] = let, fact
    for name in list(found):  # Of definitions that lead round in a circle, the earliest is out of date.
        if name in _reached([found[name][0].body], {key: let for key, (let, _) in found.items()}, found[name][0]):
            del found[name]
    return found
