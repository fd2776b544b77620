"""Conditions that tie each term of a sequence to the one before it, as w(t + 1) = w(t) - g(t) does for all t."""

from collections.abc import Sequence
from typing import NamedTuple

from pacproofs.kernel.syntax import Variable
from pacproofs.kernel.terms import INT, Term, as_term, by_identity
from pacproofs.terms.forms import constant_of
from pacproofs.terms.traversal import conjuncts, subterms

STEP = Variable("#step", INT)


class Recursion(NamedTuple):
    family: Term
    body: Term  # what it says at STEP
    late: int  # the family's last subscript in the body is STEP + late
    first: int  # the earliest subscript that it speaks of, or 1

    def step_to(self, subscript: Term) -> Term:
        return subscript - self.late


def subscripts_of(family: Term, *terms: Term) -> list[Term]:
    parts = (part for term in terms for part in subterms(term))
    return list(dict.fromkeys(part.args[1] for part in parts if part.op == "apply" and part.args[0] == family))


@by_identity
def recursion_in(condition: Term) -> Recursion | None:
    if condition.op != "forall" or condition.label or condition.args[0].data != INT:
        return None
    body = condition.args[0].at(STEP)
    limits, body = (conjuncts(body.args[0]), body.args[1]) if body.op == "implies" else ([], body)
    starts = [c.args[0].data + (c.op == "lt") for c in limits if c.args[1:] == (STEP,) and c.args[0].op == "number"]
    for family in sorted((x for x in body.free if getattr(x.sort, "argument", None) == INT), key=repr):
        offsets = {constant_of(x - STEP) for x in subscripts_of(family, body) if not x.loose}
        if len(known := sorted(int(x) for x in offsets if x is not None)) == 2 and known[1] == known[0] + 1:
            return Recursion(family, body, known[1], int(starts[0]) + known[0] if starts else 1)
    return None


def reaches_back(claim: Term, conditions: Sequence[Term]) -> bool:
    """Whether a claim spans a number of steps of a recursion that is not fixed."""
    for recursion in filter(None, map(recursion_in, conditions)):
        own = subscripts_of(recursion.family, claim)
        if own and not own[1:]:
            own += (x for x in subscripts_of(recursion.family, *conditions) if x == as_term(recursion.first))
        if any(x.loose or constant_of(x - own[0]) is None for x in own):
            return True
    return False
