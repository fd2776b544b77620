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
        r"|(minimi|maximi)[sz]e|introduce|abbreviate"
    ),
    "suppose": _any(r"suppos(e|ing)|assum(e|ing)|without loss of generality|w\.?l\.?o\.?g\.?"),
    "setting": _any(r"setting|taking|choosing|picking|putting|letting|substitut\w+|plugging|inserting|choice|at"),
    "if": _any(r"(?<!only )if|when(ever)?|case|provided|(as|so) (long|soon) as|once$"),
    "for": _any(r"for|on|over"),
    "where": _any(
        r"where|here|(?<!start )(?<!begin )(?<!left )(?<!up )(?<!together )(?<!combined )(?<!this )(?<!conclude )with"
        r"|such that|s\.t\.|satisfying|subject to|enough (so )?that"
        r"|(cho+se\w*|pick\w*|select\w*) (\w+ ){0,3}so that"
    ),
    "since": _any(r"since|because|as|us(e|es|ed|ing)|recall(ing)?|not(e|ing)|follows from|due to|fact|by"),
    "claim": _any(
        r"then|we (\w+ )?(have|get|obtain|find|see|claim|show|conclude)|one has|hence|thus|therefore|so|gives?|yields?"
        r"|impl(y|ies)|follows|holds?|shows?|prove|becomes?|reads|that is|i\.e\.|only if|iff"
    ),
}
RESTATING = re.compile(r"[^;]*\b(that is|i\.e\.|namely|meaning( that)?)\W*")
SO_THAT = re.compile(r"(\w+ ){0,3}so that")
SOLVING = re.compile(r"((such|so) that|satisf\w+|solv\w+|(solution|root) (of|to))$")
LEADING = re.compile(r"\b(?:for|suppose|assume|if) ((?:(?!(?:for|if)\b)[\w-]+(?: |$)){1,6})$", re.IGNORECASE)
GIVEN = ("all", "let", "suppose", "setting", "if", "for", "where")
PASSING = ("all", "if", "for")
# Words that may stand between two conditions of one quantifier.
LISTING = re.compile(
    r"(\W|\b(and|all|an?|the|that|fixed|strictly|positive|non-?negative|non-?zero|real|reals|integers?|natural"
    r"|numbers?)\b)*",
    re.IGNORECASE,
)
DEFINING = _any(r"let|defin\w+|put|set|writ\w+|denot\w+|consider|take|choose|where|with|here|given by|call")
# Before a display, these make it an assumption, if the sentence supposes something.
ASSUMING = re.compile(
    r"\b(suppose|assume|assuming|if|whenever|provided|(such|so|enough) that|satisf(y|ies|ying)|subject to"
    r"|with|and|set|setting|(as|so) (long|soon) as|once)( (that|also|further|now|moreover|in addition))*\W*$",
    re.IGNORECASE,
)
# After a display, these begin a clause that belongs to it, and those end it.
LOOKING_BACK = re.compile(
    r"Here\b(?! (is|are|we (show|prove|give))\b)|Where\b|(This|It) (holds|is (valid|true)|uses|needs|requires|follows)"
    r"|We (have )?used|((Step|Inequality|Equality|Line) )?\(\w{1,3}\) (holds|follows|uses|is)"
    r"|(In |For )?([Tt]he \w+|[Tt]his)( two)? (step|inequalit|equalit|line|bound (holds|uses))"
)
# A sentence with one of these may explain the display before it.
EXPLAINING = _any(r"indeed|recall|because|since|to see this|due to|used|follows from|remember|note that|holds|valid")
TRAILING = re.compile(
    r"\W*((which|this|and this|that) )?((holds?|is valid|valid|is true) )?"
    r"(where|here|for|with|if|when(ever)?|provided|since|because|as|so long|on|using|by|in which|assuming)\b",
    re.IGNORECASE,
)
MOVING_ON = _any(r"and,? (for|if|when)|while|whereas|but|so(?! long| that)|hence|thus|therefore|then|gives|yields")
ADDING = _any(r"moreover|also|further(more)?|in addition|additionally")
OTHERWISE = _any(r"otherwise|if not|(other|remaining|opposite) case")
GENERALLY = _any(r"in general|(both|either|all|any|each|general) cases?|inducti(ve|on) step|altogether")
COMBINING = _any(r"(combin|putt|collect)\w+ (the two|both|these|all|everything)|in summary|to (sum up|summari[sz]e)")
DROPPING = _any(
    r"(drop|remov|relax|lift)\w* (the|this|that|these|our) (\w+ )?(constraint|assumption|condition|restriction)s?"
)
# After one of these, a relation is spoken of and not supposed.
DENYING = _any(
    r"(not|never|no longer|no need to) (\w+ )?(assum|suppos|requir|need)\w*|without (assuming|requiring|the \w+)"
    r"|unlike|in contrast (to|with)|as opposed to|instead of|rather than|regardless of|whether|even (if|when|for)"
)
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
    r"|(dropp|ignor|neglect|omitt|suppress|hid|discard)\w+ (\S+ ){0,2}(constants?|factors|\w+[- ]order)|heuristic\w*"
    r"|impossible|informal\w*|(common|an|the) (error|fallacy|misconception) (is|to)|naive(ly)?"
    r"|lineari[sz]\w+|in the limit"
)
# A display that these follow is the subject of its sentence, and is not asserted by it.
SPOKEN_OF = re.compile(
    r"(implies|means|is equivalent|has|defines|describes|determines|forces|amounts|can be|reduces)\b"
)
# These appeal to a hypothesis, which must then be among those that were read.
APPEALING = _any(
    r"(by|from|using|use|used|under|with) (the |our |this )?"
    r"(assumptions?|hypothes[ei]s|conditions?|constraints?|choice)"
    r"|by (construction|symmetry|the (first|second|previous) part)"
    r"|(bound|assumption|condition|restriction)s? on(?= ?$|  | ?[,.])|after (normali[sz]|rescal|scal|reorder|sort)\w+"
)
# With one of these, a relation that stands alone may be something to arrange or to solve.
WANTED = _any(
    r"needs?|wants?|requir\w+|suffic\w+|enough|must|should|ensur\w+|guarantee\w*|equivalent(ly)?|only if|iff|precisely"
    r"|exactly when|solv\w+|solutions?|(?<!square )roots?|equations?(?! ?\(| REF| \d)|to (zero|0)"
    r"|equal|equat(e|ing)|balanc\w+"
    r"|conditions?|constraints?|rearrang\w+|probability|surely|a\.s|w\.h?\.?p|event|optim\w+"
    r"|minimi[sz]\w+|maximi[sz]\w+"
    r"|stationary|critical|vanish\w*|fixed point|find|determine|recurrence|recursion|update|intersect\w*|cross\w*|meet"
    r"|(?<!this )(?<!our )choice|coincide|happens|occurs|attained|curve|circle|line|region|equality"
    r"|feasible|(described|defined|characteri[sz]ed) by|criterion|stop\w*|terminat\w+|until|once we"
)
# With one of these, nothing more in the statement, the proof or the section is refuted.
CONTRARY = _any(r"contradiction|contrary|suppose (not|otherwise)|absurd")
BORROWED = _any(
    r"(assumptions?|conditions?|hypothes[ei]s|setting|situation|notation) (of|in|from) (the )?"
    r"(Theorem|Lemma|Proposition|Section|REF|previous|last)|(keep|retain)\w* the (assumptions?|hypothes[ei]s|setting)"
    r"|(may|can) (order|sort|normali[sz]e|rescale)"
    r"|(under|suppose|assume)( that)? (the (same |above )?)?(assumptions?|conditions?|hypothes[ei]s)"
    r"|(same|above) (assumptions|conditions|setting)|be as (in|above|before)"
    r"|(let|given|granting) (the )?assumptions?|assumptions? (REF|\w*\d\S*) (holds?|is|are|and|to)"
    r"|(under|assum\w+|suppose|given)( that)? \(? ?(REF|[A-Z]\.?\d+)"
)
INDUCTION = _any(r"induct\w+|(claim|statement|result|formula|this|it) (holds|is true)")
LOG_BASE = re.compile(r"\blog(arithm)?s?\b.{0,60}?\b(?:base[- ]?(2|two|10|e)\b|(natural))|(natural) log", re.IGNORECASE)

# What is said of a variable, in words.
BEING = re.compile(
    r"(?:to )?(?:be|is|are|denotes?)\b(.*?)(?=[,;:)]|\b(?:and|with|such|satisfying|then|where|so|we)\b|$)"
)
SIGNS = {"gt": _any(r"(?<!non-)positive"), "ge": _any(r"non-?negative"), "lt": _any(r"(?<!non-)negative")} | {
    "le": _any(r"non-?positive"),
    "ne": _any(r"non-?zero"),
}
INTEGER = _any(r"integers?|whole|natural|induction on")
KINDS = {
    "function": _any(r"functions?|maps?|polynomials?"),
    "object": _any(
        r"vectors?|matri(x|ces)|complex|operators?|tensors?|elements?|symmetric|hermitian|(semi-?)?definite|psd"
        r"|orthogonal|orthonormal|unitary|invertible|diagonal\w*|(non-?)?singular|imaginary"
    ),
    "integer": INTEGER,
    "real": _any(r"reals?|scalars?"),
}
APPOSED = re.compile(r"((an? )?(positive |non-?negative )?(real|integer)s?|positive|non-?negative)\b")
NAMING = re.compile(r"((?:an?|the|some) [\w -]+?)(?=[,;:]| and\b|$)")
PLURAL = _any(r"integers|numbers|reals|scalars|vectors|matrices|constants|are|both")
ADJECTIVES = re.compile(
    r"(?:\b(?:strictly|non-?\w+|positive|negative|real|reals|integers?|whole|natural|numbers?|scalars?|vectors?"
    r"|matri(?:x|ces)|complex|functions?|fixed|even|odd|primes?|distinct|large|small|constants?|unit|universal|absolute"
    r"|sorted|increasing|decreasing|distribution|weights|probabilities|optimal|induction on"
    r"|choice of|definition of|value of) ?)+$",
    re.IGNORECASE,
)
HARMLESS = re.compile(
    r"(\W|\b(an?|the|any|two|three|both|strictly|arbitrary|fixed|given|non-?(negative|positive|zero)|positive|negative"
    r"|real|reals|valued|integers?|whole|natural|numbers?|scalars?|parameters?|constants?|sequences?|of|sample|size"
    r"|confidence|level|accuracy|step|learning|rate|tolerance|free|finite|functions?|in|induction on"
    r"|all|every|each|and|that|also|now|further|more|moreover|addition|instead|us|first|next|only|we|have|values?"
    r"|choice|pair|points?|index|indices|some|other|such|case|where|with|interval|by|be|it|is|holds)\b)*",
    re.IGNORECASE,
)
# What a quantity is called, where that puts no bound on it but perhaps one between two of them.
ROLES = _any(
    r"(number|gap|ratio|length|size) of( [\w-]+){1,4}|(time )?horizon|mean|variance|(standard )?deviation|range|gap"
    r"|dimension|radius|diameter|margin|scale|temperature|weights?|ratio|regulari[sz]ation|bandwidth|noise|budget"
    r"|threshold|width|depth|length|time|degree|exponents?|order|offset|precision|batch|rounds?|stepsize|factor|losses"
    r"|(lipschitz|smoothness|(strong[- ])?convexity|contraction|mixing|sub-?gaussian) (constant|parameter|modulus)"
)
# With none of these, a name such as "the discount factor" adds nothing to a range that has two ends.
SINGLING_OUT = _any(
    r"\w{3,}est|least|unique|roots?|solutions?|zeros?|(optim|minim|maxim)\w+|of|for|that|which|as|from|by|to|in|\w+ed"
    r"|constants?|large|small|close|near|even|odd|primes?|distinct|sorted|\w+creasing|distribution|probabilities"
)
RESTRICTING = re.compile(
    r"(between|at (least|most)|less|greater|larger|smaller|near|close|large|small|big|sufficiently|even|odd|prime"
    r"|depend\w+|sum\w*|solv\w+|minimi\w+|maximi\w+|(such|so) that \w|that \w|which|whose|to be (chosen|determined)"
    r"|(that )?(satisf\w+|obey\w*|fulfil\w*|meet\w*) \S|as (in|above|before|defined|given|chosen)|chosen|given (by|in)"
    r"|from (REF|\(|[A-Z]))"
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
