import re
import shlex
import subprocess
import sys

import pytest


@pytest.mark.parametrize("kind", ["maze", "slide", "pipes"])
def test_the_command_on_the_card_makes_the_same_files(damier, tmp_path, content, kind):
    words = ["--size", "3x4" if kind != "slide" else 3, "--count", 12]
    run = damier("dataset", kind, *words, "--split", "train=2/3,test=1/3", "-o", "a/b")
    assert run.status == 0
    assert re.search(r"seed \d+", run.err)
    assert sum(map(int, re.findall(r"(\d+) rows?", run.out))) == 12
    card = (tmp_path / "a/b/README.md").read_text()
    assert damier(*shlex.split(re.search("^damier (.*)", card, re.M)[1])).status == 0
    assert content(tmp_path / "DIR") == content(tmp_path / "a/b")


def test_too_few_puzzles_is_one_line(damier):
    run = damier("dataset", "maze", "--size", 2, "-o", "out", "--lang", "fr")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "tirages" in run.err


@pytest.mark.parametrize(
    ("module", "extra"), [("pyarrow", "dataset"), ("distributed", "cluster")]
)
def test_a_missing_extra_is_named(tmp_path, module, extra):
    program = f"import sys; sys.modules['{module}'] = None; "
    program += "from damier.cli.main import main; main()"
    words = ["dataset", "maze", "-o", tmp_path / "out", "--scheduler", ""]
    run = subprocess.run(
        [sys.executable, "-c", program, *words], capture_output=True, text=True
    )
    assert run.returncode == 2
    assert re.fullmatch(rf".*damier\[{extra}\]: pip install {module}.*\n", run.stderr)
    assert not (tmp_path / "out").exists()
