"""Lemma 5: sets of classifiers whose vote agrees with their centre."""

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.kernel.syntax import And, Eq, ForAll, Iff, Implies, Indicator, Le, Lt, Or, cos, pi, sin, variables
from pacproofs.kernel.terms import Definition, Term, bind
from pacproofs.library.models import MODEL
from pacproofs.library.probability import (
    all_in_unit,
    averaging,
    by_closure,
    equal_indicators,
    fractional,
    indicator_is,
)
from pacproofs.library.sphere import (
    ON_THE_CIRCLE,
    H,
    V,
    measurable_on_sphere,
    on_sphere,
    over_sphere,
    reflection_invariance,
    sphere,
    v,
)
from pacproofs.library.vectors import (
    EAST,
    distance,
    distance_formula,
    dot,
    is_unit,
    mirror,
    mirror_formula,
    n,
    pair,
    u,
    w,
    x,
)
from pacproofs.tactics.context import parts
from pacproofs.tactics.order import opposite
from pacproofs.tactics.proof import Proof

y, gamma = variables("y gamma")

symmetric = Definition(
    "symmetric",
    (n, w, H),
    And(
        fractional(u, H(u)),
        ForAll([v], [], And(Eq(H(mirror(n, w, V)), H(V)), Or(Eq(H(V), 0), dot(n, w, V) > 0))),
        measurable_on_sphere(H(V)),
    ),
    r"#3 \text{ is symmetric about } #2 \text{ in } \mathbb{R}^{#1}",
)


def votes_with_centre(members: Term) -> Term:
    """If w errs on (x, y), so does at least half of the set, whether or not a score of 0 counts as an error."""
    return And(
        *(
            Implies(
                compare(y * dot(n, w, x), 0),
                over_sphere(members(V)) <= 2 * over_sphere(members(V) * Indicator(compare(y * dot(n, V, x), 0))),
            )
            for compare in (Lt, Le)
        )
    )


ANY_SYMMETRIC_SET = ForAll([H], [symmetric(n, w, H)], votes_with_centre(H))


def _symmetric_set_votes_with_centre(proof: Proof) -> None:
    image = mirror(n, w, V)
    for part, compare in zip(proof.goal.args, (Lt, Le), strict=True):
        with proof.show(part) as errs:
            wrong = bind(u, H(u) * Indicator(compare(y * dot(n, u, x), 0)))
            by_closure(errs, measurable_on_sphere(wrong(V)))
            errs.use(reflection_invariance, wrong, w, n, by=[all_in_unit(errs, wrong)])
            with averaging(errs, sphere(n), v, 0, (1, wrong(V)), (1, wrong(image)), (-1, H(V))) as member:
                same, either = parts(member.use(member.have(symmetric(n, w, H).args[1]), v))
                first, second = compare(y * dot(n, V, x), 0), compare(y * dot(n, image, x), 0)
                _, inside = member.cases(*either.formula.args)
                inside.have(compare(dot(n, w, V) * (y * dot(n, w, x)), 0))
                inside.have(compare(y * dot(n, V, x) + y * dot(n, image, x), 0), inside.use(mirror_formula, w, V, x, n))
                for case, term in zip(inside.cases(first, second), (wrong(V), wrong(image)), strict=True):
                    case.have(Eq(term, H(V)), indicator_is(case, case.premise), same)


BALL = bind(u, Indicator(distance(n, w, u) <= gamma**2))


def _ball_is_symmetric(proof: Proof) -> None:
    image = mirror(n, w, V)
    proof.add(all_in_unit(proof, BALL))
    by_closure(proof, measurable_on_sphere(BALL(V)))
    with proof.show(symmetric(n, w, BALL).args[1]) as member:
        member.use(on_sphere, n, v)
        for vector in (V, image):
            member.use(distance_formula, w, vector, n)
        member.use(mirror_formula, w, V, w, n)
        member.have(Eq(dot(n, V, w) * dot(n, w, w), dot(n, V, w)), member.have(is_unit(w)))
        near = BALL(V).args[0]
        equal_indicators(member, member.have(Iff(BALL(image).args[0], near)))
        with member.show(member.goal.args[1]) as support:
            _, outside = support.cases(near, opposite(near))
            outside.have(Eq(BALL(V), 0))


@claim(
    "hg.lemma5",
    title="A ball is Bayes-admissible, up to ties",
    source="Lemma 5, for a ball within a hemisphere",
    topic="geometry",
    statement=ForAll(
        [w, x, n, y],
        [n >= 1, is_unit(w)],
        And(ForAll([gamma], [gamma**2 < 2], votes_with_centre(BALL)), ANY_SYMMETRIC_SET),
    ),
    samples=ON_THE_CIRCLE
    | {w: [EAST], x: [pair(cos(pi / 3), sin(pi / 3))], n: [2], y: [-1], gamma: [1], H: [bind(u, Indicator(u(1) > 0))]},
    model=MODEL,
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The proof is a sketch, and the lemma limits neither the radius nor $x$. The vote is tied if "
            "$\\langle w, x\\rangle = 0$, or if the ball is the whole sphere.",
            "Nothing. We prove that the label of $w$ has at least half of the votes, for $\\gamma < \\sqrt{2}$, "
            "and count a tie as an error. That is all that Theorem 6 needs.",
        )
    ],
)
def lemma5(proof: Proof) -> None:
    """The scores of $v$ and of its reflection in the line through $w$ add up to a positive multiple of $w$'s.

    So one of the two sides with $w$, and the label that $w$ gives wins at least half of the votes. This holds for a
    ball, and for any set $H$ within 90 degrees of $w$ that the reflection preserves, which footnote 7 needs. If
    $\\langle w, x\\rangle = 0$, both labels have half of the votes.
    """
    with proof.show(ANY_SYMMETRIC_SET) as general:
        _symmetric_set_votes_with_centre(general)
    with proof.show(proof.goal.args[0]) as ball:
        _ball_is_symmetric(ball)
        ball.use(general.result, BALL)
