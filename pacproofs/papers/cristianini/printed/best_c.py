"""The rest of Section 3.2: the best C, and the expansion in alpha. Then Section 4."""

from fractions import Fraction

from pacproofs.claims.lines import (
    Kind,
    Passage,
    approximately,
    conclusion_of,
    do,
    line,
    listed,
    solved,
    states,
    to_one,
    to_zero,
)
from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import And, Eq, Variable, e, sqrt
from pacproofs.kernel.terms import substitute
from pacproofs.papers.cristianini.best_c import C0, LEAST, C, alpha, c0, g, g_at_c0, m, r
from pacproofs.papers.cristianini.expansion import LINEAR, dg1, g1, taylor
from pacproofs.papers.cristianini.large_samples import RULE, alpha_rule, epsilon, g_ends
from pacproofs.papers.experiments import table1
from pacproofs.tactics.proof import Proof

_BEST, _TILT = "Section 3.2, the best C", "Section 3.2, the expansion in α"
_PRIMED, _LESS = Variable("C'"), Variable("s")
# Every term has g at the best C as a factor. What is left is a rational function of r = sqrt(m - 1).
_WITH_R = do.subs(m, r**2 + 1).cancel().subs(r, sqrt(m - 1))
_IN_R = do.per(g(m, 1, C0(m))).expand_mul(deep=False) + _WITH_R
_AT_ITS_LEAST = do.subs(sqrt(m - 1), r).factor(deep=True).subs(r, sqrt(m - 1)).expand_power_base(force=True).powsimp()
# The linear term must vanish before m grows. The limit is slow unless the constant term is simplified first.
_AS_ONE_POWER = do.subs(m, _LESS + 1).expand_power_exp().powsimp(force=True).expand().subs(_LESS, m - 1)
_TO_FIRST_ORDER = do.first_order(alpha, 1) + _AT_ITS_LEAST + _AS_ONE_POWER + do.shifted_limit(m)


def _divide_by_the_root(proof: Proof) -> None:
    proof.have(sqrt(m - 1) > 0)
    scaled = Eq((LINEAR - 1) / sqrt(m - 1), (epsilon - 1) / sqrt(m - 1))
    proof.restate(scaled, proof.have(Eq(scaled.args[1], scaled.args[1])), proof.have(Eq(epsilon, LINEAR)))
    proof.have(Eq(alpha - 1, scaled.args[0]))


PASSAGES = [
    states(_BEST, g_ends, part=0, sympy=do.unevaluated().doit()),
    states(_BEST, c0, note="The paper gives this $C$ as the minimiser."),
    states(
        _BEST,
        g_at_c0,
        part=0,
        sympy=lambda stated: to_one(stated, _AT_ITS_LEAST),
    ),
    Passage(
        _BEST,
        g_at_c0,
        [
            approximately(
                And(*conclusion_of(g_at_c0).args[1:]),
                LEAST,
                e * m,
                do.shifted_limit(m),
                by=lambda p: [p.use(g_at_c0, m)],
                note=r"The paper writes $\approx em$.",
            )
        ],
        {m: [10, 2]},
        [m >= 2],
    ),
    Passage(
        _TILT,
        dg1,
        [
            line(
                Eq(g(m, alpha, _PRIMED / alpha), substitute(g1.body, {C: _PRIMED})),
                do.unevaluated().doit(),
                by=lambda p: [p.use(p.have(conclusion_of(dg1, m, _PRIMED).args[0], p.use(dg1, m, _PRIMED)), alpha)],
                note=r"The paper calls this $g_1(\alpha, C')$. We write $\tilde g$, as our subscript is $m$.",
            )
        ],
        {m: [10], alpha: [HALF], _PRIMED: [HALF / 2]},
        [m >= 2, alpha > 0, _PRIMED >= 0, _PRIMED < 1],
    ),
    states(_TILT, dg1, part=2, sympy=do.doit() + _IN_R),
    listed(
        _TILT,
        dg1,
        r"\frac{\partial g(\alpha, C_0)}{\partial \alpha} = \frac{\partial g_1(\alpha, C')}{\partial \alpha} + "
        r"\frac{\partial g_1(\alpha, C')}{\partial C'} \cdots",
        kind=Kind.ILLEGIBLE,
        note="This is the chain rule. The rest of it is destroyed in the text that we have.",
    ),
    states(_TILT, dg1, part=3, sympy=lambda stated: to_zero(stated, do.doit() + _IN_R)),
    states(
        _TILT, dg1, part=1, sympy=lambda stated: to_one(stated, do.doit().expand_mul(deep=False).powsimp().cancel())
    ),
    states(
        _TILT,
        taylor,
        part=2,
        sympy=lambda bound: approximately(bound, g(m, alpha, C0(m)) / (e * m), LINEAR, _TO_FIRST_ORDER),
        note=r"The paper writes $\approx$, and this bounds its error. SymPy takes the quotient of the two sides to "
        r"first order in $\alpha - 1$, and then lets $m$ grow.",
    ),
    Passage(
        _TILT,
        taylor,
        [
            solved(
                Eq(LINEAR, epsilon),
                Eq(alpha, RULE),
                do.solve(alpha, check=False, simplify=False),
                by=_divide_by_the_root,
            )
        ],
        {m: [5], alpha: [Fraction(3, 4)], epsilon: [HALF]},
        [m >= 2, Eq(LINEAR, epsilon)],
    ),
    states(
        _TILT,
        alpha_rule,
        note=r"The paper says that this $\alpha$ gives an error of order $\epsilon$. But it lies where the expansion "
        "no longer holds.",
    ),
    listed("Section 4.1", table1, r"p(C_k \mid z) = \frac{\exp(a_k)}{\sum_{k'} \exp(a_{k'})}", "Equation 3"),
]
