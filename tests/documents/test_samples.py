"""No labelled step gets a wrong verdict, and those written to test the reading get the right one."""

import json
import re

import pytest

import pacproofs
from pacproofs.documents import diagnosis, judging
from pacproofs.documents.reading import read_steps
from pacproofs.documents.reviewing import review
from pacproofs.documents.source.files import Sources
from tests.documents.support import RIGHT, SAMPLES, WRONG, labelled, reviewed

FIRM = {"P": "proved", "R": "refuted", "U": "undefined"}


def is_right(label, step):
    if label.endswith("?"):
        return step.verdict == RIGHT[label[:-1]] or bool(step.doubts)
    return step.verdict == RIGHT.get(label, step.verdict)


def by_section(path):
    """Each as a document of its own, on its own lines. A sentence that is not read casts doubt on later ones."""
    text = path.read_text("utf-8")
    found = re.finditer(r"(?s)\\section.*?(?=\\section|\Z)", text)
    parts = (Sources(str(path), "\n" * text.count("\n", 0, part.start()) + part[0]) for part in found)
    return [step for part in parts for step in review([part], timeout=60).steps]


@pytest.mark.parametrize("name", ["context.tex", "traps.tex", "wording.tex", "notes.md"])
def test_each_step_gets_its_verdict(name):
    path = SAMPLES / name
    steps = labelled(path, by_section(path) if name == "wording.tex" else pacproofs.review(path, timeout=60).steps)
    assert [str(step) for label, step in steps if step.verdict in WRONG[label]] == []
    assert [str(step) for label, step in steps if not is_right(label, step)] == []
    assert [str(step) for _, step in steps if "ended early" in step.reason] == []


def test_plain_writing_stays_firm_and_gets_no_wrong_verdict(monkeypatch):
    """The file has a letter for each step that the first release decided. For the others the search is cut short."""
    monkeypatch.setattr(diagnosis, "repaired", lambda *_: None)  # A repair takes long, and changes no verdict.
    released, kept, lost = json.loads((SAMPLES.parent / "released_verdicts.json").read_text()), 0, []
    for name, letters in released.items():
        path = next(SAMPLES.rglob(name))
        for (label, step), letter in zip(labelled(path, read_steps(Sources(str(path)))), letters, strict=True):
            found = judging.judge(step, 0.2 if letter == "." else 10)
            assert found.verdict not in WRONG[label], str(found)
            assert "ended early" not in found.reason and not found.is_unread or " s." in found.reason, str(found)
            if found.verdict == FIRM.get(letter):
                kept += 1
            elif letter in FIRM:
                lost.append(str(found))
    assert kept >= 0.9 * (kept + len(lost)), "\n".join(lost)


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
