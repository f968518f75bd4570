"""The kernels, against each puzzle's rules and solver."""

from collections import Counter

import gymnasium
import numpy as np
import pytest

from damier import maze, pipes, slide
from damier.maze.rules import MazeRules
from damier.pipes.rules import PipesRules
from damier.slide.rules import SlideRules

COUNT = 6
MAZES = [
    {"size": "4x6"},
    {"size": 5, "shape": "hex", "braid": 0.6, "ends": "random"},
    {"size": "4x7", "shape": "triangle", "ends": "farthest"},
    {"size": 4, "shape": "circle", "ends": "centre"},
    {"size": 7, "weave": 1, "braid": 0.3},
    {"size": 12, "mask_icon": "heart"},
    {"size": "8x14", "mask_text": "HI"},
    {"size": 7, "islands": True},
    {"level": 2},
]
SLIDES = [
    {"size": 2},
    {"size": "2x3", "goal": "blank-first"},
    {"size": 3, "goal": "snail", "scramble": 9},
    {"size": 3, "difficulty": "easy"},
]
BOARDS = [
    {"size": "3x4"},
    {"size": 3, "rules": "net", "wrap": True},
    {"size": 4, "rules": "net", "barriers": 0.5},
    {"text": "I"},
    {"level": 1},
]
CASES = [
    (name, options)
    for name, cases in (("Maze", MAZES), ("Slide", SLIDES), ("Pipes", BOARDS))
    for options in cases
]
RULES = {"Maze": MazeRules, "Slide": SlideRules, "Pipes": PipesRules}


def make_vec(name, count=COUNT, **options):
    return gymnasium.make_vec(f"damier.gym:damier/{name}-v0", count, **options)


def move_of(rules, action):
    """Return an action as the manual describes it, or None if the rules forbid it."""
    if isinstance(rules, MazeRules):
        if not rules.is_open(rules.state, action):
            return None
        move = rules.state, rules.across(rules.state, action)
    elif isinstance(rules, SlideRules):
        cols, blank = rules.puzzle.cols, rules.cells[0]
        down, right = [(1, 0), (0, 1), (-1, 0), (0, -1)][action]
        if not 0 <= blank % cols + right < cols:
            return None
        move = blank, blank + down * cols + right
    else:
        move = action // 2, -1 if action % 2 else 1
    return move if rules.allows(move) else None


def codes_of(rules):
    puzzle = rules.puzzle
    if isinstance(rules, MazeRules):
        codes = puzzle.cells & 63
        codes[rules.state] += 64
        codes[puzzle.exit_cells[0]] += 128
        return codes
    if isinstance(rules, PipesRules) and puzzle.barriers is not None:
        return rules.state + 16 * puzzle.barriers.ravel()
    return rules.state


def shortest(puzzle):
    if isinstance(puzzle, pipes.Board):
        solution = pipes.solve(puzzle).solution
        turns = pipes.tiles.turns_between(puzzle.tiles, solution.tiles)
        return np.minimum(turns, 4 - turns).sum()
    return (maze if isinstance(puzzle, maze.Maze) else slide).solve(puzzle).length


@pytest.mark.parametrize(("name", "options"), CASES, ids=str)
def test_play_agrees_with_the_rules(name, options):
    envs, chance = make_vec(name, **options), np.random.default_rng(1)
    envs.reset(seed=5)
    games = [RULES[name](puzzle) for puzzle in envs.puzzles()]
    ended, wins, choices = np.zeros(COUNT, bool), 0, envs.single_action_space.n
    for step in range(400):
        actions = envs.expert_actions()
        astray = chance.random(COUNT) < (0.8 if step < 25 else 0.1)
        actions[astray] = chance.integers(choices, size=COUNT)[astray]
        seen, rewards, won, truncated, info = envs.step(actions)
        assert seen in envs.observation_space
        for slot, action in enumerate(actions.tolist()):
            if ended[slot]:
                games[slot] = RULES[name](envs.puzzles()[slot])
            elif move := move_of(games[slot], action):
                games[slot].apply(move)
            rules = games[slot]
            assert np.array_equal(seen[slot].ravel(), codes_of(rules))
            assert won[slot] == rewards[slot] == rules.won
            legal = [bool(move_of(rules, each)) for each in range(choices)]
            assert info["action_mask"][slot].tolist() == legal
        ended, wins = won | truncated, wins + won.sum()
        if wins > COUNT and step > 40:
            break
    assert wins > COUNT


@pytest.mark.parametrize(("name", "options"), CASES, ids=str)
def test_the_expert_takes_a_shortest_way(name, options):
    envs = make_vec(name, **options)
    envs.reset(seed=2)
    expected, lengths = list(map(shortest, envs.puzzles())), np.zeros(COUNT, int)
    for step in range(1, max(expected) + 1):
        won = envs.step(envs.expert_actions())[2]
        lengths[won & (lengths == 0)] = step
    assert lengths.tolist() == expected


def test_the_expert_solves_a_large_board_within_the_limit():
    env = gymnasium.make("damier.gym:damier/Slide-v0", size=5).unwrapped
    env.reset(seed=1)
    won = truncated = False
    while not (won or truncated):
        _seen, _reward, won, truncated, _info = env.step(env.expert_action())
    assert won and env.puzzle().solved


@pytest.mark.parametrize("gamma", [1, 0.9])
@pytest.mark.parametrize("case", [4, len(MAZES) + 1, -3])
def test_no_detour_earns_more_shaping(case, gamma):
    name, options = CASES[case]
    for detour in (0, 7, 30):
        env = gymnasium.make(
            f"damier.gym:damier/{name}-v0",
            shaping=0.5,
            gamma=gamma,
            max_steps=500,
            **options,
        ).unwrapped
        env.reset(seed=4)
        env.action_space.seed(detour)
        first = env.puzzle()
        distance = first.manhattan if name == "Slide" else shortest(first)
        won, earned, step = False, 0, 0
        while not won:
            action = env.action_space.sample() if step < detour else env.expert_action()
            _seen, reward, won, *_rest = env.step(action)
            earned, step = earned + gamma**step * (reward - won), step + 1
        assert earned == pytest.approx(0.5 * distance)


@pytest.mark.parametrize("shape", ["square", "triangle", "hex"])
def test_a_local_view_is_centred_on_the_walker(shape):
    options = {"size": "5x7", "shape": shape}
    whole, local = make_vec("Maze", **options), make_vec("Maze", view=2, **options)
    whole.reset(seed=1), local.reset(seed=1)
    grid = whole.puzzles()[0].grid
    around = [(-1, 0), (0, -1), (1, 0), (0, 1)]
    if shape == "hex":
        around = [(-1, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1)]
    for _step in range(25):
        actions = whole.expert_actions()
        pairs = zip(whole.step(actions)[0], local.step(actions)[0], strict=True)
        for codes, window in pairs:
            cell = (codes & 64).argmax()
            for side, (down, right) in enumerate(around):
                if grid.links()[cell] >> side & 1:
                    beside = codes.flat[grid.across(cell, side)]
                    assert window[2 + down, 2 + right] == beside
            if shape != "hex":
                row, col = divmod(cell, 7)
                assert (window == np.pad(codes, 2)[row : row + 5, col : col + 5]).all()


@pytest.mark.parametrize(
    ("name", "options", "weights"),
    [
        ("Maze", {"size": 4}, [1, 2, 4, 8, 64, 128]),
        ("Maze", {"size": 4, "shape": "hex"}, 2 ** np.arange(8)),
        ("Slide", {"size": 3}, np.arange(9)),
        ("Pipes", {"size": 3}, [1, 2, 4, 8]),
        ("Pipes", BOARDS[2], 2 ** np.arange(8)),
    ],
)
def test_planes_spell_the_codes(name, options, weights):
    codes, _info = make_vec(name, **options).reset(seed=1)
    planes, _info = make_vec(name, planes=True, **options).reset(seed=1)
    assert np.array_equal(np.moveaxis(planes, 1, -1) @ weights, codes)


@pytest.mark.parametrize("options", [{"size": 2}, {"size": "2x3", "scramble": 4}])
def test_boards_are_dealt_as_new_deals_them(options):
    envs = make_vec("Slide", 2000, **options)
    envs.reset(seed=1)
    dealt = Counter(envs.puzzles())
    made = Counter(slide.generate(seed=seed, **options) for seed in range(2000))
    assert dealt.keys() == made.keys()
    for board, count in made.items():
        assert abs(dealt[board] - count) < 4 * (dealt[board] + count) ** 0.5
