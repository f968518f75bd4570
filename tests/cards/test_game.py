from dataclasses import replace

import pytest
from play.games import click, drag, new_session, play_out, send

from damier import InputError, cards
from damier.cards.game.tabletop import Tabletop
from damier.cards.model import symmetries
from damier.play.game import ARROWS, Key, Pointer

DECK = cards.generate(2, 2, message="Clés", seed=1)
LAYOUTS = [
    [card for row in layout for card in row]
    for layout in symmetries(cards.solve(DECK).layout)
]


@pytest.fixture
def session():
    return new_session("cards", DECK)


def lay(session, order):
    slots = session.game.table.slots
    for slot, card in enumerate(order):
        send(session, drag(slots[session.game.holds.index(card)], slots[slot]))


@pytest.mark.parametrize("order", LAYOUTS)
def test_any_symmetric_layout_wins_and_shows_the_message(session, order):
    lay(session, order)
    pieces = sorted(session.everything().pieces, key=lambda piece: (piece.y, piece.x))
    assert session.game.won and all(piece.flipped for piece in pieces)
    assert "".join(DECK.cards[piece.id].back for piece in pieces) == "Clés"


def test_a_wrong_layout_plays_on_and_is_mended_by_one_swap(session):
    first, second, *rest = LAYOUTS[3]
    lay(session, [second, first, *rest])
    assert not session.game.won
    play_out(session)
    assert (session.game.won, session.moves) == (True, 5)


def test_a_card_follows_the_pointer_and_goes_home_if_dropped_nowhere(session):
    x, y = home = session.game.table.slots[4]
    send(session, [Pointer("press", x + 0.2, y), Pointer("drag", x - 8.8, y)])
    assert session.game.piece(0).x == pytest.approx(x - 9)
    session.handle(Pointer("release", x - 8.8, y))
    assert (session.game.piece(0)[2:4], session.moves) == (home, 0)


def test_two_clicks_or_the_keyboard_move_a_card(session):
    slots = session.game.table.slots
    send(session, click(*slots[5]) + click(*slots[3]))
    send(session, map(Key, ["up", "space", "up", "up", "left", "space"]))
    assert session.game.holds[:4] == [0, None, None, 1]


def test_a_deck_with_no_frame_gets_one():
    deck = replace(cards.generate(2, 3, seed=1), frame=None)
    session = new_session("cards", deck)
    play_out(session)
    assert session.game.won


@pytest.mark.parametrize("frame", [(1, 2), (2, 2), (3, 4), (5, 3), (8, 8)])
@pytest.mark.parametrize("shape", [0.5, 1.1, 2.5])
def test_on_any_screen_slots_lie_apart_and_the_arrows_reach_them_all(frame, shape):
    table = Tabletop(frame, shape)
    for slot, (x, y) in enumerate(table.slots):
        assert 0.5 < x < table.width - 0.5 and 0.5 < y < table.height - 0.5
        assert table.slot_at(x + 0.49, y - 0.49) == slot
    reached = {0}
    for _round in table.slots:
        steps = [(slot, *way) for slot in reached for way in ARROWS.values()]
        if len(reached) < len(table.slots):
            reached |= {table.slot_towards(*step) for step in steps}
    assert len(reached) == len(table.slots)


def test_the_tray_lies_beside_the_frame_on_a_wide_screen():
    wide, tall = Tabletop((4, 4), 2), Tabletop((4, 4), 0.5)
    assert wide.height < 5 < wide.width and tall.width < 5 < tall.height


def test_a_frame_that_is_not_found_in_time_is_refused(monkeypatch):
    late = cards.Result("gave-up", reason="no layout was found")
    monkeypatch.setattr("damier.cards.game.solve", lambda *_deck, **_options: late)
    with pytest.raises(InputError, match="names no frame, and no layout was found"):
        cards.KIND.game(replace(DECK, frame=None))
