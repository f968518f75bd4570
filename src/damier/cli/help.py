"""`--help` and usage errors, in the user's language."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import click

from damier.cli.console import user_language
from damier.cli.parameters import Argument, CommandFlag
from damier.cli.suggestions import likely_command, likely_flags
from damier.core.language import LANGUAGES, Phrase, _, verbatim

METAVARS = {
    word.template: word
    for word in (
        *(_("FILE"), _("FOLDER"), _("DIR"), _("PATH"), _("PICTURE"), _("PUZZLE")),
        *(_("ANSWER"), _("NAME"), _("TEXT"), _("COLOUR"), _("COMMAND"), _("SHARE")),
        *(_("ROLE"), _("SYMBOL"), _("ROWSxCOLS"), _("R,C"), _("ISBN"), _("REPLIES")),
    )
}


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


def usage_error(error: click.UsageError, lang: str) -> Phrase:
    """Word one of Click's complaints, which it translates only for a whole process."""
    match error:
        case click.NoSuchOption(option_name=name, ctx=click.Context() as ctx):
            return _no_such_option(name, ctx)
        case click.NoSuchCommand(
            command_name=name, ctx=click.Context(command=Group(commands=verbs))
        ):
            return _no_such_command(name, [*verbs])
        case click.MissingParameter(param=Argument(metavar=str(name))):
            return _("Missing argument '{name}'.", name=_metavar(name, lang))
        case click.MissingParameter(param=CommandFlag(opts=names)):
            return _("Missing option {name}.", name=" / ".join(map(repr, names)))
        case click.BadOptionUsage(option_name=name) if "requires" in error.message:
            return _("Option '{name}' requires an argument.", name=name)
        case click.BadOptionUsage(option_name=name):
            return _("Option '{name}' does not take a value.", name=name)
    return verbatim(error.format_message())


def _no_such_option(name: str, ctx: click.Context) -> Phrase:
    flags = [each for each in ctx.command.params if isinstance(each, CommandFlag)]
    if likely := likely_flags(name, flags):
        names = ", ".join(likely)
        return _(
            "No such option: {name}. Did you mean {names}?", name=name, names=names
        )
    return _(
        "No such option: {name}. See `{command} --help`.",
        name=name,
        command=ctx.command_path,
    )


def _no_such_command(name: str, verbs: Sequence[str]) -> Phrase:
    if nearest := likely_command(name, verbs):
        return _(
            "No such command '{name}'. Did you mean '{nearest}'?",
            name=name,
            nearest=nearest,
        )
    names = ", ".join(verbs)
    return _("No such command '{name}'. There are {names}.", name=name, names=names)


class Command(click.Command):
    """A command whose help is in the language that its context holds as `obj`."""

    allow_extra_args = True  # They are refused here, in that language.

    def __init__(self, about: Phrase, name: str | None = None, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.about = about

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Refuse words that no parameter takes."""
        extra = super().parse_args(ctx, args)
        if extra and not isinstance(self, Group):
            cause = _(
                "Unexpected argument: {names}. See `{command} --help`.",
                names=" ".join(extra),
                command=ctx.command_path,
            )
            ctx.fail(cause.render(ctx.obj))
        return extra

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the usage line, the summary, the parameters and any commands."""
        lang = ctx.obj

        def section(title: Phrase, rows: Iterable[tuple[str, Phrase]]) -> None:
            if listed := [(name, about.render(lang)) for name, about in rows]:
                formatter.write_paragraph()
                formatter.write_text(_("{title}:", title=title).render(lang))
                with formatter.indentation():
                    formatter.write_dl(listed)

        arguments, flags = [], []
        for param in self.params:
            value = _metavar(param.metavar or "", lang)
            if isinstance(param, Argument):
                arguments.append((value, param.about))
            elif isinstance(param, CommandFlag):
                about = sentences(param.about, *[_("Required.")] * param.required)
                flags.append((f"{', '.join(param.opts)} {value}".rstrip(), about))
        flags.append(("--help", _("Show this message and exit.")))
        verbs = self.commands if isinstance(self, Group) else {}
        pieces = [_("COMMAND").render(lang)] if verbs else [n for n, _a in arguments]
        prefix = _("{title}:", title=_("Usage")).render(lang) + " "
        formatter.write_usage(
            ctx.command_path, " ".join([*pieces, "[OPTIONS]"]), prefix
        )
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.about.render(lang))
        section(_("Arguments"), arguments)
        section(verbatim("Options"), flags)
        section(_("Commands"), ((name, verb.about) for name, verb in verbs.items()))


class Group(Command, click.Group):
    """The same, for a group of commands. With no command, it shows its help."""

    commands: dict[str, Command]  # type: ignore[assignment]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take `--lang` before the verb too."""
        words = verb_first(args)
        return super().parse_args(ctx, ["--help"] if words in ([], ["--"]) else words)


def sentences(*phrases: Phrase) -> Phrase:
    """Return phrases one after another."""
    template = " ".join(f"{{s{at}}}" for at in range(len(phrases)))
    return Phrase(template, {f"s{at}": each for at, each in enumerate(phrases)})


def _metavar(text: str, lang: str) -> str:
    return re.sub("|".join(METAVARS), lambda word: METAVARS[word[0]].render(lang), text)
