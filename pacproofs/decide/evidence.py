"""The theorems behind a verdict, and what they must say. Only the kernel is used."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import COMPARISONS, And, Defined, Eq, ForAll, Le, Lt, Ne, Not
from pacproofs.kernel.terms import Term, substitute


class Evidence(NamedTuple):
    verdict: str  # proved, refuted or undefined
    variables: tuple[Term, ...]
    conditions: tuple[Term, ...]
    claims: tuple[Term, ...]
    point: Mapping[Term, Term]  # the witness or the counterexample
    coordinates: tuple[Theorem, ...]  # that they have values, where that is not evident
    there: Theorem  # the conditions at the point and, unless proved, what is wrong there
    proof: Theorem | None

    @property
    def statement(self) -> Term:
        return ForAll(self.variables, self.conditions, self.claims[0] if len(self.claims) == 1 else And(*self.claims))

    def _failures(self) -> Iterator[Term]:
        for claim in self.claims:
            left, right = substitute(claim, self.point).args
            if self.verdict == "undefined":
                yield from (Not(Defined(left)), Not(Defined(right)))
            elif self.verdict == "refuted":
                yield {"eq": Ne(left, right), "ne": Eq(left, right), "lt": Le(right, left), "le": Lt(right, left)}[
                    claim.op
                ]

    def is_complete(self) -> bool:
        """Whether the theorems say just what the verdict does, from no hypothesis."""
        theorems = [*self.coordinates, self.there, *([self.proof] if self.proof else [])]
        if not self.claims or any(claim.op not in COMPARISONS for claim in self.claims):
            return False
        if any(theorem.hypotheses for theorem in theorems) or self.there.formula.free:
            return False
        if [t.formula for t in self.coordinates] != [
            Defined(value) for value in self.point.values() if not value.total
        ]:
            return False
        met = [substitute(condition, self.point) for condition in self.conditions]
        if self.verdict == "proved":
            return self.proof is not None and self.proof.formula == self.statement and self.there.formula == And(*met)
        return set(self.point) == set(self.variables) and any(
            self.there.formula == And(*met, f) for f in self._failures()
        )
