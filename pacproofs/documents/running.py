"""All the steps of a document, on all cores. An interruption keeps what has been found.

Every step is first tried on numbers, and those that fail are decided at once. The proofs of the others follow.
"""

import gc
import signal
import time
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple

from pacproofs import processes
from pacproofs.decide.deadline import collecting_rarely
from pacproofs.documents.budget import may_be_proved
from pacproofs.documents.cache import Cache
from pacproofs.documents.explaining import left_out, not_judged
from pacproofs.documents.judging import judge
from pacproofs.documents.report.findings import Finding
from pacproofs.documents.steps import Step

GRACE = 60  # seconds, beyond those of a step's searches, after which its process is ended
Judged = Generator[tuple[int, Finding | None], None, None]


class Task(NamedTuple):
    place: int
    only_if_it_fails: bool


class _Job:
    """What every process has, so that a task need only name its step."""

    def __init__(self, steps: Sequence[Step], timeout: float, folder: str | None) -> None:
        self.steps, self.timeout, self.cache = steps, timeout, Cache(folder, timeout) if folder else None

    def run(self, task: Task) -> Finding | None:
        def judged(step: Step) -> Finding | None:
            return judge(step, self.timeout, task.only_if_it_fails)

        step = self.steps[task.place]
        return self.cache.remembered(step, judged) if self.cache else judged(step)


@collecting_rarely()
def _work(job: _Job, connection: Connection, others: Sequence[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process handles an interruption for all
    for other in others:  # or this process would not notice the end of the first
        other.close()
    gc.freeze()  # The steps and the libraries last, and collecting would only copy their pages.
    try:
        while True:
            connection.send(job.run(connection.recv()))
    except (EOFError, OSError):
        return


class _Worker:
    def __init__(self, context: Any, job: _Job, siblings: Sequence[Connection]) -> None:
        self.connection, theirs = context.Pipe()
        inherited = [self.connection, *siblings] * (context.get_start_method() == "fork")
        self.process = context.Process(target=_work, args=(job, theirs, inherited), daemon=True)
        self.process.start()
        theirs.close()
        self.place, self.deadline = -1, 0.0

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


class _Pool:
    """With a size of one, the tasks run in this process."""

    def __init__(self, job: _Job, size: int, started: Callable[[], None]) -> None:
        self.job, self.size, self.started, self.workers = job, size, started, list[_Worker]()

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()

    def _result(self, worker: _Worker, is_ready: bool, place: int) -> Finding | None:
        try:
            if is_ready:
                found: Finding | None = worker.connection.recv()
                return found
        except (EOFError, OSError):
            pass
        worker.stop()
        self.workers.remove(worker)
        return not_judged(self.job.steps[place], "unknown", "The search ran out of time or memory.")

    def run(self, tasks: Sequence[Task]) -> Judged:
        pending, workers = list(tasks)[::-1], self.workers
        while pending and self.size == 1:
            self.started()
            yield (task := pending.pop()).place, self.job.run(task)
        while pending or any(worker.place >= 0 for worker in workers):
            while len(workers) < self.size:
                workers.append(_Worker(processes.context(), self.job, [worker.connection for worker in workers]))
            self.started()
            for worker in (worker for worker in workers if worker.place < 0 and pending):
                worker.place = (task := pending.pop()).place
                worker.deadline = time.monotonic() + 16 * self.job.timeout + GRACE
                worker.connection.send(task)
            busy = [worker for worker in workers if worker.place >= 0]
            ready = wait([worker.connection for worker in busy], 1)
            for worker in (w for w in busy if w.connection in ready or time.monotonic() > w.deadline):
                place, worker.place = worker.place, -1
                yield place, self._result(worker, worker.connection in ready, place)


def with_echoes(steps: Sequence[Step], found: Mapping[int, Finding]) -> list[Finding]:
    """A wrong line in a chain breaks the link to it and the link from it. The second is no finding of its own."""
    results = [found.get(place) or left_out(step) for place, step in enumerate(steps)]
    for place in range(1, len(steps)):
        first, second = results[place - 1 : place + 1]
        is_next = (steps[place].file, steps[place].chain) == (steps[place - 1].file, steps[place - 1].chain)
        is_same_line = not first.is_echo and not (
            first.mended and first.mended.is_left and not (second.mended and second.mended.is_left)
        )
        if is_next and first.label == "fails as read" and second.level > 1 and second.mended and second.mended.is_left:
            note = f"{second.mended.sentence.partition(', this')[0]}, the next link is proved."
            first = replace(first, suspect=True, notes=(*first.notes, note))
        if is_next and is_same_line and 1 < second.level and first.level > 1:
            results[place] = replace(second, is_echo=True)
            results[place - 1] = replace(
                first, notes=(*first.notes, f"The next link, at line {second.line}, fails too.")
            )
    return results


def judge_all(
    steps: Sequence[Step],
    timeout: float,
    jobs: int,
    cache: str | None = None,
    progress: Callable[[str, int, int], None] = lambda *_: None,
    early: Callable[[list[Finding]], None] = lambda _: None,
) -> tuple[list[Finding], bool]:
    """The findings, and whether the run was interrupted. `early` is given them as they stand before the proofs."""
    found = {place: left_out(step) for place, step in enumerate(steps) if step.claim is None}
    skipped, todo = len(found), len(steps) - len(found)
    job, size = _Job(steps, timeout, cache), max(min(jobs, todo), 1)
    with closing(_Pool(job, size, lambda: progress("steps", len(found) - skipped, todo))) as pool:
        try:
            for is_first in (True, False):
                # The longest searches begin first, so that no core is left waiting for the last.
                places = sorted(range(len(steps)), key=lambda at: not is_first and not may_be_proved(steps[at]))
                for place, finding in pool.run([Task(at, is_first) for at in places if at not in found]):
                    found |= {place: finding} if finding else {}
                if is_first:
                    early(with_echoes(steps, found))
        except KeyboardInterrupt:
            pass
    return with_echoes(steps, found), len(found) < len(steps)
