"""The lemmas that `check` may apply. Each is proved by the kernel when it is first used."""

from functools import cache

from pacproofs.claims import Claim, claims_in
from pacproofs.claims.verifier import Verifier
from pacproofs.kernel.rules import Theorem
from pacproofs.kernel.terms import Term
from pacproofs.library import ABOUT_NUMBERS
from pacproofs.tactics.context import Stuck


@cache
def _lemmas() -> dict[str, Claim]:
    return {claim.id: claim for claim in claims_in("pacproofs.library", ABOUT_NUMBERS)}


def statements() -> dict[str, Term]:
    return {id: claim.statement for id, claim in _lemmas().items() if claim.statement is not None}


@cache
def theorem(id: str) -> Theorem:
    found = Verifier(_lemmas(), afresh=False).prove(id).theorem
    if found is None or found.hypotheses:
        raise Stuck(statements()[id])
    return found
