"""Whatever is done to a file, its reader gives something usable, or one clear line.

`DAMIER_MUTATIONS=1000 NUMBA_BOUNDSCHECK=1` makes a thorough run of this quick one.
"""

import io
import json
import os
import shutil
import tomllib
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

import pytest
from mutations import mutated
from openpyxl import Workbook
from play.games import PUZZLES, new_session, send, winning_input

from damier import DamierError, book, cards, dataset, maze, pipes, slide
from damier.book import escape
from damier.core.documents import json_lines
from damier.core.notices import collecting_notices
from damier.core.options import Options
from damier.core.pairs.reading import read_pairs
from damier.core.source import Source, read_source
from damier.kinds import KINDS
from damier.play.saves import SavedGame

COUNT = int(os.environ.get("DAMIER_MUTATIONS", 3))
TESTS = Path(__file__).parent
ORDINARY = TESTS / "ordinary"
CASES = tomllib.loads((ORDINARY / "cases.toml").read_text("utf-8"))
PICTURE = read_source(ORDINARY / "green-red.png")
QUIZ = read_source(TESTS.parent / "examples" / "times-tables.csv")
BOOK = b"""title = "Book"
seed = 1
paper = "a5"
per-page = 2
[[section]]
kind = "maze"
shape = ["square", "hex"]
size = [5, 6]
count = 2
[[section]]
title = "Pipes"
kind = "pipes"
size = "3..4"
count = 2
"""
ESCAPE = b"""title = "Hunt"
seed = 1
ending = "Well done"
[[section]]
kind = "maze"
story = "Go."
message = "27"
size = "6x6"
prepare = "Hide it: {message}."
[[section]]
kind = "cards"
message = "Sofa"
"""


@contextmanager
def clearly():
    """Allow only short errors of Damier's, which the command prints as one line."""
    try:
        with collecting_notices():
            yield
    except DamierError as error:
        assert max(len(error.render(lang)) for lang in ("en", "fr")) <= 2000


def use_puzzle(name, path):
    kind = KINDS[name]
    puzzle, result = kind.load_all(path)[0], None
    if name == "maze" and puzzle.in_pixels:
        return maze.solve(puzzle)
    saved = Source("saved", json_lines([kind.formats.to_json(puzzle)]).encode())
    try:
        assert kind.load(saved) == puzzle
    except DamierError as error:
        raise AssertionError("it loads, but not once saved") from error
    with clearly():
        quick = {"time_limit": 0.2} if name == "slide" else {}
        result = kind.solve(puzzle, **quick)
    return kind.files(Path("x.svg"), [(puzzle, result)], kind.draw_options())


def use_game(name, path):
    session = SavedGame.load(path, KINDS[name].game).session
    session.everything()
    session.redo()
    session.hint()
    session.restart()
    return json.dumps(session.to_json()), session.report()


def use_answer(name, puzzle, path):
    verdict = KINDS[name].check(puzzle, path)
    with clearly():
        if verdict.reason:
            raise DamierError(verdict.reason)
    KINDS[name].draw_verdict(verdict, Options(), "fr")
    return json_lines([verdict.to_json()])


def use_dataset(path):
    opened = dataset.load(path.parent)
    return [(*opened.puzzles(x), *opened.batches(x)) for x in opened.counts]


def use_book(path):
    return book.files(book.make(book.load_recipe(path)), Path("x.pdf"))


def use_escape(path):
    escape.is_escape(read_source(path))
    game = escape.make(escape.load_recipe(path))
    return escape.files(game, [Path("x.pdf"), Path("x.html")], Path("key.pdf"))


# Each reader yields samples: a path, its bytes, and what to do with the file.


def ordinary(table, folder):
    for case in CASES[table]:
        name, _verb, file = case["run"].split()[:3]
        if "expect" in case and ":" not in file and ".jpg" not in file:
            data = (ORDINARY / file).read_bytes()
            yield folder / file, data, partial(use_puzzle, name)


def pair_lists(folder):
    for case in CASES["pairs"]:
        if "refusal" not in case:
            file = case["run"].split()[-1]
            data = (ORDINARY / file).read_bytes()
            yield folder / file, data, lambda path: read_pairs(read_source(path))
    sheets, file = Workbook(), io.BytesIO()
    for number in range(1, 9):
        sheets.active.append([f"{number}/8", number / 8])
        sheets.active.cell(number, 2).number_format = ["0.0%", "# ??/16"][number % 2]
    sheets.save(file)
    yield (
        folder / "a.xlsx",
        file.getvalue(),
        lambda x: cards.generate(2, pairs=x, seed=1),
    )


def saved_puzzles(folder):
    puzzles = [
        ("maze", maze.generate(6, weave=1, theme="sea", goal=PICTURE, seed=1)),
        ("maze", maze.generate(8, message="Hi", pairs=QUIZ, sentence="Go", seed=1)),
        ("maze", maze.generate(10, mask_icon="heart", seed=1)),
        ("maze", maze.generate(3, shape="circle", seed=1)),
        ("slide", slide.generate(3, message="Garage", seed=1)),
        ("pipes", pipes.generate(4, rules="net", wrap=True, barriers=0.3, seed=1)),
        ("cards", cards.generate(2, pairs=QUIZ, message="Hi", seed=1)),
    ]
    for number, (name, puzzle) in enumerate(puzzles):
        data = json_lines([KINDS[name].formats.to_json(puzzle)]).encode()
        yield folder / f"{name}-{number}.json", data, partial(use_puzzle, name)


def saved_games(folder):
    options = {"size": [3, 3], "x": {"name": "x", "data": b64encode(b"x").decode()}}
    for name in PUZZLES:
        session = new_session(name)
        send(session, winning_input(session.game)[:2])
        session.undo()
        data = json.dumps(session.to_json() | {"options": options, "seconds": 2})
        yield folder / f"{name}.json", data.encode(), partial(use_game, name)


def answers(folder):
    for name, make in PUZZLES.items():
        puzzle, kind = make(), KINDS[name]
        result, use = kind.solve(puzzle).to_json(), partial(use_answer, name, puzzle)
        yield folder / f"{name}.json", json_lines([result]).encode(), use
        typed = json_lines([result[kind.checking.key]]).replace("],", "],\n")
        yield folder / f"{name}.txt", typed.replace('"', "").encode(), use


def queries(folder):
    def use(path):
        return maze.KIND.querying(puzzle, read_source(path), maze.SolveOptions())

    puzzle = PUZZLES["maze"]()
    yield folder / "a.csv", b"from_row,from_col,to_row,to_col\n0,0,4,5\n1,2,3,4\n", use
    yield (
        folder / "a.scen",
        b"version 1\n" + b"0\ta.map\t6\t5\t0\t1\t5\t4\t9\n" * 2,
        use,
    )


def datasets(folder):
    for saved in sorted((TESTS / "dataset" / "saved").iterdir()):
        path = shutil.copytree(saved, folder / saved.name) / "manifest.json"
        yield path, path.read_bytes(), use_dataset
        ids = [*dataset.load(saved).ids("test")][:2]
        replies = json_lines({"id": x, "reply": "<answer>R D</answer>"} for x in ids)
        path = folder / f"{saved.name}.jsonl"
        yield path, replies.encode(), lambda x, of=saved: dataset.score(of, x).to_json()


def recipes(folder):
    yield folder / "book.toml", BOOK, use_book
    yield folder / "escape.toml", ESCAPE, use_escape


def theme_pictures(folder):
    def use(path):
        return maze.draw(maze.generate(3, traveller=path, seed=1))._repr_svg_()

    for file in ("blocks.bmp", "green-red.png"):
        yield folder / file, (ORDINARY / file).read_bytes(), use


READERS = {
    **{table: partial(ordinary, table) for table in ("mazes", "pictures", "boards")},
    **{
        reader.__name__: reader
        for reader in (
            *(pair_lists, saved_puzzles, saved_games, answers),
            *(queries, datasets, recipes, theme_pictures),
        )
    },
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("reader", READERS)
def test_a_damaged_file_is_usable_or_refused_in_one_line(reader, tmp_path):
    for path, data, use in READERS[reader](tmp_path):
        path.write_bytes(data)
        assert use(path)
        for seed in range(COUNT):
            path.write_bytes(mutated(path.name, data, Random(f"{path.name} {seed}")))
            with clearly():
                use(path)


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000], ids=["null", "long"])
@pytest.mark.parametrize(
    ("use", "keys"),
    [
        (use_book, 'kind = "maze"\nmask'),
        (use_escape, 'kind = "cards"\nmessage = "Hi"\npictures'),
    ],
)
def test_a_recipe_may_name_a_file_that_cannot_be(use, keys, name, tmp_path):
    path = tmp_path / "recipe.toml"
    path.write_text(f"[[section]]\n{keys} = {json.dumps(name)}")
    with pytest.raises(DamierError, match="section 1, key") as caught:
        use(path)
    assert len(str(caught.value)) <= 2000


def test_a_manifest_with_a_huge_cursor_is_damaged(tmp_path):
    saved = json.loads((TESTS / "dataset/saved/maze-1/manifest.json").read_text())
    saved |= {"complete": False, "cursor": {"drawn": 2**63, "reviewed": 0}}
    (tmp_path / "manifest.json").write_text(json.dumps(saved))
    with pytest.raises(DamierError, match="damaged"):
        dataset.load(tmp_path)
