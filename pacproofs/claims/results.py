"""What one run found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from pacproofs.claims.claim import Claim, ErratumKind
from pacproofs.claims.lines import Line, Passage
from pacproofs.kernel.rules import Theorem

if TYPE_CHECKING:
    from pacproofs.tactics.proof import Step

JSON_FORMAT = 1


class Verdict(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    REFUTED = "refuted"
    CITED = "cited"
    EMPIRICAL = "empirical"
    FAILED = "failed"


KINDS = {
    ErratumKind.ERROR: "An error: it fails as the authors meant it",
    ErratumKind.MISPRINT: "A misprint: the authors go on with the right formula",
    ErratumKind.READING: "A remark: the authors are right as they meant it, and only this stricter reading fails",
}


class Numeric(NamedTuple):
    """The cross-check: at how many points the statement was evaluated, and to how many digits."""

    digits: int
    points: int


class Trial(NamedTuple):
    """The outcome of trying a statement at its sample points."""

    numeric: Numeric | None = None
    witness: Mapping[str, str] | None = None
    error: str | None = None


class LineResult(NamedTuple):
    """The outcome for one printed line."""

    verdict: str | None  # None if it stands or falls with its claim
    values: str = ""  # of its sides, by mpmath
    error: str | None = None


class PrintedLine(NamedTuple):
    line: Line
    verdict: str
    values: str

    def to_json(self) -> dict[str, Any]:
        line = self.line
        return {
            "place": line.place,
            "latex": line.latex,
            "sympy": line.operation,
            "verdict": self.verdict,
            "mpmath": self.values or None,
            "note": line.remark or None,
        }


class Certificate(NamedTuple):
    """The inferences behind a theorem, without those of its lemmas."""

    rules: Mapping[str, int]
    axioms: tuple[str, ...]


def certificate_of(theorem: Theorem) -> Certificate:
    seen, pending = {theorem}, [theorem]
    while pending:
        new = set(pending.pop().premises) - seen
        seen |= new
        pending += new
    names = sorted(inference.rule for inference in seen)
    axioms = dict.fromkeys(name.removeprefix("axiom ") for name in names if name.startswith("axiom "))
    return Certificate(Counter("axiom" if name.startswith("axiom ") else name for name in names), tuple(axioms))


@dataclass(frozen=True, repr=False)
class Result:
    claim: Claim
    verdict: Verdict
    depends_on: tuple[str, ...] = ()
    counterexample: Mapping[str, str] | None = None
    witness: Mapping[str, str] | None = None  # values at which the kernel proved the conditions
    numeric: Numeric | None = None
    error: str | None = None
    steps: Sequence[Step] = ()
    findings: Sequence[Any] = ()
    theorem: Theorem | None = None  # the statement, or its negation; only cited statements remain as hypotheses
    own_theorem: Theorem | None = None  # the same, with the lemmas still as hypotheses
    coq: bool = False  # whether Coq accepted it in this run
    before_coq: Verdict | None = None
    outcomes: Sequence[tuple[Line, LineResult]] = ()

    @property
    def lines(self) -> list[PrintedLine]:
        """What the paper prints of this claim."""
        return [PrintedLine(line, str(found.verdict or self.verdict), found.values) for line, found in self.outcomes]

    @property
    def kernel(self) -> Verdict:
        """The verdict without Coq."""
        return self.before_coq or self.verdict

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def repair(self) -> str | None:
        return self.claim.repair

    @property
    def kind(self) -> ErratumKind | None:
        return self.claim.kind if self.verdict == Verdict.REFUTED else None

    @property
    def ok(self) -> bool:
        return self.verdict != Verdict.FAILED

    @property
    def certificate(self) -> Certificate | None:
        return certificate_of(self.own_theorem) if self.own_theorem else None

    def after(self, trial: Trial) -> Result:
        """A claim passes only if its proof and its trial both do."""
        error = "\n".join(filter(None, (self.error, trial.error))) or None
        verdict = Verdict.FAILED if trial.error is not None else self.verdict
        return replace(self, verdict=verdict, numeric=trial.numeric, witness=trial.witness, error=error)

    def with_lines(
        self, passages: Sequence[Passage], decided: Sequence[LineResult], unreproduced: Sequence[str | None]
    ) -> Result:
        """It fails if one of its printed lines does, in the kernel, mpmath or SymPy."""
        lines = [line for passage in passages for line in passage.lines]
        outcomes = [
            (line, found if failure is None else found._replace(verdict=Verdict.FAILED))
            for line, found, failure in zip(lines, decided, unreproduced, strict=True)
        ]
        errors = dict.fromkeys(filter(None, (*(found.error for found in decided), *unreproduced)))
        if not errors:
            return replace(self, outcomes=outcomes)
        error = "\n".join(filter(None, (self.error, *errors)))
        return replace(self, outcomes=outcomes, verdict=Verdict.FAILED, error=error)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "verdict": str(self.verdict),
            "kind": self.kind and str(self.kind),
            "statement": self.claim.text,
            "depends_on": list(self.depends_on),
            "repair": self.repair,
            "counterexample": None if self.counterexample is None else dict(self.counterexample),
            "numeric": self.numeric and self.numeric._asdict(),
            "error": self.error,
            "coq": self.coq,
            "kernel": str(self.kernel),
            "lines": [line.to_json() for line in self.lines],
        }

    def __repr__(self) -> str:
        return f"<Result {self.id}: {self.verdict}>"

    def _repr_markdown_(self) -> str:
        at = ", ".join(f"{name} = {value}" for name, value in (self.counterexample or {}).items())
        details = f" at `{at}`" * bool(at) + f"; repaired by `{self.repair}`" * bool(self.repair)
        details += f". {KINDS[self.kind]}" if self.kind else ""
        error = f"\n\n```text\n{self.error}\n```" if self.error else ""
        return f"{self.claim._repr_markdown_()}\n\nVerdict: **{self.verdict}**{details}.{error}"


class CoqRun(NamedTuple):
    """What Coq found besides the claims."""

    axioms: int  # how many the kernel has
    unproved: Mapping[str, str]  # the axioms that Coq did not accept, and why
    notes: tuple[str, ...] = ()
    excused: bool = False  # whether rejections are put down to an untested version of Coq

    @property
    def proved(self) -> int:
        return self.axioms - len(self.unproved)


@dataclass(frozen=True, repr=False)
class Report:
    results: tuple[Result, ...]
    coq: CoqRun | None = None

    @property
    def ok(self) -> bool:
        axioms_hold = self.coq is None or self.coq.excused or not self.coq.unproved
        return axioms_hold and all(result.ok for result in self.results)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, id: str) -> Result:
        return {result.id: result for result in self.results}[id]

    def tally(self) -> str:
        counts = Counter(result.verdict for result in self.results)
        kinds = Counter(result.kind for result in self.results)
        split = ", ".join(f"{kinds[kind]} {kind}{'s' * (kinds[kind] > 1)}" for kind in KINDS if kinds[kind])
        notes = {Verdict.REFUTED: f" ({split})"} if split else {}
        return ", ".join(f"{counts[v]} {v}{notes.get(v, '')}" for v in Verdict if counts[v])

    def to_json(self) -> dict[str, Any]:
        document = {"format": JSON_FORMAT, "ok": self.ok, "claims": [result.to_json() for result in self.results]}
        if self.coq is not None:
            document |= {"axioms": {"total": self.coq.axioms, "coq": self.coq.proved}, "notes": list(self.coq.notes)}
        return document

    def __repr__(self) -> str:
        return f"<Report: {self.tally()}>"

    def _repr_markdown_(self) -> str:
        return "\n\n---\n\n".join(result._repr_markdown_() for result in self.results)
