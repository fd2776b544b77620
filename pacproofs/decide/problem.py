"""A statement, its conditions and its variables, with what is known of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pacproofs.decide.answer import reading_of
from pacproofs.kernel.syntax import And, Eq, ForAll
from pacproofs.kernel.terms import Arrow, Term
from pacproofs.notation import to_text
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tree import Unreadable


class Misfit(Unreadable):
    """A product or a sum needs two sizes to be equal, which the text gives as different."""

    def __init__(self, first: Term, second: Term) -> None:
        super().__init__(f"the dimensions {to_text(first)} and {to_text(second)} do not fit")
        sizes = tuple(sorted(first.free | second.free, key=to_text))
        note = "The step has a value only if these two dimensions are equal."
        self.problem = Problem(sizes, tuple(size >= 1 for size in sizes), (Eq(first, second),), (note,))


@dataclass(frozen=True)
class Problem:
    variables: tuple[Term, ...]  # numbers, sequences and unknown functions
    conditions: tuple[Term, ...]
    claims: tuple[Term, ...]  # the links of a chain
    notes: tuple[str, ...] = ()
    notation: Mapping[Term, str] = field(
        default_factory=dict
    )  # for each variable that stands for an uninterpreted part
    doubts: tuple[Doubt, ...] = ()
    shapes: Mapping[Term, tuple[Term, ...]] | None = None  # of its vectors and matrices; None unless it needs a theory
    choices: Mapping[str, str] = field(default_factory=dict)  # each first reading that has a second, and where

    @property
    def conclusion(self) -> Term:
        return self.claims[0] if len(self.claims) == 1 else And(*self.claims)

    @property
    def statement(self) -> Term:
        return ForAll(self.variables, self.conditions, self.conclusion)

    @property
    def reading(self) -> str:
        """As a document's step shows it."""
        return reading_of(self.statement, self.notation, not self.is_scalar)

    @property
    def is_scalar(self) -> bool:
        is_general = any(condition.op == "forall" for condition in self.conditions)
        return not is_general and not any(isinstance(x.sort, Arrow) for x in self.variables)
