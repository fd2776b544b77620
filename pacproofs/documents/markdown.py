"""Markdown, to the tokens that LaTeX would have for the same document. Each keeps its place in the file."""

import re
from collections.abc import Iterator

from pacproofs.notation.tex.tokens import DIRECTIVE, Token, tokenise

HEADINGS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection", r"\paragraph", r"\subparagraph")
_MARKUP = re.compile(
    r"""(?P<front>\A---\n(?:.+\n){1,60}?---$)
    |^[ >]{0,12}(?P<fence>`{3,}|~{3,}|:{3,})[ ]*(?P<info>[^`\n]*)$
    |^>[ ]*\[!(?P<callout>[A-Za-z]+)\][-+]?
    |(?P<comment><!--(?s:.*?)(?:-->|\Z))
    |^[ ]{0,3}(?P<level>\#{1,6})[ ]+
    |^(?P<underlined>[^\s$\\][^\n]{0,200}\n(?:={3,}|-{3,})[ ]*$)
    |^[ >]{0,12}(?P<item>[-*+]|\d{1,3}[.)])[ ]+
    |(?P<display>\$\$|\\\[|\\begin\{(?P<environment>(?:equation|align|alignat|gather|multline|eqnarray)\*?)\})
    |(?P<inline>\$`[^`\n]{1,2000}`\$|\\\((?:[^\n\\]|\\[^()]){1,2000}\\\)
        |\$(?=\S)(?:[^$\n\\]|\\.|\n(?!\n)){1,2000}(?<=\S)\$(?!\d)|\$[ ][^$\n]{1,300}[ ]\$(?!\d))
    |(?P<code>`+[^`\n]{0,2000}`+|</?[A-Za-z][^<>$\n]{0,200}>|\]\([^()\s]{0,500}\)|\\\$|^[ ]*>[> ]*)
    |(?P<emphasis>[*_]+)|(?P<sign>[%$])""",
    re.MULTILINE | re.VERBOSE,
)
_LABEL = re.compile(r" *(\([\w:.-]+\)|\{#[^{}\n]*\}) *$|\n:eqlabel:.*", re.MULTILINE)
_INTRODUCING = re.compile(
    r"\b([Ff]or|all|any|every|[Ll]et|[Ii]f|where|with|[Ff]ix|[Ss]ince|[Aa]ssume|when|of|integers?|reals?) \Z"
)
_BLOCK = re.compile(r"\{(?:prf:|\.|#)?([a-z]+)")
_QUARTO = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "def": "definition"}


def looks_like_markdown(text: str) -> bool:
    has_markup = re.search(r"(?m)^(#{1,6} |```|\*\*\w)", text)
    return bool(has_markup) and not re.search(r"\\(documentclass|section|begin\{(document|proof|lemma|theorem))", text)


class _Converter:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file, self.at, self.line = text, file, 0, 1
        self.blocks: list[str] = []  # the open fences that hold prose
        self.has_single_dollars = bool(re.search(r"(?<![$\\])\$[^$\n]{1,200}\$(?![$\d])|\\\(", text.replace("$$", "")))

    def skip(self, end: int, *texts: str) -> Iterator[Token]:
        """These tokens stand for the text up to `end`."""
        yield from (Token(text, self.at, end, self.line, self.file) for text in texts)
        self.line, self.at = self.line + self.text.count("\n", self.at, end), end

    def latex(self, end: int, is_formula: bool = False) -> Iterator[Token]:
        part = self.text[self.at : end]
        if is_formula:
            part = re.sub(r"<!--(?s:.*?)-->", _as_latex_comment, part)
            part = re.sub(
                r"(?m)(?<=\n)[ ]*>(?= |$)|^[ ]*:\w+:.*" if self.is_quoted() else r"(?m)^[ ]*:\w+:.*", _blank, part
            )
        for token in tokenise(part, self.file):
            if not is_formula or token.text != r"\par":
                yield token._replace(
                    start=token.start + self.at, end=token.end + self.at, line=token.line + self.line - 1
                )
        yield from self.skip(end)

    def is_quoted(self) -> bool:
        return bool(re.search(r"(?:^|\n) *>[^\n]*\Z", self.text[max(self.at - 200, 0) : self.at]))

    def is_in_a_line(self, start: int, end: int) -> bool:
        """Kramdown sets inline formulas between $$ too. A file that is written for it has no single dollars."""
        before, formula = self.text[max(self.at - 40, 0) : self.at], self.text[start:end]
        if len(formula) < 40 and _INTRODUCING.search(before):
            return True
        has_words_before = bool(re.search(r"[A-Za-z]{2}[,:]? \(?\Z", before))
        has_words_after = bool(re.match(r"[,.)'-]* ?[A-Za-z]{2}", self.text[end + 2 : end + 12]))
        is_short = len(formula) < 40 and "\n" not in formula
        return not self.has_single_dollars and is_short and (has_words_before or has_words_after)

    def fence(self, match: re.Match[str]) -> Iterator[Token]:
        block = _BLOCK.match(match["info"])
        name = _QUARTO.get(block[1], block[1]) if block else match["info"].strip()
        holds_prose = match["fence"][0] == ":" or (block and ("prf:" in block[0] or name in ("note", "admonition")))
        if not name and self.blocks:
            yield from self.skip(match.end(), r"\end", "{", *self.blocks.pop(), "}")
        elif holds_prose and name != "math":
            self.blocks.append(name)
            yield from self.skip(match.end(), r"\begin", "{", *name, "}")
        else:
            closing = re.compile(rf"(?m)^[ >]*{re.escape(match['fence'])}+ *$|\Z").search(self.text, match.end())
            assert closing
            if name == "math":
                yield from self.skip(match.end(), r"\[")
                yield from self.latex(closing.start(), is_formula=True)
            yield from self.skip(closing.end(), r"\]" if name == "math" else r"\par")

    def markup(self, match: re.Match[str]) -> Iterator[Token]:
        end = match.end()
        if match["fence"]:
            yield from self.fence(match)
        elif match["callout"]:
            yield from self.skip(end, r"\par", *match["callout"].capitalize(), ".", " ")
        elif match["comment"]:
            directive = re.match(r"<!--\s*pacproofs\b:?(.*?)(-->)?\Z", match[0], re.DOTALL)
            yield from self.skip(end, *[DIRECTIVE + directive[1].strip()] if directive else [])
        elif match["level"] or match["underlined"]:
            level = len(match["level"]) if match["level"] else 1 + (match[0].rstrip()[-1] == "-")
            yield from self.skip(end if match["level"] else self.at, HEADINGS[level - 1], "{")
            last = self.text.find("\n", self.at)
            yield from (token for token in self.latex(len(self.text) if last < 0 else last) if token.text not in "*{}")
            yield from self.skip(max(end, self.at), "}")
        elif match["display"]:
            closing = {"$$": "$$", r"\[": r"\]"}.get(match[0]) or rf"\end{{{match['environment']}}}"
            last = self.text.find(closing, end, end + 40_000)
            is_inline = closing == "$$" and last > end and self.is_in_a_line(end, last)
            tokens = list(self.latex(end if last < 0 else last + len(closing), is_formula=True))
            yield from tokens[1:-1] if is_inline else tokens
            if label := _LABEL.match(self.text, self.at):
                yield from self.skip(label.end())
        elif match["inline"]:
            yield from (token for token in self.latex(end, is_formula=True) if token.text != "`")
        else:
            yield from self.skip(end, r"\item" if match["item"] else "{" if match["emphasis"] else " ")

    def tokens(self) -> Iterator[Token]:
        while match := _MARKUP.search(self.text, self.at):
            yield from self.latex(match.start())
            yield from self.markup(match)
        yield from self.latex(len(self.text))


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
