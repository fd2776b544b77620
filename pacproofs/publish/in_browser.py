"""What the site's worker may ask of the package. Requests and answers are JSON."""

import importlib
import json
from collections.abc import Callable
from typing import Any

import pacproofs
from pacproofs.errors import InputError
from pacproofs.publish import pasting


def run_proof(id: str, statement: str) -> dict[str, Any]:
    """Run the claim's own proof, against its own statement or against the reader's."""
    from pacproofs.catalogue import verifier
    from pacproofs.catalogue.editing import editable_source, recheck

    edited = statement.split() != editable_source(id).split()
    result = recheck(id, statement) if edited else verifier().check(id)
    return {"edited": edited, "verdict": str(result.verdict), "error": result.error}


def verify(ids: list[str]) -> dict[str, Any]:
    """The verdicts of the named claims, from one run."""
    return {result.id: str(result.verdict) for result in pacproofs.verify(*ids)}


def load_search() -> dict[str, Any]:
    """Import the search, so that the page need not count that against the timeout."""
    return {"loaded": importlib.import_module("pacproofs.decide.verdicts").__name__}


def check(statement: str, where: str, integer: str, timeout: float) -> dict[str, Any]:
    """The answer of `pacproofs check`, as JSON and as the text that the command prints."""
    found = pacproofs.check(statement, where, integer, timeout)
    return found.to_json() | {"text": str(found)}


ACTIONS: dict[str, Callable[..., dict[str, Any]]] = {
    "run_proof": run_proof,
    "verify": verify,
    "load_search": load_search,
    "check": check,
    "count_steps": pasting.count_steps,
    "review_step": pasting.review_step,
    "review_report": pasting.review_report,
}


def answer(request: str) -> str:
    asked = json.loads(request)
    try:
        return json.dumps(ACTIONS[asked["action"]](**asked["arguments"]))
    except InputError as error:
        return json.dumps({"bad_input": str(error)})
