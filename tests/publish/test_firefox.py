"""The mathematics, and one proof, in a second engine."""

import shutil
from importlib.util import find_spec

import pytest

from tests.publish.conftest import missing

# The first fraction's and the first sum's parts, and the formulas that have no size or leave their page.
LAYOUT = """
const boxes = (selector) => [...document.querySelector(selector).children].map(part => part.getBoundingClientRect());
const [above, below] = boxes(".formula mfrac"), [sum, start, end] = boxes(".formula munderover");
const shown = [...document.querySelectorAll("math")].filter(math => math.checkVisibility());
return [
  above.bottom <= below.top + 1 && end.top < sum.top && sum.top < start.top,
  shown.length,
  shown.filter(math => math.textContent.trim() && !math.getBoundingClientRect().height).length,
  document.querySelectorAll("merror").length,
  document.documentElement.scrollWidth - document.documentElement.clientWidth,
  [...document.fonts].some(font => font.family.includes("Book Math") && font.status === "loaded"),
];"""
# Whatever Firefox would fetch for itself goes to the test's own server, which has none of it.
PROXIED = {"network.proxy.type": 1, "network.proxy.http": "127.0.0.1", "network.proxy.ssl": "127.0.0.1"}


@pytest.fixture(scope="module")
def firefox(address, tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None or find_spec("marionette_driver") is None:
        missing("Firefox or marionette_driver")
    from marionette_driver.marionette import Marionette

    port = int(address.split(":")[2].partition("/")[0])
    folder, proxy = (
        tmp_path_factory.mktemp("firefox"),
        PROXIED | {f"network.proxy.{x}_port": port for x in ("http", "ssl")},
    )
    driver = Marionette(
        bin=program, headless=True, port=0, prefs=proxy, workspace=str(folder), gecko_log=str(folder / "log")
    )
    driver.start_session()
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


@pytest.mark.parametrize("chapter", ["bollmann", "papers/hg", "bayes-margin"])
def test_the_mathematics_is_laid_out(firefox, address, chapter):
    firefox.navigate(f"{address}{chapter}.html")
    firefox.execute_async_script("document.fonts.ready.then(() => arguments[0]())")
    is_stacked, count, flat, errors, overflow, has_font = firefox.execute_script(LAYOUT, sandbox=None)
    assert (is_stacked, flat, errors, overflow, has_font) == (True, 0, 0, 0, True) and count > 100


def test_a_proof_runs(firefox, address, runnable_site):
    from marionette_driver import Wait

    firefox.navigate(f"{address}bollmann.html")
    firefox.find_element("css selector", "[id='hg.lemma12'] .run").click()
    status = firefox.find_element("css selector", "[id='hg.lemma12'] [role=status]")
    Wait(firefox, timeout=120).until(lambda _: "erdict" in status.text)
    assert status.text.startswith("Verdict: proved.")
