"""Theorem 10: the bound on the volume ratio."""

from fractions import Fraction

from pacproofs.claims import Erratum, ErratumKind, claim
from pacproofs.claims.samples import HALF, TINY
from pacproofs.kernel.syntax import And, Eq, ForAll, Integral, cos, log, pi, sin
from pacproofs.papers.herbrich_graepel.bollmann import lemma15
from pacproofs.papers.herbrich_graepel.central_binomials import R, j, remainder, x
from pacproofs.papers.herbrich_graepel.sine_integral import SCALE, S, s_closed_form, theta
from pacproofs.tactics.laws import log_inequality, logarithms
from pacproofs.tactics.proof import Proof, at_most, equals

WHOLE = Integral(sin(theta) ** (2 * j + 1), theta, 0, pi)


@claim(
    "hg.thm10",
    title="The bound on the volume ratio",
    source="Theorem 10, eq. 19",
    topic="volume",
    statement=ForAll(
        [j, x], [j >= 0, x > 0, x <= HALF], log(WHOLE / S(j, x)) <= (2 * j + 1) * log(1 / (2 * x)) + log(2)
    ),
    samples={j: [1, 0, 49], x: [Fraction(1, 5), TINY, HALF - TINY, HALF]},
    errata=[
        Erratum(
            ErratumKind.GAP,
            "The proof appeals to Lemma 15, which needs $j \\ge 1$, while the theorem includes $j = 0$.",
            "Nothing: at $j = 0$ both sides equal $\\ln(1/x)$, and our proof covers that case.",
        ),
        Erratum(
            ErratumKind.READING,
            "In the text that we have, the exponent $2j + 1$ in eq. 19 may be on the logarithm or its argument.",
            "Nothing: the last line of the proof shows that it belongs to the argument.",
        ),
        Erratum(
            ErratumKind.OCR,
            'In the text that we have, the display for $\\ln(S(j,1)/S(j,x))$ ends in a stray exponent and an "= 1".',
            "Nothing: the next display uses the right expression.",
        ),
    ],
)
def thm10(proof: Proof) -> None:
    """By the closed form of $S$, the ratio is $2/R_j(x)$, and Bollmann's inequality says $R_j(x) \\ge (2x)^{2j+1}$.

    That leaves out $j = 0$ and $x = 1/2$, where the two are equal. We read the exponent in eq. 19 as the
    last line of the paper's proof does: it belongs to the logarithm's argument.
    """
    least = (2 * x) ** (2 * j + 1)
    with proof.show(least <= R(j, x)) as bound:
        first, middle, general = bound.cases(Eq(j, 0), Eq(x, HALF), And(j >= 1, x < HALF))
        first.by(first.premise)
        middle.by(middle.premise)
        general.by(general.use(lemma15, j, x))
    proof.have(R(j, x) > 0, proof.have(least > 0))
    straight = proof.have(Eq(S(j, 1).args[2], pi), proof.have(Eq(cos(pi), -1)), proof.use("acos_cos", pi))
    whole = proof.restate(
        Eq(WHOLE, SCALE * R(j, 1)), proof.have(Eq(S(j, 1), SCALE * R(j, 1)), proof.use(s_closed_form, j, 1)), straight
    )
    whole = proof.have(Eq(WHOLE, 2 * SCALE), whole, proof.prove(Eq(R(j, 1), 2), proof.use(remainder, j, x)))
    part = proof.have(Eq(S(j, x), SCALE * R(j, x)), proof.use(s_closed_form, j, x))
    proof.have(S(j, x) > 0, proof.have(SCALE * R(j, x) > 0))
    proof.have(WHOLE > 0, proof.have(SCALE > 0))
    ratio = proof.chain(WHOLE / S(j, x), equals(2 / R(j, x), whole, part), at_most(2 / least))
    proof.by(proof.record("Taking logarithms", log_inequality(proof, ratio.formula)), logarithms)
