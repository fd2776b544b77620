"""Terms seen as polynomials in their atoms, and written out again for a reader."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from pacproofs.kernel.algebra import Form, Polynomial, normaliser
from pacproofs.kernel.terms import Term, as_term, make
from pacproofs.tactics.polynomials import atoms_in, cancelled, form_term, polynomial_term

ZERO = as_term(0)


def name_of(variable: Term) -> str:
    return str(variable.data[0])


def variables_of(*terms: Term) -> list[Term]:
    return sorted(frozenset().union(*(term.free for term in terms)), key=name_of)


@lru_cache(maxsize=1 << 12)
def size(term: Term) -> int:
    return 1 + sum(map(size, term.args))


def positive(term: Term, strict: bool) -> Term:
    return term > 0 if strict else term >= 0


def form_of(term: Term) -> Form:
    return normaliser(()).form(term)


def atoms_of(*terms: Term) -> dict[int, Term]:
    return atoms_in(normaliser(()), terms)


def constant_of(term: Term) -> Fraction | None:
    value = cancelled(form_of(term)).constant()
    return None if value is None else Fraction(value)


def parts_of(*terms: Term) -> Iterator[Term]:
    """Each subterm outside the binders, once, inner ones first."""
    seen: set[Term] = set()

    def visit(term: Term) -> Iterator[Term]:
        if term not in seen and term.op != "lambda":
            seen.add(term)
            for part in term.args:
                yield from visit(part)
            yield term

    for term in terms:
        yield from visit(term)


def inner_atoms(*terms: Term) -> list[Term]:
    """The atoms at every level that are not variables, inner ones first."""
    return [part for part in parts_of(*terms) if part.args and list(atoms_of(part).values()) == [part]]


def replace(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace subterms outside the binders, outer ones first."""
    done = dict(values)

    def visit(part: Term) -> Term:
        if part not in done:
            args = part.args if part.op == "lambda" else tuple(map(visit, part.args))
            done[part] = part if args == part.args else make(part.op, args, part.hint)
        return done[part]

    return visit(term)


def tidy(term: Term) -> Term:
    return form_term(form_of(term), atoms_of(term))


def coefficients(term: Term, atom: Term) -> list[Term] | None:
    """Those of the powers of an atom, from the constant one up, unless the atom is in a denominator."""
    form, atoms, number = cancelled(form_of(term)), atoms_of(term), normaliser(()).atom(atom)
    if any(number in monomial for factor in form.bottom for monomial, _ in factor):
        return None
    slices: dict[int, Polynomial] = {}
    for monomial, coefficient in form.top.items():
        slices.setdefault(monomial.count(number), {})[tuple(a for a in monomial if a != number)] = coefficient
    return [form_term(Form(slices.get(k, {}), form.bottom), atoms) for k in range(max(slices, default=0) + 1)]


def numerator(term: Term) -> Term:
    return polynomial_term(cancelled(form_of(term)).top, atoms_of(term))


def root_in(term: Term, atom: Term) -> Term | None:
    """The value of an atom that makes a term zero, if the term's numerator is linear in it."""
    linear = coefficients(numerator(term), atom)
    if linear is None or len(linear) != 2 or any(atom in parts_of(c) or atom in c.free for c in linear):
        return None
    return tidy(-linear[0] / linear[1])


def distinct(terms: Iterable[Term]) -> list[Term]:
    """One term for each value."""
    kept: list[Term] = []
    for term in terms:
        if not any(form_of(term).equals(form_of(other)) for other in kept):
            kept.append(term)
    return kept
