"""Put the four puzzles side by side in one picture: the one in the README."""

from pathlib import Path

from damier import cards, maze, pipes, slide
from damier.core.files import write_files
from damier.picture.drawing import Drawing
from damier.picture.export import picture_files

labyrinth = maze.generate(9, shape="circle", ends="centre", difficulty="hard", seed=4)
network = pipes.generate(6, 6, rules="net", seed=5)
deck = cards.generate(2, 2, seed=3)
drawings = [
    maze.draw(labyrinth, maze.solve(labyrinth)),
    slide.draw(slide.generate(4, 4, scramble=12, seed=2)),
    pipes.draw(network, pipes.solve(network)),
    cards.draw(deck, cards.solve(deck)),
]
shapes = [each.fitted(0.3 + 10.6 * n, 0.3, 10, 10) for n, each in enumerate(drawings)]
gallery = Drawing(42.4, 10.6, shapes, unit_pixels=40)
write_files(picture_files(Path("gallery.png"), [gallery]))
