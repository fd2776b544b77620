"""The printed lines: that each check of them can fail, and that what is shown is what was run."""

import ast
import re
from dataclasses import replace

import pytest
import sympy

import pacproofs
from pacproofs import catalogue
from pacproofs.claims import line_check
from pacproofs.claims.cross_check import Mismatch
from pacproofs.claims.lines import Kind, Line, Move, both_sides, do, line, numbered
from pacproofs.claims.reproduction import Reproduction
from pacproofs.claims.samples import HALF
from pacproofs.claims.sympy_steps import LAWS
from pacproofs.kernel.syntax import Eq, Variable
from pacproofs.kernel.terms import Term
from pacproofs.papers.herbrich_graepel.central_binomials import c, i, lemma11

PASSAGES = catalogue.all_passages()
WITH_SYMPY = [one for one in PASSAGES if any(each.moves for each in one.lines)]
LEMMA_11 = catalogue.passages_of("hg.lemma11")[1]


def place(passage):
    return passage.lines[0].place


def verified_with(monkeypatch, passage, number, changed):
    lines = [changed if k == number else each for k, each in enumerate(passage.lines)]
    monkeypatch.setattr(catalogue, "all_passages", lambda: numbered([replace(passage, lines=lines)]))
    return pacproofs.verify(passage.claim.id)[passage.claim.id]


def test_an_altered_line_fails_in_sympy_and_in_mpmath(monkeypatch):
    wrong = line(Eq(LEMMA_11.lines[2].formula.args[0], c(i) * (4 - 3 / (i + 1))), do.per(c(i)).apart(i))
    result = verified_with(monkeypatch, LEMMA_11, 2, wrong)
    assert result.verdict == "failed" and result.lines[2].verdict == "failed"
    assert "line 3: SymPy gives" in result.error and "line 3: mpmath finds it false" in result.error


def test_a_line_that_is_right_at_every_sample_still_needs_the_kernel(monkeypatch):
    left = LEMMA_11.lines[2].formula.args[0]
    wrong = line(Eq(left, left + (i - 3) * (i - 1) * (i - 1000)), "untried")
    result = verified_with(monkeypatch, LEMMA_11, 2, wrong)
    assert result.verdict == "failed" and "line 3: no proof found" in result.error


@pytest.mark.parametrize("broken", [lambda e: e, lambda e: 2 * e, lambda e: 1 / 0])
def test_a_broken_operation_fails_the_claim(broken, monkeypatch):
    monkeypatch.setattr(sympy, "combsimp", broken)
    result = pacproofs.verify("hg.lemma11")["hg.lemma11"]
    assert result.verdict == "failed" and "Proof of Lemma 11, line 1: SymPy" in result.error
    assert [each.verdict for each in result.lines[1:]] == ["failed", "proved", "proved"]


def test_a_true_line_cannot_be_listed_as_false(monkeypatch):
    true = Line(LEMMA_11.lines[0].formula, Kind.FALSE, counterexample={i: 3})
    assert verified_with(monkeypatch, LEMMA_11, 0, true).verdict == "failed"


def test_a_line_cannot_borrow_the_verdict_of_a_claim_that_says_something_else(monkeypatch):
    stated = catalogue.passages_of("hg.lemma11")[0]
    result = verified_with(monkeypatch, stated, 0, Line(Eq(c(i + 1), 4 * c(i)), Kind.STATED))
    assert "it is not what hg.lemma11 states" in result.error


def test_conditions_that_contradict_each_other_prove_no_line():
    vacuous = replace(LEMMA_11, conditions=[i >= 1, i <= 0])
    assert {found.verdict for found in line_check.decided(catalogue.verifier(), [vacuous])} == {"failed"}


def test_the_kernel_checks_the_sign_of_a_difference():
    wrong = replace(
        LEMMA_11, claim=lemma11, lines=[replace(line(i <= 2 * i, do.expand(), i), gap=5 - i)], samples={i: [1]}
    )
    assert [found.verdict for found in line_check.decided(catalogue.verifier(), [wrong])] == ["failed"]


def failure(passage, old, new):
    lines = [new if each is old else each for each in passage.lines]
    with pytest.raises(Mismatch) as raised:
        Reproduction(replace(passage, lines=lines)).cell(new)
    return str(raised.value)


@pytest.mark.parametrize("passage", WITH_SYMPY, ids=place)
def test_an_unrelated_an_empty_or_a_partial_move_fails(passage):
    for each in (each for each in passage.lines if each.moves):
        unrelated = [Move((i + 1) ** 2, do.expand(), i**2 + 2 * i + 1)] * len(each.moves)
        assert "neither joins" in failure(passage, each, replace(each, moves=unrelated))
        for k, move in enumerate(each.moves):
            others = [move._replace(end=move.end + 1), move._replace(start=move.end + 0)]
            for other in others + [move._replace(operation=do)] * bool(move.operation.calls):
                assert failure(passage, each, replace(each, moves=[*each.moves[:k], other, *each.moves[k + 1 :]]))
        if len(each.moves) == 2:
            assert "neither joins" in failure(passage, each, replace(each, moves=each.moves[:1]))


FIRST = LEMMA_11.lines[0]
LEFT, RIGHT = FIRST.formula.args


@pytest.mark.parametrize(
    ("cheat", "why"),
    [
        (line(FIRST.formula, [Move(i + i, do.simplify(), 2 * i)]), "neither joins"),
        (line(FIRST.formula, do), "do nothing"),
        (line(FIRST.formula, do.subs(FIRST.formula)), "not given"),
        (line(FIRST.formula, do.inside(LEFT, do.replace(LEFT, RIGHT))), "not given"),
        (line(FIRST.formula, do.subs(LEFT, Variable("s")).subs(Variable("s"), RIGHT)), "not given"),
        (line(FIRST.formula, do.subs(i, 0)), "not given"),
        (line(FIRST.formula, do.times(RIGHT / LEFT).cancel()), "not to one side"),
        (both_sides(Eq(2 * LEFT, 2 * RIGHT), FIRST.formula, do.times(HALF)), "not given"),
        (both_sides(FIRST.formula, FIRST.formula, do.doit()), "not given"),
        (line(Eq(i + i, 2 * i), do.doit()), "not what takes"),
    ],
)
def test_a_line_cannot_be_typed_in(cheat, why):
    assert why in failure(LEMMA_11, FIRST, cheat)


def test_a_cited_line_is_one_that_is_checked():
    checked = [each.formula for one in PASSAGES for each in one.lines if each.kind == Kind.DERIVED]
    cited = [each for one in PASSAGES for each in one.cites]
    assert all(each.formula in checked for each in cited if isinstance(each, Line))
    assert all(each.claim.counterexample is None for each in cited if not isinstance(each, Line)) and cited


def test_the_laws_that_we_give_sympy_hold_on_numbers():
    names, (k, n, t) = dict(vars(sympy)), sympy.symbols("k n t")
    exec("\n".join(LAWS.values()), names)
    total, square = sympy.Sum(t**k / (k + 1), (k, 1, 4)), sympy.Sum(n**2 * t ** sympy.Mod(n, 3), (n, 0, 7))
    for law, start, *arguments in [
        ("first_term_off", total),
        ("first_term_off", sympy.Sum(0**k, (k, 0, 3))),
        ("split_range", total, 2),
        ("split_range", sympy.Integral(t**2, (t, 0, 3)), 1),
        ("shift_index", total, -1),
        ("one_sum", 2 * total - t * sympy.Sum(k, (k, 1, 4))),
        ("telescoped", sympy.Sum(k * 2**k, (k, 1, 5)), 2 * (k - 1) / k),
        ("telescoped", sympy.Sum(k * 2**k, (k, 1, 5)), 2 * (k + 1) / k),  # not its certificate
        ("binomial_series", sympy.Sum(sympy.binomial(3, k) * t**k, (k, 0, 3))),
        ("binomial_series", sympy.Sum(sympy.binomial(3, k) * t**k, (k, 0, 2))),  # its terms go on
        ("binomial_series", sympy.Sum((k + 1) / 3**k, (k, 2, sympy.oo))),
        ("binomial_series", sympy.Sum((k + 1) ** 2 / 3**k, (k, 0, sympy.oo))),  # it is none
        ("reflected", sympy.Integral(t**2, (t, 1, 2)), 5),
        ("factors_inside", sympy.Sum(n * sympy.Sum(n + t * k, (k, 1, 4)), (n, 0, 2))),
        ("sum_by_value", square, sympy.Mod(n, 3), (k, 0, 2)),
    ]:
        assert sympy.expand((names[law](start, *arguments) - start).doit()) == 0, law


def test_a_series_is_summed_from_its_derivative():
    names, t, k = dict(vars(sympy)), sympy.Symbol("t"), sympy.Symbol("k", integer=True)
    for law in LAWS.values():
        exec(law, names)
    slope = names["termwise_derivative"](sympy.Sum(t ** (k + 1) / (k + 1), (k, 1, sympy.oo)), t)
    found = names["antiderivative"](names["binomial_series"](slope), t)
    assert abs(found.subs(t, 0.5) - (sympy.log(2) - 0.5)) < 1e-12


def test_first_order_gives_the_start_of_the_taylor_series():
    names, t = dict(vars(sympy)), sympy.Symbol("t")
    exec(LAWS["first_order"], names)
    product = 3 * (1 + t) ** 5 * sympy.sqrt(t) / (3 - t) ** 2
    assert sympy.expand(names["first_order"](product, t, 1) - product.series(t, 1, 2).removeO()) == 0


@pytest.mark.parametrize("passage", WITH_SYMPY, ids=place)
def test_the_cells_run_as_they_are_shown(passage):
    reproduction, names = Reproduction(passage), {}
    cells = [reproduction.cell(each) for each in passage.lines if each.moves]
    preamble = reproduction.preamble(cells)
    assert "pacproofs" not in preamble
    exec(preamble, names)
    for cell in cells:
        *statements, last = ast.parse(cell.source).body
        exec(compile(ast.Module(statements, []), "cell", "exec"), names)
        assert eval(compile(ast.Expression(last.value), "cell", "eval"), names) == cell.value
        assert "assert" not in cell.source and not re.search(r"\d\.\d", str(cell.value))


@pytest.mark.parametrize(("paper", "equations"), [("hg", 21), ("css", 3)])
def test_every_numbered_equation_is_there_in_order(paper, equations):
    places = [each.place for one in PASSAGES if one.claim.id.startswith(paper) for each in one.lines]
    assert len(set(places)) == len(places)
    numbers = [int(found[1]) for place in places if (found := re.match(r"Equation (\d+)", place))]
    assert list(dict.fromkeys(numbers)) == list(range(1, equations + 1))


def test_a_checked_line_is_a_term_and_says_why_if_sympy_does_not_do_it():
    for each in (each for one in PASSAGES for each in one.lines):
        is_checked = each.kind in (Kind.DERIVED, Kind.FALSE, Kind.STATED)
        assert isinstance(each.formula, Term) == is_checked
        assert not is_checked or (each.operation is None) == ("Not by SymPy" in each.remark), each.place


def test_a_false_line_is_an_erratum():
    false = [one for one in PASSAGES if any(each.kind == Kind.FALSE for each in one.lines)]
    assert len(false) == 2 and all({"error", "misprint"} & {e.kind for e in one.claim.errata} for one in false)
