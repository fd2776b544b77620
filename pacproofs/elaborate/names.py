"""A letter with its accents and scripts. Two names are one only if they are spelt alike."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import is_letter
from pacproofs.notation.tex.tokens import Token
from pacproofs.notation.tree import Node

_LABELS = frozenset(["min", "max", "opt", "in", "out", "lim", "inf", "sup", "init"]) - {"in"}
_SCRIPT_LABELS = {"*": "star", "+": "plus", "-": "minus"}
_MARKS = {"prime", *_SCRIPT_LABELS.values(), *symbols.ACCENTS.values(), *symbols.OBJECT_STYLES.values()}
_STYLE_TYPES = {"bold": "vector", "script": "set", "open": "set", "fraktur": "other", "sans": "matrix"}


class Name(NamedTuple):
    stem: str  # with its accents, its star and any subscript that is a label, as in p_hat or R_max
    indices: tuple[Node, ...] = ()
    power: Node | None = None
    primes: int = 0
    style: str = ""  # the type that its font or accent shows
    is_word: bool = False

    @property
    def primed(self) -> str:
        return self.stem + "_prime" * self.primes

    def keys(self, twins: Collection[str], stem: str = "") -> list[str]:
        """The names under which its type may be known, the most particular first."""
        stem = stem or self.primed
        if not self.indices:
            return [stem]
        texts = [letter(part.text, twins) if part.kind in ("symbol", "number") else "" for part in self.indices]
        return [f"{stem}_{('' if max(map(len, texts)) == 1 else '_').join(texts)}"] * all(texts) + [stem + "_"]


def twins_in(tokens: Collection[Token]) -> frozenset[str]:
    """The second forms of letters, such as \\varphi, whose first form is used too."""
    texts = {token.text for token in tokens}
    return frozenset(form for form, name in symbols.VARIANTS.items() if {form, "\\" + name} <= texts)


def letter(text: str, twins: Collection[str]) -> str:
    return text[1:] if text in twins else symbols.LETTERS.get(text, text.lstrip("\\"))


def unbraced(node: Node) -> Node:
    while node.kind == "bracket" and node.text == "{ }" and node.parts:
        node = node.parts[0]
    return node


def word_in(node: Node) -> str:
    """The word that a node is, in any font. Letters count from three on, and capitals from two."""
    node = unbraced(node)
    if node.kind == "marked" and node.parts[0].kind == "word":
        return node.parts[0].text
    if node.kind == "word" or (node.kind == "symbol" and node.text[1:] in _LABELS):
        return node.text.lstrip("\\")
    letters = "".join(part.text if part.kind == "symbol" else "?" for part in node.parts)
    return letters if node.kind == "factors" and re.fullmatch(r"[A-Za-z]{3,}|[A-Z]{2}", letters) else ""


def is_transpose(above: Node) -> bool:
    return above.is_symbol("T", *symbols.TRANSPOSES) or word_in(above) == "T"


def _with_subscript(name: Name, script: Node, twins: Collection[str]) -> Name | None:
    script, word = unbraced(script), word_in(script)
    if name.indices:
        return None
    if script.is_symbol("*"):
        return name._replace(stem=name.stem + "_substar")
    is_letters = script.kind == "factors" and (
        len(word) == 2 or (set(word) <= set("ijklmnpqrst") and word not in _LABELS)
    )
    if (
        len(word) > 1
        and not is_letters
        and (script.kind != "factors" or word in _LABELS or re.search("[aeou]", word[1:]))
    ):
        return name._replace(stem=f"{name.stem}_{'sub' * (word in _MARKS)}{word.replace('-', '')}")
    if script.kind == "prose" or any(part.is_symbol(r"\times") for part in script.parts):
        return None
    if any(part.text in symbols.MARKS for part in (script, *script.parts[-1:])):
        return None
    if script.kind == "list":
        return name._replace(indices=script.parts[::2]) if all(s.text == "," for s in script.parts[1::2]) else None
    parts = script.parts if script.kind in ("factors", "apply") else ()
    is_product = len(parts) == 2 and parts[0].kind == "number" and parts[0].text not in ("0", "1")
    if parts and not is_product and not any(part.text in symbols.INFIX for part in parts):
        return name._replace(indices=parts)
    return None if script.kind in ("bracket", "chain") else name._replace(indices=(script,))


def name_of(node: Node, twins: Collection[str] = ()) -> Name | None:
    node, kind = unbraced(node), unbraced(node).kind
    if kind == "symbol":
        return Name(letter(node.text, twins)) if is_letter(node.text) else None
    if kind == "word" or (kind == "marked" and node.parts[0].kind == "word"):
        word = word_in(node).replace("-", "")
        return Name(word, is_word=len(word) > 1)
    if kind == "marked":
        mark = symbols.ACCENTS.get(node.text) or symbols.OBJECT_STYLES.get(node.text)
        word = "1" if node.parts[0].text == "1" else word_in(node.parts[0])
        inner = Name(word, is_word=len(word) > 1) if word else name_of(node.parts[0], twins)
        if not mark or inner is None or inner.power or inner.primes:
            return None
        style = _STYLE_TYPES.get(mark, "other" if node.text in symbols.OBJECT_STYLES else inner.style)
        return inner._replace(
            stem=f"{inner.stem}_{mark}", style="matrix" if style == "vector" and inner.stem[0].isupper() else style
        )
    base = name_of(node.parts[0], twins) if kind in ("subscript", "superscript", "prime") else None
    if base is None:
        return None
    if kind == "subscript":
        return _with_subscript(base, node.parts[1], twins)
    if base.power:
        return None
    marks = [part.text for part in (node.parts[1].parts or node.parts[1:])] if kind == "superscript" else [r"\prime"]
    if set(marks) == {r"\prime"}:
        return base._replace(primes=base.primes + len(marks))
    is_label = marks == ["*"] or (len(marks) == 1 and base.style in ("", "vector"))
    label = _SCRIPT_LABELS.get(marks[0]) if is_label else None
    return base._replace(stem=f"{base.stem}_{label}") if label else base._replace(power=node.parts[1])


def names_in(node: Node, twins: Collection[str]) -> Iterator[Name]:
    """Those in its scripts too."""
    name = name_of(node, twins)
    yield from [name] if name else []
    inner = (*name.indices, *filter(None, [name.power])) if name else node.parts[: 1 if node.kind == "choice" else None]
    for part in inner:
        yield from names_in(part, twins)


def scripts_of(node: Node) -> tuple[Node, Node | None, Node | None]:
    """The base, the subscript and the superscript."""
    found: dict[str, Node] = {}
    while node.kind in ("subscript", "superscript") and node.kind not in found:
        found[node.kind], node = node.parts[1], node.parts[0]
    return node, found.get("subscript"), found.get("superscript")
