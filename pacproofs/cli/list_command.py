import argparse

from pacproofs import catalogue
from pacproofs.claims.results import JSON_FORMAT
from pacproofs.cli import terminal
from pacproofs.cli.claim_output import table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    terminal.add_json(parser)


def run(args: argparse.Namespace) -> int:
    claims = catalogue.all_claims()
    if args.json:
        terminal.print_json({"format": JSON_FORMAT, "claims": [claim.to_json() for claim in claims]})
        return 0
    console, rows = terminal.console(), table("claim", "title", "source")
    for claim in claims:
        rows.add_row(claim.id, claim.title, claim.source)
    console.print(rows)
    console.print("\nThis checks nothing. For verdicts, run `pacproofs verify`.")
    return 0
