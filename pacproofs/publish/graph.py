"""The dependency graph as SVG: a band for each topic, in which a claim stands to the right of what it uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from statistics import mean

from pacproofs.papers import TOPICS
from pacproofs.publish.palette import adaptive
from pacproofs.publish.records import VERDICTS, Record, Verified

_CHARACTER, _PADDING, _HEIGHT, _ROW, _LANE, _GAP, _MARGIN, _HEADING = 6.5, 34, 26, 34, 9, 34, 14, 36
_LEAST_WIDTH = 760
_LEAST_SCALE = 0.8  # On a narrower screen the graph scrolls, so that its labels stay readable.
_LOOSE_ROWS = 4  # Claims with no edge inside their band fill columns of this height.
Point = tuple[float, float]


@dataclass
class _Box:
    """A claim, or with no id the lane in which a long edge crosses a column."""

    id: str | None
    before: list["_Box"]
    x: float = 0
    y: float = 0
    width: float = 0


def _columns(uses: Mapping[str, Sequence[str]]) -> tuple[list[list[_Box]], dict[tuple[str, str], list[_Box]]]:
    """Layer one band by longest path. Returns its columns, and the lanes of each edge."""

    @cache
    def depth(id: str) -> int:
        return max((depth(used) + 1 for used in uses[id]), default=0)

    boxes = {id: _Box(id, []) for id in uses}
    connected = {id for id in uses if uses[id]} | {used for row in uses.values() for used in row}
    columns: list[list[_Box]] = [[] for _ in range(max(map(depth, uses)) + 1)]
    lanes: dict[tuple[str, str], list[_Box]] = {}
    shared: dict[tuple[str, int], _Box] = {}
    for id in filter(connected.__contains__, uses):
        columns[depth(id)].append(boxes[id])
        for used in uses[id]:
            previous, lanes[used, id] = boxes[used], []
            for level in range(depth(used) + 1, depth(id)):
                if (used, level) not in shared:
                    shared[used, level] = _Box(None, [previous])
                    columns[level].append(shared[used, level])
                previous = shared[used, level]
                lanes[used, id].append(previous)
            boxes[id].before.append(previous)
    columns += [[] for _ in range(_LOOSE_ROWS - len(columns))]
    for id in (id for id in uses if id not in connected):
        min(columns, key=len).append(boxes[id])
    return [column for column in columns if column], lanes


def _position(columns: list[list[_Box]], top: float) -> Point:
    """Give every box its place, each as near as it can be to what it uses. Returns the far corner."""
    x, bottom = 2.0 * _MARGIN, top
    for column in columns:
        width = max(len(box.id or "") for box in column) * _CHARACTER + _PADDING
        column.sort(key=lambda box: mean(used.y for used in box.before) if box.before else float("inf"))
        y = top
        for box in column:
            room = _ROW if box.id else _LANE
            box.x, box.y, box.width = x, y + room / 2, width
            y += room
        x, bottom = x + width + _GAP, max(bottom, y)
    return x - _GAP + 2 * _MARGIN, bottom


def _along(start: _Box, boxes: Sequence[_Box]) -> str:
    """A path inside a band, from left to right."""
    x, y = start.x + start.width, start.y
    path = f"M{x:.0f} {y:.0f}"
    for box in boxes:
        middle = (x + box.x) / 2
        path += f"H{x:.0f}C{middle:.0f} {y:.0f} {middle:.0f} {box.y:.0f} {box.x:.0f} {box.y:.0f}"
        x, y = box.x + box.width, box.y
    return path


def _across(start: _Box, end: _Box) -> str:
    """A path between bands, up or down."""
    side = _HEIGHT / 2 if end.y > start.y else -_HEIGHT / 2
    (x0, y0), (x1, y1) = (start.x + start.width / 2, start.y + side), (end.x + end.width / 2, end.y - side)
    middle = (y0 + y1) / 2
    return f"M{x0:.0f} {y0:.0f}C{x0:.0f} {middle:.0f} {x1:.0f} {middle:.0f} {x1:.0f} {y1:.0f}"


def _edge(start: _Box, lanes: Sequence[_Box] | None, end: _Box, is_use: bool) -> str:
    # Edges between bands would hide the rest, so they show only while a claim is traced.
    path, opacity = (_across(start, end), 0) if lanes is None else (_along(start, [*lanes, end]), 0.8)
    look = 'class="edge"' if is_use else 'class="mends" stroke-dasharray="3 3"'
    ends = f'data-from="{escape(start.id or "")}" data-to="{escape(end.id or "")}"'
    return f'<path {look} {ends} d="{path}" opacity="{opacity}" marker-end="url(#graph-arrow)"/>'


def _node(box: _Box, record: Record, address: str) -> str:
    verdict = VERDICTS[record.standing]
    colour, label = adaptive(verdict.colour), escape(f"{record.id}, {record.standing}: {record.title}")
    place = f'x="{box.x:.0f}" y="{box.y - _HEIGHT / 2:.0f}" width="{box.width:.0f}" height="{_HEIGHT}" rx="6"'
    dashes = ' stroke-dasharray="3 2"' if record.verdict == "cited" else ""
    return (
        f'<a class="node" id="node-{escape(record.id)}" href="{escape(address)}" '
        f'data-id="{escape(record.id)}" aria-label="{label}">'
        f'<title>{label}</title><rect {place} style="fill: {adaptive("paper")}"/>'
        f'<rect {place} style="fill: {colour}; stroke: {colour}" fill-opacity=".11"{dashes}/>'
        f'<text x="{box.x + 14:.0f}" y="{box.y + 4.5}" text-anchor="middle" style="fill: {colour}">'
        f"{verdict.mark}</text>"
        f'<text x="{box.x + 26:.0f}" y="{box.y + 4.5}" style="fill: {adaptive("ink")}">{escape(record.id)}</text></a>'
    )


def draw(verified: Verified, address: Callable[[str], str]) -> str:
    claims = verified.claims
    before = {id: list(dict.fromkeys([*claims[id].depends_on, *verified.repairs[id]])) for id in claims}
    boxes: dict[str, _Box] = {}
    lanes: dict[tuple[str, str], list[_Box]] = {}
    bands, width, top = [], float(_LEAST_WIDTH), 0.0
    for topic in dict.fromkeys([*TOPICS, *(record.topic for record in claims.values())]):
        members = [id for id in claims if claims[id].topic == topic]
        if members:
            columns, band_lanes = _columns({id: [u for u in before[id] if u in members] for id in members})
            right, bottom = _position(columns, top + _HEADING)
            boxes |= {box.id: box for column in columns for box in column if box.id}
            lanes |= band_lanes
            bands.append((TOPICS.get(topic, topic), top, bottom + _MARGIN / 2))
            width, top = max(width, right), bottom + _MARGIN * 1.2
    parts = [
        f'<rect y="{start:.0f}" width="{width:.0f}" height="{end - start:.0f}" rx="10" fill-opacity=".25" '
        f'style="fill: {adaptive("rule")}"/><text x="{_MARGIN}" y="{start + 23:.0f}" font-weight="600" font-size="15" '
        f'style="fill: {adaptive("ink")}">{escape(title)}</text>'
        for title, start, end in bands
    ]
    parts += [_node(box, claims[id], address(id)) for id, box in boxes.items()]
    # Edges go on top, so that one which passes a claim cannot seem to start there.
    parts.append(f'<g fill="none" pointer-events="none" style="stroke: {adaptive("muted")}">')
    for record in claims.values():
        for used in before[record.id]:
            parts.append(_edge(boxes[used], lanes.get((used, record.id)), boxes[record.id], used in record.depends_on))
    parts.append("</g>")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" role="group" aria-label="Dependency graph" '
        f'width="{width:.0f}" height="{top:.0f}" viewBox="0 0 {width:.0f} {top:.0f}" font-size="13" '
        f'style="min-width: {_LEAST_SCALE * width:.0f}px" '
        'font-family="Source Sans Pro, STIX Two Math"><marker id="graph-arrow" markerWidth="7" markerHeight="7" '
        f'refX="7" refY="3.5" orient="auto" markerUnits="userSpaceOnUse"><path d="M0 0 7 3.5 0 7z" '
        f'style="fill: {adaptive("muted")}"/></marker>{"".join(parts)}</svg>'
    )
