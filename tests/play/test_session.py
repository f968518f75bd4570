import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from play.games import (
    PUZZLES,
    click,
    input_for,
    new_session,
    play_out,
    send,
    winning_input,
)

from damier import DamierError
from damier.core.documents import Document
from damier.kinds import KINDS
from damier.play.game import ARROWS, Key, Pointer
from damier.play.session import Session, clock_text

every_kind = pytest.mark.parametrize("name", PUZZLES)


def enabled(session):
    return {action.key for action in session.report().actions if action.enabled}


def first_move(session):
    send(session, input_for(session.game, session.game.planner()().moves[0]))


def reloaded(session):
    saved = Document(json.loads(json.dumps(session.to_json())))
    return Session.from_json(saved, KINDS[session.game.kind].game)


def places(session):
    return {piece.id: piece[2:5] for piece in session.everything().pieces}


@every_kind
def test_a_win_ends_the_game(name):
    session = new_session(name)
    events, before = winning_input(session.game), session.game.background
    send(session, events)
    report = session.report()
    assert report.won and not (report.ticking or report.assisted)
    assert enabled(session) == {"r", "n"}
    assert str(report.message).startswith(f"Solved in {report.moves} moves")
    assert session.changes().background not in (None, before)
    send(session, events[::-1])
    session.undo()
    session.hint()
    assert session.report() == report


@every_kind
def test_an_undone_slip_costs_no_move(name):
    session = new_session(name)
    first_move(session)
    made = places(session)
    session.undo()
    assert session.moves == 0 and "y" in enabled(session)
    assert places(session) == places(new_session(name))
    session.redo()
    assert (session.moves, places(session)) == (1, made)


@every_kind
def test_the_solution_is_played_out_and_restart_forgets_it(name):
    session = new_session(name)
    first_move(session)
    play_out(session)
    assert session.report().won and session.report().assisted
    session.restart()
    assert session.report()[:5] == (0, 0, False, False, False)
    assert places(session) == places(new_session(name))


@every_kind
def test_a_hint_marks_the_board_and_makes_no_move(name):
    session = new_session(name)
    session.everything()
    assert not session.ready
    session.hint()
    assert session.report().message and session.moves == 0
    assert any(piece.sprite for piece in session.changes().pieces)
    send(session, winning_input(session.game))
    assert "with 1 hint." in str(session.report().message)


@every_kind
def test_changes_keep_a_front_end_in_step_under_random_input(name):
    chance, session = random.Random(1), new_session(name)
    board = session.game.background
    shown = {piece.id: piece for piece in session.everything().pieces}
    commands = [
        session.undo,
        session.redo,
        session.hint,
        session.solve,
        session.advance,
    ]
    for turn in range(600):
        x, y = chance.uniform(-1, board.width + 1), chance.uniform(-1, board.height + 1)
        phase = chance.choice(["press", "drag", "release"])
        button = chance.choice(["left", "left", "left", "right", "middle"])
        key = Key(chance.choice([*ARROWS, "space", *"clmax"]), chance.random() < 0.2)
        session.handle(chance.choice([key, Pointer(phase, x, y, button)]))
        if chance.random() < 0.15:
            chance.choice(commands)()
        if turn % 200 == 199:
            play_out(session)
        shown |= {piece.id: piece for piece in session.changes().pieces}
        visible = {piece for piece in shown.values() if piece.sprite}
        assert visible == {*session.everything().pieces}
        if session.game.won:
            assert reloaded(session).game.won
            session.restart()


def test_the_clock_runs_from_the_first_move_to_the_win():
    now = 0
    session = new_session("slide", now=lambda: now)
    now = 100
    first_move(session)
    now = 165
    send(session, winning_input(session.game))
    now = 500
    assert clock_text(session.seconds) == "1:05"
    assert reloaded(session).seconds == 65
    assert clock_text(3725.9) == "1:02:05"


def test_a_plan_for_a_position_that_was_left_is_not_used():
    session = new_session("maze")
    think = session.thinker()
    first_move(session)
    think()
    assert not session.ready


def test_a_key_interrupts_the_solution():
    session = new_session("maze")
    session.solve()
    session.advance()
    session.handle(Key("x"))
    session.advance()
    assert (session.playing, session.moves) == (False, 1)


@every_kind
def test_a_saved_game_keeps_its_history(name):
    session = new_session(name)
    for _ in range(3):
        first_move(session)
    session.undo()
    copy = reloaded(session)
    assert (copy.history, copy.undone, copy.moves) == (
        session.history,
        session.undone,
        2,
    )
    copy.redo()
    session.redo()
    assert copy.to_json()["moves"] == session.to_json()["moves"]


junk = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 40) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=5,
)


@every_kind
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_game_loads_or_is_refused(name, data):
    session = new_session(name)
    first_move(session)
    saved = holder = json.loads(json.dumps(session.to_json()))
    while True:
        key = data.draw(
            st.sampled_from(
                [*holder] if isinstance(holder, dict) else range(len(holder))
            )
        )
        if not (
            holder[key]
            and isinstance(holder[key], dict | list)
            and data.draw(st.booleans())
        ):
            break
        holder = holder[key]
    holder[key] = data.draw(junk)
    try:
        copy = Session.from_json(Document(saved), KINDS[name].game)
    except DamierError:
        return
    assert copy.everything().pieces and copy.report().moves == copy.moves


@pytest.mark.parametrize("name", PUZZLES)
def test_help_counts_again_for_moves_that_are_redone(name):
    session = new_session(name)
    session.hint()
    play_out(session)
    verdict = str(session.report().message)
    session.restart()
    assert not session.report().assisted and session.hints == 0
    session = Session.from_json(Document(session.to_json()), type(session.game))
    while session.undone:
        session.redo()
    assert str(session.report().message) == verdict and session.hints == 1
    session.restart()
    send(session, winning_input(session.game))
    assert session.report().won and not (session.report().assisted or session.hints)


@pytest.mark.parametrize("name", ["slide", "pipes", "cards"])
def test_a_pointer_gives_a_zoomed_view_nothing_to_follow(name):
    session = new_session(name)
    for event in (Key("down"), Key("up"), Key("up")):
        session.handle(event)
    assert session.game.focus
    send(session, click(1.5, 1.5))
    assert session.game.focus is None
