"""The dependency graph as SVG: all claims by topic, or one claim with what it rests on and what rests on it."""

import textwrap
from collections.abc import Sequence
from html import escape

from pacproofs.papers import TOPICS
from pacproofs.publish.layers import GAP, HEIGHT, WIDTH, Box, Layout, among, lay_out, outwards, reached, reversed_edges
from pacproofs.publish.palette import adaptive
from pacproofs.publish.records import VERDICTS, Record, Verified

_MARGIN, _HEADING, _CHARACTERS = 12, 38, 24
_ID_CHARACTERS = 27
_LEAST_SCALE = 0.75  # On a narrower screen the graph scrolls, so that its labels stay readable.


def _y(row: int, top: float) -> float:
    return top + row * (HEIGHT + GAP)


def _edge(route: Sequence[Box], top: float, is_use: bool) -> str:
    path = f"M{route[0].x:.0f} {_y(route[0].row, top) + HEIGHT:.0f}"
    for upper, lower in zip(route, route[1:], strict=False):
        y = _y(lower.row, top)
        path += f"C{upper.x:.0f} {y - GAP / 2:.0f} {lower.x:.0f} {y - GAP * 0.6:.0f} {lower.x:.0f} {y - 6:.0f}"
        path += f"V{y if lower.id else y + HEIGHT:.0f}"
    look = 'class="edge"' if is_use else 'class="mends" stroke-dasharray="3 3"'
    return f'<path {look} data-from="{escape(route[0].id or "")}" data-to="{escape(route[-1].id or "")}" d="{path}"/>'


def _text(x: float, y: float, words: str, colour: str, look: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {look} style="fill: {adaptive(colour)}">{escape(words)}</text>'


def _shortened(id: str) -> str:
    return id if len(id) <= _ID_CHARACTERS else f"{id[: _ID_CHARACTERS - 12]}…{id[-10:]}"


def _node(box: Box, top: float, record: Record, attributes: str) -> str:
    verdict, name = VERDICTS[record.standing], record.name.replace("$", "")
    colour, title = adaptive(verdict.colour), ": ".join(dict.fromkeys((name, record.title.replace("$", ""))))
    x, y = box.x - WIDTH / 2, _y(box.row, top)
    place = f'x="{x:.0f}" y="{y:.0f}" width="{WIDTH}" height="{HEIGHT}" rx="6"'
    dashes = ' stroke-dasharray="3 2"' if record.verdict == "cited" else ""
    lines = textwrap.wrap(name, _CHARACTERS, max_lines=2, placeholder="…")
    weight = 'font-weight="600" font-size="14"' if record.name != record.title else ""
    words = [
        _text(x + 7, y + 30 - 14 * (len(lines) - k) + (14 if len(lines) > 1 else 8), line, "ink", weight)
        for k, line in enumerate(lines)
    ]
    return (
        f'<a {attributes} href="#node-{escape(record.id)}" data-id="{escape(record.id)}">'
        f"<title>{escape(f'{title} ({record.id}, {record.standing})')}</title>"
        f'<rect {place} style="fill: {adaptive("paper")}"/>'
        f'<rect {place} style="fill: {colour}; stroke: {colour}" fill-opacity=".11"{dashes}/>{"".join(words)}'
        + _text(x + 7, y + 45, verdict.mark, verdict.colour, 'font-size="11"')
        + _text(x + 19, y + 45, _shortened(record.id), "muted", 'font-size="10.5"')
        + "</a>"
    )


def _edges(layout: Layout, top: float, verified: Verified, marker: str) -> str:
    paths = (_edge(route, top, used in verified.claims[id].depends_on) for (used, id), route in layout.routes.items())
    return f'<g fill="none" marker-end="url(#{marker})" style="stroke: {adaptive("muted")}">{"".join(paths)}</g>'


def _band(width: float, top: float, bottom: float, colour: str, title: str, baseline: float) -> str:
    place = f'x="{-width / 2:.0f}" y="{top:.0f}" width="{width:.0f}" height="{bottom - top:.0f}"'
    tint = (
        f'<rect {place} rx="10" fill-opacity="{0.25 if colour == "rule" else 0.08}" style="fill: {adaptive(colour)}"/>'
    )
    return tint + _text(_MARGIN - width / 2, baseline, title, "ink", 'font-weight="600" font-size="15"')


def _svg(parts: Sequence[str], width: float, height: float, label: str, marker: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" role="group" aria-label="{escape(label)}" '
        f'width="{width:.0f}" height="{height:.0f}" viewBox="{-width / 2:.0f} 0 {width:.0f} {height:.0f}" '
        f'font-size="12.5" style="min-width: {_LEAST_SCALE * width:.0f}px" '
        f'font-family="Source Sans Pro, STIX Two Math"><marker id="{marker}" markerWidth="7" markerHeight="7" '
        'refX="7" refY="3.5" orient="auto" markerUnits="userSpaceOnUse"><path d="M0 0 7 3.5 0 7z" '
        f'style="fill: {adaptive("muted")}"/></marker>{"".join(parts)}</svg>'
    )


def by_topic(verified: Verified) -> list[str]:
    """A drawing for each topic, with the edges inside it."""
    claims, drawings = verified.claims, list[str]()
    before = {id: list(dict.fromkeys([*claims[id].depends_on, *verified.repairs[id]])) for id in claims}
    titles = TOPICS | {claim.topic: claim.topic for claim in claims.values() if claim.topic not in TOPICS}
    members = {topic: [id for id in claims if claims[id].topic == topic] for topic in titles}
    uses = {topic: among(ids, before) for topic, ids in members.items() if ids}
    layouts = {topic: lay_out(outwards(edges)[::-1], edges) for topic, edges in uses.items()}
    width = max(layout.width for layout in layouts.values()) + 2 * _MARGIN
    for topic, layout in layouts.items():
        bottom, marker = _y(layout.rows, _HEADING) - GAP + _MARGIN, f"arrow-{len(drawings)}"
        parts = [_band(width, 0, bottom, "rule", titles[topic], 24), _edges(layout, _HEADING, verified, marker)]
        for id, box in layout.boxes.items():
            parts.append(_node(box, _HEADING, claims[id], f'class="node" id="node-{escape(id)}"'))
        drawings.append(_svg(parts, width, bottom, titles[topic], marker))
    return drawings


def around(verified: Verified, id: str) -> tuple[str, list[str], list[str]]:
    """The drawing, what the claim rests on, and what rests on it."""
    claims = verified.claims
    uses = {other: claims[other].depends_on for other in claims}
    under, over = reached(id, uses), reached(id, verified.used_by)
    edges = among([*under, id, *over], uses)
    upper = outwards(among([id, *under], edges))[::-1]
    layout = lay_out([*upper, *outwards(reversed_edges(among([id, *over], edges)))[1:]], edges)
    width, top = max(layout.width, 2 * WIDTH) + 2 * _MARGIN, _HEADING if under else _MARGIN
    middle, end = _y(len(upper) - 1, top), _y(layout.rows, top) - GAP + (_HEADING if over else _MARGIN)
    parts = [_band(width, 0, middle - GAP / 2, "blue", "What it rests on", 24)] * bool(under)
    parts += [_band(width, middle + HEIGHT + GAP / 2, end, "orange", "What rests on it", end - 13)] * bool(over)
    parts.append(_edges(layout, top, verified, "arrow"))
    for other, box in layout.boxes.items():
        role = "pinned" if other == id else "under" if other in under else "over"
        parts.append(_node(box, top, claims[other], f'class="node {role}"'))
    return _svg(parts, width, end, f"The dependencies of {claims[id].name}", "arrow"), under, over
