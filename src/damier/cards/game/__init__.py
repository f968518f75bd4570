"""Matching cards as a game."""

from damier.cards.game.rules import MOST_CELLS, CardsGame, restore, start

__all__ = ["MOST_CELLS", "CardsGame", "restore", "start"]
