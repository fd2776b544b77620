"""What each data set is, who made it, where it is kept, and the checksum of its contents."""

import hashlib
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Entry:
    credit: str
    classes: tuple[str, ...]
    sha256: str
    r_package: str
    r_object: str
    uci_folder: str
    uci_files: tuple[str, ...]
    uci_labels: tuple[str, ...]
    label_column: int = -1


SOURCES = {
    "thyroid": Entry(
        credit="Coomans and colleagues; UCI Machine Learning Repository",
        classes=("Normal", "Hyper", "Hypo"),
        sha256="322dd2d456c027546315223a9faf52bc0d269e759c6aaed4f03eff91efd819f0",
        r_package="mclust",
        r_object="thyroid",
        uci_folder="thyroid-disease",
        uci_files=("new-thyroid.data",),
        uci_labels=("1", "2", "3"),
        label_column=0,
    ),
    "sonar": Entry(
        credit="Gorman and Sejnowski; UCI Machine Learning Repository",
        classes=("M", "R"),
        sha256="39f70539f458b91444cfdbf48380b998141408f1895813b5cf86e996180af3bd",
        r_package="mlbench",
        r_object="Sonar",
        uci_folder="undocumented/connectionist-bench/sonar",
        uci_files=("sonar.all-data",),
        uci_labels=("M", "R"),
    ),
    "vehicle": Entry(
        credit="Siebert, Turing Institute, Glasgow (StatLog); UCI Machine Learning Repository",
        classes=("bus", "opel", "saab", "van"),
        sha256="614ed4b93fe56831a94fba5f8d0ceebd2ce0f98f6d4bdc8617c34860f9ef0697",
        r_package="mlbench",
        r_object="Vehicle",
        uci_folder="statlog/vehicle",
        uci_files=tuple(f"xa{letter}.dat" for letter in "abcdefghi"),
        uci_labels=("bus", "opel", "saab", "van"),
    ),
    "satimage": Entry(
        credit="Srinivasan (StatLog); UCI Machine Learning Repository",
        classes=("red soil", "cotton crop", "grey soil", "damp grey soil", "vegetation stubble", "very damp grey soil"),
        sha256="d53e71073b4596d7c3238ef69f8120d9963988f9b2289312788178d10e3892aa",
        r_package="mlbench",
        r_object="Satellite",
        uci_folder="statlog/satimage",
        uci_files=("sat.trn", "sat.tst"),
        uci_labels=("1", "2", "3", "4", "5", "7"),
    ),
}


@dataclass(frozen=True, eq=False)
class Dataset:
    """One row of `features` for each example; `labels` are indices into its source's class names."""

    name: str
    features: np.ndarray
    labels: np.ndarray

    @property
    def signs(self) -> np.ndarray:
        """+1 for the first class (normal thyroid, metal cylinder) and -1 for the rest."""
        return np.where(self.labels == 0, 1.0, -1.0)

    @property
    def sha256(self) -> str:
        """A checksum of the values and labels in order, so that it is the same from every file format."""
        # No set has more than four decimals; rounding absorbs last-bit differences between number parsers.
        table = np.column_stack([np.rint(self.features * 1e6), self.labels]) + 0.0
        return hashlib.sha256(repr(table.shape).encode() + table.astype("<f8").tobytes()).hexdigest()
