"""Rewriting by the simp set "standard", and the instances of the general facts in scope.

In standard form a term is a polynomial in entries, in means of monomials, and in nests of sums over one monomial.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Eq
from pacproofs.kernel.terms import INT, REAL, Sort, Term, by_identity
from pacproofs.tactics.context import Stuck, parts
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.tactics.theories.operators import INDEX
from pacproofs.terms.forms import atoms_of, form_of, replace
from pacproofs.terms.polynomials import cancelled, form_term
from pacproofs.terms.theories.means import is_outcome
from pacproofs.terms.traversal import applied, has_unknown

HEADS = ("sum", "product", "apply", "indicator", "derivative")
MOST_INSTANCES = 40
PLAINLY = "plainly"  # marks a scope in which the conditions rewrite no sum and no mean


@by_identity
def targets(term: Term) -> list[Term]:
    """The outermost atoms that a law may rewrite. A term that has some, and no variable, is taken whole."""
    if term.op in HEADS and term.sort in (INT, REAL):
        return [term]
    inner = [] if term.op == "lambda" else list(dict.fromkeys(atom for part in term.args for atom in targets(part)))
    return [term] if inner and term.total and not term.free and term.sort in (INT, REAL) else inner


def settled(_: Search) -> set[Term]:
    """The atoms that are known to be in standard form."""
    return set()


@dataclass(frozen=True)
class _Rewriter:
    """Its fields are all that a result depends on besides the facts, so results are kept apart by them."""

    is_plain: bool
    barred: frozenset[Term]  # No condition applies to an entry within the conditions on its own sequence.
    indices: tuple[Term, ...]  # Their order decides between A(i, j) and A(j, i).

    def __call__(self, s: Search, atom: Term) -> Theorem | None:
        for law in s.simp_set("standard"):
            if (step := attempt(law, s, atom, ())) and step.formula.args[1] != atom:
                value, laws = converted(s, s.keep(step).formula.args[1])
                return s.keep(rules.restate(Eq(atom, value), step, *laws))
        return None


def standard(s: Search, atom: Term) -> Theorem | None:
    """None, if the atom is in standard form already."""
    heads, indices = s.inside(PLAINLY), tuple(x for x in s.inside(INDEX) if x in atom.free)
    if not heads and atom in (s.cached(settled) or ()):
        return None
    return s.once(_Rewriter(bool(heads), atom.free.intersection(heads), indices), atom)


def converted(s: Search, term: Term) -> tuple[Term, list[Theorem]]:
    """A term or a formula in standard form, and the equations that lead there."""
    laws = [law for atom in targets(term) if (law := standard(s, atom))]
    return replace(term, {law.formula.args[0]: law.formula.args[1] for law in laws}), laws


def standard_fact(s: Search, fact: Theorem) -> Theorem:
    formula, laws = converted(s, fact.formula)
    return s.keep(rules.restate(formula, fact, *laws)) if laws else fact


def in_lowest_terms(term: Term) -> Term:
    return form_term(cancelled(form_of(term)), atoms_of(term))


def by_algebra(s: Search, left: Term, right: Term, laws: Sequence[Theorem] = ()) -> Theorem:
    """left = right, where the laws turn the left side into a term with the normal form of the right."""
    middle = replace(left, {law.formula.args[0]: law.formula.args[1] for law in laws})
    same = s.conclude(Eq(middle, right))
    return s.keep(rules.restate(Eq(left, right), same, *laws)) if laws else same


@by_identity
def shape_of(general: Term) -> tuple[tuple[Sort, ...], Term]:
    """The sorts of a fact's variables, and its conclusion, in which they are still bound."""
    sorts: list[Sort] = []
    while general.op in ("forall", "implies"):
        sorts += [general.args[0].data] * (general.op == "forall")
        general = general.args[0].args[0] if general.op == "forall" else general.args[1]
    return tuple(sorts), general


def labelled(s: Search, *definitions: object) -> Iterator[tuple[Term, tuple[Term, ...]]]:
    """The facts that are uses of these definitions, with their arguments."""
    return ((f, f.label[1]) for f in list(s.facts) if f.label and f.label[0] in definitions)


def general_facts(s: Search) -> list[Theorem]:
    return [fact for formula, fact in s.facts.items() if formula.op == "forall" and has_unknown(formula)]


def conjuncts_of(s: Search, fact: Theorem) -> list[Theorem]:
    """For all i, A and B: as two facts."""
    formula = fact.formula
    if formula.op == "and":
        return [each for part in parts(fact) for each in conjuncts_of(s, part)]
    if shape_of(formula)[1].op != "and":
        return [fact]
    if formula.op == "implies":
        inner = conjuncts_of(s, rules.modus_ponens(fact, rules.assume(formula.args[0])))
        return [rules.discharge(formula.args[0], each) for each in inner]
    x = s.fresh(formula.args[0].hint, formula.args[0].data, *fact.hypotheses, formula)
    return [rules.generalize(x, each) for each in conjuncts_of(s, rules.specialize(fact, [x]))]


def _evidently(s: Search, guard: Term) -> Theorem:
    if guard.op == "and" and not s.recall(guard):
        return rules.propositional(guard, *(_evidently(s, part) for part in guard.args))
    found = s.prove(guard) if guard.op in ("forall", "defined") else s.try_fast(guard)
    if found is None:
        raise Stuck(guard)
    return found


def instance_of(s: Search, fact: Theorem, values: Sequence[Term]) -> Theorem:
    """Through every quantifier and every guard, which must be evident."""
    pending = list(values)
    while fact.formula.op == "implies" or (fact.formula.op == "forall" and pending):
        if fact.formula.op == "forall":
            fact = s.specialized(fact, pending.pop(0))
        else:
            fact = rules.modus_ponens(fact, _evidently(s, fact.formula.args[0]))
    return s.keep(fact)


def instances_at(s: Search, fact: Theorem, candidates: Callable[[Sort], Iterable[Term]]) -> Iterator[Theorem]:
    sorts = shape_of(fact.formula)[0]
    points = [list(candidates(sort)) for sort in sorts]
    choices: Iterable[Sequence[Term]] = product(*points)
    # One point twice tells only what any pair with it does.
    if len(sorts) > 1 and sorts[-1] == sorts[-2] != INT and points[-1][1:]:
        choices = (values for values in choices if values[-1] != values[-2])
    return filter(None, (attempt(instance_of, s, fact, values) for values in islice(choices, MOST_INSTANCES)))


@by_identity
def applications(term: Term) -> list[tuple[Term, list[Term]]]:
    """Each sequence or function that is a variable, with its arguments, at any depth."""
    head, arguments = applied(term)
    own = [(head, arguments)] if arguments and head.op == "variable" else []
    return [*own, *(found for part in (arguments if own else term.args) for found in applications(part))]


def indices_in(*terms: Term) -> Callable[[Sort], list[Term]]:
    """By sort: the subscripts and the outcomes at which the terms take their sequences and random variables."""
    found = dict.fromkeys(x for term in terms for _, given in applications(term) for x in given if not x.loose)
    return lambda sort: [x for x in found if (x.sort == sort == INT) or (sort == REAL and is_outcome(x))]
