"""The players' pages, and the organiser's booklet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from damier.book.escape.recipe import EscapeRecipe, Stage
from damier.core.language import Phrase, _, verbatim
from damier.picture.drawing import Drawing, Path, Text
from damier.picture.flow import INDENT, Flow, PageStyle
from damier.picture.fonts import fitting_size
from damier.picture.outline import trace
from damier.picture.pages import MM, Page, on_paper
from damier.picture.palette import BLACK, GOLD, SLATE

_STAR = trace(
    "M0 -.5L.13 -.18L.48 -.15L.21 .07L.29 .4L0 .22"
    "L-.29 .4L-.21 .07L-.48 -.15L-.13 -.18Z"
)
_STORY = 13.5
_EDGES = 30 * MM
_MIN_CELL = 8 * MM
_WORTH_A_PAGE = 1.25
_TWO_SIDED = ("DuplexFlipLongEdge", "DuplexFlipShortEdge")


def stage_pages(recipe: EscapeRecipe, number: int, puzzle: Any) -> list[Drawing]:
    """Return a puzzle under its story and rules or, if it needs a page, after them."""
    stage = recipe.stages[number - 1]
    handout = stage.secrecy.handout(puzzle, stage.draw_options)
    flow = _flow(recipe, verbatim(_heading(recipe, number)))
    _write_lines(flow, stage.words.story, _STORY)
    flow.y += 4
    for rule in handout.rules:
        flow.write(rule, 12, bold=True)
    if (worksheet := stage.kind.worksheet) and worksheet.example_on_each_page:
        flow.write(_("For example:"), 12)
        flow.show(worksheet.example(puzzle, stage.draw_options).strip(), 70, INDENT)
    flow.y += 8
    sheet, own = handout.sheet, list[Drawing]()
    alone = on_paper(sheet, recipe.options.paper)
    cell = min(flow.width / sheet.width, flow.room / sheet.height)
    larger = min(
        (alone.width - _EDGES) / sheet.width, (alone.height - _EDGES) / sheet.height
    )
    if cell < _MIN_CELL and larger > _WORTH_A_PAGE * cell:
        own.append(alone)
    else:
        flow.show(sheet, flow.room)
    if stage.kind.printout:
        own += stage.kind.pages(puzzle, None, stage.draw_options, ".pdf")
    return [*(_headed(recipe, page, recipe.title) for page in flow.pages), *own]


def ending_pages(recipe: EscapeRecipe) -> list[Drawing]:
    """Return what goes with the treasure, if the recipe has an ending."""
    if not recipe.options.ending:
        return []
    flow = _flow(recipe, _("Well done!"))
    _write_lines(flow, recipe.options.ending, 18)
    flow.y += 50
    paint = (None, BLACK, 0.02) if recipe.options.plain else (GOLD, GOLD, 0.06)
    stars = _STAR.repeated([(0.6, 0.9), (1.8, 0.6), (3, 0.9)])
    flow.show(Drawing(3.6, 1.5, [Path(stars, *paint)]), 180)
    return [_headed(recipe, page, recipe.title) for page in flow.pages]


def on_own_sheets(parts: Sequence[Sequence[Drawing]]) -> list[list[Drawing]]:
    """If any page is two-sided, give each of the others a blank back."""
    turns = {turn for part in parts for page in part if (turn := _turn(page))}

    def sides(page: Drawing) -> list[Drawing]:
        if not turns or _turn(page):
            return [page]
        return [page, Page(page.width, page.height, [])]

    return [[side for page in part for side in sides(page)] for part in parts]


def _turn(page: Drawing) -> str | None:
    return page.duplex if isinstance(page, Page) and page.duplex in _TWO_SIDED else None


def booklet(
    recipe: EscapeRecipe, puzzles: Sequence[Any], parts: Sequence[Sequence[Drawing]]
) -> Iterator[Drawing]:
    """Yield what to prepare, then each puzzle's key. `parts` are the players' pages."""
    lang = recipe.options.lang
    yield from _preparation(recipe, puzzles, parts)
    for number, (stage, puzzle) in enumerate(
        zip(recipe.stages, puzzles, strict=True), 1
    ):
        pages = stage.kind.key_pages(puzzle, stage.draw_options, lang, stage.words.line)
        heading = f"{recipe.title} · {_heading(recipe, number)}"
        yield from (_headed(recipe, page, heading) for page in pages)


def _preparation(
    recipe: EscapeRecipe, puzzles: Sequence[Any], parts: Sequence[Sequence[Drawing]]
) -> list[Page]:
    subtitle = _("The organiser’s booklet. It tells everything: keep it out of sight.")
    flow = _flow(recipe, verbatim(" ".join(recipe.title.split())), subtitle)
    flow.write(_("What to prepare"), 16, bold=True)
    sides = _("Print the players’ pages one-sided, and put each puzzle in an envelope.")
    if any(_turn(page) for part in parts for page in part):
        sides = _(
            "Print the players’ pages two-sided, and put each puzzle in an envelope."
        )
    flow.write(sides, 11)
    first = 1
    for number, stage in enumerate(recipe.stages, 1):
        last = first + len(parts[number - 1]) - 1
        pages = _("pages {first} to {last}", first=first, last=last)
        if first == last:
            pages = _("page {first}", first=first)
        flow.need(80)
        name = _("{title}, {pages}", title=_title(recipe, stage), pages=pages)
        flow.item(number, name)
        handout = stage.secrecy.handout(puzzles[number - 1], stage.draw_options)
        flow.write(handout.materials, 11, indent=INDENT)
        found = _("The players find: {message}", message=stage.words.line)
        flow.write(found, 11, bold=True, indent=INDENT)
        note = stage.words.prepare.replace("{message}", stage.words.line)
        _write_lines(flow, note, 11, INDENT)
        first = last + 1
    if recipe.options.ending:
        flow.write(_("Page {page} is for the winners.", page=first), 11)
    flow.need(70)
    flow.y += 6
    flow.write(_("The final code"), 16, bold=True)
    _write_lines(flow, recipe.code, 24)
    on_screen = _(
        "The web page holds the same puzzles, and each win unlocks the next."
        " The hints and the solutions that follow serve for it too."
    )
    flow.write(on_screen, 11)
    return flow.pages


def _flow(recipe: EscapeRecipe, title: Phrase, subtitle: Phrase | None = None) -> Flow:
    options = recipe.options
    return Flow(title, subtitle, PageStyle(options.paper, options.plain, options.lang))


def _write_lines(flow: Flow, text: str, size: float, indent: float = 0) -> None:
    for line in text.splitlines():
        flow.write(verbatim(line), size, indent=indent)
        flow.y -= 4 * bool(line)
    flow.y += 4 * bool(text)


def _title(recipe: EscapeRecipe, stage: Stage) -> str:
    title = stage.words.title or stage.kind.game.title.render(recipe.options.lang)
    return " ".join(title.split())


def _heading(recipe: EscapeRecipe, number: int) -> str:
    return f"{number}. {_title(recipe, recipe.stages[number - 1])}"


def _headed(recipe: EscapeRecipe, page: Drawing, text: str) -> Drawing:
    text, ink = " ".join(text.split()), BLACK if recipe.options.plain else SLATE
    size = fitting_size(text, 10, page.width - 40 * MM)
    header = Text(text, 20 * MM, 14 * MM, size, ink, "start")
    return replace(page, shapes=[header, *page.shapes])
