"""Each warning must come where it is due, and stay away from samples that were drawn as the bounds assume."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from pacproofs.errors import InputError
from pacproofs.tables.screening import screen

ROWS = 120
NOISE = np.random.default_rng(0).normal(size=(ROWS, 2)).round(2)
SORTED = np.repeat([0, 1], ROWS // 2)


def warnings_with(column, y=SORTED, **options):
    return screen(np.column_stack([NOISE, column]), y, **options).warnings


def shuffled(values):
    return np.random.default_rng(1).permutation(values)


IDS = {
    "from 0": np.arange(ROWS),
    "falling by 7": 5000 - 7 * np.arange(ROWS),
    "shuffled": shuffled(np.arange(ROWS)),
    "in thirds, printed": shuffled(np.arange(ROWS) / 3).round(3),
    "a block for each class": shuffled(np.arange(ROWS) + 1000 * SORTED),
    "starting again": np.arange(ROWS) % 60,
    "with gaps, shuffled": shuffled(np.arange(3 * ROWS))[:ROWS],
    "times": 1_700_000_000 + np.sort(shuffled(np.arange(10**6))[:ROWS]),
}


@pytest.mark.parametrize("column", IDS.values(), ids=IDS)
def test_an_id_is_known_by_its_values(column):
    (warning,) = warnings_with(column)
    assert "column 2 of X look like ids" in warning


def test_scattered_ids_are_known_only_by_their_name():
    frame = pd.DataFrame({"x": NOISE[:, 0], "valid": shuffled(np.arange(10**6))[:ROWS]})
    assert screen(frame, SORTED).warnings == []
    assert "'patient_id'" in screen(frame.rename(columns={"valid": "patient_id"}), SORTED).warnings[0]


def test_a_copy_of_the_label():
    three = np.arange(ROWS) % 3
    for column, y in ((SORTED, SORTED), (7 - 2.5 * SORTED, SORTED), (three, three), (three == 1, three)):
        (warning,) = warnings_with(column, y, positive=1)
        assert "copied in column 2 of X" in warning
    assert warnings_with(three == 2, three, positive=1) == warnings_with(np.roll(SORTED, 1)) == []


@pytest.mark.parametrize("columns", [1, 2])
def test_repeats(columns):
    doubled = np.tile(np.arange(ROWS), 2)
    assert "rows are different" in screen(NOISE[doubled, :columns], SORTED[doubled]).warnings[0]


def test_resampled_rows():
    rng = np.random.default_rng(0)
    for rows in (rng.integers(ROWS, size=ROWS), np.r_[:ROWS, :20], rng.choice([0, 1, 2, 60, 61, 62], 150)):
        assert f"Only {len(set(rows))} of" in screen(NOISE[rows], SORTED[rows]).warnings[0]


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_data_get_no_warning(name):
    assert screen(*getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True), positive=0).warnings == []


@pytest.mark.parametrize("rows", [10, 30, 300, 3000])
def test_independent_draws_get_no_warning(rows):
    rng = np.random.default_rng(rows)
    for _ in range(10):
        y = rng.permutation(rows) % 2
        normal = rng.normal(size=(rows, 3))
        for X in (
            normal[np.argsort(normal[:, 0])],
            (normal + normal[:, :1]).round(1),
            rng.integers(1, 6, size=(rows, 4)),
            rng.integers(10**6, size=(rows, 3)),
            np.column_stack([np.eye(4)[rng.integers(4, size=rows)], rng.integers(18, 90, size=rows)]),
        ):
            assert screen(X, y).warnings == []


@pytest.mark.parametrize(
    ("classes", "warned"),
    [
        (["soft", "hard", "none"], "'none' (row 2)"),
        (["0", "1", "tbd"], "'tbd' (row 2)"),
        ([0, 1, -999], "'-999' (row 2)"),
        (["had", "hid", "hId"], None),
        (["had", "hid", "hId", "hod"], "'hid' and 'hId'"),
        (["0", "+", "-"], None),
        (["severe", "None"], None),
    ],
)
def test_labels_that_may_not_be_what_they_seem(classes, warned):
    found = screen(NOISE, classes * (ROWS // len(classes)), positive=classes[0]).warnings
    assert len(found) == bool(warned) and all(warned in warning for warning in found)


def test_a_mark_among_words_is_a_missing_label():
    with pytest.raises(InputError, match=r"'\.' \(row 2\) stands for a missing one"):
        screen(NOISE, ["a", "b", "."] * 40, positive="a")


def test_a_series_in_another_order_than_the_frame():
    frame, y = pd.DataFrame(NOISE), pd.Series(SORTED)
    assert "paired by position" in screen(frame, y.sample(frac=1, random_state=0)).warnings[0]
