"""Whole builds of a small book: what fails a build, what is reused, and what a failure leaves behind."""

import shutil
from dataclasses import replace

import pytest

from pacproofs import catalogue
from pacproofs.claims import Claim, Report
from pacproofs.errors import InputError
from pacproofs.experiments.rules.finding import Finding
from pacproofs.kernel.syntax import Eq
from pacproofs.kernel.terms import as_term
from pacproofs.publish import BuildError, build, pdf, runtime
from pacproofs.publish.workspace import book_source, cache_key, open_workspace, read_tree

NOTEBOOK = "---\nfile_format: mystnb\nkernelspec: {name: python3, display_name: Python 3}\n---\n# Page\n"


def cell(code):
    return f"{NOTEBOOK}```{{code-cell}} python\n{code}\n```\n"


@pytest.fixture
def book(tmp_path, monkeypatch):
    """Two pages and one claim, on a machine without Node."""
    source = tmp_path / "book"
    source.mkdir()
    for name in "_config.yml", "references.bib":
        shutil.copy(book_source() / name, source)
    (source / "_toc.yml").write_text("format: jb-book\nroot: index\nchapters:\n- file: page\n")
    (source / "index.md").write_text("# Front\n\n$x^2$\n\n```{remaining-claims}\n```\n")
    (source / "page.md").write_text("# Page\n")
    lemma = catalogue.claim("hg.lemma11")
    monkeypatch.setattr(catalogue, "all_claims", lambda: [lemma])
    monkeypatch.setattr(runtime.shutil, "which", lambda program: None)
    return source


def test_without_node_only_the_buttons_are_missing(book, tmp_path):
    built = build.build(tmp_path / "site", book)
    front = (built.out / "index.html").read_text()
    assert "<math" in front
    assert 'id="hg.lemma11"' in front
    assert "Run this proof" not in front
    assert (built.out / "pacproofs.pdf").read_bytes().startswith(b"%PDF")
    assert ["Node.js" in note for note in built.notes] == [True]


def test_claims_that_no_chapter_names_still_appear(book, tmp_path, monkeypatch):
    finding = Finding("Wider is better", "always", "often", "partly")
    later = [
        Claim(id="fact.quoted", title="Quoted", source="a book", topic="textbook", summary="Says $x < y$."),
        Claim(id="hg.trial", title="Tried", source="Figure 9", topic="a new topic", findings=lambda: [finding]),
    ]
    results = tuple(catalogue.verifier(instead=later).check(claim.id) for claim in later)
    monkeypatch.setattr(catalogue, "verify", lambda: Report(results))
    (book / "page.md").write_text("# Page\n```{assumptions}\n```")
    (book / "graph.md").write_text("# Graph\n```{claim-graph}\n```")
    (book / "_toc.yml").write_text((book / "_toc.yml").read_text() + "- file: graph\n")
    out = build.build(tmp_path / "site", book).out
    front = (out / "index.html").read_text()
    assert 'id="fact.quoted" data-verdict="cited"' in front
    assert 'id="hg.trial" data-verdict="empirical"' in front
    assert "Wider is better" in front
    assert 'id="node-hg.trial"' in (out / "graph.html").read_text()
    assert "index.html#hg.trial" in (out / "graph" / "hg.trial.js").read_text()


def test_only_what_changed_is_run_again(book, tmp_path, monkeypatch):
    out = tmp_path / "site"
    assert build.build(out, book).executed == ["index", "page"]
    assert build.build(out, book).executed == []
    (book / "page.md").write_text(
        cell("answer = 6 * 7") + "\nIt is {eval}`answer + 1000`.\n\n```{claim} hg.lemma11\n```\n"
    )
    assert build.build(out, book).executed == ["page"]
    assert "1042" in (out / "page.html").read_text()
    assert "It is 1042." in (out / "notebooks" / "page.ipynb").read_text()
    assert 'id="hg.lemma11"' not in (out / "index.html").read_text()


def test_a_changed_package_never_shows_the_old_verdict(book, tmp_path, monkeypatch):
    out, package = tmp_path / "site", tmp_path / "package"
    package.mkdir()
    monkeypatch.setattr(build, "PACKAGE", package)
    (package / "lemma.py").write_text("as it was")
    build.build(out, book)
    before = read_tree(out)

    false = replace(catalogue.claim("hg.lemma11"), statement=Eq(as_term(1), 2))
    monkeypatch.setattr(catalogue, "verify", lambda: Report((catalogue.verifier(instead=[false]).check(false.id),)))
    (package / "lemma.py").write_text("as it is now")
    with pytest.raises(BuildError, match="hg.lemma11 failed"):
        build.build(out, book)
    assert read_tree(out) == before


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (cell("assert 1 + 1 == 3"), "AssertionError"),
        (cell("import warnings; warnings.warn('mind this')"), "mind this"),
        ("# Page\n[lost](nowhere.md)", "nowhere"),
        ("# Page\n{claim}`hg.lemma99`", "no claim hg.lemma99"),
        ("# Page\n$\\nonsense$", "nonsense"),
        ("# Page\n```{solution}\nTrust me.\n```", "cell that checks it"),
    ],
    ids=["error", "warning", "link", "claim", "formula", "solution"],
)
def test_a_fault_fails_the_build_and_leaves_the_old_site(book, tmp_path, text, problem):
    out = build.build(tmp_path / "site", book).out
    before = read_tree(out)
    (book / "page.md").write_text(text)
    with pytest.raises(BuildError, match=problem):
        build.build(out, book)
    assert read_tree(out) == before


def test_a_warning_is_not_forgotten_by_the_next_build(book, tmp_path):
    build.build(tmp_path / "site", book)
    (book / "page.md").write_text("# Page\n```{unheard-of}\n```")
    for _ in range(2):
        with pytest.raises(BuildError, match="unheard-of"):
            build.build(tmp_path / "site", book)


def test_an_interrupted_build_leaves_the_old_site(book, tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    out = build.build(tmp_path / "site", book).out
    before = read_tree(out)
    (book / "page.md").write_text("# A new title\n")
    with monkeypatch.context() as patch:
        patch.setattr(pdf, "write", interrupt)
        with pytest.raises(KeyboardInterrupt):
            build.build(out, book)
    assert read_tree(out) == before
    assert "A new title" in (build.build(out, book).out / "index.html").read_text()


def test_the_key_follows_all_but_the_text_of_pages():
    package, book = {"a.py": b"1"}, {"_toc.yml": b"1", "page.md": b"1"}
    key = cache_key(package, book)
    assert cache_key(package, book | {"page.md": b"2"}) == key
    assert cache_key({"a.py": b"2"}, book) != key
    assert cache_key(package, book | {"_toc.yml": b"2"}) != key
    assert cache_key(package, book | {"new.md": b"1"}) != key


def test_two_builds_cannot_share_a_destination(book, tmp_path):
    with pytest.raises(InputError, match="another build"), open_workspace(tmp_path.resolve() / "site", {}, "key"):
        build.build(tmp_path / "site", book)
