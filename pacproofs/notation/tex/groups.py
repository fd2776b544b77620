"""Brackets matched up, and what only affects the layout taken out."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.symbols import commands
from pacproofs.notation.tex.tokens import CODE, DIRECTIVE, Stream, Token, joined
from pacproofs.notation.tree import Unreadable

DEEPEST = 40
MOST_TOKENS = 20_000  # of one display
WORDS = "\\words"  # the kind of a group that holds text, or an operator's name
_SIZE = re.compile(r"\\(?:m?(?:left|right)|middle|[bB]igg?[lrm]?)")
_STYLES = symbols.OBJECT_STYLES.keys() | symbols.WORD_STYLES | symbols.TEXT_STYLES
_LABEL = re.compile(
    r"[\s$(){}]*((\\\w*ref\{[^{}]*\}|\\(star|ast|d?dagger|[a-z]+suit|triangle|diamond|circ|bullet)|[A-Za-z]?[\d.]+[a-z]?|[a-z]|[ivx]+|[*']+)[\s$(){}]*)?"
)
_SPACES = {
    r"\,": 1,
    r"\:": 1,
    r"\>": 1,
    r"\;": 2,
    "\\ ": 2,
    "~": 2,
    r"\thinspace": 1,
    r"\medspace": 1,
    r"\thickspace": 2,
    r"\enskip": 2,
}
_IGNORED = commands(
    "! / - displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere qed relax par "
    "displaybreak pagebreak allowbreak nobreak strut mathstrut protect small footnotesize large Large normalsize "
    "negthinspace mathopen mathclose allowdisplaybreaks hline hdashline xspace checkmark "
    "pause displaylimits qty IEEEnonumber IEEEyesnumber IEEEyessubnumber IEEEnosubnumber scriptsize tiny"
) | {" ", "$", CODE}
_ENDS_A_PROOF = commands("square blacksquare Box")
_DROPPED = commands("label tag phantom hphantom vphantom color vspace footnote cite ref eqref")  # with the argument
_UNWRAPPED = commands(
    "mathop mathrel mathbin mathord mathinner smash ensuremath lefteqn mathclap mathllap mathrlap "
    "shoveleft shoveright eqalign displaylines"
)
_ROWS = re.compile(r"(aligned(at)?|split|gather(ed)?|multlined?|array|align|equation|eqnarray|displaymath)\*?")
_CLOSES = {
    "}": ("{",), ")": ("(", "["), "]": ("[", "("), r"\}": (r"\{",), r"\rvert": (r"\lvert",), r"\rVert": (r"\lVert",),
    r"\rangle": (r"\langle",), r"\rfloor": (r"\lfloor",), r"\rceil": (r"\lceil",), r"\end": (r"\begin",),
}  # fmt: skip
_OPENS = {opening for openings in _CLOSES.values() for opening in openings}
_UNSIDED = {r"\lvert": "|", r"\lVert": r"\|"}
_PAIRS = {
    (":", "="): ":=", ("=", ":"): "=:", ("<", "="): r"\le", (">", "="): r"\ge", (r"\not", "="): r"\ne",
    (r"\not", r"\in"): r"\notin", (r"\not", r"\implies"): r"\nRightarrow", (r"\not", r"\iff"): r"\nLeftrightarrow",
    ("<", "<"): r"\ll", (">", ">"): r"\gg", ("=", ">"): r"\implies",
}  # fmt: skip
_BARE_NAME = re.compile(
    r"(log|ln|sin|cos|exp)(?= ?(\(|\\(left|[bB]ig|frac|,)))|(log|sin|cos)(?=[ _^\\])"
    r"|(tanh?|sinh|cosh|max|min|Var|Cov|KL|Pr|sign|sgn)(?= ?(\(|\[|\\\{|\\left))"
)
_INITIALS = frozenset("lscetmVCKP")
_CELLS = "&", "\\\\"
_NO_OPERANDS = {*_CELLS, WORDS, r"\quad", *symbols.INFIX, *symbols.RELATIONS, *symbols.SEPARATORS, *symbols.QUANTIFIERS}
_OLD_STYLES = {r"\rm": r"\mathrm", r"\bf": r"\mathbf", r"\cal": r"\mathcal", r"\it": r"\mathit", r"\sf": r"\mathsf"}


class Group(NamedTuple):
    """`text` is its opening bracket. The items of WORDS are the tokens as they stood."""

    text: str
    items: list[Item]
    first: Token
    last: Token


Item = Token | Group


def first_token(item: Item) -> Token:
    return item.first if isinstance(item, Group) else item


def last_token(item: Item) -> Token:
    return item.last if isinstance(item, Group) else item


def tokens_of(items: Iterable[Item], words: bool = True) -> Iterator[Token]:
    for item in items:
        if not isinstance(item, Group):
            yield item
        elif item.text != WORDS:
            yield from (item.first, *tokens_of(item.items, words), item.last)
        elif words:
            yield from (item.first, item.first._replace(text="{"), *tokens_of(item.items), item.last)


def source_of(items: Iterable[Item]) -> str:
    return joined(tokens_of(items))


def word_of(item: Item) -> str:
    return joined(tokens_of(item.items)) if isinstance(item, Group) and item.text == WORDS else ""


def split(items: Sequence[Item], marks: Collection[str]) -> list[list[Item]]:
    parts: list[list[Item]] = [[]]
    for at, item in enumerate(items):
        if (
            item.text in marks
            and isinstance(item, Token)
            and not (item.text == "," and symbols.groups_digits(items, at))
        ):
            parts.append([])
        else:
            parts[-1].append(item)
    return parts


def bare(items: Sequence[Item]) -> list[Item]:
    """Without the braces around the whole."""
    while len(items) == 1 and isinstance(items[0], Group) and items[0].text == "{":
        items = items[0].items
    return list(items)


def _defer(stream: Stream, token: Token, note: Sequence[Token]) -> None:
    """What stands in a tag or over a sign, unless it is a label, is a remark. It is moved to the end of the row."""
    if note and note[0].text in (*symbols.TEXT_STYLES, *symbols.WORD_STYLES) and note[-1].text == "}":
        note = note[2:-1]
    if _LABEL.fullmatch(joined(note)):
        return
    has_relation = any(symbols.SPELLINGS.get(part.text, part.text) in symbols.RELATIONS for part in note)
    dollar = ["$"] if has_relation and all(part.text != "$" for part in note) else []
    lead = "(using " if dollar else "("
    before, after = ([token._replace(text=t) for t in ts] for ts in ([*lead, *dollar], [*dollar, ")", "}"]))
    remark = [*(token._replace(text=text) for text in (r"\quad", r"\text", "{")), *before, *note, *after]
    end = max((at for at, other in enumerate(stream.pending) if other.text == "\\\\"), default=-1) + 1
    stream.pending[end:end] = reversed(remark)


def _annotated(stream: Stream, token: Token) -> list[Token]:
    """A relation with something written over it. Over anything else, that is an accent or a limit."""
    written, below = stream.argument(), stream.argument()
    note = joined(written)
    if symbols.SPELLINGS.get(joined(below), joined(below)) not in symbols.RELATIONS | symbols.CONNECTIVES:
        opening, closing = token._replace(text="{"), stream.last._replace(text="}")
        if token.text == r"\underset":
            return [*below, token._replace(text="_"), opening, *written, closing]
        mark = token._replace(text=r"\mathring" if note == r"\circ" else token.text + "!")
        return [mark, opening, *below, closing]
    if joined(below) == "=" and re.fullmatch(r"(\\\w+|\W)*(def\w*|\\triangle\w*|\\Delta)\W*", note):
        return [below[0]._replace(text=":=")]
    word = re.sub(r"\\(?:text|math)\w*|[{}\s]", "", note)
    is_assumption = re.fullmatch(r"\(?[A-Z]?\d+(\.\d+)?\)?", word)  # cited by its name
    reason = word if is_assumption else "independence" * (word in (r"\perp", r"\perp\perp", r"\indep"))
    _defer(stream, token, [token._replace(text=text) for text in f"by {reason}"] if reason else written)
    # These are no labels. They say "in distribution", say, or "up to a constant".
    doubtful = re.search(r"[?!]|set|want", note) or re.fullmatch(r"[cdDpPLw+.]|\\(times|cdot|sim)|const\.?", word)
    return [token._replace(text=r"\questioned")] if doubtful else below


def _derivative(stream: Stream, token: Token) -> list[Token]:
    """\\dv{x} and \\dv[2]{f}{x}, of the physics package."""

    def spelt(*texts: str) -> list[Token]:
        return [token._replace(text=text) for text in texts]

    stream.take("*")
    order, first = stream.optional(), stream.argument()
    operand, variable = (first, stream.argument()) if stream.peek() == "{" else ([], first)
    power = [*spelt("^", "{"), *order, *spelt("}")] if order else []
    return [*spelt(r"\frac", "{", "d"), *power, *operand, *spelt("}", "{", "d"), *variable, *power, *spelt("}")]


def _rewritten(stream: Stream, token: Token) -> list[Token] | None:
    """What stands in for a command that only dresses up its argument."""
    text = token.text
    if text in _DROPPED or text in (r"\hspace", r"\mspace"):
        stream.take("*")
        stream.optional()
        width = joined(inside := stream.argument())
        _defer(stream, token, inside if text in (r"\tag", r"\footnote") else ())
        return [token._replace(text=r"\quad")] * (text not in _DROPPED and not width.startswith("-"))
    if text in (r"\stackrel", r"\overset", r"\underset") and stream:
        return _annotated(stream, token)
    if text in (r"\underbrace", r"\overbrace"):
        inside = stream.argument()
        note = stream.argument() if stream.take("_") or stream.take("^") else []
        if len(note) == 1 and note[0].text in (*symbols.TEXT_STYLES, *symbols.WORD_STYLES):
            note += [stream.last._replace(text="{"), *stream.argument(), stream.last._replace(text="}")]
        if note and symbols.SPELLINGS.get(note[0].text, note[0].text) in symbols.COMPARISONS and len(inside) < 200:
            _defer(stream, token, [*inside, *note])
        elif note and note[0].text in symbols.TEXT_STYLES:
            _defer(stream, token, note)
        return [token._replace(text="{"), *inside, stream.last._replace(text="}")] if inside else []
    if text in (r"\eqno", r"\leqno"):
        note, stream.pending = stream.pending[::-1], []
        _defer(stream, token, note)
        return []
    if text in (r"\dv", r"\pdv"):
        return _derivative(stream, token)
    if text == "." and [ahead.text for ahead in stream.pending[-2:]] == [".", "."]:
        stream.pop()
        return [token._replace(text=r"\dots", end=stream.pop().end)]
    if text == r"\cancel":  # A relation that is struck out is not claimed, and a script gives what is left.
        inside = stream.argument()
        has_relation = any(symbols.SPELLINGS.get(part.text, part.text) in symbols.RELATIONS for part in inside)
        return [token._replace(text=r"\xcancel")] * (has_relation or stream.peek() in ("^", "_")) + inside
    if text == r"\boxed":  # Its frame holds a sum together.
        inside = stream.argument()
        has_relation = any(symbols.SPELLINGS.get(part.text, part.text) in symbols.RELATIONS for part in inside)
        return inside if has_relation else [token._replace(text="{"), *inside, stream.last._replace(text="}")]
    if text == r"\textcolor":
        stream.argument()
    if text in _UNWRAPPED or text == r"\textcolor":
        stream.optional()
        return stream.argument()
    if text in _OLD_STYLES:
        inside, closing = stream.until("}"), token._replace(text="}")
        return [token._replace(text=_OLD_STYLES[text]), token._replace(text="{"), *inside, closing, closing]
    return None


def _side_of_bar(stream: Stream, size: str, opened: set[str]) -> str:
    """Two bars of one size are a pair, whatever smaller ones stand between them."""
    texts = [token.text for token in reversed(stream.pending[-200:]) if token.text != " "]
    if size in opened:
        opened.remove(size)
        return "r"
    if texts[:1] not in (["_"], ["^"]) and (size, "|") in pairwise(texts):
        opened.add(size)
        return "l"
    return ""


def _sized(stream: Stream, token: Token, opened: set[str]) -> Token | None:
    stream.take(" ")
    while stream.peek() == " ":
        stream.pop()
    if not stream:
        return None
    is_braced = stream.peek() == "{" and len(stream.pending) > 2 and stream.pending[-3].text == "}"
    bracket = stream.argument()[0] if is_braced else stream.pop()
    text, name = symbols.SPELLINGS.get(bracket.text, bracket.text), token.text
    side = "l" if name.endswith(("left", "l")) else "r" if name.endswith(("right", "r")) else ""
    if not side and text == "|" and name[-1] == "g":
        side = _side_of_bar(stream, name, opened)
    sided = {"|": rf"\{side}vert", r"\|": rf"\{side}Vert", "<": r"\langle", ">": r"\rangle"}
    return None if text == "." else bracket._replace(text=sided.get(text, text) if side else text, start=token.start)


def _bare_name(stream: Stream, token: Token) -> Group | None:
    """sin(x) and Var(X) are functions, though they were typed without a backslash."""
    ahead = stream.pending[:-10:-1]
    found = _BARE_NAME.match(token.text + "".join(other.text for other in ahead))
    if found is None:
        return None
    letters = [token, *(stream.pop() for _ in found[0][1:])]
    return Group(WORDS, [*letters], token._replace(text=r"\operatorname"), letters[-1]._replace(text="}"))


def _is_one_group(tokens: Sequence[Token]) -> bool:
    depths = list(accumulate((token.text == "{") - (token.text == "}") for token in tokens))
    return 0 not in depths[:-1] and depths[-1] == 0


def _cleaned(tokens: Sequence[Token]) -> list[Item]:
    stream, found, space, rows = Stream(tokens), list[Item](), 0, list[bool]()
    opened = set[str]()  # the sizes of the bars that wait for a partner
    while stream:
        token = stream.pop()
        item: Item | None = token._replace(text=symbols.SPELLINGS.get(token.text, token.text))
        text = token.text
        is_last = text in _ENDS_A_PROOF and not any(ahead.text[-1].isalnum() for ahead in stream.pending[-2:])
        if text in _IGNORED or text.startswith(DIRECTIVE) or is_last:
            if text.endswith(("break", "breaks")):
                stream.optional()
            continue
        if text in _SPACES:
            space += _SPACES[text]
            continue
        if (others := _rewritten(stream, token)) is not None:
            stream.push(others)
            continue
        if text in _INITIALS and not _follows(found, "^", "_") and (name_group := _bare_name(stream, token)):
            item = name_group
        elif _SIZE.fullmatch(text):
            item = _sized(stream, token, opened)
        elif text in symbols.TEXT_STYLES or text in symbols.WORD_STYLES:
            stream.take("*")
            inside = stream.argument()
            inside = [part for part in inside if part.text not in (r"\ensuremath", r"\xspace")]
            while len(inside) > 1 and inside[0].text == "{" and _is_one_group(inside):
                inside = inside[1:-1]
            if inside[1:] and inside[0].text in _STYLES and (len(inside) == 2 or _is_one_group(inside[1:])):
                stream.push(inside)  # The outer style only sets the spacing, as in \operatorname{\mathbb{E}}.
                continue
            if text.startswith(r"\operatorname"):
                inside = [part for part in inside if part.text not in _SPACES and part.text != " "]
            item = Group(WORDS, [*inside], token, (stream.last if inside else token)._replace(text="}"))
            space, item = (space, item) if word_of(item) else (space + 2, None)
            if item and text.endswith("intertext"):
                found += [token._replace(text="\\\\"), item]
                item = token._replace(text="\\\\")
        elif text == "\\\\":
            stream.take("*")
            if stream.peek() == "[" and re.match(
                r"\[-?\.?\d[\d.]*(pt|ex|em|mm|cm|in|\\)", joined(stream.pending[:-12:-1])
            ):
                stream.optional()
        elif text in (r"\begin", r"\end"):
            name = joined(stream.argument())
            item = token._replace(text=f"{text}{{{name}}}", end=max(token.end, stream.last.end))
            if text == r"\begin":
                # An array is a table of rows only where it makes up the whole formula.
                rows.append(bool(_ROWS.fullmatch(name)) and (name != "array" or not found))
                if re.match(r" ?\[[tbc]\]", "".join(ahead.text for ahead in stream.pending[:-5:-1])):
                    stream.optional()
                if name in ("array", "alignedat"):
                    stream.argument()
            if (rows[-1] if text == r"\begin" else rows and rows.pop()) is True:
                continue
        if item is None:
            continue
        if space > 3:
            found.append(token._replace(text=r"\quad"))
        if found and isinstance(item, Token) and isinstance(found[-1], Token) and (found[-1].text, item.text) in _PAIRS:
            item = found[-1]._replace(text=_PAIRS[found.pop().text, item.text], end=item.end)
        found.append(item._replace(spaced=True) if space and isinstance(item, Token) else item)
        space = 0
    return found


def _with_bars(items: list[Item]) -> list[Item]:
    """A bar closes after an operand if one is open, and otherwise opens. If they do not pair, all stay as they are."""
    if all(item.text not in ("|", r"\|") for item in items):
        return items
    stack: list[tuple[Token | None, list[Item]]] = [(None, [])]
    for item in items:
        opening, inside = stack[-1]
        after_operand = inside and inside[-1].text not in (*symbols.INFIX, *symbols.RELATIONS, ",", "^", "_")
        if isinstance(item, Group) or item.text not in ("|", r"\|"):
            inside.append(item)
        elif (
            opening
            and opening.text == item.text
            and after_operand
            and not re.fullmatch(r"\\(ln|log|sin|cos)", inside[-1].text)
        ):
            stack.pop()
            stack[-1][1].append(Group(r"\lvert" if item.text == "|" else r"\lVert", inside, opening, item))
        elif len(stack) <= DEEPEST:
            stack.append((item, []))
        else:
            return items
    return stack[0][1] if len(stack) == 1 else items


def _between_relations(items: list[Item]) -> list[Item]:
    """Bars are paired within each side, so that a stray one spoils no other."""
    found, side = list[Item](), list[Item]()
    for item in items:
        if item.text in symbols.RELATIONS:
            found += [*_with_bars(side), item]
            side = []
        else:
            side.append(item)
    return found + _with_bars(side)


def _follows(items: Sequence[Item], *texts: str) -> bool:
    return bool(items) and items[-1].text in texts


def without_gaps(items: Sequence[Item]) -> list[Item]:
    """A wide space between two operands stays, since it may part the entries of a row."""

    def is_operand(at: int) -> bool:
        return 0 <= at < len(items) and items[at].text not in _NO_OPERANDS

    return [x for at, x in enumerate(items) if x.text != r"\quad" or (is_operand(at - 1) and is_operand(at + 1))]


def _is_spacing(before: Sequence[Item]) -> bool:
    """Whether empty braces after these are no argument of anything."""
    return not _follows(before, "^", "_") and all(item.text not in (r"\frac", r"\binom") for item in before[-2:])


def grouped(tokens: Sequence[Token]) -> list[Item]:
    """A bracket without a partner stays a token. Within brackets, the ends of rows mean nothing."""
    if len(tokens) > MOST_TOKENS:
        raise Unreadable(f"the formula has more than {MOST_TOKENS} characters and commands")
    stack: list[tuple[Token, list[Item]]] = [(Token(""), [])]

    def abandon() -> None:
        opening, inside = stack.pop()
        table = inside[0] if inside and opening.text == r"\{" else None
        if isinstance(table, Group) and table.first.text == r"\begin{array}":  # One brace before it makes cases.
            first, last = opening._replace(text=r"\begin{cases}"), table.last._replace(text=r"\end{cases}")
            stack[-1][1].extend((table._replace(first=first, last=last), *inside[1:]))
        else:
            stack[-1][1].extend((opening._replace(text=_UNSIDED.get(opening.text, opening.text)), *inside))

    for item in _cleaned(tokens):
        sign = item.text.partition("{")[0] if item.text.startswith((r"\begin{", r"\end{")) else item.text
        if isinstance(item, Token) and sign in _OPENS:
            stack.append((item, []))
            if len(stack) > DEEPEST:
                raise Unreadable(f"nested more than {DEEPEST} deep", item.start + 1)
            continue
        while item.text == "}" and stack[-1][0].text != "{" and any(opening.text == "{" for opening, _ in stack):
            abandon()
        while stack[-1][0].text in _UNSIDED and item.text in (")", "]") and isinstance(item, Token):
            abandon()  # as the bar of E[X \left| Y \right.] is
        kind = r"\begin" if stack[-1][0].text.startswith(r"\begin{") else stack[-1][0].text
        if isinstance(item, Token) and kind in _CLOSES.get(sign, ()):
            opening, inside = stack.pop()
            if kind != r"\begin":
                inside = [part for part in without_gaps(inside) if part.text not in _CELLS]
            item = Group(kind, _between_relations(inside), opening, item)
            if (
                item.text == "{"
                and len(item.items) == 1
                and item.items[0].text in (*symbols.RELATIONS, *symbols.SIGNS, WORDS)
            ):
                item = item if _follows(stack[-1][1], "^", "_") else item.items[0]
            elif item.text == "{" and not item.items and _is_spacing(stack[-1][1]):
                continue
        elif item.text in ("+", "-", "*") and isinstance(item, Token) and _follows(stack[-1][1], "^", "_"):
            item = Group("{", [item], item._replace(text="{"), item._replace(text="}"))  # It joins no two terms.
        # \left. F \right|_a^b has no opening bar.
        stack[-1][1].append(item._replace(text="|") if item.text == r"\rvert" else item)
    while len(stack) > 1:
        abandon()
    return _between_relations(stack[0][1])
