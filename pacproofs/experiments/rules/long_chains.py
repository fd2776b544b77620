"""The 25-unit committee on vehicle, judged by the tables' tolerances on the splits whose chains converged."""

from collections.abc import Callable

from pacproofs.experiments.rules.committees import LARGE_MARGIN, PAPER_ERRORS, PAPER_MARGINS, SAME_MARGIN, same_error
from pacproofs.experiments.rules.finding import MOST_R_HAT, Finding, Json, graded, span, unsettled

JUDGED = ("predictions", "margins", "log_likelihood")
_LARGER_COMMITTEE = 1


def r_hat(split: Json) -> float:
    return max(split["r_hats"][name] for name in JUDGED)


def findings(results: Json) -> list[Finding]:
    error, margin = PAPER_ERRORS["vehicle"][_LARGER_COMMITTEE], PAPER_MARGINS["vehicle"][_LARGER_COMMITTEE]
    margins = ("mean_margin", "mean_vote_margin")
    return [
        _on_splits(
            "The committee of 25-unit networks has this test error on vehicle.",
            f"{error:.1%}",
            results["splits"],
            ("test_error",),
            ".1%",
            lambda ours: same_error(ours, 0, error, results["test"]),
        ),
        _on_splits(
            "It has large margins on the training set.",
            f"mean margin {margin:g}",
            results["splits"],
            margins,
            ".3f",
            lambda ours: ours >= LARGE_MARGIN,
        ),
        _on_splits(
            "It has this mean margin.",
            f"{margin:g}",
            results["splits"],
            margins,
            ".3f",
            lambda ours: abs(ours - margin) <= SAME_MARGIN["vehicle"],
        ),
    ]


def _on_splits(
    claim: str, paper: str, splits: list[Json], readings: tuple[str, ...], spec: str, holds: Callable[[float], bool]
) -> Finding:
    """The first reading is ours. The paper's split is unknown, so a verdict must not depend on the split either."""
    converged = [split for split in splits if r_hat(split) <= MOST_R_HAT]
    is_enough = 2 * len(converged) >= len(splits)
    used = converged if is_enough else splits
    ours, *others = ([split[reading] for split in used] for reading in readings)
    listed = ", ".join(format(value, spec) for value in ours)
    mixing = f"runs converged on {len(converged)} of {len(splits)} splits; R-hat {span(map(r_hat, used), '.2f')}"
    finding = graded(claim, paper, f"{listed} ({mixing})", list(map(holds, ours)), "splits")
    if not is_enough:
        return unsettled(finding, ["our chains did not converge"])
    doubts = ["it depends on the split, and the paper's is not known"] * (len(set(map(holds, ours))) > 1)
    for by_vote in others:
        if list(map(holds, by_vote)) != list(map(holds, ours)):
            doubts.append(
                f"it depends on the definition of the margin, which by majority vote is {span(by_vote, spec)}"
            )
    return unsettled(finding, doubts)
