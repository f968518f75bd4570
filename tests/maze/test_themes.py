"""The art, where it stands, and how a maze keeps it."""

import io
import json
import pickle
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from play.games import new_session, play_out

from damier import book, maze
from damier.core.documents import Document
from damier.core.errors import InputError, OptionError
from damier.core.source import Source
from damier.maze.draw import Layout
from damier.maze.draw.figures import free_places
from damier.maze.game import MazeGame, sprites
from damier.maze.themes import FAMILIES, PAIRS, ROLES, Theme
from damier.maze.watch import watch_solving
from damier.maze.watch.walker import traveller, walker_size
from damier.picture.drawing import Drawing, Group
from damier.picture.icons import ICONS
from damier.picture.outline import rectangle
from damier.picture.png import rasterise

ISLAND = Path(__file__).parents[2] / "examples" / "island.txt"


def photo(colour, size=(40, 30), sort="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, sort)
    return Source("photo", file.getvalue())


def painted(box, shapes, zoom):
    drawing = Drawing(box.width, box.height, shapes, None)
    return np.asarray(rasterise(drawing, zoom))[..., 3] > 128


def colours(drawing):
    pixels = rasterise(drawing, 400 / drawing.width)
    return {"#" + bytes(rgb[:3]).hex() for _count, rgb in pixels.getcolors(1 << 20)}


def reread(puzzle, **changed):
    fields = maze.KIND.formats.to_json(puzzle) | changed
    return maze.load(Source("m.json", json.dumps(fields).encode()))


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("name", PAIRS)
def test_a_picture_fills_its_square_and_its_line_art_has_room_to_colour(name, role):
    coloured, plain = (Theme(name).picture(role, plain) for plain in (False, True))
    wider = Drawing(120, 120, [Group(plain.shapes, 10, 10)], None)
    pixels = np.asarray(rasterise(wider, 2))
    covered = pixels[..., 3] > 128
    places = np.argwhere(covered) / 2 - 10
    assert places.min() > -1.5 and places.max() < 101.5
    assert np.ptp(places, axis=0).max() > 80
    assert not np.ptp(pixels[..., :3], axis=2).any()
    assert (pixels[covered][:, 0] > 200).mean() > 0.4
    assert np.ptp(np.asarray(rasterise(coloured, 1))[..., :3], axis=2).max() > 40


def test_names_are_distinct_and_outlines_exist():
    names = [*FAMILIES, *(name for each in FAMILIES.values() for name in each.pairs)]
    assert len({*names}) == len(names)
    assert all({*each.icons.split()} <= ICONS.keys() for each in FAMILIES.values())


def test_names_may_be_french():
    typed = ["Animaux", "souris", "fusee", "contes"]
    names = [maze.NewOptions(theme=name).theme for name in typed]
    assert names == ["animals", "mouse", "rocket", "tales"]


def test_the_pair_follows_the_seed_and_the_walls_do_not_follow_the_theme():
    made = [maze.generate(5, theme="animals", seed=seed) for seed in range(60)]
    assert {each.theme.pair for each in made} == {*FAMILIES["animals"].pairs}
    assert made[3] == maze.generate(5, theme="animals", seed=3)
    assert np.array_equal(made[3].cells, maze.generate(5, seed=3).cells)


def test_the_sentence_is_the_instruction_unless_a_picture_belies_it():
    mouse = maze.generate(4, theme="mouse", seed=1)
    assert (
        maze.instructions(mouse).render("fr") == "Aide la souris à trouver le fromage."
    )
    assert "mouse" not in str(
        maze.instructions(maze.with_theme(mouse, goal=photo("red")))
    )
    own = maze.with_theme(mouse, sentence=" Go,  {Léa}! ")
    assert (own.theme.pair, maze.instructions(own).render("fr")) == (
        "mouse",
        "Go, {Léa}!",
    )
    assert maze.with_theme(own, "cat").theme == Theme("cat")


@pytest.mark.parametrize(
    "options",
    [
        *(
            {"shape": shape, "size": size, "ends": ends}
            for shape in ("square", "hex", "triangle", "circle")
            for size, ends in ((4, "centre"), (7, "farthest"), (20, "centre"))
        ),
        {"size": 1},
        {"size": 9, "weave": 0.8, "ends": "centre"},
        {"size": (1, 9)},
        {"size": 70, "islands": True},
        {"mask_text": "LEO"},
        {"mask_icon": "horse", "size": 16, "ends": "farthest"},
        {"mask_icon": "crown", "size": 16, "shape": "hex"},
        None,
    ],
    ids=str,
)
def test_pictures_are_large_whole_and_hide_nothing(options):
    puzzle = maze.generate(**options, seed=2) if options else maze.load(ISLAND)
    bare = Layout(puzzle)
    layout = Layout(maze.with_theme(puzzle, "crab"))
    zoom = 500 / max(layout.width, layout.height)
    walls = painted(layout, layout.walls(), zoom)
    ground = walls | painted(layout, layout.floor()[:1], zoom)
    pictures = [shape for shape in layout.ends() if isinstance(shape, Group)]
    outside = [each for each in pictures if each.scale * 100 > 1.4]
    assert len(outside) == 2 or max(bare.width, bare.height) < 11
    assert len(pictures) >= 2
    for each in pictures:
        side, covered = each.scale * 100, painted(layout, [each], zoom)
        assert 0 <= each.x <= layout.width - side
        assert 0 <= each.y <= layout.height - side
        assert not (covered & walls).any()
        if each in outside and puzzle.shape != "circle":  # Its centre is a large cell.
            assert side > max(bare.width, bare.height) / 10
            assert not (covered & ground).any()


def test_pictures_that_want_one_place_stand_apart():
    places = free_places(rectangle(0, 0, 10, 10), 2, 0.2, [5 - 1j] * 4)
    assert abs(places[0] - (5 - 1.2j)) < 0.25
    for at, one in enumerate(places):
        assert max(abs(one.real - 5), abs(one.imag - 5)) >= 6.1
        assert all(
            max(abs((one - b).real), abs((one - b).imag)) > 2 for b in places[:at]
        )


def test_own_pictures_are_shown_shrunk_and_in_grey_when_plain():
    puzzle = maze.generate(
        4, traveller=photo("red", (2000, 1000)), goal=photo("lime", sort="BMP"), seed=1
    )
    assert Image.open(io.BytesIO(puzzle.theme.traveller)).size == (800, 400)
    assert {"#ff0000", "#00ff00"} <= colours(maze.draw(puzzle))
    assert all(
        c[1:3] == c[3:5] == c[5:] for c in colours(maze.draw(puzzle, plain=True))
    )


def test_clip_art_loses_its_blank_margins():
    art, file = Image.new("RGBA", (500, 500)), io.BytesIO()
    art.paste("red", (100, 100, 180, 140))
    art.save(file, "PNG")
    kept = maze.generate(3, goal=Source("art", file.getvalue())).theme.goal
    assert Image.open(io.BytesIO(kept)).size == (84, 44)
    thin = maze.generate(3, goal=photo("red", (5000, 1))).theme.goal
    assert Image.open(io.BytesIO(thin)).size == (800, 1)


def test_json_keeps_a_theme_and_only_then_needs_version_2():
    for bare in (maze.generate(4, seed=1), maze.load(ISLAND)):
        themed = maze.with_theme(bare, "owl", goal=photo("red"), sentence="Vite !")
        assert reread(themed) == themed == pickle.loads(pickle.dumps(themed)) != bare
        versions = [maze.KIND.formats.to_json(m)["version"] for m in (bare, themed)]
        assert versions == [1, 2]


@pytest.mark.parametrize(
    "theme",
    [
        "cat",
        {"pair": "animals"},
        {"pair": 3},
        {"goal": "é"},
        {"goal": "AAAA"},
        {"sentence": ["a"]},
        {"sentence": "a" * 500},
        {"sentence": "\x1b[2J"},
    ],
)
def test_a_damaged_theme_is_named(theme):
    with pytest.raises(InputError, match=r'm\.json.*"theme"'):
        reread(maze.generate(3, seed=1), theme=theme)


def test_the_player_is_the_traveller_also_when_resumed():
    puzzle = maze.generate(5, theme="bee", goal=photo("red"), sentence="Go", seed=1)
    session = new_session("maze", puzzle)
    resumed = MazeGame.restore(Document(json.loads(json.dumps(session.setup))))
    right, _left, winner = sprites.poses(puzzle.theme)
    assert (
        session.game.piece("player").sprite is resumed.piece("player").sprite is right
    )
    assert str(resumed.goal) == "Go"
    assert maze.generate(**resumed.recipe()).theme == puzzle.theme
    play_out(session)
    assert session.game.piece("player").sprite is winner


@pytest.mark.parametrize("method", ["tremaux", "pledge-left", "wall-right"])
def test_the_traveller_walks_upright(method):
    puzzle = maze.generate(5, theme="dog", seed=1)
    result, size = (
        maze.solve(puzzle, method=method),
        walker_size(Layout(puzzle, moving=True)),
    )
    dogs = [traveller(puzzle.theme, each) for each in (size, 0.7 * size)]
    pieces = watch_solving(puzzle, result).frame(3).pieces
    [dog] = [piece for piece in pieces if piece.sprite in dogs]
    centre = Layout(puzzle, moving=True).centres(puzzle.cell(result.path[3]))
    assert (dog.x, dog.y, dog.angle) == (*centre, 0)


def test_walls_take_a_thickness_and_colours():
    puzzle = maze.generate(5, seed=1)
    chosen = {
        "wall_colour": "Dark Green",
        "floor_colour": "fec",
        "route_colour": "bleu",
    }
    drawing = maze.draw(puzzle, maze.solve(puzzle), **chosen)
    assert {"#006400", "#ffeecc", "#0000ff"} <= colours(drawing)
    thin, thick = (Layout(puzzle, maze.DrawOptions(wall_width=w)) for w in (0.1, 0.4))
    areas = [painted(each, each.walls(), 60).sum() for each in (thin, thick)]
    assert 3.5 < areas[1] / areas[0] < 4.5
    for bad in ({"wall_colour": "12"}, {"plain": True, "floor_colour": "red"}):
        with pytest.raises(OptionError, match="colour"):
            maze.draw(puzzle, **bad)
    with pytest.raises(OptionError, match="block"):
        maze.draw(maze.load(ISLAND), wall_width=0.3)


def booked(**options):
    plan = book.plan("maze", count=5, seed=1, **{"size": 12, "theme": "sea"} | options)
    return [entry.puzzle for entry in book.make(plan).chapters[0]]


@pytest.mark.parametrize(
    "asked", [{}, {"size": None}, {"size": None, "level": 4}], ids=str
)
def test_a_book_varies_pairs_and_outlines_and_its_levels_never_fall(asked):
    puzzles = booked(**asked, sentence="Go")
    names = [*FAMILIES["sea"].pairs] * 2
    assert [each.theme for each in puzzles] == [
        Theme(n, sentence="Go") for n in names[:5]
    ]
    for one, following in pairwise(puzzles):
        assert not np.array_equal(one.solid, following.solid)
        assert maze.stats(one).level <= maze.stats(following).level


@pytest.mark.parametrize(
    "own", [{"shape": "square"}, {"size": 6}, {"theme": "crab"}, {"level": 4}]
)
def test_a_book_keeps_its_own_outline(own):
    assert all(each.mask is None for each in booked(**own))


@pytest.mark.parametrize("paper", ["a4", "8.5x11"])
def test_the_highest_level_prints_with_its_pictures(paper):
    plan = book.plan("maze", count=4, level=10, theme="tales", paper=paper, seed=1)
    assert len(book.pages(book.make(plan), answers=False)) == 4


def test_commands_keep_and_change_a_theme(damier, tmp_path):
    saved, picture = tmp_path / "m.json", tmp_path / "m.svg"
    damier("maze", "new", "--size", "4", "--theme", "mouse", "-o", saved)
    damier("maze", "show", saved, "--lang", "fr", "-o", picture)
    assert "Aide la souris" in picture.read_text("utf-8")
    damier("maze", "solve", saved, "--sentence", "<Run> & hide", "-o", picture)
    assert "&lt;Run&gt; &amp; hide" in picture.read_text("utf-8")
    for words in (
        ["new", "-o", tmp_path / "m.txt"],
        ["solve", saved],
        ["stats", saved],
    ):
        run = damier("maze", *words, "--theme", "cat")
        assert run.status == 2 and "--theme" in run.err


def test_room_for_a_picture_is_found_beside_a_maze_of_any_size():
    side = 100_000  # A raster of all of it would take terabytes.
    wanted = [side / 2 - 1j, side / 2 + side / 10 * 1j]
    by_gate, from_inside = free_places(rectangle(0, 0, side, side), 2, 0.2, wanted)
    assert abs(by_gate - (side / 2 - 1.2j)) < 0.2
    assert abs(from_inside - side / 2) < side / 200
    assert from_inside.imag < -1.2
