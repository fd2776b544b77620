"""Claims and results on a terminal."""

import argparse
import re
import textwrap
from collections.abc import Sequence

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
    "tilde": "~", ",": " ", "|": "‖", "lVert": "‖", "rVert": "‖", "mid": "|", "mapsto": "↦", "forall": "∀", "sim": "~",
    "propto": "∝", "partial": "∂", "cdots": "…", "colon": ":", "quad": " ", "phi": "φ", "beta": "β", "epsilon": "ε",
    "sigma": "σ", "tau": "τ", "lceil": "⌈", "rceil": "⌉", "{": "⦃", "}": "⦄",
}  # fmt: skip
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"


def add_digits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--digits",
        type=int,
        default=DEFAULT_DIGITS,
        metavar="N",
        help=f"precision of the numeric cross-check, from {FEWEST_DIGITS} to {MOST_DIGITS} (default {DEFAULT_DIGITS})",
    )


def names_in(words: Sequence[str]) -> list[str]:
    """Ids and places. A place need not be quoted, so `Lemma 13 equation 20` is two of them."""
    names, is_open = list[str](), False
    for word in words:
        is_whole = " " in word or re.fullmatch(r"\w+\.[a-z]\S*", word) is not None
        joins = names and not is_whole and (is_open or word.lower() == "line")
        names[len(names) - bool(joins) :] = [f"{names[-1]} {word}" if joins else word]
        is_open = not is_whole and not re.search(r"\d", word)
    return names


def table(*headings: str) -> Table:
    """Ids and verdicts are never cut short; the last column wraps."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1))
    for heading in headings:
        result.add_column(heading, no_wrap=heading in ("claim", "verdict", "points"), overflow="fold")
    return result


def verdict_text(result: Result) -> Text:
    return Text(result.verdict, "dim" if result.kind == ErratumKind.READING else COLOURS[result.verdict])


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
        plain = re.sub(r"\\(?:math\w+|operatorname)\{(\w+)\}|\\(?:left|right)", r"\1", match[1])
        for _ in range(3):  # for fractions within fractions
            plain = re.sub(rf"\\t?frac({_GROUP})({_GROUP})", r"\1/\2", plain)
        plain = re.sub(r"\\([A-Za-z]+|.)", lambda command: _SYMBOLS.get(command[1], command[1]), plain)
        return re.sub(r"\{(\w)\}", r"\1", plain).translate(str.maketrans("{}⦃⦄", "(){}"))

    return re.sub(r"(?<!\n)\n(?!\n)", " ", re.sub(r"\$([^$]+)\$", mathematics, text))
