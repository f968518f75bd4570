"""A fifth puzzle, as small as one can be: flip rows and columns until all is dark."""

import random
from dataclasses import dataclass
from typing import NamedTuple

from damier.core.documents import envelope
from damier.core.language import verbatim as say
from damier.core.options import DIFFICULTY, Options, option, seed_option
from damier.core.status import Status
from damier.core.values import Size
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import circle
from damier.play.animation import Animation, Frame
from damier.play.game import Game, Plan
from damier.play.pieces import Piece, Sprite, placed
from damier.play.rules import Rules
from damier.puzzle.formats import Formats
from damier.puzzle.kind import Kind
from damier.puzzle.parts import Grading, Watching

LAMPS = [
    Sprite([Path(circle(0, 0, 0.4), c, "#000000", 0.05)])
    for c in ("#333333", "#ffcc00")
]


@dataclass(frozen=True)
class Lamps:
    rows: tuple[str, ...]


@dataclass(frozen=True)
class NewOptions(Options):
    size: tuple[int, int] = option((4, 4), Size(2, 9), say("Size"), say("Lamps."))
    difficulty: str | None = option(None, DIFFICULTY, say("Grade"), say("By flips."))
    seed: int | None = seed_option()


class LampRules(Rules):
    def __init__(self, lamps, moves=()):
        super().__init__(lamps)
        self.cols, self.state = len(lamps.rows[0]), [*map(int, "".join(lamps.rows))]
        self.won = not any(self.state)
        for move in moves:
            self.apply(move)

    def legal_moves(self):
        """Rows count from 0, and columns down from -1."""
        return [(line,) for line in range(-self.cols, len(self.puzzle.rows))]

    def apply(self, move):
        for cell in range(len(self.state)):
            self.state[cell] ^= move[0] in (cell // self.cols, ~(cell % self.cols))
        self.won = not any(self.state)

    def pieces(self):
        at = [divmod(cell, self.cols) for cell in range(len(self.state))]
        lamps = enumerate(zip(self.state, at, strict=True))
        return [Piece(n, LAMPS[on], c + 0.5, r + 0.5) for n, (on, (r, c)) in lamps]


class Result(NamedTuple):
    status: Status
    moves: list
    reason = level = None
    summary = property(lambda self: say(f"{self.status}: {self.score} flips"))
    score = property(lambda self: len(self.moves))
    difficulty = property(lambda self: [*DIFFICULTY.labels][min(self.score // 2, 2)])

    def to_json(self, lang="en"):
        return self._asdict()


def flips(rules):
    lit, cols = rules.state, rules.cols
    rows = [(row,) for row, on in enumerate(lit[::cols]) if on != lit[0]]
    return [(~col,) for col in range(cols) if lit[col]] + rows


def solve(lamps):
    moves = flips(LampRules(lamps))
    return Result(
        Status.SOLVED if LampRules(lamps, moves).won else Status.UNSOLVABLE, moves
    )


def generate(**options):
    asked = NewOptions.build(options)
    bits = random.Random(asked.seed).choices
    while True:
        rows, cols = (bits((0, 1), k=side) for side in asked.size)
        lamps = Lamps(tuple("".join(str(r ^ c) for c in cols) for r in rows))
        if solve(lamps).score and asked.difficulty in (None, solve(lamps).difficulty):
            return lamps


def draw(lamps, result=None):
    pieces = LampRules(lamps, result.moves if result else ()).pieces()
    return Drawing(len(lamps.rows[0]), len(lamps.rows), placed(pieces))


def watch(lamps, result, _options):
    def frame(step):
        return Frame(
            say(f"Flip {step}"), pieces=LampRules(lamps, result.moves[:step]).pieces()
        )

    return Animation(say("Lamps"), draw(lamps, result), result.score, frame)


FORMATS = Formats(
    to_json=lambda lamps: envelope("lamps", 1, rows=[*lamps.rows]),
    from_json=lambda saved: (
        saved.expect("lamps", 1) or Lamps((*saved.get("rows", list),))
    ),
    to_text=lambda items: "\n".join(items[0][0].rows),
    to_terminal=lambda lamps, _result: "\n".join(lamps.rows),
    read_other=lambda source, _options: [Lamps((*source.text.split(),))],
    plausible=lambda lamps: {*"".join(lamps.rows)} == {"0", "1"},
)


class LampGame(Game):
    kind, title, goal = "lamps", say("Lamps"), say("Put every lamp out.")
    rules_for = LampRules
    encode, decode = map(staticmethod, (FORMATS.to_json, FORMATS.from_json))

    def draw_background(self):
        return draw(self.puzzle)

    def piece_ids(self):
        return range(len(self.rules.state))

    def piece(self, name):
        return self.rules.pieces()[name]

    def respond(self, event):
        if event[0] == "press":
            move = (int(event.y) if event.button == "left" else ~int(event.x),)
            yield from filter(self.rules.allows, [move])

    def plan(self, position):
        return Plan(flips(position))


KIND = Kind(
    name="lamps",
    title=say("Lamps"),
    noun=say("a board of lamps"),
    model=Lamps,
    size=lambda lamps: (len(lamps.rows), len(lamps.rows[0])),
    new_options=NewOptions,
    generate=generate,
    solve=solve,
    draw=draw,
    formats=FORMATS,
    game=LampGame,
    grading=Grading(solve, lambda lamps: repr(lamps).encode(), lambda _: LampGame.goal),
    watching=Watching(watch),
)
