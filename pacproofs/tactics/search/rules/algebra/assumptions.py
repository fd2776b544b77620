"""Plainer forms of the assumptions: without absolute values, roots, denominators or logarithms of products."""

from collections.abc import Callable, Iterator
from itertools import chain

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Eq, Le, conditions
from pacproofs.kernel.terms import Term, make
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import Stuck, parts
from pacproofs.tactics.functions import bounds_on
from pacproofs.tactics.order import excluded_middle
from pacproofs.tactics.search.simp import rewritten
from pacproofs.tactics.search.state import Search, all_of, attempt, cut
from pacproofs.terms.forms import (
    CORNERS,
    ZERO,
    atoms_of,
    branches,
    form_of,
    inner_atoms,
    linear_in,
    numerator,
    parts_of,
    replace,
    ring_normalize,
    variables_of,
)
from pacproofs.terms.polynomials import cancelled


def _branches(s: Search, formula: Term) -> list[Theorem] | None:
    """|u| <= c as u <= c and -u <= c, and likewise for a max from above and a min from below."""
    for atom in atoms_of(formula).values():
        linear = linear_in(gap(formula), atom) if atom.op in CORNERS else None
        if linear and linear[1].op == "number" and (linear[1].data > 0) == (atom.op == "min"):
            return [s.scope(*bounds_on(s, atom)).solve(replace(formula, {atom: value})) for value in branches(atom)]
    return None


def _consequences(s: Search, fact: Theorem) -> Iterator[Theorem]:
    op = fact.formula.op
    for power, base in ((atom, atom.args[0]) for atom in inner_atoms(fact.formula) if atom.op == "rpow"):
        domain = rules.side_condition(conditions(power)[-1], fact)
        yield rules.propositional(
            base >= 0, domain, rules.discharge(base > 0, s.conclude(base >= 0, rules.assume(base > 0)))
        )
    if (low := fact.formula.args[0]).op == "exp" and low.total:
        yield s.conclude(fact.formula.args[1] > 0, fact, s.specialized("exp_positive", *low.args))
    for root in [atom for atom in atoms_of(fact.formula).values() if atom.op == "sqrt"][:1]:
        if (linear := linear_in(gap(fact.formula), root)) and (negative := s.holds(linear[1] < 0)):
            size, square = parts(s.instance("sqrt", *root.args))
            squares = make(op, (ZERO, ring_normalize(linear[0] ** 2 - linear[1] ** 2 * root.args[0])))
            yield s.conclude(make(op, (ZERO, linear[0])), fact, (1, [negative, size]))
            fact = s.conclude(squares, (1, [fact, fact]), (2, [fact, negative, size]), (-(linear[1] ** 2), [square]))
            yield fact
    if any(atom.op == "log" for atom in inner_atoms(fact.formula)):
        equation = rewritten(s, [gap(fact.formula)], "conditions", finish=False)[0]
        fact = s.conclude(make(op, (ZERO, ring_normalize(equation.formula.args[1]))), fact, equation)
        yield fact
    if cancelled(form_of(gap(fact.formula))).denominator:
        top = numerator(gap(fact.formula))
        if positive := s.holds(ring_normalize(top / gap(fact.formula)) > 0):
            yield s.conclude(make(op, (ZERO, top)), (1, [fact, positive]))


def _squared(s: Search, equation: Theorem) -> Iterator[Theorem]:
    """A + B sqrt(u) = 0 as A^2 - B^2 u = 0."""
    for root in [atom for atom in atoms_of(equation.formula).values() if atom.op == "sqrt" and atom.free][:1]:
        if linear := linear_in(gap(equation.formula), root):
            (a, b), square = linear, parts(s.instance("sqrt", *root.args))[1]
            yield s.conclude(
                Eq(0, ring_normalize(a**2 - b**2 * root.args[0])), (a - b * root, [equation]), (-(b**2), [square])
            )


def _in_cases(s: Search, equation: Term, corner: Term, prove: Callable[[Search], Theorem]) -> Theorem:
    """An equation with each value of an abs, a min or a max."""
    cases, proofs = excluded_middle(s, corner.args[0] >= 0 if corner.op == "abs" else Le(*corner.args)), []
    for case in cases.formula.args:
        # From the case alone: if the other assumptions contradict it, they would prove the wrong value too.
        law = rewritten(s.only([case]), [corner], "conditions", finish=False)[0]
        plain = rules.restate(replace(equation, {corner: law.formula.args[1]}), s.facts[equation], law)
        if corner in parts_of(plain.formula):
            raise Stuck(equation)
        inner = s.only([*(other for other in s.given if other != equation), case, plain.formula])
        proofs.append(rules.discharge(case, cut(plainly(inner, prove), plain)))
    return s.because("by cases", rules.propositional(proofs[0].formula.args[1], cases, *proofs))


def plainly(s: Search, prove: Callable[[Search], Theorem]) -> Theorem:
    """What `prove` finds, in a scope that also has the plainer forms."""
    inequalities = [formula for formula in s.given if formula.op in ("le", "lt")]
    for formula in inequalities:
        if found := attempt(_branches, s, formula):
            inner = s.only([*(other for other in s.given if other != formula), *(t.formula for t in found)])
            return cut(plainly(inner, prove), *found)
    for formula in (formula for formula in s.given if formula.op == "eq"):
        if corners := [atom for atom in inner_atoms(formula) if atom.op in CORNERS and atom.free]:
            return _in_cases(s, formula, corners[0], prove)
    inner = s.scope()
    found_from = [_consequences(s, s.facts[formula]) for formula in inequalities]
    found_from += [_squared(s, s.facts[formula]) for formula in s.given if formula.op == "eq"]
    for theorem in chain(*map(all_of, found_from)):
        inner.add(s.because("from the assumptions", theorem))
    cost = min(s.depth, 2)  # these signs are only a help, so most of the depth is kept for the goal
    for x in variables_of(*(formula for formula in inequalities if len(formula.free) > 1)):
        if not inner.try_fast(x >= 0) and s.signs(x) == {1}:
            sign = attempt(inner.solve, x > 0, cost) or attempt(inner.solve, x >= 0, cost)
            inner = inner.scope(sign) if sign else inner
    return prove(inner)
