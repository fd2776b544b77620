"""Binomial coefficients and the inverse of the binomial tail, on arrays.

SciPy's `betainccinv` can be off by 1e-9 at a billion trials, and gives nan for a tiny delta; so we sum the tail.
"""

import math

import numpy as np

from pacproofs.bounds.cap_arrays import Array
from pacproofs.domains import insist

MOST_ERRORS = 10**10
_STIRLING_FROM = 16
_SMALL_STIRLING_ERRORS = np.array(
    [0.0] + [math.lgamma(k + 1) - k * math.log(k) + k - math.log(2 * math.pi * k) / 2 for k in range(1, 17)]
)
_MOST_TERMS_AT_ONCE = 2**19


def log_binomial(m: Array, k: Array) -> Array:
    """For 0 < k < m, by Stirling's formula with its error terms: no large logarithms cancel."""
    rest = m - k
    return k * np.log1p(rest / k) + rest * np.log1p(k / rest) + _log_peak(k, rest)


def _log_peak(k: Array, rest: Array) -> Array:
    """The log probability of k errors in k + rest trials, at the error rate that makes it largest."""
    errors = _stirling_error(k + rest) - _stirling_error(k) - _stirling_error(rest)
    return np.log((k + rest) / (2 * np.pi * k * rest)) / 2 + errors


def _stirling_error(k: Array) -> Array:
    s = 1 / (k * k)
    series = (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / k
    return np.where(k > _STIRLING_FROM, series, _SMALL_STIRLING_ERRORS[np.minimum(k, _STIRLING_FROM).astype(np.intp)])


def binomial_inverse(m: Array, errors: Array, delta: Array) -> Array:
    """The largest p at which m trials show at most `errors` errors with probability at least delta."""
    insist(errors <= MOST_ERRORS, f"the hold-out bound takes at most {MOST_ERRORS:,} errors", errors=errors)
    m, errors, delta = np.broadcast_arrays(m, errors, delta)
    result = np.array(errors == m, dtype=float)
    low, high = (errors < m) & (delta <= 0.5), (errors < m) & (delta > 0.5) & (delta < 1)
    result[low] = -np.expm1(-_root(errors[low], (m - errors)[low], delta[low]))
    # A tail near 1 has no digits to spare, so count the successes instead.
    result[high] = np.exp(-_root((m - errors - 1)[high], errors[high] + 1, 1 - delta[high]))
    return result


def _root(k: Array, rest: Array, delta: Array) -> Array:
    """t = -ln(1 - p) for a tail of delta. The tail is log-concave in t, so Newton descends from Chernoff's bound."""
    surprise = -np.log(delta)
    t = (surprise + np.sqrt(2 * surprise * k * rest / (k + rest))) / rest + np.log1p(k / rest)
    active = np.flatnonzero(k > 0)
    for _ in range(100):
        if not active.size:
            break
        log_tail, series = _log_tail(k[active], rest[active], t[active])
        step = (-log_tail - surprise[active]) * series / rest[active]
        t[active] -= step
        # The error after a step is about its square over the tail's width.
        active = active[np.abs(step) > 1e-12 * np.minimum(t[active], 1)]
    return t


def _log_tail(k: Array, rest: Array, t: Array) -> tuple[Array, Array]:
    """ln P(at most k errors), and its ratio to P(exactly k errors)."""
    m, p, complement = k + rest, -np.expm1(-t), np.exp(-t)
    surplus = np.where(p < 0.5, m * p - k, rest - m * complement)
    successes = np.where(surplus < rest / 2, np.log1p(-surplus / rest), np.log1p(k / rest) - t)
    log_last = _log_peak(k, rest) + k * np.log1p(surplus / k) + rest * successes
    series, term, odds = np.ones_like(t), np.ones_like(t), complement / p
    active, done = np.arange(len(t)), 0
    while active.size:
        j = done + np.arange(max(1, min(done + 16, _MOST_TERMS_AT_ONCE // active.size)))
        ratios = odds[active, None] * np.maximum(k[active, None] - j, 0) / (rest[active, None] + j + 1)
        terms = term[active, None] * np.cumprod(ratios, axis=1)
        series[active] += terms.sum(axis=1)
        term[active], done = terms[:, -1], done + len(j)
        active = active[term[active] > 1e-20 * series[active]]
    return log_last + np.log(series), series
