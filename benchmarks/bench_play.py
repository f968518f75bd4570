"""The window's frames and idle load, and the size of GIFs.

Windows open on a virtual screen (Xvfb) where there is one, so that a frame's time
includes handing its pixels to a display server.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager
from itertools import cycle, islice, pairwise
from pathlib import Path
from threading import Timer

from features import FEATURES, KEYS, SIDES, answered
from harness import best_time, command_cost, main, report

from damier import maze, pipes, slide
from damier.kinds import KINDS
from damier.pipes.draw import centre
from damier.play.game import ARROWS, Pointer
from damier.play.session import Session
from damier.window.display import FRAME_SECONDS, Window
from damier.window.game_factory import GameFactory
from damier.window.playing import GameWindow
from damier.window.watching import WatchWindow

# isort: split
import pygame  # After `damier.window`, which silences its greeting.

QUARTER_FRAME_MS = round(1000 * FRAME_SECONDS / 4, 2)
MOVES = 200


@contextmanager
def screen() -> Iterator[None]:
    """Keep windows off the user's screen, and their games out of the user's folder."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= {"XDG_STATE_HOME": folder, "SDL_VIDEODRIVER": "dummy"}
        if not shutil.which("Xvfb"):
            yield
            return
        words = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24"]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            display = f":{server.stdout.readline().strip()}"
            os.environ |= {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
            try:
                yield
            finally:
                pygame.display.quit()
                server.terminate()


def opened(name: str, puzzle: object, study: bool = True) -> GameWindow:
    """Return a window in which the game is set up and, by default, studied."""
    kind = KINDS[name]
    options = kind.new_options(), kind.draw_options()
    window = GameWindow(GameFactory(kind, *options, puzzle), "en")
    while not (window.view and window.view.board.settled):
        window.tick(time.monotonic())
        time.sleep(0.01)
    if study:
        window.view.session.game.study()
    window.tick(time.monotonic())
    return window


def time_frames(work: str, window: GameWindow, move: Callable[[int], None]) -> None:
    """Report the frames that take in a move, and those that then animate it."""
    first, later, busy = [], [], []
    for number in range(MOVES):
        move(number)
        for times in (first, later, later, later):
            start, used = time.monotonic(), time.thread_time()
            window.tick(start)
            if times is first:
                busy.append(1000 * (time.thread_time() - used))
            times.append(1000 * (time.monotonic() - start))
            time.sleep(max(0, start + FRAME_SECONDS - time.monotonic()))
    assert window.view.session.moves >= MOVES
    detail = (
        f"95th percentile {statistics.quantiles(first, n=20)[-1]:.1f} ms;"
        f" processor time {statistics.median(busy):.1f} ms;"
        f" frames that follow {statistics.median(later):.1f} ms;"
        f" driver {pygame.display.get_driver()}"
    )
    median = statistics.median(first)
    report(
        f"Frame after a move, {work}",
        median,
        "ms",
        at_most=QUARTER_FRAME_MS,
        detail=detail,
    )
    window.close()


def click(window: GameWindow, position: tuple[int, int], button: int = 1) -> None:
    """Queue a click on a tile."""
    camera = window.view.board.camera
    pixel = pygame.Vector2(centre(position)) * camera.zoom - camera.view.topleft
    for phase in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(phase, pos=tuple(pixel), button=button))


def pipes_frames() -> None:
    """Turn tiles at random; then cut and mend a net, which relights much of it."""
    chance = random.Random(1)
    for rules in ("loop", "net"):
        board = pipes.generate(50, 50, rules=rules, seed=1)
        window = opened("pipes", board)
        places = [divmod(int(cell), 50) for cell in board.tiles.ravel().nonzero()[0]]
        time_frames(
            f"50x50 {rules}",
            window,
            lambda _, w=window, p=places: click(w, chance.choice(p)),
        )
    tiles = pipes.solve(board).solution.tiles.copy()
    tiles[0, 0] = pipes.tiles.turned(tiles[0, 0])
    window = opened("pipes", board.with_tiles(tiles))
    middle = pipes.links.source(board)
    time_frames(
        "50x50 net, relit from its source",
        window,
        lambda number: click(window, middle, button=3 if number % 2 else 1),
    )


def maze_frames() -> None:
    """Walk the shortest way with the arrow keys, as the view scrolls after."""
    for side in (200, 2000):
        puzzle = maze.generate(side, side, seed=1)
        path = maze.solve(puzzle).path
        names = {way[::-1]: name for name, way in ARROWS.items()}
        window = opened("maze", puzzle)

        def step(number: int, path=path, names=names) -> None:
            name = names[tuple(path[number + 1] - path[number])]
            key = pygame.key.key_code(name)
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))

        time_frames(f"{side}x{side} maze", window, step)


def frames() -> None:
    """Time the frame after a move."""
    with screen():
        pipes_frames()
        maze_frames()


def longest_frame(window: Window, keys: Iterable[str]) -> float:
    """Press a key a frame, and return the most processor time, in ms, that one took."""
    times = []
    for key in keys:
        start, used = time.monotonic(), time.thread_time()
        if key:
            window.press(key)
        window.tick(start)
        times.append(1000 * (time.thread_time() - used))
        time.sleep(max(0, start + FRAME_SECONDS - time.monotonic()))
    return max(times)


def report_longest(work: str, times: list[float], detail: str = "") -> None:
    """Report the longest frame at any scale."""
    detail = f"{' / '.join(f'{each:.1f}' for each in times)} ms{detail}"
    most = round(1000 * FRAME_SECONDS, 1)
    report(f"Longest frame, {work}", max(times), "ms", at_most=most, detail=detail)


def features() -> None:
    """Move, zoom out and play the solution in each feature's game, at three sizes."""
    keys = [*islice(cycle(KEYS), 24), *"---", *[""] * 20, "s", *[""] * 40]
    with screen():
        for feature in FEATURES:
            longest, openings = [], []
            for scale in feature.scales:
                puzzle = KINDS[feature.kind].generate(**feature.at(scale, 7001))
                start = time.perf_counter()
                window = opened(feature.kind, puzzle, study=False)
                openings.append(f"{time.perf_counter() - start:.2f}")
                longest.append(longest_frame(window, keys))
                window.close()
            report_longest(
                str(feature), longest, f"; opens in {' / '.join(openings)} s"
            )


def replays() -> None:
    """Watch four answers, as `check --watch` does, and then jump to their end."""
    keys = [*[""] * 30, "end", *[""] * 40, "left", *[""] * 20]
    with screen():
        for name, sides in SIDES.items():
            kind, longest = KINDS[name], []
            for side in sides:
                verdicts = [kind.check(*answered(name, side, 7001))] * 4
                window = WatchWindow(kind.replays(verdicts, kind.draw_options()), "en")
                while window.shown_step is None:
                    longest_frame(window, [""])
                longest.append(longest_frame(window, keys))
                window.close()
            report_longest(f"{name} answers {sides}", longest)


def idle() -> None:
    """Leave a window alone, with its clock running."""
    with screen():
        window = opened("pipes", pipes.generate(50, 50, seed=1))
        click(window, pipes.links.source(window.view.session.game.puzzle))
        marks = []
        for seconds in (4, 14):
            Timer(
                seconds, lambda: marks.append((time.process_time(), time.monotonic()))
            ).start()
        Timer(14.1, lambda: setattr(window, "open", False)).start()
        window.run()
    (busy, start), (busier, end) = marks
    report(
        "Idle window", 100 * (busier - busy) / (end - start), "% of a core", at_most=2
    )


def first_hint() -> None:
    """Ask for a hint with nothing compiled or cached, and watch the frames."""
    with screen(), tempfile.TemporaryDirectory() as folder:
        cold = {"NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": folder}
        words = [sys.executable, "-c", "import bench_play; bench_play.await_hint()"]
        subprocess.run(
            words, env=os.environ | cold, cwd=Path(__file__).parent, check=True
        )


def await_hint() -> None:
    """Report the longest time between frames, while a 4x4 board is solved."""
    window = opened("slide", slide.generate(4, 4, seed=1), study=False)
    window.press("h")
    starts, tick = [], window.tick

    def timed_tick(now: float) -> bool:
        starts.append(now)
        window.open = not window.view.session.hints
        return tick(now)

    window.tick = timed_tick
    window.run()
    longest = max(later - start for start, later in pairwise(starts))
    detail = f"the hint took {starts[-1] - starts[0]:.1f} s"
    report(
        "Longest pause while the first hint compiles",
        1000 * longest,
        "ms",
        detail=detail,
    )


def answers() -> None:
    """Time a move without a window, as the browser asks for it."""
    board = pipes.generate(50, 50, rules="net", seed=1)
    session = Session(KINDS["pipes"].game.start(board))
    x, y = centre(pipes.links.source(board))

    def move() -> None:
        session.handle(Pointer("press", x, y))
        session.changes()
        session.report()

    report("A move's changes, 50x50 net", 1000 * best_time(move, 50), "ms")


def gifs() -> None:
    """Save a short walk and a very long one."""
    with tempfile.TemporaryDirectory() as folder:
        file, gif = Path(folder, "maze.json"), Path(folder, "walk.gif")
        for side, method in ((15, "pledge-left"), (30, "random"), (200, "pledge-left")):
            puzzle = maze.generate(side, side, seed=1)
            maze.save(puzzle, file)
            seed = 1 if method == "random" else None
            steps = maze.solve(puzzle, method=method, seed=seed).length
            words = "maze", "solve", file, "--method", method, "-o", gif
            words += ("--seed", seed) if seed else ()
            cost = command_cost(*words, repeats=1)
            detail = f"{cost.seconds:.1f} s, {cost.peak_bytes / 1e6:.0f} MB of memory"
            report(
                f"GIF of {steps:,} steps, {side}x{side}",
                gif.stat().st_size / 1e6,
                "MB",
                detail=detail,
            )


if __name__ == "__main__":
    main(frames, features, replays, idle, first_hint, answers, gifs)
