"""A whole book, against the time that mazelib takes only to make and solve it."""

import tempfile
from pathlib import Path

from harness import Cost, best_time, command_cost, main, report


def mazelib_mazes(count: int) -> None:
    """Generate and solve 30x30 mazes with mazelib, by our algorithms' namesakes."""
    from mazelib import Maze
    from mazelib.generate.HuntAndKill import HuntAndKill
    from mazelib.solve.ShortestPath import ShortestPath

    for seed in range(count):
        maze = Maze(seed)
        maze.generator, maze.solver = HuntAndKill(30, 30), ShortestPath()
        maze.generate()
        maze.start, maze.end = (1, 1), (59, 59)
        maze.solve()


def book_cost(count: int) -> tuple[Cost, int]:
    """Return what a book of graded 30x30 mazes costs, and its size in bytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.pdf")
        words = f"book maze --size 30x30 --count {count} --difficulty easy..hard"
        cost = command_cost(*words.split(), "--seed", 1, "-o", path)
        return cost, path.stat().st_size


def mazes() -> None:
    """Time books of 100 and 1,000 mazes."""
    (hundred, size), (thousand, _) = book_cost(100), book_cost(1000)
    peer = best_time(lambda: mazelib_mazes(100), repeats=1)
    report(
        "100 graded 30x30 mazes with answers, whole command",
        peer / hundred.seconds,
        "x mazelib",
        at_least=3,
        detail=f"{hundred.seconds:.2f} s, {hundred.peak_bytes / 1e6:.0f} MB;"
        f" mazelib {peer:.1f} s",
    )
    report("Its file", size / 1e6, "MB", at_most=2)
    report(
        "1,000 mazes",
        thousand.seconds / hundred.seconds,
        "x the time of 100",
        at_most=11,
        detail=f"{thousand.seconds:.2f} s, {thousand.peak_bytes / 1e6:.0f} MB",
    )


def book_for_sale() -> None:
    """Time a themed book of 120 pages, with its cover."""
    words = "book maze --level 1..9 --theme animals --pages 120 --paper 8.5x11 --bound"
    with tempfile.TemporaryDirectory() as folder:
        inside, cover = Path(folder, "interior.pdf"), Path(folder, "cover.pdf")
        names = "--title", "Lost and Found", "--author", "A. N. Author"
        outputs = "--cover", cover, "-o", inside
        cost = command_cost(*words.split(), *names, "--seed", 1, *outputs)
        size = inside.stat().st_size + cover.stat().st_size
    report(
        "120 themed pages and their cover, whole command",
        cost.seconds,
        "s",
        at_most=3,
        detail=f"{cost.peak_bytes / 1e6:.0f} MB",
    )
    report("Both files", size / 1e6, "MB", at_most=5)


if __name__ == "__main__":
    main(mazes, book_for_sale)
