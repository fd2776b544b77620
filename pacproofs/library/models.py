"""Small probability spaces in which mpmath can evaluate statements about expectations. No proof uses them."""

from collections.abc import Callable
from math import comb
from typing import Any, NamedTuple

from mpmath import mp, mpf

from pacproofs.claims.special import Number, Unresolved, is_close, sine_power_integral

Function = Callable[[Any], Number]
SECTORS = 12  # the samples are chosen so that a function on the sphere jumps only at multiples of 30 degrees


class Coins(NamedTuple):
    """Independent outcomes that are 1 with some chance, else 0. A sample is its number of ones, which come first.

    That serves for every function that does not depend on the order of the sample.
    """

    chance: Number
    tosses: int = 1

    def mean(self, function: Function) -> Number:
        p, m = self
        return sum(comb(m, ones) * p**ones * (1 - p) ** (m - ones) * function(ones) for ones in range(m + 1))


class Sphere(NamedTuple):
    """The unit sphere. A point is an angle from the first axis, in the plane of the first two.

    A `zonal` function depends on the first coordinate alone; any other, on the direction of the first two.
    """

    dimension: int
    zonal: bool

    def mean(self, function: Function) -> Number:
        if self.dimension == 1:
            return (function(0) + function(mp.pi)) / mpf(2)
        step, inset = 2 * mp.pi / SECTORS, mp.ldexp(1, -mp.prec // 4)
        total = mpf(0)
        for sector in range(SECTORS // 2 if self.zonal else SECTORS):
            start, end = sector * step, (sector + 1) * step
            value = function(start + inset)
            if not is_close(value, function(end - inset)):
                raise Unresolved("a function on the sphere is not constant on a sector")
            if value:
                total += value * (self._mass(end) - self._mass(start) if self.zonal else mpf(1) / SECTORS)
        return total

    def _mass(self, angle: Number) -> Number:
        return sine_power_integral(self.dimension - 2, angle) / sine_power_integral(self.dimension - 2, +mp.pi)


def _point(angle: Number) -> Function:
    entries = dict(zip((1, 2), mp.cos_sin(angle), strict=True))
    return lambda index: entries.get(index, 0)


def _model(zonal: bool) -> dict[str, Any]:
    return {
        "E": lambda measure: (measure if isinstance(measure, tuple) else Coins(measure)).mean,  # type: ignore[attr-defined]
        "iid": lambda chance: lambda tosses: Coins(chance, tosses),
        "draw": lambda ones: lambda place: int(place <= ones),
        "sphere": lambda dimension: Sphere(dimension, zonal),
        "point": lambda _: _point,
    }


MODEL, ZONAL_MODEL = _model(zonal=False), _model(zonal=True)
