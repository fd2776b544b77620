"""A statement about sequences, cut down to a few entries. What is found there is proved of the whole sequences."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, islice, product
from typing import NamedTuple

from pacproofs.decide.points import Exact
from pacproofs.decide.problem import Problem
from pacproofs.decide.tables import as_choice, choice, table
from pacproofs.kernel import rules
from pacproofs.kernel.enclosures import enclose
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Ne, Variable
from pacproofs.kernel.terms import INT, Arrow, Sort, Term, as_term, bind, make, substitute
from pacproofs.tactics.context import Stuck, generalized
from pacproofs.tactics.search.state import attempt
from pacproofs.terms import special
from pacproofs.terms.binders import opened, quantified
from pacproofs.terms.forms import constant_of, parts_of, replace, variables_of
from pacproofs.terms.traversal import applied, has_unknown, subterms

SIZES = (1, 2, 3, 0, 4, 5)
MOST_SIZES = 40
MOST_ENTRIES = 16


class Instance(NamedTuple):
    problem: Problem  # about numbers alone
    sizes: Exact
    entries: dict[Term, Term]  # the variable for each entry

    def lifted(self, point: Exact, variables: Sequence[Term]) -> Exact:
        """Values for the variables of the whole statement."""
        whole = {x: self.sizes.get(x, point.get(x, as_term(0))) for x in variables if not isinstance(x.sort, Arrow)}
        for function in (x for x in variables if isinstance(x.sort, Arrow)):
            if function in self.sizes:
                whole[function] = self.sizes[function]
                continue
            listed = {
                tuple(substitute(replace(key, self.entries), point) for key in keys): point[variable]
                for entry, variable in self.entries.items()
                for head, keys in [applied(entry)]
                if head == function
            }
            order = sorted(listed, key=lambda keys: [key.data if key.op == "number" else 0 for key in keys])
            whole[function] = table(function.sort, {keys: listed[keys] for keys in order})
        return whole


def _within(term: Term, change: Callable[[Term], Term]) -> Term:
    """With its parts changed. An entry under a binder must not depend on the variable."""
    if term.op == "lambda":
        x, body = opened(term)
        body = change(body)
        if any(x in entry.free for entry in _entries([body])):
            raise Stuck(term)
        return bind(x, body)
    if term.label and term.label[0] in special.DEFINITIONS:
        return term.label[0](*map(change, term.label[1]))
    return make(term.op, tuple(map(change, term.args)), term.hint)


def _named(term: Term, entries: dict[Term, Term]) -> Term:
    if term in entries or not has_unknown(term):
        return entries.get(term, term)
    if not term.args:
        raise Stuck(term)
    return _within(term, lambda part: _named(part, entries))


def _unrolled(term: Term) -> Term:
    if not has_unknown(term) or not term.args:
        return term
    if term.op in ("sum", "product"):
        first, last = (enclose(end, 64).integer() for end in term.args[1:])
        if last - first >= MOST_ENTRIES:
            raise Stuck(term)
        terms = [_unrolled(term.args[0].at(k)) for k in range(first, last + 1)] or [as_term(int(term.op == "product"))]
        return reduce(Term.__add__ if term.op == "sum" else Term.__mul__, terms)
    if term.op == "apply" and term.args[1].sort == INT and not term.args[1].free:
        return _unrolled(term.args[0])(enclose(term.args[1], 64).integer())
    return _within(term, _unrolled)


def _entries(terms: Sequence[Term]) -> list[Term]:
    parts = dict.fromkeys((*parts_of(*terms), *(part for term in terms for part in subterms(term) if not part.loose)))
    return [part for part in parts if part.op == "apply" and not isinstance(part.sort, Arrow)]


def _apart(entries: Sequence[Term]) -> Iterator[Term]:
    """Two values of a function are free only at different arguments."""
    for (f, first), (g, second) in combinations(map(applied, entries), 2):
        pairs = (pair for pair in zip(first, second, strict=False) if constant_of(pair[0] - pair[1]) != 0)
        if f == g and (pair := next(pairs, None)) and constant_of(pair[0] - pair[1]) is None:
            yield Ne(*pair)


def _instance(conditions: Sequence[Term], claims: Sequence[Term], sizes: Exact) -> Instance:
    given = [substitute(condition, sizes) for condition in conditions]
    stated = [_unrolled(substitute(claim, sizes)) for claim in claims]
    plain = [_unrolled(condition) for condition in given if condition.op != "forall"]
    keys = {key for entry in _entries([*stated, *plain]) for key in applied(entry)[1] if key.op == "number"}
    for condition in (condition for condition in given if condition.op == "forall"):
        indices, _, body = quantified(condition)
        for values in product(sorted(keys, key=lambda key: key.data) or [as_term(1)], repeat=len(indices)):
            plain.append(_unrolled(substitute(body, dict(zip(indices, values, strict=True)))))
    entries = {entry: Variable(f"entry{k:02}", entry.sort) for k, entry in enumerate(_entries([*stated, *plain]))}
    if len(entries) > MOST_ENTRIES:
        raise Stuck(stated[0] if stated else plain[0])
    plain, stated = ([_named(term, entries) for term in terms] for terms in (plain, stated))
    variables = variables_of(
        *plain, *stated, *entries.values(), *(x for e in entries for x in e.free if x.sort in (INT, "real"))
    )
    return Instance(Problem(tuple(variables), tuple(dict.fromkeys(plain)), tuple(stated)), sizes, entries)


def _values_of(sort: Sort) -> Sort:
    return _values_of(sort.result) if isinstance(sort, Arrow) else sort


def _constant(sort: Sort, value: Term) -> Term:
    return bind(Variable("i", sort.argument), _constant(sort.result, value)) if isinstance(sort, Arrow) else value


def instances(conditions: Sequence[Term], claims: Sequence[Term]) -> Iterator[Instance]:
    """For small values of the integers that decide which entries are used."""
    deciding = [
        end
        for term in (*conditions, *claims)
        for part in subterms(term)
        if has_unknown(part)
        and (part.op in ("sum", "product") or (part.op == "apply" and part.args[0].sort.argument == INT))  # type: ignore[union-attr]
        for end in part.args[1:]
    ]
    integers = [x for x in variables_of(*deciding) if _values_of(x.sort) == INT]
    places = sorted(
        islice(product(range(len(SIZES)), repeat=len(integers)), 50_000), key=lambda p: (max(p, default=0), p)
    )
    for chosen in places[:MOST_SIZES]:
        sizes = {x: _constant(x.sort, as_term(SIZES[k])) for x, k in zip(integers, chosen, strict=True)}
        if found := attempt(_instance, conditions, claims, sizes):
            # The conditions may make two arguments equal, so it is also tried without keeping them apart.
            if apart := attempt(lambda entries: [replace(c, entries) for c in _apart(list(entries))], found.entries):
                inner = found.problem
                yield found._replace(problem=Problem(inner.variables, (*inner.conditions, *apart), inner.claims))
            yield found


def everywhere(formula: Term, prove: Callable[[Term], Theorem | None]) -> Theorem:
    """A condition on every entry of a table, from the same condition on each of its values."""
    if formula.op == "forall":
        indices, limits, body = quantified(formula)
        theorem = everywhere(body, prove)
        return generalized(indices, theorem if limits is None else rules.discharge(limits, theorem))
    for part in reversed(list(parts_of(formula))):
        if part.free and (found := as_choice(part)):
            indicator, *values = found
            meaning, cases = rules.specialize(rules.axiom("indicator"), indicator.args), []
            for case, value in zip(meaning.formula.args, values, strict=True):
                test, equation = case.args
                known = everywhere(replace(formula, {part: value}), prove)
                known = rules.restate(replace(formula, {part: choice(equation.args[1], *values)}), known)
                known = rules.restate(formula, known, rules.propositional(equation, meaning, rules.assume(test)))
                cases.append(rules.discharge(test, known))
            return rules.propositional(formula, *cases)
    if (proof := prove(formula)) is None:
        raise Stuck(formula)
    return proof
