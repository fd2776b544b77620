"""The order of the searches. A verdict needs a theorem that says just what it does, with no hypothesis."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from pacproofs.decide import points
from pacproofs.decide.answer import Answer, notation_for, steps_of
from pacproofs.decide.deadline import processor_time, run_within
from pacproofs.decide.evidence import Evidence
from pacproofs.decide.finite_models import everywhere, instances
from pacproofs.decide.improper import with_improper_integrals
from pacproofs.decide.known import survey
from pacproofs.decide.meaning import Disputed, conventions, is_disputed, require_agreed
from pacproofs.decide.points import Exact
from pacproofs.decide.problem import Problem
from pacproofs.decide.pruning import pruned
from pacproofs.decide.sides import sides
from pacproofs.decide.tables import named
from pacproofs.decide.undefined import no_value
from pacproofs.errors import InputError
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import FALSE, And, Defined, ForAll, Not
from pacproofs.kernel.terms import Term, substitute
from pacproofs.library import general
from pacproofs.notation import to_text
from pacproofs.numeric.float_eval import Point, gap, holds_at, overflows, sign_at
from pacproofs.tactics.order import opposite
from pacproofs.tactics.proof import Step
from pacproofs.tactics.search.rules.algebra import semidefinite
from pacproofs.tactics.search.rules.algebra.assumptions import plainly
from pacproofs.tactics.search.rules.algebra.factors import prove_false
from pacproofs.tactics.search.solver import DEEPEST, Solver
from pacproofs.tactics.search.state import Search, attempt, draws_for
from pacproofs.terms.forms import binder_depth, has_binder, is_algebraic

LONGEST_TIMEOUT = 3600
SURVEY_SHARE, LONGEST_SURVEY = 0.08, 3  # of the time, and in seconds: for saying what is known where nothing is proved
SIMPLEST_POINTS, MODELS = 9, 300
# Goals that may fail, and for each second of a longer limit. Few proofs need more, so a vain search ends early.
LEAST_FUEL, FUEL_PER_SECOND = 500, 50
MOST_FAILURES = 6  # points, in one round, at which the kernel could not confirm what floating point suggested


def _certified(theorem: Theorem, formula: Term) -> Theorem:
    if type(theorem) is not Theorem or theorem.formula != formula or theorem.hypotheses:
        raise AssertionError("the search returned a theorem that is not the one asked for")
    return theorem


def _at(point: Exact) -> str:
    return "At " + ", ".join(f"{name} = {value}" for name, value in named(point).items()) + ", " if point else ""


def _called(claim: Term, problem: Problem) -> str:
    """A long claim about sequences or functions is not repeated."""
    text = to_text(claim)
    return text if problem.is_scalar or problem.claims[1:] or len(text) < 50 else "it"


class _Attempts:
    """What is known so far about one problem."""

    def __init__(self, problem: Problem, fuel: float = 0) -> None:
        self.problem, self.solver = problem, Solver(general.LIBRARY)
        self.fuel = fuel  # what is left for general proofs
        self.solver.draws = draws_for(*problem.conditions, *problem.claims)
        self.answer: Answer | None = None
        self.proof: Theorem | None = None
        self.prunes = False  # whether a proof drops the conditions that it does not use
        self.doubts: dict[str, str] = {}  # by kind, the first reason for not giving a verdict
        self.thoroughness = 1  # the depth of the proofs at a point
        self.coordinates: dict[Term, Theorem] = {}  # that they have values
        self.seen: set[tuple[object, ...]] = set()

    def closed(self, theorem: Theorem) -> Theorem:
        """Without the library's lemmas among its hypotheses. They are proved now."""
        return general.without_lemmas(theorem) if theorem.hypotheses else theorem

    def steps(self, theorem: Theorem, given: Sequence[Term] = ()) -> list[Step]:
        return steps_of(theorem, self.solver.reasons, [*given, *theorem.hypotheses])

    def at_a_point(self, formula: Term) -> Theorem | None:
        return self.solver.deepening(partial(Solver.prove, goal=formula), 2)

    def evidence(self, verdict: str, point: Exact, there: Theorem) -> Evidence:
        problem, proof = self.problem, self.proof if verdict == "proved" else None
        values = tuple(self.coordinates[value] for value in point.values() if not value.total)
        return Evidence(verdict, problem.variables, problem.conditions, problem.claims, point, values, there, proof)

    def with_conditions(self, point: Exact, *found: Theorem) -> Theorem | None:
        """The conditions at a point, and what was found there. The point's own coordinates must have values."""
        for value in (value for value in point.values() if not value.total):
            if (exists := self.solver.deepening(partial(Solver.prove, goal=Defined(value)), 1)) is None:
                return None
            self.coordinates[value] = _certified(self.closed(exists), Defined(value))
        there = [substitute(condition, point) for condition in self.problem.conditions]
        known = [attempt(everywhere, condition, self.at_a_point) for condition in there]
        if not all(known):
            return None
        whole = And(*there, *(theorem.formula for theorem in found))
        return rules.propositional(whole, *filter(None, known), *found)

    def settle(self, verdict: str, point: Exact, fact: Term, theorem: Theorem, reason: str) -> Answer:
        require_agreed(theorem.formula)
        steps, theorem = self.steps(theorem.premises[-1]), self.closed(theorem)
        _certified(theorem, And(*(substitute(condition, point) for condition in self.problem.conditions), fact))
        notes = tuple(dict.fromkeys(conventions(theorem.formula)))
        found = Answer(verdict, self.problem.statement, reason, named(point), notes=notes, steps=steps, theorem=theorem)
        return replace(found, evidence=self.evidence(verdict, point, theorem))

    def refuted_at(self, claim: Term, point: Exact) -> Answer | None:
        instance = substitute(claim, point)
        denial = opposite(instance)
        found = self.solver.deepening(lambda s: s.solve(denial), self.thoroughness)
        if found is None or (theorem := self.with_conditions(point, found)) is None:
            return None
        shown = sides(*instance.args[:: -1 if claim.hint else 1])
        values = f": the sides are {shown[0]} and {shown[1]}" if shown else ""
        return self.settle(
            "refuted", point, denial, theorem, f"{_at(point)}{_called(claim, self.problem)} is false{values}."
        )

    def undefined_at(self, claim: Term, point: Exact) -> Answer | None:
        if self.with_conditions(point) is None:
            return None
        for side in claim.args:
            instance = substitute(side, point)
            found = self.solver.deepening(partial(no_value, term=instance), 2)
            if found and (theorem := self.with_conditions(point, found)):
                reason = f"{_at(point)}{to_text(side)} has no real value."
                return self.settle("undefined", point, Not(Defined(instance)), theorem, reason)
        return None

    def examine(self, candidates: Iterable[Exact], precise: bool = False) -> Answer | None:
        """Take the points that look wrong to the kernel. A false statement is reported before an undefined one."""
        failures, blank, problem = 0, list[tuple[Term, Exact]](), self.problem
        for point in candidates:
            key, near = (precise, *point.values()), points.approximate(point)
            if key in self.seen or near is None or not points.admissible(problem, near):
                continue
            self.seen.add(key)
            for claim in problem.claims:
                sign = sign_at(gap(claim), near)
                if sign is None or points.on_an_edge(claim, near) or (len(blank) < 3 and has_binder(claim)):
                    blank.append((claim, point))
                if sign == 0 and point and (precise or claim.op in ("lt", "ne")):
                    fails = partial(points.fails_in_high_precision, point=point)
                    wrong = fails(claim) and not any(map(fails, problem.conditions))
                else:
                    wrong = sign is not None and (not holds_at(claim, near) or not point)
                if wrong and not point and (answer := self.guarded(self.undefined_at, claim, point)):
                    return answer
                if wrong and failures < MOST_FAILURES:
                    failures += 1
                    if answer := self.guarded(self.refuted_at, claim, point):
                        return answer
                    if points.clearly_fails(claim, near) and self.with_conditions(point):
                        self.doubts.setdefault(
                            "false", f"{_at(point)}it looks false, but the kernel could not confirm that"
                        )
        blank.sort(key=lambda pair: sign_at(gap(pair[0]), points.approximate(pair[1]) or {}) is not None)
        found = (self.guarded(self.undefined_at, claim, point) for claim, point in blank[: 2 * MOST_FAILURES])
        return next(filter(None, found), None)

    def guarded(self, check: Callable[[Term, Exact], Answer | None], claim: Term, point: Exact) -> Answer | None:
        try:
            return attempt(check, claim, point)
        except Disputed as dispute:
            self.doubts.setdefault("disputed", f"{_at(point)}{dispute}")
            return None

    def near(self, found: Iterable[Point]) -> Iterator[Exact]:
        return chain.from_iterable(points.rounded(self.problem, point) for point in found)

    def wrong_among(self, found: Sequence[Point]) -> Iterator[Exact]:
        claims = self.problem.claims
        wrong = [point for point in found if any(points.clearly_fails(claim, point) for claim in claims)]
        blank = [point for point in found if any(sign_at(gap(claim), point) is None for claim in claims)]
        return self.near(wrong[:4] + blank[:3])

    def is_algebraic(self) -> bool:
        formulas = (*self.problem.conditions, *self.problem.claims)
        return all(is_algebraic(formula) for formula in formulas)

    def looks_right(self) -> bool:
        """Whether it is about constants, and holds in floating point."""
        return all(not claim.free and holds_at(claim, {}) for claim in self.problem.claims)

    def refute_simply(self) -> Answer | None:
        """Most false statements fail at one of the very simplest points."""
        if not self.is_algebraic() or self.looks_right():
            return None
        return self.examine(islice(points.simple_points(self.problem), SIMPLEST_POINTS))

    def refute_at_random(self) -> Answer | None:
        self.solver.tried["simple and random points"] = None
        nesting = min(max(map(binder_depth, self.problem.claims)), 2)
        reaches, tries = (2,) if nesting else (2, 6), (100, 60, 4)[nesting]
        found = (self.wrong_among(points.random_points(self.problem, tries, reach)) for reach in reaches)
        if answer := self.examine(chain(points.simple_points(self.problem, 4 * tries), *found)):
            return answer
        far = points.random_points(self.problem, 30, 4) if reaches[1:] else []
        huge = [point for point in far if any(overflows(claim, point) for claim in self.problem.claims)]
        return self.examine((next(self.near([point])) for point in huge[:8]), precise=True)

    def refute_closely(self) -> Answer | None:
        problem = self.problem
        self.thoroughness, self.seen = 3, set()
        if not problem.variables:
            return self.examine([{}])
        self.solver.tried["the points where the sides come closest"] = None
        slow = max(map(binder_depth, problem.claims))
        if slow > 1:
            return None
        spread = [points.random_points(problem, 40 if slow else 250, reach) for reach in (1, 3.4, 7, 20)]
        starts = [*spread[0], *spread[1]]
        worst = (
            p for claim in problem.claims for p in points.worst_points(problem, claim, starts, 30 if slow else 160)
        )
        unclear = [p for p in chain(*spread[1:3]) if any(sign_at(gap(claim), p) == 0 for claim in problem.claims)]
        return (
            self.examine(chain(*map(self.wrong_among, spread)))
            or self.examine(points.solved_points(problem))
            or self.examine(points.tight_points(self.solver.supposing(*problem.conditions), problem))
            or self.examine(self.near(chain(worst, unclear[:: 1 + len(unclear) // 24])), precise=True)
            or self.examine(islice(points.simple_points(problem), 30), precise=True)
        )

    def conditions_are_agreed(self) -> bool:
        """A condition with no value is false, and must not thereby rule out points that the reader meant."""
        disputed = [condition for condition in self.problem.conditions if is_disputed(condition)]
        plain = [condition for condition in self.problem.conditions if condition not in disputed]
        for condition in disputed:
            if not self.solver.deepening(lambda s, c=condition: s.supposing(*plain).prove(Defined(gap(c))), 2):  # type: ignore[misc]
                self.doubts["conditions"] = (
                    f"The condition {to_text(condition)} may have no value at some points, and readers differ on "
                    "which. Add a condition under which it has one"
                )
                return False
        return True

    def vacuous(self) -> Answer | None:
        problem = self.problem
        if not problem.conditions or self.seen or self.solver.supposing(*problem.conditions).points():
            return None
        if not self.proof and next(self.likely_witnesses(), None) is not None:
            return None
        theorem = self.solver.deepening(lambda s: s.general(problem.variables, problem.conditions, _contradiction), 3)
        if theorem is None or not self.conditions_are_agreed():
            return None
        steps, theorem = self.steps(theorem, problem.conditions), self.closed(theorem)
        _certified(theorem, ForAll(problem.variables, problem.conditions, FALSE))
        return Answer(
            "unknown",
            problem.statement,
            "Nothing satisfies the conditions.",
            vacuous=True,
            steps=steps,
            theorem=theorem,
        )

    def _claims(self, s: Search) -> Theorem:
        return rules.propositional(self.problem.conclusion, *map(s.solve, self.problem.claims))

    def fuelled(self, depth: int, search: Callable[[Solver], Theorem]) -> Theorem:
        """Only general proofs draw on the fuel."""
        fuel = self.solver.fuel
        fuel.left = self.fuel
        try:
            return search(self.solver.at_depth(depth))
        finally:
            self.fuel, fuel.left = fuel.left, math.inf

    def general_proof(self, depth: int) -> Theorem | None:
        problem = self.problem
        claims = partial(plainly, prove=self._claims) if problem.is_scalar else self._claims
        return self.fuelled(depth, lambda s: s.general(problem.variables, problem.conditions, claims))

    def likely_witnesses(self) -> Iterator[Exact]:
        problem = self.problem

        def seems_admissible(point: Exact) -> bool:
            return (near := points.approximate(point)) is not None and points.admissible(problem, near)

        spread = (points.random_points(problem, 100, reach)[:6] for reach in (1, 4, 12))
        drawn = chain.from_iterable(map(self.near, spread))
        yield from islice(points.feasible_points(problem), 3)
        yield from filter(seems_admissible, points.simple_points(problem))
        for point in points.solved_points(problem):  # rounding their coordinates could break the equations
            if all(holds_at(substitute(condition, point), {}) for condition in problem.conditions):
                yield point
        yield from filter(seems_admissible, drawn)

    def prove(self, depth: int) -> Answer | None:
        if self.proof is None and self.fuel > 0:
            self.proof = self.general_proof(depth)
            if self.proof and self.prunes and self.problem.shapes is None:
                self.problem, self.proof = pruned(self.problem, self.proof)
        problem = self.problem
        if self.proof is None or "conditions" in self.doubts or "witness" in self.doubts:
            return None
        for point in islice(self.likely_witnesses(), 40) if self.conditions_are_agreed() else ():
            if met := self.with_conditions(point):
                steps, self.proof, met = (
                    self.steps(self.proof, problem.conditions),
                    *map(self.closed, (self.proof, met)),
                )
                _certified(met, And(*(substitute(condition, point) for condition in problem.conditions)))
                return Answer(
                    "proved",
                    problem.statement,
                    "It is defined and true" + " wherever the conditions hold" * bool(problem.conditions) + ".",
                    witness=named(point) if problem.conditions else None,
                    notes=tuple(dict.fromkeys(conventions(problem.conclusion))) if not problem.variables else (),
                    steps=steps,
                    theorem=_certified(self.proof, problem.statement),
                    evidence=self.evidence("proved", point, met),
                )
        self.doubts["witness"] = "It follows from the conditions, but no point that meets them was found"
        return None

    def stages(self, with_proofs: bool) -> Iterable[Callable[[], Answer | None]]:
        depths = range(DEEPEST + 1 if with_proofs else 0)
        proofs: list[Callable[[], Answer | None]] = [partial(self.prove, depth) for depth in depths]
        # A proof by algebra, or about constants that look right, comes or fails sooner than a look at many points.
        early = 2 if self.is_algebraic() or self.looks_right() else 1
        first = self.refute_simply, *proofs[:1], self.vacuous, *proofs[1:early], self.refute_at_random, *proofs[early:2]
        return *first, self.refute_closely, *proofs[2:]

    def run(self, with_proofs: bool = True) -> None:
        for stage in self.stages(with_proofs):
            try:
                self.answer = attempt(stage)
            except Exception as error:  # whatever goes wrong in a search, it has only failed to find something
                self.doubts.setdefault("error", f"One search ended early ({type(error).__name__})")
            if self.answer:
                return

    def unknown(self, timeout: float | None) -> Answer:
        ended = "No proof or counterexample was found" + ("" if timeout is None else f" in {timeout:g} s")
        kinds = ("conditions", "witness", "disputed", "false", "error")
        doubt = next((self.doubts[kind] for kind in kinds if kind in self.doubts), None)
        notes: tuple[str, ...] = () if doubt is None else (doubt[0].upper() + doubt[1:] + ".",)
        if self.is_algebraic() and not semidefinite.is_installed() and "sums of squares" in self.solver.tried:
            notes += ('The extra "sos" adds a search for general sums of squares.',)
        return Answer("unknown", self.problem.statement, ended + ".", notes=notes, tried=tuple(self.solver.tried))


class _WithUnknowns(_Attempts):
    """A problem with sequences or unknown functions. Its points are found among a few entries."""

    def vacuous(self) -> Answer | None:
        return None

    def general_proof(self, depth: int) -> Theorem | None:
        """Sums inside one another have a standard form in the theories, which mostly settles them at once."""
        totals = [c for c in self.problem.conditions if c.op == "eq" and c.args[0].op == "sum"]
        if depth < 2 and (totals or max(map(binder_depth, self.problem.claims)) > 1):
            from pacproofs.decide.theories import confirmation

            plain, self.solver = self.solver, confirmation.solver()
            if found := attempt(super().general_proof, depth):
                return found
            self.solver = plain
        return super().general_proof(depth)

    def _among_instances(self, look: Callable[[_Attempts], Answer | None], most: int) -> Answer | None:
        problem = self.problem
        for instance in islice(instances(problem.conditions, problem.claims), most):
            self.solver.tried["short sequences"] = None
            found = attempt(look, _Attempts(instance.problem))
            if found and found.evidence:
                point = instance.lifted(dict(found.evidence.point), problem.variables)
                check = self.refuted_at if found.verdict == "refuted" else self.undefined_at
                if answer := next(filter(None, (self.guarded(check, claim, point) for claim in problem.claims)), None):
                    return answer
        return None

    def refute_at_random(self) -> Answer | None:
        return self._among_instances(_Attempts.refute_at_random, 9)

    def refute_closely(self) -> Answer | None:
        return self._among_instances(
            lambda inner: inner.refute_at_random() or inner.refute_closely(), 5 if self.problem.variables else 0
        )

    def likely_witnesses(self) -> Iterator[Exact]:
        problem = self.problem
        for instance in instances(problem.conditions, ()):
            for point in islice(_Attempts(instance.problem).likely_witnesses(), 4):
                yield instance.lifted(point, problem.variables)


class _WithTheories(_Attempts):
    """A problem with vectors, matrices or means. Its points are small models."""

    def __init__(self, problem: Problem, fuel: float = 0) -> None:
        from pacproofs.decide.theories import confirmation, models

        super().__init__(problem, fuel)
        self.solver, self.models, self.held = confirmation.solver(), models.Models(problem), list[dict[Term, Any]]()
        self.confirmed = partial(attempt, confirmation.confirmed, self.solver.at_depth(2))

    def with_conditions(self, point: Exact, *found: Theorem) -> Theorem | None:
        known = [self.confirmed(substitute(condition, point)) for condition in self.problem.conditions]
        theorems = [*filter(None, known), *found]
        return rules.propositional(And(*(t.formula for t in theorems)), *theorems) if all(known) else None

    def refuted_at(self, claim: Term, point: Exact) -> Answer | None:
        from pacproofs.decide.theories.models import sides_at

        denial = opposite(substitute(claim, point))
        if (found := self.confirmed(denial)) is None or (theorem := self.with_conditions(point, found)) is None:
            return None
        with notation_for(self.problem.statement):
            reason = f"{_at(point)}{_called(claim, self.problem)} is false{sides_at(claim, point)}."
        return replace(self.settle("refuted", point, denial, theorem, reason), steps=())

    def refute(self, first: int, last: int) -> Answer | None:
        from pacproofs.numeric.structures import outcome

        self.solver.tried["small instances"], failures = None, 0
        for model in self.models.drawn(first, last):
            outcomes = {claim: outcome(claim, model.values) for claim in self.problem.claims}
            self.held += [model.values] if all(outcomes.values()) else []
            for claim in (claim for claim, holds in outcomes.items() if holds is False):
                if answer := self.guarded(self.refuted_at, claim, model.point):
                    return answer
                self.doubts.setdefault(
                    "false", f"{_at(model.point)}it looks false, but the kernel could not confirm that"
                )
                if (failures := failures + 1) >= MOST_FAILURES // 2:
                    return None
        return None

    def general_proof(self, depth: int) -> Theorem | None:
        from pacproofs.decide.theories import models, proofs

        proof = self.fuelled(depth, lambda s: proofs.open_proof(s, self.problem, self.held[2:30:3]))
        self.problem, proof = proofs.closed_proof(self.solver, self.problem, proof)
        self.models = models.Models(self.problem, least=1)
        return proof

    def likely_witnesses(self) -> Iterator[Exact]:
        return islice((model.point for model in self.models.drawn(0, MODELS)), MOST_FAILURES)

    def conditions_are_agreed(self) -> bool:
        return True  # they are shown to hold in a model, and have no integral

    def stages(self, with_proofs: bool) -> Iterable[Callable[[], Answer | None]]:
        proofs = [partial(self.prove, depth) for depth in range(DEEPEST // 2 if with_proofs else 0)]
        late = lambda: None if self.proof else self.refute(MODELS // 10, MODELS)  # noqa: E731
        return partial(self.refute, 0, MODELS // 10), *proofs[:2], late, *proofs[2:]

    def unknown(self, timeout: float | None) -> Answer:
        answer = super().unknown(timeout)
        held = f"It held on {len(self.held)} small random instances, which proves nothing."
        return replace(answer, notes=(*answer.notes, *([held] if self.held and "false" not in self.doubts else [])))


def _contradiction(s: Search) -> Theorem:
    return plainly(s, lambda inner: prove_false(inner) or inner.prove(FALSE))


def require_timeout(timeout: float) -> None:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout <= LONGEST_TIMEOUT:
        raise InputError(f"the timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds, not {timeout!r}")


def settle(reading: Callable[[], Problem], timeout: float, proofs: bool = True, prunes: bool = False) -> Answer:
    """The time that reading takes counts too. Without `proofs`, only counterexamples are looked for.

    With `prunes`, a proved statement keeps only the conditions that were used, and only those need a witness.
    """
    attempts: list[_Attempts] = []

    def work() -> None:
        problem = reading()
        problem = with_improper_integrals(problem) if problem.shapes is None else problem
        kind = _WithTheories if problem.shapes is not None else _Attempts if problem.is_scalar else _WithUnknowns
        attempts.append(kind(problem, max(LEAST_FUEL, FUEL_PER_SECOND * timeout)))
        attempts[0].prunes = prunes
        attempts[0].run(proofs)

    end, surveying = processor_time() + timeout, min(timeout * SURVEY_SHARE, LONGEST_SURVEY) * proofs
    in_time = run_within(timeout - surveying, work)
    if not attempts:
        raise InputError(f"the statement could not be read in {timeout:g} s")
    answer, problem = attempts[0].answer or attempts[0].unknown(None if in_time else timeout), attempts[0].problem
    looks_false = not attempts[0].doubts.keys().isdisjoint(("false", "disputed"))
    if (
        answer.verdict == "unknown"
        and proofs
        and problem.is_scalar
        and problem.shapes is None
        and not answer.vacuous
        and not looks_false
    ):
        known, left = list[str](), min(end - processor_time(), surveying)
        run_within(max(left, surveying / 2), lambda: attempt(survey, problem, known.append))
        answer = replace(answer, notes=(*answer.notes, *known[-1:]))
    return replace(answer, notes=(*answer.notes, *problem.notes))
