"""Boards whose tiles spell a message, and pictures that are kept secret."""

import io
import json
import pickle

import pypdfium2
import pytest
from PIL import Image

from damier import slide
from damier.core.documents import Document
from damier.core.errors import DamierError
from damier.core.source import Source
from damier.picture.svg import to_elements
from damier.play.pieces import placed
from damier.slide.draw import draw_cut_out
from damier.slide.game import SlideGame
from damier.slide.model import reverse
from damier.slide.options import DrawOptions

STEPS = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}


def by_hand(board):
    """Slide paper tiles as the sheet's arrows say, and read them."""
    letters = board.secret.letters_on(board)
    table = {divmod(at, board.cols): letter for at, letter in enumerate(letters)}
    for arrow in reverse(board.scramble):
        gap = next(place for place, letter in table.items() if not letter)
        tile = gap[0] + STEPS[arrow][0], gap[1] + STEPS[arrow][1]
        table[gap], table[tile] = table[tile], ""
    return "".join(table.values())


@pytest.mark.parametrize(
    "options",
    [{}, {"goal": "snail"}, {"goal": "blank-first"}, {"moves": 12}, {"level": 3}],
    ids=str,
)
def test_the_listed_moves_spell_the_message_and_are_saved(options, tmp_path):
    board = slide.generate(message="Le fœn", seed=2, **options)
    assert by_hand(board).startswith("LEFOEN")
    slide.save(board, tmp_path / "b.json")
    assert json.loads((tmp_path / "b.json").read_text())["version"] == 2
    again = slide.load(tmp_path / "b.json")
    assert again == board == pickle.loads(pickle.dumps(board))
    assert again.scramble == board.scramble
    assert by_hand(board.after(board.possible_moves()[0])) == by_hand(board)


def test_a_board_with_no_message_is_still_version_1():
    assert slide.KIND.formats.to_json(slide.generate(seed=1))["version"] == 1


@pytest.mark.parametrize("message", ["OVEN", "BANANA", "1121", "In the garden shed"])
def test_a_sheet_shows_neither_the_message_nor_the_tiles_order(message, tmp_path):
    for seed in range(4):
        board = slide.generate(message=message, seed=seed)
        slide.save(board, tmp_path / "b.pdf")
        page = pypdfium2.PdfDocument((tmp_path / "b.pdf").read_bytes())[0]
        text = "".join(page.get_textpage().get_text_range().split())
        assert message.upper().replace(" ", "") not in text
        assert any(map(str.isdigit, text)) == message.isdigit()


def test_on_screen_only_the_win_shows_letters():
    game = SlideGame(slide.generate(message="OVEN", seed=1))

    def shown():
        return to_elements(placed(map(game.piece, game.piece_ids())))

    assert ">V<" not in shown() + to_elements(game.model.shapes)
    for move in game.planner()().moves:
        game.apply(move)
    assert ">V<" in shown()
    assert game.secret == "OVEN"


def test_a_secret_picture_has_no_model_even_once_saved():
    file = io.BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    board, picture = slide.generate(3, seed=1), Source("p.png", file.getvalue())
    shown, hidden = (DrawOptions(picture, secret_picture=x) for x in (False, True))
    assert SlideGame(board, shown).model
    game = SlideGame(board, hidden)
    assert game.model is None
    assert SlideGame.restore(Document(game.to_json())).model is None
    models = [draw_cut_out(board, each).shapes[-1].shapes for each in (shown, hidden)]
    assert [*map(len, models)] == [3, 1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"message": "Under the rug", "size": 3}, "use size 4x4"),
        ({"message": "a" * 36}, "limit"),
        ({"message": "a", "size": 7}, "limit"),
        ({"message": "ab", "scramble": 999}, "200 moves"),
        ({"message": "OVEN", "scramble": 1}, "in sight"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(DamierError, match=cause):
        slide.generate(**options)


@pytest.mark.parametrize(
    "damage", [{"letters": "OVEN"}, {"message": "X"}, {"scramble": ""}]
)
def test_a_damaged_file_is_refused(damage):
    saved = slide.KIND.formats.to_json(slide.generate(message="OVEN", seed=1))
    with pytest.raises(DamierError):
        slide.load(Source("b.json", json.dumps(saved | damage).encode()))


def test_a_worksheet_shows_no_model_of_a_secret_picture():
    file = io.BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    board, picture = slide.generate(3, seed=1), Source("p.png", file.getvalue())
    options, worksheet = DrawOptions(picture, secret_picture=True), slide.KIND.worksheet
    drawing = worksheet.question(board, slide.solve(board), options).drawing
    assert drawing.width == drawing.height
    assert worksheet.example(board, options).explanation
