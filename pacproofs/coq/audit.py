"""The last word: each theorem has the generated statement as its type, and rests on no axiom but the standard ones."""

import re
from collections.abc import Mapping
from pathlib import Path

from pacproofs.claims import Claim
from pacproofs.coq.compiler import LIBRARY, Rejected, compile_file
from pacproofs.coq.statements import coq_name

# The three axioms on which the standard library builds the reals, and the excluded middle, as Coq prints them.
AXIOMS = {
    "ClassicalDedekindReals.sig_forall_dec": "Coq.Reals",
    "ClassicalDedekindReals.sig_not_dec": "Coq.Reals",
    "FunctionalExtensionality.functional_extensionality_dep": "Coq.Logic",
    "Classical_Prop.classic": "Coq.Logic",
}
# What mathcomp-analysis adds: choice, and that equivalent propositions are equal. It restates three under its own name.
MEASURE_AXIOMS = {
    "Epsilon.epsilon_statement": "Coq.Logic",
    "boolp.constructive_indefinite_description": "mathcomp.classical",
    "boolp.propositional_extensionality": "mathcomp.classical",
    "boolp.functional_extensionality_dep": "mathcomp.classical",
}


def _audit_file(theorems: Mapping[Claim, str], name: str, allowed: Mapping[str, str]) -> str:
    """Scripts are loaded but not imported, and all names are absolute, which a script cannot mask."""
    lines = [f"Require {home}.{axiom.partition('.')[0]}." for axiom, home in allowed.items()]
    lines += [f"Require {LIBRARY}.{script}." for script in dict.fromkeys(theorems.values())]
    lines.append("Set Printing Depth 1000000. Set Printing Width 78.")
    # An axiom of a script's own could otherwise be printed under one of the standard names.
    lines += [f"Goal True. constr_eq (@{axiom}) (@{home}.{axiom}). Abort." for axiom, home in allowed.items()]
    together = "Coq.Init.Logic.I"
    for number, (claim, script) in enumerate(theorems.items()):
        statement = f"{LIBRARY}.Statements.Claim.{coq_name(claim.id)}"
        wanted = statement if claim.counterexample is None else f"Coq.Init.Logic.not {statement}"
        lines.append(f"Definition checked{number} : {wanted} := {LIBRARY}.{script}.{coq_name(claim.id)}.")
        together = f"(Coq.Init.Logic.conj checked{number} {together})"
    lines += [f"Definition together := {together}.", f'Redirect "{name}" Print Assumptions together.']
    return "\n".join(lines) + "\n"


def foreign_assumptions(output: str, allowed: Mapping[str, str] = AXIOMS) -> list[str]:
    """Every entry in the output of Print Assumptions that is not a standard axiom, whatever its kind."""
    entries = [" ".join(entry.split()) for entry in re.split(r"\n(?=[^\s:])", output.strip())]
    if entries == ["Closed under the global context"]:
        return []
    if entries[0] != "Axioms:":
        return [entries[0] or "something that Coq did not report"]
    return [name for entry in entries[1:] if (name := entry.partition(" :")[0]) not in allowed]


def audit(
    program: str, folder: Path, theorems: Mapping[Claim, str], name: str = "Audit", allowed: Mapping[str, str] = AXIOMS
) -> dict[str, str | None]:
    """For each claim, given with the script that proves it: None if it is accepted, or else why not.

    Print Assumptions is slow, so it is asked about all theorems at once. Only after a failure are they split up.
    """
    if not theorems:
        return {}
    try:
        compile_file(program, folder, name, _audit_file(theorems, name, allowed))
        if foreign := foreign_assumptions((folder / f"{name}.out").read_text(encoding="utf-8"), allowed):
            raise Rejected(f"the proof assumes {', '.join(foreign)}")
    except Rejected as rejection:
        items = list(theorems.items())
        if len(items) == 1:
            return {items[0][0].id: str(rejection)}
        first, second = dict(items[: len(items) // 2]), dict(items[len(items) // 2 :])
        return audit(program, folder, first, name + "0", allowed) | audit(program, folder, second, name + "1", allowed)
    return {claim.id: None for claim in theorems}
