from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacproofs.kernel import rules
from pacproofs.kernel.syntax import Eq, variables
from pacproofs.kernel.terms import as_term, make
from pacproofs.notation import to_text
from pacproofs.notation.tidying import tidied

a, b = variables("a b")


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (1 * a + -1 * b + 0 >= 0, "a >= b"),
        (-1 * a + -2 * b + 1 >= 0, "1 >= a + 2*b"),
        (Eq(a, 1 * (a * 1 + 0 * b)), "a == a"),
        (a - b >= 0, "a - b >= 0"),
        (1 * a + 0 > 0, "a > 0"),
    ],
)
def test_a_step_reads_as_a_person_would_write_it(term, text):
    assert to_text(tidied(term)) == text


TERMS = st.recursive(
    st.sampled_from([a, b, *map(as_term, (0, 1, -1, -2, Fraction(-1, 2)))]),
    lambda inner: st.one_of(
        st.builds(lambda op, x, y: make(op, (x, y)), st.sampled_from(["add", "sub", "mul"]), inner, inner),
        st.builds(lambda x: -x, inner),
        st.builds(lambda x: x / 3, inner),
    ),
)


@given(TERMS)
def test_the_kernel_finds_the_tidy_step_the_same(term):
    low, high = tidied(term >= 0).args
    assert rules.certificate(Eq(high - low, term)).hypotheses == set()
