"""One step, decided: with its firm facts if they suffice, and else with all that may be meant."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import starmap
from typing import Literal

from pacproofs.decide.answer import Answer
from pacproofs.decide.confidence import FAILING
from pacproofs.decide.problem import Misfit
from pacproofs.decide.pruning import as_proved
from pacproofs.decide.verdicts import settle
from pacproofs.documents import doubts, given, suspects
from pacproofs.documents.budget import Budget, may_be_proved
from pacproofs.documents.congruence import cores
from pacproofs.documents.context.facts import EARLIER, Fact
from pacproofs.documents.diagnosis import Diagnosis
from pacproofs.documents.explaining import left_out, not_judged
from pacproofs.documents.obligations import (
    FIRM,
    HABIT,
    HABITUAL,
    NOTATION,
    TENTATIVE,
    Obligation,
    Poses,
)
from pacproofs.documents.pointwise import has_operator
from pacproofs.documents.readings import Reading, needing_less, tried_on_numbers
from pacproofs.documents.recall import with_recalled
from pacproofs.documents.report.findings import Finding
from pacproofs.documents.steps import UNREADABLE, Result, Step
from pacproofs.documents.trials import has_a_point
from pacproofs.errors import InputError
from pacproofs.kernel.terms import Refused, Term
from pacproofs.notation.doubts import EXTREMUM, Doubt

CONTRADICTORY = Doubt("unread", "No values were found that meet all the conditions that were read")
UNTRIED = "No values were found at which it holds."
BY_LIMITS = "The proof is for any finite set. A comparison that is not strict then holds for suprema and infima too."


def _decided(posed: Obligation, timeout: float, proofs: bool = True) -> Answer:
    return settle(lambda: posed.problem, timeout, proofs, prunes=True)


def _is_easier(reading: Reading, searched: Reading) -> bool:
    """After a search in vain, another is worth its time if more is written out, or the sides now have values."""
    is_another = reading.posed.problem.claims != searched.posed.problem.claims
    return (is_another and any(fact.doubt for fact in reading.posed.definitions)) or (
        searched.has_gaps and not reading.has_gaps
    )


class _Judge(Diagnosis):
    def __init__(self, step: Step, budget: Budget, verdicts: dict[tuple[str, int], Finding | None]) -> None:
        super().__init__(step, budget)
        self.informed: tuple[_Judge, Reading] | None = None  # its fullest reading with instances of earlier results
        self.statements = set[Term]()  # of the readings so far
        self.others = list[Reading]()  # those with less likely definitions
        self.is_screening = False  # whether only a step that may be a slip is wanted
        self.has_variants = self.seeks_slips = True
        self.written = step  # without the instances of earlier results
        self.verdicts = verdicts  # on the earlier steps that were looked at; None if numbers show no fault

    def of(self, step: Step) -> "_Judge":
        return _Judge(step, self.budget, self.verdicts)

    def proved(self, posed: Obligation, answer: Answer, level: int) -> Finding:
        problem = as_proved(posed.problem, answer)
        is_void = problem.conditions != posed.problem.conditions and not has_a_point(posed.problem)
        origins = dict.fromkeys(problem.conditions, NOTATION) | posed.origins  # A proof may assume that a mean exists.
        step, posed = self.step, posed._replace(problem=problem, origins=origins)
        if (same := origins.get(problem.claims[0])) and (same is HABIT or (same.doubt and same.mood != EARLIER)):
            said = f"It only restates line {same.line}." if same.line else "It may be a condition on its variable."
            return not_judged(step, "skipped" if step.skipped else "unknown", step.skipped or said)
        if failing := self.failing(given.used_by(posed)):
            return self.again_without(failing)
        names = given.names_of(step, posed)
        for condition in problem.conditions if may_be_proved(step) else ():
            result = given.result_of(step, origins[condition])
            if result and given.is_theorem(result, condition, posed, self.budget.seconds):
                origins[condition] = origins[condition]._replace(doubt=None)
        posed = posed._replace(origins=origins)
        found = [*doubts.of_a_proof(step, posed), *([CONTRADICTORY] if is_void else ())]
        finding = self.finding(posed, self.qualified(posed, answer, found, level))
        is_finite = any(doubt.subject == EXTREMUM for doubt in step.doubts) and finding.verdict == "proved"
        return replace(finding, given=names, notes=(*finding.notes, *[BY_LIMITS] * is_finite))

    def failing(self, facts: Iterable[Fact]) -> list[Result]:
        """The earlier results among these that fail, once they are themselves left with none that does."""
        results = list(filter(None, (given.result_of(self.step, fact) for fact in facts)))
        for result in results:
            earlier = self.step.earlier[: self.step.earlier.index(result)]
            for link in (link for link in result.steps if (link.file, link.start) not in self.verdicts):
                judge = self.of(replace(link, earlier=earlier))
                judge = self.of(given.without(judge.step, judge.failing(link.facts)))
                self.verdicts[link.file, link.start] = judge.guarded(True)
        return [result for result in results if any(f.as_read in FAILING for f in self.findings_on(result))]

    def findings_on(self, result: Result) -> Iterator[Finding]:
        return filter(None, (self.verdicts[link.file, link.start] for link in result.steps))

    def again_without(self, failing: Sequence[Result]) -> Finding:
        """What fails only as read may have been a condition, so a step that follows from it is no finding."""
        judge = self.of(given.without(self.written, failing))
        judge.has_variants = self.has_variants
        found = judge.run(False)
        is_refuted = all(any(f.verdict in FAILING for f in self.findings_on(result)) for result in failing)
        if found and (found.as_read == "proved" or found.verdict == "skipped" or is_refuted):
            return found
        return not_judged(self.step, "unknown", f"It follows from {failing[0].name}, which fails as read.")

    def with_earlier(self, posed: Obligation) -> Finding | None:
        if (step := self.budget.within(lambda: [given.with_earlier(self.step, posed)])[0]) is None:
            return None
        judge = self.of(step)
        judge.written, judge.has_variants = self.written, self.has_variants
        is_firm = not any(fact.doubt for fact in step.facts if fact.mood == EARLIER)
        for reading in judge.readings():
            level, posed = reading.level, reading.posed
            is_used = any(fact.mood == EARLIER for fact in given.used_by(posed))
            is_whole = level > FIRM or is_firm or step.claim == self.step.claim
            if is_used and level > FIRM:
                self.informed = judge, reading
            if is_used and is_whole and not reading.fails:
                answer = self.searched(reading, 0.5)
                if answer.verdict == "proved":
                    return judge.proved(posed, answer, level)
                if level > FIRM:
                    break
        return None

    @cached_property
    def poses(self) -> Poses:
        return Poses(self.step)

    def reading(self, level: int) -> Iterator[Reading]:
        """None, if an earlier level had the same."""
        posed = self.budget.within(partial(self.poses.at, level))
        if posed.problem.statement not in self.statements:
            self.statements.add(posed.problem.statement)
            yield self.budget.within(partial(tried_on_numbers, level, posed))

    def readings(self) -> Iterator[Reading]:
        return (reading for level in (FIRM, TENTATIVE, HABITUAL) for reading in self.reading(level))

    def by_other_definitions(self, only_if_it_fails: bool) -> Finding | Literal["holds"] | None:
        """The first selection with which it holds on numbers is the one that is meant."""
        for level in self.poses.levels[HABITUAL + 1 :]:
            with suppress(InputError):  # A definition that leaves it no meaning is not meant here.
                for reading in self.reading(level):
                    self.others.append(reading)
                    if reading.holds and only_if_it_fails:
                        return "holds"
                    if reading.holds:
                        answer = self.searched(reading)
                        if answer.verdict == "proved":
                            return self.proved(reading.posed, answer, level)
                        if answer.verdict == "unknown" and not self.step.skipped:
                            return self.undecided(reading.posed, answer)
        return None

    def searched(self, reading: Reading, share: float = 1) -> Answer:
        """Conditions that it seems not to need are first left out. Tentative ones come back only if it then fails."""
        looser, problem = needing_less(reading), reading.posed.problem
        is_likely = reading.holds or looser is not None
        if self.budget.is_hurried and not is_likely and (share < 1 or not self.has_variants):
            return Answer("unknown", problem.statement, UNTRIED)
        seconds = share * (self.budget.for_a_likely_proof if is_likely else self.budget.for_a_proof)
        if looser:
            dropped = set(reading.posed.problem.conditions).difference(looser.posed.problem.conditions)
            is_last = all(reading.posed.origins[condition].doubt for condition in dropped)
            answer = _decided(looser.posed, seconds if is_last else seconds / 4)
            if answer.verdict == "proved" or (is_last and answer.verdict == "unknown"):
                return answer
        return _decided(reading.posed, seconds)

    def by_other_readings(self, readings: Sequence[Reading]) -> Finding | None:
        """A guess that leaves nothing to try must not hide a slip. Nor must the want of an earlier result."""
        if any(reading.holds for reading in (*readings, *self.others)):
            return None
        others = [(self, reading.relaxed) for reading in (*readings[::-1], *self.others[:1])]
        others += [self.informed] if self.informed else []
        has_habits = any(reading.level == HABITUAL for reading in readings)
        return next(filter(None, (judge.as_suspect(reading, has_habits) for judge, reading in others)), None)

    def run(self, only_if_it_fails: bool) -> Finding | None:
        readings = list[Reading]()
        try:
            finding = self.by_fullest_reading(readings, only_if_it_fails)
        except Misfit as misfit:
            return self.misfit(misfit)
        except InputError:
            if not self.step.skipped and (finding := self.by_other_readings(readings)):
                return finding
            parts = cores(self.step) if self.has_variants and not self.step.skipped else ()
            if finding := next(filter(None, (self.by_variant(core.step, False) for core in parts)), None):
                return finding
            raise
        if finding and finding.as_read != "proved" and finding.level < 3 and self.step.above:
            other = self.of(given.as_implication(self.step)).guarded(False)
            if other and (other.as_read == "proved" or (other.suspect and other.mended and not finding.suspect)):
                return other
        if finding is None or finding.as_read == "proved" or finding.level not in (1, 2):
            return finding
        if self.has_variants and (other := self.by_variants(finding, readings)):
            return other
        return finding if finding.suspect else self.by_other_readings(readings) or finding

    def by_variant(self, step: Step, may_be_a_slip: bool) -> Finding | None:
        """Only if it then holds, or is a suspect with a repair."""
        judge = self.of(step)
        judge.has_variants, judge.seeks_slips = False, may_be_a_slip
        found = judge.guarded(False)
        is_mended = may_be_a_slip and found and found.suspect and found.mended
        return found if found and (found.as_read == "proved" or is_mended) else None

    def by_variants(self, finding: Finding, readings: Sequence[Reading]) -> Finding | None:
        """The step with more of the text, or with less of itself."""
        step, holds = self.step, any(reading.holds for reading in readings)
        is_open = not finding.suspect and not holds
        informed = None if step.is_vouched or holds else with_recalled(step)
        if informed and (found := self.by_variant(informed, is_open and step.is_chained)):
            return found
        if finding.as_read:
            return None
        variants = [(core.step, core.is_needed and is_open) for core in cores(step)]
        if any(has_operator(reading.posed.problem) for reading in readings):
            variants.insert(0, (replace(step, is_pointwise=True), is_open))
        if found := next(filter(None, starmap(self.by_variant, variants)), None):
            return found
        plain = None if step.is_vouched else given.without_chance(step)
        found = self.of(plain).guarded(True) if plain else None
        return found if found and found.suspect and found.mended else None

    def by_fullest_reading(self, readings: list[Reading], only_if_it_fails: bool) -> Finding | None:
        """The plainest reading that numbers leave standing is tried first. A counterexample must meet the fullest."""
        step, answer, searched = self.step, None, None
        for reading in self.readings():
            readings.append(reading)
            level, posed, fails = reading.level, reading.posed, reading.fails
            if only_if_it_fails and not (reading.fails if level == FIRM else not reading.holds):
                return None
            if self.is_screening and not suspects.may_be_corroborated(step, posed.problem):
                return None
            if fails:
                answer = None
            elif answer is None or answer.verdict in FAILING or (searched and _is_easier(reading, searched)):
                answer, searched = self.searched(reading), reading
                if answer.verdict == "proved":
                    return self.proved(posed, answer, level)
        problem = posed.problem
        is_open = not any(each.holds for each in readings) and (self.has_variants or step.is_pointwise)
        if is_open and (found := self.by_other_definitions(only_if_it_fails)):
            return found if isinstance(found, Finding) else None
        if step.skipped:
            is_claimed = suspects.is_no_condition(step, posed.problem)
            return is_claimed and self.by_other_readings(readings) or not_judged(step, "skipped", step.skipped)
        with suppress(InputError, Refused, TimeoutError):
            if found := self.with_earlier(posed):
                return found
        if not self.seeks_slips:
            return None
        if answer and searched and answer.verdict == "unknown":
            return self.undecided(searched.posed, answer)
        is_worth_it = any(suspects.is_worth_refuting(step, each.posed.problem) for each in (readings[0], reading))
        if not is_worth_it and not suspects.is_reversed(step, reading):
            return self.without_meaning(posed)
        answer = answer or _decided(posed, self.budget.seconds, not (problem.is_scalar or problem.notation))
        if answer.verdict == "proved":  # The values that were tried for a sequence broke a condition after all.
            return self.proved(posed, answer, level)
        if answer.verdict in FAILING:
            return self.failed(readings, answer)
        return self.without_meaning(posed) if problem.notation else self.finding(posed, answer)

    def guarded(self, only_if_it_fails: bool) -> Finding | None:
        step = self.step
        try:
            return self.run(only_if_it_fails)
        except (InputError, Refused) as error:
            return not_judged(step, "skipped", step.skipped or f"{UNREADABLE}{getattr(error, 'reason', error)}.")
        except TimeoutError:
            return not_judged(step, "unknown", "Its conditions could not be worked out in time.")
        except Exception as error:  # one step must not end the review of the others
            return not_judged(step, "unknown", f"The search ended early ({type(error).__name__}).")


def judge(step: Step, timeout: float, only_if_it_fails: bool = False) -> Finding | None:
    """None, for `only_if_it_fails`, if numbers show no fault."""
    if step.claim is None:
        return left_out(step)
    own = _Judge(step, Budget(step, timeout), {})
    own.is_screening = only_if_it_fails and own.budget.is_hurried
    return own.guarded(only_if_it_fails)
