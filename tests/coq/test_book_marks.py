"""The book marks a claim only if Coq accepted it, under the package and the installation that it was built with."""

import html
import os
import shutil
from pathlib import Path

import pytest

from pacproofs import catalogue
from pacproofs.coq import compiler, runner
from pacproofs.coq.statements import axioms, shown

pytest.importorskip("jupyter_book")


def test_marks_follow_coq_through_the_cache(tmp_path, monkeypatch):
    from pacproofs.publish import BuildError, build
    from pacproofs.publish.workspace import book_source

    source, out, lemma = tmp_path / "book", tmp_path / "site", catalogue.claim("hg.lemma11")
    source.mkdir()
    for name in "_config.yml", "references.bib", "bibliography.md":
        shutil.copy(book_source() / name, source)
    page = "# Trust\n\n```{coq-count}\n```\n\n```{claim} hg.lemma11\n```\n"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(catalogue, "all_claims", lambda: [lemma])
    monkeypatch.setattr(build, "PACKAGE", source / "no package")
    table = {axiom.id: None for axiom in axioms()}
    answers = [table | {lemma.id: answer} for answer in (None, "it is admitted", "it is admitted")]
    monkeypatch.setattr(runner, "check", lambda *arguments, progress: answers.pop(0))
    monkeypatch.setattr(compiler, "has_measure_theory", lambda _: True)
    monkeypatch.setattr(compiler, "untested_version", lambda _: None)

    def built(text):
        (source / "index.md").write_text(text)
        return html.unescape((build.draft(["index"], out, source).out / "index.html").read_text())

    with monkeypatch.context() as installed:
        installed.setattr(compiler, "find_coq", lambda: __file__)
        for text in page, page + "\nA new sentence.\n":
            marked = built(text)
            assert "Coq accepted <strong>1</strong> of the 1 claims" in marked
            assert shown(lemma) in marked
        assert len(answers) == 2, "a change to a page ran Coq again"

    monkeypatch.setenv("PATH", str(tmp_path))
    plain = built(page)
    assert "built without Coq" in plain
    assert "Coq accepted" not in plain

    monkeypatch.setattr(compiler, "find_coq", lambda: __file__)
    with pytest.raises(BuildError, match="hg.lemma11 failed: Coq: it is admitted"):
        built(page)

    monkeypatch.setattr(compiler, "untested_version", lambda _: "9.9")
    forgiven = built(page)
    assert "Coq 9.9 rejected" in forgiven
    assert shown(lemma) not in forgiven


@pytest.mark.skipif("PACPROOFS_SITE" not in os.environ, reason="needs a built site")
def test_the_whole_book_marks_every_claim_that_has_a_script(measure_theory):
    site, count = (
        Path(os.environ["PACPROOFS_SITE"]),
        len(runner.homes(catalogue.all_claims(), runner.packaged_scripts())),
    )
    assert f"Coq accepted <strong>{count}</strong>" in (site / "trust.html").read_text()
    assert f"<strong>{len(axioms())}</strong> of the kernel's" in (site / "trust.html").read_text()
    assert sum(page.read_text().count('<details class="coq">') for page in site.rglob("*.html")) == count
