"""Read a data set from a CSV file, from the UCI repository's own files, or from an installed R package."""

import csv
import io
import warnings
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pacproofs.errors import require
from pacproofs.experiments.datasets.sources import SOURCES, Dataset


def _dataset(name: str, rows: Sequence[Sequence[object]], label_column: int, classes: Sequence[str]) -> Dataset:
    features = [list(row) for row in rows]
    if len({len(row) for row in features}) != 1:
        raise ValueError("its rows differ in length" if features else "it has no rows")
    labels = [str(row.pop(label_column)) for row in features]
    if unknown := set(labels) - set(classes):
        raise ValueError(f"the class {min(unknown)[:40]!r} is not one of {', '.join(classes)}")
    return Dataset(name, np.array(features, dtype=float), np.array([classes.index(label) for label in labels]))


def read_csv(name: str, path: Path) -> Dataset:
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.reader(file) if row]
    if not rows or "class" not in rows[0]:
        raise ValueError("its first line names no column 'class'")
    return _dataset(name, rows[1:], rows[0].index("class"), SOURCES[name].classes)


def read_uci(name: str, folder: Path) -> Dataset:
    entry = SOURCES[name]
    lines = [line for file in entry.uci_files for line in (folder / file).read_text(encoding="ascii").splitlines()]
    rows = [line.replace(",", " ").split() for line in lines if line.strip()]
    return _dataset(name, rows, entry.label_column, entry.uci_labels)


def read_r(name: str, package: Path) -> Dataset:
    """Read from an R package's folder, without R."""
    rdata = require("rdata", "experiments")
    entry = SOURCES[name]
    single = package / "data" / f"{entry.r_object}.rda"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Unknown encoding")
        if single.exists():
            frame = rdata.read_rda(single)[entry.r_object]
        else:
            # A lazy-load database: an index of (offset, length), each record a 4-byte size and a zlib stream.
            offset, length = map(int, rdata.read_rds(package / "data" / "Rdata.rdx")["variables"][entry.r_object])
            record = (package / "data" / "Rdata.rdb").read_bytes()[offset : offset + length]
            frame = rdata.read_rds(io.BytesIO(zlib.decompress(record[4:])))
    return _dataset(name, frame.to_numpy().tolist(), entry.label_column, entry.classes)
