"""Open a results file of any run, and say how that run differs from what today's code would do."""

import json
import platform
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from pacproofs import __version__
from pacproofs.experiments import results
from pacproofs.experiments.protocols import FULL
from pacproofs.experiments.rules.finding import Json

_MOST_DIFFERENCES = 12
_ABSENT = object()


@dataclass(frozen=True)
class Run:
    path: Path
    document: Json
    was_complete: bool
    differences: list[str]


def version_of(name: str) -> str | None:
    """Of Python, of pacproofs, or of an installed distribution."""
    if name in ("pacproofs", "python"):
        return __version__ if name == "pacproofs" else platform.python_version()
    try:
        return metadata.version(name)
    except (metadata.PackageNotFoundError, ValueError):
        return None


def open_run(path: Path, wanted: Json) -> Run:
    """`wanted` has whichever of `experiment`, `seed` and `quick` were asked for. No data set or extra is needed."""
    document = results.read(path, {key: wanted[key] for key in wanted.keys() & {"experiment"}})
    asked: Json = {key: document.get(key) for key in ("experiment", "seed", "quick")} | wanted
    today: Json = {"format": results.FORMAT}
    if isinstance(asked["experiment"], str) and asked["experiment"] in FULL:
        today = results.heading(asked["experiment"], asked["seed"], bool(document.get("quick"))) | wanted
    if isinstance(versions := document.get("versions"), dict):
        today["versions"] = {name: version_of(name) or _ABSENT for name in versions}
    there, here = (dict(flattened({key: one.get(key, _ABSENT) for key in today})) for one in (document, today))
    values = {place: (there.get(place, _ABSENT), here.get(place, _ABSENT)) for place in there | here}
    differences = [
        f"{_shown(place)[1:-1]} is {_shown(old)} there, and {_shown(new)} here"
        for place, (old, new) in values.items()
        if old != new
    ]
    if len(differences) > _MOST_DIFFERENCES:
        differences[_MOST_DIFFERENCES:] = [f"and {len(differences) - _MOST_DIFFERENCES} more"]
    return Run(path, document, True, differences)


def flattened(value: Any, place: str = "") -> Iterator[tuple[str, Any]]:
    """Each number, text or plain list in a document, with its place, such as `samplings.0.chains`."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        yield place, value
        return
    for key, item in value.items():
        yield from flattened(item, f"{place}.{key}" if place else str(key))


def _shown(value: Any) -> str:
    return "absent" if value is _ABSENT else json.dumps(value)
