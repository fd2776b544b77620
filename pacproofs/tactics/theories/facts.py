"""What is worth knowing of the sums and means in sight: signs, Cauchy-Schwarz, and instances of the conditions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice, product

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import COMPARISONS, Abs, Eq, Le
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Sort, Term, accepts
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import Stuck, parts
from pacproofs.tactics.search.state import Search, all_of, attempt
from pacproofs.tactics.theories import lemmas, quadratic_forms
from pacproofs.tactics.theories.normal_form import (
    applications,
    general_facts,
    indices_in,
    instance_of,
    instances_at,
    shape_of,
)
from pacproofs.tactics.theories.operators import ONE, Operator, function_of, operator_of
from pacproofs.terms.forms import ZERO, atoms_of, distinct, linear_in, name_of, parts_of, variables_of
from pacproofs.terms.theories import extrema, means, norms, vectors
from pacproofs.terms.traversal import subterms

MOST_PAIRS, MOST_POINTS = 6, 4


def operators_in(*terms: Term) -> dict[Operator, list[Term]]:
    found: dict[Operator, list[Term]] = {}
    for atom in parts_of(*terms):
        if operator := operator_of(atom):
            found.setdefault(operator, []).append(atom)
    return found


def is_subgaussian(formula: Term) -> bool:
    return any(part.label and part.label[0] is means.is_subgaussian for part in subterms(formula))


def _rates(formula: Term, terms: Sequence[Term]) -> Iterator[Term]:
    """The c of each E[exp(c X + ...)] in sight, for the random variables of the formula."""
    for mean in filter(means.is_mean_of, parts_of(*terms)):
        exponents = (part.args[0] for part in parts_of(function_of(mean).at(means.OUTCOME)) if part.op == "exp")
        for exponent, atom in ((x, atom) for x in exponents for atom in atoms_of(x).values()):
            linear = linear_in(exponent, atom) if means.OUTCOME in atom.free and atom.free & formula.free else None
            yield from linear[1:] if linear and means.OUTCOME not in linear[1].free else ()


def _points(formula: Term, terms: Sequence[Term]) -> Callable[[Sort], list[Term]]:
    """Where a property of a function, or of a matrix, may be of use."""
    taken = [x for term in terms for head, arguments in applications(term) if head in formula.free for x in arguments]
    is_of_functions = any(accepts(SEQUENCE, x.sort) for _, arguments in applications(formula) for x in arguments)
    if not is_of_functions:  # a quadratic form, at the vectors that a matrix is applied to
        products = quadratic_forms.products_in(terms)
        taken += (columns := list(dict.fromkeys(given[2] for given in products)))
        own = [column for column in columns if not any(map(extrema.is_best, column.free))]
        taken += [combine(*own) for combine in (vectors.minus, vectors.plus) if len(own) == 2]
        taken += (images := [vectors.matrix_column(*each) for each in products if not each[1].free <= formula.free])
        taken += [vectors.minus(column, image) for column in columns for image in images]
        taken += [] if products else map(vectors.unit, indices_in(*terms)(INT))
    elif len({x for x in taken if x.sort != INT and not x.loose}) < 2:  # A property needs two.
        named = (x for x in variables_of(*terms) if x.sort == vectors.VECTOR and not name_of(x).endswith("_"))
        taken += [x for x in named if x not in formula.free][:3]
    closed, indices = [x for x in dict.fromkeys(taken) if not x.loose], indices_in(*terms)
    has_outcomes = bool(means.outcome_places(formula))

    def candidates(sort: Sort) -> list[Term]:
        if sort == REAL and is_subgaussian(formula):
            return distinct(_rates(formula, terms))
        if sort == INT or (sort == REAL and has_outcomes):
            return indices(sort) or [ONE] * (sort == INT and any(x.sort == extrema.EXTREMUM for x in formula.free))
        return [x for x in closed if accepts(sort, x.sort)][: MOST_POINTS * (1 if is_of_functions else 2)]

    return candidates


def instances(s: Search, terms: Sequence[Term]) -> Iterator[Theorem]:
    """The general conditions, at the subscripts, outcomes and points that the terms have."""
    free = frozenset().union(*(term.free for term in terms))
    for fact in general_facts(s):
        sorts, conclusion = shape_of(fact.formula)
        is_law = any(isinstance(sort, Arrow) and sort != SEQUENCE for sort in sorts)
        is_law |= sorts == (SEQUENCE, REAL)  # the least bound of a maximum
        is_law |= any(f.label and f.label[0] is norms.is_norm and fact.formula in f.args[1:] for f in s.facts)
        if not is_law and conclusion.op in COMPARISONS and not free.isdisjoint(fact.formula.free):
            yield from instances_at(s, fact, _points(fact.formula, terms))


def _evident_sign(s: Search, body: Term, is_strict: bool = False) -> Theorem:
    s = s.scope(*instances(s, [body]))
    s = s.scope(*signs(s, [body]))
    for part in (part for part in parts_of(body) if part.op == "indicator"):
        s.add(s.instance(lemmas.indicator_range(), part.args[0]))
    if (found := s.try_fast(body > ZERO if is_strict else body >= ZERO)) is None:
        raise Stuck(body >= ZERO)
    return found


def _sign(s: Search, atom: Term) -> Theorem:
    operator = operator_of(atom)
    assert operator
    k = operator.variable(s, atom)
    sign = _evident_sign(operator.within(s, k), function_of(atom).at(k))
    return s.because("as no term is negative", operator.positive(s, k, sign))


def signs(s: Search, terms: Sequence[Term]) -> Iterator[Theorem]:
    atoms = (atom for atoms in operators_in(*terms).values() for atom in atoms)
    return filter(None, (s.once(_sign, atom) for atom in (*atoms, *quadratic_forms.squares_in(s, terms))))


def _strict_sign(s: Search, total: Term) -> Theorem:
    operator = Operator("sum", total.args[1:])
    k = operator.variable(s, total)
    each = operator.everywhere(s, k, lambda inner: _evident_sign(inner, total.args[0].at(k), True))
    return s.instance("fact.sum-positive", *total.args, by=[each])


def strict_signs(s: Search, goal: Term) -> Iterator[Theorem]:
    return filter(None, (s.once(_strict_sign, atom) for atom in parts_of(goal) if atom.op == "sum"))


def unit_squares(s: Search, known: Sequence[Theorem]) -> Iterator[Theorem | None]:
    """Those of the integers that are 1 or -1, as labels are."""
    apart = (t.formula.args[0] for t in known if t.formula.op == "ne" and t.formula.args[0].sort == INT)
    return (attempt(instance_of, s.scope(*known), lemmas.unit_square(), [x]) for x in apart)


def lifted(s: Search, operator: Operator, k: Term, fact: Theorem) -> Theorem:
    """An inequality that holds `within` the operator, summed or averaged."""
    inner = operator.within(s, k)
    return operator.positive(s, k, inner.conclude(Le(ZERO, gap(fact.formula)), fact))


def for_two(s: Search, operator: Operator, k: Term, u: Term, v: Term) -> list[Theorem]:
    """Two signs, three forms of Cauchy-Schwarz, and two triangle inequalities."""
    t = s.fresh("t", REAL, u, v)
    pieces = [(ONE, u * u), (-2 * t, u * v), (t**2, v * v)]
    a, c, b = (operator.of(k, body) for _, body in pieces)
    whole, inner = operator.combined(s, k, pieces), operator.within(s, k)

    def square(x: Term, body: Term) -> Theorem:
        return operator.positive(s, k, inner.conclude(body >= ZERO, inner.specialized("square", x)))

    never = s.conclude(
        a - 2 * c * t + b * t**2 >= 0, square(u - t * v, function_of(whole.formula.args[0]).at(k)), whole
    )
    known = [square(u, u * u), square(v, v * v), rules.generalize(t, never)]
    found = parts(s.instance(lemmas.discriminant(), a, b, c, by=known))
    reasons = 3 * ["by the Cauchy-Schwarz inequality"] + 2 * ["by the triangle inequality"]
    return [*known[:2], *map(s.because, reasons, found)]


def _roots(k: Term, body: Term) -> list[Term]:
    """Two factors of a body."""
    if body.op == "mul" and all(k in part.free for part in body.args):
        return list(body.args)
    if body.op == "pow" and body.args[1].op == "number" and body.args[1].data == 2:
        return [body.args[0]] * 2
    if body.op == "abs" and body.args[0].op == "mul":
        return [Abs(part) for part in body.args[0].args]
    return [body, ONE]


def cauchy_schwarz(s: Search, terms: Sequence[Term]) -> Iterator[list[Theorem]]:
    """For the factors of each product in sight, and then for each two squares."""
    yield from all_of(quadratic_forms.cauchy_schwarz(s, terms, partial(_sign, s)))
    for operator, atoms in operators_in(*terms).items():
        k = operator.variable(s, *atoms)
        pairs = [_roots(k, function_of(atom).at(k)) for atom in atoms]
        squares = distinct(u for u, v in pairs if u == v)
        products = sorted(([u, v] for u, v in pairs if u != v), key=lambda pair: pair[1] == ONE)
        chosen = [*(pair for pair in products if pair[1] != ONE), *combinations(squares, 2)]
        chosen += [pair for pair in products if pair[1] == ONE]
        for u, v in islice(dict.fromkeys(map(tuple, chosen)), MOST_PAIRS):
            yield attempt(for_two, s, operator, k, u, v) or []


def _against_the_whole(s: Search, k: Term, bodies: Sequence[Term], terms: Sequence[Term]) -> Iterator[Theorem]:
    """<w, v_k> <= |w| |v_k|, for each norm |v_k| in a body and each |w| outside. The norm of a sum is such a w."""

    def squares(*within: Term) -> Iterator[Term]:
        return (part.args[0] for part in parts_of(*within) if part.op == "sqrt" and part.args[0].op == "sum")

    for moving, fixed in product([each for each in squares(*bodies) if k in each.free], squares(*terms)):
        if moving.args[1:] == fixed.args[1:]:
            over = Operator("sum", moving.args[1:])
            j = over.variable(s, moving, fixed)
            yield for_two(s, over, j, *(_roots(j, each.args[0].at(j))[0] for each in (fixed, moving)))[3]


def _at_each(s: Search, k: Term, terms: Sequence[Term]) -> list[Theorem]:
    return [t for t in instances(s, terms) if t.formula.op in ("le", "lt") and k in t.formula.free]


def sums_of_conditions(s: Search, terms: Sequence[Term]) -> Iterator[Theorem | None]:
    for operator, atoms in operators_in(*terms).items():
        k = operator.variable(s, *atoms)
        known = _at_each(operator.within(s, k), k, [function_of(atom).at(k) for atom in atoms])
        yield from (attempt(lifted, s, operator, k, fact) for fact in known)


def is_value_of_a_function(term: Term) -> bool:
    """As f(x) is, and no entry or mean."""
    is_applied = term.op == "apply" and not means.is_mean_of(term)
    return is_applied and term.args[1].sort != INT and not means.is_outcome(term.args[1])


def _weights(k: Term, bodies: Sequence[Term]) -> list[Term]:
    """The w_k of each w_k f(x_k), which Jensen's inequality needs."""
    pairs = (body.args for body in bodies if body.op == "mul" and is_value_of_a_function(body.args[1]))
    return distinct(weight for weight, _ in pairs if k in weight.free)[:1]


def bounds(s: Search, terms: Sequence[Term]) -> Iterator[Theorem | None]:
    """The sums or means of the conditions on each term, and of their products. 0 <= X <= 1 gives E[X^2] <= E[X]."""
    for operator, atoms in operators_in(*terms).items():
        k = operator.variable(s, *atoms)
        inner, bodies = operator.within(s, k), [function_of(atom).at(k) for atom in atoms]
        known = _at_each(inner, k, [*bodies, *terms])
        for body in (body for body in bodies if body.op == "abs"):
            known += [inner.prove(x <= body) for x in (body.args[0], -body.args[0])]
            total = operator.of(k, body)
            if operator.kind == "sum" and (one := attempt(term_of, inner, total, k)):
                sign = inner.prove(body >= 0)
                both = inner.conclude(body * body <= total * body, (1, [one, sign]))
                known.append(
                    inner.prove(
                        body.args[0] * body.args[0] <= total * body,
                        both,
                        inner.prove(Eq(body * body, body.args[0] * body.args[0])),
                    )
                )
        yield from (
            attempt(lifted, s, operator, k, fact) for fact in all_of(_against_the_whole(inner, k, bodies, terms))
        )
        signs = filter(None, (attempt(_evident_sign, inner, weight) for weight in _weights(k, bodies)))
        about = [t for t in known if any(map(is_value_of_a_function, parts_of(t.formula)))]
        weighted = [inner.conclude(gap(w.formula) * gap(t.formula) >= 0, (1, [w, t])) for w, t in product(signs, about)]
        yield from (attempt(lifted, s, operator, k, fact) for fact in weighted)
        pairs = [(a, b) for a, b in combinations(known[:MOST_POINTS], 2) if a.formula.free & b.formula.free - {k}]
        known += [inner.conclude(gap(a.formula) * gap(b.formula) >= 0, (1, [a, b])) for a, b in pairs]
        yield from (attempt(lifted, s, operator, k, fact) for fact in known)


def term_of(s: Search, total: Term, j: Term) -> Theorem:
    """One term is at most the sum, if none is negative."""
    operator = Operator("sum", total.args[1:])
    k = operator.variable(s, total, j)
    each = operator.everywhere(s, k, lambda inner: _evident_sign(inner, total.args[0].at(k)))
    return s.keep(s.instance(lemmas.one_term(), total.args[0], *operator.parts, j, by=[each]))


def single_terms(s: Search, terms: Sequence[Term]) -> Iterator[Theorem | None]:
    sums = [atom for atom in parts_of(*terms) if atom.op == "sum"]
    return (attempt(term_of, s, atom, j) for atom in sums for j in indices_in(*terms)(INT)[:MOST_POINTS])
