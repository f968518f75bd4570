"""Choosing, dropping and downloading files, in the page."""

import io
from pathlib import Path

import numpy as np
import pdfplumber
from browsing import button, choose, drop, field, settled
from PIL import Image, ImageDraw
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


def pictures(numbers):
    """Return pictures that differ, by name."""
    files = {}
    for number in numbers:
        noise = np.random.default_rng(number).integers(256, size=(6, 6, 3), dtype="u1")
        Image.fromarray(noise).save(file := io.BytesIO(), "PNG")
        files[f"{number:02}.png"] = file.getvalue()
    return files


def test_a_bookmark_finds_its_picture_after_a_restart(visit, serving, picture):
    with serving() as first:
        page = visit("/maze/make", first.address)
        choose(page, "mask", {"disc.png": picture()})
        expect(page.locator("code")).to_contain_text("disc.png")
        shown, bookmark = (
            page.inner_html(".sheet"),
            page.url.removeprefix(first.address),
        )
    with serving() as second:
        assert visit(bookmark, second.address).inner_html(".sheet") == shown


def test_pictures_add_up_replace_pairs_and_are_removed_one_by_one(visit, studio):
    pairs = studio.upload("tables.csv", (EXAMPLES / "times-tables.csv").read_bytes())
    page = visit(f"/cards/make?size=2&pairs={pairs}")
    chooser = field(page, "pictures")
    for first in (0, 20):
        choose(page, "pictures", pictures(range(first, first + 20)))
        expect(chooser).to_contain_text(f"{first + 20} files")
    expect(field(page, "pairs")).to_contain_text("Choose a file")
    button(page, "Remove 07.png").click()
    expect(chooser).to_contain_text("39 files")
    expect(chooser).not_to_contain_text("07.png")
    expect(settled(page).locator(".notice")).to_be_hidden()


def test_a_dropped_folder_of_pictures_is_a_deck(visit, tmp_path):
    (tmp_path / "more").mkdir()
    for number, (name, content) in enumerate(pictures(range(14)).items()):
        (tmp_path / ("more" * (number % 2)) / name).write_bytes(content)
    for name in (".DS_Store", "._00.png", "Thumbs.db", "notes.txt"):
        (tmp_path / name).write_text("not a picture")
    page = visit("/cards/make?size=2")
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for phase in ("dragEnter", "dragOver", "drop"):
        event = {"type": phase, "x": 700, "y": 300, "data": data}
        mouse.send("Input.dispatchDragEvent", event)
    expect(page.locator(".reading")).to_contain_text("14 of 15 files were opened as")
    expect(page.locator(".sheet image").first).to_be_attached()


def test_a_notice_stands_under_its_file_in_every_view(visit):
    image, file = Image.new("L", (99, 99), 255), io.BytesIO()
    ImageDraw.Draw(image).ellipse([0, 0, 98, 98], outline=0)
    image.save(file, "PNG")
    page = visit("/maze/make?book.count=1")
    choose(page, "mask", {"ring.png": file.getvalue()})
    for view in ("Play", "Watch", "Worksheets", "Create"):
        notice = field(page, "mask").get_by_text("ring.png: read as a line drawing")
        expect(notice).to_be_visible()
        page.get_by_role("link", name=view).click()
        settled(page)


def test_a_large_sliding_solution_is_the_commands_and_is_named_in_french(
    visit, run_shown
):
    page = visit("/slide/make?size=5&seed=1&solution=1&lang=fr")
    with page.expect_download() as download:
        page.get_by_role("button", name="PDF").click()
    assert download.value.suggested_filename == "taquin-1-solution.pdf"
    made = run_shown(page.text_content("code")) / "taquin-1-solution.pdf"
    assert made.read_bytes() == download.value.path().read_bytes()
