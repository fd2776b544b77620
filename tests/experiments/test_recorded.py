"""The recorded results must come from today's protocols and today's code."""

import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from pacproofs.errors import InputError
from pacproofs.experiments import committees, datasets, ellipse, normalisation, protocols, results
from pacproofs.experiments.findings import ResultsError, findings
from tests.experiments.support import finish, installed


def measured(module, protocol, data):
    jobs = module.jobs(protocol, protocols.DEFAULT_SEED, data)
    return module.summarise(protocol, jobs, [finish(job) for job in jobs])


@pytest.mark.parametrize("claim", protocols.EXPERIMENT_OF)
def test_every_claim_has_a_full_run_of_its_protocol(claim):
    document = results.recorded(claim)
    assert {"pacproofs", "python", "numpy", "scipy"} <= document["versions"].keys()
    assert all(source["sha256"] == datasets.SOURCES[name].sha256 for name, source in document["data"].items())
    found = findings(claim)
    assert len({one.claim for one in found}) == len(found) >= 3
    assert all("±" in one.ours or "runs" in one.ours for one in found)


def test_a_changed_protocol_is_noticed(monkeypatch):
    monkeypatch.setitem(protocols.FULL, "hg.fig2", protocols.Ellipse(delta=0.01))
    with pytest.raises(ResultsError, match="differs in its protocol"):
        findings("hg.fig2")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (None, "cannot read"),
        (lambda document: "{", "not a results file"),
        (lambda document: "[]", "not a results file"),
        (lambda document: json.dumps(document | {"format": 2}), "differs in its format"),
        (lambda document: json.dumps(document | {"quick": True}), "differs in its quick"),
        (lambda document: json.dumps(document | {"results": {}}), "incomplete"),
    ],
)
def test_a_missing_or_damaged_file_gives_no_verdict(change, message, tmp_path, monkeypatch):
    if change:
        (tmp_path / "hg.fig3-seed0.json").write_text(change(results.recorded("hg.fig3")))
    monkeypatch.setattr(results, "RECORDED", tmp_path)
    with pytest.raises(ResultsError, match=message):
        findings("hg.fig3")


def test_an_unknown_claim_is_refused():
    with pytest.raises(InputError, match="choose from hg.fig2"):
        findings("hg.fig5")


def test_findings_need_only_the_standard_library():
    code = (
        "from pacproofs.experiments.findings import findings\n"
        f"print(all(findings(claim) for claim in {list(protocols.EXPERIMENT_OF)}))"
    )
    root = results.RECORDED.parents[2]
    assert subprocess.check_output([sys.executable, "-S", "-c", code], cwd=root, text=True) == "True\n"


def test_the_code_still_gives_the_recorded_ellipse():
    again = measured(ellipse, protocols.FULL["hg.fig2"], {})
    for ours, kept in zip(again["curves"], results.recorded("hg.fig2")["results"]["curves"], strict=True):
        for key in ("risk", "bound", "exact_cap"):
            assert [one["mean"] for one in ours[key]] == pytest.approx([one["mean"] for one in kept[key]], rel=1e-5)


@pytest.mark.parametrize(("claim", "scaling", "degree"), [("hg.fig3", "standardised", 4), ("hg.fig4", "raw", 3)])
def test_the_code_still_gives_a_recorded_svm_cell(claim, scaling, degree):
    protocol = replace(protocols.FULL[claim], scalings=(scaling,), degrees=(degree,))
    (ours,) = measured(normalisation, protocol, {protocol.dataset: installed(protocol.dataset)})["cells"]
    (kept,) = (
        c for c in results.recorded(claim)["results"]["cells"] if (c["scaling"], c["degree"]) == (scaling, degree)
    )
    for key in ("plain", "normalised", "gain"):
        assert ours[key] == pytest.approx(kept[key], rel=1e-5)


def test_the_code_still_gives_a_committee_like_the_recorded_ones():
    """A chain is chaotic, so on another processor it agrees only to within the spread between chains."""
    full = protocols.FULL["css.tables"]
    protocol = replace(full, samplings=full.samplings[1:], networks=(replace(full.networks[0], committees=(150,)),))
    chain = committees.jobs(protocol, protocols.DEFAULT_SEED, {"vehicle": installed("vehicle")})[0]
    train, test = np.split(finish(chain)["margins_150"], [chain.sampling.train])
    kept = results.recorded("css.table1")["results"]["vehicle"]["settings"][0]
    assert train.mean() == pytest.approx(kept["mean_margin"]["runs"][0], abs=0.04)
    assert (test <= 0).mean() == pytest.approx(kept["test_error"]["runs"][0], abs=0.04)
