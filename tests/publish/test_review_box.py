"""`pacproofs review` under Pyodide."""

from pacproofs.cli import main


def review(page):
    page.fill(".review-box [name=timeout]", "60")
    page.click(".review-box .start")
    status = page.locator(".review-box [role=status]:not([data-state=busy]):not([data-state=idle])")
    return status.inner_text(timeout=240_000)


def test_the_example_is_reviewed_and_its_report_replays(page, runnable_site, tmp_path):
    page.goto("review-an-appendix.html")
    assert "5 steps: 4 proved, 1 refuted." in review(page)
    assert "Line 6" in page.locator("article.refuted").inner_text()
    assert page.locator("article.refuted .plots > svg").count() == 2
    with page.expect_download() as download:
        page.click(".review-box .keep")
    download.value.save_as(tmp_path / "review.html")
    assert main(["recheck", str(tmp_path / "review.html")]) == 0

    page.fill(".review-box [name=text]", r"\[ \text{<img src=x onerror=alert(1)>}(x) + 1 > 1 \]")
    assert page.locator("article").count() == 0
    assert "1 step: " in review(page)
    assert "<img src=x" in page.locator("article").inner_text() and page.locator("article img").count() == 0

    page.fill(".review-box [name=text]", r"\def\a{\a\a} \a")
    assert "expands past the limit" in review(page)
