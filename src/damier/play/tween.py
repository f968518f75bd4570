"""Where pieces are, on their way from one place to the next."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from damier.play.pieces import Piece, PieceId

FLIP_SECONDS = 0.9


class Pose(NamedTuple):
    """A piece in motion. `squeeze` is the share of its width that shows."""

    piece: Piece
    squeeze: float = 1


class _Tween(NamedTuple):
    origin: Piece
    start: float
    seconds: float


def between(origin: Piece, target: Piece, share: float) -> Pose:
    """Return a piece's pose, a share of the way from its origin to its target."""
    piece = target._replace(
        x=origin.x + (target.x - origin.x) * share,
        y=origin.y + (target.y - origin.y) * share,
        angle=origin.angle + (target.angle - origin.angle) * share,
    )
    if origin.flipped == target.flipped:
        return Pose(piece)
    if share < 0.5:
        piece = piece._replace(sprite=origin.sprite, flipped=origin.flipped)
    return Pose(piece, abs(math.cos(math.pi * share)))


class Tweens:
    """The pieces on a board. Only those that move cost anything."""

    def __init__(self) -> None:
        self.targets: dict[PieceId, Piece] = {}
        self._running: dict[PieceId, _Tween] = {}

    @property
    def moving(self) -> bool:
        """Whether any piece has yet to arrive."""
        return bool(self._running)

    def move_to(self, pieces: Iterable[Piece], now: float, seconds: float) -> None:
        """Send pieces on to new places, from wherever they have got to."""
        targets = self.targets
        for piece in pieces:
            name = piece.id
            old = targets.get(name)
            if piece.sprite is None:
                targets.pop(name, None)
                self._running.pop(name, None)
                continue
            if old is None or piece.instant or not seconds:
                self._running.pop(name, None)
            elif old.flipped != piece.flipped:
                self._running[name] = _Tween(
                    self._pose(name, now).piece, now, FLIP_SECONDS
                )
            elif old.x != piece.x or old.y != piece.y or old.angle != piece.angle:
                self._running[name] = _Tween(self._pose(name, now).piece, now, seconds)
            targets[name] = piece

    def poses(self, now: float) -> list[Pose]:
        """Return the pieces in motion; each is given one last time, at rest."""
        poses = [self._pose(name, now) for name in self._running]
        self._running = {
            name: tween
            for name, tween in self._running.items()
            if now < tween.start + tween.seconds
        }
        return poses

    def _pose(self, name: PieceId, now: float) -> Pose:
        target, tween = self.targets[name], self._running.get(name)
        if tween is None or now >= tween.start + tween.seconds:
            return Pose(target)
        share = (now - tween.start) / tween.seconds
        if tween.origin.flipped != target.flipped:
            return between(tween.origin, target, share)
        # A brisk start answers the player at once, and hides a change of course.
        return between(tween.origin, target, 1 - (1 - share) ** 2)
