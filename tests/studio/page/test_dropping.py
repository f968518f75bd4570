"""Puzzles dropped on the page."""

from browsing import button, drop, field
from playwright.sync_api import expect

HARDEST = "8 6 7\n2 5 4\n3 0 1\n"
ONE_MOVE = "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n"


def corridor(length):
    return f"{'#' * (length + 3)}\n#S{' ' * (length - 1)}E#\n{'#' * (length + 3)}\n"


def expect_verdict(page, words):
    expect(page.locator(".verdict")).to_contain_text(words)


def test_a_slip_is_told_by_the_reader_that_fits(visit):
    page = visit("/slide/make")
    drop(page, {"board.txt": "1 2 3\n4 5 5\n7 8 0\n"})
    expect(field(page, "file")).to_contain_text("line 2: tile 5 is repeated")
    expect(page.locator(".notice")).to_contain_text("tile 5 is repeated")
    button(page, "Remove board.txt").click()
    expect(page.locator(".notice")).to_be_empty()


def test_a_file_that_nothing_reads_leaves_the_puzzle_as_it_is(visit):
    page = visit("/maze/make?seed=1")
    drop(page, {"letter.docx": b"PK\3\4\0\0"})
    expect(page.locator(".warning")).to_contain_text("letter.docx: this is not a text")
    assert page.url.endswith("/maze/make?seed=1")
    expect(page.locator(".reading")).to_be_hidden()


def test_a_strict_match_beats_the_open_page_and_a_click_corrects_it(visit):
    page = visit("/cards/make")
    drop(page, {"fifteen.txt": ONE_MOVE})
    expect_verdict(page, "1 move,")
    page.get_by_role("link", name="Pipes").click()
    drop(page, {"eight.txt": HARDEST})
    expect_verdict(page, "31 moves")
    expect(page.locator(".reading")).to_contain_text("eight.txt was opened as")
    expect(page.get_by_label("a sliding puzzle")).to_be_checked()
    page.get_by_label("a pipes board").click()
    expect_verdict(page, "No solution")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pipes")


def test_what_was_said_of_one_file_does_not_hold_for_the_next(visit):
    page = visit("/maze/make")
    drop(page, {"first.txt": corridor(6)})
    expect_verdict(page, "6 moves")
    page.get_by_text("More options").click()
    field(page, "read.to").locator("input").fill("1,4")
    expect_verdict(page, "3 moves")
    drop(page, {"second.txt": corridor(9)})
    expect_verdict(page, "9 moves")
    drop(page, {"fifteen.txt": ONE_MOVE})
    field(page, "file").get_by_text("fifteen.txt").wait_for()
    page.get_by_text("More options").click()
    field(page, "read.goal").locator("select").select_option("blank-first")
    expect_verdict(page, "No solution")
    drop(page, {"eight.txt": HARDEST})
    expect_verdict(page, "31 moves")


def test_a_photo_goes_on_ones_own_sliding_board(visit, picture):
    page = visit("/slide/make")
    drop(page, {"eight.txt": HARDEST})
    expect_verdict(page, "31 moves")
    drop(page, {"disc.png": picture("red")})
    expect(page.locator(".sheet image").first).to_be_attached()
    expect_verdict(page, "31 moves")


def test_several_puzzle_files_are_each_a_click_away_even_after_a_reload(visit):
    page = visit("/maze/make")
    drop(page, {"a.txt": corridor(4), "b.txt": HARDEST, "c.txt": corridor(7)})
    expect_verdict(page, "4 moves")
    page.get_by_role("radio", name="b.txt").click()
    expect_verdict(page, "31 moves")
    page.reload()
    page.get_by_role("radio", name="c.txt").click()
    expect_verdict(page, "7 moves")
