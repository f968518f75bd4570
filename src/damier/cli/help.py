"""`--help` and usage errors, in the user's language.

Typer holds help as plain strings, long before a language is known. So each is
written `help=help_text(_("…"))`, which remembers the phrase behind the string.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

from damier.cli.console import user_language
from damier.core.language import LANGUAGES, Phrase, _, verbatim

PHRASES: dict[str, Phrase] = {}
"""Each help text, by its English."""

METAVARS = {
    word.template: word
    for word in (
        *(_("FILE"), _("FOLDER"), _("DIR"), _("PATH"), _("PICTURE"), _("PUZZLE")),
        *(_("ANSWER"), _("NAME"), _("TEXT"), _("COLOUR"), _("COMMAND"), _("SHARE")),
        *(_("ROLE"), _("SYMBOL"), _("ROWSxCOLS"), _("R,C"), _("ISBN"), _("REPLIES")),
    )
}
# Typer's own wording, which it offers no way to translate. The longer come first.
_USAGE_ERRORS = (
    _("No such option: {name} (Possible options: {names})"),
    _("No such option: {name}"),
    _("No such command '{name}'. Did you mean {names}?"),
    _("No such command '{name}'."),
    _("Missing command."),
    _("Missing argument '{name}'."),
    _("Missing option {name}."),
    _("Option '{name}' requires an argument."),
    _("Option '{name}' does not take a value."),
    _("Got unexpected extra argument(s) ({names})"),
    _("Invalid value for {name}: {cause}"),
)


def help_text(*phrases: Phrase) -> str:
    """Return sentences as Typer takes them; `--help` will translate them."""
    template = " ".join(f"{{s{at}}}" for at in range(len(phrases)))
    whole = Phrase(template, {f"s{at}": each for at, each in enumerate(phrases)})
    PHRASES[text := str(whole)] = whole
    return text


help_text(_("Show this message and exit."))


def language_of(words: Sequence[str]) -> str:
    """Return the language that a command line asks for, even one that is not valid."""
    asked = re.findall(r"\0--lang[=\0]([^\0]*)", "\0".join(["", *words]).lower())
    return asked[-1] if asked and asked[-1] in LANGUAGES else user_language()


def verb_first(words: Sequence[str]) -> list[str]:
    """Move a leading `--lang` behind the verb, since only a verb takes it."""
    first = words[0] if words else ""
    count = 2 if first == "--lang" else int(first.startswith("--lang="))
    rest = [*words[count:]]
    if rest[:1] == ["--help"] or (count and not rest):
        return ["--help"]
    return [*rest, *words[:count]]


def usage_error(message: str, lang: str) -> str:
    """Return one of Typer's complaints in a language."""
    for phrase in _USAGE_ERRORS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(phrase.template))
        if found := re.fullmatch(pattern, message, re.DOTALL):
            values = found.groupdict()
            if message.startswith("Missing argument"):
                values["name"] = _metavar(values["name"], lang)
            return Phrase(phrase.template, values).render(lang)
    return message


class TranslatedCommand(TyperCommand):
    """A command whose help is in the language that its context holds as `obj`."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Write the usage line, the summary and the parameters."""
        _write_help(self, ctx, formatter, {})


class TranslatedGroup(TyperGroup):
    """The same, for a group of commands."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Take `--lang` before the verb too."""
        return super().parse_args(ctx, verb_first(args))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """List the commands too."""
        _write_help(self, ctx, formatter, dict(self.commands))


def _write_help(
    command: TyperCommand | TyperGroup, ctx: Any, formatter: Any, verbs: dict[str, Any]
) -> None:
    lang = ctx.obj or "en"

    def translated(text: str | None) -> str:
        return PHRASES.get(text or "", verbatim(text or "")).render(lang)

    def section(title: Phrase, rows: Iterable[tuple[str, str]]) -> None:
        if listed := [*rows]:
            formatter.write_paragraph()
            formatter.write_text(_("{title}:", title=title).render(lang))
            with formatter.indentation():
                formatter.write_dl(listed)

    arguments, options = [], []
    params: list[Any] = command.get_params(ctx)
    for param in params:
        text, value = translated(param.help), _metavar(param.metavar or "", lang)
        if isinstance(param, TyperArgument):
            arguments.append((value, text))
        elif not param.hidden:
            text += (" " + _("Required.").render(lang)) * param.required
            options.append((f"{', '.join(param.opts)} {value}".rstrip(), text))
    pieces = [_("COMMAND").render(lang)] if verbs else [name for name, _t in arguments]
    prefix = _("{title}:", title=_("Usage")).render(lang) + " "
    formatter.write_usage(ctx.command_path, " ".join([*pieces, "[OPTIONS]"]), prefix)
    formatter.write_paragraph()
    with formatter.indentation():
        formatter.write_text(translated(command.help))
    section(_("Arguments"), arguments)
    section(verbatim("Options"), options)
    section(_("Commands"), ((name, translated(v.help)) for name, v in verbs.items()))


def _metavar(text: str, lang: str) -> str:
    return re.sub("|".join(METAVARS), lambda word: METAVARS[word[0]].render(lang), text)
