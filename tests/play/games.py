"""Small games of each kind, and the input with which a player makes a move."""

from damier import cards, maze, pipes, slide
from damier.kinds import KINDS
from damier.pipes.draw import centre
from damier.play.game import ARROWS, Key, Pointer
from damier.play.session import Session

PUZZLES = {
    "maze": lambda: maze.generate(5, 6, seed=1),
    "slide": lambda: slide.generate(3, 3, scramble=12, seed=1),
    "pipes": lambda: pipes.generate(4, 4, rules="net", seed=1),
    "cards": lambda: cards.generate(2, 3, message="Bravo!", seed=1),
}
_NAMES = {way: name for name, way in ARROWS.items()}


def new_session(name, puzzle=None, **options):
    puzzle = PUZZLES[name]() if puzzle is None else puzzle
    return Session(KINDS[name].game.start(puzzle), **options)


def click(x, y, button="left"):
    return [Pointer("press", x, y, button), Pointer("release", x, y, button)]


def drag(start, end):
    return [Pointer("press", *start), Pointer("drag", *end), Pointer("release", *end)]


def send(session, events):
    for event in events:
        session.handle(event)


def input_for(game, move):
    """Return the keys or clicks that ask for a move."""
    if game.kind == "cards":
        return drag(*(game.table.slots[slot] for slot in move))
    if game.kind == "pipes":
        button = {1: "left", -1: "right", 0: "middle"}[move[1]]
        return click(*centre(divmod(move[0], game.puzzle.cols)), button)
    cols = game.puzzle.cols
    moved = move if game.kind == "maze" else move[::-1]
    (row, col), (to_row, to_col) = (divmod(cell, cols) for cell in moved)
    return [Key(_NAMES[to_col - col, to_row - row])]


def winning_input(game):
    return [each for move in game.planner()().moves for each in input_for(game, move)]


def play_out(session):
    session.solve()
    while session.playing:
        session.advance()
