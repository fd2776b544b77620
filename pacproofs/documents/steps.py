"""One displayed relation, with the facts that bear on it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pacproofs.documents.facts import Fact
from pacproofs.documents.outline import Formula
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import Item, source_of, tokens_of
from pacproofs.notation.tree import Node

LONGEST_SOURCE = 4000


@dataclass(frozen=True)
class Step:
    file: str
    line: int
    latex: str  # as it stands in the file
    typeset: str = ""  # the same, with its macros written out
    title: str = ""  # of the statement or the section
    claim: Node | None = None
    skipped: str = ""  # why. If there is a claim too, it is skipped unless it can be proved.
    facts: tuple[Fact, ...] = ()
    variables: frozenset[str] = frozenset()  # e or pi, if they are no constants
    doubts: tuple[str, ...] = ()  # choices between two readings
    hedge: str = ""  # why the text may not assert it
    is_chained: bool = False
    is_stated: bool = False  # by a lemma, or as an identity
    log_base: str = ""  # if the text gives one
    start: int = 0  # of its relation sign, in its file


def as_written(texts: Mapping[str, str], items: Sequence[Item]) -> str:
    tokens = list(tokens_of(items))
    if not tokens or any(token.file != tokens[0].file for token in tokens):
        return source_of(items)[:LONGEST_SOURCE]
    start, end = min(token.start for token in tokens), max(token.end for token in tokens)
    text = texts[tokens[0].file][start : min(end, start + LONGEST_SOURCE)]
    return " ".join(re.sub(r"(?<!\\)%.*", "", text).split())


def unread(formula: Formula, texts: Mapping[str, str], title: str, reason: str) -> Step:
    """One step for a whole display."""
    signs = (token for token in formula.tokens if symbols.SPELLINGS.get(token.text, token.text) in symbols.RELATIONS)
    first, written = next(signs, formula.first), as_written(texts, formula.tokens[:300])
    why = f"It could not be read: {reason}."
    return Step(first.file, first.line, written, title=title, skipped=why, start=first.start)
