"""The logarithm grows more slowly than its argument."""

from fractions import Fraction

from pacproofs.claims import claim
from pacproofs.kernel.syntax import And, Eq, Exists, ForAll, Implies, Limit, Not, log, sqrt, variables
from pacproofs.kernel.terms import INT, bind
from pacproofs.tactics.limits import limit
from pacproofs.tactics.order import excluded_middle
from pacproofs.tactics.proof import Proof

m, n = variables("m n", INT)
a, b, c, h = variables("a b c h")
SEQUENCE = a + (b * log(m) + c) / m


@claim(
    "fact.log-limit",
    title="A logarithm is negligible beside its argument",
    source="textbook",
    topic="textbook",
    statement=ForAll(
        [a, b, c], [], And(Eq(Limit(SEQUENCE, m), a), Implies(a < 1, Exists(m, And(m >= 1, SEQUENCE < 1))))
    ),
    samples={a: [Fraction(9, 10), 2], b: [4], c: [-3], m: [10**4]},
)
def log_limit(proof: Proof) -> None:
    """Since $\\ln \\sqrt{m} \\le \\sqrt{m}$, the quotient $\\ln(m)/m$ lies between 0 and $2/\\sqrt{m}$.

    A sequence that stayed at 1 or above could not have a limit below 1.
    """
    ratio, upper = log(m) / m, 2 * sqrt(1 / m)
    with proof.show(ForAll([m], [m >= 1], And(ratio >= 0, ratio <= upper))) as bounds:
        root = sqrt(1 / m)
        square = bounds.have(Eq(1 / (root * root), m))
        bounds.use("log_mul", 1 / root, 1 / root)
        bounds.restate(Eq(log(1 / (root * root)), log(m)), bounds.prove(Eq(log(m), log(m))), square)
        bounds.have(log(1 / root) <= 1 / root, bounds.use("exp_tangent", log(1 / root)))
        bounds.have((2 / root - log(m)) / m >= 0, bounds.have(2 / root - log(m) >= 0))
        bounds.have(Eq(2 / root / m, upper))
    proof.have(Eq(Limit(upper, m), 0), limit(proof, upper, m))
    proof.use("limit_constant", 0)
    proof.use("squeeze", bind(m, 0), bind(m, ratio), bind(m, upper), 1, 0)
    expanded = a + b * ratio + c * (1 / m)
    proof.have(Eq(Limit(expanded, m), a), limit(proof, expanded, m))
    proof.use("squeeze", bind(m, expanded), bind(m, SEQUENCE), bind(m, expanded), 1, a)
    somewhere = proof.goal.args[1].args[1]
    with proof.show(Implies(Not(somewhere), a >= 1)) as never:
        with never.show(ForAll([m], [m >= 1], SEQUENCE >= 1)) as each:
            with each.show(Implies(SEQUENCE < 1, somewhere)) as below:
                below.exhibit(somewhere, m)
            each.logic(each.goal, below.result, never.premise, excluded_middle(each, SEQUENCE < 1))
        never.use("limit_constant", 1)
        never.use("limit_monotone", bind(m, 1), bind(m, SEQUENCE), 1, 1, a)
    proof.logic(proof.goal.args[1], never.result, proof.prove(Implies(a < 1, Not(a >= 1))))
