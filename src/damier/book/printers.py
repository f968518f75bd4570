"""The rules of print-on-demand paperbacks. Their sources are in docs/printing.md."""

from damier.book.options import BookOptions
from damier.core.errors import OptionError
from damier.core.language import _
from damier.picture.pages import INCH

MIN_DPI = 300
BLEED = 0.125 * INCH
MARGIN = 0.5 * INCH
BARCODE = 2 * INCH, 1.2 * INCH
BARCODE_INSET = 0.25 * INCH
"""From the spine, and from the foot of the back."""
SPINE_CLEARANCE = 0.0625 * INCH
MIN_PAGES_FOR_SPINE_TEXT = 80
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, None: 0.875}
"""The inches that a binding hides, by the most pages for which they do."""

_KDP_MAX_PAGES = {
    "white": {"a4": 780, "letter": 590, "8.5x11": 590, "other": 828},
    "cream": {"a4": 730, "letter": 550, "8.5x11": 550, "other": 776},
    "colour": {"a4": 590, "letter": 590, "8.5x11": 590, "other": 828},
}
_KDP_INCHES_A_PAGE = {"white": 0.002252, "cream": 0.0025, "colour": 0.002347}


def page_limits(options: BookOptions) -> tuple[int, int]:
    """Return the fewest and the most pages that the printer binds."""
    if options.printer == "lulu":
        return 32, 800
    most = _KDP_MAX_PAGES[_stock(options)]
    return 24, most.get(options.paper, most["other"])


def check_pages(options: BookOptions) -> None:
    """Refuse a number of pages that the printer would."""
    if not (options.bound and options.pages):
        return
    least, most = page_limits(options)
    nearest = min(max(options.pages + options.pages % 2, least), most)
    if nearest != options.pages:
        cause = _(
            "the printer binds an even number of pages, from {least} to {most}"
            " on {paper}: ask for {nearest}",
            least=least,
            most=most,
            paper=options.paper,
            nearest=nearest,
        )
        raise OptionError("pages", cause)


def spine_width(options: BookOptions, pages: int) -> float:
    """Return the thickness of a book, in points."""
    if options.printer == "lulu":
        return (pages / 444 + 0.06) * INCH
    return pages * _KDP_INCHES_A_PAGE[_stock(options)] * INCH


def gutter_for(pages: int) -> float:
    """Return the gutter, in inches, of a book of so many pages."""
    return next(gutter for most, gutter in GUTTERS.items() if not most or pages <= most)


def _stock(options: BookOptions) -> str:
    return "colour" if options.colour else "cream" if options.cream else "white"
