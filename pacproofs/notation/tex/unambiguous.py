"""The notation that everyone reads alike, or whose second reading the parser keeps. Any other is read, with a doubt."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from pacproofs.notation.doubts import REFUTATION, Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.operators import function_named
from pacproofs.notation.tree import Node, first_reading

_WAVES = symbols.commands("sin cos tan sinh cosh tanh")
_SCIENTIFIC = re.compile(r"(?<![\w^_])[\d.]+ ?(e|\\\w+\{e\}) ?\{? ?- ?\d")


def _base(node: Node) -> Node:
    while node.kind in ("subscript", "superscript", "prime", "marked") or (node.text == "{ }" and node.parts):
        node = node.parts[0]
    return node


def _is_function(node: Node) -> bool:
    return node.kind == "operator" and function_named(_base(node.parts[0]).text.lstrip("\\"))


def _is_mean(node: Node) -> bool:
    return node.kind == "operator" and bool(re.match(r"\\\w+\{(E|V|Var)\}", unparse(node.parts[0])))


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


def _ends_before(first: Node, following: Node) -> bool:
    """Whether everyone takes an operator's operand to end here."""
    first = first.parts[-1] if first.kind == "terms" else first
    if first.kind != "operator" or (following.is_symbol(*symbols.TIMES) and not _is_mean(first)):
        return True
    operand = _base(first.parts[-1])
    if _is_mean(first):
        is_next = _is_mean(following) or (operand.kind == "bracket" and following.is_symbol(*symbols.INFIX))
        is_lone = operand.kind == "bracket" and all(part.kind != "terms" for part in operand.parts)
        return is_next or is_lone or (operand.kind == "bracket" and _base(following).kind != "bracket")
    if not _is_open(first) or following.is_symbol("/"):
        return True
    names = {_base(x.parts[0]).text for x in (first, following) if x.kind == "operator"}
    return following.kind == "operator" and (len(names) == 1 or names <= _WAVES or _is_mean(following))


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
    if bars[1:] and any(re.fullmatch(r"\d+|[+-].*", unparse(bar.parts[0]).replace(" ", "")) for bar in bars):
        return False  # The bars of |2|x| - 1| are nested.
    slashes = [at for at, part in enumerate(parts) if part.is_symbol("/")]
    is_plain = len(slashes) < 2 and all(map(_ends_before, parts, parts[1:]))
    return is_plain and not any(part.is_symbol("*") for part in parts[1:-1])


def _operator(node: Node) -> bool:
    """An argument without brackets is one factor, or a multiple or the reciprocal of one."""
    operand = node.parts[-1]
    if node.parts[0].kind == "fraction" and operand.kind == "factors":  # a derivative
        has_another = any(x.kind == "operator" and x.parts[0].kind == "fraction" for x in operand.parts)
        return not has_another and (operand.parts[0].kind, _base(operand.parts[0]).kind) != ("superscript", "bracket")
    if _is_function(node) and operand.text == "[ ]" and [part.kind for part in operand.parts] == ["number"]:
        return False  # In the physics package, \sin[2](x) is a square.
    if _base(node.parts[0]).text == r"\nabla" and operand.kind == "factors":
        return operand.parts[0].kind not in ("apply", "bracket") or operand.parts[0].kind != operand.parts[-1].kind
    if _is_function(node) and node.parts[0].kind == "superscript" and _base(node.parts[0]).text == r"\exp":
        return False
    if not _is_function(node) or operand.kind != "factors":
        return True
    first, *rest = operand.parts
    return (first.kind == "number" and all(x.kind in ("symbol", "subscript") for x in rest)) or (
        len(rest) == 1 and first.is_symbol("n", "k", r"\pi", r"\omega")
    )


def _superscript(node: Node) -> bool:
    """A numeral with a sign above it may be a limit, and a second script is an error in TeX."""
    base = node.parts[0]
    if base.kind == "operator" and not _is_function(base) and base.parts[-1].text == "( )":  # as in tr(AB)^2
        return all(part.kind not in ("factors", "operator") for part in base.parts[-1].parts)
    return base.kind != "superscript"


def _subscript(node: Node) -> bool:
    """In a_{i+1j} and W_{1-2} there may be two subscripts."""
    terms = node.parts[1].parts[::2] if node.parts[1].kind == "terms" else ()
    are_joined = any(x.kind == "factors" and x.parts[0].text in ("1", *"ijkl") for x in terms)
    is_label = len(terms) > 1 and all(term.kind == "number" for term in terms)
    return node.parts[0].kind not in ("subscript", "number") and not (are_joined or is_label)


def _terms(node: Node) -> bool:
    """One sign between two terms."""
    return not any(part.kind == "terms" and part.parts[0].is_symbol("+") for part in node.parts)


def _infix(node: Node) -> bool:
    """An operator before ∧ or ∨ may reach past it."""
    lasts = (part.parts[-1] if part.kind in ("terms", "factors") else part for part in node.parts[:-1:2])
    is_extreme = any(sign.is_symbol(r"\wedge", r"\vee") for sign in node.parts)
    operands = (_base(x.parts[-1]) for x in lasts if x.kind == "operator")
    return not is_extreme or all(x.kind == "bracket" and not x.text.startswith(r"\lvert") for x in operands)


def _evaluated(node: Node) -> bool:
    """A bar may be meant for the last term or factor alone."""
    body = node.parts[0]
    last = body.parts[-1] if body.kind == "factors" else None
    return not (body.kind == "terms" and body.parts[2:]) and not (last and last.kind in ("operator", "fraction"))


def _is_spaced(node: Node) -> bool:
    """Whether it has single letters set apart, as the entries of [a \\; b] are."""
    is_short = node.kind == "factors" and all(_base(part).kind == "symbol" for part in node.parts)
    return is_short and all(b.column - a.end > 3 for a, b in pairwise(node.parts))


def _bracket(node: Node) -> bool:
    return node.text != "[ ]" or not any(map(_is_spaced, node.parts))


def _binomial(node: Node) -> bool:
    return not _is_spaced(node.parts[1])


_LISTED: dict[str, Callable[[Node], bool]] = {
    "number": _number,
    "factors": _factors,
    "apply": _apply,
    "operator": _operator,
    "superscript": _superscript,
    "subscript": _subscript,
    "terms": _terms,
    "infix": _infix,
    "evaluated": _evaluated,
    "bracket": _bracket,
    "binomial": _binomial,
}


def _may_reach_on(first: Node, following: Node) -> bool:
    """As in sin(2n + 1)π/2, where the bracket may be one factor of the argument."""
    if not _is_function(first):
        return False
    head, argument = first.parts
    if argument.kind != "bracket" or following.kind == "operator" or following.is_symbol(*symbols.TIMES):
        return False
    is_factor = any(part.kind in ("terms", "factors") for part in argument.parts) and not following.is_symbol("/")
    return argument.column > head.end + 1 or (is_factor and _base(head).text != r"\exp")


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
    node = first_reading(node)
    is_numeral = node.kind in ("terms", "factors") and _SCIENTIFIC.match(unparse(node))
    if is_numeral or (node.kind in _LISTED and not _LISTED[node.kind](node)):
        yield Doubt("notation", f"{unparse(node)[:80]} may be read in another way")
        return
    if _is_loose(node):
        yield Doubt("notation", f"{unparse(node)[:80]} may be meant in another way", only=REFUTATION)
    for part in node.parts[: 1 if node.kind == "subscript" else None]:
        yield from unlisted_in(part)
