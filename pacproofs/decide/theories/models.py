"""Small instances of a statement: vectors in the plane, 2 by 2 matrices, one or two coins, and parabolas.

Their numbers are dyadic, so floating point and the kernel's enclosures both get them exactly.
"""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

from pacproofs.decide.problem import Problem
from pacproofs.decide.tables import choice
from pacproofs.decide.theories import optima, sequences
from pacproofs.kernel.syntax import Abs, Eq, Indicator, Max, Min, Ne, Variable
from pacproofs.kernel.terms import FUNCTION, INT, REAL, SEQUENCE, Arrow, Operand, Sort, Term, as_term, bind
from pacproofs.numeric.structures import NO_VALUE, evaluate
from pacproofs.terms.special import is_use
from pacproofs.terms.theories import extrema, functions, means, norms, vectors
from pacproofs.terms.theories.recursions import STEP, Recursion, recursion_in, subscripts_of
from pacproofs.terms.traversal import applied, conjuncts, sides, subterms

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
_ENTRIES: tuple[Sequence[Operand], ...] = ((1, 0, -1), (1, 0, -1, 2), (1, 2, HALF, QUARTER), (0, 1, -1, 2, -2, HALF, 3))
_NUMBERS: Sequence[Operand] = (
    1,
    2,
    HALF,
    0,
    -1,
    QUARTER,
    3,
    4,
    -2,
    Fraction(3, 4),
    Fraction(1, 8),
    8,
    -HALF,
    Fraction(1, 32),
)
POOL, TRIES, MOST_FAILURES = 96, 24, 60
LONGEST_TABLE = 6
_TOSSES = (0, 1, 0, 1), (0, 0, 1, 1), (0, 1, 1, 0)
FAR = 1000  # a step of a recursion, by which a line has left any bound
_INDEPENDENT = {*means.are_independent.values(), *means.is_independent.values(), means.is_unaffected}


class Model(NamedTuple):
    point: dict[Term, Term]
    values: dict[Term, Any]  # the same in floating point


def _equated(condition: Term) -> Sequence[Term]:
    """The two sides of an equation between numbers, vectors or matrices. Any other condition has none."""
    if condition.label and condition.label[0] in (vectors.equal, vectors.matrix_equal):
        return condition.label[1][-2:]
    return condition.args if condition.op == "eq" else ()


class Update(NamedTuple):
    family: Term
    place: Term
    value: Term


class Draw(NamedTuple):
    """All that a value depends on, besides its sort."""

    lengths: tuple[int, ...]  # for each argument: of a table, or 0 for a formula, or less for a table of outcomes
    seed: int
    is_event: bool


def listing(argument: Term, values: Sequence[Term]) -> Term:
    """The function with these values at 1, 2 and so on. Elsewhere it has the first."""
    inner: list[Term] = []
    while values[0].op == "lambda":
        inner.append(Variable(values[0].hint, values[0].data))
        values = [value.at(inner[-1]) for value in values]
    body = values[0]
    for place, value in reversed(list(enumerate(values, 1))):
        body = choice(Indicator(Eq(argument, place)), value, body)
    return reduce(lambda term, x: bind(x, term), reversed([argument, *inner]), body)


def _first_entry(x: Term) -> Term:
    return _first_entry(x(1)) if isinstance(x.sort, Arrow) else x


def _shifted(value: Term, by: Term) -> Term:
    if value.op != "lambda":
        return value + by
    x = Variable(value.hint, value.data)
    return bind(x, _shifted(value.at(x), by))


@lru_cache(maxsize=1 << 12)
def _drawn(sort: Sort, draw: Draw) -> tuple[Term, Any]:
    generator, entries = random.Random(draw.seed), _ENTRIES[min(draw.seed // 6, 4 + draw.seed % 4) % 4]
    entries = (1, 0) if draw.is_event else entries
    is_alike = generator.random() < 0.5  # whether the members of a random family share their two values
    is_parity = draw.seed >= POOL // 2 and draw.lengths[:1] == (-4,)  # It is independent of either coin.
    sides: list[Term] = []

    def value(sort: Sort, place: int, coin: int) -> Term:
        if not isinstance(sort, Arrow):
            return as_term(generator.choice([x for x in entries if sort == REAL or type(x) is int]))
        length = draw.lengths[place]
        x = Variable(f"{'k' if length > 0 else 'x'}{place or ''}", sort.argument)
        if length > 0:
            return listing(x, [value(sort.result, place + 1, coin + k) for k in range(length)])
        if length == 0:
            a, b = generator.choice((1, 0, -1, 2)), generator.choice((1, -1, 2))
            return bind(
                x, _shifted(value(sort.result, place + 1, coin), a * _first_entry(x) ** 2 + b * _first_entry(x))
            )
        if not (is_alike and sides):
            sides[:] = [value(sort.result, place + 1, 0) for _ in range(3)]
        picks = range(-length) if length > -4 else _TOSSES[2 if is_parity else coin % 2]
        return listing(Variable(means.OUTCOME.data[0] + str(place or "")), [sides[k] for k in picks])

    term = value(sort, 0, generator.randrange(2))
    return term, _remembering(evaluate(term, {}), draw.lengths)


def _remembering(value: Any, lengths: Sequence[int]) -> Any:
    """A table is looked up again and again."""
    return cache(lambda k: _remembering(value(k), lengths[1:])) if lengths and lengths[0] else value


@lru_cache(maxsize=64)
def _mean(outcomes: int, seed: int) -> Term:
    p, q = (HALF, HALF) if seed < 2 else (QUARTER, QUARTER if seed == 2 else HALF)
    weights = {2: [1 - p, p], 3: [HALF, QUARTER, QUARTER], 4: [a * b for b in (1 - q, q) for a in (1 - p, p)]}[outcomes]
    f = Variable("probabilities", FUNCTION)
    return bind(f, reduce(Term.__add__, (weight * f(k) for k, weight in enumerate(weights, 1))))


def _conditional(mean: Any, variable: Any, outcomes: int) -> Term:
    """For each value that a random variable takes, the mean over the outcomes at which it does."""
    y, f = Variable("y"), Variable("f", FUNCTION)
    weights = {k: weight for k in range(1, outcomes + 1) if (weight := Fraction(mean(lambda w, k=k: w == k)))}
    body = None
    for value in dict.fromkeys(map(variable, weights)):
        own = {k: weight * (variable(k) == value) for k, weight in weights.items()}
        given = reduce(Term.__add__, (weight / sum(own.values()) * f(k) for k, weight in own.items()))
        body = given if body is None else choice(Indicator(Eq(y, Fraction(value))), given, body)
    assert body is not None
    return bind(y, bind(f, body))


def _parabola(sort: Sort, size: int, a: Operand, b: Operand, is_gradient: bool) -> Term:
    """a |x|^2 + b x_1, or its gradient. A family has the same in each member."""
    assert isinstance(sort, Arrow)
    x, i = Variable("x", sort.argument), Variable("i", INT)
    if isinstance(sort.result, Arrow) and sort.argument != SEQUENCE:
        return bind(Variable("t", sort.argument), _parabola(sort.result, size, a, b, is_gradient))
    if is_gradient:
        return bind(x, 2 * a * x + b if sort.argument == REAL else bind(i, 2 * a * x(i) + b * Indicator(Eq(i, 1))))
    parts = (x**2, x) if sort.argument == REAL else (vectors.norm_squared(size, x), vectors.component(x, 1))
    terms = [part if c == 1 else c * part for c, part in zip((a, b), parts, strict=True) if c]
    return bind(x, reduce(Term.__add__, terms))


def _tabulated(value: Any, sizes: Sequence[int]) -> Term:
    if not sizes:
        return as_term(Fraction(value).limit_denominator(1 << 20))
    return listing(Variable(f"k{len(sizes)}", INT), [_tabulated(value(k), sizes[1:]) for k in range(1, sizes[0] + 1)])


def _inverse(matrix: Any, size: int) -> Any:
    if size == 1:
        return lambda _: lambda _: 1 / matrix(1)(1)
    (a, b), (c, d) = ((matrix(i)(1), matrix(i)(2)) for i in (1, 2))
    return lambda i: lambda j: ((d, -b), (-c, a))[i - 1][j - 1] / (a * d - b * c) if size == 2 else 0


def sides_at(claim: Term, point: dict[Term, Term]) -> str:
    values = {x: evaluate(value, {}) for x, value in point.items()}
    numbers = [float(evaluate(side, values)) for side in sides(claim)]
    shown = [str(Fraction(x)) if Fraction(x).denominator <= 1024 else f"about {x:.4g}" for x in numbers]
    return f": the sides are {shown[0]} and {shown[1]}" if shown[0] != shown[1] else ""


class Models:
    """Instances that seem to meet a problem's conditions, the smallest first. Each variable is drawn in turn."""

    def __init__(self, problem: Problem, least: int = 2) -> None:
        """`least` is the size to try first."""
        self.least, self.met = least, dict[tuple[Term, ...], bool]()
        self.problem, self.shapes = problem, problem.shapes or {}
        self.conditions = [part for c in problem.conditions for part in (conjuncts(c) if not c.label else [c])]
        terms = (*problem.conditions, *problem.claims)
        self.places = means.outcome_places(*terms)
        self.labels = [part.label for term in terms for part in subterms(term) if part.label]
        self.has_coins = any(definition in _INDEPENDENT for definition, _ in self.labels)
        self.has_coins |= any(c.op == "eq" and is_use(c.args[0], means.covariance) for c in self.conditions)
        self.has_lipschitz = any("lipschitz" in definition.name for definition, _ in self.labels)
        self.events = {applied(given[0])[0] for definition, given in self.labels if definition is means.occurs}
        self.has_conditions = any(definition is means.is_conditional for definition, _ in self.labels)
        # The kernel confirms a bound on all exponential moments only for a constant.
        self.steady = {x for d, given in self.labels if d is means.is_subgaussian for x in given[1].free}
        self.sizes = frozenset().union(*(size.free for sizes in self.shapes.values() for size in sizes))
        curved = {*functions.OF_A_NUMBER.values(), *functions.OF_A_VECTOR.values()}
        names = {
            x.data[0]
            for d, given in self.labels
            if d in curved
            for part in given
            for x in part.free
            if x.sort not in (INT, REAL, vectors.VECTOR)
        }
        self.curved = {name.removeprefix("grad_").replace("_prime", "") for name in names}
        self.recursions = {each.family: each for each in map(recursion_in, self.conditions) if each}
        self.order = sorted(problem.variables, key=self._turn)
        updates = {c: update for c in self.conditions if (update := self._update(c))}
        self.firsts = {update.family: update for update in updates.values() if not update.place.free}
        self.updates = {c: update for c, update in updates.items() if update.family not in self.recursions}
        drawn = [c for c in self.conditions if c not in self.updates]
        self.due = {x: [c for c in drawn if max(c.free, key=self.order.index, default=None) == x] for x in self.order}

    def _turn(self, x: Term) -> tuple[int, bool]:
        """Sizes come first, and last the numbers and vectors that the others may fix."""
        is_fixed = any(self._fixing(x, c) is not None for c in self.conditions)
        is_fixed |= any(d is functions.is_subgradient and given[3] == x for d, given in self.labels)
        is_fixed |= any(d is means.is_known and given[2].free == {x} for d, given in self.labels)
        turns: dict[Sort, int] = {INT: 0, means.MEAN: 1, REAL: 3, means.GIVEN: 3}
        return 5 if extrema.is_best(x) else 4 if x in self.recursions else turns.get(x.sort, 2), is_fixed

    @staticmethod
    def _fixing(x: Term, condition: Term) -> Term | None:
        """What a condition says that a variable is, or is the inverse of."""
        if condition.label and condition.label[0] is vectors.are_inverse:
            matrix, inverse = condition.label[1][-2:]
            return matrix if inverse == x else None
        pair = _equated(condition)
        return next((b for a, b in (pair, pair[::-1]) if a == x and x not in b.free), None) if pair else None

    def _update(self, condition: Term) -> Update | None:
        """A step of a recursion, such as w(t + 1) = w(t) - g(t). No table that is drawn would meet it."""
        pair = _equated(condition)
        family, indices = applied(pair[0]) if pair else (condition, [])
        is_entry = family.op == "variable" and [index.sort for index in indices] == [INT] and family not in self.places
        return Update(family, indices[0], pair[1]) if is_entry else None

    def _apply(self, update: Update, point: dict[Term, Term], values: dict[Term, Any]) -> None:
        x, at, new = update.family, round(evaluate(update.place, values)), evaluate(update.value, values)
        (length, *sizes), old = self._lengths(x, values, 2), values[x]
        if 0 < at <= LONGEST_TABLE and all(size > 0 for size in sizes):
            point[x] = _tabulated(lambda k: new if k == at else old(k), (max(length, at), *sizes))
            values[x] = evaluate(point[x], {})

    def _size(self, size: Term, values: dict[Term, Any]) -> int:
        return max(1, min(round(evaluate(size, values)), LONGEST_TABLE)) if size.free <= values.keys() else 2

    def _lengths(self, x: Term, values: dict[Term, Any], outcomes: int) -> tuple[int, ...]:
        arguments, sort = list[Sort](), x.sort
        while isinstance(sort, Arrow):
            arguments, sort = [*arguments, sort.argument], sort.result
        longest = max([1, *(values[n] for n in values if n.sort == INT and n not in self.sizes)])
        lengths = [
            -outcomes if place in self.places.get(x, ()) else min(max(longest, 2), 3) * (argument == INT)
            for place, argument in enumerate(arguments)
        ]
        sizes = [self._size(size, values) for size in self.shapes.get(x, ())]
        return (*lengths[: len(lengths) - len(sizes)], *sizes)

    def _fixed(self, x: Term, values: dict[Term, Any]) -> Iterator[Term]:
        for condition in self.conditions:
            if (other := self._fixing(x, condition)) is not None and other.free <= values.keys() and x.sort != INT:
                sizes, value = self._lengths(x, values, 2), evaluate(other, values)
                is_inverse = condition.label and condition.label[0] is vectors.are_inverse
                yield _tabulated(_inverse(value, sizes[0]) if is_inverse else value, sizes)
        for definition, given in self.labels:
            if definition is vectors.is_determinant and given[0] == x:
                A = Variable("A", vectors.ROWS)
                yield bind(A, vectors.DETERMINANTS[min(self._size(given[1], values), 3)](A))
            if definition is means.is_conditional and given[1] == x and given[2].free <= values.keys():
                yield _conditional(evaluate(given[0], values), evaluate(given[2], values), 4 if self.has_coins else 3)
            if definition is functions.is_subgradient and given[3] == x and given[1](given[2]).free <= values.keys():
                slope = evaluate(vectors.gradient(given[1], given[2]), values)
                yield _tabulated(slope, self._lengths(x, values, 2))
            if definition is means.is_known and given[2].free == {x}:
                known = [g[3] for d, g in self.labels if d is definition and g[2] == given[2]]
                rows = [tuple(evaluate(each, values)(k) for each in known) for k in range(1, 5)]
                yield listing(means.OUTCOME, [as_term(rows.index(row)) for row in rows[: 4 if self.has_coins else 3]])
            if definition in (norms.is_norm, norms.is_dual) and x in given[1:]:
                u, size = Variable("x", SEQUENCE), self._size(given[0], values)
                combine = Term.__add__ if x.data[0] == norms.NAMES[0] else Max
                yield bind(u, reduce(combine, [Abs(vectors.component(u, k)) for k in range(1, size + 1)]))
            if definition in (norms.is_projection, norms.is_projected) and given[1] == x:
                u, k = Variable("x", SEQUENCE), Variable("i", INT)
                yield bind(u, bind(k, Indicator(Ne(k, 1)) * u(k)))  # onto a line, and onto a half-plane
                yield bind(u, bind(k, Indicator(Ne(k, 1)) * u(k) + Indicator(Eq(k, 1)) * Max(u(k), 0)))
            if definition in extrema.DEFINITIONS and given[0] == x and Eq(*given[1:]).free <= values.keys():
                u, (first, last) = Variable("u", SEQUENCE), (round(evaluate(end, values)) for end in given[1:])
                pick = Max if definition is extrema.LAWS["max"] else Min
                yield bind(u, reduce(pick, [u(k) for k in range(first, max(first, last) + 1)]))

    def _course(self, x: Term, values: dict[Term, Any], trial: int, seeds: Sequence[int], recursion: Recursion) -> Term:
        """Of a sequence in a recursion. Its first two terms are drawn, unless a condition gives them."""
        assert isinstance(x.sort, Arrow)
        sizes, is_driving = self._lengths(x, values, 2)[1:], x != recursion.family
        first, second = (_drawn(x.sort.result, Draw(sizes, seed, False))[0] for seed in seeds)
        weights = sequences.COURSES[trial % len(sequences.COURSES)][is_driving]
        if x in self.firsts and self.firsts[x].value.free <= values.keys():
            first = _tabulated(evaluate(self.firsts[x].value, values), sizes)
        pair = _equated(recursion.body)
        if pair and not is_driving and recursion.body.free - {x, STEP} <= values.keys():
            start = evaluate(first, {})
            there = values | {x: lambda _: start, STEP: recursion.first + 1 - recursion.late}
            second = _tabulated(evaluate(pair[1], there), sizes)
            if weights is not sequences.TWICE:
                second = _tabulated(
                    evaluate(sequences.combined((as_term(-1), as_term(1)), first, second)(0), {}), sizes
                )
        return sequences.combined(weights(recursion.first), first, second)

    def _candidates(
        self, x: Term, values: dict[Term, Any], trial: int, generator: random.Random
    ) -> Iterator[tuple[Term, Any]]:
        outcomes, name = 4 if self.has_coins else 2 + (trial % 5 == 4 or self.has_conditions), x.data[0]
        reach = min(4 + trial, POOL)
        terms: list[Operand] = list(self._fixed(x, values))
        if extrema.is_best(x) and (law := self._law_of(x)) is not None:
            terms = self._best(x, law, values, outcomes)
        elif x.sort == functions.GRADIENT and terms:
            terms = terms[trial % 3 == 2 :]
        elif terms or x.sort == means.MEAN:
            terms = terms or [_mean(outcomes, generator.randrange(2 if trial < 20 else 4))]
        elif x.sort == INT:
            small = (
                [self.least, 3 - self.least]
                if x in self.sizes or trial < 8 or self.has_coins
                else generator.sample([2, 1, 3], 3)
            )
            terms = [
                *(small[::-1] if trial and generator.random() < (0.1 if x in self.sizes else 0.4) else small),
                -1,
                0,
                3,
                4,
            ]
            terms = [-1, *terms] if x not in self.sizes and trial > 8 and generator.random() < 0.2 else terms
        elif x.sort == REAL:
            first = generator.sample(_NUMBERS[: 3 + trial // 4], 2)
            terms = [generator.choice((1, 2))] if means.is_outcome(x) else [*first, *_NUMBERS]
        elif name.removeprefix("grad_").replace("_prime", "") in self.curved:
            shape = random.Random(f"{trial}{name.removeprefix('grad_').replace('_prime', '')}")
            size = max(
                [1, *(self._size(given[0], values) for d, given in self.labels if d in functions.OF_A_VECTOR.values())]
            )
            a, b = shape.choice((1, HALF, 0, -1, 0, 2)), shape.choice((0, 1, -1))
            a = 0 if self.has_lipschitz else a
            b = b if a else b or 1  # "Increasing" may be meant strictly.
            terms = [_parabola(x.sort, size, a, b, name.startswith("grad_") or "_prime" in name)]
        elif x not in self.places and (own := self._recursions_with(x)):
            for attempt in range(TRIES):
                seeds = [generator.randrange(min(reach + 8 * attempt, POOL)) for _ in range(2)]
                yield (term := self._course(x, values, trial, seeds, own[0])), evaluate(term, {})
        elif x in self.steady:
            lengths = self._lengths(x, values, 1)
            yield from (_drawn(x.sort, Draw(lengths, generator.randrange(POOL), False)) for _ in range(TRIES))
        else:
            lengths = self._lengths(x, values, outcomes)
            for attempt in range(TRIES):
                yield _drawn(
                    x.sort, Draw(lengths, generator.randrange(min(reach + 8 * attempt, POOL)), x in self.events)
                )
        for term in map(as_term, terms):
            yield term, evaluate(term, {})

    def _law_of(self, x: Term) -> Term | None:
        """That no point is better than x. A proof may not have needed it."""
        laws = (c.args[0].at(means.OUTCOME) if x in self.places else c for c in self.due[x] if c.op == "forall")
        return next((c for c in laws if c.op == "forall" and c.args[0].data != INT), None)

    def _best(self, x: Term, law: Term, values: dict[Term, Any], outcomes: int) -> list[Operand]:
        size, found = sum(self._size(each, values) for each in self.shapes.get(x, ())), list[Term]()
        outcome = means.OUTCOME if x in self.places else None
        others = [c for c in self.due[x] if c not in (law, means.surely(law))]
        for at in range(1, 2 if outcome is None else outcomes + 1):
            if not (best := optima.best_point(law, others, x, size, values | {means.OUTCOME: at})):
                return []
            found.append(_tabulated(optima.as_value(best, size), [size] * bool(size)))
        return [found[0] if outcome is None else listing(outcome, found)]

    def _recursions_with(self, x: Term) -> list[Recursion]:
        own = (each for each in self.recursions.values() if any(STEP in at.free for at in subscripts_of(x, each.body)))
        return [self.recursions[x]] if x in self.recursions else list(own)

    def _holds(self, condition: Term, point: dict[Term, Term], values: dict[Term, Any]) -> bool:
        key = (condition, *(point[x] for x in condition.free))
        if key not in self.met:
            far = [condition.args[0].at(FAR)] if recursion_in(condition) else []
            self.met[key] = all(evaluate(each, values) for each in (condition, *far))
        return self.met[key]

    def _draw(self, trial: int) -> Model | None:
        generator, point, values = random.Random(trial), dict[Term, Term](), dict[Term, Any]()
        for x in self.order:
            for term, value in self._candidates(x, values, trial, generator):
                point[x], values[x] = term, value
                if all(self._holds(condition, point, values) for condition in self.due[x]):
                    break
            else:
                return None
        for update in self.updates.values():
            self._apply(update, point, values)
        if self.updates and not all(self._holds(condition, point, values) for condition in self.conditions):
            return None
        return Model({x: point[x] for x in self.problem.variables}, values)

    def drawn(self, first: int, last: int) -> Iterator[Model]:
        """Those of some trials. It gives up where they keep failing."""
        failures = 0
        for trial in range(first, last):
            try:
                model = self._draw(trial)
            except NO_VALUE:
                model = None
            failures = 0 if model else failures + 1
            if model:
                yield model
            elif failures > MOST_FAILURES:
                return
