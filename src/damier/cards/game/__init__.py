"""Matching cards as a game."""

from damier.cards.game.rules import MAX_CELLS, CardsGame, restore, start

__all__ = ["MAX_CELLS", "CardsGame", "restore", "start"]
