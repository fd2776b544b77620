"""Decide which directive shows which claim, so that each claim appears exactly once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from pacproofs.papers import TOPICS
from pacproofs.publish.records import Record


@dataclass(frozen=True)
class Slot:
    """One `claim`, `claims` or `remaining-claims` directive."""

    page: str
    serial: int
    kind: str
    arguments: tuple[str, ...]


@dataclass
class Placement:
    shown: dict[Slot, list[str]]
    page_of: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def put(self, id: str, slot: Slot, after: str | None = None) -> None:
        row = self.shown[slot]
        row.insert(row.index(after) + 1 if after else len(row), id)
        self.page_of[id] = slot.page


def place(slots: Sequence[Slot], claims: Mapping[str, Record]) -> Placement:
    """Names win over patterns, patterns over a repair's place beside its claim, and that over the topic."""
    placement = Placement({slot: [] for slot in slots})

    def waiting() -> list[Record]:
        return [record for record in claims.values() if record.id not in placement.page_of]

    for slot in (slot for slot in slots if slot.kind == "claim"):
        for id in slot.arguments:
            if id not in claims:
                placement.problems.append(f"{slot.page}.md: there is no claim {id}")
            elif id in placement.page_of:
                placement.problems.append(f"{slot.page}.md: {id} is already shown in {placement.page_of[id]}.md")
            else:
                placement.put(id, slot)
    for slot in (slot for slot in slots if slot.kind == "claims"):
        for pattern in slot.arguments:
            for record in waiting():
                if fnmatchcase(record.id, pattern):
                    placement.put(record.id, slot)
    for slot, row in placement.shown.items():
        for id in list(row):
            if (repair := claims[id].repair) and repair not in placement.page_of:
                placement.put(repair, slot, after=id)
    for slot in sorted(
        (slot for slot in slots if slot.kind == "remaining-claims"), key=lambda slot: not slot.arguments
    ):
        known = {*TOPICS, *(record.topic for record in claims.values())}
        placement.problems += [f"{slot.page}.md: there is no topic {name}" for name in set(slot.arguments) - known]
        for record in waiting():
            if not slot.arguments or record.topic in slot.arguments:
                placement.put(record.id, slot)
    return placement
