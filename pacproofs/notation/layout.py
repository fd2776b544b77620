"""What text and LaTeX have in common: names for bound variables, chains of comparisons, and precedence."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pacproofs.kernel import syntax
from pacproofs.kernel.syntax import Eq, Iff, Variable
from pacproofs.kernel.terms import BOOL, FUNCTION, INT, REAL, SEQUENCE, Arrow, Definition, Sort, Term
from pacproofs.notation import special

QUANTIFIER, IMPLICATION, DISJUNCTION, CONJUNCTION, NEGATION, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(11)

VECTOR = Arrow(INT, REAL, total=True)
SORT_NAMES: dict[Sort, str] = {
    INT: "integer",
    REAL: "real",
    BOOL: "formula",
    SEQUENCE: "sequence",
    FUNCTION: "function",
    VECTOR: "vector",
    Arrow(INT, VECTOR, total=True): "matrix",
}
STANDARD = {value.name: value for value in vars(syntax).values() if isinstance(value, Definition)}
assert syntax.e.label is not None
STANDARD["e"] = syntax.e.label[0]
# A vector is defined by its entries. Applied to an index directly, its abbreviation would be expanded at once.
_vector, _index = Variable("v", SEQUENCE), Variable("i", INT)
_ENTRY = Definition("entry", (_vector, _index), _vector(_index), r"{#1}_{#2}")


def sort_name(sort: Sort) -> str:
    if sort in SORT_NAMES or not isinstance(sort, Arrow):
        return SORT_NAMES[sort]
    return f"({sort_name(sort.argument)} {'=>' if sort.total else '->'} {sort_name(sort.result)})"


def subterms(term: Term, expand: bool = False) -> Iterator[Term]:
    """All parts of a term as displayed; with `expand`, those of the abbreviations' definitions too."""
    pending, seen = [term], set()
    while pending:
        part = pending.pop()
        if id(part) not in seen:
            seen.add(id(part))
            yield part
            pending += reversed(part.label[1] if part.label else part.args)
            if part.label and expand:
                pending.append(part.label[0].body)


def definitions_in(term: Term) -> list[Term]:
    """An equation for each abbreviation that the term relies on, apart from the standard functions."""
    used = dict.fromkeys(part.label[0] for part in subterms(term, expand=True) if part.label)
    return [_meaning(definition) for definition in used if STANDARD.get(definition.name) is not definition]


def _meaning(definition: Definition) -> Term:
    short, long = definition(*definition.parameters), definition.body
    if long.op == "lambda":
        index, value = opened(long, short)
        return Eq(_ENTRY(short, index), value)
    return (Iff if long.sort == BOOL else Eq)(short, long)


def opened(function: Term, *beside: Term) -> tuple[Term, Term]:
    """A variable for a lambda, named unlike anything else in it or beside it, and the body in that variable."""
    taken = {variable.data[0] for term in (function, *beside) for variable in term.free}
    for part in subterms(function):
        if part.label or part.op == "constant":
            taken.add(part.label[0].name if part.label else part.data[0])
    assert isinstance(function.sort, Arrow)
    sort = function.sort.argument
    name = function.hint or ("k" if sort == INT else "t")
    while name in taken:
        name += "'"
    variable = Variable(name, sort)
    return variable, function(variable)


def opened_range(term: Term) -> tuple[str, Term, Term, Term | None, Term | None] | None:
    """The kind, variable, body and ends of an improper integral or an infinite product."""
    found = special.ranged(term)
    return found and (found.op, *opened(found.function, term), found.start, found.end)


def quantified(formula: Term) -> tuple[list[Term], Term | None, Term]:
    """The variables of a run of like quantifiers, the conditions on them if it is universal, and the rest."""
    op, bound = formula.op, list[Term]()
    while formula.op == op and not (bound and formula.label):
        variable, formula = opened(formula.args[0], *bound)
        bound.append(variable)
    if op == "forall" and formula.op == "implies" and not formula.label:
        return bound, formula.args[0], formula.args[1]
    return bound, None, formula


def conjuncts(formula: Term | None) -> list[Term]:
    return [] if formula is None else list(formula.args) if formula.op == "and" else [formula]


def sides(comparison: Term) -> tuple[Term, Term]:
    """Left and right, as written."""
    left, right = comparison.args[:: -1 if comparison.hint else 1]
    return left, right


def applied(term: Term) -> tuple[Term, list[Term]]:
    """f and [a, b], for f(a)(b)."""
    arguments: list[Term] = []
    while term.op == "apply" and not (arguments and term.label):
        term, arguments = term.args[0], [term.args[1], *arguments]
    return term, arguments


def chains(formulas: Sequence[Term]) -> list[list[Term]]:
    """Group neighbours that read as one chain, such as 0 <= x and x < 1."""
    groups: list[list[Term]] = []
    for formula in formulas:
        last = groups[-1][-1] if groups else None
        both = last is not None and all(f.op in ("lt", "le", "eq") and not f.label for f in (last, formula))
        if both and last is not None and last.args[1] == formula.args[0] and formula.args[0].op != "number":
            groups[-1].append(formula)
        else:
            groups.append([formula])
    return groups


def as_decimal(value: Fraction) -> str | None:
    """0.04 for 1/25. Halves, fifths and eighths read better as fractions."""
    places = next((k for k in range(1, 31) if 10**k % value.denominator == 0), None)
    if places is None or value.denominator % 5 or value.denominator == 5:
        return None
    digits = str(abs(value.numerator) * 10**places // value.denominator).rjust(places + 1, "0")
    return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}"


def derivative_variable(term: Term) -> Term | None:
    """x, if a derivative can be written as d/dx of a term in x, with no point named."""
    function, point = term.args
    return point if point.op == "variable" and point.sort == REAL and point not in function.free else None
