import pytest

from damier.kinds import KINDS

SMALL = {"size": "3", "seed": "2"}


def act(studio, game, *events):
    events = [{"verb": each} if isinstance(each, str) else each for each in events]
    return studio.ask("act", game=game, events=events)


def moved(studio, kind, moves=2):
    """Open a game, and let the solution make its first moves."""
    game = studio.ask("start", kind, SMALL)["game"]
    studio.ask("think", game=game)
    return game, act(studio, game, "solve", *["advance"] * moves, "pause")


@pytest.mark.parametrize("kind", KINDS)
def test_the_solution_wins_and_each_sprite_is_sent_once(studio, kind):
    replies = [studio.ask("start", kind, SMALL)]
    game = replies[0]["game"]
    studio.ask("think", game=game)
    replies += [act(studio, game, "hint"), act(studio, game, "solve")]
    assert replies[1]["message"]
    while replies[-1]["playing"]:
        replies.append(act(studio, game, "advance"))
    assert replies[-1]["won"]
    sent = []
    for reply in replies:
        sent += reply["board"]["sprites"]
        names = {piece["sprite"] for piece in reply["board"]["pieces"]} - {None}
        assert all(sent.count(name) == 1 for name in names)


def test_a_move_sends_only_what_moved(studio):
    game, _report = moved(studio, "slide")
    board = act(studio, game, {"key": "u"})["board"]
    assert len(board["pieces"]) == 1 and not (board["sprites"] or board["background"])


def test_a_hint_never_makes_a_move_wait_for_the_solver(studio):
    game = studio.ask("start", "slide", SMALL)["game"]
    assert act(studio, game, "hint")["message"] == ""


def test_a_reload_takes_the_game_over(studio):
    game, report = moved(studio, "pipes")
    assert (
        studio.ask("start", "pipes", SMALL, game=game)["moves"] == report["moves"] > 0
    )
    assert studio.error("act", game=game, events=[])["expired"]


@pytest.mark.parametrize("kind", KINDS)
def test_saved_moves_outlive_the_open_game(studio, kind):
    game, report = moved(studio, kind)
    saved = studio.ask("save", game=game)
    again = studio.ask("start", kind, SMALL, game="gone", saved=saved)
    assert again["moves"] == report["moves"] > 0
    unfit = saved | {"moves": [[99, 99]]}
    assert studio.ask("start", kind, SMALL, saved=unfit)["moves"] == 0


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
