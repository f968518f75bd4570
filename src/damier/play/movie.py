"""Animations side by side, which a notebook shows inline."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from damier.core.files import output_format, write_files
from damier.core.source import PathLike
from damier.play.animation import Animation


@dataclass(frozen=True, repr=False)
class Movie:
    """Panels that play together, with their words in a language."""

    panels: Sequence[Animation]
    lang: str = "en"

    @cached_property
    def gif(self) -> bytes:
        """The content of its GIF."""
        from damier.play.gif import animation_gif

        return animation_gif(self.panels, self.lang)

    def save(self, path: PathLike) -> None:
        """Write it as a `.gif`."""
        output_format(Path(path), [".gif"])
        write_files({Path(path): self.gif})

    def _repr_html_(self) -> str:
        # Every notebook shows HTML, but not every one shows `image/gif`.
        data = base64.b64encode(self.gif).decode()
        return f'<img src="data:image/gif;base64,{data}" style="max-width:100%">'

    def __repr__(self) -> str:
        return f"Movie({', '.join(str(panel.title) for panel in self.panels)})"


# A notebook asks the animation itself, which knows nothing of GIFs.
Animation._repr_html_ = lambda panel: Movie([panel])._repr_html_()  # type: ignore[attr-defined]
