"""The commands that have a meaning, by kind."""

from pacproofs.notation.spelling import GREEK_NAMES


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


LETTERS = {"\\" + name: name for name in (*GREEK_NAMES, "ell", "varsigma", "varpi", "hbar")} | {
    "\\var" + name: name for name in ("epsilon", "phi", "theta", "rho", "kappa", "Gamma", "Delta", "Phi", "Psi")
}
ACCENTS = {"\\" + name: name for name in ("hat", "bar", "tilde", "check", "breve", "underline", "mathring")} | {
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
    r"\dot": "dot",
    r"\ddot": "ddot",
}
WORD_STYLES = commands("operatorname mathrm mathit mathsf mathtt mathnormal")
TEXT_STYLES = commands(
    "text textrm textit textbf textsf texttt textsc textnormal textup mbox hbox emph intertext shortintertext"
)

COMPARISONS = {"=": "eq", ":=": "eq", "=:": "eq", r"\ne": "ne", "<": "lt", r"\le": "le", ">": "gt", r"\ge": "ge"}
OTHER_RELATIONS = commands(
    "approx sim simeq cong equiv lesssim gtrsim propto to mapsto gets subset subseteq supset supseteq in notin ni "
    "ll gg prec preceq succ succeq asymp perp nleq ngeq nless ngtr lessapprox gtrapprox lessgtr gtrless uparrow "
    "downarrow nearrow searrow approxeq rightsquigarrow leadsto nmid vdash models questioned"
)
RELATIONS = OTHER_RELATIONS | COMPARISONS.keys()
CONNECTIVES = commands("implies iff impliedby")
ASIDES = (r"\pmod", r"\mod", r"\because", r"\exists")  # what follows one of these is a remark on the line
TIMES = frozenset((r"\cdot", r"\times", "*"))
SIGNS = frozenset(("+", "-", r"\pm", r"\mp"))
INFIX = TIMES | SIGNS | {"/"}
TRANSPOSES = commands("top intercal dagger perp")
# These take what follows them, to the end of the term.
OPAQUE_OPERATORS = commands(
    "sup inf lim limsup liminf arg argmin argmax det Pr nabla partial iint iiint oint bigcup bigcap bigoplus "
    "bigotimes gcd deg dim ker Re Im varliminf varlimsup"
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
    r"\neq": r"\ne", r"\lt": "<", r"\gt": ">", r"\eqqcolon": "=:", r"\div": "/", r"\colon": ":", r"\vert": "|",
    r"\Vert": r"\|", r"\parallel": r"\|", r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]",
    r"\leftarrow": r"\gets", r"\backslash": r"\setminus", r"\sp": "^", r"\sb": "_",
}  # fmt: skip
