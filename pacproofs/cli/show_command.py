import argparse
from collections.abc import Iterator

from pacproofs import catalogue
from pacproofs.claims import Result
from pacproofs.claims.results import KINDS
from pacproofs.cli import terminal
from pacproofs.cli.claim_output import add_digits, assignment, print_indented, prose, verdict_text
from pacproofs.notation import to_latex, to_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a claim, such as hg.lemma12")
    add_digits(parser)
    terminal.add_json(parser)


def _sections(result: Result) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """Headings, each with its lines and their depths."""
    claim = result.claim
    yield "Statement", [(1, claim.text), *((1, f"where {to_text(definition)}") for definition in claim.definitions)]
    yield "Idea", [(1, prose(claim.idea))] * bool(claim.idea)
    yield "Counterexample", [(1, assignment(result.counterexample))] if result.counterexample else []
    yield "Repair", [(1, f"{result.repair}: {catalogue.claim(result.repair).text}")] if result.repair else []
    yield "Errata", [(1, prose(f"{e.kind.heading}. {e.text} What it changes: {e.effect}")) for e in claim.errata]
    yield "Findings", [(1, f"{f.verdict}: {f.claim} Paper: {f.paper}. Ours: {f.ours}.") for f in result.findings]
    yield "Proof", [(1 + step.depth, f"{step.reason}: {to_text(step.formula)}") for step in result.steps]
    yield "Uses", [(1, ", ".join(result.depends_on))] * bool(result.depends_on)
    yield "The conditions hold at", [(1, assignment(result.witness))] if result.witness else []
    numeric = result.numeric
    yield "Cross-check", [(1, f"{numeric.points} point(s), with mpmath at {numeric.digits} digits")] if numeric else []
    yield "Error", [(1, result.error)] if result.error else []


def run(args: argparse.Namespace) -> int:
    report = catalogue.verify(args.id, digits=args.digits)
    (result,) = report
    claim = result.claim
    if args.json:
        latex = None if claim.statement is None else to_latex(claim.statement)
        terminal.print_json(
            {"format": report.to_json()["format"]} | claim.to_json() | result.to_json() | {"latex": latex}
        )
    else:
        console = terminal.console()
        console.print(f"{claim.id}: {claim.title}", style="bold")
        console.print(f"Source: {claim.source}\nVerdict:", verdict_text(result))
        if result.kind:
            console.print(f"{KINDS[result.kind]}.")
        for heading, lines in _sections(result):
            if lines:
                console.print(f"\n{heading}", style="bold")
            for depth, line in lines:
                print_indented(console, line, depth)
    return 0 if report.ok else 1
