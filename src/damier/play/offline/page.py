"""Levels, and the one HTML file that plays them."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from random import Random
from typing import Any

from zlib_ng import zlib_ng

from damier.core.errors import InputError, needs_output
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.options import Options, option
from damier.core.progress import task
from damier.core.values import Flag
from damier.play.game import Game
from damier.play.offline.encoding import Encoder
from damier.play.offline.export import Exporting
from damier.play.offline.seal import digest, seal
from damier.play.painting import WEB
from damier.play.words import OFFLINE_WORDS, SCREEN_WORDS

MAX_LEVELS = 500
MAX_CELLS = 40_000

_HERE = Path(__file__).parent
_SHARED = "dom text icons widgets keys storage board gestures viewport game_screen"
_MODULES = (
    *(WEB / f"{name}.js" for name in _SHARED.split()),
    *(_HERE / f"{name}.js" for name in ("seal", "game", "session", "progress", "page")),
)
_STYLES = WEB / "base.css", WEB / "game.css", _HERE / "page.css"


def hints_option() -> Any:
    """Declare `hints`."""
    return option(
        False,
        Flag(),
        _("Hints in the web page"),
        _("Offer hints and the solution in a .html page, which then holds them."),
    )


@dataclass(frozen=True)
class PageOptions(Options):
    """What the maker of a page chooses."""

    hints: bool = hints_option()

    def check_used(self, suffixes: Collection[str]) -> None:
        """Refuse these options where no page is to be written."""
        if self.hints and ".html" not in suffixes:
            raise needs_output("hints", [".html"])


@dataclass(frozen=True)
class Level:
    """A puzzle of a page, which `Kind.level` makes. Its texts may be several lines."""

    start: Callable[[], Game]
    exporting: Exporting
    title: str = ""
    story: str = ""
    """What is read before playing."""
    secret: str = ""
    """What the win reveals, after the game's own secret."""
    epilogue: Sequence[str] = ()
    """Further texts that the win reveals."""
    locked: bool = False
    """Whether all of it, title included, is sealed until the level before is won."""


def web_page(
    levels: Sequence[Level], title: str = "", lang: str = "en", hints: bool = False
) -> bytes:
    """Return the page. With no `title`, it takes that of its first game."""
    check_limit(len(levels), MAX_LEVELS, _("puzzles in a web page"))
    packed: list[dict[str, Any] | str] = []
    scripts, key = {}, None
    with task(_("Writing"), len(levels)) as work:
        for level in work.track(levels):
            game = level.start()
            title = title or game.title.render(lang)
            scripts[game.kind] = level.exporting.script
            fields, own_key = _pack(level, game, lang, hints)
            locked = level.locked and key is not None
            packed.append(seal(_json(fields), f"next {key}") if locked else fields)
            key = own_key
    words = Encoder(lang).encode(SCREEN_WORDS | OFFLINE_WORDS)
    content = {"title": title, "hints": hints, "words": words, "levels": packed}
    content["id"] = digest(_json(packed))[:16]
    parts = {
        "lang": lang,
        "title": escape(title),
        "noscript": escape(_NO_SCRIPT.render(lang)),
        "style": _style(),
        "content": b64encode(zlib_ng.compress(_json(content).encode(), 8)).decode(),
        "script": _script(scripts.items()),
    }
    return (_HERE / "page.html").read_text("utf-8").format_map(parts).encode()


_NO_SCRIPT = _("This puzzle needs JavaScript: open the file in a web browser.")


def _pack(
    level: Level, game: Game, lang: str, hints: bool
) -> tuple[dict[str, Any], str]:
    """Return a level with its prize sealed, and the key that winning it gives."""
    if game.won:
        raise InputError(_("this puzzle is already solved: there is nothing to play"))
    about = {
        "kind": game.kind,
        "heading": level.title,
        "story": level.story,
        "title": game.title,
        "goal": game.goal,
        "controls": game.controls,
        "touchControls": game.touch_controls,
        "leastZoom": game.least_zoom,
        "drags": game.drags,
        "pace": game.pace,
        "model": game.model,
    }
    secrets = [
        *filter(None, dict.fromkeys([game.secret, level.secret, *level.epilogue]))
    ]
    seed = _json([game.to_json(), secrets, level.story])
    data, prize, key = level.exporting.export(game, hints, Random(seed))
    encoder, salt = Encoder(lang), digest(f"{seed} {lang} {hints}")[:16]
    fields, key = encoder.part(about | {"data": data, "salt": salt}), f"{salt} {key}"
    hidden = encoder.part(prize | {"secrets": secrets})
    if "background" in hidden:  # Only what the win changes of it, often its colour.
        before = fields["data"]["background"].items()
        changes = (each for each in hidden["background"].items() if each not in before)
        hidden["background"] = dict(changes)
    return fields | {"prize": seal(_json(hidden), f"prize {key}")}, key


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _script(games: Iterable[tuple[str, Path]]) -> str:
    """Join the modules into one script: a page on `file:` can import none."""

    def body(path: Path) -> str:
        text = path.read_text("utf-8").replace("export default ", "return ")
        return re.sub(r"(?m)^(import [^;]*;\n|export )", "", text)

    classes = (f"{_json(kind)}: (() => {{\n{body(path)}}})()" for kind, path in games)
    return "\n".join([*map(body, _MODULES), f"const GAMES = {{{','.join(classes)}}};"])


def _style() -> str:
    """Join the style sheets, in their light colours: old tablets lack `light-dark`."""
    text = "\n".join(path.read_text("utf-8") for path in _STYLES)
    return re.sub(r"light-dark\(([^,]*),[^)]*\)", r"\1", text)
