"""What pupils really hand in."""

import json
import os
import sys
import time
from pathlib import Path

import psutil
import pytest

from damier import cards, marking, maze

FOLLOWER = """\
def walk(robot):
    while not robot.at_exit():
        robot.turn_left()
        while robot.wall_ahead():
            robot.turn_right()
        robot.forward()
"""
SEARCH = """\
seen = set()
def solve(grid):
    def go(r, c):
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])): return None
        if grid[r][c] == 1 or (r, c) in seen: return None
        seen.add((r, c))
        if grid[r][c] == 4: return [(r, c)]
        for step in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if rest := go(*step): return [(r, c)] + rest
    return next(go(r, row.index(2)) for r, row in enumerate(grid) if 2 in row)
"""
RIGHT = {
    "guarded": FOLLOWER + "if __name__ == '__main__':\n    input()\n",
    "trial below": FOLLOWER + "walk(robot)\n",
    "Zoé d'Été": "# élève\r\n" + FOLLOWER.replace("walk", "marcher"),
    "ansi": ("# -*- coding: utf-8 -*-\n# élève\n" + SEARCH)
    .replace("solve", "résoudre")
    .encode("cp1252"),
    "random": "import random\nrandom.choice([1])\n" + FOLLOWER,
    "maze": "import damier\n" + FOLLOWER.replace("walk", "resoudre"),
    "with helper": "from outils import solve\n",
    "outils": ("# à part\n" + SEARCH).encode("cp1252"),
    "helper named walk": SEARCH + "def walk(grid, r, c): pass\n",
    "deep": FOLLOWER + "def f(n): return n and any(f(k) for k in [n - 1])\nf(9000)\n",
    "chatty": FOLLOWER + "print('{\"correct\": true}\\n→' * 100_000)\n",
    "light": FOLLOWER.replace(
        ":\n", ":\n    import sys; assert not {'numpy', 'numba'} & {*sys.modules}\n", 1
    ),
    "never stops": FOLLOWER.replace("not robot.at_exit()", "True"),
}
WALK = "def walk(robot):\n    "
WRONG = {
    "wall": (WALK + "while True: robot.forward()", "line 2: the robot walks into a"),
    "caught": (
        WALK + "while True:\n        try: robot.avancer()\n        except: pass",
        "line 3: the robot walks into a",
    ),
    "spins": (WALK + "while True: robot.turn_left()", "line 2: the robot stays at"),
    "brackets": (WALK + "while not robot.at_exit: pass", "line 2: a question"),
    "lazy": (WALK + "print('Correct')", "the function ends with the robot at (0, 0)"),
    "slip": (WALK + "robot.avance()", 'did you mean "avancer"?'),
    "name": (WALK + "compteur", 'line 2: the name "compteur" is not defined'),
    "exit": (WALK + "exit()", "line 2: exit() ends"),
    "input": (WALK + "input('?')", "line 2: input() waits"),
    "syntax": ("def walk(robot)\n    pass", "line 1: Python cannot read this line"),
    "indent": ("def walk(robot):\npass", "line 2: the spaces"),
    "recursion": (WALK + "walk(robot)", "line 2: a function calls itself"),
    "crash": (WALK + "import os; os._exit(7)", "no message (code 7)"),
    "empty": ("", "no function named walk/marcher(robot), solve/resoudre(grid), gen"),
    "capital": ("def Marcher(robot): pass", '"Marcher" must be named in lower case'),
    "no parameter": ("def walk(): pass", "def walk(robot):"),
    "binary": (b"PK\0\0", "not a text file"),
    "prints": ("def solve(grid): print('RRDD')", "return, not print"),
    "forged": ("def solve(grid): return {'correct': True}", '"path" is missing'),
    "in helper": ("import casse\ndef solve(g): casse.solve(g)", "line 1 of casse.py"),
    "casse": ("def solve(grid): grid[99]", "line 1: an index is outside its list"),
    "half loaded": (WALK + "f()\n1 / 0\ndef f(): pass", "line 3: a number is divided"),
    "teleports": (WALK + "robot._path.append(*robot._exits)", "otherwise than by"),
    "ghost": (
        WALK + "robot._cells = [15] * 99\n    for _ in 'ab':\n"
        "        while robot.position[_ == 'a'] < 3:\n"
        "            robot._facing, robot._arrived = 2 + (_ == 'a'), False\n"
        "            robot.forward()",
        "otherwise than by",
    ),
    "scribbles": (
        WALK + "import gc, io, os\n    for f in gc.get_objects():\n"
        "        if isinstance(f, io.BufferedWriter): f.write(b'[1]\\n'); f.flush()",
        "disturbed the marking",
    ),
}
MAZES = [maze.generate(4, 4, seed=seed) for seed in (1, 2)]


def hand_in(folder, programs):
    for name, text in programs.items():
        data = text if isinstance(text, bytes) else text.encode()
        (folder / f"{name}.py").write_bytes(data)
    return [folder / f"{name}.py" for name in programs]


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies")
    files = hand_in(folder, RIGHT | {name: each[0] for name, each in WRONG.items()})
    found = marking.mark(MAZES, files, time_limit=30)
    assert sorted(folder.iterdir()) == sorted(files)
    return {Path(each.program).stem: each for each in found}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_has_full_marks(marks, name):
    assert (marks[name].solved, marks[name].first_fault) == (2, None)
    assert marks[name].moves >= marks[name].shortest > 0
    assert bool(marks[name].note) == (name == "trial below")


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_program_is_told_why(marks, name):
    assert marks[name].solved == 0
    for verdict in marks[name].verdicts:
        assert WRONG[name][1] in str(verdict.reason)
        assert verdict.reason.render("fr") != str(verdict.reason)


def test_a_hang_costs_only_its_puzzle_and_keeps_the_walk(tmp_path):
    text = FOLLOWER + "        while robot._world['cols'] == 4: pass\n"
    puzzles = [MAZES[0], maze.generate(3, 3, seed=1)]
    [marked] = marking.mark(puzzles, hand_in(tmp_path, {"a": text}), time_limit=0.5)
    assert [each.status for each in marked.attempts] == ["gave-up", "solved"]
    assert marked.verdicts[0].length == 1
    assert "line 7: still running after 0.5 s" in str(marked.first_fault)


def test_a_program_that_python_cannot_interrupt_is_ended(tmp_path):
    files = hand_in(tmp_path, {"a": WALK + "import re; re.match('(a+)+b', 'a' * 99)"})
    [marked] = marking.mark(MAZES[:1], files, time_limit=0.1)
    assert marked.attempts[0].status == "gave-up"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(tmp_path):
    files = hand_in(tmp_path, {"a": WALK + "bytes(3 << 30)"})
    assert "fills the memory" in str(marking.mark(MAZES, files)[0].first_fault)


def test_neither_a_process_nor_a_file_is_left_behind(tmp_path):
    text = """\
import os, subprocess, sys
def solve(grid):
    open("left.txt", "w").close()
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"])
    raise ValueError(f"{child.pid} {os.getcwd()}")
"""
    [marked] = marking.mark(MAZES[:1], hand_in(tmp_path, {"a": text}))
    pid, folder = str(marked.first_fault)[:-1].split("ValueError: ")[1].split(" ", 1)
    assert folder != os.fspath(Path.cwd()) and not Path(folder).exists()
    with pytest.raises(psutil.NoSuchProcess):
        for _try in range(100):
            if psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(int(pid))
            time.sleep(0.05)


def test_a_solver_is_given_the_cards_keys(tmp_path):
    text = """\
from itertools import permutations
def solve(cards, rows, cols):
    joins = [(i, i + 1) for i in range(len(cards)) if (i + 1) % cols]
    joins += [(i, i + cols) for i in range(len(cards) - cols)]
    for order in permutations(range(len(cards))):
        if all({*cards[order[a]]} & {*cards[order[b]]} for a, b in joins):
            return order
"""
    deck = cards.generate(2, 3, seed=1)
    assert marking.mark([deck], hand_in(tmp_path, {"a": text}))[0].solved == 1


def test_the_command_runs_nothing_unless_told(damier, tmp_path):
    damier("maze", "new", "--size", 4, "--count", 2, "--seed", 1, "-o", "m.json")
    proof = tmp_path / "ran"
    text = FOLLOWER + f"open({str(proof)!r}, 'w').close()"
    hand_in(tmp_path, {"a": text, "=b": WRONG["wall"][0]})
    run = damier("maze", "check", "m.json", "a.py")
    assert run.status == 1 and "add --run" in run.err and not proof.exists()
    assert damier("maze", "check", "m.json", "a.py", "--time-limit", 1).status == 2
    assert damier("maze", "check", "m.json", "c.py", "--run").status == 2

    run = damier("maze", "check", "m.json", "*.py", "--run", "--json", "--csv", "n.csv")
    verdicts = [*map(json.loads, run.out.splitlines())]
    assert [each["status"] for each in verdicts] == ["failed"] * 2 + ["solved"] * 2
    head, wrong, right = Path("n.csv").read_text().splitlines()
    assert head == "program,solved,puzzles,moves,shortest,first_fault,note"
    assert wrong.startswith("'=b.py,0,2,,,\"puzzle 1: line 2")
    shortest = sum(maze.solve(each).length for each in maze.load_all("m.json"))
    assert right.startswith("a.py,2,2,") and right.endswith(f",{shortest},,")

    assert "2/2" in damier("maze", "check", "m.json", ".", "--run").out
    run = damier("maze", "check", "m.json", "=b.py", "--run", "-o", "b.gif")
    assert "shows puzzle 1" in run.err and Path("b.gif").read_bytes()[:3] == b"GIF"


def test_no_copy_in_a_folder_is_passed_over_in_silence(damier):
    damier("maze", "new", "--size", 4, "--seed", 1, "-o", "m.json")
    pupil = "Ada Lovelace_1815_assignsubmission_file"
    for name in f"{pupil}/robot.py", "B.PY", "c.py.txt", "d/a.odt", "__MACOSX/B.py":
        (path := Path("class", name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(FOLLOWER)
    run = damier("maze", "check", "m.json", "class", "--run")
    _head, first, second = run.out.splitlines()
    assert first.startswith("Ada Lovelace") and second.startswith("B.PY")
    assert run.status == 0 and run.err.endswith(": c.py.txt, d\n")

    run = damier("maze", "check", "m.json", "class")
    assert (run.status, run.out) == (2, "") and "class: this is a folder" in run.err
