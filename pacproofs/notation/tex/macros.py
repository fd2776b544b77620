"""A file's own macros, written out by substitution. One that needs TeX's programming is left as an unknown command."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pacproofs.errors import InputError
from pacproofs.notation.tex.conditionals import Conditionals
from pacproofs.notation.tex.symbols import RELATIONS, SPELLINGS, commands
from pacproofs.notation.tex.tokens import Stream, Token, joined, tokenise

LONGEST_EXPANSION = 50_000  # tokens, from one use of a macro
MOST_EXPANDED = 1_000_000  # tokens, from all of them
UNKNOWN = "\\?"  # before the name of a macro that cannot be written out
_GROUPS = dict.fromkeys(("{", r"\begin", r"\begingroup", r"\bgroup", r"\(", r"\["), True) | dict.fromkeys(
    ("}", r"\end", r"\endgroup", r"\egroup", r"\)", r"\]"), False
)
_FROZEN = "\\="  # before a command that \let has copied, and that keeps its built-in meaning
_PROGRAMMING = re.compile(
    r"\\(if(?!f$|true$|false$).*|csname|expandafter|futurelet|mathchoice|mathpalette|If[A-Z].*|@.*|[gex]?def|let|(re)?newcommand)"
)
_DEFINING = re.compile(r"\\([gex]?def|let|(re)?newcommand)")
_PATCHING = commands("appto preto gappto gpreto eappto epreto apptocmd pretocmd patchcmd")
_SIGNS = RELATIONS | SPELLINGS.keys()
_SHOWING = commands("title author date")
_SWITCHING = commands("setboolean setbool booltrue boolfalse")
_WITH_TWO_ARGUMENTS = commands("frac dfrac tfrac binom dbinom tbinom")
# Files often come without the style file that defines these. Struck text is left out.
_CUSTOMARY = r"""
\def\R{\mathbb{R}} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}} \def\E{\mathbb{E}} \def\P{\mathbb{P}} \def\eps{\epsilon}
\def\Var{\operatorname{Var}} \DeclarePairedDelimiter\abs\lvert\rvert \DeclarePairedDelimiter\norm\lVert\rVert
\newcommand\sout[1]{} \newcommand\xout[1]{} \newcommand\deleted[2][]{} \newcommand\added[2][]{#2}
\newcommand\replaced[3][]{#2} \newcommand\DIFdel[1]{} \newcommand\DIFadd[1]{#1}
\DeclarePairedDelimiter\floor\lfloor\rfloor \DeclarePairedDelimiter\ceil\lceil\rceil \def\dd{\mathrm{d}}
\def\tr{\operatorname{tr}} \def\Tr{\operatorname{Tr}} \def\Cov{\operatorname{Cov}}
"""


class Macro(NamedTuple):
    body: Sequence[str]
    arguments: int = 0
    default: Sequence[str] | None = None  # of the first argument, if that is optional
    sized: bool = False  # whether a star or a size may come first


def _texts(tokens: Iterable[Token]) -> list[str]:
    return [token.text for token in tokens]


class Macros:
    """`include` gives the tokens of another file, from the command that asks for it and the name.

    A definition ends with its group, as in TeX. Without `has_groups` it lasts, as in MathJax.
    """

    def __init__(
        self, include: Callable[[Token, str], Sequence[Token]] = lambda *_: (), has_groups: bool = True
    ) -> None:
        self.include, self.known, self.own = include, dict[str, Macro](), set[str]()
        self.has_groups, self.conditionals = has_groups, Conditionals(self._body, self._save_flag)
        self.hidden = {"comment"}  # the environments that print nothing
        self._groups: list[
            dict[str, Macro | bool | None]
        ] = []  # the macros and flags that each open group has replaced
        self._is_global = False
        self._is_preamble = False
        self._deferred = list[Token]()  # until the document begins
        self.theorems: dict[str, str] = {}  # the title of each environment that \newtheorem makes
        self._total = self._spent = 0
        self._use = Token("")
        self._commands: dict[str, Callable[[Stream, Token], None]] = {
            **dict.fromkeys((r"\newcommand", r"\renewcommand", r"\providecommand"), self._command),
            **dict.fromkeys((r"\DeclareRobustCommand", r"\newrobustcmd", r"\renewrobustcmd"), self._command),
            **dict.fromkeys(_PATCHING, lambda stream, _: self._define(joined(stream.argument()), None)),
            **dict.fromkeys(_SWITCHING, lambda stream, _: self.conditionals.forget(joined(stream.argument()))),
            r"\AtBeginDocument": lambda stream, _: self._deferred.extend(stream.argument()),
            r"\includecomment": lambda stream, _: self.hidden.discard(joined(stream.argument())),
            r"\DeclareDocumentCommand": self._document_command,
            **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), self._def),
            **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), self._environment),
            **dict.fromkeys((r"\NewDocumentCommand", r"\RenewDocumentCommand"), self._document_command),
            **dict.fromkeys((r"\newtheorem", r"\declaretheorem", r"\newtcbtheorem"), self._theorem),
            **dict.fromkeys((r"\input", r"\include", r"\subfile", r"\usepackage", r"\RequirePackage"), self._input),
            **dict.fromkeys(
                (r"\import", r"\subimport", r"\inputfrom", r"\subinputfrom", r"\includefrom"), self._import
            ),
            r"\InputIfFileExists": self._input,
            r"\excludecomment": lambda stream, _: self.hidden.add(joined(stream.argument())),
            r"\global": lambda *_: setattr(self, "_is_global", True),
            **dict.fromkeys((r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX"), self._delimiter),
            r"\DeclareMathOperator": self._operator,
            **dict.fromkeys(commands("let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy"), self._let),
        }
        self._customary = set[str]()
        for _ in self.expanded(tokenise(_CUSTOMARY)):
            self.own.clear()
        self._customary = set(self.known)

    def expanded(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """What a macro stands for has the place of its use. Its arguments keep their own."""
        stream, is_inline, last = Stream(tokens), False, Token("")
        while stream:
            token = stream.pop()
            text = token.text
            if text in _GROUPS and self.has_groups:
                self._group(_GROUPS[text])
            is_doubled, last = (last.text, last.end) == (text, token.start), token
            if text == "$" and self.has_groups and not is_doubled:
                is_inline = not is_inline
                self._group(is_inline)
            self._is_preamble = text == r"\documentclass" or (self._is_preamble and text != r"\begin")
            is_foreign = self._is_preamble and text[0] == "\\" and text not in (*self._commands, *_SHOWING)
            if (is_foreign or text.startswith((r"\if", r"\If"))) and text not in self.known:
                self._branch(stream, text, is_foreign and not text.startswith((r"\if", r"\else", r"\fi", r"\make")))
            if text.replace(_FROZEN, "\\") in _WITH_TWO_ARGUMENTS:
                self._brace_arguments(stream)
            if text == r"\begin" and self._deferred and stream.name_ahead() == "{document}":
                deferred, self._deferred = self._deferred, []
                yield from self.expanded(deferred)
            if text[0] != "\\":
                yield token
            elif text in self._commands:
                self._commands[text](stream, token)
                self._is_global &= text == r"\global"
            elif text not in self.known and (marks := self.conditionals.run(stream, token)) is not None:
                yield from marks
            elif text in self.known:
                self._expand(self.known[text], stream, token)
            elif text in (r"\begin", r"\end") and (macro := self.known.get(text + stream.name_ahead())):
                stream.argument()
                self._expand(macro, stream, token)
            else:
                yield token._replace(text="\\" + text[len(_FROZEN) :]) if text[2:] and text[:2] == _FROZEN else token

    def _brace_arguments(self, stream: Stream) -> None:
        """A macro is one argument, whatever it stands for."""
        pending, depth, count = stream.pending, 0, 0
        for at in reversed(range(max(len(pending) - 200, 0), len(pending))):
            token = pending[at]
            depth += (token.text == "{") - (token.text == "}")
            if not depth and (macro := self.known.get(token.text)) and not macro.arguments:
                pending[at : at + 1] = token._replace(text="}"), token, token._replace(text="{")
            if (count := count + (not depth and token.text != " ")) == 2 or depth < 0:
                return

    def _changed_by(self, texts: Iterable[str]) -> list[str]:
        names = (text for text in texts if text[0] == "\\")
        return [second for first, second in pairwise(names) if _DEFINING.fullmatch(first) and second in self.known]

    def _branch(self, stream: Stream, command: str, may_define: bool) -> None:
        """What an unknown command does with its arguments is not known, so nor is what they or it may define."""
        texts, depth, is_in_name = list[str](), 0, command == r"\@"
        for token in reversed(stream.pending[-2000:]):
            if not depth and token.text not in " {" and not (is_in_name and token.text.isalpha()):
                texts += [token.text] * (not texts)
                break
            is_in_name &= token.text.isalpha()
            depth += (token.text == "{") - (token.text == "}")
            texts.append(token.text)
        first = next((text for text in texts if text not in " {"), "")
        for name in (*self._changed_by(texts), *[first] * (may_define and first in self.known)):
            self._define(name, None)

    def _body(self, name: str) -> Sequence[str] | None:
        return self.known[name].body if name in self.known and name not in self._customary else None

    def _save_flag(self, name: str) -> None:
        self._save(name, self.conditionals.flags[name])
        self._is_global = False

    def _save(self, name: str, meaning: Macro | bool | None) -> None:
        """What it means again once the group has ended."""
        for group in self._groups if self._is_global else ():
            group.pop(name, None)
        if self._groups and not self._is_global:
            self._groups[-1].setdefault(name, meaning)

    def _group(self, opens: bool) -> None:
        if opens:
            self._groups.append({})
        for name, macro in (self._groups.pop() if self._groups and not opens else {}).items():
            self._store(name, macro)

    def _store(self, name: str, macro: Macro | bool | None) -> None:
        if macro is None:
            self.known.pop(name, None)
        elif isinstance(macro, bool):
            self.conditionals.flags[name] = macro
        else:
            self.known[name] = macro

    def _set(self, name: str, macro: Macro | None) -> None:
        self._save(name, self.known.get(name))
        self._customary.discard(name)
        # If it is not known which branch TeX takes, neither is it known which of two definitions holds.
        is_open = (
            self.conditionals.is_undecided and (name in self.own or name in _SIGNS) and self.known.get(name) != macro
        )
        self._store(name, Macro([UNKNOWN + name[1:]]) if is_open else macro)

    def _expand(self, macro: Macro, stream: Stream, use: Token) -> None:
        stream.last = use
        if macro.sized and not stream.take("*"):
            stream.optional()
        arguments: list[Sequence[Token]] = []
        if macro.default is not None:
            given = stream.optional()
            arguments.append([use._replace(text=text) for text in macro.default] if given is None else given)
        arguments += [stream.argument() for _ in range(macro.arguments - len(arguments))]
        end = max(use.end, stream.last.end) if stream.last.file == use.file else use.end
        found: list[Token] = []
        self._spent = self._spent * ((use.start, use.file) == (self._use.start, self._use.file))
        self._use = use
        self._count(1 + len(macro.body) + sum(map(len, arguments)), use)
        for text in macro.body:
            if text[0] == "#" and text[1:].isdecimal() and 0 < int(text[1:]) <= len(arguments):
                found += arguments[int(text[1:]) - 1]
                self._count(len(arguments[int(text[1:]) - 1]), use)
            else:
                found.append(Token(text, use.start, end, use.line, use.file))
        stream.push(found)

    def _count(self, tokens: int, use: Token) -> None:
        self._spent += tokens
        self._total += tokens
        place = f"{use.file}:{use.line}: " if use.file else ""
        if self._spent > LONGEST_EXPANSION:
            raise InputError(f"{place}{use.text} expands past the limit of {LONGEST_EXPANSION:,} tokens")
        if self._total > MOST_EXPANDED:
            raise InputError(f"{place}the macros expand past the limit of {MOST_EXPANDED:,} tokens in all")

    def _define(self, name: str, macro: Macro | None) -> None:
        if name[:1] != "\\" or name in (r"\begin", r"\end", r"\[", r"\]", r"\(", r"\)", "\\\\", r"\item", r"\label"):
            return
        flags = self.conditionals.flags
        if macro is None or any((_PROGRAMMING.fullmatch(t) and t not in flags) or t == r"\@" for t in macro.body):
            is_built_in = re.fullmatch(r"\\((sub)*section|paragraph|chapter|left|right|begin\{.*|end\{.*)", name)
            forgetting = [
                text for other in self._changed_by(macro.body if macro else ()) for text in (r"\appto", other)
            ]
            self._set(name, None if is_built_in else Macro([*forgetting, UNKNOWN + name[1:]]))
            self.own.add(name)
            return
        body: list[str] = []
        for text in macro.body:
            body.append(body.pop() + text if body[-1:] == ["#"] and text.isdigit() else text)
        self._set(name, macro._replace(body=body))
        self.own.add(name)

    @staticmethod
    def _signature(stream: Stream) -> tuple[int, list[str] | None]:
        count, default = joined(stream.optional() or ()), stream.optional()
        return int(count) if re.fullmatch("[0-9]", count) else 0, None if default is None else _texts(default)

    def _command(self, stream: Stream, token: Token) -> None:
        stream.take("*")
        name = joined(stream.argument())
        while stream.peek() == "@" or (name[-1:] == "@" and stream.peek().isalpha()):
            name += stream.pop().text
        signature, body = self._signature(stream), _texts(stream.argument())
        self.own |= {name} if token.text == r"\renewcommand" else set()
        if token.text != r"\providecommand" or name not in self.own:
            self._define(name, Macro(body, *signature))

    def _document_command(self, stream: Stream, _: Token) -> None:
        name, kinds, body = joined(stream.argument()), joined(stream.argument()).replace(" ", ""), stream.argument()
        self._define(name, Macro(_texts(body), len(kinds)) if set(kinds) <= {"m"} else None)

    def _def(self, stream: Stream, token: Token) -> None:
        name, pattern = joined(stream.argument()), ""
        while stream.peek() not in ("{", "") and len(pattern) < 200:
            pattern += stream.pop().text.strip()
        body = _texts(self.expanded(stream.argument()) if token.text in (r"\edef", r"\xdef") else stream.argument())
        self._is_global |= token.text in (r"\gdef", r"\xdef")
        if pattern[:1] != "@" and name != r"\@":
            self._define(name, Macro(body, len(pattern) // 2) if re.fullmatch(r"(#\d)*", pattern) else None)

    def _let(self, stream: Stream, _: Token) -> None:
        name = joined(stream.argument())
        if stream.peek() == "@":
            return
        stream.take("=")
        other = joined(stream.argument())
        if other in (r"\relax", r"\undefined", ""):
            self._set(name, None)
        elif other in self.conditionals.flags:
            self.conditionals.flags[name] = self.conditionals.flags[other]
        else:
            self._define(name, self.known.get(other) or Macro([_FROZEN + other[1:] if other[0] == "\\" else other]))

    def _operator(self, stream: Stream, _: Token) -> None:
        stream.take("*")
        name = joined(stream.argument())
        self._define(name, Macro([r"\operatorname", "{", *_texts(stream.argument()), "}"]))

    def _delimiter(self, stream: Stream, token: Token) -> None:
        name, (count, _) = joined(stream.argument()), self._signature(stream)
        left, right = _texts(stream.argument()), _texts(stream.argument())
        inside = _texts(stream.argument()) if token.text.endswith("X") else ["#1"]
        self._define(name, Macro([r"\left", *left, *inside, r"\right", *right], count or 1, sized=True))

    def _environment(self, stream: Stream, _: Token) -> None:
        """Only one that wraps another, or a display, is of interest."""
        stream.take("*")
        name, signature = joined(stream.argument()), self._signature(stream)
        opening, closing = _texts(stream.argument()), _texts(stream.argument())
        if re.search(r"\\begin\{(equ|eqn|align|gather|multl|displaym|proof|lem|th)|\\\[|\$\$", "".join(opening)):
            self._define(f"\\begin{{{name}}}", Macro(opening, *signature))
            self._define(f"\\end{{{name}}}", Macro(closing))
        elif "$" not in opening and (
            title := re.search("Proof|Theorem|Lemma|Proposition|Corollary|Claim", "".join(opening))
        ):
            self.theorems[name] = title[0]

    def _theorem(self, stream: Stream, token: Token) -> None:
        stream.take("*")
        stream.optional()
        name = joined(stream.argument())
        stream.optional()
        self.theorems[name] = name if token.text == r"\declaretheorem" else joined(stream.argument())

    def _input(self, stream: Stream, token: Token) -> None:
        stream.optional()
        while stream.peek() == " ":
            stream.pop()
        braced = stream.peek() == "{"
        names = joined(self.expanded(stream.argument())) if braced else ""
        while not braced and re.fullmatch(r"[\w./\"-]", stream.peek()):
            names += stream.pop().text
        for name in reversed(names.split(",")):
            if name.strip() in ("soul", "soulutf8"):  # Elsewhere \st means "such that".
                self._define(r"\st", Macro([], 1))
            stream.push(self.include(token, name.strip()))

    def _import(self, stream: Stream, token: Token) -> None:
        stream.take("*")
        folder, name = (joined(self.expanded(stream.argument())) for _ in range(2))
        stream.push(self.include(token, f"{folder.rstrip('/')}/{name}" if folder else name))
