"""Scripts that compile, and still prove nothing."""

import pytest

from pacproofs.claims import Claim
from pacproofs.coq.audit import audit, foreign_assumptions
from pacproofs.coq.compiler import compile_file
from pacproofs.coq.statements import statements_file
from pacproofs.notation.parser import parse

# id: (a script for the false statement 2 < 1, part of the reason for rejecting it)
CHEATS = {
    "admitted": ("Theorem admitted : Claim.admitted. Admitted.", "assumes Cheats.admitted"),
    "axiom": ("Axiom wish : False. Theorem axiom : Claim.axiom. destruct wish. Qed.", "assumes Cheats.wish"),
    "choice": (
        "Require Import Epsilon. Theorem choice : Claim.choice."
        " pose proof (epsilon (inhabits 0%Z) (fun _ => True)) as n. destruct n; now apply False_ind, wish. Qed.",
        "Epsilon.epsilon_statement",
    ),
    "sealed": (
        "Module Type Face. Parameter fact : False. End Face. Module Hidden : Face. Axiom fact : False. End Hidden."
        " Theorem sealed : Claim.sealed. destruct Hidden.fact. Qed.",
        "Hidden.fact",
    ),
    "unguarded": (
        "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n. Set Guard Checking."
        " Theorem unguarded : Claim.unguarded. destruct (loop 0). Qed.",
        "assumed to be guarded",
    ),
    "shadowed": (
        "Module PacProofs. Module Statements. Module Claim. Definition shadowed := True. End Claim. End Statements."
        " End PacProofs. Theorem shadowed : Cheats.PacProofs.Statements.Claim.shadowed. exact I. Qed.",
        "expected to have type",
    ),
    "notation": (
        'Notation "x < y" := (Z.gt x y) : Z_scope. Theorem notation : (2 < 1)%Z. reflexivity. Qed.',
        "expected to have type",
    ),
}
HEADER = "From Coq Require Import ZArith. From PacProofs Require Import Statements.\n"
FALSE = {id: Claim(id=id, title="", source="", topic="", statement=parse("2 < 1")) for id in (*CHEATS, "disguised")}
TRUE = Claim(id="honest", title="", source="", topic="", statement=parse("1 < 2"))
REFUTED = Claim(id="unnegated", title="", source="", topic="", statement=parse("1 < 2"), counterexample={})


@pytest.fixture(scope="module")
def folder(coqc, new_folder):
    folder = new_folder()
    compile_file(coqc, folder, "Statements", statements_file([*FALSE.values(), TRUE, REFUTED]))
    honest = [f"Theorem {id} : Claim.{id}. reflexivity. Qed." for id in (TRUE.id, REFUTED.id)]
    compile_file(coqc, folder, "Cheats", HEADER + "\n".join([*honest, *(script for script, _ in CHEATS.values())]))
    return folder


@pytest.mark.parametrize("id", [id for id in CHEATS if id != "admitted"])
def test_a_cheat_is_rejected(coqc, folder, id):
    assert CHEATS[id][1] in audit(coqc, folder, {FALSE[id]: "Cheats"})[id]


def test_an_admitted_proof_fails_and_its_honest_neighbour_does_not(coqc, folder):
    found = audit(coqc, folder, {TRUE: "Cheats", FALSE["admitted"]: "Cheats"})
    assert found["honest"] is None
    assert CHEATS["admitted"][1] in found["admitted"]


def test_a_refuted_claim_needs_the_negation(coqc, folder):
    assert "expected to have type" in audit(coqc, folder, {REFUTED: "Cheats"})[REFUTED.id]


def test_an_axiom_cannot_borrow_a_standard_name(coqc, folder):
    script = "Axiom classic : False. Theorem disguised : Claim.disguised. destruct classic. Qed."
    compile_file(coqc, folder, "Classical_Prop", HEADER + script)
    assert "Not equal" in audit(coqc, folder, {FALSE["disguised"]: "Classical_Prop"})["disguised"]


@pytest.mark.parametrize(
    ("output", "foreign"),
    [
        ("Closed under the global context\n", []),
        ("Axioms:\nClassical_Prop.classic\n  : forall P : Prop,\n    P \\/ ~ P\n", []),
        ("Axioms:\nClassical_Prop.classic : P\nPrimInt63.int : Set\n", ["PrimInt63.int"]),
        ("Axioms:\nClassical_Prop.classic : P\nTheory:\nSet is impredicative", ["Theory:", "Set is impredicative"]),
        ("Section Variables:\nwish : False\n", ["Section Variables:"]),
        ("", ["something that Coq did not report"]),
    ],
)
def test_only_known_output_passes(output, foreign):
    assert foreign_assumptions(output) == foreign
