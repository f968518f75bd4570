import io

import pdfplumber
import pytest

WORKSHEETS = {
    "size": "4",
    "book.count": "3",
    "book.per_page": "2",
    "book.title": "3 < 4",
}
BOUND = {"book.bound": "1", "book.title": "Été", "book.author": "Zoé"}


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("maze", WORKSHEETS | {"paper": "letter", "difficulty": "hard"}),
        ("pipes", WORKSHEETS | {"rules": "net"}),
        ("slide", WORKSHEETS | {"size": "3", "book.difficulty": "easy..hard"}),
        ("pipes", BOUND | {"book.count": "41", "size": "4"}),
        ("maze", BOUND | {"level": "1", "book.last_level": "3", "book.pages": "24"}),
        ("maze", BOUND | {"size": "4", "book.last_size": "6", "book.answers": "apart"}),
        ("cards", {"message": "Sous le tapis"}),
    ],
)
def test_the_pages_shown_are_the_files_and_the_commands(
    studio, run_shown, kind, values
):
    values = values | {"seed": "5"}
    answer = studio.ask("pages", kind, values, "fr", sheets=-1, whole=-1)
    folder = run_shown(answer["command"])
    for part, pile in answer["piles"].items():
        name, data = studio.file("print", kind, values, "fr", part=part)
        assert (folder / name).read_bytes() == data
        assert len(pdfplumber.open(io.BytesIO(data)).pages) == pile["count"]
    first = next(iter(answer["piles"].values()))
    assert first["index"] == first["count"] - 1
    assert ("cover" in answer["piles"]) == ("book.bound" in values)


def test_the_whole_book_has_its_answers_at_the_back(studio):
    _name, data = studio.file(
        "print", "maze", WORKSHEETS | {"book.answers": "back"}, part="whole"
    )
    texts = [page.extract_text() for page in pdfplumber.open(io.BytesIO(data)).pages]
    assert ["Answers" in text for text in texts] == [False, False, True]


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"book.count": "501"}, "book.count"),
        ({"size": "1x2", "book.count": "9"}, "book.count"),
        ({"size": "300", "book.per_page": "6"}, "size"),
    ],
)
def test_a_book_that_cannot_be_made_names_the_field(studio, values, field):
    assert studio.error("pages", "maze", values)["field"] == field


def test_an_escape_games_recipe_is_named_as_such(studio):
    token = studio.upload("hunt.toml", b'[[section]]\nkind = "maze"\nstory = "Go."')
    error = studio.error("pages", values={"book.recipe": token})
    assert error["field"] == "book.recipe" and "escape game" in error["text"]
