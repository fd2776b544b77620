"""Properties of a function f on the whole line or the whole space, with its gradient g.

A convex function has a subgradient at each point, so g may stand for any choice of them where f has corners.
"""

from collections.abc import Callable
from typing import NamedTuple

from pacproofs.kernel.syntax import Abs, And, Eq, ForAll, Variable, variables
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Definition, Term
from pacproofs.terms.theories import vectors

ON_THE_LINE = Arrow(REAL, REAL, total=True)
# These are partial only because an argument such as x/c may lack a value.
ON_VECTORS, GRADIENT = Arrow(SEQUENCE, REAL), Arrow(SEQUENCE, SEQUENCE)
POINTS = ("minimizer", "maximizer")  # properties that take a point

_n, _c = Variable("n", INT), Variable("c")


class _Space(NamedTuple):
    name: str
    parameters: tuple[Term, ...]  # the dimension if there is one, f and g
    points: tuple[Term, ...]
    needs: list[Term]
    minus: Callable[[Term, Term], Term]
    inner: Callable[[Term, Term], Term]
    norm: Callable[[Term], Term]
    squared: Callable[[Term], Term]
    vanishes: Callable[[Term], Term]


def _properties(space: _Space) -> dict[str, Definition]:
    (*dimension, f, g), (x, y), needs = space.parameters, space.points, space.needs
    step, turn = space.minus(y, x), space.minus(g(y), g(x))
    tangent, allowance = f(x) + space.inner(g(x), step), _c / 2 * space.squared(step)

    def defined(name: str, parameters: tuple[Term, ...], *formulas: Term) -> Definition:
        signs = [_c >= 0] if _c in parameters else []
        body = And(*signs, *(ForAll([x, y], needs, formula) for formula in formulas))
        return Definition(f"is_{name.replace(' ', '_')}_{space.name}", (*dimension, *parameters), body)

    table: dict[str, tuple[tuple[Term, ...], list[Term]]] = {
        "convex": ((f, g), [f(y) >= tangent]),
        "concave": ((f, g), [f(y) <= tangent]),
        "strongly convex": ((f, g, _c), [f(y) >= tangent + allowance]),
        "smooth": (
            (f, g, _c),
            [f(y) <= tangent + allowance, f(y) >= tangent - allowance, space.norm(turn) <= _c * space.norm(step)],
        ),
        "lipschitz": ((f, _c), [Abs(f(y) - f(x)) <= _c * space.norm(step)]),
        "bounded gradient": ((g, _c), [space.norm(g(x)) <= _c]),
    }
    found = {name: defined(name, parameters, *formulas) for name, (parameters, formulas) in table.items()}
    for name, bound in zip(POINTS, (f(y) >= f(x), f(y) <= f(x)), strict=True):
        body = And(ForAll([y], needs[1:], bound), space.vanishes(g(x)))
        found[name] = Definition(f"is_{name}_{space.name}", (*dimension, f, g, x), body)
    return found


_x, _y = variables("x y")
_u, _v = variables("x y", SEQUENCE)
_f, _g = variables("f g", ON_THE_LINE)
_F, _G = Variable("f", ON_VECTORS), Variable("g", GRADIENT)
_in_space = [vectors.has_entries(point, _n) for point in (_u, _v)]

_LINE = _Space("1", (_f, _g), (_x, _y), [], Term.__sub__, Term.__mul__, Abs, lambda x: x**2, lambda x: Eq(x, 0))
OF_A_NUMBER = _properties(_LINE) | {
    "increasing": Definition("is_increasing", (_f,), ForAll([_x, _y], [_x <= _y], _f(_x) <= _f(_y))),
    "decreasing": Definition("is_decreasing", (_f,), ForAll([_x, _y], [_x <= _y], _f(_x) >= _f(_y))),
}
OF_A_VECTOR = _properties(
    _Space(
        "n",
        (_n, _F, _G),
        (_u, _v),
        _in_space,
        vectors.minus,
        lambda a, b: vectors.inner(_n, a, b),
        lambda a: vectors.norm_2(_n, a),
        lambda a: vectors.norm_squared(_n, a),
        lambda a: vectors.equal(_n, a, vectors.zero(_n)),
    )
)

_s = Variable("s", SEQUENCE)
is_subgradient = Definition(
    "is_subgradient",
    (_n, _F, _u, _s),
    ForAll([_v], _in_space[1:], _F(_v) >= _F(_u) + vectors.inner(_n, _s, vectors.minus(_v, _u))),
)
DEFINITIONS = (*OF_A_NUMBER.values(), *OF_A_VECTOR.values(), is_subgradient)
