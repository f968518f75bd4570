from pathlib import Path

import pdfplumber
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from damier import DamierError, InputError, book
from damier.core.source import Source

EXAMPLE = (Path(__file__).parents[2] / "examples" / "holidays.toml").read_text()
MAZES = '[[section]]\nkind = "maze"\n'


def read(text):
    return book.load_recipe(Source("r.toml", text.encode()))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("titel = 1\n" + MAZES, 'key "titel": no such option'),
        ("count = 0\n" + MAZES, 'r.toml: key "count": expected a whole number'),
        (MAZES + MAZES + "per-page = 3", 'section 2, key "per-page": expected one of'),
        (MAZES + "wrap = true", 'section 1, key "wrap": no such option'),
        (MAZES + 'title = "猫"', 'key "title": the font has no'),
        ('[[section]]\nkind = "cards"', 'key "kind": expected one of maze'),
        ("[section]\ncount = 1", r"\[\[section\]\]"),
        ("title = Holidays", 'line 1: text goes in quotes: title = "Holidays"'),
        ("seed = 1\nseed = 2", "line 2: not valid TOML"),
        ((MAZES + "count = 6000\n") * 2, "the limit is 10 000"),
    ],
)
def test_a_mistake_is_reported_with_its_key(text, cause):
    with pytest.raises(DamierError, match=cause):
        read(text)


def test_a_recipe_reads_the_same_from_windows():
    assert (
        read("\ufeff" + EXAMPLE.replace("\n", "\r\n")).sections
        == read(EXAMPLE).sections
    )


@given(
    st.integers(0, len(EXAMPLE)), st.integers(0, 6), st.text('[]=".x0-\n{}', max_size=4)
)
def test_a_damaged_recipe_is_read_or_refused(start, cut, pasted):
    try:
        assert read(EXAMPLE[:start] + pasted + EXAMPLE[start + cut :]).sections
    except InputError as error:
        assert str(error).startswith("r.toml")


def test_files_are_found_beside_the_recipe(tmp_path):
    PIL.Image.new("L", (9, 9)).save(tmp_path / "shape.png")
    (tmp_path / "r.toml").write_text(MAZES + 'mask = "shape.png"')
    inputs = book.load_recipe(tmp_path / "r.toml").inputs()
    assert [path.name for path in inputs] == ["r.toml", "shape.png"]


def test_the_command_overrides_the_recipe(damier):
    Path("r.toml").write_text('lang = "fr"\npaper = "a5"\n' + MAZES + "count = 1")
    assert damier("book", "--paper", "a4", "r.toml").status == 0
    with pdfplumber.open("r.pdf") as pdf:
        assert round(pdf.pages[0].width) == 595
        assert pdf.pages[0].extract_text().startswith("Labyrinthes")


def test_a_bad_key_path_writes_nothing(damier):
    run = damier("book", "maze", "-o", "a.pdf", "--key", "a.pdf")
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("words", [("maze", "--count", 1, "--colour"), ("r.toml",)])
def test_every_output_that_is_named_is_written(damier, words):
    Path("r.toml").write_text(MAZES + "count = 1")
    assert damier("book", *words, "-o", "a.pdf", "-o", "a.html").status == 0
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    assert "<html" in Path("a.html").read_text(encoding="utf-8")


def test_an_option_may_rest_on_a_key_of_the_recipe(damier):
    words = "book", "r.toml", "--year", 2031
    Path("r.toml").write_text(MAZES + "count = 1")
    assert "needs --bound" in damier(*words).err
    Path("r.toml").write_text('title = "T"\nauthor = "Zoé"\n' + MAZES + "count = 1")
    assert damier(*words).status == 0
    with pdfplumber.open("r.pdf") as pdf:
        assert "© 2031 Zoé" in pdf.pages[1].extract_text()


def test_an_output_named_in_a_recipe_is_sent_to_the_command(damier):
    Path("r.toml").write_text('cover = "c.pdf"\n' + MAZES)
    assert "add --cover to the command" in damier("book", "r.toml").err
