"""The language, its refusals, and a fuzz of the parser."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproofs import check
from pacproofs.decide.reading import read
from pacproofs.errors import InputError
from pacproofs.notation import to_latex, to_text
from pacproofs.notation.parser import parse
from tests.decide.support import cases


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2x ≤ x² + 1", "2*x <= x^2 + 1"),
        ("α·β ≥ λ − 1", "alpha*beta >= lambda - 1"),
        ("x**2 = 2(x + 1)(x − 1)", "x^2 == 2*(x + 1)*(x - 1)"),
        ("x^2 + y^2 >= 2xy", "x^2 + y^2 >= 2*x*y"),
        ("p(1 - p) ≠ .25", "p*(1 - p) != 1/4"),
        ("||x| - |y|| <= |x - y|", "abs(abs(x) - abs(y)) <= abs(x - y)"),
        ("√x < ln(x₁) + 1e-3", "sqrt(x) < log(x1) + 0.001"),
        ("e^-x > 2π", "exp(-x) > 2*pi"),
        ("-x^2 < 2^3^2", "-x^2 < 2^(3^2)"),
        ("3! == min(1, 2, x)", "factorial(3) == min(min(1, 2), x)"),
        ("E + I + N + S > gamma*lambda", "E + I + N + S > gamma*lambda"),
        ("0 < x <= 1", "0 < x <= 1"),
        ("sum(1/2^k, k, 0, ∞) = 2", "sum(1/2^k, k, 0, oo) == 2"),
    ],
)
def test_pasted_text_is_read_as_meant(typed, plain):
    assert to_text(read(typed).conclusion) == plain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x + * 2 > 0", "column 5: expected a number"),
        ("(x + 1 > 0", "column 8: expected '\\)'"),
        ("(x] > 0", "column 3: expected '\\)'"),
        ("x + 1", "column 6: expected a comparison"),
        ("x > 1 $", "column 7: unexpected character"),
        ("1/2x > 0", "column 4: .* denominator"),
        ("e^2x > 0", "column 4: .* exponent"),
        ("gamma(x) > 0", "column 1: there is no function gamma"),
        ("sin x > 0", "column 5: sin needs brackets"),
        ("log(x, 2) > 0", "column 1: log takes one argument"),
        ("x != 1 != 2", "chain"),
        ("x > 0 or x < 1", "column 7"),
        ("__import__('os') > 0", "column 1: unexpected character"),
        ("9^9^9 > 0", "column 1: this number is too large"),
        ("exp(exp(99)) > 0", "too large"),
        ("factorial(10^9) > 0", "too large"),
        ("1e999999999 > 0", "at most 200 digits"),
        ("9" * 201 + " > 0", "at most 200 digits"),
        ("(" * 50 + "x" + ")" * 50 + " > 0", "nested more than 40"),
        ("x + " * 400 + "x > 0", "at most 600"),
        ("x" * 4001, "the limit is 4000"),
        (" + ".join(f"x{k}" for k in range(13)) + " > 0", "the limit is 12"),
    ],
)
def test_bad_text_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=message):
        check(text)


@pytest.mark.parametrize(
    "arguments",
    [{"where": "x >"}, {"where": 3}, {"integer": "m"}, {"integer": "pi"}, {"timeout": 0}, {"timeout": float("nan")}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        check("x > 0", **arguments)


def test_the_reading_that_is_shown_is_the_statement():
    for case in cases("sample") + cases("tuning") + cases("held_out"):
        statement = read(*case[:3]).statement
        assert parse(to_text(statement)) == statement


WORDS = "x n k 0 1 2 9 .5 1e3 + - * / ^ ** ( ( ) ) [ ] , | ! √ ² ⁻ α π e oo < <= = != "
WORDS += "and not sum( integral( diff( log( min( binomial( factorial("


@settings(max_examples=1200, derandomize=True, deadline=None, database=None)
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join)))
def test_any_text_is_read_or_refused(text):
    for statement in (text, f"{text} < n"):
        with contextlib.suppress(InputError):
            read_as = read(statement, integer="n" if statement != text else "").statement
            assert to_text(read_as) and to_latex(read_as)
