"""A place among the items of a formula, and what is known of its names."""

import re
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import count
from typing import NoReturn

from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import WORDS, Group, Item, bare, first_token, source_of, tokens_of
from pacproofs.notation.tree import Node, Unreadable

_ENDS_A_TERM = frozenset((*symbols.SIGNS, *symbols.RELATIONS, ""))
_serial = count(1)


def letter_of(item: Item) -> str | None:
    plain = len(item.text) == 1 and item.text.isascii() and item.text.isalpha()
    return item.text if plain else symbols.LETTERS.get(item.text)


def letters_in(items: Iterable[Item]) -> set[str]:
    return {letter for token in tokens_of(items, words=False) if (letter := letter_of(token))}


def opaque(items: Sequence[Item], is_object: bool = False, unique: bool = False) -> Node:
    """With `unique`, it is not even equal to another that is written alike."""
    inside = items[2:] if items[0].text == r"\mathbb" else items[1:] if unique and items[0].text in "Oo" else items
    names = [Node("name", (), letter) for letter in sorted(letters_in(inside))]
    text = re.sub(r"\\[lr]([vV])ert ?", lambda bar: "|" if bar[1] == "v" else r"\|", source_of(items))
    text = re.sub(r"([_^])\{(\w)\}", r"\1\2", text)
    return Node("opaque", (*names, *[Node("object")] * is_object), text, next(_serial) if unique else 0)


class Cursor:
    """`functions` and `scalars` are the names that are known to be such."""

    def __init__(self, functions: Container[str] = (), scalars: Container[str] = ()) -> None:
        self.functions, self.scalars = functions, scalars
        self.items: Sequence[Item] = ()
        self.at = 0
        self.objects: set[str] = set()  # the names that were seen not to be numbers
        self.doubts: list[str] = []  # a sentence for each choice between two usual readings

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

    def column(self) -> int:
        return first_token(self.items[min(self.at, len(self.items) - 1)]).start + 1 if self.items else 0

    def fail(self, reason: str) -> NoReturn:
        raise Unreadable(reason, self.column())

    def doubt(self, start: int, reading: str) -> None:
        self.doubts.append(f"In {source_of(self.items[start : self.at])[:80]}, {reading}.")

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
                if item.text[1:] in ("sum", "prod", "max", "min", "int") or item.text in symbols.OPAQUE_OPERATORS:
                    break
                following.append(item)
            binds = any(token.text in (r"\sum", r"\prod") for token in tokens_of(following))
            if binds or letters_in(following).isdisjoint(indices) or following[0].text == WORDS:
                break
            end = further
        return end
