"""Wordings that are put into those of the grammar, where the formulas beside them have the right form."""

import re
from collections.abc import Sequence

from pacproofs.documents.context import lexicon
from pacproofs.documents.context.written import Written
from pacproofs.notation.tex.groups import source_of

_METHOD = "|".join(
    (*sorted(lexicon.ALGORITHMS), "(stochastic |online |projected )?(sub)?gradient( descent)?", "GD|OGD")
)
_UPDATE = re.compile(
    rf"(?i)(the ({_METHOD})( algorithm)? (update( rule)?|iteration|iterates) (is|are)( (given|defined) by)?"
    rf"|(the )?({_METHOD})( algorithm)? (updates|sets|iterates|performs the update)):?"
)
_NEXT_TERM = re.compile(r"[^=]*[_^]\{\(?[a-z]\+1\)?\} ?=")
_MEMBERS = re.compile(r"(?:be|is) a (?:sequence|family) of (?=[a-z])")
_CONDITIONING = re.compile(r"(?i)(by |after )?conditioning on")


def paraphrased(words: Sequence[str], formulas: Sequence[Written]) -> list[str]:
    """There are `words` before, between and after the formulas."""
    found, sources = list(words), [source_of(formula.items) for formula in formulas]
    if not formulas:
        return found
    if formulas[0].defines_a_function and lexicon.NAMING.fullmatch(words[0]):
        found[0] = "Write"
    if _UPDATE.fullmatch(words[0]) and _NEXT_TERM.match(sources[0]):
        found[0] = "Let"
    if _CONDITIONING.fullmatch(words[0]) and any(re.search(r"\\mid|\|", source) for source in sources[1:]):
        found[0] = "By averaging over"  # The formula itself shows what is conditional.
    for at, formula in enumerate(formulas, 1):
        if formula.kind == "N" and "_" in sources[at - 1] and re.match(r"\\?[({]|.*\\dots", sources[at - 1]):
            found[at] = _MEMBERS.sub("be ", found[at], 1) if _MEMBERS.match(found[at]) else found[at]
    return found
