import io
from pathlib import Path

import pytest
from PIL import Image

from damier import maze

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
        ("times-tables.csv", "maze", ("cards", "pairs")),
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
