import time
from itertools import count

import pytest

from damier.kinds import KINDS
from damier.studio import playing

SMALL = {"size": "3", "seed": "2"}


@pytest.fixture(autouse=True)
def a_beat_for_each_call(monkeypatch):
    monkeypatch.setattr(playing, "monotonic", count(step=10).__next__)


def act(studio, game, *events):
    events = [{"key": each} if isinstance(each, str) else each for each in events]
    return studio.ask("act", game=game, events=events)


def follow(studio, game, key, done):
    """Press a key, and ask what has changed, as the page does, until `done`."""
    replies = [act(studio, game, key)]
    while not done(replies[-1]):
        assert replies[-1]["wait"] is not None
        time.sleep(0 if replies[-1]["playing"] else 0.01)
        replies.append(act(studio, game))
    return replies


def moved(studio, kind):
    """Open a game, and let the solution make its first moves."""
    game = studio.ask("start", kind, SMALL)["game"]
    follow(studio, game, "s", lambda reply: reply["moves"] >= 2)
    return game, act(studio, game, "escape")


@pytest.mark.parametrize("kind", KINDS)
def test_the_solution_wins_and_each_sprite_is_sent_once(studio, kind):
    replies = [studio.ask("start", kind, SMALL)]
    game = replies[0]["game"]
    replies += follow(studio, game, "h", lambda reply: reply["wait"] is None)
    assert replies[-1]["message"]
    replies += follow(studio, game, "s", lambda reply: reply["won"])
    sent = []
    for reply in replies:
        sent += reply["board"]["sprites"]
        names = {piece["sprite"] for piece in reply["board"]["pieces"]} - {None}
        assert all(sent.count(name) == 1 for name in names)


def test_a_move_sends_only_what_moved(studio):
    game, _report = moved(studio, "slide")
    board = act(studio, game, {"key": "u"})["board"]
    assert len(board["pieces"]) == 1 and not (board["sprites"] or board["background"])


def test_pausing_stops_the_clock(studio):
    game, report = moved(studio, "slide")
    studio.ask("pause", game=game)
    assert report["ticking"] and not act(studio, game)["ticking"]


def test_only_what_changes_the_puzzle_changes_its_name(studio):
    changes = {}, {"paper": "letter"}, {"plain": "1"}, {"seed": "3"}
    names = [studio.ask("identify", "slide", SMALL | c)["puzzle"] for c in changes]
    assert names[0] == names[1] == names[2] != names[3]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("selection", [[9**9, -7], [-7, 9**9, 2], ["a", None], []])
def test_any_selection_leaves_a_game_that_plays(studio, kind, selection):
    game = studio.ask("start", kind, SMALL, selection=selection)["game"]
    assert len(act(studio, game, "space", "up", "space")["selection"]) in (0, 2, 3)


@pytest.mark.parametrize("kind", KINDS)
def test_saved_moves_outlive_the_open_game(studio, kind):
    _game, report = moved(studio, kind)
    saved = report["saved"]
    again = studio.ask("start", kind, SMALL, saved=saved)
    assert again["moves"] == report["moves"] > 0
    unfit = saved | {"moves": [[99, 99]]}
    fresh = studio.ask("start", kind, SMALL, saved=unfit)
    assert fresh["moves"] == 0 and "damaged" in fresh["message"]


@pytest.mark.parametrize(
    "event",
    [
        {"verb": "to_json"},
        {"phase": "press", "x": "1", "y": 1, "button": "left"},
        {"phase": "press", "x": 1e300, "y": 1, "button": "left"},
        {"phase": "press", "x": 1, "y": 1, "button": "fourth"},
    ],
)
def test_an_unknown_event_is_refused(studio, event):
    game = studio.ask("start", "pipes", SMALL)["game"]
    assert "not a key" in studio.error("act", game=game, events=[event])["text"]
