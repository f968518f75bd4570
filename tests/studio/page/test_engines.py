"""What browsers do differently, in Firefox and in WebKit, which is Safari's engine."""

import engines
import pytest

from damier import slide
from damier.kinds import KINDS
from damier.play.offline.page import web_page

ROWS, COLUMNS = (f'[aria-label="{name}"]' for name in ("Rows", "Columns"))


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, program, tmp_path_factory):
    if request.param == "firefox":
        profile = tmp_path_factory.mktemp("profile")
        started = engines.firefox(program("firefox-esr"), profile)
    else:
        screen = request.getfixturevalue("screen")
        started = engines.webkit(program("WebKitWebDriver"), screen)
    with started as tab:
        yield tab


@pytest.fixture
def show(engine, studio):
    def load(path, **window):
        engine.open(f"{studio.address}{path}&lang=en", **window)
        return engine

    yield load
    assert engine.run("return faults") == []


def test_a_number_is_replaced_by_what_is_typed(show):
    tab = show("/maze/make?size=15x15")
    for box, number in (ROWS, "10"), (COLUMNS, "12"):
        tab.click(box)
        tab.type(number)
    tab.expect("code", "--size 10x12 ")


def test_a_file_is_chosen_and_another_is_dropped(show, tmp_path):
    tab = show("/pipes/make?size=3")
    (tmp_path / "board.txt").write_text("1 2 3\n4 5 6\n0 7 8\n")
    tab.choose("#field-file", tmp_path / "board.txt")
    tab.expect(".verdict", "2 moves")
    tab.run("""const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["1 2\\n0 3"], "small.txt"));
      const settings = { dataTransfer, bubbles: true, cancelable: true };
      document.body.dispatchEvent(new DragEvent("drop", settings));""")
    tab.expect(".verdict", "1 move,")


def test_a_game_is_won_by_keyboard(show):
    arrows = (
        engines.ARROW_UP,
        engines.ARROW_DOWN,
        engines.ARROW_LEFT,
        engines.ARROW_RIGHT,
    )
    moves = slide.solve(slide.generate(3, moves=4, seed=1)).moves
    tab = show("/slide/play?size=3&moves=4&seed=1")
    tab.type(arrows["UDLR".index(move)] for move in moves)
    tab.expect(".won .message", "4 moves")


@pytest.mark.parametrize("kind", KINDS)
def test_every_view_shows_its_picture(show, kind):
    tab = show(f"/{kind}/make?size=3&seed=1&book.count=1")
    for view in tab.run(
        "return [...document.querySelectorAll('.views a')].map(a => a.id)"
    ):
        tab.click(f"#{view}")
        tab.find(f"#{view}[aria-current]")
        tab.settle()
        picture = tab.find(".workspace:not(.halted) .desk svg:not(.icon)")
        assert tab.run("return arguments[0].clientHeight", picture) > 100


def test_a_narrow_window_keeps_the_preview_in_sight(show):
    tab = show("/maze/make?size=5", width=520)
    tab.run("scrollTo(0, 1e6)")
    assert tab.run("return arguments[0].getBBox().width", tab.find(".pinned use")) > 0


def test_the_preview_and_the_address_follow_a_held_arrow(show):
    tab = show("/maze/make?size=1x2")
    script = """for (let repeat = 0; repeat < 110; repeat++)
      arguments[0].dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));"""
    tab.run(script, tab.find(COLUMNS))  # WebDriver's own keys are too slow for this.
    tab.expect("code", "--size 1x112 ")
    tab.wait("location.search.includes('size=1x112')")


def test_space_plays_after_a_click_on_a_button(show):
    tab = show("/pipes/play?size=3&seed=1")
    tab.click('[aria-label="Light or dark"]')
    tab.type("  ")
    tab.expect(".figures dd", "2")
    tab.click('[aria-label="Light or dark"]')


def test_an_offline_page_is_won_level_by_level_and_keeps_its_wins(engine, tmp_path):
    levels = [
        kind.level(kind.generate(size=2, seed=2), secret=f"After {name}", locked=True)
        for name, kind in KINDS.items()
    ]
    path = tmp_path / "page.html"
    path.write_bytes(web_page(levels, hints=True))
    engine.send("url", url=path.as_uri())
    for name in KINDS:
        engine.wait("!document.querySelector('.won')")
        assert (
            engine.run("return arguments[0].clientHeight", engine.find(".board > svg"))
            > 200
        )
        engine.type(" s")
        engine.expect(".secret", f"After {name}")
        engine.type("n")
    engine.send("url", url=path.as_uri())
    engine.expect(".secret", f"After {name}")
