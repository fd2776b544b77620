"""Labelled statements get their labels, and mpmath agrees."""

import pytest

from pacproofs import check
from pacproofs.decide.reading import read
from pacproofs.kernel.syntax import And
from tests.decide.support import cases, holds, numeric_counterexample, point_of

OUT_OF_REACH = {"sum(binomial(m, i), i, 0, d) <= (e*m/d)^d", "sum(1/k^2, k, 1, oo) == pi^2/6"}
HIDDEN_FROM_MPMATH = {"tan(x)*cos(x) == sin(x)"}  # it rounds pi/2, and so steps over the pole
DECIDED = [case for case in cases("sample") + cases("tuning") if case.statement not in OUT_OF_REACH]


@pytest.mark.parametrize("case", DECIDED, ids=str)
def test_a_statement_gets_its_label(case):
    answer, problem = check(*case[:3], timeout=120), read(*case[:3])
    assert answer.verdict == case.verdict
    assert not answer.theorem.hypotheses
    assert answer.to_json()["steps"] or case.verdict == "undefined"
    if case.verdict == "proved":
        assert answer.theorem.formula == problem.statement
        assert not problem.conditions or holds(And(*problem.conditions), point_of(problem, answer.witness))
    else:
        point = point_of(problem, answer.counterexample)
        assert holds(And(*problem.conditions), point)
        assert case.statement in HIDDEN_FROM_MPMATH or not holds(problem.conclusion, point, digits=40)


@pytest.mark.parametrize("name", ["sample", "tuning", "harder", "held_out"])
def test_mpmath_agrees_with_each_label_of_true(name):
    true = [case for case in cases(name) if case.verdict == "proved"]
    assert [case.statement for case in true if numeric_counterexample(read(*case[:3]), 5)] == []
