"""One run of `verify`, as the plain data from which every page shows the claims."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any


@dataclass(frozen=True)
class Verdict:
    mark: str  # Tells verdicts apart without colour.
    colour: str
    meaning: str


VERDICTS = {
    "proved": Verdict("✓", "green", "The kernel, Coq or both accepted it for all values in its domain."),
    "conditional": Verdict("◐", "blue", "The kernel accepted it, given the cited results that it rests on."),
    "refuted": Verdict("×", "red", "The kernel proved its negation. A proved repair replaces it."),
    "remark": Verdict("≈", "muted", "Right as the authors meant it. Only a stricter reading is refuted."),
    "cited": Verdict("§", "muted", "Quoted from elsewhere, and not checked."),
    "empirical": Verdict("△", "purple", "An experiment's finding, with our measurement beside it."),
}
LINE_VERDICTS = VERDICTS | {
    "definition": Verdict("≔", "muted", "It gives a symbol its meaning, so there is nothing to check."),
    "illegible": Verdict("?", "orange", "It is destroyed in the text that we have."),
}


@dataclass(frozen=True)
class Record:
    id: str
    title: str
    source: str
    topic: str
    verdict: str
    kernel: str  # the verdict without Coq
    kind: str | None
    idea: str
    summary: str
    latex: str | None
    definitions: list[str]
    depends_on: list[str]
    repair: str | None
    counterexample: dict[str, str]
    witness: dict[str, str]
    numeric: dict[str, int] | None
    errata: list[dict[str, str]]
    findings: list[dict[str, str]]
    steps: list[dict[str, Any]]
    step_definitions: list[str]
    rules: dict[str, int]
    axioms: list[str]
    editable: str | None
    coq: str | None  # the theorem that Coq accepted in this run

    @property
    def standing(self) -> str:
        """The verdict as it is shown: the refutation of a mere reading is a remark."""
        return "remark" if self.kind == "reading" else self.verdict

    @property
    def family(self) -> str:
        return self.id.partition(".")[0]


@dataclass(frozen=True)
class Verified:
    claims: Mapping[str, Record]
    axioms: Mapping[str, str]
    coq_axioms: int = 0  # how many of them Coq proved
    coq_notes: Sequence[str] = ()  # what Coq left unchecked, and why
    passages: Sequence[Mapping[str, Any]] = ()  # the printed lines; see printed.py

    def passages_in(self, paper: str) -> list[Mapping[str, Any]]:
        return [passage for passage in self.passages if self.claims[passage["claim"]].family == paper]

    def calculations(self, ids: Sequence[str]) -> list[Mapping[str, Any]]:
        """What the papers print of these claims, apart from bare statements and definitions."""
        return [passage for passage in self.passages if passage["claim"] in ids and passage["is_calculation"]]

    def first_line(self, id: str) -> list[Mapping[str, Any]]:
        """Where a paper states the claim, or else first prints a line of it."""
        lines = [line for passage in self.passages if passage["claim"] == id for line in passage["lines"]]
        return [line for line in lines if line["is_statement"]][:1] or lines[:1]

    @cached_property
    def used_by(self) -> dict[str, list[str]]:
        return {id: [other.id for other in self.claims.values() if id in other.depends_on] for id in self.claims}

    def assumptions(self, id: str) -> list[str]:
        """The cited results that a claim rests on, however indirectly."""
        reached = list(self.claims[id].depends_on)
        for lemma in reached:
            reached += [used for used in self.claims[lemma].depends_on if used not in reached]
        return [lemma for lemma in reached if self.claims[lemma].kernel == "cited"]

    @cached_property
    def repairs(self) -> dict[str, list[str]]:
        return {id: [other.id for other in self.claims.values() if other.repair == id] for id in self.claims}
