"""All claims, by id."""

import difflib
from collections.abc import Callable, Iterable
from functools import cache

from pacproofs.claims import Claim, Report, claims_in
from pacproofs.claims.verifier import DEFAULT_DIGITS, Verifier
from pacproofs.errors import InputError
from pacproofs.papers import PARTS, TOPICS


@cache
def _by_id() -> dict[str, Claim]:
    claims: dict[str, Claim] = {}
    for found in (claim for part in PARTS for claim in claims_in(part.__package__ or "", part.SECTIONS)):
        if claims.setdefault(found.id, found) is not found:
            raise RuntimeError(f"two claims have the id {found.id}")
    return {claim.id: claim for claim in sorted(claims.values(), key=lambda claim: [*TOPICS].index(claim.topic))}


def all_claims() -> list[Claim]:
    return list(_by_id().values())


def verifier(digits: int = DEFAULT_DIGITS, instead: Iterable[Claim] = ()) -> Verifier:
    """A new run over all claims, with some of them replaced."""
    return Verifier(_by_id() | {claim.id: claim for claim in instead}, digits)


def claim(id: str) -> Claim:
    claims = _by_id()
    if isinstance(id, str) and id in claims:
        return claims[id]
    wanted = str(id)[:80]
    squeezed = wanted.lower().replace(" ", "").replace("_", "-").replace("theorem", "thm")
    near = [known for known in claims if squeezed in known] * bool(squeezed)
    near += difflib.get_close_matches(squeezed, claims, cutoff=0.6)
    suggestion = f"did you mean {', '.join(list(dict.fromkeys(near))[:4])}? " if near else ""
    raise InputError(f"no claim has the id {wanted!r}; {suggestion}`pacproofs list` shows them all")


def chosen(ids: Iterable[str]) -> list[Claim]:
    """The claims with these ids, or all if there are none."""
    return list(dict.fromkeys(map(claim, ids))) or all_claims()


def verify(*ids: str, digits: int = DEFAULT_DIGITS, progress: Callable[[str, int, int], None] | None = None) -> Report:
    claims, run, results = chosen(ids), verifier(digits), []
    for done, current in enumerate(claims):
        if progress is not None:
            progress(current.id, done, len(claims))
        results.append(run.check(current.id))
    return Report(tuple(results))
