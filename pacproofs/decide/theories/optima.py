"""The best point of a small instance, if it is one of a few round ones."""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from pacproofs.kernel.syntax import Variable
from pacproofs.kernel.terms import Term
from pacproofs.numeric.structures import evaluate
from pacproofs.terms.theories.means import OUTCOME

_ROUND = (0, 1, -1, Fraction(1, 2), Fraction(-1, 2), 2, -2)
NUDGES = 40
Entries = tuple[Any, ...]


def as_value(entries: Entries, size: int) -> Any:
    return (lambda k: float(entries[min(max(round(k), 1), size) - 1])) if size else float(entries[0])


def _nudged(entries: Entries) -> Iterator[Entries]:
    generator = random.Random(0)
    for count in range(NUDGES):
        yield tuple(x + generator.uniform(-1, 1) / 8 ** (count % 4 - 1) for x in entries)


def best_point(law: Term, others: Sequence[Term], point: Term, size: int, values: dict[Term, Any]) -> Entries | None:
    """`law` says that no other is better. A number has the size 0, and a random point an outcome among the values."""
    x = Variable("#x", law.args[0].data)
    body, grid = law.args[0].at(x), list(product(_ROUND, repeat=size or 1))

    def at(entries: Entries) -> dict[Term, Any]:
        own = as_value(entries, size)
        return values | {point: (lambda _: own) if OUTCOME in law.free else own}

    def is_beaten(best: Entries, other: Entries) -> bool:
        return not evaluate(body, at(best) | {x: as_value(other, size)})

    best = None
    for entries in grid:
        if (not best or is_beaten(best, entries)) and all(evaluate(c, at(entries)) for c in others):
            best = entries
    return best if best and not any(is_beaten(best, other) for other in _nudged(best)) else None
