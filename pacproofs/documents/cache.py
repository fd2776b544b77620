"""What was found for a step, kept by its reading and our version. A proof from here is replayed, not trusted."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import Any

from pacproofs.decide import confidence, stored
from pacproofs.decide.replay import replay
from pacproofs.documents import doubts, given
from pacproofs.documents.congruence import CONGRUENCE, cores
from pacproofs.documents.context.grammar import CLAIMS
from pacproofs.documents.context.implied import Implied
from pacproofs.documents.obligations import FIRM, HABITUAL, NOTATION, TENTATIVE, Obligation, Poses
from pacproofs.documents.pointwise import POINTWISE
from pacproofs.documents.recall import with_recalled
from pacproofs.documents.report.findings import Curves, Details, Finding, Repair
from pacproofs.documents.steps import Step
from pacproofs.errors import InputError
from pacproofs.kernel.terms import Refused, Term
from pacproofs.notation import to_text
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tree import Node
from pacproofs.terms.binders import strip_forall
from pacproofs.terms.traversal import conjuncts

_LINE = re.compile(r"(?<=\b[Ll]ine )\d+")
_PLACES = ("file", "line", "title", "start", "spans", "chain", "types", "topics")  # The key has the last two apart.


def default_folder() -> str:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "pacproofs" / "review"
    return os.environ.get("PACPROOFS_CACHE") or str(usual)


@cache
def _version() -> str:
    """Any change to our sources is a new version."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return _digest([(file.name, (s := file.stat()).st_size, s.st_mtime_ns) for file in files])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()


def _parts(value: Any) -> list[Any]:
    """Without any place in a file."""
    if isinstance(value, Node):
        return [value.kind, value.text if value.kind != "order" else "", value.source, *value.parts]
    if isinstance(value, Step):
        return [getattr(value, field.name) for field in fields(value) if field.name not in _PLACES]
    if isinstance(value, Implied):  # A firm verdict is checked again against the steps before it, when it is loaded.
        return [value.mood, *([value.node] if value.is_inline or value.mood not in CLAIMS else [])]
    if hasattr(value, "_fields"):
        return [getattr(value, name) for name in value._fields if name not in ("line", "sentence", "keys")]
    return sorted(value) if isinstance(value, frozenset) else list(value)


def _lines(step: Step) -> list[int]:
    """Those that a finding may name, in an order that does not depend on where they are."""
    found = [*step.doubts, *(fact.doubt for fact in step.facts if fact.doubt)]
    return [
        step.line,
        *(fact.line for fact in (*step.facts, *step.definitions, *step.recalled)),
        *(fact.type.line for fact in step.facts if fact.type),
        *(doubt.line for doubt in found),
        *(result.line for result in step.earlier),
        *(each.line for each in step.implied),
    ]


def _loaded(entry: dict[str, Any], step: Step) -> Finding:
    """With the lines and the places of the step as it now stands."""
    lines = dict(zip(entry["lines"], _lines(step), strict=True))

    def moved(value: Any) -> Any:
        if isinstance(value, str):
            return _LINE.sub(lambda line: str(lines.get(int(line[0]), line[0])), value)
        return tuple(map(moved, value)) if isinstance(value, list) else value

    found = {name: moved(value) for name, value in entry["finding"].items() if name != "proofs"}
    details, mended = Details(*found["details"]), found["mended"] and Repair(*found["mended"])
    if mended and mended.fix:
        mended = mended._replace(
            fix=(
                mended.fix[0] + step.start - entry["start"],
                mended.fix[1] + step.start - entry["start"],
                mended.fix[2],
            )
        )
    kept = [Doubt(*doubt) for doubt in found["doubts"]]
    found |= {
        "file": step.file,
        "line": step.line,
        "doubts": tuple(doubt._replace(line=lines.get(doubt.line, step.line)) for doubt in kept),
        "mended": mended,
        "details": details._replace(title=step.title, curves=tuple(Curves(*curve) for curve in details.curves)),
    }
    return Finding(**found, proofs=tuple(entry["finding"]["proofs"]))


def _readings(step: Step, finding: Finding) -> Iterator[tuple[Step, Obligation]]:
    """Those that a finding may be about, the likeliest first."""
    steps = [replace(step, is_pointwise=any(doubt.text == POINTWISE.text for doubt in finding.doubts))]
    if finding.doubts:
        steps += filter(
            None, (step.above and given.as_implication(step), with_recalled(step), given.without_chance(step))
        )
        steps += (core.step for core in cores(step) if any(doubt.text == CONGRUENCE.text for doubt in finding.doubts))
    own = len(steps)
    for at, each in enumerate(steps):
        poses = Poses(each)
        with suppress(InputError):
            yield from ((each, poses.at(level)) for level in (FIRM, TENTATIVE))
            yield each, (fullest := poses.at(HABITUAL))
            if finding.given and at < own and (informed := given.with_earlier(each, fullest)):
                steps.append(informed)
        for level in poses.levels[HABITUAL + 1 :]:
            with suppress(InputError):
                yield each, poses.at(level)


def _is_existence(condition: Term) -> bool:
    """A proof in the theories may assume that a mean or a function's value exists."""
    body = strip_forall(condition)[2]
    return body.op == "defined" and body.args[0].op == "apply"


def _problems(step: Step, finding: Finding, statement: Term) -> Iterator[tuple[Step, Obligation]]:
    """The readings of the step that this statement is. All but a firm refutation may have left out conditions."""
    used = {to_text(condition): condition for condition in conjuncts(strip_forall(statement)[1])}
    for each, posed in _readings(step, finding):
        whole, own = posed.problem, {to_text(condition): condition for condition in posed.problem.conditions}
        assumed = [c for text, c in used.items() if text not in own and whole.shapes is not None and _is_existence(c)]
        conditions = (*(condition for text, condition in own.items() if text in used), *assumed)
        posed = posed._replace(origins=dict.fromkeys(assumed, NOTATION) | posed.origins)
        free = whole.conclusion.free.union(*(condition.free for condition in conditions))
        pruned = replace(whole, conditions=conditions, variables=tuple(x for x in whole.variables if x in free))
        for problem in (whole,) if finding.verdict in confidence.FAILING else (whole, pruned):
            if to_text(problem.statement) == to_text(statement):
                yield each, posed._replace(problem=problem)


def _is_borne_out(finding: Finding, step: Step, posed: Obligation, verdict: str) -> bool:
    """Whether it shows this reading and, if it is firm, whether that has no doubt and no second reading."""
    problem = posed.problem
    if finding.statement != problem.reading:
        return False
    if finding.doubts or step.is_vouched:
        return True
    is_proved = verdict == "proved"
    found = doubts.of_a_proof(step, posed) if is_proved else doubts.of_a_refutation(step, posed, verdict)
    return not (
        any(doubt.undermines(verdict) for doubt in found)
        or (problem.notation and not is_proved)
        or confidence.readings(problem, doubts.granted(step, verdict))
    )


def _replayed(finding: Finding, step: Step, timeout: float) -> Iterator[dict[str, Any]]:
    """Its proofs, once the kernel has accepted them as being about this step."""
    firm = None if finding.verdict in ("unknown", "skipped") else finding.verdict
    wanted = [finding.as_read] * bool(finding.as_read) + ["proved"] * bool(finding.mended)
    if firm != (None if finding.doubts else finding.as_read) or (finding.suspect and not finding.as_read):
        raise ValueError("the verdict is not that of the proof")
    for document, verdict, suffix in zip(finding.proofs, wanted, ("", ":repair"), strict=False):
        (result,) = replay(stored.as_text(dict(document)), timeout)
        if result.verdict != verdict or result.statement is None:
            raise ValueError("the proof does not replay")
        readings = _problems(step, finding, result.statement)
        if not suffix and not any(_is_borne_out(finding, *reading, verdict) for reading in readings):
            raise ValueError("the proof is about another statement")
        document = {**document, "verdicts": [{**document["verdicts"][0], "place": f"{step.file}:{step.line}{suffix}"}]}
        yield {**document, "sha256": stored.checksum(document)}
    if len(finding.proofs) != len(wanted):
        raise ValueError("a proof is missing")


class Cache:
    """One that is damaged, or cannot be written, only costs time."""

    def __init__(self, folder: str, timeout: float) -> None:
        self.folder, self.timeout = Path(folder), timeout
        self.digests: dict[int, tuple[object, str]] = {}  # Steps share most of their facts and earlier results.

    def _shape(self, value: object) -> object:
        if isinstance(value, str):
            return _LINE.sub("", value) if "ine " in value else value
        if not isinstance(value, Node | Step | tuple | frozenset):
            return value
        if id(value) not in self.digests:
            self.digests[id(value)] = value, _digest([*map(self._shape, _parts(value))])
        return self.digests[id(value)][1]

    def path(self, step: Step) -> Path:
        lines, types = _lines(step), step.types
        said = (
            self._shape(step),
            sorted((name, found[:2]) for name, found in types.table.items()),
            sorted(types.twins),
            types.log_base,
            sorted(step.topics),
            [(offset - step.start, text) for offset, text in step.spans],
            [*map(lines.index, lines)],
        )
        return self.folder / f"{_digest((_version(), self.timeout, said))}.json"

    def remembered(self, step: Step, judge: Callable[[Step], Finding | None]) -> Finding | None:
        path = self.path(step)
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError, Refused):
            found = _loaded(json.loads(path.read_bytes()), step)
            return replace(found, proofs=tuple(_replayed(found, step, max(self.timeout, 10))))
        if (finding := judge(step)) is not None:
            entry = {
                "lines": _lines(step),
                "start": step.start,
                "finding": {field.name: getattr(finding, field.name) for field in fields(finding)},
            }
            with suppress(OSError, ValueError):
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                path.write_text(json.dumps(entry, allow_nan=False), encoding="ascii")
        return finding
