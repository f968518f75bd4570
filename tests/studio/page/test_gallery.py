"""Choosing among pictures, in the page."""

from browsing import PHONE, button, field, settled
from playwright.sync_api import expect


def opener(page):
    return field(page, "mask_icon").locator("[aria-haspopup]")


def test_a_picture_is_chosen_and_removed_by_keyboard(visit):
    page = visit("/maze/make?mask_text=A")
    opener(page).press("Enter")
    expect(button(page, "Cat").locator("path")).not_to_have_attribute("d", "")
    for key in "ArrowDown", "ArrowRight", "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(page.locator("code")).to_contain_text("--mask-icon dog")
    expect(page.locator("code")).not_to_contain_text("--mask-text")
    expect(opener(settled(page))).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Dog")).to_be_focused()
    page.keyboard.type("zzz")
    expect(page.get_by_role("dialog")).to_contain_text("No picture has that name.")
    for key in "Escape", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("code")).not_to_contain_text("--mask-icon")


def test_on_a_phone_in_french_a_search_ignores_accents(visit):
    page = visit("/maze/make?lang=fr", **PHONE)
    opener(page).tap()
    box = page.get_by_role("dialog").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["viewport"]["width"]
    page.get_by_label("Rechercher").fill("etoi")
    expect(page.locator(".gallery-tiles button:visible")).to_have_count(1)
    button(page, "Étoile").tap()
    expect(opener(page)).to_have_text("Étoile")
    expect(page.locator("code")).to_contain_text("--mask-icon star")
