"""Games, played in the page."""

import re
from itertools import pairwise

from browsing import PHONE, button, settled
from playwright.sync_api import expect

from damier import cards, maze, pipes, slide
from damier.cards.game.tabletop import Tabletop
from damier.pipes.draw import centre


def on_screen(page, x, y):
    script = """(board, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
      return [point.x, point.y];
    }"""
    return page.locator(".board > svg").evaluate(script, [x, y])


def expect_moves(page, moves):
    expect(page.locator(".figures dd").first).to_have_text(str(moves))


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


def test_a_begun_game_is_left_only_when_confirmed_and_is_not_pushed_out(visit):
    page = visit("/pipes/play?size=3&seed=1")
    with page.expect_response("**/api/save*") as saving:
        page.mouse.click(*on_screen(page, *centre((1, 1))))
    saving.value.finished()
    for name in ("Restart", "New game"):
        button(page, name).click()
        expect(page.locator(".message")).to_contain_text(f"“{name}” again")
    expect_moves(page, 1)
    page.evaluate("""() => {
      const opened = Array.from({ length: 30 }, (_, key) => [`${key}`, {}]);
      const games = [...opened, ...JSON.parse(localStorage.games)];
      localStorage.games = JSON.stringify(games);
    }""")
    button(page, "New game").click()
    expect_moves(page, 0)
    kept = page.evaluate("JSON.parse(localStorage.games)")
    assert len(kept) == 21 and len(kept[0][1]["saved"]["moves"]) == 1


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
        with page.expect_response("**/api/save*") as saving:
            page.keyboard.press(f"Arrow{key}")
        saving.value.finished()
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
