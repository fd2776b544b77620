"""A maximum is at most what all its terms are at most, and likewise for a minimum. `facts` has the other bounds."""

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Abs, variables
from pacproofs.kernel.terms import Term
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.order import antisymmetry
from pacproofs.tactics.search.registry import DECIDE, rule
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.tactics.theories.operators import Operator
from pacproofs.terms.forms import atoms_of, coefficients, ring_normalize
from pacproofs.terms.theories import extrema


def _has_extremum(s: Search, goal: Term) -> bool:
    return any(x.sort == extrema.EXTREMUM for x in goal.free)


def _by_terms(s: Search, goal: Term, atom: Term, laws: Term) -> Theorem | None:
    assert laws.label
    linear, sign = coefficients(gap(goal), atom), 1 if laws.label[0] is extrema.LAWS["max"] else -1
    if not linear or len(linear) != 2 or not (weight := s.try_fast(-sign * linear[1] > 0)):
        return None
    bound, operator = ring_normalize(-linear[0] / linear[1]), Operator("sum", laws.label[1][1:])
    k = operator.variable(s, goal)
    term = atom.args[1].at(k)
    each = operator.everywhere(s, k, lambda inner: inner.solve(term <= bound if sign > 0 else term >= bound))
    tightest = s.instance(s.facts[laws.args[2]], atom.args[1], bound, by=[each])
    return s.because("as each term is so bounded", s.conclude(goal, (1, [tightest, weight])))


@rule(DECIDE, 199, ("eq", "le"), guard=_has_extremum, share=1)
def by_least_bound(s: Search, goal: Term) -> Theorem | None:
    if goal.op == "eq":
        return antisymmetry(s, goal, *(s.solve(a <= b) for a, b in (goal.args, goal.args[::-1])))
    if goal.args[0].op == "abs":
        (c, y), (inside,), bound = variables("c y"), goal.args[0].args, goal.args[1]
        both = [s.solve(each <= bound) for each in (inside, -inside)]
        return s.instance(s.lemma([c, y], [y <= c, -y <= c], Abs(y) <= c), bound, inside, by=both)
    for laws in (formula for formula in s.facts if formula.label and formula.label[0] in extrema.DEFINITIONS):
        for atom in atoms_of(goal).values():
            is_its = laws.label and atom.op == "apply" and atom.args[0] == laws.label[1][0]
            if is_its and (found := attempt(_by_terms, s, goal, atom, laws)):
                return found
    return None
