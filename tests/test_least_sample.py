from fractions import Fraction

import flint
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproofs import least_sample
from pacproofs.least_sample import least_sample_size


def ball(value):
    return flint.arb(flint.fmpq(*Fraction(value).as_integer_ratio()))


def eq6(m, kappa, delta):
    """In Arb, which shares nothing with the kernel or mpmath."""
    log2 = lambda value: value.log() / flint.arb(2).log()  # noqa: E731
    size = flint.arb(m)
    return (
        2
        / size
        * (kappa * log2(8 * flint.arb.const_e() * size / kappa) * log2(32 * size) + log2(2 * size / ball(delta)))
    )


@pytest.mark.parametrize(
    ("inputs", "least"),
    [
        ({}, 34822),
        ({"delta": "0.05"}, 34833),
        ({"epsilon": "0.04"}, 1556795),
        ({"epsilon": "0.04", "delta": "0.05"}, 1557044),
        ({"margin": "0.3", "radius": "0.3"}, 34822),
        ({"margin": "0.999999999999999999999"}, 35414),  # as a float this is 1, and kappa would be 64
        ({"epsilon": "1000"}, 33),
    ],
)
def test_known_sizes(inputs, least):
    found = least_sample_size(**inputs)
    assert (found.m_min, found.result.verdict) == (least, "proved")


@settings(max_examples=25)
@given(
    *(
        st.builds(Fraction, st.integers(1, 999), st.sampled_from(scales))
        for scales in ([1, 10**3, 10**30], [10**3, 10**50], [10**3, 10**9])
    )
)
def test_the_answer_is_the_least(epsilon, delta, margin):
    found = least_sample_size(epsilon, delta, margin)
    assert found.result.verdict == "proved"
    assert (found.domain_start - 1) * margin**2 <= 32 < found.domain_start * margin**2
    with flint.ctx.workprec(1000):
        value = eq6(found.m_min, found.kappa, delta)
        assert ball(found.at_m_min[0]) <= value <= ball(found.at_m_min[1]) and value < ball(epsilon)
        assert found.m_min == found.domain_start or eq6(found.m_min - 1, found.kappa, delta) > ball(epsilon)


@pytest.mark.parametrize("wrong", [34821, 34823])
def test_a_wrong_candidate_is_not_certified(wrong, monkeypatch):
    monkeypatch.setattr(least_sample, "_search", lambda *_: wrong)
    assert least_sample_size().result.verdict == "failed"
