"""What a command needs for `--watch` and `-o x.gif`."""

from collections.abc import Collection, Sequence, Sized
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from damier.cli.puzzles import vet_outputs
from damier.core.errors import OptionError
from damier.core.files import write_files
from damier.core.language import _
from damier.picture.export import SUFFIXES

if TYPE_CHECKING:
    from damier.play.animation import Animation

Watch = Annotated[
    bool, typer.Option("--watch", help="Show it step by step, in a window.")
]


@dataclass(frozen=True)
class Screening:
    """Where an animation is to be shown. It is false if that is nowhere."""

    window: bool
    gifs: Sequence[Path]
    inputs: Collection[Path]

    def __bool__(self) -> bool:
        return self.window or bool(self.gifs)

    def check_single(self, puzzles: Sized) -> None:
        """Refuse to animate a file of several puzzles."""
        if self and len(puzzles) > 1:
            raise OptionError("watch", _("this needs a file that holds one puzzle"))

    def show(self, panels: Sequence["Animation"], lang: str) -> None:
        """Write the GIFs, then open the window and wait until it is closed."""
        if self.gifs:
            from damier.play.gif import animation_gif

            write_files(
                dict.fromkeys(self.gifs, animation_gif(panels, lang)), self.inputs
            )
        if self.window:
            from damier.window.watching import watch

            watch(panels, lang)


def vet_screening(
    watch: bool, outputs: Sequence[Path] | None, inputs: Collection[Path] = ()
) -> tuple[list[Path], Screening]:
    """Stand in for `vet_outputs`: return the outputs that are not GIFs, and the rest.

    A missing screen is told now, before any work is done.
    """
    paths = vet_outputs(outputs, inputs, (*SUFFIXES, ".gif"))
    gifs = [path for path in paths if path.suffix.lower() == ".gif"]
    if watch:
        from damier.window.display import require_screen

        require_screen()
    return [path for path in paths if path not in gifs], Screening(watch, gifs, inputs)
