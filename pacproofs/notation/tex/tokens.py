"""Characters and commands, each with its place in its file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pacproofs.notation.syntax.lexer import GREEK

_TOKEN = re.compile(
    r"(?P<comment>%[^\n]*(?:\n[ \t]*(?![ \t]*\n))?)|(?P<verbatim>\\(?:verb\*?|(?:url|path|lstinline)(?=[|!+]))"
    r"(?P<mark>[^A-Za-z\s*])[^\n]{0,500}?(?P=mark)"
    r"|\\(?:[a-z]*url|href|path|doi|lstinline(?:\[[^\]\n]*\])?|mintinline\{\w+\})\{[^{}\n]*\}"
    r"|\\begin\{(?P<listing>[vV]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?)\}.*?(?:\\end\{(?P=listing)\}|\Z))"
    r"|(?P<command>\\[A-Za-z]+)|(?P<space>\s+)|\\?.",
    re.DOTALL,
)
_DIRECTIVE = re.compile(r"%+\s*pacproofs\b:?(.*)")
_UNICODE = {character: "\\" + name for character, name in GREEK.items()} | {
    "ℓ": r"\ell", "≤": r"\le", "⩽": r"\le", "≥": r"\ge", "⩾": r"\ge", "≠": r"\ne", "−": "-", "·": r"\cdot",
    "⋅": r"\cdot", "×": r"\times", "∞": r"\infty", "∈": r"\in", "∑": r"\sum", "∏": r"\prod", "∫": r"\int",
    "∀": r"\forall", "…": r"\dots", "′": "'", "‖": r"\|", "≈": r"\approx", "→": r"\to", "∂": r"\partial",
    "’": "'", "⇒": r"\implies", "⟹": r"\implies", "⇔": r"\iff", "⟺": r"\iff", "∇": r"\nabla", "⊤": r"\top",
    "⟨": r"\langle", "⟩": r"\rangle", "∉": r"\notin", "⊆": r"\subseteq", "∪": r"\cup", "∩": r"\cap", "∣": r"\mid",
    "□": r"\qed", "∎": r"\qed", "■": r"\qed", "\\\n": "\\ ", "\\\t": "\\ ",
}  # fmt: skip
_SPELLED = {"²": "^2", "³": "^3", "ℝ": (r"\mathbb", "R"), "ℕ": (r"\mathbb", "N"), "ℤ": (r"\mathbb", "Z")}
CODE = "\\code!"  # stands for verbatim text or an address
LISTING, MISSING = "\\listing!", "\\missing!"  # they stand for a block of code, and for a file that was not found
FOREIGN = "\\foreign!"  # stands for macros that are defined in a page's metadata or in a script
DIRECTIVE = "%"  # a token that begins with it holds an instruction to us


class Token(NamedTuple):
    text: str
    start: int = 0
    end: int = 0
    line: int = 1
    file: str = ""
    spaced: bool = False  # whether a thin space stands before it


def tokenise(source: str, file: str = "") -> Iterator[Token]:
    """A run of spaces is one token, and a blank line is \\par."""
    line = 1
    for match in _TOKEN.finditer(source):
        text, kind = match[0], match.lastgroup
        lines = text.count("\n")
        if kind == "comment":
            if directive := _DIRECTIVE.match(text):
                yield Token(DIRECTIVE + directive[1].strip(), *match.span(), line, file)
        elif kind == "space":
            yield Token(r"\par" if lines > 1 else " ", *match.span(), line, file)
        elif text in _SPELLED:
            yield from (Token(part, *match.span(), line, file) for part in _SPELLED[text])
        elif kind == "verbatim":
            yield Token(
                CODE if not match["listing"] else LISTING if match["listing"] != "comment" else " ",
                *match.span(),
                line,
                file,
            )
        else:
            yield Token(_UNICODE.get(text, text), *match.span(), line, file)
        line += lines


def joined(tokens: Iterable[Token]) -> str:
    """The tokens as LaTeX again."""
    parts = [""]
    for token in tokens:
        if parts[-1][:1] == "\\" and parts[-1][-1].isalpha() and token.text[:1].isalpha():
            parts.append(" ")
        parts.append(token.text)
    return "".join(parts).strip()


class Stream:
    """Tokens, to which more can be put back in front."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.pending = list(tokens)[::-1]
        self.last = Token("")  # the end of the latest argument

    def __bool__(self) -> bool:
        return bool(self.pending)

    def pop(self) -> Token:
        return self.pending.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self.pending += reversed(tokens)

    def peek(self) -> str:
        return self.pending[-1].text if self.pending else ""

    def name_ahead(self) -> str:
        """That of an environment, with its braces."""
        found = re.match(r" ?(\{[^{}]*\})", "".join(token.text for token in self.pending[:-40:-1]))
        return found[1] if found else ""

    def take(self, text: str) -> bool:
        """Spaces before it go too, but only if it is there."""
        skip = 1 + (self.peek() == " ")
        found = len(self.pending) >= skip and self.pending[-skip].text == text
        if found:
            del self.pending[-skip:]
        return found

    def until(self, closing: str) -> list[Token]:
        """What stands before `closing`, outside any braces."""
        found, depth = list[Token](), 0
        while self.pending:
            self.last = token = self.pending.pop()
            if token.text == closing and depth <= 0:
                break
            depth += (token.text == "{") - (token.text == "}")
            found.append(token)
        return found

    def argument(self) -> list[Token]:
        while self.peek() == " ":
            self.pop()
        if self.take("{"):
            return self.until("}")
        if self.peek() in ("", "}"):
            return []
        self.last = self.pop()
        return [self.last]

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None
