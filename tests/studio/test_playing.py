import pytest

from damier.kinds import KINDS

SMALL = {"size": "3", "seed": "2"}


def act(studio, table, *events):
    events = [{"verb": each} if isinstance(each, str) else each for each in events]
    return studio.ask("act", table=table, events=events)


def moved(studio, kind, moves=2):
    """Open a game, and let the solution make its first moves."""
    table = studio.ask("start", kind, SMALL)["table"]
    studio.ask("think", table=table)
    return table, act(studio, table, "solve", *["advance"] * moves, "pause")


@pytest.mark.parametrize("kind", KINDS)
def test_the_solution_wins_and_each_sprite_is_sent_once(studio, kind):
    replies = [studio.ask("start", kind, SMALL)]
    table = replies[0]["table"]
    studio.ask("think", table=table)
    replies += [act(studio, table, "hint"), act(studio, table, "solve")]
    assert replies[1]["message"]
    while replies[-1]["playing"]:
        replies.append(act(studio, table, "advance"))
    assert replies[-1]["won"]
    sent = []
    for reply in replies:
        sent += reply["board"]["sprites"]
        names = {piece["sprite"] for piece in reply["board"]["pieces"]} - {None}
        assert all(sent.count(name) == 1 for name in names)


def test_a_move_sends_only_what_moved(studio):
    table, _report = moved(studio, "slide")
    board = act(studio, table, {"key": "u"})["board"]
    assert len(board["pieces"]) == 1 and not (board["sprites"] or board["background"])


def test_a_hint_never_makes_a_move_wait_for_the_solver(studio):
    table = studio.ask("start", "slide", SMALL)["table"]
    assert act(studio, table, "hint")["message"] == ""


def test_a_reload_takes_the_game_over(studio):
    table, report = moved(studio, "pipes")
    assert (
        studio.ask("start", "pipes", SMALL, table=table)["moves"] == report["moves"] > 0
    )
    assert studio.error("act", table=table, events=[])["expired"]


@pytest.mark.parametrize("kind", KINDS)
def test_saved_moves_outlive_the_table(studio, kind):
    table, report = moved(studio, kind)
    saved = studio.ask("save", table=table)
    again = studio.ask("start", kind, SMALL, table="gone", saved=saved)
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
    table = studio.ask("start", "pipes", SMALL)["table"]
    assert "not a key" in studio.error("act", table=table, events=[event])["text"]
