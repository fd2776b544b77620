"""One formula typed by itself, as an argument of `check` or in a comment to `review`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import PATCHED, runs_of
from pacproofs.notation.tex.formulas import Formulas, letters_alone
from pacproofs.notation.tex.groups import Item, grouped
from pacproofs.notation.tex.macros import Macros
from pacproofs.notation.tex.relations import conjunction
from pacproofs.notation.tex.tokens import tokenise
from pacproofs.notation.tree import Node, Unreadable

_DELIMITERS = (r"\[", r"\]", r"\(", r"\)")
_ANNOUNCING = re.compile(
    r"\W*((for|all|every|any|each|if|where|when|whenever|with|and|provided|that)\b\W*)*", re.IGNORECASE
)


class Typed(NamedTuple):
    relations: list[Node]
    conditions: list[Node]  # from the side of the line
    notes: list[str]
    objects: set[str]


def is_latex(text: str) -> bool:
    return "\\" in text or text.count("$") > 1


def _items(text: str) -> list[Item]:
    return grouped([token for token in Macros().expanded(tokenise(text)) if token.text not in _DELIMITERS])


def variables_in(text: str) -> set[str]:
    return letters_alone(_items(text)) - {"e", "pi"}


def read_latex(text: str, functions: Collection[str], scalars: Collection[str], is_claim: bool) -> Typed:
    if re.search(r"(?<!\\)%", text):
        raise Unreadable("% would make the rest a comment", text.index("%") + 1)
    items = _items(text)
    formulas, relations, conditions = Formulas(items, functions, scalars), list[Node](), list[Node]()
    for run in runs_of(items) if is_claim else ():
        if run.connective:
            raise Unreadable("an implication cannot be checked as a whole: give its premise as a condition")
        if not any(item.text in symbols.RELATIONS for item in run.items):
            raise Unreadable("expected a comparison such as \\le or =")
        relations += conjunction(formulas, run.items)
        formulas.doubts += [PATCHED] * run.is_patched
        for piece in (piece for _, remark in run.remarks for piece in remark):
            if not isinstance(piece, str):
                conditions += conjunction(formulas, piece)
            elif not _ANNOUNCING.fullmatch(piece):
                formulas.doubts.append(f"The words {piece.strip()[:60]!r} are not read.")
    relations = relations if is_claim else conjunction(formulas, items)
    if not relations:
        raise Unreadable("expected a comparison such as \\le or =")
    return Typed(relations, conditions, formulas.doubts, formulas.objects)
