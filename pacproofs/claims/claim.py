"""A statement, where it comes from, and how to check it."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from pacproofs.errors import InputError
from pacproofs.kernel.terms import Operand, Term
from pacproofs.notation import definitions_in, to_latex, to_text

if TYPE_CHECKING:
    from pacproofs.claims.values import Evaluation
    from pacproofs.tactics.proof import Proof

# Values to try for each variable, in all combinations. A value may mention the variables before it.
Grid = Mapping[Term, Sequence[Operand]]


class ErratumKind(StrEnum):
    """A refutation is of one of the first three kinds."""

    ERROR = "error"  # false as the authors meant it
    MISPRINT = "misprint"  # a wrong symbol, where the intention is clear
    READING = "reading"  # right as the authors meant it, and false only if read more strictly
    GAP = "gap"
    OCR = "ocr"

    @property
    def heading(self) -> str:
        headings = {self.READING: "Remark on a reading", self.GAP: "Gap in a proof", self.OCR: "OCR damage"}
        return headings.get(self, self.capitalize())


@dataclass(frozen=True)
class Erratum:
    """What is wrong in the text that we have, and what that changes."""

    kind: ErratumKind
    text: str
    effect: str


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Claim:
    """With a `proof`, a claim is proved, or refuted if it has a `counterexample`. With none, it is cited."""

    id: str
    title: str
    source: str
    topic: str
    idea: str = ""
    statement: Term | None = None
    summary: str = ""  # in words, for a claim with no formal statement
    proof: Callable[[Proof], None] | None = None
    samples: Grid | Sequence[Grid] = field(default_factory=dict)
    model: Mapping[str, Any] = field(default_factory=dict)  # values of the constants, for the numeric check
    witness: Callable[[Proof], None] | None = None  # proves the conditions at the first sample, if that takes help
    counterexample: Mapping[Term, Operand] | None = None
    repair: str | None = None
    errata: Sequence[Erratum] = ()
    findings: Callable[[], Sequence[Any]] | None = None  # the measurements behind an empirical claim

    @property
    def text(self) -> str:
        return self.summary if self.statement is None else to_text(self.statement)

    @property
    def kind(self) -> ErratumKind | None:
        """What a counterexample amounts to, which its first erratum explains."""
        return self.errata[0].kind if self.counterexample is not None and self.errata else None

    @property
    def definitions(self) -> list[Term]:
        return [] if self.statement is None else definitions_in(self.statement)

    def to_sympy(self) -> Any:
        """The statement as a SymPy relation. Conditions that its symbols cannot assume come first, in an `Implies`."""
        from pacproofs.notation.sympy_code import to_sympy

        if self.statement is None:
            raise InputError(f"{self.id} has no formula")
        return to_sympy(self.statement)

    def evaluate(self, digits: int = 50, **values: Any) -> Evaluation:
        """The statement at values of your own, by mpmath."""
        from pacproofs.claims.values import evaluate

        return evaluate(self, digits, values)

    def to_json(self) -> dict[str, Any]:
        definitions = [to_text(definition) for definition in self.definitions]
        return {
            "id": self.id,
            "title": self.title,
            "source": self.source,
            "statement": self.text,
            "definitions": definitions,
        }

    def __repr__(self) -> str:
        return f"<Claim {self.id}: {self.text}>"

    def _repr_markdown_(self) -> str:
        body = self.summary if self.statement is None else f"$${to_latex(self.statement, lines=True)}$$"
        where = "".join(f"\n\n$${to_latex(definition)}$$" for definition in self.definitions)
        return f"**{self.title}** (`{self.id}`)\n\n{body}" + (f"\n\nwhere{where}" if where else "")


def claim(id: str, **fields: Any) -> Callable[[Callable[[Proof], None]], Claim]:
    """Make a claim of the decorated proof. Its docstring is the idea of the proof, for readers."""
    return lambda proof: Claim(id=id, proof=proof, idea=inspect.getdoc(proof) or "", **fields)


def claims_in(package: str, sections: Iterable[str]) -> Iterator[Claim]:
    for module in (importlib.import_module(f"{package}.{name}") for name in sections):
        for value in vars(module).values():
            # A section also holds the lemmas that it imports; they are listed where they are proved.
            if isinstance(value, Claim) and (value.proof is None or value.proof.__module__ == module.__name__):
                yield value
