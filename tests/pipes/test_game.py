import random

import numpy as np
import pytest
from play.games import click, new_session, play_out, send

from damier import DamierError, pipes
from damier.pipes.draw import centre
from damier.play.game import Key

RING = [[12, 6], [9, 3]]


def plates(session):
    return {~piece.id for piece in session.everything().pieces if piece.layer < 0}


@pytest.fixture
def session():
    return new_session("pipes", pipes.Board([[3, 3], [3, 3]]))


def test_the_buttons_turn_opposite_ways(session):
    send(session, click(*centre((0, 0))) + click(*centre((0, 1)), "right"))
    assert session.game.rules.state.tolist() == [9, 6, 3, 3]
    assert [session.game.piece(cell).angle for cell in range(3)] == [90, -90, 0]


@pytest.mark.parametrize(
    "locking",
    [
        click(*centre((1, 1)), "middle"),
        [Key("l")],
        [Key("m"), *click(*centre((1, 1))), Key("m")],
    ],
)
def test_a_lock_holds_a_tile_and_costs_no_move(session, locking):
    send(session, [*locking, *click(*centre((1, 1))), Key("space")])
    assert (session.moves, plates(session)) == (0, {3})
    assert str(session.report().message) == "This tile is locked."


def test_the_keyboard_alone_wins(session):
    send(session, map(Key, ["left", "d", "up", "space", "space", "right", "a"]))
    assert session.game.won


def test_the_solution_opens_a_wrong_lock(session):
    send(session, click(*centre((0, 0)), "middle"))
    play_out(session)
    assert session.game.rules.state.reshape(2, 2).tolist() == RING


def test_matched_tiles_light_up(session):
    dark = session.game.piece(3).sprite
    send(session, click(*centre((1, 0))) + click(*centre((0, 1)), "right"))
    assert {piece.id: piece.sprite for piece in session.changes().pieces}[3] is not dark


def test_check_marks_only_the_players_own_mistakes(session):
    session.game.study()
    send(session, [*click(*centre((0, 1))), *click(*centre((1, 0))), Key("c")])
    assert plates(session) == {1}
    assert str(session.report().message) == "1 mistake is marked."
    send(session, click(*centre((0, 0))))
    assert plates(session) == {1}
    send(session, click(*centre((0, 1))))
    assert not plates(session)


def test_check_blames_no_tile_that_another_solution_would_use():
    session = new_session("pipes", pipes.Board([[8, 2], [1, 1]]))
    session.game.study()
    session.handle(Key("c"))
    assert plates(session) == {2, 3}


@pytest.mark.parametrize("rules", ["loop", "net"])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("size", [(1, 2), (2, 1), (2, 2)])
def test_a_win_is_exactly_a_solution(rules, wrap, size):
    chance, wins = random.Random(1), 0
    for _ in range(25):
        tiles = np.reshape(
            chance.choices([1, 1, 1, 3, 3, 5], k=size[0] * size[1]), size
        )
        board = pipes.Board(tiles, rules, wrap)
        game = new_session("pipes", board).game
        for _ in range(60):
            game.apply((chance.randrange(tiles.size), chance.choice([1, -1])))
            assert game.won == pipes.is_solved(
                board.with_tiles(game.rules.state.reshape(size))
            )
            wins += game.won
    assert wins or size == (2, 2)


def test_an_unsolvable_board_says_so():
    session = new_session("pipes", pipes.Board([[1, 3]]))
    session.hint()
    assert "cannot be solved" in str(session.report().message)


def test_a_huge_board_is_refused():
    with pytest.raises(DamierError, match="limit"):
        new_session("pipes", pipes.Board(np.ones((400, 400), int)))
