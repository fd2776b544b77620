"""The command line: argument parsing and terminal output only.

Each command is a module here with `add_arguments(parser)` and `run(args) -> int`. Only the module of the
command asked for is imported, so that `--help` stays instant.
"""

import argparse
import errno
import importlib
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from pacproofs import __version__
from pacproofs.cli import streams
from pacproofs.errors import InputError

COMMANDS: dict[str, str] = {
    "verify": "check the proofs, and cross-check the statements numerically",
    "list": "list the claims",
    "show": "show one claim: its statement, its proof and its verdict",
    "m-min": "find the least sample size at which eq. 6 stays below epsilon, with a proof",
    "check": "prove or refute an identity or inequality of your own",
    "review": "check the displayed steps of a LaTeX or Markdown file",
    "recheck": "replay stored proofs with the kernel alone",
    "book": "verify the claims and build the book as a website and a PDF",
    "bound": "evaluate a generalisation bound, or find the sample size that it needs",
    "certify": "bound the risk of a linear classifier on your own data",
    "experiment": "repeat one of the papers' experiments and judge its conclusions",
}


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: Any = None) -> None:
        """argparse would hide a failure to write."""
        (file or sys.stderr).write(message)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="pacproofs", description="A verified companion to two papers on Bayesian margin bounds.")
    parser.add_argument("--version", action="version", version=f"pacproofs {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if arguments and arguments[0] == name:
            module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}_command")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _run(arguments: Sequence[str]) -> int:
    try:
        parser = _parser(arguments)
        args = parser.parse_args(arguments)
        if args.command is None:
            parser.print_help()
            return 0
        return int(args.run(args))
    finally:
        sys.stdout.flush()


def main(argv: Sequence[str] | None = None) -> int:
    streams.prepare()
    try:
        return _run(sys.argv[1:] if argv is None else list(argv))
    except InputError as error:
        streams.complain(str(error))
        return 2
    except KeyboardInterrupt:
        streams.complain("interrupted")
        return 130
    except OSError as error:
        # The reader has gone, as with `| head`. Windows reports that as an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            return 141
        streams.complain(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        return 2
    finally:
        streams.abandon()
