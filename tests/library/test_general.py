"""`check` applies the library's lemmas."""

import pytest

from pacproofs import check
from pacproofs.library import general


@pytest.mark.parametrize("id", general.statements())
def test_each_lemma_is_a_theorem_with_no_hypothesis(id):
    theorem = general.theorem(id)
    assert theorem.formula == general.statements()[id] and not theorem.hypotheses


def test_a_proof_cites_the_lemma_that_it_applies():
    answer = check("log(sum(binomial(n, k)*x^k, k, 0, n)) == n*log(1 + x)", "n >= 1, x > 0", "n", timeout=120)
    assert answer.verdict == "proved" and not answer.theorem.hypotheses
    assert "by fact.binomial-theorem" in [step.reason for step in answer.steps]
