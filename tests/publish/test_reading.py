"""What a reader does in Chromium: follow links, copy, and use the keyboard."""

import pytest

import pacproofs
from pacproofs.notation import to_latex

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_front_page_answers_in_one_screen(page):
    page.goto("index.html")
    for paper in page.locator(".paper").all():
        expect(paper).to_contain_text("proved")
        expect(paper).to_be_in_viewport(ratio=1)
    assert page.locator(".paper").count() == 2


def test_search_by_keyboard(page):
    page.goto("manual/writing.html")
    page.keyboard.press("/")
    page.keyboard.type("Archimedes")
    page.keyboard.press("Enter")
    page.locator("ul.search a").first.click()
    page.wait_for_url(lambda url: "volume.html" in url)


def test_a_stable_link_finds_the_card_and_copies_with_its_latex(page, address):
    def copied(label):
        card.get_by_text(label).click()
        expect(card.get_by_text("Copied").last).to_be_visible()
        page.wait_for_timeout(100)
        return page.evaluate("navigator.clipboard.readText()")

    page.goto("claim/hg.thm6.html")
    card, claim = page.locator(".claim:target"), pacproofs.claim("hg.thm6")
    expect(card).to_have_id("hg.thm6")
    latex = copied("Copy LaTeX")
    assert len(claim.definitions) > 3 and all(to_latex(definition) in latex for definition in claim.definitions)
    assert copied("Copy link") == f"{address}claim/hg.thm6.html"


def test_dark_mode_is_remembered_and_reaches_the_figures(page):
    def colours():
        return page.evaluate(
            "[getComputedStyle(document.body).backgroundColor,"
            " getComputedStyle(document.querySelector('.panels [style*=\"fill: var(--ink\"]')).fill]"
        )

    page.goto("volume.html")
    paper, ink = colours()
    page.get_by_label("Dark mode").click()
    page.reload()
    assert paper not in colours()
    assert ink not in colours()


def test_a_phone_and_a_keyboard_can_reach_the_chapters(page):
    page.set_viewport_size({"width": 380, "height": 740})
    page.goto("notation.html")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to the content")).to_be_in_viewport()
    for key in "Tab", "Enter", "Enter":
        page.keyboard.press(key)
    page.wait_for_url("**/sample-size.html")


def test_a_long_formula_wraps_on_a_phone_without_shrinking(page):
    page.set_viewport_size({"width": 380, "height": 740})
    page.goto("volume.html")
    formula = page.locator("#the-coefficients .formula").first
    rows = formula.evaluate("box => [...box.querySelectorAll('math')].map(piece => piece.getBoundingClientRect())")
    assert rows[-1]["top"] >= rows[0]["bottom"]
    assert formula.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert formula.evaluate("box => parseFloat(getComputedStyle(box).fontSize)") >= 15
