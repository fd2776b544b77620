"""The best point of a small instance, if it is one of a few round ones."""

import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from pacproofs.kernel.syntax import TRUE, Variable
from pacproofs.kernel.terms import Term
from pacproofs.numeric.structures import evaluate

_ROUND = (0, 1, -1, Fraction(1, 2), Fraction(-1, 2), 2, -2)
NUDGES = 40
Entries = tuple[Any, ...]


def as_value(entries: Entries, size: int) -> Any:
    return (lambda k: float(entries[min(max(round(k), 1), size) - 1])) if size else float(entries[0])


def _nudged(entries: Entries) -> Iterator[Entries]:
    generator = random.Random(0)
    for count in range(NUDGES):
        yield tuple(x + generator.uniform(-1, 1) / 8 ** (count % 3) for x in entries)


def best_point(law: Term, point: Term, size: int, values: dict[Term, Any], outcome: Term | None) -> Entries | None:
    """`law` says that no other is better. A number has the size 0, and a random point an `outcome`."""
    x = Variable("#x", law.args[0].data)
    body = law.args[0].at(x)
    guard = body.args[0] if body.op == "implies" else TRUE

    def is_beaten(best: Entries, other: Entries) -> bool:
        own = as_value(best, size)
        return not evaluate(body, values | {point: own if outcome is None else lambda _: own, x: as_value(other, size)})

    best = None
    for entries in product(_ROUND, repeat=size or 1):
        if is_beaten(best, entries) if best else evaluate(guard, values | {x: as_value(entries, size)}):
            best = entries
    return best if best and not any(is_beaten(best, other) for other in _nudged(best)) else None
