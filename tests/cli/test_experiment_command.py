import json
import os
import signal
import subprocess
import sys
import time

import pytest

from pacproofs.cli import main
from pacproofs.experiments import results
from pacproofs.experiments.findings import findings
from pacproofs.experiments.run import run_experiment
from tests.experiments.support import installed, write_csv


def experiment(name, out, *options):
    return main(["experiment", name, "--out", str(out), "--workers", "1", *map(str, options)])


@pytest.mark.parametrize(
    ("names", "needs"),
    [
        (["hg.fig2"], []),
        (["hg.fig3"], ["thyroid"]),
        (["hg.fig4"], ["sonar"]),
        (["css.table1", "css.table2"], ["satimage", "vehicle"]),
        (["css.long-chains"], ["vehicle"]),
    ],
)
def test_a_quick_run_measures_everything_and_judges_nothing(names, needs, tmp_path, capsys):
    for name in needs:
        installed(name)
    for index, name in enumerate(names):
        assert experiment(name, tmp_path, "--quick") == 0
        shown = " ".join(capsys.readouterr().out.split())
        assert all(finding.claim in shown for finding in findings(name))
        assert "verdict" not in shown and "too short to judge" in shown
        assert all(f"Data: {data}, from" in shown for data in needs)
        assert ("from an earlier run" in shown) == (index > 0)
    (path,) = tmp_path.iterdir()
    document, full = json.loads(path.read_text()), results.recorded(names[0])
    assert (document["format"], document["quick"], document["seed"]) == (1, True, 0)
    assert document.keys() == full.keys() and document["results"].keys() == full["results"].keys()


def test_a_full_run_prints_the_recorded_verdicts(tmp_path, capsys):
    assert experiment("hg.fig2", tmp_path) == 0
    lines = [line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines() if "verdict" in line]
    assert [verdict.strip() for _, verdict in lines] == [finding.verdict for finding in findings("hg.fig2")]


def test_the_seed_changes_the_draws_and_no_run_resumes_from_another_seeds(tmp_path):
    def stop(label, done, total):
        if done == 3:
            raise KeyboardInterrupt

    options = {"quick": True, "out": tmp_path, "data": None, "download": False, "workers": 1}
    with pytest.raises(KeyboardInterrupt):
        run_experiment("hg.fig2", seed=1, report=stop, **options)
    runs = {}
    for seed, resumed_at in ((2, 0), (1, 3)):
        counts = []
        runs[seed] = run_experiment("hg.fig2", seed=seed, report=lambda *a, seen=counts: seen.append(a[1]), **options)
        assert counts[0] == resumed_at
    assert runs[1].document["results"] != runs[2].document["results"]


@pytest.mark.skipif(os.name != "posix", reason="signals a process group")
@pytest.mark.parametrize("moment", ["checkpoints/*", "checkpoints/*/*.npz"], ids=["starting", "running"])
def test_control_c_loses_nothing(moment, tmp_path):
    write_csv(tmp_path, installed("thyroid"))
    options = ["--data", str(tmp_path), "--workers", "1"]
    # A test run in the background inherits an ignored SIGINT, which a terminal's command does not.
    code = "import signal as s, pacproofs.cli as c; s.signal(s.SIGINT, s.default_int_handler); exit(c.main())"
    command = [sys.executable, "-c", code, "experiment", "hg.fig3", *options, "--out", str(tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        while process.poll() is None and not (saved := list(tmp_path.glob(moment))):
            time.sleep(0.02)
        time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT)
        assert process.stderr.read() == "pacproofs: interrupted; the same command resumes the run\n"
    assert process.returncode == 130
    assert all(path.exists() for path in saved) and not list(tmp_path.glob("*.json"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hg.fig9"], "choose from hg.fig2"),
        (["hg.fig2", "--seed", "-1"], "whole number"),
        (["hg.fig2", "--seed", "1.5"], "whole number"),
        (["hg.fig2", "--seed", "9" * 5000], "whole number"),
        (["hg.fig2", "--workers", "0"], "whole number"),
        (["hg.fig4", "--data", "nowhere"], "nowhere holds neither sonar.csv"),
        (["hg.fig2", "--out", "file"], "cannot write to file"),
        (["hg.fig2", "--out", "."], "move it away"),
        (["hg.fig2-seed0.json"], "is not a results file"),
        (["absent.json"], "cannot read the results"),
    ],
)
def test_bad_input_is_one_line_and_destroys_nothing(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("file", "hg.fig2-seed0.json"):
        (tmp_path / name).write_text("mine")
    assert main(["experiment", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine", "mine"]


@pytest.mark.parametrize(("name", "module"), [("hg.fig2", "scipy"), ("hg.fig3", "flint"), ("css.table1", "blackjax")])
def test_without_the_extra_it_says_what_to_install(name, module, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    assert experiment(name, tmp_path) == 2
    assert f'{module}: run pip install ".[experiments]"' in capsys.readouterr().err
