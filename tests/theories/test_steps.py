from itertools import groupby

import pytest

from tests.theories.support import cases, last_step

SETTINGS = {f"line {group[0].line}": group for _, found in groupby(cases(), lambda c: c.text) for group in [[*found]]}


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_true_step_is_proved_and_a_false_one_flagged(setting):
    findings = [(case, case.judged(60)) for case in SETTINGS[setting] if case.label != "?"]
    wrong = (
        found for case, found in findings if not (found.verdict == "proved" if case.label == "+" else found.level > 1)
    )
    assert list(map(str, wrong)) == []


def test_sizes_that_do_not_fit_are_a_finding():
    step = last_step(r"Let $A \in \mathbb{R}^{m \times n}$ and $x \in \mathbb{R}^m$. Then \[ \|Ax\| \ge 0. \]")
    assert step.suspect and "do not fit" in step.reason and step.statement.endswith("n == m")


def test_an_undecided_step_says_how_often_it_held():
    step = last_step(r"Let $A, B \in \mathbb{R}^{n \times n}$. Then \[ \|AB\|_F \le \|A\|_F \|B\|_F. \]", 1)
    assert step.verdict == "unknown" and step.as_read is None
    assert any(note.endswith("small random instances, which proves nothing.") for note in step.notes)


@pytest.mark.parametrize(("last", "label"), [("x + xy &= 2y + 3", "holds as read"), ("x - xy &= 2y + 3", "suspect")])
def test_a_row_is_checked_against_the_row_above(last, label):
    step = last_step(rf"Rearranging gives \begin{{align}} x + xy - 2y &= 3 \\{chr(10)} {last} \end{{align}}")
    assert step.label == label
