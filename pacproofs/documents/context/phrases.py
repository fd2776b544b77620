"""The phrases of the sentences that declare, assume, define and connect. Any other sentence is unread.

A sentence is a row of lower-case words. Each formula stands in it as a capital: D for a display, B for a bound or a
simple equation, R for another relation, N for names, S for a set, X for a size such as m × n and T for any other
term. # is a reference, and 9 a numeral.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from pacproofs.documents.context import descriptions, lexicon

# The states: a clause may begin; a condition is to come, or has come; a claim is to come, or has come.
START, OPEN, NAMED, READY, CLAIMED = "s", "o", "n", "r", "c"


def _any(words: Iterable[str]) -> str:
    return f"(?:(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))}) )"


KNOWN = descriptions.WORDS | lexicon.QUANTITIES | {"natural", "whole"}
# In a phrase, each of these stands for its pattern, (...) captures nothing, and <name>(...) captures.
_PARTS = {
    "DET": "((the|an?|any|this|these|its|their|our) )",
    "WORD": f"((?!{_any(lexicon.FUNCTION_WORDS | lexicon.CALCULATING | lexicon.VERBS)})[a-zà-ÿ][a-zà-ÿ-]* )",
    "PHRASE": descriptions.PHRASE,
    "WITH": descriptions.WITH,
    "THING": f"(DET?{_any(KNOWN | lexicon.EXPRESSIONS)}+)",
    "MEASURE": f"((the|its|their) WORD+?{_any(lexicon.QUANTITIES - lexicon.OPERATIONS)}|THING)",
    "SUBJECT": "(MEASURE((of|for) (THING|[NT] )|with respect to N |of no WORD)*|it |this |that )",
    "NAME": "(DET?WORD+((of|per) (DET?WORD+|[NT] )|(after|at|in) (round|time|step) N )*)",
    "CITED": f"(DET?([NT] (?=smoothness|strong|lipschitz))?{_any(lexicon.REASONS)}+)",
    "REASON": (
        "(((CITED((for|of) CITED)?((of|on|to) (the (convex |concave )?function )?[NT] )?(# )?|# )"
        "((, )?and (?=#|CITED))?)+)"
    ),
    "DOING": (
        "((dividing|multiplying) (both sides )?by [NT] |"
        f"(summing|averaging) (up )?over (all )?[NBR] |{_any(lexicon.CALCULATING)}(out |in |up |term by term "
        "|by parts )?(REASON|THING)?|using REASON|taking (square roots|logarithms|logs|(the )?(expectation|trace|norm"
        "|square root)s?)( (on|of) both sides)? )"
    ),
    "ADVERB": "((now|also|then|thus|therefore|further|first|next|simply|easily|immediately|finally|clearly|only) )",
    "GET": (
        "(have|get|obtain|find|see|conclude|deduce|compute|calculate|bound|arrive at|claim|show|prove|note|observe"
        "|check|verify|start with|begin with)"
    ),
    "GIVES": "(gives?|yields?|shows?|implies|leads to|tells us|states|says) (us )?(that )?",
    "IS": (
        "(becomes|reads|equals|simplifies to|simplifies|turns into|is at most|is at least|is (given|bounded) by"
        "|is equal to|can be (written|rewritten|expressed) as|decomposes as|is) "
    ),
    "SO": "(([BR] (, )?)?(so|then|hence|thus|therefore) )",
    "AND": "(, )?(and )?",
    "WE": "((we|let us) ADVERB?)?",
    "ASSUME": "((we )?(assume|suppose|fix|let) (that )?)?",
    "PLACE": "the (last|first|second|third|next|inductive|induction) (step|inequality|equality|line|part) ",
    "RELATION": (
        "(((to )?(be|is|are) <kind>(DET?PHRASE|THING)?)?((lies?|lying|(that )?takes? values|(taking|with) values) )?"
        "<strictly>(strictly )?"
        "(<sign>(in|belongs? to|at least|at most|(greater|larger|less|smaller) than( or equal to)?) "
        "(the interval )?<end>([SNT]) <rest>(WITH)?|between <low>([NT]) and <high>([NT]) ))"
    ),
    "DESCRIPTION": (
        "((to )?(be|is|are|denotes?) <after>(DET?PHRASE(?!WORD|of |per |by )|(?!given by )(T )?NAME)"
        "|(for|as) <meaning>(the NAME)|(?!DET?WORD*(is "
        f"|{_any(lexicon.VERBS)}))"
        "<apposed>(an? PHRASE(?!WORD|of |per )|(the|an?) NAME|PHRASE(?=, |and |$)|THING(per WORD)?))"
    ),
}


@cache
def pattern_of(text: str, is_strict: bool = False) -> re.Pattern[str]:
    parts = _PARTS | {"WORD": _any(KNOWN | lexicon.SUBJECTS | lexicon.EXPRESSIONS | {"no"})} if is_strict else _PARTS
    while (found := re.search("|".join(sorted(parts, key=len, reverse=True)), text)) is not None:
        text = text[: found.start()] + parts[found[0]] + text[found.end() :]
    return re.compile(re.sub(r"<(\w+)>\(\?:", r"(?P<\1>", re.sub(r"(?<!\\)\((?!\?)", "(?:", text)))


class Rule(NamedTuple):
    part: str  # what the forms call it; with none, no sentence that has it is firm
    states: str  # in which the phrase may stand
    phrase: str
    state: str  # after it; empty for no change
    mood: str = ""  # of the formulas that follow; empty for no change, and "like" for that of the last one
    effect: str = ""


_LEADING, _FREE = START + READY + NAMED, START + READY + NAMED + CLAIMED
_TO_SHOW = "(show|prove|check|verify|bound) "
RULES = (
    # Connectives
    Rule("so", START, "(now|next|finally|similarly|likewise|again|clearly|obviously|indeed|here) (, )?", START),
    Rule(
        "so",
        START,
        "(in other words|as a (consequence|result)|on the (one|other) hand|putting (everything|it all|this) together"
        "|almost surely) (, )?",
        START,
    ),
    Rule("so", START, "first (, )?", START, effect="first"),
    Rule("so", START, "in particular (, )?|to (find|bound|compute|see|prove|show|simplify) SUBJECT(, )?", START),
    Rule("so", START, "we do not (try to )?optimi[sz]e (the )?constants (, )?(and )?", START),
    Rule("so", START, f"(the )?{_any(lexicon.ALGORITHMS)}(algorithm )?(?=with |has )", START),
    Rule("says", START + NAMED, "has THING(at most|at least) (?=D )", READY, "claim"),
    Rule("", START, "conversely (, )?", START),
    Rule("so", _FREE, "([,;] )?(and |but )?(moreover|also|further(more)?|in addition) (, )?", START, "claim", "adding"),
    Rule(
        "so", _FREE, "([,;] )?(and )?(then|hence|thus|therefore|so that|so|consequently|whence) (, )?", START, "claim"
    ),
    Rule("anew", CLAIMED + NAMED, "([,;] )?(while|whereas|but) |; (and )?|, and (?=(for|if|when|we) )", START, "claim"),
    Rule("anew", CLAIMED, "(, )?and (?=(for|if|when|we) |SUBJECT(IS|satisfies ))", START, "claim"),
    Rule("so", CLAIMED, "(, )?and (?=if (in addition|also|moreover|further) )", START, "claim", "adding"),
    Rule("so", CLAIMED, "(, )?(and this|which|and) GIVES|(, )?which follows from (?=D )", START, "claim"),
    Rule("anew", START + CLAIMED, "(for|in) PLACE(, )?(?=we |D )", START, "claim"),
    Rule("and", CLAIMED, "(, )?and (?!(for|if|when) )(obeys |satisfies )?|, (?=[BRD] )|(?=D )", READY, "", "listing"),
    Rule("and", CLAIMED, "(, )?(that is|ie|namely|or equivalently) (, )?", READY),
    # The ways to say that something is so
    Rule("says", _LEADING, "([,:] )?(we|one) ADVERB?(can |will |may )?ADVERB?GETs? (that )?", READY, "claim"),
    Rule("says", _LEADING, "(, )?(one has |we (have|get|obtain) the following THING?: )", READY, "claim"),
    Rule("says", NAMED, "(, )?we would instead get ", READY, "claim"),
    Rule(
        "says", _LEADING, f"(, )?it (follows|holds|is (easy|not hard) to (see |{_TO_SHOW}))( ?that )? ?", READY, "claim"
    ),
    Rule("reason", _LEADING, "(, )?(REASON|DOING(and DOING)?)GIVES", READY, "claim"),
    Rule("says", _LEADING, "(, )?GIVES", READY, "claim"),
    Rule("says", _LEADING, "(, )?SUBJECT(IS|is THING)(?=[D:])", READY, "property"),
    Rule("says", _LEADING, "(, )?(the following WORD*(holds?|(is|are) (valid|true)) |THING+: )", READY, "claim"),
    Rule("says", _LEADING, "(, )?the (inequality|identity|bound) (?=D )", READY, "claim"),
    Rule(
        "reason",
        _LEADING,
        "(, )?((by|using|from) REASON((, )?applied (twice|repeatedly) |and DOING)?"
        "|(after |by )?DOING(and DOING)?)(, )?",
        READY,
        "claim",
    ),
    Rule("reason", _LEADING, "(, )?with this choice (, )?", READY, "claim"),
    Rule("says", START, f"(it |(the )?WORD+)is {_any(lexicon.PROPERTIES)}: (?=D )", READY, "claim"),
    Rule("says", _LEADING, "(, )?(SUBJECT(N )?|N )(satisfies|satisfy|obeys?) (, )?(?=[D:]|for )", READY, "property"),
    Rule("says", NAMED, "is (minimi|maximi)[sz]ed (by|at) (?=[BD] )|attains its m..imum at (?=B )", READY, "claim"),
    Rule("says", START, "SUBJECT(is (minimi|maximi)[sz]ed|attains its m..imum) (by|at) (?=[BD] )", READY, "claim"),
    Rule(
        "says",
        _LEADING,
        "(, )?(ADVERB?(note|observe|recall|notice) (that |(?=[BRD] ))|we can write )",
        READY,
        "since",
        "recalling",
    ),
    Rule("says", START + READY, f"we (need|want|must)( to)? ({_TO_SHOW})?(that )?", READY, "goal"),
    Rule("says", START + READY, f"it (remains|suffices|is enough) to {_TO_SHOW}(that )?", READY, "goal"),
    Rule("says", NAMED + READY, "that (?=D )", READY),
    Rule("says", NAMED, "[,:] (?=[BRD] |$)|(?=D )|satisfies (?=D )", READY, "claim"),
    Rule("comma", START + READY, "[,:] ", ""),
    Rule("claim", START + READY, "<formula>([BRD]) ", CLAIMED),
    Rule("reason", CLAIMED, r"(, )?(\( )?((by|using|from) )?(REASON|DOING)(\) )?", ""),
    Rule(
        "holds",
        CLAIMED,
        "(, )?(which )?(holds?|is (true|valid)) ",
        "",
        effect="closing",
    ),
    Rule(
        "clear",
        CLAIMED,
        "(, )?(as (required|claimed|desired)"
        "|which (is (clear|obvious|all)|(completes|concludes|proves) the (proof|claim|lemma))) ",
        "",
        effect="ending",
    ),
    # What opens a declaration, an assumption or a definition
    Rule(
        "let",
        START,
        "(throughout( this (section|appendix))?|in this section|in what follows) (, )?ASSUME",
        OPEN,
        "let",
        "section",
    ),
    Rule("let", START, "throughout ((the|this) (paper|notes)|the appendix) (, )?ASSUME", OPEN, "let", "document"),
    Rule("let", _FREE, "ANDWE(let|fix|consider|take|introduce) ", OPEN, "let"),
    Rule("let", _FREE, "ANDWE(define|put|set|write|denote by|denote) ", OPEN, "let", "writing"),
    Rule("let", _FREE, "ANDWE(choose|pick) ", OPEN, "let", "picking"),
    Rule("let", _FREE, "we are given ", OPEN, "let"),
    Rule("let", _FREE, "AND(writing|defining|denoting by|denoting) ", OPEN, "let", "writing"),
    Rule(
        "let",
        START,
        "we (minimi|maximi)[sz]e |recall (?=the )|(?=the (function|objective) [BRT] )",
        OPEN,
        "let",
        "naming",
    ),
    Rule("suppose", _FREE, "ANDWE(suppose|assume) (now )?(that )?(: )?", OPEN, "suppose"),
    Rule(
        "suppose",
        _FREE,
        "AND(we )?(suppose|assume) (further|also|in addition|moreover) (that )?",
        OPEN,
        "suppose",
        "adding",
    ),
    Rule("suppose", _FREE, "ANDwe (also|further) (suppose|assume) (that )?", OPEN, "suppose", "adding"),
    Rule("suppose", START, "(without loss of generality|wlog) (, )?(we (may|can) )?ASSUME", OPEN, "suppose"),
    Rule("supposing", START, "WE(suppose|assume) (that )?(, )?for (all|any|every|each) ", OPEN, "all", "supposing"),
    Rule("case", START, "case (9 |# |[a-z] )?([:,] )?", OPEN, "case"),
    Rule("all", _FREE, "(, )?for (all|any|every|each|arbitrary) (choice of )?|(, )?(every|any) ", OPEN, "all"),
    Rule("all", START, "we (prove|show|use) (by )?induction on ", OPEN, "all", "counting"),
    Rule("for", _FREE, "(, )?for ", OPEN, "for"),
    Rule("for", _FREE, "(, )?given ", OPEN, "for", "given"),
    Rule("for", START, "after (?=[NB] THING)", OPEN, "for"),
    Rule("for", NAMED, "over (?=B )|, defined for ", OPEN, "for"),
    Rule("if", _FREE, "(, )?(if|when|whenever|assuming|provided|(as|so) long as) (that )?", OPEN, "if"),
    Rule("if", _FREE, "(, )?if (in addition|also|moreover|further) (, )?", OPEN, "if", "adding"),
    Rule(
        "setting",
        START + READY,
        "(by )?(setting|taking|choosing|picking|putting|letting|substituting) ",
        OPEN,
        "setting",
    ),
    Rule(
        "setting",
        START + READY,
        "(with (the|this) ((sub)?optimal )?choice( of)?|with|if we (take|pick|choose|set)) ",
        OPEN,
        "setting",
    ),
    Rule(
        "such",
        NAMED,
        "(, )?((to )?(be|is|are) |and (?=sat))?(with|such that|satisfy|satisfying|satisfies) ",
        OPEN,
        "like",
        "such",
    ),
    Rule("such", NAMED, r"(, )?(where |((be|is|are) )?(given|defined) (by|as) )|\( (?=[BR] )", OPEN, "like"),
    # After a word "i.e." says what the word means. After a formula it draws a conclusion.
    Rule("such", NAMED, "(?<=[a-z] )(, )?(ie|that is) (, )?(?=[BR] )", OPEN, "like", "such"),
    Rule("", NAMED, "(?<![a-z] )(, )?(ie|that is) (, )?(?=[BR] )", OPEN, "since"),
    Rule("says", NAMED, "so that (?=[BRD] )", READY, "goal", "choosing"),
    Rule("where", CLAIMED, r"(, )?(where|with|here) |\( (?=[BR] )", OPEN, "where"),
    Rule("since", _FREE, r"AND(, )?(\( )?(since|because|as|using|recalling|noting) (that )?(?=[BRN] )", OPEN, "since"),
    Rule(
        "since",
        CLAIMED,
        "(, )?(where |here )?(PLACE|this |# )(uses|holds because|follows from) (that )?REASON?",
        OPEN,
        "since",
    ),
    Rule("since", CLAIMED, "(, )?(where |here )?we (have )?used (that )?REASON?", OPEN, "since"),
    # What is declared, and what it is called
    Rule(
        "item",
        OPEN,
        "(<anew>(all|every|any|each) |by )?<before>(DET?(PHRASE(?=[NBR] (?!smooth|strongly|lipschitz|sub-?gaussian))"
        "|WORD*))<formula>([NBRDT]) (RELATION|DESCRIPTION)?",
        NAMED,
    ),
    Rule("kind", OPEN, "(an?|two|three) WORD+((of|with) (?=THING[NB] )|bounded by (?=[NB] ))", OPEN, effect="picking"),
    Rule("called", OPEN, "the WORD+(by|as) (: )?(?=[BRD] )", OPEN, effect="picking"),
    Rule("kind", OPEN, "(the )?WORD+has (?=THING[NBR] )|THING(satisfy|satisfies) (?=[BRD] )", OPEN),
    Rule(
        "described",
        NAMED,
        r"(, )?(be|is|are) <after>(DET?PHRASE(?!WORD|of |by )|NAME)"
        r"|\( (so N is )?<aside>(THING)\) |<meaning>(WITH)",
        NAMED,
        effect="describing",
    ),
    Rule("and", NAMED, "(, )?and (that )?|, that (?=[BR] )|in (?=N THING)", OPEN, effect="listing"),
    # A bare comma lists conditions only if something follows the next. In "for x > 0, x^2 > 0" it ends them.
    Rule(
        "and",
        NAMED,
        r", (that )?(?=(by |DET)?WORD*(N |[BR] (be|is|are|with|the|then|we|where|D|and(?! SO)|for|:|\)) ))",
        OPEN,
        effect="listing",
    ),
    Rule("and", NAMED, ", (?=DET?WORD*[BR] , ([BRDN]|and(?! SO)|then|we|the|an?) )", OPEN, effect="listing"),
    Rule("and", NAMED, ", (?=[BR] )", OPEN, effect="standing"),
    Rule("described", NAMED, "(almost surely|with probability one) ", ""),
    Rule("holds", CLAIMED, "almost surely ", ""),
    Rule(
        "item",
        OPEN,
        "T (be|denote) (an?|any) (arbitrary )?norm (on S )?((, )?with (its )?dual (norm )?T )?",
        NAMED,
        effect="norm",
    ),
    Rule(
        "item",
        OPEN,
        "T (be|denotes?) the (standard |usual )?(euclidean |standard |usual )(norm|inner product) (on S )?",
        NAMED,
        effect="usual",
    ),
    Rule("item", OPEN, "[NT] usual notation for N ", NAMED, effect="usual"),
    Rule("close", NAMED + CLAIMED, r"\) |, $|(throughout|holds?) (?=$|[,;]|and )", ""),
    # Cases, and what ends them
    Rule("so", START, "(otherwise|if not|in the (other|remaining) case) (, )?", START, effect="otherwise"),
    Rule("so", START, "(in general|in (both|all) cases|in (either|any) case|always) (, )?", START, effect="generally"),
    Rule("remark", START, "the (base )?case [BN] is (trivial|clear|immediate|obvious) $", START, effect="settled"),
    Rule("remark", START, "for B both sides (are|equal) (equal |[T9] )?$", START, effect="settled"),
    Rule(
        "remark",
        START,
        "(assume|suppose) (that )?(it|this|the (claim|statement|formula)) holds for N $",
        START,
        effect="settled",
    ),
    Rule(
        "remark",
        START,
        "(all )?(logarithms|logs) are (taken )?(to |in )?(the )?(base <base>([T9N]|two|ten|e)|<named_base>(natural"
        "|binary)) (throughout )?$",
        START,
    ),
)
