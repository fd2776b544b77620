"""Finite products, and the mean of a product of independent variables."""

from collections.abc import Sequence

from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq
from pacproofs.kernel.terms import Term, bind
from pacproofs.tactics.search.registry import DECIDE, law, rule
from pacproofs.tactics.search.state import Search, attempt
from pacproofs.tactics.theories import lemmas
from pacproofs.tactics.theories.independence import as_function, random_in
from pacproofs.tactics.theories.linearity import tidied
from pacproofs.tactics.theories.normal_form import by_algebra, converted, general_facts, instance_of
from pacproofs.tactics.theories.operators import Operator, chained, opened
from pacproofs.terms.forms import atoms_of, coefficients, constant_of
from pacproofs.terms.traversal import applied, has_unknown


def _opened(s: Search, atom: Term) -> tuple[Operator, Term, Term]:
    operator = Operator("product", atom.args[1:])
    k = operator.variable(s, atom)
    return operator, k, atom.args[0].at(k)


def _of_exponentials(s: Search, operator: Operator, k: Term, exponent: Term) -> Theorem:
    return s.keep(s.instance("fact.product-exp", bind(k, exponent), *operator.parts))


@law("product", standard=90)
def standard_factors(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    operator, k, body = _opened(s, atom)
    if k not in body.free:
        return s.instance(s.instance(lemmas.constant_product(), body, *operator.parts))
    if body.op == "exp":
        return _of_exponentials(s, operator, k, body.args[0])
    inner = operator.within(s, k)
    plain, laws = converted(inner, body)
    if tidied(plain) == body:
        return None
    each = operator.closed(k, by_algebra(inner, body, tidied(plain), laws))
    return s.instance(lemmas.equal_products(), atom.args[0], bind(k, tidied(plain)), *operator.parts, by=[each])


def _as_product(s: Search, body: Term) -> Theorem | None:
    """exp(c sum(u)) as the product of the exp(c u)."""
    sums = [atom for atom in atoms_of(*body.args).values() if atom.op == "sum"] if body.op == "exp" else []
    linear = coefficients(body.args[0], sums[0]) if len(sums) == 1 else None
    if not linear or len(linear) != 2 or constant_of(linear[0]) != 0:
        return None
    operator = Operator("sum", sums[0].args[1:])
    j = operator.variable(s, body)
    scaled = operator.scaled(s, j, linear[1], sums[0].args[0].at(j))
    whole = _of_exponentials(s, operator, j, linear[1] * sums[0].args[0].at(j))
    return s.keep(s.scope(whole).prove(Eq(body, whole.formula.args[0]), whole, scaled))


@law("apply", standard=72)
def independent_family(s: Search, atom: Term, _: Sequence[Term]) -> Theorem | None:
    mean, outcome, body = opened(s, atom)
    same = attempt(_as_product, mean.within(s, outcome), body)
    product = same.formula.args[1] if same else body
    if product.op != "product":
        return None
    _operator, k, factor = _opened(s.scope(*filter(None, [same])), product)
    members = random_in(factor, outcome)
    if len(members) != 1 or applied(members[0])[1] != [k]:
        return None
    function = bind(k, as_function(s, factor, members[0]))
    for fact in general_facts(s):
        found = attempt(instance_of, s, fact, [function]) if _is_product_law(fact.formula) else None
        if found and found.formula.args[0] == mean.of(outcome, product):
            found = s.because("by independence", found)
            return chained(s, mean.congruence(s, outcome, same), found) if same else found
    return None


def _is_product_law(formula: Term) -> bool:
    body = formula.args[0].args[0]
    return body.op == "implies" and body.args[1].op == "eq" and body.args[1].args[1].op == "product"


@rule(DECIDE, 197, ("le",), heads=("product",), guard=lambda _, goal: has_unknown(goal), share=1)
def by_factors(s: Search, goal: Term) -> Theorem | None:
    """Factor by factor, where the larger side is a product or the exponential of a sum."""
    left, right = goal.args
    same = None if right.op == "product" else _as_product(s, right)
    other = same.formula.args[1] if same else right
    if left.op != "product" or other.op != "product" or left.args[1:] != other.args[1:]:
        return None
    operator, k, factor = _opened(s, left)
    each = operator.everywhere(s, k, lambda inner: inner.prove(And(0 <= factor, factor <= other.args[0].at(k))))
    ordered = s.instance("fact.product-order", left.args[0], other.args[0], *operator.parts, by=[each])
    return s.because("factor by factor", s.scope(ordered).prove(goal, *filter(None, [same])))
