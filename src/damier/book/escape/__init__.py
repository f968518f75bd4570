"""An escape game: a chain of puzzles with messages, from one recipe."""

from damier.book.escape.making import EscapeGame, check_paths, files, make, save
from damier.book.escape.recipe import EscapeRecipe, is_escape, load_recipe
from damier.book.escape.sample import sample

__all__ = [
    "EscapeGame",
    "EscapeRecipe",
    "check_paths",
    "files",
    "is_escape",
    "load_recipe",
    "make",
    "sample",
    "save",
]
