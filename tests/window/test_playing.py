import json
import subprocess
import sys
import time

import pygame
import pytest
from PIL import Image
from play.games import PUZZLES, play_out, send, winning_input
from window.windows import mouse, open_game, pixel_of, press, settle, until

from damier import DamierError, maze, pipes, slide
from damier.core.notices import collecting_notices
from damier.pipes.draw import centre
from damier.play.game import Key
from damier.play.saves import saved_paths

pytestmark = pytest.mark.usefixtures("sdl")
FIND_WINDOW = ["search", "--sync", "--onlyvisible", "--classname", "."]


def button(window, key):
    return next(each for each in window.view.sidebar.buttons if each.key == key)


def pixels(window):
    viewport = window.view.board.camera.viewport
    return pygame.surfarray.array3d(window.surface.subsurface(viewport)).astype(int)


@pytest.mark.parametrize("name", PUZZLES)
def test_real_keys_and_clicks_win_on_a_screen(name, screen, program, monkeypatch):
    for variable in ("DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.setenv(variable, screen[variable])
    window = open_game(name, PUZZLES[name]())
    game, (left, top) = window.view.session.game, window.frame.position
    words = [*FIND_WINDOW, "windowfocus", "--sync", "mousemove", left + 5, top + 5]
    for event in winning_input(game):
        if isinstance(event, Key):
            words += ["key", "--window", 0, event.name.title()]
            continue
        x, y = pixel_of(window, event.x, event.y)
        words += ["mousemove", left + x, top + y, "sleep", 0.01]
        if event.phase != "drag":
            verb = "mousedown" if event.phase == "press" else "mouseup"
            words += [verb, 1 if event.button == "left" else 3]
    with subprocess.Popen([program("xdotool"), *map(str, words)]) as player:
        until(window, lambda: game.won or player.poll())
    window.close()
    assert game.won and not window.view.session.report().assisted


@pytest.mark.parametrize("name", PUZZLES)
def test_repainting_what_changed_gives_the_picture_of_a_fresh_window(name):
    window = open_game(name, PUZZLES[name](), "fr")
    session, before = window.view.session, pixels(window)
    mouse(window, button(window, "s").rect.center)
    until(window, lambda: session.moves == 3)
    press(window, "escape", "u")
    settle(window)
    played = pixels(window)
    window.close()
    resumed = open_game(name, resume=True)
    assert resumed.view.session.moves == 2
    assert abs(played - pixels(resumed)).max() < 30 < abs(played - before).max()
    press(resumed, "y")
    assert resumed.view.session.moves == 3
    resumed.close()


def reopened(**options):
    """Open the same board as every other call, and return its message too."""
    window = open_game("slide", slide.parse("1 2 3/0 4 5/7 8 6"), **options)
    return window, str(window.view.controller.tick(0).report.message)


def choose(window, key):
    before = window.view
    mouse(window, button(window, key).rect.center)
    until(window, lambda: window.view is not before and window.view.board.settled)


def test_a_saved_game_is_offered_and_starting_over_does_not_lose_it():
    window, _message = reopened()
    press(window, "left", "left")
    window.close()
    window, message = reopened()
    assert message == "Resume this saved game, after 2 moves?"
    choose(window, "r")
    press(window, "up")
    assert window.view.session.history == [(3, 6)]
    window.close()
    window, message = reopened()
    assert message == "Resume this saved game, after 1 move?"
    choose(window, "o")
    mouse(window, button(window, "c").rect.center)
    mouse(window, button(window, "u").rect.center)
    assert window.view.session.history == [(3, 4)]


@pytest.mark.parametrize("puzzle", [None, slide.parse("1 2 3/0 4 5/7 8 6")])
def test_a_damaged_save_is_named_and_hides_no_other(puzzle):
    windows = [reopened()[0] for _ in range(2)]
    for window in windows:
        window.press("left")
        window.close()
    newest = saved_paths("slide")[0]
    newest.write_bytes(newest.read_bytes()[:40])
    window = open_game("slide", puzzle, resume=puzzle is None)
    report = window.view.controller.tick(0).report
    assert report.moves == 1 and "damaged" in str(report.message)
    with collecting_notices() as notices:
        window.close()
    assert newest.name in str(*notices) and newest.exists()


def test_the_same_seed_finds_its_game_unless_it_is_won():
    for win in (True, False):
        window = open_game("slide", size=3, scramble=2, seed=1)
        session = window.view.session
        assert session.moves == 0
        if win:
            play_out(session)
        else:
            send(session, winning_input(session.game)[:1])
        window.close()
    assert open_game("slide", size=3, scramble=2, seed=1).view.session.moves == 1


def test_a_new_game_is_like_the_last_and_asks_first():
    window = open_game("slide", slide.parse("1 2 3/0 4 5", goal="blank-last"))
    first = window.view
    press(window, "left", "n", "x", "n")
    settle(window)
    assert window.view is first
    press(window, "n")
    until(window, lambda: window.view is not first)
    assert window.view.session.game.puzzle.tiles.shape == (2, 3)
    window.close()


def test_a_resumed_game_remembers_how_to_make_the_next():
    open_game("slide", size=3, scramble=2, seed=1).close()
    window = open_game("slide", resume=True)
    first = window.view
    press(window, "n")
    until(window, lambda: window.view is not first)
    assert len(window.view.session.game.puzzle.scramble) == 2
    window.close()


def test_the_next_game_keeps_its_mask_after_the_file_has_gone(tmp_path):
    mask = tmp_path / "corner.png"
    image = Image.new("L", (60, 60), "black")
    image.paste("white", (0, 0, 30, 30))
    image.save(mask)
    open_game("maze", size=6, mask=mask, seed=1).close()
    mask.unlink()
    window = open_game("maze", resume=True)
    first = window.view
    press(window, "n")
    until(window, lambda: window.view is not first)
    solid = window.view.session.game.puzzle.solid
    assert solid.any() and (solid == first.session.game.puzzle.solid).all()
    window.close()


def test_a_large_maze_scrolls_after_the_player_and_zooms():
    window = open_game("maze", maze.generate(120, 120, seed=1))
    session, camera = window.view.session, window.view.board.camera
    start, near = camera.view, camera.zoom
    for move in session.game.planner()().moves[:300]:
        session.game.apply(move)
    until(
        window,
        lambda: camera.viewport.collidepoint(pixel_of(window, *session.game.focus)),
    )
    assert camera.view != start
    press(window, *"-" * 12)
    settle(window)
    assert camera.zoom < near and not camera.scrolls
    window.close()


def test_the_right_button_turns_a_tile_unless_it_drags_the_board():
    window = open_game("pipes", pipes.Board([[3] * 9] * 9))
    press(window, *"=" * 3)
    session, camera = window.view.session, window.view.board.camera
    (x, y), view = pixel_of(window, *centre((4, 4))), camera.view
    mouse(window, (x, y), (x + 30, y), button=3)
    assert (session.history, camera.view) == ([], view.move(-30, 0))
    mouse(window, (x + 30, y), button=3)
    assert session.history == [(40, -1)]
    window.close()


@pytest.mark.parametrize("size", [(720, 500), (1500, 600), (850, 1000)])
def test_a_resized_window_fits_the_board_and_then_rests(size):
    window = open_game("cards", PUZZLES["cards"]())
    window.frame.size = size
    settle(window)
    board, viewport = (
        window.view.session.game.background,
        window.view.board.camera.viewport,
    )
    assert window.surface.size == size
    assert (board.width > board.height) == (size == (1500, 600))
    assert viewport.collidepoint(pixel_of(window, board.width, board.height))
    assert window.surface.get_rect().contains(button(window, "n").rect)
    window.tick(time.monotonic())
    assert not window.tick(time.monotonic() + 1)
    window.close()


def test_too_large_a_game_is_refused_before_it_is_made():
    with pytest.raises(DamierError, match="cells in a game"):
        open_game("pipes", size=4000)


def test_the_command_saves_on_closing_and_resumes(screen, program, tmp_path):
    environment = screen | {"XDG_STATE_HOME": str(tmp_path)}
    (tmp_path / "board.txt").write_text("1 2 3\n0 4 5\n7 8 6\n")

    def xdotool(*words):
        words = [program("xdotool"), *FIND_WINDOW, *words]
        return subprocess.check_output(words, env=environment, timeout=60, text=True)

    def play(word, *keys):
        command = [
            sys.executable,
            "-m",
            "damier",
            "slide",
            "play",
            word,
            "--lang",
            "fr",
        ]
        with subprocess.Popen(command, env=environment, cwd=tmp_path) as game:
            try:
                while not xdotool("getwindowname").startswith("Taquin"):
                    time.sleep(0.1)
                xdotool("windowfocus", "--sync", "key", "--window", "0", *keys)
                assert game.wait(120) == 0
            finally:
                game.kill()
        [saved] = tmp_path.rglob("slide-*.json")
        return json.loads(saved.read_text())["moves"]

    assert play("board.txt", "Left", "ctrl+q") == [[3, 4]]
    assert play("--resume", "Left", "Up", "ctrl+q") == [[3, 4], [4, 5], [5, 8]]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_game_is_kept_when_its_process_is_stopped(name, screen, tmp_path):
    script = f"""
import os, signal
from damier.cli.main import main
from damier.play.game import Key
from damier.window.game_view import GameView

def move_and_stop(view, *_):
    if not view.session.history:
        view.session.handle(Key("left"))
        os.kill(os.getpid(), signal.{name})

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
GameView.paint = move_and_stop
main()
"""
    ran = subprocess.run(
        [sys.executable, "-c", script, "slide", "play", "1 2 3/0 4 5/7 8 6"],
        env=screen | {"XDG_STATE_HOME": str(tmp_path)},
        capture_output=True,
        timeout=120,
    )
    assert (ran.returncode, ran.stderr) == (130 if name == "SIGINT" else 0, b"")
    [saved] = tmp_path.rglob("slide-*.json")
    assert json.loads(saved.read_text())["moves"] == [[3, 4]]


@pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere there is always a screen"
)
def test_no_screen_is_one_line(damier, monkeypatch):
    for variable in (
        "DISPLAY",
        "WAYLAND_DISPLAY",
        "XDG_RUNTIME_DIR",
        "SDL_VIDEODRIVER",
    ):
        monkeypatch.delenv(variable, raising=False)
    for words in (["play"], ["new", "--watch"]):
        line = "damier: there is no screen on which to open a window\n"
        assert damier("maze", *words) == (2, "", line)


def test_a_fifth_kind_is_played_saved_and_resumed(sdl, fifth_kind):
    window = open_game("lamps", fifth_kind.model(("11", "00", "11")))
    mouse(window, pixel_of(window, 0.5, 0.5))
    window.close()
    window = open_game("lamps", resume=True)
    assert window.view.session.game.rules.state == [0, 0, 0, 0, 1, 1]
    press(window, "s")
    until(window, lambda: window.view.session.game.won)
