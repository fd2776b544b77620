"""How long the work on one step may take."""

from collections.abc import Callable
from typing import TypeVar

from pacproofs.decide.deadline import run_within
from pacproofs.documents.steps import Step

DOUBTED_SHARE = 0.2  # of the time, for a step whose proof could not be firm
HURRIED_SHARE = 0.025  # the same in a long document, where searches that fail would take most of the time
LIKELY = 4  # times as long, in a long document, for a step that holds on numbers. Most are proved in the end.
T = TypeVar("T")


def may_be_proved(step: Step) -> bool:
    """Firmly, and not only as read."""
    return step.is_vouched or not any(doubt.undermines("proved") for doubt in step.doubts)


class Budget:
    def __init__(self, step: Step, timeout: float) -> None:
        self.seconds = timeout if may_be_proved(step) else max(timeout * DOUBTED_SHARE, min(timeout, 2))
        self.is_hurried = step.is_one_of_many and not may_be_proved(step)
        self.for_a_proof = max(timeout * HURRIED_SHARE, min(timeout, 0.25)) if self.is_hurried else self.seconds
        self.for_a_likely_proof = min(LIKELY * self.for_a_proof, self.seconds)

    def within(self, work: Callable[[], T]) -> T:
        found: list[T] = []
        run_within(max(self.seconds, 5), lambda: found.append(work()))
        if not found:
            raise TimeoutError
        return found[0]
