"""Arguments about a series: its sum from its partial sums, or from a series that is known."""

from collections.abc import Iterator
from contextlib import contextmanager

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, ForAll, Limit, Variable
from pacproofs.kernel.terms import INT, Operand, Term, bind, make
from pacproofs.tactics.context import Hint
from pacproofs.tactics.limits import limit
from pacproofs.tactics.proof import Proof

i, n = Variable("i", INT), Variable("n", INT)


def _partial(series: Term) -> Term:
    return make("sum", (*series.args, n))


def _squeezed(proof: Proof, series: Term, total: Term, lower: Term, upper: Term, between: Theorem) -> Theorem:
    sequences = (bind(n, term) for term in (lower, _partial(series), upper))
    squeezed = proof.use("squeeze", *sequences, series.args[1], total, by=[between])
    return proof.logic(Eq(series, total), squeezed, proof.instance("series", *series.args, total))


@contextmanager
def converging(proof: Proof, series: Term, total: Term, size: Term, ratio: Term) -> Iterator[Proof]:
    """series = total. The block shows that the sum up to n is within size * ratio^n of it, where |ratio| < 1."""
    ends = total - size * ratio**n, total + size * ratio**n
    between = And(ends[0] <= _partial(series), _partial(series) <= ends[1])
    with proof.show(ForAll([n], [n >= series.args[1]], between)) as bounds:
        yield bounds
    for end in ends:
        proof.have(Eq(Limit(end, n), total), proof.add(limit(proof, end, n)))
    bounds.result = _squeezed(proof, series, total, *ends, bounds.result)


def series_multiple(proof: Proof, new: Term, factor: Operand, known: Theorem, *hints: Hint) -> Theorem:
    """A series is `factor` times one whose sum is `known`, because that holds for each term."""
    (terms, start), value = known.formula.args[0].args, known.formula.args[1]
    scaled = proof.instance("series_scale", terms, start, value, factor, by=[known])
    old, total = scaled.formula.args
    same = proof.prove(ForAll([i], [i >= start], Eq(old.args[0].at(i), new.args[0].at(i))), *hints)
    with proof.show(
        ForAll([n], [n >= start], And(_partial(old) <= _partial(new), _partial(new) <= _partial(old)))
    ) as sums:
        sums.use("sum_equal", old.args[0], new.args[0], start, n, by=[same])
    proof.logic(Eq(Limit(_partial(old), n), total), scaled, proof.instance("series", *old.args, total))
    return _squeezed(proof, new, total, _partial(old), _partial(old), sums.result)
