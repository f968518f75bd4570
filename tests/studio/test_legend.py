"""A maze in unknown symbols, dropped on the page and given a legend."""

from browsing import drop, field, settled
from playwright.sync_api import expect


def test_a_legend_settles_a_doubt(visit):
    page = settled(visit("/"))
    drop(page, {"lake.txt": "#######\n#S ~~ #\n#    E#\n#######\n"})
    expect(
        page.get_by_text('"wall=# floor=~,space start=S exit=E"').first
    ).to_be_visible()
    legend = field(page, "read.legend").get_by_role("textbox")
    legend.fill("wall=#,~")
    legend.press("Enter")
    expect(page.get_by_text("the symbols are")).to_have_count(0)
    drop(page, {"mine.txt": "XXXXX\nXD..X\nXXX.A\nXXXXX\n"})
    expect(page.get_by_text('"wall=X floor=. start=D exit=A"')).to_be_visible()
