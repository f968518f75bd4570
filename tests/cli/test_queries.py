"""`damier maze solve --queries`."""

import json
import random
from pathlib import Path

import pytest

MAP = "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n"
TABLE = "from_row,from_col,to_row,to_col,length\n0,0,2,1,3\n0,2,1,0,3\n"
SCENARIO = (
    "version 1\n0\tmy map.map\t5\t3\t0\t0\t1\t2\t3.0\n0\tm\t5\t3\t2\t0\t0\t1\t3\n"
)


@pytest.fixture
def ask(damier):
    Path("m.map").write_text(MAP)

    def run(text, *words):
        Path("q.txt").write_text(text)
        return damier("maze", "solve", "m.map", "--queries", "q.txt", *words)

    return run


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        SCENARIO,
        "0 0 2 1\r\n\r\n0 2 1 0\r\n",
        "Week 3\n(0, 0), (2, 1)\n(0, 2), (1, 0)  # the last",
        "id;Start X;Start Y;Goal X;Goal Y\na;0;0;1;2\nb;2.0;0;0;1\n",
        "```\nto_row,to_col,,from_row,from_col\n2,1,,0,0\n1,0,,0,2\n```",
        "x1,y1,x2,y2\n0,0,1,2\n2,0,0,1\n",
        ",sx,sy,gx,gy\n0,0,0,1,2\n1,2,0,0,1\n",
    ],
)
def test_every_spelling_gives_the_same_table(ask, text):
    assert ask(text)[:2] == (0, TABLE)


@pytest.mark.parametrize("words", [[], ["--diagonal"]])
def test_a_short_list_and_a_long_one_give_the_same_digits(ask, words):
    rows = ["." * 30] * 8 + ["." * 9 + "@" * 21] + ["." * 30] * 8 + ["@" * 30, "." * 30]
    Path("m.map").write_text(
        "type octile\nheight 19\nwidth 30\nmap\n" + "\n".join(rows)
    )
    text = "".join(f"0,29,{row},{row % 9}\n" for row in (*range(17), 18)) + "3,3,3,3\n"
    short, long = (ask(text * times, *words).out.split()[1:] for times in (1, 2))
    assert short * 2 == long
    assert short[-2:] == ["0,29,18,0,inf", "3,3,3,3,0.0" if words else "3,3,3,3,0"]


def test_json_a_file_and_no_route(ask):
    run = ask("0,0,0,4\n0,0,0,2\n", "--json", "-o", "a.csv")
    lines = [*map(json.loads, run.out.splitlines())]
    assert [(each["status"], each["length"]) for each in lines] == [
        ("unsolvable", None),
        ("solved", 2),
    ]
    assert (run.status, Path("a.csv").read_text().split()[1]) == (1, "0,0,0,4,inf")


def test_a_scenario_is_compared_with_its_own_lengths(ask):
    assert "1 of 2 lengths" in ask(SCENARIO.replace("3.0", "2.4"), "--diagonal").err


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("0,0,2,1\n1,1,0,0\n", [], "q.txt, line 2: 1,1 is inside a wall"),
        ("0,0,2,1\n0,0,2\n", [], "line 2: this line has too few"),
        (TABLE.replace("0,0,", "0,,", 1), [], "line 2: this line has too few"),
        ("0,O,2,1\n0,0,2,1\n", [], 'line 1, column 3: "O" is not a whole number'),
        ("1,0,0,2,1\n", [], "expected four numbers"),
        (SCENARIO.replace("5\t3", "3\t5"), [], "no query on a map of 3x5"),
        ("nothing", [], "no query"),
        (TABLE, ["--method", "tremaux"], "--method: this does not go with"),
        (TABLE, ["--from", "0,0", "--to", "0,1"], "this does not go with"),
        (TABLE, ["-o", "a.png"], "must end in"),
    ],
)
def test_a_mistake_is_one_line(ask, text, words, cause):
    run = ask(text, *words)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_damaged_files_give_no_traceback(ask):
    chance = random.Random(1)
    for text in (TABLE, SCENARIO) * 40:
        at = chance.randrange(len(text))
        slip = chance.choice(["", "9" * 20, "\n", "-", ",", "1e99", "é", "\t", "٣"])
        assert ask(text[:at] + slip + text[at + 1 :]).status in (0, 1, 2)
