"""Runs jobs that wait for each other, on every core."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache
from graphlib import TopologicalSorter

from pacproofs import processes

MOST_CORES = 4  # each coqc takes up to a gigabyte
Progress = Callable[[str, int, int], None]


def run_all(needs: Mapping[str, Sequence[str]], perform: Callable[[str], None], progress: Progress | None) -> None:
    """A job starts after those that it `needs`. Of those that are ready, the head of the longest chain goes first."""

    @cache
    def chain(job: str) -> int:
        return 1 + max((chain(later) for later in needs if job in needs[later]), default=0)

    cores, order = min(processes.cores(), MOST_CORES), TopologicalSorter(needs)
    ready, running, done = list[str](), dict[Future[None], str](), 0
    order.prepare()
    with ThreadPoolExecutor(cores) as pool:
        while order.is_active():
            ready = sorted([*ready, *order.get_ready()], key=chain)
            while ready and len(running) < cores:
                job = ready.pop()
                running[pool.submit(perform, job)] = job
            if progress is not None:
                progress(f"Coq: {', '.join(running.values())}", done, len(needs))
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                order.done(running.pop(future))
                done += 1
