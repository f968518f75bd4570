"""A maze with bridges in plain Python, from its JSON and the manual's rules alone."""

from itertools import pairwise

from damier import maze

STEPS = [(-1, 0), (0, -1), (1, 0), (0, 1)]  # Top, left, bottom, right.
LETTERS = "ULDR"


class Woven:
    """`ways[place][side]` is where an open side leads."""

    def __init__(self, puzzle):
        saved = maze.KIND.formats.to_json(puzzle)
        self.start, self.exit = tuple(saved["start"]), tuple(saved["exits"][0])
        self.bridges = {*map(tuple, saved["bridges"])}
        self.sides = {
            (row, col): {side for side in range(4) if int(digit, 16) >> side & 1}
            for row, line in enumerate(saved["cells"])
            for col, digit in enumerate(line)
            if digit != "#"
        }
        self.ways = {
            place: {side: self._beyond(place, side) for side in sides}
            for place, sides in self.sides.items()
        }

    def _beyond(self, place, side):
        beside = ahead(place, side)
        if side not in self.sides[beside] and beside in self.bridges:
            beside = ahead(beside, side)
        assert (side + 2) % 4 in self.sides[beside]
        return beside

    def distances(self, origin):
        found, queue = {origin: 0}, [origin]
        for place in queue:
            for other in self.ways[place].values():
                if other not in found:
                    found[other] = found[place] + 1
                    queue.append(other)
        return found

    @property
    def loops(self):
        return sum(map(len, self.ways.values())) // 2 - len(self.ways) + 1

    def letters(self, path):
        """Spell a walk, which fails unless each step is an open way."""
        return "".join(
            {to: LETTERS[side] for side, to in self.ways[here].items()}[there]
            for here, there in pairwise(path)
        )

    def by_hand(self, heading, hand, pledge, moves=4000):
        """Walk on with no test for loops. `hand` is 1 for left, -1 for right."""
        path, turns, touched = [self.start], 0, False
        while path[-1] != self.exit and len(path) <= moves:
            ways = self.ways[path[-1]]
            following = turns != 0 if pledge else touched
            if (heading + hand) % 4 not in ways:
                touched = True
            elif following:
                heading, turns = heading + hand, turns + 1
            while heading % 4 not in ways:
                heading, turns, touched = heading - hand, turns - 1, True
            path.append(ways[heading % 4])
        return path

    def dead_ends_filled(self):
        left = set(self.ways)
        while ends := {
            place
            for place in left - {self.start, self.exit}
            if len(left & {*self.ways[place].values()}) < 2
        }:
            left -= ends
        return set(self.ways) - left

    def can_bounce_out(self, place):
        stops = [place]
        for stop in stops:
            for side in range(4):
                end = stop
                while end != self.exit and side in self.ways[end]:
                    end = self.ways[end][side]
                stops += [end] * (end not in stops)
        return self.exit in stops


def ahead(place, side):
    return place[0] + STEPS[side][0], place[1] + STEPS[side][1]


def places(result):
    return [tuple(place) for place in result.path.tolist()]
