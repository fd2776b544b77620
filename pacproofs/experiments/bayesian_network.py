"""A softmax network with one tanh layer, sampled in Neal's way: Gibbs for the prior precisions, HMC for the weights.

Each layer is one matrix whose last row holds the biases. Every row has a prior precision, and rows in one group
share theirs. Examples are columns, which is about twice as fast on a CPU.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import blackjax
import jax
import jax.numpy as jnp
import numpy as np
from blackjax.adaptation.step_size import dual_averaging_adaptation
from scipy.linalg import cholesky, solve_triangular

Layers = tuple[Any, Any]


@dataclass(frozen=True)
class Prior:
    """Neal's (width, alpha): a group's precision is Gamma with shape alpha / 2 and mean 1 / width^2."""

    width: float
    alpha: float
    ard: bool

    def _group(self, rng: np.random.Generator, weights: np.ndarray, fan_in: int = 1) -> float:
        rate = (self.alpha * self.width**2 / fan_in + np.square(weights, dtype=float).sum()) / 2
        return float(rng.gamma((self.alpha + weights.size) / 2, 1 / rate))

    def draw_precisions(self, rng: np.random.Generator, layers: Layers) -> Layers:
        """The Gibbs step. The prior variance of the hidden-to-output weights scales as 1 / hidden units."""
        first, second = layers
        inputs, hidden = len(first) - 1, len(second) - 1
        if self.ard:
            of_inputs = [self._group(rng, row) for row in first[:-1]]
        else:
            of_inputs = [self._group(rng, first[:-1])] * inputs
        of_hidden = [self._group(rng, second[:-1], hidden)] * hidden
        return (
            np.array([*of_inputs, self._group(rng, first[-1])]),
            np.array([*of_hidden, self._group(rng, second[-1])]),
        )


def activations(layers: Layers, columns: Any, xp: Any = np) -> Any:
    """The outputs before the softmax: a row for each class, a column for each example."""
    first, second = layers
    return second[:-1].T @ xp.tanh(first.T @ columns) + second[-1][:, None]


def whitening(precisions: Layers, second_moment: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Square roots of the inverse mass: a matrix for the first layer, a scale for each row of the second.

    The mass is the prior precision plus Neal's rough bound on the likelihood's curvature. It depends on the
    precisions but not on the weights, so HMC stays exact.
    """
    first, second = precisions
    mass = np.diag(first) + second_moment * classes / (4 * second[0])
    root = solve_triangular(cholesky(mass), np.eye(len(mass)))
    return root, 1 / np.sqrt(second + second_moment[-1, -1] / 4)


def log_posterior(layers: Layers, precisions: Layers, columns: Any, one_hot: Any) -> Any:
    log_likelihood = jnp.sum(one_hot * jax.nn.log_softmax(activations(layers, columns, jnp), axis=0))
    return log_likelihood - sum(jnp.sum(tau[:, None] * w**2) for tau, w in zip(precisions, layers, strict=True)) / 2


@partial(jax.jit, static_argnames="steps")
def trajectory(
    seed: int, layers: Layers, precisions: Layers, roots: Layers, columns: Any, one_hot: Any, size: float, steps: int
) -> tuple[Layers, Any, Any]:
    """One HMC transition by BlackJAX: the new weights, the acceptance probability, and whether it diverged."""

    def moved(offset: Any) -> Layers:
        first, second = jnp.split(offset, [layers[0].size])
        return (
            layers[0] + roots[0] @ first.reshape(layers[0].shape),
            layers[1] + roots[1][:, None] * second.reshape(layers[1].shape),
        )

    origin = jnp.zeros(layers[0].size + layers[1].size)
    hmc = blackjax.hmc(
        lambda offset: log_posterior(moved(offset), precisions, columns, one_hot), size, jnp.ones_like(origin), steps
    )
    state, info = hmc.step(jax.random.key(seed, impl="rbg"), hmc.init(origin))
    return moved(state.position), info.acceptance_rate, info.is_divergent


def start_tuning(size: float) -> np.ndarray:
    """The state of BlackJAX's dual averaging, flattened so that a checkpoint can hold it."""
    return np.array(dual_averaging_adaptation(1.0)[0](size), dtype=np.float32)


@partial(jax.jit, static_argnames="target")
def tune(tuning: Any, acceptance: Any, target: float) -> Any:
    update = dual_averaging_adaptation(target)[1]
    return jnp.stack(update(blackjax.adaptation.step_size.DualAveragingAdaptationState(*tuning), acceptance))


def step_size(tuning: np.ndarray, final: bool) -> float:
    state = blackjax.adaptation.step_size.DualAveragingAdaptationState(*tuning)
    return float(np.exp(state.log_step_size_avg if final else state.log_step_size))
