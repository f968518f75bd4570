"""A message's letters along the route, and decoys that are spaced in the same way."""

from itertools import pairwise
from random import Random

from damier.core.secrets import decoys_for
from damier.maze.generate.ways import Ways

_SPARE_DECOYS = 6


def place_letters(
    ways: Ways, free: set[int], letters: str, random: Random
) -> dict[int, str] | None:
    """Return the letter of some `free` cells; `None` if they are too few."""
    route = [cell for cell in ways.route if cell in free]
    others = sorted(free.difference(route))
    if len(route) < 1.5 * len(letters) or len(others) < len(letters):
        return None
    share = len(route) / len(letters)
    places = [
        int((at + random.uniform(0.15, 0.85)) * share) for at in range(len(letters))
    ]
    for at in range(1, len(places)):
        places[at] = max(places[at], places[at - 1] + 1)
    real = {route[place]: letter for place, letter in zip(places, letters, strict=True)}
    gaps = [far - near for near, far in pairwise([places[-1] - len(route), *places])]
    decoys = _spaced(ways, free, {*real}, gaps, random)
    # Wrong ways may be too short for such gaps, and a few letters are soon guessed.
    wanted = max(
        round(len(others) / share), min(len(letters) + _SPARE_DECOYS, len(others) // 3)
    )
    rest = [cell for cell in others if cell not in decoys]
    random.shuffle(rest)
    marked = {*real, *decoys}
    rest.sort(key=lambda at: not marked.isdisjoint([ways.behind[at], *ways.onward[at]]))
    cells = [*random.sample(sorted(decoys), len(decoys)), *rest][:wanted]
    placed = real | dict(
        zip(cells, decoys_for(letters, len(cells), random), strict=True)
    )
    in_rows = "".join(placed[cell] for cell in sorted(placed))
    return None if len(letters) > 2 and letters in in_rows else placed


def _spaced(
    ways: Ways, free: set[int], real: set[int], gaps: list[int], random: Random
) -> set[int]:
    """Return cells off the route, such that any walk meets letters at its pace."""
    route, chosen = {*ways.route}, set[int]()
    due = {ways.route[0]: random.randint(1, max(gaps))}
    for cell, onward in ways.onward.items():
        for to in onward:
            due[to] = due[cell] - (to in free)
            if to not in route and to in free and due[to] <= 0:
                chosen.add(to)
            if to in real or to in chosen:
                due[to] = random.choice(gaps)
    return chosen
