"""Checking an answer, in the page."""

import re

from playwright.sync_api import expect

from damier import slide


def test_an_answer_is_checked_typed_or_from_a_file(visit, tmp_path):
    page = visit("/slide/make?size=3x3&seed=1")
    page.get_by_role("textbox", name="Answer").fill("U9")
    page.keyboard.press("Enter")
    expect(page.locator(".pill.bad")).to_contain_text("finds no tile to slide upwards")
    (tmp_path / "a.txt").write_text(slide.solve(slide.generate(3, 3, seed=1)).moves)
    page.locator(".answer input").set_input_files(tmp_path / "a.txt")
    expect(page.locator(".pill.good")).to_contain_text("as short as can be")


def test_a_prompt_is_copied_and_its_reply_checked(visit):
    page, board = visit("/slide/make?size=3x3&seed=1"), slide.generate(3, 3, seed=1)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy as a prompt").click()
    box = page.get_by_role("textbox", name="Answer")
    expect(box).to_have_attribute("placeholder", re.compile("Copied"))
    assert page.evaluate("navigator.clipboard.readText()") == slide.prompt(board)
    box.fill(f"Let me see.\n<answer>{slide.solve(board).moves}</answer>")
    page.keyboard.press("Enter")
    expect(page.locator(".pill.good")).to_contain_text("as short as can be")
