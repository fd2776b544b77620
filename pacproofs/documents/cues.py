"""The English that says what a formula is for. Most of it only holds back a verdict of "refuted"."""

import re


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?!\w)", re.IGNORECASE)


# The last of these before a formula gives its mood.
MOODS = {
    "some": _any(r"there (exists?|is|are)|for some|exists?|for (a|an) (suitable|certain|appropriate)"),
    "all": _any(r"for (all|any|every|each|arbitrary)|every|any"),
    "let": _any(
        r"let|fix|given|consider|throughout|define[sd]?|put|set|write|writing|denot(e|es|ing)|take|choose|pick"
        r"|in this (section|appendix|proof)|in what follows|from now on|henceforth"
    ),
    "suppose": _any(r"suppos(e|ing)|assum(e|ing)"),
    "setting": _any(r"setting|taking|choosing|picking|putting|letting|substitut\w+|plugging|inserting|choice|at"),
    "if": _any(r"(?<!only )if|when(ever)?|case|provided|(as|so) long as"),
    "for": _any(r"for|on"),
    "where": _any(r"where|here|with|such that|s\.t\.|satisfying|subject to"),
    "since": _any(r"since|because|as|us(e|es|ed|ing)|recall(ing)?|not(e|ing)|follows from|due to|fact|by"),
    "claim": _any(
        r"then|we (\w+ )?(have|get|obtain|find|see|claim|show|conclude)|one has|hence|thus|therefore|so|gives?|yields?"
        r"|impl(y|ies)|follows|holds?|shows?|prove|becomes?|reads|that is|i\.e\.|only if|iff"
    ),
}
GIVEN = ("all", "let", "suppose", "setting", "if", "for", "where")
PASSING = ("all", "if", "for")
# Words that may stand between two conditions of one quantifier.
LISTING = re.compile(
    r"(\W|\b(and|all|an?|the|fixed|strictly|positive|non-?negative|non-?zero|real|reals|integers?|natural|numbers?)\b)*",
    re.IGNORECASE,
)
DEFINING = _any(r"let|defin\w+|put|set|writ\w+|denot\w+|consider|take|choose|where|with|here|given by|call")
# Before a display, these make it an assumption, if the sentence supposes something.
ASSUMING = re.compile(
    r"\b(suppose|assume|assuming|if|whenever|provided|(such|so) that|satisf(y|ies|ying)|subject to|with|and"
    r"|set|setting)( (that|also|further|now|moreover|in addition))*\W*$",
    re.IGNORECASE,
)
# After a display, these begin a clause that belongs to it, and those end it.
LOOKING_BACK = re.compile(
    r"Here\b|Where\b|(This|It) (holds|is (valid|true)|uses|needs|requires|follows)|We (have )?used"
    r"|(In |For )?([Tt]he \w+|[Tt]his)( two)? (step|inequalit|equalit|line|bound (holds|uses))"
)
TRAILING = re.compile(
    r"\W*((which|this|and this|that) )?((holds?|is valid|valid|is true) )?"
    r"(where|here|for|with|if|when(ever)?|provided|since|because|as|so long|on|using|by|in which|assuming)\b",
    re.IGNORECASE,
)
MOVING_ON = _any(r"and,? (for|if|when)|while|whereas|but|so(?! long| that)|hence|thus|therefore|then|gives|yields")
ADDING = _any(r"moreover|also|further(more)?|in addition|additionally")
OTHERWISE = _any(r"otherwise|if not|(other|remaining|opposite) case")
GENERALLY = _any(r"in general|(both|either|all|any|each|general) cases?|inducti(ve|on) step|altogether")
DISMISSED = _any(r"trivial(ly)?|nothing to (prove|show)|obvious|immediate|clear|we are done|vacuous")
# After one of these, a relation points to a special case.
EXCEPTIONAL = _any(
    r"equality|equal (only )?(if|when|at)|tight|sharp|strict|for (example|instance)|e\.g\.|except|unless"
)
EXCEPTING = _any(r"except|unless")
IN_PARTICULAR = _any(r"for (example|instance)|e\.g\.")
EXTREME = _any(r"attain\w*|achiev\w+|maxim\w+|minim\w+|optim\w+|vanish\w*|zero|root|largest|smallest|agree|coincide")
THE_CONSTANT = _any(r"Euler\S*|base|circumference")
LISTING_HYPOTHESES = _any(r"(suppose|assume|let|if|where|such that|satisf\w+)(?!.*\b(then|have|holds?)\b)")
ENGLISH = _any(r"the|of|and|is|to|in|we|for|that|let|then|by|with|this|if|all|have|be|are|so|where|hence")
IDENTITY = _any(r"identity|identities|expand\w*|simplif\w+|factor\w*|(for )?(all|any|every)|completing the square")

# Any step in a sentence with one of these may not be meant to hold as it stands.
UNASSERTED = _any(
    r"sufficiently|(large|small|big) enough|for (all )?(large|small)|eventually|approximat\w+|roughly|asymptotic\w*"
    r"|up to|(first|second|leading)[- ]order(?! cond)|not(?! hard| difficult| only)|never|cannot|false|fails?|wrong"
    r"|incorrect\w*|erroneous\w*|mistake|tempting|would|whether|disprove|unless|either|modulo|mod|conjecture\w*"
)
# With one of these, a relation that stands alone may be something to arrange or to solve.
WANTED = _any(
    r"needs?|wants?|requir\w+|suffic\w+|enough|must|should|ensur\w+|guarantee\w*|equivalent(ly)?|only if|iff|precisely"
    r"|exactly when|solv\w+|solutions?|roots?|equations?(?! ?\(| REF| \d)|to (zero|0)|equal|equat(e|ing)|balanc\w+"
    r"|conditions?|constraints?|rearrang\w+|probability|surely|a\.s|w\.h?\.?p|event|optim\w+|minimi[sz]\w+|maximi[sz]\w+"
    r"|stationary|critical|vanish\w*|fixed point|find|determine|recurrence|recursion|update|intersect\w*|cross\w*|meet"
    r"|choice|coincide|happens|occurs|attained|curve|circle|line|region|equality"
)
# With one of these, nothing more in the statement, the proof or the section is refuted.
CONTRARY = _any(r"contradiction|contrary|suppose (not|otherwise)|absurd")
BORROWED = _any(
    r"(assumptions?|conditions?|hypothes[ei]s|setting|notation) (of|in|from) (Theorem|Lemma|Proposition|Section|REF)"
    r"|(under|suppose|assume)( that)? (the (same |above )?)?(assumptions?|conditions?|hypothes[ei]s)"
    r"|(same|above) (assumptions|conditions|setting)|be as (in|above|before)"
)
INDUCTION = _any(r"induct\w+|(claim|statement|result|formula|this|it) (holds|is true)")
LOG_BASE = re.compile(r"\blog(arithm)?s?\b.{0,60}?\b(?:base[- ]?(2|two|10|e)\b|(natural))|(natural) log", re.IGNORECASE)

# What is said of a variable, in words.
BEING = re.compile(
    r"(?:to )?(?:be|is|are|denotes?)\b(.*?)(?=[,;:]|\b(?:and|with|such|satisfying|then|where|so|we)\b|$)"
)
SIGNS = {"gt": _any(r"(?<!non-)positive"), "ge": _any(r"non-?negative"), "lt": _any(r"(?<!non-)negative")} | {
    "le": _any(r"non-?positive"),
    "ne": _any(r"non-?zero"),
}
INTEGER = _any(r"integers?|whole|natural")
KINDS = {
    "function": _any(r"functions?|maps?|polynomials?"),
    "object": _any(r"vectors?|matri(x|ces)|complex|operators?|tensors?|elements?"),
    "integer": INTEGER,
    "real": _any(r"reals?|scalars?"),
}
APPOSED = re.compile(r"((an? )?(positive |non-?negative )?(real|integer)s?|positive|non-?negative)\b")
PLURAL = _any(r"integers|numbers|reals|scalars|vectors|matrices|constants|are|both")
ADJECTIVES = re.compile(
    r"(?:\b(?:strictly|non-?\w+|positive|negative|real|reals|integers?|whole|natural|numbers?|scalars?|vectors?"
    r"|matri(?:x|ces)|complex|functions?|fixed|even|odd|primes?|distinct|large|small|constants?|unit|universal|absolute"
    r"|sorted|increasing|decreasing|distribution|weights|probabilities|optimal|choice of|definition of|value of) ?)+$",
    re.IGNORECASE,
)
HARMLESS = re.compile(
    r"(\W|\b(an?|the|any|two|three|both|strictly|arbitrary|fixed|given|non-?(negative|positive|zero)|positive|negative"
    r"|real|reals|valued|integers?|whole|natural|numbers?|scalars?|parameters?|constants?|sequences?|of|sample|size"
    r"|confidence|level|accuracy|step|learning|rate|tolerance|free|finite|functions?|in)\b)*",
    re.IGNORECASE,
)
RESTRICTING = re.compile(
    r"(between|at (least|most)|less|greater|larger|smaller|near|close|large|small|big|sufficiently|even|odd|prime"
    r"|depend\w+|sum\w*|solv\w+|minimi\w+|maximi\w+|(such|so) that \w|that|which|whose|to be (chosen|determined))"
)
RELATION_IN_WORDS = re.compile(
    r"((be|is|are) (?P<kind>((?!not? )[\w-]+ )+?)?|(lies?|lying|takes? values|with values) )?(strictly )?"
    r"(in( the (\w+ )?interval)?|belongs? to|(?P<between>between)"
    r"|(at )?(?P<sign>greater|larger|less|smaller|least|most)( than)?)"
)
_FILLERS = re.compile(
    r"\b(that|now|also|further|moreover|in addition|instead|without loss of generality|wlog"
    r"|and only if|first|next|the following( holds?)?|so|not)\b|\W"
)
_SUPPOSING = re.compile(
    r"\b(suppos(?:e|ing)|assum(?:e|ing)|(?<!only )(?<!as )if|when(?:ever)?|provided|on the event)\b([^,;]*)([,;]?)",
    re.IGNORECASE,
)


def supposed_in_words(words: str, before_formula: bool) -> str:
    """The first word of a clause such as "if the bounds coincide", which ends with no formula in it."""
    for found in _SUPPOSING.finditer(words):
        said, *rest = re.split(r"\bthen\b", found[2])
        if (found[3] or rest or not before_formula) and _FILLERS.sub("", said) and not INDUCTION.search(said):
            return found[1].lower()
    return ""
