"""Turning drawings into the files that an extension asks for."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from damier.core.files import output_format
from damier.core.language import _
from damier.core.progress import task
from damier.core.stamps import numbered_files
from damier.core.waiting import in_thread, result_of
from damier.picture.drawing import Drawing
from damier.picture.pages import DEFAULT_PAPER, on_paper
from damier.picture.svg import to_svg

PICTURE_SUFFIXES = (".svg", ".png", ".pdf")
_PNG_THREADS = 3  # One lays out a page, one rasterises and one compresses.


def picture_files(
    path: Path, drawings: Sequence[Drawing], paper: str = DEFAULT_PAPER
) -> dict[Path, bytes]:
    """Return one PDF of all the drawings, or else a numbered file for each."""
    suffix = output_format(path, PICTURE_SUFFIXES)

    def render() -> list[bytes]:
        if suffix == ".pdf":
            from damier.picture.pdf import to_pdf

            return [to_pdf(on_paper(each, paper) for each in work.track(drawings))]
        if suffix == ".png":
            from damier.picture.png import to_png

            pool = ThreadPoolExecutor(_PNG_THREADS)
            try:
                return list(work.track(pool.map(to_png, drawings)))
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
        return [to_svg(drawing).encode() for drawing in work.track(drawings)]

    with task(_("Drawing"), len(drawings)) as work:
        contents = result_of(in_thread(render), work)
    if len(contents) == 1:
        return {path: contents[0]}
    return numbered_files(path, dict(enumerate(contents, 1)))
