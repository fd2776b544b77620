"""What the theories prove once in a process, mostly by induction on the length of a sum."""

from collections.abc import Callable, Sequence
from functools import cache

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    FALSE,
    And,
    Defined,
    Eq,
    ForAll,
    Implies,
    Indicator,
    Ne,
    Not,
    Product,
    Sum,
    Variable,
    sqrt,
    variables,
)
from pacproofs.kernel.terms import BOOL, FUNCTION, INT, SEQUENCE, Arrow, Term, as_term, bind
from pacproofs.tactics.context import flip, parts
from pacproofs.tactics.order import by_trichotomy, excluded_middle
from pacproofs.tactics.search import registry
from pacproofs.tactics.search.simp import from_squares
from pacproofs.tactics.search.solver import Solver
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.theories.operators import ONE, Operator, chained
from pacproofs.terms.theories import means

_a, _b, _c, _d, _i, _j, _n = variables("a b c d i j n", INT)
_u = Variable("u", SEQUENCE)
_SUM = Operator("sum", (_a, _b))


def _lemma(bound: Sequence[Term], premises: Sequence[Term], prove: Callable[[Search], Theorem]) -> Theorem:
    s = Solver()
    s.registry, s.variables = registry.load(f"{__package__}.existence"), frozenset(bound)
    return s.general(bound, premises, prove)


def indicator_value(s: Search, event: Term, decided: Theorem) -> Theorem:
    """1 if the theorem is the event, and 0 if it is `Not` of it."""
    value = Eq(Indicator(event), int(decided.formula == event))
    return s.keep(rules.propositional(value, s.specialized("indicator", event), decided))


@cache
def indicator_range() -> Theorem:
    event = Variable("P", BOOL)
    goal = And(Indicator(event) >= 0, Indicator(event) <= 1)

    def prove(s: Search) -> Theorem:
        values = ((f, indicator_value(s, event, rules.assume(f))) for f in (event, Not(event)))
        return rules.propositional(goal, *(rules.discharge(f, s.supposing(f).prove(goal, t)) for f, t in values))

    return _lemma([event], [], prove)


@cache
def unit_square() -> Theorem:
    """For an integer that is 1 or -1."""

    def prove(s: Search) -> Theorem:
        def case(sign: Theorem) -> Theorem:
            t = s.supposing(sign.formula)
            if sign.formula.op == "eq":
                return t.prove(FALSE, sign)
            root = 1 if sign.formula.args[1] == _n else -1
            return t.conclude(Eq(_n**2, 1), (_n + root, [t.prove(Eq(_n, root))]))

        return by_trichotomy(s, Eq(_n**2, 1), _n, as_term(0), case)

    return _lemma([_n], [-1 <= _n, _n <= 1, Ne(_n, 0)], prove)


def _up_to_b(
    s: Search, claim: Callable[[Term], Term], empty: Callable[[Search, Term], Theorem], step: Callable[..., Theorem]
) -> Theorem:
    """claim(b), from claim(n) for each n < a, and from the `step` to claim(n + 1) for each n from a - 1 to b - 1."""

    def guarded(n: Term) -> Term:
        return Implies(n <= _b, claim(n))

    limit = _a - 1 <= _n
    inner = s.supposing(limit, guarded(_n), _n + 1 <= _b)
    so_far = inner.keep(rules.modus_ponens(inner.facts[guarded(_n)], inner.prove(_n <= _b)))
    following = step(inner, so_far)
    for assumption in (_n + 1 <= _b, guarded(_n), limit):
        following = rules.discharge(assumption, following)
    base = rules.discharge(_a - 1 <= _b, empty(s, _a - 1))
    every = rules.induction(_n, _a - 1, guarded(_n), base, rules.generalize(_n, following))
    return s.split(claim(_b), _a <= _b, 0, lambda t, _: t.instance(t.instance(every, _b)), lambda t, _: empty(t, _b))


def _last(s: Search, body: Term, index: Term = _i) -> Theorem:
    """The sum from a to n + 1, as that to n and one more term."""
    law = s.instance("sum_last", bind(index, body), _a, _n + 1)
    return s.keep(rules.restate(Eq(law.formula.args[0], Sum(body, index, _a, _n) + bind(index, body).at(_n + 1)), law))


def _empty(s: Search, body: Term, n: Term, index: Term = _i) -> Theorem:
    return s.keep(s.instance("sum_empty", bind(index, body), _a, n))


def _closed_form(body: Term, factor: Callable[[Term], Term]) -> Theorem:
    """For a and b: the sum from a to b is the number of its terms, times the factor."""

    def claim(n: Term) -> Term:
        return Implies(_a <= n + 1, Eq(Sum(body, _i, _a, n), (n - _a + 1) * factor(n)))

    def empty(s: Search, n: Term) -> Theorem:
        inner = s.supposing(_a <= n + 1)
        none = -factor(n), [inner.prove(Eq(n - _a + 1, 0))]
        return rules.discharge(_a <= n + 1, inner.conclude(claim(n).args[1], _empty(inner, body, n), none))

    def step(s: Search, so_far: Theorem) -> Theorem:
        longer = s.conclude(claim(_n + 1).args[1], _last(s, body), s.instance(so_far))
        return rules.discharge(claim(_n + 1).args[0], longer)

    return _lemma([_a, _b], [], lambda s: _up_to_b(s, claim, empty, step))


@cache
def count() -> Theorem:
    return _closed_form(ONE, lambda _: ONE)


@cache
def gauss() -> Theorem:
    return _closed_form(_i, lambda n: (_a + n) / 2)


@cache
def shift() -> Theorem:
    """For u, a and b: the sum of u(i + 1) from a to b, by that of u(i)."""

    def claim(n: Term) -> Term:
        return Implies(_a <= n + 1, Eq(Sum(_u(_i + 1), _i, _a, n), Sum(_u(_i), _i, _a, n) + _u(n + 1) - _u(_a)))

    def empty(s: Search, n: Term) -> Theorem:
        inner, goal = s.supposing(_a <= n + 1), claim(n).args[1]
        ends = rules.restate(Eq(_u(n + 1), _u(_a)), inner.conclude(Eq(_u(_a), _u(_a))), inner.prove(Eq(n + 1, _a)))
        known = _empty(inner, _u(_i + 1), n), flip(_empty(inner, _u(_i), n)), flip(inner.keep(ends))
        return rules.discharge(_a <= n + 1, inner.conclude(goal, *known))

    def step(s: Search, so_far: Theorem) -> Theorem:
        known = _last(s, _u(_i + 1)), flip(_last(s, _u(_i))), s.instance(so_far)
        return rules.discharge(claim(_n + 1).args[0], s.conclude(claim(_n + 1).args[1], *known))

    premises = [ForAll([_i], [], Defined(_u(_i)))]
    return _lemma([_u, _a, _b], premises, lambda s: _up_to_b(s, claim, empty, step))


@cache
def sifting() -> Theorem:
    """For u, a, b and j: the sum of 1[i = j] u(i) is u(j)."""
    body = Indicator(Eq(_i, _j)) * _u(_i)

    def claim(n: Term) -> Term:
        total = Sum(body, _i, _a, n)
        return And(Implies(n < _j, Eq(total, 0)), Implies(_j <= n, Eq(total, _u(_j))))

    def empty(s: Search, n: Term) -> Theorem:
        return s.prove(claim(n), _empty(s, body, n))

    def step(s: Search, so_far: Theorem) -> Theorem:
        last, event, (before, after) = _last(s, body), Eq(_n + 1, _j), parts(so_far)

        def case(t: Search, formula: Term) -> Theorem:
            if formula.op == "eq":
                entry = t.keep(rules.restate(Eq(_u(_n + 1), _u(_j)), t.conclude(Eq(_u(_j), _u(_j))), t.facts[event]))
                known = [indicator_value(t, event, t.facts[event]), entry, t.instance(before)]
            else:
                denial = t.prove(Not(event))
                known = [indicator_value(t, event, denial), t.instance(before if formula.args[1] == _j else after)]
            value = _u(_j) if formula.op == "eq" or formula.args[0] == _j else 0
            whole = t.keep(
                rules.certificate(Eq(last.formula.args[0], value), [(1, [last])], known, t.values(last.formula, _u(_j)))
            )
            return t.prove(claim(_n + 1), whole)

        cases = s.specialized("trichotomy", _n + 1, _j)
        branches = [rules.discharge(f, case(s.supposing(f), f)) for f in cases.formula.args]
        return rules.propositional(claim(_n + 1), cases, *branches)

    premises = [_a <= _j, _j <= _b, _SUM.each(_i, Defined(_u(_i)))]
    return _lemma([_u, _a, _b, _j], premises, lambda s: s.instance(parts(_up_to_b(s, claim, empty, step))[1]))


@cache
def one_term() -> Theorem:
    """For u, a, b and j: where no term is negative, none exceeds the sum."""
    each = _SUM.each(_i, _u(_i) >= 0)

    def prove(s: Search) -> Theorem:
        s = s.scope(_SUM.everywhere(s, _i, lambda t: t.prove(Defined(_u(_i)), t.instance(s.facts[each], _i))))
        event, inner = Eq(_i, _j), _SUM.within(s, _i)
        sign = inner.add(inner.instance(s.facts[each], _i))
        goal = Indicator(event) * _u(_i) <= _u(_i)
        branches = [
            rules.discharge(f, inner.supposing(f).prove(goal, indicator_value(inner, event, rules.assume(f)), sign))
            for f in (event, Not(event))
        ]
        smaller = _SUM.closed(_i, rules.propositional(goal, *branches))
        compared = s.instance("sum_monotone", *(bind(_i, side) for side in goal.args), _a, _b, by=[smaller])
        sifted = s.instance(sifting(), _u, _a, _b, _j)
        return s.conclude(_u(_j) <= _SUM.of(_i, _u(_i)), compared, (-1, [sifted]))

    return _lemma([_u, _a, _b, _j], [_a <= _j, _j <= _b, each], prove)


@cache
def exchange(kind: str) -> Theorem:
    """For F, a, b and the parts of an operator: that operator commutes with the sum from a to b."""
    is_mean = kind == "mean"
    outer = Operator(kind, (Variable("E", means.MEAN),) if is_mean else (_c, _d))
    k, F = (means.OUTCOME if is_mean else _i), Variable("F", Arrow(INT, FUNCTION if is_mean else SEQUENCE))
    each = outer.of(k, F(_j, k))

    def claim(n: Term) -> Term:
        return Eq(outer.of(k, Sum(F(_j, k), _j, _a, n)), Sum(each, _j, _a, n))

    def empty(s: Search, n: Term) -> Theorem:
        if is_mean:
            s.keep(outer.of_one(s))
        nothing, inner = outer.scaled(s, k, 0, ONE), outer.within(s, k)
        law = _empty(inner, F(_j, k), n, _j)
        same = outer.congruence(s, k, rules.restate(Eq(law.formula.args[0], 0 * ONE), law))
        return s.conclude(claim(n), same, nothing, (-1, [_empty(s, each, n, _j)]))

    def step(s: Search, so_far: Theorem) -> Theorem:
        added = outer.added(s, k, Sum(F(_j, k), _j, _a, _n), F(_n + 1, k))
        same = outer.congruence(s, k, _last(outer.within(s, k), F(_j, k), _j))
        return s.conclude(claim(_n + 1), chained(s, same, added), so_far, flip(_last(s, each, _j)))

    premises = [_SUM.each(_j, outer.each(k, Defined(F(_j, k))))]
    premises += [means.is_mean(*outer.parts), _SUM.each(_j, Defined(each))] if is_mean else []
    return _lemma([F, _a, _b, *outer.parts], premises, lambda s: _up_to_b(s, claim, empty, step))


@cache
def equal_products() -> Theorem:
    """For u, v, a and b: products of equal terms are equal."""
    v = Variable("v", SEQUENCE)
    each = _SUM.each(_i, Eq(_u(_i), v(_i)))

    def claim(n: Term) -> Term:
        return Eq(Product(_u(_i), _i, _a, n), Product(v(_i), _i, _a, n))

    def empty(s: Search, n: Term) -> Theorem:
        first, second = (s.instance("product_empty", bind(_i, f(_i)), _a, n) for f in (_u, v))
        return s.conclude(claim(n), first, flip(second))

    def step(s: Search, so_far: Theorem) -> Theorem:
        first, second = (s.instance("product_last", bind(_i, f(_i)), _a, _n + 1) for f in (_u, v))
        term = s.instance(s.facts[each], _n + 1)
        known = [(_u(_n + 1), [so_far]), (so_far.formula.args[1], [term])]
        return s.conclude(claim(_n + 1), first, flip(second), *known)

    def prove(s: Search) -> Theorem:
        equation = _SUM.within(s, _i).instance(s.facts[each], _i)
        for f in (_u, v):
            s.add(_SUM.closed(_i, rules.side_condition(Defined(f(_i)), equation)))
        return _up_to_b(s, claim, empty, step)

    return _lemma([_u, v, _a, _b], [each], prove)


@cache
def constant_product() -> Theorem:
    """For c, a and b."""
    c = Variable("c")

    def claim(n: Term) -> Term:
        return Implies(_a <= n + 1, Eq(Product(c, _i, _a, n), c ** (n - _a + 1)))

    def empty(s: Search, n: Term) -> Theorem:
        inner = s.supposing(_a <= n + 1)
        none = inner.instance("product_empty", bind(_i, c), _a, n)
        found = rules.restate(
            claim(n).args[1], inner.conclude(Eq(none.formula.args[0], c**0), none), inner.prove(Eq(n - _a + 1, 0))
        )
        return rules.discharge(_a <= n + 1, found)

    def step(s: Search, so_far: Theorem) -> Theorem:
        last, power = s.instance("product_last", bind(_i, c), _a, _n + 1), s.instance("power_add", c, _n - _a + 1, 1)
        longer = s.conclude(claim(_n + 1).args[1], last, (c, [s.instance(so_far)]), (-1, [power]))
        return rules.discharge(claim(_n + 1).args[0], longer)

    return _lemma([c, _a, _b], [], lambda s: _up_to_b(s, claim, empty, step))


@cache
def discriminant() -> Theorem:
    """For a, b and c: if a - 2ct + bt^2 is never negative, then Cauchy-Schwarz and the triangle inequality hold."""
    a, b, c, t = variables("a b c t")
    never = ForAll([t], [], a - 2 * c * t + b * t**2 >= 0)

    def square(s: Search, goal: Term) -> Theorem:
        at = s.instance(s.facts[never], c / b)
        return s.conclude(goal, (1, [at, s.facts[b > 0]]))

    def flat(s: Search, goal: Term) -> Theorem:
        nothing, cases = s.prove(Eq(b, 0)), excluded_middle(s, Eq(c, 0))
        here, other = (s.supposing(case) for case in cases.formula.args)
        far = (a + 1) / (2 * c)
        absurd = rules.certificate(FALSE, [(1, []), (1, [other.instance(s.facts[never], far)]), (far**2, [nothing])])
        found = here.conclude(goal, (-a, [nothing]), (c, [here.facts[Eq(c, 0)]])), absurd
        return rules.propositional(goal, cases, *map(rules.discharge, cases.formula.args, found))

    def prove(s: Search) -> Theorem:
        squares = s.split(c**2 <= a * b, b > 0, 0, square, flat)
        (first, of_a), (second, of_b) = (parts(s.instance("sqrt", x)) for x in (a, b))
        root = sqrt(a) * sqrt(b)
        sign = s.conclude(root >= 0, (1, [first, second]))
        bound = s.conclude(c**2 <= root**2, squares, (-b, [of_a]), (-(sqrt(a) ** 2), [of_b]))
        sizes = [from_squares(s, x <= root, s.conclude(x**2 <= root**2, bound), sign) for x in (c, -c)]
        for way, size in zip((1, -1), sizes[:2], strict=True):
            s.add(s.conclude(a + 2 * way * c + b >= 0, s.instance(s.facts[never], -way)))
            squared = parts(s.instance("sqrt", a + 2 * way * c + b))[1]
            left, right = sqrt(a + 2 * way * c + b), sqrt(a) + sqrt(b)
            bound = s.conclude(left**2 <= right**2, (2, [size]), squared, (-1, [of_a]), (-1, [of_b]))
            sizes.append(from_squares(s, left <= right, bound, s.conclude(right >= 0, first, second)))
        return rules.propositional(And(squares.formula, *(size.formula for size in sizes)), squares, *sizes)

    return _lemma([a, b, c], [a >= 0, b >= 0, never], prove)
