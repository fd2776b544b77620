"""Immutable terms and formulas, their sorts, and substitution.

There is one binder, `lambda`. A bound variable is an index that counts binders outwards, so substitution cannot
capture. A sum, an integral or a quantifier is an operator applied to a lambda.

Two things are kept for display and ignored by equality: a `hint` (a bound variable's name, or that `a <= b` was
written `b >= a`) and a `label` (the abbreviation that the term is the expansion of).
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, wraps
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, TypeAlias, TypeVar
from weakref import ref


class Refused(Exception):
    """The kernel will not build this term or make this inference."""

    def __init__(self, reason: str, *terms: Term) -> None:
        super().__init__(reason)
        self.reason, self.terms = reason, terms


def require(condition: bool, reason: str, *terms: Term) -> None:
    """Every check in the kernel goes through here, so that the tests can switch each one off in turn."""
    if not condition:
        raise Refused(reason, *terms)


class Arrow(NamedTuple):
    """The sort of a function. A total one has a value at every argument."""

    argument: Sort
    result: Sort
    total: bool = False


Sort: TypeAlias = "str | Arrow"
Operand: TypeAlias = "Term | int | Fraction"
INT, REAL, BOOL = "integer", "real", "formula"
SEQUENCE, FUNCTION = Arrow(INT, REAL), Arrow(REAL, REAL)

# operator: (sorts of the arguments, sort of the result, whether it has a value at all arguments).
# A result of None is an integer if the arguments are, and a real otherwise.
SIGNATURES: dict[str, tuple[tuple[Sort, ...], str | None, bool]] = {
    **dict.fromkeys(("add", "sub", "mul", "min", "max"), ((REAL, REAL), None, True)),
    **dict.fromkeys(("neg", "abs"), ((REAL,), None, True)),
    **dict.fromkeys(("exp", "sin", "cos", "atan"), ((REAL,), REAL, True)),
    **dict.fromkeys(("log", "sqrt", "acos"), ((REAL,), REAL, False)),
    **dict.fromkeys(("div", "rpow"), ((REAL, REAL), REAL, False)),
    "pow": ((REAL, INT), REAL, False),
    "pi": ((), REAL, True),
    "floor": ((REAL,), INT, True),
    "factorial": ((INT,), INT, False),
    "binomial": ((INT, INT), INT, True),
    "indicator": ((BOOL,), INT, True),
    **dict.fromkeys(("sum", "product"), ((SEQUENCE, INT, INT), REAL, False)),
    "series": ((SEQUENCE, INT), REAL, False),
    "limit": ((SEQUENCE,), REAL, False),
    "derivative": ((FUNCTION, REAL), REAL, False),
    "integral": ((FUNCTION, REAL, REAL), REAL, False),
    **dict.fromkeys(("eq", "ne", "lt", "le"), ((REAL, REAL), BOOL, True)),
    "defined": ((REAL,), BOOL, True),
    "continuous": ((FUNCTION,), BOOL, True),
    "not": ((BOOL,), BOOL, True),
    **dict.fromkeys(("implies", "iff"), ((BOOL, BOOL), BOOL, True)),
}


def accepts(wanted: Sort, given: Sort) -> bool:
    """An integer is a real, and a total function is a function."""
    if wanted == given:
        return True
    if isinstance(wanted, Arrow) and isinstance(given, Arrow):
        same_argument = wanted.argument == given.argument
        return same_argument and accepts(wanted.result, given.result) and given.total >= wanted.total
    return (wanted, given) == (REAL, INT)


@lru_cache(maxsize=1 << 10)
def _accepts_all(wanted: tuple[Sort, ...], given: tuple[Sort, ...]) -> bool:
    return len(given) == len(wanted) and all(map(accepts, wanted, given))


def _operator(op: str, swapped: bool = False, hint: str = "") -> Callable[[Term, Operand], Term]:
    def method(self: Term, other: Operand) -> Term:
        return _node(op, (as_term(other), self) if swapped else (self, as_term(other)), None, hint)

    return method


class _Draft:
    """A term while its fields are filled in. It holds its own `__hash__`, a built-in method, which is much quicker."""

    __slots__ = (
        "op",
        "args",
        "data",
        "hint",
        "label",
        "sort",
        "total",
        "free",
        "loose",
        "_shape",
        "__hash__",
        "__weakref__",
    )


class Term(_Draft):
    """A number, a function or a formula. `==` asks whether two terms are the same; `Eq` states an equation."""

    __slots__ = ()
    __hash__ = vars(_Draft)["__hash__"]
    op: str
    args: tuple[Term, ...]
    data: Any  # a numeral's value; a variable's (name, sort); a bound variable's (index, sort); a lambda's sort
    hint: str
    label: tuple[Definition, tuple[Term, ...]] | None
    sort: Sort
    total: bool  # evidently has a value, whatever its variables are
    free: frozenset[Term]
    loose: int  # how many enclosing binders it refers to
    _shape: Term | None  # the one equal term without hints and labels, unless it is this one; they share a `__hash__`

    def __new__(cls, *_: object) -> Term:
        raise TypeError("terms are made by the constructors of pacproofs.kernel.syntax")

    def __init_subclass__(cls) -> None:
        raise TypeError("Term cannot be subclassed")

    def __setattr__(self, *_: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __eq__(self, other: object) -> bool:
        return type(other) is Term and self.__hash__ is other.__hash__

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value: write And(0 <= x, x < 1) for 0 <= x < 1")

    def __repr__(self) -> str:
        return f"{self.op}({', '.join(map(repr, self.args))})" if self.args else f"{self.op}[{self.data}]"

    __add__, __radd__ = _operator("add"), _operator("add", swapped=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", swapped=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", swapped=True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", swapped=True)
    __lt__, __gt__ = _operator("lt"), _operator("lt", swapped=True, hint=">")
    __le__, __ge__ = _operator("le"), _operator("le", swapped=True, hint=">")

    def __neg__(self) -> Term:
        return make("neg", (self,))

    def __pow__(self, other: Operand) -> Term:
        exponent = as_term(other)
        return make("pow" if exponent.sort == INT else "rpow", (self, exponent))

    def __rpow__(self, other: Operand) -> Term:
        return as_term(other) ** self

    def __call__(self, *arguments: Operand) -> Term:
        result = self
        for argument in arguments:
            result = make("apply", (result, as_term(argument)))
        return result

    def at(self, value: Operand) -> Term:
        """The body of this lambda, with `value` written for its variable."""
        argument = as_term(value)
        require(self.op == "lambda" and accepts(self.data, argument.sort), "wrong sort for the variable", argument)
        return instantiate(self.args[0], (argument,))


_TERMS: dict[tuple[object, ...], ref[Term]] = {}
_room = 1 << 16  # for entries, before those of the terms that have died are swept out
_recent: deque[Term] = deque(maxlen=1 << 13)  # kept alive, since many are soon asked for again
_NO_VARIABLES: frozenset[Term] = frozenset()

_sort, _total = attrgetter("sort"), attrgetter("total")
_T = TypeVar("_T")


def by_identity(function: Callable[[Term], _T]) -> Callable[[Term], _T]:
    """A cache that keeps apart terms which are equal but labelled differently."""
    known: dict[int, tuple[Term, _T]] = {}

    @wraps(function)
    def cached(term: Term) -> _T:
        entry = known.get(id(term))
        if entry is None:
            if len(known) >= 1 << 13:
                known.clear()
            entry = known[id(term)] = term, function(term)  # while it is kept, no other term has its id
        return entry[1]

    vars(cached)["cache_clear"] = known.clear
    return cached


def as_term(value: Operand) -> Term:
    if type(value) is Term:
        return value
    if type(value) is int:
        return _SMALL[value] if 0 <= value < len(_SMALL) else _node("number", (), value)
    require(type(value) is Fraction, f"only exact numbers are terms, not {type(value).__name__}")
    assert not isinstance(value, Term)
    return _node("number", (), value.numerator if value.denominator == 1 else value)


def symbol(op: str, name: str, sort: Sort) -> Term:
    """A variable, or a constant about which the kernel knows nothing."""
    result = sort
    while isinstance(result, Arrow):
        result = result.result
    # No function returns a formula: its value at an undefined argument would have no meaning.
    require(op in ("variable", "constant") and (sort == BOOL or result in (INT, REAL)), "not the sort of a symbol")
    return _node(op, (), (name, sort))


def make(op: str, args: tuple[Term, ...], hint: str = "") -> Term:
    """Apply an operator. A lambda applied to an argument is reduced at once."""
    args = tuple(args)
    if op in SIGNATURES:
        return _node(op, args, None, hint)
    if op == "apply" and args[0].op == "lambda":
        function, argument = args
        # Applying a function to an undefined argument is undefined, and the reduced term must be so too.
        keeps_meaning = argument.total or _needs_value_of(function.args[0], 0)
        require(keeps_meaning, "the reduced term would hide an argument that may be undefined", argument)
        return function.at(argument)
    require(op in ("apply", "and", "or", "forall", "exists"), "unknown operator")
    return _node(op, args, None, hint)


def _classify(op: str, args: tuple[Term, ...], data: Any) -> tuple[Sort, bool]:
    """The sort of a new term, and whether it evidently has a value."""
    if op == "number":
        return (INT if type(data) is int else REAL), True
    if op in ("variable", "constant", "bound"):
        return data[1], True
    if op == "lambda":
        (body,) = args
        return Arrow(data, body.sort, body.total), True
    if op == "apply":
        function, argument = args
        sort = function.sort
        require(isinstance(sort, Arrow) and accepts(sort.argument, argument.sort), "wrong sort of argument", argument)
        assert isinstance(sort, Arrow)
        require(argument.total or not isinstance(sort.result, Arrow), "a function cannot be undefined", argument)
        return sort.result, isinstance(sort.result, Arrow) or (sort.total and argument.total)
    if op in ("forall", "exists"):
        (function,) = args
        require(function.op == "lambda" and function.args[0].sort == BOOL, "a quantifier needs a formula", function)
        return BOOL, True
    wanted, result, total = SIGNATURES.get(op) or ((BOOL,) * len(args), BOOL, True)  # as "and" and "or" are
    sorts = (args[0].sort, args[1].sort) if len(args) == 2 else tuple(map(_sort, args))
    if sorts != wanted and not _accepts_all(wanted, sorts):
        require(False, f"wrong sorts of arguments for {op}", *args)
    if result is None:
        result = REAL if REAL in sorts else INT
    elif op == "div":
        total = args[1].op == "number" and args[1].data != 0
    elif op == "pow":
        natural = args[1].op == "number" and args[1].data >= 0
        total = natural or (args[0].op == "number" and args[0].data != 0)
        result = INT if natural and args[0].sort == INT else REAL
    elif op in ("sum", "product"):
        total = accepts(Arrow(INT, REAL, total=True), args[0].sort)
        result = INT if accepts(Arrow(INT, INT), args[0].sort) else REAL
    return result, result == BOOL or (total and all(map(_total, args)))


def _known(key: tuple[object, ...]) -> Term | None:
    reference = _TERMS.get(key)
    return None if reference is None else reference()


def _keep(key: tuple[object, ...], term: Term) -> Term:
    """Equal requests get the same object for as long as it lives. It keeps alive all whose ids are in the key."""
    global _room
    if len(_TERMS) > _room:
        for dead in [old for old, reference in _TERMS.copy().items() if reference() is None]:
            if _known(dead) is None:
                _TERMS.pop(dead, None)
        _room = max(1 << 16, 2 * len(_TERMS))
    _TERMS[key] = ref(term)
    _recent.append(term)
    return term


def _node(op: str, args: tuple[Term, ...], data: Any = None, hint: str = "", label: Any = None) -> Term:
    """Hash-consing: equal requests get the same object."""
    key: tuple[object, ...]
    if len(args) == 2 and label is None:
        key = (op, hint, id(args[0]), id(args[1]))  # nothing with two arguments has data
    else:
        key = (op, data, hint, label and (id(label[0]), *map(id, label[1])), *map(id, args))
    reference = _TERMS.get(key)
    if reference is not None and (known := reference()) is not None:
        return known
    free, loose, plain = _NO_VARIABLES, data[0] + 1 if op == "bound" else 0, not hint and not label
    for part in (*args, *label[1]) if label else args:
        if type(part) is not Term:
            require(False, "an argument is not a term")
        if (own := part.free) and own is not free:
            free = own if free <= own else free if own <= free else free | own
        if part.loose > loose:
            loose = part.loose
        if part._shape is not None:
            plain = False
    if op == "lambda":
        loose = max([args[0].loose - 1, 0, *(part.loose for part in (label[1] if label else ()))])
    term: Any = _Draft()
    if plain:
        term.sort, term.total = _classify(op, args, data)
        term._shape, term.__hash__ = None, (id(term) >> 4).__index__
    else:
        shape = _node(op, tuple([part if part._shape is None else part._shape for part in args]), data)
        term.sort, term.total, term._shape, term.__hash__ = shape.sort, shape.total, shape, shape.__hash__
    term.op, term.args, term.data, term.hint, term.label, term.loose = op, args, data, hint, label, loose
    term.free = frozenset((term,)) if op == "variable" else free
    term.__class__ = Term
    return _keep(key, term)


_SMALL = [_node("number", (), value) for value in range(8)]


def _needs_value_of(term: Term, index: int) -> bool:
    """Whether `term` is undefined whenever the bound variable `index` is."""
    if term.op == "bound":
        return bool(term.data[0] == index)
    return term.sort in (INT, REAL) and any(_needs_value_of(a, index) for a in term.args)


class _Rebuild:
    """Replaces some free variables, or with None the loose bound ones. `leaf` is told how many binders were passed."""

    def __init__(self, variables: frozenset[Term] | None, leaf: Callable[[Term, int], Term]) -> None:
        self.variables, self.leaf = variables, leaf
        self.done: dict[tuple[int, int], Term] = {}

    def of(self, term: Term, depth: int = 0) -> Term:
        if term.loose <= depth if self.variables is None else self.variables.isdisjoint(term.free):
            return term
        key, args = (id(term), depth), term.args
        if (new := self.done.get(key)) is None:
            if term.label:
                new = term.label[0](*[self.of(a, depth) for a in term.label[1]])
            elif not args:
                new = self.leaf(term, depth)
            elif term.op == "lambda":
                new = _node("lambda", (self.of(args[0], depth + 1),), term.data, term.hint)
            elif len(args) == 2:
                parts = self.of(args[0], depth), self.of(args[1], depth)
                reduces = term.op == "apply" and parts[0].op == "lambda"
                new = make("apply", parts) if reduces else _node(term.op, parts, None, term.hint)
            else:
                new = make(term.op, tuple([self.of(a, depth) for a in args]), term.hint)
            self.done[key] = new
        return new


def _lift(term: Term, by: int) -> Term:
    """The same term, placed under `by` more binders."""
    if not term.loose or not by:
        return term
    return _Rebuild(None, lambda bound, _: _node("bound", (), (bound.data[0] + by, bound.sort))).of(term)


def instantiate(body: Term, values: Sequence[Term]) -> Term:
    """Fill in the variables of the binders just removed from around `body`, outermost first."""
    return _instantiate(body, tuple(values), id(body), *map(id, values))


@lru_cache(maxsize=1 << 12)
def _instantiate(body: Term, values: tuple[Term, ...], *_identities: int) -> Term:
    """The identities keep terms apart in the cache that are equal but displayed differently."""

    def leaf(bound: Term, depth: int) -> Term:
        index = bound.data[0] - depth
        if index < len(values):
            return _lift(values[-1 - index], depth)
        return _node("bound", (), (bound.data[0] - len(values), bound.sort))

    return _Rebuild(None, leaf).of(body)


def substitute(term: Term, values: Mapping[Term, Operand]) -> Term:
    """Write values for free variables, all at once."""
    terms = {variable: as_term(value) for variable, value in values.items()}
    for variable, value in terms.items():
        require(variable.op == "variable" and accepts(variable.sort, value.sort), "wrong sort for the variable", value)
    return _Rebuild(frozenset(terms), lambda v, depth: _lift(terms[v], depth)).of(term)


def _abstract(variables: Sequence[Term], body: Operand) -> Term:
    """The body for binders of these variables, outermost first. It undoes `instantiate`."""
    term, indices = as_term(body), {variable: len(variables) - 1 - place for place, variable in enumerate(variables)}
    whole = not term.loose and all(variable.op == "variable" for variable in variables)
    require(whole, "only a variable can be bound, in a whole term", *variables)
    return _Rebuild(frozenset(indices), lambda v, depth: _node("bound", (), (depth + indices[v], v.sort))).of(term)


def bind(variable: Term, body: Operand) -> Term:
    """The function that maps `variable` to `body`."""
    return _node("lambda", (_abstract((variable,), body),), variable.sort, variable.data[0])


def for_all(variables: Sequence[Term], formula: Term) -> Term:
    """All the variables are bound in one pass over the formula."""
    variables = tuple(variables)
    formula = _abstract(variables, formula) if variables else formula
    for variable in reversed(variables):
        formula = make("forall", (_node("lambda", (formula,), variable.sort, variable.data[0]),))
    return formula


@dataclass(frozen=True, eq=False)
class Definition:
    """An abbreviation. A use of it is its expansion, labelled so that it can be displayed in short."""

    name: str
    parameters: tuple[Term, ...]
    body: Term
    latex: str = ""  # a template in which #1, #2, ... stand for the arguments

    def __init_subclass__(cls) -> None:
        raise TypeError("Definition cannot be subclassed")

    def __post_init__(self) -> None:
        require(type(self.parameters) is tuple and type(self.body) is Term, "a definition must not be able to change")
        closed = self.body.free == set(self.parameters) and not self.body.loose
        require(closed and len(self.body.free) == len(self.parameters), "a definition uses just its parameters")

    def __call__(self, *arguments: Operand) -> Term:
        values = tuple(map(as_term, arguments))
        key = (id(self), *map(id, values))
        term = _known(key)
        if term is None:
            require(len(values) == len(self.parameters), f"{self.name} takes {len(self.parameters)} arguments")
            term = substitute(self.body, dict(zip(self.parameters, values, strict=False)))
            if term.args:
                term = _keep(key, _node(term.op, term.args, term.data, term.hint, (self, values)))
        return term
