"""Mazes and boards shaped like those that people hold, through the command."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from damier.core.source import read_source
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
