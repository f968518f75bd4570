"""The rules of the card game.

A move is two slots, whose contents change places. The first holds a card.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from damier import cards
from damier.cards.game.table import Point, Table
from damier.cards.message import reading_order
from damier.cards.model import Deck, Frame, in_rows, is_solution, symmetries
from damier.cards.options import MAX_NEW_CARDS
from damier.core.documents import Document
from damier.core.errors import InputError
from damier.core.language import Phrase, _, verbatim
from damier.core.limits import check_limit
from damier.core.status import Status
from damier.picture.drawing import Path
from damier.picture.outline import circle, polyline, rectangle, segments
from damier.picture.palette import CORAL, GOLD, GREEN, WHITE
from damier.play.animation import Fact
from damier.play.game import (
    ARROWS,
    Event,
    Game,
    Move,
    Plan,
    Pointer,
    no_plan,
    saved_puzzle,
)
from damier.play.pieces import Piece, PieceId, Sprite, centred

MAX_CELLS = MAX_NEW_CARDS

_MIN_DRAG = 0.12
_RING = rectangle(-0.52, -0.52, 1.04, 1.04, 0.08)
_CURSOR = Sprite([Path(_RING, stroke=WHITE, width=0.04)], 1.1, 1.1)
_CHOSEN = Sprite([Path(_RING, stroke=GOLD, width=0.06)], 1.1, 1.1)
_TARGET = Sprite([Path(_RING, None, GOLD, 0.06, dash=(0.08, 0.12))], 1.1, 1.1)
_BADGE = circle(0, 0, 0.085)
_TICK = polyline([[-0.04, 0], [-0.012, 0.03], [0.04, -0.028]])
_CROSS = segments([[-0.03, -0.03, 0.03, 0.03], [-0.03, 0.03, 0.03, -0.03]])
_MATCH = Sprite([Path(_BADGE, GREEN), Path(_TICK, None, WHITE, 0.022)], 0.2, 0.2)
_CLASH = Sprite([Path(_BADGE, CORAL), Path(_CROSS, None, WHITE, 0.022)], 0.2, 0.2)


class CardsGame(Game):
    """A card's piece has its index for id; the badge between two slots names both."""

    kind = "cards"
    title = _("Matching cards")
    controls = (
        (_("Drag"), _("move a card, or swap two")),
        (_("Click, then click"), _("the same, without dragging")),
        (_("Arrow keys"), _("choose a place")),
        (_("Space bar"), _("pick a card up, or put it down")),
    )
    least_zoom = 40
    pace = 3

    def __init__(self, deck: Deck, frame: Frame) -> None:
        super().__init__()
        self.deck, self.table = deck, Table(frame)
        self.goal = _(
            "Fill the frame so that neighbouring cards share exactly one key."
        )
        if deck.has_labels:
            self.goal = _(
                "Fill the frame so that neighbours share a question and its answer."
            )
        count = len(deck.cards)
        self.holds: list[int | None] = [*[None] * count, *range(count)]
        """The card in each slot."""
        self._slots = [*range(count, 2 * count)]
        self._final: dict[int, int] = {}
        self._fronts = [centred(cards.draw_front(deck, card)) for card in range(count)]
        finish = cards.draw_back if deck.has_backs else cards.draw_front
        self._finished = cache(
            lambda card: centred(finish(deck, card), self.table.final_scale)
        )
        self.sprites = _CURSOR, _CHOSEN, _TARGET, _MATCH, _CLASH
        self.background = self.table.draw(cleared=False)
        self._rings: dict[str, int | None] = dict.fromkeys(
            ["cursor", "chosen", "target"]
        )
        self._grip: tuple[int, Point] | None = None
        """The card under the pointer, and where it was pressed."""
        self._carried: Point | None = None

    @property
    def won(self) -> bool:
        """Whether the frame holds a solution, whichever way round."""
        return bool(self._final)

    def fit(self, shape: float) -> None:
        """Put the tray below the frame or beside it."""
        table = Table((self.table.rows, self.table.cols), shape)
        if table.slots != self.table.slots:
            self.table, self.focus = table, None
            self.background = table.draw(cleared=self.won)
            self._finished.cache_clear()

    def piece_ids(self) -> Iterable[PieceId]:
        """Yield the cards, the rings and the badges."""
        slots = range(self.table.count)
        badges = {name for slot in slots for name in self._badges(slot)}
        return [*slots, *self._rings, *sorted(badges)]

    def piece(self, name: Any) -> Piece:
        """Return a card, a ring or a badge."""
        if isinstance(name, int):
            return self._card(name)
        if self.won:
            return Piece(name, None)
        if name in self._rings:
            if (slot := self._rings[name]) is None:
                return Piece(name, None)
            sprite = {"cursor": _CURSOR, "chosen": _CHOSEN, "target": _TARGET}[name]
            return Piece(
                name, sprite, *self.table.slots[slot], layer=2 + (name == "chosen")
            )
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
                self._ring("cursor", self._rings["chosen"] or self.table.count)
            elif event.name in ARROWS:
                self._ring(
                    "cursor", self.table.slot_towards(cursor, *ARROWS[event.name])
                )
            else:
                yield from self._choose(cursor)

    def allows(self, move: Move) -> bool:
        """Say whether a move takes a card to another slot."""
        inside = all(0 <= slot < len(self.holds) for slot in move)
        return (
            inside
            and len(move) == len({*move}) == 2
            and self.holds[move[0]] is not None
        )

    def apply(self, move: Move) -> None:
        """Swap what two slots hold."""
        one, other = move
        self.holds[one], self.holds[other] = self.holds[other], self.holds[one]
        for slot in move:
            self.touched.update(self._badges(slot))
            if (card := self.holds[slot]) is not None:
                self._slots[card] = slot
                self.touched.add(card)
        self._ring("chosen", None)
        self._ring("target", None)
        self.focus = self.table.slots[other]
        self._judge()

    def revert(self, move: Move) -> None:
        """Swap them back."""
        self.apply(move[::-1])

    def planner(self) -> Callable[[], Plan]:
        """Return a job that completes the layout that most of the frame agrees with."""
        holds, table = list(self.holds), self.table

        def plan() -> Plan:
            result = cards.solve(self.deck, size=(table.rows, table.cols), count=1)
            if result.status != Status.SOLVED or not result.layout:
                return no_plan(result.reason)
            layouts = [
                [card for row in layout for card in row]
                for layout in symmetries(result.layout)
                if len(layout) == table.rows
            ]
            wanted = max(layouts, key=lambda each: sum(map(operator.eq, each, holds)))
            return Plan([*_swaps(holds, wanted, table)])

        return plan

    def point_out(self, moves: Sequence[Move]) -> Phrase:
        """Ring a card, and the place where it belongs."""
        origin, target = moves[0]
        self._ring("target", target)
        self._ring("chosen", origin)
        return _("The ringed card goes in the dotted place.")

    def facts(self) -> Sequence[Fact]:
        """Return how many cards are in the frame."""
        count = self.table.count
        placed = count - self.holds[:count].count(None)
        return [(_("In the frame"), verbatim(f"{placed}/{count}"))]

    def recipe(self) -> dict[str, Any]:
        """Return the size."""
        return {"size": (self.table.rows, self.table.cols)}

    def to_json(self) -> dict[str, Any]:
        """Return the deck."""
        return {"puzzle": cards.to_json(self.deck)}

    def _card(self, card: int) -> Piece:
        if self.won:
            x, y = self.table.final_place(self._final[card])
            return Piece(card, self._finished(card), x, y, flipped=True)
        if self._carried and self._grip and self._grip[0] == card:
            return Piece(
                card, self._fronts[card], *self._carried, layer=5, instant=True
            )
        return Piece(card, self._fronts[card], *self.table.slots[self._slots[card]])

    def _resting(self, slot: int) -> int | None:
        """Return the card in a slot, unless it is being carried away."""
        lifted = self._carried and self._grip and self._grip[0] == self.holds[slot]
        return None if lifted else self.holds[slot]

    def _badge(self, one: int | None, other: int | None) -> Sprite | None:
        if one is None or other is None:
            return None
        shared = self.deck.cards[one].shared(self.deck.cards[other])
        return _MATCH if len(shared) == 1 else _CLASH

    def _badges(self, slot: int) -> list[str]:
        pairs = (sorted((slot, other)) for other in self.table.neighbours(slot))
        return [f"{one}-{other}" for one, other in pairs]

    def _point(self, pointer: Pointer) -> Iterator[Move]:
        if pointer.phase == "press":
            self._let_go()
            slot = self.table.slot_at(pointer.x, pointer.y)
            if slot is not None and (card := self.holds[slot]) is not None:
                self._grip = card, (pointer.x, pointer.y)
            return
        if self._grip:
            card, (x, y) = self._grip
            home = self._slots[card]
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
            self.touched.update([card, *self._badges(self._slots[card])])
        self._grip = self._carried = None
        self._ring("cursor", None)

    def _choose(self, slot: int | None) -> Iterator[Move]:
        chosen = self._rings["chosen"]
        if slot is None or slot == chosen:
            self._ring("chosen", None)
        elif chosen is not None:
            yield chosen, slot
        elif self.holds[slot] is not None:
            self._ring("chosen", slot)

    def _ring(self, name: str, slot: int | None) -> None:
        if slot != self._rings[name]:
            self._rings[name] = slot
            self.touched.add(name)
            self.focus = self.focus if slot is None else self.table.slots[slot]

    def _judge(self) -> None:
        """On a win, lay the cards out so that the message reads the usual way."""
        table, was_won = self.table, self.won
        placed = [card for card in self.holds[: table.count] if card is not None]
        self._final = {}
        layout = in_rows(placed, table.cols)
        if len(placed) == table.count and is_solution(self.deck, layout):
            order = (card for row in reading_order(self.deck, layout) for card in row)
            self._final = {card: slot for slot, card in enumerate(order)}
            self.focus = table.width / 2, table.height / 2
        if self.won != was_won:
            self.background = table.draw(cleared=self.won)
            self.touched.update(self.piece_ids())


def _swaps(holds: list[int | None], wanted: list[int], table: Table) -> Iterator[Move]:
    """Yield moves that fill the frame, each beside the most cards already right."""
    right = {slot for slot, card in enumerate(wanted) if holds[slot] == card}
    while wrong := [slot for slot in range(table.count) if slot not in right]:
        slot = max(
            wrong, key=lambda slot: len(right.intersection(table.neighbours(slot)))
        )
        origin = holds.index(wanted[slot])
        if origin != slot:
            holds[origin], holds[slot] = holds[slot], holds[origin]
            yield origin, slot
        right.add(slot)


def start(puzzle: Deck, draw_options: object = None) -> CardsGame:
    """Set up a game. A deck that does not name its frame is solved to find it."""
    check_limit(len(puzzle.cards), MAX_CELLS, _("cells in a game"))
    frame = puzzle.frame or cards.solve(puzzle, count=1).frame
    if not frame:
        raise InputError(_("no frame suits this deck: `damier cards solve` says why"))
    return CardsGame(puzzle, frame)


def restore(saved: Document) -> CardsGame:
    """Set up a saved game again, unplayed."""
    return start(cards.load(saved_puzzle(saved)))
