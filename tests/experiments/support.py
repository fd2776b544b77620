"""What the tests of the experiments share. Jobs live here because worker processes must be able to import them."""

import os
from dataclasses import dataclass
from functools import cache

import numpy as np
import pytest

from pacproofs.experiments import datasets


@cache
def installed(name):
    """A real data set. Without it a test is skipped, except where CI is set."""
    try:
        return datasets.load(name)
    except datasets.MissingData as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


def write_csv(folder, data):
    classes = datasets.SOURCES[data.name].classes
    lines = [",".join([*(f"x{i}" for i in range(data.features.shape[1])), "class"])]
    lines += [",".join([*map(str, row), classes[y]]) for row, y in zip(data.features, data.labels, strict=True)]
    path = folder / f"{data.name}.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


def finish(job, first=0, state=None):
    for step in range(first, job.steps):
        state = job.advance(step, state or {})
    return state


@dataclass(frozen=True)
class Walk:
    """A random walk that notes `visit` at every step, which shows in which run each step was taken."""

    name: str
    steps: int
    visit: int = 0

    def advance(self, step, state):
        move = np.random.default_rng([step, *self.name.encode()]).normal()
        return {"at": state.get("at", np.zeros(1)) + move, "visits": np.append(state.get("visits", []), self.visit)}
