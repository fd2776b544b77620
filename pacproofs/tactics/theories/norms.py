"""The triangle inequality and homogeneity, along the way that each vector in a norm is written."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Abs, Eq, Sum, Variable, variables
from pacproofs.kernel.terms import INT, Term, accepts, as_term
from pacproofs.tactics.search.registry import COMPARISON, DECIDE, ORDER, rule
from pacproofs.tactics.search.rules.sums.sequences import abstracted
from pacproofs.tactics.search.state import Search, all_of, attempt
from pacproofs.tactics.theories import facts
from pacproofs.tactics.theories.normal_form import instance_of
from pacproofs.tactics.theories.operators import Operator
from pacproofs.tactics.theories.reduction import in_numbers, linearly, stated
from pacproofs.terms.forms import constant_of, heads_in, parts_of, replace
from pacproofs.terms.theories import norms, vectors

MOST_VECTORS, MOST_DISTANCES = 8, 3
NORMS, HOLDER = "norms", "Hölder"


class _Norm(NamedTuple):
    of: Callable[[Term], Term]
    laws: tuple[Term, ...] = ()  # those that define it, if it is any norm

    def law(self, s: Search, name: str, formula: Term, *values: Term) -> Theorem:
        if not self.laws:
            return s.solve(formula)
        found = instance_of(s, s.facts[self.laws[list(norms.LAWS).index(name)]], values)
        if name != "times" or (factor := constant_of(values[0])) is None:
            return found
        size = s.prove(Eq(Abs(values[0]), abs(factor)))
        return rules.restate(replace(found.formula, {Abs(values[0]): as_term(abs(factor))}), found, size)


def _in_sight(s: Search, goal: Term) -> Iterator[tuple[_Norm, Term]]:
    known = {f.label[1][1]: f.args for f in s.facts if f.label and f.label[0] is norms.is_norm}
    for part in parts_of(goal):
        if part.label and part.label[0] is vectors.norm_2:
            yield _Norm(lambda x, size=part.label[1][0]: vectors.norm_2(size, x)), part.label[1][1]  # type: ignore[misc]
        elif part.op == "apply" and part.args[0] in known:
            yield _Norm(part.args[0], known[part.args[0]]), part.args[1]


def _taken_apart(s: Search, norm: _Norm, vector: Term) -> Iterator[Theorem]:
    N, (definition, given) = norm.of, vector.label or (None, ())
    if definition in (vectors.over, vectors.negative):
        given = (1 / given[1] if given[1:] else as_term(-1)), given[0]
    if definition in (vectors.times, vectors.over, vectors.negative):
        yield norm.law(s, "times", Eq(N(vector), Abs(given[0]) * N(given[1])), *given)
        yield from _taken_apart(s, norm, given[1])
    elif definition in (vectors.plus, vectors.minus):
        second = given[1] if definition is vectors.plus else vectors.negative(given[1])
        if not norm.laws:
            over = Operator("sum", N(vector).args[0].args[1:])
            k = over.variable(s, vector)
            known = facts.for_two(s, over, k, given[0](k), given[1](k))
            yield linearly(s, N(vector) <= N(given[0]) + N(given[1]), known)
        else:
            yield norm.law(s, "plus", vector, given[0], second)
        for part in (given[0], second if norm.laws else given[1]):
            yield from _taken_apart(s, norm, part)
    elif definition is vectors.total and not norm.laws:
        over = Operator("sum", given[1:])
        k = over.variable(s, vector)
        size, F, (n, a, b) = N(vector).args[0].args[2], Variable("F", vectors.MATRIX), variables("n a b", INT)
        law = vectors.norm_2(n, vectors.total(F, a, b)) <= Sum(vectors.norm_2(n, F(k)), k, a, b)
        if accepts(F.sort, given[0].sort):  # It is quicker to prove with no conditions around.
            yield s.instance(s.lemma([F, n, a, b], [], law), given[0], size, *given[1:])
        else:
            yield s.solve(N(vector) <= over.of(k, N(given[0].at(k))))


def _between(s: Search, norm: _Norm, found: list[Term]) -> Iterator[Theorem]:
    """Each of a few vectors is another, and the difference between the two."""
    for a, b in permutations(found, 2) if norm.laws and len(found) <= MOST_DISTANCES else ():
        yield norm.law(s, "plus", a, b, vectors.minus(a, b))
        yield norm.law(s, "times", a, as_term(-1), vectors.minus(a, b))


def _holder(s: Search, terms: Sequence[Term]) -> Iterator[Theorem]:
    labels = [part.label for part in parts_of(*terms) if part.label]
    largest = [vectors.norm_inf(*given) for definition, given in labels if definition is vectors.norm_inf]
    for size, *pair in (given for d, given in labels if d in (vectors.inner, vectors.row_column)):
        for (u, v), most in product(permutations(pair), largest):
            if most == vectors.norm_inf(most.args[0], v):
                bound = most * vectors.norm_1(size, u)
                yield from (s.solve(sign * vectors.inner(size, *pair) <= bound) for sign in (1, -1))
                yield from (s.solve(each >= 0) for each in bound.args)


def _has_largest_entry(s: Search, goal: Term) -> bool:
    terms = (goal, *(t.formula for t in stated(s)))
    return not s.inside(HOLDER) and {"norm_inf", "norm_1"} <= frozenset().union(*map(heads_in, terms))


@rule(DECIDE, 195, ORDER, guard=_has_largest_entry, share=1, family="Hölder's inequality")
def by_holder(s: Search, goal: Term) -> Theorem | None:
    known = list(all_of(_holder(s := s.entering(HOLDER, goal), [goal, *(t.formula for t in stated(s))])))
    return in_numbers(s, goal, known) if known else None


def _is_compound(s: Search, goal: Term) -> bool:
    return not s.inside(NORMS) and any(norm.laws or vector.label for norm, vector in _in_sight(s, goal))


@rule(DECIDE, 199, COMPARISON, guard=_is_compound, share=1, family="the triangle inequality")
def by_norms(s: Search, goal: Term) -> Theorem | None:
    s, found = s.entering(NORMS, goal), list(_in_sight(s, goal))[:MOST_VECTORS]
    known = [fact for norm, vector in found for fact in all_of(_taken_apart(s, norm, vector))]
    terms = [goal, *(fact.formula for fact in known)]
    if any(norm.laws for norm, _ in found):
        for norm in dict.fromkeys(norm for norm, _ in found):
            known += all_of(_between(s, norm, [vector for other, vector in found if other == norm]))
        signs = (attempt(norm.law, s, "sign", x, x) for term in terms for norm, x in _in_sight(s, term) if norm.laws)
        return in_numbers(s, goal, [*known, *signs, *facts.instances(s, [goal])])
    known += [*facts.instances(s, terms), *filter(None, all_of(facts.sums_of_conditions(s, terms)))]
    sums = attempt(abstracted, s, goal, [*known, *stated(s), *facts.signs(s, terms)])
    return sums or in_numbers(s, goal, known)
