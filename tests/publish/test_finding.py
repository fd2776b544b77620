"""Finding a result, and following what it rests on."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
# How many points along the edges lie inside a box or on a heading.
CROSSINGS = """() => [...document.querySelectorAll("svg.graph")].filter(graph => graph.checkVisibility()).map(graph => {
  const boxes = [...graph.querySelectorAll(".node, :scope > text")].map(label => label.getBBox());
  const within = ({ x, y }) => boxes.some(b =>
    x > b.x + 1 && x < b.x + b.width - 1 && y > b.y + 1 && y < b.y + b.height - 1);
  return [...graph.querySelectorAll(".edge, .mends")].flatMap(edge =>
    Array.from({ length: edge.getTotalLength() / 12 }, (_, k) => edge.getPointAtLength(12 * k))).filter(within).length;
}).reduce((a, b) => a + b)"""
SPILLING = """() => [...document.querySelectorAll(".node")]
  .filter(node => node.getBBox().width > 153).map(node => node.dataset.id)"""


@pytest.mark.parametrize(
    ("words", "id"),
    [
        ("Lemma 12", "hg.lemma12"),
        ("Theorem 6", "hg.thm6"),
        ("thm 3.2", "css.thm3.2"),
        ("eq. 13", "hg.thm6"),
        ("equation 20", "hg.eq20"),
        ("hg.lemma12", "hg.lemma12"),
        ("34816", "hg.m-min"),
        ("34 816", "hg.m-min"),
        ("34,822", "hg.m-min-repaired"),
        ("1555878", "hg.m-min-0.04"),
        ("0.91", "hg.threshold"),
        ("m_min", "hg.m-min"),
        ("C0", "css.c0"),
        ("Bollmann's lemma", "hg.lemma15"),
        ("Bollmann", "hg.lemma15"),
        ("best C", "css.c0"),
        ("margin bound", "hg.thm6"),
        ("McAllester", "hg.thm2"),
        ("Table 2", "css.table2"),
        ("Figure 6", "hg.factor-2"),
    ],
)
def test_a_result_is_the_first_hit_and_the_click_lands_on_its_card(page, words, id):
    page.goto("search.html")
    page.get_by_role("searchbox").fill(words)
    page.keyboard.press("Enter")
    page.locator("ul.search a").first.click()
    expect(page.locator(".claim:target")).to_have_id(id)
    expect(page.locator(".claim:target .claim-title")).to_be_in_viewport()


def search(page, words):
    page.goto(f"search.html?q={words}")
    expect(page.get_by_role("searchbox")).to_have_value(words)
    return page.locator("#search-summary").inner_text(), page.locator("ul.search li").all_inner_texts()


def test_figures_proofs_and_words_are_found_with_legible_excerpts(page):
    assert any("0.91 is this threshold" in hit for hit in search(page, "0.91")[1])
    assert search(page, "Proof of Lemma 13")[1][0].startswith("Proof of Lemma 13, among the paper's lines")
    assert any("2x/(1−2x)" in hit for hit in search(page, "whole series will turn out")[1])
    summary, hits = search(page, "hg.lemma12")
    assert summary.startswith(f"{len(hits)} match")
    assert search(page, "<b>zzz(") == ("No matches for “<b>zzz(”.", [])


def test_typing_in_the_search_box_leaves_the_page_where_it_is(page):
    page.goto("bollmann.html")
    page.evaluate("document.fonts.ready.then(() => scrollTo(0, 3000))")
    page.keyboard.press("/")
    page.keyboard.type("lemma")
    expect(page.get_by_role("searchbox")).to_have_value("lemma")
    assert page.evaluate("scrollY") == 3000


def test_links_name_a_result_as_the_paper_does(page):
    page.goto("index.html")
    for paper, name in zip(page.locator(".paper").all(), ("Theorem 6 hg.thm6", "Theorem 3.2 css.thm3.2"), strict=True):
        expect(paper.locator(".main-theorem")).to_contain_text("The main theorem holds")
        expect(paper.locator(".main-theorem a")).to_contain_text(name)
        expect(paper).to_contain_text("Its experiments, run again")


def test_a_pinned_claim_shows_just_what_it_rests_on_and_what_rests_on_it(page):
    def shown(selector):
        return set(page.locator(selector).evaluate_all("all => all.map(x => x.dataset.id ?? x.hash.slice(1))"))

    page.goto("graph.html")
    page.locator("[data-id='hg.lemma12']").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".node.pinned")).to_be_focused()
    expect(page.locator(".node.pinned")).to_be_in_viewport()
    expect(page.locator(".node.pinned")).to_contain_text("Lemma 12")
    page.mouse.wheel(0, 600)
    assert shown(".node.under") == shown(".pinned-lists .under a") == {"hg.lemma11"}
    assert shown(".node.over") == shown(".pinned-lists .over a") > {"hg.lemma14", "hg.thm10", "hg.thm6"}
    assert "hg.lemma13" not in shown(".node:visible")

    page.locator(".node.over[data-id='hg.thm6']").click()
    expect(page.locator(".node.pinned")).to_contain_text("Theorem 6")
    page.go_back()
    expect(page.locator(".node.pinned")).to_contain_text("Lemma 12")
    page.keyboard.press("Escape")
    expect(page.locator("[id='node-hg.lemma12']")).to_be_focused()
    page.goto("bollmann.html")
    page.locator("[id='hg.lemma12']").get_by_text("See in the graph").click()
    page.get_by_text("Read it", exact=True).click()
    expect(page.locator(".claim:target")).to_have_id("hg.lemma12")


def test_a_node_lives_on_after_a_failed_load(browser, address):
    with browser.new_context(base_url=address) as context:
        page = context.new_page()
        page.goto("graph.html#node-hg.lemma12")
        page.route("**/graph/hg.lemma11.js", lambda route: route.abort(), times=1)
        page.locator(".node.under").click()
        expect(page.locator(".pinned-view")).to_contain_text("could not be loaded")
        page.locator("[id='node-hg.lemma12']").click()
        expect(page.locator(".node.pinned")).to_contain_text("Lemma 12")


def test_a_keyboard_reaches_any_claim_by_name_and_its_focus_stays_in_sight(page):
    page.goto("graph.html")
    names = page.locator(".all-claims .node").evaluate_all(
        "all => all.map(node => node.querySelector('title').textContent.split(/: | \\(/)[0])"
    )
    assert names.count("Theorem 6") == 1
    page.get_by_label("Go to").focus()
    page.keyboard.type("Theorem 6")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".node.pinned")).to_have_attribute("data-id", "hg.thm6")
    for _ in range(page.locator(".node.under").count() // 2):
        page.keyboard.press("Shift+Tab")
        hidden = """() => { const [focus, bar] = [document.activeElement, document.querySelector(".pinned-bar")];
          return !bar.contains(focus) && focus.matches(".node")
            && focus.getBoundingClientRect().top < bar.getBoundingClientRect().bottom; }"""
        assert not page.evaluate(hidden)


@pytest.mark.parametrize("id", [None, "hg.thm6", "hg.lemma11", "css.thm3.2"])
def test_no_edge_crosses_a_label(page, id):
    page.goto("graph.html" + (f"#node-{id}" if id else ""))
    expect(page.locator(".node.pinned")).to_have_count(1 if id else 0)
    page.evaluate("document.fonts.ready")
    assert page.evaluate(CROSSINGS) == 0 and page.evaluate(SPILLING) == []
    page.evaluate("document.querySelector('.graph:not([hidden] *) .edge').setAttribute('d', 'M0 0V400M-90 0V400')")
    assert page.evaluate(CROSSINGS) > 0
