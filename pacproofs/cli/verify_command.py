import argparse
import gc

from pacproofs.catalogue.two_cores import verify_on_two_cores
from pacproofs.claims import ErratumKind, Report, Result
from pacproofs.cli import terminal
from pacproofs.cli.claim_output import add_digits, assignment, print_indented, table, verdict_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="claims to check (default: all)")
    add_digits(parser)
    parser.add_argument("--coq", action="store_true", help="also have Coq check the claims that have a Coq proof")
    terminal.add_json(parser)


def _description(result: Result) -> str:
    lines = [result.claim.title]
    if result.counterexample:
        kind = "reading: right as meant; read strictly," if result.kind == ErratumKind.READING else f"{result.kind}:"
        lines.append(f"  {kind} false at {assignment(result.counterexample)}")
    if result.repair:
        lines.append(f"  {'what holds' if result.kind == ErratumKind.READING else 'repair'}: {result.repair}")
    return "\n".join(lines)


def _print(report: Report, digits: int, coq: bool) -> None:
    console, rows = terminal.console(), table("claim", "verdict", "points", *["Coq"] * coq, "title")
    rows.columns[2].justify = "right"
    for result in report:
        points, mark = str(result.numeric.points) if result.numeric else "", "yes" if result.coq else ""
        rows.add_row(result.id, verdict_text(result), points, *[mark] * coq, _description(result))
    console.print(rows)
    for result in report:
        if result.error:
            console.print(f"\n{result.id} failed:", style="bold red")
            print_indented(console, result.error)
    console.print(f"\n{report.tally()}.")
    console.print(f"Verdicts come from the kernel. The points are a separate check, with mpmath at {digits} digits.")
    if coq:
        console.print(f"Both the kernel and Coq accepted {sum(result.coq for result in report)} of {len(report)}.")


def run(args: argparse.Namespace) -> int:
    gc.set_threshold(2_000_000)  # proofs make many small objects, and few cycles
    if args.coq:
        from pacproofs.coq import compiler, runner

        compiler.find_coq()  # say at once if it is missing
    with terminal.progress() as progress:
        report = verify_on_two_cores(args.ids, args.digits, progress)
        if args.coq:
            report = runner.confirm(report, progress)
    if args.json:
        terminal.print_json(report.to_json())
    else:
        _print(report, args.digits, args.coq)
    return 0 if report.ok else 1
