"""The whole sentences and the titles that are understood. The grammar finds its way through more, but only as a guess.

A sentence with formulas is known by its path: the part of each phrase that the grammar took, in order.
"""

import re
from functools import cache

from pacproofs.documents.context import lexicon

_PATHS = {
    "ITEM": "(kind |called )?item (comma )?(described )?",
    "ITEMS": "(ITEM)((close )?(comma )?(and|such) ITEM)*(close )?",
    "RANGE": "(comma )?(all|for|if) ITEMS((comma )?(and )?(all|for) ITEMS)*",
    "INDICES": "(comma )?(all|for) ITEMS",
    "WHERE": "(comma )?where ITEMS",
    "DECLARE": "(comma )?(let|suppose) ITEMS(INDICES)?(WHERE)?",
    "REASON": "(comma )?(reason |since ITEMS)",
    "LEAD": "((comma )?(so |says |reason |setting ITEMS)|RANGE|(comma )?since ITEMS(?=comma |says |so )|comma )*",
    "CLAIMS": "claim ((comma )?(and )?(says )?claim )*",
    "END": "((comma )?(holds|clear) )?(REASON)*(comma )?(close )?",
    # In "equality for x = 1" the condition is that of the reason.
    "ALONE": "LEAD(CLAIMS(WHERE)?|claim ((comma )?holds |(comma )?reason (?=(comma )?all ))?RANGE(WHERE)?)END",
}
_FORMS = (
    "(so )*(RANGE)?(DECLARE)+(comma |and )*",  # Let x > 0, and let n be an integer.
    "(so |anew )*(DECLARE)*ALONE",  # For all x > 0 we have ..., where c = 2.
    "(so )*(DECLARE)*ALONE((comma )?(so|anew|says) ALONE)+",  # ..., and if x < 1 then ...
    "(so )*supposing ITEMS(comma )?(says )+CLAIMS(WHERE)?",  # Assume that for all x, ...
    "(so )*case ITEMS(ALONE)?",
    "(so )*(let|suppose) (comma )?|LEAD(?<=says )|LEAD(?<=comma )|(so )+",  # before a list
    "(so )*(remark |all item )",  # The case n = 1 is trivial.
)
_SENTENCES = (
    "(LINK)?(in (this|the next) TOPIC(, )?)?we (ADVERB)*(TELL)TOPIC",
    "(LINK)?(this|these|the next|the following) (WORD)?(ADVERB)?(TELL)TOPIC",
    "(LINK)?(this|which) (completes|concludes|finishes|ends|proves) the (proof|claim|lemma|theorem) ",
    "(LINK)?the (proof|argument|rest|details) (is|are) (short|easy|simple|standard|elementary|omitted|similar) ",
    "(LINK)?we are done ",
    "(see|cf) TOPIC",
    "TOPIC: ",
)
_WORDS = {
    "LINK": "(now|next|first|finally|here|then|hence|thus|so|also|again) (, )?",
    "ADVERB": "(now|next|first|also|only|then|will|briefly) ",
    "TELL": (
        "(proves?|presents?|gives?|states?|recalls?|collects?|derives?|reviews?|study|studies|bounds?|computes?|checks?"
        "|lists?|records?|contains?|turns? to|(begins?|starts?|ends?|concludes?) with|needs?|analy[sz]es?|omits?) "
    ),
    "TOPIC": "(WORD)+",
}


def _written_out(text: str, parts: dict[str, str]) -> str:
    names = "|".join(sorted(parts, key=len, reverse=True))
    return re.sub(names, lambda found: f"(?:{_written_out(parts[found[0]], parts)})", text)


@cache
def _paths() -> re.Pattern[str]:
    return re.compile(_written_out("|".join(_FORMS), _PATHS))


def is_listed(path: str) -> bool:
    return bool(_paths().fullmatch(path))


def is_plain_title(words: list[str]) -> bool:
    """It names a subject, and so neither restricts what stands under it nor takes it back."""
    return all(
        len(word) == 1
        and word not in "?!<>=≤≥≠"
        or lexicon.SUBJECTS.issuperset(word.split("-"))
        or word in lexicon.SUBJECTS
        for word in words
    )


@cache
def _narration() -> re.Pattern[str]:
    # A verb or a quantifier would make a statement of a topic.
    word = r"(?!(?:is|are|be|that|all|every|each|only|as|where|which|when|if|with|under|not|no) )[^\sA-Z]+ "
    return re.compile(_written_out("|".join(_SENTENCES), _WORDS).replace("WORD", word))


def topic_told(text: str) -> list[str] | None:
    """For a sentence that only tells what comes next, the words that are no part of its form."""
    if len(text) > 300 or not _narration().fullmatch(text):
        return None
    frame = re.findall(r"[a-z]+", " ".join((*_SENTENCES, *_WORDS.values())))
    verbs = re.compile(_WORDS["TELL"])
    return [word for word in verbs.sub("", text).split() if word not in frame]
