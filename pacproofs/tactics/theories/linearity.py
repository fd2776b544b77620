"""The laws that sums and means share, and rewriting by the equations among the general conditions."""

from collections import Counter
from collections.abc import Sequence

from pacproofs.kernel import rules
from pacproofs.kernel.algebra import normaliser
from pacproofs.kernel.enclosures import enclose
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Abs, Defined, Eq, Variable
from pacproofs.kernel.terms import INT, REAL, Term, accepts, as_term, bind, make, substitute
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.search.registry import law
from pacproofs.tactics.search.rules.sums.sequences import abstracted, monomials_in
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.tactics.theories import lemmas
from pacproofs.tactics.theories.normal_form import (
    HEADS,
    PLAINLY,
    applications,
    by_algebra,
    converted,
    general_facts,
    indices_in,
    instances_at,
    shape_of,
    standard_fact,
    targets,
)
from pacproofs.tactics.theories.operators import INDEX, ONE, Operator, chained, factors_of, opened, product_of, weighted
from pacproofs.terms.forms import (
    ZERO,
    atoms_of,
    coefficients,
    constant_of,
    parts_of,
    replace,
    ring_normalize,
    size,
)
from pacproofs.terms.theories.means import is_mean_of
from pacproofs.terms.traversal import applied

LONGEST_UNROLLING, MOST_PIECES, BITS = 8, 60, 96


@law(standard=99)
def closed_term(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    """An entry of a table, mostly."""
    if atom.free:
        return None
    if (value := attempt(enclose, atom, BITS)) and value.low == value.high:
        return rules.enclosure(Eq(atom, value.low), BITS)
    if atom.op in HEADS:
        return None
    found = [converted(s, part) for part in atom.args]
    plain = make(atom.op, tuple(part for part, _ in found))
    return rules.restate(Eq(atom, plain), s.conclude(Eq(plain, plain)), *(t for _, laws in found for t in laws))


@law("sum", "product", standard=95)
def short_range(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    function, first, last = atom.args
    length = constant_of(last - first)
    if length is None or length >= LONGEST_UNROLLING:
        return None
    if length < 0:
        return s.instance(f"{atom.op}_empty", *atom.args)
    step = s.instance(f"{atom.op}_last", *atom.args)
    shorter = make(atom.op, (function, first, ring_normalize(last - 1)))
    return rules.restate(Eq(atom, make(step.formula.args[1].op, (shorter, function.at(ring_normalize(last))))), step)


@law("apply", standard=94)
def tidy_arguments(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    """Those of f(E[2X]) and x(t + 1 - 1)."""
    head, arguments = applied(atom)
    if head.op != "variable" or is_mean_of(atom):
        return None
    found = [converted(s, x) if x.sort in (INT, REAL) else (x, []) for x in arguments]
    values = [_tidy_argument(x) for x, _ in found]
    if values == arguments:
        return None
    middle, laws = head(*(x for x, _ in found)), [each for _, used in found for each in used]
    if s.recall(Defined(atom)):
        step = rules.restate(Eq(atom, middle), s.conclude(Eq(atom, atom)), *laws)
        return rules.restate(Eq(atom, head(*values)), step)
    step = rules.restate(Eq(middle, head(*values)), s.conclude(Eq(head(*values), head(*values))))
    return rules.restate(Eq(atom, head(*values)), step, *laws)


def _tidy_argument(x: Term) -> Term:
    if x.op == "lambda" and x.data == INT and x.args[0].sort in (INT, REAL) and x.args[0].total:
        index = Variable("#i", INT)
        return bind(index, ring_normalize(x.at(index)))
    tidy = ring_normalize(x) if x.args and x.total and x.sort in (INT, REAL) else x
    return tidy if accepts(x.sort, tidy.sort) else x


def tidied(term: Term) -> Term:
    """With the arguments of its functions in normal form too, so that equal monomials are written alike."""
    for atom in atoms_of(term).values():
        if atom.op in ("exp", "log", "sqrt", "abs") and (inside := tidied(atom.args[0])) != atom.args[0]:
            term = replace(term, {atom: make(atom.op, (inside,))})
    return ring_normalize(term)


def _apart(s: Search, k: Term, term: Term) -> list[Theorem]:
    """exp(a + b) as a product, under a mean: a factor may then be constant, or independent of another."""
    laws = []
    for atom in (atom for atom in atoms_of(term).values() if atom.op == "exp" and k in atom.free):
        summands = [ring_normalize(weight * body) for weight, body in monomials_in(k, atom.args[0])]
        if len(summands) > 1:
            step = s.specialized("exp_add", summands[0], ring_normalize(sum(summands[2:], summands[1])))
            laws.append(s.keep(s.conclude(Eq(atom, step.formula.args[1]), step)))
    return laws


@law("sum", "apply", standard=90)
def linearity(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    operator, k, body = opened(s, atom)
    inner = operator.within(s, k)
    plain, laws = converted(inner, body)
    equation = None
    while operator.kind == "mean" and (more := _apart(inner, k, plain)):
        equation = equation or by_algebra(inner, body, plain, laws)
        events = {atom: atom for atom in atoms_of(plain).values() if atom.op == "indicator"}
        plain = replace(plain, events | {each.formula.args[0]: each.formula.args[1] for each in more})
        equation = inner.keep(rules.restate(Eq(body, plain), equation, *more))
    pieces = [(weight, tidied(monomial)) for weight, monomial in monomials_in(k, plain)] or [(ZERO, ONE)]
    if pieces == [(ONE, body)] or len(pieces) > MOST_PIECES:
        return None
    is_single = len(pieces) == 1 and pieces[0][0] == ONE
    total = pieces[0][1] if is_single else weighted(pieces)
    same = inner.conclude(Eq(body, total), equation) if equation else by_algebra(inner, body, total, laws)
    if is_single:
        return operator.congruence(s, k, same)
    whole = operator.combined(s, k, pieces)
    return s.because("by linearity", chained(s, operator.congruence(s, k, same), whole))


@law("sum", standard=88)
def shifted_index(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    """Each sum has its earliest subscript at the index itself, so that a telescoping one cancels."""
    operator, k, body = opened(s, atom)
    subscripts = [x for _, given in applications(body) for x in given if x.sort == INT and k in x.free and not x.loose]
    offsets = [constant_of(x - k) for x in subscripts]
    if not offsets or None in offsets or not (least := min(filter(None, offsets), default=0)) or 0 in offsets:
        return None
    terms = bind(k, substitute(body, {k: k - 1}) if least > 0 else body)
    step = s.keep(s.instance(s.instance(lemmas.shift(), terms, *operator.parts)))
    later, rest = step.formula.args
    if least > 0:
        return rules.restate(Eq(atom, rest), step)
    return s.conclude(Eq(atom, later - rest + atom), (-1, [step]))


@law("sum", "apply", standard=84)
def absolute_values(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    """|ab| is |a| |b|, and |a| |a| is a a."""
    operator, k, body = opened(s, atom)
    factors = factors_of(body)
    insides = [factor.args[0] for factor in factors if factor.op == "abs"]
    sizes = [part for inside in insides for part in (factors_of(inside) if inside.total else [inside])]
    plain = [factor for factor in factors if factor.op != "abs"]
    for part, count in Counter(sizes).items():
        plain += [part] * (count - count % 2) + [Abs(part)] * (count % 2)
    if Counter(plain) == Counter(factors):
        return None
    return operator.congruence(s, k, abstracted(operator.within(s, k), Eq(body, product_of(plain)), []))


def of_one(s: Search, operator: Operator) -> Theorem:
    """The number of terms, or 1."""
    return operator.of_one(s) if operator.kind == "mean" else s.instance(s.instance(lemmas.count(), *operator.parts))


@law("sum", "apply", standard=92)
def constant(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    operator, _k, body = opened(s, atom)
    return of_one(s, operator) if body == ONE else None


@law("sum", standard=91)
def index_sum(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    operator, k, body = opened(s, atom)
    return s.instance(s.instance(lemmas.gauss(), *operator.parts)) if body == k else None


def _rank(s: Search, atom: Term) -> tuple[int, list[int], str]:
    """The highest atom of an equation is written in terms of the others."""
    order = s.inside(INDEX)[::-1]
    return size(atom), [order.index(x) if x in order else -1 for x in applied(atom)[1]], repr(atom)


def _solved(s: Search, equation: Theorem, atom: Term) -> Theorem | None:
    difference, number = gap(equation.formula), normaliser(()).atom(atom)
    atoms, left = atoms_of(ring_normalize(difference)), equation.formula.args[0]
    linear = coefficients(difference, atom) if number in atoms else None
    if not linear or len(linear) != 2 or linear[1].op != "number" or atom in parts_of(linear[0]):
        return None
    alike = [x for x in atoms.values() if applied(x)[0] == applied(left)[0]]
    rivals = alike if left.op == "apply" and not is_mean_of(left) and alike else atoms.values()
    if max(rivals, key=lambda x: _rank(s, x)) != atoms[number]:
        return None
    weight = as_term(-1) / linear[1].data
    return s.conclude(Eq(atom, ring_normalize(weight * linear[0])), (weight, [equation]))


def equations_about(s: Search, atom: Term) -> list[Theorem]:
    """The general equations, over indices and outcomes, that have no unknown but those of the atom on one side."""

    def is_about(formula: Term) -> bool:
        sorts, conclusion = shape_of(formula)
        unknowns = [{x for x in side.free if not isinstance(x.sort, str)} for side in conclusion.args]
        return conclusion.op == "eq" and set(sorts) <= {INT, REAL} and any(x and x <= atom.free for x in unknowns)

    return [fact for fact in general_facts(s) if is_about(fact.formula)]


def _kind(atom: Term) -> str:
    return "sum" if atom.op == "sum" else "mean" if is_mean_of(atom) else "entry"


def _kinds(equation: Term) -> set[str]:
    return set(map(_kind, targets(equation)))


@law("sum", "apply", standard=60)
def by_conditions(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    """By such as A(i, j) = A(j, i), y(i) = 2 x(i) and E[X(i)] = 0."""
    if s.inside(PLAINLY) and (_kind(atom) != "entry" or applied(atom)[0] in s.inside(PLAINLY)):
        return None
    plainly = s.entering(PLAINLY, applied(atom)[0])
    for fact in (fact for fact in equations_about(s, atom) if _kind(atom) in _kinds(shape_of(fact.formula)[1])):
        for equation in instances_at(s, fact, indices_in(atom)):
            if found := _solved(s, standard_fact(plainly, equation), atom):
                return s.because("by the conditions", found)
    return None
