"""What the user adds to the text: the flags of `review`, and comments such as `% pacproofs: where x > 0`."""

import re
from collections.abc import Iterator

from pacproofs.decide.reading import Reader, Texts, integer_names, pieces
from pacproofs.documents.facts import USER, Fact
from pacproofs.errors import InputError
from pacproofs.notation.tree import DECLARATIONS, declared_names

_OPTION = re.compile(r"(?:^|;|\s(?=--))\s*(?:--)?(where|integers?|let|skip)\b[:=]?")


def given(where: Texts = (), integer: Texts = (), let: Texts = (), line: int = 0) -> list[Fact]:
    conditions, definitions = pieces("where", where), pieces("let", let)
    integers = integer_names(pieces("integer", integer))
    reader = Reader([*(("conditions", t) for t in conditions), *(("definitions", t) for t in definitions)], integers)
    facts = [Fact("integer", name) for name in sorted(integers)]
    facts += [Fact("integer", name[:-1]) for name in sorted(integers) if name.endswith(("_i", "_j", "_k"))]
    facts += [Fact("definition", found.name, let=found) for found in map(reader.define, definitions)]
    for node in (node for text in conditions for node in reader.relations("conditions", text)):
        if node.kind in ("member", "listed"):
            raise InputError("conditions: expected a comparison, an interval or a set of numbers")
        names = sorted(declared_names([node], node.kind)) if node.kind in DECLARATIONS else []
        facts += [Fact(node.kind, name) for name in names] or [Fact("condition", node=node)]
    return [fact._replace(mood=USER, line=line) for fact in facts]


def _options(comment: str) -> Iterator[tuple[str, str]]:
    before, *rest = _OPTION.split(comment)
    if before.strip() or not rest:
        raise InputError("expected where, integer, let or skip")
    yield from ((word.rstrip("s"), text.strip().strip("\"'")) for word, text in zip(rest[::2], rest[1::2], strict=True))


def in_comment(comment: str, file: str, line: int) -> tuple[list[Fact], bool]:
    """Its facts, and whether it asks to skip a display."""
    try:
        options = list(_options(comment))
        where, integer, let = ([text for word, text in options if word == k] for k in ("where", "integer", "let"))
        return given(where, integer, let, line), any(word == "skip" for word, _ in options)
    except InputError as error:
        raise InputError(f"{file}:{line}: in the comment to pacproofs: {error}") from None
