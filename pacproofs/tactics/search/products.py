"""Products of rational functions, finite and infinite."""

from collections.abc import Sequence

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Eq, Product
from pacproofs.kernel.terms import Term, substitute
from pacproofs.notation.special import ranged
from pacproofs.tactics.search.forms import tidy
from pacproofs.tactics.search.hypergeometric import closed_product
from pacproofs.tactics.search.series import eventually, limit
from pacproofs.tactics.search.state import Search
from pacproofs.tactics.search.sums import opened


def _partial_products(s: Search, body: Term, k: Term, first: Term) -> Theorem | None:
    """For each k from the first on, the product up to k."""
    before = closed_product(body, k)
    if before is None:
        return None
    claim = Eq(Product(body, k, first, k), tidy(substitute(before, {k: k + 1}) / substitute(before, {k: first})))
    following = substitute(claim, {k: k + 1})

    def step(inner: Search) -> Theorem:
        last = inner.instance("product_last", *following.args[0].args)
        return rules.discharge(claim, inner.prove(following, last, rules.assume(claim)))

    return rules.induction(k, first, claim, s.solve(substitute(claim, {k: first})), s.general([k], [first <= k], step))


def product_value(s: Search, atom: Term, _: Sequence[Term] = ()) -> Theorem | None:
    """A law: an infinite product that telescopes."""
    found = ranged(atom)
    if found is None or found.op != "product" or found.start is None:
        return None
    k = opened(s, atom)[0]
    each = _partial_products(s, found.function.at(k), k, found.start)
    if each is None:
        return None
    partial, value = each.formula.args[0].at(k).args[1].args
    whole = eventually(s, partial, k, found.start, limit(s, value, k, found.start), each)
    return s.because("as the limit of the partial products", s.conclude(Eq(atom, whole.formula.args[1]), whole))
