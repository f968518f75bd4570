"""The Print and Worksheets views, in the page."""

import pdfplumber
from browsing import button
from playwright.sync_api import expect


def test_worksheets_download_as_a_pdf_in_french(visit):
    page = visit("/maze/print?size=6&book.count=2", locale="fr-FR")
    page.get_by_label("Titre").fill("<b>CM1</b> & été")
    expect(page.locator(".sheet").first).to_contain_text("<b>CM1</b> & été")
    with page.expect_download() as download:
        button(page, "Fiches, PDF").click()
    assert download.value.suggested_filename == "labyrinthe-fiches.pdf"
    with pdfplumber.open(download.value.path()) as pdf:
        assert ["<b>CM1</b> & été" in each.extract_text() for each in pdf.pages] == [
            True
        ] * 2
    button(page, "English").click()
    expect(page.get_by_label("Title")).to_have_value("<b>CM1</b> & été")
