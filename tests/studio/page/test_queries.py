"""A file of queries, in the Create view."""

from pathlib import Path

from browsing import button, field
from playwright.sync_api import expect

ROOM = Path(__file__).parents[3] / "examples/room-pillars.txt"


def test_queries_are_answered_and_downloaded(visit, studio):
    room = studio.upload(ROOM.name, ROOM.read_bytes())
    page = visit(f"/maze/make?file={room}&solution=1")
    file = {"name": "ends.csv", "mimeType": "text/csv", "buffer": b"1,1,1,3\n"}
    field(page, "queries").locator("input").set_input_files(file)
    expect(page.locator(".verdict")).to_contain_text("[1, 1] → [1, 3]: 2")
    with page.expect_download() as download:
        button(page, "CSV").click()
    assert download.value.path().read_text().endswith("\n1,1,1,3,2\n")
