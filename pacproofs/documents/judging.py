"""One step, decided: with its firm facts if they suffice, and else with all that may be meant."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, islice, tee
from typing import Literal, TypeVar

from pacproofs.decide import confidence, stored
from pacproofs.decide.answer import Answer
from pacproofs.decide.confidence import FAILING
from pacproofs.decide.deadline import run_within
from pacproofs.decide.problem import Misfit
from pacproofs.decide.pruning import as_proved
from pacproofs.decide.verdicts import settle
from pacproofs.documents import doubts, given, suspects
from pacproofs.documents.context.facts import EARLIER, Fact
from pacproofs.documents.obligations import (
    DEFINEDNESS,
    FIRM,
    HABITUAL,
    NOTATION,
    TENTATIVE,
    Obligation,
    Poses,
    condition_text,
    origin,
    pose,
)
from pacproofs.documents.pointwise import has_operator
from pacproofs.documents.readings import Reading, tried_on_numbers
from pacproofs.documents.repairs import Candidate, Edits, Found, nearest, repaired
from pacproofs.documents.report import plots
from pacproofs.documents.report.findings import Details, Finding
from pacproofs.documents.steps import UNREADABLE, Result, Step
from pacproofs.documents.trials import FEWEST_POINTS, has_a_point
from pacproofs.elaborate.builder import Builder
from pacproofs.errors import InputError
from pacproofs.kernel.syntax import And
from pacproofs.kernel.terms import INT, REAL, Refused, Term
from pacproofs.notation import layout, to_latex
from pacproofs.notation.doubts import EXTREMUM, REFUTATION, Doubt
from pacproofs.notation.wording import spelt

LONGEST_PROOF = 40  # lines, on the page
DOUBTED_SHARE = 0.2  # of the time, for a step whose proof could not be firm
HURRIED_SHARE = 0.025  # the same in a long document, where searches that fail would take most of the time
UNTRIED = Doubt("unread", "What else the text may say of its variables could not be tried", only=REFUTATION)
CONTRADICTORY = Doubt("unread", "No values were found that meet all the conditions that were read")
BY_LIMITS = "The proof is for any finite set. A comparison that is not strict then holds for suprema and infima too."
UNSIZED = "What the text says of a matrix may fix its size"
UNDETERMINED = "Nothing that was read gives the distribution of its random variable."
T = TypeVar("T")


def _shown_variables(posed: Obligation) -> str:
    groups = {r"#\in\mathbb{Z}": [], r"#\in\mathbb{R}": [], r"\text{sequences }#": list[str]()}
    for x in (x for x in posed.problem.variables if x not in posed.problem.notation):
        list(groups.values())[0 if x.sort == INT else 1 if x.sort == REAL else 2].append(
            to_latex(x).replace(r"\mathit{", "{")
        )
    return r",\quad ".join(form.replace("#", ", ".join(names)) for form, names in groups.items() if names)


def _shown_conditions(posed: Obligation, answer: Answer) -> Iterator[tuple[str, str]]:
    for source, group in groupby(posed.problem.conditions, key=lambda c: origin(posed.origins[c])):
        yield from (
            (answer.latex(And(*links) if links[1:] else links[0]), source) for links in layout.chains(list(group))
        )


def may_be_proved(step: Step) -> bool:
    """Firmly, and not only as read."""
    return step.is_vouched or not any(doubt.undermines("proved") for doubt in step.doubts)


def _decided(posed: Obligation, timeout: float, proofs: bool = True) -> Answer:
    return settle(lambda: posed.problem, timeout, proofs, prunes=True)


def _is_easier(reading: Reading, searched: Reading) -> bool:
    """After a search in vain, another is worth its time if more is written out, or the sides now have values."""
    is_another = reading.posed.problem.claims != searched.posed.problem.claims
    return (is_another and any(fact.doubt for fact in reading.posed.definitions)) or (
        searched.has_gaps and not reading.has_gaps
    )


class _Judge:
    def __init__(self, step: Step, timeout: float, verdicts: dict[tuple[str, int], Finding | None]) -> None:
        self.step, self.timeout = step, timeout
        self.edits, self.candidates = Edits(step), dict[int, Iterator[Candidate]]()  # by the level of their reading
        self.beyond_repair = set[Term]()  # the claims that no edit mends, under all their conditions
        self.informed: tuple[_Judge, Reading] | None = None  # its fullest reading with instances of earlier results
        self.statements = set[Term]()  # of the readings so far
        self.others = list[Reading]()  # those with less likely definitions
        self.written = step  # without the instances of earlier results
        self.verdicts = verdicts  # on the earlier steps that were looked at; None if numbers show no fault
        if not may_be_proved(step):
            self.timeout = max(timeout * DOUBTED_SHARE, min(timeout, 2))
        self.is_hurried = is_hurried = step.is_one_of_many and not may_be_proved(step)
        self.proof_timeout = max(timeout * HURRIED_SHARE, min(timeout, 0.25)) if is_hurried else self.timeout

    def within(self, work: Callable[[], T]) -> T:
        found: list[T] = []
        run_within(max(self.timeout, 5), lambda: found.append(work()))
        if not found:
            raise TimeoutError
        return found[0]

    def finding(self, posed: Obligation, answer: Answer) -> Finding:
        step, problem, notes = self.step, posed.problem, list(answer.notes)
        if added := [condition_text(c, problem) for c in problem.conditions if posed.origins[c] is DEFINEDNESS]:
            notes.insert(0, f"It is taken only where both sides are defined: {', '.join(added)}.")
        if posed.definitions and problem.claims[0].args[0] == problem.claims[0].args[1]:
            notes.append("Once its definitions are written out, both sides are the same.")
        shown = answer.steps[:LONGEST_PROOF] if answer.as_read == "proved" else ()
        point = (
            dict(answer.evidence.point)
            if answer.as_read == "refuted" and answer.evidence and not problem.notation
            else None
        )
        details = Details(
            step.title,
            step.typeset,
            _shown_variables(posed),
            tuple(_shown_conditions(posed, answer)),
            answer.latex(problem.conclusion),
            tuple((line.depth, answer.latex(line.formula), line.reason) for line in shown),
            tuple(self.within(lambda: list(plots.curves(problem, point))) if point else ()),
        )
        return Finding(
            step.file,
            step.line,
            step.latex,
            answer.verdict,
            spelt(answer.reason, whole := answer.text(problem.statement)),
            problem.reading,
            tuple(map(answer.text, problem.conditions)),
            answer.counterexample,
            tuple(dict.fromkeys(spelt(note, whole) for note in notes)),
            answer.as_read,
            tuple(doubt._replace(line=doubt.line or step.line) for doubt in answer.doubts),
            is_inline=step.is_inline,
            details=details,
            proofs=(stored.stored([(answer.evidence, f"{step.file}:{step.line}")]),) if answer.evidence else (),
        )

    def qualified(self, posed: Obligation, answer: Answer, found: list[Doubt], level: int) -> Answer:
        """A second reading is decided only where it could be the one doubt, or would save a failing step."""
        step, problem = self.step, posed.problem
        if step.is_vouched:
            return confidence.qualified(answer, problem, (), is_vouched=True)
        found = [doubt for doubt in found if doubt.undermines(answer.verdict)]
        named = {
            name
            for doubt in found
            if doubt.code == "type" and "," in doubt.subject
            for name in doubt.subject.split(", ")
        }
        found = [doubt for doubt in found if doubt.code != "type" or doubt.subject not in named]
        if not found or answer.verdict in FAILING:
            reread = lambda second: self.within(partial(pose, step, level, second)).problem  # noqa: E731
            found += confidence.second_readings(
                answer, problem, reread, self.timeout, doubts.granted(step, answer.verdict)
            )
        return confidence.qualified(answer, problem, found)

    def proved(self, posed: Obligation, answer: Answer, level: int) -> Finding:
        problem = as_proved(posed.problem, answer)
        is_void = problem.conditions != posed.problem.conditions and not has_a_point(posed.problem)
        origins = dict.fromkeys(problem.conditions, NOTATION) | posed.origins  # A proof may assume that a mean exists.
        step, posed = self.step, posed._replace(problem=problem, origins=origins)
        if failing := self.failing(given.used_by(posed)):
            return self.again_without(failing)
        names = given.names_of(step, posed)
        for condition in problem.conditions if may_be_proved(step) else ():
            result = given.result_of(step, origins[condition])
            if result and given.is_theorem(result, condition, posed, self.timeout):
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
                judge = _Judge(replace(link, earlier=earlier), self.timeout, self.verdicts)
                judge.step, judge.is_hurried = given.without(judge.step, judge.failing(link.facts)), False
                self.verdicts[link.file, link.start] = judge.guarded(True)
        return [result for result in results if any(f.as_read in FAILING for f in self.findings_on(result))]

    def findings_on(self, result: Result) -> Iterator[Finding]:
        return filter(None, (self.verdicts[link.file, link.start] for link in result.steps))

    def again_without(self, failing: Sequence[Result]) -> Finding:
        """What fails only as read may have been a condition, so a step that follows from it is no finding."""
        found = _Judge(given.without(self.written, failing), self.timeout, self.verdicts).run(False)
        is_refuted = all(any(f.verdict in FAILING for f in self.findings_on(result)) for result in failing)
        if found and (found.as_read == "proved" or found.verdict == "skipped" or is_refuted):
            return found
        return not_judged(self.step, "unknown", f"It follows from {failing[0].name}, which fails as read.")

    def with_earlier(self, posed: Obligation) -> Finding | None:
        if (step := self.within(lambda: [given.with_earlier(self.step, posed)])[0]) is None:
            return None
        judge = _Judge(step, self.timeout, self.verdicts)
        judge.written, judge.timeout = self.written, self.timeout
        is_firm = not any(fact.doubt for fact in step.facts if fact.mood == EARLIER)
        for reading in judge.readings():
            level, posed = reading.level, reading.posed
            is_used = any(fact.mood == EARLIER for fact in given.used_by(posed))
            is_whole = level > FIRM or is_firm or step.claim == self.step.claim
            if is_used and step.claim == self.step.claim and level > FIRM:
                self.informed = judge, reading
            if is_used and is_whole and not reading.fails:
                answer = _decided(posed, self.proof_timeout / 2)
                if answer.verdict == "proved":
                    return judge.proved(posed, answer, level)
                if level > FIRM:
                    break
        return None

    def corroborating(self, reading: Reading) -> Iterator[Candidate]:
        """The edits after which it holds on numbers, and which show it to be a slip."""
        step, problem = self.step, reading.posed.problem
        edits: Iterator[Candidate]
        if problem.claims[0] in self.beyond_repair:
            return iter(())
        if suspects.is_reversed(step, reading):
            edits = islice(nearest(self.edits, reading, self.timeout, partial(suspects.reverses, step)), 1)
        elif reading.fails and suspects.may_be_corroborated(step, problem):
            edits = nearest(self.edits, reading, self.timeout, partial(suspects.corroborates, step, reading))
        else:
            return iter(())
        self.candidates[reading.level], found = tee(self.candidates.get(reading.level) or edits)
        return found

    def has_edit(self, reading: Reading) -> Candidate | None:
        """The fuller readings are asked first, since an edit that fails there fails under fewer conditions too."""
        found = self.within(lambda: next(self.corroborating(reading), None))
        if found is None and reading.level in self.candidates and reading.trials.count >= FEWEST_POINTS:
            self.beyond_repair.add(reading.posed.problem.claims[0])
        return found

    def repair(self, readings: Sequence[Reading], is_flagged: bool) -> Found | None:
        """That of the plainest reading is the better one, as it owes nothing to a guess about the text."""
        step, fullest = self.step, readings[-1]
        if not is_flagged and not any(map(self.has_edit, readings[::-1])):
            return None
        for reading in [reading for reading in readings[:-1] if reading.fails]:
            if found := self.within(partial(repaired, step, reading, self.timeout, self.corroborating(reading))):
                return found
        edits = nearest(self.edits, fullest, self.timeout) if is_flagged else self.corroborating(fullest)
        return self.within(partial(repaired, step, fullest, self.timeout, edits))

    def failed(self, readings: Sequence[Reading], answer: Answer, more: Sequence[Doubt] = ()) -> Finding:
        """The answer is about the last of the readings."""
        step, (level, posed, *_) = self.step, readings[-1]
        readings = [reading.relaxed for reading in readings]
        if answer.verdict == "undefined" and not readings[-1].holds:  # It may have no value anywhere.
            readings = [*readings[:-1], readings[-1]._replace(fails=True)]
        found = self.within(lambda: [*doubts.of_a_refutation(step, posed, answer.verdict), *more])
        problem, answer = posed.problem, self.qualified(posed, answer, found, level)
        finding, is_firm = self.finding(posed, answer), answer.verdict in FAILING
        is_open = not is_firm and suspects.is_undetermined(step, problem)
        may_be_a_slip = is_firm or suspects.may_be_a_slip(step, posed, answer.doubts)
        is_flagged = is_firm or (may_be_a_slip and not is_open and suspects.has_weaker_sign(step, posed, answer.doubts))
        repair = self.repair(readings, is_flagged) if may_be_a_slip else None
        if repair is None and is_open:
            return self.finding(posed, Answer("unknown", problem.statement, UNDETERMINED, notation=problem.notation))
        if not may_be_a_slip:
            return finding
        if repair is None or repair.answer.evidence is None:
            edits = ((reading, self.has_edit(reading)) for reading in readings if not is_flagged)
            is_flagged |= any(edit and suspects.is_telling(step, reading, edit) for reading, edit in edits)
            return (
                replace(finding, suspect=is_flagged and not is_firm)
                if is_flagged or confidence.is_algebra(problem)
                else self.without_meaning(posed)
            )
        proof = stored.stored([(repair.answer.evidence, f"{step.file}:{step.line}:repair")])
        return replace(finding, suspect=not is_firm, mended=repair.repair, proofs=(*finding.proofs, proof))

    def misfit(self, error: Misfit) -> Finding:
        """What is decided is that the two sizes are equal."""
        step, problem = self.step, error.problem
        said = [
            Doubt("unread", UNSIZED, f.line) for f in step.facts if f.kind in ("role", "remark") and f.name.isupper()
        ]
        sizes = Doubt("range", "The sizes are read as any, and no vector as repeated to fit", only=REFUTATION)
        answer = settle(lambda: problem, self.timeout, proofs=False)
        answer = replace(answer, reason=f"In this step {error.reason}. {answer.reason}")
        answer = confidence.qualified(answer, problem, () if step.is_vouched else (*step.doubts, *said[:1], sizes))
        posed = Obligation(problem, dict.fromkeys(problem.conditions, NOTATION), [], [], Builder(), {})
        finding = self.finding(posed, answer)
        return replace(finding, suspect=bool(answer.doubts) and not (step.may_be_denied or said))

    def without_meaning(self, posed: Obligation) -> Finding:
        return self.finding(posed, confidence.without_meaning(posed.problem))

    @cached_property
    def poses(self) -> Poses:
        return Poses(self.step)

    def reading(self, level: int) -> Iterator[Reading]:
        """None, if an earlier level had the same."""
        posed = self.within(partial(self.poses.at, level))
        if posed.problem.statement not in self.statements:
            self.statements.add(posed.problem.statement)
            yield self.within(partial(tried_on_numbers, level, posed))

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
                            return self.undecided(reading, answer)
        return None

    def searched(self, reading: Reading) -> Answer:
        """An equation that holds on numbers is mostly proved in the end, so it gets longer even in a hurry."""
        is_likely = reading.holds and reading.posed.problem.claims[0].op == "eq"
        return _decided(reading.posed, min(self.proof_timeout * (4 if is_likely else 1), self.timeout))

    def undecided(self, reading: Reading, answer: Answer) -> Finding:
        return self.finding(reading.posed, confidence.qualified(answer, reading.posed.problem, ()))

    def as_suspect(self, reading: Reading, has_habits: bool) -> Finding | None:
        """Only a suspect can come of this. An inequality mostly needs the habits of letters, if they add anything."""
        is_unsigned = reading.posed.problem.claims[0].op != "eq" and reading.level < HABITUAL and has_habits
        if not reading.fails or is_unsigned or self.step.skipped or self.step.is_vouched or not self.has_edit(reading):
            return None
        answer = settle(lambda: reading.posed.problem, self.timeout, proofs=False)
        finding = self.failed([reading], answer, [UNTRIED]) if answer.verdict in FAILING else None
        return finding if finding and finding.suspect and finding.mended else None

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
            if finding := self.by_other_readings(readings):
                return finding
            raise
        if finding and finding.as_read != "proved" and finding.level < 3 and self.step.above:
            other = _Judge(given.as_implication(self.step), self.timeout, self.verdicts).guarded(False)
            if other and (other.as_read == "proved" or (other.suspect and other.mended and not finding.suspect)):
                return other
        if finding is None or finding.as_read == "proved" or finding.level != 1:
            return finding
        if not finding.as_read and not self.step.is_pointwise and any(has_operator(x.posed.problem) for x in readings):
            other = _Judge(replace(self.step, is_pointwise=True), self.timeout, self.verdicts).guarded(False)
            is_found = other and other.suspect and other.mended and not any(x.holds for x in readings)
            if other and (other.as_read == "proved" or is_found):
                return other
        if not finding.as_read and not self.step.is_vouched and (plain := given.without_chance(self.step)):
            other = _Judge(plain, self.timeout, self.verdicts).guarded(True)
            if other and other.suspect and other.mended:
                return other
        return self.by_other_readings(readings) or finding

    def by_fullest_reading(self, readings: list[Reading], only_if_it_fails: bool) -> Finding | None:
        """The plainest reading that numbers leave standing is tried first. A counterexample must meet the fullest."""
        step, answer, searched = self.step, None, None
        for reading in self.readings():
            readings.append(reading)
            level, posed, fails = reading.level, reading.posed, reading.fails
            if only_if_it_fails and not (reading.fails if level == FIRM else not reading.holds):
                return None
            if only_if_it_fails and self.is_hurried and not suspects.may_be_corroborated(step, posed.problem):
                return None
            if fails:
                answer = None
            elif answer is None or answer.verdict in FAILING or (searched and _is_easier(reading, searched)):
                answer, searched = self.searched(reading), reading
                if answer.verdict == "proved":
                    return self.proved(posed, answer, level)
        problem = posed.problem
        if not any(each.holds for each in readings) and (found := self.by_other_definitions(only_if_it_fails)):
            return found if isinstance(found, Finding) else None
        if step.skipped:
            return not_judged(step, "skipped", step.skipped)
        with suppress(InputError, Refused, TimeoutError):
            if found := self.with_earlier(posed):
                return found
        if answer and searched and answer.verdict == "unknown":
            return self.undecided(searched, answer)
        is_worth_it = any(suspects.is_worth_refuting(step, each.posed.problem) for each in (readings[0], reading))
        if not is_worth_it and not suspects.is_reversed(step, reading):
            return self.without_meaning(posed)
        answer = answer or _decided(posed, self.timeout, not (problem.is_scalar or problem.notation))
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


def not_judged(step: Step, verdict: str, reason: str) -> Finding:
    return Finding(
        step.file,
        step.line,
        step.latex,
        verdict,
        reason,
        is_inline=step.is_inline,
        details=Details(step.title, step.typeset),
    )


def left_out(step: Step) -> Finding:
    if step.claim is None:
        return not_judged(step, "skipped", step.skipped)
    return not_judged(step, "unknown", "The review was interrupted before this step was decided.")


def judge(step: Step, timeout: float, only_if_it_fails: bool = False) -> Finding | None:
    """None, for `only_if_it_fails`, if numbers show no fault."""
    if step.claim is None:
        return left_out(step)
    return _Judge(step, timeout, {}).guarded(only_if_it_fails)
