"""Inverses and determinants."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, Ne, Variable, variables
from pacproofs.kernel.terms import INT, Term, bind
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import generalized
from pacproofs.tactics.search import registry
from pacproofs.tactics.search.registry import DECIDE, law, rule
from pacproofs.tactics.search.solver import Solver
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.tactics.theories.normal_form import PLAINLY, converted, instance_of, labelled
from pacproofs.tactics.theories.operators import ONE, Operator, chained
from pacproofs.terms.forms import ZERO
from pacproofs.terms.theories import vectors

_LAWS = {vectors.transpose: 1, vectors.matrix_times: 2, vectors.matrix_matrix: 3}  # their places in is_determinant


def _expanded(s: Search, equation: Term) -> Theorem:
    plain, laws = converted(s, equation)
    return s.keep(rules.restate(equation, s.conclude(plain), *laws))


def _cancelled(s: Search, goal: Term, i: Term, laws: Term) -> Theorem:
    """A column e is 0 if M e is, since e = C M e."""
    assert laws.label
    size, M, C = laws.label[1]
    e, over = bind(i, gap(goal)), Operator("sum", (ONE, size))
    k = over.variable(s, goal)
    j = over.variable(s, goal, k)
    image, inner = over.of(j, M(k, j) * e(j)), over.within(s, k)
    nothing = inner.conclude(Eq(C(i, k) * image, 0 * ONE), (C(i, k), [_expanded(inner, Eq(image, ZERO))]))
    first = chained(s, over.congruence(s, k, nothing), over.scaled(s, k, 0, ONE))
    outer = over.within(s, j)
    unit = instance_of(outer, s.facts[laws.args[1]], [i, j])
    second = over.congruence(
        s, j, outer.conclude(Eq(unit.formula.args[0] * e(j), unit.formula.args[1] * e(j)), (e(j), [unit]))
    )
    regrouped = _expanded(s.entering(PLAINLY, goal), Eq(second.formula.args[0], first.formula.args[0]))
    sifted = _expanded(s.entering(PLAINLY, goal), Eq(e(i), second.formula.args[1]))
    return s.conclude(goal, (-1, [sifted]), second, (-1, [regrouped]), (-1, [first]))


@rule(DECIDE, 199, ("eq",), guard=lambda s, _: any(labelled(s, vectors.are_inverse)), share=1, once=True)
def by_multiplying(s: Search, goal: Term) -> Theorem | None:
    """An equation with an inverse on one side, from the same equation times the matrix."""
    entries = [
        side.label[1] for side in goal.args if side.label and side.label[0] in (vectors.element, vectors.component)
    ]
    for laws, (_size, _matrix, inverse) in reversed(list(labelled(s, vectors.are_inverse))):
        is_about = entries and entries[0][1].op == "variable" and inverse in goal.free
        if is_about and (found := attempt(_cancelled, s, goal, entries[0][1], laws)):
            return s.because("by multiplying both sides", found)
    return None


def _at_each_entry(s: Search, size: Term, beside: Term, prove: Callable[[Search, Term, Term], Theorem]) -> Theorem:
    i = s.fresh("i", INT, size, beside)
    j, over = s.fresh("j", INT, size, beside, i), Operator("sum", (ONE, size))
    inner = s.supposing(limits := And(*over.limits(i), *over.limits(j)))
    inner.variables |= {i, j}
    return generalized([i, j], rules.discharge(limits, prove(inner, i, j)))


@cache
def _inverse_is_symmetric() -> Theorem:
    """For n, A and B."""
    n, (A, B) = Variable("n", INT), variables("A B", vectors.MATRIX)
    laws, s = vectors.are_inverse(n, A, B), Solver()
    s.registry, s.variables = registry.load(f"{__package__}"), frozenset((n, A, B))

    def entry(inner: Search, i: Term, j: Term) -> Theorem:
        return _cancelled(inner, Eq(B(i, j), B(j, i)), i, laws)

    return s.general([n, A, B], [laws, vectors.is_symmetric(n, A)], lambda t: _at_each_entry(t, n, laws, entry))


def _symmetric_inverse(s: Search, size: Term, matrix: Term, inverse: Term) -> Theorem:
    each = _at_each_entry(s, size, matrix, lambda t, i, j: _expanded(t, Eq(matrix(i, j), matrix(j, i))))
    found = s.instance(_inverse_is_symmetric(), size, matrix, inverse, by=[each])
    return s.because("as the inverse of a symmetric matrix is symmetric", found)


def _reciprocals(s: Search, laws: Sequence[Term], size: Term, matrix: Term, inverse: Term) -> Theorem:
    """The determinants of a matrix and of its inverse multiply to 1."""
    product = instance_of(s, s.facts[laws[3]], [matrix, inverse])
    same = instance_of(s, s.facts[laws[4]], [vectors.matrix_matrix(size, matrix, inverse), vectors.identity(size)])
    return s.keep(s.conclude(Eq(product.formula.args[1], 1), (-1, [product]), same, s.facts[laws[0]]))


def about_inverses(s: Search) -> Iterator[Theorem | None]:
    for _, given in labelled(s, vectors.are_inverse):
        yield attempt(_symmetric_inverse, s, *given)
        determinants = labelled(s, vectors.is_determinant) if given[2].label else ()  # of an orthogonal matrix
        yield from (attempt(_reciprocals, s, formula.args, *given) for formula, _ in determinants)


@law("apply", standard=96)
def determinant(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    head, matrix = atom.args
    laws = next((formula.args for formula, given in labelled(s, vectors.is_determinant) if given[0] == head), None)
    if laws is None or not matrix.label:
        return None
    definition, given = matrix.label
    if definition is vectors.identity:
        return s.facts[laws[0]]
    if definition in _LAWS:
        return instance_of(s, s.facts[laws[_LAWS[definition]]], given[definition is vectors.matrix_matrix :])
    inverses = (
        f
        for f, (_, *pair) in labelled(s, vectors.are_inverse)
        if definition is vectors.inverse and tuple(pair) == given
    )
    for both in inverses:
        one, (a, b) = (
            _reciprocals(s, laws, both.label[1][0] if both.label else ZERO, given[0], matrix),
            variables("a b"),
        )
        other = one.formula.args[0].args[0]
        apart = s.instance(s.lemma([a, b], [Eq(a * b, 1)], Ne(a, 0)), *one.formula.args[0].args, by=[one])
        return s.scope(apart).conclude(Eq(atom, 1 / other), (1 / other, [one]))
    return None
