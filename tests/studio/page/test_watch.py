"""The Watch view, in the page."""

from browsing import button, drop, settled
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


def test_space_runs_after_scrubbing(visit):
    page = visit("/maze/watch?size=12&seed=1")
    page.get_by_role("slider", name="Step").click()
    expect(button(page, "Run")).to_be_visible()
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()


def test_every_method_can_be_unticked(visit):
    page = visit("/maze/watch?size=5&seed=1")
    ticked = page.locator('[data-key="watch.methods"] :checked')
    for left in (1, 0):
        ticked.first.click()
        expect(ticked).to_have_count(left)
    expect(page.locator(".notice")).to_contain_text("tick at least one")
    page.get_by_label("Shortest route").check()
    expect(page.locator(".panel h2")).to_have_text(["Shortest route"])


def test_another_one_follows_a_file(visit):
    page = visit("/slide/watch?size=2&seed=1")
    drop(page, {"board.txt": "1 2 3/4 5 6/7 0 8"})
    expect(page.locator(".panel .piece")).to_have_count(8)
    button(page, "Another one").click()
    expect(page.locator(".panel .piece")).to_have_count(3)


def test_an_animation_keeps_its_place_when_the_studio_starts_again(visit, serving):
    with serving() as first:
        page = visit("/maze/watch?size=3&seed=1", first.address)
        page.get_by_role("slider", name="Step").fill("2")
        expect(page.locator(".panel .counter")).to_have_text(["2"] * 2)
    with serving(first.port):
        with page.expect_download():
            button(page, "Download as GIF").click()
        button(page, "Step on").click()
        expect(settled(page).locator(".panel .counter")).to_have_text(["3"] * 2)
        expect(button(page, "Run")).to_be_visible()
        page.close()
