"""`run.py`, with a real `.venv` in which a stand-in for pip notes its calls."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parent.parent / "run.py"
PIP = """
import sys
if "install" in sys.argv:
    print("installed", sys.argv[-1])
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no links in .venv")
def test_it_installs_again_only_when_something_has_moved(tmp_path):
    (tmp_path / "pip.py").write_text(PIP)
    (tmp_path / "damier.py").write_text("import sys; print(*sys.argv[1:])")
    folder = tmp_path / "first"
    folder.mkdir()
    shutil.copy(RUN, folder)
    (folder / "pyproject.toml").touch()

    def installs(*words):
        command = [sys.executable, folder / "run.py", *words]
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        run = subprocess.run(command, env=env, capture_output=True, text=True)
        assert run.stdout.split() == [*(words or ["studio"])]
        return "installed ." in run.stderr

    assert installs()
    assert not installs("maze", "new")
    folder = folder.rename(tmp_path / "Léa's copy")
    assert installs()
    python = folder / ".venv/bin/python"
    assert python.is_symlink()
    python.unlink()
    python.symlink_to(tmp_path / "uninstalled")
    assert installs()
    assert not installs()


@pytest.mark.parametrize(
    ("system", "version", "advice"),
    [
        ("win-arm64", (3, 13), "x64"),
        ("darwin", (3, 14), "3.13"),
        ("linux", (3, 9), "3.11"),
    ],
)
def test_it_says_which_python_to_install(monkeypatch, system, version, advice):
    check_python = runpy.run_path(RUN)["check_python"]
    with pytest.raises(SystemExit, match=advice), monkeypatch.context() as patch:
        patch.setattr("sysconfig.get_platform", lambda: system)
        patch.setattr("platform.machine", lambda: "x86_64")
        patch.setattr(sys, "platform", system)
        patch.setattr(sys, "version_info", version)
        check_python()
