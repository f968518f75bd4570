import time
from threading import Event

import pytest
from play.games import new_session

from damier import DamierError, slide
from damier.core.language import _
from damier.core.progress import task
from damier.play.controller import Controller, Offer
from damier.play.game import Action, Key, Pointer


@pytest.fixture
def controller():
    return Controller(new_session("slide", slide.parse("1 2 3/0 4 5/7 8 6")))


def press(controller, *names, **how):
    for name in names:
        controller.press(Key(name), **how)
    return controller.tick(0)


def settled(controller, now=0):
    """Tick until the solvers have ended."""
    give_up = time.monotonic() + 300
    while (tick := controller.tick(now)).wait is not None and not tick.report.playing:
        assert time.monotonic() < give_up
        time.sleep(0.005)
    return tick


def test_the_best_possible_appears_and_then_nothing_is_due(controller):
    [(_label, value)] = settled(controller).report.facts
    assert str(value) == "3"


def test_a_hint_is_for_the_position_reached_while_thinking(controller):
    for name in ("h", "left"):
        controller.press(Key(name))
    assert str(settled(controller).report.message).startswith("Slide tile 5 ")
    assert controller.session.hints == 1


def test_the_solution_keeps_its_beat_stops_and_earns_no_confetti(controller):
    controller.press(Key("s"))
    tick = settled(controller, now=100)
    assert tick.report.moves == controller.tick(100 + tick.wait / 2).report.moves == 1
    assert controller.tick(100.01 + tick.wait).report.moves == 2
    assert not press(controller, "s").report.playing
    controller.press(Key("s"))
    tick = controller.tick(200)
    assert tick.report.won and not tick.celebrate


def test_a_win_is_celebrated_once(controller):
    assert press(controller, "left", "left", "up").celebrate
    assert not controller.tick(0).celebrate
    assert press(controller, "n").request == "n"


@pytest.mark.parametrize("key", ["escape", "s", None])
def test_moves_go_on_while_thinking_which_can_be_cancelled(controller, key):
    ended = Event()

    def endless():
        try:
            with task(_("Drawing")) as work:
                while not ended.wait(0.001):
                    work.advance()
        finally:
            ended.set()

    controller.session.thinker = lambda: endless
    report = press(controller, "h", "left").report
    assert (report.moves, str(report.message)) == (1, "Thinking…")
    controller.press(Key(key)) if key else controller.pause()
    assert ended.wait(30) and not controller.tick(0).report.message


def test_a_solvers_refusal_becomes_the_message(controller):
    def refuse():
        raise DamierError(_("Drawing"))

    controller.session.thinker = lambda: refuse
    controller.press(Key("h"))
    assert str(settled(controller).report.message) == "Drawing"


@pytest.mark.parametrize("key", ["n", "r"])
def test_moves_are_given_up_only_on_a_second_press(controller, key):
    assert "again" in str(press(controller, "left", key, "x", key).report.message)
    tick = press(controller, key, repeated=True)
    assert (tick.report.moves, tick.request) == (1, None)
    tick = press(controller, key)
    assert (tick.report.moves, tick.request) == ((1, "n") if key == "n" else (0, None))


def test_the_usual_shortcuts_undo_and_redo(controller):
    assert press(controller, "left", "left", "backspace").report.moves == 1
    assert press(controller, "z", "left", control=True).report.moves == 0
    controller.press(Key("z", shift=True), control=True)
    assert press(controller, "y", control=True).report.moves == 2


def test_an_offer_stands_until_it_is_answered_or_the_player_plays_on(controller):
    offer = Offer(_("Drawing"), [Action("r", _("Start over"))])
    answered, ignored = (Controller(controller.session, offer) for _ in range(2))
    assert press(answered, "left alt").report.actions == offer.actions
    assert press(answered, "r").request == "r"
    ignored.point(Pointer("press", 0, 0))
    assert ignored.tick(0).report.actions != offer.actions
