"""A place among the items of a formula."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NoReturn

from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import WORDS, Group, Item, bare, first_token, source_of, split, tokens_of, word_of
from pacproofs.notation.tree import Unreadable

_ENDS_A_TERM = frozenset((*symbols.SIGNS, *symbols.RELATIONS, ""))


def is_letter(text: str) -> bool:
    return text in symbols.LETTERS or (len(text) == 1 and text.isascii() and text.isalpha())


def letters_in(items: Iterable[Item]) -> set[str]:
    return {token.text for token in tokens_of(items, words=False) if is_letter(token.text)}


def bound_by(below: Sequence[Item]) -> set[str]:
    """The letters that a subscript such as i = 1, x \\in X or m \\le i < n binds."""
    sides = split(split(below, ":")[0], symbols.RELATIONS)
    is_between = len(sides) > 2 and all(item.text != "," for item in sides[1][1:-1] if letters_in(sides[0]))
    side = sides[is_between]
    return {_name_at(side, at) for at, x in enumerate(side) if is_letter(x.text)} or letters_in(side)


def _name_at(items: Sequence[Item], at: int) -> str:
    """With the mark that makes another name of a letter, as in k', k^* and k_0."""
    after = source_of(items[at + 1 : at + 3])
    return items[at].text + (found[0].replace("{", "") if (found := re.match(r"'|_|\^\{?\*", after)) else "")


def uses(items: Sequence[Item], indices: Collection[str]) -> bool:
    """Whether one of them is free in these. An operator that binds it again is taken to reach to their end."""
    free = set(indices)
    for at, item in enumerate(items):
        if item.text in symbols.INTEGRALS:
            free -= {second.text for first, second in pairwise(items[at:]) if "d" in (first.text, word_of(first))}
        elif item.text in (*symbols.BIG, *symbols.EXTREMA) and [x.text for x in items[at + 1 : at + 2]] == ["_"]:
            free -= bound_by(bare(items[at + 2 : at + 3]))
        elif at and items[at - 1].text == "_" and re.fullmatch(r"\{[a-z]*[aeou][a-z]+\}|\{init\}", source_of([item])):
            continue  # a label, as in c_{out}
        elif _name_at(items, at) in free or (isinstance(item, Group) and item.text != WORDS and uses(item.items, free)):
            return True
    return False


class Cursor:
    def __init__(self, items: Sequence[Item] = ()) -> None:
        self.items, self.at = items, 0

    def peek(self, ahead: int = 0) -> str:
        return self.items[self.at + ahead].text if self.at + ahead < len(self.items) else ""

    def group(self, *openings: str) -> Group | None:
        item = self.items[self.at] if self.at < len(self.items) else None
        return item if isinstance(item, Group) and item.text in openings else None

    def take(self, *texts: str) -> str:
        found = self.peek() if self.peek() in texts and not self.group(*texts) else ""
        self.at += bool(found)
        return found

    def next(self) -> Item:
        if self.at >= len(self.items):
            self.fail("the formula ends too soon")
        self.at += 1
        return self.items[self.at - 1]

    def fail(self, reason: str) -> NoReturn:
        column = first_token(self.items[min(self.at, len(self.items) - 1)]).start + 1 if self.items else 0
        raise Unreadable(reason, column)

    def argument(self) -> list[Item]:
        """That of a command, or a script. A command stands there with its own arguments, as in x^\\frac12."""
        start, item = self.at, self.next()
        if item.text == r"\sqrt" and self.group("["):
            self.next()
        takes_one = item.text in (r"\sqrt", *symbols.ACCENTS, *symbols.OBJECT_STYLES)
        for _ in range(2 if item.text in (r"\frac", r"\binom") else takes_one):
            self.argument()
        return bare(self.items[start : self.at])

    def scripts(self) -> tuple[list[Item] | None, list[Item] | None, int]:
        """The subscript, the superscript and the number of primes."""
        found: dict[str, list[Item]] = {}
        primes = 0
        while sign := self.take("_", "^", "'"):
            script = [] if sign == "'" else self.argument()
            if sign == "'" or (sign == "^" and script and all(item.text == r"\prime" for item in script)):
                primes += len(script) or 1
            elif sign in found:
                self.fail(f"there are two {'subscripts' if sign == '_' else 'superscripts'}")
            elif script:
                found[sign] = script
        return found.get("_"), found.get("^"), primes

    def end_of_term(self, start: int) -> int:
        """A sign ends it, unless the sign is a script or follows a product's dot."""
        for end in range(start + 1, len(self.items)):
            if self.items[end].text in _ENDS_A_TERM and self.items[end - 1].text not in ("^", "_", *symbols.INFIX):
                return end
        return len(self.items)

    def end_of_operand(self, indices: Collection[str]) -> int:
        """A term, and those after it that use the indices without binding them again."""
        end = self.end_of_term(self.at)
        while end < len(self.items):
            following, further = list[Item](), self.end_of_term(end)
            for item in self.items[end:further]:
                if item.text in (*symbols.BIG, *symbols.EXTREMA):
                    break
                following.append(item)
            if not uses(following, indices) or following[0].text == WORDS:
                break
            end = further
        return end
