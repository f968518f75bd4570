"""Run the README's commands, and picture what they write.

    python tools/readme_pictures.py

It needs the extra `damier[dataset]`. Look at the pictures afterwards: pages are chosen
by their numbers.
"""

import contextlib
import io
import re
import runpy
import shlex
import shutil
import tempfile
from pathlib import Path

import pyarrow.parquet
import pypdfium2
from PIL import Image, ImageOps

from damier.cli.main import run

ROOT = Path(__file__).parents[1]
HEIGHT, GAP, BACKGROUND = 280, 10, "#c9ced6"


def pages(path: str, *numbers: int) -> list[Image.Image]:
    """Return pages of a PDF, counted from 1."""
    with pypdfium2.PdfDocument(path) as document:
        return [document[number - 1].render(scale=3).to_pil() for number in numbers]


def dataset_pictures(folder: str, *numbers: int) -> list[Image.Image]:
    """Return the pictures of some rows of a dataset, and of their solutions."""
    rows = pyarrow.parquet.read_table(folder).take([*numbers]).to_pylist()
    cells = [row[column] for row in rows for column in ("image", "solution_image")]
    return [Image.open(io.BytesIO(cell["bytes"])) for cell in cells]


def strip(pictures: list[Image.Image], height: int = HEIGHT) -> Image.Image:
    """Return pictures in a row, all of one height."""
    box, smooth = (10 * height, height), Image.Resampling.LANCZOS
    fitted = [ImageOps.contain(each.convert("RGB"), box, smooth) for each in pictures]
    width = sum(each.width + GAP for each in fitted) + GAP
    row, x = Image.new("RGB", (width, height + 2 * GAP), BACKGROUND), GAP
    for each in fitted:
        row.paste(each, (x, GAP))
        x += each.width + GAP
    return row


def strips() -> dict[str, Image.Image]:
    """Run the commands in the present folder, and return the pictures by name."""
    shutil.copytree(ROOT / "examples", "examples")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for command in re.findall(r"^damier (.*)", readme, re.MULTILINE):
        if run([*shlex.split(command), "--lang", "en"]):
            raise SystemExit(f"failed: damier {command}")
    runpy.run_path("examples/gallery.py")
    return {
        "gallery": ImageOps.scale(Image.open("gallery.png").convert("RGB"), 0.75),
        "for-teachers": strip(
            pages("class.pdf", 1, 4, 8, 10) + pages("answers.pdf", 1)
        ),
        "for-parents": strip(
            pages("examples/escape.pdf", 1, 2, 4, 7)
            + pages("examples/escape-key.pdf", 1)
        ),
        "for-publishers": strip(pages("cover.pdf", 1) + pages("inside.pdf", 5, 21, 37)),
        "for-researchers": strip(dataset_pictures("mazes/train", 0, 4), 224),
        "for-photos": strip(
            [Image.open("examples/newspaper.jpg"), Image.open("way-out.png")]
        ),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, picture in strips().items():
            path = ROOT / "docs" / "images" / f"{name}.png"
            picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=200).save(
                path, optimize=True
            )
