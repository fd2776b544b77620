"""The time limit stops work that would never end, with and without an alarm."""

import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from pacproofs import check
from pacproofs.decide import deadline
from pacproofs.decide.deadline import run_within


def endless():
    x = sympy.Symbol("x")
    while True:
        try:
            sympy.core.cache.clear_cache()
            sympy.expand((1 + x + sympy.sin(x)) ** 400)
        except Exception:  # as library code may
            continue


def directly(*arguments):
    return run_within(*arguments)


def in_a_thread(*arguments):
    """There is no alarm here, as in a browser."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run_within, *arguments).result()


@pytest.mark.parametrize("run", [directly, in_a_thread])
def test_work_inside_sympy_is_stopped_and_nothing_is_left_behind(run):
    before = signal.getsignal(signal.SIGALRM), sys.gettrace()
    assert run(0.1, endless) is False
    assert run(60, lambda: None) is True
    assert (signal.getsignal(signal.SIGALRM), sys.gettrace()) == before
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


@pytest.mark.parametrize("run", [directly, in_a_thread])
def test_each_of_two_nested_limits_holds(run):
    inner = []
    assert run(60, lambda: inner.append(run_within(0.1, endless))) is True
    assert inner == [False]
    assert run(0.2, lambda: (run_within(60, lambda: None), endless())) is False
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_an_outer_limit_ends_a_longer_inner_one():
    assert run_within(0.1, lambda: (run_within(3600, endless), endless())) is False


@pytest.mark.parametrize("run", [directly, in_a_thread])
def test_waiting_for_the_processor_is_not_counted_up_to_a_limit(run, monkeypatch):
    def wait(seconds):
        time.sleep(seconds)

    monkeypatch.setattr(deadline, "LONGEST_WAIT", 1000)
    assert run(0.1, lambda: [wait(0.05) for _ in range(4)]) is True
    monkeypatch.setattr(deadline, "LONGEST_WAIT", 2)
    assert run(0.1, lambda: [wait(0.05) for _ in range(200)]) is False


def test_a_check_that_ran_out_of_time_says_so_and_does_not_harm_the_next():
    answer = check("product(sin(k*pi/n), k, 1, n - 1) == n/2^(n - 1)", "n >= 1", "n", timeout=0.3)
    assert (answer.verdict, answer.reason) == ("unknown", "No proof or counterexample was found in 0.3 s.")
    assert answer.tried
    assert check("cosh(x) <= exp(x^2/2)", timeout=60).verdict == "proved"
