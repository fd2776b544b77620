"""Changes of variable."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from math import comb, lcm

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Eq, Variable, exp, log
from pacproofs.kernel.terms import INT, REAL, Term, make, substitute
from pacproofs.notation import to_text
from pacproofs.tactics.search.estimates import gap
from pacproofs.tactics.search.forms import (
    LARGEST_SMALL_POWER,
    ZERO,
    constant_of,
    form_of,
    inner_atoms,
    name_of,
    parts_of,
    replace,
    root_in,
    tidy,
    variables_of,
)
from pacproofs.tactics.search.sampling import edges
from pacproofs.tactics.search.state import Search, attempt

LARGEST_ROOT = 12
LARGEST_EXPANSION = 3000


def _facts_on(s: Search, x: Term) -> list[Theorem]:
    """The assumptions about a variable, with m < n between integers as m + 1 <= n."""
    facts = [s.facts[formula] for formula in s.given if x in formula.free]
    whole = [t.formula.op == "lt" and all(side.sort == INT for side in t.formula.args) for t in facts]
    return [s.instance("integer_gap", *t.formula.args) if w else t for t, w in zip(facts, whole, strict=True)]


def _range_of(s: Search, term: Term) -> Iterator[Theorem]:
    for candidates in ((term > 1, term >= 1, term > 0, term >= 0), (term < 0, term <= 0, term < 1, term <= 1)):
        if found := next(filter(None, map(s.holds, candidates)), None):
            yield found


def changed(s: Search, goal: Term, x: Term, value: Term, new: dict[Term, Term], reason: str, cost: int) -> Theorem:
    """Write `value` for x. It may have new variables; `new` maps the terms that they stand for to them."""

    def moved(formula: Term) -> Term:
        formula = replace(formula, new)
        return substitute(formula, {x: value}) if x in formula.free else formula

    def back(formula: Term) -> Term:
        return substitute(formula, {y: term for term, y in new.items()})

    target = moved(goal)
    facts = [*(fact for term in new for fact in _range_of(s, term)), *_facts_on(s, x)]
    premises = {premise: fact for fact in facts if (premise := attempt(moved, fact.formula)) is not None}
    premises = {p: fact for p, fact in premises.items() if form_of(gap(p)).top or p.op in ("lt", "ne")}
    same = s.spending(s.depth - 1).solve(Eq(x, back(value)))
    general = s.general([x, *new.values()], list(premises), lambda inner: inner.solve(target, cost))
    known = [rules.restate(back(premise), fact, same) for premise, fact in premises.items()]
    return s.because(reason, rules.restate(goal, s.instance(general, x, *new, by=known), same))


def _large_powers(goal: Term) -> list[Term]:
    powers = (part for part in parts_of(goal) if part.op == "pow" and part.free and part.args[1].op == "number")
    return [
        p for p in powers if LARGEST_SMALL_POWER < abs(p.args[1].data) and p.args[0].op in ("add", "sub", "mul", "div")
    ]


@lru_cache(maxsize=1 << 10)
def expanded_size(goal: Term) -> int:
    """About how many terms the goal's large powers would have."""
    return sum(comb(abs(p.args[1].data) + len(p.free), len(p.free)) for p in _large_powers(goal))


def by_naming_bases(s: Search, goal: Term) -> Theorem:
    """With a variable for the base of each large power, of which only its size and order are kept."""
    bases = list(dict.fromkeys(power.args[0] for power in _large_powers(goal)))
    names = {base: s.fresh(f"b{place + 1}", REAL, goal) for place, base in enumerate(bases)}
    plain, facts = replace(goal, names), [fact for base in bases for fact in _range_of(s, base)]
    for a, b in permutations([*bases, *(x for x in variables_of(plain) if x not in names.values())], 2):
        facts += filter(None, [s.holds(a < b) or s.holds(a <= b)] if a in names or b in names else [])
    premises = [replace(fact.formula, names) for fact in facts]
    general = s.general(list(names.values()), premises, lambda inner: inner.solve(plain))
    return s.because("with a variable for each base of a large power", s.instance(general, *bases, by=facts))


def pinned(s: Search, goal: Term) -> tuple[Term, Term] | None:
    """A variable of the goal that the assumptions leave just one value, and that value."""
    for x in variables_of(goal):
        for value in edges(s.given, x):
            fits = x.sort == REAL or value.sort == INT
            if fits and not s.signs(x - value) and s.points() and s.holds(Eq(x, value)):
                return x, value
    return None


def by_elimination(s: Search, goal: Term) -> Theorem | None:
    found = pinned(s, goal)
    return found and changed(s, goal, *found, {}, f"since {to_text(Eq(*found))}", 0)


def by_real_variable(s: Search, goal: Term) -> Theorem | None:
    """What holds for all reals holds for integers."""
    for n in variables_of(goal):
        x = Variable(name_of(n))
        if n.sort == INT and (moved := attempt(replace, goal, {n: x})) is not None and n not in moved.free:
            return changed(s, goal, n, x, {n: x}, f"even for real {name_of(n)}", 0)
    return None


def _inner_terms(s: Search, goal: Term, y: Term) -> Iterator[tuple[Term, Term, Term]]:
    """A term to call y, and an equation in y and the old variables."""
    atoms = [atom for atom in inner_atoms(goal) if atom.free]
    for atom in atoms:
        inside = atom.args[0]
        if atom.op == "sqrt":
            yield atom, inside, y**2
        if atom.op == "rpow" and constant_of(atom.args[1]) is not None:
            exponents = [constant_of(a.args[1]) or Fraction(1) for a in atoms if a.op == "rpow" and a.args[0] == inside]
            order = lcm(*(exponent.denominator for exponent in exponents))
            if 1 < order <= LARGEST_ROOT:
                yield inside ** Fraction(1, order), inside, y**order
    for atom in atoms:
        inside = atom.args[0]
        if atom.op in ("log", "exp", "sin", "cos", "atan") and len(inside.free) > 1:
            yield inside, inside, y
        if atom.op in ("exp", "log") and len(inside.free) > 1 or atom.op == "exp" and len(atoms) > 1:
            yield atom, inside, log(y) if atom.op == "exp" else exp(y)
    for formula in s.given:
        if formula.op in ("le", "lt") and len(formula.free & goal.free) > 1 and not atoms:
            yield tidy(gap(formula)), gap(formula), y
    (x, *others) = variables_of(goal) or [ZERO]
    if atoms and not others and x.free and s.plausible(x >= Fraction(1, 64)) and not s.plausible(x <= 4):
        yield 1 / x, 1 / x, y


def by_new_variable(s: Search, goal: Term) -> Theorem | None:
    taken = set(map(name_of, variables_of(goal, *s.given)))
    y, tried = s.fresh(next((name for name in "uvwz" if name not in taken), "u"), REAL, goal), set()
    for term, inside, image in _inner_terms(s, goal, y):
        for x in variables_of(inside) if term not in tried else ():
            value = root_in(inside - image, x) if x.sort == REAL else None
            reason = f"with {to_text(make('eq', (y, term)))}"
            if value is not None and (found := attempt(changed, s, goal, x, value, {term: y}, reason, 1)):
                return found
        tried.add(term)
    return None
