"""A statement, its conditions and its variables, and how they are put together from what was written."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pacproofs.errors import InputError
from pacproofs.kernel.syntax import And, ForAll, Variable
from pacproofs.kernel.terms import INT, Arrow, Term
from pacproofs.notation.building import Builder, NeedsInteger, indices_of, sequences_in
from pacproofs.notation.functions import FUNCTIONS
from pacproofs.notation.spelling import GREEK_NAMES
from pacproofs.notation.tree import Let, Node, Unreadable, flat_name, free_names, walk

MOST_VARIABLES = 12


@dataclass(frozen=True)
class Problem:
    variables: tuple[Term, ...]  # numbers and sequences
    conditions: tuple[Term, ...]
    claims: tuple[Term, ...]  # the links of a chain
    notes: tuple[str, ...] = ()  # on how it was read
    opaque: Mapping[Term, str] = field(default_factory=dict)  # unknown functions, and what they stand for

    @property
    def conclusion(self) -> Term:
        return self.claims[0] if len(self.claims) == 1 else And(*self.claims)

    @property
    def statement(self) -> Term:
        """Unknown functions stay free in it, so a theorem holds whatever they are."""
        return ForAll(self.variables, self.conditions, self.conclusion)

    @property
    def is_scalar(self) -> bool:
        return not self.opaque and not any(isinstance(x.sort, Arrow) for x in self.variables)


def sequences_among(nodes: Sequence[Node], definitions: Mapping[str, Let]) -> set[str]:
    bodies = [let.body for let in definitions.values() if not let.name.endswith("_")]
    found = {stem for node in (*nodes, *bodies) for stem in sequences_in(node)}
    for let in definitions.values():
        found |= set(sequences_in(let.body, frozenset(let.parameters if let.name.endswith("_") else ())))
    return found - definitions.keys()


def _subscripts(node: Node, stems: Collection[str]) -> Iterator[set[str]]:
    for entry in walk(node):
        if entry.kind == "entry" and entry.text in stems:
            names = set().union(*map(free_names, entry.parts))
            yield {letter for name in names for letter in (name if len(name) == 2 and name.isalpha() else [name])}


def running_indices(claims: Sequence[Node], conditions: Sequence[Node], stems: Collection[str]) -> set[str]:
    """Those for all of whose values a condition such as x_i > 0 is meant: they are no variables of the statement."""
    named = {name for node in conditions if node.kind != "each" for names in _subscripts(node, stems) for name in names}
    usual = set("ijklt").union(*map(indices_of, claims))
    return (named & usual).difference(*map(free_names, claims))


def _conditions(builder: Builder, nodes: Sequence[Node], running: set[str], stems: Collection[str]) -> Iterator[Term]:
    ranges = [node for node in nodes if free_names(node) & running and not any(_subscripts(node, stems))]
    for node in (node for node in nodes if node not in ranges):
        term = builder.whole(node)
        if node.kind == "each":
            yield term
            continue
        indices = sorted((x for x in term.free if x.data[0] in running), key=lambda x: x.data[0])
        names = {x.data[0] for x in indices}
        if len(names) > 1 and names not in list(_subscripts(node, stems)):
            raise Unreadable(
                f"it is not clear for which {' and '.join(sorted(names))} this condition is meant", node.column
            )
        limits = [builder.whole(limit) for limit in ranges if set() < free_names(limit) & running <= names]
        yield ForAll(indices, limits, term)


def assemble(
    claims: Sequence[Node], conditions: Sequence[Node], builder: Builder, notes: Sequence[str] = ()
) -> Problem:
    """The builder learns which names are sequences, and that their subscripts are integers."""
    stems = builder.sequences = {*builder.sequences, *sequences_among([*claims, *conditions], builder.definitions)}
    running = running_indices(claims, conditions, stems)
    builder.integers = {*builder.integers, *running}
    stated = tuple(dict.fromkeys(map(builder.whole, claims)))
    given = tuple(dict.fromkeys(_conditions(builder, conditions, running, stems)))
    free = frozenset().union(*(term.free for term in (*stated, *given)))
    opaque = {function: meaning for function, meaning in builder.unknowns.values() if function in free}
    variables = sorted(free - opaque.keys(), key=lambda x: (isinstance(x.sort, Arrow), x.data[0]))
    names = [x.data[0] for x in variables]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Unreadable(f"{twice[0].rstrip('_')} is used with different numbers of subscripts")
    if len(variables) > (limit := MOST_VARIABLES * (2 if opaque else 1)):
        raise InputError(f"there are {len(variables)} variables; the limit is {limit}")
    return Problem(tuple(variables), given, stated, tuple(dict.fromkeys(notes)), opaque)


def _usually_integers(claims: Sequence[Node]) -> Iterator[Node]:
    """The exponent of -1, and the upper argument of a binomial."""
    for node in walk(*claims):
        if node.kind == "pow" and node.parts[0].kind == "neg" and node.parts[0].parts[0].kind == "number":
            yield node.parts[1]
        elif node.kind == "call" and node.text in FUNCTIONS:
            yield from (node.parts[place] for place in FUNCTIONS[node.text].usually_integers)


def assemble_inferring(
    claims: Sequence[Node], conditions: Sequence[Node], builder: Builder, reals: Collection[str], notes: Sequence[str]
) -> Problem:
    """A variable that stands where an integer must is one, unless it is among `reals` or is a Greek letter."""
    likely = {name for node in _usually_integers(claims) for name in free_names(node) if len(name) == 1}
    builder.integers = {*builder.integers, *likely.difference(reals)}
    while True:
        try:
            return assemble(claims, conditions, builder, notes)
        except NeedsInteger as need:
            names = set(need.names).difference(builder.integers)
            if not names or any(name in reals or name in GREEK_NAMES or name.startswith("unknown") for name in names):
                raise Unreadable(f"{need.role} is not known to be an integer", need.column) from None
            builder.integers = {*builder.integers, *names}


def about_bound_variables(claims: Sequence[Node], conditions: Sequence[Node], problem: Problem) -> Iterator[str]:
    """A condition cannot reach under a binder. Refuse an equation that seems meant to, and note any other."""
    for binder in (node for node in walk(*claims) if node.kind in ("sum", "product", "integral", "diff")):
        name, inside = binder.text, free_names(binder.parts[0]) - {binder.text}
        for condition in conditions:
            tied = sorted(inside & {flat_name(side) or "" for side in condition.parts if name not in free_names(side)})
            if name in free_names(condition) and condition.kind == "eq" and tied:
                raise InputError(
                    f"a condition makes {tied[0]} depend on {name}, but under {binder.kind} it would be a constant: "
                    f'define it instead, as in --let "{tied[0]} = ..."'
                )
        outside = {Variable(name), Variable(name, INT)}
        if outside & set(problem.variables) and not any(outside & claim.free for claim in problem.claims):
            yield f"The conditions on {name} do not apply to the {name} that the {binder.kind} runs over."
