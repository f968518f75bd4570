"""The `theme` of a maze's JSON object."""

from base64 import b64decode, b64encode

from damier.core.documents import Document
from damier.core.errors import DamierError
from damier.core.language import _
from damier.maze.themes import PAIRS, ROLES, Theme
from damier.maze.themes.options import ThemeOptions
from damier.maze.themes.photos import checked


def theme_to_json(theme: Theme) -> dict[str, str]:
    """Return the parts that a theme has, its pictures in base 64."""
    return {
        key: b64encode(part).decode() if isinstance(part, bytes) else part
        for key, part in vars(theme).items()
        if part
    }


def theme_from_json(maze: Document) -> Theme | None:
    """Return the theme in a maze's object, if it has one."""
    saved = Document(maze.get("theme", dict, {}))
    if not saved.fields:
        return None
    try:
        pair = saved.get("pair", str, "") or None
        if pair and pair not in PAIRS:
            raise saved.error(_('there is no pair named "{name}"', name=pair[:60]))
        traveller, goal = (_picture(saved, role) for role in ROLES)
        sentence = ThemeOptions(sentence=saved.fields.get("sentence")).sentence
    except DamierError as error:
        cause = _("{place}: {cause}", place='"theme"', cause=error.cause)
        raise maze.error(cause) from error
    parts = pair, traveller, goal, sentence
    return Theme(*parts) if any(parts) else None


def _picture(saved: Document, key: str) -> bytes | None:
    try:
        data = b64decode(saved.get(key, str, ""), validate=True)
    except ValueError as error:
        raise saved.error(_("not a picture, or a damaged one")) from error
    return checked(data) if data else None
