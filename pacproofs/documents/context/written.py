"""The formulas of a sentence, and the variables that they are about."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from pacproofs.documents.context.facts import variable_in
from pacproofs.elaborate.names import name_of, names_in
from pacproofs.elaborate.relations import parse_relations
from pacproofs.elaborate.resolution import listed
from pacproofs.notation.doubts import PROOF, Doubt
from pacproofs.notation.syntax.unparse import unparse
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.cursor import is_letter
from pacproofs.notation.tex.displays import has_relation, is_condition
from pacproofs.notation.tex.groups import Item, source_of, split, tokens_of
from pacproofs.notation.tex.tokens import Token
from pacproofs.notation.tree import (
    DECLARATIONS,
    Node,
    Unreadable,
    first_reading,
    flat_name,
    symbols_in,
)

_ALIKE = {"*", r"\ast", r"\star"}, {r"\vec", r"\mathbf"}, {r"\vec", r"\boldsymbol"}, {r"\mathcal", r"\mathscr"}
_SETTLED = {*"{}()_^,", *symbols.commands("dots ln exp frac"), *symbols.OBJECT_STYLES}  # Nobody redefines these.
_TUPLE = re.compile(r"(?P<x>[a-z]|\\[a-z]+)=\((?P=x)_1,((?P=x)_2,)?\\dots,(?P=x)_(?P<last>[a-zA-Z])\)(\^\\top|\^T)?")


@dataclass
class Conventions:
    """What holds for the whole document."""

    twins: frozenset[str] = frozenset()
    commands: frozenset[str] = frozenset()  # all that it uses
    log_base: str = ""

    def merged_in(self, tokens: Iterable[Token]) -> Iterator[Doubt]:
        """Two marks that print differently make one name, so a proof may take two things for one."""
        own = {token.text for token in tokens}
        for marks in (alike & self.commands for alike in _ALIKE if not alike.isdisjoint(own)):
            if len(marks) > 1 and marks != {"*", r"\ast"}:
                yield Doubt("notation", f"{' and '.join(sorted(marks))} are read as one mark", only=PROOF)


@dataclass
class Written:
    """A formula of a sentence."""

    items: list[Item]
    line: int
    is_display: bool = False

    @cached_property
    def tree(self) -> Node | None:
        try:
            tree = parse_relations(self.items)
        except Unreadable:
            return None
        if self.length:
            return tree.parts[0]
        # (a_t)_{t > 0} introduces a sequence, and what is said of it is said of each a_t.
        base = tree
        while base.kind in ("subscript", "superscript"):
            base = base.parts[0]
        name = (
            name_of(base.parts[0])
            if base.kind == "bracket" and base.parts and base.text[0] in "(\\" and base.text[-1] in ")}"
            else None
        )
        return base.parts[0] if name and name.indices and not name.power else tree

    @cached_property
    def length(self) -> str:
        """The n of x = (x_1, ..., x_n), which only names the entries of x."""
        found = None if self.is_display or len(self.items) > 6 else _TUPLE.fullmatch(source_of(self.items))
        return found["last"] if found else ""

    @property
    def is_signature(self) -> bool:
        return {":", r"\to"} <= {item.text for item in self.items}

    @property
    def defines_a_function(self) -> bool:
        sides = self.tree.parts if self.tree and self.tree.kind == "chain" else ()
        return bool(sides) and first_reading(sides[0]).kind == "apply" and sides[1].text in ("=", ":=")

    @property
    def is_definition(self) -> bool:
        """Of a function, or of a name that its right side lacks."""
        sides = self.tree.parts if self.tree and self.tree.kind == "chain" else ()
        name = name_of(sides[0]) if len(sides) == 3 and sides[1].text in ("=", ":=") else None
        is_new = name is not None and not name.power and all(x.stem != name.stem for x in names_in(sides[2], ()))
        return self.defines_a_function or is_new

    @property
    def gives_a_power(self) -> bool:
        """Whether it is a recursion such as x^{k+1} = x^k - g, whose superscripts count the iterates."""
        found = re.match(r"(\\?\w+)\^\{([kltn])\+1\}(:?=|\\gets ?)(?=.*\1\^\{?\2\}?(?!\+1\}))", source_of(self.items))
        return bool(found) and any(item.text in symbols.SIGNS for item in self.items)

    @property
    def notation(self) -> frozenset[str]:
        """The signs of a term that may be given a meaning, as in [m] and in |x|: it has no numeral and no sum."""
        texts = {token.text for token in tokens_of(split(self.items, symbols.RELATIONS)[0], words=False)}
        signs = {text for text in texts if not is_letter(text)} - _SETTLED
        is_term = any(text.isdigit() or text in symbols.SIGNS for text in signs) and len(signs) > 1
        return frozenset(() if self.is_display or is_term else (sign for sign in signs if not sign.isdigit()))

    @cached_property
    def kind(self) -> str:
        """Its letter in the grammar."""
        if self.is_display:
            return "D"
        if has_relation(self.items) and not self.length:
            return "B" if any(map(is_condition, split(self.items, ","))) else "R"
        if self.tree is None:
            return "T"
        if re.fullmatch(r"(\w|\d+) ?\\times ?(\w|\d+)", source_of(self.items)):
            return "X"
        parts = [part.parts[0] if part.kind == "apply" else part for part in listed(Node("bracket", (self.tree,)))]
        if re.match(r"\\mathbb\{[NZRQC]\}", unparse(self.tree)) or (
            self.tree.kind == "bracket" and self.tree.parts and self.tree.parts[0].kind == "list"
        ):
            return "S"
        return "N" if all(part.is_symbol(r"\dots") or (name_of(part) or (0,) * 3)[2] is None for part in parts) else "T"


def subjects_of(nodes: Sequence[Node], is_plural: bool) -> list[Node]:
    """The variables that a formula introduces: in d <= n only d, unless the words speak of several."""
    found = [node.parts[0] for node in nodes if node.kind in DECLARATIONS]
    links = [
        first_reading(node.parts[0] if node.kind == "each" else node) for node in nodes if node.kind not in DECLARATIONS
    ]
    found += [link.parts[0] for link in links if link.kind == "property"]
    links = [link for link in links if link.kind != "property" and set(found).isdisjoint(link.parts)]
    has_middle = any(a.parts[1] is b.parts[0] for a, b in pairwise(links))
    for place, link in enumerate(links):
        for at, (side, other) in enumerate((link.parts, link.parts[::-1])):
            is_middle = at == 1 and place + 1 < len(links) and links[place + 1].parts[0] is side
            if (variable_in(side) or side.kind == "use") and (
                is_plural or is_middle or not symbols_in(other) or (place == at == 0 and not has_middle)
            ):
                found.append(side.parts[0] if side.kind == "call" else side)
    named = {flat_name(node) or node.text: node for node in found if flat_name(node) or node.kind in ("use", "entry")}
    return list(named.values())


def ends_of(node: Node, name: str, strictly: bool = False) -> Iterator[tuple[str, Node]]:
    """The bounds that a comparison gives a variable. Unless `strictly`, a strict one is passed over."""
    if node.kind in ("le", "ge", *("lt", "gt") * strictly):
        low, high = node.parts[:: 1 if node.kind[0] == "l" else -1]
        yield from [("above", high)] if flat_name(low) == name else [("below", low)] if flat_name(high) == name else []
