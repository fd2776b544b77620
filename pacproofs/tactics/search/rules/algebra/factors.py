"""Inequalities by algebra: the signs of factors, squaring both sides, and cases."""

from fractions import Fraction

from pacproofs.kernel import rules
from pacproofs.kernel.algebra import Form
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import FALSE, Abs, Eq, Ne, conditions, exp, log, variables
from pacproofs.kernel.terms import INT, Term, as_term, make
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.context import Stuck, parts
from pacproofs.tactics.factoring import factorise
from pacproofs.tactics.linarith import contradiction, rows_of
from pacproofs.tactics.order import antisymmetry, clash, opposite, strictly, unequal
from pacproofs.tactics.positivity import square, written_factors
from pacproofs.tactics.search.registry import EQ, ORDER, SAFE, UNSAFE, rule
from pacproofs.tactics.search.rules.arithmetic import by_expanding, by_products
from pacproofs.tactics.search.simp import by_equation, from_squares, rewritten
from pacproofs.tactics.search.state import Search, attempt, cut
from pacproofs.terms.forms import (
    CORNERS,
    ZERO,
    atoms_of,
    by_numbering,
    coefficients,
    form_of,
    heads_in,
    inner_atoms,
    linear_in,
    positive,
    ring_normalize,
    size,
    weights_of,
)
from pacproofs.terms.polynomials import divide, form_term, polynomial_term, power, product

CONTRAPOSITION = "contraposition"  # doing that twice only leads back
INDUCTION = "induction"  # its step is a new goal, on which a rule may start again


@by_numbering
def factors_of(term: Term) -> tuple[Fraction, list[tuple[Term, int]]]:
    """A number, and irreducible factors with their exponents, the shortest first."""
    form, atoms = form_of(term), atoms_of(term)
    if not form.numerator:
        return Fraction(0), []
    constant, factors = factorise(form)
    terms = [(polynomial_term(dict(factor), atoms), count) for factor, count in factors.items()]
    return Fraction(constant), sorted(terms, key=lambda pair: size(pair[0]))


def lowest_terms(term: Term) -> Term:
    constant, factors = factors_of(term)
    top, bottom = (product(power(f, sign * count) for f, count in factors if sign * count > 0) for sign in (1, -1))
    return ring_normalize(constant * top / bottom)


def has_factors(term: Term) -> bool:
    return [count for _, count in factors_of(term)[1]] not in ([1], [])


def _is_rational(_: Search, goal: Term) -> bool:
    return bool(not inner_atoms(goal) or form_of(gap(goal)).denominator) and has_factors(gap(goal))


@rule(UNSAFE, 82, ORDER, guard=lambda _, goal: has_factors(gap(goal)))
def by_factors(s: Search, goal: Term) -> Theorem | None:
    constant, factors = factors_of(gap(goal))
    strict, premises = goal.op == "lt", []
    for factor, count in factors:
        if count % 2 and len(s.signs(factor)) == 2:
            return s.split(goal, factor >= 0)
    for factor, count in factors:
        signs, apart = s.signs(factor), strict or count < 0
        if count % 2 == 0 and not strict:
            premises += [square(s, factor if count > 0 else 1 / factor)] * (abs(count) // 2)
            continue
        if len(signs) == 2:
            nonzero = s.instance("power_nonzero", factor, 2, by=[s.solve(Ne(factor, 0))])
            known, count = strictly(s, square(s, factor), nonzero), count // 2
        else:
            known = s.solve(positive(ring_normalize(-factor) if signs == {-1} else factor, apart))
        premises += [known if count > 0 else s.instance("reciprocal", gap(known.formula), by=[known])] * abs(count)
    top = product([as_term(constant)] * (constant != 1) + [power(f, count) for f, count in factors if count > 0])
    bottom = [power(factor, -count) for factor, count in factors if count < 0]
    shown = s.because("by algebra", s.conclude(Eq(gap(goal), top / product(bottom) if bottom else top)))
    return s.because("by the signs of its factors", s.conclude(goal, (0, [shown]), (abs(constant), premises)))


@rule(UNSAFE, 83, ORDER, guard=_is_rational, share=1, final=True)
def by_clearing_denominators(s: Search, goal: Term) -> Theorem | None:
    """All other rules work as well on the factors of a quotient or of a polynomial."""
    return attempt(by_factors, s, goal) or attempt(by_products, s, goal) or by_expanding(s, goal)


@rule(UNSAFE, 76, ORDER, heads=("sqrt",), family="sums of squares")
def by_squaring(s: Search, goal: Term) -> Theorem | None:
    """A + B sqrt(u) >= 0, by comparing A^2 with B^2 u."""
    atoms = list(atoms_of(goal).values())
    roots = sorted((atom for atom in atoms if atom.op == "sqrt"), key=size, reverse=True)
    cost = any(atom.free and atom.op not in ("sqrt", "variable") for atom in atoms) or len(roots) > 3
    for root in roots[:2] if s.depth >= cost else ():
        linear = linear_in(gap(goal), root)
        if linear and (found := attempt(_square, s.spending(cost), goal, root, *linear)):
            return found
    return None


def _square(s: Search, goal: Term, root: Term, rest: Term, weight: Term) -> Theorem | None:
    strict, signs = goal.op == "lt", s.signs(weight)
    if len(signs) == 2:
        return s.split(goal, weight >= 0)
    nonnegative, squared = parts(s.instance("sqrt", *root.args))
    if signs == {-1}:
        low, high, sign = ring_normalize(-weight * root), rest, -1
        known = s.solve(high >= 0)
    else:
        low, high, sign = ring_normalize(-rest), weight * root, 1
        known = s.conclude(high >= 0, (1, [s.solve(weight >= 0), nonnegative]))
        if s.signs(rest) == {1}:
            return s.because("term by term", s.conclude(goal, known, s.solve(positive(rest, strict))))
        if len(s.signs(rest)) == 2:
            return s.split(goal, rest > 0)
    smaller = s.solve(positive(ring_normalize(sign * (weight**2 * root.args[0] - rest**2)), strict))
    squares = s.conclude(make(goal.op, (low**2, high**2)), smaller, (-sign * weight**2, [squared]))
    sides = from_squares(s, make(goal.op, (low, high)), squares, known)
    return s.because("by squaring both sides", s.conclude(goal, sides))


def _open_cases(s: Search, goal: Term) -> list[Term]:
    """The first comparison, if any, on which the meaning of an atom turns, and which goes both ways."""
    for atom in inner_atoms(goal):
        op, args = atom.op, atom.args
        case = args[0] >= 0 if op == "abs" else args[0] <= args[1] if op in ("min", "max") else None
        case = args[0] if op == "indicator" and args[0].op in ("lt", "le") else case
        case = args[1] <= args[2] if op == "integral" and len(s.signs(args[2] - args[1])) == 2 else case
        if case is not None and not {case, opposite(case)} & set(s.given):
            return [case]
    return []


def _consequences(s: Search, goal: Term) -> list[tuple[list[Term], Term, Term, Term]]:
    """Of c <= |y| the square, and of exp(y) <= c the logarithm, where the goal has those: premises, result, c and y."""
    (c, y), heads, found = variables("c y"), heads_in(goal), []
    for given in (given for given in s.given if given.op in ("lt", "le") and given.free & goal.free):
        low, high = given.args
        if high.op == "abs" and "abs" not in heads:
            found.append(([c >= 0, make(given.op, (c, Abs(y)))], make(given.op, (c**2, y**2)), low, high.args[0]))
        elif low.op == "exp" and "log" in heads and log(high) in inner_atoms(goal):
            found.append(([make(given.op, (exp(y), c)), c > 0], make(given.op, (y, log(c))), high, low.args[0]))
    return found


@rule(UNSAFE, 85, ORDER, guard=_consequences, once=True)
def by_a_consequence(s: Search, goal: Term) -> Theorem | None:
    for premises, result, *values in _consequences(s, goal):
        known = attempt(s.instance, s.lemma(variables("c y"), premises, result), *values)
        if known and not s.recall(known.formula) and (found := attempt(s.supposing(known.formula).solve, goal)):
            return s.because("by a consequence of a condition", cut(found, known))
    return None


@rule(SAFE, 50, heads=(*CORNERS, "indicator", "integral"), guard=_open_cases, share=1, final=True)
def by_cases(s: Search, goal: Term) -> Theorem:
    return s.split(goal, _open_cases(s, goal)[0])


@rule(UNSAFE, 66, EQ, family="cases")
@rule(UNSAFE, 16, ORDER, depth=1, family="cases")
def by_ranges(s: Search, goal: Term) -> Theorem | None:
    """Set apart an empty sum, a binomial coefficient outside its range, a power of zero, or a small floor."""
    for atom in inner_atoms(goal):
        op, args, cases = atom.op, atom.args, []
        if op == "binomial":
            cases = [args[1] >= 0, args[1] <= args[0]]
        elif op in ("sum", "product"):
            cases = [args[1] <= args[2]]
        elif op == "floor":
            cases = [atom >= 1, atom >= -1]
        elif op == "rpow" or (op == "pow" and s.plausible(args[0] >= 0)):
            cases = [args[0] > 0]
        for case in cases:
            if case.free and not {case, opposite(case)} & set(s.given) and (op == "floor" or not s.holds(case)):
                return s.split(goal, case)
    return None


def _sides(term: Term) -> tuple[Term, Term]:
    """The terms with a minus sign, and those with a plus sign."""
    form, atoms = form_of(term), atoms_of(term)
    halves = [{m: sign * c for m, c in form.numerator.items() if sign * c > 0} for sign in (-1, 1)]
    low, high = (form_term(Form(half, form.denominator), atoms) for half in halves)
    return low, high


@rule(UNSAFE, 26, heads=("exp", "pow", "rpow", "factorial"), depth=1, family="logarithms")
def by_logarithms(s: Search, goal: Term) -> Theorem | None:
    """Take logarithms of both sides."""
    for atom in atoms_of(goal).values():
        linear = coefficients(gap(goal), atom) if atom.op in ("exp", "pow", "rpow", "factorial") else None
        if not linear or (goal.op != "eq" and sum(c.op != "number" or c.data != 0 for c in linear) != 2):
            continue
        rest, lead = linear[0], ring_normalize(gap(goal) - linear[0])
        low, high = (ring_normalize(-rest), lead) if s.signs(lead) == {1} else (ring_normalize(-lead), rest)
        if s.signs(low) == {1} and (found := attempt(_through, s, goal, low, high, "log")):
            return found
        if len(s.signs(low)) == 2 and s.signs(high) == {1} and goal.op != "eq":
            return s.split(goal, low > 0)
    return None


@rule(UNSAFE, 84, ORDER, heads=("pow", "rpow"), depth=1)
def by_logarithms_of_products(s: Search, goal: Term) -> Theorem | None:
    """Where both sides are products with a real or a variable exponent, logarithms come before all else."""
    low, high = _sides(gap(goal)) if goal.args[0] == ZERO else goal.args
    factors = [factor for side in (low, high) for factor, _ in written_factors(side)[1]]
    powers = [f for f in factors if f.free and (f.op == "rpow" or (f.op == "pow" and f.args[1].free))]
    plain = all(f.op not in ("add", "sub") or not inner_atoms(f) for f in factors)
    again = s.inside(by_logarithms_of_products, since=INDUCTION)
    if again or not powers or not plain or not all(s.holds(side > 0) for side in (low, high)):
        return None
    inner = s.entering(by_logarithms_of_products, goal).spending(-1)  # `_through` spends it again
    return _through(inner, goal, low, high, "log")


@rule(UNSAFE, 25, heads=("log",), depth=1, family="logarithms")
def by_exponentials(s: Search, goal: Term) -> Theorem | None:
    """Take exponentials of both sides, where that removes logarithms."""
    weights = (weights_of(gap(goal), ("log",)) or ({}, ZERO))[0].values()
    if not weights or any(weight.op != "number" for weight in weights):
        return None
    scale = max(weight.data.denominator for weight in weights)
    return _through(s, goal, *_sides(ring_normalize(scale * gap(goal))), "exp", scale) if scale <= 8 else None


def _through(s: Search, goal: Term, low: Term, high: Term, op: str, scale: int = 1) -> Theorem | None:
    function = log if op == "log" else exp
    image = make(goal.op, (function(low), function(high)))
    reason = "by taking logarithms" if op == "log" else "by taking exponentials"
    mapped = by_equation(s, image, rewritten(s, [gap(image)], "analytic")[0], reason, 1)
    if mapped is None:
        return None
    if goal.op == "eq":
        inverse = "exp_log" if op == "log" else "log_exp"
        first, second = s.instance(inverse, low), s.instance(inverse, high)
        sides = s.conclude(Eq(low, high), second, (-1, [rules.restate(Eq(second.formula.args[0], low), first, mapped)]))
    else:
        sides = rules.propositional(make(goal.op, (low, high)), mapped, s.instance(f"{op}_monotone", low, high))
    return s.conclude(goal, (Fraction(1, scale), [sides]))


@rule(UNSAFE, 15, ("le",), heads=("floor",), depth=1, family="cases")
def by_whole_numbers(s: Search, goal: Term) -> Theorem | None:
    """An integer above -1 is not negative."""
    low, high = goal.args
    if ring_normalize(gap(goal)).sort != INT:
        return None
    whole = ring_normalize(high - low)
    rounded = s.instance("integer_gap", -1, whole, by=[s.solve(whole > -1, 1)])
    return s.because("both sides being integers", s.conclude(goal, rounded))


@rule(UNSAFE, 22, EQ, depth=1, family="an inequality each way")
def by_both_inequalities(s: Search, goal: Term) -> Theorem:
    a, b = goal.args
    return s.because("by an inequality each way", antisymmetry(s, goal, s.solve(a <= b), s.solve(b <= a)))


@rule(SAFE, 86, ("ne",), share=1)
def as_a_factor(s: Search, goal: Term) -> Theorem | None:
    """What divides a term that is not 0 is not 0."""
    equal, own = Eq(*goal.args), form_of(gap(goal))
    known = (f for f in (*s.facts, *s.divisors) if f.op == "ne" and goal.free <= f.free)
    for fact in filter(None, map(s.recall, known)):
        if own.numerator and not divide(form_of(gap(fact.formula)).numerator, own.numerator)[1]:
            rest = ring_normalize(gap(fact.formula) / gap(goal))
            same = s.supposing(equal).conclude(Eq(*fact.formula.args), (rest, [rules.assume(equal)]))
            meanings = (s.specialized("unequal", *formula.args) for formula in (goal, fact.formula))
            return rules.propositional(goal, *meanings, fact, rules.discharge(equal, same))
    return None


@rule(SAFE, 84, ("ne",), share=1)
def apart(s: Search, goal: Term) -> Theorem | None:
    """a != b, by a strict inequality, by its factors, or because a = b contradicts the assumptions."""
    term = gap(goal) if goal.args[1].op != "number" or goal.args[1].data else goal.args[0]
    signs, equal = s.signs(term), Eq(*goal.args)
    if len(signs) == 1 and (strict := attempt(s.solve, term > 0 if signs == {1} else term < 0)):
        return unequal(s, goal, strict)
    inner = s.supposing(equal)
    if has_factors(term):
        for factor, _ in factors_of(term)[1]:
            inner.keep(s.solve(Ne(factor, 0)))
        weight = as_term((1 if term == gap(goal) else -1) / factors_of(term)[0])
        for factor, count in factors_of(term)[1]:
            weight = weight * factor**-count
        absurd: Theorem | None = inner.conclude(FALSE, (1, []), (-weight, [rules.assume(equal)]))
    else:
        absurd = prove_false(inner.spending(1)) if s.depth else None
    meaning = s.specialized("unequal", *goal.args)
    return absurd and rules.propositional(goal, meaning, rules.discharge(equal, absurd))


def prove_false(s: Search) -> Theorem | None:
    """A contradiction: one assumption is false where the others hold."""
    if found := contradiction(rows_of(s, s.comparisons)):
        return s.because("by linear arithmetic", found)
    for formula in reversed(s.given):
        if found := attempt(denying, s, formula, (), 0):
            return found
    return None


@rule(SAFE, 80, guard=lambda s, goal: not s.points(goal), depth=1)
def by_contradiction(s: Search, _: Term) -> Theorem | None:
    return prove_false(s.spending(1))


def denying(s: Search, formula: Term, extra: tuple[Term, ...], cost: int) -> Theorem | None:
    """A contradiction, by the opposite of one assumption from the other assumptions and some more."""
    needs, denial = (
        [rules.side_condition(need, rules.assume(formula)) for need in conditions(formula)],
        opposite(formula),
    )
    inner = s.only([*(other for other in s.given if other != formula), *extra, *(need.formula for need in needs)])
    if not inner.points(formula) or not inner.plausible(denial):
        return None
    proof = cut(inner.solve(denial, cost), *needs)
    return s.because(
        "against an assumption", rules.propositional(FALSE, proof, rules.assume(formula), *clash(s, formula))
    )


@rule(UNSAFE, 10, ORDER, guard=lambda s, _: s.given and not s.inside(CONTRAPOSITION), depth=1, family="contraposition")
def by_contraposition(s: Search, goal: Term) -> Theorem | None:
    """Where the goal fails, an assumption that is not linear does too."""

    def absurd(inner: Search, _: Term) -> Theorem:
        for formula in s.given:
            form = form_of(gap(formula))
            curved = inner_atoms(formula) or form.denominator or any(len(monomial) > 1 for monomial in form.numerator)
            if curved and formula.free & goal.free and (found := attempt(denying, s, formula, (opposite(goal),), 1)):
                return found
        raise Stuck(goal)

    s = s.entering(CONTRAPOSITION, goal)
    return s.split(goal, goal, 0, lambda inner, _: inner.facts[goal], absurd)
