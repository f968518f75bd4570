"""The options, the address and the messages, in the page."""

import re

import pytest
from browsing import PHONE, button, choose, field, settled
from playwright.sync_api import expect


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


def type_in(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).click()
    page.keyboard.type(text)


def expect_command(page, words):
    expect(page.locator("code")).to_contain_text(words)
    return settled(page).text_content("code")


@pytest.mark.parametrize("kind", ["maze", "slide"])
def test_a_typed_size_replaces_the_one_shown(visit, kind):
    page = visit(f"/{kind}/make")
    type_in(page, "Rows", "3")
    type_in(page, "Columns", "12")
    expect_command(page, "--size 3x12 ")
    type_in(page, "Rows", "2 x 5")
    expect_command(page, "--size 2x5 ")


def test_an_outline_text_gets_its_own_size_and_a_size_can_be_left_again(visit):
    page = visit("/maze/make?seed=1")
    field(page, "size").get_by_role("button", name="More").first.click()
    expect_command(page, "--size 16x15")
    page.get_by_label("Outline text").fill("Léa")
    assert "--size" not in expect_command(page, "Léa")
    type_in(page, "Rows", "30")
    expect_command(page, "--size 30x")
    button(page, "Automatic").click()
    expect(page.locator("code")).not_to_contain_text("--size")
    expect(page.get_by_label("Rows")).to_have_value("")


def test_the_newer_of_two_rivals_stays_and_back_undoes_that(visit, picture):
    page = visit("/maze/make?mask_text=Léa")
    choose(page, "mask", {"disc.png": picture()})
    assert "--mask-text" not in expect_command(page, "--mask disc.png")
    expect(page.get_by_label("Outline text")).to_have_value("")
    page.go_back()
    assert "disc" not in expect_command(page, "--mask-text")


def test_a_message_names_a_folded_field_and_opens_it_in_every_view(visit, studio):
    page = visit(f"/slide/play?file={studio.upload('odd.txt', '2 1 3/4 5 6/7 8 0')}")
    expect(page.locator(".message")).to_contain_text("with “Goal = ")
    expect(page.locator(".message")).not_to_contain_text("--")
    expect(field(page, "read.goal")).to_be_in_viewport()
    page.get_by_role("link", name="Create").click()
    expect(field(settled(page), "read.goal")).to_be_hidden()
    page.get_by_label("Show the solution").check()
    expect(field(page, "read.goal")).to_be_in_viewport()


def test_the_tabs_links_keep_the_options(visit):
    page = visit("/maze/make?seed=1")
    page.get_by_label("Hexagons").check()
    link = page.get_by_role("link", name="Play")
    expect(link).to_have_attribute("href", "/maze/play?seed=1&shape=hex")
    page.get_by_role("link", name="Pipes").click()
    link = page.get_by_role("link", name="Mazes")
    expect(link).to_have_attribute("href", "/maze/make?seed=1&shape=hex")


def test_a_comma_in_an_offset_is_a_decimal_one(visit):
    page = visit("/cards/print?message=Oui")
    page.get_by_text("More options").click()
    type_in(page, "To the right, in mm", "1,5")
    expect_command(page, "--offset 1.5,0 ")


def test_a_fields_stated_range_is_the_studios(visit):
    page = visit("/pipes/print?size=3&book.count=0")
    expect(field(page, "book.count")).to_contain_text("from 1 to 500,")
    page = visit("/pipes/make?size=9000")
    expect(field(page, "size")).to_contain_text("the limit is 10 000 in the studio")


@pytest.mark.parametrize("view", ["make", "watch", "print"])
def test_a_phone_keeps_the_preview_in_sight_while_options_change(visit, view):
    page = visit(f"/maze/{view}?size=4&seed=1&book.count=1", **PHONE)
    pinned = button(page, "Back to the puzzle")
    expect(pinned).to_be_hidden()
    page.get_by_label("Hexagons").evaluate("one => one.scrollIntoView()")
    before = pinned.screenshot()
    page.get_by_label("Hexagons").tap()
    expect_command(page, "--shape hex")
    expect(pinned).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Hexagons")).to_be_in_viewport()
    assert pinned.screenshot() != before
    pinned.tap()
    expect(pinned).to_be_hidden()


def test_a_name_as_an_outline_fits_worksheets(visit):
    page = visit("/maze/make?mask_text=LUCAS&book.count=1")
    page.get_by_role("link", name="Worksheets").click()
    expect(page.locator(".sheet").first).to_be_visible()
    expect(settled(page).locator(".notice")).to_be_hidden()


def test_a_word_in_pipes_is_one_worksheet(visit):
    page = visit("/pipes/make?text=Oui")
    page.get_by_role("link", name="Worksheets").click()
    expect_command(page, "--count 1 ")
    type_in(page, "Puzzles", "2")
    error = field(page, "book.count").get_by_role("alert")
    expect(error).to_have_text(re.compile("only 1 different puzzle: ask for fewer$"))
