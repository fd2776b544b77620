import json
import threading
from urllib.request import ProxyHandler, build_opener

import pytest

from pacproofs.cli import book_command, main
from pacproofs.publish import BuildError
from pacproofs.publish.serve import server

pytest.importorskip("jupyter_book")
from pacproofs.publish import build  # noqa: E402


@pytest.mark.parametrize(
    ("out", "cause"),
    [("folder", "not an earlier build"), ("folder/file", "is a file"), ("folder/file/site", "cannot write"),
     (".", "current folder"), ("..", "current folder"), ("", "name of a folder")],
)  # fmt: skip
def test_a_bad_destination_is_one_line(tmp_path, monkeypatch, capsys, out, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "file").write_text("mine")
    assert main(["book", "--out", out]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert (tmp_path / "folder" / "file").read_text() == "mine"


def test_a_missing_package_names_the_extra(monkeypatch, capsys):
    monkeypatch.setattr(book_command, "_NEEDED", ["not_installed"])
    assert main(["book"]) == 2
    assert ".[book]" in capsys.readouterr().err


def test_the_outcome_and_its_notes_are_reported(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(build, "build", lambda out, report: build.Built(out, ["index", "b"], ["b"], ["no Node"]))
    assert main(["book", "--out", str(tmp_path)]) == 0
    assert "Note: no Node" in capsys.readouterr().out
    assert main(["book", "--out", str(tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "format": 1, "ok": True, "out": str(tmp_path), "pages": ["index", "b"], "executed": ["b"],
        "notes": ["no Node"], "url": None,
    }  # fmt: skip


def test_a_failed_build_exits_with_1(tmp_path, monkeypatch, capsys):
    def fail(out, report):
        raise BuildError(["page.md: a warning"])

    monkeypatch.setattr(build, "build", fail)
    assert main(["book", "--out", str(tmp_path), "--json"]) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out) == {"format": 1, "ok": False, "problems": ["page.md: a warning"]}
    assert "page.md: a warning" in printed.err


def test_the_server_is_local_and_finds_a_free_port(tmp_path):
    (tmp_path / "index.html").write_text("front")
    with server(tmp_path, 0) as first, server(tmp_path, first.server_port) as second:
        threading.Thread(target=second.serve_forever, daemon=True).start()
        assert second.server_address[0] == "127.0.0.1"
        assert build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{second.server_port}/").read() == b"front"
        second.shutdown()
