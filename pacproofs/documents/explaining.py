"""The kernel's answer on one reading of a step, as a finding."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from pacproofs.decide import confidence, stored
from pacproofs.decide.answer import Answer
from pacproofs.decide.confidence import FAILING
from pacproofs.decide.problem import Misfit
from pacproofs.decide.verdicts import settle
from pacproofs.documents import doubts
from pacproofs.documents.budget import Budget
from pacproofs.documents.obligations import (
    DEFINEDNESS,
    NOTATION,
    Obligation,
    condition_text,
    origin,
    pose,
)
from pacproofs.documents.report import plots
from pacproofs.documents.report.findings import Details, Finding
from pacproofs.documents.steps import Step
from pacproofs.elaborate.builder import Builder
from pacproofs.kernel.syntax import And
from pacproofs.kernel.terms import INT, REAL
from pacproofs.notation import layout, to_latex
from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.wording import spelt

LONGEST_PROOF = 40  # lines, on the page
UNSIZED = "What the text says of a matrix may fix its size"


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


class Explainer:
    def __init__(self, step: Step, budget: Budget) -> None:
        self.step, self.budget = step, budget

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
            tuple(self.budget.within(lambda: list(plots.curves(problem, point))) if point else ()),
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
            reread = lambda second: self.budget.within(partial(pose, step, level, second)).problem  # noqa: E731
            found += confidence.second_readings(
                answer, problem, reread, self.budget.seconds, doubts.granted(step, answer.verdict)
            )
        return confidence.qualified(answer, problem, found)

    def undecided(self, posed: Obligation, answer: Answer) -> Finding:
        return self.finding(posed, confidence.qualified(answer, posed.problem, ()))

    def without_meaning(self, posed: Obligation) -> Finding:
        return self.finding(posed, confidence.without_meaning(posed.problem))

    def misfit(self, error: Misfit) -> Finding:
        """What is decided is that the two sizes are equal."""
        step, problem = self.step, error.problem
        said = [
            Doubt("unread", UNSIZED, f.line) for f in step.facts if f.kind in ("role", "remark") and f.name.isupper()
        ]
        sizes = Doubt("range", "The sizes are read as any, and no vector as repeated to fit", only=REFUTATION)
        answer = settle(lambda: problem, self.budget.seconds, proofs=False)
        answer = replace(answer, reason=f"In this step {error.reason}. {answer.reason}")
        answer = confidence.qualified(answer, problem, () if step.is_vouched else (*step.doubts, *said[:1], sizes))
        posed = Obligation(problem, dict.fromkeys(problem.conditions, NOTATION), [], [], Builder(), {})
        finding = self.finding(posed, answer)
        return replace(finding, suspect=bool(answer.doubts) and not (step.may_be_denied or said))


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
