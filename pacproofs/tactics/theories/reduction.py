"""The backward rules of the theories. Each ends in real arithmetic, with a variable for each standard atom."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import COMPARISONS, FALSE, Eq, Indicator, Le, Variable, exp, log, variables
from pacproofs.kernel.terms import INT, REAL, Term, as_term, make, substitute
from pacproofs.numeric.float_eval import gap, holds_at
from pacproofs.tactics.context import Stuck, flip, parts
from pacproofs.tactics.order import antisymmetry, clash, opposite
from pacproofs.tactics.search.registry import COMPARISON, DECIDE, rule
from pacproofs.tactics.search.rules.sums.sequences import abstracted
from pacproofs.tactics.search.simp import rewritten
from pacproofs.tactics.search.state import Search, all_of, attempt, cut
from pacproofs.tactics.theories import facts
from pacproofs.tactics.theories.indicators import by_cases, with_value
from pacproofs.tactics.theories.linearity import of_one
from pacproofs.tactics.theories.normal_form import converted, standard_fact
from pacproofs.tactics.theories.operators import (
    INDEX,
    ONE,
    Operator,
    factors_of,
    function_of,
    opened,
    operator_of,
    product_of,
)
from pacproofs.tactics.theories.tensors import exchanged
from pacproofs.terms.forms import (
    ZERO,
    atoms_of,
    coefficients,
    constant_of,
    form_of,
    linear_in,
    parts_of,
    replace,
    ring_normalize,
)
from pacproofs.terms.theories import functions
from pacproofs.terms.theories.means import OUTCOME, is_mean_of
from pacproofs.terms.traversal import has_unknown

MOST_EVENTS, MOST_FACTS, DEEPEST_NESTING = 5, 40, 4
POINTWISE = "pointwise"


def stated(s: Search) -> list[Theorem]:
    return [fact for formula, fact in s.facts.items() if formula.op in COMPARISONS and formula.free]


def _concerned(s: Search, goal: Term) -> bool:
    return has_unknown(goal) or any(has_unknown(t.formula) and t.formula.free & goal.free for t in stated(s))


def _related(goal: Term, known: Iterable[Theorem]) -> list[Theorem]:
    """Those that a chain of shared atoms ties to the goal."""

    def atoms(formula: Term) -> set[Term]:
        return {
            part for part in parts_of(formula) if part.op in ("variable", "apply", "sum") and part.sort in (INT, REAL)
        }

    pending, reached, found = {t.formula: t for t in known}, atoms(goal), list[Theorem]()
    while near := [t for t in pending.values() if not reached.isdisjoint(atoms(t.formula))]:
        reached = reached.union(*(atoms(pending.pop(t.formula).formula) for t in near))
        found += near
    return found[:MOST_FACTS]


def in_numbers(s: Search, goal: Term, more: Iterable[Theorem | None] = ()) -> Theorem:
    """From the stated facts, these, and the signs of the sums and means in them all."""
    plain, laws = converted(s, goal)
    known = [*stated(s), *filter(None, more)]
    known += filter(None, facts.unit_squares(s, known))
    known += facts.signs(s, [goal, *(t.formula for t in known)])
    known = [standard_fact(s, t) for t in known if t.formula.op in COMPARISONS]
    known += facts.signs(s, [plain])
    known += facts.strict_signs(s, plain) if goal.op in ("lt", "ne") else ()
    useful = [t for t in known if form_of(gap(t.formula)).constant() is None]
    return rules.restate(goal, _eliminating(s, plain, useful), *laws)


def _solved_for_a_mean(s: Search, equation: Theorem) -> Theorem | None:
    for atom in filter(is_mean_of, atoms_of(equation.formula).values()) if equation.formula.op == "eq" else ():
        linear = coefficients(gap(equation.formula), atom)
        if linear and len(linear) == 2 and (slope := constant_of(linear[1])) and atom not in parts_of(linear[0]):
            return s.conclude(Eq(atom, ring_normalize(-linear[0] / slope)), (-1 / Fraction(slope), [equation]))
    return None


def _eliminating(s: Search, goal: Term, known: Sequence[Theorem]) -> Theorem:
    """Each mean that an equation gives is written out, as real arithmetic is slow to see that."""
    for equation in known:
        if solved := attempt(_solved_for_a_mean, s, equation):
            values = {solved.formula.args[0]: solved.formula.args[1]}
            rest = [rules.restate(replace(t.formula, values), t, solved) for t in known if t is not equation]
            return rules.restate(goal, _eliminating(s, replace(goal, values), list(map(s.keep, rest))), solved)
    same = (t for t in known if t.formula.op == goal.op != "ne" and constant_of(gap(goal) - gap(t.formula)) == 0)
    return next((s.conclude(goal, t) for t in same), None) or _by_events(s, goal, known)


def _by_events(s: Search, goal: Term, known: Sequence[Theorem]) -> Theorem:
    """By cases on each indicator that the goal has, or that a fact about it has."""
    terms = [goal, *(t.formula for t in known)]
    events = [part.args[0] for part in parts_of(*terms) if part.op == "indicator" and part.args[0].op in COMPARISONS]
    if not events or len(events) > MOST_EVENTS:
        related = _related(goal, known)
        if any(map(has_unknown, (goal, *(t.formula for t in related)))):
            return abstracted(s, goal, related)
        # The means have been written out, and their conditions must not send the goal back here.
        return cut(s.only(t.formula for t in related).solve(goal), *related)
    event, marker = events[0], Indicator(events[0])

    def case(t: Search, rest: Term) -> Theorem:
        decided = t.recall(event) or t.prove(opposite(event))
        value = with_value(t, Eq(marker, int(decided.formula == event)), event, decided, Search.conclude)
        values = {marker: value.formula.args[1]}
        here = [rules.restate(replace(each.formula, values), each, value) for each in known]
        for each in here:
            if (value_of_gap := constant_of(gap(each.formula))) and (value_of_gap < 0 or each.formula.op == "eq"):
                absurd = rules.certificate(FALSE, [(1, []), (-1 / Fraction(value_of_gap), [each])])
                return rules.propositional(rest, absurd)
        is_absurd = not rest.free and not has_unknown(rest) and not holds_at(rest, {})
        if not is_absurd and (found := attempt(_by_events, t, rest, [*here, decided])):
            return found
        plain = [each for each in known if not any(part.op == "indicator" for part in parts_of(each.formula))]
        contrary = abstracted(s, opposite(decided.formula), _related(event, plain))
        return rules.propositional(rest, decided, contrary, *clash(t, decided.formula))

    return by_cases(s, goal, event, case)


@rule(DECIDE, 200, COMPARISON, guard=_concerned, share=1, family="linearity")
def by_standard_form(s: Search, goal: Term) -> Theorem:
    plain, laws = converted(s, goal)
    if goal.op in ("eq", "le") and form_of(gap(plain)).constant() == 0:
        return s.because("by expanding both sides", rules.restate(goal, s.conclude(plain), *laws))
    if not has_unknown(plain) and not _concerned(s, plain):
        return rules.restate(goal, s.solve(plain), *laws)
    if not has_unknown(goal) and (found := s.try_fast(goal)):
        return found
    return in_numbers(s, goal, facts.instances(s, [goal, *(t.formula for t in stated(s))]))


def slope_of(s: Search, term: Term, x: Term) -> Term:
    """A derivative, or a subgradient. It only guides: the tangent's inequality is proved."""
    op, (a, *rest) = term.op, term.args or (term,)
    if x not in term.free or term == x:
        return as_term(int(term == x))
    if op == "apply":
        slopes = (f.label[1][1] for f in s.facts if f.label and f.label[0] in _CURVED and f.label[1][0] == a)
        if (g := next(slopes, None)) is None:
            raise Stuck(term)
        return g(rest[0]) * slope_of(s, rest[0], x)
    da, db, b = slope_of(s, a, x), slope_of(s, rest[0], x) if rest else ZERO, rest[0] if rest else ZERO
    slopes_by_op = {
        "add": lambda: da + db,
        "sub": lambda: da - db,
        "neg": lambda: -da,
        "mul": lambda: da * b + a * db,
        "div": lambda: da / b - a * db / b**2,
        "pow": lambda: b * a ** ring_normalize(b - 1) * da,
        "rpow": lambda: b * term / a * da,
        "exp": lambda: term * da,
        "log": lambda: da / a,
        "sqrt": lambda: da / (2 * term),
        "abs": lambda: (2 * Indicator(a > 0) - 1) * da,
        "max": lambda: db + Indicator(a > b) * (da - db),
        "min": lambda: db + Indicator(a < b) * (da - db),
    }
    if op not in slopes_by_op:
        raise Stuck(term)
    return slopes_by_op[op]()


_CURVED = [functions.OF_A_NUMBER[name] for name in ("convex", "concave", "strongly convex", "smooth")]


def _totals(s: Search, operator: Operator) -> list[Theorem]:
    """The conditions that say what some weights add up to."""
    equations = (t for t in stated(s) if t.formula.op == "eq" and constant_of(t.formula.args[1]))
    return [t for t in equations if operator_of(t.formula.args[0]) == operator and operator.kind == "sum"]


def _under_operator(
    s: Search, goal: Term, operator: Operator, atoms: Sequence[Term], total: Theorem | None = None
) -> Theorem:
    """The gap is a function of the operator's values. Its tangent there is the operator's value on one body.

    The tangent's constant is shared equally among the terms, or by the weights whose `total` is known.
    """
    k, names = operator.variable(s, goal), {atom: Variable(f"#{place}") for place, atom in enumerate(atoms)}
    shape, back = replace(gap(goal), names), {x: atom for atom, x in names.items()}
    weights = [substitute(ring_normalize(slope_of(s, shape, x)), back) for x in back]
    pieces = [(weight, function_of(atom).at(k)) for weight, atom in zip(weights, atoms, strict=True)]
    rest, known = ring_normalize(gap(goal) - sum(map(Term.__mul__, weights, atoms), ZERO)), []
    if constant_of(rest) != 0:
        count = total or s.keep(of_one(s, operator))
        share = function_of(count.formula.args[0]).at(k) if total else ONE
        pieces.append((ring_normalize(rest / count.formula.args[1]), share))
        known.append((pieces[-1][0], [count]))
    inner = operator.within(s, k).entering(POINTWISE, operator.of(k, 0))
    body = sum((weight * part for weight, part in pieces[1:]), pieces[0][0] * pieces[0][1])
    each = inner.solve(make(goal.op, (ZERO, body)))
    whole = operator.combined(s, k, pieces)
    if goal.op == "le":
        return s.conclude(goal, operator.positive(s, k, each), whole, *known)
    nothing = operator.scaled(s, k, 0, ONE)
    same = operator.congruence(s, k, rules.restate(Eq(0 * ONE, body), each))
    return s.conclude(goal, same, (-1, [nothing]), whole, *known)


def _mean_outside(s: Search, goal: Term) -> list[Theorem]:
    """Each sum of means as the mean of a sum."""
    laws = []
    for atom in (atom for atom in parts_of(goal) if atom.op == "sum"):
        operator = Operator("sum", atom.args[1:])
        j = operator.variable(s, goal)
        if is_mean_of(each := atom.args[0].at(j)) and j not in each.args[0].free:
            mean = Operator("mean", each.args[:1])
            k = mean.variable(s, goal)
            laws.append(flip(exchanged(s, mean.of(k, operator.of(j, each.args[1].at(k))))))
    return laws


def _has_operators(s: Search, goal: Term) -> bool:
    return has_unknown(goal) and len(s.inside(POINTWISE)) < DEEPEST_NESTING and bool(facts.operators_in(goal))


@rule(DECIDE, 198, ("eq", "le"), guard=_has_operators, share=1, family="comparing terms")
def by_points(s: Search, goal: Term) -> Theorem | None:
    """Term by term, or outcome by outcome. A tangent gives Jensen's inequality, and an indicator Markov's."""
    forms = [(goal, []), converted(s, goal)]
    if any(map(is_mean_of, parts_of(goal))) and (laws := attempt(_mean_outside, s, goal)):
        forms.insert(0, (replace(goal, {law.formula.args[0]: law.formula.args[1] for law in laws}), laws))
    for law in (t for t in stated(s) if t.formula.op == "eq" and is_mean_of(t.formula.args[0])):
        # A mean that has a name takes part too.
        mean, value = law.formula.args
        if value.op == "variable" and value in goal.free:
            forms.append((replace(goal, {value: mean}), [law]))
    for form, laws in dict(forms).items():
        rooted = set(parts_of(*(part for part in parts_of(form) if part.op == "sqrt")))
        for operator, atoms in facts.operators_in(form).items():
            is_norm = operator.kind == "sum" and not rooted.isdisjoint(atoms)  # Its tangent leads nowhere.
            if is_norm or (operator.kind == "mean" and operator.of(OUTCOME, 0) in s.inside(POINTWISE)):
                continue
            # In a product of sums, one may have to be held fixed.
            factors = [
                part for term in parts_of(form) if term.op == "mul" and set(term.args) <= {*atoms} for part in term.args
            ]
            choices = (atoms, *([atom for atom in atoms if atom != fixed] for fixed in factors[:2]))
            for total, moving in product((*_totals(s, operator)[:2], None), choices):
                if moving and (found := attempt(_under_operator, s, form, operator, moving, total)):
                    reason = "outcome by outcome" if operator.kind == "mean" else "term by term"
                    return s.because(reason, rules.restate(goal, found, *laws))
    return None


def _has_two_totals(s: Search, goal: Term) -> bool:
    return _has_operators(s, goal) and any(_totals(s, operator)[1:] for operator in facts.operators_in(goal))


@rule(DECIDE, 197, ("le",), guard=_has_two_totals, share=1)
def by_totals(s: Search, goal: Term) -> Theorem | None:
    """Less the sum or the difference of two sums that are known, it may hold term by term. Gibbs' inequality does."""
    for operator in facts.operators_in(goal):
        totals = _totals(s, operator)[:2]
        for signs in ((1, -1), (-1, 1), (1, 1)) if totals[1:] else ():
            multiples = [(sign, [total]) for sign, total in zip(signs, totals, strict=True)]
            rest = ring_normalize(gap(goal) - sum((sign * gap(total.formula) for sign, (total,) in multiples), ZERO))
            if found := attempt(_under_operator, s, rest >= 0, operator, facts.operators_in(rest).get(operator, [])):
                return s.because("term by term", s.conclude(goal, found, *multiples))
    return None


def _exponential_means(goal: Term) -> list[Term]:
    return [atom for atom in parts_of(goal) if is_mean_of(atom) and function_of(atom).args[0].op == "exp"]


@rule(DECIDE, 191, ("le", "lt"), guard=lambda s, goal: s.depth and _exponential_means(goal), share=1)
def by_jensen(s: Search, goal: Term) -> Theorem:
    """exp(E[Y]) <= E[exp(Y)], where the conditions may give E[Y]."""
    operator, k, body = opened(s, atom := _exponential_means(goal)[0])
    return in_numbers(s, goal, [by_points(s, exp(operator.of(k, body.args[0])) <= atom)])


def _logarithms(goal: Term) -> list[Term]:
    return [atom for atom in atoms_of(goal).values() if atom.op == "log" and operator_of(atom.args[0])]


@rule(DECIDE, 192, ("le",), guard=lambda s, goal: len(_logarithms(goal)) == 1, share=1)
def by_exponentials_of_sums(s: Search, goal: Term) -> Theorem | None:
    """A bound on the logarithm of a sum or a mean, as one on that itself."""
    (atom,), (c, y) = _logarithms(goal), variables("c y")
    if (linear := linear_in(gap(goal), atom)) is None:
        return None
    bound, total = ring_normalize(-linear[0] / linear[1]), atom.args[0]
    if weight := s.try_fast(linear[1] > 0):
        law, known = s.lemma([c, y], [exp(c) <= y, y > 0], c <= log(y)), s.solve(exp(bound) <= total)
    elif weight := s.try_fast(-linear[1] > 0):
        law, known = s.lemma([c, y], [y <= exp(c), y > 0], log(y) <= c), s.solve(total <= exp(bound))
    else:
        return None
    return s.conclude(goal, (1, [s.instance(law, bound, total, by=[known]), weight]))


def _squared(s: Search, term: Term, known: list[Theorem]) -> Term:
    """Its square, without roots. `known` gains the equations for these."""
    if term.op in ("mul", "div"):
        return make(term.op, tuple(_squared(s, part, known) for part in term.args))
    if term.op == "sqrt":
        known.append(s.instance("sqrt", *term.args))
        return term.args[0]
    return term.args[0] ** 2 if term.op == "abs" else term**2


def _is_of_functions(goal: Term) -> bool:
    """Whether it has one whose values are vectors, as a gradient or a projection."""
    return any(x.sort == functions.GRADIENT for x in goal.free)


def _has_roots(s: Search, goal: Term) -> bool:
    return (
        _has_operators(s, goal)
        and any(f.op == "sqrt" for side in goal.args for f in factors_of(side))
        and not any(f.op in ("add", "sub") for f in goal.args)
    )


@rule(DECIDE, 195, ("le",), guard=lambda s, goal: _is_of_functions(goal) and _has_roots(s, goal), share=1)
@rule(DECIDE, 192, ("le",), guard=_has_roots, share=1)
def by_squares_of_norms(s: Search, goal: Term) -> Theorem:
    known: list[Theorem] = []
    squares = s.solve(Le(*(_squared(s, side, known) for side in goal.args)))
    signs = [*(parts(each)[0] for each in known), *facts.signs(s, [goal]), *_sight(s, goal)[0]]
    return abstracted(s, goal, [squares, *signs, *stated(s)])


def values_of_functions(term: Term) -> list[Term]:
    return list(filter(facts.is_value_of_a_function, atoms_of(term).values()))


@rule(DECIDE, 193, ("le",), guard=lambda s, goal: _has_operators(s, goal) and values_of_functions(goal), share=1)
def by_one_condition(s: Search, goal: Term) -> Theorem | None:
    """Less a multiple of a condition that has the same values of functions, the goal may hold term by term."""
    value = values_of_functions(goal)[0]
    for fact in (t for t in (*stated(s), *facts.instances(s, [goal])) if t.formula.op == "le"):
        ours, theirs = (coefficients(gap(each), value) or [] for each in (goal, fact.formula))
        if len(ours) == len(theirs) == 2 and (sign := s.try_fast(ring_normalize(ours[1] / theirs[1]) >= 0)):
            rest = ring_normalize(gap(goal) - sign.formula.args[1] * gap(fact.formula))
            if not values_of_functions(rest) and (found := attempt(by_points, s, rest >= 0)):
                return s.conclude(goal, found, (1, [sign, fact]))
    return None


def _cancelled(s: Search, goal: Term) -> Theorem:
    """c a <= c b, from a <= b."""
    left, right = map(factors_of, goal.args)
    for factor in (factor for factor in left if factor in right and not has_unknown(factor)):
        if sign := s.try_fast(factor >= 0):
            left.remove(factor)
            right.remove(factor)
            return s.conclude(goal, (1, [sign, s.solve(product_of(left) <= product_of(right))]))
    return s.solve(goal)


def _bounds_a_change(s: Search, goal: Term) -> bool:
    return goal.args[0].op == "abs" and bool(values_of_functions(goal.args[0].args[0]))


@rule(DECIDE, 201, ("le",), guard=_bounds_a_change, share=1, once=True)
def by_lipschitz_bound(s: Search, goal: Term) -> Theorem | None:
    """Through a condition that bounds the same absolute value."""
    known = (t for t in facts.instances(s, [goal]) if t.formula.op == "le" and t.formula.args[0] == goal.args[0])
    for fact in (t for t in known if t.formula != goal):
        if rest := attempt(_cancelled, s, fact.formula.args[1] <= goal.args[1]):
            return s.conclude(goal, fact, rest)
    return None


def linearly(s: Search, goal: Term, more: Sequence[Theorem]) -> Theorem:
    """By linear arithmetic alone, with each root and each product as an atom."""
    plain, laws = converted(s, goal)
    s = s.scope(*(standard_fact(s, t) for t in (*stated(s), *more, *facts.signs(s, [goal]))))
    sizes = [atom for atom in atoms_of(plain).values() if atom.op == "abs"]

    def compare(t: Search, formula: Term) -> Theorem:
        t.values(formula)
        if (found := t.compare(formula, False, linear_only=not sizes)) is None:
            raise Stuck(formula)
        return found

    def signed(t: Search, formula: Term) -> Theorem:
        equation = rewritten(t, [sizes[0]], "conditions", finish=False)[0]
        return compare(t.scope(equation), formula)

    found = s.split(plain, sizes[0].args[0] >= 0, 0, signed, signed) if sizes else compare(s, plain)
    return rules.restate(goal, found, *laws)


def _sight(s: Search, goal: Term) -> tuple[list[Theorem], list[Term]]:
    known = list(facts.instances(s, [goal, *(t.formula for t in stated(s))]))
    return known, [goal, *(t.formula for t in (*stated(s), *known))]


@rule(DECIDE, 196, COMPARISON, guard=_has_operators, share=1, family="bounds on terms")
def by_bounds(s: Search, goal: Term) -> Theorem | None:
    known, terms = _sight(s, goal)
    more = [*filter(None, all_of(facts.bounds(s, terms))), *filter(None, facts.single_terms(s, terms))]
    return in_numbers(s, goal, [*known, *more]) if more else None


def _rests_on_operators(s: Search, goal: Term) -> bool:
    """In a goal about numbers alone, the conditions may have them."""
    is_first = not s.inside(INDEX) and _concerned(s, goal)
    return _has_operators(s, goal) or (is_first and bool(facts.operators_in(*(t.formula for t in stated(s)))))


@rule(DECIDE, 194, COMPARISON, guard=_rests_on_operators, share=1, family="the Cauchy-Schwarz inequality")
def by_cauchy_schwarz(s: Search, goal: Term) -> Theorem | None:
    known, terms = _sight(s, goal)
    groups = list(filter(None, facts.cauchy_schwarz(s, terms)))
    has_roots = any(part.op == "sqrt" for part in parts_of(*terms))
    if has_roots and (found := attempt(linearly, s, goal, [*known, *(t for group in groups for t in group)])):
        return found
    groups = [group[:5] if has_roots else group[:3] for group in groups]
    for group in groups:
        as_written = _related(goal, [*stated(s), *known, *group])
        if found := attempt(abstracted, s, goal, as_written) or attempt(in_numbers, s, goal, [*known, *group]):
            return found
    return in_numbers(s, goal, [*known, *(t for group in groups for t in group)]) if groups[1:] and s.depth else None


@rule(DECIDE, 190, COMPARISON, guard=_concerned, final=True, share=1)
def by_both_sides(s: Search, goal: Term) -> Theorem | None:
    if goal.op != "eq" or not s.depth or not facts.operators_in(goal):
        return None
    below, above = (s.solve(a <= b, 1) for a, b in (goal.args, goal.args[::-1]))
    return antisymmetry(s, goal, below, above)
