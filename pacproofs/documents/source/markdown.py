"""Markdown, to the tokens that LaTeX would have for the same document. Each keeps its place in the file.

markdown-it finds the blocks. It gives no places within a paragraph, so formulas and inline markup are found here.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from pacproofs.notation.tex.conditionals import DECIDED, UNDECIDED
from pacproofs.notation.tex.tokens import CODE, DIRECTIVE, FOREIGN, LISTING, Token, tokenise

HEADINGS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection", r"\paragraph", r"\subparagraph")
DEEPEST = 12  # fences within each other
_MACROS = re.compile(r"""\\[A-Za-z]+['"]? ?:|\\(\w*command|def|Declare\w+)\b|\b[Mm]acros['"]? ?:""")
_INLINE = re.compile(
    r"""(?P<comment><!--(?s:.*?)(?:-->|\Z))
    |(?P<struck>~~(?=\S)(?:[^\n]|\n(?!\n)){1,4000}?~~
        |<(?P<tag>del|s|strike|pre|code|script|style)\b(?s:(?!<(?P=tag)\b).)*?</(?P=tag)>
        |<(?P<hidden>p|span)\b[^<>\n]{0,200}(?:[ ]hidden\b|display:[ ]*none)(?s:(?!<(?P=hidden)\b).)*?</(?P=hidden)>
        |\{%-?[ ]*(?P<block>highlight|comment)\b(?s:(?!\{%-?[ ]*(?P=block)).)*?end(?P=block)[ ]*-?%\})
    |^>[ ]*\[!(?P<callout>[A-Za-z]+)\][-+]?
    |\{\{<[ ]*include[ ]+(?P<include>\S+)[ ]*>\}\}|\{%-?[ ]*include(?:_relative)?[ ]+(?P<liquid>\S+)[ ]*-?%\}
    |(?P<display>\$\$|\\\[|\{%[ ]*math[ ]*%\}|\\begin\{(?P<environment>[A-Za-z]+\*?)\})
    |(?P<inline>\$`[^`\n]{1,2000}`\$|\\\((?:[^\n\\]|\\[^()]){1,2000}\\\)
        |\$(?=\S)(?:[^$\n\\]|\\.|\n(?!\n)){1,2000}(?<=\S)\$(?!\d)|\$[ ][^$\n]{1,300}[ ]\$(?!\d))
    |(?:\{math\}|:math:)`(?P<role>[^`]{1,2000})`|\{%[ ]*m[ ]*%\}(?P<short>[^\n]{1,2000}?)\{%[ ]*em[ ]*%\}
    |(?:\{(?:\w+:)?(?:eq|\w*ref)\}|:\w*ref:)`(?P<reference>[^`\n]{1,200})`
    |(?P<code>`+[^`\n]{0,2000}`+|<?https?://[^\s<>]*[^\s<>.,)]>?)
    |(?P<box><(?P<frame>div|p(?=[ ](?:class|id)\b))\b[^<>\n]{0,200}>
        (?=(?:(?!\n\#|</?(?P=frame)\b)(?s:.)){0,4000}</?(?P=frame)\b))|(?P<box_end></(?:div|p)>)
    |(?P<branch>\{%-?[ ]*(?:end)?(?:if|unless)\b[^\n]{0,200}?%\})|(?P<remark>^[ ]*%.*)
    |^(?:!!!|\?\?\?)[ ](?P<admonition>.*)|(?P<picture>!\[[^\]\n]*)
    |(?P<markup></(?!(?:[abipu]|em|strong|center|su[bp]|h\d)>)[a-z]+>|\{%-?[ ]*end[^\n]{0,200}?%\}
        |%%|[-+~=<]{2}\}|(?:<[A-Z]|\{%)[^<>\n]{0,200}=["'][^<>\n]{0,400}?(?:/>|%\}))
    |(?P<percent>(?<=[\d$])[ ]?%)
    |(?P<layout></?[A-Za-z][^<>$\n]{0,200}>|\]\([^()\s]{0,500}\)|\\\$|^[ ]*>[> ]*|\{%[^\n]{0,200}?%\}|^\([\w:.-]+\)=$
        |^[ ]*:\w+:(?![^\n]*(?:\$|\.[ ]*$|(?:[ ]\w+){4})).*|[%$\[\]])
    |(?P<emphasis>[*_]+)""",
    re.MULTILINE | re.VERBOSE,
)
_LABEL = re.compile(r" *(?:\((?![a-z.]+\))([\w:.-]+)\)|\{#([^{}\n]*)\}) *$|\n:eqlabel:`(.*)`", re.MULTILINE)
_INTRODUCING = re.compile(
    r"\b([Ff]or|all|any|every|[Ll]et|[Ii]f|where|with|[Ff]ix|[Ss]ince|[Aa]ssume|when|of|integers?|reals?) \Z"
)
_DIRECTIVE = re.compile(r"\{(?:prf:|\.|#|=)?([A-Za-z]+(?:-[a-z]+)?)")
_CODE = re.compile(
    r"code.*|sourcecode|literalinclude|python|r|julia|ojs|bash|sh|sql|cpp|stan|mermaid|dot|html|toctree|bibliography"
)
_QUARTO = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "def": "definition"}
_STATEMENTS = [
    "theorem",
    "lemma",
    "corollary",
    "proposition",
    "definition",
    "proof",
    "example",
    "remark",
    "exercise",
    "solution",
    "assumption",
]


class _Block(NamedTuple):
    """These tokens stand for the text from `start` to `end`, or that text is a formula."""

    start: int
    end: int
    texts: Sequence[str] = ()
    is_formula: bool = False
    is_fence: bool = False


def looks_like_markdown(text: str) -> bool:
    has_markup = re.search(r"(?m)^(#{1,6} |```|\*\*\w)", text)
    return bool(has_markup) and not re.search(r"\\(documentclass|section|begin\{(document|proof|lemma|theorem))", text)


@cache
def _parser() -> Any:
    """Indented text is read, since many generators indent the body of a note."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.colon_fence import colon_fence_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin

    return (
        MarkdownIt()
        .use(front_matter_plugin)
        .use(colon_fence_plugin)
        .enable("table")
        .disable(["code", "inline", "reference"])
    )


def closing_fence(text: str) -> str:
    """The line that ends a fence which was left open."""
    last = _parser().parse(text + "\n\ntext")[-1]
    return str(last.markup) if last.type in ("fence", "colon_fence") else ""


def _command(name: str, argument: str) -> list[str]:
    return [name, "{", *argument, "}"]


def _plain(title: str) -> str:
    return re.sub(r"[][{}$%!\\]", " ", title).strip()


class _Blocks:
    def __init__(self, text: str) -> None:
        self.lines = [line + "\n" for line in text.split("\n")]
        self.starts = [min(start, len(text)) for start in accumulate(map(len, self.lines), initial=0)]

    def fence(self, token: Any, first: int, last: int, depth: int) -> Iterator[_Block]:
        starts, info = self.starts, token.info.strip()
        inner = first + 1, last - (last > first + 1 and self.lines[last - 1].strip(" >\n").startswith(token.markup))
        found = _DIRECTIVE.match(info)
        name = (found[1] if found else info).lower()
        name = _QUARTO.get(name.partition("-")[0], name)
        if name == "math":
            argument = self.lines[first].find("}") + 1 if found else len(self.lines[first])
            yield _Block(starts[first], starts[first] + argument, is_fence=True)
            yield _Block(starts[first] + argument, starts[inner[1]], is_formula=True)
            yield _Block(starts[inner[1]], starts[last])
        elif name == "include":
            yield _Block(
                starts[first], starts[last], _command(r"\input", info.partition("}")[2].strip()), is_fence=True
            )
        elif token.markup[0] != ":" and (not found or _CODE.fullmatch(name) or info.startswith("{.")):
            yield _Block(starts[first], starts[last], [r"\par", LISTING], is_fence=True)
        else:
            title = _plain(re.sub(r"^\{[\w:#.-]*\}", "", info))
            name, title = (
                (name, title)
                if name in (*_STATEMENTS, "eval-rst", "raw")
                else ("aside", f"{found[1] if found else ''} {title}")
            )
            opening = [*_command(r"\begin", name), "[", *title, "]"]
            yield _Block(starts[first], starts[inner[0]], opening, is_fence=True)
            yield from self.between(*inner, depth + 1) if depth < DEEPEST else ()
            yield _Block(starts[inner[1]], starts[last], _command(r"\end", name), is_fence=True)

    def heading(self, token: Any, first: int, last: int) -> Iterator[_Block]:
        starts, is_underlined = self.starts, token.markup[0] != "#"
        if is_underlined and re.search(r"\$\$|\\\[|\\begin", "".join(self.lines[first:last])):
            return  # The line of = or - is part of a display.
        marks = 0 if is_underlined else self.lines[first].index("#") + len(token.markup)
        yield _Block(starts[first], starts[first] + marks, [HEADINGS[int(token.tag[1]) - 1], "{"])
        yield _Block(
            starts[last - 1] if is_underlined else starts[first] + len(self.lines[first].rstrip("# \n")),
            starts[last],
            ["}"],
        )

    def between(self, start: int, end: int, depth: int = 0) -> Iterator[_Block]:
        starts, closings = self.starts, list[_Block]()
        for token in _parser().parse("".join(self.lines[start:end])):
            first, last = (start + line for line in token.map or (0, 0))
            kind = token.type.removesuffix("_open").removesuffix("_close")
            if name := {
                "blockquote": "aside",
                "table": "tabular",
                "bullet_list": "itemize",
                "ordered_list": "itemize",
            }.get(kind):
                if token.nesting > 0:
                    closings.append(_Block(starts[last], starts[last], _command(r"\end", name)))
                yield (
                    _Block(starts[first], starts[first], _command(r"\begin", name))
                    if token.nesting > 0
                    else closings.pop()
                )
            elif token.type == "list_item_open":
                marker = self.lines[first].find(token.info + token.markup) + len(token.info + token.markup)
                yield _Block(starts[first], starts[first] + marker, [r"\item"])
            elif token.type == "heading_open":
                yield from self.heading(token, first, last)
            elif kind in ("fence", "colon_fence"):
                yield from self.fence(token, first, last, depth)
            elif kind == "hr" or (kind == "front_matter" and not start):
                titles = re.findall(r"(?m)^(?:(?:sub)?title|description|abstract|summary):(.*)", token.content)
                if _MACROS.search(token.content):
                    yield _Block(starts[first], starts[first], [FOREIGN])
                title, rule = _plain(" ".join(titles)), [LISTING] * (kind == "hr")
                yield _Block(starts[first], starts[last], [r"\par", *(_command(r"\title", title) if title else rule)])


class _Converter:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file, self.at, self.line = text, file, 0, 1
        self.box = ""  # the tag of the one that is open
        self.has_single_dollars = bool(re.search(r"(?<![$\\])\$[^$\n]{1,200}\$(?![$\d])|\\\(", text.replace("$$", "")))

    def skip(self, end: int, *texts: str) -> Iterator[Token]:
        """These tokens stand for the text up to `end`."""
        yield from (Token(text, self.at, end, self.line, self.file) for text in texts)
        self.line, self.at = self.line + self.text.count("\n", self.at, end), end

    def latex(self, end: int, blank_line: Sequence[str] | None = None) -> Iterator[Token]:
        """In a formula, `blank_line` is what one stands for."""
        part = self.text[self.at : end]
        if blank_line is not None:
            part = re.sub(r"<!--(?s:.*?)-->", _as_latex_comment, part)
            is_quoted = re.search(r"(?:^|\n) *>[^\n]*(\n)?\Z", self.text[max(self.at - 200, 0) : self.at])
            marker = "" if not is_quoted else r"|^[ ]*>(?= |$)" if is_quoted[1] else r"|(?<=\n)[ ]*>(?= |$)"
            part = re.sub(r"(?m)^[ ]*:\w+:.*" + marker, _blank, part)
        for token in tokenise(part, self.file):
            token = token._replace(
                start=token.start + self.at, end=token.end + self.at, line=token.line + self.line - 1
            )
            is_blank = blank_line is not None and token.text == r"\par"
            yield from (token._replace(text=text) for text in blank_line or ()) if is_blank else [token]
        yield from self.skip(end)

    def enclosed(
        self, start: int, end: int, after: int, marks: Sequence[str], blank_line: Sequence[str] = ()
    ) -> Iterator[Token]:
        yield from self.skip(start, marks[0])
        yield from self.latex(end, blank_line)
        yield from self.skip(after, marks[1])

    def is_in_a_line(self, start: int, end: int) -> bool:
        """Kramdown sets inline formulas between $$ too. A file that is written for it has no single dollars."""
        before, formula = self.text[max(self.at - 40, 0) : self.at], self.text[start:end]
        if len(formula) < 40 and _INTRODUCING.search(before):
            return True
        has_words_before = bool(re.search(r"[A-Za-z]{2}[,:]? \(?\Z", before))
        has_words_after = bool(re.match(r"[,.)'-]* ?[A-Za-z]{2}", self.text[end + 2 : end + 12]))
        is_short = len(formula) < 40 and "\n" not in formula
        return not self.has_single_dollars and is_short and (has_words_before or has_words_after)

    def display(self, match: re.Match[str], limit: int) -> Iterator[Token]:
        end, name = match.end(), match["environment"]
        pattern = {"$": r"\$\$", "{": r"\{% *endmath *%\}"}.get(match[0][0]) or re.escape(
            rf"\end{{{name}}}" if name else r"\]"
        )
        closing = re.compile(pattern).search(self.text, end, min(limit, end + 40_000))
        if closing is None or name:
            yield from self.latex(closing.end() if closing else end, ())
        else:
            is_inline = match[0] == "$$" and closing.start() > end and self.is_in_a_line(end, closing.start())
            label = _LABEL.match(self.text, closing.end())
            yield from self.skip(end, r"\(" if is_inline else r"\[")
            yield from self.latex(closing.start(), ())
            named = _command(r"\label", label[label.lastindex or 0]) if label else []
            yield from self.skip(label.end() if label else closing.end(), *named, r"\)" if is_inline else r"\]")

    def inline(self, match: re.Match[str], limit: int) -> Iterator[Token]:
        end, kind = match.end(), match.lastgroup or ""
        if kind == "display":
            yield from self.display(match, limit)
        elif kind == "inline":
            yield from (token for token in self.latex(end, ()) if token.text != "`")
        elif kind in ("role", "short"):
            yield from self.enclosed(*match.span(kind), end, (r"\(", r"\)"))
        elif kind == "comment":
            directive = re.match(r"<!--\s*pacproofs\b:?(.*?)(-->)?\Z", match[0], re.DOTALL)
            yield from self.skip(end, *[DIRECTIVE + directive[1].strip()] if directive else [])
        elif kind in ("include", "liquid", "reference"):
            yield from self.skip(end, *_command(r"\ref" if kind == "reference" else r"\input", match[kind]))
        elif kind == "box" or match[0] == f"</{self.box}>":
            is_open, self.box = bool(self.box), match["frame"] or ""
            yield from self.skip(
                end, *_command(r"\end", "aside") * is_open, *_command(r"\begin", "aside") * bool(self.box)
            )
        elif kind == "box_end":  # What a box around another holds after it has no clear end.
            yield from self.skip(end, LISTING if match[0] == "</div>" else " ")
        elif kind == "code" and re.match(r"`.*[<>=]", match[0]):  # It may be a condition.
            yield from self.skip(end, *" code ")
        elif kind == "branch":
            yield from self.skip(end, DECIDED if re.match(r"\W*end", match[0]) else UNDECIDED)
        elif kind == "remark":  # MyST and Obsidian hide such a line, and others show it.
            yield from self.skip(self.text.index("%", self.at) + 1, UNDECIDED)
            yield from self.prose(end, limit)
            yield from self.skip(self.at, DECIDED)
        elif kind in ("admonition", "picture"):
            yield from self.skip(end, *_command(r"\title", _plain(match[0])))
        elif match["tag"] == "script" and _MACROS.search(match[0]):
            yield from self.skip(end, FOREIGN)
        elif kind == "callout":
            is_statement = match[kind].lower() in _STATEMENTS
            yield from self.skip(
                end,
                *[r"\par", *match[kind].capitalize(), ".", " "] if is_statement else _command(r"\title", match[kind]),
            )
        else:
            yield from self.skip(
                end, *{"code": [CODE], "markup": [LISTING], "percent": [r"\%"], "emphasis": "{}"}.get(kind, " ")
            )

    def prose(self, end: int, limit: int) -> Iterator[Token]:
        """A display may run past `end`, since its lines can look like a list. It cannot run past a fence."""
        while self.at < end and (match := _INLINE.search(self.text, self.at, limit)) and match.start() < end:
            yield from self.latex(match.start())
            yield from self.inline(match, limit)
        yield from self.latex(max(end, self.at))

    def tokens(self) -> Iterator[Token]:
        size = len(self.text)
        blocks = [*_Blocks(self.text).between(0, self.text.count("\n") + 1), _Block(size, size, is_fence=True)]
        fences = (block.start if block.is_fence else size for block in reversed(blocks))
        for block, limit in zip(blocks, reversed(list(accumulate(fences, min))), strict=True):
            yield from self.prose(block.start, limit)
            if block.is_formula:
                # In MyST a blank line parts two equations.
                yield from self.enclosed(self.at, block.end, block.end, (r"\[", r"\]"), ["\\\\"])
            elif self.at <= block.end or block.texts[:1] == [r"\end"]:
                yield from self.skip(max(block.end, self.at), *block.texts)


def _as_latex_comment(match: re.Match[str]) -> str:
    """Of the same length. Only an instruction to us that ends its line is kept."""
    ends_line = "\n" not in match[0] and re.match(r" *\n", match.string[match.end() : match.end() + 80])
    if ends_line and re.match(r"<!--\s*pacproofs\b", match[0]):
        return f"%   {match[0][4:-3]}   "
    return re.sub(r"[^\n]", " ", match[0])


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def markdown_tokens(text: str, file: str) -> Iterator[Token]:
    return _Converter(text, file).tokens()
