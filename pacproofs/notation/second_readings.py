"""Plain text that a mathematician may mean otherwise than the grammar reads it. It is refused, or gets a note."""

import re
from collections.abc import Collection, Iterator, Sequence

from pacproofs.notation.functions import ALSO_VARIABLES, SPELLINGS
from pacproofs.notation.parser import Token
from pacproofs.notation.spelling import BINDER_FORMS, GREEK_NAMES, is_name
from pacproofs.notation.tree import Node, Unreadable, walk

_OPERAND = f"(?:[A-Za-z]|{'|'.join(sorted(GREEK_NAMES))})"
_RUN_TOGETHER = re.compile(
    rf"(?:{_OPERAND}(?=\w*(?:log|ln|sin|cos|tan|exp|sqrt)))?"
    r"(?P<function>(?:arc|a)?(?:sin|cos|tan)h?|log|ln|exp|sqrt|abs)"
    rf"(?:_?[0-9]+{_OPERAND}?|{_OPERAND}(?:_?[0-9]+)?|_[a-z]|)"
)
_ALSO_WORDS = frozenset(("cost", "sink", "tank", "logs", "sinc", "expo", "labs", "tabs"))
_WHOLE_NAMES = frozenset(("eps", "ell", "lam", "lo", "hi", *GREEK_NAMES, *SPELLINGS, *BINDER_FORMS))
_FACTORIALS = ("!", "factorial", "product", "Gamma", "integral")
_TWINS = (("eps", "epsilon"), ("lam", "lambda"), ("Pi", "pi"), ("PI", "pi"))


def _is_numeral(text: str) -> bool:
    return text[:1].isdigit() or text[:1] == "."


def _about_name(word: str, after: str, column: int) -> Iterator[str]:
    joined = _RUN_TOGETHER.fullmatch(word)
    if joined and word in _ALSO_WORDS:
        yield f"{word} is read as one variable; the function needs brackets, as in {joined['function']}(x)."
    elif joined:
        function = word if re.fullmatch(r"log_?[0-9]+|log_[a-z]", word) else joined["function"]
        raise Unreadable(f"{function} needs brackets, as in {function}(x), and a * before it in a product", column)
    elif word.isalpha() and len(word) > 1 and (is_name(after) or _is_numeral(after)):
        raise Unreadable(f"there is no function {word}; for a product write {word}*{after}", column)
    elif re.fullmatch(r"[A-Za-z]{2,4}", word):
        yield f"{word} is read as one variable; for a product write {'*'.join(word)}."
    elif re.fullmatch(rf"{_OPERAND}{_OPERAND}|{_OPERAND}(_?[0-9]+|_[a-z])({_OPERAND})(_?[0-9]+|_[a-z])?", word):
        yield f"{word} is read as one variable; a product needs a *."


def _about_unequal(text: str, tokens: Sequence[Token], place: int, integers: Collection[str]) -> Iterator[str]:
    """n!=m is either of n != m and n! = m."""
    before, column = tokens[place - 1].text, tokens[place].column
    if not place or text[column - 2].isspace() or not (is_name(before) or before.isdigit() or before == ")"):
        return
    spaced_like_an_equation = text[column + 1 : column + 2].isspace()
    if spaced_like_an_equation or before.isdigit() or any(token.text in _FACTORIALS for token in tokens):
        raise Unreadable("!= has two readings here: write '! ==' for a factorial, or ' != ' with spaces", column)
    if (before in integers or (before == ")" and integers)) and tokens[place + 1].text != "0":
        yield "!= is read as 'is not equal to'; for a factorial write '! =='."


def notes_on_tokens(
    text: str, tokens: Sequence[Token], variables: Collection[str], integers: Collection[str]
) -> Iterator[str]:
    words = [token.text for token in tokens] + [""] * 4
    for place, (word, column) in enumerate(tokens):
        after, typed = words[place + 1 : place + 5], text[column - 1 : column]
        if word == "!=":
            yield from _about_unequal(text, tokens, place, integers)
        elif word == "," and re.match(r"\d,\d{3}(?!\d)", text[max(column - 2, 0) :]) and after[0][0] == "0":
            raise Unreadable("write a number without commas between its digits", column)
        elif match := re.fullmatch(r"(?!1e)([0-9.]+)e([-+][0-9]+)", word):
            yield f"{word} is read as {match[1]}*10^({match[2]}); for the constant write {match[1]}*e{match[2]}."
        elif typed and typed in "Σ∑Π" and (is_name(after[0]) or after[0] == "("):
            raise Unreadable(
                f"write {BINDER_FORMS['product' if typed == 'Π' else 'sum']}, or a * after {typed}", column
            )
        elif word == "Delta" and is_name(after[0]):
            yield f"Delta {after[0]} is read as a product."
        elif word == "^" and after[:2] == ["1", "/"]:
            yield f"^1/{after[2]} is read as a first power, then a division; for a root write ^(1/{after[2]})."
        elif word == "^" and _is_numeral(after[0]) and after[1] in integers:
            yield f"^{after[0]}{after[1]} is read as ^{after[0]}*{after[1]}; an exponent of two factors needs brackets."
        elif word == "^" and after[1] == "!" and after[0] != ")":
            yield f"The ! is read as part of the exponent {after[0]}."
        elif word == "^" and after[0] == "-" and "/" in (after[2], *words[place + 5 : place + 6] * (after[2] == "^")):
            yield "The exponent is read as ending before the /; to divide within it, use brackets."
        elif word == "(" and typed in "[{" and is_name(after[0]) and after[1] == ")" and not is_name(words[place - 1]):
            yield f"{typed} is read as a plain bracket; for the whole part write floor({after[0]})."
        elif word == "E" and after[0] == "^":
            yield "E is read as a variable; the constant is e."
        elif word in variables and after[0] == "(" and after[2] == ")" and (is_name(after[1]) or _is_numeral(after[1])):
            yield f"{word}({after[1]}) is read as the product {word}*{after[1]}."
        elif word in ALSO_VARIABLES and word in variables and after[0] == "(":
            yield f"{word} also stands alone, so it is read as a variable, and {word}(...) as a product."
        elif word in ALSO_VARIABLES and is_name(after[0]) and word != "Gamma":
            raise Unreadable(
                f"{word} needs brackets, as in {BINDER_FORMS.get(word, word + '(x)')}", tokens[place + 1].column
            )
        elif is_name(word) and word not in _WHOLE_NAMES and after[0] != "(":
            yield from _about_name(word, after[0], column)


def notes_on_names(claims: Sequence[Node], conditions: Sequence[Node], reals: Collection[str]) -> Iterator[str]:
    """`reals` are the statement's real variables."""
    for name in sorted({"i", "I"} & set(reals)):
        yield f"{name} is read as a real variable; there are no complex numbers here."
    for name, twin in _TWINS:
        if name in reals and (twin in reals or twin == "pi"):
            yield f"{name} is read as a variable of its own, not as {twin}."
    for name in sorted(name for name in reals if "_" in name and name.replace("_", "") in reals):
        yield f"{name} and {name.replace('_', '')} are read as two variables."
    for condition in conditions:
        sides = {side.text if side.kind == "name" else side.kind for side in condition.parts}
        for name in sorted(sides & {"e", "pi"} if "number" in sides else ()):
            yield f"{name} is read as the constant, not as a variable."
    for node in (node for node in walk(*claims) if node.kind == "diff"):
        inside = {part.text for part in walk(*node.parts)}
        for name in sorted(inside & set(reals) if node.text not in inside else ()):
            yield f"{name} is read as independent of {node.text}; to make it a function, define it with --let."
