"""The commands that have a meaning, by kind."""

from collections.abc import Sequence
from typing import Any

from pacproofs.notation.syntax.lexer import GREEK_NAMES


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


# A second form of a letter is that letter, unless the text has both.
VARIANTS = {
    "\\var" + name: name for name in ("epsilon", "phi", "theta", "rho", "kappa", "Gamma", "Delta", "Phi", "Psi")
}
LETTERS = {"\\" + name: name for name in (*GREEK_NAMES, "ell", "varsigma", "varpi", "hbar")} | VARIANTS
ACCENTS = {
    "\\" + name: name for name in ("hat", "bar", "tilde", "check", "breve", "underline", "mathring", "acute", "grave")
} | {
    r"\widehat": "hat",
    r"\overline": "bar",
    r"\widetilde": "tilde",
}
# A letter in one of these styles is no number.
OBJECT_STYLES = {
    **dict.fromkeys(commands("mathbf boldsymbol bm pmb vec overrightarrow"), "bold"),
    **dict.fromkeys(commands("mathcal mathscr"), "script"),
    **dict.fromkeys(commands("mathbb mathds mathbbm Bbb"), "open"),
    r"\mathfrak": "fraktur",
    r"\mathsf": "sans",
    r"\dot": "dot",
    r"\ddot": "ddot",
}
WORD_STYLES = commands("operatorname operatornamewithlimits mathrm mathit mathtt mathnormal")
TEXT_STYLES = commands(
    "text textrm textit textbf textsf texttt textsc textnormal textup mbox hbox emph intertext shortintertext"
)

COMPARISONS = {"=": "eq", ":=": "eq", "=:": "eq", r"\ne": "ne", "<": "lt", r"\le": "le", ">": "gt", r"\ge": "ge"}
OTHER_RELATIONS = commands(
    "approx sim simeq cong equiv lesssim gtrsim propto to mapsto gets subset subseteq supset supseteq in notin ni "
    "ll gg prec preceq succ succeq asymp perp nleq ngeq nless ngtr lessapprox gtrapprox lessgtr gtrless uparrow "
    "downarrow nearrow searrow approxeq rightsquigarrow leadsto nmid vdash models questioned "
    "precsim succsim"
)
LOOSE = OTHER_RELATIONS - commands("in notin subset subseteq succeq preceq")  # no comparison beside one is exact
RELATIONS = OTHER_RELATIONS | COMPARISONS.keys()
CONNECTIVES = commands("implies iff impliedby")
ASIDES = (r"\pmod", r"\mod", r"\because", r"\exists")  # what follows one of these is a remark on the line
TIMES = frozenset((r"\cdot", r"\times", "*"))
SIGNS = frozenset(("+", "-", r"\pm", r"\mp"))
INFIX = TIMES | SIGNS | {"/"}
SEPARATORS = (",", ";", ":", "|", r"\|", r"\mid")
BINARY = commands("wedge vee land lor cup cap setminus circ otimes oplus odot bmod triangle sqcup bullet")
TRANSPOSES = commands("top intercal dagger")
MARKS = TRANSPOSES | SIGNS | commands("prime perp circ bullet sharp flat") | {"*"}  # a script that is no operand
QUANTIFIERS = commands("exists forall")  # in an event
CONSTANT_SYMBOLS = commands("infty dots emptyset varnothing")
# These take what follows them, to the end of the term.
INTEGRALS = commands("int iint iiint oint")
BIG = INTEGRALS | commands("sum prod bigcup bigcap bigoplus bigotimes")
EXTREMA_WORDS = ("sup", "inf", "max", "min", "lim", "limsup", "liminf", "varliminf", "varlimsup", "argmin", "argmax")
EXTREMA = commands(" ".join(EXTREMA_WORDS))
# These take a bracket, or the factors that follow them. The letters do so in an upright or open face.
OPERATORS = BIG | EXTREMA | commands("arg det Pr nabla partial gcd deg dim ker Re Im")
OPERATOR_LETTERS = ("E", "P", "V")
OPERATOR_WORDS = (
    *EXTREMA_WORDS,
    "Var",
    "var",
    "Cov",
    "cov",
    "Pr",
    "Prob",
    "tr",
    "Tr",
    "trace",
    "rank",
    "diag",
    "sign",
    "sgn",
)

SPELLINGS = {
    **dict.fromkeys(commands("leq leqslant leqq"), r"\le"),
    **dict.fromkeys(commands("geq geqslant geqq"), r"\ge"),
    **dict.fromkeys(commands("coloneqq coloneq triangleq doteq defeq eqdef"), ":="),
    **dict.fromkeys(commands("dfrac tfrac cfrac nicefrac sfrac"), r"\frac"),
    **dict.fromkeys(commands("dbinom tbinom"), r"\binom"),
    **dict.fromkeys(commands("ldots cdots dotsc dotsb dotsm dotso vdots ddots hdots"), r"\dots"),
    **dict.fromkeys(commands("Rightarrow Longrightarrow therefore"), r"\implies"),
    **dict.fromkeys(commands("Leftrightarrow Longleftrightarrow leftrightarrow longleftrightarrow"), r"\iff"),
    **dict.fromkeys(commands("Leftarrow Longleftarrow"), r"\impliedby"),
    **dict.fromkeys(commands("rightarrow longrightarrow"), r"\to"),
    **dict.fromkeys(commands("qquad enspace hfill"), r"\quad"),
    **dict.fromkeys(commands("ast star"), "*"),
    **dict.fromkeys(commands("cr newline"), "\\\\"),
    r"\longmapsto": r"\mapsto",
    r"\neq": r"\ne", r"\lt": "<", r"\gt": ">", r"\eqqcolon": "=:", r"\div": "/", r"\colon": ":", r"\vert": "|",
    r"\Vert": r"\|", r"\parallel": r"\|", r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]",
    r"\leftarrow": r"\gets", r"\backslash": r"\setminus", r"\sp": "^", r"\sb": "_",
}  # fmt: skip


def groups_digits(items: Sequence[Any], at: int) -> bool:
    """Whether the comma there is that of 2,000: it has a digit before it and three after, and no space."""
    before, *after = (items[place] if 0 <= place < len(items) else None for place in (at - 1, *range(at + 1, at + 5)))
    digits = [item is not None and item.text.isdigit() for item in (before, *after)]
    return digits == [True] * 4 + [False] and items[at].end == items[at + 1].start
