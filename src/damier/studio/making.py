"""The preview of one puzzle, with or without its solution, and its files."""

import base64
import io
import zipfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from damier.core.errors import InputError
from damier.core.files import output_format
from damier.core.language import _
from damier.core.options import Options
from damier.kinds import Kind
from damier.picture.export import SUFFIXES, picture_files
from damier.studio.commands import command_for
from damier.studio.groups import groups_of
from damier.studio.jobs import Answer
from damier.studio.orders import Order, Origin
from damier.studio.painting import picture
from damier.studio.profiles import PROFILES

_MOST_NOTES = 200


def preview(order: Order) -> Answer:
    """Return the picture, the verdict if it was asked for, and the command."""
    origin, look = order.origin, order.options(order.groups.look)
    solving, verdict = _solving(order), None
    puzzle, result = origin.puzzle(), None
    if solving:
        try:
            puzzle, result = _solve(origin, solving)
            verdict = _verdict(order, result)
        except InputError as error:  # Such as an unmarked maze, which is best seen.
            verdict = {"summary": error.render(order.lang)}
    words = [*filter(None, [solving, look]), "-o", f"{_stem(order)}.pdf"]
    return {
        "picture": picture(order.kind.package.draw(puzzle, result, **look.changed())),
        "verdict": verdict,
        "command": command_for(origin, "solve" if solving else "show", words),
    } | describe_origin(origin)


def describe(kind: Kind, puzzle: Any) -> Answer:
    """Return what a form learns from a puzzle: the size that it came out."""
    return {"size": "{}x{}".format(*PROFILES[kind.name].size(puzzle))}


def describe_origin(origin: Origin) -> Answer:
    """Return that, and whether the puzzle's file holds several."""
    return describe(origin.kind, origin.puzzle()) | {"several": origin.has_several()}


def download(order: Order) -> Answer:
    """Return what is previewed, as a file in some `format`."""
    suffix = output_format(f"puzzle.{order.details.get('format', str)}", SUFFIXES)
    origin, solving = order.origin, _solving(order)
    items = [_solve(origin, solving) if solving else (origin.puzzle(), None)]
    path, look = Path(_stem(order) + suffix), order.options(order.groups.look)
    return parcel(order.kind.package.WRITER.files(path, items, look), path)


def cut_out(order: Order) -> Answer:
    """Return a PDF of the puzzle's pieces, to be cut out."""
    draw = PROFILES[order.kind.name].cut_out
    if draw is None:
        raise InputError(_("there is nothing to cut out here"))
    path, look = Path(f"{order.kind.name}-tiles.pdf"), order.options(order.groups.look)
    sheet = draw(order.origin.puzzle(), look)
    return parcel(picture_files(path, [sheet], look.paper), path)


def parcel(files: Mapping[Path, bytes], path: Path) -> Answer:
    """Return the file at `path` or, if it came out as several, an archive of them."""
    if path in files:
        return {"name": path.name, "data": base64.b64encode(files[path]).decode()}
    packed, path = io.BytesIO(), path.with_suffix(".zip")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in files.items():
            archive.writestr(each.name, data)
    return parcel({path: packed.getvalue()}, path)


def _solving(order: Order) -> Options | None:
    return order.options(order.groups.solve) if order.is_on("solution") else None


@lru_cache(maxsize=2)  # A download is then the answer shown, even one found by clock.
def _solve(origin: Origin, options: Options) -> tuple[Any, Any]:
    with groups_of(origin.kind).solve.blaming():
        puzzle = PROFILES[origin.kind.name].as_solved(origin.puzzle(), options)
        return puzzle, origin.kind.package.solve(puzzle, **options.changed())


def _stem(order: Order) -> str:
    seed = vars(order.origin.options).get("seed")
    parts = [order.kind.name, seed, "solution" if order.is_on("solution") else None]
    return "-".join(str(part) for part in parts if part is not None)


def _verdict(order: Order, result: Any) -> Answer:
    notes = [fault.cause for fault in getattr(result, "faults", ())]
    notes += [step.words for step in (getattr(result, "explanation", None) or ())]
    shown = [*map(order.say, notes[:_MOST_NOTES])]
    return {
        "status": result.status,
        "summary": order.say(result.summary),
        "reason": order.say(result.reason),
        "notes": shown + ["…"] * (len(notes) > len(shown)),
    }
