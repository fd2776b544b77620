"""Numbers that the sample grids share."""

from fractions import Fraction

HALF = Fraction(1, 2)
TINY = Fraction(1, 10**30)  # a distance from the edge of a domain at which cancellation is severe
