"""Decide which bounds apply to a classifier on a sample, and share delta among them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from pacproofs.bounds import functions
from pacproofs.bounds.certificate.report import Certificate, Line
from pacproofs.bounds.descriptions import BOUNDS, GIBBS, look_up
from pacproofs.bounds.posterior_scale import coarsened
from pacproofs.classifiers import given
from pacproofs.classifiers.feature_space import FeatureSpace, feature_space
from pacproofs.classifiers.training import Fit, train
from pacproofs.domains import BELOW_ONE, COUNT_OR_ZERO, POSITIVE_UNIT, exact_in
from pacproofs.errors import InputError
from pacproofs.tables.sample import Array, Sample, labelled_sample

_DIGITS = 17
_SMALLEST_DELTA = 1e-300


def assess(
    X: Any,
    y: Any,
    delta: object,
    *,
    classifier: Any,
    unseen: bool,
    hold_out: object,
    seed: object,
    positive: object,
    bounds: Sequence[object] | None,
    rows: Any = None,
    **kernel_options: Any,
) -> Certificate:
    """`certify`, with the row numbers that messages should use."""
    confidence = exact_in("delta", delta, POSITIVE_UNIT)
    if confidence < _SMALLEST_DELTA:
        raise InputError(f"delta must be at least {_SMALLEST_DELTA:g} for a certificate")
    share = exact_in("hold_out", hold_out, BELOW_ONE)
    if unseen and classifier is None:
        raise InputError("only a classifier that you give can be fixed in advance; use a hold-out share instead")
    if share and classifier is not None:
        raise InputError("a given classifier may have seen any row; if it saw none, say unseen instead of hold-out")

    fit = None
    if given.is_model(classifier):
        if positive is not None or any(value not in (None, False, "linear") for value in kernel_options.values()):
            raise InputError("a fitted model brings its own kernel, intercept and positive class; leave those out")
        whole = labelled_sample(X, y, given.positive_class(classifier), rows)
        fit = Fit(given.from_model(classifier, whole, unseen), "given")
        space = fit.classifier.space
    else:
        whole = labelled_sample(X, y, positive, rows)
        space = feature_space(whole.features.shape[1], **kernel_options)
        if classifier is not None:
            fit = Fit(given.from_weights(classifier, space), "given")
    space.check(whole)
    plan = _plan(space, fit is None, unseen or share > 0, bounds)
    sample, test = _split(whole, share, seed) if share else (whole, whole if unseen else None)
    fit = fit or train(space, sample, lambda margins: _soft_margin_cost(margins, space, float(confidence)))

    margins = fit.classifier.margin_floors(sample)
    lines = {name: _line(name, _arguments(name, fit, margins, test), confidence, len(plan)) for name in plan}
    values = {name: line.shared for name, line in lines.items() if line.shared is not None and line.shared < 1}
    best = min(values, key=values.__getitem__, default=None)
    positives = int((whole.signs > 0).sum())
    return Certificate(
        bound=values[best] if best else 1.0,
        best=best,
        delta=float(confidence),
        m=len(sample),
        n=space.dimension,
        margin=float(margins.min()),
        margin_ceiling=fit.ceiling,
        errors=_errors(margins),
        baseline=min(positives, len(whole) - positives) / len(whole),
        classes=whole.classes,
        classifier=fit.classifier,
        method=fit.method,
        support=None if fit.compression is None else tuple(fit.compression.rows.tolist()),
        witness=fit.witness,
        bounds=lines,
    )


def _plan(space: FeatureSpace, trains: bool, has_test_rows: bool, chosen: Sequence[object] | None) -> list[str]:
    """The bounds that share delta. Only the options decide: a bound that the data then rule out keeps its share."""
    plan = ["shawe_taylor", "herbrich_graepel", "exact_cap", "langford_shawe_taylor"]
    plan += ["vc", "vc_with_errors"] * (space.dimension < math.inf)
    plan += ["sample_compression"] * trains + ["hold_out"] * has_test_rows
    if chosen is None:
        return plan
    names = [look_up(name).name for name in (chosen if isinstance(chosen, list | tuple) else [chosen])]
    if not names or not set(names) <= set(plan):
        raise InputError(f"with these options, the bounds to choose from are {', '.join(plan).replace('_', '-')}")
    return [name for name in plan if name in names]


def _split(whole: Sample, share: Fraction, seed: object) -> tuple[Sample, Sample]:
    held = round(share * len(whole))
    if not 0 < held < len(whole):
        raise InputError(f"holding out {float(share):g} of {len(whole):,} rows leaves one part empty")
    order = np.random.default_rng(int(exact_in("seed", seed, COUNT_OR_ZERO))).permutation(len(whole))
    return whole.take(np.sort(order[held:])), whole.take(np.sort(order[:held]))


def _errors(margins: Array) -> int:
    """A row counts as an error unless its margin is certainly positive."""
    return int((margins <= 0).sum())


def _soft_margin_cost(margins: Array, space: FeatureSpace, delta: float) -> float:
    cost = 2 * functions.langford_shawe_taylor(margins, delta)
    if space.dimension <= len(margins):
        cost = min(cost, functions.vc_with_errors(len(margins), space.dimension, _errors(margins), delta))
    # Among classifiers that nothing can be said for, the one with fewest errors is the most useful.
    return cost if cost < 1 else 1 + _errors(margins)


def _arguments(name: str, fit: Fit, margins: Array, test: Sample | None) -> dict[str, Any] | str:
    """The bound's arguments, or the reason why it does not apply."""
    m, n, margin, errors = len(margins), fit.classifier.space.dimension, float(margins.min()), _errors(margins)
    if name == "langford_shawe_taylor":
        return {"margins": coarsened(margins)}
    if name == "hold_out":
        assert test is not None
        return {"m": len(test), "errors": _errors(fit.classifier.margin_floors(test))}
    if name in ("vc", "vc_with_errors") and n > m:
        return "there are fewer rows than dimensions"
    if name == "vc_with_errors":
        return {"m": m, "n": n, "errors": errors}
    if errors:
        return "the classifier makes training errors"
    if name == "sample_compression":
        if fit.compression is None or len(fit.compression) == m:
            return "the classifier is not rebuilt from fewer rows"
        return {"m": m, "size": len(fit.compression), "errors": 0}
    if name == "shawe_taylor":
        # Feature vectors of unit length lie within radius 1, and there the margin is the normalised one.
        return {"m": m, "margin": margin} if m * Fraction(margin) ** 2 > 32 else "it needs m > 32 / margin^2"
    return {"m": m, "n": n} if name == "vc" else {"m": m, "n": n, "margin": margin}


def _line(name: str, arguments: dict[str, Any] | str, delta: Fraction, shares: int) -> Line:
    entry = BOUNDS[name]
    assumes = entry.assumes + ("; doubled, from the Gibbs risk" if entry.risk == GIBBS else "")
    if isinstance(arguments, str):
        return Line(name, entry.claim, entry.source, assumes, reason=arguments)
    if "margins" in arguments:
        margins = arguments["margins"]
        arguments = {"margins": margins, "mu": functions.searched_mu(len(margins), margins, float(delta / shares))}
    alone, shared = (
        float(getattr(functions, name)(**arguments, delta=part, digits=_DIGITS)) * (2 if entry.risk == GIBBS else 1)
        for part in (delta, delta / shares)
    )
    shown = {key: value for key, value in arguments.items() if key != "margins"}
    return Line(name, entry.claim, entry.source, assumes, alone, shared, shown)
