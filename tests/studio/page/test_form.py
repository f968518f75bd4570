"""The options, the address and the messages, in the page."""

from browsing import button, settled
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
