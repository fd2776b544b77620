"""The notation that everyone reads alike, or whose second reading the parser keeps. Any other is read, with a doubt."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.operators import function_named
from pacproofs.notation.tree import Node


def _base(node: Node) -> Node:
    while node.kind in ("subscript", "superscript", "prime", "marked") or (node.text == "{ }" and node.parts):
        node = node.parts[0]
    return node


def _is_function(node: Node) -> bool:
    return node.kind == "operator" and function_named(_base(node.parts[0]).text.lstrip("\\"))


def _is_open(node: Node) -> bool:
    """Whether it is a function whose argument has no brackets."""
    return _is_function(node) and (_base(node.parts[1]).kind != "bracket")


def _number(node: Node) -> bool:
    return not re.match(r"0\d|[1-9]\d{0,2}\.\d00$", node.text)


def _is_a_numeral_in_brackets(node: Node) -> bool:
    return node.text == "( )" and [part.kind for part in node.parts] == ["number"]


def _apply(node: Node) -> bool:
    """A numeral in brackets, after a space, may be a label."""
    return not (_is_a_numeral_in_brackets(node.parts[1]) and node.parts[1].column > node.parts[0].end + 2)


def _factors(node: Node) -> bool:
    """A numeral comes first or after a sign. After a / there is one factor, unless a bracket or a sum follows."""
    parts = node.parts
    for first, second in pairwise(parts):
        if first.kind == "number" and second.kind == "factorial" and second.parts[0].kind == "symbol":
            return False  # 2n! is often meant as (2n)!.
        if _base(second).kind == "number" and not first.is_symbol(*symbols.INFIX) and second.kind == "number":
            return first.kind in ("bracket", "fraction") and first.text != "{ }"
    if _is_a_numeral_in_brackets(parts[-1]) and parts[-2].kind == "number" and "." in parts[-2].text:
        return False  # They may be the digits that recur.
    bars = [part for part in parts if part.text.startswith(r"\lvert") and part.parts]
    if bars[1:] and any(re.fullmatch(r"[+-]?\d+|\+.*", unparse(bar.parts[0]).replace(" ", "")) for bar in bars):
        return False  # The bars of |2|x| - 1| are nested.
    slashes = [at for at, part in enumerate(parts) if part.is_symbol("/")]
    is_plain = len(slashes) < 2 and all(
        not _is_open(part)
        or following.is_symbol(*symbols.INFIX)
        or following.kind == "operator"
        or _base(part.parts[1]).kind in ("number", "symbol", "fraction")
        for part, following in pairwise(parts)
    )
    return is_plain and not any(part.is_symbol("*") for part in parts[1:-1])


def _operator(node: Node) -> bool:
    """An argument without brackets is one factor, or a multiple or the reciprocal of one."""
    if not _is_function(node) or node.parts[1].kind != "factors":
        return True
    first, *rest = node.parts[1].parts
    return first.kind == "number" or (len(rest) == 1 and first.is_symbol("n", "k", r"\pi", r"\omega"))


def _superscript(node: Node) -> bool:
    """A numeral with a sign above it may be a limit, and a second script is an error in TeX."""
    return node.parts[0].kind != "superscript"


def _subscript(node: Node) -> bool:
    return node.parts[0].kind not in ("subscript", "number")


def _terms(node: Node) -> bool:
    """One sign between two terms, and no numeral such as 5e-4."""
    for first, sign, last in zip(node.parts, node.parts[1:], node.parts[2:], strict=False):
        if (
            re.fullmatch(r"[\d.]+e", unparse(first))
            and last.kind == "number"
            and last.column == first.end + 2 == sign.end + 1
        ):
            return False
    return not any(part.kind == "terms" and part.parts[0].is_symbol("+") for part in node.parts)


def _infix(node: Node) -> bool:
    """An operator before ∧ or ∨ may reach past it."""
    lasts = (part.parts[-1] if part.kind in ("terms", "factors") else part for part in node.parts[:-1:2])
    is_extreme = any(sign.is_symbol(r"\wedge", r"\vee") for sign in node.parts)
    return not is_extreme or not any(x.kind == "operator" and _base(x.parts[-1]).kind != "bracket" for x in lasts)


_LISTED: dict[str, Callable[[Node], bool]] = {
    "number": _number,
    "factors": _factors,
    "apply": _apply,
    "operator": _operator,
    "superscript": _superscript,
    "subscript": _subscript,
    "terms": _terms,
    "infix": _infix,
}


def _may_reach_on(first: Node, following: Node) -> bool:
    """As in ln 2cosh x, and in ln (x+1)y, where a space parts the name from all the rest."""
    if not _is_function(first):
        return False
    head, argument = first.parts
    if argument.kind != "bracket":
        return following.kind == "operator" and argument.kind in ("number", "fraction") and head != following.parts[0]
    return following.kind != "operator" and argument.column > head.end + 1 and following.column == first.end + 1


def _may_divide_by_more(parts: Sequence[Node]) -> bool:
    """As in n!/k! (n-k)! and in 1/2·3."""
    after = next((parts[at + 1 :] for at, part in enumerate(parts) if part.is_symbol("/")), ())
    if len(after) == 3 and after[1].is_symbol(*symbols.TIMES):
        return after[0].kind == after[2].kind == "number" and parts[0].text == "1"
    return len(after) == 2 and after[1].kind in ("symbol", "factorial")


def _is_loose(node: Node) -> bool:
    """Whether it has a careless reading, which may save it: 1/n+1, Σ k - a, sin(x+1)^2, log^2 x, or 3.4 for 12."""
    if node.kind == "terms" and node.parts[2:]:
        term, sign, last = node.parts[-3:]
        is_quotient = term.kind == "factors" and term.parts[-2].is_symbol("/") and term.parts[-1].kind == "symbol"
        if term.kind == "operator" and _base(term.parts[0]).text == r"\sum" and last.kind == "symbol":
            return _base(term.parts[1]).kind == "symbol"
        return is_quotient and not last.parts and sign.column == term.end + 1 and last.column == sign.end + 1
    if node.kind == "factors":
        return any(map(_may_reach_on, node.parts, node.parts[1:])) or _may_divide_by_more(node.parts)
    if node.kind == "superscript" and _is_function(node.parts[0]):
        inside = node.parts[0].parts[1]
        return inside.kind == "bracket" and any(part.kind == "terms" for part in inside.parts)
    if node.kind == "chain" and {part.kind for part in node.parts[::2]} == {"number"}:
        return any("." in part.text for part in node.parts)
    head = node.parts[0] if _is_function(node) else node
    return head is not node and (head.kind, _base(head).text) in (("superscript", r"\log"), ("subscript", r"\ln"))


def unlisted_in(node: Node) -> Iterator[Doubt]:
    """Where the parser kept two readings, both are decided."""
    if node.kind == "choice":
        return
    if node.kind in _LISTED and not _LISTED[node.kind](node):
        yield Doubt("notation", f"{unparse(node)[:80]} may be read in another way")
        return
    if _is_loose(node):
        yield Doubt("notation", f"{unparse(node)[:80]} may be meant in another way", only=REFUTATION)
    for part in node.parts[: 1 if node.kind == "subscript" else None]:
        yield from unlisted_in(part)
