"""One Markov chain of networks as a resumable job, and what its committees do on the training and test sets."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax

from pacproofs.experiments.datasets import Dataset
from pacproofs.experiments.protocols import Committees, Network, Sampling
from pacproofs.experiments.runner import State
from pacproofs.experiments.scaling import scaled, split

SAMPLES_PER_STEP = 5
# What is recorded at every sample. None of it changes when hidden units swap places or signs.
TRACES = ("log_likelihood", "log_input_width", "log_output_width", "acceptance", "divergences")


def margins(support: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The support for the true class less the largest for another. `support` has a column for each example."""
    is_true = np.arange(len(support))[:, None] == labels
    return support[labels, np.arange(len(labels))] - np.where(is_true, -np.inf, support).max(axis=0)


def examples(data: Dataset, sampling: Sampling, seed: int, number: int) -> tuple[np.ndarray, ...]:
    """One split: the training and test examples and their labels, then the training examples and their classes.

    Examples are columns, with a last row of ones for the biases.
    """
    rng = np.random.default_rng([seed, number]) if sampling.shuffle else None
    train, test = split(len(data.labels), sampling.train, sampling.test, rng)
    rows = np.concatenate([train, test])
    columns = np.vstack([scaled(data.features, train, "standardised")[rows].T, np.ones(len(rows))]).astype(np.float32)
    one_hot = np.eye(int(data.labels.max()) + 1, dtype=np.float32)[:, data.labels[train]]
    return columns, data.labels[rows], np.ascontiguousarray(columns[:, : len(train)]), one_hot


@dataclass(frozen=True, eq=False)
class Chain:
    protocol: Committees
    sampling: Sampling
    network: Network
    data: Dataset
    seed: int
    split: int
    chain: int

    @property
    def name(self) -> str:
        prior = "-ard" if self.network.ard else ""
        return f"{self.data.name}-{self.network.hidden}{prior}-split{self.split}-chain{self.chain}"

    @property
    def samples(self) -> int:
        return self.protocol.burn_in + max(self.network.committees)

    @property
    def steps(self) -> int:
        return -(-self.samples // SAMPLES_PER_STEP)

    def advance(self, step: int, state: State) -> State:
        # JAX is imported here, so that only worker processes start its threads.
        from pacproofs.experiments import bayesian_network as bnn

        protocol, sampling, m = self.protocol, self.sampling, self.sampling.train
        columns, labels, seen, one_hot = examples(self.data, sampling, self.seed, self.split)
        classes = len(one_hot)
        second_moment = seen.astype(float) @ seen.T
        prior = bnn.Prior(protocol.prior_width, protocol.prior_alpha, self.network.ard)

        state = dict(state) or {
            "first": np.zeros((len(columns), self.network.hidden), np.float32),
            "second": np.zeros((self.network.hidden + 1, classes), np.float32),
            "tuning": bnn.start_tuning(protocol.first_step_size),
            "probabilities": np.zeros((classes, len(labels))),
            "votes": np.zeros((classes, len(labels))),
            "traces": np.zeros((0, len(TRACES))),
        }
        layers = state["first"], state["second"]
        for sample in range(step * SAMPLES_PER_STEP, min((step + 1) * SAMPLES_PER_STEP, self.samples)):
            rng = np.random.default_rng([self.seed, sample, *self.name.encode()])
            burnt_in = sample >= protocol.burn_in
            acceptances, divergences = [], 0
            for _ in range(sampling.sweeps):
                if sample < protocol.held_samples:
                    held = protocol.held_width**-2
                    precisions = np.full(len(layers[0]), held), np.full(len(layers[1]), held)
                else:
                    precisions = prior.draw_precisions(rng, layers)
                roots = bnn.whitening(precisions, second_moment, classes)
                size = bnn.step_size(state["tuning"], burnt_in) * (1 + protocol.step_jitter * rng.uniform(-1, 1))
                moved, acceptance, diverged = bnn.trajectory(
                    int(rng.integers(2**31)), layers, precisions, roots, seen, one_hot, size, sampling.leapfrog_steps
                )
                layers = np.asarray(moved[0]), np.asarray(moved[1])
                acceptances.append(float(acceptance))
                divergences += int(diverged)
                if not burnt_in:
                    state["tuning"] = np.asarray(bnn.tune(state["tuning"], acceptance, protocol.target_acceptance))
            log_p = log_softmax(bnn.activations(layers, columns).astype(float), axis=0)
            widths = [-np.log(tau[:-1]).mean() / 2 for tau in precisions]
            trace = [log_p[labels[:m], np.arange(m)].mean(), *widths, np.mean(acceptances), divergences]
            state["traces"] = np.vstack([state["traces"], np.array(trace)])
            if burnt_in:
                self._enrol(state, log_p, labels, members=sample + 1 - protocol.burn_in)
        step_size = np.array(bnn.step_size(state["tuning"], final=True))
        return state | {"first": layers[0], "second": layers[1], "step_size": step_size}

    def _enrol(self, state: State, log_p: np.ndarray, labels: np.ndarray, members: int) -> None:
        """Add a network to the committee, and keep the margins whenever it reaches a size that is reported."""
        state["probabilities"] = state["probabilities"] + np.exp(log_p)
        state["votes"] = state["votes"] + np.eye(len(log_p))[:, log_p.argmax(axis=0)]
        if members in self.network.committees:
            state[f"margins_{members}"] = margins(state["probabilities"] / members, labels)
            state[f"vote_margins_{members}"] = margins(state["votes"] / members, labels)
