"""A step may hold with more of its text, or by a part of itself. That is never firm, and says what it rests on."""

import pytest

from pacproofs.documents.congruence import CONGRUENCE
from tests.documents.support import last_step

UPDATE = r"""\section{Method}
\begin{lemma} Let $f$ be a convex function on $\mathbb{R}^d$, and let $x > 1$. Then \[ x^2 > x. \] \end{lemma}
The method repeats \[ y_{t+1} = w_t - \eta \nabla f(w_t), \] \[ w_{t+1} = y_{t+1} / 2. \]
\section{Analysis}
\begin{lemma} The iterates stay close. \end{lemma}
\begin{proof} We have \[ # \] \end{proof}
"""
SQUARE = r"\|y_{s+1}\|^2 - \|w_s\|^2 = \|y_{s+1}\|^2 - \|w_s\|^2 + 0 = \eta^2 \|\nabla f(w_s)\|^2"
RECALLED = [
    rf"{SQUARE} - 2 \eta \langle \nabla f(w_s), w_s \rangle",
    r"f(u) - f(v) \le \langle \nabla f(u), u - v \rangle",
    r"\|2 w_{s+1} - w_s\| = \|\eta \nabla f(w_s)\|",
]
INVERTIBLE = r"Let $F, G : \mathbb{R} \to \mathbb{R}$ be increasing."
CORES = [
    r"\arg\min_{w \in K} \|w + \eta a\|^2 + 1 = \arg\min_{w \in K} \|w - (-\eta a)\|^2 + 1",
    r"F^{-1}(2 (x + y)) = F^{-1}(2x + 2y)",
    r"\int_A (x + 1)^2 \, dP(x) = \int_A (x^2 + 2x + 1) \, dP(x)",
]


@pytest.mark.parametrize("formula", RECALLED)
def test_a_rule_or_a_property_is_recalled_with_a_doubt(formula):
    step = last_step(UPDATE.replace("#", formula), timeout=5)
    assert step.label == "holds as read"
    assert any("line 2" in doubt.text or "line 3" in doubt.text for doubt in step.doubts)


def test_a_slip_is_found_under_a_recalled_rule():
    step = last_step(UPDATE.replace("#", rf"{SQUARE} - \eta \langle \nabla f(w_s), w_s \rangle"), timeout=5)
    assert step.suspect and r"2\eta" in step.repair.replace(" ", "")


def test_a_bound_on_a_number_is_not_recalled():
    assert last_step(UPDATE.replace("#", r"x^3 > x"), timeout=5).as_read == "refuted"


@pytest.mark.parametrize("formula", CORES)
def test_sides_that_differ_in_one_part_are_compared_there(formula):
    step = last_step(rf"{INVERTIBLE} Thus \[ {formula}. \]", timeout=5)
    assert step.label == "holds as read" and CONGRUENCE.text in (doubt.text for doubt in step.doubts)


@pytest.mark.parametrize(
    "text",
    [
        r"Thus \[ F^{-1}(2 (x + y)) = F^{-1}(2x + y). \]",
        r"Thus \[ F^{-1}(2 (x + y)) = G^{-1}(2x + 2y). \]",
        r"Thus \[ F^{-1}(x) \le F^{-1}(x + y^2). \]",
        r"Let $w = 1$. Then \[ \arg\min_{w \in K} (w^2 - 1) = \arg\min_{w \in K} (w - 1). \]",
        r"Thus \[ \arg\min_{w \in K} (w^2 + 1) = \arg\min_{w \in K} (w^2 + 2). \]",
    ],
)
def test_other_differences_give_neither_a_proof_nor_a_suspect(text):
    step = last_step(f"{INVERTIBLE} {text}", timeout=2)
    assert step.as_read != "proved" and not step.suspect
