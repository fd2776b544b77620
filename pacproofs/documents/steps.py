"""One relation that is claimed, with the facts that bear on it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pacproofs.documents.context.facts import Fact
from pacproofs.documents.context.implied import Implied
from pacproofs.documents.source.outline import Formula
from pacproofs.elaborate.types import Types
from pacproofs.notation.doubts import Doubt
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import Item, source_of, tokens_of
from pacproofs.notation.tree import Node

LONGEST_SOURCE = 4000
ANY_NORM = "any norm"  # the topic of a document that leaves its norm open
KINDS_IN_A_TITLE = "kinds"  # that of one whose titles name a kind of variable, matrix or function
INDUCTION = "induction"  # that of one in which an integer may lie above a base case
UNREADABLE = "It could not be read: "


@dataclass(frozen=True)
class Step:
    file: str
    line: int
    latex: str  # as it stands in the file
    typeset: str = ""  # the same, with its macros written out
    title: str = ""  # of the statement or the section
    syntax: Node | None = None
    types: Types = field(default_factory=Types)
    claim: Node | None = None
    skipped: str = ""  # why. If there is a claim too, it is skipped unless it can be proved.
    facts: tuple[Fact, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # about its notation and the sentences around it
    implied: tuple[Implied, ...] = ()  # by the formulas near it
    topics: frozenset[str] = frozenset()  # on which the text may set a convention; see lexicon.TOPICS
    mood: str = "claim"
    is_chained: bool = False
    is_stated: bool = False  # by a lemma, or for all values
    is_inline: bool = False
    may_be_denied: bool = False  # its sentence was not read, and may deny it or give it another sense
    may_be_solved: bool = False  # it is no chain, and is one of several equations or is said to be derived
    is_vouched: bool = False  # the user says that it is read as meant
    is_one_of_many: bool = False  # its document is long
    start: int = 0  # of its relation sign, in its file
    spans: tuple[tuple[int, str], ...] = ()  # where its sides and its sign begin in the file, and their text
    chain: int = 0  # the same for all links of one chain
    above: Fact | None = None  # the row before, if it may be that one rearranged
    earlier: tuple["Result", ...] = ()  # that it may draw on, in their order
    definitions: tuple[Fact, ...] = ()  # of its names, from out of its scope
    recalled: tuple[Fact, ...] = ()  # conditions on its names, from out of its scope
    unattested: frozenset[str] = frozenset()  # its names that no other formula of the document has
    unfolded: tuple[tuple[Node, Node], ...] = ()  # the terms of recursions that its claim has written out, in order
    is_pointwise: bool = False  # whether what stands under its integrals is compared


class Result(NamedTuple):
    """What an earlier step claims, or a whole chain."""

    name: str
    line: int
    node: Node
    general: frozenset[str]  # the names for which other values may be put
    conditions: tuple[Node, ...]
    steps: tuple[Step, ...]  # without their own earlier results
    rank: int = 0  # the higher, the more promise. With 0 it is only there since another rests on it.


def span_of(texts: Mapping[str, str], items: Sequence[Item]) -> tuple[int, str]:
    """Where they begin in their file, and its text from there. The place is -1 if they are not in one file."""
    tokens = list(tokens_of(items))
    if not tokens or any(token.file != tokens[0].file for token in tokens):
        return -1, source_of(items)[:LONGEST_SOURCE]
    start, end = min(token.start for token in tokens), max(token.end for token in tokens)
    return start, texts[tokens[0].file][start : min(end, start + LONGEST_SOURCE)]


def on_one_line(*texts: str) -> str:
    return " ".join(" ".join(re.sub(r"(?<!\\)%.*", "", text) for text in texts).split())


def unread(formula: Formula, texts: Mapping[str, str], title: str, reason: str) -> Step:
    """One step for a whole display."""
    signs = (token for token in formula.tokens if symbols.SPELLINGS.get(token.text, token.text) in symbols.RELATIONS)
    first, written = next(signs, formula.first), on_one_line(span_of(texts, formula.tokens[:300])[1])
    return Step(first.file, first.line, written, title=title, skipped=f"{UNREADABLE}{reason}.", start=first.start)
