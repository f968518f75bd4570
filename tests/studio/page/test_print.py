"""The Print and Worksheets views, in the page."""

import zipfile

import pdfplumber
from browsing import button, field
from playwright.sync_api import expect


def test_worksheets_download_as_a_pdf_in_french(visit):
    page = visit("/maze/print?size=6&book.count=2", locale="fr-FR")
    page.get_by_label("Titre", exact=True).fill("<b>CM1</b> & été")
    expect(page.locator(".sheet").first).to_contain_text("<b>CM1</b> & été")
    with page.expect_download() as download:
        button(page, "Fiches, PDF").click()
    assert download.value.suggested_filename == "labyrinthe-fiches.pdf"
    with pdfplumber.open(download.value.path()) as pdf:
        assert ["<b>CM1</b> & été" in each.extract_text() for each in pdf.pages] == [
            True
        ] * 2
    button(page, "English").click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("<b>CM1</b> & été")


def test_a_bound_book_previews_the_files_that_it_downloads(visit):
    page = visit("/pipes/print?size=4&book.count=41&book.title=Tubes&seed=1")
    field(page, "book.bound").get_by_role("switch").check()
    expect(page.locator(".pile:visible h2")).to_have_text(["Book", "Cover"])
    expect(page.locator(".pile:visible .pager").first).to_contain_text("of 52")
    for name, count in (("Book, PDF", 52), ("Cover, PDF", 1)):
        with page.expect_download() as download:
            button(page, name).click()
        with pdfplumber.open(download.value.path()) as pdf:
            assert len(pdf.pages) == count
    with page.expect_download() as download:
        button(page, "JSON and SVG").click()
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 3 * 41


def test_a_recipe_makes_a_book_and_may_name_no_file(visit):
    page = visit("/maze/print?size=4")
    chooser = field(page, "book.recipe").locator("input[type=file]").first

    def choose(text):
        file = {"name": "r.toml", "mimeType": "text/plain", "buffer": text.encode()}
        chooser.set_input_files(file)

    choose('[[section]]\nkind = "pipes"\ntitle = "Tubes"\ncount = 1')
    expect(page.locator(".sheet").first).to_contain_text("Tubes")
    choose('[[section]]\nkind = "maze"\nmask = "cat.png"')
    expect(field(page, "book.recipe")).to_contain_text("cannot name a file")
