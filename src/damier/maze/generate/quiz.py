"""Questions at junctions, on the wrong ways too, or they would mark out the route."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from random import Random

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.pairs.equality import values
from damier.core.pairs.reading import Pair, families, read_pairs
from damier.maze.generate.ways import Ways
from damier.maze.labels import Question, check_text
from damier.maze.options import NewOptions

MAX_QUESTIONS = 14
_MIN_FAMILIES = 3
_NEAR = 7  # A wrong answer is among so many that are next to the right one.


def read_quiz(options: NewOptions) -> list[list[Pair]]:
    """Return families of pairs, those with like answers next to each other."""
    assert options.pairs
    pairs = read_pairs(options.pairs, options.columns, options.sheet)
    for pair in pairs:
        try:
            check_text(pair.question)
            check_text(pair.answer)
        except InputError as error:
            raise InputError(error.cause, options.pairs.name, pair.line) from error
    groups = sorted(families(pairs), key=lambda family: _likeness(family[0].answer))
    if len(groups) < _MIN_FAMILIES:
        cause = _("a quiz needs {least} different answers or more", least=_MIN_FAMILIES)
        raise InputError(cause, options.pairs.name)
    return groups


def _likeness(answer: str) -> tuple[bool, float, str]:
    """Order numbers by value, then words by length."""
    numbers = [float(value[1:]) for value in values(answer)]
    return not numbers, min(numbers, default=len(answer)), answer


def place_questions(
    ways: Ways, quiz: Sequence[Sequence[Pair]], random: Random
) -> list[Question] | None:
    """Return questions, about half of them on the route; `None` if none can be."""
    route, most = {*ways.route}, min(MAX_QUESTIONS, len(quiz))
    junctions = [
        cell
        for cell, onward in ways.onward.items()
        if 2 <= len(onward) <= min(len(quiz), 4)
        and ways.free.issuperset([cell, *onward])
        and not ways.tunnels(cell)
    ]
    random.shuffle(junctions)
    on, off = ([at for at in junctions if (at in route) == x] for x in (True, False))
    chosen: list[int] = []
    taken: set[int] = set()
    for cell in chain.from_iterable(zip_longest(on, off)):
        if cell is None or len(chosen) == most:
            continue
        # The way in stays bare too, or it would seem to be one more answer.
        if taken.isdisjoint(cells := [cell, ways.behind[cell], *ways.onward[cell]]):
            chosen.append(cell)
            taken.update(cells)
    if route.isdisjoint(chosen):
        return None
    asked = zip(chosen, random.sample(range(len(quiz)), len(chosen)), strict=True)
    return [_question(ways, cell, quiz, rank, random) for cell, rank in asked]


def _question(
    ways: Ways, cell: int, quiz: Sequence[Sequence[Pair]], rank: int, random: Random
) -> Question:
    onward, pair = sorted(ways.onward[cell]), random.choice(quiz[rank])
    right = next((to for to in onward if to in ways.route), random.choice(onward))
    # The window slides, so the right answer is no more often the middle one.
    first = max(0, min(rank - random.randrange(_NEAR), len(quiz) - _NEAR))
    near = [at for at in range(first, min(first + _NEAR, len(quiz))) if at != rank]
    wrong = (
        random.choice(quiz[at]).answer for at in random.sample(near, len(onward) - 1)
    )
    answers = tuple((to, pair.answer if to == right else next(wrong)) for to in onward)
    return Question(cell, pair.question, answers, right)
