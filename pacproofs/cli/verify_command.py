import argparse
import atexit
import gc
from collections import Counter

from pacproofs.catalogue.two_cores import verify_on_two_cores
from pacproofs.claims import ErratumKind, Report, Result, Verdict
from pacproofs.claims.cross_check import assignment
from pacproofs.claims.results import CoqRun
from pacproofs.cli import terminal
from pacproofs.cli.claim_output import add_digits, names_in, print_indented, table, verdict_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help='claims to check, or places such as "Lemma 13" (default: all)'
    )
    add_digits(parser)
    parser.add_argument("--coq", action="store_true", help="also have Coq check its claims and the kernel's axioms")
    terminal.add_json(parser)


def _description(result: Result) -> str:
    lines = [result.claim.title]
    if result.counterexample:
        kind = "reading: right as meant; read strictly," if result.kind == ErratumKind.READING else f"{result.kind}:"
        lines.append(f"  {kind} false at {assignment(result.counterexample)}")
    if result.repair:
        lines.append(f"  {'what holds' if result.kind == ErratumKind.READING else 'repair'}: {result.repair}")
    return "\n".join(lines)


def _checkers(result: Result) -> str:
    """Who accepted the claim itself. A star marks a proof of the kernel's from facts that Coq proved."""
    kernel = {Verdict.PROVED: "kernel", Verdict.REFUTED: "kernel", Verdict.CONDITIONAL: "kernel"}.get(result.kernel, "")
    star = "*" * (result.kernel == Verdict.CONDITIONAL and result.verdict == Verdict.PROVED)
    return ", ".join(filter(None, (kernel + star, "Coq" * result.coq)))


def _coq_summary(report: Report, run: CoqRun) -> list[str]:
    lines = ["* From facts about probability and measure, all of which Coq proved."]
    lines *= any("*" in _checkers(result) for result in report)
    lines.append(
        f"Coq accepted {sum(result.coq for result in report)} of the {len(report)} claims, "
        f"and {run.proved} of the kernel's {run.axioms} axioms."
    )
    return [*lines, *(f"The axiom {name} failed: {reason}" for name, reason in run.unproved.items()), *run.notes]


def _print(report: Report, digits: int) -> None:
    coq = report.coq is not None
    console, rows = terminal.console(), table("claim", "verdict", "points", *["checked by"] * coq, "title")
    for result in report:
        points = f"{result.numeric.points:>6}" if result.numeric else ""
        rows.add_row(result.id, verdict_text(result), points, *[_checkers(result)] * coq, _description(result))
    rows.padding = (0, 0, 0, 0)  # To measure and pad each cell would take Rich most of the time that it prints in.
    cells = ((column.header, *column.cells) for column in rows.columns)
    *widths, longest = (max(len(line) for cell in each for line in str(cell).split("\n")) + 1 for each in cells)
    widths.append(max(min(longest - 1, console.width - sum(widths) - len(widths)), 10))
    for column, width in zip(rows.columns, widths, strict=True):
        column.width = width
    console.print(rows)
    for result in report:
        if result.error:
            console.print(f"\n{result.id} failed:", style="bold red")
            print_indented(console, result.error)
    console.print(f"\n{report.tally()}.")
    if lines := [line for result in report for line in result.lines]:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in Counter(x.verdict for x in lines).most_common())
        by_sympy = sum(bool(x.line.moves) and x.verdict != Verdict.FAILED for x in lines)
        console.print(f"Printed lines: {counts}. SymPy reproduced {by_sympy}.")
    source = "the kernel and Coq" if coq else "the kernel"
    console.print(f"Verdicts come from {source}. The points are a separate check, with mpmath at {digits} digits.")
    for line in _coq_summary(report, report.coq) if report.coq else ():
        console.print(line, markup=False)
    if not coq and any(result.verdict in (Verdict.CITED, Verdict.CONDITIONAL) for result in report):
        console.print("The kernel has no measure theory: `verify --coq` proves what is cited or conditional here.")


def run(args: argparse.Namespace) -> int:
    gc.set_threshold(2_000_000)  # proofs make many small objects, and few cycles
    if args.coq:
        from pacproofs.coq import compiler, verdicts

        compiler.find_coq()  # say at once if it is missing
    with terminal.progress() as progress:
        report = verify_on_two_cores(names_in(args.ids), args.digits, progress)
        if args.coq:
            report = verdicts.confirm(report, progress)
    if args.json:
        terminal.print_json(report.to_json())
    else:
        _print(report, args.digits)
    atexit.register(gc.freeze)  # or the exit would spend a second collecting the proofs
    return 0 if report.ok else 1
