"""What Herbrich & Graepel conclude from Figures 3 and 4. The input scaling is not stated, so each gets a verdict."""

import math

from pacproofs.experiments.rules.finding import Finding, Json, Verdict, grade, graded, interval, unsettled

LEVEL = 0.05
ALMOST_ALL = 0.8
# A degree is tested only if this share of the splits has both solutions.
LEAST_SHARE_SOLVED = 0.5


def findings(results: Json) -> list[Finding]:
    scalings = dict.fromkeys(cell["scaling"] for cell in results["cells"])
    return [
        *(_normalising_helps(name, [c for c in results["cells"] if c["scaling"] == name]) for name in scalings),
        _large_degrees_overfit(results["overfitting"], results["cells"]),
    ]


def plainly_significant(difference: Json, pairs: int) -> bool:
    """By the usual paired t-test, which takes the splits as independent."""
    if not difference["deviation"]:
        return False
    return student_tail(difference["mean"] * math.sqrt(pairs) / difference["deviation"], pairs - 1) < LEVEL


def student_tail(t: float, freedom: int) -> float:
    """P(T > t), by the finite sums for whole degrees of freedom (Abramowitz and Stegun, 26.7.3 and 26.7.4)."""
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    central = math.sin(angle) * total
    return (1 - (2 / math.pi * (angle + central) if odd else central)) / 2


def _depends_on_the_test(finding: Finding, plain: Verdict, significant: int, cases: int) -> Finding:
    doubt = (
        f"the paper does not name its test, and an uncorrected one is significant in {significant} of {cases} cases, "
        f"which gives “{plain}”"
    )
    return unsettled(finding, [doubt] * (plain != finding.verdict))


def _verdict(lower: int, significant: int, tested: int) -> Verdict:
    if significant >= ALMOST_ALL * tested:
        return "reproduced"
    return "partly" if lower >= ALMOST_ALL * tested or 2 * significant >= tested else "not reproduced"


def _normalising_helps(scaling: str, cells: list[Json]) -> Finding:
    claim = f"Normalising in feature space lowers the test error significantly ({scaling} inputs)."
    paper, tested = "in almost all cases", [cell for cell in cells if cell["gain"] is not None]
    if not tested:
        return Finding(claim, paper, "nothing", "inconclusive", "No degree had enough splits with both solutions.")
    # An exact tie can average to a rounding error on either side of zero.
    lower = sum(cell["gain"]["mean"] > 1e-12 for cell in tested)
    significant = sum(cell["gain"]["p"] < LEVEL for cell in tested)
    plainly = sum(plainly_significant(cell["gain"], cell["pairs"]) for cell in tested)
    least, most = (pick(tested, key=lambda cell: cell["gain"]["mean"]) for pick in (min, max))
    ours = (
        f"lower test error at {lower} of {len(tested)} degrees tested, significantly at {significant}; "
        f"gain in points from {interval(least['gain'], '+.1f', 100)} (degree {least['degree']}) "
        f"to {interval(most['gain'], '+.1f', 100)} (degree {most['degree']})"
    )
    finding = Finding(claim, paper, ours, _verdict(lower, significant, len(tested)))
    return _depends_on_the_test(finding, _verdict(lower, plainly, len(tested)), plainly, len(tested))


def _large_degrees_overfit(rises: list[Json], cells: list[Json]) -> Finding:
    listed = ", ".join(
        f"{one['scaling']} {interval(one['rise'], '+.1f', 100)} (degree {one['from']} to {one['to']})" for one in rises
    )
    finding = graded(
        "Without normalisation, a large degree overfits.",
        "quoted from earlier experiments",
        f"rise of the test error in points: {listed}",
        [one["rise"]["p"] < LEVEL for one in rises],
        "scalings",
    )
    pairs = {(cell["scaling"], cell["degree"]): cell["pairs"] for cell in cells}
    plainly = [
        plainly_significant(one["rise"], min(pairs[one["scaling"], one[end]] for end in ("from", "to")))
        for one in rises
    ]
    return _depends_on_the_test(finding, grade(plainly), sum(plainly), len(rises))
