"""What a review found, as text and as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

JSON_FORMAT = 1
VERDICTS = ("proved", "refuted", "undefined", "unknown", "skipped")
_SEVERITIES = {"refuted": "error", "undefined": "error", "unknown": "warning"}


class Curves(NamedTuple):
    """Both sides of a step along one variable, through its counterexample. A side has None where it has no value."""

    variable: str
    caption: str
    at: float
    is_integer: bool
    xs: list[float]
    sides: list[list[float | None]]


class Details(NamedTuple):
    """What only the page shows. All formulas are LaTeX."""

    title: str = ""
    typeset: str = ""
    variables: str = ""
    conditions: tuple[tuple[str, str], ...] = ()  # each with where it is from
    claim: str = ""
    proof: tuple[tuple[int, str, str], ...] = ()  # each line's depth, formula and reason
    curves: tuple[Curves, ...] = ()


@dataclass(frozen=True)
class Finding:
    file: str
    line: int
    latex: str
    verdict: str
    reason: str
    statement: str | None = None
    conditions: tuple[str, ...] = ()
    counterexample: Mapping[str, str] | None = None
    notes: tuple[str, ...] = ()
    details: Details = field(default=Details(), repr=False)
    proofs: Mapping[str, Any] | None = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "line": self.line,
            "latex": self.latex,
            "statement": self.statement,
            "conditions": list(self.conditions),
            "verdict": self.verdict,
            "counterexample": None if self.counterexample is None else dict(self.counterexample),
            "reason": self.reason,
            "file": self.file,
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        lines = [f"{self.file}:{self.line}: {_SEVERITIES.get(self.verdict, 'note')}: {self.verdict}: {self.latex}"]
        lines += [f"Read as: {self.statement}"] * bool(self.statement)
        lines += [*[self.reason] * (self.verdict != "proved"), *self.notes]
        # A file's control characters must not reach the terminal.
        return "\n    ".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


@dataclass(frozen=True, repr=False)
class Review:
    name: str
    steps: tuple[Finding, ...]
    warnings: tuple[str, ...] = ()
    interrupted: bool = False

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(step.verdict for step in self.steps)
        return {verdict: found[verdict] for verdict in VERDICTS if found[verdict]}

    @property
    def status(self) -> int:
        counts = self.counts
        return (
            1 if counts.keys() & {"refuted", "undefined"} else 3 if "unknown" in counts or "proved" not in counts else 0
        )

    @property
    def ok(self) -> bool:
        return self.status == 0

    @property
    def summary(self) -> str:
        parts = ", ".join(f"{number} {verdict}" for verdict, number in self.counts.items())
        total = f"{len(self.steps)} step{'s' * (len(self.steps) != 1)}: {parts}."
        return (total if self.steps else "No displayed relation was found.") + " It was interrupted." * self.interrupted

    def to_json(self) -> dict[str, Any]:
        steps = [step.to_json() for step in self.steps]
        return {"format": JSON_FORMAT, "ok": self.ok, "steps": steps, "warnings": list(self.warnings)}

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the page and the proofs, as --out does."""
        from pacproofs.documents import page

        page.prepare(Path(folder))
        page.write(self, Path(folder), {})

    def _repr_html_(self) -> str:
        from pacproofs.documents import page

        return page.fragment(self)

    def _lines(self) -> Iterator[str]:
        yield from ("".join(c if c.isprintable() else "?" for c in warning) for warning in self.warnings)
        yield from map(str, self.steps)
        yield self.summary

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def __repr__(self) -> str:
        return f"<Review of {self.name}: {self.summary}>"
