"""A name with a running subscript is a sequence."""

from fractions import Fraction

import pytest

from pacproofs import check


def decided(statement, where=""):
    answer = check(statement, where, "n" * (", n" in statement), timeout=60)
    assert answer.evidence.is_complete()
    return answer


@pytest.mark.parametrize(
    ("statement", "where"),
    [
        ("sum(x_i, i, 1, 2)^2 <= 2*sum(x_i^2, i, 1, 2)", ""),
        ("sum(x[i], i, 1, 3) == x[1] + x_2 + x₃", ""),
        ("sum(x_i^2, i, 1, n) <= sum(x_i, i, 1, n)", "0 <= x_i <= 1"),
        ("sum(log(x_i), i, 1, n) <= sum(x_i, i, 1, n) - n", "n >= 1, x_i > 0, 1 <= i <= n"),
        ("sum(p_i*(a + x_i), i, 1, n) == a + sum(p_i*x_i, i, 1, n)", "sum(p_i, i, 1, n) == 1"),
        ("sum(x_i, i, 1, n + 1) == sum(x_i, i, 1, n) + x_{n + 1}", "n >= 0"),
        ("sum(x_i^2, i, 1, n) + 1 > 0", ""),
    ],
)
def test_true_statements_are_proved(statement, where):
    assert decided(statement, where).verdict == "proved"


def test_a_counterexample_lists_the_entries():
    answer = decided("sum(x_i, i, 1, 2)^2 >= 2*sum(x_i^2, i, 1, 2)")
    a, b = (Fraction(answer.counterexample[name]) for name in ("x_1", "x_2"))
    assert answer.verdict == "refuted" and (a + b) ** 2 < 2 * (a * a + b * b)


def test_a_counterexample_meets_the_conditions_on_every_entry():
    answer = decided("sum(x_i, i, 1, n)^2 <= sum(x_i^2, i, 1, n)", "n >= 1, x_i > 3")
    entries = [Fraction(value) for name, value in answer.counterexample.items() if name != "n"]
    assert len(entries) == int(answer.counterexample["n"]) > 1 and min(entries) > 3


@pytest.mark.parametrize(
    ("statement", "where", "verdict"),
    [
        ("sum(sum(a_ij, i, 1, 2), j, 1, 2) >= 0", "a_ij > -1", "refuted"),
        ("product(1 + x_i, i, 1, n) >= 1 + sum(x_i, i, 1, n)", "n >= 1", "refuted"),
        ("sum(log(x_i), i, 1, n) <= sum(x_i, i, 1, n)", "n >= 1", "undefined"),
    ],
)
def test_false_statements_fail(statement, where, verdict):
    assert decided(statement, where).verdict == verdict


def test_a_condition_holds_only_over_its_range():
    assert check("sum(x_i, i, 0, 2) >= 0", "x_i >= 0, 1 <= i <= 2", timeout=2).verdict != "proved"
