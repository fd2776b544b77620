"""The tower rule, and what is known or independent under a conditional mean."""

from collections.abc import Sequence

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Eq
from pacproofs.kernel.terms import Term, bind
from pacproofs.tactics.search.registry import law
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.theories.independence import as_function, random_in
from pacproofs.tactics.theories.normal_form import instance_of, labelled
from pacproofs.tactics.theories.operators import chained, factors_of, opened, product_of
from pacproofs.terms.theories.means import OUTCOME, is_coarser, is_conditional, is_known, is_mean_of, is_unaffected


def _laws(s: Search, mean: Term) -> dict[Term, Sequence[Theorem]]:
    """For each variable that a conditional mean knows: the tower rule, and that it may be taken out."""
    about = (pair for pair in labelled(s, is_conditional, is_known) if pair[1][1] == mean.args[0])
    return {
        variable: [s.facts[part] for part in formula.args[-2:]]
        for formula, given in about
        for variable in random_in(given[-1](OUTCOME), OUTCOME)[:1]
    }


def _is_conditional(atom: Term) -> bool:
    return is_mean_of(atom) and atom.args[0].op == "apply"


def _by(s: Search, atom: Term, k: Term, body: Term, fact: Theorem, values: Sequence[Term], reason: str) -> Theorem:
    operator, found = opened(s, atom)[0], s.because(reason, instance_of(s, fact, values))
    wanted = found.formula.args[0].args[1].at(k)
    return chained(s, operator.congruence(s, k, operator.within(s, k).conclude(Eq(body, wanted))), found)


@law("apply", standard=66)
def what_is_known(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    if not _is_conditional(atom) or not (laws := _laws(s, atom.args[0])):
        return None
    outcome, (_operator, k, body) = atom.args[0].args[1].args[1], opened(s, atom)
    for variable, (_tower, taking_out) in laws.items():
        if known := [factor for factor in factors_of(body) if random_in(factor, k) == [variable]]:
            rest = [factor for factor in factors_of(body) if factor not in known]
            values = [as_function(s, product_of(known), variable), bind(k, product_of(rest)), outcome]
            return _by(s, atom, k, body, taking_out, values, "as what is given is known")
    for formula, given in labelled(s, is_unaffected):
        if given[1] == atom.args[0].args[0] and random_in(body, k) == (own := random_in(given[3](k), k)):
            values = [as_function(s, body, *own), outcome]
            return _by(s, atom, k, body, s.facts[formula], values, "by independence")
    for formula, given in labelled(s, is_coarser) if _is_conditional(body) else ():
        if (given[0], given[2]) == (atom.args[0].args[0], body.args[0].args[0]) and k not in body.args[1].free:
            return s.because("by the tower rule", instance_of(s, s.facts[formula], [body.args[1], outcome]))
    return None


@law("apply", standard=65)
def tower(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    _operator, k, body = opened(s, atom)
    factors = factors_of(body)
    inner = next((factor for factor in factors if _is_conditional(factor) and k in factor.args[0].free), None)
    if inner is None or _is_conditional(atom) or k in inner.args[1].free:
        return None
    factors.remove(inner)
    variable, *others = random_in(product_of(factors), k) or random_in(body, k)
    if others or variable not in (laws := _laws(s, inner.args[0])):
        return None
    values = [as_function(s, product_of(factors), variable), inner.args[1]]
    return _by(s, atom, k, body, laws[variable][0], values, "by the tower rule")
