"""A prompt is enough to solve its puzzle, and a reply cannot cheat."""

import json

import prompt_oracle
import pytest

from damier import maze, slide
from damier.core.errors import DamierError
from damier.kinds import KINDS

CASES = [
    ("maze", {"size": (5, 7), "ends": "random"}),
    ("maze", {"size": (1, 4)}),
    ("maze", {"size": (4, 1)}),
    ("maze", {"size": 7, "braid": 0.6}),
    ("maze", {"size": 7, "islands": True}),
    ("maze", {"size": 8, "weave": 1}),
    ("maze", {"size": 6, "shape": "hex"}),
    ("maze", {"size": (4, 7), "shape": "triangle"}),
    ("maze", {"size": 5, "shape": "circle", "ends": "centre"}),
    ("maze", {"mask_text": "Io"}),
    ("maze", {"mask_icon": "heart", "shape": "hex"}),
    ("slide", {"size": (2, 3)}),
    ("slide", {"size": 3, "goal": "snail", "moves": 7}),
    ("slide", {"size": (4, 3), "goal": "blank-first", "moves": 6}),
    ("pipes", {"size": (4, 5)}),
    ("pipes", {"size": 4, "wrap": True}),
    ("pipes", {"size": 4, "rules": "net"}),
    ("pipes", {"size": 4, "rules": "net", "wrap": True, "barriers": 0.4}),
    ("cards", {"size": (2, 3)}),
    ("cards", {"size": 3, "difficulty": "hard"}),
]
ONE_OF_EACH = dict(reversed(CASES))


def tagged(answer):
    return f"Let me try <answer>R</answer>. No: 1. act.\n<answer>{answer}</answer>."


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(("name", "options"), CASES, ids=str)
def test_the_text_alone_is_enough(name, options, lang):
    kind = KINDS[name]
    for seed in range(3):
        puzzle = kind.generate(**options, seed=seed)
        prompt = kind.prompt(puzzle, lang)
        assert ("Terminez" in prompt) == (lang == "fr")
        verdict = kind.check(puzzle, tagged(prompt_oracle.solve(name, prompt)))
        assert verdict.correct and verdict.length and verdict.optimal is not False
        assert not kind.check(puzzle, prompt)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    ("puzzle", "length"),
    [
        (maze.Maze.from_blocks([[0, 1, 0], [0, 0, 0], [1, 1, 0]], 0, [2, 8]), 4),
        (maze.Maze.from_blocks([[0, 1, 0], [0, 1, 0]], 0, [2]), None),
        (maze.Maze.from_blocks([[0, 0]], 0, [0]), 0),
        (slide.parse("2 1 3/4 5 0"), None),
        (slide.parse("1 2 3/4 5 0"), 0),
    ],
)
def test_blocks_and_puzzles_that_are_solved_or_cannot_be(puzzle, length, lang):
    kind = maze.KIND if isinstance(puzzle, maze.Maze) else slide.KIND
    prompt = kind.prompt(puzzle, lang)
    verdict = kind.check(puzzle, tagged(prompt_oracle.solve(kind.name, prompt)))
    assert (verdict.correct, verdict.length) == (True, length)
    assert not kind.check(puzzle, prompt)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_only_the_last_answer_counts_and_it_must_be_one(name):
    kind = KINDS[name]
    puzzle = kind.generate(**ONE_OF_EACH[name], seed=5)
    right = prompt_oracle.solve(name, kind.prompt(puzzle))
    other = prompt_oracle.solve(
        name, kind.prompt(kind.generate(**ONE_OF_EACH[name], seed=6))
    )
    for reply in (
        f"<ANSWER>\r\n{right}\r\n</Answer>",
        f"It goes in <answer> tags: <answer>\n```\n{right}\n```\n</answer></answer>",
        f"<answer>{other}</answer> or rather <answer>{right}</answer>",
    ):
        assert kind.check(puzzle, reply), reply
    for reply in (
        f"<answer>{right}</answer> or rather <answer>{other}</answer>",
        f"{right}\n<answer></answer>",
        *(tagged(f"{right}{gap}{other}") for gap in (" or ", "\n", "\n\n", "; ")),
        tagged(f"{other}\n\n{right}"),
        tagged(f"unsolvable\n{right}"),
        tagged(f"{right} or unsolvable"),
        tagged("infeasible"),
        tagged("\ud800 ² \0"),
    ):
        assert not kind.check(puzzle, reply), reply


def test_an_answer_that_contains_the_right_one_earns_nothing():
    board = slide.parse("1 2 3/4 0 5")
    assert slide.check(board, tagged("5"))
    for answer in ("15", "55", "5 5", "1 2 3 4 5"):
        assert not slide.check(board, tagged(answer))


def test_every_shortest_way_is_accepted():
    room = maze.Maze.from_blocks([[0, 0, 0], [0, 0, 0]], 0, [5])
    assert all(maze.check(room, tagged(way)).optimal for way in ("RRD", "RDR", "DRR"))


@pytest.mark.parametrize("name", ONE_OF_EACH)
@pytest.mark.parametrize("part", ["<answer>", "</answer>", "<answer ", " ", "\n", "1."])
def test_a_long_reply_is_read_in_linear_time(name, part):
    """In quadratic time, this would take hours."""
    kind, long = KINDS[name], part * 100_000
    puzzle = kind.generate(**ONE_OF_EACH[name], seed=5)
    assert not kind.check(puzzle, f"{long}<answer>{long}x</answer>{long}")


def test_what_cannot_be_prompted_is_refused():
    with pytest.raises(DamierError, match="no start"):
        maze.prompt(maze.Maze.from_blocks([[0, 0]]))
    with pytest.raises(DamierError, match=r"expected maze\.Maze, not str"):
        maze.prompt("S.E")
    with pytest.raises(DamierError, match="en, fr"):
        maze.prompt(maze.generate(3), lang="de")


def test_the_command_prompts_and_marks(damier, tmp_path):
    damier("maze", "new", "--size", 4, "--count", 2, "--seed", 1, "-o", "two.json")
    lines = damier("maze", "prompt", "two.json", "--json", "--lang", "fr").out
    prompts = [json.loads(line)["prompt"] for line in lines.splitlines()]
    assert prompts[1] in damier("maze", "prompt", "two.json", "--lang", "fr").out
    answers = [prompt_oracle.solve("maze", prompt) for prompt in prompts]
    reply = "".join(f"Voyons.\n\n<answer>{each}</answer>\n" for each in answers)
    (tmp_path / "reply.txt").write_text(reply)
    assert damier("maze", "check", "two.json", "reply.txt").status == 0
