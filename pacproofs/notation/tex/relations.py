"""Comparisons with commas between them, lists of variables, and membership of a set."""

import re
from collections.abc import Sequence

from pacproofs.notation.lists import Chain, links_of
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.formulas import Formulas
from pacproofs.notation.tex.groups import WORDS, Group, Item, bare, first_token, source_of, split, word_of
from pacproofs.notation.tree import Node, Unreadable, flat_name, number, walk

_NUMBERS = re.compile(r"\\(?:mathbb|mathbf|mathds|mathrm|Bbb)([NZRQ])(?:[_^]([^\\]*|\\ge\d{1,9}))??(\\setminus\\0\\)?")
_POSITIVE, _NOT_NEGATIVE = ("+", "++", ">0"), (r"\ge0", "0", "0^+", "+_0")
_DOTS = Node("name", (), "...")
_INDEX = "#i"  # no name of the user's


def _progression(formulas: Formulas, parts: Sequence[Sequence[Item]]) -> tuple[Node, Node] | None:
    """The ends of 1, ..., n or of 0, 1, 2, ...; and of 0, 1."""
    texts = [source_of(part) for part in parts]
    listed = texts[: texts.index(r"\dots")] if r"\dots" in texts else texts
    rest = parts[len(listed) + 1 :]
    numerals = all(re.fullmatch(r"-?\d{1,9}", text) for text in listed)
    if not listed or len(parts) < 2 or (len(listed) > 1 and not numerals) or r"\dots" in texts[len(listed) + 1 :]:
        return None
    if numerals and [int(text) - int(listed[0]) for text in listed] != list(range(len(listed))):
        return None
    last = parts[-1] if rest or len(listed) == len(parts) else None
    return formulas.side(parts[0]), Node("infinity") if last is None else formulas.side(last)


def _of_numbers(member: Node, text: str) -> list[Chain] | None:
    found = _NUMBERS.fullmatch(re.sub(r"[{} ]", "", text))
    if found is None:
        return None
    letter, mark, zero = found[1], found[2], number(0)
    kind = [Chain([member], ["integer" if letter in "NZ" else "real"])]
    if found[3] or mark == "*":
        return [*kind, Chain([member, zero], ["gt" if letter == "N" else "ne"])]
    if mark in _NOT_NEGATIVE:
        return [*kind, Chain([member, zero], ["ge"])]
    if mark and (least := re.fullmatch(r"(\\ge|>)([1-9]\d{0,8})", mark)):
        return [*kind, Chain([member, number(int(least[2]))], ["gt" if least[1] == ">" else "ge"])]
    if mark in _POSITIVE or (letter == "N" and not mark):
        return [*kind, Chain([member, zero], ["gt"]) if letter in "RQ" else Chain([member, number(1)], ["ge"])]
    return [Chain([member], ["object"])] if mark else kind


def _membership(formulas: Formulas, member: Node, items: Sequence[Item]) -> list[Chain]:
    """Of a set that is not known, nothing is kept but that it restricts the member."""
    items = bare(items)
    if (numbers := _of_numbers(member, source_of(items))) is not None:
        return numbers
    group = items[0] if len(items) == 1 and isinstance(items[0], Group) else None
    parts = split(group.items, ",;") if group else []
    if group and group.text in ("(", "[") and len(parts) == 2:
        low, high = map(formulas.limit, parts)
        interval = Chain.interval(member, low, high, group.text == "[", group.last.text == "]")
        return [interval, Chain([member], ["real"])]
    ends = (number(1), formulas.side(parts[0])) if group and group.text == "[" and len(parts) == 1 else None
    if group and group.text == r"\{" and source_of(group.items).replace("+", "") in ("-1,1", "1,-1", r"\pm1"):
        return [
            Chain([member], ["integer"]),
            Chain([number(-1), member, number(1)], ["le", "le"], 1),
            Chain([member, number(0)], ["ne"]),
        ]
    if group and group.text == r"\{":
        ends = _progression(formulas, parts)
    if ends:
        return [Chain([member], ["integer"]), Chain.interval(member, *ends, True, True)]
    is_object = re.search(r"\^|\\times|\\math(bb|cal|scr)", source_of(items))
    return [Chain([member], ["object" if is_object else "member"])]


def _chain(formulas: Formulas, items: Sequence[Item]) -> list[Chain]:
    """Several chains, for a set that says several things. They have one subject."""
    if source_of(items) == r"\dots":
        return [Chain([_DOTS], [])]
    signs = [item for item in items if item.text in symbols.RELATIONS]
    sides = split(items, symbols.RELATIONS)
    if signs and signs[-1].text == r"\in":
        before = _chain(formulas, items[: len(items) - len(sides[-1]) - 1])[0]
        return [before] * bool(before.relations) + _membership(formulas, before.sides[0], sides[-1])
    for sign in signs:
        if sign.text not in symbols.COMPARISONS:
            raise Unreadable(f"{sign.text} is not a comparison that can be checked", first_token(sign).start + 1)
    relations = [symbols.COMPARISONS[sign.text] for sign in signs]
    if relations[-1:] == ["lt"] and source_of(sides[-1]).lstrip("+") == r"\infty":
        sides, relations = sides[:-1], relations[:-1]
    if relations[:1] == ["lt"] and source_of(sides[0]) == r"-\infty":
        sides, relations = sides[1:], relations[1:]
    nodes = [formulas.side(side) for side in sides]
    if [sign.text for sign in signs] == ["=:"]:
        nodes.reverse()
    if len(relations) > 1 and "ne" in relations:
        raise Unreadable("≠ cannot be part of a chain", first_token(signs[0]).start + 1)
    return [Chain(nodes, relations or ["real"] * bool(signs))]


def _replaced(node: Node, old: Node, new: Node) -> Node:
    return new if node is old else node._replace(parts=tuple(_replaced(part, old, new) for part in node.parts))


def _without_dots(chains: list[list[Chain]]) -> tuple[list[list[Chain]], list[tuple[Node, Node, Node]]]:
    """x_1, ..., x_n becomes one entry with a running index. It is returned too, with the index's limits."""
    ranges = []
    while (at := next((k for k, found in enumerate(chains) if found[0].sides[0] is _DOTS), None)) is not None:
        start = at - 1
        last = chains[at + 1][0].sides[chains[at + 1][0].subject] if at + 1 < len(chains) else None
        while (
            start > 0
            and not chains[start][0].relations
            and chains[start - 1][0].sides[-1].text == chains[start][0].sides[0].text
        ):
            start -= 1
        first = chains[start][0].sides[-1] if at else _DOTS
        if first.kind != "entry" or len(first.parts) != 1 or (last and (last.text, len(last.parts)) != (first.text, 1)):
            raise Unreadable("dots stand for terms that are not written out")
        running = first._replace(parts=(Node("name", (), _INDEX),))
        ranges.append((running, first.parts[0], last.parts[0] if last else Node("infinity")))
        lead, tail = chains[start][0], chains[at + 1] if last else [Chain([running], [])]
        merged = [
            Chain(
                lead.sides[:-1] + c.about(c.subject, running).sides,
                lead.relations + c.relations,
                len(lead.relations) + c.subject,
            )
            for c in tail
        ]
        chains[start : at + 2] = [merged]
    return chains, ranges


def _ranged(link: Node, ranges: Sequence[tuple[Node, Node, Node]]) -> Node:
    for entry, low, high in ranges:
        if any(part is entry for part in walk(link)):
            taken = {part.text for part in walk(link, low, high)}
            index = next(letter for letter in ("i", "j", "k", "l", "i0") if letter not in taken)
            link = _replaced(link, entry, entry._replace(parts=(Node("name", (), index),)))
            return Node("each", (link, low, high), index) if len(link.parts) > 1 else link
    return link


def conjunction(formulas: Formulas, items: Sequence[Item], usual: bool = True) -> list[Node]:
    """Comparisons and declarations. Names that are only listed are declared "listed"."""
    items = [item for item in bare(items) if item.text not in ("&", r"\forall")]
    while items and items[-1].text in (".", ",", ";", ":"):
        items.pop()
    items = [
        first_token(item)._replace(text=",") if item.text == WORDS and word_of(item) == "and" else item
        for item in items
    ]
    parts = [part for part in split(items, (",", ";", r"\quad", r"\wedge", r"\land")) if part]
    head = split(parts[0], "=") if parts else []
    if len(head) == 2 and (
        ends := _progression(formulas, [head[1], *parts[1:]])
        if all(len(split(p, symbols.RELATIONS)) == 1 for p in parts[1:])
        else None
    ):
        member = formulas.side(head[0])
        return [Node("integer", (member,)), *Chain.interval(member, *ends, True, True).links()]
    found, ranges = _without_dots([_chain(formulas, part) for part in parts])
    if found and not found[-1][0].relations and all(flat_name(c[0].sides[0]) for c in found if not c[0].relations):
        found[-1] = [found[-1][0]._replace(relations=["listed"])]
    column = first_token(items[-1]).end + 1 if items else 1
    # Each of the things that a set says is said of the whole list before it.
    width = max(map(len, found), default=1)
    links = [
        link
        for place in range(width)
        for link in links_of([chains[min(place, len(chains) - 1)] for chains in found], formulas.doubts, column, usual)
    ]
    return list(dict.fromkeys(_ranged(link, ranges) for link in links))
