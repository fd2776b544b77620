"""From the meaning of a formula to a kernel term: names get their sorts, and definitions are written out."""

import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count

from pacproofs.elaborate.types import COUNTING, OBJECTS
from pacproofs.kernel.enclosures import enclose
from pacproofs.kernel.syntax import Derivative, Eq, ForAll, Indicator, Le, Limit, Ne, Variable, e, exp, pi
from pacproofs.kernel.terms import INT, REAL, Arrow, Refused, Sort, Term, as_term, bind, make, substitute
from pacproofs.notation.functions import FUNCTIONS
from pacproofs.notation.latex import name_latex, to_latex
from pacproofs.notation.parser import negative, quotient
from pacproofs.notation.syntax.lexer import GREEK_NAMES, LONGEST_NUMBER
from pacproofs.notation.tree import (
    BINDERS,
    RELATIONS,
    UNINTERPRETED,
    Let,
    Node,
    Unreadable,
    flat_name,
    free_names,
    separators_of,
    substituted,
    variable,
    walk,
)
from pacproofs.terms import special
from pacproofs.terms.forms import size

LARGEST_DIGITS = 100_000  # of a number that the text works out to, such as 9^9^9
MOST_PARTS = 5000  # of one formula, once its definitions are written out
MOST_PRIMES = 4
CONSTANTS = {"pi": pi, "e": e}
_LARGEST_BITS = LARGEST_DIGITS * 10 // 3
_COMPARE = {"eq": Eq, "ne": Ne, "lt": Term.__lt__, "le": Term.__le__, "gt": Term.__gt__, "ge": Term.__ge__}
_INSIDE, _OUTSIDE = as_term(0) < 1, as_term(1) < 0  # of the range of a definition
Bound = Mapping[str, Term]


class NeedsInteger(Unreadable):
    """`names` are the real variables and sequences that stand where an integer must."""

    def __init__(self, role: str, term: Term, column: int) -> None:
        self.names = sorted(x.data[0] for x in term.free if getattr(x.sort, "result", x.sort) != INT)
        advice = f"list {', '.join(self.names)} among the integers" if self.names else "write it with +, -, * and floor"
        super().__init__(f"{role} must be an integer: {advice}", column)
        self.role, self.column = role, column


def indices_of(node: Node) -> set[str]:
    return {part.text for part in walk(node) if part.kind in ("sum", "product", "each")}


@lru_cache(maxsize=1 << 12)
def sequences_in(node: Node, indices: frozenset[str] = frozenset()) -> frozenset[str]:
    """The stems whose subscripts run with a sum, or are more than a name or a number."""
    runs = node.kind == "entry" and (flat_name(node) is None or not indices.isdisjoint(free_names(node)))
    inner = indices | {node.text} if node.kind in ("sum", "product", "each", "limit") else indices
    found = (sequences_in(part, indices if place else inner) for place, part in enumerate(node.parts))
    return frozenset([node.text] if runs else ()).union(*found)


def whole_number(term: Term) -> Term:
    """4/2 as 2, so that it can be an exponent of a negative number."""
    try:
        low, high = enclose(term, 64) if term.sort == REAL and not term.free else (0, 1)
    except Refused:
        return term
    return as_term(low) if low == high and Fraction(low).denominator == 1 else term


def _sized(term: Term, node: Node) -> Term:
    """Refuse a huge number before anything tries to work it out."""
    try:
        *base, times = (enclose(part, 32).absolute().high if not part.free else None for part in term.args)
    except Refused:
        return term
    if times is None:
        return term
    size = times if term.op == "factorial" else base[0] if base else Fraction(3)
    bits = 1 if size is None else abs(size.numerator.bit_length() - size.denominator.bit_length())
    if times * (bits or Fraction(1, 1000)) > _LARGEST_BITS:
        what = "power" if term.free else "number"
        raise Unreadable(f"this {what} is too large: the limit is about {LARGEST_DIGITS} digits", node.column)
    return term


def _numeral(node: Node) -> Term:
    digits, _, exponent = node.text.lower().partition("e")
    if len(node.text) > LONGEST_NUMBER or abs(int(exponent or 0)) > LONGEST_NUMBER:
        raise Unreadable(f"a number may have at most {LONGEST_NUMBER} digits", node.column)
    if node.text.isdigit():
        return as_term(int(node.text))
    return as_term(Fraction(digits) * Fraction(10) ** int(exponent or 0))


def function_sort(argument: Sort, arguments: int, result: Sort = REAL) -> Sort:
    for _ in range(arguments):
        result = Arrow(argument, result, total=True)
    return result


def _with_place(form: str, name: str, place: int) -> str:
    """The notation, with a numbered place for each use of a letter outside a word."""
    token = r"\\(?:mathrm|text|operatorname)\{\w*\}|\\[A-Za-z]+|[A-Za-z]"
    return re.sub(token, lambda found: f"#{place}" if found[0].lstrip("\\") == name else found[0], form)


def _is_named(value: Term, name: str) -> bool:
    return value.op == "variable" and value.sort != INT and value.data[0] == name and name.isidentifier()


def _is_a_label(name: str) -> bool:
    """Whether a subscript with this name is no index, as in e_beta."""
    return name in GREEK_NAMES or "__" in name


def _at_an_end(need: Term, x: Term, end: Term | int) -> Term:
    """A definition whose range is an interval holds between two ends if it does at both."""
    if x not in need.free:
        return need
    if need.op not in ("lt", "le"):  # An equation says that the argument is an integer.
        return _INSIDE if need.op == "eq" and x.sort == INT else _OUTSIDE
    if any(x in side.free and (size(side) > 3 or side.op not in ("variable", "add", "sub")) for side in need.args):
        return _OUTSIDE  # It may fail in between.
    if isinstance(end, Term):
        return substitute(need if x.sort == INT else Le(*need.args), {x: end})  # An integral needs no end.
    return _OUTSIDE if x in need.args[end < 0].free else _INSIDE


CAPTURED = "a name in a definition is read as keeping its own value where it is bound again"


class Builder:
    """`variables` may be named e or pi. Choices of the kind `second` take their second reading.

    In `print`, a variable may depend on another without saying so.
    """

    def __init__(
        self,
        integers: Collection[str] = (),
        sequences: Collection[str] = (),
        definitions: Mapping[str, Let] | None = None,
        variables: Collection[str] = (),
        in_print: bool = False,
        second: str = "",
    ) -> None:
        self.integers, self.sequences, self.definitions = integers, sequences, definitions or {}
        self.variables, self.in_print, self.second = variables, in_print, second
        self.may_use_theories = True
        self.law: Node | None = None  # the distribution by which means are written out
        self.has_any_norm = False  # whether a norm with no subscript need not be the Euclidean one
        self.pairs: Collection[str] = ()  # the stems that take two indices
        self.unknowns: dict[object, tuple[Term, str]] = {}  # each with its notation, which has #1 for an argument
        self.used: dict[str, Let] = {}
        self.choices: dict[str, str] = {}  # the first reading of each that was met, and where
        self.domains: list[Term] = []  # what the definitions that were used ask of their arguments
        self.sources: dict[Term, Node] = {}  # of the conditions
        self.doubtful: Collection[str] = ()  # the names that the text may have defined
        self.declared: Collection[str] | None = None  # the names whose type a document gives
        self.conventions: set[str] = set()  # the topics on which it took the usual one
        self._open: list[str] = []
        self._parts = 0

    def whole(self, node: Node) -> Term:
        self._parts, self._open = 0, []
        try:
            return self.term(node, {})
        except Refused as refusal:
            raise Unreadable(refusal.reason, node.column) from None
        except RecursionError:
            raise Unreadable("the statement is too deeply nested") from None

    def claim(self, node: Node) -> Term:
        return self.whole(node)

    def term(self, node: Node, bound: Bound) -> Term:
        self._parts += 1
        if self._parts > MOST_PARTS:
            raise Unreadable(f"with its definitions written out, the formula has more than {MOST_PARTS} parts")
        kind = node.kind
        if kind == "number":
            return _numeral(node)
        if kind == "choice":
            self.choices.setdefault(node.text, node.source)
            return self.term(node.parts[node.text == self.second], bound)
        if kind == "infinity":
            word = r"\infty does not give one real number, and" if self.in_print else "oo"
            raise Unreadable(f"{word} can only be a limit of a sum, a product or an integral", node.column)
        if kind == "dots":
            raise Unreadable("the dots stand for terms whose pattern is not clear")
        if kind in BINDERS:
            return self._binder(node, bound)
        if kind == "object" and node.text in OBJECTS and self._has_value(node.parts[0], bound):
            return self.term(node.parts[0], bound)
        if kind in UNINTERPRETED:
            return self._uninterpreted(node, bound)
        if kind == "name":
            return self._name(node.text, node, bound)
        if kind == "entry":
            return self._entry(node, bound)
        if kind == "property":
            raise Unreadable(f"“{node.text}” has no meaning for a step about numbers alone", node.column)
        return self.operation(node, [self.term(part, bound) for part in node.parts if part.kind != "separators"], bound)

    def operation(self, node: Node, parts: list[Term], bound: Bound) -> Term:
        kind = node.kind
        if kind in RELATIONS:
            return _COMPARE[kind](*parts)
        if kind == "indicator":
            return Indicator(parts[0])
        if kind == "call":
            return self._call(node, parts)
        if kind in ("use", "derivative") and node.text in bound and not _is_named(bound[node.text], node.text):
            return self._of_a_bound_function(node, parts, bound)
        if kind == "use":
            return self._use(node, parts, bound)
        if kind == "derivative":
            return self._derivative(node, parts, bound)
        if kind == "pow":
            return _sized(exp(parts[1]) if parts[0] == e else parts[0] ** whole_number(parts[1]), node)
        return negative(*parts) if kind == "neg" else quotient(*parts) if kind == "div" else make(kind, tuple(parts))

    def _of_a_bound_function(self, node: Node, parts: list[Term], bound: Bound) -> Term:
        """The f(x) of a supremum over f, or of a definition that takes f, depends on what f stands for."""
        value, separators = bound[node.text], separators_of(node)
        if node.kind == "derivative":
            raise Unreadable(f"{node.text} is bound, and has no derivative here", node.column)
        if value.op == "variable" and _is_named(value, name := value.data[0]):
            places = ", ".join(f"#{at + 1}" for at in range(len(parts)))
            return self._use(Node("use", node.parts, name, source=f"{name_latex(name)}({places})"), parts, bound)
        places = f"{separators[:1] or ','} ".join(f"#{at + 2}" for at in range(len(parts)))
        own = Node("use", (variable(node.text), *node.parts), f"value of {node.text}", source=f"#1({places})")
        return self._use(own, [value, *parts], bound)

    def _has_value(self, node: Node, bound: Bound) -> bool:
        """Whether it is a name that is bound or defined."""
        names = {node.text, flat_name(node)} if node.kind in ("name", "entry", "use") else set()
        return any(name in bound or name in self.definitions for name in names)

    def unknown(
        self, key: object, form: str, arguments: Sequence[Term], sort: Sort = REAL, result: Sort = REAL
    ) -> Term:
        """A number, or the value of a function, of which nothing is known."""
        if any(not argument.total for argument in arguments[:-1]):
            # Only the last argument may lack a value, so this becomes a function of the variables in them.
            free = {x for argument in arguments for x in argument.free if not isinstance(x.sort, Arrow)}
            form = re.sub(r"#(\d+)", lambda place: to_latex(arguments[int(place[1]) - 1]), form)
            key, arguments = (key, *arguments), sorted(free, key=lambda x: x.data[0])
        return self.named((key, len(arguments), sort), form, function_sort(sort, len(arguments), result))(*arguments)

    def named(self, key: object, form: str, sort: Sort) -> Term:
        """The variable that is shown in this notation."""
        if key not in self.unknowns:
            # Stored proofs show this name. No name of the user's has two underscores in a row.
            words = re.findall(r"[A-Za-z0-9]+", re.sub(r"\\(math\w+|operatorname|text|left|right)|#\d+", "", form))
            stem = "_".join(words)[:24].strip("_0123456789") or "term"
            name = f"{stem}__{len(self.unknowns) + 1}{'_' * isinstance(sort, Arrow)}"
            self.unknowns[key] = Variable(name, sort), form
        return self.unknowns[key][0]

    def arguments_of(self, node: Node, bound: Bound) -> tuple[list[Term], str, object]:
        """An uninterpreted part is a function of the bound variables in it, and of the indices of its sequences.

        These come with its notation, and with what tells it from other parts.
        """
        parts = list(walk(node))
        running = [
            x for part in parts if part.kind == "entry" and part.text in self.sequences for x in walk(*part.parts)
        ]
        inside = [flat_name(part) or "" for part in parts]
        # A definition may bring in a bound variable unseen.
        hidden = (
            list(bound)
            if any({name, part.text} & self.definitions.keys() for name, part in zip(inside, parts, strict=True))
            else []
        )
        indices = [x.text for x in running if x.kind == "name" and x.text in self.integers]
        names = list(dict.fromkeys([*(name for name in inside if name in bound or name in indices), *hidden]))
        key, form = node, node.source or node.text
        for place, name in enumerate(names, 1):
            key = substituted(key, name, variable(f"#{place}"))
            form = _with_place(form, name, place)
        values = [self._name(name, node, bound, as_argument=True) for name in names]
        return values, form, (key, tuple(names) if hidden else ())

    def _uninterpreted(self, node: Node, bound: Bound) -> Term:
        values, form, key = self.arguments_of(node, bound)
        return self.unknown(
            key,
            form,
            values,
            INT if all(value.sort == INT for value in values) else REAL,
            INT if node.kind == "size" else REAL,
        )

    def _name(self, name: str, node: Node, bound: Bound, as_argument: bool = False) -> Term:
        if name in bound:
            return bound[name]
        let = self.definitions.get(name)
        if let is not None and not let.parameters:
            return self._expanded(let, [], node, bound)
        if let is not None and self.in_print and not as_argument:
            return self._expanded(let, [self._name(x, node, bound, True) for x in let.parameters], node, bound)
        if let is not None and not as_argument:
            raise Unreadable(f"the function {name} needs its arguments", node.column)
        if name in CONSTANTS and name not in self.variables:
            return CONSTANTS[name]
        stem = name.rstrip("0123456789")
        if stem != name and stem + "_" in self.sequences:
            return self._entry(Node("entry", (Node("number", (), name[len(stem) :]),), stem + "_"), bound)
        return self.symbol(name + "'" * (name in CONSTANTS), INT if name in self.integers else REAL, [], node)

    def symbol(self, name: str, values: Sort, indices: Sequence[Term], node: Node) -> Term:
        """A variable, or an entry of a sequence."""
        return Variable(name, function_sort(INT, len(indices), values))(*indices)

    def _fits(self, let: Let, arguments: Sequence[Term]) -> bool:
        """In print, w_t and w_{t,i} are different things, and a definition of one says nothing of the other."""
        return not self.in_print or len(arguments) == len(let.parameters)

    def _keeps(self, let: Let, name: str, sort: Sort) -> bool:
        """Whether a name in a definition has a value of its own, as an index that the text has fixed does."""
        is_fixed = name in self.definitions or (sort == INT and name in (self.declared or ()))
        return is_fixed and name in free_names(let.body) and name not in let.parameters

    def _expanded(self, let: Let, arguments: list[Term], node: Node, bound: Bound) -> Term:
        """A name in the body means what it does where the definition is used, as x does in dy/dx with y = x^2."""
        if len(arguments) != len(let.parameters):
            raise Unreadable(f"{let.name.rstrip('_')} takes {len(let.parameters)} argument(s)", node.column)
        if let.name in self._open:
            raise Unreadable(f"{let.name} is defined in terms of itself", node.column)
        self._open.append(let.name)
        self.used[let.name] = let
        if captured := {name for name, x in bound.items() if self._keeps(let, name, x.sort)}:
            self.choices.setdefault(CAPTURED, min(captured))
            bound = {name: x for name, x in bound.items() if name not in captured or self.second == CAPTURED}
        inner = {**bound, **dict(zip(let.parameters, arguments, strict=True))}
        term = self.term(let.body, inner)
        self.domains += [self.term(condition, inner) for condition in let.domain]
        self._open.pop()
        return term

    def _indices(self, node: Node) -> tuple[Node, ...]:
        """Beside a_{ij}, the subscripts of a_{12} and a_{2k} are two indices each."""
        index = node.parts[0]
        if node.text not in self.pairs or node.parts[1:]:
            return node.parts
        if index.kind == "number" and len(index.text) == 2:
            return tuple(Node("number", (), digit) for digit in index.text)
        return index.parts if index.kind == "mul" else node.parts

    def _entry(self, node: Node, bound: Bound) -> Term:
        flat, stem, indices = flat_name(node), node.text, self._indices(node)
        runs = any(free_names(index) & bound.keys() for index in indices)
        if flat is not None and (flat in bound or (flat in self.definitions and not runs)):
            return self._name(flat, node, bound)
        if flat is not None and not runs and stem not in self.sequences and stem not in self.definitions:
            return self._name(flat, node, bound)
        values = [self.term(index, bound) for index in indices]
        if stem in self.definitions and self._fits(self.definitions[stem], values):
            return self._expanded(self.definitions[stem], values, node, bound)
        reals = {x for value in bound.values() for x in value.free if x.sort != INT}
        is_real = any(reals & value.free or (not value.free and value.sort == REAL) for value in values)
        is_real |= any(value.sort != INT and not value.total for value in values)
        is_real |= any(x.sort != INT and _is_a_label(x.data[0]) for value in values for x in value.free)
        if self.in_print and (is_real or stem in self.definitions):
            places = ",".join(f"#{at + 1}" for at in range(len(values)))
            return self.unknown(("entry", stem), f"{name_latex(stem.rstrip('_'))}_{{{places}}}", values)
        values = [self._integer(value, "a subscript", node) for value in values]
        result = INT if stem in self.integers or stem.rstrip("_") in self.integers and flat in self.integers else REAL
        return self.symbol(stem, result, values, node)

    def _use(self, node: Node, arguments: list[Term], bound: Bound) -> Term:
        """H(X | Y) is not H(X, Y). A definition that was typed with commas serves for either."""
        let, separators = self.definitions.get(node.text), separators_of(node)
        if (
            let
            and let.parameters
            and (let.separators == separators or not self.in_print)
            and self._fits(let, arguments)
        ):
            return self._expanded(let, arguments, node, bound)
        form = node.source or f"{node.text}({', '.join(f'#{at + 1}' for at in range(len(arguments)))})"
        return self.unknown(("use", node.text, separators), form, arguments)

    def _derivative(self, node: Node, parts: list[Term], bound: Bound) -> Term:
        primes, let = parts[0].data, self.definitions.get(node.text)
        if let is None or len(let.parameters) != len(parts) - 1 or not 0 < primes <= MOST_PRIMES:
            return self.unknown(("derivative", node.text, primes), node.source, parts[1:])
        x, before = (
            self._fresh(let.parameters[-1], REAL, {**bound, **{f"#{k}": p for k, p in enumerate(parts[1:-1])}}),
            len(self.domains),
        )
        term = self._expanded(let, [*parts[1:-1], x], node, bound)
        self.domains[before:] = [substitute(need, {x: parts[-1]}) for need in self.domains[before:]]
        for _ in range(primes - 1):
            term = Derivative(term, x, x)
        return Derivative(term, x, parts[-1])

    @staticmethod
    def _integer(term: Term, role: str, node: Node) -> Term:
        term = whole_number(term)
        if term.sort != INT:
            raise NeedsInteger(role, term, node.column)
        return term

    def _call(self, node: Node, arguments: list[Term]) -> Term:
        name = node.text
        function = FUNCTIONS[name]
        if len(arguments) != function.arguments and (function.arguments or len(arguments) < 2):
            wanted = "one argument" if function.arguments == 1 else "two arguments"
            raise Unreadable(f"{name} takes {wanted}", node.column)
        for place in function.integers:
            arguments[place] = self._integer(arguments[place], f"an argument of {name}", node)
        term = function.build(*arguments)
        return _sized(term, node) if name in ("exp", "factorial") else term

    def _fresh(self, name: str, sort: Sort, bound: Bound) -> Term:
        """A variable that captures nothing in a definition or in its argument."""
        taken = {x.data[0] for key, value in bound.items() if key != name for x in value.free}
        taken |= {name for let in self.definitions.values() if self._keeps(let, name, sort)}
        return Variable(next(name + "'" * k for k in count() if name + "'" * k not in taken), sort)

    def _limit(self, node: Node, bound: Bound) -> Term:
        name, (body, point, side) = node.text, node.parts
        end = self._end(point, "integral", node, bound)
        is_counting = (
            end == 1
            and not isinstance(end, Term)
            and (name in COUNTING or name in self.integers or any(sequences_in(body, frozenset([name]))))
        )
        x = self._fresh(name, INT if is_counting else REAL, bound)
        value = self.term(body, {**bound, name: x})
        if is_counting:
            return Limit(value, x)
        return special.limit(bind(x, value), end, self.term(side, bound).data)

    def _binder(self, node: Node, bound: Bound) -> Term:
        kind, name, before = node.kind, node.text, len(self.domains)
        if kind == "at":
            return self.term(node.parts[0], {**bound, name: self.term(node.parts[1], bound)})
        if kind == "limit":
            limit = self._limit(node, bound)
            self.domains[before:] = [_OUTSIDE] * bool(self.domains[before:])
            return limit
        x = self._fresh(name, REAL if kind in ("integral", "diff") else INT, bound)
        body = self.term(node.parts[0], {**bound, name: x})
        return self.ranging(node, x, body, before, bound)

    def ranging(self, node: Node, x: Term, body: Term, before: int, bound: Bound) -> Term:
        """A binder whose body has been built. The domains from `before` on are those that the body needs."""
        kind, name = node.kind, node.text
        inside, self.domains[before:] = self.domains[before:], []
        if kind == "diff":
            point = self._name(name, node, bound)
            if self.in_print and x not in body.free and body.free:
                unknown = Node("uninterpreted", (node.parts[0], variable(name)), f"d/d{name}", source=node.source)
                return self._uninterpreted(unknown, bound)
            if point.op == "variable" and point.sort == INT:
                raise Unreadable(f"a derivative needs a real variable, and {name} is an integer", node.column)
            self.domains += [substitute(need, {x: point}) for need in inside]
            return Derivative(body, x, point)
        ends = [self._end(end, kind, node, bound) for end in node.parts[1:]]
        self.domains += [_at_an_end(need, x, end) for need in inside for end in ends]
        if kind == "each" and ends[0] != 1 and ends[1] != -1:
            limits = [Le(*(end, x)[::way]) for end, way in zip(ends, (1, -1), strict=True) if end not in (1, -1)]
            return ForAll([x], limits, body)
        if kind == "each" or (term := special.endless(kind, bind(x, body), *ends)) is None:
            what = "range" if kind == "each" else kind
            raise Unreadable(f"this {what} cannot have these infinite limits", node.column)
        return term

    def _end(self, end: Node, kind: str, node: Node, bound: Bound) -> Term | int:
        """1 for oo, and -1 for -oo."""
        if "infinity" in (end.kind, end.kind == "neg" and end.parts[0].kind):
            return 1 if end.kind == "infinity" else -1
        term = self.term(end, bound)
        role = f"a limit of a {'range' if kind == 'each' else kind}"
        return term if kind == "integral" else self._integer(term, role, node)
