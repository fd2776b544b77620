"""What the site's search knows of the claims. theme/static/search.js ranks them, above the pages that Sphinx finds."""

from collections.abc import Callable
from typing import Any

from pacproofs.publish.records import VERDICTS, Record, Verified


def _words(record: Record) -> str:
    errata = (item["text"] for item in record.errata)
    findings = (finding["paper"] for finding in record.findings)
    return " ".join([record.source, record.summary, *errata, *findings]).replace("$", "")


def index(verified: Verified, address: Callable[[str], str]) -> dict[str, Any]:
    claims = [
        {
            "id": record.id,
            "name": record.name,
            "title": record.title,
            "source": record.source,
            "verdict": record.standing,
            "colour": VERDICTS[record.standing].colour,
            "address": address(record.id),
            "places": record.places,
            "figures": " ".join([record.editable or "", *record.counterexample.values()]),
            "words": _words(record),
        }
        for record in verified.claims.values()
    ]
    lines = [
        {"place": line["place"], "id": passage["claim"], "address": f"papers/{paper}.html#{line['anchor']}"}
        for passage in verified.passages
        for paper in [verified.claims[passage["claim"]].family]
        for line in passage["lines"]
    ]
    return {"claims": claims, "lines": lines, "short": verified.short_forms}
