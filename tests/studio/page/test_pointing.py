"""Dropping a photo of a maze, and clicking its ends, in the page."""

from dataclasses import replace
from pathlib import Path

from browsing import button, drop, settled
from maze_photos import encoded, export, line_drawing
from playwright.sync_api import expect

from damier import maze

PHOTO = Path(__file__).parents[2] / "ordinary" / "photo.jpg"


def click(page, prompt, across, down):
    expect(page.locator(".verdict")).to_contain_text(prompt)
    picture = settled(page).locator(".pointing svg")
    box = picture.bounding_box()
    picture.click(position={"x": across * box["width"], "y": down * box["height"]})


def test_a_dropped_photo_shows_its_way_out(visit):
    page = visit("/slide/make")
    drop(page, {"photo.jpg": PHOTO.read_bytes()})
    expect(page.locator(".verdict")).to_contain_text("94 moves")
    expect(page.locator(".sheet image")).to_be_attached()
    expect(page.get_by_text("a maze of 15x15 cells")).to_be_visible()


def test_missing_ends_are_clicked_and_can_be_clicked_again(visit):
    puzzle = replace(maze.generate(8, seed=1), gates=())
    page = visit("/maze/make")
    drop(page, {"closed.png": encoded(export(puzzle))})
    for row in (7, 3):
        click(page, "Click the start", 1 / 16, 1 / 16)
        click(page, "Click the exit", 15 / 16, (row + 0.5) / 8)
        length = maze.solve(puzzle, to=(row, 7)).length
        expect(page.locator(".verdict")).to_contain_text(f" {length} moves")
        button(page, "Click the ends").click()


def test_a_large_round_maze_asks_only_for_its_exit(visit):
    puzzle = maze.generate(5, shape="circle", ends="centre", seed=1)
    page = visit("/maze/make")
    drop(page, {"round.png": encoded(line_drawing(puzzle, 60, 4))})
    click(page, "Click the exit", 0.5, 0.5)
    expect(page.locator(".verdict")).to_contain_text("pixels")
