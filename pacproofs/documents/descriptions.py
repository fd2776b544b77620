"""What is said of a variable in words, as in "let m and n be positive integers"."""

import re
from collections.abc import Iterator, Sequence

from pacproofs.documents import cues
from pacproofs.documents.clauses import Clause, lead, letters_of
from pacproofs.documents.facts import COUNTING, Fact, symbols_in, variable_in
from pacproofs.notation.tex import symbols
from pacproofs.notation.tex.displays import has_relation
from pacproofs.notation.tex.groups import source_of, split
from pacproofs.notation.tree import DECLARATIONS, Node, declared_names, flat_name, number


def _adjectives(clause: Clause) -> str:
    found = cues.ADJECTIVES.search(clause.before[-120:])
    return max(found[0] if found else "", lead(clause), key=len)


def _predicate(clause: Clause) -> str:
    found = cues.BEING.match(clause.after) or cues.APPOSED.match(clause.after)
    found = found or (cues.NAMING.match(clause.after) if clause.mood in ("let", "where", "suppose") else None)
    return found[1] if found else ""


def _is_shared(words: str, source: Clause, target: Clause) -> bool:
    """Whether the words about one formula are also about its neighbour in a list."""
    are_names = not has_relation(source.items) and not has_relation(target.items)
    counts = not COUNTING.isdisjoint(letters_of(split(target.items, symbols.RELATIONS)[0]))
    fits = counts or not cues.INTEGER.search(words) or (are_names and len(split(source.items, ",")) == 1)
    if cues.KINDS["object"].search(words) and any(item.text in symbols.COMPARISONS for item in target.items):
        return False
    return fits and bool(cues.PLURAL.search(words) or (are_names and not re.search(r"\ban?\b|integer\b", words)))


def descriptions(clauses: Sequence[Clause]) -> list[str]:
    """For each clause. Adjectives carry forwards through a list, and a predicate backwards."""
    before, after = list(map(_adjectives, clauses)), list(map(_predicate, clauses))
    joints = [at for at in range(1, len(clauses)) if re.fullmatch(r",? ?(and)?", clauses[at].before)]
    for at in joints:
        if not after[at] and _is_shared(before[at - 1], clauses[at - 1], clauses[at]):
            before[at] = before[at - 1]
    for at in reversed(joints):
        if not before[at - 1] and _is_shared(after[at], clauses[at], clauses[at - 1]):
            after[at - 1] = after[at]
    return [f"{first} {second}".strip() for first, second in zip(before, after, strict=True)]


def subjects_of(nodes: Sequence[Node], words: str) -> list[Node]:
    """The variables that a formula introduces: in d <= n only d, unless the words speak of several."""
    found, is_plural = [node.parts[0] for node in nodes if node.kind in DECLARATIONS], cues.PLURAL.search(words)
    links = [node.parts[0] if node.kind == "each" else node for node in nodes if node.kind not in DECLARATIONS]
    for place, link in enumerate(links):
        for at, (side, other) in enumerate((link.parts, link.parts[::-1])):
            is_middle = at == 1 and place + 1 < len(links) and links[place + 1].parts[0] is side
            if variable_in(side) and (is_plural or is_middle or not symbols_in(other) or place == at == 0):
                found.append(side.parts[0] if side.kind == "call" else side)
    return list({flat_name(node): node for node in found if flat_name(node)}.values())


def _has_two_ends(clause: Clause) -> bool:
    is_interval = bool(re.search(r"\\in ?[(\[][\d./]+,[\d./]+[)\]]$", source_of(clause.items)))
    return is_interval or sum(item.text in ("<", r"\le") for item in clause.items) == 2


def described(subject: Node, words: str, clause: Clause) -> Iterator[Fact]:
    names, mood = sorted(declared_names([Node("real", (subject,))], "real")), clause.mood
    kind = next((kind for kind, cue in cues.KINDS.items() if cue.search(words)), "")
    signs = [sign for sign, cue in cues.SIGNS.items() if cue.search(words) and kind not in ("function", "object")]
    links = [Node(sign, (subject, number(0))) for sign in signs]
    if "natural" in words and not signs:
        links.append(Node("ge", (subject, number(1))))
    yield from (Fact("condition", node=link, line=clause.line, mood=mood) for link in links)
    kinds = [kind] if kind and not (kind == "real" and signs) else []
    is_chosen = mood == "some" or ("constant" in words and mood in ("where", "for"))
    has_role = (signs or has_relation(clause.items)) and cues.ROLES.search(words)
    rest = cues.ROLES.sub("", words) if has_role else words
    rest = "" if _has_two_ends(clause) and not cues.SINGLING_OUT.search(rest) else rest
    if is_chosen or not cues.HARMLESS.fullmatch(rest) or cues.RESTRICTING.match(clause.after):
        kinds.append("special")
    elif has_role and not _has_two_ends(clause):
        kinds.append("role")
    elif not kind and not signs and not has_relation(clause.items):
        kinds.append("free" if mood == "all" else "mention")
    yield from (Fact(kind, name, line=clause.line, mood=mood) for kind in kinds for name in names)
