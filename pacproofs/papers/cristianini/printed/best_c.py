"""The rest of Section 3.2: the best C, and the expansion in alpha. Then Section 4."""

from pacproofs.claims.lines import Kind, Move, Passage, conclusion_of, do, line, listed, states
from pacproofs.claims.samples import HALF
from pacproofs.kernel.syntax import And, Eq, Variable, e, log, sqrt
from pacproofs.kernel.terms import as_term, substitute
from pacproofs.papers.cristianini.best_c import C0, LEAST, C, alpha, c0, c0_repaired, g, g_at_c0, m, r
from pacproofs.papers.cristianini.expansion import LINEAR, dg1, g1, taylor
from pacproofs.papers.cristianini.large_samples import RULE, alpha_rule, epsilon, g_ends
from pacproofs.papers.experiments import table1

_BEST, _TILT = "Section 3.2, the best C", "Section 3.2, the expansion in α"
_PRIMED, _ZERO, _ONE = Variable("C'"), as_term(0), as_term(1)
_, _IN_ALPHA, _STATIONARY, _ENVELOPE = conclusion_of(dg1).args
_SLOPE = conclusion_of(taylor).args[0]
# Every term has g at the best C as a factor. What is left is a rational function of r = sqrt(m - 1).
_WITH_R = do.subs(m, r**2 + 1).cancel().subs(r, sqrt(m - 1))
_IN_R = do.per(g(m, 1, C0(m))).expand_mul(deep=False) + _WITH_R

PASSAGES = [
    states(
        _BEST, g_ends, part=0, sympy=[Move(g(m, alpha, C), do.subs(alpha, 1), conclusion_of(g_ends).args[0].args[1])]
    ),
    states(_BEST, c0, note="The paper gives this $C$ as the minimiser."),
    states(
        _BEST,
        c0_repaired,
        part=2,
        sympy=[
            Move(
                log(g(m, 1, C)),
                do.expand_log(force=True).diff(C).solve(C, check=False, simplify=False),
                (m - 2 * sqrt(m - 1)) / (m - 2),
            )
        ],
        note="Not printed: our repair of the line above. SymPy finds where the derivative vanishes; the other root "
        "exceeds 1.",
    ),
    states(
        _BEST,
        g_at_c0,
        part=0,
        sympy=[
            Move(
                g(m, 1, C0(m)) / LEAST,
                do.subs(sqrt(m - 1), r).factor(deep=True).subs(r, sqrt(m - 1)).expand_power_base(force=True).powsimp(),
                _ONE,
            )
        ],
    ),
    Passage(
        _BEST,
        g_at_c0,
        [
            line(
                And(*conclusion_of(g_at_c0).args[1:]),
                [Move(LEAST / m, do.limit(m, "oo"), e)],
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
                [Move(g(m, alpha, C), do.subs(C, _PRIMED / alpha), g1(m, alpha, _PRIMED))],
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
    states(_TILT, dg1, part=3, sympy=[Move(_ENVELOPE.args[0] - _ENVELOPE.args[1], do.doit() + _IN_R, _ZERO)]),
    states(_TILT, dg1, part=1, sympy=do.doit().per(g1(m, 1, C)).expand_mul(deep=False).factor()),
    states(
        _TILT, taylor, part=0, sympy=do.doit() + _IN_R, note='One of the "routine calculations" that the paper omits.'
    ),
    states(
        _TILT,
        taylor,
        part=2,
        sympy=[
            Move(
                log(g(m, alpha, C) / g(m, 1, C)),
                do.expand_log(force=True).series(alpha, 1, 2).removeO().subs(C, C0(m)) + _WITH_R,
                LINEAR - 1,
            )
        ],
        note=r"The paper writes $\approx$, and this bounds its error. SymPy expands $\ln(g(\alpha, C_0)/g(1, C_0))$, "
        "which has the same first-order term.",
    ),
    states(
        _TILT,
        alpha_rule,
        sympy=[Move(LINEAR - epsilon, do.solve(alpha, check=False, simplify=False), RULE)],
        note=r"The printed $\alpha$ does solve the linear equation. But it lies where the expansion no longer holds.",
    ),
    listed("Section 4.1", table1, r"p(C_k \mid z) = \frac{\exp(a_k)}{\sum_{k'} \exp(a_{k'})}", "Equation 3"),
]
