"""The lines that a paper prints, as data. The kernel, SymPy, mpmath and the book all work from these objects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from pacproofs.claims.claim import Claim, Grid
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.syntax import Given
from pacproofs.kernel.terms import Definition, Operand, Term, as_term, bind, make, substitute
from pacproofs.notation import to_latex
from pacproofs.tactics.context import Hint
from pacproofs.tactics.proof import Link, Proof
from pacproofs.terms import binders
from pacproofs.terms.traversal import conjuncts, sides

Script = Callable[[Proof], Iterable[Hint] | None]  # proves what a line needs, and may return hints for it


class Call(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    options: Mapping[str, Any]

    @property
    def substitution(self) -> tuple[Term, Term]:
        """Of `subs` or `replace`, which take two terms or an equation."""
        old, new = self.arguments[0].args if len(self.arguments) == 1 else self.arguments
        return as_term(old), as_term(new)


@dataclass(frozen=True)
class Operation:
    """SymPy's functions and methods, applied in turn: `do.subs(x, 1).expand()` is `expand(line.subs(x, 1))`.

    Arguments are terms, tuples of them, or the names of SymPy's objects. `subs` and `replace` also take an equation,
    and may use only what is given before the line. SymPy takes a variable that is in no line or condition to be
    positive, or a natural number. These steps are ours, beside the laws in `sympy_steps`:

    - `times(f)` and `plus(t)` act on a side of a relation, and `per(f)` keeps a factor out of all that follows.
    - `inside(part, operation)` works on one part, and `eliminate(x, equation, operation)` solves for x and substitutes.
    - `unevaluated()`, as the first step, keeps SymPy from simplifying the line as it builds it.
    """

    calls: tuple[Call, ...] = ()

    def __getattr__(self, name: str) -> Callable[..., Operation]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *arguments, **options: Operation((*self.calls, Call(name, arguments, options)))

    def __add__(self, other: Operation) -> Operation:
        return Operation(self.calls + other.calls)

    def all_calls(self) -> Iterator[Call]:
        """With those of the operations within it."""
        for call in self.calls:
            yield call
            for inner in call.arguments:
                yield from inner.all_calls() if isinstance(inner, Operation) else ()


do = Operation()  # by itself, it leaves a side as it is
_OUR_STEPS = ("times", "plus", "per", "inside", "unevaluated")


class Move(NamedTuple):
    """SymPy must get from `start` to `end`."""

    start: Term
    operation: Operation
    end: Term


class Kind(StrEnum):
    DERIVED = "derived"  # holds under the conditions of its passage
    FALSE = "false"  # fails at its counterexample
    STATED = "stated"  # is what its claim states
    DEFINITION = "definition"
    CITED = "cited"
    ILLEGIBLE = "illegible"


@dataclass(frozen=True)
class Line:
    formula: Term | str  # LaTeX, if nothing is checked
    kind: Kind = Kind.DERIVED
    place: str = ""  # the paper's number for it, if it has one
    note: str = ""
    by: Script | None = None
    moves: Sequence[Move] = ()
    before: Term | None = None  # the relation that the moves start from, if it is not the line itself
    gap: Term | None = None  # of an inequality: SymPy's form of the difference, whose sign the kernel checks
    approximates: tuple[Term, Term] | None = None  # the sides of a printed ≈, whose error the formula bounds
    beyond_sympy: str = ""  # why there is no move
    counterexample: Mapping[Term, Operand] | None = None

    @property
    def term(self) -> Term:
        """The formula of a line that is checked."""
        assert isinstance(self.formula, Term)
        return self.formula

    @property
    def latex(self) -> str:
        return self.formula if isinstance(self.formula, str) else to_latex(self.formula)

    @property
    def operation(self) -> str | None:
        called = (call.name for move in self.moves for call in move.operation.all_calls())
        names = dict.fromkeys("solve" if name == "eliminate" else name for name in called if name not in _OUR_STEPS)
        return ", ".join(names) or "arithmetic" if self.moves else None

    @property
    def remark(self) -> str:
        usual = {Kind.STATED: "It is a result, and no step of a calculation.", Kind.FALSE: "The line is false."}
        reason = "" if self.moves else self.beyond_sympy or usual.get(self.kind, "")
        return " ".join(filter(None, (self.note, reason and f"Not by SymPy. {reason}")))

    def is_stated_by(self, claim: Claim) -> bool:
        _, given, conclusion = _parts(claim)
        after_one = (Given([condition], conclusion) for condition in conjuncts(given))
        parts = conjuncts(conclusion) if claim.counterexample is None else []  # a part of a false claim may be true
        return self.formula in [conclusion, *after_one, *parts]


class Cited(NamedTuple):
    """A claim's conclusion, with values for its first variables."""

    claim: Claim
    values: Sequence[Operand] = ()


@dataclass(frozen=True, eq=False)
class Passage:
    """Neighbouring lines of one claim, under the same conditions. Each may use those before it."""

    place: str
    claim: Claim
    lines: Sequence[Line]
    samples: Grid = field(default_factory=dict)  # its keys are the variables
    conditions: Sequence[Term] = ()
    prepare: Script | None = None  # proves what several lines need
    witness: Script | None = None  # proves the conditions at the first sample, if that takes help
    model: Mapping[str, Any] = field(default_factory=dict)
    names: Mapping[Term, Term] = field(default_factory=dict)  # what SymPy gets in place of some terms
    cites: Sequence[Cited | Line] = ()  # what SymPy may use from elsewhere in the paper


def gap_of(comparison: Term) -> Term:
    """The larger side less the smaller."""
    return comparison.args[1] - comparison.args[0]


def line(formula: Term, sympy: Operation | str | Sequence[Move], gap: Operand | None = None, **fields: Any) -> Line:
    """SymPy takes the left side to the right, or an inequality's difference to `gap`. A text says why it cannot.

    In an implication it takes the first difference to the second.
    """
    term = None if gap is None else as_term(gap)
    if isinstance(sympy, str):
        return Line(formula, beyond_sympy=sympy, **fields)
    if isinstance(sympy, Operation):
        a, b = map(gap_of, formula.args) if formula.op in ("iff", "implies") else formula.args
        sympy = [Move(a, sympy, b) if term is None else Move(gap_of(formula), sympy, term)]
    return Line(formula, moves=sympy, gap=term, **fields)


def to_one(equation: Term, operation: Operation, **fields: Any) -> Line:
    """For a form that SymPy never produces. It must reduce the quotient of the two sides to 1."""
    return line(equation, [Move(equation.args[0] / equation.args[1], operation, as_term(1))], **fields)


def to_zero(equation: Term, operation: Operation, **fields: Any) -> Line:
    return line(equation, [Move(gap_of(equation), operation, as_term(0))], **fields)


def backwards(equation: Term, operation: Operation, **fields: Any) -> Line:
    """SymPy takes the right side to the left."""
    return line(equation, [Move(equation.args[1], operation, equation.args[0])], **fields)


def approximately(bound: Term, exact: Term, rough: Term, operation: Operation, **fields: Any) -> Line:
    """For a printed ≈, whose error we bound. SymPy takes the quotient of its sides to 1."""
    return line(bound, [Move(exact / rough, operation, as_term(1))], approximates=(exact, rough), **fields)


def _link(op: str) -> Callable[..., Callable[[Term], Line]]:
    def link(term: Operand, *how: Any, **fields: Any) -> Callable[[Term], Line]:
        return lambda before: line(make(op, (before, as_term(term))), *how, **fields)

    return link


equals, at_most = _link("eq"), _link("le")


def chain(first: Term, *links: Callable[[Term], Line]) -> list[Line]:
    """Each line begins with the term that the one before it ends with."""
    lines = list[Line]()
    for link in links:
        lines.append(link(lines[-1].term.args[1] if lines else first))
    return lines


def follow(proof: Proof, lines: Sequence[Line]) -> Theorem:
    """A printed chain, as a calculation in a claim's own proof."""
    links = [Link(each.term.op, False, each.term.args[1], [*(each.by and each.by(proof) or ())]) for each in lines]
    return proof.chain(lines[0].term.args[0], *links)


def both_sides(before: Term, after: Term, left: Operation, right: Operation | None = None, **fields: Any) -> Line:
    """A relation that comes from the one before it, side by side."""
    operations = left, right or left
    return line(after, list(map(Move, sides(before), operations, sides(after))), before=before, **fields)


def rearranged(before: Term, after: Term, operation: Operation, **fields: Any) -> Line:
    """An inequality whose difference comes from that of the one before it."""
    return line(after, [Move(gap_of(before), operation, gap_of(after))], gap_of(after), before=before, **fields)


def solved(before: Term, after: Term, operation: Operation, **fields: Any) -> Line:
    """An equation whose right side is a root of the one before it. The operation ends in `solve`."""
    return line(after, [Move(gap_of(before), operation, after.args[1])], before=before, **fields)


def continues(line: Line, before: Line | None) -> bool:
    """Whether a line starts where the one before it ends, so that its left side need not be shown again."""
    formulas = [each.formula for each in (before, line) if each is not None and isinstance(each.formula, Term)]
    linked = len(formulas) == 2 and all(each.op in ("eq", "le", "lt") for each in formulas)
    return (
        linked
        and Kind.STATED not in (line.kind, before and before.kind)
        and sides(formulas[0])[1] == sides(formulas[1])[0]
    )


def _parts(claim: Claim) -> tuple[list[Term], Term | None, Term]:
    """Its variables, conditions and conclusion."""
    assert claim.statement is not None
    return binders.quantified(claim.statement) if claim.statement.op == "forall" else ([], None, claim.statement)


def conclusion_of(claim: Claim, *values: Operand) -> Term:
    """What a claim concludes, with values for its first variables."""
    variables, _, conclusion = _parts(claim)
    return substitute(conclusion, dict(zip(variables, values, strict=False)))


def unfolded(term: Term, *definitions: Definition) -> Term:
    """The same term, with these abbreviations written out."""
    if term.label and term.label[0] not in definitions:
        return term.label[0](*(unfolded(part, *definitions) for part in term.label[1]))
    if term.op == "lambda":
        variable, body = binders.opened(term)
        return bind(variable, unfolded(body, *definitions))
    return make(term.op, tuple(unfolded(part, *definitions) for part in term.args), term.hint) if term.args else term


def states(
    place: str,
    claim: Claim,
    number: str = "",
    unfold: Sequence[Definition] = (),
    part: int | None = None,
    condition: int | None = None,
    sympy: Operation | str | Callable[[Term], Line] = "",
    note: str = "",
    **fields: Any,
) -> Passage:
    """A claim's conclusion or one `part` of it, with the claim's verdict. A printed `condition` is shown before it."""
    _, given, conclusion = _parts(claim)
    conditions, conclusion = conjuncts(given), conclusion if part is None else conclusion.args[part]
    formula = unfolded(Given([] if condition is None else [conditions.pop(condition)], conclusion), *unfold)
    made = line(formula, sympy) if isinstance(sympy, Operation | str) else sympy(formula)
    stated = replace(made, kind=Kind.STATED, place=number, note=note)
    return Passage(place, claim, [stated], conditions=conditions, **fields)


def defined(place: str, claim: Claim, definition: Definition, number: str = "") -> Passage:
    return listed(
        place, claim, f"{to_latex(definition(*definition.parameters))} := {to_latex(definition.body)}", number
    )


def listed(
    place: str, claim: Claim, latex: str, number: str = "", kind: Kind = Kind.DEFINITION, note: str = ""
) -> Passage:
    """A line on which we give no verdict of our own."""
    return Passage(place, claim, [Line(latex, kind, number, note)])


def numbered(passages: Sequence[Passage]) -> list[Passage]:
    """Lines that the paper does not number are counted within their place."""
    counts, sizes = Counter[str](), Counter(one.place for one in passages for _ in one.lines)

    def placed(place: str, each: Line) -> Line:
        counts[place] += 1
        return replace(each, place=each.place or (f"{place}, line {counts[place]}" if sizes[place] > 1 else place))

    return [replace(one, lines=[placed(one.place, each) for each in one.lines]) for one in passages]
