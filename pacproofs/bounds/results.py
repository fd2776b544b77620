"""What the functions return for single numbers: a float or an enclosure that knows what it bounds."""

import math
from dataclasses import dataclass
from decimal import Decimal

from pacproofs.bounds.descriptions import BOUNDS, GIBBS
from pacproofs.bounds.interval import roundings


class _Described:
    name: str
    claim: str | None

    @property
    def risk(self) -> str | None:
        """Which risk is bounded, "Gibbs" or "deterministic"; None for a quantity that is not a risk bound."""
        return BOUNDS[self.name].risk

    @property
    def source(self) -> str:
        return BOUNDS[self.name].source

    def _latex(self, number: str, equality: str, vacuous: bool) -> str:
        if self.risk is None:
            return rf"${BOUNDS[self.name].symbol} {equality} {number}$"
        subject = r"R[\mathrm{Gibbs}]" if self.risk == GIBBS else r"R[\mathbf{w}]"
        mark = r"\quad\text{(vacuous)}" * vacuous
        return rf"${subject} \le {number}{mark}$"


def rounded(number: float | Decimal, digits: int = 4, upwards: bool = True) -> str:
    """Fewer digits, rounded in the direction that keeps an inequality true."""
    return f"{roundings(digits)[upwards].plus(Decimal(number)):g}"


def latex_number(text: str) -> str:
    mantissa, _, exponent = text.lower().partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa.replace("inf", r"\infty")


class Value(_Described, float):
    """A float, to a relative error of 1e-12."""

    @property
    def vacuous(self) -> bool:
        return self.risk is not None and self >= 1

    def _repr_latex_(self) -> str:
        number = rounded(self, 10) if self.risk else f"{self:.10g}"
        return self._latex(latex_number(number), r"\approx", self.vacuous)


@dataclass(frozen=True)
class Enclosure(_Described):
    """The true value lies between `lower` and `upper`."""

    name: str
    lower: Decimal
    upper: Decimal
    claim: str | None = None

    @property
    def vacuous(self) -> bool:
        return self.risk is not None and self.upper >= 1

    def __float__(self) -> float:
        """The nearest float that is not below the value, so that a bound stays a bound."""
        nearest = float(self.upper)
        return nearest if Decimal(nearest) >= self.upper else math.nextafter(nearest, math.inf)

    def __str__(self) -> str:
        return f"[{self.lower:g}, {self.upper:g}]"

    def _repr_latex_(self) -> str:
        lower, upper = (latex_number(f"{end:g}") for end in (self.lower, self.upper))
        return self._latex(upper if self.risk else rf"[{lower},\ {upper}]", r"\in", self.vacuous)
