"""Wordings that are put into those of the grammar, where the formulas beside them have the right form."""

import re
from collections.abc import Sequence

from pacproofs.documents.context import lexicon
from pacproofs.documents.context.written import Written
from pacproofs.notation.tex.cursor import letters_in
from pacproofs.notation.tex.groups import source_of
from pacproofs.notation.tex.tokens import Token

_METHOD = "|".join(
    (*sorted(lexicon.ALGORITHMS), "(stochastic |online |projected )?(sub)?gradient( descent)?", "GD|OGD")
)
_UPDATE = re.compile(
    rf"(?i)(the ({_METHOD})( algorithm)? (update( rule)?|iteration|iterates) (is|are)( (given|defined) by)?"
    rf"|(the )?({_METHOD})( algorithm)? (updates|sets|iterates|performs the update)):?"
)
_NEXT_TERM = re.compile(r"[^=]*[_^]\{\(?[a-z]\+1\)?\} ?=")
_MEMBERS = re.compile(r"(?:be|is) a (?:finite )?(?:sequence|family|collection) of (?=[a-z])")
_LIPSCHITZ = re.compile(r"(is |-)Lipschitz( continuous)?")
_VECTORS = re.compile(r".*\\in ?\\mathbb\{R\}\^\{?\w\}?")
# What is read in this way anyhow, with # for the set.
_USUAL = {
    r"\\math(bf|bb|bbm)\{[1I]\}(_\{?#\}?|\(#\)|\[#\])": (
        r"(be|denotes?|for) the indicator( function| random variable)? of( (the|an) event)?"
    ),
    r"#\^\{?c\}?": r"(be|denotes?|for) the complement of( (the|an) event)?",
}
_CONDITIONING = re.compile(r"(?i)(by |after )?conditioning on")


def _is_beside_a_range(words: Sequence[str], formulas: Sequence[Written], at: int) -> bool:
    """In "let ... for all t, where c > 0" the c belongs to what is supposed, and not to the range of t."""
    if words[at] not in (", where", ", with") or not re.fullmatch(r",? ?for (all|every|each|any)", words[at - 1]):
        return False
    is_supposed = re.match("Let|Suppose|Assume", words[0]) and not re.search(r"\bthen\b|we ", " ".join(words))
    indices, later = letters_in(formulas[at - 1].items), formulas[at:]
    return bool(is_supposed) and all(each.kind == "B" and indices.isdisjoint(letters_in(each.items)) for each in later)


def _are_ends(formulas: Sequence[Written]) -> bool:
    """As the two equations in "from t = 1 to t = T" are."""
    return len({*(source_of(each.items[:2]) for each in formulas)}) == len(formulas) - 1 and all(
        source_of(each.items[1:2]) == "=" and not each.is_display for each in formulas
    )


def _with_sign(equation: Written, sign: str) -> Written:
    return Written([equation.items[0], Token(sign), *equation.items[2:]], equation.line)


def paraphrased(words: Sequence[str], written: Sequence[Written]) -> tuple[list[str], list[Written]]:
    """There are `words` before, between and after the formulas."""
    found, formulas, sources = list(words), list(written), [source_of(formula.items) for formula in written]
    if not formulas:
        return found, formulas
    if formulas[0].defines_a_function and lexicon.NAMING.fullmatch(words[0]):
        found[0] = "Write"
    if _UPDATE.fullmatch(words[0]) and _NEXT_TERM.match(sources[0]):
        found[0] = "Let"
    if _CONDITIONING.fullmatch(words[0]) and any(re.search(r"\\mid|\|", source) for source in sources[1:]):
        found[0] = "By averaging over"  # The formula itself shows what is conditional.
    for at, formula in enumerate(formulas, 1):
        if formula.kind == "N" and "_" in sources[at - 1] and re.match(r"\\?[({]|.*\\dots", sources[at - 1]):
            found[at] = _MEMBERS.sub("be ", found[at], 1) if _MEMBERS.match(found[at]) else found[at]
        if re.search(r"\bfrom$", words[at - 1]) and words[at] == "to" and _are_ends(formulas[at - 1 : at + 1]):
            formulas[at - 1 : at + 1] = map(_with_sign, formulas[at - 1 : at + 1], (r"\ge", r"\le"))
        for notation, phrase in _USUAL.items():
            if at < len(formulas) and re.fullmatch(phrase, words[at]):
                is_usual = re.fullmatch(notation.replace("#", re.escape(sources[at])), sources[at - 1])
                found[at] = "usual notation for" if is_usual else found[at]
        if _is_beside_a_range(words, formulas, at):
            found[at] = ", and let"
        if _VECTORS.fullmatch(sources[at - 1]):
            found[at] = re.sub(r"^((?:be|are) ortho(?:gonal|normal))(?=$|[,.]| and )", r"\1 vectors", found[at])
        if re.fullmatch(r"\\nabla ?[a-zA-Z]", sources[at - 1]) and words[at].startswith("is"):
            said = at + (words[at] == "is" and at < len(formulas))
            if _LIPSCHITZ.match(found[said]):  # A function is smooth if its gradient is Lipschitz.
                found[said] = _LIPSCHITZ.sub(r"\1smooth", found[said], 1)
                formulas[at - 1] = Written(formula.items[1:], formula.line)
    return found, formulas
