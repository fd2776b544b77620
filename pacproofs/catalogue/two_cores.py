"""Shares a long run between two processes. Each is a whole verifier that proves the lemmas it needs for itself.

A theorem cannot leave the process whose kernel made it, so the results carry verdicts but not proofs.
"""

import contextlib
import signal
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from pacproofs import catalogue, processes
from pacproofs.claims import Claim, Report
from pacproofs.claims.verifier import Verifier
from pacproofs.papers import PARTS

FEWEST_SHARED = 12  # claims; fewer are done before a second process would pay
Task = tuple[str, str]  # "prove" or "try_out", and a claim's id
Progress = Callable[[str, int, int], None]


def _tasks(claims: Sequence[Claim]) -> list[Task]:
    """The processes start from opposite ends. Papers share few lemmas, and the trials between them need none."""
    from_the_back = {topic for part in PARTS[1::2] for topic in part.TOPICS}
    first = [("prove", claim.id) for claim in claims if claim.topic not in from_the_back]
    second = [("prove", claim.id) for claim in claims if claim.topic in from_the_back]
    return [*first, *(("try_out", claim.id) for claim in claims), *second]


def _perform(run: Verifier, task: Task) -> Any:
    if task[0] == "try_out":
        return run.try_out(task[1])
    return replace(run.prove(task[1]), claim=None, steps=(), theorem=None, own_theorem=None)  # type: ignore[arg-type]


def _from_the_back(digits: int, tasks: list[Task], ends: Any, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process handles an interruption for both
    run, done = catalogue.verifier(digits), {}
    while ends[0] < ends[1]:
        ends[1] -= 1
        done[tasks[ends[1]]] = _perform(run, tasks[ends[1]])
    results.send(done)


def verify_on_two_cores(ids: Sequence[str], digits: int, progress: Progress) -> Report:
    claims = catalogue.chosen(ids)
    if len(claims) < FEWEST_SHARED or processes.cores() < 2:
        return catalogue.verify(*ids, digits=digits, progress=progress)
    run, tasks, context = catalogue.verifier(digits), _tasks(claims), processes.context()
    # Each process moves only its own end. At worst, both do the task at which they meet.
    ends: Any = context.RawArray("i", [0, len(tasks)])
    receiver, sender = context.Pipe(duplex=False)
    other = context.Process(target=_from_the_back, args=(digits, tasks, ends, sender), daemon=True)
    other.start()
    sender.close()
    done: dict[Task, Any] = {}
    try:
        while ends[0] < ends[1]:
            task = tasks[ends[0]]
            progress(task[1], ends[0] + len(tasks) - ends[1], len(tasks))
            ends[0] += 1
            done[task] = _perform(run, task)
        with contextlib.suppress(EOFError):
            done |= receiver.recv()
    finally:
        other.kill()
        other.join()
    done |= {task: _perform(run, task) for task in tasks if task not in done}  # only if the other process died
    return Report(tuple(replace(done["prove", c.id], claim=c).after(done["try_out", c.id]) for c in claims))
