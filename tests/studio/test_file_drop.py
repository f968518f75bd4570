import io
from pathlib import Path

import pytest
from PIL import Image

from damier import maze
from damier.kinds import KINDS
from damier.studio.requests import _puzzles

EXAMPLES = Path(__file__).parents[2] / "examples"


def placed(studio, kind, *files):
    tokens = "/".join(studio.upload(*file) for file in files)
    answer = studio.ask("place", kind, files=tokens)["readings"][0]
    return answer["kind"], answer["key"]


@pytest.mark.parametrize(
    ("name", "open_kind", "place"),
    [
        ("island.txt", "cards", ("maze", "file")),
        ("classic.txt", "maze", ("pipes", "file")),
        ("deck-8x8.txt", "cards", ("cards", "file")),
        ("times-tables.csv", "cards", ("cards", "pairs")),
        ("times-tables.csv", "pipes", ("cards", "pairs")),
        ("times-tables.csv", "maze", ("maze", "pairs")),
    ],
)
def test_an_example_finds_its_field(studio, name, open_kind, place):
    assert placed(studio, open_kind, (name, (EXAMPLES / name).read_bytes())) == place


def test_a_picture_goes_to_the_open_puzzle(studio, picture):
    disc = "disc.PNG", picture()
    assert placed(studio, "maze", disc) == ("maze", "mask")
    assert placed(studio, "slide", disc) == ("slide", "picture")
    assert placed(studio, "maze", disc, ("b.png", picture("red"))) == (
        "cards",
        "pictures",
    )


def test_a_phones_photo_is_a_picture(studio):
    photo = (Path(__file__).parents[1] / "picture" / "turned.heic").read_bytes()
    assert placed(studio, "slide", ("IMG_1.HEIC", photo)) == ("slide", "picture")


def test_a_picture_of_a_maze_is_a_maze(studio):
    walls, file = (
        maze.CodedGrid.from_maze(maze.generate(5, seed=1)).codes == 1,
        io.BytesIO(),
    )
    Image.fromarray(~walls).save(file, "PNG")
    assert placed(studio, "maze", ("maze.png", file.getvalue())) == ("maze", "file")


def test_what_nothing_reads_stays_with_the_open_puzzle(studio):
    assert placed(studio, "pipes", ("notes.txt", "zz top")) == ("pipes", "file")


@pytest.mark.parametrize("open_kind", KINDS)
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1 2 3\n4 5 5\n7 8 0\n", "slide"),
        ("1 2 3 4\n5 6 7 8\n9 10 11\n13 14 15 0\n", "slide"),
        ("#####\n#S ?#\n#  E#\n####\n", "maze"),
        ("1 1 1 1\n1 0 0\n1 1 0 1\n", "maze"),
        ("3x3:c9a1b\n", "pipes"),
        ("c6c6\n9ff\n0993\n", "pipes"),
        (
            "".join(f"{n} {n + 1} 9{n} 8{n}\n" for n in range(20, 28)) + "1 2 3\n",
            "cards",
        ),
    ],
)
def test_a_file_with_a_slip_goes_to_the_kind_that_it_was_meant_as(
    studio, open_kind, text, kind
):
    assert placed(studio, open_kind, ("mine.txt", text)) == (kind, "file")


def test_a_slip_that_makes_a_pipes_board_is_one_only_on_that_page(studio):
    file = "mine.txt", "1 2 3\n4 5 5\n6 8 0\n"
    kinds = [placed(studio, kind, file)[0] for kind in ("maze", "slide", "pipes")]
    assert kinds == ["slide", "slide", "pipes"]


def test_pairs_in_a_text_file_are_pairs(studio):
    pairs = "".join(f"word {word}\tmot {word}\n" for word in "ghijklmnopqrstuvwxyz")
    assert placed(studio, "pipes", ("list.txt", pairs)) == ("cards", "pairs")


@pytest.mark.parametrize("kind", ["maze", "cards"])
@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "file"),
        ("Hello there\nthis is a note\n", "file"),
        ("Dear all,\n\nThe party is on Sunday, at three.\nBring a cake.\n", "file"),
        ("dog\tchien\ncat\tchat\nhorse\n", "pairs"),
    ],
)
def test_only_a_text_in_columns_is_taken_for_pairs(studio, kind, text, key):
    assert placed(studio, kind, ("mine.txt", text)) == (kind, key)


def test_a_dropped_puzzle_is_read_once_for_its_place_and_its_preview(studio):
    token = studio.upload("once.txt", (EXAMPLES / "island.txt").read_bytes())
    studio.ask("place", files=token)
    readings = _puzzles.cache_info().misses
    studio.ask("preview", values={"file": token})
    assert _puzzles.cache_info().misses == readings
