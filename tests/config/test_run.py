"""`./run`, with its installing left out."""

import runpy
import subprocess
import venv
from types import SimpleNamespace

import pytest

from tests.config.site import ROOT


@pytest.fixture
def script(tmp_path):
    names = runpy.run_path(str(ROOT / "run"))["main"].__globals__
    names |= {"VENV": tmp_path / ".venv", "BIN": tmp_path / ".venv" / "bin"}
    return names


def test_an_environment_whose_python_has_gone_is_made_afresh(script, monkeypatch):
    script["BIN"].mkdir(parents=True)
    (script["BIN"] / "python").symlink_to("/no/longer/here/python3")
    create = venv.create
    monkeypatch.setattr(venv, "create", lambda path, with_pip, **rest: create(path, **rest))
    call, installs = subprocess.call, []
    monkeypatch.setattr(
        subprocess,
        "call",
        lambda command, **rest: installs.append(command) if "pip" in command else call(command),
    )

    script["install"]("requirements.lock")

    assert ((script["BIN"] / "python").exists(), len(installs)) == (True, 1)


def test_on_windows_it_waits_for_a_child_with_its_arguments_whole(script, monkeypatch):
    commands = []
    script |= {"os": SimpleNamespace(name="nt", environ={}), "install": lambda lock: None}
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda command: commands.append(command) or 3)

    with pytest.raises(SystemExit, match="3"):
        script["main"](["backup", "My Documents/site.zip"])

    assert commands[0][1:] == ["backup", "My Documents/site.zip"]
