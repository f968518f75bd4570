"""Declaring a command whose flags come from `Options` dataclasses."""

import inspect
import logging
from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import click

from damier.cli.console import (
    complain,
    showing_notices,
    showing_progress,
    user_language,
)
from damier.cli.help import Command, Group, sentences
from damier.cli.parameters import CommandFlag
from damier.core.errors import DamierError, flag
from damier.core.language import Phrase, _
from damier.core.notices import notify
from damier.core.options import Option, Options, lang_option, option
from damier.core.seeds import choose_seed
from damier.core.values import Choice, Flag

Function = Callable[..., int | None]
Seeded = TypeVar("Seeded", bound=Options)

log = logging.getLogger(__name__)


def command(
    app: Group,
    summary: Phrase,
    name: str | None = None,
    without: Collection[str] = (),
    **annotations: Any,
) -> Callable[[Function], Function]:
    """Add a function to an app; what it returns is the exit status.

    A parameter is `Annotated` with its `CommandFlag` or `Argument`. One annotated with
    an `Options` class becomes that class's flags, and classes share a flag whose name
    and type they share; otherwise it is the first one's. `annotations` replace the
    function's own. `without` hides the flags of those names. Every command takes
    `--lang` and `--verbose`; a parameter named `lang` receives the language.
    """

    def register(function: Function) -> Function:
        function.__annotations__ |= annotations
        parameters = inspect.signature(function).parameters
        groups = {
            key: parameter.annotation
            for key, parameter in parameters.items()
            if inspect.isclass(parameter.annotation)
            and issubclass(parameter.annotation, Options)
        }
        own = {
            key: parameter.annotation.__metadata__[0]
            for key, parameter in parameters.items()
            if key not in {*groups, *without, "lang"}
        }
        declared: dict[str, Option] = {}
        for group in groups.values():
            declared |= {k: v for k, v in group.declared().items() if k not in declared}
        flags = {
            key: _flag(key, each)
            for key, each in declared.items()
            if key not in {*own, *without}
        }
        flags |= {key: _flag(key, each) for key, each in _COMMON.items()}

        def run(**typed: Any) -> int | None:
            lang = user_language()
            try:
                lang = typed["lang"] = _Common(typed["lang"] or lang).lang
                if typed["verbose"]:
                    _log_to_stderr()
                arguments = {
                    key: typed[key] for key in parameters if key in {*own, "lang"}
                }
                with showing_notices(lang), showing_progress(lang):
                    for key, group in groups.items():
                        given = {
                            name: typed[name]
                            for name, each in group.declared().items()
                            if name in flags
                            and each.value_type == declared[name].value_type
                        }
                        arguments[key] = group(**given)
                    log.info("running %s", name or function.__name__)
                    return function(**arguments)
            except DamierError as error:
                complain(error.render(lang))
            except MemoryError:
                complain(_("there is not enough memory for this").render(lang))
            except BrokenPipeError:
                return 0  # Whoever was reading has seen enough.
            return 2

        params = [_named(each, key) for key, each in own.items()] + [*flags.values()]
        verb = name or function.__name__
        app.add_command(Command(summary, verb, callback=run, params=params))
        return function

    return register


def seeded(options: Seeded) -> Seeded:
    """Return options with a seed, and show the seed if it had to be drawn."""
    if vars(options)["seed"] is not None:
        return options
    drawn: dict[str, Any] = {"seed": choose_seed(None)}
    notify(_("seed {seed}", **drawn))
    return replace(options, **drawn)


@dataclass(frozen=True)
class _Common(Options):
    lang: str = lang_option()
    verbose: bool = option(False, Flag(), _("Verbose"), _("Log what is being done."))


_COMMON = _Common.declared()


def _named(parameter: click.Parameter, name: str) -> click.Parameter:
    """Return a copy whose value reaches a function under a given name."""
    named = copy(parameter)
    named.name = name
    return named


def _flag(name: str, option: Option) -> click.Parameter:
    """Return the flag that Click reads; conversion is left to `Options`."""
    about, value_type = [option.help], option.value_type
    if isinstance(value_type, Flag):
        return CommandFlag(flag(name), name, about=option.help, label=option.label)
    if isinstance(value_type, Choice):
        about.append(_("One of: {names}.", names=", ".join(value_type.labels)))
    if option.default not in (None, "") and name != "lang":
        about.append(_("Default: {value}.", value=value_type.spell(option.default)))
    return CommandFlag(
        flag(name),
        name,
        metavar=value_type.metavar,
        about=sentences(*about),
        label=option.label,
    )


def _log_to_stderr() -> None:
    logging.basicConfig(format="%(relativeCreated)6d ms  %(name)s: %(message)s")
    logging.getLogger("damier").setLevel(logging.DEBUG)
