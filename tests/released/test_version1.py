"""What version 0.1.0 wrote, in version1/, must still open, and today's JSON must keep its fields."""

import json
from pathlib import Path

import pytest

from pacproofs.cli import main

FOLDER = Path(__file__).with_name("version1")
COMMANDS = json.loads((FOLDER / "commands.json").read_text())
# Which claim is cited, and in what words, follows the proofs.
WORDING = ("assumes", "claim")
# With --unseen the shares of delta changed, and with them these values.
BY_SHARES = ("bound", "shared", "mu", "alone")


def assert_keeps(old, new, free, path=()):
    if isinstance(old, dict):
        assert old.keys() <= new.keys(), path
        for key in old:
            assert_keeps(old[key], new[key], free, (*path, key))
    elif isinstance(old, list):
        for index, (before, now) in enumerate(zip(old, new, strict=True)):
            assert_keeps(before, now, free, (*path, index))
    elif path[-1] in free:
        assert type(new) is type(old), path
    else:
        assert new == (pytest.approx(old, rel=1e-5, abs=1e-9) if isinstance(old, float) else old), path


@pytest.mark.parametrize("command", COMMANDS)
def test_json_keeps_its_fields_and_values(command, capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    assert main([*command.split(), "--json"]) == 0
    old, new = COMMANDS[command], json.loads(capsys.readouterr().out)
    assert_keeps(old, new, WORDING + BY_SHARES * ("--unseen" in command))
    assert "--unseen" not in command or new["bound"] < old["bound"]
