"""All the steps of a document, on all cores. An interruption keeps what has been found."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

from pacproofs import processes
from pacproofs.documents.findings import Finding
from pacproofs.documents.judging import judge, left_out, not_judged
from pacproofs.documents.steps import Step

GRACE = 60  # seconds, beyond those of a step's searches, after which its process is ended
Judged = Iterator[tuple[int, Finding]]


def _work(connection: Connection, timeout: float, others: Sequence[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process handles an interruption for all
    for other in others:  # or this process would not notice the end of the first
        other.close()
    try:
        while True:
            connection.send(judge(connection.recv(), timeout))
    except (EOFError, OSError):
        return


class _Worker:
    def __init__(self, context: Any, timeout: float, siblings: Sequence[Connection]) -> None:
        self.connection, theirs = context.Pipe()
        inherited = [self.connection, *siblings] * (context.get_start_method() == "fork")
        self.process = context.Process(target=_work, args=(theirs, timeout, inherited), daemon=True)
        self.process.start()
        theirs.close()
        self.place, self.deadline = -1, 0.0

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


def _in_processes(steps: dict[int, Step], timeout: float, count: int, started: Callable[[], None]) -> Judged:
    pending, workers = list(steps)[::-1], list[_Worker]()
    try:
        while pending or any(worker.place >= 0 for worker in workers):
            while len(workers) < count:
                workers.append(_Worker(processes.context(), timeout, [worker.connection for worker in workers]))
            started()
            for worker in (worker for worker in workers if worker.place < 0 and pending):
                worker.place, worker.deadline = pending.pop(), time.monotonic() + 8 * timeout + GRACE
                worker.connection.send(steps[worker.place])
            ready = wait([worker.connection for worker in workers if worker.place >= 0], 1)
            for worker in [
                w for w in workers if w.place >= 0 and (w.connection in ready or time.monotonic() > w.deadline)
            ]:
                place, worker.place = worker.place, -1
                try:
                    found = worker.connection.recv() if worker.connection in ready else None
                except (EOFError, OSError):
                    found = None
                if found is None:
                    worker.stop()
                    workers.remove(worker)
                yield place, found or not_judged(steps[place], "unknown", "The search ran out of time or memory.")
    finally:
        for worker in workers:
            worker.stop()


def judge_all(
    steps: Sequence[Step], timeout: float, jobs: int, progress: Callable[[str, int, int], None]
) -> tuple[list[Finding], bool]:
    """The findings, and whether the run was interrupted."""
    found = {place: judge(step, timeout) for place, step in enumerate(steps) if step.claim is None}
    todo = {place: step for place, step in enumerate(steps) if place not in found}
    skipped = len(found)

    def report() -> None:
        progress("steps", len(found) - skipped, len(todo))

    def one_by_one() -> Judged:
        for place, step in todo.items():
            report()
            yield place, judge(step, timeout)

    count = min(jobs, len(todo))
    judged = _in_processes(todo, timeout, count, report) if count > 1 else one_by_one()
    try:
        for place, finding in judged:
            found[place] = finding
    except KeyboardInterrupt:
        pass
    finally:
        judged.close()  # type: ignore[attr-defined]
    return [found.get(place) or left_out(step) for place, step in enumerate(steps)], len(found) < len(steps)
