"""A statement that a reader has changed is decided on its merits."""

import pytest

from pacproofs.catalogue.editing import decide_edit, editable_source
from pacproofs.errors import InputError


@pytest.mark.parametrize(
    ("id", "old", "new", "verdict", "reason"),
    [
        ("hg.m-min", "34816", "34822", "proved", "hg.m-min-repaired"),
        ("hg.m-min", "34816", "34821", "refuted", "It is false at m = 34821"),
        ("hg.m-min-0.04", "1555878", "1556795", "proved", "follows from"),
        ("css.c0", "m - sqrt", "m - 2*sqrt", "proved", "follows from css.c0-repaired"),
        ("css.c0", "m - sqrt(m - 1)", "m - 2√(m - 1)", "proved", "follows from css.c0-repaired"),
        ("css.c0", "m >= 3", "m >= 4", "refuted", "It is false at m = 10"),
        ("hg.lambda-max", "n >= 1", "n >= 1 and 2*(dot(n, w, x)/norm(n, x))^2 < 1", "proved", "follows from"),
        ("hg.lemma12", "j >= 1", "j >= 100", "proved", "The conditions hold at i = "),
        ("hg.lemma12", "j >= 1", "j >= 1 and j < 0", "unknown", "says nothing"),
        ("hg.lemma12", "<= 2*", "≤ 3", "proved", ""),
        ("hg.lemma12", "<= 2*", "<= ", "refuted", "It is false at i = 1, j = 1"),
        ("hg.lemma11", "4 -", "5 -", "refuted", "It is false at i = 1"),
        ("hg.lemma11", "2/(i + 1)", "2*i/(i*(i + 1))", "undefined", "At i = 0"),
        ("hg.lemma7", "dot(n, v, x) > 0", "dot(n, v, x) > 3", "refuted", "It is false at w = "),
        ("hg.thm9", "gamma <= 2", "gamma <= 1", "conditional", "goes through"),
        ("hg.thm9", "gamma^2/2", "gamma^2/3", "unknown", "does not make it false"),
    ],
)
def test_an_edit(id, old, new, verdict, reason):
    assert old in editable_source(id)
    found = decide_edit(id, editable_source(id).replace(old, new, 1))
    assert found.verdict == verdict and reason in found.reason


def test_any_statement_of_check_may_replace_it():
    assert decide_edit("hg.lemma11", "i² ≥ i").verdict == "proved"  # i is the claim's integer
    assert decide_edit("hg.lemma11", "for all real i: i² ≥ i").verdict == "refuted"


@pytest.mark.parametrize(("text", "message"), [("1 + 1", "not a statement"), ("<b>__import__('js')", "column")])
def test_an_edit_must_be_a_statement(text, message):
    with pytest.raises(InputError, match=message):
        decide_edit("hg.lemma11", text)
