"""Mazes and boards shaped like those that people hold, through the command."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from damier.core.errors import InputError
from damier.core.source import Source, read_source
from damier.kinds import KINDS, recognises

FOLDER = Path(__file__).with_name("ordinary")
TABLES = tomllib.loads((FOLDER / "cases.toml").read_text("utf-8"))
CASES = [case for case in TABLES["mazes"] + TABLES["boards"] if "expect" in case]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"].split()[2])
def test_the_answer_is_right(damier, case):
    words = case["run"].split()
    if ":" not in words[2]:
        shutil.copy(FOLDER / words[2], words[2])
    run = damier(*words)
    assert run.status == 0, run.err
    results = [*map(json.loads, run.out.splitlines())]
    for key, value in case["expect"].items():
        expected = value if isinstance(value, list) else [value]
        assert [result[key] for result in results] == expected
    if "start" in case:
        assert results[0]["path"][0] == case["start"]


def test_a_spreadsheets_error_is_not_a_comment(damier):
    run = damier("slide", "solve", FOLDER / "slide-error-cell.csv")
    assert run.status == 2 and 'line 1: "#DIV/0!" is not a tile' in run.err


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"].split()[2])
def test_a_file_is_not_taken_for_another_puzzle(case):
    name, _verb, file, *options = case["run"].split()
    if ":" not in file:
        source = read_source(FOLDER / file)
        first = next((k.name for k in KINDS.values() if recognises(k, source)), None)
        assert first == name or (first is None and "--from" in options)


@pytest.mark.parametrize(
    ("name", "file", "kept", "cause"),
    [
        ("maze", "pyamaze.csv", range(10), "cut short"),
        ("maze", "mouse.num", range(20), "cut short"),
        ("maze", "a-maze-ing.txt", [*range(6), 5, 6, 7], "line 8: expected only two"),
        ("pipes", "phineloops.dat", range(1, 102), "but then there is no solution"),
    ],
)
def test_lost_or_doubled_lines_make_no_other_puzzle(name, file, kept, cause):
    lines = (FOLDER / file).read_bytes().splitlines(keepends=True)
    with pytest.raises(InputError, match=cause):
        KINDS[name].load(Source(file, b"".join(lines[at] for at in kept)))


@pytest.mark.parametrize("file", ["hexapipes.json", "pipes-column-heads.csv"])
def test_a_board_may_be_in_a_block_of_markdown(file):
    fenced = Source(file, b"```text\n%s\n```\n" % (FOLDER / file).read_bytes())
    assert KINDS["pipes"].load(fenced) == KINDS["pipes"].load(FOLDER / file)


def test_an_answer_in_json_may_have_comments_and_its_slips_are_named():
    kind = KINDS["slide"]
    board = kind.generate(size=3, scramble=4, seed=1)
    answer = json.dumps({"moves": kind.solve(board).moves})
    assert kind.check(board, f"// Mine\n{answer} # Done").correct
    assert "not valid JSON" in str(kind.check(board, answer[:-1] + ",}").reason)
    assert not kind.check(board, answer * 2).correct
