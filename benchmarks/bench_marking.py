"""Marking a class, against starting Python for each program and running it bare."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import best_time, command_cost, main, report

from damier import maze
from damier.maze import robot
from damier.maze.solve.robots import world_of

PUPILS = 30
FOLLOWER = """
def walk(robot):
    for _ in range(2 * DETOURS):
        robot.forward()
        robot.turn_around()
    while not robot.at_exit():
        robot.turn_{hand}()
        while robot.wall_ahead():
            robot.turn_{other}()
        robot.forward()
"""
SEARCH = """
def solve(grid):
    start = next((r, row.index(2)) for r, row in enumerate(grid) if 2 in row)
    waiting, parents = [start], {{start: None}}
    while True:
        r, c = place = waiting.pop({end})
        if grid[r][c] == 4:
            break
        for y, x in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            inside = 0 <= y < len(grid) and 0 <= x < len(grid[0])
            if inside and grid[y][x] != 1 and (y, x) not in parents:
                parents[y, x] = place
                waiting.append((y, x))
    path = []
    while place:
        path.append(place)
        place = parents[place]
    return path[:-3:-1] * DETOURS + path[::-1]
"""
BARE = """
import json, sys
sys.path.append(sys.argv[3])
exec(open(sys.argv[1]).read())
for puzzle in json.load(open(sys.argv[2])):
    if "walk" in globals():
        from robot import Robot
        walk(Robot(puzzle))
    else:
        solve(puzzle)
"""


def compare(title: str, texts: list[str], plain: object) -> None:
    """Mark thirty programs on twenty 15x15 mazes, then run them one by one."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        mazes, inputs = folder / "mazes.json", folder / "inputs.json"
        words = "maze", "new", "--size", 15, "--count", 20, "--seed", 1, "-o", mazes
        command_cost(*words, repeats=1)
        inputs.write_text(json.dumps([*map(plain, maze.load_all(mazes))], default=list))
        programs = [folder / f"pupil{number}.py" for number in range(PUPILS)]
        for number, path in enumerate(programs):
            # No two answers are alike, since equal ones are judged only once.
            path.write_text(f"DETOURS = {number}" + texts[number % len(texts)])
        ours = command_cost("maze", "check", mazes, *programs, "--run").seconds
        beside = Path(robot.__file__).parent
        lines = [[sys.executable, "-c", BARE, p, inputs, beside] for p in programs]
        bare = best_time(lambda: [subprocess.run(each, check=True) for each in lines])
    detail = f"{ours:.2f} s; bare {bare:.2f} s"
    report(title, ours / bare, "x bare", at_most=3, detail=detail)


def robots() -> None:
    """Time wall followers."""
    hands = ("left", "right"), ("right", "left")
    texts = [FOLLOWER.format(hand=hand, other=other) for hand, other in hands]
    compare("30 robots, 20 mazes", texts, lambda m: world_of(m, maze.SolveOptions()))


def solvers() -> None:
    """Time breadth-first and depth-first searches of the coded grid."""
    texts = [SEARCH.format(end=end) for end in (0, -1)]
    compare(
        "30 solvers, 20 mazes",
        texts,
        lambda m: maze.CodedGrid.from_maze(m).codes.tolist(),
    )


if __name__ == "__main__":
    main(robots, solvers)
