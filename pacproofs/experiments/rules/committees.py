"""What Cristianini, Shawe-Taylor & Sykacek report in Tables 1 and 2, and conclude from them."""

from collections.abc import Iterable
from math import hypot, sqrt

from pacproofs.experiments.rules.finding import MOST_R_HAT, Finding, Json, grade, graded, interval, span, unsettled

# The paper's tables, by row: 25 hidden units, the larger committee, 50 units, 200 units, ARD.
PAPER_ERRORS = {"satimage": (0.092, 0.089, 0.086, 0.077, 0.097), "vehicle": (0.155, 0.147, 0.135, 0.242, 0.175)}
PAPER_MARGINS = {"satimage": (0.929, 0.932, 0.926, 0.898, 0.895), "vehicle": (0.73, 0.72, 0.78, 0.45, 0.70)}
WIDEST = 3
# The rows where, against the first, the paper finds that margin and error move in opposite directions.
PAPER_OPPOSITE = {"satimage": (1, 4), "vehicle": (2, 3, 4)}

SAME_MARGIN = {"satimage": 0.025, "vehicle": 0.05}
LARGE_MARGIN = 0.45  # the least in Table 2
HIGHLY_SIGNIFICANT = 0.01


def table1(results: Json) -> list[Finding]:
    return [
        *(unsettled(_errors(name, results[name]), _unconverged(results[name])) for name in PAPER_ERRORS),
        unsettled(_widest_error(results), _unconverged(*results.values())),
    ]


def table2(results: Json) -> list[Finding]:
    doubts = _unconverged(*results.values())
    return [
        unsettled(_large_margins(results), doubts),
        *(_margins(name, results[name]) for name in PAPER_MARGINS),
        *(unsettled(rule(results), doubts) for rule in (_t_tests, _widest_underfits, _margin_predicts_error)),
    ]


def _unconverged(*data_sets: Json) -> list[str]:
    r_hats = [network["r_hat"] for data in data_sets for network in data["diagnostics"]]
    return [f"our chains did not converge (R-hat {span(r_hats, '.2f')})"] * (max(r_hats) > MOST_R_HAT)


def same_error(ours: float, standard_error: float, paper: float, test_rows: int) -> bool:
    """The paper's figure is one run on one test set: allow its binomial error as well as ours."""
    return abs(ours - paper) <= 1.96 * hypot(sqrt(paper * (1 - paper) / test_rows), standard_error)


def _listed(values: Iterable[float], spec: str) -> str:
    return ", ".join(format(value, spec) for value in values)


def _moves(change: Json, direction: float) -> bool:
    """The whole 95% interval lies on the side of zero that `direction` gives."""
    return change["low"] > 0 if direction > 0 else change["high"] < 0


def _most(checks: list[bool]) -> bool:
    return 2 * sum(checks) > len(checks)


def _errors(name: str, data: Json) -> Finding:
    ours = [setting["test_error"] for setting in data["settings"]]
    agree = [
        same_error(one["mean"], one["standard_error"], paper, data["test"])
        for one, paper in zip(ours, PAPER_ERRORS[name], strict=True)
    ]
    return graded(
        f"The five committees have these test errors on {name}.",
        _listed(PAPER_ERRORS[name], ".1%"),
        ", ".join(interval(one, ".1f", 100) + "%" for one in ours),
        agree,
        "settings",
    )


def _widest_error(results: Json) -> Finding:
    paper = {name: errors[WIDEST] - errors[0] for name, errors in PAPER_ERRORS.items()}
    ours = {name: results[name]["settings"][WIDEST]["change"]["test_error"] for name in paper}
    return graded(
        "Going from 25 to 200 hidden units lowers the test error on satimage and raises it on vehicle (in sign).",
        ", ".join(f"{name} {100 * change:+.1f}" for name, change in paper.items()) + " points",
        ", ".join(f"{name} {interval(change, '+.1f', 100)}" for name, change in ours.items()) + " points",
        [_moves(ours[name], paper[name]) for name in paper],
        "data sets",
    )


def _large_margins(results: Json) -> Finding:
    ours = [setting["mean_margin"] for name in PAPER_MARGINS for setting in results[name]["settings"]]
    least, most = (pick(ours, key=lambda one: one["mean"]) for pick in (min, max))
    return graded(
        "Bayesian committees have large margins on the training set, in every setting.",
        f"mean margins {span((margin for row in PAPER_MARGINS.values() for margin in row), 'g')}",
        f"mean margins {interval(least, '.3f')} to {interval(most, '.3f')}",
        [one["low"] >= LARGE_MARGIN for one in ours],
        "settings",
    )


def agreeing_margins(name: str, data: Json, definition: str = "mean_margin") -> list[bool]:
    pairs = zip(data["settings"], PAPER_MARGINS[name], strict=True)
    return [abs(setting[definition]["mean"] - paper) <= SAME_MARGIN[name] for setting, paper in pairs]


def _margins(name: str, data: Json) -> Finding:
    claim, paper = f"The five committees have these mean margins on {name}.", _listed(PAPER_MARGINS[name], "g")
    ours = ", ".join(interval(setting["mean_margin"], ".3f") for setting in data["settings"])
    finding = graded(claim, paper, ours, agreeing_margins(name, data), "settings")
    by_vote, doubts = agreeing_margins(name, data, "mean_vote_margin"), _unconverged(data)
    if grade(by_vote) != finding.verdict:
        doubts.append(f"the paper leaves the margin open, and by majority vote {sum(by_vote)} of {len(by_vote)} agree")
    return unsettled(finding, doubts)


def _t_tests(results: Json) -> Finding:
    agree = {
        name: [
            [test["p"] < HIGHLY_SIGNIFICANT and test["t"] * (margin - paper[0]) > 0 for test in setting["paired_tests"]]
            for margin, setting in zip(paper[1:], results[name]["settings"][1:], strict=True)
        ]
        for name, paper in PAPER_MARGINS.items()
    }
    listed = "; ".join(f"{name} {_listed(map(sum, rows), 'd')} of {len(rows[0])}" for name, rows in agree.items())
    return graded(
        "Each setting's mean margin differs from the first's with high significance, in the direction of Table 2.",
        "all one-sided t-tests highly significant",
        f"runs in which the paired test agrees at 1%, by setting: {listed}",
        [_most(runs) for rows in agree.values() for runs in rows],
        "comparisons",
    )


def _widest_underfits(results: Json) -> Finding:
    ours = {name: results[name]["settings"][WIDEST]["change"] for name in PAPER_MARGINS}
    return graded(
        "With 200 hidden units the network underfits: lower margins and more training errors than with 25.",
        "mean margin " + ", ".join(f"{name} {row[WIDEST] - row[0]:+.3g}" for name, row in PAPER_MARGINS.items()),
        "; ".join(
            f"{name}: mean margin {interval(change['mean_margin'], '+.3f')}, "
            f"training error {interval(change['train_error'], '+.1f', 100)} points"
            for name, change in ours.items()
        ),
        [_moves(one[key], sign) for one in ours.values() for key, sign in (("mean_margin", -1), ("train_error", 1))],
        "changes",
    )


def _margin_predicts_error(results: Json) -> Finding:
    def opposite(name: str, row: int) -> list[bool]:
        change = results[name]["settings"][row]["change"]
        return [a * b < 0 for a, b in zip(change["mean_margin"]["runs"], change["test_error"]["runs"], strict=True)]

    named = [opposite(name, row) for name, rows in PAPER_OPPOSITE.items() for row in rows]
    every = [
        run for name, row in PAPER_MARGINS.items() for other in range(1, len(row)) for run in opposite(name, other)
    ]
    return graded(
        "Against the first setting, a larger mean margin goes with a smaller test error, in five named comparisons.",
        "5 of 8 comparisons",
        f"in {', '.join(f'{sum(runs)} of {len(runs)}' for runs in named)} runs "
        f"({sum(every)} of {len(every)} over all eight comparisons)",
        [_most(runs) for runs in named],
        "comparisons",
    )
