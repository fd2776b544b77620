"""A tree of syntax, as LaTeX or as plain text again. It has the tokens that it was read from."""

import re
from collections.abc import Iterator

from pacproofs.notation.tree import Node

_SCRIPTS = {"subscript": "_", "superscript": "^"}
_SUFFIXES = {"prime": "'", "factorial": "!"}
_INFIX_COMMANDS = (r"\over", r"\choose")
_BARS = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}


def _braced(node: Node) -> Iterator[str]:
    yield from ("{", *_pieces(node, True), "}")


def _pieces(node: Node, is_latex: bool) -> Iterator[str]:
    kind, parts = node.kind, node.parts
    if kind == "choice":
        yield from _pieces(parts[0], is_latex)
    elif not parts and kind != "bracket":
        yield node.text
    elif kind == "bracket":
        opening, closing = (_BARS.get(end, end) for end in node.text.split())
        yield from (opening, *(piece for part in parts for piece in _pieces(part, is_latex)), closing)
    elif kind == "subscript" and is_latex and parts[0].kind == "superscript":  # C^*_i is spelt as C_i^* is.
        base, above = parts[0].parts
        yield from _pieces(parts[0].of(node.of(base, parts[1]), above), is_latex)
    elif kind in _SCRIPTS:
        is_bare = not is_latex or (not parts[1].parts and len(parts[1].text) == 1)
        script = _pieces(parts[1], is_latex) if is_bare else _braced(parts[1])
        yield from (*_pieces(parts[0], is_latex), _SCRIPTS[kind], *script)
    elif kind in _SUFFIXES:
        yield from (*_pieces(parts[0], is_latex), _SUFFIXES[kind])
    elif node.text in _INFIX_COMMANDS:
        yield from (*_pieces(parts[0], True), node.text, *_pieces(parts[1], True))
    elif kind == "root" and (parts[1:] or not is_latex):
        degree = ("[", *_pieces(parts[1], True), "]") if parts[1:] else ()
        yield from (node.text, *degree, *(_braced(parts[0]) if is_latex else _pieces(parts[0], False)))
    elif kind in ("marked", "fraction", "binomial", "root"):
        yield from (node.text, *(piece for part in parts for piece in _braced(part)))
    elif kind == "table":
        yield from (rf"\begin{{{node.text}}}", *_pieces(parts[0], True), rf"\end{{{node.text}}}")
    else:
        for at, part in enumerate(parts):
            is_spaced = (
                at % 2
                and kind in ("chain", "infix", "logic")
                or (kind == "terms" and at and part.text in ("+", "-") and part.kind == "symbol")
            )
            yield from (" ", part.text, " ") if is_spaced and part.kind == "symbol" else _pieces(part, is_latex)
            if kind == "list" and part.text == ",":
                yield " "


def unparse(node: Node, is_latex: bool = True) -> str:
    found = [""]
    for piece in _pieces(node, is_latex):
        runs_on = (
            re.search(r"\\[A-Za-z]+$", found[-1]) and piece[:1].isalnum()
            if is_latex
            else piece != " " != found[-1] and found[-1][-1:] != "_"
        )
        found += [" ", piece] if runs_on else [piece]
    return "".join(found).strip()
