"""Finds claims by where they stand in a paper: "equation 20", "Lemma 13", "Proof of Lemma 7, line 2" or "Bollmann"."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pacproofs.claims import Claim
from pacproofs.claims.lines import Kind, Passage
from pacproofs.papers import SOURCES

# What a word of a place stands for. One that stands for nothing is passed over.
SHORT_FORMS = {"eq": "equation", "eqn": "equation", "thm": "theorem", "lem": "lemma", "def": "definition"}
SHORT_FORMS |= {"sec": "section", "fig": "figure", "figures": "figure"}
SHORT_FORMS |= dict.fromkeys(("the", "of", "in", "and", "s", "paper"), "")
_NUMBERED = re.compile(r"(Equation|Lemma|Theorem|Definition|Footnote|Figure|Table) [\d.]+")
_KINDS_OF_RESULT = {"lemma", "theorem", "inequality"}
Words = tuple[str, ...]


class Found(NamedTuple):
    claim: Claim
    line: str = ""  # the place of the line asked for, if it is one line


def _words(text: str) -> Words:
    text = re.sub(r"^\s*\((\d+)\)\s*$", r"equation \1", text.lower().replace("§", " section "))
    found = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]+", text)
    return tuple(filter(None, (SHORT_FORMS.get(word, word) for word in found)))


def _begins(text: str, words: Words) -> bool:
    return _words(text)[: len(words)] == words


def _by_number(words: Words, claims: Sequence[Claim], passages: Sequence[Passage]) -> Iterable[list[Found]]:
    """From the closest match to the loosest."""
    yield [Found(one.claim, line.place) for one in passages for line in one.lines if _words(line.place) == words]
    yield [Found(one.claim) for one in passages if _words(one.place) == words]
    yield [Found(claim) for claim in claims if any(_words(part) == words for part in re.split(",| and ", claim.source))]
    if len(words) > 1:
        yield [Found(claim) for claim in claims if _begins(claim.source, words)]
        yield [Found(one.claim) for one in passages if _begins(one.place, words)]


def _by_name(words: Words, claims: Sequence[Claim], passages: Sequence[Passage]) -> Iterable[list[Found]]:
    """A result that a paper states comes before our own."""
    wanted = set(words) - _KINDS_OF_RESULT
    stated = [one.claim for one in passages if one.lines[0].kind in (Kind.STATED, Kind.CITED)]
    for candidates in (stated, claims) if wanted and all(map(str.isalpha, wanted)) else ():
        yield [Found(claim) for claim in candidates if wanted <= set(_words(claim.title))]


def at_place(text: str, claims: Sequence[Claim], passages: Sequence[Passage]) -> list[Found]:
    """An author's name or a prefix, as in "css equation 2", keeps to one paper."""
    words = _words(text)
    for prefix, authors in SOURCES.items():
        if (rest := tuple(word for word in words if word not in (prefix, *_words(authors)))) and rest != words:
            words, claims = rest, [claim for claim in claims if claim.id.startswith(f"{prefix}.")]
            passages = [one for one in passages if one.claim in claims]
    matches = (*_by_number(words, claims, passages), *_by_name(words, claims, passages)) if words else ()
    return list(dict.fromkeys(next(filter(None, matches), [])))


def is_numbered(place: str) -> bool:
    return _NUMBERED.fullmatch(place) is not None


def places_of(claim: Claim, passages: Sequence[Passage]) -> list[str]:
    """Its numbers in the paper. `passages` are the claim's own."""
    printed = (place for one in passages for place in (one.place, *(line.place for line in one.lines)))
    places = (place.removesuffix(", line 1") for place in (*printed, *claim.source.split(", ")))
    return list(dict.fromkeys(filter(is_numbered, places)))


def name_of(claim: Claim, passages: Sequence[Passage]) -> str:
    """What a reader calls it: its number in the paper, if it is the result with that number, and else its title."""
    whole = [place for place in places_of(claim, passages) if not place.startswith(("Equation", "Definition"))]
    own = claim.source.replace("Eq.", "Equation")
    return whole[0] if whole else own if is_numbered(own) else claim.title
