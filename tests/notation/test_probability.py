"""A real number is shown as a measure or a point only where it is used as nothing else."""

import pytest

from pacproofs.kernel.syntax import ForAll
from pacproofs.library.measures import F, chance, f, jointly_measurable, mean, measurable, mu, nu, omega, z
from pacproofs.library.sphere import H, V, over_sphere, point, v
from pacproofs.library.vectors import d
from pacproofs.notation import to_latex


@pytest.mark.parametrize(
    ("term", "start"),
    [
        (mean(mu, omega, f(omega)), r"\mathbb{E}_{\omega \sim \mu}\left[f(\omega)\right]"),
        (f(1), "f(1)"),
        (measurable(mu, omega, f(omega)), r"f(\omega) \text{ is measurable in } \omega \sim \mu"),
        (
            ForAll([mu, nu], [], jointly_measurable((mu, nu), (omega, z), F(omega, z))),
            r"\text{for all } \text{measures } \mu, \nu",
        ),
        (chance(mu, omega, omega < 1), r"\mathrm{Pr}_{\omega \sim \mu}\left[\omega < 1\right]"),
        (mean(mu, mu, f(mu)), r"\mathbb{E}_{\mu' \sim \mu}"),
        (ForAll([mu], [], mean(mu, omega, f(omega)) <= 1), r"\text{for all } \text{measure } \mu"),
        (ForAll([mu], [mu > 0], mean(mu, omega, f(omega)) <= 1), r"\text{for all } \mu \in \mathbb{R}"),
        (over_sphere(H(V)), r"\mathbb{E}_{\mathbf{v} \sim \sigma_{n}}"),
        (over_sphere(H(point(d, v))), r"\mathbb{E}_{v \sim \sigma_{n}}"),
        (ForAll([v], [], H(V) <= 1), r"\text{for all } \mathbf{v} \in \mathbb{S}^{n - 1}"),
        (ForAll([v], [], H(V) <= v), r"\text{for all } v \in \mathbb{R}"),
        (ForAll([v], [], H(V) <= H(point(d, v))), r"\text{for all } v \in \mathbb{R}"),
    ],
)
def test_what_a_real_number_is_shown_as(term, start):
    assert to_latex(term).startswith(start)
