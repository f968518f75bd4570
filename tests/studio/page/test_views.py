"""What holds in every view of the page."""

import re
from threading import Event

import pytest
from browsing import PHONE, button, settled
from playwright.sync_api import expect

from damier import slide
from damier.core.language import _
from damier.core.progress import task
from damier.kinds import KINDS


def test_long_work_can_be_cancelled_and_tried_again(visit, monkeypatch):
    stopped = Event()

    def endless(board, **options):
        try:
            with task(_("Solving")) as work:
                while not stopped.wait(0.01):
                    work.advance()
        finally:
            stopped.set()

    monkeypatch.setitem(vars(slide.KIND), "solve", endless)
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


def test_the_french_page_fits_the_width_of_any_screen(visit):
    page = visit("/pipes/make", locale="fr-FR")
    for width in (320, 600, 927, 929, 1024, 1217):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
