"""The options of drawing a maze."""

from dataclasses import dataclass

from damier.core.language import _
from damier.core.options import Options, option
from damier.core.values import Flag
from damier.picture.pages import paper_option


@dataclass(frozen=True)
class DrawOptions(Options):
    """What `draw` takes, and every command that writes a picture."""

    plain: bool = option(
        False, Flag(), _("Black and white"), _("Draw in black and white, for print.")
    )
    paper: str = paper_option()
