"""Reading mazes from photos: how long it takes, and how often it is exact."""

import io
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from harness import DATA, best_time, command_cost, main, report
from PIL import Image

from damier import maze
from damier.core.source import Source

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from maze_photos import outcome, photo

PHONE = 4000, 3000
SEEDS = range(20_000, 20_200)


def speed() -> None:
    """Read 12-megapixel photos, beside Pillow's decoding of them."""
    for seed in SEEDS[:3]:
        puzzle, data = photo(seed, PHONE)
        if outcome(puzzle, data) != "exact":
            raise AssertionError(f"photo {seed} is not read")
        decoding = best_time(lambda data=data: Image.open(io.BytesIO(data)).load())
        reading = best_time(partial(maze.load, Source("photo.jpg", data)))
        work = f"Reading a 12-megapixel photo of {puzzle.rows}x{puzzle.cols} cells"
        limit, detail = round(1.5 * decoding + 1, 2), f"decoding {decoding:.2f} s"
        report(work, reading, "s", at_most=limit, detail=detail)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "photo.jpg")
        path.write_bytes(data)
        for words in (["--json"], ["-o", path.with_suffix(".png")]):
            cost = command_cost("maze", "solve", path, *words)
            work = f"`maze solve {words[0]}` on the last"
            report(
                work, cost.seconds, "s", detail=f"peak {cost.peak_bytes / 1e6:.0f} MB"
            )
    if (published := DATA / "maze/png/perfect2k.png").exists():
        seconds = best_time(partial(maze.load, published))
        report("Reading perfect2k.png", seconds * 1000, "ms")


def accuracy() -> None:
    """Read seeded photos of mazes from 5x5 to 50x50."""
    counts = Counter(outcome(*photo(seed)) for seed in SEEDS)
    share, detail = 100 * counts["exact"] / len(SEEDS), f"{len(SEEDS)} photos"
    report("Photos read exactly", share, "%", at_least=95, detail=detail)
    report("Photos read wrongly", counts["wrong"], "", at_most=0, detail=detail)


if __name__ == "__main__":
    main(speed, accuracy)
