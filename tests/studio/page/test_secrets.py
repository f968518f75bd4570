"""Secrets in the studio: out of the player's sight, and in the escape game."""

import zipfile

import pytest
from browsing import button, choose, field, settled
from playwright.sync_api import expect


def in_sight(page):
    typed = page.evaluate("[...document.querySelectorAll('input')].map(x => x.value)")
    return f"{page.content()} {page.url} {typed}"


@pytest.mark.parametrize(("kind", "key"), [("pipes", "text"), ("cards", "message")])
def test_play_shows_no_message_but_keeps_it(visit, kind, key):
    page = visit(f"/{kind}/make?{key}=Zébu&seed=1")
    page.locator("#tab-play").click()
    settled(page)
    assert "Zébu" not in in_sight(page) and "bu&" not in page.url
    page.reload()
    settled(page)
    assert "Zébu" not in in_sight(page)
    page.locator("#tab-make").click()
    expect(field(page, key).locator("input")).to_have_value("Zébu")


def test_a_message_typed_in_play_goes_out_of_sight_and_the_win_tells_it(visit):
    page = visit("/slide/play?seed=1&size=2x2&moves=4")
    box = field(page, "message").locator("input")
    box.press_sequentially("Hi")
    settled(page)
    expect(box).to_have_value("Hi")
    box.blur()
    expect(box).to_be_hidden()
    button(page, "Solution").click()
    expect(page.locator(".message")).to_contain_text("The secret: Hi")


def test_a_secret_picture_is_neither_shown_nor_named(visit, picture):
    page = visit("/slide/make?size=3x3")
    choose(page, "picture", {"bicycle.png": picture()})
    field(page, "secret_picture").locator("input").check()
    page.locator("#tab-play").click()
    settled(page)
    assert "bicycle" not in in_sight(page)
    expect(page.locator(".model")).to_be_hidden()


def test_the_hunt_is_filled_in_and_downloaded(visit):
    page = visit("/maze/make")
    with page.expect_download() as key:
        button(page, "Organiser's key").click()
    assert key.value.suggested_filename.endswith("-key.pdf")
    button(page, "Escape game").click()
    page.get_by_label("2. The cargo hold").fill("")
    button(page, "Download everything").click()
    expect(page.locator("#escape-message-2-error")).to_contain_text("needs a message")
    page.get_by_label("2. The cargo hold").fill("Piano")
    with page.expect_download() as saved:
        button(page, "Download everything").click()
    with zipfile.ZipFile(saved.value.path()) as archive:
        assert len(archive.namelist()) == 4
        assert b'message = "Piano"' in archive.read("escape-game.toml")


def test_two_quick_clicks_open_one_dialog(visit):
    page = visit("/maze/make")
    with page.expect_response("**/api/hunt*"):
        page.locator("#escape").evaluate("button => (button.click(), button.click())")
    page.wait_for_load_state("networkidle")
    page.locator("#escape-title").wait_for()
    expect(page.locator("dialog[open]")).to_have_count(1)
