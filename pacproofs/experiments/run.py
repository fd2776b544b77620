"""Run one experiment from its protocol to its results file."""

import hashlib
import importlib
import json
import platform
import shutil
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from pacproofs import __version__
from pacproofs.errors import InputError, require
from pacproofs.experiments import datasets, results
from pacproofs.experiments.protocols import Committees, Ellipse, Normalisation, Protocol, experiment_of, protocol_of
from pacproofs.experiments.rules.finding import Json
from pacproofs.experiments.runner import Report, run_jobs

# For each kind of protocol, the module with its `jobs` and `summarise`, and the libraries that they import.
_IMPLEMENTATIONS = {
    Ellipse: ("ellipse", ("numpy", "scipy")),
    Normalisation: ("normalisation", ("numpy", "scipy", "flint")),
    Committees: ("committees", ("numpy", "scipy", "jax", "jaxlib", "blackjax", "arviz_stats")),
}
_DISTRIBUTIONS = {"flint": "python-flint", "arviz_stats": "arviz-stats"}


@dataclass(frozen=True)
class Run:
    path: Path
    document: Json
    was_complete: bool


def run_experiment(
    claim_id: str, *, quick: bool, seed: int, out: Path, data: Path | None, download: bool, workers: int, report: Report
) -> Run:
    """Run the experiment, or take it up where an earlier run with the same `out` stopped."""
    experiment = experiment_of(claim_id)
    protocol = protocol_of(experiment, quick)
    module_name, libraries = _IMPLEMENTATIONS[type(protocol)]
    versions = {"pacproofs": __version__, "python": platform.python_version()} | dict(map(_version, libraries))
    loaded = {name: _load(name, data, download) for name in _dataset_names(protocol)}
    sources = {name: {"credit": datasets.SOURCES[name].credit, "sha256": one.sha256} for name, one in loaded.items()}
    about = results.heading(experiment, seed, quick) | {"versions": versions, "data": sources}
    path = out / results.file_name(experiment, seed, quick)
    checkpoints = checkpoint_folder(out, about)
    try:
        if path.exists():
            return Run(path, _earlier(path, about), was_complete=True)
        module = importlib.import_module(f"{__package__}.{module_name}")
        jobs = module.jobs(protocol, seed, loaded)
        states = run_jobs(jobs, checkpoints, min(workers, len(jobs)), report)
        results.write(path, about, module.summarise(protocol, jobs, states))
    except BrokenProcessPool as error:
        raise InputError("a worker process was killed: run again to resume, with fewer --workers") from error
    except OSError as error:
        raise InputError(f"cannot write to {out}: {error.strerror}") from error
    shutil.rmtree(checkpoints, ignore_errors=True)
    with suppress(OSError):
        checkpoints.parent.rmdir()
    return Run(path, results.read(path, about), was_complete=False)


def checkpoint_folder(out: Path, about: Json) -> Path:
    """Named after all that the results depend on, so that a run never resumes from another's state."""
    digest = hashlib.sha256(json.dumps(about, sort_keys=True).encode()).hexdigest()
    return out / "checkpoints" / f"{about['experiment']}-{digest[:16]}"


def _version(library: str) -> tuple[str, str]:
    require(library, "experiments")
    distribution = _DISTRIBUTIONS.get(library, library)
    return distribution, metadata.version(distribution)


def _dataset_names(protocol: Protocol) -> list[str]:
    if isinstance(protocol, Committees):
        return [sampling.dataset for sampling in protocol.samplings]
    return [protocol.dataset] if isinstance(protocol, Normalisation) else []


def _load(name: str, directory: Path | None, download: bool) -> datasets.Dataset:
    try:
        return datasets.load(name, directory)
    except datasets.MissingData:
        if not download:
            raise
    return datasets.download(name, directory)


def _earlier(path: Path, about: Json) -> Json:
    try:
        return results.read(path, about)
    except results.ResultsError as error:
        raise InputError(f"{error}: move it away, or choose another --out") from error
