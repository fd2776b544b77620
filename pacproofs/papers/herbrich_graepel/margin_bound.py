"""Theorem 6 with the exact mass of the cap."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import Eq, ForAll, Indicator, Min, Variable
from pacproofs.kernel.terms import REAL, Definition, Term, bind
from pacproofs.library.models import MODEL
from pacproofs.library.probability import (
    all_in_unit,
    by_closure,
    chance,
    draw,
    iid,
    implied_event,
    jointly_measurable,
    measurable,
    measurable_conditions,
    mu,
    omega,
    total,
    z,
)
from pacproofs.library.sphere import H, V, sphere, v
from pacproofs.library.vectors import EAST, dot, i, is_unit, k, m, n, pair, w
from pacproofs.notation.layout import VECTOR
from pacproofs.papers.herbrich_graepel.admissible import lemma5
from pacproofs.papers.herbrich_graepel.cap import MARGIN, cap, cap_bound, cap_rim, height
from pacproofs.papers.herbrich_graepel.gibbs import consistent, delta
from pacproofs.papers.herbrich_graepel.pac_bayes import bayes_risk, eq9, lemma3, thm2
from pacproofs.papers.herbrich_graepel.projection import footnote7
from pacproofs.papers.herbrich_graepel.version_space import Gamma, has_margin
from pacproofs.tactics.context import parts
from pacproofs.tactics.proof import Proof

X, Y = Variable("X", total(REAL, VECTOR)), Variable("Y", total(REAL, REAL))  # an example's features and its label
FEATURES, LABELS = bind(k, X(draw(z, k))), bind(k, Y(draw(z, k)))

risk = Definition(
    "risk", (n, mu, X, Y, w), chance(mu, omega, Y(omega) * dot(n, w, X(omega)) <= 0), r"R^{#1}_{#2, #3, #4}[#5]"
)
sample_margin = Definition(
    "sample_margin",
    (n, m, X, Y, z, w, Gamma),
    has_margin(n, m, FEATURES, LABELS, w, Gamma),
    r"\Gamma^{#1, #2}_{#3, #4, #5}(#6) \ge #7",
)
SIGNS = ForAll([omega], [], Eq(Y(omega) ** 2, 1))
RANDOM_EXAMPLES = [measurable(mu, omega, Y(omega)), ForAll([i], [i >= 1, i <= n], measurable(mu, omega, X(omega)(i)))]
SETTING = [X, Y, mu, n, m, delta], [SIGNS, *RANDOM_EXAMPLES, n >= 1, m >= 1, delta > 0, delta <= 1]
RISK, DIMENSION = risk(n, mu, X, Y, w), Min(n, m + 1)


def likely(bound: Term) -> Term:
    """With probability at least 1 - delta, every classifier of normalised margin Gamma has risk at most `bound`."""
    event = ForAll([w, Gamma], [is_unit(w), *MARGIN, sample_margin(n, m, X, Y, z, w, Gamma)], RISK <= bound)
    return chance(iid(mu, m), z, event) >= 1 - delta


# The classifier errs on the likelier of two examples, and has margin 1 on the other. The witness has just one.
SAMPLES = {
    X: [bind(omega, pair(1 - 2 * omega, 0)), bind(omega, EAST)],
    Y: [bind(omega, 1)],
    mu: [Fraction(19, 20)],
    n: [2],
    m: [20],
    delta: [HALF],
    omega: [0, 1],
    w: [EAST],
    Gamma: [1],
}


@claim(
    "beyond.margin-bound",
    title="Theorem 6 with the exact mass of the cap",
    source="sharper than the paper's Theorem 6",
    topic="beyond",
    statement=ForAll(*SETTING, likely(2 * eq9(cap(DIMENSION, Gamma)))),
    samples=SAMPLES,
    witness=measurable_conditions,
    model=MODEL,
)
def margin_bound(proof: Proof) -> None:
    """Under the uniform prior, a classifier with a margin is the centre of a consistent set whose mass is a cap's.

    It errs only where that set's vote does, so by Lemma 3 its risk is at most twice the set's Gibbs risk, which
    Theorem 2 bounds. $X$ and $Y$ are an example's features and label, and a score of 0 counts as an error.
    """
    prior, loss = sphere(n), bind(v, bind(omega, Indicator(Y(omega) * dot(n, V, X(omega)) <= 0)))
    members, mass = bind(v, H(V)), cap(DIMENSION, Gamma)
    by_closure(proof, jointly_measurable((prior, mu), (v, omega), loss(v, omega)))
    mcallester = proof.use(thm2, loss, mu, prior, m, delta)
    with (
        implied_event(proof, mcallester.formula.args[1], proof.goal.args[1], z) as event,
        event.show(event.goal) as each,
    ):
        with each.show(ForAll([k], [k >= 1, k <= m], Eq(LABELS(k) ** 2, 1))) as label:
            label.use(label.have(SIGNS), draw(z, k))
        _, right, size = parts(each.obtain(H, each.use(footnote7, w, FEATURES, LABELS, n, m, Gamma)))
        each.use(cap_rim, Gamma)
        each.use(cap_bound, DIMENSION, Gamma)
        each.have(mass > 0, each.have(height(Gamma) ** (DIMENSION - 1) > 0))
        each.add(all_in_unit(each, members))
        with each.show(consistent(m, z, loss, members).args[1]) as member:
            _, inside = member.cases(*member.use(right, v).formula.args)
            with inside.show(member.goal.args[1]) as example:
                example.use(inside.premise, k)
        gibbs = each.use(event.premise, members)
        each.restate(gibbs.formula.args[0] <= eq9(mass), gibbs, size)
        each.use(lemma3, loss, members, mu, prior)
        with implied_event(each, RISK, bayes_risk(mu, prior, loss, members), omega) as example:
            any_set = parts(example.instance(lemma5, w, X(omega), n, Y(omega)))[1]
            example.use(parts(example.record(f"By {lemma5.id}", example.instance(any_set, H)))[1])
