"""A full build of the book against a rebuild after a change to one chapter, and the weight of the heaviest page.

Usage: python -m tests.benchmarks.book [CHAPTER...]. Each build is a new process. Pyodide and the fonts are prepared
before the clock starts, which makes the full build as cheap, and the ratio as hard to meet, as it can be.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from pacproofs.publish import fonts, runtime
from pacproofs.publish.workspace import PACKAGE, book_source, read_tree

MOST_RATIO, MOST_BYTES = 0.25, 1_500_000
BUILD = "from pathlib import Path; from pacproofs.publish.build import build; print(*build(Path('site')).executed)"


def timed_build(folder):
    """Wall seconds, CPU seconds, and the pages executed."""
    start, before = time.perf_counter(), os.times()
    environment = os.environ | {"PYTHONPATH": str(folder)}
    done = subprocess.run(
        [sys.executable, "-c", BUILD], cwd=folder, env=environment, stdout=subprocess.PIPE, check=True
    )
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, cpu, done.stdout.decode().split()


def first_load(page, site):
    """An upper bound, uncompressed: the page, all that it names, and every font."""
    named = re.findall(r'<(?:script|link|img)\b[^>]*?(?:src|href)="([^"]+)"', page.read_text(encoding="utf-8"))
    files = {page, *(page.parent / name for name in named), *site.glob("_static/fonts/*")}
    return sum(file.stat().st_size for file in files)


def main(chapters):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        shutil.copytree(PACKAGE, folder / "pacproofs", ignore=shutil.ignore_patterns("_book"))
        shutil.copytree(book_source(), folder / "book")
        fonts.install(folder / "warm")
        with suppress(runtime.Unavailable):
            runtime.prepare(read_tree(PACKAGE))

        full, full_cpu, executed = timed_build(folder)
        print(f"full build: {full:.1f} s ({full_cpu:.1f} s of CPU), {len(executed)} pages")
        ratios = []
        for chapter in chapters:
            with (folder / "book" / f"{chapter}.md").open("a", encoding="utf-8") as page:
                page.write("\nOne more sentence.\n")
            again, cpu, executed = timed_build(folder)
            assert executed == [chapter], executed
            ratios.append(again / full)
            print(f"after editing {chapter}: {again:.1f} s, {again / full:.2f} of it ({cpu / full_cpu:.2f} by CPU)")

        site = folder / "site"
        weight, heaviest = max((first_load(page, site), page.name) for page in site.rglob("*.html"))
        print(f"heaviest first load: {heaviest}, {weight / 1e6:.2f} MB")
    return int(max(ratios) > MOST_RATIO or weight >= MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["best-c", "bollmann"]))
