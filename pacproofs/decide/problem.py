"""A statement, its conditions and its variables, as read from text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from pacproofs.errors import InputError
from pacproofs.kernel.syntax import And, ForAll
from pacproofs.kernel.terms import Term
from pacproofs.notation.informal import InformalParser, scan, variable_names
from pacproofs.notation.parser import LONGEST_TEXT
from pacproofs.tactics.search.forms import variables_of

MOST_VARIABLES = 12


@dataclass(frozen=True)
class Problem:
    variables: tuple[Term, ...]
    conditions: tuple[Term, ...]
    claims: tuple[Term, ...]  # the links of a chain

    @property
    def conclusion(self) -> Term:
        return self.claims[0] if len(self.claims) == 1 else And(*self.claims)

    @property
    def statement(self) -> Term:
        return ForAll(self.variables, self.conditions, self.conclusion)


@contextmanager
def _reading(part: str, text: str) -> Iterator[None]:
    try:
        if len(text) > LONGEST_TEXT:
            raise InputError(f"length {len(text)}: the limit is {LONGEST_TEXT} characters")
        yield
    except InputError as error:
        raise InputError(f"{part}, {error}") from None


def _joined(name: str, value: str | Sequence[str] | None) -> str:
    pieces = [value] if isinstance(value, str) else [] if value is None else value
    if not isinstance(pieces, list | tuple) or not all(isinstance(piece, str) for piece in pieces):
        raise InputError(f"{name} must be text, or a list of texts")
    return ", ".join(piece for piece in pieces if piece.strip())


def read(statement: str, where: str | Sequence[str] = (), integer: str | Sequence[str] = ()) -> Problem:
    if not isinstance(statement, str):
        raise InputError("the statement must be text")
    texts = {"statement": statement, "conditions": _joined("where", where)}
    listed, names, integers = _joined("integer", integer), set(), set()
    for part, text in texts.items():
        with _reading(part, text):
            names |= variable_names(text)
    with _reading("integers", listed):
        for word, column in scan(listed):
            if word != "," and not variable_names(word):
                raise InputError(f"column {column}: {word!r} is not the name of a variable")
            integers |= {word} - {","}
    found: dict[str, tuple[Term, ...]] = {"conditions": ()}
    for part, text in texts.items():
        if text or part == "statement":
            with _reading(part, text):
                parser = InformalParser(text, names | integers, integers)
                found[part] = tuple(dict.fromkeys(parser.whole(parser.conjunction).args))
    variables = tuple(variables_of(*found["statement"], *found["conditions"]))
    used = {variable.data[0] for variable in variables}
    if unused := sorted(integers - names - used):
        raise InputError(f"{unused[0]} is listed as an integer but is not in the statement or its conditions")
    if len(variables) > MOST_VARIABLES:
        raise InputError(f"there are {len(variables)} variables; the limit is {MOST_VARIABLES}")
    return Problem(variables, found["conditions"], found["statement"])
