"""TeX's conditionals, where the file itself shows which branch is taken. Of any other, both branches are kept."""

import operator
import re
from collections.abc import Callable, Sequence

from pacproofs.notation.tex.tokens import Stream, Token, joined

UNDECIDED, DECIDED = "\\undecided!", "\\decided!"  # they stand around text that may not be printed
UNCLOSED = "\\unclosed!"  # stands for the rest of the text, if a branch that is not taken has no end
_PRIMITIVE = re.compile(
    r"\\if(|cat|x|num|dim|odd|case|[vhm]mode|inner|void|[hv]box|eof|defined|csname|pdf|xetex|luatex)"
)
_COMPARE = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


class Conditionals:
    """`body` gives what a macro stands for, and None for any other command. `changing` is told of each flag."""

    def __init__(self, body: Callable[[str], Sequence[str] | None], changing: Callable[[str], None]) -> None:
        self.body, self.changing, self.flags = body, changing, {r"\iftrue": True, r"\iffalse": False}
        self._open: list[bool] = []  # for each, whether it is decided

    def is_defined(self, name: str) -> bool:
        return self.body(name) is not None

    def forget(self, name: str) -> None:
        self.flags.pop(r"\if" + name, None)

    @property
    def is_undecided(self) -> bool:
        return not all(self._open)

    def _opens(self, stream: Stream, text: str) -> bool:
        """A command such as \\ifthenelse takes arguments, and has no \\fi."""
        is_unknown = text.startswith(r"\if") and text != r"\iff" and not self.is_defined(text) and stream.peek() != "{"
        return text in self.flags or bool(_PRIMITIVE.fullmatch(text)) or is_unknown

    def _skip(self, stream: Stream, *ends: str) -> str:
        depth = 0
        while stream:
            text = stream.pop().text
            if not depth and text in ends:
                return text
            if text == r"\newif":
                stream.argument()
            depth += self._opens(stream, text) - (text == r"\fi")
        return ""

    def _test(self, stream: Stream, text: str) -> bool | None:
        while text not in self.flags and stream.peek() == " ":
            stream.pop()
        for at in range(-1, -4, -1) if text in (r"\if", r"\ifnum") else ():
            # A switch is often a macro for one digit, as in \if1\blind.
            body = self.body(stream.pending[at].text) if len(stream.pending) >= -at else None
            if body and len(body) == 1 and body[0].isalnum():
                stream.pending[at] = stream.pending[at]._replace(text=body[0])
        ahead = [token.text for token in stream.pending[:-25:-1]]
        if text == r"\if" and ahead[1:] and (ahead[0].isdigit() or "\\" not in "".join(ahead[:2])):
            del stream.pending[-1 - (len(ahead[1]) == 1) :]
            return ahead[0] == ahead[1]
        if text == r"\ifnum" and (found := re.match(r"(\d+) ?([<=>]) ?(\d+)", "".join(ahead))):
            del stream.pending[-found.end() :]
            return bool(_COMPARE[found[2]](int(found[1]), int(found[3])))
        if text == r"\ifdefined" and ahead and self.is_defined(ahead[0]):
            return bool(stream.pop())
        return self.flags.get(text)

    def run(self, stream: Stream, token: Token) -> list[Token] | None:
        """What is left of the command. None, if it has nothing to do with conditionals."""
        is_negated = token.text == r"\unless" and self._opens(stream, stream.peek())
        text = stream.pop().text if is_negated else token.text
        if text == r"\newif":
            self.flags[joined(stream.argument())] = False
        elif (found := re.fullmatch(r"\\(\w+)(true|false)", text)) and r"\if" + found[1] in self.flags:
            self.changing(r"\if" + found[1])
            self.flags[r"\if" + found[1]] = found[2] == "true"
            if self.is_undecided:
                del self.flags[r"\if" + found[1]]
        elif self._opens(stream, text):
            value = self._test(stream, text)
            if value is None:
                self._open.append(False)
                return [token._replace(text=UNDECIDED)]
            end = r"\else" if value != is_negated else self._skip(stream, r"\else", r"\fi")
            if end == r"\else":
                self._open.append(True)
            return [] if end else [token._replace(text=UNCLOSED)]
        elif text not in (r"\else", r"\fi") or not self._open:
            return None
        elif text == r"\fi":
            return [token._replace(text=DECIDED)] * (not self._open.pop())
        elif self._open[-1]:
            self._open.pop()
            return [] if self._skip(stream, r"\fi") else [token._replace(text=UNCLOSED)]
        return []
