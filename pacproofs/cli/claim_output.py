"""Claims and results on a terminal."""

import argparse
import re
import textwrap
from collections.abc import Mapping

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pacproofs.claims import ErratumKind, Result, Verdict
from pacproofs.claims.verifier import DEFAULT_DIGITS, FEWEST_DIGITS, MOST_DIGITS

COLOURS = {
    Verdict.PROVED: "green",
    Verdict.CONDITIONAL: "cyan",
    Verdict.REFUTED: "magenta",
    Verdict.CITED: "dim",
    Verdict.EMPIRICAL: "blue",
    Verdict.FAILED: "bold red",
}
_SYMBOLS = {
    "alpha": "α", "gamma": "γ", "Gamma": "Γ", "delta": "δ", "varepsilon": "ε", "theta": "θ", "kappa": "κ",
    "lambda": "λ", "varsigma": "ς", "pi": "π", "le": "≤", "ge": "≥", "ne": "≠", "approx": "≈", "in": "∈", "to": "→",
    "infty": "∞", "sqrt": "√", "langle": "⟨", "rangle": "⟩", "sum": "Σ", "int": "∫", "pm": "±", "cdot": "·",
    "mathbb": "", "tilde": "~", ",": " ", "|": "‖",
}  # fmt: skip


def add_digits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--digits",
        type=int,
        default=DEFAULT_DIGITS,
        metavar="N",
        help=f"precision of the numeric cross-check, from {FEWEST_DIGITS} to {MOST_DIGITS} (default {DEFAULT_DIGITS})",
    )


def table(*headings: str) -> Table:
    """Ids and verdicts are never cut short; the last column wraps."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1))
    for heading in headings:
        result.add_column(heading, no_wrap=heading in ("claim", "verdict", "points"), overflow="fold")
    return result


def verdict_text(result: Result) -> Text:
    return Text(result.verdict, "dim" if result.kind == ErratumKind.READING else COLOURS[result.verdict])


def assignment(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items())


def print_indented(console: Console, text: str, depth: int = 1) -> None:
    """Wrapped at spaces only, with a hanging indent, so that a formula can be copied."""
    margin = "  " * depth
    for line in text.splitlines():
        wrapped = textwrap.fill(
            line,
            console.width,
            initial_indent=margin,
            subsequent_indent=margin + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        console.print(wrapped, soft_wrap=True)


def prose(text: str) -> str:
    """Prose whose mathematics is in LaTeX, made readable as plain text, with its lines joined into paragraphs."""

    def mathematics(match: re.Match[str]) -> str:
        plain = re.sub(r"\\([A-Za-z]+|.)", lambda command: _SYMBOLS.get(command[1], command[1]), match[1])
        return re.sub(r"\{(\w)\}", r"\1", plain).replace("{", "(").replace("}", ")")

    return re.sub(r"(?<!\n)\n(?!\n)", " ", re.sub(r"\$([^$]+)\$", mathematics, text))
