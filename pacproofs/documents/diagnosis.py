"""A step that fails under some reading: whether it is a suspect, and its repair."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, tee

from pacproofs.decide import confidence, stored
from pacproofs.decide.answer import Answer
from pacproofs.decide.confidence import FAILING
from pacproofs.decide.verdicts import settle
from pacproofs.documents import doubts, suspects
from pacproofs.documents.budget import Budget
from pacproofs.documents.explaining import Explainer
from pacproofs.documents.obligations import (
    HABITUAL,
)
from pacproofs.documents.readings import Reading
from pacproofs.documents.repairs import Candidate, Edits, Found, nearest, repaired
from pacproofs.documents.report.findings import Finding
from pacproofs.documents.steps import Step
from pacproofs.documents.trials import FEWEST_POINTS
from pacproofs.kernel.terms import Term
from pacproofs.notation.doubts import REFUTATION, Doubt

UNTRIED = Doubt("unread", "What else the text may say of its variables could not be tried", only=REFUTATION)
UNDETERMINED = "Nothing that was read gives the distribution of its random variable."


class Diagnosis(Explainer):
    def __init__(self, step: Step, budget: Budget) -> None:
        super().__init__(step, budget)
        self.edits, self.candidates = Edits(step), dict[int, Iterator[Candidate]]()  # by the level of their reading
        self.beyond_repair = set[Term]()  # the claims that no edit mends, under all their conditions

    def corroborating(self, reading: Reading) -> Iterator[Candidate]:
        """The edits after which it holds on numbers, and which show it to be a slip."""
        step, problem = self.step, reading.posed.problem
        edits: Iterator[Candidate]
        if problem.claims[0] in self.beyond_repair:
            return iter(())
        if suspects.is_reversed(step, reading):
            edits = islice(nearest(self.edits, reading, self.budget.seconds, partial(suspects.reverses, step)), 1)
        elif reading.fails and suspects.may_be_corroborated(step, problem):
            edits = nearest(self.edits, reading, self.budget.seconds, partial(suspects.corroborates, step, reading))
        else:
            return iter(())
        self.candidates[reading.level], found = tee(self.candidates.get(reading.level) or edits)
        return found

    def has_edit(self, reading: Reading) -> Candidate | None:
        """The fuller readings are asked first, since an edit that fails there fails under fewer conditions too."""
        found = self.budget.within(lambda: next(self.corroborating(reading), None))
        if found is None and reading.level in self.candidates and reading.trials.count >= FEWEST_POINTS:
            self.beyond_repair.add(reading.posed.problem.claims[0])
        return found

    def repair(self, readings: Sequence[Reading], is_flagged: bool) -> Found | None:
        """That of the plainest reading is the better one, as it owes nothing to a guess about the text."""
        step, fullest = self.step, readings[-1]
        if not is_flagged and not any(map(self.has_edit, readings[::-1])):
            return None
        for reading in [reading for reading in readings[:-1] if reading.fails]:
            if found := self.budget.within(
                partial(repaired, step, reading, self.budget.seconds, self.corroborating(reading))
            ):
                return found
        edits = nearest(self.edits, fullest, self.budget.seconds) if is_flagged else self.corroborating(fullest)
        return self.budget.within(partial(repaired, step, fullest, self.budget.seconds, edits))

    def failed(self, readings: Sequence[Reading], answer: Answer, more: Sequence[Doubt] = ()) -> Finding:
        """The answer is about the last of the readings."""
        step, (level, posed, *_) = self.step, readings[-1]
        readings = [reading.relaxed for reading in readings]
        if answer.verdict == "undefined" and not readings[-1].holds:  # It may have no value anywhere.
            readings = [*readings[:-1], readings[-1]._replace(fails=True)]
        found = self.budget.within(lambda: [*doubts.of_a_refutation(step, posed, answer.verdict), *more])
        problem, answer = posed.problem, self.qualified(posed, answer, found, level)
        finding, is_firm = self.finding(posed, answer), answer.verdict in FAILING
        is_open = not is_firm and suspects.is_undetermined(step, problem)
        may_be_a_slip = is_firm or suspects.may_be_a_slip(step, posed, answer.doubts)
        is_flagged = is_firm or (may_be_a_slip and not is_open and suspects.has_weaker_sign(step, posed, answer.doubts))
        repair = None
        with suppress(TimeoutError):  # The counterexample stands without a repair.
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

    def as_suspect(self, reading: Reading, has_habits: bool) -> Finding | None:
        """Only a suspect can come of this. An inequality mostly needs the habits of letters, if they add anything."""
        is_unsigned = reading.posed.problem.claims[0].op != "eq" and reading.level < HABITUAL and has_habits
        if not reading.fails or is_unsigned or self.step.is_vouched or not self.has_edit(reading):
            return None
        answer = settle(lambda: reading.posed.problem, self.budget.seconds, proofs=False)
        finding = self.failed([reading], answer, [UNTRIED]) if answer.verdict in FAILING else None
        return finding if finding and finding.suspect and finding.mended else None
