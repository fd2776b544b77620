import subprocess
import sys

import pytest

from pacproofs.notation.parser import parse
from pacproofs.tactics.context import Stuck
from pacproofs.tactics.proof import Proof


@pytest.mark.parametrize(
    "text",
    [
        "for all real x, y with x < y: x < (x + y)/2",
        "for all integer m, n with m < n: m + 1 <= n",
        "for all real x with x != 0: x/x == 1",
        "for all real x, y with x != 0 and y != 0: x*y != 0",
        "for all real x with 0 < x < 1: x^3 < x",
        "for all real x with x >= 0: sqrt(x)^2 == x",
        "for all real x, integer n with n >= 1: x^n == x*x^(n - 1)",
        "for all real x, integer n with x > 0: (4*x)^(n - 2) == 2^(2*n)*x^n/(16*x^2)",
        "for all integer n with n >= 0: sum(k^2, k, 1, n + 1) == sum(k^2, k, 1, n) + (n + 1)^2",
        "for all real x with x > 0: diff(x*log(x), x) == log(x) + 1",
        "for all real x, y with x >= 1 and y >= 2: min(x, y) >= 1",
        "pi > 3 and (for all integer k with 1 <= k <= 4: 2^k <= factorial(k) + 2)",
        "e^pi > pi^e",
    ],
)
def test_a_routine_step_is_proved(text):
    statement = parse(text)
    theorem = Proof(statement).conclude()
    assert theorem.formula == statement and not theorem.hypotheses


@pytest.mark.parametrize(
    "text",
    [
        "for all real x: x/x == 1",
        "for all real x: sqrt(x)^2 == x",
        "for all real x, integer n with n >= 0: x^n == x*x^(n - 1)",
        "for all real x, y with x < y: x + 1 <= y",
        "for all integer n: sum(k, k, 1, n + 1) == sum(k, k, 1, n) + n + 1",
        "for all integer n with n >= 0: sum((-1)^k*binomial(n, k), k, 0, n) == 0",
    ],
)
def test_a_step_that_holds_only_generically_is_not(text):
    with pytest.raises(Stuck):
        Proof(parse(text)).conclude()


@pytest.mark.parametrize(
    "text",
    [
        "for all real x with x > -1: log(1 + x) >= x/(1 + x)",
        "for all integer n with n >= 1: sum(k^3, k, 1, n) == (n*(n + 1)/2)^2",
        "for all real x with x > 0: (for all real y with y > x: log(y)*x <= log(x)*x + y - x)",
        "limit((2*n + 1)/(n + 3) + 1/factorial(n), n) == 2",
    ],
)
def test_a_step_can_call_on_the_deep_searches(text):
    proof = Proof(parse(text))
    assert proof.have(proof.goal).formula == proof.goal
    assert not proof.conclude().hypotheses


def test_the_deep_searches_are_loaded_only_for_a_step_that_needs_them():
    script = (
        "import sys, pacproofs; assert pacproofs.verify('hg.lemma12').ok; "
        "assert 'pacproofs.tactics.search.solver' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
