from pathlib import Path

import pytest
from PIL import Image

from damier.play import saves
from damier.play.game import Key
from damier.play.saves import SavedGame
from damier.window.playing import GameWindow


@pytest.fixture
def sessions(monkeypatch, tmp_path):
    """Collect the sessions that `play` would have shown."""
    found = []
    monkeypatch.setattr(saves, "user_state_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("damier.window.display.require_screen", lambda: None)
    monkeypatch.setattr(
        GameWindow,
        "__init__",
        lambda _, factory, lang: found.append(factory.first()[0].session),
    )
    monkeypatch.setattr(GameWindow, "run", lambda _: None)
    return found


def test_without_a_file_it_takes_the_options_of_new(damier, sessions):
    run = damier("maze", "play", "--shape", "hex", "--size", "3x4")
    assert (run.status, run.err.split()[0]) == (0, "seed")
    assert sessions[0].game.recipe() == {"size": (3, 4), "shape": "hex"}


def test_a_file_is_read_under_the_rules_given(damier, sessions):
    assert damier("pipes", "play", "-", "--rules", "net", stdin="11\n").status == 0
    assert sessions[0].game.puzzle.rules == "net"


def test_a_picture_goes_on_the_tiles(damier, sessions):
    Image.radial_gradient("L").save("p.png")
    assert damier("slide", "play", "1 2/0 3", "--picture", "p.png").status == 0
    assert sessions[0].game.draw_options.picture.name == "p.png"


def test_a_saved_game_keeps_its_picture_unless_given_another(damier, sessions):
    board = "1 2 3/0 4 5"
    for name, shade in (("a.png", 0), ("b.png", 255)):
        Image.new("L", (60, 60), shade).save(name)
    damier("slide", "play", board, "--picture", "a.png")
    sessions[0].handle(Key("left"))
    SavedGame(sessions[0], None).save()
    for words, name in ((["--lang", "fr"], "a.png"), (["--picture", "b.png"], "b.png")):
        damier("slide", "play", board, *words)
        assert sessions[-1].moves == 1
        assert sessions[-1].game.draw_options.picture.data == Path(name).read_bytes()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["1 2/0 3", "--seed", "1"], "--seed: this applies only to a new game"),
        (
            ["--resume", "--picture", "p.png"],
            "--picture: this applies only to a new game",
        ),
        (["--paper", "a4"], "--paper"),
        (["1 2/3 0", "--resume"], "there is no saved game to resume"),
    ],
)
def test_what_would_be_ignored_is_refused(damier, sessions, words, cause):
    Image.radial_gradient("L").save("p.png")
    run = damier("slide", "play", *words)
    assert (run.status, run.err.count("\n"), sessions) == (2, 1, [])
    assert cause in run.err
