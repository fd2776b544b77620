"""How many processes to start, and how."""

import multiprocessing
import os
import sys
import threading
from typing import Any


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def context() -> Any:
    """A fork saves the imports. It is safe only with no other thread, and macOS's own libraries start some."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    return multiprocessing.get_context("fork" if can_fork else "spawn")
