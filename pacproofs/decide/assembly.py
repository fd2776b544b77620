"""Claims and conditions, as they were elaborated, put together to a problem."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace

from pacproofs.decide.problem import Misfit, Problem
from pacproofs.elaborate import information
from pacproofs.elaborate.builder import Builder, NeedsInteger, indices_of, sequences_in
from pacproofs.elaborate.optima import APPROACHED, ATTAINED
from pacproofs.elaborate.theories.roles import wholes_among
from pacproofs.elaborate.types import COUNTING, FORMS
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import ForAll
from pacproofs.kernel.terms import Arrow, Term
from pacproofs.notation.doubts import PROOF, REFUTATION, Doubt
from pacproofs.notation.functions import FUNCTIONS
from pacproofs.notation.syntax.lexer import GREEK_NAMES
from pacproofs.notation.tree import Let, Node, Unreadable, flat_name, free_names, symbols_in, walk
from pacproofs.terms.theories.recursions import reaches_back

MOST_VARIABLES = 12
NATS = Doubt("notation", "Entropy is read in nats", only=REFUTATION)
_OPERATIONS = ("norm", "inner", "transpose", "mean", "probability", "moment")
_OPERATORS = ("tr", "Tr", "trace", "det", "indicator", "matrix inverse", "vector gradient", "number element")
_TYPES = (
    *("shape", "random", "constant", "event", "independent", "identical", "differentiable", "invertible"),
    *("in", "convex set", "distribution", "partial", "projection", "identity", "injective"),
)


def sequences_among(nodes: Sequence[Node], definitions: Mapping[str, Let]) -> set[str]:
    found = {stem for node in nodes for stem in sequences_in(node)}
    for let in definitions.values():
        found |= set(sequences_in(let.body, frozenset(let.parameters if let.name.endswith("_") else ())))
    return found - definitions.keys()


def _subscripts(node: Node, stems: Collection[str]) -> Iterator[set[str]]:
    for entry in walk(node):
        if entry.kind == "entry" and entry.text in stems:
            yield set().union(*map(free_names, entry.parts))


def _running_indices(claims: Sequence[Node], conditions: Sequence[Node], stems: Collection[str]) -> set[str]:
    """Those for all of whose values a condition such as x_i > 0 is meant: they are no variables of the statement."""
    named = {name for node in conditions if node.kind != "each" for names in _subscripts(node, stems) for name in names}
    usual = set("ijklt").union(*map(indices_of, claims))
    return (named & usual).difference(*map(free_names, claims))


def _conditions(
    builder: Builder, nodes: Sequence[Node], running: set[str], stems: Collection[str]
) -> Iterator[tuple[Term, Node]]:
    ranges = [node for node in nodes if free_names(node) & running and not any(_subscripts(node, stems))]
    for node in (node for node in nodes if node not in ranges):
        term = builder.whole(node)
        indices = sorted((x for x in term.free if x.data[0] in running), key=lambda x: x.data[0])
        names = {x.data[0] for x in indices}
        if len(names) > 1 and names not in list(_subscripts(node, stems)):
            unclear = " and ".join(sorted(names))
            raise Unreadable(f"it is not clear for which {unclear} this condition is meant", node.column)
        limits = [builder.whole(limit) for limit in ranges if set() < free_names(limit) & running <= names]
        yield ForAll(indices, limits, term), node


def _with_two_indices(entries: Sequence[Node]) -> Iterator[str]:
    """The stems of a_{ij}, and of a_{2j} beside a_{21}."""
    rows = {(x.text, x.parts[0].text[0]) for x in entries if x.parts[0].kind == "number" and len(x.parts[0].text) == 2}
    for entry in entries:
        index = entry.parts[0]
        if entry.parts[1:] or (index.kind == "mul" and (entry.text, index.parts[0].text) in rows):
            yield entry.text


def assemble(claims: Sequence[Node], conditions: Sequence[Node], builder: Builder) -> Problem:
    """The builder learns which names are sequences, and that their subscripts are integers."""
    stems = builder.sequences = {*builder.sequences, *sequences_among([*claims, *conditions], builder.definitions)}
    running = _running_indices(claims, conditions, stems)
    builder.integers = {*builder.integers, *running}
    builder.pairs = set(_with_two_indices([node for node in walk(*claims, *conditions) if node.kind == "entry"]))
    builder.domains = []
    stated = tuple(dict.fromkeys(map(builder.claim, claims)))
    domains = list(builder.domains)
    builder.sources, builder.domains = dict(_conditions(builder, conditions, running, stems)), domains
    free = frozenset().union(*(term.free for term in (*stated, *builder.sources)))
    notation = {function: form for function, form in builder.unknowns.values() if function in free}
    variables = sorted(free, key=lambda x: (isinstance(x.sort, Arrow), x.data[0]))
    names = [x.data[0] for x in variables]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Unreadable(f"{twice[0].rstrip('_')} is used with different numbers of subscripts")
    if len(variables) > (limit := MOST_VARIABLES * (2 if notation or builder.in_print else 1)):
        raise InputError(f"there are {len(variables)} variables; the limit is {limit}")
    return Problem(tuple(variables), tuple(builder.sources), stated, notation=notation, choices=dict(builder.choices))


def needs_a_theory(claims: Sequence[Node], conditions: Sequence[Node], definitions: Mapping[str, Let]) -> bool:
    formulas, pending = list(claims), dict(definitions)
    for formula in formulas:
        used = {name for node in walk(formula) for name in (node.text, flat_name(node))} if pending else set()
        formulas += [pending.pop(name).body for name in list(pending) if name in used]
    names = set[str]().union(*map(symbols_in, formulas))
    for node in walk(*formulas):
        is_extremum = node.kind == "extremum" and node.text.endswith((" range", ATTAINED, APPROACHED))
        is_extremum |= node.kind == "uninterpreted" and node.text.startswith(
            ("member least", "member greatest", *FORMS)
        )
        is_object = node.kind == "object" and node.text.startswith(("vector", "matrix", "number"))
        if _is_operation(node) or is_extremum or is_object:
            return True
    about = (node for node in conditions if any(part.kind == "property" or _is_operation(part) for part in walk(node)))
    # A condition on a vector is one on its entries. Those of a cube and of the simplex are stated of them too.
    wholes = wholes_among(names, conditions)
    return any(
        not _is_only_a_type(node) and symbols_in(node) & (names if node.text in ("cube", "simplex") else names | wholes)
        for node in about
    )


def _is_operation(node: Node) -> bool:
    is_named = node.kind in ("uninterpreted", "object") and node.text in _OPERATORS
    return is_named or node.kind in _OPERATIONS


def _is_only_a_type(condition: Node) -> bool:
    """It rules out no value of a number."""
    fact = condition.parts[0] if condition.kind == "each" else condition
    return fact.kind == "property" and fact.text in _TYPES


def assembled(
    claims: Sequence[Node], conditions: Sequence[Node], builder: Builder, reals: Collection[str] = ()
) -> tuple[Problem, Builder]:
    """With the theories, if the claims need them and have a meaning in them. The builder is the one that served."""

    shapes = (node for node in conditions if node.kind == "property" and node.text in ("shape", "distribution"))
    builder.integers = {
        *builder.integers,
        *(size.text for node in shapes for size in node.parts[1:] if size.kind == "name"),
    }
    sizes, own = information.sizes_of(conditions), {*builder.definitions, *builder.doubtful, *(builder.declared or ())}
    written, claims = list(claims), [information.written_out(claim, sizes, own) for claim in claims]
    doubts = [NATS] * (claims != written)
    if claims != written and any(claim.kind in ("lt", "gt", "ne") for claim in claims):
        doubts.append(Doubt("notation", "No probability is taken to be 0", only=PROOF))

    def by(each: Builder, given: Sequence[Node]) -> Problem:
        found = assemble_inferring(claims, given, each, reals) if each.in_print else assemble(claims, given, each)
        return replace(found, doubts=(*found.doubts, *doubts))

    numbers = [node for node in conditions if not _is_only_a_type(node)]
    if builder.may_use_theories and needs_a_theory(claims, conditions, builder.definitions):
        from pacproofs.decide.theories import assembly

        try:
            return assembly.assembled(builder, claims, conditions, lambda each: by(each, conditions))
        except Misfit:
            raise
        except Unreadable:
            # If it is a condition that has no meaning, the claims must not lose theirs.
            if not builder.in_print or (numbers and _has_meaning(claims, conditions, builder, reals)):
                raise
    problem = by(builder, numbers)
    is_unrolled = builder.may_use_theories and any(reaches_back(claim, problem.conditions) for claim in problem.claims)
    return replace(problem, shapes={}) if is_unrolled else problem, builder


def _has_meaning(claims: Sequence[Node], conditions: Sequence[Node], builder: Builder, reals: Collection[str]) -> bool:
    types = [node for node in conditions if _is_only_a_type(node)]
    try:
        return assembled(claims, types, copy(builder), reals)[0].shapes is not None
    except Unreadable:
        return False


def _usually_integers(claims: Sequence[Node]) -> Iterator[Node]:
    """The exponent of -1, and the upper argument of a binomial."""
    for node in walk(*claims):
        if node.kind == "pow" and node.parts[0].kind == "neg" and node.parts[0].parts[0].kind == "number":
            yield node.parts[1]
        elif node.kind == "call" and node.text in FUNCTIONS:
            yield from (node.parts[place] for place in FUNCTIONS[node.text].usually_integers if node.parts[place:])


def assemble_inferring(
    claims: Sequence[Node], conditions: Sequence[Node], builder: Builder, reals: Collection[str]
) -> Problem:
    """A variable that stands where an integer must is one, unless it is among `reals` or is a Greek letter.

    That is a guess for a letter that does not usually count, where a real would have a meaning too.
    """
    likely = {name for node in _usually_integers(claims) for name in free_names(node) if len(name) == 1}
    guessed = likely.difference(reals, builder.integers, builder.definitions)
    builder.integers, certain = {*builder.integers, *guessed}, set[str]()
    outside = set[str]().union(
        *(symbols_in(node, False) for node in (*claims, *(let.body for let in builder.definitions.values())))
    )
    while True:
        try:
            problem = assemble(claims, conditions, builder)
            break
        except NeedsInteger as need:
            names = set(need.names).difference(builder.integers)
            if not names or any(name in reals or name in GREEK_NAMES or "__" in name for name in names):
                raise Unreadable(f"{need.role} is not known to be an integer", need.column) from None
            builder.integers = {*builder.integers, *names}
            guessed |= names & outside if need.role == "a subscript" else names if "factorial" in need.role else set()
    for node in walk(*claims):
        ends = node.parts[1:] if node.kind in ("sum", "product") or node.text == "binomial" else ()
        certain = certain.union(*map(free_names, ends))
    names = (guessed - certain - COUNTING) & {x.data[0] for x in problem.variables}
    doubts = (Doubt("integer", f"{name} is read as an integer", subject=name) for name in sorted(names))
    return replace(problem, doubts=tuple(doubts))
