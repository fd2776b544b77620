"""One side of a comparison. What has no meaning here, such as an expectation or a norm, becomes an opaque node."""

import re
from collections.abc import Container, Iterator, Sequence

from pacproofs.notation.parser import DEEPEST_NESTING
from pacproofs.notation.tex import cases, symbols
from pacproofs.notation.tex.cursor import letter_of, letters_in, opaque
from pacproofs.notation.tex.dots import DOTS, folded
from pacproofs.notation.tex.groups import WORDS, Group, Item, bare, first_token, source_of, split, tokens_of, word_of
from pacproofs.notation.tex.macros import UNKNOWN
from pacproofs.notation.tex.operators import BRACKETS, Operators, differential, function_of
from pacproofs.notation.tex.tokens import Token
from pacproofs.notation.tree import Node, Unreadable, flat_name, number, substituted, walk

MOST_ITEMS = 1500  # of one side
_SEPARATORS = (",", ";", "|", r"\|", r"\mid")
_EXTREMES = {r"\wedge": "min", r"\vee": "max"}
_STOPS = frozenset(
    (*symbols.INFIX, *symbols.RELATIONS, *_SEPARATORS, *_EXTREMES, ")", "]", "}", "^", "_", "!", "'", ":", "")
)
_USUAL_FUNCTIONS = frozenset((*"fghFGHJILRU", "phi", "psi", "Phi", "Psi", "ell", "Gamma", "zeta"))
_ORDERS = re.compile(r"(O|o|Theta|Omega)(_script)?(_tilde)?")
_RANDOM = re.compile(r"(E|P|1|I|V)_(open|bold|script)(_hat)?|E|P|Pr|Prob|Exp|Var|var|Cov|cov|tr|Tr")
_INDICATOR = re.compile(r"(1|I)_(open|bold)")
_LABEL = re.compile(r"[A-Za-z]{3,}|[A-Z]{2}")  # as in h^{opt}
_ROUNDED = {r"\lfloor": "floor", r"\lceil": "ceil"}


def _uses(items: Sequence[Item]) -> Iterator[tuple[str, Group | None]]:
    """Each letter, with the round bracket that follows it."""
    for at, item in enumerate(items):
        if isinstance(item, Group) and item.text != WORDS:
            yield from _uses(item.items)
        elif letter := letter_of(item):
            after = at + 1
            while after < len(items) and items[after].text in ("_", "'"):
                after += 1 + (items[after].text == "_")
            following = items[after] if after < len(items) else None
            yield letter, following if isinstance(following, Group) and following.text == "(" else None


def letters_alone(items: Sequence[Item]) -> set[str]:
    return {letter for letter, bracket in _uses(items) if bracket is None}


def _is_one_name(items: Sequence[Item]) -> bool:
    """A letter, with any accent, style, subscript, prime or star."""
    while items and (items[0].text in symbols.ACCENTS or items[0].text in symbols.OBJECT_STYLES):
        items = [*bare(items[1:2]), *items[2:]]
    if items and items[0].text == "{" and len(bare(items[:1])) > 1:
        return _is_one_name(bare(items[:1])) and _is_one_name([Token("x"), *items[1:]])
    marks = "".join("#" if at and items[at - 1].text == "_" else source_of([item]) for at, item in enumerate(items))
    first = bare(items[:1])
    return bool(first and letter_of(first[0]) and re.fullmatch(r"(_#|'|\^\{\*\})*", marks[len(source_of(items[:1])) :]))


def _is_an_argument(bracket: Group) -> bool:
    """A factor would not need brackets around one name or number, and cannot hold a comma."""
    texts = [item.text for item in bracket.items]
    if _is_one_name(bracket.items):
        return True
    has_sign = any(text in symbols.INFIX or text in (r"\frac", r"\sum") for text in texts)
    return any(text in _SEPARATORS or text in symbols.RELATIONS for text in texts) or (
        not has_sign and len(letters_in(bracket.items[:1])) + len(texts) < 3
    )


class Formulas(Operators):
    """`whole` is all of the formula, from which it is judged whether p(...) is a product."""

    def __init__(self, whole: Sequence[Item], functions: Container[str] = (), scalars: Container[str] = ()) -> None:
        super().__init__(functions, scalars)
        self.alone = letters_alone(whole)
        self.applied = {letter for letter, bracket in _uses(whole) if bracket and _is_an_argument(bracket)}
        self.depth = self.effort = 0
        self.differentials = {x for at in range(len(whole)) if (x := differential(whole, at))}
        spellings = {token.text for token in tokens_of(whole) if token.text in symbols.LETTERS}
        names = [symbols.LETTERS[spelling] for spelling in spellings]
        self.twins = {name for name in names if names.count(name) > 1}

    def side(self, items: Sequence[Item]) -> Node:
        if sum(1 for _ in tokens_of(items)) > MOST_ITEMS:
            raise Unreadable(f"one side has more than {MOST_ITEMS} characters and commands")
        self.depth = self.effort = 0
        try:
            return self.expression(items)
        except RecursionError:
            raise Unreadable("the formula is too deeply nested") from None

    def expression(self, items: Sequence[Item]) -> Node:
        outer = self.items, self.at
        if self.depth > DEEPEST_NESTING or not items:
            self.fail(f"nested more than {DEEPEST_NESTING} deep" if items else "something is missing")
        self.items, self.at, self.depth = items, 0, self.depth + 1
        try:
            for word, kind in ((r"\over", "div"), (r"\choose", "call")):
                if len(halves := split(items, [word])) == 2:
                    return Node(kind, tuple(map(self.expression, halves)), "binomial" * (kind == "call"), self.column())
            node = self._extreme()
            if self.peek():
                self._unexpected(self.next())
            return node
        finally:
            (self.items, self.at), self.depth = outer, self.depth - 1

    def _unexpected(self, item: Item) -> Node:
        self.at -= 1
        if item.text == r"\dots":
            self.fail("the dots stand for terms whose pattern is not clear")
        if item.text in (r"\pm", r"\mp", r"\infty"):
            self.fail(f"{item.text} does not give one real number")
        if item.text in (*BRACKETS, ")", "]", "{", "}", r"\}", r"\lvert", r"\rvert", "|", r"\|"):
            self.fail(f"the bracket {item.text} has no partner")
        if item.text.startswith(UNKNOWN):
            self.fail(f"the macro \\{item.text[len(UNKNOWN) :]} needs TeX to run it")
        self.fail(f"{source_of([item])[:40]} has no meaning here")

    def _extreme(self) -> Node:
        """a ∧ b is the smaller and a ∨ b the larger."""
        parts, signs = [self._sum()], set[str]()
        while sign := self.take(*_EXTREMES):
            parts.append(self._sum())
            signs.add(sign)
        if len(signs) > 1:
            self.fail("it is not clear whether ∧ or ∨ comes first")
        if signs and any(item.text in symbols.SIGNS for item in self.items[1:]):
            self.doubt(0, "the sums are read as taken first")
        return Node("call", tuple(parts), _EXTREMES[signs.pop()], self.column()) if signs else parts[0]

    def _sum(self) -> Node:
        start, terms = self.at, [("add", self._product())]
        while sign := self.take("+", "-"):
            terms.append(("add" if sign == "+" else "sub", DOTS if self.take(r"\dots") else self._product()))
        node = folded(terms, self.doubts)
        if self.peek() == "|" and self.peek(1) in ("_", "^"):
            self.at += 1
            below, above, _ = self.scripts()
            node = self._evaluated(node, below, above) or opaque(self.items[start : self.at])
            if len(terms) > 1:
                self.doubt(start, "the bar is read as applying to all the terms")
            while sign := self.take("+", "-"):
                node = Node("add" if sign == "+" else "sub", (node, self._product()))
        return node

    def _evaluated(self, node: Node, below: list[Item] | None, above: list[Item] | None) -> Node | None:
        """[F(x)]_a^b is F(b) - F(a). The variable is named, or is that of the formula's integrals."""
        ends = [split(end, "=") for end in (above, below) if end]
        names = {letter_of(end[0][0]) or "" for end in ends if len(end) == 2 and len(end[0]) == 1}
        inside = {part.text for part in walk(node) if part.kind == "name"} - {"e", "pi"}
        is_named, names = bool(names), names or (self.differentials & inside)
        is_plain = all(part.kind not in ("opaque", "diff", "slope", "use") for part in walk(node))
        if (
            len(names) != 1
            or not is_plain
            or not below
            or len(ends) + is_named < 2
            or any(r"\infty" in source_of(end[-1]) for end in ends)
        ):
            return None
        [name] = names
        values = [substituted(node, name, self.expression(end[-1])) for end in ends] if name in inside else []
        return Node("sub", tuple(values)) if len(values) == 2 else next(iter(values), None)

    def factor_follows(self) -> bool:
        return self.peek() not in _STOPS

    def _signed(self) -> Node:
        signs = ""
        while sign := self.take("+", "-"):
            signs += sign
        node = self.factor()
        return Node("neg", (node,)) if signs.count("-") % 2 else node

    def _product(self) -> Node:
        start, factors = self.at, [("mul", self._signed())]
        while (sign := self.take("/", *symbols.TIMES)) or self.factor_follows():
            after_number = len(factors) == 1 and factors[0][1].kind == "number"
            mixed = not sign and after_number and self.peek() == r"\frac"
            other = DOTS if self.take(r"\dots") else self._signed()
            if mixed and other.kind == "div" and all(part.kind == "number" for part in other.parts):
                self.doubt(start, "the number and the fraction are read as multiplied")
            if sign == "/" and self.factor_follows():
                other = self._denominator(other, start, after_number and other.kind == "number")
            factors.append(("div" if sign == "/" else "mul", other))
        return folded(factors, self.doubts)

    def _denominator(self, first: Node, start: int, numerals: bool) -> Node:
        """t/2n is t/(2n), but 1/2 (a + b) and 1/n \\sum are products."""
        node, extended = first, False
        while self.factor_follows() and not first_token(self.items[self.at]).spaced:
            if self.peek() in (r"\sum", r"\prod", r"\int") or (numerals and self.peek() in BRACKETS):
                break
            node, extended = Node("mul", (node, self.factor())), True
        self.doubt(
            start,
            "all that follows the / is read as the denominator"
            if extended
            else "the denominator is read as ending there",
        )
        return node

    def factor(self) -> Node:
        start, column = self.at, self.column()
        self.effort += 1
        if self.effort > 4 * MOST_ITEMS:  # Nested products are read more than once.
            self.fail("the formula is too deeply nested")
        node = self._atom()
        while self.peek() in ("^", "_", "'", "!"):
            if self.take("!"):
                if self.peek() == "!":
                    self.fail("there is no double factorial")
                node = Node("call", (node,), "factorial", column)
                continue
            below, above, primes = self.scripts()
            if self._is_positive_part(node, start, below, above) and not primes:
                node = Node("call", (node, number(0)), "max", column)
                node = self._raised(node, above, start) if below and above else node
            elif below is not None or primes:
                is_bracket = self.items[start].text in ("(", "[") and not primes
                value = self._evaluated(node, below, above) if is_bracket else None
                node = value or opaque(self.items[start : self.at], is_object=bool(primes))
            elif above is not None:
                node = self._raised(node, above, start)
        return node

    def _is_positive_part(self, node: Node, start: int, below: list[Item] | None, above: list[Item] | None) -> bool:
        """(x)_+ and (x - 1)^+. Of a matrix, the second is an inverse."""
        names = {part.text for part in walk(node) if part.kind == "name"}
        is_number = below or not any(name[0].isupper() and name not in self.scalars for name in names)
        return source_of(below or above or []) == "+" and self.items[start].text in BRACKETS and bool(is_number)

    def _raised(self, base: Node, above: list[Item], start: int) -> Node:
        text, name = (
            word_of(above[0]) if len(above) == 1 and word_of(above[0]) else source_of(above),
            flat_name(base) or "",
        )
        matrix = name[:1].isupper() and name[0] not in "CKLNRT" and name not in self.scalars
        transposed = text in symbols.TRANSPOSES or (
            text == "T"
            and "T" not in self.scalars
            and (matrix or (self.factor_follows() and base.kind != "number" and name not in self.scalars))
        )
        if transposed or (matrix and text in ("-1", "c")) or (len(above) == 1 and word_of(above[0]) == "T"):
            self.objects |= {
                part.text
                for part in walk(base)
                if part.kind in ("name", "entry") and part.text not in self.scalars and part is base
            }
            if (
                self.factor_follows()
                and (following := letter_of(self.items[self.at]))
                and following not in self.scalars
            ):
                self.objects.add(following + "_" * (self.peek(1) == "_"))
            return opaque(self.items[start : self.at], is_object=True)
        counted = (
            len(above) == 1 and isinstance(above[0], Group) and above[0].text == "(" and base.kind in ("name", "entry")
        )
        is_label = base.kind in ("name", "entry") and name != "e" and bool(_LABEL.fullmatch(text))
        if is_label and not all(letter in self.scalars for letter in text):
            return opaque(self.items[start : self.at])
        if text in ("+", "-", "*") or (counted and name != "e") or (len(above) == 1 and len(word_of(above[0])) > 1):
            return opaque(self.items[start : self.at])
        return Node("pow", (base, self.expression(above)), column=first_token(self.items[start]).start + 1)

    def _number(self) -> Node:
        column, digits = self.column(), ""
        while self.peek().isascii() and (
            self.peek().isdigit() or (self.peek() == "." and self.peek(1).isdigit() and "." not in digits)
        ):
            digits += self.next().text
            if (
                (comma := self.group("{"))
                and source_of(comma.items) == ","
                and re.fullmatch(r"\d{3}\D*", "".join(map(self.peek, range(1, 5))))
            ):
                self.at += 1
        return Node("number", (), digits, column)

    def _atom(self) -> Node:
        start, column = self.at, self.column()
        if self.peek().isascii() and (self.peek().isdigit() or (self.peek() == "." and self.peek(1).isdigit())):
            return self._number()
        item = self.next()
        text = item.text
        if (name := function_of(item)) and name not in self.functions:
            return self.function(name, start)
        if isinstance(item, Group) and text != WORDS:
            return self._bracketed(item)
        if text in (r"\frac", r"\binom"):
            top, bottom = self.argument(), self.argument()
            if text == r"\frac" and (slope := self.derivative(start, top, bottom)):
                return slope
            parts = self.expression(top), self.expression(bottom)
            return Node("div", parts) if text == r"\frac" else Node("call", parts, "binomial", column)
        if text == r"\sqrt":
            degree = self.group("[") and self.next()
            inside = self.expression(self.argument())
            if not isinstance(degree, Group) or source_of(degree.items) == "2":
                return Node("call", (inside,), "sqrt", column)
            return Node("pow", (inside, Node("div", (number(1), self.expression(degree.items)))), column=column)
        if text in (r"\sum", r"\prod"):
            return self.big_operator(start)
        if text == r"\int":
            return self.integral(start)
        if text in symbols.OPAQUE_OPERATORS:
            return self.swallowed(start, self.scripts()[0], is_object=text == r"\nabla")
        self.at = start
        name = self._letter()
        return self._unexpected(self.next()) if name is None else self._named(name, start)

    def _bracketed(self, group: Group) -> Node:
        items, column = group.items, group.first.start + 1
        inside = bare(items)
        lone = len(inside) == 1 and letter_of(inside[0])
        if group.text == r"\lVert" or (group.text == r"\lvert" and len(inside) == 1 and inside[0].text == r"\lvert"):
            self.objects |= {lone} if lone and lone not in self.scalars else set()
            return opaque([group])
        listing = any(item.text in (*_SEPARATORS, ":", *symbols.RELATIONS) for item in items)
        if group.text == r"\langle" or (
            group.text == r"\lvert" and (listing or (lone and lone[0].isupper() and lone not in self.scalars))
        ):
            return opaque([group])
        if group.text == r"\begin" and (value := cases.by_cases(self.expression, items)):
            return value
        if (
            group.text == r"\begin"
            or (listing and group.text != "{")
            or (lone and group.text in ("[", r"\{") and self.peek() != "_")
        ):
            return opaque([group], is_object=True)
        if (
            group.text == "{"
            and (self.group("(") or self.peek() in ("_", "'"))
            and (
                inside[:1]
                and (
                    lone
                    or inside[0].text in (*symbols.ACCENTS, *symbols.OBJECT_STYLES)
                    or inside[1:2]
                    and inside[1].text == "_"
                )
            )
            and not any(item.text in symbols.INFIX for item in inside)
        ):
            self.at -= 1  # The braces only wrap a name.
            self.items = [*self.items[: self.at], *inside, *self.items[self.at + 1 :]]
            return self._atom()
        if group.text + group.last.text in ("(]", "[)"):
            self.fail("the brackets do not match")
        node = self.expression(items)
        if group.text == "{" and node.kind in ("add", "sub") and len(self.items) > 1 and self.peek() not in ("^", "!"):
            self.doubts.append(f"The braces around {source_of(items)[:60]}, which do not print, are read as brackets.")
        function = "abs" if group.text == r"\lvert" else _ROUNDED.get(group.text)
        return node if function is None else Node("call", (node,), function, column)

    def _letter(self) -> str | None:
        """A letter with its accents and its style, or a word."""
        start, item = self.at, self.next()
        name = letter_of(item) or re.sub(r"[ -]", "", word_of(item).replace(r"\,", "").replace("I\\!", ""))
        mark = symbols.ACCENTS.get(item.text) or symbols.OBJECT_STYLES.get(item.text)
        if name in self.twins:
            self.at = start
            self.fail(f"there are two forms of the letter {name}, which may or may not be one variable")
        if mark:
            inside, outer = self.argument(), (self.items, self.at)
            self.items, self.at = inside, 0
            try:
                inner = "1" if source_of(inside) == "1" else self._letter() if inside else None
                scripts = inside[self.at :] if inner != "1" else []
            finally:
                self.items, self.at = outer
            if inner and scripts[:1] and scripts[0].text == "_":
                self.items = [*self.items[: self.at], *scripts, *self.items[self.at :]]
            elif not inner or scripts:
                inner = re.sub(r"\W", "", source_of(inside)) if all(letter_of(part) for part in inside) else None
                self.at = self.at if inner else start
                return inner or None
            name = f"{inner}_{mark}"
            if item.text in symbols.OBJECT_STYLES or inner in self.objects:
                self.objects |= {name, name + "_"}
        if re.fullmatch(r"1?\w*[A-Za-z]\w*", name, re.ASCII):
            return name
        self.at = start
        return None

    def _indices(self, below: list[Item]) -> tuple[Node, ...] | None:
        """A subscript is a label, such as max, or a list of indices."""
        label = re.sub(r"\\(?:text|math|operator)\w*|[\\{} ]", "", source_of(below))
        if label.isascii() and label.isdigit():
            return (Node("number", (), label),)
        if re.fullmatch(r"[A-Za-z]+", label) and not any(item.text in symbols.OBJECT_STYLES for item in below):
            is_label = below[0].text == WORDS or (len(below) > 1 and not set(label) <= set("ijklmnst"))
            return (
                Node(
                    "name",
                    (),
                    (letter_of(below[0]) if len(below) == 1 else None) or label + "_" * (is_label and len(label) < 3),
                ),
            )
        try:
            return tuple(self.expression(part) for part in split(below, ","))
        except Unreadable:
            return None

    def _named(self, name: str, start: int) -> Node:
        column, word = first_token(self.items[start]).start + 1, self.items[start].text == WORDS
        below, above, primes = self.scripts()
        if above is not None and source_of(above) == "*":
            name, above = name + "_star", None
        elif below is not None and source_of(below) == "*":
            name, below = name + "_substar", None
        if _INDICATOR.fullmatch(name) and above is None and not primes and (value := self._indicator(below)):
            self.objects -= {name, name + "_"}
            return value
        indices = () if below is None else self._indices(below)
        bracket, scalar = self.group(*BRACKETS), name in self.scalars
        if bracket and _ORDERS.fullmatch(name) and not scalar and name not in self.functions:
            self.at += 1
            return opaque(self.items[start : self.at], unique=True)
        if name not in self.functions and not scalar and _RANDOM.fullmatch(name) and (bracket or len(name) > 1):
            return self.swallowed(start, None) if self.factor_follows() else opaque(self.items[start : self.at])
        if word and len(name) > 1 and not bracket and self.factor_follows() and name not in self.scalars:
            return self.swallowed(start, below)
        if indices is None:
            self.at += bool(bracket)
            return opaque(self.items[start : self.at])
        node = Node("entry", indices, name + "_", column) if indices else Node("name", (), name, column)
        if bracket and self._is_applied(node, bracket, above is not None, word, primes):
            return self._applied(node, above, primes, start)
        if primes:
            node = node._replace(text=name + "_prime" * primes + "_" * bool(indices))
            if name in self.functions:
                node = opaque(self.items[start : self.at])
        return node if above is None else self._raised(node, above, start)

    def _indicator(self, below: list[Item] | None) -> Node | None:
        bracket = self.group(*BRACKETS, "{")
        if below is not None:
            return None if self.group("(") else cases.indicator(self.expression, below)
        value = cases.indicator(self.expression, [bracket]) if bracket else None
        self.at += value is not None
        return value

    def _is_applied(self, head: Node, bracket: Group, raised: bool, word: bool, primes: int) -> bool:
        name, flat = head.text.rstrip("_"), flat_name(head)
        if flat in self.functions or head.text in self.functions:
            return True
        is_scalar = flat in self.scalars or head.text in self.scalars or name in ("e", "pi")
        is_factor = (is_scalar or name in self.alone) and (
            raised or (bracket.items[1:] and bracket.items[0].text.isdigit())
        )
        if _is_an_argument(bracket) and (not is_factor or len(split(bracket.items, _SEPARATORS)) > 1):
            return True
        if is_scalar or is_factor and name not in _USUAL_FUNCTIONS:
            return False
        if (
            name in self.applied
            or (word and len(name) > 1)
            or primes
            or (name in _USUAL_FUNCTIONS and name not in self.alone)
        ):
            return True
        if name in _USUAL_FUNCTIONS or not (raised or name in self.alone):
            self.doubts.append(f"{flat or name}{source_of([bracket])[:40]} is read as a product.")
        return False

    def _applied(self, head: Node, above: list[Item] | None, primes: int, start: int) -> Node:
        bracket, flat = self.next(), flat_name(head)
        assert isinstance(bracket, Group)
        runs = head.kind == "entry" and all(
            part.kind != "name"
            or part.text.islower()
            and (len(part.text) == 1 or part.text in symbols.LETTERS.values())
            for part in head.parts
        )
        labelled = flat is not None and (
            flat in self.functions or (head.text not in self.functions and (not runs or head.parts[0].kind == "number"))
        )
        name, given = (flat or "", ()) if labelled else (head.text, head.parts)
        if name[0] in "fpq" and any(item.text in _SEPARATORS[2:] for item in bracket.items):
            name += "_given"
        power = "" if above is None else source_of(above)
        try:
            parts = [part for part in split(bracket.items, _SEPARATORS) if part]
            arguments = (*given, *map(self.expression, parts))
        except Unreadable:
            arguments = ()
        order = re.fullmatch(r"\((\d)\)", power)
        if (
            not arguments
            or (bracket.text != "(" and name not in self.functions)
            or ((primes or order) and len(arguments) > 1)
            or not (order or power in ("", "2"))
        ):
            return opaque(self.items[start : self.at])
        if primes or order:
            node = Node("slope", (number(int(order[1]) if order else primes), *arguments), name, head.column)
        else:
            is_gamma = name == "Gamma" and not arguments[1:] and name not in self.functions and name not in self.scalars
            node = Node("call" if is_gamma else "use", arguments, name, head.column)
        return Node("pow", (node, number(2))) if power == "2" else node
