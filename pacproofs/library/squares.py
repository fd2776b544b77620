"""Comparing numbers by their squares."""

from pacproofs.claims import claim
from pacproofs.claims.samples import TINY
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, ForAll, Implies, variables
from pacproofs.kernel.terms import Term, make
from pacproofs.tactics.context import Hint
from pacproofs.tactics.proof import Proof

a, b = variables("a b")


@claim(
    "fact.squares",
    title="Squaring keeps the order of numbers that are not negative",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [a, b],
        [a >= 0, b >= 0],
        And(Implies(a**2 <= b**2, a <= b), Implies(a**2 < b**2, a < b), Implies(Eq(a**2, b**2), Eq(a, b))),
    ),
    samples={a: [2, 0], b: [3, a, a + TINY]},
)
def squares(proof: Proof) -> None:
    """The difference of the squares is $(b - a)(b + a)$."""
    with proof.show(ForAll([a, b], [b >= 0, a**2 <= b**2], a <= b)) as weak:
        _, larger = weak.cases(a <= b, b < a)
    first, second, third = proof.goal.args
    with proof.show(first) as inner:
        inner.use(weak.result, a, b)
    with proof.show(second) as inner:
        _, larger = inner.cases(a < b, b <= a)
        larger.have((a - b) * (a + b) >= 0)
    with proof.show(third) as inner:
        inner.use(weak.result, a, b)
        inner.use(weak.result, b, a)


def by_squares(proof: Proof, goal: Term, *hints: Hint) -> Theorem:
    """Compare two numbers that are not negative, by their squares."""
    left, right = goal.args
    squared = proof.prove(make(goal.op, (left**2, right**2)), *hints)
    return proof.record("Squaring", rules.propositional(goal, squared, proof.instance(squares, left, right)))
