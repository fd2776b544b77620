"""Notation and habits of real documents, in our own words. Each step holds, and its twin with a slip does not."""

import pytest

from tests.documents.support import last_step

UNION = r"\Pr[\exists h \in \mathcal{H}, |\hat L(h) - L(h)| > \epsilon]"
BOUND = r"\sum_{h \in \mathcal{H}} \Pr[|\hat L(h) - L(h)| > \epsilon]"
STEPS = [  # the words, the step, and a part of it with what spoils it
    (r"Let $\epsilon > 0$.", rf"{UNION} \le {BOUND}", r"\le", r"\ge"),
    ("Let $t > 0$.", r"\Pr[\forall h \in H: X_h \le t] = 1 - \Pr[\exists h \in H: X_h > t]", "1 -", "1 +"),
    ("Let $t > 0$.", r"\Pr[\bigcup_{h \in H} A_h] \le \sum_{h \in H} \Pr[A_h]", r"\le", r"\ge"),
    ("", r"\sum_{h \in \mathcal{H}} 2 e^{-n} = 2 |\mathcal{H}| e^{-n}", "= 2", "= 3"),
    ("", r"\sum_{i \ne j} 2 a_i b_j = 2 \sum_{i \ne j} a_i b_j", r"= 2 \sum_{i \ne j}", r"= 2 \sum_{i < j}"),
    ("", r"\sum_{i=1}^n \sum_{j \ne i} a_i b_j = \sum_{i=1}^n a_i \sum_{j \ne i} b_j", r"i} b_j", r"1} b_j"),
    ("", r"\sum_{i: y_i = 1} (a_i + b_i) = \sum_{i: y_i = 1} a_i + \sum_{i: y_i = 1} b_i", "1} b_i", "0} b_i"),
    ("", r"\sum_{(x, y) \in S} (x + y) = \sum_{(x, y) \in S} x + \sum_{(x, y) \in S} y", "S} y", "S} x"),
    ("", r"\sum 2 a_i = 2 \sum a_i", "= 2", "= 3"),
    ("", r"\sum_{i, j} a_i a_j = \left(\sum_i a_i\right)^2", "^2", ""),
    ("", r"\sum_{i=1}^n \sum_{j=1}^m 2 a_{ij} = 2 \sum_{j=1}^m \sum_{i=1}^n a_{ij}", "n a_{ij}", "n a_{ji}"),
    ("", r"\sum_{j=1}^b \sum_{k=1}^{n_j} (y_{jk} - c) = \sum_{j=1}^b (\sum_{k=1}^{n_j} y_{jk} - n_j c)", "n_j c", "c"),
    ("", r"\prod_{i=1}^n a_i \cdot 2 c = c \prod_{i=1}^n a_i \cdot 2", "= c", "= c^2"),
    ("", r"\int 2 x p(x) \, dx = 2 \int x p(x) \, dx", "= 2", "= 3"),
    (
        "",
        r"\frac{\partial}{\partial b_0} \sum_{i=1}^n (y_i - b_0 - b_1)^2 = -2 \sum_{i=1}^n (y_i - b_0 - b_1)",
        "-2",
        "2",
    ),
    ("", r"\frac{\partial}{\partial \sigma^2} \ln \sigma^2 = \frac{1}{\sigma^2}", "{1}", "{2}"),
    ("", r"\left[c x^2\right]_0^1 = c", "= c", "= 2c"),
    (
        r"Suppose $g(n) \le n$ for all integers $n$. Let $k$ be an integer.",
        r"g(k + 1) \le k + 2",
        "+ 2",
        "- 2",
    ),
    (r"Let $x, y > 0$.", r"x^2 y \le x, \quad (xy \le 1).", "(xy", "(x"),
]


@pytest.mark.parametrize(("words", "step", "part", "slip"), STEPS)
def test_a_step_holds_and_its_twin_does_not(words, step, part, slip):
    before, _, after = step.rpartition(part)
    assert before
    assert last_step(rf"{words} Then \[ {step} \]", timeout=20).as_read == "proved"
    assert last_step(rf"{words} Then \[ {before}{slip}{after} \]", timeout=1).as_read != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g(n) = \sum_{j < n} a_j$. Then \[ g(1) = g(2). \]",
        r"Let $s_k = \sum_{j \in C_k} a_j$. Then \[ s_1 + 1 = s_2 + 1. \]",
        r"We have \[ \max_{i, j} a_{ij} = \max_i \sum_j a_{ij}. \]",
        r"We have \[ \frac{\partial}{\partial w_j} \left(w_j + \sum_{i=1}^n w_i\right) = 1. \]",
        r"The errors obey \[ e^{(k+1)} = e \cdot e^{(k)}. \]",
    ],
)
def test_what_a_part_depends_on_is_kept(text):
    assert last_step(text, timeout=1).as_read != "proved"


def test_a_display_in_an_unread_supposition_is_no_claim():
    step = last_step(r"Let the weights follow the usual recipe: \[ u^2 + v^2 = 2uv + 1. \]")
    assert step.verdict == "skipped"


def test_the_order_of_two_scripts_changes_no_name():
    assert last_step(r"Then \[ \sum_{x \in C^*_i} f(x) = \sum_{x \in C_i^*} f(x). \]").as_read == "proved"


def test_a_definition_from_an_earlier_example_is_left_folded():
    text = r"""\section{An example} Here $f(x) = |x| + \ln(x - 5)$ serves. \section{Convexity}
    Adding up, \[ 2(f(a) + f(b)) = 2f(a) + 2f(b). \]"""
    step = last_step(text)
    assert step.as_read == "proved" and "log" not in step.statement


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (
            r"Recall the proxy $\sigma^2 = \sum_{i=1}^n (b_i - a_i)^2$ from before. Merging the factors, "
            r"\[ q \le \exp(-st) \exp(\sigma^2 s^2 / 2) = \exp(-st - \sigma^2 s^2 / 2). \]",
            "+",
        ),
        (
            r"Let $X \in \mathbb{R}^{n \times n}$ and $y, w \in \mathbb{R}^n$, drawn as in the appendix. "
            r"Multiplying out, \[ q = X^\top (y - X w) = X^\top y - X w. \]",
            r"`X^{\top}Xw` for `Xw`",
        ),
        (r"The spread is defined by \[ \mathrm{Var}(X) = \mathrm{E}[(X + \mathrm{E}[X])^2]. \]", "-"),
    ],
)
def test_a_slip_is_found_beside_a_definition(text, part):
    step = last_step(text)
    assert step.suspect and part in step.mended.sentence


@pytest.mark.parametrize(
    "text",
    [
        r"Changing to the radius, \[ \mathrm{d}r = \frac{\mathrm{d}y}{2 y^{1/2}} \] where $r = \sqrt{y}$.",
        r"With an index drawn at random, \[ \mathbb{E}_i \nabla f_i(x) = \frac{1}{n} \sum_{i=1}^n \nabla f_i(x). \]",
        r"Near a local minimum, \[ q \le f(x) \le f((1 - \gamma) x + \gamma y). \]",
        r"In single precision this overflows once \[ a \ge \log \frac{1 - 2^{-24}}{2^{-24}}. \]",
        r"At the fixed point, \[ q = \|v - T^k u\| = \|T^k v - T^k u\|. \]",
        r"The density has mass one: \[ q = \log|a| + \log|a| \int_0^\infty f(x) \, dx = \log|a| + \log|a|. \]",
        r"By the bound on the values, \[ q \le \gamma^k \|v\|_\infty \le \frac{\gamma^k}{1 - \gamma}. \]",
        r"Let $y \in \mathbb{R}^d$. Then \[ \min_{x \in \mathbb{R}^d} \|x - y\|^2 + \|x\|^2 = \|y\|^2/2. \]",
        r"With full rank, the solution is \[ w = X^\dagger Y = (X^\top X)^{-1} X^\top Y. \]",
        r"Earlier we had $B(m, d) = 2^m$. The lemma bounds all: \[ B(m, d) \le \sum_{i=0}^d \binom{m}{i}. \]",
    ],
)
def test_no_suspect_comes_of_a_notation_or_a_condition(text):
    assert not last_step(text, timeout=2).suspect


BETS = r"""\section{A} Here $b = 2p - 1$ is the best bet.
\section{B} \begin{lemma} Let $b = s/t$. Then \[ b^2 \ge 0. \] \end{lemma}
\section{C} Multiplying out, \[ q = t (1 + b)^2 = t + 2s + s^2/t. \]"""
POTENTIALS = r"""\begin{theorem} The functions $F_t(x) = 2^t x^2$ are fine potentials. \end{theorem}
\begin{proof} We have \[ F_t(x) - F_{t-1}(x) = 2^{t-1} x^2. \] \end{proof}"""


@pytest.mark.parametrize(
    ("text", "line", "part", "slip"), [(BETS, 2, "2s", "3s"), (POTENTIALS, 1, "{t-1} x", "{t+1} x")]
)
def test_the_definition_that_is_meant_may_be_out_of_scope(text, line, part, slip):
    step = last_step(text, timeout=20)
    assert step.label == "holds as read" and line in [doubt.line for doubt in step.doubts]
    assert last_step(text.replace(part, slip), timeout=20).suspect


def test_a_conclusion_defines_nothing_in_its_own_proof():
    claim = r"\[ g(x) = \frac{x}{1 + x^2}. \]"
    text = (
        rf"\begin{{theorem}} It turns out that {claim} \end{{theorem}} \begin{{proof}} So \[ 2 g(x) = 2x/(1 + x^2). \]"
    )
    assert last_step(text + r"\end{proof}", timeout=2).as_read != "proved"


@pytest.mark.parametrize(
    ("step", "part", "slip"),
    [
        (r"\int_0^\infty x h(x) e^{-2x} dx = \frac12 \int_0^\infty 2x h(x) e^{-2x} dx", "2x h", "4x h"),
        (r"\int_0^\infty e^{-at} h(t) dt = \int_0^1 e^{-at} h(t) dt + \int_1^\infty e^{-at} h(t) dt", "-at", "-zt"),
        (r"\sum_{k=1}^n \frac{d}{dm} (y_k - m)^2 = 2nm - 2 \sum_{k=1}^n y_k", "2nm", "3nm"),
        (r"\lim_{x \to \infty} (h(x) + 2)^2 = 4 + \lim_{x \to \infty} (h(x)^2 + 4 h(x))", "4 h", "2 h"),
    ],
)
def test_what_stands_under_a_sign_is_compared(step, part, slip):
    before, _, after = step.rpartition(part)
    right, wrong = (last_step(rf"Tidying up, \[ q = {each}. \]", timeout=5) for each in (step, before + slip + after))
    assert right.label == "holds as read" and wrong.suspect and wrong.repair


@pytest.mark.parametrize(
    "step",
    [
        r"\int_0^1 h(x) dx \cdot \int_0^1 h(x) dx = \int_0^1 h(x)^2 dx",
        r"\frac{1}{\int_0^1 h(x) dx} = \int_0^1 \frac{1}{h(x)} dx",
        r"\int_0^2 (h(x) + 1) dx = \int_0^2 h(x) dx + 1",
        r"\int_0^2 h(x) dx = \int_0^1 h(x) dx",
        r"\sum_{i=1}^n \sum_{j=1}^n a_i a_j = n \sum_{i=1}^n a_i^2",
        r"\sum_{i=1}^n \left(a_i \left(\sum_{i=1}^n b_i\right)\right) = n \sum_{i=1}^n a_i b_i",
        r"\lim_{x \to \infty} h(x) < \lim_{x \to \infty} (h(x) + e^{-x})",
    ],
)
def test_only_what_is_linear_is_compared_point_by_point(step):
    assert last_step(rf"Tidying up, \[ {step}. \]", timeout=1).as_read != "proved"


def test_a_bound_does_not_hold_by_being_said_twice():
    step = last_step(r"Since $c \le 1$, all is well. Recall that \[ c \le 1. \]")
    assert step.as_read != "proved"


def test_a_sum_in_numerals_is_checked_in_a_supposition():
    step = last_step(r"Let the sweep run backwards: \[ \bar v = \bar u \cdot w = 5.5 - 2 \cdot 2 = 2.5. \]")
    assert step.suspect and step.repair
