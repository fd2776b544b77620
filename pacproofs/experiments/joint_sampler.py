"""HMC on a network's weights and prior widths together, for the prior without ARD.

A Gibbs step moves a width by a few per cent, as the weights that it governs hold it in place. Here a weight is its
width to the power `coupling`, times a coordinate: 0 is the centred parametrisation and 1 the non-centred one.
"""

from functools import partial
from typing import Any, NamedTuple

import blackjax
import jax
import jax.numpy as jnp
import numpy as np

from pacproofs.experiments.bayesian_network import Layers, Prior, log_posterior, whitening

# The rough curvature of the log-likelihood as each group's weights are scaled together. It only sets step lengths.
_CURVATURES = np.array([600, 200, 300, 50])


class Geometry(NamedTuple):
    """The fixed map from HMC's coordinates. The groups are input weights, hidden biases, output weights and biases."""

    log_widths: Any
    roots: Layers
    width_scales: Any
    sizes: Any
    prior_rates: Any


def _by_row(of_groups: Any, inputs: int, hidden: int) -> Layers:
    return of_groups[np.array([0] * inputs + [1])], of_groups[np.array([2] * hidden + [3])]


def geometry(
    prior: Prior, widths: tuple[float, ...], coupling: float, columns: np.ndarray, hidden: int, classes: int
) -> Geometry:
    """Whitens the posterior where the widths are `widths`. Any choice leaves HMC exact."""
    inputs, log_widths = len(columns) - 1, np.log(widths)
    sizes = np.array([inputs * hidden, hidden, hidden * classes, classes], dtype=float)
    roots = whitening(_by_row(np.exp(-2 * log_widths), inputs, hidden), columns.astype(float) @ columns.T, classes)
    scales = 0.5 / np.sqrt(2 * sizes * (1 - coupling) ** 2 + coupling * _CURVATURES)
    return Geometry(log_widths, roots, scales, sizes, prior.alpha * prior.width**2 / np.array([1, 1, hidden, 1]) / 2)


def log_widths_of(precisions: Layers) -> np.ndarray:
    return -np.log([rows[end] for rows in precisions for end in (0, -1)]) / 2


@partial(jax.jit, static_argnames=("steps", "coupling", "alpha"))
def trajectory(
    seed: int,
    layers: Layers,
    log_widths: Any,
    shape: Geometry,
    columns: Any,
    one_hot: Any,
    size: float,
    steps: int,
    coupling: float,
    alpha: float,
) -> tuple[Layers, Any, Any, Any]:
    """One transition: the new weights and log widths, the acceptance probability, and whether it diverged."""
    inputs, hidden = len(layers[0]) - 1, len(layers[1]) - 1

    def stretches(at: Any) -> Layers:
        first, second = _by_row(jnp.exp(coupling * (at - shape.log_widths)), inputs, hidden)
        return first[:, None], second[:, None]

    start = [layer / stretch for layer, stretch in zip(layers, stretches(log_widths), strict=True)]

    def moved(offset: Any) -> tuple[Layers, Any]:
        first, second, of_widths = jnp.split(offset, [layers[0].size, layers[0].size + layers[1].size])
        at = log_widths + shape.width_scales * of_widths
        stretch = stretches(at)
        return (
            stretch[0] * (start[0] + shape.roots[0] @ first.reshape(layers[0].shape)),
            stretch[1] * (start[1] + shape.roots[1][:, None] * second.reshape(layers[1].shape)),
        ), at

    def log_density(offset: Any) -> Any:
        weights, at = moved(offset)
        precisions = jnp.exp(-2 * at)
        # The Jacobian, the normal densities' constants, and the Gamma prior as a density of the log width.
        of_widths = ((coupling - 1) * shape.sizes - alpha) * at - shape.prior_rates * precisions
        return log_posterior(weights, _by_row(precisions, inputs, hidden), columns, one_hot) + of_widths.sum()

    origin = jnp.zeros(layers[0].size + layers[1].size + len(log_widths))
    hmc = blackjax.hmc(log_density, size, jnp.ones_like(origin), steps)
    state, info = hmc.step(jax.random.key(seed, impl="rbg"), hmc.init(origin))
    return *moved(state.position), info.acceptance_rate, info.is_divergent
