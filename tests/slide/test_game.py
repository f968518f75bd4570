import io

import pytest
from PIL import Image
from play.games import click, new_session, play_out, send

from damier import slide
from damier.core.documents import Document
from damier.core.source import Source
from damier.play.game import Key
from damier.play.session import Session
from damier.slide import game


def session_for(text, **options):
    return new_session("slide", slide.parse(text, **options))


def test_an_arrow_moves_a_tile_that_way_and_never_round_an_edge():
    session = session_for("1 2 3/0 4 5/7 8 6")
    send(session, [Key("right"), Key("left"), Key("down")])
    assert session.game.rules.state == [1, 0, 3, 4, 2, 5, 7, 8, 6]
    assert session.moves == 2


def test_a_click_slides_a_run_which_one_undo_takes_back():
    session = session_for("1 2 3/0 4 5/7 8 6")
    send(session, click(2.7, 0.7) + click(3.7, 0.7) + click(2.7, 1.7))
    assert (session.game.rules.state[3:6], session.moves) == ([4, 5, 0], 2)
    session.undo()
    assert (session.game.rules.state[3:6], session.moves) == ([0, 4, 5], 0)


def test_the_optimal_number_is_shown_and_a_hint_names_the_tile():
    session = session_for("1 2 3/0 4 5/7 8 6")
    session.game.study()
    session.hint()
    assert [str(value) for _, value in session.report().facts] == ["3"]
    assert session.report().message.render("fr") == "Poussez la tuile 4 vers la gauche."


@pytest.mark.parametrize("goal", ["blank-last", "blank-first", "snail"])
@pytest.mark.parametrize("size", [(2, 2), (3, 2), (2, 4)])
def test_the_solution_reaches_the_goal(goal, size):
    board = slide.generate(*size, goal=goal, seed=1)
    session = new_session("slide", board)
    play_out(session)
    assert session.game.rules.state == board.target.tiles.ravel().tolist()


def test_an_unsolvable_board_says_so():
    session = session_for("2 1/3 0")
    session.game.study()
    session.solve()
    assert "cannot be solved" in str(session.report().message)
    assert not session.playing and not session.report().facts


def test_a_win_completes_the_picture_which_is_saved_with_the_game():
    file = io.BytesIO()
    Image.radial_gradient("L").save(file, "PNG")
    draw_options = slide.DrawOptions(picture=Source("p.png", file.getvalue()))
    saved = Session(game.start(slide.parse("1 2/0 3"), draw_options)).to_json()
    session = Session.from_json(Document(saved), game.SlideGame)
    assert len(session.everything().pieces) == 3
    session.handle(Key("left"))
    assert len(session.everything().pieces) == 4


def test_a_game_saved_with_numbers_but_no_picture_still_opens():
    saved = session_for("1 2 3/4 5 6/0 7 8").to_json()
    saved["setup"]["numbers"] = True
    session = Session.from_json(Document(saved), game.SlideGame)
    assert session.game.puzzle == slide.parse("1 2 3/4 5 6/0 7 8")
