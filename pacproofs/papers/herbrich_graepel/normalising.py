"""Section V-B: when the support vector machine also maximises the normalised margin."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.kernel.syntax import FALSE, And, Eq, ForAll, Implies, Not, variables
from pacproofs.kernel.terms import Definition, Operand, Term, bind, substitute
from pacproofs.library.vectors import EAST, X, direction, dot, is_unit, k, m, n, norm, pair, v, w
from pacproofs.papers.herbrich_graepel.version_space import has_margin, y
from pacproofs.tactics.context import flip, parts
from pacproofs.tactics.enumeration import by_enumeration
from pacproofs.tactics.order import opposite
from pacproofs.tactics.proof import Proof

gamma, r = variables("gamma r")
EXAMPLES = [k >= 1, k <= m]

has_plain_margin = Definition(
    "has_plain_margin",
    (n, m, X, y, w, gamma),
    ForAll([k], EXAMPLES, gamma <= y(k) * dot(n, w, X(k))),
    r"\gamma^{#1, #2}_{#3, #4}(#5) \ge #6",
)


def _maximises(name: str, margin: Definition, symbol: str) -> Definition:
    reached = ForAll([v, gamma], [is_unit(v), margin(n, m, X, y, v, gamma)], margin(n, m, X, y, w, gamma))
    return Definition(
        name, (n, m, X, y, w), And(is_unit(w), reached), rf"#5 \text{{ maximises }} {symbol}^{{#1, #2}}_{{#3, #4}}"
    )


is_svm = _maximises("is_svm", has_plain_margin, r"\gamma")
is_best = _maximises("is_best", has_margin, r"\Gamma")
RIVALS = {v: [EAST, direction(Fraction(3, 7)), direction(Fraction(1, 3))], gamma: [1, Fraction(2, 3), Fraction(12, 5)]}


def _no_rival_beats(proof: Proof, maximal: Term, best: tuple[Operand, Operand], margin: Operand) -> None:
    """For two examples in the plane: a unit vector's inner product with the `best` one is at most 1."""
    with proof.show(maximal.args[1]) as rival:
        unit, reached = parts(rival.premise)
        circle = rival.have(Eq(v(1) ** 2 + v(2) ** 2, 1), flip(unit))
        squares = [rival.use("square", v(index) - entry) for index, entry in enumerate(best, 1)]
        bound = rival.have(best[0] * v(1) + best[1] * v(2) <= 1, circle, *squares)
        rival.have(gamma <= margin, bound, rival.use(reached, 1), rival.use(reached, 2))
        rival.add(by_enumeration(rival, rival.goal, []) or rival.prove(rival.goal))


ON_A_LINE: dict[Term, Operand] = {X: bind(k, pair(4 - 3 * k, 0)), y: pair(1, -1), w: EAST, n: 2, m: 2}


@claim(
    "hg.svm-optimal",
    title="On each sample, the SVM maximises Γ only if all lengths are equal",
    source="Abstract, Figure 1 and Section V-B",
    topic="geometry",
    statement=ForAll(
        [X, y, w, n, m, k], [*EXAMPLES, is_svm(n, m, X, y, w), is_best(n, m, X, y, w)], Eq(norm(n, X(k)), norm(n, X(1)))
    ),
    counterexample=ON_A_LINE | {k: 2},
    samples=RIVALS,
    repair="hg.svm-optimal-repaired",
    errata=[
        Erratum(
            ErratumKind.READING,
            'The authors say that the SVM maximises the normalised margin "only if" the lengths are equal. They speak '
            "of the algorithm, and are right, by `hg.svm-differs`. Read as a claim about each single sample, it fails.",
            "Nothing: equal lengths suffice, and without them the two classifiers can differ.",
        )
    ],
)
def svm_optimal(proof: Proof) -> None:
    """Label $(1, 0)$ with $+1$ and $(-2, 0)$ with $-1$. The lengths differ, yet $w = (1, 0)$ maximises both margins."""
    for maximal in (is_svm, is_best):
        _no_rival_beats(proof, substitute(maximal(n, m, X, y, w), ON_A_LINE), (1, 0), 1)


@claim(
    "hg.svm-optimal-repaired",
    title="With equal lengths, the SVM maximises Γ",
    source="Section V-B, made exact",
    topic="geometry",
    statement=ForAll(
        [X, y, w, n, m, r],
        [r > 0, ForAll([k], EXAMPLES, Eq(norm(n, X(k)), r)), is_svm(n, m, X, y, w)],
        is_best(n, m, X, y, w),
    ),
    samples=RIVALS | {X: [bind(k, pair(3 - 2 * k, 0))], y: [pair(1, -1)], w: [EAST], n: [2], m: [2], r: [1]},
    witness=lambda proof: _no_rival_beats(proof, proof.goal.args[0].args[2], (1, 0), 1),
)
def svm_optimal_repaired(proof: Proof) -> None:
    """If every length is $r$, each classifier's normalised margin is its plain margin over $r$."""
    _, lengths, svm = parts(proof.premise)
    with proof.show(proof.goal.args[1]) as rival:
        with rival.show(has_plain_margin(n, m, X, y, v, gamma * r)) as example:
            example.by(example.use(parts(rival.premise)[1], k), example.use(lengths, k))
        reached = rival.use(parts(svm)[1], v, gamma * r)
        with rival.show(rival.goal) as example:
            length = example.use(lengths, k)
            scaled = example.have(gamma <= y(k) * dot(n, w, X(k)) / r, example.use(reached, k))
            example.restate(example.goal, scaled, length)


UNEVEN = 2, 2, bind(k, pair(6 - 3 * k, 4 * k - 4)), pair(1, 1), pair(Fraction(4, 5), Fraction(3, 5))


@claim(
    "hg.svm-differs",
    title="With unequal lengths, the SVM need not maximise Γ",
    source="Section V-B, in the reading that holds",
    topic="geometry",
    statement=And(is_svm(*UNEVEN), Not(is_best(*UNEVEN))),
    samples=RIVALS,
)
def svm_differs(proof: Proof) -> None:
    """Label $(3, 0)$ and $(0, 4)$ with $+1$. The SVM is $(4/5, 3/5)$, with $\\Gamma = 3/5$.

    The classifier $(20/29, 21/29)$ has $\\Gamma = 20/29$, which is larger.
    """
    _no_rival_beats(proof, is_svm(*UNEVEN), (Fraction(4, 5), Fraction(3, 5)), Fraction(12, 5))
    with proof.show(Implies(is_best(*UNEVEN), FALSE)) as best:
        second = best.use(best.use(parts(best.premise)[1], direction(Fraction(3, 7)), Fraction(2, 3)), 2)
        best.have(opposite(second.formula))
    proof.logic(proof.goal.args[1], best.result)
