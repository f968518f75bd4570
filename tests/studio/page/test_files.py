"""Choosing, dropping and downloading files, in the page."""

from pathlib import Path

import pdfplumber
from browsing import button, drop
from playwright.sync_api import expect

from damier import maze
from damier.studio.guard import MAX_BODY_BYTES

EXAMPLES = Path(__file__).parents[3] / "examples"


def test_sliding_tiles_download_to_be_cut_out(visit):
    page = visit("/slide/make?size=3")
    with page.expect_download() as download:
        button(page, "Tiles to cut out").click()
    with pdfplumber.open(download.value.path()) as pdf:
        assert "Cut out the tiles" in pdf.pages[0].extract_text()


def test_an_uploaded_file_is_solved_and_its_name_stays_text(visit, tmp_path):
    page = visit("/maze/make")
    name, content = "<img src=x>.txt", (EXAMPLES / "island.txt").read_bytes()
    chooser = page.get_by_label("Your own puzzle")
    chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    length = maze.solve(maze.load(EXAMPLES / "island.txt")).length
    expect(page.locator(".verdict")).to_contain_text(f"{length} moves")
    expect(page.locator('[data-key="file"] .chooser')).to_have_text(name)
    (tmp_path / "huge.txt").write_bytes(bytes(MAX_BODY_BYTES + 1))
    chooser.set_input_files(tmp_path / "huge.txt")
    expect(page.locator('[data-key="file"] .error')).to_contain_text("too large")


def test_dropped_files_find_their_place(visit, picture):
    page = visit("/slide/make")
    drop(page, {"disc.png": picture("red")})
    expect(page.locator(".sheet image").first).to_be_attached()
    drop(page, {"tables.csv": (EXAMPLES / "times-tables.csv").read_bytes()})
    expect(page.get_by_role("heading", level=1)).to_have_text("Matching cards")
    expect(page.locator(".sheet")).to_contain_text("×")
