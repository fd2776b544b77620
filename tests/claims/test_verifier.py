"""Whatever is wrong with the evidence, the verdict is `failed`."""

from pathlib import Path

import pytest

from pacproofs.claims import Claim
from pacproofs.claims.verifier import Verifier
from pacproofs.errors import InputError
from pacproofs.kernel import rules
from pacproofs.kernel.syntax import Eq, ForAll, Variable, sqrt

x = Variable("x")
SQUARE, FALSEHOOD = ForAll([x], [], x**2 >= 0), ForAll([x], [], x**2 >= x)


def make(id, statement, proof=lambda _: None, **fields):
    fields.setdefault("samples", {x: [2, 0]})
    return Claim(id=id, title=id, source="", topic="textbook", statement=statement, proof=proof, **fields)


def check(first, *others):
    return Verifier({claim.id: claim for claim in (first, *others)}).check(first.id)


def assert_fails(result, reason):
    assert result.verdict == "failed" and not result.ok
    assert reason in result.error


def test_a_proved_claim_has_a_theorem_with_no_hypothesis():
    lemma = make("lemma", SQUARE)
    result = check(make("a", ForAll([x], [], (x - 1) ** 2 + 1 > 0), lambda p: p.by(p.use(lemma, x - 1))), lemma)
    assert (result.verdict, result.numeric, result.witness) == ("proved", (50, 2), {"x": "2"})
    assert result.theorem.formula == result.claim.statement and not result.theorem.hypotheses


def test_true_samples_do_not_make_a_proof():
    result = check(make("a", FALSEHOOD))
    assert result.numeric.points == 2
    assert_fails(result, "no proof found")


def test_what_rests_on_a_cited_claim_is_conditional_at_any_distance():
    cited = make("cited", FALSEHOOD, proof=None)
    near = make("near", ForAll([x], [], x**2 + 1 > x), lambda p: p.use(cited, x))
    far = make("far", ForAll([x], [], x**2 + 2 > x), lambda p: p.use(near, x))
    result = check(far, near, cited)
    assert (result.verdict, result.depends_on, result.theorem.hypotheses) == ("conditional", ("near",), {FALSEHOOD})


def test_a_lemma_that_the_proof_does_not_need_is_no_dependency():
    unused = make("unused", ForAll([x], [], x + 1 > x), proof=None)
    result = check(make("a", SQUARE, lambda p: p.theorem(unused)), unused)
    assert (result.verdict, result.depends_on) == ("proved", ())


def test_an_assumption_may_not_be_left_over():
    smuggle = lambda p: p.add(rules.specialize(rules.assume(FALSEHOOD), [x]))  # noqa: E731
    assert_fails(check(make("a", FALSEHOOD, smuggle)), "left over")


def test_a_failed_lemma_fails_what_uses_it():
    lemma = make("lemma", FALSEHOOD)
    assert_fails(check(make("a", FALSEHOOD, lambda p: p.use(lemma, x)), lemma), "needs lemma")


def test_a_lemma_must_have_the_statement_that_was_used():
    assert_fails(check(make("a", FALSEHOOD, lambda p: p.use(make("b", FALSEHOOD), x)), make("b", SQUARE)), "needs b")


def test_a_claim_may_not_use_itself():
    circular = make("a", FALSEHOOD, lambda p: p.use(circular, x))
    assert_fails(check(circular), "circular")


def test_the_theorem_must_be_the_statement():
    def change_goal(proof):
        proof.goal = x**2 >= 0

    assert_fails(check(make("a", FALSEHOOD, change_goal)), "not the statement")


def test_contradictory_conditions_fail():
    assert_fails(check(make("a", ForAll([x], [x > 1, x < 0], Eq(x, 7)))), "no sample point meets")


def test_conditions_that_only_rounding_meets_fail():
    claim = make("a", ForAll([x], [Eq(sqrt(x), 1)], x >= 0), samples={x: [1 + sqrt(2) / 10**3000]})
    assert check(claim).verdict == "failed"


def test_a_statement_with_a_free_variable_fails():
    assert_fails(check(make("a", x**2 >= 0)), "not quantified")


def refutation(**fields):
    return make("wrong", FALSEHOOD, **{"counterexample": {x: 1 / sqrt(4)}, "repair": "right"} | fields)


def test_a_refutation_proves_the_negation():
    result = check(refutation(), make("right", SQUARE))
    assert (result.verdict, result.counterexample, result.ok) == ("refuted", {"x": "1/sqrt(4)"}, True)
    assert result.theorem.formula.op == "not" and not result.theorem.hypotheses


def test_a_refutation_needs_a_real_counterexample_and_a_proved_repair():
    assert_fails(check(refutation(counterexample={x: 2}), make("right", SQUARE)), "does not confirm")
    assert_fails(check(refutation(), make("right", FALSEHOOD)), "repair")
    assert_fails(check(refutation(repair=None)), "repair")


def test_a_refuted_claim_is_no_lemma():
    wrong = refutation()
    assert_fails(check(make("a", FALSEHOOD, lambda p: p.use(wrong, x)), wrong, make("right", SQUARE)), "needs wrong")


def test_a_failed_step_names_what_is_left_and_what_is_missing():
    assert_fails(check(make("a", ForAll([x], [], Eq((x + 1) ** 2, x**2 + 2 * x)))), "left over: -1")
    assert_fails(check(make("a", ForAll([x], [], Eq(x / x, 1)))), "side condition: x != 0\nneeded for: x/x == 1")


def test_a_leftover_is_written_as_a_person_would():
    assert_fails(check(make("a", ForAll([x], [], Eq(2 * x, x)))), "left over: -x\n")


def test_a_failed_step_names_its_file_and_line():
    def proof(p):
        p.have(x**2 + 1 > 0)
        p.have(x**2 > 0)

    first = proof.__code__.co_firstlineno
    assert check(make("a", SQUARE, proof)).error.endswith(f"tests/claims/test_verifier.py:{first + 2}")
    assert "in the last step" in check(make("a", FALSEHOOD)).error


def test_a_mistyped_axiom_is_named_as_such():
    assert_fails(
        check(make("a", SQUARE, lambda p: p.use("sqare", x))), "no axiom is called 'sqare'; did you mean 'square'"
    )


def test_the_manual_s_new_claim_runs_as_it_stands(capsys):
    page = (Path(__file__).parents[2] / "book/manual/kernel.md").read_text(encoding="utf-8")
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert capsys.readouterr().out == "proved\n"


@pytest.mark.parametrize("digits", [14, 1001, 50.0, "50", True])
def test_digits_are_limited(digits):
    with pytest.raises(InputError, match="from 15 to 1000"):
        Verifier({}, digits)
