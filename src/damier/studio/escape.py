"""The birthday hunt, with the user's own title and messages."""

from pathlib import Path

from damier.book import escape
from damier.book.recipe_file import RecipeError
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.notices import collecting_notices
from damier.core.source import Source
from damier.core.values import Choice, Words
from damier.studio.jobs import Answer
from damier.studio.making import as_download
from damier.studio.requests import Request

_NAMES = {
    "players": _("escape-players.pdf"),
    "key": _("escape-organiser.pdf"),
    "page": _("escape-game.html"),
    "recipe": _("escape-game.toml"),
    "all": _("escape-game.zip"),
}
_PART = Choice.among(_NAMES)


def form(request: Request) -> Answer:
    """Return the hunt's title, and its puzzles with their stories and messages."""
    recipe = escape.load_recipe(Source("", escape.sample(request.lang).encode()))
    stages = [
        vars(stage.words) | {"icon": stage.kind.form.icon} for stage in recipe.stages
    ]
    return {"title": recipe.title, "stages": stages}


def download(request: Request) -> Answer:
    """Return a `part` of the hunt, or all of them, given its `title` and `messages`."""
    details, words = request.details, Words(400)
    part = _PART.convert(details.get("part", str))
    messages = [*map(words.convert, details.get("messages", list))]
    text = escape.sample(
        request.lang, words.convert(details.get("title", str)), messages
    )
    path = {name: Path(each.render(request.lang)) for name, each in _NAMES.items()}
    wanted = [*_NAMES] if part == "all" else [part]
    outputs = [path[name] for name in ("players", "page") if name in wanted]
    try:
        with collecting_notices() as notices:
            game = escape.make(escape.load_recipe(Source("", text.encode())))
        files = escape.files(game, outputs, path["key"] if "key" in wanted else None)
    except RecipeError as error:
        field = f"message-{error.section}" if error.section else "title"
        raise OptionError(field, error.fault.cause) from error
    if "recipe" in wanted:
        files[path["recipe"]] = text.encode()
    return as_download(files, path[part]) | {"notices": [*map(request.say, notices)]}
