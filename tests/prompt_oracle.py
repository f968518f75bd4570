"""Solving a puzzle from the text of its prompt, with no code of Damier's."""

import re
from collections import deque
from itertools import product

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(kind, prompt):
    """Return an answer in the form that the prompt asks for."""
    found = {"maze": maze, "slide": slide, "pipes": pipes, "cards": cards}[kind](
        prompt.split("\n\n")
    )
    return re.search(r'["«]\s?(\w+)', prompt)[1] if found is None else found


def search(start, is_goal, moves):
    queue, ways = deque([start]), {start: []}
    while queue:
        if is_goal(here := queue.popleft()):
            return " ".join(ways[here])
        for name, there in moves(here):
            if there not in ways:
                ways[there] = [*ways[here], name]
                queue.append(there)
    return None


def numbers(paragraph):
    lines = paragraph.replace("_", "0").split("\n")
    return [[*map(int, re.findall(r"\d+", line))] for line in lines]


def maze(paragraphs):
    rules, body, form = paragraphs[:3]
    if body.startswith("("):
        start, *exits = re.findall(r"\(\d+,\d+\)", rules)
        listed = dict(line.split(":") for line in body.split("\n"))

        def ways(cell):
            pairs = re.findall(r"(\w*) (\(\d+,\d+\))", listed[cell])
            return [(name or there, there) for name, there in pairs]

        found = search(start, exits.__contains__, ways)
        return f"{start} {found}" if "(" in form and found is not None else found
    lines = enumerate(body.split("\n"))
    marks = {(y, x): mark for y, line in lines for x, mark in enumerate(line)}
    reach = 2 if "|" in rules else 1

    def moves(at):
        for name, (down, right) in STEPS.items():
            if marks.get((at[0] + down, at[1] + right), "#") not in "#|-":
                yield name, (at[0] + reach * down, at[1] + reach * right)

    [start] = [at for at, mark in marks.items() if mark == "S"]
    return search(start, lambda at: marks[at] == "E", moves)


def slide(paragraphs):
    board, goal = numbers(paragraphs[1]), numbers(paragraphs[3])
    rows, cols = len(board), len(board[0])

    def moves(tiles):
        gap = tiles.index(0)
        for name, (down, right) in STEPS.items():
            row, col = gap // cols - down, gap % cols - right
            if 0 <= row < rows and 0 <= col < cols:
                after = list(tiles)
                after[gap], after[row * cols + col] = tiles[row * cols + col], 0
                yield name, tuple(after)

    start, end = (tuple(n for row in each for n in row) for each in (board, goal))
    return search(start, end.__eq__, moves)


def pipes(paragraphs):
    text = " ".join(paragraphs)
    tiles, *barred = [numbers(p) for p in paragraphs if re.fullmatch(r"[\d\s]+", p)]
    wraps = re.search("wraps around|bords opposés", text)
    net = re.search("one network|seul réseau", text)
    rows, cols = len(tiles), len(tiles[0])
    bits = re.search(r"\w+ (\d), \w+ (\d), \w+ (\d), \w+ (\d)", text).groups()
    sides = dict(zip("ULDR", map(int, bits), strict=True))
    cycles = re.split(r";|\.", re.search(r"(?:change|changent) (1 .*?14)", text)[1])
    turns = {n: cycle for c in cycles for cycle in numbers(c) for n in cycle}
    places = [*product(range(rows), range(cols))]

    def beyond(at, way):
        row, col = at[0] + STEPS[way][0], at[1] + STEPS[way][1]
        return (row % rows, col % cols) if wraps else (row, col)

    def fits(laid, at, tile):
        for way, back in zip("ULDR", "DRUL", strict=True):
            there, has = beyond(at, way), bool(tile & sides[way])
            if has and there not in places:
                return False
            if there in laid and has != bool(laid[there] & sides[back]):
                return False
        return not (barred and tile & barred[0][at[0]][at[1]])

    def is_tree(laid):
        used = [at for at in places if laid[at]]
        reached = used[:1]
        for at in reached:
            onward = {beyond(at, way) for way in sides if laid[at] & sides[way]}
            reached += onward.difference(reached)
        ends = sum(tile.bit_count() for tile in laid.values())
        return len(reached) == len(used) == ends // 2 + 1

    def choices(laid, at):
        dealt = tiles[at[0]][at[1]]
        return [tile for tile in turns.get(dealt, [dealt]) if fits(laid, at, tile)]

    laid = next((b for b in fill({}, places, choices) if not net or is_tree(b)), None)
    return laid and spelled(laid, rows, cols)


def cards(paragraphs):
    rows, cols = map(int, re.search(r"(\d+)x(\d+)", paragraphs[0]).groups())
    deck = {number: set(keys) for number, *keys in numbers(paragraphs[1])}

    def choices(laid, at):
        near = [laid.get((at[0] - 1, at[1])), laid.get((at[0], at[1] - 1))]
        return [
            card
            for card in deck.keys() - laid.values()
            if all(len(deck[card] & deck[other]) == 1 for other in near if other)
        ]

    laid = next(fill({}, [*product(range(rows), range(cols))], choices), None)
    return laid and spelled(laid, rows, cols)


def fill(laid, places, choices):
    if len(laid) == len(places):
        yield laid
        return
    for value in choices(laid, at := places[len(laid)]):
        yield from fill(laid | {at: value}, places, choices)


def spelled(laid, rows, cols):
    lines = ([str(laid[row, col]) for col in range(cols)] for row in range(rows))
    return "\n".join(map(" ".join, lines))
