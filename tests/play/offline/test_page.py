"""The offline page, as a player uses it."""

import io
import json
import re
import zlib
from base64 import b64decode
from hashlib import sha256
from itertools import chain
from pathlib import Path

import pytest
from browsing import PHONE, PHONE_ON_ITS_SIDE, button, expect_moves, on_screen, swipe
from PIL import Image
from playwright.sync_api import expect

from damier import cards, maze, pipes, slide
from damier.book import escape
from damier.cards.model import symmetries
from damier.core.errors import InputError
from damier.core.source import Source
from damier.kinds import KINDS
from damier.pipes.draw import centre
from damier.play.offline.page import web_page
from damier.play.offline.seal import seal
from damier.play.session import clock_text

SMALL = {
    "maze": {"size": 4, "shape": "hex"},
    "slide": {"size": 3, "moves": 4},
    "pipes": {"size": (2, 3)},
    "cards": {"message": "Oven"},
}
MARKUP = "</script><!--<script><img src=x onerror=alert(1)>{count} & é"


def level(name, seed=1, **details):
    return KINDS[name].level(KINDS[name].generate(**SMALL[name], seed=seed), **details)


def places_to_press(page, game):
    """Yield the places on the board that win, from Python's solution."""
    for move in game.planner()().moves:
        if game.kind == "cards":
            yield from (page.evaluate(f"page.game.table.slots[{at}]") for at in move)
        elif game.kind == "pipes":
            yield from [centre(divmod(move[0], game.puzzle.cols))] * (move[1] % 4)
        elif game.kind == "maze":
            yield game.steering.centre(move[1])
        else:
            yield game.piece(game.rules.state[move[1]])[2:4]
        game.apply(move)


def win(page, level, touch=False):
    page.wait_for_selector(".board")
    for place in places_to_press(page, level.start()):
        (page.touchscreen.tap if touch else page.mouse.click)(*on_screen(page, *place))
    expect(page.locator(".won .message")).to_be_visible()


def content_of(source):
    packed = re.search(rb'id="content">(.*?)</script>', source)[1]
    return json.loads(zlib.decompress(b64decode(packed)))


def all_text(source):
    return re.sub(r'id="content">.*?<', "", source.decode()) + json.dumps(
        content_of(source)
    )


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_each_win_reveals_a_secret_and_unlocks_the_next(open_file, screen):
    levels = [
        level(
            name,
            title=f"Room {name}",
            story=f"Story {name}",
            secret=f"Code {name}",
            locked=True,
        )
        for name in SMALL
    ]
    source = web_page(levels, "Hunt")
    assert re.findall(r'(?:Room|Story|Code) \w+|"Oven', all_text(source)) == [
        "Room maze",
        "Story maze",
    ]
    page = open_file(source, **screen)
    page.keyboard.press("n")
    page.get_by_role("button", name="All the puzzles").click()
    expect(button(page, "Puzzle 2 of 4, locked")).to_be_disabled()
    button(page, "Close").click()
    for name, each in zip(SMALL, levels, strict=True):
        expect(page.locator(".story")).to_have_text(f"Story {name}")
        expect(page.locator(".board > svg")).to_be_in_viewport(ratio=1)
        assert f"Code {name}" not in page.content() + page.evaluate(
            "JSON.stringify(localStorage)"
        )
        win(page, each, touch=bool(screen))
        expect(page.locator(".secret").last).to_have_text(f"Code {name}")
        if name != "cards":
            button(page, "Next puzzle").click()
    page.reload()
    expect(page.locator(".prize")).to_contain_text("You have solved them all!")
    expect(page.locator(".secret").first).to_have_text("Oven")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="All the puzzles").click()
    button(page, "Start everything over").click()
    expect(page.locator(".story")).to_have_text("Story maze")
    expect_moves(page, 0)


def test_keys_work_at_once_and_moves_survive_a_reload(open_file):
    page = open_file(web_page([level("pipes")], lang="fr"))
    for key in ("Space", "ArrowLeft", "d", "a", "Control+z"):
        page.keyboard.press(key)
    expect_moves(page, 2)
    expect(page.locator("p.unseen")).to_contain_text("Ligne 2, colonne 1")
    page.reload()
    page.keyboard.press("y")
    expect_moves(page, 3)
    page.keyboard.press("r")
    expect_moves(page, 3)
    page.keyboard.press("r")
    expect_moves(page, 0)
    page.keyboard.press("h")
    expect(page.locator(".message.said")).to_have_count(0)


def test_it_plays_where_storage_is_refused(open_file):
    levels = [level("slide"), level("pipes", locked=True)]
    page = open_file(web_page(levels))
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }})"
    )
    page.reload()
    win(page, levels[0])
    page.keyboard.press("Enter")
    win(page, levels[1])


def test_hints_lead_to_a_win_from_anywhere_and_help_is_remembered(open_file):
    page = open_file(web_page([*map(level, SMALL)], hints=True))
    for _name in SMALL:
        for key in (
            "ArrowDown",
            "Space",
            "ArrowRight",
            "Space",
            "l",
            "ArrowUp",
            "Space",
            "h",
        ):
            page.keyboard.press(key)
        expect(page.locator(".message.said")).to_be_visible()
        page.evaluate("page.level.pace = 1000")
        page.keyboard.press("s")
        expect(page.locator(".won .message")).to_contain_text("Here is the solution")
        page.keyboard.press("r")
        page.evaluate("while (!page.game.won) page.handle({ key: 'y' })")
        expect(page.locator(".won .message")).to_contain_text("Here is the solution")
        page.keyboard.press("n")
    assert page.locator(".confetti").count() == 0


def test_a_finger_drags_a_card_on_a_phone_on_its_side(open_file):
    page = open_file(
        web_page([level("cards", story="Once\nupon a time")]), **PHONE_ON_ITS_SIDE
    )
    for part in (page.locator(".board > svg"), button(page, "Restart")):
        expect(part).to_be_in_viewport(ratio=1)
    start, end = (
        on_screen(page, *page.evaluate(f"page.game.table.slots[{at}]")) for at in (4, 0)
    )
    swipe(page, start, (end[0] - start[0], end[1] - start[1]))
    expect_moves(page, 1)


@pytest.mark.parametrize("hints", [False, True])
def test_every_button_is_in_sight_on_every_screen_in_french(open_file, hints):
    page = open_file(web_page([level("slide"), level("pipes")], lang="fr", hints=hints))
    outside = """[...document.querySelectorAll(".button, .frame")].filter((part) => {
      const { right, bottom } = part.getBoundingClientRect();
      return right > innerWidth || bottom > innerHeight;
    }).map((part) => part.textContent)"""
    for _level in range(2):
        for width, height in (320, 568), (568, 320), (768, 1024), (1024, 768):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(outside) == [], (width, height)
        page.keyboard.press("n")


def test_a_users_text_stays_text(open_file):
    only = level("slide", title=MARKUP, story=MARKUP, secret=MARKUP)
    page = open_file(web_page([only], MARKUP))
    win(page, only)
    assert page.title() == MARKUP
    for part in ("h1", ".titles p", ".story", ".secret"):
        expect(page.locator(part)).to_have_text(MARKUP)


def test_cards_open_their_secret_whichever_way_round_they_lie(open_file):
    deck = cards.generate(message="Wxzq", seed=1)
    source = web_page([KINDS["cards"].level(deck)])
    assert "</text>" not in all_text(source) and "Wxzq" not in all_text(source)
    page = open_file(source)
    for layout in symmetries(cards.solve(deck).layout):
        script = """layout => {
          layout.forEach((card, slot) => page.session.play([4 + card, slot]));
          page.update();
        }"""
        page.evaluate(script, [*chain(*layout)])
        expect(page.locator(".secret")).to_have_text("Wxzq")
        page.keyboard.press("r")
        expect(page.locator(".secret")).to_have_count(0)


def test_the_script_hashes_and_unseals_as_python_does(open_file):
    page = open_file(web_page([level("slide")]))
    texts = ["a" * length for length in (0, 1, 55, 56, 63, 64, 200)]
    hashes = page.evaluate("texts => texts.map(digest)", texts)
    assert hashes == [sha256(text.encode()).hexdigest() for text in texts]
    sealed = seal(json.dumps("é🎂" * 50, ensure_ascii=False), "key")
    assert page.evaluate("sealed => unseal(sealed, 'key')", sealed) == "é🎂" * 50


@pytest.mark.parametrize("name", SMALL)
def test_without_hints_the_source_holds_no_solution(name):
    helping = {"distances", "route", "solution", "layouts"}
    for hints in (False, True):
        [packed] = content_of(web_page([level(name)], hints=hints))["levels"]
        assert any(map(packed["data"].get, helping)) == hints


def test_a_photo_is_in_the_page_once(tmp_path):
    photo = io.BytesIO()
    Image.effect_noise((60, 60), 80).save(photo, "PNG")
    (tmp_path / "photo.png").write_bytes(photo.getvalue())
    board = slide.generate(2, seed=1)
    slide.save(board, tmp_path / "x.html", picture=tmp_path / "photo.png")
    assert all_text((tmp_path / "x.html").read_bytes()).count(";base64,") == 4


@pytest.mark.parametrize(
    "options",
    [{}, {"shape": "hex"}, {"shape": "circle"}, {"weave": 1, "theme": "mouse"}],
)
def test_a_20_by_20_maze_is_under_200_kb(tmp_path, options):
    maze.save(maze.generate(20, seed=1, **options), tmp_path / "x.html", hints=True)
    assert (tmp_path / "x.html").stat().st_size < 200_000


def test_commands_and_the_library_write_the_same_page(damier, tmp_path):
    new = "pipes", "new", "--size", 3, "--seed", 1, "--lang", "fr"
    assert damier(*new, "-o", "a.html", "-o", "a.json").status == 0
    assert damier("pipes", "show", "a.json", "--lang", "fr", "-o", "b.html").status == 0
    pipes.save(pipes.generate(3, seed=1), "c.html", lang="fr")
    assert len({(tmp_path / f"{name}.html").read_bytes() for name in "abc"}) == 1


def test_a_book_is_a_set_of_levels_beside_its_key(damier, tmp_path):
    words = "book", "maze", "--count", 3, "--size", 5, "--title", "Friday"
    assert damier(*words, "-o", "x.html", "--key", "key.pdf").status == 0
    content = content_of((tmp_path / "x.html").read_bytes())
    assert content["title"] == "Friday" and len(content["levels"]) == 3
    assert (tmp_path / "key.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("maze new --hints -o x.pdf", ".html"),
        ("maze new --solve -o x.html", "for playing"),
        ("maze new --plain -o x.html", "--plain"),
        ("maze new --size 300 -o x.html", "cells in a web page"),
        ("slide show 2_1/3_0 -o x.html", "nobody could win"),
        ("slide show 1_2/3_0 -o x.html", "already solved"),
        ("slide solve 1_2/0_3 -o x.html", ".pdf"),
        ("book maze --hints -o x.pdf", ".html"),
        ("book maze --per-page 4 -o x.html", "--per-page"),
        ("book maze --count 501 -o x.html", "500"),
    ],
)
def test_what_a_page_cannot_hold_is_refused(damier, tmp_path, line, cause):
    refused = damier(*(word.replace("_", " ") for word in line.split()))
    assert refused.status == 2 and cause in refused.err
    assert not [*tmp_path.iterdir()]


def test_a_kind_with_no_script_has_no_page(fifth_kind, tmp_path):
    with pytest.raises(InputError, match="web page"):
        fifth_kind.save(fifth_kind.generate(seed=1), tmp_path / "x.html")


def test_the_birthday_hunt_is_won_and_tells_nothing_before(open_file):
    recipe = escape.load_recipe(Source("hunt.toml", escape.sample().encode()))
    game, path = escape.make(recipe), Path("hunt.html")
    source = escape.files(game, [path])[path]
    page = open_file(source, **PHONE)
    for stage, puzzle in zip(recipe.stages, game.puzzles, strict=True):
        expect(page.locator(".story")).to_have_text(stage.words.story)
        told = rf"(?i)(?<![\w.+/]){stage.words.message}(?![\w+/])"
        kept = page.evaluate("JSON.stringify(localStorage) + location.href")
        assert not re.search(told, all_text(source) + page.content() + kept)
        win(page, stage.kind.level(puzzle, stage.draw_options), touch=True)
        expect(page.locator(".secret").first).to_have_text(stage.words.message)
        page.keyboard.press("n")
    expect(page.locator(".secret").last).to_have_text(recipe.options.ending)


def test_a_quiz_asks_at_its_junctions(open_file):
    pairs = Source("p.csv", b"France,Paris\nItaly,Rome\nPeru,Lima\nCuba,Havana\n")
    made = maze.generate(7, pairs=pairs, message="Yes", weave=0.5, seed=1)
    page, game = open_file(web_page([maze.KIND.level(made)])), maze.KIND.game(made)
    page.wait_for_selector(".board")
    asked = 0
    for place in places_to_press(page, game):
        if prompt := game.prompts.get(game.rules.state):
            expect(page.locator(".message")).to_have_text(prompt)
            asked += 1
        page.mouse.click(*on_screen(page, *place))
    assert asked
    expect(page.locator(".secret")).to_have_text("Yes")


def test_the_clock_reads_as_the_windows_does(open_file):
    page, times = open_file(web_page([level("pipes")])), [0, 59.9, 65, 3599, 3725, 36e3]
    shown = page.evaluate("times => times.map((each) => clockText(each))", times)
    assert shown == [*map(clock_text, times)]


def test_a_tapped_button_does_not_stay_lit(open_file):
    page = open_file(web_page([level("slide")], hints=True), **PHONE)
    page.add_style_tag(content=".button { transition: none }")
    hint = button(page, "Hint")
    at_rest = hint.evaluate("button => getComputedStyle(button).backgroundColor")
    hint.tap()
    expect(hint).to_have_css("background-color", at_rest)
