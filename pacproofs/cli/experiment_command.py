"""pacproofs experiment: repeat one of the papers' experiments, and judge the conclusions drawn from it."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pacproofs.cli import terminal
from pacproofs.experiments.findings import Finding, ResultsError, judge
from pacproofs.experiments.protocols import DEFAULT_SEED, EXPERIMENT_OF
from pacproofs.experiments.stored import Run, flattened, open_run

_STYLES = {"reproduced": "green", "partly": "yellow", "not reproduced": "red", "inconclusive": "blue"}


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"expected a whole number from {least} to {most}, got {text[:40]!r}")
        return int(text)

    return parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help=f"one of {', '.join(EXPERIMENT_OF)}; or a results file, to show it")
    add("--quick", action="store_true", help="run the same code with few repetitions; gives no verdicts")
    add("--seed", metavar="S", type=_whole_number(0, 2**32 - 1), default=DEFAULT_SEED, help="default: %(default)s")
    add("--out", metavar="DIR", type=Path, default="pacproofs-results", help="for results (default: %(default)s)")
    add("--data", metavar="DIR", type=Path, help="read the data sets from this folder")
    add("--download", action="store_true", help="fetch any missing data set from the UCI repository")
    add("--workers", metavar="N", type=_whole_number(1, 1024), help="processes to use (default: one for each core)")


def run(args: argparse.Namespace) -> int:
    if args.name not in EXPERIMENT_OF and (args.name.endswith(".json") or os.path.isfile(args.name)):
        stored = open_run(Path(args.name), {})
        _show(stored, [claim for claim, name in EXPERIMENT_OF.items() if name == stored.document.get("experiment")])
        return 0
    from pacproofs.experiments.run import run_experiment
    from pacproofs.processes import cores

    try:
        with terminal.progress() as report:
            done = run_experiment(
                args.name,
                quick=args.quick,
                seed=args.seed,
                out=args.out,
                data=args.data,
                download=args.download,
                workers=args.workers or cores(),
                report=report,
            )
    except KeyboardInterrupt:
        print("pacproofs: interrupted; the same command resumes the run", file=sys.stderr)
        return 130

    _show(done, [args.name])
    if done.was_complete:
        print("This is from an earlier run. To run again, move the file away or choose another --out.")
    return 0


def _show(run: Run, claims: list[str]) -> None:
    output, is_quick = terminal.console(), bool(run.document.get("quick"))
    try:
        found = [finding for claim in claims for finding in judge(claim, run.document)]
    except ResultsError:
        found = []
    for finding in found:
        output.print(f"The paper claims: {finding.claim}", style="bold")
        output.print(Padding(_details(finding, with_verdict=not is_quick), (0, 0, 1, 2), expand=False))
    if not found:
        output.print("Today's rules do not fit these results, so here they are as stored, without verdicts.")
        for place, value in flattened(run.document["results"]):
            print(f"  {json.dumps(place)[1:-1]}: {json.dumps(value)}")
    if is_quick:
        output.print("A quick run only shows that the code works. It is too short to judge the paper by.")
    for place, credit in flattened(run.document.get("data")):
        if place.endswith(".credit"):
            output.print(f"Data: {place.removesuffix('.credit')}, from {credit}.")
    if run.differences:
        output.print(
            "Note: this run differs from one made here and now. It is judged by today's rules.", style="yellow"
        )
        for difference in run.differences:
            output.print(f"  {difference}")
    output.print(f"Results: {run.path}", soft_wrap=True)


def _details(finding: Finding, with_verdict: bool) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_row("paper", Text(finding.paper))
    grid.add_row("ours", Text(finding.ours))
    if with_verdict:
        grid.add_row("verdict", Text(finding.verdict, style=_STYLES[finding.verdict]))
        if finding.reason:
            grid.add_row("why", Text(finding.reason))
    return grid
