"""A comparison of sums, integrals or limits, read as one of what stands under their signs.

Most such steps only rewrite the terms. They then hold wherever the integrals exist, which is often the hard part.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from pacproofs.decide.problem import Problem
from pacproofs.kernel.syntax import Variable
from pacproofs.kernel.terms import Refused, Term, as_term, make
from pacproofs.notation.doubts import Doubt
from pacproofs.numeric.float_eval import value_at
from pacproofs.terms import binders, special
from pacproofs.terms.forms import ring_normalize, variables_of

POINTWISE = Doubt("notation", "What stands under its sums, integrals or limits is compared point by point")


class _Range(NamedTuple):
    """An end is None if it is infinite. A limit has its point for a start, and its side for an end."""

    kind: str
    name: str
    start: Term | None
    end: Term | None


def _operator(term: Term) -> tuple[_Range, Term] | None:
    """The range, and the function under the sign."""
    if (found := special.ranged(term)) and found.op == "integral":
        return _Range("integral", found.function.hint or "", found.start, found.end), found.function
    if limit := special.limit_parts(term):
        function, point, side = limit
        start, end = (point, side) if isinstance(point, Term) else (None, point)
        return _Range("limit", function.hint or "", start, as_term(end)), function
    if term.op in ("sum", "integral", "series") and not term.label:
        function, start, *ends = term.args
        return _Range(term.op, function.hint or "", start, ends[0] if ends else None), function
    return None


def _operators(term: Term) -> Iterator[tuple[_Range, Term]]:
    """Those that are added up, with any factors."""
    if found := _operator(term):
        yield found
    elif not term.label and term.op in ("add", "sub", "neg", "mul", "div"):
        yield from (each for place in _linear_places(term) for each in _operators(term.args[place]))


def _linear_places(term: Term) -> range:
    """Of two factors, the last that has an operator."""
    if term.op == "mul":
        return range(1, 2) if any(_operators(term.args[1])) else range(1)
    return range(1 if term.op == "div" else len(term.args))


def _ends(over: _Range) -> tuple[float, float] | None:
    """Those of an integral, if they are numbers in their order."""
    ends = (over.start, -inf), (over.end, inf)
    low, high = (far if end is None else None if end.free else value_at(end, {}) for end, far in ends)
    return (low, high) if over.kind == "integral" and low is not None and high is not None and low < high else None


def has_operator(problem: Problem) -> bool:
    """On each side."""
    return all(any(_operators(side)) for side in problem.claims[0].args)


class Pointwise:
    """Each range gets one point, weighted by its length or by a positive dx. The mean over the points is the step.

    An integral is first cut where the others end.
    """

    def __init__(self, problem: Problem) -> None:
        self.taken, self.conditions = list(problem.variables), list[Term]()
        self.points = dict[_Range, tuple[Term, Term]]()
        ranges = [over for side in problem.claims[0].args for over, _ in _operators(side)]
        self.cuts = {
            (over.name, value): end
            for over in ranges
            for value, end in zip(_ends(over) or (), (over.start, over.end), strict=False)
        }
        self.problem = problem

    def _pieces(self, over: _Range) -> list[_Range]:
        if not (ends := _ends(over)):
            return [over]
        inner = sorted(value for name, value in self.cuts if name == over.name and ends[0] < value < ends[1])
        cuts = over.start, *(self.cuts[over.name, value] for value in inner), over.end
        return [over._replace(start=start, end=end) for start, end in pairwise(cuts)]

    def _point(self, over: _Range, function: Term) -> tuple[Term, Term]:
        if over not in self.points:
            x = binders.opened(function, *self.taken)[0]
            ends = [
                (low, high) for low, high in ((over.start, x), (x, over.end)) if low is not None and high is not None
            ]
            if over.kind == "limit":
                ends, weight = [], as_term(1)
            elif over.start is None or over.end is None:
                self.conditions.append((weight := Variable(f"d{x.data[0]}")) > 0)
            else:
                weight = ring_normalize(over.end - over.start + int(over.kind == "sum"))
            self.conditions += (low < high if over.kind == "integral" else low <= high for low, high in ends)
            self.taken.append(x)
            self.points[over] = x, weight
        return self.points[over]

    def _term(self, term: Term, around: tuple[str, ...] = ()) -> Term:
        if found := _operator(term):
            over, function = found
            name = over.name + "'" * around.count(over.name)  # One within its like needs a point of its own.
            points = (self._point(piece._replace(name=name), function) for piece in self._pieces(over))
            values = [(self._term(function.at(x), (*around, over.name)), weight) for x, weight in points]
            first, *rest = (value if weight == as_term(1) else value * weight for value, weight in values)
            return sum(rest, first)
        if not any(_operators(term)):
            return term
        places = _linear_places(term)
        return make(
            term.op, tuple(self._term(x, around) if at in places else x for at, x in enumerate(term.args)), term.hint
        )

    def claim(self, claim: Term) -> Term:
        return make(claim.op, tuple(map(self._term, claim.args)), claim.hint)

    def stated(self) -> Problem | None:
        """None, unless its sides have a range in common. A limit keeps no strict inequality."""
        problem, (claim, *_) = self.problem, self.problem.claims
        left, right = ({piece for over, _ in _operators(side) for piece in self._pieces(over)} for side in claim.args)
        if not left & right or claim.op == "ne" or (claim.op == "lt" and any(x.kind == "limit" for x in left | right)):
            return None
        with suppress(Refused):
            claim = self.claim(claim)
            new = [x for x in variables_of(claim, *self.conditions) if x not in problem.variables]
            return replace(
                problem,
                variables=(*new, *problem.variables),
                conditions=(*problem.conditions, *self.conditions),
                claims=(claim,),
                doubts=(*problem.doubts, POINTWISE),
            )
        return None
