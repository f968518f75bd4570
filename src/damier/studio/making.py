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
from damier.core.source import Source
from damier.picture.export import picture_files
from damier.play.painting import picture
from damier.puzzle.kind import AnyKind
from damier.puzzle.queries import Query, queries_csv
from damier.puzzle.writer import SUFFIXES
from damier.studio.commands import command_for
from damier.studio.file_names import file_name
from damier.studio.groups import QUERIES, groups_of
from damier.studio.jobs import Answer
from damier.studio.pointing import offer
from damier.studio.requests import Origin, Request

_MAX_NOTES = 200


def preview(request: Request) -> Answer:
    """Return the picture, the verdict if it was asked for, and the command."""
    origin, draw_options = request.origin, request.options(request.groups.draw_options)
    solving, verdict = _solving(request), None
    puzzle, result = origin.puzzle(), None
    queries = _queries(request)
    if queries:
        verdict = _lengths(request, queries[1])
    elif solving:
        try:
            puzzle, result = _solve(origin, solving)
            verdict = _verdict(request, result)
        except InputError as error:  # Such as an unmarked maze, which is best seen.
            verdict = {"summary": request.say(error.cause)}
    words = [*filter(None, [solving, draw_options]), "-o", _path(request, ".pdf").name]
    if queries and solving:
        words = [
            solving,
            "--queries",
            queries[0].name,
            "-o",
            _path(request, ".csv").name,
        ]
    if request.kind.theming:  # With its sentence.
        drawing = request.kind.pages(puzzle, result, draw_options, ".svg")[0]
    else:
        drawing = request.kind.draw(puzzle, result, **draw_options.changed())
    return {
        "picture": picture(drawing),
        "verdict": verdict,
        "pointing": None if queries else offer(request),
        "command": command_for(origin, "solve" if solving else "show", words),
    } | describe_origin(request)


def describe(kind: AnyKind, puzzle: Any) -> Answer:
    """Return what a form learns from a puzzle: what an empty field stood for."""
    return {"implied": {"size": "{}x{}".format(*kind.size(puzzle))}}


def describe_origin(request: Request) -> Answer:
    """Return that, how many puzzles its file holds, and how any file was read."""
    origin = request.origin
    return describe(origin.kind, origin.puzzle()) | {
        "total": len(origin.puzzles()),
        "notices": [*map(request.say, origin.notices())],
    }


def download(request: Request) -> Answer:
    """Return what is previewed, as a file in some `format`."""
    suffix = output_format(f"puzzle.{request.details.get('format', str)}", SUFFIXES)
    origin, solving = request.origin, _solving(request)
    request.kind.check_outputs(origin.puzzle(), [suffix])
    items = [_solve(origin, solving) if solving else (origin.puzzle(), None)]
    path = _path(request, suffix)
    draw_options = request.options(request.groups.draw_options)
    return as_download(request.kind.files(path, items, draw_options), path)


def web_page(request: Request) -> Answer:
    """Return the puzzle as a page that plays offline, with `hints` or without."""
    kind, origin, lang = request.kind, request.origin, request.lang
    draw_options = request.options(request.groups.draw_options)
    hints = request.details.get("hints", bool)
    path = file_name(kind, lang, suffix=".html")
    page = kind.web_page([origin.puzzle()], draw_options, lang, hints)
    return as_download({path: page}, path)


def cut_out(request: Request) -> Answer:
    """Return a PDF of the puzzle's pieces, to be cut out."""
    draw = request.kind.draw_cut_out
    if draw is None:
        raise InputError(_("there is nothing to cut out here"))
    path = file_name(request.kind, request.lang, "tiles")
    draw_options = request.options(request.groups.draw_options)
    sheet = draw(request.origin.puzzle(), draw_options)
    return as_download(picture_files(path, [sheet], draw_options.paper), path)


def key(request: Request) -> Answer:
    """Return a PDF of the organiser's pages."""
    kind, origin, lang = request.kind, request.origin, request.lang
    draw_options = request.options(request.groups.draw_options)
    path = file_name(kind, lang, "key", seed=vars(origin.options).get("seed"))
    pages = kind.key_pages(origin.puzzle(), draw_options, lang)
    return as_download(picture_files(path, pages), path)


def as_download(files: Mapping[Path, bytes], path: Path) -> Answer:
    """Return the file at `path` or, if it came out as several, an archive of them."""
    if path in files:
        return {"name": path.name, "data": base64.b64encode(files[path]).decode()}
    packed, path = io.BytesIO(), path.with_suffix(".zip")
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, data in files.items():
            archive.writestr(each.name, data)
    return as_download({path: packed.getvalue()}, path)


def download_lengths(request: Request) -> Answer:
    """Return the answers to a file of queries, as a table."""
    if not (queries := _queries(request)):
        raise InputError(_("there is no query in this file"))
    path = _path(request, ".csv")
    return as_download({path: queries_csv(queries[1]).encode()}, path)


def _queries(request: Request) -> tuple[Source, list[Query]] | None:
    """Return the file of queries and its answers, if the form asks for them."""
    querying, solving = request.kind.querying, _solving(request)
    if not (querying and solving and (source := request.options(QUERIES).queries)):
        return None
    with request.groups.solve.blaming():
        return source, querying(request.origin.puzzle(), source, solving)


def _lengths(request: Request, queries: list[Query]) -> Answer:
    found = sum(query.length is not None for query in queries)
    summary = _("Routes found: {found} of {total}", found=found, total=len(queries))
    notes = [
        f"{start} → {end}: {'∞' if length is None else round(length, 6)}"
        for start, end, length in queries[:_MAX_NOTES]
    ]
    return {
        "status": "solved" if found == len(queries) else "unsolvable",
        "summary": request.say(summary),
        "notes": notes + ["…"] * (len(queries) > len(notes)),
        "table": True,
    }


def _solving(request: Request) -> Options | None:
    if not request.is_on("solution"):
        return None
    options = request.options(request.groups.solve)
    return request.kind.form.repeatable(request.origin.puzzle(), options)


@lru_cache(maxsize=2)  # A download is then the answer shown, even one found by clock.
def _solve(origin: Origin, options: Options) -> tuple[Any, Any]:
    with groups_of(origin.kind).solve.blaming():
        puzzle = origin.kind.as_solved(origin.puzzle(), options)
        return puzzle, origin.kind.solve(puzzle, **options.changed())


def _path(request: Request, suffix: str) -> Path:
    seed = vars(request.origin.options).get("seed")
    part = "solution" if request.is_on("solution") else None
    return file_name(request.kind, request.lang, part, suffix, seed)


def _verdict(request: Request, result: Any) -> Answer:
    notes = [*request.kind.faults(result), *(request.kind.steps(result) or ())]
    shown = [*map(request.say, notes[:_MAX_NOTES])]
    return {
        "status": result.status,
        "summary": request.say(result.summary),
        "reason": request.say(result.reason),
        "notes": shown + ["…"] * (len(notes) > len(shown)),
    }
