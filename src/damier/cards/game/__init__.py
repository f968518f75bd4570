"""Matching cards as a game."""

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from statistics import mode
from typing import Any

from damier.cards.draw import draw_back, draw_front
from damier.cards.formats import from_json, to_json
from damier.cards.game.tabletop import Point, Tabletop
from damier.cards.message import reading_order
from damier.cards.model import Deck, Join, frame_joins, in_rows, symmetries
from damier.cards.options import MAX_NEW_CARDS
from damier.cards.rules import CardsRules
from damier.cards.solve import solve
from damier.core.errors import InputError
from damier.core.language import Phrase, _, verbatim
from damier.core.limits import check_limit
from damier.core.status import Status
from damier.picture.drawing import Drawing, Path
from damier.picture.outline import circle, polyline, rectangle, segments
from damier.picture.palette import CORAL, GOLD, GREEN, WHITE
from damier.play.animation import Fact
from damier.play.game import ARROWS, Event, Game, Plan, Pointer, no_plan
from damier.play.pieces import Piece, PieceId, Sprite, centred
from damier.play.rules import Move

_KEYS_GOAL = _("Fill the frame so that neighbouring cards share exactly one key.")
_PAIRS_GOAL = _("Fill the frame so that neighbours share a question and its answer.")
_MIN_DRAG = 0.12
_RING = rectangle(-0.52, -0.52, 1.04, 1.04, 0.08)
RINGS = {
    "cursor": Sprite([Path(_RING, stroke=WHITE, width=0.04)], 1.1, 1.1),
    "chosen": Sprite([Path(_RING, stroke=GOLD, width=0.06)], 1.1, 1.1),
    "hinted": Sprite([Path(_RING, stroke=GOLD, width=0.035)], 1.1, 1.1),
    "target": Sprite([Path(_RING, None, GOLD, 0.06, dash=(0.08, 0.12))], 1.1, 1.1),
}
_BADGE = circle(0, 0, 0.085)
_TICK = polyline([[-0.04, 0], [-0.012, 0.03], [0.04, -0.028]])
_CROSS = segments([[-0.03, -0.03, 0.03, 0.03], [-0.03, 0.03, 0.03, -0.03]])
MATCH = Sprite([Path(_BADGE, GREEN), Path(_TICK, None, WHITE, 0.022)], 0.2, 0.2)
CLASH = Sprite([Path(_BADGE, CORAL), Path(_CROSS, None, WHITE, 0.022)], 0.2, 0.2)


class CardsGame(Game):
    """A card's piece has its index for id; the badge between two slots names both."""

    puzzle: Deck
    rules: CardsRules
    kind = "cards"
    MAX_CELLS = MAX_NEW_CARDS
    encode, decode = staticmethod(to_json), staticmethod(from_json)
    title = _("Matching cards")
    controls = (
        (_("Drag"), _("move a card, or swap two")),
        (_("Click, then click"), _("the same, without dragging")),
        (_("Arrow keys"), _("choose a place")),
        (_("Space bar"), _("pick a card up, or put it down")),
    )
    touch_controls = (
        (_("Drag"), _("move a card, or swap two")),
        (_("Tap, then tap"), _("the same, without dragging")),
        (_("Swipe, pinch"), _("scroll and zoom")),
    )
    drags = "pieces"
    sprites = (*RINGS.values(), MATCH, CLASH)
    least_zoom = 40
    pace = 3

    def __init__(self, deck: Deck, draw_options: object = None) -> None:
        check_limit(len(deck.cards), self.MAX_CELLS, _("cells in a game"))
        super().__init__(deck)
        self.table = Tabletop((self.rules.rows, self.rules.cols))
        self.goal = _PAIRS_GOAL if deck.has_labels else _KEYS_GOAL
        self.secret = deck.message
        self.holds = self.rules.state
        self._joins = frame_joins(self.rules.rows, self.rules.cols)
        self._final: dict[int, int] = {}
        self._front = cache(lambda card: centred(draw_front(deck, card)))
        finish = draw_back if deck.has_backs else draw_front
        self._finished = cache(
            lambda card: centred(finish(deck, card), self.table.final_scale)
        )
        self._rings: dict[str, int | None] = dict.fromkeys(RINGS)
        self._grip: tuple[int, Point] | None = None
        """The card under the pointer, and where it was pressed."""
        self._carried: Point | None = None

    def rules_for(self, deck: Deck) -> CardsRules:
        """Set out a deck. One that does not name its frame is solved to find it."""
        if deck.frame:
            return CardsRules(deck)
        if not (result := solve(deck, count=1)).frame:
            cause = _("this deck names no frame, and {reason}", reason=result.reason)
            raise InputError(cause)
        return CardsRules(replace(deck, frame=result.frame))

    def draw_background(self) -> Drawing:
        """Draw the felt and the frame."""
        return self.table.draw(cleared=self.won)

    def fit(self, shape: float) -> None:
        """Put the tray below the frame or beside it."""
        table = Tabletop((self.table.rows, self.table.cols), shape)
        if table.slots != self.table.slots:
            self.table, self.focus = table, None
            self._backgrounds.clear()
            self._finished.cache_clear()

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the cards, the rings and the badges."""
        badges = (f"{one}-{other}" for one, other in self._joins)
        return [*range(self.rules.count), *self._rings, *badges]

    def piece(self, name: Any) -> Piece:
        """Return a card, a ring or a badge."""
        if isinstance(name, int):
            return self._card(name)
        if self.won:
            return Piece(name, None)
        if name in self._rings:
            if (slot := self._rings[name]) is None:
                return Piece(name, None)
            layer = 2 + (name == "chosen")
            return Piece(name, RINGS[name], *self.table.slots[slot], layer=layer)
        one, other = map(int, name.split("-"))
        (x, y), (far_x, far_y) = self.table.slots[one], self.table.slots[other]
        badge = self._badge(self._resting(one), self._resting(other))
        return Piece(name, badge, (x + far_x) / 2, (y + far_y) / 2, layer=4)

    def respond(self, event: Event) -> Iterator[Move]:
        """Move a card by dragging it, or by choosing it and then its place."""
        if isinstance(event, Pointer):
            if event.button == "left":
                yield from self._point(event)
        elif event.name in (*ARROWS, "space", "enter"):
            cursor = self._rings["cursor"]
            if cursor is None:
                marked = self._rings["chosen"], self._rings["hinted"], self.table.count
                self._ring("cursor", next(at for at in marked if at is not None))
            elif event.name in ARROWS:
                way = ARROWS[event.name]
                self._ring("cursor", self.table.slot_towards(cursor, *way))
            else:
                yield from self._choose(cursor)

    def show(self, move: Move, undo: bool) -> None:
        """Move the cards. A win lays them so that the message reads the usual way."""
        table, rules = self.table, self.rules
        for slot in move:
            self.touched.update(self._badges(slot))
            if (card := rules.state[slot]) is not None:
                self.touched.add(card)
        for name in ("chosen", "hinted", "target"):
            self._ring(name, None)
        self.focus = table.slots[move[0] if undo else move[1]]
        if self.won:
            rows = reading_order(self.puzzle, in_rows(rules.placed(), rules.cols))
            self._final = {card: slot for slot, card in enumerate(chain(*rows))}
            self.focus = table.width / 2, table.height / 2

    def plan(self, position: CardsRules) -> Plan:
        """Complete the layout that most of the frame agrees with."""
        result = solve(self.puzzle, size=(position.rows, position.cols), count=1)
        if result.status != Status.SOLVED or not result.layout:
            return no_plan(result.reason)
        turned = symmetries(result.layout)
        layouts = [[*chain(*rows)] for rows in turned if len(rows) == position.rows]
        holds = position.state
        wanted = max(layouts, key=lambda each: sum(map(operator.eq, each, holds)))
        return Plan([*_swaps(list(holds), wanted, self._joins)])

    def locate(self, fault: tuple[int, ...]) -> tuple[float, float]:
        """Return the middle of a slot, or of the join between two."""
        (x, y), (far_x, far_y) = (self.table.slots[fault[at]] for at in (0, -1))
        return (x + far_x) / 2, (y + far_y) / 2

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Ring a card, and the place where it belongs."""
        origin, target = moves[0]
        self._ring("target", target)
        self._ring("chosen", None)
        self._ring("hinted", origin)
        if self._rings["cursor"] is not None:
            self._ring("cursor", origin)
        return _("The ringed card goes in the dotted place.")

    def facts(self) -> Sequence[Fact]:
        """Return how many cards are in the frame."""
        placed, count = len(self.rules.placed()), self.rules.count
        return [(_("In the frame"), verbatim(f"{placed}/{count}"))]

    def selection(self) -> list[int]:
        """Return the slots of the cursor and of the chosen card; -1 is none."""
        slots = self._rings["cursor"], self._rings["chosen"]
        return [-1 if slot is None else slot for slot in slots]

    def select(self, selection: list[int]) -> None:
        """Put back the cursor and the choice."""
        cursor, chosen = (at if 0 <= at < len(self.holds) else None for at in selection)
        self._ring("cursor", cursor)
        self._ring("chosen", None)
        if chosen is not None and self.holds[chosen] is not None:
            self._ring("chosen", chosen)

    def recipe(self) -> dict[str, Any]:
        """Return the size."""
        return {"size": (self.table.rows, self.table.cols)}

    def _card(self, card: int) -> Piece:
        if self.won:
            x, y = self.table.final_place(self._final[card])
            return Piece(card, self._finished(card), x, y, flipped=True)
        if self._carried and self._grip and self._grip[0] == card:
            return Piece(card, self._front(card), *self._carried, layer=5, instant=True)
        return Piece(card, self._front(card), *self.table.slots[self.holds.index(card)])

    def _resting(self, slot: int) -> int | None:
        """Return the card in a slot, unless it is being carried away."""
        lifted = self._carried and self._grip and self._grip[0] == self.holds[slot]
        return None if lifted else self.holds[slot]

    def _badge(self, one: int | None, other: int | None) -> Sprite | None:
        if one is None or other is None:
            return None
        shared = self.puzzle.cards[one].shared(self.puzzle.cards[other])
        return MATCH if len(shared) == 1 else CLASH

    def _badges(self, slot: int) -> list[str]:
        return [f"{one}-{other}" for one, other in self._joins if slot in (one, other)]

    def _point(self, pointer: Pointer) -> Iterator[Move]:
        if pointer.phase == "press":
            self._let_go()
            slot = self.table.slot_at(pointer.x, pointer.y)
            if slot is not None and (card := self.holds[slot]) is not None:
                self._grip = card, (pointer.x, pointer.y)
            return
        if self._grip:
            card, (x, y) = self._grip
            home = self.holds.index(card)
            if self._carried or math.dist((x, y), (pointer.x, pointer.y)) > _MIN_DRAG:
                left, top = self.table.slots[home]
                self._carried = left + pointer.x - x, top + pointer.y - y
                self.touched.update([card, *self._badges(home)])
                self._ring("chosen", None)
                self._ring("cursor", self.table.slot_at(*self._carried, reach=0.8))
        if pointer.phase == "release":
            carried, slot = self._carried, self._rings["cursor"]
            self._let_go()
            if not carried:
                yield from self._choose(self.table.slot_at(pointer.x, pointer.y))
            elif slot is not None and slot != home:
                yield home, slot

    def _let_go(self) -> None:
        if self._grip:
            card = self._grip[0]
            self.touched.update([card, *self._badges(self.holds.index(card))])
        self._grip = self._carried = None
        self._ring("cursor", None)

    def _choose(self, slot: int | None) -> Iterator[Move]:
        chosen, hinted = self._rings["chosen"], self._rings["hinted"]
        if slot is None or slot == chosen:
            self._ring("chosen", None)
        elif chosen is not None:
            yield chosen, slot
        elif slot == self._rings["target"] and hinted is not None:
            yield hinted, slot
        elif self.holds[slot] is not None:
            self._ring("chosen", slot)

    def _ring(self, name: str, slot: int | None) -> None:
        if slot != self._rings[name]:
            self._rings[name] = slot
            self.touched.add(name)
            self.focus = self.focus if slot is None else self.table.slots[slot]


def _swaps(holds: list[Any], wanted: list[int], joins: list[Join]) -> Iterator[Move]:
    """Yield moves that fill the frame, each beside the most cards already right."""
    while wrong := {slot for slot, card in enumerate(wanted) if holds[slot] != card}:
        beside = [a if a in wrong else b for a, b in joins if len(wrong & {a, b}) == 1]
        slot = mode(sorted(beside or wrong))
        origin = holds.index(wanted[slot])
        holds[origin], holds[slot] = holds[slot], holds[origin]
        yield origin, slot


start = CardsGame.start
