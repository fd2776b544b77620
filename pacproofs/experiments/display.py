"""Recorded results as Markdown, for the book and for notebooks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from pacproofs.experiments.results import file_name, recorded


@dataclass(frozen=True)
class Markdown:
    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Table(Markdown):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def _repr_html_(self) -> str:
        """Each cell carries its heading, so that a narrow screen can set a row as a list."""
        head = "".join(f"<th>{_html(title)}</th>" for title in self.header)
        body = "".join(
            "<tr>"
            + "".join(
                f'<td data-title="{escape(t)}">{_html(cell)}</td>' for t, cell in zip(self.header, row, strict=True)
            )
            + "</tr>"
            for row in self.rows
        )
        return f'<div class="measurements"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def _html(cell: object) -> str:
    """Of Markdown, a cell may use bold and code. A mean stays on one line with its interval."""
    text = escape(str(cell)).replace(" ± ", "\xa0±\xa0")
    return re.sub(r"`(.+?)`", r"<code>\1</code>", re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", text))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    body = list(rows)
    lines = [header, ["---"] * len(header), *body]
    return Table("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines), header, body)


def provenance(*claim_ids: str) -> Markdown:
    """Say which recorded runs a page draws from, and whose data they used."""
    paragraphs = []
    for claim_id in claim_ids:
        run = recorded(claim_id)
        versions = ", ".join(f"{name} {version}" for name, version in run["versions"].items())
        credits = "".join(f" The {name} data: {source['credit']}." for name, source in run["data"].items())
        paragraphs.append(
            f"`{file_name(run['experiment'], run['seed'], run['quick'])}` comes from "
            f"`pacproofs experiment {claim_id} --seed {run['seed']}`, with {versions}.{credits}"
        )
    return Markdown("\n\n".join(paragraphs))
