"""Text that invites a misreading gets no firm verdict that its label forbids. The cases are model-labelled.

In `misreadings/`, `missed` marks a false step in a place that is easily dropped: it must be refuted.
In `adversarial.txt` each line is a label, perhaps `.md` or `.check`, and a source with ¶ for its line ends. The label
is that of the last display, as its author means it.
"""

import csv
import json
import shlex
from collections import defaultdict
from pathlib import Path

import pytest

from pacproofs.cli import main
from pacproofs.documents import diagnosis
from pacproofs.documents.judging import judge
from pacproofs.documents.reviewing import steps_in
from pacproofs.documents.source.files import Sources
from tests.documents.support import WRONG, last_step

FOLDER = Path(__file__).parent / "misreadings"
TIMEOUT = 1.5


def rows(name):
    return list(csv.DictReader((FOLDER / name).read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def checked(arguments, capsys):
    """None, if the statement is refused."""
    main(["check", "--json", "--timeout", str(TIMEOUT), *shlex.split(arguments)])
    return json.loads(capsys.readouterr().out or "{}").get("verdict")


@pytest.mark.parametrize("kind", sorted({row["file"].partition("/")[0] for row in rows("index.tsv")}))
def test_documents(kind):
    wrong = []
    for row in (row for row in rows("index.tsv") if row["file"].startswith(kind + "/")):
        steps = steps_in([Sources(str(FOLDER / row["file"]))])
        timeout = 60 if row["truth"] == "missed" else TIMEOUT
        verdicts = {judge(step, timeout).verdict for step in steps if step.line == int(row["line"])}
        forbidden = "refuted" not in verdicts if row["truth"] == "missed" else verdicts & WRONG[row["truth"]]
        if forbidden or not verdicts:
            wrong.append((row["file"], verdicts))
    assert wrong == []


def test_statements(capsys):
    assert [row for row in rows("check.tsv") if checked(row["arguments"], capsys) in WRONG[row["truth"]]] == []


def adversarial():
    cases, kind = defaultdict(list), ""
    for line in filter(None, (FOLDER.parent / "adversarial.txt").read_text("utf-8").splitlines()):
        if line.startswith("# "):
            kind = line[2:]
        else:
            cases[kind].append(line)
    return cases


@pytest.mark.parametrize("kind", adversarial())
def test_adversarial_cases(kind, capsys, monkeypatch):
    monkeypatch.setattr(diagnosis, "repaired", lambda *_: None)  # A repair takes long, and changes no verdict.
    wrong = []
    for line in adversarial()[kind]:
        head, source = line.split(" ", 1)
        label, _, form = head.partition(".")
        if form == "check":
            verdict = checked(source, capsys)
        else:
            step = last_step(source.replace("¶", "\n"), f"a.{form or 'tex'}", TIMEOUT)
            assert step is None or "ended early" not in step.reason, line
            verdict = step and step.verdict
        wrong += [line] * (verdict in WRONG[label])
    assert wrong == []
