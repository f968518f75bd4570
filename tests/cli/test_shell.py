"""What every command has in common."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from damier import __version__
from damier.cli.main import TOOLS
from damier.kinds import KINDS

COMMANDS = [*KINDS, *TOOLS]
DAMIER = [sys.executable, "-m", "damier"]
HEAVY = {"numba", "reportlab", "PIL", "pygame", "pysat", "pyarrow"}
posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices")


def test_the_overview_lists_every_command(damier):
    assert all(name in damier().out for name in COMMANDS)
    assert damier("--version").out == f"damier {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_loads_no_heavy_library(name):
    words = [sys.executable, "-X", "importtime", "-m", "damier", name, "--help"]
    run = subprocess.run(words, capture_output=True, encoding="utf-8", check=True)
    assert "Usage" in run.stdout
    assert not HEAVY & {line.split("|")[-1].strip() for line in run.stderr.splitlines()}


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_puzzle_is_solved_through_a_pipe(damier, kind):
    made = damier(kind, "new", "--size", "3x3")
    seed = made.err.split()[1]
    assert damier(kind, "new", "--size", "3x3", "--seed", seed).out == made.out
    solved = damier(kind, "solve", "-", "--json", stdin=made.out)
    assert (solved.status, json.loads(solved.out)["status"]) == (0, "solved")


@pytest.mark.parametrize("suffix", [".json", ".txt"])
@pytest.mark.parametrize("kind", KINDS)
def test_another_puzzles_file_names_the_right_command(damier, kind, suffix):
    damier(kind, "new", "--seed", 1, "-o", f"p{suffix}")
    for other in KINDS.keys() - {kind}:
        run = damier(other, "solve", f"p{suffix}")
        assert run.status, other
        assert f"`damier {kind}`" in run.err, other


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "words",
    [
        "new --size 0x3",
        "new --size 99999x99999",
        "new --sise 3",
        "new --seed 1 -o good.svg -o bad.doc",
        "new --seed 1 -o absent/a.svg",
        "show absent.txt",
        "show .",
        "show empty.txt",
        "show p.json -o p.json",
        "solve p.json -o p.json",
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(damier, kind, words):
    damier(kind, "new", "--size", "3x3", "-o", "p.json")
    Path("empty.txt").touch()
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = damier(kind, *words.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_typo_is_not_taken_for_another_puzzle(damier):
    run = damier("slide", "solve", "-", stdin="1 2 3\n4 5 5\n7 8 0\n")
    assert run.status == 2
    assert "damier pipes" not in run.err


def test_a_file_name_cannot_steer_the_terminal(damier):
    assert "\\x1b[2J[red]" in damier("maze", "show", "\x1b[2J[red]").err


def test_a_french_locale_gives_french_errors(damier, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_CA")
    assert "lecture impossible" in damier("maze", "show", "absent").err
    assert "cannot be read" in damier("maze", "show", "absent", "--lang", "en").err


@posix
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        words = [*DAMIER, "slide", "new", "--seed", "1"]
        run = subprocess.run(words, stdout=full, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize(
    ("system", "file", "status"),
    [("win32", None, 0), ("win32", "a?", 2), ("linux", None, 2)],
)
def test_a_closed_pipe_is_silent_on_windows(damier, monkeypatch, system, file, status):
    def refuse(text):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    damier("slide", "new")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(sys.stdout, "write", refuse)
        run = damier("slide", "new", "--seed", 1)
    assert (run.status, bool(run.err)) == (status, bool(status))


def test_the_mark_that_stops_powershell_is_skipped(damier):
    assert damier("--%", "--version") == damier("--version")


@posix
def test_a_closed_pipe_is_silent():
    reading, writing = os.pipe()
    os.close(reading)
    words = [*DAMIER, "slide", "new", "--seed", "1"]
    run = subprocess.run(words, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (run.returncode, run.stderr) == (0, b"")


@posix
def test_ctrl_c_leaves_no_file_and_no_traceback(tmp_path):
    words = [*DAMIER, "book", "maze", "--size", "60", "--count", "9999", "-o", "b.pdf"]
    with subprocess.Popen(
        [*words, "--verbose"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as job:
        assert b"running" in job.stderr.readline()
        job.send_signal(signal.SIGINT)
        assert b"Traceback" not in job.stderr.read()
    assert job.returncode == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "words",
    [
        "maze new --plain",
        "maze new --paper a5 -o a.png",
        "pipes new --layout tiles -o a.json",
        "cards new --duplex short -o a.txt",
        "slide solve 1,2/0,3 --paper a5 -o a.gif",
    ],
)
def test_a_drawing_option_that_nothing_shows_is_refused(damier, words):
    run = damier(*words.split())
    assert (run.status, [*Path().iterdir()]) == (2, [])
    assert "this needs an output in one of" in run.err
