"""How vectors, matrices and means are written. The short form leaves out dimensions and outcomes."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pacproofs.kernel.syntax import Variable
from pacproofs.kernel.terms import INT, REAL, SEQUENCE, Arrow, Sort, Term
from pacproofs.notation.layout import ATOM, COMPARISON, POWER, PRODUCT, QUANTIFIER, SHORT_FORMS, SIGN, SUM, ShortForms
from pacproofs.terms.binders import opened
from pacproofs.terms.theories import DEFINITIONS, extrema, functions, means, norms, vectors
from pacproofs.terms.traversal import applied

Within = Callable[[Term, int], str]


class Form(NamedTuple):
    """#2 is the second argument, and #2s the same in brackets unless it binds like a sum, and so on."""

    text: str
    latex: str
    level: int = ATOM


_LEVELS = {"": QUANTIFIER, "s": SUM, "p": PRODUCT, "f": POWER, "a": ATOM}
_PRODUCT = Form("#2p*#3p", "#2p #3p", PRODUCT)
_TRANSPOSE = Form("#1a^T", r"{#1a}^{\top}", POWER)
_GRADIENT = Form("grad(#1, #2)", r"\nabla_{#2}\left(#1\right)")
_DUAL = Form("||#2||_*", r"\lVert #2 \rVert_*")
_SPECTRAL = {
    "operator_norm": Form("||#2||_2", r"\lVert #2 \rVert_2"),
    **{f"lambda_{end}": Form(f"lambda_{end}(#2)", rf"\lambda_{{\{end}}}(#2)") for end in ("max", "min")},
}
_MEAN = Form("#1[#2]", r"\mathbb{#1}\left[#2\right]")


def _words(text: str) -> Form:
    latex = re.sub(
        r"(?<![#\w])[^#]*[a-z]{2}[^#]*|(?<=\d)[ -][^#]*[a-z]{2}[^#]*", lambda words: rf"\text{{{words[0]}}}", text
    )
    return Form(text, latex, COMPARISON)


_ENTRYWISE = {
    "plus": Form("#1s + #2p", "#1s + #2p", SUM),
    "minus": Form("#1s - #2p", "#1s - #2p", SUM),
    "negative": Form("-#1f", "-#1f", SIGN),
    "times": Form("#1p*#2f", r"#1p \, #2f", PRODUCT),
    "over": Form("#1p/#2f", r"\frac{#1}{#2}", PRODUCT),
    "zero": Form("0", r"\mathbf{0}"),
}
_FORMS = {
    **_ENTRYWISE,
    **{f"matrix_{name}": form for name, form in _ENTRYWISE.items()},
    **dict.fromkeys(("row", "column", "transpose"), _TRANSPOSE),
    **dict.fromkeys(("row_column", "matrix_column", "row_matrix", "matrix_matrix"), _PRODUCT),
    **dict.fromkeys(("vector_mean", "matrix_mean"), _MEAN),
    **{f"det_{size}": Form("det(#1)", r"\det(#1)") for size in vectors.DETERMINANTS},
    **{f"inverse_{size}": Form("#1a^-1", "{#1a}^{-1}", POWER) for size in vectors.INVERSES},
    "unit": Form("e_#1a", "e_{#1}"),
    "column_row": Form("#1p*#2p", "#1p #2p", PRODUCT),
    "component": Form("#1a[#2]", "{#1a}_{#2}"),
    "element": Form("#1a[#2, #3]", "{#1a}_{#2, #3}"),
    "identity": Form("I", "I"),
    "inverse": Form("#1a^-1", "{#1a}^{-1}", POWER),
    "inner": Form("<#2, #3>", r"\langle #2, #3 \rangle"),
    "trace": Form("tr(#2)", r"\operatorname{tr}(#2)"),
    "norm_2": Form("||#2||", r"\lVert #2 \rVert"),
    "norm_squared": Form("||#2||^2", r"\lVert #2 \rVert^2", POWER),
    "norm_1": Form("||#2||_1", r"\lVert #2 \rVert_1"),
    "norm_inf": Form("||#2||_oo", r"\lVert #2 \rVert_\infty"),
    "frobenius": Form("||#3||_F", r"\lVert #3 \rVert_F"),
    "frobenius_squared": Form("||#3||_F^2", r"\lVert #3 \rVert_F^2", POWER),
    **dict.fromkeys(("gradient", "matrix_gradient"), Form("gradient(#1, #2)", r"\nabla\left(#1\right)(#2)")),
    "equal": Form("#2 == #3", "#2 = #3", COMPARISON),
    "matrix_equal": Form("#3 == #4", "#3 = #4", COMPARISON),
    "variance": Form("Var[#2]", r"\operatorname{Var}\left[#2\right]"),
    "covariance": Form("Cov[#2, #3]", r"\operatorname{Cov}\left[#2, #3\right]"),
    "occurs": Form("#1", "#1"),
    "is_symmetric": _words("#2 is symmetric"),
    "is_semidefinite": _words("#2 is positive semidefinite"),
    "is_definite": _words("#2 is positive definite"),
    "are_inverse": _words("#2 has the inverse #3"),
    "is_determinant": _words("#1 is the determinant"),
    "is_conditional": _words("#2 is the expectation given #3"),
    "is_known": _words("#4 is known given #3"),
    "is_unaffected": _words("#4 has its own distribution given #3"),
    "is_coarser": _words("#2 is known given #4"),
    "is_subgradient": _words("#4 is a subgradient of #2 at #3"),
    "is_norm": _words("#2 is a norm"),
    "is_dual": _words("#2 is the dual of #3"),
    "is_projection": _words("#2 projects onto a convex set"),
    "is_projected": _words("#3 lies in the set of #2"),
    "is_mean": _words("#1 is an expectation"),
    "is_subgaussian": _words("#2 is sub-Gaussian with the variance proxy #3"),
    "has_two_values": _words("#2 is #4 with probability #5 and else #3"),
    **{each.name: _words(f"#1 is the {name}imum from #2 to #3") for name, each in extrema.LAWS.items()},
    **{each.name: _words("#2 and #3 are independent") for each in means.are_independent.values()},
    **{each.name: _words("#2 and #3 have one distribution") for each in means.are_identical.values()},
    **{each.name: _words("the #2 from #3 to #4 are independent") for each in means.is_independent.values()},
    **{each.name: _words("the #2 from #3 to #4 have one distribution") for each in means.is_identical.values()},
}
for _shift, _table in enumerate((functions.OF_A_NUMBER, functions.OF_A_VECTOR)):
    for _name, _each in _table.items():
        _last, _adjective = len(_each.parameters), _name.removesuffix(" gradient").replace("lip", "Lip")
        _constant = f" with the constant #{_last}" * (_each.parameters[-1].sort == REAL)
        _FORMS[_each.name] = _words(
            f"#{_last} is a {_name} of #{1 + _shift}"
            if _name in functions.POINTS
            else f"#{1 + _shift} is {_adjective}{_constant}"
        )


def _body(argument: Term) -> Term:
    """A random variable or a family stands for its value."""
    while argument.op == "lambda" and not argument.label and argument.data in (INT, REAL):
        argument = opened(argument)[1]
    return argument


def _filled(form: Form, arguments: Sequence[Term], within: Within, is_latex: bool) -> tuple[str, int]:
    def fill(place: re.Match[str]) -> str:
        return within(_body(arguments[int(place[1]) - 1]), _LEVELS[place[2]])

    return re.sub(r"#(\d)([spfa]?)", fill, form.latex if is_latex else form.text), form.level


def _listed(term: Term, within: Within, is_latex: bool) -> str:
    assert term.label
    rows = [row.label[1] if row.label and term.label[0].name[0] == "m" else (row,) for row in term.label[1]]
    cells = [[within(cell, QUANTIFIER) for cell in row] for row in rows]
    if is_latex:
        return r"\begin{pmatrix} " + r" \\ ".join(map(" & ".join, cells)) + r" \end{pmatrix}"
    return "[" + ", ".join(f"[{', '.join(row)}]" if row[1:] else row[0] for row in cells) + "]"


def _over_range(name: str, function: Term, ends: Sequence[Term], within: Within, is_latex: bool) -> tuple[str, int]:
    index, body = opened(function, *ends)
    i, (*limits,) = within(index, ATOM), (within(end, QUANTIFIER) for end in ends)
    if not is_latex:
        return f"{name}({', '.join([within(body, QUANTIFIER), i, *limits])})", ATOM
    scripts = f"_{{{i}={limits[0]}}}^{{{limits[1]}}}" if limits else f"_{{{i}}}"
    return f"\\{name}{scripts} {within(body, PRODUCT)}", SUM


def _condition(mean: Term, within: Within, is_latex: bool) -> str:
    return (r" \mid " if is_latex else " | ") + within(mean.args[1], QUANTIFIER) if mean.op == "apply" else ""


def _application(term: Term, within: Within, is_latex: bool) -> tuple[str, int] | None:
    head, arguments = applied(term)
    if head.op != "variable":
        return None
    name = head.data[0]
    if means.is_mean_of(term):
        value, place = _body(arguments[-1]), name.partition("_")[0].lstrip("E")
        is_event = value.op == "indicator"
        sign = (r"\Pr" if is_event else r"\mathbb{E}") if is_latex else "Pr" if is_event else "E"
        sign += f"_{{{place}}}" if is_latex and place.isdigit() else place
        inside = within(value.args[0] if is_event else value, QUANTIFIER) + _condition(term.args[0], within, is_latex)
        return (rf"{sign}\left[{inside}\right]" if is_latex else f"{sign}[{inside}]"), ATOM
    if head.sort == extrema.EXTREMUM and name[:4] in ("max_", "min_") and arguments[0].op == "lambda":
        return _over_range(name[:3], arguments[0], (), within, is_latex)
    if head.sort == vectors.OF_A_MATRIX and name.startswith("det_"):
        return _filled(_FORMS["det_1"], arguments, within, is_latex)
    if name in norms.NAMES:
        return _filled(_DUAL if name == norms.NAMES[1] else _FORMS["norm_2"], arguments * 2, within, is_latex)
    if name.startswith("Pi_") and head.sort == functions.GRADIENT:
        return _filled(_FORMS["component"], term.args, within, is_latex) if arguments[1:] else None
    shown = [argument for argument in arguments if not means.is_outcome(argument)]
    if name.startswith("grad_"):
        inside = ", ".join(
            within(argument, QUANTIFIER) for argument in shown if argument.sort != INT or name[-1] == "_"
        )
        if not isinstance(term.sort, Arrow):
            return _filled(_FORMS["component"], term.args, within, is_latex)
        return (rf"\nabla {name[5:].rstrip('_')}({inside})" if is_latex else f"{name.rstrip('_')}({inside})"), ATOM
    if len(shown) == len(arguments) or name.startswith("⟦"):
        return None
    sort: Sort = REAL
    for argument in reversed(shown):
        sort = Arrow(argument.sort, sort, total=True)
    if not all(argument.total for argument in shown[:-1]):
        return None
    return within(Variable(name, sort)(*shown), QUANTIFIER), ATOM


class _Forms(ShortForms):
    def written(self, term: Term, within: Within, is_latex: bool) -> tuple[str, int] | None:
        if not term.label:
            return _application(term, within, is_latex) if term.op == "apply" else None
        definition, arguments = term.label
        if definition not in DEFINITIONS:
            return None
        if definition in (means.variance, means.covariance):
            text, level = _filled(_FORMS[definition.name], arguments, within, is_latex)
            end = len(text) - len(r"\right]" if is_latex else "]")
            return text[:end] + _condition(arguments[0], within, is_latex) + text[end:], level
        if definition.name in _SPECTRAL and arguments[-1].label:
            return _filled(_SPECTRAL[definition.name], arguments[-1].label[1], within, is_latex)
        if definition in (vectors.gradient, vectors.matrix_gradient):
            point = Variable(arguments[1].data[0] if arguments[1].op == "variable" else "x'", arguments[0].data)
            if arguments[1].op == "variable" and arguments[1] not in arguments[0].free:
                return _filled(_GRADIENT, (arguments[0].at(point), point), within, is_latex)
        if "_of_" in definition.name:
            return _listed(term, within, is_latex), ATOM
        if definition.name.endswith("total"):
            return _over_range("sum", arguments[0], arguments[1:], within, is_latex)
        return _filled(_FORMS[definition.name], arguments, within, is_latex) if definition.name in _FORMS else None

    def kinds(self, variables: Sequence[Term], scope: Sequence[Term]) -> dict[Term, str]:
        found, random = {}, means.outcome_places(*scope)
        for x in variables:
            sort, arguments = x.sort, list[Sort]()
            while isinstance(sort, Arrow):
                arguments, sort = [*arguments, sort.argument], sort.result
            name = x.data[0]
            rank = len(arguments) - len(random.get(x, ())) - name.endswith("_")
            if (
                x.sort in (means.MEAN, means.GIVEN)
                or name.startswith(("grad_", *norms.NAMES))
                or "_inverse" in name
                or re.match(r"(max|min|det)_\d", name)
            ):
                found[x] = ""
            elif means.is_outcome(x):
                found[x] = "outcome"
            elif x in random:
                found[x] = (
                    "random " + ("variable", "vector", "matrix")[min(rank, 2)]
                    if set(arguments[-rank:] if rank else ()) <= {INT}
                    else "random function"
                )
            elif SEQUENCE in arguments or (x.sort == functions.ON_THE_LINE and "__" not in name):
                found[x] = "function"
            elif name.endswith("_") and arguments == [INT] * len(arguments) and "__" not in name:
                found[x] = "sequence"
        return found


@contextmanager
def shortened() -> Iterator[None]:
    """Only for terms that we built: in one from a file, what is left out could be what makes it true."""
    token = SHORT_FORMS.set(_Forms())
    try:
        yield
    finally:
        SHORT_FORMS.reset(token)
