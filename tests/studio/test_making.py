import io
import zipfile
from xml.etree import ElementTree

import pytest

from damier import maze
from damier.kinds import KINDS

ORDERS = [
    ("maze", {"size": "6x8", "shape": "hex", "braid": "0.5", "paper": "letter"}),
    ("maze", {"size": "5", "solution": "1", "solve.method": "random"}),
    ("maze", {"size": "5", "solution": "1", "solve.to": "2,2"}),
    ("slide", {"size": "3", "plain": "1"}),
    ("slide", {"size": "3", "solution": "1"}),
    ("slide", {"size": "5", "solution": "1"}),
    ("slide", {"size": "5", "scramble": "90", "solution": "1"}),
    ("pipes", {"size": "4", "rules": "net", "wrap": "1"}),
    ("pipes", {"size": "4", "solution": "1"}),
    ("cards", {"message": "-l'été $5", "duplex": "fold"}),
    ("cards", {"size": "2", "solution": "1"}),
]


@pytest.mark.parametrize(("kind", "values"), ORDERS)
def test_the_command_shown_makes_the_file_downloaded(studio, run_shown, kind, values):
    values = values | {"seed": "7"}
    name, data = studio.file("download", kind, values, "fr", format="pdf")
    command = studio.ask("preview", kind, values, "fr")["command"]
    assert (run_shown(command) / name).read_bytes() == data


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_preview(studio, kind):
    first, other, again = (
        studio.ask("preview", kind, {"seed": seed})["picture"] for seed in "121"
    )
    assert first == again != other


def test_a_saved_puzzle_opens_again_and_is_solved(studio):
    name, data = studio.file("download", values={"seed": "3"}, format="json")
    values = {"file": studio.upload(name, data), "solution": "1"}
    answer = studio.ask("preview", "maze", values)
    assert str(maze.solve(maze.generate(seed=3)).length) in answer["verdict"]["summary"]
    assert answer["command"].startswith("damier maze solve maze-3.json ")


def test_an_unsolvable_board_says_why(studio):
    values = {"file": studio.upload("odd.txt", "2 1\n3 0\n"), "solution": "1"}
    verdict = studio.ask("preview", "slide", values)["verdict"]
    assert verdict["status"] == "unsolvable" and "parity" in verdict["reason"]


def test_an_unmarked_maze_is_shown_while_its_ends_are_asked_for(studio):
    values = {"file": studio.upload("bare.txt", "1 1 1 1\n1 0 0 1\n"), "solution": "1"}
    answer = studio.ask("preview", "maze", values)
    assert answer["picture"]["elements"] and answer["verdict"]["summary"].endswith(
        "give “From” and “To”"
    )
    ends = {"read.from_": "1,1", "read.to": "1,2"}
    assert studio.ask("preview", "maze", values | ends)["verdict"]["status"] == "solved"


def test_several_sheets_come_as_one_archive(studio):
    name, data = studio.file("download", "cards", {"seed": "1"}, format="svg")
    assert name == "cards-1.zip"
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [
        "cards-1-1.svg",
        "cards-1-2.svg",
    ]


def test_a_format_is_only_ever_an_extension(studio):
    assert "must end in" in studio.error("download", format="exe")["text"]
    assert (
        studio.file("download", values={"seed": "1"}, format="/../a.png")[0]
        == "maze-1.png"
    )


def test_a_users_words_stay_text(studio):
    pairs = "".join(f"<b>{number}</b>,&{number}\n" for number in range(8))
    values = {"size": "2", "pairs": studio.upload("pairs.csv", pairs)}
    elements = studio.ask("preview", "cards", values)["picture"]["elements"]
    tree = ElementTree.fromstring(f"<svg>{elements}</svg>")
    assert "<b>" in "".join(tree.itertext()) and not tree.findall(".//b")
