"""The formulas of a sentence, each with the mood that the words around it give: supposed, quantified or claimed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproofs.documents import cues
from pacproofs.documents.outline import Formula
from pacproofs.notation.tex.cursor import letter_of
from pacproofs.notation.tex.displays import Piece, has_relation, is_condition
from pacproofs.notation.tex.groups import WORDS, Group, Item, bare, source_of, split
from pacproofs.notation.tex.tokens import Token

_IN_WORDS = {"greater": ">", "larger": ">", "less": "<", "smaller": "<", "least": r"\ge", "most": r"\le"}


class Clause(NamedTuple):
    items: list[Item]
    line: int
    before: str  # the words since the last formula
    after: str
    display: Formula | None = None
    mood: str = "claim"  # a key of `cues.MOODS`; or "example", for a value that is only pointed out
    is_local: bool = False  # it only qualifies another inline formula, or is one of two alternatives


def letters_of(items: Sequence[Item]) -> Iterator[str]:
    """The variables and stems in a formula that could not be read. Subscripts do not count."""
    for at, item in enumerate(items):
        if at and items[at - 1].text in ("_", r"\mathbb"):
            continue
        if isinstance(item, Group):
            yield from letters_of(item.items) if item.text != WORDS else ()
        elif letter := letter_of(item):
            yield from (letter, letter + "_")


def is_range(items: Sequence[Item]) -> bool:
    first = items[0] if len(items) == 1 else None
    is_interval = isinstance(first, Group) and first.text in ("(", "[", r"\{") and len(split(first.items, ",")) > 1
    return is_interval or source_of(items).startswith(r"\mathbb")


def _is_bound(clause: Clause) -> bool:
    return any(map(is_condition, split(clause.items, ",")))


def _is_bare(clause: Clause) -> bool:
    return not clause.display and not has_relation(clause.items)


def _is_equation(clause: Clause) -> bool:
    return [item.text for item in clause.items if has_relation([item])] in (["="], [":="])


def _spelt_out(names: Clause, following: Sequence[Clause]) -> tuple[list[Item], str, int] | None:
    """For "x in [0, 1]" or "x at least 2": the relation, the words that describe x, and the formulas used up."""
    ends = [clause.items for clause in following if _is_bare(clause)] if following and _is_bare(following[0]) else []
    if not ends or not (found := cues.RELATION_IN_WORDS.fullmatch(names.after)):
        return None
    words = f"be {found['kind'] or ''}"
    if found["sign"]:
        return [*names.items, Token(_IN_WORDS[found["sign"]]), *ends[0]], words, 1
    if not found["between"]:
        return ([*names.items, Token(r"\in"), *ends[0]], words, 1) if is_range(ends[0]) else None
    if len(ends) == 2 and following[1].before == "and":
        return [*ends[0], Token("<"), *names.items, Token("<"), *ends[1]], words, 2
    return None


def _as_entry(items: list[Item]) -> list[Item]:
    """(a_t)_{t > 0} introduces a sequence, and what is said of it is said of each a_t."""
    first, scripts = items[0] if items else None, items[1:]
    if not isinstance(first, Group) or first.text not in ("(", r"\{") or len(first.items) != 3:
        return items
    is_entry = letter_of(first.items[0]) and first.items[1].text == "_" and any(map(letter_of, bare(first.items[2:])))
    return first.items if is_entry and len(scripts) < 5 and all(i.text in ("_", "^") for i in scripts[::2]) else items


def _joined(clauses: Sequence[Clause]) -> list[Clause]:
    """A relation that is partly in words becomes one formula. So does a list of names before it."""
    found, at = list[Clause](), 0
    while at < len(clauses):
        clause, following = clauses[at], clauses[at + 1 : at + 3]
        at += 1
        if _is_bare(clause) and _spelt_out(clause, following):
            while found and _is_bare(found[-1]) and re.fullmatch(r",|,? ?and", clause.before):
                names = found.pop()
                clause = names._replace(items=[*names.items, Token(","), *clause.items], after=clause.after)
            items, words, used = _spelt_out(clause, following) or ([], "", 0)
            clause, at = clause._replace(items=items, after=f"{words}, {following[used - 1].after}"), at + used
        found.append(clause)
    return found


def _of_display(clause: Clause, mood: str, words: str, is_said: bool) -> str:
    """`words` stand after the cue, which `is_said` since the last formula or else is that formula's."""
    if "," in re.sub(r", (and|with|such)", "", words):
        return "claim"
    supposes = mood in ("let", "suppose", "if", "setting") or (mood == "where" and is_said)
    if supposes and (cues.ASSUMING.search(clause.before) or (mood == "where" and _is_bound(clause))):
        return "setting" if mood == "setting" and "that" not in clause.before else "suppose"
    return mood if mood in ("let", "where") else "claim"


def lead(clause: Clause) -> str:
    """The words between a cue and its formula, as in "for infinitely many n" or "suppose that it makes M mistakes"."""
    found = cues.LEADING.search(clause.before[-120:])
    return found[1] if found and clause.mood in ("all", "for", "setting", "suppose", "if") else ""


def _mood(clause: Clause, last: Clause | None, default: str, ends_sentence: bool) -> str:
    found = [(m.end(), -m.start(), mood) for mood, cue in cues.MOODS.items() for m in cue.finditer(clause.before)]
    end, _, mood = max(found, default=(0, 0, default if last is None else last.mood))
    words = clause.before[end:]
    if last is not None and not last.display and last.mood in cues.GIVEN:
        # "Choose n so that" supposes something, and so does what "that is" adds to a supposition.
        is_chosen = last.mood in ("let", "setting") and not _is_equation(last) and cues.SO_THAT.fullmatch(clause.before)
        if is_chosen or (
            last.mood not in ("all", "for") and cues.RESTATING.fullmatch(clause.before) and len(found) < 2
        ):
            return "suppose" if clause.display else "where"
    if clause.items[:1] and clause.items[0].text in (r"\forall", r"\exists"):
        return "all" if clause.items[0].text == r"\forall" else "some"
    if last is not None and last.mood == "some" and mood == "where":
        return "claim"
    if clause.display and last is None and re.search(r"\w with$", clause.before):
        return "claim"  # "With" adds a condition only to something that has been named.
    if clause.display:
        return _of_display(clause, mood, words, bool(found) or (last is not None and not last.display))
    if last is not None and last.display and not found:
        return "for" if cues.LISTING.fullmatch(words) and "=" not in words and _is_bound(clause) else "claim"
    if not has_relation(clause.items):
        return mood
    if not found and mood == "claim" and _is_bound(clause) and cues.BEING.match(clause.after):
        return "let"
    if last is not None and _is_bare(last) and words.endswith("(") and _is_bound(clause):
        return "where"
    if not found and mood in ("all", "for") and not cues.LISTING.fullmatch(words):
        return "claim"
    if mood in ("claim", "some") or "," not in words:
        return mood
    # In "For x > 0, log x < x" the comma ends the conditions.
    is_listed = (
        mood in ("let", "where") or "and" in words or (_is_bound(clause) and (mood == "suppose" or not ends_sentence))
    )
    return mood if is_listed and cues.LISTING.fullmatch(words.rpartition(",")[2]) else "claim"


def _is_example(clause: Clause, since_display: str, follows_display: bool, leads_to_display: bool) -> bool:
    """In "with equality if x = 1" or "since the maximum is at x = 1" nothing is supposed."""
    if clause.display or not has_relation(clause.items):
        return False
    if cues.DENYING.search(re.split(r"[,;]", since_display)[-1]):
        return True
    if cues.EXCEPTIONAL.search(since_display):
        return not leads_to_display or not cues.IN_PARTICULAR.search(since_display)
    return (
        _is_equation(clause) and follows_display and not leads_to_display and bool(cues.EXTREME.search(since_display))
    )


def with_moods(clauses: Sequence[Clause], default: str = "claim", follows_display: bool = False) -> list[Clause]:
    joined, found = _joined([c._replace(items=_as_entry(c.items)) for c in clauses]), list[Clause]()
    last_display = max((place for place, clause in enumerate(joined) if clause.display), default=-1)
    is_cited, since_display = False, ""
    for place, clause in enumerate(joined):
        last = found[-1] if found else None
        ends_sentence = place == len(joined) - 1 and last_display < 0 and default == "claim"
        mood = _mood(clause, last, default, ends_sentence)
        turns = cues.MOVING_ON.search(clause.before) or ";" in clause.before
        since_display = f"{'' if turns else since_display[-200:]} {clause.before}"
        if _is_example(clause, since_display, follows_display, place < last_display):
            mood = "example"
        # In "since log x < x for x > 0" the condition belongs to the inequality that is cited.
        resumes = last is not None and last.mood == "since" and clause.before.startswith(",")
        is_cited = is_cited and mood in ("all", "for", "if", "where") and not resumes and not turns
        is_either = any(re.fullmatch(r",? ?or( if| when)?", words) for words in (clause.before, clause.after))
        found.append(clause._replace(mood=mood, is_local=is_cited or is_either))
        is_cited |= mood in ("claim", "since") and has_relation(clause.items) and not _is_bound(clause)
        if clause.display:
            is_cited, follows_display, since_display = False, True, ""
    return found


def beside_a_line(pieces: Sequence[Piece], line: int) -> tuple[list[Clause], str]:
    """The clauses of a remark, and all its words."""
    words, formulas = [""], list[list[Item]]()
    for piece in pieces:
        if isinstance(piece, str):
            words[-1] = " ".join(f"{words[-1]} {piece}".split())
        elif piece:
            formulas.append(piece)
            words.append("")
    clauses = [Clause(items, line, words[place], words[place + 1]) for place, items in enumerate(formulas)]
    return with_moods(clauses, "for", follows_display=True), " ".join(words)


def trails(clauses: Sequence[Clause], display: int, place: int) -> bool:
    """Whether a clause is part of what belongs to the display before it, as "where x > 0" does."""
    first, clause = clauses[display + 1], clauses[place]
    begins = cues.TRAILING.match(first.before) or cues.LOOKING_BACK.match(first.before) or not first.before.strip(", ")
    if not begins or cues.MOVING_ON.search(clause.before):
        return False
    if clause.display:
        return clause.mood in cues.GIVEN and clauses[display].mood == "claim"
    # In "for x > 0, A, for x < 0, B" the second condition looks ahead.
    ahead = next((c for c in clauses[place : place + 4] if c.display or cues.MOVING_ON.search(c.before)), None)
    leads = display > 0 and clauses[display - 1].mood in cues.PASSING and first.mood in cues.PASSING
    return not (leads and ahead is not None and ahead.display and not cues.MOVING_ON.search(ahead.before))
