"""The arguments of `check`, read to a problem."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from pacproofs.decide.problem import Problem, about_bound_variables, assemble, assemble_inferring
from pacproofs.errors import InputError
from pacproofs.kernel.terms import REAL
from pacproofs.notation.building import CONSTANTS, Builder
from pacproofs.notation.informal import InformalParser, variable_names
from pacproofs.notation.parser import LONGEST_TEXT
from pacproofs.notation.second_readings import notes_on_names
from pacproofs.notation.spelling import is_name, scan
from pacproofs.notation.tex.operators import EVERY
from pacproofs.notation.tex.statements import is_latex, read_latex, variables_in
from pacproofs.notation.tree import DECLARATIONS, Let, Node, Unreadable, declared_names, definition_in, free_names

Texts = str | Sequence[str]


@contextmanager
def _reading(part: str, text: str = "") -> Iterator[None]:
    try:
        if len(text) > LONGEST_TEXT:
            raise InputError(f"length {len(text)}: the limit is {LONGEST_TEXT} characters")
        yield
    except InputError as error:
        raise InputError(f"{part}, {error}") from None


def pieces(name: str, value: Texts | None) -> list[str]:
    found = [value] if isinstance(value, str) else [] if value is None else value
    if not isinstance(found, list | tuple) or not all(isinstance(piece, str) for piece in found):
        raise InputError(f"{name} must be text, or a list of texts")
    if sum(map(len, found)) > LONGEST_TEXT:
        raise InputError(f"{name}, length {sum(map(len, found))}: the limit is {LONGEST_TEXT} characters")
    return [piece for piece in found if piece.strip()]


def integer_names(texts: Sequence[str]) -> set[str]:
    names = set[str]()
    with _reading("integers"):
        for word, column in scan(re.sub(r"\\(?:var)?|[${}]", "", ", ".join(texts))):
            if word != "," and not variable_names(word):
                raise Unreadable(f"{word!r} is not the name of a variable", column)
            names |= {word} - {","}
    return names


class Reader:
    """Reads each text of one problem, knowing the names that stand alone in any of them."""

    def __init__(self, texts: Sequence[tuple[str, str]], integers: set[str]) -> None:
        self.integers, self.variables, self.notes = integers, set[str](), list[str]()
        self.definitions: dict[str, Let] = {}
        self.functions: set[str] = set()
        self.beside: list[Node] = []  # the conditions that stand at the side of a LaTeX statement
        self.objects: set[str] = set()
        self.scalars = set(integers)
        for part, text in texts:
            with _reading(part, text):
                if is_latex(text):
                    self.variables |= variables_in(text)
                    continue
                self.variables |= variable_names(text)
                self.scalars |= variable_names(text) if part == "conditions" else set()
                words = [token.text for token in scan(text)] if part == "definitions" else []
                self.functions |= {word for word in words[:1] if is_name(word) and words[1:2] == ["("]}
        self.named, self.variables = self.variables, self.variables | integers

    def relations(self, part: str, text: str) -> list[Node]:
        with _reading(part, text):
            if is_latex(text):
                typed = read_latex(text, self.functions, self.scalars, part == "statement")
                self.beside += typed.conditions
                self.notes += typed.notes
                self.objects |= typed.objects
                return typed.relations
            parser = InformalParser(text, self.variables, self.integers, self.functions)
            found = parser.conjunction()
            self.notes += parser.notes
        return found

    def define(self, text: str) -> Let:
        found = self.relations("definitions", text)
        let = definition_in(found[0]) if len(found) == 1 else None
        if let is None or let.name in CONSTANTS:
            raise InputError(
                f'definitions: expected one such as "f(x, y) = x*y" that does not use itself, not {text!r}'
            )
        if let.name in self.definitions:
            raise InputError(f"definitions: {let.name} is defined twice")
        self.definitions[let.name] = let
        self.functions |= {let.name} if let.parameters and not let.name.endswith("_") else set()
        return let


def read(statement: str, where: Texts = (), integer: Texts = (), let: Texts = ()) -> Problem:
    if not isinstance(statement, str):
        raise InputError("the statement must be text")
    given, defined, integers = pieces("where", where), pieces("let", let), integer_names(pieces("integer", integer))
    texts = [("statement", statement), *(("conditions", text) for text in given)]
    reader = Reader([*texts, *(("definitions", text) for text in defined)], integers)
    for text in defined:
        reader.define(text)
    claims = reader.relations("statement", statement)
    conditions = [node for text in given for node in reader.relations("conditions", text)]
    if any(node.kind in DECLARATIONS for node in claims):
        raise InputError("statement: expected a comparison such as <= or ==")
    declared = [node for node in (*conditions, *reader.beside) if node.kind in DECLARATIONS]
    conditions = [node for node in (*conditions, *reader.beside) if node.kind not in DECLARATIONS]
    if unknown := [node for node in declared if node.kind == "member"]:
        raise InputError(f"conditions: the set that {unknown[0].parts[0].text.rstrip('_')} lies in is not known")
    stems = {name.partition("_")[0] + "_" for name in integers if name.endswith(("_i", "_j", "_k"))}
    objects = reader.objects | declared_names(declared, "object")
    in_print = any(is_latex(text) for _, text in texts)
    builder = Builder(
        integers | stems | declared_names(declared, "integer"), (), reader.definitions, objects, in_print=in_print
    )
    problem = _assembled(claims, conditions, builder, reader.notes, declared_names(declared, "real"))
    written = set[str]().union(
        *map(free_names, [*claims, *conditions]), *(free_names(d.body) for d in builder.used.values())
    )
    if unused := sorted(integers - written - reader.named):
        raise InputError(f"{unused[0]} is listed as an integer but is not in the statement or its conditions")
    reals = [x.data[0] for x in problem.variables if x.sort == REAL]
    notes = [*notes_on_names(claims, conditions, reals), *about_bound_variables(claims, conditions, problem)]
    if any(a.parts[1] is not b.parts[0] for a, b in zip(claims, claims[1:], strict=False)):
        notes.append("Each comparison in the statement is a claim; conditions go in --where.")
    # The true range of a sum with no limits is not known, so nothing is refuted.
    ranges = {x: "the number of terms" for x in problem.variables if x.data[0] == EVERY}
    return replace(problem, opaque={**problem.opaque, **ranges}, notes=tuple(dict.fromkeys([*problem.notes, *notes])))


def _assembled(
    claims: list[Node], conditions: list[Node], builder: Builder, notes: list[str], reals: set[str]
) -> Problem:
    """An error names the text that it is in."""
    try:
        if builder.in_print:
            return assemble_inferring(claims, conditions, builder, reals, notes)
        return assemble(claims, conditions, builder, notes)
    except Unreadable as error:
        with _reading("statement"):
            for claim in claims:
                builder.whole(claim)
        raise InputError(f"conditions, {error}") from None
