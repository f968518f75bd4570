import numpy as np
import pytest

from damier.grid import masks
from damier.maze import generate, solve


def letters_visited(maze, text):
    """Lay each letter's box on the maze, and tell whether the route goes well in."""
    boxes = masks.text_stencil(text)[1]
    centres = maze.grid.centres(np.flatnonzero(~maze.solid))
    low, high = centres.min(axis=0) - 0.5, centres.max(axis=0) + 0.5
    boxes -= boxes.min(axis=(0, 1))
    boxes = low + boxes / boxes.max(axis=(0, 1)) * (high - low)
    route = maze.grid.centres(maze.cells_at(solve(maze).path))
    return [((route > a + 0.3) & (route < b - 0.3)).all(axis=1).any() for a, b in boxes]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("LÉA", {}),
        ("Émilie", {"ends": "random"}),
        ("iT", {"ends": "farthest", "braid": 0.5}),
        ("Joy.", {"shape": "hex"}),
        ("L’été", {"shape": "triangle", "difficulty": "easy"}),
        ("Léa\nTom", {}),
        ("BON\nANNIV\nZOÉ", {"ends": "random"}),
        ("A B", {"shape": "circle", "ends": "random"}),
        ("Noah", {"level": 6, "weave": 0.5}),
    ],
)
def test_the_route_visits_every_letter(text, options):
    for seed in range(5):
        visited = letters_visited(generate(mask_text=text, seed=seed, **options), text)
        assert visited == [True] * len("".join(text.split()))
