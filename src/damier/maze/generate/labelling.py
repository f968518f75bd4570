"""Finding a maze that has room for a message or a quiz, and writing in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from damier.core.errors import OptionError, about_option
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.pairs.reading import Pair
from damier.core.secrets import letters_of
from damier.core.seeds import choose_seed, derive_seed
from damier.maze.generate.message import place_letters
from damier.maze.generate.quiz import place_questions, read_quiz
from damier.maze.generate.ways import Ways
from damier.maze.labels import MAX_CELLS, Labels
from damier.maze.model import Maze
from damier.maze.options import NewOptions

_ATTEMPTS, _ATTEMPTS_A_SIZE = 60, 5
_QUESTIONS_MET, _ATTEMPTS_A_QUIZ = 5, 12


def check_size(cells: int) -> None:
    """Refuse a maze in which nobody could read the letters."""
    with about_option("size"):
        check_limit(cells, MAX_CELLS, _("cells in a maze with letters or questions"))


def labelled(
    asked: NewOptions, carve: Callable[[NewOptions], Maze]
) -> tuple[Maze, NewOptions]:
    """Return the maze, and the options that carved it. An open size grows as needed."""
    seed, quiz = choose_seed(asked.seed), read_quiz(asked) if asked.pairs else []
    tried = replace(asked, seed=seed)
    found: list[tuple[int, Maze, NewOptions]] = []
    for attempt in range(1, _ATTEMPTS + 1):
        maze = carve(tried)
        check_size(maze.grid.cell_count)
        random = Random(derive_seed(seed, "labels", attempt))
        if labels := _labels(ways := Ways(maze), asked.message, quiz, random):
            met = sum(each.cell in ways.route for each in labels.questions)
            found.append((met, replace(maze, labels=labels, trusted=True), tried))
        if found:  # A route may have few junctions: a quiz takes the best of several.
            met, maze, best = max(found, key=lambda each: each[0])
            if (
                met >= min(_QUESTIONS_MET, len(quiz) // 2)
                or attempt >= _ATTEMPTS_A_QUIZ
            ):
                return maze, best
        tried = replace(tried, seed=derive_seed(seed, attempt))
        if attempt % _ATTEMPTS_A_SIZE == 0 and not (asked.size or asked.level or found):
            cols = maze.rows if maze.shape == "circle" else maze.cols
            tried = replace(tried, size=(round(1.2 * maze.rows), round(1.2 * cols)))
    cause = _("this maze has too little room for it: choose a larger size or level")
    raise OptionError("message" if asked.message else "pairs", cause)


def _labels(
    ways: Ways, message: str, quiz: Sequence[Sequence[Pair]], random: Random
) -> Labels | None:
    if (questions := place_questions(ways, quiz, random) if quiz else []) is None:
        return None
    labels = Labels(questions=tuple(questions))
    if not message:
        return labels
    free = ways.free - {*labels.cells(), *(ways.behind[x.cell] for x in questions)}
    letters = place_letters(ways, free, letters_of(message), random)
    return (
        Labels(message, tuple(letters.items()), labels.questions) if letters else None
    )
