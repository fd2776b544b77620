"""The verdicts on the papers' empirical claims. This needs only the standard library."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from pacproofs.experiments.protocols import experiment_of
from pacproofs.experiments.results import ResultsError, read, recorded
from pacproofs.experiments.rules import committees, ellipse, long_chains, normalisation
from pacproofs.experiments.rules.finding import Finding, Json, unsettled

__all__ = ["Finding", "ResultsError", "findings", "judge"]

_RULES: dict[str, Callable[[Json], list[Finding]]] = {
    "hg.fig2": ellipse.findings,
    "hg.fig3": normalisation.findings,
    "hg.fig4": normalisation.findings,
    "css.table1": committees.table1,
    "css.table2": committees.table2,
    "css.long-chains": long_chains.findings,
}


def findings(claim_id: str, path: str | PathLike[str] | None = None) -> list[Finding]:
    """Judge the recorded run, which must match today's protocol, or else the results file at `path`."""
    if path is None:
        return judge(claim_id, recorded(claim_id))
    document = read(Path(path), {"experiment": experiment_of(claim_id)})
    doubts = ["a quick run is too short to judge by"] * bool(document.get("quick"))
    return [one if one.reason else unsettled(one, doubts) for one in judge(claim_id, document)]


def judge(claim_id: str, document: Json) -> list[Finding]:
    """Apply a claim's decision rules to the contents of a results file."""
    rules = _RULES[claim_id]
    try:
        return rules(document["results"])
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError, StopIteration) as error:
        raise ResultsError(f"the results of {claim_id} are incomplete: {error!r}") from error
