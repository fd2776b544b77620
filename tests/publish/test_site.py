"""The built site's files: links, claims, notebooks and the PDF."""

import json
import posixpath
import re
from urllib.parse import unquote, urlsplit

import lxml.html
import nbformat
import pytest
from pypdf import PdfReader

import pacproofs
from pacproofs.kernel.axioms import AXIOMS
from pacproofs.notation import to_latex
from pacproofs.publish.workspace import book_source

CHAPTERS = [
    page.relative_to(book_source()).with_suffix("").as_posix()
    for page in sorted(book_source().rglob("*.md"))
    if page.read_text(encoding="utf-8").startswith("---\nfile_format: mystnb")
]


@pytest.fixture(scope="module")
def trees(site):
    files = (file for file in site.rglob("*.html") if not file.relative_to(site).parts[0].startswith("_"))
    return {file.relative_to(site).as_posix(): lxml.html.fromstring(file.read_text("utf-8")) for file in files}


@pytest.fixture(scope="module")
def report():
    return pacproofs.verify()


def test_every_link_is_relative_and_leads_somewhere(site, trees):
    ids = {name: set(tree.xpath("//@id")) for name, tree in trees.items()}
    broken = []
    for name, tree in trees.items():
        for element, _, link, _ in tree.iterlinks():
            parts = urlsplit(link)
            if element.tag == "a" and parts.scheme == "https":
                continue
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), parts.path)) if parts.path else name
            outside = parts.scheme or parts.netloc or target.startswith(("/", ".."))
            if (
                outside
                or not (site / target).is_file()
                or parts.fragment
                and unquote(parts.fragment) not in ids[target]
            ):
                broken.append(f"{name}: {link}")
    assert not broken


def test_each_claim_has_one_card_that_shows_what_was_checked(trees, report):
    cards = [(name, card) for name, tree in trees.items() for card in tree.find_class("claim")]
    assert sorted(card.get("id") for _, card in cards) == sorted(result.id for result in report)
    for name, card in cards:
        result = report[card.get("id")]
        assert card.find_class("badge")[0].text_content().split()[-1] == result.verdict
        if result.claim.statement is not None:
            assert card.xpath(".//@data-copy") == [to_latex(result.claim.statement, lines=True)]
        for label, expected in [
            ("Uses:", list(result.depends_on)),
            ("Used by:", [other.id for other in report if result.id in other.depends_on]),
        ]:
            assert [link.partition("#")[2] for link in card.xpath(f".//p[strong='{label}']/a/@href")] == expected
        assert len(card.xpath(".//details[@class='steps']//li")) == len(result.steps)
        assert trees[f"claim/{result.id}.html"].xpath("//a/@href") == [f"../{name}#{result.id}"]


def test_the_graph_has_every_claim_and_dependency(trees, report):
    graph = trees["graph.html"]
    assert {node.get("data-id"): node.get("aria-label").split()[1] for node in graph.find_class("node")} == {
        result.id: f"{result.verdict}:" for result in report
    }
    assert {(edge.get("data-from"), edge.get("data-to")) for edge in graph.find_class("edge")} == {
        (used, result.id) for result in report for used in result.depends_on
    }


def test_the_lists_are_complete(trees, report):
    def linked(page):
        return {link.partition("#")[2] for link in trees[page].xpath("//main//a/@href")}

    assert {result.id for result in report} <= linked("claims.html")
    assert {result.id for result in report if result.claim.errata} <= linked("errata.html")
    assert {result.id for result in report if result.kind in ("error", "misprint")} <= linked("index.html")
    assert not {result.id for result in report if result.kind == "reading"} & linked("index.html")
    assert {result.id for result in report if result.verdict == "cited"} <= linked("trust.html")
    assert [axiom.get("id") for axiom in trees["trust.html"].find_class("axiom")] == [
        f"axiom-{name}" for name in AXIOMS
    ]


def test_a_reading_is_shown_as_a_remark_and_never_in_red(trees, report):
    remarks = {result.id for result in report if result.kind == "reading"}
    cards = [card for tree in trees.values() for card in tree.find_class("claim") if card.get("id") in remarks]
    assert len(cards) == len(remarks) > 0
    for card in cards:
        assert "remark" in card.find_class("badge")[0].text_content()
        assert "red" not in card.classes and "red" not in card.find_class("badge")[0].classes
    assert not [id for id in remarks if trees["errata.html"].xpath(f"//*[@id='errors']//a[contains(@href, '#{id}')]")]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_downloads_as_a_notebook_that_runs(site, trees, chapter, tmp_path, monkeypatch):
    [link] = trees[f"{chapter}.html"].xpath("//a[@download]/@href")
    notebook = nbformat.read((site / chapter).parent / link, as_version=4)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.search(r"```\{|\{[\w:]+\}`|\{\.\w+\}", prose)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert len(code) >= (book_source() / f"{chapter}.md").read_text(encoding="utf-8").count("```{code-cell}") > 0
    monkeypatch.chdir(tmp_path)
    namespace = {"display": lambda *shown: None}
    for source in code:
        exec(source, namespace)


def test_the_pdf_holds_the_whole_book(site, trees, pages):
    document = PdfReader(site / "pacproofs.pdf")
    chapters = {re.sub(r"\W", "", item.title) for item in document.outline if not isinstance(item, list)}
    titles = (trees[page].xpath("//main//h1")[0].text_content() for page in pages if page != "search.html")
    assert {re.sub(r"\W", "", title) for title in titles} == chapters
    start = next(item for item in document.outline if not isinstance(item, list) and "Bollmann" in item.title)
    first = document.get_destination_page_number(start)
    text = "".join(page.extract_text() for page in document.pages[first : first + 3])
    assert "hg.lemma11" in text
    assert "∑" in text
    assert "\\" not in text


def test_the_site_names_no_folder_of_the_machine_that_built_it(site):
    names = json.loads((site / ".pacproofs-book.json").read_text())["files"]
    texts = (name for name in names if name.endswith((".html", ".js", ".ipynb")) and "/python/" not in name)
    private = str(book_source().parent), ".cache/pacproofs/book/work"
    assert not [name for name in texts if any(path in (site / name).read_text("utf-8") for path in private)]
