"""Worksheets and books of puzzles, with their answers."""

from damier.book.binding import check_paths, files, pages, save
from damier.book.making import make
from damier.book.model import Book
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
