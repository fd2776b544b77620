"""All claims, by id or place."""

import difflib
import importlib.util
import sys
from collections.abc import Callable, Iterable
from functools import cache

from pacproofs.catalogue.places import Found, at_place
from pacproofs.claims import Claim, Report, Result, claims_in, line_check
from pacproofs.claims.lines import Passage
from pacproofs.claims.verifier import DEFAULT_DIGITS, Verifier
from pacproofs.errors import InputError
from pacproofs.papers import PARTS, TOPICS

Progress = Callable[[str, int, int], None]


@cache
def _by_id() -> dict[str, Claim]:
    claims: dict[str, Claim] = {}
    for found in (claim for part in PARTS for claim in claims_in(part.__package__ or "", part.SECTIONS)):
        if claims.setdefault(found.id, found) is not found:
            raise RuntimeError(f"two claims have the id {found.id}")
    return {claim.id: claim for claim in sorted(claims.values(), key=lambda claim: [*TOPICS].index(claim.topic))}


def _classical() -> dict[str, Claim]:
    """The lemmas that `check` cites. They are loaded only when one is named."""
    from pacproofs.library.general import lemmas

    return lemmas()


class _Claims(dict[str, Claim]):
    def __missing__(self, id: str) -> Claim:
        return _classical()[id]


def all_claims() -> list[Claim]:
    return list(_by_id().values())


def verifier(digits: int = DEFAULT_DIGITS, instead: Iterable[Claim] = ()) -> Verifier:
    """A new run over all claims, with some of them replaced."""
    return Verifier(_Claims(_by_id() | {claim.id: claim for claim in instead}), digits)


class _Nearby(dict[str, Claim]):
    def __missing__(self, id: str) -> Claim:
        return _by_id()[id]


def verifier_near(section: str) -> Verifier:
    """A run that starts with one module of claims and those that it imports. Loading all takes longer than a proof."""
    importlib.import_module(section)
    loaded = ((part, [x for x in part.SECTIONS if f"{part.__package__}.{x}" in sys.modules]) for part in PARTS)
    return Verifier(_Nearby({c.id: c for part, names in loaded for c in claims_in(part.__package__ or "", names)}))


@cache
def all_passages() -> list[Passage]:
    """The printed lines, in order. A paper keeps them in a module `printed`."""
    modules = [f"{part.__package__}.printed" for part in PARTS if hasattr(part, "PREFIX")]
    return [one for name in filter(importlib.util.find_spec, modules) for one in importlib.import_module(name).PASSAGES]


def passages_of(id: str) -> list[Passage]:
    return [one for one in all_passages() if one.claim.id == id]


def find(name: str) -> list[Found]:
    """The claim with this id, or those at this place in a paper."""
    claims = _by_id()
    if isinstance(name, str) and name in claims:
        return [Found(claims[name])]
    if isinstance(name, str) and name.startswith("fact.") and name in _classical():
        return [Found(_classical()[name])]
    wanted = str(name)[:80]
    is_an_id = any(wanted.startswith(id[: id.index(".") + 1]) for id in claims)
    if not is_an_id and (found := at_place(wanted, all_claims(), all_passages())):
        return found
    squeezed = wanted.lower().replace(" ", "").replace("_", "-").replace("theorem", "thm")
    near = [known for known in claims if squeezed in known] * bool(squeezed)
    near += difflib.get_close_matches(squeezed, claims, cutoff=0.6)
    suggestion = f"did you mean {', '.join(list(dict.fromkeys(near))[:4])}? " if near else ""
    raise InputError(f"no claim has the id or place {wanted!r}; {suggestion}`pacproofs list` shows them all")


def find_one(name: str) -> Found:
    first, *others = found = find(name)
    if any(other.claim is not first.claim for other in others):
        ids = list(dict.fromkeys(each.claim.id for each in found))
        papers = {id.partition(".")[0] for id in ids}
        advice = f'name the paper, as in "{min(papers)} {name}"' if len(papers) == len(ids) else "choose one"
        raise InputError(f"{name!r} fits {len(ids)} claims: {', '.join(ids[:12])}{', ...' * (len(ids) > 12)}; {advice}")
    return first


def claim(name: str) -> Claim:
    return find_one(name).claim


def chosen(names: Iterable[str]) -> list[Claim]:
    """The claims with these ids or places, or all if there are none."""
    return list(dict.fromkeys(found.claim for name in names for found in find(name))) or all_claims()


def check(run: Verifier, id: str) -> Result:
    """A claim, and its printed lines."""
    passages = passages_of(id)
    return run.check(id).with_lines(passages, line_check.decided(run, passages), line_check.reproduced(passages))


def verify(*names: str, digits: int = DEFAULT_DIGITS, progress: Progress | None = None) -> Report:
    claims, run, results = chosen(names), verifier(digits), []
    for done, current in enumerate(claims):
        if progress is not None:
            progress(current.id, done, len(claims))
        results.append(check(run, current.id))
    return Report(tuple(results))
