"""The page for each paper, and the chapters' generated cells."""

import pytest

from pacproofs import catalogue
from pacproofs.claims.reproduction import Reproduction


@pytest.mark.parametrize("paper", ["hg", "css"])
def test_a_paper_is_listed_from_top_to_bottom(trees, paper):
    lines = [line for one in catalogue.all_passages() if one.claim.id.startswith(paper) for line in one.lines]
    shown = trees[f"papers/{paper}.html"].xpath("//div[@class='line']")
    assert len(shown) == len(lines)
    for line, row in zip(lines, shown, strict=True):
        assert line.place.lower() in row.xpath("p[@class='line-head']/a")[0].text.lower()
        assert row.xpath("p[@class='line-head']/span[contains(@class, 'badge')]") and row.xpath(".//math")
        assert bool(row.xpath(".//div[@class='cell_output']//math")) == bool(line.moves)
    assert trees["index.html"].xpath(f"//main//a[@href='papers/{paper}.html']")


def test_a_chapter_shows_the_cells_that_verify_ran(trees):
    shown = [code.text_content().strip() for code in trees["bollmann.html"].xpath("//div[@class='passage']//pre")]
    for number in range(11, 16):
        for one in catalogue.passages_of(f"hg.lemma{number}"):
            run = Reproduction(one)
            assert all(run.cell(line).source in shown for line in one.lines if line.moves)
