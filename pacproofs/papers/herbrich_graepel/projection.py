"""Footnote 7: m examples and a classifier need only m + 1 dimensions."""

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel import rules
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import And, Eq, Exists, ForAll, Iff, Implies, Indicator, Min, Not, Or, sqrt
from pacproofs.kernel.terms import Definition, Term, bind
from pacproofs.library.models import MODEL, ZONAL_MODEL
from pacproofs.library.probability import all_in_unit, by_closure, equal_indicators, indicator_is, same_event
from pacproofs.library.sphere import (
    ON_THE_CIRCLE,
    SAME_DIRECTION,
    H,
    V,
    measurable_on_sphere,
    on_sphere,
    over_sphere,
    point,
    projection,
    spherical_coordinates,
    v,
)
from pacproofs.library.vectors import (
    EAST,
    B,
    X,
    a,
    basis,
    bilinear,
    coordinates,
    d,
    distance,
    distance_formula,
    dot,
    frame_for,
    i,
    is_unit,
    k,
    length_is_nonnegative,
    m,
    mirror,
    mirror_formula,
    n,
    pair,
    u,
    w,
    x,
)
from pacproofs.papers.herbrich_graepel.admissible import symmetric
from pacproofs.papers.herbrich_graepel.cap import MARGIN, cap, cap_as_share, cap_of_a_line, cap_rim, rim
from pacproofs.papers.herbrich_graepel.version_space import LABELS, Gamma, has_margin, roots, squares, thm8, y
from pacproofs.papers.herbrich_graepel.volume_ratio import BALL_MASS, gamma, thm9
from pacproofs.tactics.context import parts
from pacproofs.tactics.proof import Proof

in_cone = Definition(
    "in_cone",
    (n, w, Gamma, u),
    And(dot(n, w, u) > 0, dot(n, w, u) ** 2 > (1 - Gamma**2) * dot(n, u, u)),
    r"#4 \in K_{#1}\left(#2, #3\right)",
)
CONE_MASS = over_sphere(Indicator(in_cone(n, w, Gamma, V)))


@claim(
    "hg.cone-mass",
    title="The mass of the set Q(w), in every dimension",
    source="Proof of Theorem 6, eq. 14",
    topic="margin-bound",
    statement=ForAll([w, n, Gamma], [n >= 1, is_unit(w), *MARGIN], Eq(CONE_MASS, cap(n, Gamma))),
    samples={w: [EAST], n: [1, 4], Gamma: [HALF]},
    model=ZONAL_MODEL,
)
def cone_mass(proof: Proof) -> None:
    """On the sphere, the cone is the cap of eq. 14, which is a ball: Theorem 9 gives its mass.

    In one dimension it is one of the sphere's two points.
    """
    level, along = sqrt(1 - Gamma**2), dot(n, w, V)
    proof.use(cap_rim, Gamma)
    with proof.show(ForAll([v], [], Iff(in_cone(n, w, Gamma, V), along > level))) as same:
        same.have(Eq((1 - Gamma**2) * dot(n, V, V), 1 - Gamma**2), same.use(on_sphere, n, v))
        with same.show(Implies(*same.goal.args)) as forwards:
            roots(forwards, along, 1 - Gamma**2)
        with same.show(Implies(*same.goal.args[::-1])) as backwards:
            squares(backwards, along, 1 - Gamma**2)
    line, general = proof.cases(Eq(n, 1), n >= 2)

    with same_event(line, CONE_MASS, over_sphere(Indicator(along > level)), v) as member:
        member.use(same.result, v)
    half = line.use(parts(line.use(spherical_coordinates, w, n, rim(Gamma)))[0])
    line.restate(Eq(over_sphere(Indicator(along > level)), HALF), half, parts(line.use("acos", level))[2])
    line.add(cap_of_a_line(line, n, Gamma))

    named = general.let(gamma, sqrt(2 - 2 * level))
    general.have(gamma > 0, named)
    radius = general.have(Eq(1 - gamma**2 / 2, level), named)
    general.have(gamma <= 2, general.have(gamma**2 <= 4, general.use("sqrt", 1 - Gamma**2)))
    ratio = general.use(thm9, w, n, gamma)
    with same_event(general, CONE_MASS, BALL_MASS, v) as member:
        member.use(on_sphere, n, v)
        member.use(distance_formula, w, V, n)
        member.logic(
            member.goal, member.use(same.result, v), member.have(Iff(along > level, distance(n, w, V) < gamma**2))
        )
    share = general.add(cap_as_share(general, n, Gamma)).formula.args[1]
    ratio = general.restate(Eq(1 / BALL_MASS, share.args[1] / share.args[0]), ratio, radius)
    general.add(rules.certificate(Eq(BALL_MASS, share), [(-BALL_MASS * share, [ratio])], facts=general.values(share)))


def all_right(members: Term) -> Term:
    """Every member of the set classifies every example correctly."""
    return ForAll([v], [], Or(Eq(members(V), 0), ForAll([k], [k >= 1, k <= m], y(k) * dot(n, V, X(k)) > 0)))


def _depends_on_direction(proof: Proof, centre: Term) -> Theorem:
    inside = bind(u, Indicator(in_cone(d, centre, Gamma, u)))
    with proof.show(ForAll([u, x, a], [a > 0, SAME_DIRECTION], Eq(inside(x), inside(u)))) as scaled:
        entries = scaled.have(SAME_DIRECTION)
        products = [scaled.use(bilinear, u, u, x, other, d, a, 0, by=[entries]) for other in (centre, x, u)]
        slack = [dot(d, centre, z) ** 2 - (1 - Gamma**2) * dot(d, z, z) for z in (x, u)]
        scaled.have(Eq(slack[0], a**2 * slack[1]), *products)
        events = [in_cone(d, centre, Gamma, vector) for vector in (x, u)]
        with scaled.show(Implies(*events)) as forwards:
            forwards.have(And(a * dot(d, centre, u) > 0, a**2 * slack[1] > 0))
        with scaled.show(Implies(*events[::-1])) as backwards:
            backwards.have(And(a * dot(d, centre, u) > 0, a**2 * slack[1] > 0))
        equal_indicators(scaled, scaled.have(Iff(*events)))
    return scaled.result


def _rescaled_into_cap(proof: Proof, centre: Term, vector: Term) -> Term:
    """The unit vector `a` times a vector of the cone. It lies in the cap of Theorem 8."""
    along, size = dot(d, centre, vector), dot(d, vector, vector)
    proof.have(
        size >= along**2, length_is_nonnegative(proof, d, (along, centre), (-1, vector)), proof.have(is_unit(centre, d))
    )
    proof.have(size > 0, proof.have(along**2 > 0))
    named, unit = proof.let(a, 1 / sqrt(size)), bind(i, a * vector(i))
    proof.have(a > 0, named)
    products = [proof.use(bilinear, vector, vector, unit, other, d, a, 0) for other in (centre, vector, unit)]
    proof.have(is_unit(unit, d), named, *products)
    proof.have(dot(d, centre, unit) > 0, *products)
    slack = proof.have(a**2 * (along**2 - (1 - Gamma**2) * size) > 0)
    proof.have(1 - Gamma**2 < dot(d, centre, unit) ** 2, slack, named, *products)
    roots(proof, dot(d, centre, unit), 1 - Gamma**2)
    return unit


@claim(
    "hg.footnote7",
    title="The sample needs only m + 1 dimensions",
    source="Footnote 7",
    topic="margin-bound",
    statement=ForAll(
        [w, X, y, n, m, Gamma],
        [n >= 1, m >= 1, LABELS, is_unit(w), *MARGIN, has_margin(n, m, X, y, w, Gamma)],
        Exists(H, And(symmetric(n, w, H), all_right(H), Eq(over_sphere(H(V)), cap(Min(n, m + 1), Gamma)))),
    ),
    samples=ON_THE_CIRCLE
    | {
        w: [EAST],
        X: [bind(k, pair(3, 4))],
        y: [EAST],
        n: [3],
        m: [1],
        Gamma: [HALF],
        H: [bind(u, Indicator(in_cone(2, w, Gamma, u)))],
    },
    model=MODEL,
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The footnote replaces the prior by the uniform measure on the span of the sample. A prior may not depend "
            "on the sample, and $w$ need not lie in that span.",
            "Nothing: the fixed prior serves, with a set that is not a ball, and the one dimension that $w$ adds is "
            "covered by the $+1$ in $d$.",
        )
    ],
)
def footnote7(proof: Proof) -> None:
    """Keep the fixed prior. Project on a subspace of $\\min(n, m+1)$ dimensions that holds $w$ and the sample.

    Take all $v$ whose projection lies in the cone about $w$. That set is symmetric about $w$, it lies in version space,
    and its mass is that of the cap in the smaller dimension.
    """
    named = proof.let(d, Min(n, m + 1))
    proof.have(And(d >= 1, d <= n), proof.have(And(Min(n, m + 1) >= 1, Min(n, m + 1) <= n)))
    frame = proof.obtain(B, proof.use(basis, w, X, n, m))
    _, spans_w, spans_sample = parts(proof.restate(frame_for(d), frame, named))
    centre, shadow, image = (coordinates(n, B, vector) for vector in (w, V, mirror(n, w, V)))
    proof.use(spans_w, w)
    inside = bind(u, Indicator(in_cone(d, centre, Gamma, u)))
    members = bind(u, inside(coordinates(n, B, u)))
    event = members(V).args[0]

    by_closure(proof, measurable_on_sphere(inside(point(d, v)), d))
    proof.use(projection, inside, B, n, d, by=[all_in_unit(proof, inside), _depends_on_direction(proof, centre)])
    proof.use(cone_mass, centre, d, Gamma)
    mass = proof.have(Eq(over_sphere(members(V)), cap(d, Gamma)))
    proof.restate(Eq(over_sphere(members(V)), cap(Min(n, m + 1), Gamma)), mass, named)

    by_closure(proof, measurable_on_sphere(members(V)))
    with proof.show(symmetric(n, w, members).args[1]) as member:
        along = member.use(spans_w, V)
        with member.show(
            ForAll([i], [i >= 1, i <= d], Eq(image(i), 2 * dot(n, V, w) * centre(i) + -1 * shadow(i)))
        ) as entry:
            entry.use(mirror_formula, w, V, B(i), n)
        products = [
            member.use(bilinear, centre, shadow, image, z, d, 2 * dot(n, V, w), -1) for z in (centre, shadow, image)
        ]
        known = *products, along, member.have(is_unit(centre, d))
        same = [
            member.have(Eq(dot(d, p, image), dot(d, q, shadow)), *known) for p, q in ((centre, centre), (image, shadow))
        ]
        equal_indicators(
            member, member.restate(Iff(members(mirror(n, w, V)).args[0], event), member.logic(Iff(event, event)), *same)
        )
        with member.show(member.goal.args[1]) as support:
            _, outside = support.cases(event, Not(event))
            indicator_is(outside, outside.premise)

    with proof.show(all_right(members)) as member:
        within, outside = member.cases(event, Not(event))
        rows = bind(k, coordinates(n, B, X(k)))
        with within.show(
            ForAll([k, u], [k >= 1, k <= m], Eq(dot(n, u, X(k)), dot(d, coordinates(n, B, u), rows(k))))
        ) as kept:
            kept.use(kept.use(spans_sample, k), u)
        with within.show(has_margin(d, m, rows, y, centre, Gamma)) as example:
            margin = example.use(example.have(has_margin(n, m, X, y, w, Gamma)), k)
            example.restate(example.goal, margin, *(example.use(kept.result, k, z) for z in (w, X(k))))
        unit = _rescaled_into_cap(within, centre, shadow)
        right = within.use(thm8, centre, unit, rows, y, d, m, Gamma)
        with within.show(member.goal.args[1]) as example:
            scaled = example.use(bilinear, shadow, shadow, unit, rows(k), d, a, 0)
            example.have(
                a * (y(k) * dot(n, V, X(k))) > 0, example.use(right, k), scaled, example.use(kept.result, k, V)
            )
    proof.exhibit(proof.goal, members)
