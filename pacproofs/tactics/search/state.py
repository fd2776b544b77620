"""The scope of a search: its facts, sample points that meet its assumptions, and how much deeper it may go."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any, Self, TypeVar, TypeVarTuple

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import COMPARISONS, And, conditions
from pacproofs.kernel.terms import Operand, Refused, Term
from pacproofs.numeric.float_eval import Point, estimate, gap, holds_at, signer
from pacproofs.numeric.sampling import sample
from pacproofs.tactics.context import Hint, Lemma, Stuck, generalized, parts
from pacproofs.tactics.order import excluded_middle, in_cases
from pacproofs.tactics.prover import Prover
from pacproofs.terms import binders
from pacproofs.terms.forms import binder_depth, has_binder, is_algebraic, variables_of

POINTS = ((44, 1.5), (12, 4), (6, 9))  # how many, and how many powers of ten they range over
ALGEBRAIC_POINTS = ((20, 1.5), (8, 4), (3, 9))  # a wrong guess about a polynomial costs less than more points would
FEW_POINTS = (24, 3)  # for a term with a sum or an integral, and with one inside another
LEMMA_DEPTH, LEMMA_FUEL = 4, 400
T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Law = Callable[["Search", Term, Sequence[Term]], Theorem | None]  # an equation for an atom, among the others


def attempt(method: Callable[..., T], *arguments: Any) -> T | None:
    """None, if the method gets stuck or the kernel refuses a step."""
    try:
        return method(*arguments)
    except (Stuck, Refused):
        return None


def all_of(found: Iterable[T]) -> Iterator[T]:
    """What a generator yields before it gets stuck."""
    with suppress(Stuck, Refused):
        yield from found


def cut(theorem: Theorem, *proofs: Theorem) -> Theorem:
    """Replace hypotheses by their proofs."""
    for proof in proofs:
        if proof.formula in theorem.hypotheses:
            theorem = rules.modus_ponens(rules.discharge(proof.formula, theorem), proof)
    return theorem


def discharged(theorem: Theorem, premises: Sequence[Term]) -> Theorem:
    """That the premises, which may be among its hypotheses, together imply the theorem."""
    if len(premises) < 2:
        return rules.discharge(premises[0], theorem) if premises else theorem
    return rules.discharge(And(*premises), cut(theorem, *parts(rules.assume(And(*premises)))))


def draws_for(*formulas: Term) -> Sequence[tuple[int, float]]:
    return ALGEBRAIC_POINTS if all(map(is_algebraic, formulas)) else POINTS


@dataclass
class Fuel:
    """Counted in goals, so that a verdict does not depend on the machine."""

    left: float = math.inf  # goals that may yet fail, after which the whole search is given up
    spent: int = 0
    refusals: int = 0  # goals given up for want of it


class Search(Prover):
    """`solver.Solver` supplies `solve`; the rules call back into it for their subgoals."""

    def __init__(self) -> None:
        super().__init__()
        self.depth = 0
        self.draws: Sequence[tuple[int, float]] = POINTS
        self.given: tuple[Term, ...] = ()  # the assumed comparisons, in order
        self.limit = math.inf  # of the fuel spent, past which no more depth is spent
        self._path: tuple[tuple[object, Term], ...] = ()
        # These are shared by all scopes of one search.
        self.reasons: dict[Theorem, str] = {}
        self.fuel = Fuel()
        self._results: dict[tuple[object, ...], Any] = {}  # by the function that gave them, and so has their type
        # By assumptions and scale, and then by variables.
        self._samples: dict[Hashable, dict[frozenset[Term], list[Point]]] = {}
        self.divisors: dict[Term, None] = {}  # each a != b that a kept theorem has for a side condition

    def simp_set(self, name: str) -> Sequence[Law]:
        raise NotImplementedError

    def solve(self, goal: Term, cost: int = 0) -> Theorem:
        """Prove a comparison with `cost` less depth to spare, or raise `Stuck`."""
        raise NotImplementedError

    def spending(self, cost: int) -> Self:
        inner = self.copy()
        inner.depth -= cost
        return inner

    def entering(self, rule: object, subject: Term) -> Self:
        """A scope whose subgoals can tell that they arise from a rule's work on something."""
        inner = self.copy()
        inner._path += ((rule, subject),)
        return inner

    def inside(self, rule: object, since: object = None) -> list[Term]:
        """What a rule is working on, on the way to this goal; or just `since` another rule last began."""
        steps = takewhile(lambda step: step[0] != since, reversed(self._path))
        return [subject for entered, subject in steps if entered == rule]

    def cached(self, function: Callable[[Self, *Ts], T], *arguments: *Ts, under: Hashable = ()) -> T | None:
        """Once in a search, `under` the assumptions that matter. None if it gets stuck, or needs itself."""
        key = (function, under, *arguments)
        if key not in self._results:
            self._results[key] = None
            self._results[key] = attempt(function, self, *arguments)
        return self._results[key]

    def is_new(self, *key: Hashable) -> bool:
        """Whether this is asked for the first time under these assumptions."""
        known = len(self._results)
        self._results[Search.is_new, self.assumptions, *key] = None
        return len(self._results) > known

    def holds(self, comparison: Term) -> Theorem | None:
        """A proof that needs no depth."""
        return attempt(self.spending(self.depth).prove, comparison)

    def because(self, reason: str, theorem: Theorem) -> Theorem:
        """Mark a theorem as a step to show."""
        if theorem in self.reasons:
            theorem = rules.propositional(theorem.formula, theorem)
        self.reasons[theorem] = reason
        return theorem

    def instance(self, source: Theorem | Lemma | str, *values: Operand, by: Sequence[Hint] = ()) -> Theorem:
        """A lemma of the library is cited by name."""
        found = super().instance(source, *values, by=by)
        citation = self.library.citation(source) if self.library and isinstance(source, str) else None
        return self.because(f"by {citation}", found) if citation else found

    def assume(self, formula: Term) -> Theorem:
        pieces = formula.args if formula.op == "and" else (formula,)
        self.given += tuple(piece for piece in pieces if piece.op in COMPARISONS and piece not in self.given)
        return super().assume(formula)

    def only(self, formulas: Iterable[Term]) -> Self:
        """A scope with these assumptions and no others."""
        inner = self.scope()
        inner.facts, inner.comparisons, inner.given = {}, [], ()
        inner.assumptions = inner.variables = frozenset()
        return inner.supposing(*formulas)

    def keep(self, theorem: Theorem) -> Theorem:
        """Remember a theorem, and that its sides are defined, without making it a fact for linear arithmetic."""
        for condition in conditions(theorem.formula):
            if self.recall(condition) is None:
                self.remember(rules.side_condition(condition, theorem))
            if condition.op == "ne":
                self.divisors[condition] = None
        return self.remember(theorem)

    def once(self, method: Callable[[Self, Term], Theorem | None], atom: Term) -> Theorem | None:
        """A costly method's theorem is kept for every scope in which it holds, and its failure for this one."""
        found: list[Theorem] = self._results.setdefault((Search.once, method, atom), [])
        known = next(filter(self.holds_here, found), None)
        if known is None and self.is_new(method, atom, min(self.depth, 2)) and (known := attempt(method, self, atom)):
            found.append(known)
        return known

    def points(self, *terms: Term) -> list[Point]:
        variables = frozenset().union(*(term.free for term in (*self.given, *terms)))
        near, slow = self._sample(variables, 0), max(map(binder_depth, terms), default=0)
        if slow and near:
            return near[: FEW_POINTS[min(slow, 2) - 1]]
        return [*near, *self._sample(variables, 1), *self._sample(variables, 2)]

    def is_sampled(self) -> bool:
        """Whether points have been drawn under these assumptions, which takes longer than many a proof."""
        return (self.given, 0) in self._samples

    def _known_sample(self, given: tuple[Term, ...], variables: frozenset[Term], scale: int) -> list[Point] | None:
        """One for more variables serves too, unless there are none, for which one point is enough."""
        known = self._samples.get((given, scale), {})
        if variables in known or not variables:
            return known.get(variables)
        return next((points for more, points in known.items() if variables < more), None)

    def _sample(self, variables: frozenset[Term], scale: int) -> list[Point]:
        given, (count, reach) = self.given, self.draws[scale]
        if (found := self._known_sample(given, variables, scale)) is None:
            inherited = self._known_sample(given[:-1], variables, scale) or []
            found = [point for point in inherited[: count // 2] if holds_at(given[-1], point)]
            found += islice(all_of(sample(given, variables_of(*variables), 3 * count, reach)), count - len(found))
            self._samples.setdefault((given, scale), {})[variables] = found
        return found

    def signs(self, term: Term) -> set[int]:
        """Which of 1 and -1 a term's sign is seen to be."""
        return self.cached(Search._signs, term, under=self.given) or set()

    def _signs(self, term: Term) -> set[int]:
        return {sign for sign in map(signer(term), self.points(term)) if sign}

    def plausible(self, goal: Term) -> bool:
        term, wrong = gap(goal), {"eq": (1, -1), "ne": ()}.get(goal.op, (-1,))
        points = self.points(goal)
        undefined = 0
        for point, sign in zip(points, map(signer(term), points), strict=True):
            undefined += sign is None
            if sign in wrong or (sign == 0 and goal.op in ("lt", "ne") and estimate(term, point) == (0, 0)):
                return False
        return 3 * undefined <= len(points) or (not goal.free and has_binder(goal))

    def conclude(self, goal: Term, *summands: Theorem | tuple[Operand, Sequence[Theorem]]) -> Theorem:
        """The goal's gap is the sum of the gaps of these theorems, or of weighted products of them."""
        weighted = [(1, [part]) if isinstance(part, Theorem) else part for part in summands]
        known = [theorem for _, factors in weighted for theorem in factors]
        weights = [weight for weight, _ in weighted if isinstance(weight, Term)]
        return rules.certificate(goal, weighted, facts=self.values(goal, *weights, given=known))

    def split(self, goal: Term, case: Term, cost: int = 0, *methods: Callable[[Self, Term], Theorem]) -> Theorem:
        """Prove the goal where a comparison holds and where it does not, by `solve` or by one method for each."""

        def prove(formula: Term) -> Theorem:
            inner = self.supposing(formula).spending(cost)
            return methods[formula != case](inner, goal) if methods else inner.solve(goal)

        return self.because("by cases", in_cases(goal, excluded_middle(self, case), prove))

    def general(self, variables: Sequence[Term], premises: Sequence[Term], prove: Callable[[Self], Theorem]) -> Theorem:
        """For all values of the variables, the premises imply what `prove` finds. Other assumptions on them lapse."""
        others = [formula for formula in self.given if formula.free.isdisjoint(variables)]
        inner = self.only([*others, *premises])
        for formula, fact in self.facts.items():
            if formula.free.isdisjoint(variables) and inner.holds_here(fact):
                inner.add(fact)
        theorem = discharged(prove(inner), premises)
        return cut(generalized(variables, theorem), *(self.facts[formula] for formula in others))

    def solve_for_all(self, variables: Sequence[Term], premises: Sequence[Term], goal: Term, cost: int = 0) -> Theorem:
        return self.general(variables, premises, lambda inner: inner.solve(goal, cost))

    def induction(self, n: Term, start: Term, claim: Term, base: Theorem, step: Callable[[Self], Theorem]) -> Theorem:
        """The claim for all n from `start` on. `step` proves it for n + 1, and may take it for n as a hypothesis."""
        steps = self.general([n], [start <= n], lambda inner: rules.discharge(claim, step(inner)))
        return rules.induction(n, start, claim, base, steps)

    def lemma(self, variables: Sequence[Term], premises: Sequence[Term], goal: Term) -> Theorem:
        """A general fact, proved once in each search from no assumptions."""
        if (theorem := self.cached(Search._lemma, tuple(variables), tuple(premises), goal)) is None:
            raise Stuck(goal)
        return theorem

    def _lemma(self, variables: Sequence[Term], premises: Sequence[Term], goal: Term) -> Theorem | None:
        clean = self.only(())
        for clean.depth in range(LEMMA_DEPTH + 1):
            clean.limit = self.fuel.spent + LEMMA_FUEL
            if found := attempt(clean.solve_for_all, variables, premises, goal):
                return found
        return None

    def opened(self, atom: Term) -> tuple[Term, Term]:
        """An unused variable for a binder, and its body in that variable."""
        return binders.opened(atom.args[0], atom, *self.variables)
