"""Every `sh` and `python` block of the manual runs, and every link leads somewhere."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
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


def links(page):
    """Return the file and the anchor of each link within the project."""
    text = page.read_text(encoding="utf-8")
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)
    return [((page.parent / (name or page.name)).resolve(), at) for name, at in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.stem
)
def test_no_link_is_dead(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), file


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    readme, *others = (page.resolve() for page in PAGES)
    assert {*others} <= {file for file, _ in links(readme)}
    linked = {file for page in PAGES for file, _ in links(page)}
    assert {*(readme.parent / "docs" / "images").glob("*.png")} <= linked


@pytest.mark.parametrize(
    "name", ["maze", "slide", "pipes", "cards", "book", "dataset", "marking"]
)
def test_the_library_page_names_every_public_function(name):
    module = import_module(f"damier.{name}")
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    for each in module.__all__:
        if inspect.isroutine(getattr(module, each)):
            assert re.search(rf"[`.]{each}[`(]", page), each
