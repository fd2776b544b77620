"""A time limit that holds inside any Python code, SymPy's included, with or without signals and threads.

It counts processor time, so that a busy machine gives the same verdict, only later.
"""

import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from mpmath import mp

from pacproofs.kernel.algebra import renumbering

REPEAT = 0.02  # seconds between alarms once the time is up, in case one is swallowed
LONGEST_WAIT = 4  # times the limit, by the clock on the wall
YOUNG_OBJECTS = 100_000  # between two collections of garbage; at the usual 700 they take a fifth of the time
processor_time = time.monotonic if sys.platform == "emscripten" else time.thread_time


class _Expired(BaseException):
    """Not an Exception, so that no library catches it by mistake."""


def _may_stop(frame: FrameType | None, base: FrameType) -> bool:
    """Not in an import, which would be left half done."""
    inside = False
    while frame is not None and frame is not base:
        code = frame.f_code
        if "importlib" in code.co_filename or code.co_name == "on_swallowed":
            return False
        frame, inside = frame.f_back, True
    return inside and frame is base


def _has_alarm() -> bool:
    available = hasattr(signal, "setitimer") and sys.platform != "emscripten"
    if not available or threading.current_thread() is not threading.main_thread():
        return False
    handler = signal.getsignal(signal.SIGALRM)
    return _is_ours(handler) or (handler is not None and not signal.getitimer(signal.ITIMER_REAL)[0])


def _is_ours(handler: object) -> bool:
    return getattr(handler, "__module__", "") == __name__


@contextmanager
def collecting_rarely() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0] and max(thresholds[0], YOUNG_OBJECTS))
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@collecting_rarely()
def run_within(seconds: float, work: Callable[[], None]) -> bool:
    """Whether the work ended in time. Where there is no alarm to use, each function call looks at the clock."""
    started, end = time.monotonic(), processor_time() + seconds
    base, precision, alarm = sys._getframe(), mp.prec, _has_alarm()

    def is_over() -> bool:
        waited = time.monotonic() - started
        return waited >= seconds and (waited > LONGEST_WAIT * seconds or processor_time() >= end)

    def on_alarm(number: int, frame: FrameType | None) -> None:
        if is_over() and _may_stop(frame, base):
            raise _Expired
        if outer:
            previous(number, frame)

    def on_call(frame: FrameType, *_: object) -> None:
        if is_over() and _may_stop(frame, base):
            raise _Expired

    def on_swallowed(event: Any) -> None:
        """A finaliser may still swallow the exception, and a trace function that has raised one is switched off."""
        if event.exc_type is not _Expired:
            report(event)
        elif not alarm:
            sys.settrace(on_call)

    report, sys.unraisablehook = sys.unraisablehook, on_swallowed
    outer = signal.setitimer(signal.ITIMER_REAL, 0)[0] if alarm else 0  # what is left of a limit around this one
    previous: Any = signal.signal(signal.SIGALRM, on_alarm) if alarm else sys.gettrace()
    try:
        if alarm:
            signal.setitimer(signal.ITIMER_REAL, min(seconds, outer or seconds), REPEAT)
        else:
            sys.settrace(on_call)
        with renumbering():  # no normaliser that was stopped halfway is used again
            work()
        return True
    except _Expired:
        return False
    finally:
        if alarm:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)
            if outer:
                signal.setitimer(signal.ITIMER_REAL, max(outer - (time.monotonic() - started), REPEAT), REPEAT)
        else:
            sys.settrace(previous)
        sys.unraisablehook = report
        mp.prec = precision
