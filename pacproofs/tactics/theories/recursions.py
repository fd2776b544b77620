"""Induction along a recursion. A bound may have to be strengthened by a potential, which is dropped at the end."""

from collections.abc import Iterator, Sequence

from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Implies, Variable
from pacproofs.kernel.terms import INT, Term, as_term, bind, make, substitute
from pacproofs.numeric.float_eval import gap
from pacproofs.tactics.search.registry import DECIDE, rule
from pacproofs.tactics.search.state import Search, all_of, attempt
from pacproofs.tactics.theories.normal_form import conjuncts_of, converted, general_facts, instance_of
from pacproofs.tactics.theories.operators import ONE
from pacproofs.terms.forms import (
    ZERO,
    atoms_of,
    constant_of,
    linear_in,
    parts_of,
    replace,
    ring_normalize,
    variables_of,
)
from pacproofs.terms.theories import vectors
from pacproofs.terms.theories.recursions import Recursion, reaches_back, recursion_in, subscripts_of
from pacproofs.terms.traversal import subterms

RECURSION = "recursion"
MOST_POTENTIALS = 3


def _spans_steps(s: Search, goal: Term) -> bool:
    return not s.inside(RECURSION) and reaches_back(goal, list(s.facts))


def _sums_to(n: Term, term: Term) -> list[Term]:
    sums = (part for part in parts_of(term) if part.op in ("sum", "product"))
    return [x for x in sums if n in x.args[2].free and n not in x.args[0].free | x.args[1].free]


def _with_steps(s: Search, term: Term) -> Search:
    """With the step of each recursion that leads to the latest of its terms in sight."""
    s = s.scope()
    for fact in general_facts(s):
        if recursion := recursion_in(fact.formula):
            own = [x for x in subscripts_of(recursion.family, term) if x.free and not x.loose]
            for x in (x for x in own if not any((constant_of(other - x) or 0) > 0 for other in own)):
                step = attempt(instance_of, s, fact, [ring_normalize(recursion.step_to(x))])
                s = s.scope(*conjuncts_of(s, step)) if step else s
    return s


def _step(s: Search, hypothesis: Theorem, following: Term, n: Term) -> Theorem:
    """The sums lose their last terms, so that they cancel against those of the hypothesis."""
    laws = []
    for atom in _sums_to(n, following):
        (function, first, last), law = atom.args, s.instance(f"{atom.op}_last", *atom.args)
        shorter = make(atom.op, (function, first, ring_normalize(last - 1)))
        value = make(law.formula.args[1].op, (shorter, function.at(ring_normalize(last))))
        laws.append(s.keep(rules.restate(make("eq", (atom, value)), law)))
    goal = replace(following, {law.formula.args[0]: law.formula.args[1] for law in laws})
    s, rest = _with_steps(s, goal), ring_normalize(gap(goal) - gap(hypothesis.formula))
    is_additive = not _sums_to(n, rest) and not any(x.op == "pow" and n in x.args[1].free for x in parts_of(rest))
    if is_additive and (growth := attempt(s.solve, make(goal.op, (ZERO, rest)))):
        return rules.restate(following, s.conclude(goal, growth, hypothesis), *laws)
    return rules.restate(following, s.scope(hypothesis).solve(goal), *laws)


def _up_to(s: Search, goal: Term, last: Term, start: Term) -> Theorem:
    """The goal is about `last`. It is proved for each n from `start` to that."""
    n = s.fresh("n", INT, goal)
    claim = Implies(n <= last, substitute(goal, {last: n}))
    base = rules.discharge(start <= last, s.solve(substitute(goal, {last: start})))
    inner = s.supposing(start <= n, claim, n + 1 <= last)
    hypothesis = inner.keep(rules.modus_ponens(inner.facts[claim], inner.prove(n <= last)))
    step = _step(inner, hypothesis, substitute(goal, {last: n + 1}), n)
    for assumption in (n + 1 <= last, claim, start <= n):
        step = rules.discharge(assumption, step)
    every = rules.induction(n, start, claim, base, rules.generalize(n, step))
    return s.because("by induction", s.keep(s.instance(s.instance(every, last))))


def _starts(s: Search, goal: Term, n: Term, recursion: Recursion) -> list[Term]:
    """Where the sums are empty, or the sequence is at its first term."""
    ends = [x.args[2] - x.args[1] + 1 for x in _sums_to(n, goal)]
    ends += [x - recursion.first for x in subscripts_of(recursion.family, goal) if not x.loose]
    found = (as_term(int(value)) for end in ends if (value := constant_of(n - end)) is not None)
    return list(dict.fromkeys(found))[:2]


def _distances(s: Search, goal: Term, recursion: Recursion, place: Term) -> Iterator[Term]:
    """Squared distances from a fixed vector, scaled so that the step's inner product has the weight 1."""
    x, body = recursion.family, recursion.body
    if not body.label or body.label[0] is not vectors.equal:
        return
    size, t = body.label[1][0], s.fresh("t", INT, goal)
    change = vectors.norm_squared(size, x(t + 1)) - vectors.norm_squared(size, x(t))
    change = converted(_with_steps(s.supposing(t >= recursion.first, t <= place - 1), change), change)[0]
    weights = (
        linear[1] for atom in atoms_of(change).values() if x in atom.free and (linear := linear_in(change, atom))
    )
    sizes = (size for weight in weights for size in (weight, -weight) if s.try_fast(size > 0))
    if (scale := next(sizes, None)) is not None:
        fixed = [u for u in variables_of(goal) if u.sort == vectors.VECTOR and u in subterms(goal)]
        for point in (*(vectors.minus(x(place), u) for u in fixed), x(place)):
            yield vectors.norm_squared(size, point) / scale


def _potentials(s: Search, goal: Term, n: Term, start: Term, recursion: Recursion) -> Iterator[Term]:
    """What the bound has to spare at the start, taken at the end; or a distance."""
    sums, x = _sums_to(n, goal), recursion.family
    place = ring_normalize(n - start + recursion.first)
    spare = substitute(replace(gap(goal), dict.fromkeys(sums, ZERO)), {n: start})
    if sums and x in spare.free and all(at == as_term(recursion.first) for at in subscripts_of(x, spare)):
        yield substitute(spare, {x: bind(Variable("t", INT), x(place))})
    yield from _distances(s, goal, recursion, place) if sums else ()


def _strengthened(s: Search, goal: Term, n: Term, start: Term, potential: Term) -> Theorem:
    sign = s.solve(potential >= 0)
    return s.conclude(goal, _up_to(s, potential <= gap(goal), n, start), sign)


def _without_averages(s: Search, goal: Term, n: Term) -> tuple[Term, Sequence[Theorem]]:
    """A bound on an average is one on the sum."""
    weights = (linear[1] for atom in _sums_to(n, goal) if (linear := linear_in(gap(goal), atom)))
    if goal.op == "le" and any(n in weight.free for weight in weights) and (sign := s.try_fast(ONE / n > 0)):
        return ring_normalize(n * gap(goal)) >= 0, [sign]
    return goal, []


@rule(DECIDE, 201, ("eq", "le"), guard=_spans_steps, share=1, family="induction")
def by_recursion(s: Search, goal: Term) -> Theorem | None:
    s, recursions = s.entering(RECURSION, goal), filter(None, map(recursion_in, s.facts))
    recursion = next(each for each in recursions if each.family in goal.free)
    ends = [x.args[2] for x in parts_of(goal) if x.op == "sum" and not x.label and recursion.family in x.free]
    for n in (n for n in variables_of(*ends, *subscripts_of(recursion.family, goal)) if n.sort == INT):
        plain, sign = _without_averages(s, goal, n)
        for start in (start for start in _starts(s, plain, n, recursion) if s.try_fast(start <= n)):
            potentials = list(all_of(_potentials(s, plain, n, start, recursion))) if goal.op == "le" else []
            stronger = (attempt(_strengthened, s, plain, n, start, each) for each in potentials[:MOST_POTENTIALS])
            if found := next(filter(None, stronger), None) or attempt(_up_to, s, plain, n, start):
                return s.conclude(goal, (1, [found, *sign]))
    return None
