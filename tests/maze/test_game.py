import numpy as np
import pytest
from play.games import click, new_session, play_out, send

from damier import maze
from damier.maze.draw import Layout
from damier.maze.game import sprites
from damier.maze.game.steering import Steering
from damier.maze.rules import MazeRules
from damier.play.game import ARROWS, Key, Pointer

MAZES = {
    **{
        shape: lambda shape=shape: maze.generate(6, shape=shape, braid=0.5, seed=1)
        for shape in ("square", "hex", "triangle", "circle")
    },
    "mask": lambda: maze.generate(mask_text="O", seed=1),
    "blocks": lambda: blocks("S..#", "##.#", "E...", ".#.."),
}
every_maze = pytest.mark.parametrize("make", MAZES.values(), ids=MAZES)


def blocks(*rows):
    marks = np.array([[*row] for row in rows])
    start, exits = (np.flatnonzero(marks == mark).tolist() for mark in "SE")
    return maze.Maze.from_blocks(marks == "#", *start or [None], exits)


@every_maze
def test_dragging_along_the_way_out_wins(make):
    puzzle = make()
    session, path = new_session("maze", puzzle), maze.solve(puzzle).path
    for x, y in Layout(puzzle).centres(path @ [puzzle.cols, 1]):
        session.handle(Pointer("drag", x, y))
    assert (session.game.won, session.moves) == (True, len(path) - 1)


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle"])
@pytest.mark.parametrize("braid", [0, 1])
def test_every_passage_has_its_key(shape, braid):
    puzzle = maze.generate(12, shape=shape, algorithm="prim", braid=braid, seed=1)
    steering = Steering(MazeRules(puzzle), Layout(puzzle))
    for cell in np.flatnonzero(~puzzle.solid).tolist():
        ways = [steering.towards(cell, *way) for way in ARROWS.values()]
        keyed = {other for each in ways for other in each[:2]}
        assert keyed == {*steering.neighbours(cell)}


def test_walls_stop_keys_and_the_pointer():
    puzzle = blocks("S.....", "#####.", "E.....")
    session = new_session("maze", puzzle)
    send(session, [Key("down"), Key("up"), *click(*Layout(puzzle).centres(12))])
    assert session.moves == 0


def test_the_space_bar_runs_to_the_next_junction():
    session = new_session("maze", blocks("S..#", "##.#", "E..."))
    session.handle(Key("space"))
    assert session.game.rules.state == 10


def test_the_trail_fades_where_it_is_walked_back_and_undo_erases_it():
    session = new_session("maze", blocks("S..#E"))
    send(session, map(Key, ["right", "right", "left"]))

    def trail():
        pieces = session.everything().pieces
        return [
            piece.sprite.shapes[0].stroke for piece in pieces if piece.id != "player"
        ]

    assert trail() == [sprites.TRAIL[0], sprites.ABANDONED[0]]
    session.undo()
    session.undo()
    assert trail() == [sprites.TRAIL[0]]
    session.hint()
    assert str(session.report().message) == "No way leads to the exit."


def test_an_unmarked_maze_ends_at_its_farthest_cell():
    session = new_session("maze", blocks("#...", "###.", "...."))
    play_out(session)
    assert (session.game.won, session.game.rules.state) == (True, 8)
