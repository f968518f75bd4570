"""Games, played in the page."""

import re
from itertools import pairwise

import pytest
from browsing import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    button,
    expect_moves,
    on_screen,
    settled,
    swipe,
)
from playwright.sync_api import expect

from damier import cards, maze, pipes, slide
from damier.cards.game.tabletop import Tabletop
from damier.pipes.draw import centre


def expect_win(page, moves):
    expect(page.locator(".won .message")).to_contain_text(f"Solved in {moves} moves")


def test_a_maze_is_won_by_keyboard_across_a_reload(visit):
    path = maze.solve(maze.generate(5, seed=1)).path.tolist()
    arrows = {(-1, 0): "Up", (1, 0): "Down", (0, -1): "Left", (0, 1): "Right"}
    keys = [arrows[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(path)]
    page = visit("/maze/make?size=5&seed=1")
    page.get_by_role("link", name="Play").press("Enter")
    settled(page)
    for key in keys[:3]:
        page.keyboard.press(f"Arrow{key}")
    expect_moves(page, 3)
    page.reload()
    expect_moves(page, 3)
    page.keyboard.press("Control+z")
    expect_moves(page, 2)
    for key in keys[2:]:
        page.keyboard.press(f"Arrow{key}")
    expect_win(page, len(keys))


def test_a_sliding_puzzle_is_won_by_mouse_after_a_hint(visit):
    board = slide.generate(3, moves=5, seed=1)
    tiles = board.moved_tiles(slide.solve(board).moves)
    page = visit("/slide/play?size=3&moves=5&seed=1")
    button(page, "Hint").click()
    expect(page.locator(".message")).to_contain_text(f"Slide tile {tiles[0]} ")
    for count, tile in enumerate(tiles, 1):
        page.locator(f'.piece[data-id="{tile}"]').click(force=count == 1)
        expect_moves(page, count)
    expect_win(page, 5)


def test_a_begun_game_is_left_only_when_confirmed_and_is_not_pushed_out(visit, studio):
    page = visit("/pipes/play?size=3&seed=1")
    page.mouse.click(*on_screen(page, *centre((1, 1))))
    for name in ("Restart", "New game"):
        button(page, name).click()
        expect(page.locator(".message")).to_contain_text(f"“{name}” again")
    page.get_by_role("link", name="Mazes").click()
    for _game in range(20):
        studio.ask("start", "slide", {"size": "2"})
    settled(page).get_by_role("link", name="Pipes").click()
    expect_moves(settled(page), 1)


def test_pipes_are_won_by_touch_on_a_phone(visit):
    turns = pipes.solve(pipes.generate(3, seed=1)).turns
    page = visit("/pipes/play?size=3&seed=1", **PHONE)
    for cell, count in enumerate(turns.ravel()):
        place = on_screen(page, *centre(divmod(cell, 3)))
        for _turn in range(count):
            page.touchscreen.tap(*place)
    expect_win(page, turns.sum())


def test_cards_are_won_by_dragging_and_show_their_message(visit):
    layout = cards.solve(cards.generate(message="Gate", seed=1)).layout
    page = visit("/cards/play?message=Gate&seed=1")
    slots = Tabletop((2, 2), shape=2).slots
    request = [card for row in layout for card in row]
    for slot, card in enumerate(request):
        page.mouse.move(*on_screen(page, *slots[4 + card]))
        page.mouse.down()
        page.mouse.move(*on_screen(page, *slots[slot]), steps=3)
        page.mouse.up()
    expect_win(page, 4)
    for card, letter in zip(request, "Gate", strict=True):
        back = page.locator("defs > g", has_text=re.compile(f"^{letter}$"))
        face = page.locator(f'.piece[data-id="{card}"] use')
        expect(face).to_have_attribute("href", f"#{back.get_attribute('id')}")


def test_a_game_outlives_the_server_and_its_solution_plays_out(visit, serving):
    with serving() as first:
        page = visit("/slide/play?size=2&moves=4&seed=1", first.address)
        move = slide.solve(slide.generate(2, moves=4, seed=1)).moves[0]
        key = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}[move]
        page.keyboard.press(f"Arrow{key}")
        expect_moves(page, 1)
    with serving(first.port):
        page.reload()
        expect_moves(page, 1)
        button(page, "Solution").click()
        expect(page.locator(".won .message")).to_contain_text("4 moves in all")
        page.close()


def test_a_large_board_holds_only_the_pieces_in_view(visit):
    page = visit("/pipes/play?size=100&seed=1")
    first, last = (page.locator(f'.piece[data-id="{cell}"]') for cell in (101, 9898))
    board = page.get_by_role("application")
    board.evaluate("board => board.scrollTo(0, 0)")
    expect(first).to_be_attached()
    expect(last).not_to_be_attached()
    assert page.locator(".piece").count() < 2500
    board.evaluate("board => board.scrollTo(1e6, 1e6)")
    expect(last).to_be_attached()
    expect(first).not_to_be_attached()


def piece(page, name):
    return page.locator(f'.piece[data-id="{name}"]')


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_keys_play_after_a_click_on_any_link_or_button(visit):
    page = visit("/maze/play?seed=1")
    page.get_by_role("link", name="Pipes").click()
    settled(page).keyboard.press("ArrowLeft")
    page.keyboard.press("Space")
    expect_moves(page, 1)
    for moves, name in enumerate(["Light or dark", "Français"], 2):
        button(page, name).click()
        expect(page.locator("html")).to_have_attribute(
            "lang", "en" if moves < 3 else "fr"
        )
        settled(page).keyboard.press("Space")
        expect_moves(page, moves)


def test_space_presses_a_button_that_was_reached_by_tab(visit):
    page = visit("/pipes/play?size=3&seed=1")
    page.keyboard.press("Tab")
    button(page, "Lock mode").press("Space")
    expect(button(page, "Lock mode")).to_have_attribute("aria-pressed", "true")
    expect_moves(page, 0)


def test_a_zoomed_board_stays_still_under_a_finger(visit):
    page = visit("/pipes/play?size=12&seed=1", **PHONE)
    for _step in range(3):
        button(page, "Zoom in").tap()
    left, top, *_size = page.locator(".board").bounding_box().values()
    before = on_screen(page, 0, 0)
    for moves in (1, 2, 3):
        page.touchscreen.tap(left + 30, top + 30)
        expect_moves(page, moves)
    assert on_screen(page, 0, 0) == before
    assert page.locator('.piece[style*="rotate(270deg)"]').count() == 1


def test_a_zoomed_table_moves_the_card_that_was_tapped(visit):
    page = visit("/cards/play?size=3&seed=1", **PHONE)
    for _step in range(2):
        button(page, "Zoom in").tap()
    page.locator(".board").evaluate("board => board.scrollTo(1e6, 0)")
    first, second = (middle(piece(page, card)) for card in (0, 1))
    page.touchscreen.tap(*first)
    expect(piece(page, "chosen")).to_be_attached()
    page.touchscreen.tap(*second)
    expect_moves(page, 1)
    page.wait_for_function("() => !document.getAnimations().length")
    assert middle(piece(page, 0)) == pytest.approx(second, abs=1)


def test_a_swipe_scrolls_and_turns_no_tile(visit, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can swipe")
    page = visit("/pipes/play?size=5&seed=1", **PHONE)
    swipe(page, on_screen(page, *centre((3, 2))), (0, -120))
    page.wait_for_function("() => scrollY > 50")
    button(page, "Check").dispatch_event("click")
    expect(page.locator(".message.said")).to_be_attached()
    expect_moves(page, 0)


def test_a_phone_is_told_of_taps_and_has_the_whole_board_on_its_side(visit):
    page = visit("/pipes/play?size=8&seed=1", **PHONE_ON_ITS_SIDE)
    expect(page.locator(".rules")).to_contain_text("Tap")
    expect(page.locator(".rules")).not_to_contain_text("click")
    for part in (
        page.locator(".board > svg"),
        button(page, "Zoom in"),
        button(page, "Undo"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".board > svg").bounding_box()["height"] > 280


def test_a_hinted_card_is_moved_by_two_clicks(visit):
    page = visit("/cards/play?size=2&seed=1")
    button(page, "Hint").click()
    places = [middle(piece(page, name)) for name in ("hinted", "target")]
    for place in places:
        page.mouse.click(*place)
    expect_moves(page, 1)


def test_a_game_goes_on_when_only_its_look_changes(visit):
    page = visit("/slide/play?size=3&seed=1")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".figures dd").first).not_to_have_text("0")
    page.keyboard.press("h")
    expect(page.locator(".message")).to_contain_text("Slide tile")
    moves = page.locator(".figures dd").first.inner_text()
    page.get_by_text("More options").click()
    with page.expect_response("**/api/start*"):
        page.get_by_label("Black and white").check()
    expect_moves(settled(page), moves)


def test_a_solution_that_is_redone_is_still_shown_as_helped(visit):
    page = visit("/slide/play?size=2&moves=2&seed=1")
    button(page, "Solution").click()
    expect(page.locator(".won")).to_be_attached()
    for name in ("Restart", "Redo", "Redo"):
        button(page, name).click()
    expect(page.locator(".won .message")).to_contain_text("Here is the solution")
    assert page.locator(".confetti").count() == 0


def test_no_key_is_lost_when_the_studio_starts_again(visit, serving):
    with serving() as first:
        page = visit("/pipes/play?size=3&seed=1", first.address)
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Space")
        expect_moves(page, 1)
        page.evaluate("() => { for (let id = 0; id < 999; id++) clearTimeout(id); }")
    with serving(first.port):
        page.keyboard.press("Space")
        expect_moves(page, 2)
        assert page.locator('.piece[style*="rotate(180deg)"]').count() == 1
        page.close()


def test_two_tabs_each_play_their_own_game(visit):
    first = visit("/pipes/play?size=3&seed=1")
    first.keyboard.press("Space")
    expect_moves(first, 1)
    second = first.context.new_page()
    second.goto(first.url)
    expect_moves(settled(second), 1)
    for page in (first, second):
        page.keyboard.press("Space")
        expect_moves(page, 2)


def test_the_page_goes_on_once_a_stopped_studio_answers(visit):
    page = visit("/pipes/play?size=3&seed=1")
    page.evaluate("""() => {
      window.working = fetch;
      window.fetch = () => Promise.reject(new TypeError());
    }""")
    page.keyboard.press("Space")
    expect(page.locator(".notice")).to_contain_text("has stopped")
    page.evaluate("() => { window.fetch = working; }")
    expect(page.locator(".notice")).to_be_hidden()
    page.keyboard.press("Space")
    expect_moves(page, 1)


@pytest.mark.parametrize(("view", "levels"), [("make", 1), ("print", 2)])
def test_a_button_saves_the_page_that_the_command_writes(
    visit, damier, tmp_path, view, levels
):
    page = visit(f"/pipes/{view}?size=3&seed=1&book.count=2")
    button(page, "Web page").click()
    page.get_by_label("With hints").check()
    with page.expect_download() as saving:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    words = ["book", "pipes", "--count", 2] if levels > 1 else ["pipes", "new"]
    damier(*words, "--size", 3, "--seed", 1, "--hints", "-o", "x.html")
    assert saving.value.path().read_bytes() == (tmp_path / "x.html").read_bytes()
