"""Brute force that shares no code with the product, and random boards to try."""

from damier.pipes import Board

UP, WEST, DOWN, EAST = 1, 2, 4, 8
MOVES = {UP: (-1, 0, DOWN), WEST: (0, -1, EAST), DOWN: (1, 0, UP), EAST: (0, 1, WEST)}
CLOCKWISE = {UP: EAST, EAST: DOWN, DOWN: WEST, WEST: UP}


def turn(tile, turns=1):
    for _ in range(turns):
        tile = sum(after for before, after in CLOCKWISE.items() if tile & before)
    return tile


ROTATIONS = [sorted({turn(tile, n) for n in range(4)}) for tile in range(16)]


def neighbours(board):
    """Return, for each cell, `(side, other cell or None, its side)`."""
    rows, cols = board.tiles.shape
    table = []
    for row in range(rows):
        for col in range(cols):
            table.append([])
            for side, (down, right, back) in MOVES.items():
                r, c = row + down, col + right
                inside = board.wrap or (0 <= r < rows and 0 <= c < cols)
                barred = board.barriers is not None and board.barriers[row, col] & side
                other = r % rows * cols + c % cols if inside and not barred else None
                table[-1].append((side, other, back))
    return table


def is_tree(tiles, table):
    used = [cell for cell, tile in enumerate(tiles) if tile]
    seen, todo = set(used[:1]), used[:1]
    while todo:
        cell = todo.pop()
        for side, other, _ in table[cell]:
            if tiles[cell] & side and other not in seen:
                seen.add(other)
                todo.append(other)
    links = sum(tile.bit_count() for tile in tiles) // 2
    return not used or (len(seen) == len(used) == links + 1)


def all_solutions(board):
    """Return every solution, as a flat list, trying tiles row by row."""
    given, table = board.tiles.ravel().tolist(), neighbours(board)
    tiles, found = [], []

    def extend(cell):
        if cell == len(given):
            if board.rules == "loop" or is_tree(tiles, table):
                found.append(list(tiles))
            return
        for tile in ROTATIONS[given[cell]]:
            tiles.append(tile)
            if all(
                not tile & side
                if other is None
                else other > cell or bool(tile & side) == bool(tiles[other] & back)
                for side, other, back in table[cell]
            ):
                extend(cell + 1)
            tiles.pop()

    extend(0)
    return found


def random_board(rng, rules, wrap, longest=5):
    """Return a scrambled board: mostly solvable, often in several ways."""
    rows, cols = rng.randint(1, longest - wrap), rng.randint(1, longest)
    table = neighbours(Board([[0] * cols] * rows, wrap=wrap))
    edges = [
        (cell, side, other, back)
        for cell, sides in enumerate(table)
        for side, other, back in sides[2:]
        if other is not None
    ]
    rng.shuffle(edges)
    tiles, barriers, parts = [0] * len(table), [0] * len(table), [*range(len(table))]
    most, barred = rng.choice([1, 2, 3, 4]), rng.choice([0, 0, 0.3])
    hole = rng.randrange(4 * len(table))
    for cell, side, other, back in edges:
        if rules == "net":
            wanted = parts[cell] != parts[other] and hole not in (cell, other)
        else:
            crowded = max(tiles[cell].bit_count(), tiles[other].bit_count()) >= most
            wanted = not crowded and rng.random() < 0.8
        if wanted:
            tiles[cell] |= side
            tiles[other] |= back
            parts = [parts[cell] if part == parts[other] else part for part in parts]
        elif rules == "net" and rng.random() < barred:
            barriers[cell] |= side
    if rng.random() < 0.25:
        a, b = rng.randrange(len(tiles)), rng.randrange(len(tiles))
        tiles[a], tiles[b] = tiles[b], rng.choice([tiles[a], rng.randrange(16)])
    tiles = [turn(tile, rng.randrange(4)) for tile in tiles]
    grids = [
        [flat[row * cols : (row + 1) * cols] for row in range(rows)]
        for flat in (tiles, barriers)
    ]
    return Board(grids[0], rules, wrap, grids[1])
