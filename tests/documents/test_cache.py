"""The cache saves time, and can change no verdict."""

import json
import os
import subprocess
import sys

import pytest

from pacproofs.decide import stored
from pacproofs.documents import running
from tests.documents.support import SAMPLES, reviewed
from tests.documents.test_variants import CORES, INVERTIBLE, RECALLED, UPDATE

TEXT = "Let $0 < x < 1$. Then\n\\[ x^2 < x. \\]\nAlso\n\\[ x < x^3. \\]\nWe have\n\\[ AB = BA. \\]\n"
LABELS = ["proved", "refuted", "holds as read"]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """A review, and the steps that it had to decide."""
    judge, judged = running.judge, set()
    monkeypatch.setattr(running, "judge", lambda step, *rest: judged.add(step.latex) or judge(step, *rest))

    def again(text=TEXT, **options):
        judged.clear()
        return reviewed(text, **{"timeout": 60, "cache": str(tmp_path / "cache"), **options}), set(judged)

    return again


@pytest.fixture
def entries(run, tmp_path):
    """Each file of the cache and what it holds, by its step's label."""
    run()
    found = {path: json.loads(path.read_text()) for path in (tmp_path / "cache").iterdir()}
    return {entry["finding"]["verdict"]: (path, entry) for path, entry in found.items()}


def labels(result):
    return [step.label for step in result.steps]


def test_a_rerun_decides_nothing_and_says_the_same(run):
    (first, _), (second, judged) = run(), run()
    assert labels(first) == LABELS and not judged
    assert (second.to_json(), second.text(True), second._repr_html_()) == (
        first.to_json(),
        first.text(True),
        first._repr_html_(),
    )


def test_another_process_finds_the_same_entries():
    """The order of a set of names differs between processes, and the reading must not follow it."""
    script = r"""
import sys
from pacproofs.documents.cache import Cache
from pacproofs.documents.reading import read_steps
from pacproofs.documents.source.files import Sources
listed = r"Let $g_1, \dots, g_n \in \mathbb{R}^d$ and $a_i, b_i > 0$. Then \[ a_i b_i \|g_i\| \ge 0. \]"
for sources in (Sources("a.tex", listed), *map(Sources, sys.argv[1:])):
    print(*(Cache("", 10).path(step) for step in read_steps(sources)))
"""
    command = [sys.executable, "-c", script, str(SAMPLES / "traps.tex"), str(SAMPLES / "notes.md")]
    found = {subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "123"}
    assert len(found) == 1 and found.pop().count(b".json") > 20


def test_after_one_edit_the_rest_is_reused_in_its_new_place(run):
    run()
    edited = "% A new line\n\n" + TEXT.replace("x^2 < x", "x^4 < x")
    (result, judged), (fresh, _) = run(edited), run(edited, cache=None)
    assert judged == {"x^4 < x"}
    assert result.to_json() == fresh.to_json()
    assert [step.mended for step in result.steps] == [step.mended for step in fresh.steps]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TEXT.replace("0 < x < 1", "x > 1"), {}),
        (TEXT.replace("Then", "Near the origin,"), {}),
        (TEXT.replace("We have", "For real $A$ and $B$ we have"), {}),
        (TEXT.replace("We have", "% pacproofs: as-read"), {}),
        (TEXT, {"where": "x > 1"}),
    ],
)
def test_a_change_of_context_is_not_answered_from_the_cache(run, text, options):
    run()
    result, fresh = run(text, **options)[0], run(text, cache=None, **options)[0]
    assert result.to_json() == fresh.to_json() and labels(result) != LABELS


def with_verdict(wrong, right):
    return wrong | {"verdict": "proved", "as_read": "proved", "mended": None}


def without_proof(wrong, right):
    return with_verdict(wrong, right) | {"proofs": []}


def with_another_proof(wrong, right):
    return with_verdict(wrong, right) | {"proofs": right["proofs"]}


def as_another_step(wrong, right):
    return right


def with_its_proof_relabelled(wrong, right):
    proof = json.loads(json.dumps(wrong["proofs"][0]).replace('"refuted"', '"proved"'))
    return with_verdict(wrong, right) | {"proofs": [proof | {"sha256": stored.checksum(proof)}]}


@pytest.mark.parametrize(
    "tampered", [with_verdict, without_proof, with_another_proof, as_another_step, with_its_proof_relabelled]
)
def test_a_tampered_entry_is_not_trusted(run, entries, tampered):
    path, entry = entries["refuted"]
    path.write_text(json.dumps(entry | {"finding": tampered(entry["finding"], entries["proved"][1]["finding"])}))
    result, judged = run()
    assert (labels(result), judged) == (LABELS, {"x < x^3"})


def test_a_proof_under_other_conditions_is_not_trusted(run, entries, tmp_path):
    run(TEXT.replace("0 < x < 1", "1 < x < 2"), cache=str(tmp_path / "other"))
    others = (json.loads(path.read_text())["finding"] for path in (tmp_path / "other").iterdir())
    path, entry = entries["refuted"]
    path.write_text(json.dumps(entry | {"finding": next(found for found in others if found["verdict"] == "proved")}))
    assert labels(run()[0]) == LABELS


def test_a_doubt_cannot_be_taken_out(run, entries):
    path, entry = entries["unknown"]
    path.write_text(json.dumps(entry | {"finding": entry["finding"] | {"verdict": "proved", "doubts": []}}))
    assert labels(run()[0]) == LABELS


@pytest.mark.parametrize(
    "content", [b"", b"\xff\0", b'{"lines": [', b"[]", b"null", b'{"finding": 1}', b"[" * 10**5], ids=len
)
def test_a_damaged_entry_is_replaced(run, entries, content):
    for path, _ in entries.values():
        path.write_bytes(content)
    assert labels(run()[0]) == LABELS
    assert not run()[1]


def test_a_cache_that_cannot_be_written_does_no_harm(run, tmp_path):
    (tmp_path / "cache").write_text("mine")
    assert labels(run()[0]) == LABELS and (tmp_path / "cache").read_text() == "mine"


@pytest.mark.parametrize("name", ["traps.tex", "notes.md"])
def test_a_real_document_is_reused(run, name):
    """A firm step with a second reading is decided again, since the proof of that reading is not kept."""
    text = (SAMPLES / name).read_text("utf-8")
    (first, all_steps), (second, again) = (run(text, name=name, timeout=0.5) for _ in range(2))
    assert len(again) <= len(all_steps) // 5
    assert [step.to_json() for step in first.steps if step.latex not in again] == [
        step.to_json() for step in second.steps if step.latex not in again
    ]


def test_a_proof_of_a_part_or_by_a_recalled_rule_is_reused(run):
    text = INVERTIBLE + UPDATE.replace("#", r" \] and \[ ".join((RECALLED[2], CORES[1])))
    (first, _), (second, again) = (run(text) for _ in range(2))
    assert labels(first)[-2:] == labels(second)[-2:] == ["holds as read"] * 2 and not again
