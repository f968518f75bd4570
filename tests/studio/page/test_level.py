from browsing import field, settled
from playwright.sync_api import expect


def test_a_level_picks_the_size_and_takes_the_place_of_a_grade(visit):
    page = visit("/")
    field(page, "difficulty").get_by_label("Hard").check()
    settled(page)
    field(page, "level").locator("input").fill("8")
    rows = field(page, "size").locator("input").first
    expect(rows).to_have_attribute("placeholder", "39", timeout=60_000)
    assert "level=8" in page.url
    assert "difficulty" not in page.url
