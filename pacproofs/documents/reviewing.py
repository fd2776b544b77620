"""A review from start to end."""

import os
from collections.abc import Callable

from pacproofs import processes
from pacproofs.decide.reading import Texts
from pacproofs.decide.verdicts import require_timeout
from pacproofs.documents import directives
from pacproofs.documents.files import Sources
from pacproofs.documents.findings import Review
from pacproofs.documents.reading import read_steps
from pacproofs.documents.running import judge_all
from pacproofs.errors import InputError


def review(
    sources: Sources,
    where: Texts = (),
    integer: Texts = (),
    let: Texts = (),
    timeout: float = 10,
    jobs: int = 1,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Review:
    require_timeout(timeout)
    steps = read_steps(sources, directives.given(where, integer, let))
    findings, interrupted = judge_all(steps, timeout, jobs, progress)
    return Review(sources.name, tuple(findings), tuple(sources.warnings), interrupted)


def review_file(path: str | os.PathLike[str], where: Texts, integer: Texts, let: Texts, timeout: float) -> Review:
    """A process that is not forked would run the caller's script again, so then there is only one."""
    if not isinstance(path, str | os.PathLike):
        raise InputError("the path must be text or a Path")
    jobs = processes.cores() if processes.context().get_start_method() == "fork" else 1
    return review(Sources(os.fspath(path)), where, integer, let, timeout, jobs)
