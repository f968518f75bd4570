"""The Watch view, in the page."""

from playwright.sync_api import expect


def test_the_slider_scrubs_through_methods_side_by_side(visit):
    page = visit("/maze/watch?size=5&seed=1")
    page.get_by_label("Shortest route").check()
    expect(page.locator(".panel")).to_have_count(3)
    slider = page.get_by_role("slider", name="Step")
    slider.press("End")
    expect(page.locator(".panel.done")).to_have_count(3)
    slider.fill("2")
    expect(page.locator(".panel .counter")).to_have_text(["2"] * 3)
