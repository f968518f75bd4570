"""Seeded random input gives the same game in JavaScript as in Python."""

import json
from random import Random

import numpy as np
import pytest

from damier.core.source import Source
from damier.kinds import KINDS
from damier.play.game import ARROWS, Key, Pointer
from damier.play.offline.page import web_page
from damier.play.session import Session

PUZZLES = [
    *(
        ("maze", {"size": 4, "shape": s})
        for s in ("square", "hex", "triangle", "circle")
    ),
    ("maze", {"size": 6, "weave": 1}),
    ("maze", {"size": 5, "braid": 0.8, "theme": "mouse"}),
    ("maze", {"size": 9, "mask_icon": "heart"}),
    ("maze", "#######\n#S   E#\n# ### #\n#E    #\n#######"),
    ("slide", {"size": (2, 2)}),
    ("slide", {"size": (3, 4), "goal": "snail"}),
    ("pipes", {"size": (3, 4)}),
    ("pipes", {"size": 3, "rules": "net", "wrap": True}),
    ("pipes", {"size": 4, "rules": "net", "barriers": 0.5}),
    ("pipes", "╭╮╭╮\n╰╯╰╯\n╭╮╭╮\n╯╯╰╯"),
    ("pipes", "╶╵╵╴\n╶╴╷╷\n╶╵╵╴"),
    ("cards", {"size": (2, 2), "message": "Gate"}),
    ("cards", {"size": (2, 3), "difficulty": "hard"}),
]
KEYS = [*[*ARROWS] * 4, "space", "space", "enter", *"adlmuuy"]
SHAPE = 1.1

PLAY = """(text) => {
  const [index, events, probes, shape] = JSON.parse(text);
  const level = page.progress.level(index);
  const game = new GAMES[level.kind](level.data);
  const session = new Session(game, page.content);
  game.fit(shape);
  const states = events.map((event, at) => {
    session.handle(event);
    if (game.won) page.progress.win(index, game.key());
    const renamed = level.kind === "slide";
    const state = renamed ? game.state.map((id) => game.names[id]) : game.state;
    const legal = probes[at].map((move) => game.allows(move));
    return structuredClone([state, game.won, session.moves, session.history, legal]);
  });
  return JSON.stringify(states);
}"""


def made(name, recipe, seed):
    if isinstance(recipe, str):
        return KINDS[name].load(Source("puzzle.txt", recipe.encode()))
    return KINDS[name].generate(**recipe, seed=seed)


def clicks_for(game, move):
    """Return pointer input that asks for a move."""
    if game.kind == "cards":
        start, end = (game.table.slots[slot] for slot in move)
        return [
            Pointer("press", *start),
            Pointer("drag", *end),
            Pointer("release", *end),
        ]
    if game.kind == "maze":
        return [Pointer("press", *game.steering.centre(move[1]))]
    if game.kind == "slide":
        piece = game.piece(game.rules.state[move[1]])
        return [Pointer("press", piece.x, piece.y)]
    piece, button = game.piece(move[0]), ["middle", "left", "right"][move[1]]
    return [
        *[Key("m")] * game.selection()[2],
        Pointer("press", piece.x, piece.y, button),
    ]


def random_input(game, random):
    if random.random() < 0.6:
        return [Key(random.choice(KEYS), shift=random.random() < 0.3)]
    if random.random() < 0.5:
        return clicks_for(game, random.choice([*game.rules.legal_moves()]))
    if game.kind == "maze":  # Between cells, the page takes the nearest.
        place = game.steering.centre(random.randrange(len(game.puzzle.cells)))
    else:
        box = game.background.width, game.background.height
        place = [random.uniform(-0.5, side + 0.5) for side in box]
    return [Pointer("press", *place), Pointer("release", *place)]


def played(game, random):
    """Yield input, some moves to ask about, and the state: at random, then to a win."""
    session = Session(game)
    game.fit(SHAPE)

    def inputs():
        for _turn in range(120):
            yield from () if game.won else random_input(game, random)
        for move in () if game.won else game.planner()().moves:
            yield from () if game.won else clicks_for(game, move)

    for event in inputs():
        session.handle(event)
        some = random.choice([*game.rules.legal_moves()])
        probes = [some, some[::-1], (some[0], random.randint(-2, 30))]
        state = np.array(game.rules.state).tolist()
        history = [*map(list, session.history)]
        legal = [*map(game.rules.allows, probes)]
        sent = event._asdict() | ({"key": event.name} if isinstance(event, Key) else {})
        yield sent, probes, [state, game.won, session.moves, history, legal]


@pytest.mark.parametrize("name", ["maze", "slide", "pipes", "cards"])
def test_every_state_is_the_same_and_every_win_opens_the_prize(open_file, name):
    recipes = [recipe for kind, recipe in PUZZLES if kind == name]
    puzzles = [made(name, recipe, seed=1) for recipe in recipes]
    levels = [KINDS[name].level(puzzle) for puzzle in puzzles]
    page = open_file(web_page(levels))
    for index, level in enumerate(levels):
        events, probes, states = zip(*played(level.start(), Random(index)), strict=True)
        found = json.loads(
            page.evaluate(PLAY, json.dumps([index, events, probes, SHAPE]))
        )
        for step, (ours, theirs) in enumerate(zip(states, found, strict=True)):
            assert theirs == ours, (index, step, events[step])
        assert states[-1][1]
