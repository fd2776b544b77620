"""The largest and the least of finitely many terms, as variables that obey their defining bounds."""

from pacproofs.kernel.syntax import And, Defined, ForAll, Variable, variables
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Definition, Term

EXTREMUM = Arrow(SEQUENCE, REAL)

_M, _u, _c = Variable("M", EXTREMUM), Variable("u", SEQUENCE), Variable("c")
_i, _m, _n = variables("i m n", INT)


BEST = "best_"  # begins the name of a point at which a maximum over a space or a ball is attained


def is_best(variable: Term) -> bool:
    return str(variable.data[0]).startswith(BEST)


def _laws(name: str, sign: int) -> Definition:
    def beyond(bound: Term) -> Term:
        return ForAll([_i], [_m <= _i, _i <= _n], _u(_i) <= bound if sign > 0 else _u(_i) >= bound)

    defined = ForAll([_i], [_m <= _i, _i <= _n], Defined(_u(_i)))
    tightest = ForAll([_u, _c], [beyond(_c)], _M(_u) <= _c if sign > 0 else _M(_u) >= _c)
    return Definition(f"is_{name}", (_M, _m, _n), And(_m <= _n, ForAll([_u], [defined], beyond(_M(_u))), tightest))


LAWS = {"max": _laws("max", 1), "min": _laws("min", -1)}
DEFINITIONS = tuple(LAWS.values())
