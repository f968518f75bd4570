"""Escape games: the recipe, the players' pages and the organiser's booklet."""

from pathlib import Path

import pypdfium2
import pytest

from damier.book import escape
from damier.core.errors import DamierError
from damier.core.notices import collecting_notices
from damier.core.source import Source

EXAMPLES = Path(__file__).parents[2] / "examples"
MAZE = '[[section]]\nkind = "maze"\nsize = 6\nmessage = "Attic"\n'


def load(text):
    return escape.load_recipe(Source("game.toml", text.encode()))


def texts(data):
    pages = pypdfium2.PdfDocument(data)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def printed(text):
    pages, key = Path("pages.pdf"), Path("key.pdf")
    files = escape.files(escape.make(load(text)), [pages], key)
    return texts(files[pages]), texts(files[key])


@pytest.mark.parametrize(("lang", "name"), [("en", "escape"), ("fr", "escape-fr")])
def test_the_shipped_hunt_gives_three_files_and_only_one_tells(
    damier, tmp_path, lang, name
):
    file = tmp_path / "escape.toml"
    assert damier("book", "escape", "--lang", lang).status == 0
    assert file.read_text("utf-8") == (EXAMPLES / f"{name}.toml").read_text("utf-8")
    run = damier("book", "escape.toml")
    assert (run.status, run.err) == (0, "")
    assert (tmp_path / "escape.html").exists()
    players, booklet = (
        texts((tmp_path / f"escape{end}.pdf").read_bytes()) for end in ("", "-key")
    )
    recipe = escape.load_recipe(file)
    assert len({stage.kind for stage in recipe.stages}) == 4
    for stage in recipe.stages:
        packed = "".join(stage.words.message.split()).lower()
        assert packed not in "".join("".join(players).replace("·", "").split()).lower()
        assert stage.words.message in booklet[0]
    assert booklet[0].count(recipe.code) == 3


def test_a_second_run_replaces_its_own_files_but_not_an_edited_recipe(damier, tmp_path):
    (tmp_path / "escape.toml").write_text(MAZE)
    assert [damier("book", "escape.toml").status for _run in range(2)] == [0, 0]
    assert damier("book", "escape").status == 2
    (tmp_path / "escape.html").write_text("mine")
    assert damier("book", "escape.toml").status == 2
    assert (tmp_path / "escape.html").read_text() == "mine"


def test_the_players_pdf_never_has_answers_at_the_back(damier, tmp_path):
    (tmp_path / "game.toml").write_text(MAZE)
    assert damier("book", "game.toml", "-o", "out.pdf").status == 0
    assert len(texts((tmp_path / "out.pdf").read_bytes())) == 1
    assert {path.name for path in tmp_path.iterdir()} == {"game.toml", "out.pdf"}


def test_two_sided_cards_leave_each_puzzle_on_sheets_of_its_own():
    cards = '[[section]]\nkind = "cards"\nmessage = 4729\nduplex = "long"\n'
    players, booklet = printed(f'code = "Attic 4729"\n{MAZE}{cards}')
    assert [bool(text) for text in players[:4]] == [True, False, True, False]
    assert len(players) == 6
    for words in ("two-sided", "pages 1 to 2", "pages 3 to 6", "code Attic 4729"):
        assert words in booklet[0]


def test_a_wide_board_gets_a_page_of_its_own():
    players, _key = printed('[[section]]\nkind = "pipes"\nmessage = "Greenhouse"')
    assert len(players) == 2


def test_files_are_found_beside_the_recipe(tmp_path):
    (tmp_path / "sums.csv").write_text("1+1,2\n2+1,3\n2+2,4\n")
    (tmp_path / "game.toml").write_text(f'{MAZE}pairs = "sums.csv"')
    recipe = escape.load_recipe(tmp_path / "game.toml")
    assert escape.make(recipe).puzzles[0].labels.questions
    assert tmp_path / "sums.csv" in recipe.inputs()


def test_a_story_that_tells_a_message_is_pointed_out():
    with collecting_notices() as notices:
        load(f'{MAZE}story = "Is it in the ATTIC?"')
    assert "section 1" in str(notices[0])


def test_counted_mazes_with_a_message_are_an_ordinary_book():
    assert escape.is_escape(Source("", MAZE.encode()))
    assert not escape.is_escape(Source("", f"{MAZE}count = 3".encode()))


def test_any_text_can_be_filled_in():
    messages = ["A", 'say "b" \\1', "C", "4"]
    recipe = load(escape.sample("en", "Léa’s \\ day", messages))
    assert [stage.words.message for stage in recipe.stages] == messages
    assert recipe.title == "Léa’s \\ day"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[section]]\nkind = "maze"\nstory = "Go"', 'section 1, key "message": each'),
        (f'{MAZE}[[section]]\nkind = "pipes"\nmessage = "Ж"', '2, key "message"'),
        (f"{MAZE}colour = 1", 'key "colour": no such option'),
        (f'{MAZE}story = "🎂"', 'key "story": the font has no'),
        (f"bound = true\n{MAZE}", 'key "bound"'),
        ('[[section]]\nkind = "chess"\nmessage = "a"', 'key "kind"'),
        (MAZE * 41, "limit"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(DamierError, match=f"^game.toml.*{cause}"):
        escape.make(load(text))
