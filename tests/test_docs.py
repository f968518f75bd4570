"""Every `sh` and `python` block of the manual runs, and every link leads somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STOP_ON_ERROR = (
    "set -o pipefail; trap 'echo \"failed: $BASH_COMMAND\" >&2; exit 2' ERR\n"
)
# Every command must succeed, but for those that set out to show "not solved".
MARKED = re.compile(r"^(.*?) +# exit status (\d)\b.*$", re.MULTILINE)
EXPECTING = r"status=0; \1 || status=$?; [ $status = \2 ]"


def blocks(page):
    """Return the language and the code of each block that can be run."""
    text = page.read_text(encoding="utf-8")
    return re.findall(r"^```(sh|python)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.stem)
def test_the_examples_run(page, tmp_path, program):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    python = "".join(code for sort, code in blocks(page) if sort == "python")
    shell = "".join(code for sort, code in blocks(page) if sort == "sh")
    for words in (
        [program("bash"), "-c", STOP_ON_ERROR + MARKED.sub(EXPECTING, shell)],
        [sys.executable, "-c", python],
    ):
        run = subprocess.run(
            words,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert run.returncode == 0, run.stderr
        assert "Traceback" not in run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_no_link_is_dead(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [name for name in targets if not (page.parent / name).exists()] == []
