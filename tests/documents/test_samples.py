"""No labelled step gets a wrong verdict, and those written to test the reading get the right one."""

import pytest

import pacproofs
from tests.documents.support import RIGHT, SAMPLES, WRONG, labelled, reviewed


@pytest.mark.parametrize("name", ["context.tex", "traps.tex", "wording.tex", "notes.md"])
def test_each_step_gets_its_verdict(name):
    steps = labelled(SAMPLES / name, pacproofs.review(SAMPLES / name, timeout=60).steps)
    assert [str(step) for label, step in steps if step.verdict in WRONG[label]] == []
    assert [str(step) for label, step in steps if step.verdict != RIGHT.get(label, step.verdict)] == []
    assert [str(step) for _, step in steps if "ended early" in step.reason] == []


@pytest.mark.parametrize("path", sorted((SAMPLES / "styles").iterdir()), ids=lambda path: path.name)
def test_other_styles_are_read_and_get_no_wrong_verdict(path):
    """The search is cut short here. `tests.benchmarks.review` counts the steps that it decides."""
    steps = labelled(path, pacproofs.review(path, timeout=0.5).steps)
    assert [str(step) for label, step in steps if step.verdict in WRONG[label]] == []
    assert [str(step) for _, step in steps if "not be read:" in step.reason and " s." not in step.reason] == []


@pytest.mark.parametrize(
    ("given", "conditions"),
    [
        (r"integers $n \ge k \ge 2$", ("2 <= n",)),
        (r"real $n > 1$ and $m \ge n^2$", ("n > 1",)),
        (r"integers $0 < k < n$", ("0 < k", "k < n")),  # 0 < n would say less
    ],
)
def test_a_variable_that_is_only_bounded_is_left_out(given, conditions):
    (step,) = reviewed(rf"For all {given}, \[ n^2 > n. \]", timeout=60).steps
    assert (step.verdict, step.conditions) == ("proved", conditions)
