"""LaTeX as MathML, for a page. Only known elements and attributes pass, so a file's text stays text."""

import re
from xml.etree.ElementTree import Element, SubElement

from latex2mathml.converter import convert_to_element

from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.groups import WORDS, Group, Item, grouped, split
from pacproofs.notation.tex.tokens import Token, joined, tokenise

LONGEST = 3000  # characters
_TAGS = re.compile(r"m(ath|row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover|table|tr|td|style)")
_ATTRIBUTES = re.compile(r"stretchy|fence|form|m(in|ax)size|linethickness|width|accent|mathvariant|[lr]space")
_FENCES = {r"\lvert": ("|", "|"), r"\lVert": (r"\|", r"\|")}
_TALL = re.compile(r"\\(frac|binom|choose|over\b|sum|prod|int\b|left)")


def _fenced(item: Item) -> str:
    """Brackets grow with what they hold. The sizes that the author chose were dropped in reading."""
    if isinstance(item, Token):
        return item.text
    if item.text == WORDS:
        style = r"\text" if item.first.text in symbols.TEXT_STYLES else r"\operatorname"
        return f"{style}{{{''.join(map(_fenced, item.items))}}}"
    inside = _row(item.items)
    if item.text == r"\begin":
        return rf"\begin{{matrix}} {inside} \end{{matrix}}"
    opening, closing = _FENCES.get(item.text, (item.text, item.last.text))
    grows = item.text != "{" and (_TALL.search(inside) or item.text[-1].isalpha())
    return rf"\left{opening} {inside} \right{closing}" if grows else f"{opening}{inside}{closing}"


def _row(items: list[Item]) -> str:
    halves = split(items, [r"\choose"])
    if len(halves) == 2:
        return rf"\binom{{{_row(halves[0])}}}{{{_row(halves[1])}}}"
    parts, owed = list[str](), 0
    for item in items:
        is_argument = owed > 0 and not (isinstance(item, Group) and item.text in ("{", "["))
        parts.append(
            f"{{{_fenced(item)}}}" if is_argument and isinstance(item, Token) and len(item.text) == 1 else _fenced(item)
        )
        owed = 2 if item.text in (r"\frac", r"\binom") else 1 if item.text in ("^", "_", r"\sqrt") else owed - 1
    return joined(map(Token, parts))


def _copy(source: Element, parent: Element) -> None:
    tag = source.tag if _TAGS.fullmatch(source.tag) else "mrow"
    attributes = {k: v for k, v in source.items() if _ATTRIBUTES.fullmatch(k) and re.fullmatch(r"[\w.-]*", v)}
    text = re.sub(
        r"&#x0([0-9A-C][0-9A-F]{3}|F[0-9A-F]{3});|&#x(1[0-9A-F]{4});",
        lambda m: chr(int(m[1] or m[2], 16)),
        source.text or "",
    )
    if tag in ("mi", "mo") and len(text) > 1 and text.isalpha() and text not in ("lim", "max", "min", "sup", "inf"):
        tag, attributes = "mo", {"lspace": "0.1em", "rspace": "0.14em", "form": "prefix"}
    if text in ("|", "‖", "⌊", "⌋", "⌈", "⌉") and "form" not in attributes:
        tag, attributes = "mo", {"stretchy": "false", "lspace": "0", "rspace": "0"}
    element = SubElement(parent, tag, attributes)
    element.text = text or None
    for child in source:
        _copy(child, element)


def mathematics(latex: str, as_written: bool = False, large: bool = False) -> Element:
    """What cannot be set as mathematics is shown as code."""
    holder = Element("span")
    try:
        if len(latex) <= LONGEST:
            _copy(convert_to_element(_row(grouped(list(tokenise(latex)))) if as_written else latex), holder)
            holder[0].set("displaystyle", str(large).lower())
            return holder[0]
    except Exception:  # the converter has no error class for all that it cannot read
        pass
    code = Element("code")
    code.text = latex[:LONGEST]
    return code
