"""A document's tokens, as sentences and the marks between them: headings, statements and proofs."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from pacproofs.documents.source.markdown import HEADINGS
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.conditionals import DECIDED, UNCLOSED, UNDECIDED
from pacproofs.notation.tex.macros import Macros
from pacproofs.notation.tex.symbols import commands
from pacproofs.notation.tex.tokens import CODE, DIRECTIVE, FOREIGN, LISTING, MISSING, Stream, Token, joined

REFERENCE = "#"  # stands for a cross-reference, an address or a piece of code
CODE_OR_MARKUP = "code or markup"
IN_A_LINE = 9  # the level of a title such as "Lemma 1." at the start of a sentence
UNTITLED = 4  # the level of a slide, and of a paragraph that begins with a number
_END_OF_TITLE = "\\title ends"
_STATEMENTS = (
    "theorem|lemma|proposition|corollary|claim|fact|remark|example|exercise|problem|observation|conjecture|definition"
    "|assumption|notation"
)
_STATEMENT = re.compile(
    rf"({_STATEMENTS}|thm|theo|lem|lemm|prop|cor|coro|rem|rmk|defn?|dfn|ass|asm|assum|ex|restatable)", re.IGNORECASE
)
_PROOF = re.compile(r"(.*proof.*|pf|solution|soln?)", re.IGNORECASE)
_RUN_IN = re.compile(
    rf"(?P<title>(?P<kind>{_STATEMENTS.title()})( [A-Z]?[\d.]*\d| [A-Z]\b)?( ?\([^()]*\))?"
    r"|Proof( sketch| of [^.:{}]*(\{[^{}]*\})?(\.\d+)*)?|Solution)(?=\s*([.:{}]|\\par))[.:{} ]*"
)
_DISPLAY = re.compile(
    r"(equation|align|x{0,2}alignat|flalign|gather|multline|(IEEE|sub)?eqnarray|displaymath|dmath|empheq|mathpar)\*?"
)
_PICTURE = re.compile(r"(tikzpicture|tikzcd|(ps|pgf)?picture|thebibliography)\*?")
_ASIDE = re.compile(r"((sub|wrap)?(figure|table)|tabularx?|longtable|algorithm(ic|2e)?|abstract|aside)\*?")
_BOX = re.compile(r"(minipage|(alert|example)?block|mdframed|framed|tcolorbox|shaded)\*?")
_LAYOUT = re.compile(
    r"(center|flush(left|right)|small|footnotesize|subequations|dgroup|columns?|multicols|appendi(x|ces)"
    r"|sloppypar|samepage|spacing|adjustwidth|em|it|bf)\*?"
)
_ARGUMENTS = {"column": 1, "multicols": 1, "spacing": 1, "adjustwidth": 2}  # of those that have some
_LISTS = ("enumerate", "itemize", "description", "compactenum", "compactitem", "enumerate*", "inparaenum")
_FORMATTING = symbols.TEXT_STYLES | commands(
    "noindent indent par bf it em rm sc sf tt sl bfseries itshape rmfamily scshape normalfont upshape underline small "
    "large Large footnotesize normalsize smallskip medskip bigskip newline linebreak pagebreak hfill "
    "vfill centering maketitle tableofcontents quad qquad xspace relax protect ldots dots allowdisplaybreaks "
    "sloppy leavevmode nobreak ignorespaces unskip begingroup endgroup textsl fbox hline"
)
_ONLY_IN_FORMULAS = commands("frac sum prod int sqrt le leq ge geq")
# After a display, these begin a sentence that still belongs to it.
_LOOKING_BACK = re.compile(
    r"Here\b(?! (is|are|we (show|prove|give))\b)|Where\b|(This|It) (holds|is (valid|true)|uses|needs|requires|follows)"
    r"|We (have )?used|((Step|Inequality|Equality|Line) )?\(\w{1,3}\) (holds|follows|uses|is)"
    r"|(In |For )?([Tt]he \w+|[Tt]his)( two)? (step|inequalit|equalit|line|bound (holds|uses))"
)
_REFERENCES = commands("ref eqref cite citep citet cref Cref autoref pageref nameref")
_DROPPED = commands(
    "index includegraphics vspace hspace color textcolor author date documentclass setlength "
    "setcounter bibliography bibliographystyle theoremstyle pagestyle thispagestyle"
)
_NOTES = commands("footnote footnotetext marginpar caption todo thanks")
_UNREAD = {LISTING: CODE_OR_MARKUP, MISSING: "a file that is missing", FOREIGN: "a list of macros"}
_ENDS_A_PROOF = commands("qed qedhere qedsymbol square blacksquare Box QED")
_ABBREVIATION = re.compile(
    r"(\b[A-Za-z]\.[A-Za-z]|\b(eqs?|eqn|cf|resp|thm|lem|prop|sec|fig|al|vs|viz))$", re.IGNORECASE
)


class Formula(NamedTuple):
    tokens: list[Token]
    first: Token
    environment: str = ""  # empty for an inline formula
    is_closed: bool = True


class Sentence(NamedTuple):
    """There are words, perhaps none, before, between and after its formulas."""

    words: list[str]
    formulas: list[Formula]
    line: int
    references: tuple[str, ...] = ()  # the labels that its words cite
    within: str = ""  # a command or an environment around it that may hide it, or change its meaning
    is_title: bool = False
    file: str = ""
    is_first: bool = False  # of its paragraph


class Mark(NamedTuple):
    kind: str  # heading, statement, proof, aside, end, qed, label, list, item, stray, unread, directive or document
    text: str
    token: Token
    level: int = 0  # of a heading. It is 0 for an environment, which has an end.
    references: tuple[str, ...] = ()


def references_in(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(re.findall(r"(?<!\\h)ref\*?\{([^{}]*)\}", joined(tokens)))


def _title(tokens: Iterable[Token]) -> str:
    return " ".join(re.sub(r"\\label\{[^{}]*\}|\\[A-Za-z]+|[{}$~\\]", " ", joined(tokens)).split())[:120]


def _has_full_stop(texts: list[str]) -> bool:
    tail = re.sub(r"\\(label|tag|end)\*?\{[^{}]*\}|\\(qedhere|nonumber|notag|[,;\\])|\}", "", "".join(texts[-80:]))
    return tail.endswith(".") and not tail.endswith((r"\right.", ".."))


def _goes_on(last: Formula, formula: Formula) -> bool:
    """A chain may be set as several displays, one for each row."""
    texts = [symbols.SPELLINGS.get(token.text, token.text) for token in formula.tokens if token.text not in " &"]
    texts = list(dropwhile((r"\quad", r"\,", r"\;").__contains__, texts))
    texts = texts[2:] if texts[:2] == ["{", "}"] else texts
    begins = texts[:1] and (
        texts[0] in symbols.RELATIONS or (texts[0] in symbols.INFIX and symbols.RELATIONS.isdisjoint(texts))
    )
    return bool(begins) and last.is_closed and formula.is_closed and len(last.tokens) < 3000


class _Outliner:
    def __init__(self, tokens: Iterable[Token], macros: Macros) -> None:
        self.stream, self.theorems, self.hidden = Stream(tokens), macros.theorems, macros.hidden
        self.unknown: list[str] = []  # the commands and environments that are open, and have no meaning here
        self.within, self.file = "", ""
        self.notes: list[Token] = []  # they wait for the end of the sentence
        self.events: list[Sentence | Mark] = []
        self.words: list[str] = []
        self.formulas: list[Formula] = []
        self.letters: list[str] = []
        self.cited: list[str] = []
        self.line = 1  # on which the sentence began
        self.is_in_title = False
        self.is_titled = False  # whether a statement or a proof was begun by a title, and so has no clear end
        self.ended = False  # by the last formula's own full stop
        self.has_break = self.is_first = False  # since the last word; and before this sentence

    def close(self, is_title: bool = False) -> None:
        words = [*self.words, "".join(self.letters)]
        if self.formulas or words[0].strip():
            words = [" ".join(part.split()) for part in words]
            found = words, self.formulas, self.line, tuple(self.cited), self.within, is_title, self.file
            self.events.append(Sentence(*found, self.is_first))
        self.within, self.is_in_title = "", False
        self.words, self.formulas, self.letters, self.cited, self.ended = [], [], [], [], False
        self.is_first = self.has_break

    def mark(self, kind: str, text: str, token: Token, level: int = 0, references: tuple[str, ...] = ()) -> None:
        self.close()
        self.events.append(Mark(kind, text, token, level, references))
        self.is_titled = kind != "heading" if level else self.is_titled

    def ahead(self, count: int) -> str:
        return "".join(token.text for token in self.stream.pending[: -count - 1 : -1])

    @property
    def after_display(self) -> bool:
        return not self.letters and bool(self.formulas and self.formulas[-1].environment)

    def _is_stray(self, found: list[Token]) -> bool:
        """Whether a blank line shows that a display was left open."""
        last = next((token.text for token in reversed(found[-3:]) if token.text != " "), "\\\\")
        return last != "\\\\" and not re.match(r"\s*(&|\\end|\\\]|\$\$|\\\\|=|\\[lg]eq?)", self.ahead(4))

    def formula(self, first: Token, closing: str, environment: str = "") -> None:
        stream, found, depth, closed = self.stream, list[Token](), 0, False
        while stream and not closed:
            token = stream.pop()
            if token.text == r"\par" and (not environment or self._is_stray(found)):
                break
            if token.text == r"\[" and closing == r"\]":
                stream.push([token])
                break
            depth += (token.text == "{") - (token.text == "}")
            if token.text == r"\end" and closing == r"\end" + stream.name_ahead():
                closed = bool(stream.argument())
            elif token.text == "$":
                closed = (closing == "$" and depth <= 0) or (
                    closing == "$$" and stream.peek() == "$" and stream.take("$")
                )
            else:
                closed = token.text == closing
            found += [token] * (not closed)
        if environment and stream.peek() == " " and stream.pending[-1].end - stream.pending[-1].start < 20:
            following = stream.pending[-2:-1]
            if following and following[0].text[0] == DIRECTIVE and following[0].line == token.line:
                found += [stream.pop(), stream.pop()]
        self._add(Formula(found, first, environment, closed))

    def _add(self, formula: Formula) -> None:
        texts, self.has_break = [token.text for token in formula.tokens if token.text != " "], False
        if formula.environment and self.after_display and not self.ended and _goes_on(self.formulas[-1], formula):
            self.formulas[-1].tokens.extend([formula.first._replace(text="\\\\"), *formula.tokens])
            self.ended = _has_full_stop(texts)
        elif formula.environment or (formula.is_closed and not set(texts) <= _ENDS_A_PROOF | {r"\hfill"}):
            if self.ended:
                self.close()
            self.words.append("".join(self.letters))
            self.formulas.append(formula)
            self.letters = []
            self.ended = _has_full_stop(texts)
        elif texts and formula.is_closed:
            self.mark("qed", "", formula.first)
        if formula.environment and not _ENDS_A_PROOF.isdisjoint(texts[-4:]):
            self.mark("qed", "", formula.first)

    def environment(self, token: Token) -> None:
        stream = self.stream
        name = joined(stream.argument())
        title = self.theorems.get(name, name.rstrip("*"))
        kind = (
            "proof"
            if _PROOF.fullmatch(title)
            else "statement" * (name in self.theorems or bool(_STATEMENT.fullmatch(title)))
        )
        if token.text == r"\end":
            if kind or name in _LISTS or _ASIDE.fullmatch(name) or _BOX.fullmatch(name):
                self.mark("end", kind or ("list" if name in _LISTS else "aside"), token)
            elif self.unknown[-1:] == [name]:
                self.close()
                self.unknown.pop()
        elif _DISPLAY.fullmatch(name) or name == "math":
            if name.startswith(("empheq", "dmath")):
                stream.optional()
            if "alignat" in name or name.startswith(("IEEE", "empheq")):
                stream.argument()
            self.formula(token, rf"\end{{{name}}}", name * (name != "math"))
        elif _PICTURE.fullmatch(name) or name in self.hidden:
            while stream and not (stream.pop().text == r"\end" and stream.name_ahead() == f"{{{name}}}"):
                pass
            stream.argument()
            self.events += [Mark("unread", "a picture", token)] * (name not in (*self.hidden, "thebibliography"))
        elif name in _LISTS or _ASIDE.fullmatch(name) or _BOX.fullmatch(name):
            option = stream.optional() or []
            if name.endswith(("minipage", "block")) and stream.peek() == "{":
                option = stream.argument()
            self.mark("list" if name in _LISTS else "aside", "", token)
            self.events += [Mark("unread", CODE_OR_MARKUP, token)] * name.startswith("algorithm")
            self.title(option if _BOX.fullmatch(name) and "minipage" not in name or name == "aside" else [], token)
        elif name == "frame":
            stream.optional()
            note = stream.argument() if stream.peek() == "{" else []
            self.mark("heading", _title(note), token, UNTITLED)
            self.title(note, token)
        elif name == "document":
            self.mark("document", "", token)
        elif kind:
            note = stream.optional() or []
            if name.startswith("restatable"):
                title = _title(stream.argument())
                stream.argument()
            elif kind == "proof" and name.endswith(("of", "Of")) and stream.peek() == "{":
                note = stream.argument()
            title = _title([Token(title)]).capitalize()
            note_text = _title(note)
            text = note_text if note_text.startswith("Proof") else f"{title} ({note_text})" if note_text else title
            self.mark(kind, text, token, 0, references_in(note))
            self.title(note, token)
        else:
            stream.optional()
            for _ in range(_ARGUMENTS.get(name, 0)):
                stream.argument()
            if not _LAYOUT.fullmatch(name):
                self.enter(name)

    def enter(self, name: str) -> None:
        """Something with no meaning here casts no doubt on a sentence that has ended."""
        if self.ended:
            self.close()
        self.unknown.append(name)

    def heading(self, token: Token) -> None:
        self.stream.take("*")
        self.stream.optional()
        tokens = self.stream.argument()
        title, level = _title(tokens), HEADINGS.index(token.text) + 1
        found = _RUN_IN.match(re.sub(r"^[A-Z]?[\d.]+ ", "", title) + ":")
        kind = "heading" if not found else "statement" if found["kind"] else "proof"
        self.mark(kind, title, token, level, references_in(tokens))
        if kind == "heading":
            self.title(tokens, token)
        else:
            self.events.append(Sentence([title], [], token.line, is_title=True))

    def title(self, tokens: list[Token], token: Token) -> None:
        """Its words are read as one sentence."""
        self.is_in_title = bool(tokens)
        self.stream.push([*tokens, token._replace(text=_END_OF_TITLE)] if tokens else [])

    def run_in(self, token: Token) -> bool:
        """A title such as "Lemma 1." that begins a sentence."""
        found = _RUN_IN.match(token.text + self.ahead(120).replace("~", " ")) if token.text in "TLPCFREODANS" else None
        if found is None:
            return False
        taken = [token]
        while sum(len(part.text) for part in taken) < found.end():
            taken.append(self.stream.pop())
        kind = "statement" if found["kind"] else "proof"
        self.mark(kind, _title([Token(found["title"])]), token, IN_A_LINE, references_in(taken))
        self.events.append(Sentence([_title([Token(found["title"])])], [], token.line, is_title=True))
        return True

    def letter(self, token: Token) -> None:
        text = token.text
        if not self.letters and text in " {}":
            return
        begins = self.ended or (self.after_display and text.isupper())
        if begins and not _LOOKING_BACK.match(text + self.ahead(40)):
            self.close()
            self.line = token.line
        self.ended = self.has_break = False
        if text in '`“"' and not (self.letters or self.formulas):
            self.within = "quotation marks"
        if not (self.letters or self.formulas or self.is_in_title) and self.run_in(token):
            return
        is_numbered = text in ".)" and len(self.letters) < 4 and "".join(self.letters).isdecimal() and not self.formulas
        if is_numbered and not (self.is_titled or self.is_in_title) and not self.stream.peek().isdecimal():
            self.letters = []
            self.mark("heading", "", token, UNTITLED)
            return
        if text in ".?" and not self.is_in_title and re.match(r"[{})]*(\s|\\|$)", self.ahead(4)):
            if self.after_display:
                self.within = self.within or "a question" * (text == "?")
                self.ended = True
                return
            if not _ABBREVIATION.search("".join(self.letters[-6:])):
                self.letters += "?" * (text == "?")
                self.close()
                return
        if text == "=" and self.unknown and self.unknown[-1][0] != "\\":
            self.events.append(Mark("stray", self.unknown[-1], token))
        self.letters.append(" " if text == "~" else "" if text in "{}" else text)

    def command(self, token: Token) -> None:
        stream, text = self.stream, token.text
        if text in (r"\begin", r"\end"):
            self.environment(token)
        elif text in (r"\[", r"\("):
            self.formula(token, r"\]" if text == r"\[" else r"\)", "displaymath" * (text == r"\["))
        elif text == r"\ensuremath":
            self._add(Formula(stream.argument(), token))
        elif text in HEADINGS:
            self.heading(token)
        elif text in (r"\title", r"\subtitle", r"\frametitle"):
            self.close()
            stream.optional()
            self.title(stream.argument(), token)
        elif text in _UNREAD:
            self.events.append(Mark("unread", _UNREAD[text], token))
        elif text == r"\appendix":
            self.mark("heading", "", token, 1)
        elif text == r"\label":
            self.events.append(Mark("label", joined(stream.argument()), token))
        elif text == r"\item":
            label = stream.optional() or []
            self.mark("item", "", token)
            self.title(label, token)
        elif text in _ENDS_A_PROOF:
            self.mark("qed", "", token)
        elif text == _END_OF_TITLE:
            self.close(is_title=True)
        elif text == UNDECIDED:
            self.enter(r"\if")
        elif text == DECIDED:
            self.unknown = self.unknown[:-1]
        elif text == UNCLOSED:
            self.mark("stray", r"a conditional with no \fi", token)
        elif text in _NOTES:
            stream.optional()
            opening, closing = (
                [token._replace(text=t) for t in (end, "{", *"aside", "}")] for end in (r"\begin", r"\end")
            )
            self.notes += [*opening, *stream.argument(), *closing]
        elif text in (r"\par", r"\newpage", r"\clearpage"):
            self.has_break = True
            # Markdown sets a display apart by blank lines, even within a sentence.
            if not self.after_display and not re.match(r"\s*(\$\$|\\\[|\\begin\{(eq|al|ga|mu))", self.ahead(6)):
                self.close()
        elif text in _DROPPED or text in _REFERENCES or text == CODE:
            if text not in _DROPPED and self.ended:
                self.close()
            if text != CODE:
                stream.take("*")
                stream.optional()
                self.cited += joined(stream.argument()).split(",") * (text.endswith("ref"))
            self.letters += [f" {REFERENCE} "] if text not in _DROPPED else [" "] * bool(self.letters)
        elif text == r"\%":
            self.letters.append(" percent ")
        elif text in _FORMATTING or not text[-1].isalpha() or text in (r"\c", r"\v", r"\H"):
            is_accent = text[1:] in "\"'`^~cvH"
            self.letters += [" "] * bool(self.letters and not is_accent)
        else:
            self.unknown_command(token)

    def unknown_command(self, token: Token) -> None:
        """It is a word that was not read, and it may hide what it is given."""
        if self.ended:
            self.close()
        if token.text in _ONLY_IN_FORMULAS:
            self.events.append(Mark("stray", token.text, token))
        self.letters.append(f" {token.text} ")
        arguments = list[Token]()
        while self.stream.peek() == "{" and len(self.unknown) < 20:
            arguments += [*self.stream.argument(), token._replace(text=" ")]
        if arguments:
            self.unknown.append(token.text)
            self.stream.push([*arguments, token._replace(text=DECIDED)])

    def read(self) -> Iterator[Sentence | Mark]:
        stream = self.stream
        while stream or self.notes:
            if not stream:
                self.close()
            if self.notes and not (self.letters or self.formulas):
                stream.push(self.notes)
                self.notes = []
            token = stream.pop()
            if not (self.letters or self.formulas):
                self.line, self.file = token.line, token.file
            if self.unknown and token.text not in (" ", DECIDED):
                self.within = self.unknown[-1]
            if token.text == "$":
                # A formula of definitions alone is empty by now, but its dollars stood apart.
                is_display = stream.peek() == "$" and stream.pending[-1].start <= token.end and stream.take("$")
                self.formula(token, "$$" if is_display else "$", "displaymath" * is_display)
            elif token.text[0] == DIRECTIVE:
                if self.ended or self.after_display:
                    self.close()
                self.events.append(Mark("directive", token.text[1:], token))
            elif token.text == r"\end" and stream.name_ahead() == "{document}" and token.file == stream.pending[0].file:
                break
            elif token.text[0] == "\\":
                self.command(token)
            else:
                self.letter(token)
            yield from self.events
            self.events.clear()
        self.close()
        yield from self.events


def outline(tokens: Iterable[Token], macros: Macros) -> Iterator[Sentence | Mark]:
    return _Outliner(tokens, macros).read()
