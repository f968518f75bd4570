import numpy as np
import pytest

from damier import maze
from damier.picture.drawing import Drawing, Group
from damier.picture.png import rasterise
from damier.play.cropping import crop


@pytest.mark.parametrize("shape", ["square", "hex", "circle"])
def test_what_is_cropped_looks_the_same_within_its_box(shape):
    whole = [
        Group(maze.draw(maze.generate(60, shape=shape, seed=1)).shapes, -60, -50, 2)
    ]
    part = crop(whole, 0, 0, 20, 15)

    def points(shapes):
        return sum(len(path.outline.points) for path in shapes[0].shapes)

    before, after = (rasterise(Drawing(20, 15, each), 10) for each in (whole, part))
    assert abs(np.array(before, int) - after).max() <= 2
    assert np.array(after).std() > 30
    assert points(part) < points(whole) / 3
