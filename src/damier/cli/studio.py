"""`damier studio`."""

import gc
import webbrowser
from dataclasses import dataclass
from threading import Thread

from damier.cli.commands import command
from damier.cli.console import say
from damier.cli.help import Command, Group
from damier.core.language import _
from damier.core.options import Options, option
from damier.core.values import Flag, Integer


@dataclass(frozen=True)
class StudioOptions(Options):
    """Where the studio listens, and whether it opens its page."""

    port: int | None = option(
        None,
        Integer(0, 65535),
        _("Port"),
        _("The port on this machine: 8642, or the next free one. 0 picks any."),
    )
    no_browser: bool = option(
        False, Flag(), _("No browser"), _("Print the address, and open nothing.")
    )


def studio(options: StudioOptions, lang: str) -> None:
    """Serve the studio until Ctrl-C."""
    from damier.studio.server import LOOPBACK, listen, new_server
    from damier.studio.warmup import warm_up

    with listen(options.port) as listener:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        address += "" if lang == "en" else f"?lang={lang}"
        server = new_server(listener)
        say(_("The studio is open at {address}", address=address).render(lang))
        say(_("Keep this window open while you use it. Ctrl-C stops it.").render(lang))
        if not options.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        Thread(target=warm_up, daemon=True).start()
        gc.set_threshold(2000)  # Unlike the other commands, this one runs for hours.
        server.run([listener])


def tool_app() -> Command:
    """Return the command `damier studio`."""
    app = Group(_("Make, play and print in a browser."))
    command(app, _("Make, play and print in a browser. Ctrl-C stops it."))(studio)
    return app.commands["studio"]
