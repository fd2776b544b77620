"""A sequence or a function given by a list of its values, as a term that the kernel can work out."""

import re
from collections.abc import Iterator, Mapping

from pacproofs.kernel.syntax import Eq, Indicator, Variable
from pacproofs.kernel.terms import Arrow, Sort, Term, as_term, bind
from pacproofs.notation import to_text
from pacproofs.notation.theories import shortened
from pacproofs.notation.tidying import tidied
from pacproofs.terms.theories import norms
from pacproofs.terms.traversal import subterms

Entries = Mapping[tuple[Term, ...], Term]


def choice(indicator: Term, value: Term, rest: Term) -> Term:
    return indicator * value + (1 - indicator) * rest


def as_choice(term: Term) -> tuple[Term, Term, Term] | None:
    if term.op == "add" and all(part.op == "mul" for part in term.args) and term.args[0].args[0].op == "indicator":
        found = term.args[0].args[0], term.args[0].args[1], term.args[1].args[1]
        return found if choice(*found) == term and found[0].args[0].op == "eq" else None
    return None


def table(sort: Sort, entries: Entries) -> Term:
    """It takes its first value wherever none is listed."""
    arguments: list[Term] = []
    while isinstance(sort, Arrow):
        arguments.append(Variable(f"i{len(arguments)}", sort.argument))
        sort = sort.result

    def body(part: Entries, place: int) -> Term:
        term = next(iter(part.values()), as_term(0))
        for key in reversed(dict.fromkeys(keys[place] for keys in part)) if place < len(arguments) else ():
            inner = {keys: value for keys, value in part.items() if keys[place] == key}
            term = choice(Indicator(Eq(arguments[place], key)), body(inner, place + 1), term)
        return term

    term = body(entries, 0)
    for argument in reversed(arguments):
        term = bind(argument, term)
    return term


def _listed(term: Term, keys: tuple[Term, ...]) -> Iterator[tuple[tuple[Term, ...], Term]]:
    if as_choice(term) is None:
        yield keys, term
    while found := as_choice(term):
        indicator, value, term = found
        yield from _listed(value, (*keys, indicator.args[0].args[1]))


def _nested(term: Term, depth: int) -> str | None:
    """[[1, 0], [0, 1]], for the body of a table that lists 1 to n in each of so many arguments."""
    if not depth:
        return to_text(term) if not term.loose and not as_choice(term) else None
    values = list[Term]()
    while (
        (found := as_choice(term))
        and found[0].args[0].args[1] == as_term(len(values) + 1)
        and found[0].args[0].args[0].op == "bound"
        and found[0].args[0].args[0].data[0] == depth - 1
    ):
        values.append(found[1])
        term = found[2]
    shown = [_nested(value, depth - 1) for value in values]
    return f"[{', '.join(filter(None, shown))}]" if values and all(shown) and term == values[0] else None


def _as_a_course(name: str, value: Term, rank: int) -> dict[str, str]:
    """Such as [0, 0] + (t - 1)*[1, 0]."""
    body = value.at(Variable("t", value.data))
    for _ in range(rank):
        body = body.args[0]
    shown = []
    for weight, entries in (part.args for part in body.args if part.args[0] != as_term(0)):
        if (listed := _nested(entries, rank)) is None:
            return {}
        factor = f"({to_text(weight)})" if weight.op == "sub" else to_text(weight)
        shown.append(listed if weight == as_term(1) else f"{factor}*{listed}")
    return {name + "t": " + ".join(shown)}


def _in_a_model(name: str, value: Term) -> dict[str, str]:
    """A vector, a matrix, a random variable by outcome, or the probabilities of the outcomes."""
    hints, body = list[str](), value
    while body.op == "lambda":
        hints, body = [*hints, body.hint], body.args[0]
    if re.match(r"(max|min|det)_\d+$|E_given_|grad_|.*_prime_?$", name):  # The others fix it.
        return {"": ""}
    if hints == ["probabilities"]:
        weights = [part.args[0] for part in subterms(body) if part.op == "mul" and part.args[1].op == "apply"]
        return {f"Pr{name[1:]}(ω)": f"[{', '.join(map(to_text, weights))}]"}
    if hints == ["x"]:
        with shortened():
            shown = "||x||" + "_*" * name.endswith("dual") if name in norms.NAMES else f"{name}(x)"
            return {shown: to_text(tidied(value.at(Variable("x", value.data))))}
    if hints[1:] and all(hint[:1] == "x" for hint in hints):
        arguments, body = list[str](), value
        for letter in "uvwxyz"[: len(hints)]:
            arguments, body = [*arguments, letter], body.at(Variable(letter, body.data))
        return {f"{name}({', '.join(arguments)})": to_text(tidied(body))}
    if hints[:1] == ["t"] and body.op == "add" and all(part.op == "mul" for part in body.args):
        return _as_a_course(name, value, len(hints) - 1)
    listed = _nested(body, len(hints)) if hints and all(hint[:1] in "kω" for hint in hints) else None
    return {name.removesuffix("_") + "(ω)" * any(hint[0] == "ω" for hint in hints): listed} if listed else {}


def named(point: Mapping[Term, Term]) -> dict[str, str]:
    """Each variable's value as text, and a sequence's entry by entry."""
    shown = dict[str, str]()
    for variable, value in point.items():
        name, body = variable.data[0], value
        if found := _in_a_model(name, value):
            shown |= found
            continue
        arity = 0
        while body.op == "lambda":
            body, arity = body.args[0], arity + 1
        listed = dict(_listed(body, ())) if arity else {}
        if set(map(len, listed)) != {arity} or table(variable.sort, listed) != value:
            shown[name + "i" * (value.op == "lambda" and not body.loose)] = to_text(value if body.loose else body)
            continue
        for keys, entry in listed.items():
            place = ", ".join(map(to_text, keys))
            shown[name + (place if place.isdigit() and name.endswith("_") else f"({place})")] = to_text(entry)
    return {name: value for name, value in shown.items() if name}
