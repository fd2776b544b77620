"""Lays a dependency graph out in rows, each claim below what it uses.

An edge bends only between two rows, and passes a row in a lane of its own. So none can cross a box.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from statistics import mean

WIDTH, HEIGHT, GAP = 152, 52, 40  # of a box, and between two rows
_BESIDE, _LANE = 10, 7
MOST_IN_A_ROW = 5
Edges = Mapping[str, Sequence[str]]


@dataclass(eq=False)
class Box:
    """A claim, or with no id a lane."""

    id: str | None
    row: int
    above: list["Box"] = field(default_factory=list)
    below: list["Box"] = field(default_factory=list)
    x: float = 0  # of its centre

    @property
    def room(self) -> int:
        return WIDTH + _BESIDE if self.id else _LANE


@dataclass(frozen=True)
class Layout:
    boxes: dict[str, Box]
    routes: dict[tuple[str, str], list[Box]]  # for each edge, its two ends and the lanes between them
    rows: int
    width: float


def reached(id: str, edges: Edges) -> list[str]:
    """Nearest first."""
    found = list(edges[id])
    for known in found:
        found += [other for other in edges[known] if other not in found]
    return found


def reversed_edges(edges: Edges) -> dict[str, list[str]]:
    return {id: [other for other in edges if id in edges[other]] for id in edges}


def among(ids: Sequence[str], edges: Edges) -> dict[str, list[str]]:
    """The edges between these claims, without those that a longer path implies."""
    kept = {id: [other for other in edges[id] if other in ids] for id in ids}
    further = {id: set(reached(id, kept)) for id in ids}
    return {id: [a for a in kept[id] if not any(a in further[b] for b in kept[id])] for id in ids}


def outwards(edges: Edges) -> list[list[str]]:
    """Rows, from the claims that no edge leads to. Long chains start first, and others stay near what leads to them."""

    @cache
    def length(id: str) -> int:
        return max((length(other) + 1 for other in edges[id]), default=0)

    sources, rows, placed = reversed_edges(edges), list[list[str]](), dict[str, int]()
    while len(placed) < len(edges):
        ready = [id for id in edges if id not in placed and all(source in placed for source in sources[id])]
        ready.sort(key=lambda id: -length(id) - 2 * any(placed[source] < len(rows) - 1 for source in sources[id]))
        placed |= dict.fromkeys(ready[:MOST_IN_A_ROW], len(rows))
        rows.append(ready[:MOST_IN_A_ROW])
    return rows


def _place(row: list[Box], wanted: Mapping[Box, float], width: float) -> None:
    """Each as near to where it is wanted as its neighbours allow: halfway between packing from either side."""
    row.sort(key=wanted.__getitem__)
    places = []
    for order, sign in (row, 1), (row[::-1], -1):
        edge, left_to_place, found = -width / 2, sum(box.room for box in row), {}
        for box in order:
            edge = min(max(edge, sign * wanted[box] - box.room / 2), width / 2 - left_to_place)
            found[box] = sign * (edge + box.room / 2)
            edge, left_to_place = edge + box.room, left_to_place - box.room
        places.append(found)
    for box in row:
        box.x = (places[0][box] + places[1][box]) / 2


def lay_out(rows: Sequence[Sequence[str]], uses: Edges) -> Layout:
    """Positions are measured from the middle."""
    boxes = {id: Box(id, number) for number, row in enumerate(rows) for id in row}
    filled = [[boxes[id] for id in row] for row in rows]
    lanes, routes = dict[tuple[str, int], Box](), dict[tuple[str, str], list[Box]]()
    for id, used in [(user, lemma) for user in boxes for lemma in uses[user]]:
        route = routes[used, id] = [boxes[used]]
        for number in range(boxes[used].row + 1, boxes[id].row):
            if (used, number) not in lanes:
                filled[number].append(lanes.setdefault((used, number), Box(None, number)))
            route.append(lanes[used, number])
        route.append(boxes[id])
        for upper, lower in zip(route, route[1:], strict=False):
            upper.below.append(lower)
            lower.above.append(upper)
    width = max(sum(box.room for box in row) for row in filled)
    for sweep in range(9):
        for row in filled[:: 1 if sweep % 2 else -1]:
            near = {box: (box.above if sweep % 2 else box.below) or box.above + box.below or [box] for box in row}
            _place(row, {box: mean(other.x for other in near[box]) for box in row}, width)
    return Layout(boxes, routes, len(rows), width)
