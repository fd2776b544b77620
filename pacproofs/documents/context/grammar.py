"""A sentence, cut into `phrases` by a finite-state machine. What it makes of one is firm only in one of the `forms`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import pairwise

from pacproofs.documents.context import descriptions, forms, lexicon
from pacproofs.documents.context.phrases import CLAIMED, KNOWN, NAMED, OPEN, READY, RULES, START, Rule, pattern_of
from pacproofs.documents.context.wordings import reworded

# The moods of a formula. The first three last to the end of their block, and the next five for their sentence.
STANDING = ("let", "suppose", "case")
PASSING = ("all", "for", "if", "setting", "where")
GIVEN = (*STANDING, *PASSING)
CLAIMS = ("claim", "since", "property", "goal")
ENDINGS = "otherwise", "generally"  # the effects that end a case
LONGEST = 400  # words, beyond which a sentence is cut for its displays alone
MOST_PHRASES = 60
_PREFERRED = (
    "standing",
    "listing",
    "choosing",
    "adding",
    "describing",
)  # the effects that win between phrases of one length
_SPELLINGS = {
    r"\bnon[- ](?=negative|positive|zero|random|singular|empty|..creasing)": "non",
    r"\bi\.\s?i\.\s?d\b\.?": "iid",
    r"\bi\.\s?e\b\.?": "ie",
    r"\bw\.l\.o\.g\b\.?": "wlog",
    r"\ba\.\s?s\b\.": "almost surely",
    r"\bs\.\s?t\b\.?": "such that",
    r"['’]s\b|[`\"“”'’]": "",
    r"[-–]{1,2}": "-",
    r"(?<!\S)-$": " minus",
    r",? (?:defined )?(?:in|on|over) (?:a|the|some|one) (?:common |same |fixed )?(?:probability|sample) space\b": "",
    r"\b(smooth|lipschitz|strongly.convex) for some\b": r"\1 with",
    r"\bcondition number": "ratio",
    r"\(\s?(?:[a-z]|[ivx]+|[a-z]?[\d.]+[a-z]?|#)\s?\)": " # ",
    r"\b(?:lemma|theorem|proposition|corollary|eqs?\.?|equation|step|part|section)s?\s+(?:#|[a-z]?[\d.]*\d)": " # ",
}


@cache
def _compiled(state: str) -> list[tuple[Rule, re.Pattern[str]]]:
    return [(rule, pattern_of(rule.phrase)) for rule in RULES if state in rule.states]


def words_of(text: str) -> list[str]:
    text = text.lower()
    for pattern, replacement in _SPELLINGS.items():
        text = re.sub(pattern, replacement, text)
    found = re.findall(r"\\\??[a-z]+|e\.g\.|[^\W\d_]+(?:-[^\W\d_]+)*|\d[\d.]*|[^\s.-]", text)
    return ["9" if word[0].isdigit() else word for word in found]


@dataclass(frozen=True)
class Clause:
    """One formula, with the part that it plays."""

    place: int  # among the formulas of the sentence
    mood: str  # one of GIVEN or CLAIMS, or mention
    words: tuple[str, ...] = ()  # that describe it
    is_plural: bool = False  # whether they may be about its neighbours too
    names_it: bool = False  # whether they follow it, as in "let x be the ..."
    sign: str = ""  # of a relation in words, whose other ends are `ends`
    ends: tuple[int, ...] = ()
    segment: int = 0  # conditions that trail bear on the claims of the same segment
    trails: bool = False
    is_listed: bool = False  # with the one before
    adds: bool = False  # it comes with "also", and so replaces nothing
    reach: str = ""  # section or document, after "throughout"
    arguments: tuple[int, ...] = ()  # the places of the formulas among its words
    fellows: tuple[int, ...] = ()  # the places of the others that share its words
    effect: str = ""  # of the phrase that leads its list: such, naming, picking or counting
    is_beside: bool = False  # whether only a comma, a bracket or "where" leads to it
    is_anew: bool = False  # whether the conditions of the claim before it are over


@dataclass
class Parse:
    clauses: list[Clause] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # the words that no rule took, or took out of place
    path: list[str] = field(default_factory=list)  # the part of each phrase
    effects: set[str] = field(default_factory=set)
    log_base: tuple[int, str] | None = None  # the place of its formula, or its word
    topic: list[str] | None = None  # of a sentence that only tells what comes next


def _joined(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return (*first, descriptions.AND, *second) if first and second else (*first, *second)


class _Machine:
    def __init__(self, text: str, mood: str, state: str) -> None:
        self.text, self.parse, self.at = text, Parse(), 0
        self.kinds = [word for word in text.split() if word.isupper()]  # of its formulas
        self.state, self.clause = state, Clause(0, mood)
        self.supposing = False  # from "let" or "suppose" at its start, until some word draws a conclusion

    def place(self, offset: int) -> int:
        return sum(map(str.isupper, self.text[:offset]))

    def match(self, states: Sequence[str]) -> tuple[Rule, re.Match[str]] | None:
        rules = (pair for state in states for pair in _compiled(state))
        found = [(rule, match) for rule, pattern in rules if (match := pattern.match(self.text, self.at))]
        found = [
            (rule, match)
            for rule, match in found
            if rule.effect != "standing" or self.clause.mood in (*STANDING, "where")
        ]
        found = [(rule, match) for rule, match in found if match.end() > self.at or rule.state != self.state]
        return max(found, key=lambda pair: (pair[1].end(), pair[0].effect in _PREFERRED), default=None)

    def advance(self, rule: Rule, has_comma: bool) -> None:
        clause, last = self.clause, self.parse.clauses[-1] if self.parse.clauses else None
        opens = rule.state == OPEN and rule.mood not in ("", "like")
        if opens and self.state == NAMED and rule.mood == "let" and clause.trails:  # The range before it is over.
            clause = replace(clause, trails=False, segment=clause.segment + 1)
        elif opens and (self.state == CLAIMED or (self.state == NAMED and rule.mood in ("all", "for", "if"))):
            clause = replace(
                clause,
                trails=rule.mood not in STANDING
                and (
                    clause.trails
                    or self.state == CLAIMED
                    or bool(last and last.mood in (*STANDING, *["since"] * (not has_comma)))
                ),
            )
        elif rule.state in (START, READY) and (clause.trails or rule.state == START):
            if clause.trails and rule.state == READY and last and last.mood != "since" and self.has_claim():
                self.parse.unread.append("a condition between two claims")
            clause = replace(clause, trails=False, segment=clause.segment + 1)
        mood = clause.mood if rule.mood in ("", "like") else rule.mood
        if rule.state == READY and mood in GIVEN:
            mood = "claim"
        elif rule.mood == "claim" and rule.state == READY and self.state == READY:
            mood = clause.mood
        adds = rule.effect == "adding" or (clause.adds and rule.mood != "claim")
        adds &= mood not in ("let", "all", "for")  # These introduce a variable, whatever word comes before them.
        reach = rule.effect if rule.effect in ("section", "document") else clause.reach
        effect = clause.effect if rule.part in ("and", "item", "described") else rule.effect
        mood = "suppose" if mood == "let" and "first" in self.parse.effects else mood
        self.clause = replace(
            clause,
            mood=mood,
            adds=adds,
            reach=reach,
            effect=effect,
            is_listed=rule.effect in ("listing", "standing"),
            is_anew=rule.part == "anew" or (clause.is_anew and rule.part not in ("item", "claim")),
        )
        self.state = rule.state or self.state
        self.parse.effects.add(rule.effect)

    def has_claim(self) -> bool:
        return any(other.mood in CLAIMS and other.segment == self.clause.segment for other in self.parse.clauses)

    def take(self, rule: Rule, match: re.Match[str]) -> None:
        parts, clauses = match.groupdict(), self.parse.clauses
        after = next((parts[key] for key in ("after", "apposed", "meaning", "aside", "kind") if parts.get(key)), "")
        words = _joined((parts.get("before") or "").split(), f"{after}{parts.get('rest') or ''}".split())
        words = words or ("any",) * bool(parts.get("anew") and self.clause.is_listed)  # It shares none.
        is_plural = any(
            word in ("both", "matrices", "indices") or (word.endswith("s") and word[:-1] in KNOWN) for word in words
        )
        is_plural |= bool(words) and words[-1] not in descriptions.SINGULAR and words[0] not in ("a", "an", "the")
        ends = tuple(self.place(match.start(key)) for key in ("end", "low", "high") if parts.get(key))
        own = self.place(match.start("formula")) if parts.get("formula") else None
        arguments = tuple(at for at in range(*map(self.place, match.span())) if at not in (own, *ends))
        if own is not None:
            sign = parts.get("sign") or f"{parts.get('strictly') or ''}between" * bool(ends)
            clauses.append(
                replace(
                    self.clause,
                    place=own,
                    words=words,
                    is_plural=is_plural,
                    names_it=bool(after),
                    sign=sign,
                    ends=ends,
                    arguments=arguments,
                )
            )
        elif rule.effect == "describing" and clauses:
            # In "let f(z) = ..., z > 0, be the loss" the words are about the first of the two.
            at = max((at for at, other in enumerate(clauses) if other.mood != "mention"), default=0)
            at -= bool(
                at and clauses[at].mood == clauses[at - 1].mood and match[0].startswith(", be") and not is_plural
            )
            old = clauses[at]
            is_plural |= old.is_plural
            clauses[at] = replace(
                old,
                words=_joined(old.words, words),
                arguments=old.arguments + arguments,
                names_it=True,
                is_plural=is_plural,
            )
        if parts.get("base") or parts.get("named_base"):
            self.parse.log_base = self.place(match.start("base")), parts["base"] or parts["named_base"]
        for place in arguments:
            is_bound = self.kinds[place] == "B" and rule.part in ("item", "described")
            mention = Clause(place, "mention", segment=self.clause.segment)
            clauses.append(replace(self.clause, place=place, effect="such", is_listed=False) if is_bound else mention)
        if self.state == NAMED and self.clause.mood in ("if", "for") and rule.part == "so" and not self.clause.trails:
            self.parse.unread += ["a conclusion"] * (rule.effect != "adding" and "then" not in match[0])
        if clauses and rule.effect in ENDINGS:
            self.parse.unread.append("a case that ends within it")
        if own is not None and self.clause.mood == "for" and self.clause.trails and words[:1] in (("a",), ("an",)):
            self.parse.unread.append("a value that may only exist")
        if self.supposing and rule.part == "claim" and match[0] == "B " and clauses[1:] and clauses[-2].trails:
            self.parse.unread.append("a range that may go on")
        if self.clause.mood in ("all", "for") and re.search(
            r"\b(satisfy|satisfies|is|are) ", match[0] * (rule.effect == "such")
        ):
            self.parse.unread.append("a claim in the form of a condition")
        if rule.part == "since" and clauses and clauses[-1].mood == "where":
            self.parse.unread.append("a reason for what is no claim")
        if own is not None and not words and clauses[-1].is_listed and match[0] == "N " and clauses[1:]:
            before = clauses[-2]  # Its last argument may go on, as in "X and Y with mean a and b".
            is_open = clauses[1:-2] != [] or clauses[0].words[-2:] == ("of", "N")
            self.parse.unread += ["a list of values"] * (before.mood == "mention" and is_open)
        self._note(rule, match[0])
        if rule.mood in ("let", "suppose") and not clauses:
            self.supposing = True
        elif rule.mood in CLAIMS and re.search("[a-z]", match[0]):
            self.supposing = False
        self.at = match.end()
        self.advance(rule, match[0].startswith(","))
        self.clause = replace(self.clause, is_beside=match[0].removeprefix(", ") in ("", "( ", "where "))

    def _note(self, rule: Rule, text: str) -> None:
        """Only what a formula is called may have a word that is not listed, and `descriptions` judges that."""
        is_free = rule.part in ("item", "described", "called") or "WORD" not in rule.phrase + "WORD" * (
            "SUBJECT" in rule.phrase
        )
        strict = is_free or pattern_of(rule.phrase, True).match(self.text, self.at)
        has_comma = text.startswith((",", ";")) and rule.part not in ("comma", "close")
        self.parse.path += [*["comma"] * has_comma, rule.part if strict and rule.part else "unlisted"]
        if rule.part == "reason" and not lexicon.SELF_CONTAINED.issuperset(text.split()):
            self.parse.effects.add("appealing")

    def skip(self) -> None:
        """A formula among words that were not read is taken for a claim, unless a condition is being given."""
        word = self.text[self.at :].partition(" ")[0]
        if word.isupper():
            mood = "mention" if word in "NTSX" else "claim"
            self.parse.clauses.append(
                replace(self.clause, place=self.place(self.at), mood=mood, words=(), trails=False)
            )
            self.state = CLAIMED if mood == "claim" else self.state
        elif self.state != OPEN or self.text[self.at + len(word) + 1 :].startswith("D"):
            self.state, self.clause = READY if self.state != CLAIMED else CLAIMED, replace(self.clause, mood="claim")
        self.parse.unread.append(word if not word.isupper() else "a formula")
        self.at += len(word) + 1

    def _keep_supposing(self) -> None:
        """In "let X follow a gamma distribution: ..." the display is supposed, though the words are not read."""
        clauses = self.parse.clauses
        if self.supposing and self.parse.unread and clauses and clauses[-1].mood == "claim":
            is_display = self.kinds[clauses[-1].place] == "D"
            clauses[-1] = replace(clauses[-1], mood="suppose") if is_display else clauses[-1]

    def run(self) -> Parse:
        tried = set[tuple[int, str]]()  # a phrase may be empty, and must not be taken for ever
        while self.at < len(self.text):
            found = self.match([self.state]) if (self.at, self.state) not in tried else None
            if found is None and not self.text[self.at].isupper():
                found = self.match([START, NAMED])
                found = (
                    found
                    if found and found[1].end() > self.at and found[0].state in (OPEN, START, READY) and found[0].mood
                    else None
                )
                self.parse.unread += found[1][0].split()[:1] if found else []
            tried.add((self.at, self.state))
            if found is None:
                self.skip()
            else:
                self.take(*found)
            self._keep_supposing()
        if self.state == OPEN and self.clause.mood != "since":
            self.parse.effects.add("listing " + self.clause.mood)
        if self.state in (READY, START):
            self.parse.effects.add("leading")
        return self.parse


def _shared(clauses: list[Clause], kinds: str) -> list[Clause]:
    """In "positive reals a and b" the words carry forwards through a list, and in "a and b are reals" backwards."""
    own = [at for at, clause in enumerate(clauses) if clause.mood != "mention"]
    pairs = [(first, second) for first, second in pairwise(own) if clauses[second].is_listed]
    done = set[int]()
    for source, target in (*pairs, *(pair[::-1] for pair in reversed(pairs))):
        if source in done:  # "Both" goes no further.
            continue
        giver, taker = clauses[source], clauses[target]
        is_name = kinds[taker.place] == kinds[giver.place] == "N"
        is_shared = giver.is_plural and giver.names_it == (source > target) or giver.sign and source > target
        if "both" in giver.words and source > target and not (giver.sign and is_name):
            shared = giver.words[giver.words.index("both") + 1 :]
            clauses[target] = replace(taker, words=_joined(taker.words, shared))
            done.add(target)
        elif is_shared and is_name and not (taker.words or taker.sign):
            fellows = (*giver.fellows, giver.place)
            clauses[target] = replace(
                giver, place=taker.place, is_listed=taker.is_listed, is_anew=taker.is_anew, fellows=fellows
            )
        elif is_shared and not taker.words:  # The words may be meant for it too.
            is_integer = descriptions.described(giver.words).type == "integer" or giver.effect == "counting?"
            effect = "counting?" if is_integer else taker.effect if descriptions.is_bare(giver.words) else "picking"
            clauses[target] = replace(taker, is_plural=True, names_it=giver.names_it, effect=effect)
    return clauses


@lru_cache(maxsize=256)
def _parsed(text: str, kinds: str, mood: str, state: str) -> Parse:
    words = text.split()
    if len(words) > LONGEST:
        return Parse(
            [Clause(at, "claim" if kind == "D" else "mention") for at, kind in enumerate(kinds)], ["its length"]
        )
    parse = _Machine(text, mood, state).run()
    path = "".join(f"{part} " for part in [*{CLAIMED: ["claim"], OPEN: ["let"]}.get(state, []), *parse.path])
    if not parse.unread and (len(parse.path) > MOST_PHRASES or not forms.is_listed(path)):
        parse.unread.append("its form")
    if parse.unread and not kinds and state == START and (topic := forms.topic_told(text)) is not None:
        return Parse(effects={"turning"}, topic=topic)
    parse.effects |= {"turning"} if state == START and lexicon.TURNING.match(text) else set()
    if "supposing" in parse.effects:
        parse.clauses = [replace(c, mood="suppose") if c.mood == "claim" else c for c in parse.clauses]
    parse.clauses = _shared(parse.clauses, kinds)
    return parse


def parse_sentence(words: Sequence[str], kinds: str, mood: str = "claim", state: str = START) -> Parse:
    """There are `words`, perhaps none, before, between and after the formulas, which are of these `kinds`."""
    row = (word for part, kind in zip(words, [*kinds, ""], strict=True) for word in (*words_of(part), *kind))
    return _parsed(reworded("".join(f"{word} " for word in row)), kinds, mood, state)
