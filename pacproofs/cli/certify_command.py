"""`pacproofs certify`: a risk certificate for a linear classifier on a file of labelled examples."""

import argparse

from rich import box
from rich.table import Table as Grid

from pacproofs.bounds.certificate.assess import assess
from pacproofs.bounds.certificate.report import ASSUMPTIONS, Certificate
from pacproofs.bounds.functions import DELTA
from pacproofs.bounds.results import rounded
from pacproofs.classifiers.feature_space import KERNELS
from pacproofs.cli.terminal import add_json, console, print_json
from pacproofs.errors import InputError, require
from pacproofs.tables.table import Table, read_table

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_ROWS_SHOWN = 8
_METHODS = {
    "largest margin": "largest normalised margin",
    "separating": "separates the sample, but is not shown to have the largest margin",
    "soft margin": "soft margin, with the penalty chosen on the sample, which the bounds allow",
    "given": "your weights",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV or similar: a row for each example, at most 256 MiB")
    parser.add_argument("--delta", default=str(DELTA), metavar="D", help="probability of failure (default 0.05)")
    parser.add_argument("--bound", action="append", metavar="NAME", help="share delta among these only; may repeat")
    add_json(parser)
    file = parser.add_argument_group("the file")
    file.add_argument("--label", metavar="COLUMN", help="name or number of the column of labels")
    file.add_argument("--positive", metavar="CLASS", help="set this class against all the others")
    file.add_argument("--ignore", action="append", default=[], metavar="COLUMN", help="leave a column out; may repeat")
    file.add_argument("--header", action=argparse.BooleanOptionalAction, help="whether the first row names the columns")
    file.add_argument("--decimal", choices=_DECIMAL_MARKS, help="the decimal mark, where the file leaves it open")
    model = parser.add_argument_group("the classifier")
    model.add_argument("--intercept", action="store_true", help="add a feature that is always 1")
    model.add_argument("--kernel", choices=KERNELS, default="linear", help="default: linear")
    model.add_argument("--degree", metavar="N", help="of the poly kernel (default 3)")
    model.add_argument("--gamma", metavar="X", help="of the poly or rbf kernel (default 1 / number of features)")
    model.add_argument("--coef0", metavar="X", help="of the poly kernel (default 1)")
    model.add_argument("--weights", metavar="W1,W2,...", help="certify these; write --weights=-1,2 for a first minus")
    model.add_argument("--unseen", action="store_true", help="the weights were fixed without these rows")
    model.add_argument("--hold-out", default="0", metavar="SHARE", help="keep this share of rows for a hold-out bound")
    model.add_argument("--seed", default="0", metavar="S", help="of the hold-out split (default 0)")


def run(args: argparse.Namespace) -> int:
    require("scipy", "bounds")
    weights = None if args.weights is None else _weights(args.weights)
    table = read_table(args.file, args.label, args.ignore, args.header, _DECIMAL_MARKS.get(args.decimal))
    names = ("kernel", "degree", "gamma", "coef0", "intercept", "positive", "unseen", "hold_out", "seed")
    options = {name: getattr(args, name) for name in names}
    certificate = assess(
        table.features, table.labels, args.delta, classifier=weights, bounds=args.bound, rows=table.rows, **options
    )
    if args.json:
        layout = table.layout
        file = {
            "label_column": layout.label + 1,
            "feature_columns": [index + 1 for index in layout.features],
            "header_row": layout.header and layout.header.number,
            "title_rows": [row.number for row in layout.titles],
        }
        print_json(certificate.to_dict() | {"file": file})
    else:
        _show(certificate, table)
    return 3 if certificate.separable is None and weights is None else 0


def _weights(text: str) -> list[float]:
    try:
        return [float(weight) for weight in text.replace(",", " ").split()]
    except ValueError:
        raise InputError("--weights takes numbers with commas between, such as 0.5,-1,2") from None


def _some(numbers: tuple[int, ...]) -> str:
    more = f" and {len(numbers) - _ROWS_SHOWN} more" if len(numbers) > _ROWS_SHOWN else ""
    return ", ".join(map(str, numbers[:_ROWS_SHOWN])) + more


def _facts(certificate: Certificate, table: Table) -> list[tuple[str, str]]:
    layout, (negative, positive) = table.layout, certificate.classes
    held = len(table.rows) - certificate.m
    facts = [
        ("Sample", f"m = {certificate.m} rows" + (f", and {held} more held out" if held else "")),
        ("Labels", f"{layout.column(layout.label)}: {positive[:40]!r} (+) against {negative[:44]!r} (-)"),
        ("Features", f"n = {certificate.n}; {certificate.classifier.space}; no scaling"),
        ("Classifier", _METHODS[certificate.method]),
    ]
    if layout.titles:
        facts.insert(1, ("Skipped", f"as a title: row {_some(tuple(row.number for row in layout.titles))}"))
    ceiling = certificate.margin_ceiling
    limit = "" if ceiling is None else f"; no classifier exceeds {rounded(ceiling, 6)}"
    if certificate.separable:
        return [*facts, ("Margin", f"at least {rounded(certificate.margin, 6, upwards=False)}{limit}")]
    facts.append(("Errors", f"{certificate.errors} of {certificate.m}"))
    if witness := certificate.witness:
        proof = f"with their signs and positive weights, rows {_some(witness.rows)} sum to exactly zero"
        facts.append(("Separable", f"no: {proof} (--json gives the weights)"))
    elif ceiling is not None:
        facts.append(("Separable", f"undecided: found neither a separator nor an exact witness{limit} in margin"))
    return facts


def _show(certificate: Certificate, table: Table) -> None:
    output = console()
    output.print("\n".join(certificate.summary()))
    output.print()
    facts = Grid.grid(padding=(0, 2))
    for fact in _facts(certificate, table):
        facts.add_row(*fact)
    output.print(facts)

    shares = len(certificate.bounds)
    grid = Grid(box=box.SIMPLE_HEAD, pad_edge=False)
    grid.add_column("bound", no_wrap=True)
    titles = ["at delta", f"at delta/{shares}"][:shares]
    for title in titles:
        grid.add_column(title, justify="right", no_wrap=True)
    grid.add_column("assumes")
    for name, line in certificate.bounds.items():
        values = [
            "-" if value is None else rounded(value) + (" vacuous" if value >= 1 else "")
            for value in (line.alone, line.shared)[: len(titles)]
        ]
        about = f"does not apply: {line.reason}" if line.reason else line.assumes
        about += f" [{line.claim}]" if line.claim else ""
        grid.add_row(name.replace("_", "-"), *values, about, style="bold" if name == certificate.best else None)
    output.print(grid)
    if shares > 1:
        output.print(
            f"The best of {shares} bounds takes delta/{shares} each. 'At delta' holds for one chosen in advance."
        )
    for assumption in ASSUMPTIONS:
        output.print(f"Assumed: {assumption}")
