import json

import pytest
from sklearn.datasets import load_iris

from pacproofs.bounds import certify
from pacproofs.classifiers import training
from pacproofs.cli import main

IRIS = load_iris()
NAMES = IRIS.target_names[IRIS.target]
CONTENT = "a,b,c,d,Species\n" + "".join(
    ",".join([*map(str, row), name]) + "\n" for row, name in zip(IRIS.data.tolist(), NAMES, strict=True)
)


@pytest.fixture
def run(capsys, tmp_path):
    def run(flags, content=CONTENT, encoding="utf-8"):
        path = tmp_path / "iris.csv"
        path.write_bytes(content.encode(encoding))
        status = main(["certify", str(path), *flags.split()])
        output = capsys.readouterr()
        return status, output.out, output.err

    return run


def test_json_matches_the_function_however_the_file_was_saved(run):
    expected = certify(IRIS.data, NAMES, "0.01", positive="setosa", intercept=True)
    windows = "Iris;;;;\r\n" + CONTENT.upper().replace(",", ";").replace(".", ",").replace("\n", "\r\n")
    for content, encoding, titles in ((CONTENT, "utf-8", []), (windows, "utf-16", [1])):
        status, output, _ = run("--label species --positive Setosa --intercept --delta 0.01 --json", content, encoding)
        document = json.loads(output)
        assert status == 0 and document["format"] == 1 and document["file"]["title_rows"] == titles
        assert [document[key] for key in ("bound", "m", "n", "margin")] == [expected.bound, 150, 5, expected.margin]
        assert document["classifier"]["support"] == [row + 2 + len(titles) for row in expected.support]


def test_text(run):
    output = run("--positive setosa --intercept", "[bold]Title[/bold]\n" + CONTENT.replace("Species", "[red]kind"))[1]
    for expected in (
        "at most 0.1676",
        "errs on 0.3333",
        "0.5901",
        "0.3208",
        "delta/7",
        "hg.thm6",
        "[red]kind",
        "row 1",
    ):
        assert expected in output


def test_not_separable(run):
    status, output, _ = run("--positive virginica --intercept --json")
    document = json.loads(output)
    assert (status, document["separable"]) == (0, False) and all(
        int(c) > 0 for c in document["witness"]["coefficients"]
    )
    assert "sum to exactly zero" in run("--positive virginica --intercept")[1]


def test_without_a_witness_the_question_is_undecided(run, monkeypatch):
    monkeypatch.setattr(training, "exact_witness", lambda *_: None)
    status, output, _ = run("--positive virginica --intercept")
    assert status == 3 and "undecided" in output


def test_weights_kernels_and_hold_out(run):
    assert json.loads(run("--positive setosa --weights=0,1,-1,0 --unseen --json")[1])["best"] == "hold_out"
    document = json.loads(run("--positive setosa --kernel rbf --gamma 0.5 --hold-out 0.2 --bound hold-out --json")[1])
    assert (document["m"], document["n"], len(document["bounds"])) == (120, None, 1)


@pytest.mark.parametrize(
    ("flags", "content", "message"),
    [
        ("", CONTENT, "'setosa' (row 2), 'versicolor' (row 52), 'virginica' (row 102)"),
        ("", "x,y,class\n1,2,a\n\n0,0,b\n", "row 4 is all zeros"),
        ("--positive setosa --weights a,b", CONTENT, "--weights takes numbers"),
        ("--positive setosa --delta 2", CONTENT, "delta must be"),
        ("--positive setosa --hold-out 0.5 --seed -1", CONTENT, "seed must be"),
    ],
)
def test_bad_input_is_one_line(run, flags, content, message):
    status, output, error = run(flags, content)
    assert (status, output, error.count("\n")) == (2, "", 1) and message in error
