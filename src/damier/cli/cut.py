"""`damier slide cut`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from damier import slide
from damier.cli.commands import command
from damier.cli.help import Group
from damier.cli.inputs import read_input
from damier.cli.parameters import Argument, output_flag
from damier.core.errors import needs_output
from damier.core.language import _
from damier.slide.options import CutOptions, PieceOptions

Picture = Annotated[str, Argument("PICTURE", _("The picture to cut."))]
Pieces = Annotated[
    Path,
    output_flag(
        "PATH",
        _("A folder for one PNG a piece, or a .pdf to print and cut out."),
        required=True,
    ),
]


def add_verbs(app: Group) -> None:
    """Add `cut` to the sliding puzzle's commands."""

    @command(app, _("Cut a picture into tiles."), without={"picture", "secret_picture"})
    def cut(
        file: Picture, output: Pieces, cutting: CutOptions, options: PieceOptions
    ) -> None:
        if "paper" in options.changed() and output.suffix.lower() != ".pdf":
            raise needs_output("paper", [".pdf"])
        board = slide.solved_board(*cutting.size, cutting.goal)
        slide.cut(board, output, **vars(replace(options, picture=read_input(file))))
