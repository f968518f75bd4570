"""The page itself, in Chromium. Every test also fails on a console error."""

import re
from itertools import pairwise
from pathlib import Path
from threading import Event

import pdfplumber
import pytest
from playwright.sync_api import expect, sync_playwright

from damier import cards, maze, pipes, slide
from damier.cards.game.tabletop import Tabletop
from damier.core.language import _
from damier.core.progress import task
from damier.kinds import KINDS
from damier.pipes.draw import centre
from damier.studio.guard import MAX_BODY_BYTES

EXAMPLES = Path(__file__).parents[2] / "examples"
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}
PATIENCE = 120_000  # Milliseconds: the first puzzle of a kind may have to compile.

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser(program):
    chromium = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def visit(browser, studio):
    contexts, complaints = [], []

    def open_page(path, address=studio.address, **settings):
        contexts.append(browser.new_context(**{"locale": "en-GB"} | settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda line: line.type == "error" and complaints.append(line)
        )
        page.on("request", lambda sent: address in sent.url or complaints.append(sent))
        page.goto(address + path)
        return settled(page)

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def settled(page):
    page.wait_for_selector(".workspace:not([aria-busy])")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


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


def drop(page, name, content):
    script = """([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      const settings = { dataTransfer, bubbles: true, cancelable: true };
      document.querySelector(".desk").dispatchEvent(new DragEvent("drop", settings));
    }"""
    page.evaluate(script, [name, list(content)])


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


def test_options_change_the_preview_and_a_bookmark_brings_it_back(visit, studio):
    page = visit("/")
    page.get_by_label("Rows").fill("7")
    expect(page.locator("code")).to_contain_text("--size 7x")
    page.get_by_label("Hexagons").check()
    expect(page.locator("code")).to_contain_text("--shape hex")
    first, bookmark = page.inner_html(".sheet"), page.url.removeprefix(studio.address)
    command = page.text_content("code")
    button(page, "Another one").click()
    assert settled(page).inner_html(".sheet") != first
    assert visit(bookmark).inner_html(".sheet") == first
    page.go_back()
    expect(page.locator("code")).to_contain_text(command)


def test_an_error_stands_beside_its_field_until_it_is_mended(visit):
    page = visit("/pipes/make?barriers=0.5")
    field = page.locator('[data-key="barriers"]')
    expect(field.get_by_role("alert")).to_contain_text("“Rules = Net”")
    expect(field.locator("input")).to_have_attribute("aria-invalid", "true")
    page.get_by_role("radio", name="Net").check()
    expect(field.locator(".error")).to_be_hidden()
    expect(page.locator(".sheet")).to_be_visible()


def test_an_error_names_choices_as_the_form_does_and_offers_a_way_out(visit):
    page = visit("/maze/make?shape=hex&algorithm=sidewinder&lang=fr")
    error = page.locator('[data-key="algorithm"] .error')
    expect(error).to_contain_text("«\u00a0Kruskal\u00a0», ")
    page.locator(".notice").get_by_role("button").click()
    expect(error).to_be_hidden()
    assert "shape=hex" in page.url and "algorithm" not in page.url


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


def test_sliding_tiles_download_to_be_cut_out(visit):
    page = visit("/slide/make?size=3")
    with page.expect_download() as download:
        button(page, "Tiles to cut out").click()
    with pdfplumber.open(download.value.path()) as pdf:
        assert "Cut out the tiles" in pdf.pages[0].extract_text()


def test_an_uploaded_file_is_solved_and_its_name_stays_text(visit, tmp_path):
    page = visit("/maze/make")
    name, content = "<img src=x>.txt", (EXAMPLES / "island.txt").read_bytes()
    chooser = page.get_by_label("Your own puzzle")
    chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    length = maze.solve(maze.load(EXAMPLES / "island.txt")).length
    expect(page.locator(".verdict")).to_contain_text(f"{length} moves")
    expect(page.locator('[data-key="file"] .chooser')).to_have_text(name)
    (tmp_path / "huge.txt").write_bytes(bytes(MAX_BODY_BYTES + 1))
    chooser.set_input_files(tmp_path / "huge.txt")
    expect(page.locator('[data-key="file"] .error')).to_contain_text("too large")


def test_dropped_files_find_their_place(visit, picture):
    page = visit("/slide/make")
    drop(page, "disc.png", picture("red"))
    expect(page.locator(".sheet image").first).to_be_attached()
    drop(page, "tables.csv", (EXAMPLES / "times-tables.csv").read_bytes())
    expect(page.get_by_role("heading", level=1)).to_have_text("Matching cards")
    expect(page.locator(".sheet")).to_contain_text("×")


def test_worksheets_download_as_a_pdf_in_french(visit):
    page = visit("/maze/print?size=6&book.count=2", locale="fr-FR")
    page.get_by_label("Titre").fill("<b>CM1</b> & été")
    expect(page.locator(".sheet").first).to_contain_text("<b>CM1</b> & été")
    with page.expect_download() as download:
        button(page, "Fiches, PDF").click()
    assert download.value.suggested_filename == "maze-sheets.pdf"
    with pdfplumber.open(download.value.path()) as pdf:
        assert ["<b>CM1</b> & été" in each.extract_text() for each in pdf.pages] == [
            True
        ] * 2
    button(page, "English").click()
    expect(page.get_by_label("Title")).to_have_value("<b>CM1</b> & été")


def test_the_slider_scrubs_through_methods_side_by_side(visit):
    page = visit("/maze/watch?size=5&seed=1")
    page.get_by_label("Shortest route").check()
    expect(page.locator(".panel")).to_have_count(3)
    slider = page.get_by_role("slider", name="Step")
    slider.press("End")
    expect(page.locator(".panel.done")).to_have_count(3)
    slider.fill("2")
    expect(page.locator(".panel .counter")).to_have_text(["2"] * 3)


def test_long_work_can_be_cancelled_and_tried_again(visit, monkeypatch):
    stopped = Event()

    def endless(board, **options):
        try:
            with task(_("Solving")) as work:
                while not stopped.wait(0.01):
                    work.advance()
        finally:
            stopped.set()

    monkeypatch.setattr(slide, "solve", endless)
    page = visit("/slide/make")
    page.get_by_label("Show the solution").check()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".note")).to_contain_text("Solving")
    button(page, "Cancel").click()
    assert stopped.wait(60)
    expect(button(page, "Try again")).to_be_visible()
    page.get_by_label("Show the solution").uncheck()
    expect(page.locator(".notice")).to_be_hidden()


@pytest.mark.parametrize("kind", KINDS)
def test_every_view_fits_a_phone_in_french_and_in_the_dark(visit, kind):
    page = visit(f"/{kind}/make?lang=fr", **PHONE, color_scheme="dark")
    for index in range(page.locator(".views a").count()):
        page.locator(".views a").nth(index).tap()
        expect(settled(page).locator(".notice")).to_be_hidden()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    ground = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(ground)
    button(page, "Clair ou sombre").tap()
    assert page.evaluate(ground) != dark


def test_a_fifth_kind_has_every_view(visit, fifth_kind):
    page = visit("/lamps/make?seed=1")
    page.get_by_label("Show the solution").check()
    expect(page.locator(".verdict")).to_contain_text("Solved")
    page.get_by_role("link", name="Play").click()
    button(settled(page), "Solution").click()
    expect(page.get_by_text("Here is the solution")).to_be_visible()
    page.get_by_role("link", name="Watch").click()
    expect(settled(page).get_by_text(re.compile(r"Flip \d"))).to_be_visible()
    page.get_by_role("link", name="Worksheets").click()
    expect(settled(page).get_by_text("Page 1 of 10")).to_be_visible()


def test_an_answer_is_checked_typed_or_from_a_file(visit, tmp_path):
    page = visit("/slide/make?size=3x3&seed=1")
    page.get_by_role("textbox", name="Answer").fill("U9")
    page.keyboard.press("Enter")
    expect(page.locator(".pill.bad")).to_contain_text("finds no tile to slide upwards")
    (tmp_path / "a.txt").write_text(slide.solve(slide.generate(3, 3, seed=1)).moves)
    page.locator(".answer input").set_input_files(tmp_path / "a.txt")
    expect(page.locator(".pill.good")).to_contain_text("as short as can be")
