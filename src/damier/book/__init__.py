"""Worksheets and books of puzzles, with their answers."""

from damier.book.binding import Book, check_paths, files, make, pages, save
from damier.book.options import BookOptions, SectionOptions
from damier.book.recipe import Recipe, load_recipe, plan

__all__ = [
    "Book",
    "BookOptions",
    "Recipe",
    "SectionOptions",
    "check_paths",
    "files",
    "load_recipe",
    "make",
    "pages",
    "plan",
    "save",
]
