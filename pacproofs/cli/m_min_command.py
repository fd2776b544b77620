import argparse
import sys

from pacproofs.cli import terminal
from pacproofs.cli.claim_output import print_indented
from pacproofs.least_sample import least_sample_size

OPTIONS = {
    "epsilon": "the value that eq. 6 must stay below",
    "delta": "the probability that the bound fails, in (0, 1]",
    "margin": "the classifier's margin, at most the radius",
    "radius": "the largest length of a feature vector",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, meaning in OPTIONS.items():
        parser.add_argument(f"--{name}", default="1", metavar="X", help=f"{meaning} (default 1)")
    terminal.add_json(parser)


def run(args: argparse.Namespace) -> int:
    found = least_sample_size(*(getattr(args, name) for name in OPTIONS))
    console = terminal.console()
    if not found.result.ok:
        print(f"pacproofs: the least sample size could not be certified: {found.result.error}", file=sys.stderr)
        return 1
    if args.json:
        terminal.print_json(found.to_json())
        return 0
    console.print(f"m_min = {found.m_min}", style="bold", soft_wrap=True)
    print_indented(console, ", ".join(f"{name} = {value}" for name, value in found.inputs.items()), 0)
    console.print(f"\nTheorem 1 applies from m = {found.domain_start} on, with kappa = {found.kappa}. Eq. 6 lies in")
    for size, enclosure in ((found.m_min - 1, found.before), (found.m_min, found.at_m_min)):
        if enclosure:
            print_indented(console, f"[{enclosure[0]}, {enclosure[1]}] at m = {size}")
    console.print("\nThe kernel proved, from these enclosures and because eq. 6 decreases in m:")
    print_indented(console, found.result.claim.text)
    return 0
