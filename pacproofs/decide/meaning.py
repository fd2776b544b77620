"""Where the kernel's meaning is narrower than a mathematician's, or is one convention among several."""

from collections.abc import Iterator

from pacproofs.kernel.terms import Term
from pacproofs.notation import to_text
from pacproofs.notation.layout import subterms
from pacproofs.tactics.search.estimates import value_at
from pacproofs.tactics.search.forms import constant_of, parts_of


class Disputed(Exception):
    """The kernel gives this term no value, but a reader may give it one. The message says why."""


def is_even_root(power: Term) -> bool:
    """x^(1/2) has no real value for x < 0 by any convention. x^(1/3) and x^y may have one."""
    exponent = None if power.args[1].loose else constant_of(power.args[1])
    return exponent is not None and exponent.denominator % 2 == 0


def is_disputed(formula: Term) -> bool:
    """Whether a reader may think a side defined at more points than the kernel does."""
    return any(
        part.op in ("integral", "derivative") or (part.op == "rpow" and not is_even_root(part))
        for part in subterms(formula)
    )


def _values(atom: Term) -> list[float]:
    values = [value_at(part, {}) for part in atom.args if part.op != "lambda"]
    return [value for value in values if value is not None] if None not in values else []


def require_agreed(instance: Term) -> None:
    """Texts differ on binomial coefficients whose two arguments are negative."""
    for part in parts_of(instance):
        if part.op == "binomial" and max(_values(part), default=0) < 0:
            raise Disputed(f"texts differ on the value of {to_text(part)}")


def conventions(instance: Term) -> Iterator[str]:
    """Those that a formula without variables relies on."""
    for part in parts_of(instance):
        values = _values(part) if part.op in ("sum", "pow", "binomial") else []
        if values and part.op == "sum" and values[1] < values[0]:
            yield "A sum whose upper limit is below its lower limit is 0."
        if values == [0, 0] and part.op == "pow":
            yield "With an integer exponent, 0^0 is 1."
        if values and part.op == "binomial" and not 0 <= values[1] <= values[0]:
            yield "binomial(n, k) is n(n - 1)...(n - k + 1)/k! for k >= 0, and 0 for k < 0."
