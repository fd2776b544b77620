"""Section 3.1: the 2^m ways to label a sample, and sums over all of them."""

from collections.abc import Callable
from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import (
    And,
    Eq,
    ForAll,
    Implies,
    Indicator,
    Ne,
    Or,
    Product,
    Sum,
    binomial,
    exp,
    floor,
    variables,
)
from pacproofs.kernel.terms import INT, Definition, Operand, Term, as_term, bind
from pacproofs.library.sums import integer_part, sum_halves, term_by_term
from pacproofs.notation.layout import VECTOR
from pacproofs.tactics.context import parts
from pacproofs.tactics.proof import Proof

i, j, k, l, m, n = variables("i j k l m n", INT)  # noqa: E741
u, y = variables("u y", VECTOR)
a, b, z, sigma = variables("a b z sigma")


def is_sign(value: Term) -> Term:
    return Or(Eq(value, 1), Eq(value, -1))


signs = Definition("signs", (m, y), ForAll([l], [l >= 1, l <= m], is_sign(y(l))), r"#2 \in \{-1, 1\}^{#1}")
# As a product it is evidently an integer, which the end of a sum must be.
count = Definition("N", (m,), Product(2, k, 1, m), "N_{#1}")
# The j-th dichotomy labels the i-th point by the i-th binary digit of j.
h = Definition("h", (j, i), 1 - 2 * (floor(j * 2 ** (1 - i)) - 2 * floor(j * 2**-i)), r"h_{#1}\left(x_{#2}\right)")
miss = Definition("miss", (a, b), 1 - Indicator(Eq(a, b)), r"\left[#1 \ne #2\right]")
errors = Definition("errors", (m, y, j), Sum(miss(h(j, l), y(l)), l, 1, m), r"k_{#3}^{#1,#2}")

# The kernel checks the conditions at the first sample.
LABELS = [bind(l, 1), bind(l, 1 - 2 * Indicator(Eq(l, 2)))]


def over_dichotomies(term: Operand, size: Operand = m) -> Term:
    return Sum(term, j, 0, count(size) - 1)


_FAILURES, _SUCCESSES = Sum(miss(u(l), y(l)), l, 1, m), Sum(Indicator(Eq(u(l), y(l))), l, 1, m)
_BALANCE = Sum(y(l) * u(l), l, 1, m)


@claim(
    "css.balance",
    title="The balance of a hypothesis",
    source="Definition 3.1",
    topic="bayes-margin",
    statement=ForAll(
        [y, u, m],
        [m >= 1, signs(m, y), signs(m, u)],
        And(
            Eq(_SUCCESSES + _FAILURES, m),
            Eq(_BALANCE, _SUCCESSES - _FAILURES),
            Eq(_BALANCE / m, 1 - 2 * (_FAILURES / m)),
        ),
    ),
    samples={y: LABELS[:1], u: LABELS, m: [1, 3]},
    errata=[
        Erratum(
            ErratumKind.MISPRINT,
            "The empirical error of $h_i$ is written $f/m$, for $f_i/m$. The index may have been lost in the OCR.",
            "Nothing.",
        )
    ],
)
def balance(proof: Proof) -> None:
    """Each point is a success or a failure, and adds $1$ or $-1$ to the balance accordingly."""
    counted = And(*(bind(m, part).at(n) for part in proof.goal.args[:2]))
    with proof.induction(n, 0, Implies(n <= m, counted)) as induction:
        step = induction.step
        before = step.instance(induction.hypothesis)
        labels = [step.use(step.facts[signs(m, vector)], n + 1) for vector in (y, u)]
        for outer in step.cases(*labels[0].formula.args):
            for case in outer.cases(*labels[1].formula.args):
                case.by(before, outer.premise, case.premise)
    total, difference = parts(proof.instance(proof.use(induction.theorem, m)))
    proof.add(total)
    proof.add(difference)
    proof.have(proof.goal.args[2], proof.have(Eq(_BALANCE, m - 2 * _FAILURES)))


@claim(
    "css.gaussian-noise",
    title="The evidence as Gaussian noise on the labels",
    source="Section 3",
    topic="bayes-margin",
    statement=ForAll(
        [y, u, m, sigma],
        [m >= 1, sigma > 0, signs(m, y), signs(m, u)],
        Eq(exp(-Sum((y(l) - u(l)) ** 2, l, 1, m) / (2 * (2 / sigma))), exp(-_FAILURES * sigma)),
    ),
    samples={y: LABELS, u: LABELS[:1], m: [3], sigma: [HALF]},
)
def gaussian_noise(proof: Proof) -> None:
    """A wrong label is off by 2. So $e^{-k\\sigma}$ is the likelihood under Gaussian noise of variance $2/\\sigma$."""
    with proof.show(ForAll([l], [l >= 1, l <= m], Eq((y(l) - u(l)) ** 2, 4 * miss(u(l), y(l))))) as each:
        labels = [each.use(each.facts[signs(m, vector)], l) for vector in (y, u)]
        for outer in each.cases(*labels[0].formula.args):
            for case in outer.cases(*labels[1].formula.args):
                case.by(outer.premise, case.premise)
    proof.by(term_by_term(proof, Sum((y(l) - u(l)) ** 2, l, 1, m), 4, _FAILURES, each.result))


@claim(
    "css.dichotomies",
    title="The dichotomies, numbered in binary",
    source="our notation for Section 3.1",
    topic="bayes-margin",
    statement=ForAll([m, j, i], [m >= 0], And(Eq(count(m), 2**m), count(m) >= 1, is_sign(h(j, i)))),
    samples={m: [3, 0], j: [5, 0], i: [1, 2]},
)
def dichotomies(proof: Proof) -> None:
    """Number the dichotomies from 0 to $2^m - 1$. Dichotomy $j$ gives point $i$ the label $-1$ if the $i$-th binary
    digit of $j$ is 1, and the label $1$ if it is 0.
    """
    with proof.induction(m, 0, And(*proof.goal.args[:2])) as induction:
        induction.step.have(Eq(count(m + 1), 2 * count(m)))
    fine, coarse = j * 2 ** (1 - i), j * 2**-i
    proof.have(Eq(fine, 2 * coarse))
    digit = floor(fine) - 2 * floor(coarse)
    proof.have(And(digit > -1, digit < 2))
    with proof.show(is_sign(h(j, i))) as value:
        for case, side in zip(value.cases(digit <= 0, digit > 0), value.goal.args, strict=True):
            case.have(side)


_TWIN = j + count(m)


@claim(
    "css.doubling",
    title="One more point doubles the dichotomies",
    source="our step towards Theorem 3.2",
    topic="bayes-margin",
    statement=ForAll(
        [y, m, j],
        [m >= 0, j >= 0, j < count(m)],
        And(
            ForAll([i], [i >= 1, i <= m], Eq(h(_TWIN, i), h(j, i))),
            Eq(h(j, m + 1), 1),
            Eq(h(_TWIN, m + 1), -1),
            Eq(errors(m + 1, y, j), errors(m, y, j) + miss(1, y(m + 1))),
            Eq(errors(m + 1, y, _TWIN), errors(m, y, j) + miss(-1, y(m + 1))),
        ),
    ),
    samples={y: LABELS[1:], m: [0, 3], j: [0, 5, 7]},
)
def doubling(proof: Proof) -> None:
    """Adding $2^m$ to $j < 2^m$ sets one new binary digit, and leaves the first $m$ as they are."""
    same, first, second, *counts = proof.goal.args
    size = parts(proof.instance(dichotomies, m, j, 1))[0]
    with proof.show(ForAll([k], [k <= m], Eq(floor(_TWIN * 2**-k), floor(j * 2**-k) + count(m - k)))) as shift:
        rest = parts(shift.instance(dichotomies, m - k, j, 1))[0]
        shift.have(Eq(_TWIN * 2**-k, j * 2**-k + count(m - k)), size, rest)
    with proof.show(same) as low:
        low.use(shift.result, i)
        low.use(shift.result, i - 1)
        low.have(Eq(count(m - (i - 1)), 2 * count(m - i)))
    fraction = j * 2**-m
    proof.have(Eq(1 - fraction, (count(m) - j) * 2**-m), size)
    proof.have((count(m) - j) * 2**-m > 0)
    for index, digit in ((j, 0), (_TWIN, 1)):
        proof.have(And(Eq(index * 2**-m, fraction + digit), Eq(index * 2 ** -(m + 1), (fraction + digit) / 2)), size)
        proof.use(integer_part, index * 2**-m, digit)
        proof.use(integer_part, index * 2 ** -(m + 1), 0)
    with proof.show(ForAll([l], [l >= 1, l <= m], Eq(_wrong(_TWIN, l), _wrong(j, l)))) as each:
        each.restate(each.goal, each.prove(Eq(_wrong(j, l), _wrong(j, l))), each.use(low.result, l))
    proof.use("sum_equal", bind(l, _wrong(_TWIN, l)), bind(l, _wrong(j, l)), 1, m)
    for index, label, total in zip((j, _TWIN), (first, second), counts, strict=True):
        last = proof.instance("sum_last", bind(l, _wrong(index, l)), 1, m + 1)
        added = Eq(errors(m + 1, y, index), errors(m, y, index) + total.args[1].args[1])
        proof.restate(added, last, proof.have(label))


def _wrong(index: Term, point: Term) -> Term:
    return miss(h(index, point), y(point))


def one_more_point(
    proof: Proof, term: Callable[[Term, Term], Term], merged: Term, point: Term | None = None
) -> Theorem:
    """The sum of `term` over the dichotomies of n + 1 points is that of `merged` over those of n points.

    `term` takes a dichotomy's number and its errors. It may mention the label of one `point` up to n + 1.
    """
    size, twin = count(n), j + count(n)
    proof.add(proof.instance(dichotomies, n, 0, 1))
    label = proof.use(proof.facts[signs(m, y)], n + 1)
    function = bind(j, term(j, errors(n + 1, y, j)))
    paired = function.at(j) + function.at(twin)
    with proof.show(ForAll([j], [j >= 0, j <= size - 1], Eq(paired, merged))) as each:
        earlier, *equations = parts(each.instance(doubling, y, n, j))
        equations += [] if point is None else [each.instance(earlier, point)]
        known = errors(n, y, j)
        for case, misses in zip(each.cases(*label.formula.args), ((0, 1), (1, 0)), strict=True):
            counts = []
            for equation, missed in zip(equations[2:4], misses, strict=True):
                new, added = equation.formula.args[0], equation.formula.args[1].args[1]
                summed = rules.restate(Eq(new, known + missed), equation, case.prove(Eq(added, missed)))
                counts.append(summed if missed else rules.restate(Eq(new, known), summed))
            simple = term(j, counts[0].formula.args[1]) + term(twin, counts[1].formula.args[1])
            identity = case.have(Eq(simple, merged), case.premise, *equations[:2], *equations[4:])
            case.restate(case.goal, identity, *counts)
    halves = proof.instance(sum_halves, function, size)
    pairs = proof.instance("sum_equal", bind(j, paired), bind(j, merged), 0, size - 1, by=[each.result])
    whole = Eq(over_dichotomies(function.at(j), n + 1), over_dichotomies(merged, n))
    doubled = proof.prove(Eq(count(n + 1), 2 * size))
    return proof.restate(whole, halves, pairs, doubled)


def _no_points(proof: Proof, term: Callable[[Term], Term]) -> Theorem:
    """An empty sample has one dichotomy, with no errors."""
    summand, zero = term(errors(0, y, j)), as_term(0)
    single = proof.prove(Eq(Sum(summand, j, 0, 0), term(errors(0, y, 0))))
    single = rules.restate(Eq(Sum(summand, j, 0, as_term(1) - 1), single.formula.args[1]), single)
    equations = proof.prove(Eq(count(0), 1)), proof.prove(Eq(errors(0, y, 0), 0))
    return proof.restate(Eq(over_dichotomies(summand, 0), term(zero)), single, *equations)


def weight(size: Operand) -> Term:
    return over_dichotomies(z ** errors(size, y, j), size)


def vote(size: Operand) -> Term:
    return over_dichotomies(z ** errors(size, y, j) * y(i) * h(j, i), size)


@claim(
    "css.weights",
    title="The total weight of the dichotomies",
    source="our step towards Theorem 3.2",
    topic="bayes-margin",
    statement=ForAll([y, m, z], [m >= 0, z > 0, signs(m, y)], Eq(weight(m), (1 + z) ** m)),
    samples={y: LABELS, m: [1, 0, 3], z: [Fraction(1, 3)]},
)
def weights(proof: Proof) -> None:
    """Give a dichotomy a factor $z$ for each error. A new point splits each into a right one and a wrong one, which
    multiplies the total by $1 + z$.
    """
    with proof.induction(n, 0, Implies(n <= m, Eq(weight(n), (1 + z) ** n))) as induction:
        base, step, old = induction.base, induction.step, z ** errors(n, y, j)
        _no_points(base, lambda wrong: z**wrong)
        split = one_more_point(step, lambda _, wrong: z**wrong, (1 + z) * old)
        step.by(split, step.use("sum_scale", bind(j, old), 0, count(n) - 1, 1 + z), step.instance(induction.hypothesis))
    proof.add(proof.instance(proof.use(induction.theorem, m)))


@claim(
    "css.equal-margins",
    title="The weighted vote is the same at every point",
    source="the part of the proof of Theorem 3.2 that the paper omits",
    topic="bayes-margin",
    statement=ForAll([y, m, i, z], [i >= 1, i <= m, z > 0, signs(m, y)], Eq(vote(m), (1 - z) * (1 + z) ** (m - 1))),
    samples={y: LABELS, m: [1, 3], i: [1, 2], z: [Fraction(1, 3)]},
)
def equal_margins(proof: Proof) -> None:
    """Add the points one at a time. Point $i$ splits each dichotomy into one that votes for its label and one that
    votes against, which gives a factor $1 - z$. Every other point gives a factor $1 + z$.

    The product does not depend on $i$. This is the symmetry to which the paper appeals.
    """

    def term(index: Term, wrong: Term) -> Term:
        return z**wrong * y(i) * h(index, i)

    old = z ** errors(n, y, j)
    with proof.show(ForAll([n], [n >= 0, n < m], Eq(bind(i, vote(n + 1)).at(n + 1), (1 - z) * (1 + z) ** n))) as own:
        own.add(own.prove(signs(n, y), own.facts[signs(m, y)]))
        split = one_more_point(own, lambda index, wrong: bind(i, term(index, wrong)).at(n + 1), (1 - z) * old)
        own.by(split, own.use("sum_scale", bind(j, old), 0, count(n) - 1, 1 - z), own.use(weights, y, n, z))
    with proof.induction(n, i, Implies(n <= m, Eq(vote(n), (1 - z) * (1 + z) ** (n - 1)))) as induction:
        base, step = induction.base, induction.step
        base.restate(base.goal, base.use(own.result, i - 1))
        before = term(j, errors(n, y, j))
        split = one_more_point(step, term, (1 + z) * before, i)
        scaled = step.use("sum_scale", bind(j, before), 0, count(n) - 1, 1 + z)
        step.by(split, scaled, step.instance(induction.hypothesis))
    proof.add(proof.instance(proof.use(induction.theorem, m)))


def in_shell(wrong: Operand, size: Operand = m) -> Term:
    return Indicator(Eq(errors(size, y, j), wrong))


@claim(
    "css.shells",
    title="The sizes of the error shells",
    source="Section 3.1, before Theorem 3.2",
    topic="bayes-margin",
    statement=ForAll([y, m, k], [m >= 0, signs(m, y)], Eq(over_dichotomies(in_shell(k)), binomial(m, k))),
    samples={y: LABELS, m: [0, 3], k: [0, 2, 4]},
    errata=[
        Erratum(
            ErratumKind.OCR,
            "In the text that we have, the binomial coefficient in the prior of a shell has $m!$ on top, for $m$.",
            "Nothing: the other side of the same equation is right.",
        )
    ],
)
def shells(proof: Proof) -> None:
    """A new point leaves one half of the dichotomies with their errors, and gives the other half one more. That is
    Pascal's rule.

    At $k = 0$ this says that every labelling of the sample occurs exactly once in our list.
    """
    general = ForAll([k], [], Eq(over_dichotomies(in_shell(k, n), n), binomial(n, k)))
    with proof.induction(n, 0, Implies(n <= m, general)) as induction:
        with induction.base.show(induction.base.goal) as base:
            _no_points(base, lambda wrong: Indicator(Eq(wrong, k)))
            negative, rest = base.cases(k < 0, k >= 0)
            zero, positive = rest.cases(k <= 0, k > 0)
            zero.have(Eq(binomial(0, k), Indicator(Eq(0, k))), zero.have(Eq(k, 0)))
            for case in (negative, positive):
                case.have(Eq(Indicator(Eq(0, k)), 0))
                case.use("binomial_outside", 0, k)
        before = induction.step.instance(induction.hypothesis)
        with induction.step.show(induction.step.goal) as step:
            same, fewer = in_shell(k, n), Indicator(Eq(errors(n, y, j) + 1, k))
            one_more_point(step, lambda _, wrong: Indicator(Eq(wrong, k)), same + fewer)
            step.use("sum_add", bind(j, same), bind(j, fewer), 0, count(n) - 1)
            with step.show(ForAll([j], [j >= 0, j <= count(n) - 1], Eq(fewer, in_shell(k - 1, n)))) as moved:
                moved.cases(Eq(errors(n, y, j), k - 1), Ne(errors(n, y, j), k - 1))
            step.use("sum_equal", bind(j, fewer), bind(j, in_shell(k - 1, n)), 0, count(n) - 1)
            step.use(before, k)
            step.use(before, k - 1)
            step.use("pascal", n, k)
    proof.use(proof.instance(proof.use(induction.theorem, m)), k)


@claim(
    "css.errors",
    title="The range of the number of errors",
    source="our step towards Section 3.1",
    topic="bayes-margin",
    statement=ForAll([y, m, j, i], [i >= 1, i <= m], And(_wrong(j, i) <= errors(m, y, j), errors(m, y, j) <= m)),
    samples={y: LABELS[1:], m: [3], j: [0, 5], i: [1, 2]},
)
def error_range(proof: Proof) -> None:
    """Each point adds 0 or 1 to the count."""
    with proof.induction(n, 0, And(errors(n, y, j) >= 0, errors(n, y, j) <= n)) as bounded:
        _last_point(bounded.step, n + 1)
    with proof.induction(n, i, _wrong(j, i) <= errors(n, y, j)) as counted:
        _last_point(counted.base, i)
        counted.base.use(bounded.theorem, i - 1)
        _last_point(counted.step, n + 1)
    proof.use(bounded.theorem, m)
    proof.use(counted.theorem, m)


def _last_point(proof: Proof, size: Term) -> None:
    proof.use("sum_last", bind(l, _wrong(j, l)), 1, size)
    proof.have(And(_wrong(j, size) >= 0, _wrong(j, size) <= 1))
